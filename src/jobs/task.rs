//! The list of tasks that a caller can ask for, and the job that does each.

use gridmill_core::{CheckOptions, NeighbourOptions, RateOptions};

use super::count::{self, CountOptions};
use super::dedup::{self, DedupOptions};
use super::describe::{self, DescribeOptions};
use super::job::Job;
use super::minimize::{self, MinimizeOptions};
use super::score::{self, ScoreOptions};
use super::shuffle::{self, ShuffleOptions};
use super::solve::{self, SolveOptions};
use super::split::{self, SplitOptions};
use super::{canon, check, neighbours, plain, prompt, rate, read};
use crate::error::Error;

/// What [`Engine::stream`](crate::Engine::stream) does with each record. The default is to solve it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Task {
    /// Writes a solution and a status.
    Solve(SolveOptions),
    /// Writes the number of solutions, or lists them.
    Count(CountOptions),
    /// Writes the records that fail an audit, with their reasons.
    Check(CheckOptions),
    /// Writes the answer that each of a model's replies holds, with its scores.
    Score(ScoreOptions),
    /// Writes each puzzle in words, for a model to solve.
    Prompt,
    /// Writes the canonical form.
    Canon,
    /// Writes the first record of each class of equivalent puzzles.
    Dedup(DedupOptions),
    /// Writes random equivalent puzzles.
    Shuffle(ShuffleOptions),
    /// Writes the puzzle without its redundant clues.
    Minimize(MinimizeOptions),
    /// Writes the puzzles with one solution that lie a few clues away.
    Neighbours(NeighbourOptions),
    /// Writes the ratings.
    Rate(RateOptions),
    /// Writes the ratings and each step.
    Explain(RateOptions),
    /// Names the set that each record belongs to. With [`Sink::parts`](crate::Sink::parts), each set gets its own
    /// files.
    Split(SplitOptions),
    /// Writes nothing, and gives [`Stats::description`](crate::Stats::description).
    Describe(DescribeOptions),
    /// Writes each record with its own fields, names and types.
    Convert,
    /// Writes each record's puzzle as the other jobs do, and reads its answer.
    Read,
}

impl Default for Task {
    fn default() -> Task {
        Task::Solve(SolveOptions::default())
    }
}

impl Task {
    /// The code that does this task. `has_parts` says whether the output is a folder of files.
    pub(crate) fn job(&self, has_parts: bool) -> Result<Box<dyn Job + '_>, Error> {
        Ok(match self {
            Task::Solve(options) => Box::new(solve::Solve { options }),
            Task::Count(options) => count::job(options)?,
            Task::Check(options) => Box::new(check::Check { options }),
            Task::Score(options) => Box::new(score::Score::new(options)?),
            Task::Rate(options) => Box::new(rate::Rate { options, explains: false }),
            Task::Explain(options) => Box::new(rate::Rate { options, explains: true }),
            &Task::Neighbours(options) => Box::new(neighbours::Neighbours { options }),
            Task::Read => Box::new(read::Read),
            Task::Split(options) => Box::new(split::Split::new(options, has_parts)?),
            Task::Describe(options) => Box::new(describe::Describe::new(options)),
            Task::Convert => Box::new(plain::PassThrough),
            Task::Prompt => Box::new(prompt::Prompt),
            Task::Canon => Box::new(canon::Canon),
            Task::Dedup(options) => Box::new(dedup::Dedup::new(options)?),
            Task::Shuffle(options) => Box::new(shuffle::Shuffler { options }),
            Task::Minimize(options) => Box::new(minimize::Minimize { options }),
        })
    }
}
