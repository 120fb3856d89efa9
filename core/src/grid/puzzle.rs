//! A puzzle of any size, or of pencil marks, as a value.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::classic::{ALL_DIGITS, Grid, digit_bit};
use super::form::Form;
use super::relations::{clues, has_conflict, has_conflict_in_lines, is_full};
use super::shape::{CELLS, MOST_CELLS, Shape};
use crate::variant::names::TAG;
use crate::variant::spelling::Spelt;
use crate::variant::{Names, Rules, Variant};

const INLINE_CELLS: usize = 256;

/// A grid of any [`Shape`], in reading order. Each cell holds a digit from 1 to the side, or 0 for a blank.
///
/// A 9x9 one may instead have pencil marks: a set of candidates for each cell. As text it has a character for each
/// cell, from `1-9A-G` and `.`, or 729 for pencil marks. Over 16x16, it has numbers with spaces between them. A variant has rules too, and as text it is a constraint
/// string. If it may have rules that gridmill cannot read, ` rules=unknown` follows that.
///
/// ```
/// use gridmill_core::Puzzle;
///
/// let grid: Puzzle = "1..4..1..3..4..3".parse()?;
/// assert_eq!(grid.shape().side(), 4);
/// assert_eq!(grid.cells()[..4], [1, 0, 0, 4]);
///
/// let killer: Puzzle = ".Shape~4x4.Cage~3~R1C1~R1C2".parse()?;
/// assert!("1234341223414123".parse::<Puzzle>()?.solves(&killer));
/// # Ok::<(), gridmill_core::ParseGridError>(())
/// ```
#[derive(Clone)]
pub struct Puzzle {
    shape: Shape,
    /// The cells of a grid up to 16x16, which needs no allocation.
    cells: [u8; INLINE_CELLS],
    /// The cells of a larger grid. Until one of them is set, this is empty.
    large_cells: Vec<u8>,
    marks: Option<[u16; CELLS]>,
    rules: Option<Arc<Rules>>,
}

impl Puzzle {
    /// The grid with no givens.
    #[inline]
    pub const fn empty(shape: Shape) -> Puzzle {
        Puzzle { shape, cells: [0; INLINE_CELLS], large_cells: Vec::new(), marks: None, rules: None }
    }

    /// Makes a grid from a number for each cell, or returns `None` if one is too large or missing.
    pub fn from_cells(shape: Shape, cells: &[u8]) -> Option<Puzzle> {
        let are_cells =
            cells.len() == shape.cells() && cells.iter().all(|&cell| usize::from(cell) <= shape.side());
        are_cells.then(|| Puzzle::of_cells(shape, cells))
    }

    /// Makes a 9x9 puzzle from each cell's candidates, in which digit `d` is bit `d - 1`. The cells
    /// with just one are its givens.
    pub fn from_marks(marks: [u16; CELLS]) -> Puzzle {
        let marks = marks.map(|candidates| candidates & ALL_DIGITS);
        let givens = marks
            .map(|candidates| if candidates.is_power_of_two() { candidates.ilog2() as u8 + 1 } else { 0 });
        Puzzle { marks: Some(marks), ..Puzzle::of_cells(Shape::CLASSIC, &givens) }
    }

    /// Makes a grid as [`Puzzle::from_cells`] does, but more quickly. The bytes are not checked: if one is too
    /// large, later calls may panic or give wrong results.
    ///
    /// # Panics
    ///
    /// If there is not one byte for each cell.
    #[inline]
    pub fn of_cells(shape: Shape, cells: &[u8]) -> Puzzle {
        let mut grid = Puzzle::empty(shape);
        grid.cells_mut().copy_from_slice(cells);
        grid
    }

