//! What a search of one puzzle is given, and what it gives back.

use fearless_simd::Level;

use super::candidates::Candidates;
use super::together::Watch;
use crate::grid::Puzzle;

/// When a search stops, and the instructions that it may use.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub level: Level,
    pub watch: Watch<'a>,
    /// The solutions that are enough.
    pub solutions: u64,
    /// The search stops once it would need more guesses than these.
    pub guesses: u32,
    /// The learning search gives up once it has met more dead ends than these since its last solution.
    pub dead_ends: u64,
}

pub(super) struct Found {
    pub solutions: u64,
    pub first: Option<Puzzle>,
    pub guesses: u32,
    /// The search met too many dead ends, so there may be more solutions.
    pub gave_up: bool,
    /// What the rules alone leave of the candidates, unless they find a contradiction.
    pub settled: Candidates,
}

impl Found {
    pub fn nothing_in(puzzle: &Candidates) -> Found {
        Found { solutions: 0, first: None, guesses: 0, gave_up: false, settled: puzzle.clone() }
    }
}
