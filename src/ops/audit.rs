//! Auditing puzzles, and scoring answers to them.

use std::fmt;

use crate::puzzle::relations::{has_conflict, is_full};
use crate::puzzle::{CELLS, Grid, Shape, SizedGrid};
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
    /// The answer changes or drops a given, or has a digit that pencil marks rule out.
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
///
/// Cells are counted in `u8` for 9x9 grids, and in `u16` for those of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit<Cells = u8> {
    /// How many solutions the puzzle has.
    pub status: Status,
    /// The guesses that finding the status took.
    pub guesses: u32,
    /// Whether the answer solves the puzzle, or `None` if no answers were given.
    pub valid_answer: Option<bool>,
    /// The puzzle's clues.
    pub givens: Cells,
    /// The clues that the answer has in place.
    pub givens_kept: Cells,
    /// The blank cells that were scored: all of them, unless the puzzle is unsolvable.
    pub blanks: Cells,
    /// The blank cells that the answer has right. Where there are several solutions, a valid answer
    /// has all of them right, and any other is compared with the smallest solution.
    pub blanks_correct: Cells,
    reasons: u8,
}

impl<Cells> Audit<Cells> {
    /// Whether there is no reason to fail the record.
    pub fn passed(&self) -> bool {
        self.reasons == 0
    }

    /// Why the record fails.
    pub fn reasons(&self) -> impl Iterator<Item = Reason> + use<Cells> {
        let reasons = self.reasons;
        Reason::ALL.iter().copied().filter(move |&reason| reasons >> reason as u8 & 1 == 1)
    }

    fn fail_if(&mut self, fails: bool, reason: Reason) {
        self.reasons |= u8::from(fails) << reason as u8;
    }
}

impl Audit<u16> {
    #[inline]
    fn new(clues: usize, status: Status, guesses: u32) -> Self {
        let mut audit = Audit {
            status,
            guesses,
            valid_answer: None,
            givens: clues as u16,
            givens_kept: 0,
            blanks: 0,
            blanks_correct: 0,
            reasons: 0,
        };
        audit.fail_if(status == Status::Multiple, Reason::Multiple);
        audit.fail_if(status == Status::Unsolvable, Reason::Unsolvable);
        audit
    }

    /// `keeps_marks` says that no digit of the answer is ruled out by pencil marks.
    #[inline(always)]
    fn judge(
        &mut self,
        shape: Shape,
        puzzle: &[u8],
        answer: &[u8],
        solution: Option<&[u8]>,
        keeps_marks: bool,
    ) {
        if solution == Some(answer) {
            let blanks = puzzle.len() as u16 - self.givens;
            (self.valid_answer, self.givens_kept) = (Some(true), self.givens);
            (self.blanks, self.blanks_correct) = (blanks, blanks);
            return;
        }
        self.givens_kept = puzzle
            .iter()
            .zip(answer)
            .map(|(&given, &digit)| u16::from((given != 0) & (given == digit)))
            .sum();
        let faults = [
            (!is_full(answer), Reason::AnswerIncomplete),
            (has_conflict(shape, answer), Reason::AnswerConflicts),
            (self.givens_kept != self.givens || !keeps_marks, Reason::AnswerChangesGivens),
        ];
        faults.iter().for_each(|&(fails, reason)| self.fail_if(fails, reason));
        let valid = faults.iter().all(|&(fails, _)| !fails);
        self.valid_answer = Some(valid);
        if let Some(solution) = solution {
            self.score(puzzle, answer, if valid { answer } else { solution });
        }
    }

    fn score(&mut self, puzzle: &[u8], answer: &[u8], solution: &[u8]) {
        let cells = puzzle.iter().zip(answer).zip(solution);
        self.blanks = puzzle.len() as u16 - self.givens;
        self.blanks_correct =
            cells.map(|((&given, digit), right)| u16::from((given == 0) & (digit == right))).sum();
    }

    /// Such an answer is scored against the smallest solution, so that no score depends on the order of search.
    fn needs_smallest(&self) -> bool {
        self.status == Status::Multiple && self.valid_answer == Some(false)
    }

