//! Auditing puzzles, and scoring answers to them.

use std::fmt;
use std::sync::Arc;

use crate::grid::relations::{clues, is_full};
use crate::grid::{CELLS, Form, Grid, MOST_CELLS, Puzzle, Puzzles, Shape};
use crate::solver::{Exclusion, Mode, OutOfEffort, Outcome, Solved, Solver, Status};
use crate::variant::{Rules, word_for};

/// What to ask of each puzzle, beyond having exactly one solution.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// No clue may be redundant.
    pub minimal: bool,
    /// In a stream, write every record with its scores, and not only those that fail.
    pub all: bool,
    /// The answers are a model's, so those to [`Status::Unknown`] puzzles are compared with the labels.
    pub(crate) judges_by_label: bool,
}

/// A way in which a record fails a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The puzzle has more than one solution.
    Multiple,
    /// The puzzle has no solution.
    Unsolvable,
    /// The puzzle needs too much effort, or may have rules that gridmill cannot read: see [`Status::Unknown`].
    Unknown,
    /// A clue can be removed.
    NotMinimal,
    /// The answer is missing, or has blank or unreadable cells.
    AnswerIncomplete,
    /// The answer has a digit twice in a row, column or box.
    AnswerConflicts,
    /// The answer changes or drops a given, or has a digit that pencil marks rule out.
    AnswerChangesGivens,
    /// The answer is full, and breaks a variant rule. In [`Reasons`] it displays with the name of the first such rule.
    AnswerBreaksRule,
    /// The puzzle is unknown, and the answer is not its label.
    AnswerDiffersFromLabel,
}

impl Reason {
    /// Every reason, in the order in which they are reported.
    pub const ALL: &[Reason] = &[
        Self::Multiple,
        Self::Unsolvable,
        Self::Unknown,
        Self::NotMinimal,
        Self::AnswerIncomplete,
        Self::AnswerConflicts,
        Self::AnswerChangesGivens,
        Self::AnswerBreaksRule,
        Self::AnswerDiffersFromLabel,
    ];

    /// The word that output files use.
    #[inline]
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
            Self::NotMinimal => "not_minimal",
            Self::AnswerIncomplete => "answer_incomplete",
            Self::AnswerConflicts => "answer_conflicts",
            Self::AnswerChangesGivens => "answer_changes_givens",
            Self::AnswerBreaksRule => "answer_breaks_rule",
            Self::AnswerDiffersFromLabel => "answer_differs_from_label",
        }
    }
}

/// A set of reasons. It displays as their words, joined by `+`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reasons {
    set: u16,
    /// The kind of the rule that is broken, if one is.
    broken: u8,
}

impl Reasons {
    /// Each reason, in the order of [`Reason::ALL`].
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Reason> {
        Reason::ALL.iter().copied().filter(move |&reason| self.set >> reason as u8 & 1 == 1)
    }
}

impl fmt::Display for Reasons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, reason) in self.iter().enumerate() {
            if index > 0 {
                f.write_str("+")?;
            }
            match reason {
                Reason::AnswerBreaksRule => write!(f, "answer_breaks_{}", word_for(self.broken.into()))?,
                _ => f.write_str(reason.as_str())?,
            }
        }
        Ok(())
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
    /// Whether the answer solves the puzzle, or `None` if no answers were given or the puzzle has rules that cannot be
    /// read.
    pub valid_answer: Option<bool>,
    /// The puzzle's clues.
    pub givens: Cells,
    /// The clues that the answer has in place.
    pub givens_kept: Cells,
    /// The blank cells that were scored: all of them, unless no solution is known.
    pub blanks: Cells,
    /// The blank cells that the answer has right. Where there are several solutions, a valid answer
    /// has all of them right, and any other is compared with the smallest solution.
    pub blanks_correct: Cells,
    /// Why the record fails, as a set.
    pub reasons: Reasons,
}

impl<Cells> Audit<Cells> {
    /// Whether there is no reason to fail the record.
    #[inline]
    pub fn passed(&self) -> bool {
        self.reasons == Reasons::default()
    }

    /// Why the record fails.
    pub fn reasons(&self) -> impl Iterator<Item = Reason> + use<Cells> {
        self.reasons.iter()
    }

