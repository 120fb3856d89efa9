//! `--versus`: timing gridmill and other solvers as whole processes, in alternation and on the same puzzles.

mod answers;
mod command;

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gridmill::Status;
use tempfile::TempDir;

use super::plan::Plan;
use super::rounds;
use super::row::{GRIDMILL, Label, Row, Sample, Stage};
use super::workload::Workload;
use crate::cli::console::say;
use crate::cli::interrupt;
pub use command::Contestant;

/// A run of this many seconds hides the start of almost any process.
const LONGEST_SAMPLE: f64 = 2.0;

const SLOW_START: &str = "gridmill's times include starting Python, so its lead is understated; \
    for a fair race, use the standalone program";

#[derive(Default)]
pub struct Race {
    pub rows: Vec<Row>,
    /// A sentence for each solver and set that has no rows.
    pub failures: Vec<String>,
    pub warnings: Vec<String>,
}

pub fn run(plan: &Plan, workloads: &[Workload], rivals: &[Contestant], timeout: Duration) -> Result<Race> {
    for workload in workloads {
        let name = &workload.name;
        let statuses = &workload.statuses;
        ensure!(
            !statuses.contains(&Status::Unknown),
            "{name}: gridmill leaves some puzzles unknown, so another solver's answers cannot be checked; \
             allow a longer search with --effort"
        );
        ensure!(
            statuses.iter().any(|&status| status != Status::Unsolvable),
            "{name}: no puzzle has a solution, so another solver's answers cannot be checked"
        );
    }
    let mut race = Race::default();
    if command::is_started_by_python()? {
        race.warnings.push(SLOW_START.into());
    }
    for workload in workloads {
        let own = plan.kernels.iter().map(|&kernel| Contestant::gridmill(plan, workload, kernel));
        let mut contestants: Vec<Contestant> = own.collect::<Result<_>>()?;
        contestants.extend_from_slice(rivals);
        let entry = |contestant| Entry {
            contestant,
            samples: vec![Vec::new(); plan.threads.len()],
            checked: Vec::new(),
            has_failed: false,
        };
        let mut heat = Heat {
            workload,
            entries: contestants.into_iter().map(entry).collect(),
            timeout,
            hasher: RandomState::new(),
        };
        heat.run(&plan.threads, plan.seconds / workloads.len() as f64)?;
        for entry in heat.entries {
            if entry.has_failed {
                race.failures.push(format!(
                    "{} failed on {}, and was not timed",
                    entry.contestant.name, workload.name
                ));
            } else {
                race.rows.extend(entry.into_rows(workload, &plan.threads));
            }
        }
    }
    Ok(race)
}

/// One solver's part in a heat.
struct Entry {
    contestant: Contestant,
    /// The samples at each thread count.
    samples: Vec<Vec<Sample>>,
    /// The hashes of the outputs that were found right, which need not be checked again.
    checked: Vec<u64>,
    has_failed: bool,
}

impl Entry {
    fn into_rows(self, workload: &Workload, thread_counts: &[usize]) -> impl Iterator<Item = Row> {
        let label = Label {
            set: workload.name.clone(),
            solver: self.contestant.name,
            kernel: self.contestant.kernel.map(|kernel| kernel.name().into()),
            stage: Stage::Process,
            work: Some(workload.work.clone()),
        };
        let timed = self.samples.into_iter().zip(thread_counts).filter(|(samples, _)| !samples.is_empty());
        timed.map(move |(samples, &threads)| {
            let mut row = Row::new(label.clone(), threads, samples);
            row.guesses_per_puzzle = (label.solver == GRIDMILL).then_some(workload.guesses_per_puzzle);
            row
        })
    }
}

/// How many copies of the workload every solver gets at one thread count.
struct Course {
    threads: usize,
    copies: usize,
}

/// The race on one workload.
struct Heat<'a> {
    workload: &'a Workload,
    entries: Vec<Entry>,
    timeout: Duration,
    hasher: RandomState,
}

impl Heat<'_> {
    fn run(&mut self, thread_counts: &[usize], seconds: f64) -> Result<()> {
        let cases = self.entries.len() * thread_counts.len();
        let longest = LONGEST_SAMPLE.min(self.timeout.as_secs_f64() / 4.0);
        let sample_seconds = rounds::sample_seconds(seconds, cases).min(longest);
        let mut courses = Vec::new();
        for &threads in thread_counts {
            courses.push(self.warm_up(threads, sample_seconds)?);
        }
        rounds::run(seconds, || {
            for (index, course) in courses.iter().enumerate() {
                for entry in 0..self.entries.len() {
                    let sample = self.sample(entry, course)?;
                    self.entries[entry].samples[index].extend(sample);
                }
            }
            Ok(())
        })
    }

    /// Finds a course that takes the slowest solver about so many seconds.
    fn warm_up(&mut self, threads: usize, seconds: f64) -> Result<Course> {
        let mut course = Course { threads, copies: 1 };
        // Starting the process can be most of the first trial, so a second one corrects it.
        for _ in 0..2 {
            let mut slowest: f64 = 0.0;
            for entry in 0..self.entries.len() {
                slowest = slowest.max(self.sample(entry, &course)?.map_or(0.0, |sample| sample.seconds));
            }
            let copies =
                ((course.copies as f64 * seconds / slowest) as usize).min(self.workload.most_copies());
            if copies <= course.copies {
                break;
            }
            course.copies = copies;
        }
        Ok(course)
    }

    /// Runs one solver once, and checks its answers. A solver that is out of the race gives no sample.
    fn sample(&mut self, entry: usize, course: &Course) -> Result<Option<Sample>> {
        let Entry { contestant, checked, has_failed, .. } = &mut self.entries[entry];
        if *has_failed || (course.threads > 1 && !contestant.takes_threads()) {
            return Ok(None);
        }
        // A solver may change its input or leave files beside it, so each run gets a new file in a new folder.
        let folder = TempDir::new()?;
        interrupt::temporary_files().push(folder.path().into());
        let input = folder.path().join("puzzles.txt");
        self.workload.write(course.copies, File::create(&input)?)?;

        let outcome = contestant.run(&input, course.threads, self.timeout).and_then(|ran| {
            let hash = self.hasher.hash_one((course.copies, &ran.output));
            if !checked.contains(&hash) {
                answers::check(&String::from_utf8_lossy(&ran.output), self.workload, course.copies)?;
                checked.push(hash);
            }
            Ok(Sample { puzzles: course.copies * self.workload.puzzles.len(), seconds: ran.seconds })
        });
        match outcome.with_context(|| format!("{}: {}", self.workload.name, contestant.name)) {
            Ok(sample) => Ok(Some(sample)),
            Err(error) if contestant.name == GRIDMILL => Err(error),
            Err(error) => {
                say(format_args!("{error:#}"));
                *has_failed = true;
                Ok(None)
            }
        }
    }
}
