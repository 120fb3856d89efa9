//! Auditing puzzles, and scoring answers to them.

use std::fmt;

use fearless_simd::prelude::*;

use crate::puzzle::block::{BlockMask, all_cells, count_cells};
use crate::puzzle::{CELLS, Grid};
use crate::solver::{Answer, Exclusion, Mode, Solver, Status};

/// What to ask of each puzzle, beyond having exactly one solution.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// No clue may be redundant.
    pub minimal: bool,
    /// In a stream, write every record with its scores, and not only those that fail.
    pub all: bool,
}

/// A way in which a record fails a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The puzzle has more than one solution.
    Multiple,
    /// The puzzle has no solution.
    Unsolvable,
    /// A clue can be removed.
    NotMinimal,
    /// The answer is missing, or has blank or unreadable cells.
    AnswerIncomplete,
    /// The answer has a digit twice in a row, column or box.
    AnswerConflicts,
    /// The answer changes or drops a given.
    AnswerChangesGivens,
}

impl Reason {
    /// Every reason, in the order in which they are reported.
    pub const ALL: &[Reason] = &[
        Self::Multiple,
        Self::Unsolvable,
        Self::NotMinimal,
        Self::AnswerIncomplete,
        Self::AnswerConflicts,
        Self::AnswerChangesGivens,
    ];

    /// The word that output files use.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::NotMinimal => "not_minimal",
            Self::AnswerIncomplete => "answer_incomplete",
            Self::AnswerConflicts => "answer_conflicts",
            Self::AnswerChangesGivens => "answer_changes_givens",
        }
    }
}

/// The findings on one puzzle and its answer. It displays as its reasons, joined by `+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// How many solutions the puzzle has.
    pub status: Status,
    /// The guesses that finding the status took.
    pub guesses: u32,
    /// Whether the answer solves the puzzle, or `None` if no answers were given.
    pub valid_answer: Option<bool>,
    /// The puzzle's clues.
    pub givens: u8,
    /// The clues that the answer has in place.
    pub givens_kept: u8,
    /// The blank cells that were scored: all of them, unless the puzzle is unsolvable.
    pub blanks: u8,
    /// The blank cells that the answer has right. Where there are several solutions, a valid answer
    /// has all of them right, and any other is compared with the smallest solution.
    pub blanks_correct: u8,
    reasons: u8,
}

impl Audit {
    /// Whether there is no reason to fail the record.
    pub fn passed(&self) -> bool {
        self.reasons == 0
    }

    /// Why the record fails.
    pub fn reasons(&self) -> impl Iterator<Item = Reason> + use<> {
        let reasons = self.reasons;
        Reason::ALL.iter().copied().filter(move |&reason| reasons >> reason as u8 & 1 == 1)
    }

    fn fail_if(&mut self, fails: bool, reason: Reason) {
        self.reasons |= u8::from(fails) << reason as u8;
    }

    fn new(puzzle: &Grid, solved: &Answer) -> Audit {
        let (status, guesses, givens) = (solved.status(), solved.guesses(), puzzle.clues() as u8);
        let mut audit = Audit {
            status,
            guesses,
            valid_answer: None,
            givens,
            givens_kept: 0,
            blanks: 0,
            blanks_correct: 0,
            reasons: 0,
        };
        audit.fail_if(status == Status::Multiple, Reason::Multiple);
        audit.fail_if(status == Status::Unsolvable, Reason::Unsolvable);
        audit
    }

