//! What standard error shows during a run: a progress bar, and messages about records.

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use gridmill::{Best, Event, Printable, Shard, SlowRecord, Status};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::advice::{remedy, unused};
use super::console::say;
use super::interrupt;

/// The records of each kind that get a message of their own.
const MOST_MESSAGES: u64 = 10;

const MOST_NAMES: usize = 30;

/// Where there is no bar, a search says how near it is at most so often.
const LONG_SILENCE: Duration = Duration::from_secs(5);

/// What a finished run will have got through.
#[derive(Clone, Copy)]
pub enum Goal {
    Bytes(Option<u64>),
    Puzzles(u64),
}

impl Goal {
    pub fn share(self, shard: Option<Shard>) -> Goal {
        let Some(shard) = shard else { return self };
        let share = |total| {
            let own = shard.share(total);
            own.end - own.start
        };
        match self {
            Goal::Bytes(bytes) => Goal::Bytes(bytes.map(share)),
            Goal::Puzzles(puzzles) => Goal::Puzzles(share(puzzles)),
        }
    }
}

fn progress_bar(goal: Goal) -> ProgressBar {
    let (bar, template) = match goal {
        Goal::Bytes(None) => (ProgressBar::no_length(), "{spinner} {msg}, {elapsed}"),
        Goal::Bytes(Some(total)) | Goal::Puzzles(total) => {
            (ProgressBar::new(total), "{spinner} {wide_bar} {percent:>3}% {msg}, {elapsed}, {eta} left")
        }
    };
    // One hard puzzle can take long, and the clock shows that the run is alive.
    bar.enable_steady_tick(Duration::from_millis(200));
    bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}

pub struct Reporter {
    goal: Goal,
    quiet: bool,
    bar: Option<ProgressBar>,
    started: Instant,
    last_news: Instant,
    malformed: u64,
    not_unique: u64,
    unknown: u64,
}

impl Reporter {
    /// There is no bar if the output goes to the terminal too, since each would garble the other.
    pub fn new(goal: Goal, quiet: bool, output_is_terminal: bool) -> Reporter {
        let shows_bar = !quiet && !output_is_terminal && io::stderr().is_terminal();
        let bar = shows_bar.then(|| progress_bar(goal));
        Reporter {
            goal,
            quiet,
            bar,
            started: Instant::now(),
            last_news: Instant::now(),
            malformed: 0,
            not_unique: 0,
            unknown: 0,
        }
    }

    pub fn observe(&mut self, event: Event<'_>) {
        match event {
            Event::Progress { counts, input_bytes, .. } => self.show_progress(counts.puzzles, input_bytes),
            Event::Nearer { best, .. } => self.show_best(best),
            Event::Malformed { file, line, fault, .. } => {
                self.malformed += 1;
                self.say_if(
                    self.malformed <= MOST_MESSAGES,
                    format_args!("{file}:{line}: malformed: {fault}{}", remedy(fault.advice())),
                );
            }
            Event::NotUnique { file, line, status, .. } => {
                self.not_unique += 1;
                let cause = if status == Status::Multiple { "more than one solution" } else { "no solution" };
                self.say_if(
                    self.not_unique <= MOST_MESSAGES,
                    format_args!("{file}:{line}: {status}: the puzzle has {cause}"),
                );
            }
            Event::Unknown { file, line, field, .. } => {
                self.unknown += 1;
                let cause = format!(
                    "the field '{}' may hold rules that gridmill cannot read, and the known rules do not settle the puzzle",
                    Printable(field)
                );
                self.say_if(
                    self.unknown <= MOST_MESSAGES,
                    format_args!(
                        "{file}:{line}: unknown: {cause}; if there are no further rules, pass --rules classic"
                    ),
                );
            }
            Event::PastEffort { file, line, .. } => {
                self.unknown += 1;
                self.say_if(
                    self.unknown <= MOST_MESSAGES,
                    format_args!(
                        "{file}:{line}: unknown: the search met too many dead ends; allow more with --effort"
                    ),
                );
            }
            Event::Titles { file, lines, .. } => {
                self.say_if(
                    !self.quiet,
                    format_args!("{file}: note: skipped {lines} title line(s) above the puzzles"),
                );
            }
            Event::WrongCount { file, announced, found, .. } => {
                self.say_if(true, format_args!("{file}: warning: the count at the top says {announced} puzzles, but there are {found}"));
            }
            Event::UnusedOption { file, setting, layout, .. } => {
                self.say_if(true, format_args!("{file}: warning: {}", unused(setting, layout)));
            }
            Event::CopiedFields { file, names, .. } => {
                let names = names[..names.len().min(MOST_NAMES)].join("', '");
                self.say_if(
                    !self.quiet,
                    format_args!(
                        "{file}: note: copied, so any cells that they describe have not moved: '{names}'"
                    ),
                );
            }
            Event::Unmatched { file, keys, .. } => {
                let count = keys.len();
                let first = keys[..count.min(MOST_MESSAGES as usize)].join("', '");
                self.say_if(
                    true,
                    format_args!("{file}: warning: {count} prediction(s) have no puzzle, such as '{first}'"),
                );
            }
            _ => {}
        }
    }

