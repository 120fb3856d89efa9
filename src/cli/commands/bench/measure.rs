//! Timing gridmill inside this process. Every case is warmed up and checked before any is timed.

use std::collections::HashMap;
use std::io;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Result, ensure};
use gridmill::{BusyTime, Engine};

use super::job::Copies;
use super::plan::Plan;
use super::rounds;
use super::row::{Bottleneck, GRIDMILL, Label, Row, Sample, Stage};
use super::workload::Workload;

/// A longer sample is no steadier.
const LONGEST_SAMPLE: f64 = 0.15;

/// Workers that are busy for less than this share of a run have spent a notable part of it waiting.
const BUSY_SHARE: f64 = 0.8;

const STAGES: [Stage; 2] = [Stage::Solver, Stage::Pipeline];

pub fn measure(plan: &Plan, workloads: &[Workload]) -> Result<Vec<Row>> {
    let mut engines: Vec<Vec<Engine>> = Vec::new();
    for &kernel in &plan.kernels {
        let engine = |&threads| plan.engine().with_threads(threads).with_kernel(kernel);
        engines.push(plan.threads.iter().map(engine).collect());
    }
    let case_count = workloads.len() * plan.kernels.len() * STAGES.len() * plan.threads.len();
    let seconds = rounds::sample_seconds(plan.seconds, case_count).min(LONGEST_SAMPLE);

    let mut cases = Vec::new();
    for workload in workloads {
        let mut store = Store { plan, workload, made: HashMap::new() };
        for sweep in &engines {
            for stage in STAGES {
                for engine in sweep {
                    cases.push(Case::warmed_up(&mut store, engine, stage, seconds)?);
                }
            }
        }
    }
    rounds::run(plan.seconds, || cases.iter_mut().try_for_each(Case::add_sample))?;
    Ok(cases.into_iter().map(Case::into_row).collect())
}

/// The copies of one workload that cases share. Their numbers are powers of two, so that there are few.
struct Store<'a> {
    plan: &'a Plan,
    workload: &'a Workload,
    made: HashMap<usize, Rc<Copies<'a>>>,
}

impl<'a> Store<'a> {
    /// At most so many copies, and at least one.
    fn up_to(&mut self, wanted: usize) -> Result<Rc<Copies<'a>>> {
        let most = if self.plan.job.takes_copies() { self.workload.most_copies() } else { 1 };
        let count = 1 << wanted.clamp(1, most).ilog2();
        if !self.made.contains_key(&count) {
            self.made.insert(count, Rc::new(Copies::new(self.plan, self.workload, count)?));
        }
        Ok(Rc::clone(&self.made[&count]))
    }
}

/// One row in the making. A sample runs `passes` times over the copies, so it always holds whole workloads.
struct Case<'a> {
    workload: &'a Workload,
    engine: &'a Engine,
    stage: Stage,
    copies: Rc<Copies<'a>>,
    passes: usize,
    samples: Vec<Sample>,
    busy: BusyTime,
}

impl<'a> Case<'a> {
    /// Makes a case whose samples take about so many seconds.
    fn warmed_up(store: &mut Store<'a>, engine: &'a Engine, stage: Stage, seconds: f64) -> Result<Case<'a>> {
        let workload = store.workload;
        let mut case = Case {
            workload,
            engine,
            stage,
            copies: store.up_to(1)?,
            passes: 1,
            samples: Vec::new(),
            busy: BusyTime::default(),
        };
        case.check_against(&store.plan.engine())?;
        // One copy may be too little to keep many threads busy, so a second trial corrects the first.
        for _ in 0..2 {
            let trial = case.sample()?;
            let puzzles = (trial.rate() * seconds) as usize;
            case.copies = store.up_to(puzzles / workload.puzzles.len())?;
            case.passes = (puzzles / case.copies.puzzles()).max(1);
            if trial.seconds > seconds / 2.0 {
                break;
            }
        }
        case.busy = BusyTime::default();
        Ok(case)
    }

    fn check_against(&self, reference: &Engine) -> Result<()> {
        let in_memory = |engine| self.copies.made_in_memory(engine);
        let text = |engine| {
            let mut text = Vec::new();
            self.copies.stream(engine, &mut text).map(|_| text)
        };
        let agrees = match self.stage {
            Stage::Solver => in_memory(self.engine)? == in_memory(reference)?,
            _ => text(self.engine)? == text(reference)?,
        };
        ensure!(
            agrees,
            "{}: the results differ between threads or kernels, which is a bug in gridmill",
            self.workload.name
        );
        Ok(())
    }

    fn sample(&mut self) -> Result<Sample> {
        let mut prepared = self.copies.prepare(self.engine);
        let started = Instant::now();
        for _ in 0..self.passes {
            match self.stage {
                Stage::Solver => self.copies.run_in_memory(self.engine, &mut prepared)?,
                _ => self.busy += &self.copies.stream(self.engine, io::sink())?.busy,
            }
        }
        Ok(Sample { puzzles: self.passes * self.copies.puzzles(), seconds: started.elapsed().as_secs_f64() })
    }

    fn add_sample(&mut self) -> Result<()> {
        let sample = self.sample()?;
        self.samples.push(sample);
        Ok(())
    }

    fn into_row(self) -> Row {
        let threads = self.engine.threads();
        let bottleneck = match self.stage {
            Stage::Solver => Bottleneck::Working,
            _ => bottleneck(&self.busy, self.samples.iter().map(|sample| sample.seconds).sum(), threads),
        };
        let label = Label {
            set: self.workload.name.clone(),
            solver: GRIDMILL.into(),
            kernel: Some(self.engine.kernel().name().into()),
            stage: self.stage,
            work: Some(self.workload.work.clone()),
        };
        let mut row = Row::new(label, threads, self.samples);
        row.guesses_per_puzzle = Some(self.workload.guesses_per_puzzle);
        row.bottleneck = Some(bottleneck);
        row
    }
}

/// The stage that held back a stream which took so many seconds.
fn bottleneck(busy: &BusyTime, seconds: f64, threads: usize) -> Bottleneck {
    let each_worker = busy.working.as_secs_f64() / threads as f64;
    if busy.reading.max(busy.writing).as_secs_f64() > each_worker {
        if busy.reading > busy.writing { Bottleneck::Reading } else { Bottleneck::Writing }
    } else if threads > 1 && each_worker < BUSY_SHARE * seconds {
        Bottleneck::Waiting
    } else {
        Bottleneck::Working
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_bottleneck_is_the_stage_whose_threads_were_busiest() {
        let of_ten_seconds_on_four_threads = |reading, working, writing| {
            let mut busy = BusyTime::default();
            busy.reading = Duration::from_secs(reading);
            busy.working = Duration::from_secs(working);
            busy.writing = Duration::from_secs(writing);
            bottleneck(&busy, 10.0, 4)
        };
        assert_eq!(of_ten_seconds_on_four_threads(9, 20, 1), Bottleneck::Reading);
        assert_eq!(of_ten_seconds_on_four_threads(1, 20, 9), Bottleneck::Writing);
        assert_eq!(of_ten_seconds_on_four_threads(1, 38, 1), Bottleneck::Working);
        assert_eq!(of_ten_seconds_on_four_threads(1, 20, 1), Bottleneck::Waiting);
    }
}
