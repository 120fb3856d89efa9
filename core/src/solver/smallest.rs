//! The lexicographically smallest solution, without a search in reading order.
//!
//! Given any solution, try each smaller digit in the first blank cell. One that can be completed
//! gives a better solution. When none is left, fix the cell and go on to the next.

use super::answer::{Answer, Status};
use super::batch::Solver;
use crate::grid::{CELLS, Grid, bits, digit_bit};

impl Solver {
    /// Replaces the solutions of the ambiguous puzzles, working on all of them cell by cell.
    pub(super) fn lower_to_smallest(&self, puzzles: &[Grid], answers: &mut [Answer]) {
        let is_ambiguous = |(_, answer): &(&Grid, &mut Answer)| answer.status() == Status::Multiple;
        let ambiguous = puzzles.iter().zip(answers).filter(is_ambiguous);
        let mut open: Vec<_> =
            ambiguous.map(|(puzzle, answer)| (*puzzle, &mut answer.first_solution)).collect();
        let (mut trials, mut owners, mut results) = (Vec::new(), Vec::new(), Vec::new());
        for cell in 0..CELLS {
            trials.clear();
            owners.clear();
            for (owner, (fixed, best)) in open.iter().enumerate().filter(|(_, (fixed, _))| fixed.0[cell] == 0)
            {
                for digit in bits(fixed.options(cell) & digit_bit(best.0[cell]).wrapping_sub(1)) {
                    trials.push(fixed.with(cell, digit as u8 + 1));
                    owners.push(owner);
                }
            }
            if !trials.is_empty() {
                results.resize(trials.len(), Answer::default());
                self.decide(&trials, 1, &mut results);
            }
            for (&owner, result) in owners.iter().zip(&results) {
                if let Some(solution) = result.solution() {
                    *open[owner].1 = *solution.min(open[owner].1);
                }
            }
            for (fixed, best) in &mut open {
                fixed.0[cell] = best.0[cell];
            }
        }
    }
}