    fn fail_if(&mut self, fails: bool, reason: Reason) {
        self.reasons.set |= u16::from(fails) << reason as u8;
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
            reasons: Reasons::default(),
        };
        audit.fail_if(status == Status::Multiple, Reason::Multiple);
        audit.fail_if(status == Status::Unsolvable, Reason::Unsolvable);
        audit.fail_if(status == Status::Unknown, Reason::Unknown);
        audit
    }

    /// `puzzle` is the givens, and `keeps_marks` says that no digit of the answer is ruled out by pencil marks.
    #[inline(always)]
    fn judge(
        &mut self,
        (shape, rules): (Shape, Option<&Arc<Rules>>),
        puzzle: &[u8],
        answer: &[u8],
        solution: Option<&[u8]>,
        keeps_marks: bool,
    ) {
        if solution == Some(answer) {
            let blanks = puzzle.len() as u16 - self.givens;
            self.valid_answer = Some(true);
            self.givens_kept = self.givens;
            self.blanks = blanks;
            self.blanks_correct = blanks;
            return;
        }
        self.givens_kept = givens_kept(puzzle, answer);
        let broken = rules.filter(|_| is_full(answer)).and_then(|rules| rules.broken_by(answer));
        self.reasons.broken = broken.unwrap_or(0) as u8;
        let faults = [
            (broken.is_some(), Reason::AnswerBreaksRule),
            (!is_full(answer), Reason::AnswerIncomplete),
            (Puzzle::are_in_conflict(shape, rules, answer), Reason::AnswerConflicts),
            (self.givens_kept != self.givens || !keeps_marks, Reason::AnswerChangesGivens),
        ];
        for (fails, reason) in faults {
            self.fail_if(fails, reason);
        }
        let valid = faults.iter().all(|&(fails, _)| !fails);
        self.valid_answer = Some(valid);
        if let Some(solution) = if valid { Some(answer) } else { solution } {
            self.score(puzzle, answer, solution);
        }
    }

    /// Notes that a further search is past the solver's effort. Whether the answer is valid needs no search.
    fn give_up(&mut self) {
        self.status = Status::Unknown;
        self.fail_if(true, Reason::Unknown);
    }

    fn judge_by_label(&mut self, puzzle: &[u8], answer: &[u8], label: &[u8]) {
        self.valid_answer = Some(answer == label);
        self.givens_kept = givens_kept(puzzle, answer);
        self.fail_if(!is_full(answer), Reason::AnswerIncomplete);
        self.fail_if(is_full(answer) && answer != label, Reason::AnswerDiffersFromLabel);
        self.score(puzzle, answer, label);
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

fn givens_kept(puzzle: &[u8], answer: &[u8]) -> u16 {
    puzzle.iter().zip(answer).map(|(&given, &digit)| u16::from((given != 0) & (given == digit))).sum()
}

impl<Cells> fmt::Display for Audit<Cells> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reasons.fmt(f)
    }
}

impl Solver {
    /// Audits each puzzle and, if there are answers, the answer at the same index.
    ///
    /// # Panics
    ///
    /// If there are answers, but not one for each puzzle.
    pub fn check(&self, puzzles: &[Grid], answers: Option<&[Grid]>, options: &CheckOptions) -> Vec<Audit> {
        Puzzles::of_grids(puzzles)
            .check(self, answers.map(Puzzles::of_grids).as_ref(), options)
            .into_iter()
            .map(Audit::narrowed)
            .collect()
    }

    /// Whether each of some puzzles that have one solution has a redundant clue.
    fn have_redundant_clues(&self, puzzles: &[Grid]) -> Vec<bool> {
        let mut verdicts = vec![false; puzzles.len()];
        for cell in 0..CELLS {
            let open: Vec<usize> =
                (0..puzzles.len()).filter(|&index| !verdicts[index] && puzzles[index].0[cell] != 0).collect();
            let trials: Vec<Grid> = open.iter().map(|&index| puzzles[index].with(cell, 0)).collect();
            let clues: Vec<Exclusion> = open
                .iter()
                .map(|&index| Exclusion { cell: cell as u8, digit: puzzles[index].0[cell] })
                .collect();
            for (index, is_redundant) in open.into_iter().zip(self.are_redundant(&trials, &clues)) {
                verdicts[index] = is_redundant;
            }
        }
        verdicts
    }
}

impl Puzzles {
    /// Audits each puzzle and, if there are answers, the answer at the same index. One of another size counts
    /// as empty. Pencil marks are not tested for being minimal.
    ///
    /// # Panics
    ///
    /// If there are answers, but not one for each puzzle.
    pub fn check(
        &self,
        solver: &Solver,
        answers: Option<&Puzzles>,
        options: &CheckOptions,
    ) -> Vec<Audit<u16>> {
        self.check_solved(solver, &self.solve(solver, Mode::Prove), answers, options)
    }

