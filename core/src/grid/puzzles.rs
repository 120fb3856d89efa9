//! Many puzzles, of one form or of several, with their cells end to end.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::classic::Grid;
use super::form::Form;
use super::naming::Naming;
use super::puzzle::Puzzle;
use super::shape::Shape;
use crate::variant::{Names, Rules, Unread};

/// Puzzles of any size, of pencil marks and of variants, in any mix. Its 9x9 ones are worked on together, in SIMD
/// lanes.
///
/// ```
/// use gridmill_core::{Grid, Mode, Puzzle, Puzzles, Solver, Status};
///
/// let puzzles = Puzzles::from_iter(["1..4..1..3..4..3".parse()?, Puzzle::from(Grid::EMPTY)]);
/// let solved = puzzles.solve(&Solver::new(), Mode::Prove);
/// let statuses: Vec<Status> = solved.iter().map(|outcome| outcome.status).collect();
/// assert_eq!(statuses, [Status::Unique, Status::Multiple]);
/// # Ok::<(), gridmill_core::ParseGridError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Puzzles {
    bytes: Vec<u8>,
    len: usize,
    /// The form of them all, and its width, for as long as they have just one.
    form: Form,
    width: usize,
    /// From then on: each one's form, and where its bytes start.
    mixed: Vec<(Form, usize)>,
    /// The rules of the variants, each from the index of the first puzzle in a run that has them.
    rules: Vec<(usize, Arc<Rules>)>,
}

impl Puzzles {
    /// No puzzles.
    #[inline]
    pub fn new() -> Puzzles {
        Puzzles::default()
    }

    /// The number of puzzles.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a puzzle.
    #[inline]
    pub fn push(&mut self, puzzle: &Puzzle) {
        self.note_rules(puzzle.rules());
        self.count_one(puzzle.form());
        puzzle.append_to(&mut self.bytes);
    }

    /// The puzzle at an index.
    ///
    /// # Panics
    ///
    /// If there is none.
    #[inline]
    pub fn get(&self, index: usize) -> Puzzle {
        Puzzle::of_bytes(self.form(index), self.bytes(index)).under(self.rules(index).cloned())
    }

    /// Each puzzle in turn.
    pub fn iter(&self) -> impl Iterator<Item = Puzzle> {
        (0..self.len).map(|index| self.get(index))
    }