    /// A function that names a slow record. Workers call it, so it cannot borrow the reporter.
    pub fn slow_report(&self) -> impl Fn(SlowRecord<'_>) + Send + Sync + use<> {
        let bar = self.bar.clone();
        move |SlowRecord { file, line, .. }| {
            let tell =
                || say(format_args!("{file}:{line}: note: this puzzle is slow, and is still being searched"));
            match &bar {
                Some(bar) => bar.suspend(tell),
                None => tell(),
            }
        }
    }

    fn show_progress(&self, puzzles: u64, input_bytes: u64) {
        interrupt::RECORDS_DONE.store(puzzles, Ordering::Relaxed);
        if puzzles > 1 {
            interrupt::watch();
        }
        let Some(bar) = &self.bar else { return };
        let rate = HumanCount((puzzles as f64 / self.started.elapsed().as_secs_f64()) as u64);
        bar.set_position(match self.goal {
            Goal::Puzzles(_) => puzzles,
            Goal::Bytes(_) => input_bytes,
        });
        bar.set_message(format!("{} puzzles, {rate}/s", HumanCount(puzzles)));
    }

    fn show_best(&mut self, best: Best) {
        let rated = best.rating.map_or(String::new(), |rating| format!(", rated {rating}"));
        let found = HumanCount(interrupt::RECORDS_DONE.load(Ordering::Relaxed));
        let message = format!("{found} puzzles; best so far for the next: {} clues{rated}", best.clues);
        if let Some(bar) = &self.bar {
            bar.set_message(message);
        } else if self.last_news.elapsed() >= LONG_SILENCE {
            self.last_news = Instant::now();
            self.say_if(!self.quiet, format_args!("{message}"));
        }
    }

    pub fn has_malformed(&self) -> bool {
        self.malformed > 0
    }

    pub fn has_unknown(&self) -> bool {
        self.unknown > 0
    }

    fn say_if(&self, wanted: bool, message: std::fmt::Arguments<'_>) {
        if !wanted {
            return;
        }
        match &self.bar {
            Some(bar) => bar.suspend(|| say(message)),
            None => say(message),
        }
    }

    /// Clears the bar and, if the run was complete, counts the records that got no message.
    pub fn finish(self, is_complete: bool) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
        for (count, kind) in
            [(self.malformed, "malformed"), (self.not_unique, "not unique"), (self.unknown, "unknown")]
        {
            if is_complete && count > MOST_MESSAGES {
                say(format_args!("... and {} more, {} {kind} in all", count - MOST_MESSAGES, count));
            }
        }
    }
}