    /// Makes a puzzle without rules from the [`Form::width`] bytes of a form. The bytes are not checked: if one is
    /// too large, later calls may panic or give wrong results.
    #[inline]
    pub fn of_bytes(form: Form, bytes: &[u8]) -> Puzzle {
        if !form.has_marks {
            return Puzzle::of_cells(form.shape, bytes);
        }
        let candidates = |places: &[u8]| places.iter().fold(0, |set, &digit| set | digit_bit(digit));
        Puzzle::from_marks(std::array::from_fn(|cell| candidates(&bytes[cell * 9..][..9])))
    }

    /// Adds its cells, or a digit or 0 for each place for a mark.
    #[inline]
    pub(crate) fn append_to(&self, bytes: &mut Vec<u8>) {
        let Some(marks) = &self.marks else { return bytes.extend_from_slice(self.cells()) };
        for candidates in marks {
            bytes.extend((1..=9).map(|digit| if candidates & digit_bit(digit) == 0 { 0 } else { digit }));
        }
    }

    /// Its boxes and its size.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The kind of puzzle that this is.
    #[inline]
    pub fn form(&self) -> Form {
        Form { shape: self.shape, has_marks: self.marks.is_some(), has_rules: self.rules.is_some() }
    }

    /// Returns this puzzle under further rules. The rules of a jigsaw or a killer differ from puzzle to puzzle, so
    /// those two names add none.
    ///
    /// # Panics
    ///
    /// If there are rules to add and the grid is larger than 16x16.
    #[must_use]
    pub fn with_rules(self, variants: &[Variant]) -> Puzzle {
        self.with_named(Names::of(variants))
    }

    pub(crate) fn with_named(self, names: Names) -> Puzzle {
        if self.shape.is_large() {
            assert!(!names.add_rules(), "variant rules work up to 16x16");
            return self;
        }
        let mut rules = self.rules_to_change();
        rules.add_named(names);
        self.with_all(rules)
    }

    /// A copy of the puzzle's rules, which is empty for a classic puzzle. [`Puzzle::with_all`] puts it back.
    pub fn rules_to_change(&self) -> Rules {
        self.rules().map_or_else(|| Rules::new(self.shape.geometry()), |rules| Rules::clone(rules))
    }

    /// Returns this puzzle with these rules in place of its own. They must be for the puzzle's shape.
    pub fn with_all(self, rules: Rules) -> Puzzle {
        self.under((!rules.is_empty()).then(|| rules.into()))
    }

    /// Returns this puzzle with the solution that came with it, which matters only if its rules cannot all be read.
    pub fn with_label(mut self, label: &Puzzle) -> Puzzle {
        if let Some(rules) = self.rules.as_mut().filter(|rules| rules.unread().is_some())
            && label.is_full()
            && label.cells().len() == self.shape.cells()
        {
            Arc::make_mut(rules).add_label(label.cells());
        }
        self
    }

    /// Whether it has any rules beyond the classic ones.
    #[inline]
    pub fn is_variant(&self) -> bool {
        self.rules.is_some()
    }

    /// The puzzle's variant rules, if it has any.
    #[inline]
    pub fn rules(&self) -> Option<&Arc<Rules>> {
        self.rules.as_ref()
    }

    /// Returns this puzzle with shared rules in place of its own, or with none. They must be for the puzzle's
    /// shape.
    #[inline]
    pub fn under(self, rules: Option<Arc<Rules>>) -> Puzzle {
        Puzzle { rules, ..self }
    }

    /// Makes the puzzle that [`spelling::read`](crate::variant::spelling::read) has read.
    pub fn of_spelt(Spelt { givens, rules }: Spelt) -> Puzzle {
        let shape = Shape::of_geometry(rules.geometry());
        Puzzle { cells: givens, ..Puzzle::empty(shape) }.with_all(rules)
    }

    /// Whether some cells have a digit twice in one of this puzzle's rows, columns or boxes.
    pub(crate) fn are_in_conflict(shape: Shape, rules: Option<&Arc<Rules>>, cells: &[u8]) -> bool {
        if rules.is_none_or(|rules| rules.has_boxes()) {
            has_conflict(shape, cells)
        } else {
            has_conflict_in_lines(shape, cells)
        }
    }