    /// Adds a puzzle without rules, given the [`Form::width`] bytes of its form. They are not checked: if they do
    /// not fit the form, later calls may panic or give wrong results.
    #[inline(always)]
    pub fn push_bytes(&mut self, form: Form, bytes: &[u8]) {
        self.count_one(form);
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    pub(crate) fn push_from(&mut self, others: &Puzzles, index: usize) {
        self.note_rules(others.rules(index));
        self.push_bytes(others.form(index), others.bytes(index));
    }

    /// Copies the puzzles at some indices.
    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Puzzles {
        let mut selected = Puzzles::new();
        for index in indices {
            selected.push_from(self, index);
        }
        selected
    }

    /// Adds a puzzle without rules whose bytes are all the same, such as one that holds the place of a malformed
    /// record.
    #[inline]
    pub fn push_filled(&mut self, form: Form, byte: u8) {
        self.count_one(form);
        self.bytes.resize(self.bytes.len() + form.width(), byte);
    }

    #[inline(always)]
    fn count_one(&mut self, form: Form) {
        if self.len == 0 {
            self.form = form;
            self.width = form.width();
        } else if form != self.form || !self.mixed.is_empty() {
            self.note_form(form);
        }
        self.len += 1;
    }

    #[cold]
    fn note_form(&mut self, form: Form) {
        let unnoted = self.mixed.len()..self.len;
        self.mixed.extend(unnoted.map(|index| (self.form, index * self.width)));
        self.mixed.push((form, self.bytes.len()));
    }

    /// Keeps the first `len` puzzles, and drops any others.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            self.bytes.truncate(self.mixed.get(len).map_or(len * self.width, |&(_, start)| start));
            self.mixed.truncate(len);
            self.rules.truncate(self.rules.partition_point(|&(start, _)| start < len));
            self.len = len;
        }
    }

    /// The form of the puzzle at an index.
    #[inline(always)]
    pub fn form(&self, index: usize) -> Form {
        self.mixed.get(index).map_or(self.form, |&(form, _)| form)
    }

    #[inline]
    fn note_rules(&mut self, rules: Option<&Arc<Rules>>) {
        if let Some(rules) =
            rules.filter(|&rules| !self.rules.last().is_some_and(|(_, last)| Arc::ptr_eq(last, rules)))
        {
            self.rules.push((self.len, Arc::clone(rules)));
        }
    }

    /// The variant rules of the puzzle at an index, if it has any.
    #[inline]
    pub fn rules(&self, index: usize) -> Option<&Arc<Rules>> {
        self.form(index)
            .has_rules
            .then(|| &self.rules[self.rules.partition_point(|&(start, _)| start <= index) - 1].1)
    }

    /// Whether any of the puzzles has variant rules.
    #[inline]
    pub fn has_variants(&self) -> bool {
        !self.rules.is_empty()
    }

    /// The indices of the puzzles that follow each other with the same rules, and those rules.
    pub(crate) fn runs_with_rules(&self) -> impl Iterator<Item = (impl Iterator<Item = usize>, &Arc<Rules>)> {
        let ends = self.rules.iter().skip(1).map(|&(start, _)| start).chain([self.len]);
        let with_rules = |run: Range<usize>| run.filter(|&index| self.form(index).has_rules);
        self.rules.iter().zip(ends).map(move |((start, rules), end)| (with_rules(*start..end), rules))
    }

    /// Puts all the puzzles under the further rules that some names stand for.
    pub fn add_rules(&mut self, names: Names) {
        let names = names.without_own();
        if names.is_empty() || self.is_empty() {
            return;
        }
        if let Some(form) = self.only_form().filter(|form| !form.has_rules) {
            if let Some(rules) = Puzzle::empty(form.shape).with_named(names).rules() {
                self.rules.push((0, Arc::clone(rules)));
                self.form.has_rules = true;
            }
            return;
        }
        let mut naming = Naming::default();
        *self = self.iter().map(|puzzle| naming.apply(puzzle, names, false)).collect();
    }

    /// Takes the last puzzle out, so that it can be changed and added again.
    ///
    /// # Panics
    ///
    /// If there is none.
    #[inline]
    pub fn pop(&mut self) -> Puzzle {
        let last = self.get(self.len - 1);
        self.truncate(self.len - 1);
        last
    }

    /// The prose or drawings of the puzzle at an index that may stand for rules which cannot be read.
    #[inline]
    pub fn unread(&self, index: usize) -> Option<&Unread> {
        self.rules(index)?.unread()
    }

    /// Bytes that identify the puzzle at an index. Two puzzles have the same ones only if their cells and rules are
    /// the same.
    #[inline]
    pub fn identity(&self, index: usize) -> Cow<'_, [u8]> {
        match self.rules(index) {
            Some(rules) => [self.bytes(index), rules.identity()].concat().into(),
            None => self.bytes(index).into(),
        }
    }

    /// The shape of the puzzle at an index.
    #[inline]
    pub fn shape(&self, index: usize) -> Shape {
        self.form(index).shape
    }

    /// The cells of the puzzle at an index, or its places for pencil marks.
    #[inline(always)]
    pub fn bytes(&self, index: usize) -> &[u8] {
        match self.mixed.get(index) {
            None => &self.bytes[index * self.width..][..self.width],
            Some(&(form, start)) => &self.bytes[start..][..form.width()],
        }
    }

    /// The puzzle at an index as a grid, if it is a classic 9x9 one.
    #[inline(always)]
    pub fn grid(&self, index: usize) -> Option<Grid> {
        self.bytes(index).try_into().ok().filter(|_| self.form(index).is_classic()).map(Grid)
    }

    /// Copies some classic grids.
    pub fn of_grids(grids: &[Grid]) -> Puzzles {
        let mut all = Puzzles::new();
        for grid in grids {
            all.push_bytes(Form::CLASSIC, &grid.0);
        }
        all
    }

    /// The bytes of the last puzzle, which must have the given form.
    #[inline(always)]
    pub fn last_bytes(&self, form: Form) -> &[u8] {
        &self.bytes[self.bytes.len() - form.width()..]
    }

    /// The bytes of all the puzzles, end to end.
    #[inline]
    pub fn all_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The form of the puzzles, if they all have the same one.
    #[inline]
    pub fn only_form(&self) -> Option<Form> {
        self.mixed.is_empty().then_some(self.form)
    }

    /// The classic 9x9 puzzles among these. They are not copied unless there are others.
    pub fn classic(&self) -> Cow<'_, [Grid]> {
        match self.only_form() {
            Some(Form::CLASSIC) => Cow::Borrowed(Grid::view_all(&self.bytes)),
            Some(_) => Cow::Borrowed(&[]),
            None => self.iter().filter_map(|puzzle| puzzle.to_grid()).collect(),
        }
    }

    /// A result for each puzzle. `classic` has those of [`Puzzles::classic`], and `other` works out any other's.
    pub(crate) fn merge<T>(&self, classic: Vec<T>, mut other: impl FnMut(usize) -> T) -> Vec<T> {
        if classic.len() == self.len {
            return classic;
        }
        let mut classic = classic.into_iter();
        let result = |index| if self.form(index).is_classic() { classic.next() } else { Some(other(index)) };
        (0..self.len).filter_map(result).collect()
    }
}

impl FromIterator<Puzzle> for Puzzles {
    fn from_iter<I: IntoIterator<Item = Puzzle>>(all: I) -> Puzzles {
        let mut puzzles = Puzzles::new();
        for puzzle in all {
            puzzles.push(&puzzle);
        }
        puzzles
    }
}
