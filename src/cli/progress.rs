//! The progress bar.

use std::time::{Duration, Instant};

use gridmill::Shard;
use indicatif::{ProgressBar, ProgressStyle};

use super::wording::{plural, rate};

const WITHOUT_ESTIMATE: &str = "{spinner} {msg}, {elapsed}";
const WITH_ESTIMATE: &str = "{spinner} {wide_bar} {percent:>3}% {msg}, {elapsed}, {eta} left";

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

pub struct Progress {
    pub bar: ProgressBar,
    goal: Goal,
    started: Instant,
    shows_estimate: bool,
}

impl Progress {
    /// Until some work is done, nothing is known of the time that is left, so only a clock is shown.
    pub fn start(goal: Goal) -> Progress {
        let bar = match goal {
            Goal::Bytes(None) => ProgressBar::no_length(),
            Goal::Bytes(Some(total)) | Goal::Puzzles(total) => ProgressBar::new(total),
        };
        let bar = bar.with_style(style(WITHOUT_ESTIMATE)).with_message("0 puzzles");
        // One hard puzzle can take long, and the clock shows that the run is alive.
        bar.enable_steady_tick(Duration::from_millis(200));
        Progress { bar, goal, started: Instant::now(), shows_estimate: false }
    }

    pub fn advance(&mut self, puzzles: u64, input_bytes: u64) {
        let done = match self.goal {
            Goal::Puzzles(_) => puzzles,
            Goal::Bytes(_) => input_bytes,
        };
        let per_second = puzzles as f64 / self.started.elapsed().as_secs_f64();
        self.bar.set_position(done);
        self.bar.set_message(format!("{}, {}/s", plural(puzzles, "puzzle"), rate(per_second)));
        if done > 0 && self.bar.length().is_some() && !self.shows_estimate {
            self.shows_estimate = true;
            self.bar.set_style(style(WITH_ESTIMATE));
        }
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid")
}