    fn narrowed(self) -> Audit {
        let Audit { status, guesses, valid_answer, reasons, .. } = self;
        let [givens, givens_kept, blanks, blanks_correct] =
            [self.givens, self.givens_kept, self.blanks, self.blanks_correct].map(|cells| cells as u8);
        Audit { status, guesses, valid_answer, givens, givens_kept, blanks, blanks_correct, reasons }
    }
}

impl<Cells> fmt::Display for Audit<Cells> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, reason) in self.reasons().enumerate() {
            f.write_str(if index == 0 { "" } else { "+" })?;
            f.write_str(reason.as_str())?;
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
        self.audit(puzzles, answers, options).into_iter().map(Audit::narrowed).collect()
    }

    /// Audits a puzzle of any size, or of pencil marks, and its answer if it has one. An answer of another
    /// size counts as empty. Pencil marks are not tested for being minimal.
    pub fn check_sized(
        &self,
        puzzle: &SizedGrid,
        answer: Option<&SizedGrid>,
        options: &CheckOptions,
    ) -> Audit<u16> {
        let (solved, empty) = (self.solve_sized(puzzle, Mode::Prove), SizedGrid::empty(puzzle.shape()));
        let mut audit = Audit::new(puzzle.clues(), solved.status, solved.guesses);
        if let Some(answer) =
            answer.map(|answer| if answer.cells().len() == empty.cells().len() { answer } else { &empty })
        {
            let keeps_marks = (0..puzzle.marks().map_or(0, |marks| marks.len()))
                .all(|cell| answer.allowed(cell) & puzzle.allowed(cell) != 0);
            audit.judge(
                puzzle.shape(),
                puzzle.cells(),
                answer.cells(),
                solved.solution.as_ref().map(SizedGrid::cells),
                keeps_marks,
            );
            if audit.needs_smallest()
                && let Some(smallest) = self.solve_sized(puzzle, Mode::Smallest).solution
            {
                audit.score(puzzle.cells(), answer.cells(), smallest.cells());
            }
        }
        if options.minimal && solved.status == Status::Unique && puzzle.marks().is_none() {
            let mut clues = (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0);
            audit.fail_if(clues.any(|cell| self.is_redundant_sized(puzzle, cell)), Reason::NotMinimal);
        }
        audit
    }

    pub(crate) fn audit(
        &self,
        puzzles: &[Grid],
        answers: Option<&[Grid]>,
        options: &CheckOptions,
    ) -> Vec<Audit<u16>> {
        let mut solved = vec![Answer::default(); puzzles.len()];
        self.solve_batch(puzzles, Mode::Prove, &mut solved);
        let audit =
            |(puzzle, found): (&Grid, &Answer)| Audit::new(puzzle.clues(), found.status(), found.guesses());
        let mut audits: Vec<_> = puzzles.iter().zip(&solved).map(audit).collect();
        if let Some(answers) = answers {
            assert_eq!(puzzles.len(), answers.len(), "each puzzle needs one answer");
            for (index, audit) in audits.iter_mut().enumerate() {
                let solution = solved[index].solution().map(|solution| &solution.0[..]);
                audit.judge(Shape::CLASSIC, &puzzles[index].0, &answers[index].0, solution, true);
            }
            self.rescore_ambiguous(puzzles, answers, &mut audits);
        }
        if options.minimal {
            self.find_redundant_clues(puzzles, &mut audits);
        }
        audits
    }

    fn rescore_ambiguous(&self, puzzles: &[Grid], answers: &[Grid], audits: &mut [Audit<u16>]) {
        let open: Vec<usize> = (0..audits.len()).filter(|&index| audits[index].needs_smallest()).collect();
        let ambiguous: Vec<Grid> = open.iter().map(|&index| puzzles[index]).collect();
        let mut smallest = vec![Answer::default(); open.len()];
        self.solve_batch(&ambiguous, Mode::Smallest, &mut smallest);
        for (index, solution) in open.into_iter().zip(smallest.iter().filter_map(Answer::solution)) {
            audits[index].score(&puzzles[index].0, &answers[index].0, &solution.0);
        }
    }

    fn find_redundant_clues(&self, puzzles: &[Grid], audits: &mut [Audit<u16>]) {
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