    /// Audits a model's answers. This differs from [`Puzzles::check`] only for a puzzle that is [`Status::Unknown`]:
    /// its answer is compared with the solution that came with it, if one did.
    ///
    /// # Panics
    ///
    /// If there is not one answer for each puzzle.
    pub fn score(&self, solver: &Solver, answers: &Puzzles) -> Vec<Audit<u16>> {
        let options = CheckOptions { judges_by_label: true, ..CheckOptions::default() };
        self.check(solver, Some(answers), &options)
    }

    /// Does what [`Puzzles::check`] does, for puzzles that have already been solved with [`Mode::Prove`].
    pub fn check_solved(
        &self,
        solver: &Solver,
        solved: &Solved<'_>,
        answers: Option<&Puzzles>,
        options: &CheckOptions,
    ) -> Vec<Audit<u16>> {
        assert!(answers.is_none_or(|answers| answers.len() == self.len()), "each puzzle needs one answer");
        let audit = |(index, outcome): (usize, Outcome<'_>)| {
            let form = self.form(index);
            let marked: Puzzle;
            let answer = answers.map(|answers| answer_at(answers, index, form));
            let mut givens = self.bytes(index);
            let mut keeps_marks = true;
            if form.has_marks {
                marked = self.get(index);
                givens = marked.cells();
                let is_allowed =
                    |(cell, &digit): (usize, &u8)| digit == 0 || marked.allowed(cell) >> (digit - 1) & 1 == 1;
                keeps_marks = answer.unwrap_or_default().iter().enumerate().all(is_allowed);
            }
            let mut audit = Audit::new(clues(givens), outcome.status, outcome.guesses);
            let Some(answer) = answer else { return audit };
            if outcome.status != Status::Unknown || self.unread(index).is_none() {
                audit.judge((form.shape, self.rules(index)), givens, answer, outcome.solution, keeps_marks);
            } else if options.judges_by_label
                && let Some(label) = self.unread(index).and_then(|unread| unread.label.as_ref())
            {
                audit.judge_by_label(givens, answer, label);
            }
            audit
        };
        let mut audits: Vec<Audit<u16>> = solved.iter().enumerate().map(audit).collect();
        if let Some(answers) = answers {
            self.rescore_ambiguous(solver, answers, &mut audits);
        }
        if options.minimal {
            self.find_redundant_clues(solver, &mut audits);
        }
        audits
    }

    fn rescore_ambiguous(&self, solver: &Solver, answers: &Puzzles, audits: &mut [Audit<u16>]) {
        let open: Vec<usize> = (0..audits.len()).filter(|&index| audits[index].needs_smallest()).collect();
        let ambiguous = self.select(open.iter().copied());
        for (index, smallest) in open.into_iter().zip(ambiguous.solve(solver, Mode::Smallest).iter()) {
            let answer = answer_at(answers, index, self.form(index));
            match smallest.solution {
                Some(solution) => audits[index].score(self.get(index).cells(), answer, solution),
                None => {
                    audits[index].blanks = 0;
                    audits[index].blanks_correct = 0;
                    audits[index].give_up();
                }
            }
        }
    }

    fn find_redundant_clues(&self, solver: &Solver, audits: &mut [Audit<u16>]) {
        let is_open = |&index: &usize| audits[index].status == Status::Unique && !self.form(index).has_marks;
        let open: Vec<usize> = (0..audits.len()).filter(is_open).collect();
        let proper = self.select(open.iter().copied());
        let classic = solver.have_redundant_clues(&proper.classic()).into_iter().map(Ok).collect();
        let verdicts = proper.merge(classic, |index| has_redundant_clue(solver, &proper.get(index)));
        for (index, verdict) in open.into_iter().zip(verdicts) {
            match verdict {
                Ok(has_redundant_clue) => audits[index].fail_if(has_redundant_clue, Reason::NotMinimal),
                Err(OutOfEffort) => audits[index].give_up(),
            }
        }
    }
}

fn has_redundant_clue(solver: &Solver, puzzle: &Puzzle) -> Result<bool, OutOfEffort> {
    let work = solver.work_on(puzzle);
    for cell in (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0) {
        if work.is_redundant(puzzle, cell)? {
            return Ok(true);
        }
    }
    Ok(false)
}

#[inline]
fn answer_at(answers: &Puzzles, index: usize, puzzle: Form) -> &[u8] {
    let answer = answers.bytes(index);
    let cells = puzzle.shape.cells();
    if answer.len() == cells { answer } else { &[0; MOST_CELLS][..cells] }
}
