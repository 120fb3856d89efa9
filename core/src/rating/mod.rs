//! Rating and explaining puzzles on the scale of Sudoku Explainer 1.2.1. `docs/rating.md` is the guide.

mod chains;
mod difficulty;
mod geometry;
mod path;
mod patterns;
mod position;
mod scale;
mod step;
mod subsets;
mod words;

use difficulty::Outline;
pub use difficulty::{Difficulty, Explanation, RateOptions, Unrated};
pub use geometry::Candidate;
use path::Path;
pub use scale::{InvalidRating, Rating, Technique};
pub use step::Step;

use crate::grid::Grid;
use crate::solver::{Solver, Status};

/// From here on, a step can take seconds.
const FIRST_SLOW_STAGE: Rating = Technique::DynamicChainPlus.lowest_rating();

impl Solver {
    /// Rates a puzzle on the scale of Sudoku Explainer 1.2.1.
    ///
    /// ```
    /// use gridmill_core::{RateOptions, Solver};
    ///
    /// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// let difficulty = Solver::new().rate(&puzzle, &RateOptions::default()).unwrap();
    /// assert_eq!(difficulty.to_string(), "ED=1.2/1.2/1.2");
    /// # Ok::<(), gridmill_core::ParseGridError>(())
    /// ```
    pub fn rate(&self, puzzle: &Grid, options: &RateOptions) -> Result<Difficulty, Unrated> {
        self.refuse_unless_unique(puzzle)
            .and_then(|()| self.follow_path(puzzle, options.max, false).difficulty)
    }

    /// Gives each step that [`Solver::rate`] takes.
    pub fn explain(&self, puzzle: &Grid, options: &RateOptions) -> Explanation {
        match self.refuse_unless_unique(puzzle) {
            Ok(()) => self.follow_path(puzzle, options.max, true),
            Err(unrated) => Explanation { difficulty: Err(unrated), steps: Vec::new() },
        }
    }

    fn refuse_unless_unique(&self, puzzle: &Grid) -> Result<(), Unrated> {
        match self.solve(puzzle).status() {
            Status::Unique => Ok(()),
            status => Err(Unrated::NotUnique(status)),
        }
    }

    /// Rates puzzles that are known to have one solution, and gives their steps too if `explains` is set. Idle
    /// threads help with the slowest puzzles.
    pub fn follow_paths<'a>(
        &self,
        puzzles: impl Iterator<Item = &'a Grid>,
        options: &RateOptions,
        explains: bool,
    ) -> Vec<Explanation> {
        let (max, solver) = (options.max.unwrap_or(Rating::HIGHEST), self.without_helpers());
        let (mut paths, mut slow) = (Vec::new(), Vec::new());
        for (index, puzzle) in puzzles.enumerate() {
            let mut path = Path::new(puzzle, explains);
            if !path.advance(self, max, FIRST_SLOW_STAGE) {
                slow.push((index, path.clone()));
            }
            paths.push(path.finish(max));
        }
        let finish = move |(index, mut path): (usize, Path)| {
            path.advance(&solver, max, Rating::HIGHEST);
            (index, path.finish(max))
        };
        self.share(slow, finish).into_iter().for_each(|(index, path)| paths[index] = path);
        paths
    }

    pub(crate) fn outline_of_path(
        &self,
        puzzle: &Grid,
        max: Rating,
        technique: Option<Technique>,
    ) -> Outline {
        let mut path = Path::new(puzzle, false);
        path.advance(self, max, Rating::HIGHEST);
        path.outline(max, technique)
    }

    /// Rates a puzzle that is known to have one solution, giving up at a step above `max`. It gives the steps too
    /// if `explains` is set.
    pub fn follow_path(&self, puzzle: &Grid, max: Option<Rating>, explains: bool) -> Explanation {
        let (mut path, max) = (Path::new(puzzle, explains), max.unwrap_or(Rating::HIGHEST));
        path.advance(self, max, Rating::HIGHEST);
        path.finish(max)
    }
}
