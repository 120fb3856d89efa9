//! What standard error shows during a run: a progress bar, and messages about records.

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use gridmill::{Best, Event, SlowRecord, Status};
use indicatif::HumanCount;

use super::advice::{remedy, unused};
use super::console::say;
use super::interrupt;
use super::progress::{Goal, Progress};
use super::wording::plural;

/// The records of each kind that get a message of their own.
const MOST_MESSAGES: u64 = 10;

const MOST_NAMES: usize = 30;

/// Where there is no bar, a search says how near it is at most so often.
const LONG_SILENCE: Duration = Duration::from_secs(5);

pub struct Reporter {
    quiet: bool,
    progress: Option<Progress>,
    last_news: Instant,
    malformed: u64,
    not_unique: u64,
    unknown: u64,
}

impl Reporter {
    /// There is no bar if the output goes to the terminal too, since each would garble the other.
    pub fn new(goal: Goal, quiet: bool, output_is_terminal: bool) -> Reporter {
        let shows_bar = !quiet && !output_is_terminal && io::stderr().is_terminal();
        Reporter {
            quiet,
            progress: shows_bar.then(|| Progress::start(goal)),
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
                    "the field '{field}' may stand for rules that are missing or that gridmill cannot read, \
                     and the known rules alone do not determine the solution"
                );
                self.say_if(
                    self.unknown <= MOST_MESSAGES,
                    format_args!(
                        "{file}:{line}: unknown: {cause}; restore any columns of rules that were lost, or pass \
                         --rules classic if there really are no further rules"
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
                    format_args!(
                        "{file}: note: skipped {} above the puzzles",
                        plural(lines as u64, "title line")
                    ),
                );
            }
            Event::WrongCount { file, announced, found, .. } => {
                let cause = format!("the count at the top says {announced} puzzles, but there are {found}");
                self.say_if(true, format_args!("{file}: warning: {cause}"));
            }
            Event::UnusedOption { file, setting, layout, .. } => {
                self.say_if(true, format_args!("{file}: warning: {}", unused(setting, layout)));
            }
            Event::CopiedFields { file, names, .. } => {
                let names = names[..names.len().min(MOST_NAMES)].join("', '");
                self.say_if(
                    !self.quiet,
                    format_args!(
                        "{file}: note: in these columns, whole grids are shuffled with the puzzle, but all other \
                         text is copied unchanged, so any single cells or digits that it mentions no \
                         longer fit: '{names}'"
                    ),
                );
            }
            Event::Unmatched { file, keys, .. } => {
                let count = plural(keys.len() as u64, "prediction");
                let first = keys[..keys.len().min(MOST_MESSAGES as usize)].join("', '");
                self.say_if(
                    true,
                    format_args!("{file}: warning: no puzzle has the key of {count}, such as '{first}'"),
                );
            }
            _ => {}
        }
    }

    /// A function that names a slow record. Workers call it, so it cannot borrow the reporter.
    pub fn slow_report(&self) -> impl Fn(SlowRecord<'_>) + Send + Sync + use<> {
        let bar = self.progress.as_ref().map(|progress| progress.bar.clone());
        move |SlowRecord { file, line, .. }| {
            let tell =
                || say(format_args!("{file}:{line}: note: this puzzle is slow, and is still being searched"));
            match &bar {
                Some(bar) => bar.suspend(tell),
                None => tell(),
            }
        }
    }

    fn show_progress(&mut self, puzzles: u64, input_bytes: u64) {
        interrupt::RECORDS_DONE.store(puzzles, Ordering::Relaxed);
        if puzzles > 1 {
            interrupt::watch();
        }
        if let Some(progress) = &mut self.progress {
            progress.advance(puzzles, input_bytes);
        }
    }

    fn show_best(&mut self, best: Best) {
        let rated = best.rating.map_or(String::new(), |rating| format!(", rated {rating}"));
        let found = plural(interrupt::RECORDS_DONE.load(Ordering::Relaxed), "puzzle");
        let message = format!("{found} found; best so far for the next: {} clues{rated}", best.clues);
        if let Some(progress) = &self.progress {
            progress.bar.set_message(message);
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
        match &self.progress {
            Some(progress) => progress.bar.suspend(|| say(message)),
            None => say(message),
        }
    }

    /// Clears the bar and, if the run was complete, counts the records that got no message.
    pub fn finish(self, is_complete: bool) {
        if let Some(progress) = &self.progress {
            progress.bar.finish_and_clear();
        }
        let kinds = [
            (self.malformed, "records are malformed"),
            (self.not_unique, "puzzles have no unique solution"),
            (self.unknown, "puzzles are unknown"),
        ];
        for (count, kind) in kinds {
            if is_complete && count > MOST_MESSAGES {
                let more = HumanCount(count - MOST_MESSAGES);
                say(format_args!("... and {more} more; in all, {} {kind}", HumanCount(count)));
            }
        }
    }
}