    /// The cells in reading order, 0 for a blank.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        match self.cells.get(..self.shape.cells()) {
            Some(cells) => cells,
            None if self.large_cells.is_empty() => &[0; MOST_CELLS][..self.shape.cells()],
            None => &self.large_cells,
        }
    }

    /// The cells in reading order, to be changed. Each must stay a digit of this grid, or 0.
    #[inline]
    pub fn cells_mut(&mut self) -> &mut [u8] {
        if !self.shape.is_large() {
            return &mut self.cells[..self.shape.cells()];
        }
        self.large_cells.resize(self.shape.cells(), 0);
        &mut self.large_cells
    }

    /// Each cell's candidates, if this is a puzzle of pencil marks.
    #[inline]
    pub fn marks(&self) -> Option<&[u16; CELLS]> {
        self.marks.as_ref()
    }

    /// The digits that a cell may hold, before any rule is applied.
    #[inline]
    pub(crate) fn allowed(&self, cell: usize) -> u64 {
        match (&self.marks, self.cells()[cell]) {
            (Some(marks), _) => marks[cell].into(),
            (None, 0) => self.shape.digit_set(),
            (None, digit) => 1 << (digit - 1),
        }
    }

    /// Returns this puzzle as a [`Grid`], if it is 9x9 and has neither pencil marks nor rules.
    #[inline]
    pub fn to_grid(&self) -> Option<Grid> {
        self.cells.first_chunk().filter(|_| self.form().is_classic()).map(|cells| Grid(*cells))
    }

    /// The number of cells that are not blank.
    #[inline]
    pub fn clues(&self) -> usize {
        clues(self.cells())
    }

    /// Whether no cell is blank.
    #[inline]
    pub fn is_full(&self) -> bool {
        is_full(self.cells())
    }

    /// Whether a row, column or box holds a digit twice.
    pub fn has_conflict(&self) -> bool {
        Puzzle::are_in_conflict(self.shape, self.rules(), self.cells())
    }

    /// Whether this is a full grid with no conflict that keeps to the puzzle's givens, pencil marks and rules.
    pub fn solves(&self, puzzle: &Puzzle) -> bool {
        let is_allowed =
            |(cell, &digit): (usize, &u8)| digit != 0 && puzzle.allowed(cell) >> (digit - 1) & 1 == 1;
        self.shape == puzzle.shape
            && self.cells().iter().enumerate().all(is_allowed)
            && !Puzzle::are_in_conflict(self.shape, puzzle.rules(), self.cells())
            && puzzle.rules().is_none_or(|rules| rules.broken_by(self.cells()).is_none())
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Puzzle) -> bool {
        self.shape == other.shape
            && self.cells() == other.cells()
            && self.marks == other.marks
            && self.rules().map(|rules| rules.identity()) == other.rules().map(|rules| rules.identity())
    }
}

impl Eq for Puzzle {}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.cells(), &self.marks, self.rules().map(|rules| rules.identity())).hash(state);
    }
}

impl From<Grid> for Puzzle {
    #[inline]
    fn from(grid: Grid) -> Puzzle {
        Puzzle::of_cells(Shape::CLASSIC, &grid.0)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(rules) = self.rules().filter(|_| self.marks.is_none()) {
            let mut text = rules.spell(self.cells());
            if rules.unread().is_some() {
                text += &format!(" {TAG}{}", Names::UNKNOWN);
            }
            return f.pad(&text);
        }
        if self.shape.is_large() {
            let word = |&digit: &u8| if digit == 0 { ".".to_string() } else { digit.to_string() };
            return f.pad(&Vec::from_iter(self.cells().iter().map(word)).join(" "));
        }
        let symbols = b".123456789ABCDEFG";
        let mut bytes = Vec::new();
        self.append_to(&mut bytes);
        let text: Vec<u8> = bytes.iter().map(|&digit| symbols[usize::from(digit)]).collect();
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({}, {self})", self.shape)
    }
}