    fn judge(&mut self, puzzle: &Grid, answer: &Grid, solution: Option<&Grid>) {
        if solution.is_some_and(|solution| all_cells(|start| agree(solution, answer, start))) {
            let blanks = CELLS as u8 - self.givens;
            (self.valid_answer, self.givens_kept) = (Some(true), self.givens);
            (self.blanks, self.blanks_correct) = (blanks, blanks);
            return;
        }
        self.givens_kept = count_cells(|start| agree(puzzle, answer, start) & !puzzle.blanks_from(start));
        let faults = [
            (!answer.is_full(), Reason::AnswerIncomplete),
            (answer.has_conflict(), Reason::AnswerConflicts),
            (self.givens_kept != self.givens, Reason::AnswerChangesGivens),
        ];
        faults.iter().for_each(|&(fails, reason)| self.fail_if(fails, reason));
        let valid = faults.iter().all(|&(fails, _)| !fails);
        self.valid_answer = Some(valid);
        if let Some(solution) = solution {
            self.score(puzzle, answer, if valid { answer } else { solution });
        }
    }

    fn score(&mut self, puzzle: &Grid, answer: &Grid, solution: &Grid) {
        self.blanks = CELLS as u8 - self.givens;
        self.blanks_correct = count_cells(|start| agree(solution, answer, start) & puzzle.blanks_from(start));
    }
}

#[inline(always)]
fn agree(a: &Grid, b: &Grid, start: usize) -> BlockMask {
    a.block(start).simd_eq(b.block(start))
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, reason) in self.reasons().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "+" }, reason.as_str())?;
        }
        Ok(())
    }
}

impl Solver {
    /// Audits each puzzle and, if there are answers, the answer at the same index.
    ///
    /// # Panics
    ///
    /// If there are answers, but not one for each puzzle.
    pub fn check(&self, puzzles: &[Grid], answers: Option<&[Grid]>, options: &CheckOptions) -> Vec<Audit> {
        let mut solved = vec![Answer::default(); puzzles.len()];
        self.solve_batch(puzzles, Mode::Prove, &mut solved);
        let mut audits: Vec<Audit> =
            puzzles.iter().zip(&solved).map(|(puzzle, found)| Audit::new(puzzle, found)).collect();
        if let Some(answers) = answers {
            assert_eq!(puzzles.len(), answers.len(), "each puzzle needs one answer");
            for (index, audit) in audits.iter_mut().enumerate() {
                audit.judge(&puzzles[index], &answers[index], solved[index].solution());
            }
            self.rescore_ambiguous(puzzles, answers, &mut audits);
        }
        if options.minimal {
            self.find_redundant_clues(puzzles, &mut audits);
        }
        audits
    }

    /// Scores against the smallest solution, so that no score depends on the order of search.
    fn rescore_ambiguous(&self, puzzles: &[Grid], answers: &[Grid], audits: &mut [Audit]) {
        let is_open = |audit: &Audit| audit.status == Status::Multiple && audit.valid_answer == Some(false);
        let open: Vec<usize> = (0..audits.len()).filter(|&index| is_open(&audits[index])).collect();
        let ambiguous: Vec<Grid> = open.iter().map(|&index| puzzles[index]).collect();
        let mut smallest = vec![Answer::default(); open.len()];
        self.solve_batch(&ambiguous, Mode::Smallest, &mut smallest);
        for (index, solution) in open.into_iter().zip(smallest.iter().filter_map(Answer::solution)) {
            audits[index].score(&puzzles[index], &answers[index], solution);
        }
    }

    fn find_redundant_clues(&self, puzzles: &[Grid], audits: &mut [Audit]) {
        let mut open: Vec<usize> =
            (0..audits.len()).filter(|&index| audits[index].status == Status::Unique).collect();
        for cell in 0..CELLS {
            let with_clue = || open.iter().copied().filter(|&index| puzzles[index].0[cell] != 0);
            let trials: Vec<Grid> = with_clue().map(|index| puzzles[index].with(cell, 0)).collect();
            let clues: Vec<Exclusion> = with_clue()
                .map(|index| Exclusion { cell: cell as u8, digit: puzzles[index].0[cell] })
                .collect();
            for (index, is_redundant) in with_clue().zip(self.are_redundant(&trials, &clues)) {
                audits[index].fail_if(is_redundant, Reason::NotMinimal);
            }
            open.retain(|&index| audits[index].reasons().all(|reason| reason != Reason::NotMinimal));
        }
    }
}
