//! Which assumptions defeat themselves or meet, and how soon. This finds the few that are worth tracing one by one.

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch};

use super::propagate::Links;
use super::rounds::{Clash, Linked, Rounds, WIDTH};
use super::trace::{Numbered, Scope};
use crate::rating::geometry::{Candidate, houses_of};

pub(super) struct Graph(Vec<Linked>);

impl Graph {
    pub fn new(board: &Numbered<'_>) -> Graph {
        let link = |&candidate: &Candidate| {
            let (cell, digit) = candidate.parts();
            let [block, row, column] = houses_of(cell).map(|house| (81 + house * 9 + digit) as u16);
            let mut partners = [board.candidates.len() as u16; 4];
            let _ = Links::ALL.for_each_partner(board.position, candidate, |partner, scope| {
                let place = match scope {
                    Scope::Cell => 0,
                    Scope::House(house) => [2, 3, 1][usize::from(house / 9) % 3],
                };
                partners[place] = board.number(partner) as u16;
                ControlFlow::Continue(())
            });
            Linked { scopes: [cell as u16, block, row, column], partners }
        };
        Graph(board.candidates.iter().map(link).collect())
    }

    /// Gives a clash for each candidate. `reach` says how many nodes a chain may have, given the shortest so far.
    pub fn clashes(&self, links: Links, level: Level, reach: &dyn Fn(Option<u32>) -> u32) -> Vec<Clash> {
        let mut clashes = vec![Clash::default(); self.0.len()];
        for first in (0..self.0.len()).step_by(WIDTH) {
            dispatch!(level, simd => match links {
                Links::X => Rounds::<_, false, true>::new(simd, &self.0, first).run(reach, &mut clashes),
                Links::Y => Rounds::<_, true, false>::new(simd, &self.0, first).run(reach, &mut clashes),
                _ => Rounds::<_, true, true>::new(simd, &self.0, first).run(reach, &mut clashes),
            });
        }
        clashes
    }

    /// For each list of candidates, the fewest nodes that static chains from all of them need to make one and the
    /// same candidate false, if they can.
    pub fn shortest_meetings(&self, starts: &[&[u16]], level: Level) -> Vec<Option<u32>> {
        let mut shortest = vec![None; starts.len()];
        for first in (0..self.0.len()).step_by(WIDTH) {
            dispatch!(level, simd => Rounds::<_, true, true>::new(simd, &self.0, first).meet(starts, &mut shortest));
        }
        shortest
    }
}
