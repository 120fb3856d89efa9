//! What a kind of rule is, and one rule of a puzzle.

use std::borrow::Cow;

use super::clues::Clues;
use super::fault::Problem;
use super::geometry::{Geometry, every_two};
use super::look::Look;
use super::model::Model;

/// A kind of variant rule, such as a cage or a thermometer.
pub struct Kind {
    /// The kind's name, as constraint strings spell it.
    pub name: &'static str,
    /// How rules of this kind are drawn.
    pub look: Look,
    pub(super) syntax: Syntax,
    /// The order of its cells means nothing.
    pub(super) is_unordered: bool,
    /// Whether the rule means the same if its cells, or each group of them, are listed from the other end.
    pub(super) is_reversible: fn(Rule<'_>) -> bool,
    /// What else its arguments must meet.
    pub(super) fault: fn(Rule<'_>) -> Option<Problem>,
    /// Whether a full grid keeps the rule. This is its definition, and shares nothing with `post`.
    pub(super) holds: fn(Rule<'_>, Digits<'_>) -> bool,
    pub(super) post: fn(Rule<'_>, &mut Model),
    /// States the rule as a title, a colon and some sentences. Prompts are a stored format, so these words, those of
    /// `listing` and those of `clues` must never change.
    pub(super) says: fn(Rule<'_>) -> Cow<'static, str>,
    /// How to read the clues, where that needs saying. A picture that draws them leaves this out.
    pub(super) listing: &'static str,
    /// Writes a line for each clue that the rule holds.
    pub(super) clues: fn(Rule<'_>, &mut Clues),
    /// The rule is about the whole grid, so it is stated before those that have clues.
    pub(super) is_said_first: bool,
}

impl Kind {
    /// A rule that lists cells, and takes any.
    pub(super) const LINE: Kind = Kind {
        name: "",
        look: Look::Words,
        syntax: Syntax::Cells,
        is_unordered: false,
        is_reversible: |_| false,
        fault: |_| None,
        holds: |_, _| true,
        post: |_, _| {},
        says: |_| Cow::Borrowed(""),
        listing: "",
        clues: |rule, clues| {
            if !rule.cells.is_empty() {
                clues.line().cells(rule.cells);
            }
        },
        is_said_first: false,
    };
}

/// How a constraint string spells a rule's arguments, and what its cells and numbers then are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    Nothing,
    Number,
    Cells,
    /// With what stands for the number if it is empty or left out.
    NumberThenCells(Option<i32>),
    /// `s_=_2_-1`. The numbers are the total, and then a weight for each cell unless all are 1.
    WeightsThenCells,
    /// `C` or `R`, which are 0 and 1.
    AxisThenCells,
    /// Cells, with `-` between groups. The numbers are the groups' lengths.
    Groups,
    /// The numbers are the set of digits that may follow each digit, and then the groups' lengths.
    KeyThenGroups,
    /// `R1C2_1_3`. The number is the set of those digits.
    CellWithValues,
    /// The cells are those of the square that starts at the cell.
    SquareThenValues,
    /// A label for each cell of the grid. The cells are those of each region in turn.
    Layout,
    /// The cells are those of the diagonal that starts at the cell.
    NumberThenDiagonal,
    /// `R3` or `C12`.
    NumberThenLine,
    /// Each clue is a rule, whose cells run from the clue's end.
    LineThenClues,
}

/// The rules of a puzzle, each with where its arguments are.
#[derive(Clone, Default)]
pub(super) struct RuleList {
    pub geometry: Geometry,
    pub entries: Vec<Entry>,
    pub cells: Vec<u8>,
    pub numbers: Vec<i32>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub kind: &'static Kind,
    pub cells: (u32, u32),
    pub numbers: (u32, u32),
}

impl RuleList {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Rule<'_>> {
        self.entries.iter().map(|&Entry { kind, cells, numbers }| Rule {
            kind,
            cells: &self.cells[cells.0 as usize..cells.1 as usize],
            numbers: &self.numbers[numbers.0 as usize..numbers.1 as usize],
            grid: self.geometry,
            all: self,
        })
    }
}

/// One variant rule of a puzzle.
#[derive(Clone, Copy)]
pub struct Rule<'a> {
    /// The kind of rule that it is.
    pub kind: &'static Kind,
    /// The cells that it is about, numbered in reading order.
    pub cells: &'a [u8],
    /// Its other arguments, such as a cage's total.
    pub numbers: &'a [i32],
    /// The grid that it lies in.
    pub grid: Geometry,
    pub(super) all: &'a RuleList,
}

impl<'a> Rule<'a> {
    /// The puzzle's rules of a kind.
    pub(super) fn others(self, kind: &'static Kind) -> impl Iterator<Item = Rule<'a>> {
        self.all.iter().filter(move |rule| std::ptr::eq(rule.kind, kind))
    }

    /// Its cells in groups. A rule of a kind that has no groups gives none.
    pub fn groups(self) -> impl Iterator<Item = &'a [u8]> {
        let lengths = match self.kind.syntax {
            Syntax::Groups => self.numbers,
            Syntax::KeyThenGroups => &self.numbers[self.grid.side()..],
            _ => &[],
        };
        lengths.iter().scan(self.cells, |rest, &len| rest.split_off(..len as usize))
    }
}

/// A full grid, for a checker.
#[derive(Clone, Copy)]
pub(super) struct Digits<'a>(pub &'a [u8]);

impl Digits<'_> {
    pub fn at(self, cell: u8) -> i32 {
        self.0[usize::from(cell)].into()
    }

    pub fn of(self, cells: &[u8]) -> Vec<i32> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    pub fn total(self, cells: &[u8]) -> i32 {
        self.of(cells).iter().sum()
    }

    pub fn are_distinct(self, cells: &[u8]) -> bool {
        self.all(every_two(cells), |a, b| a != b)
    }

    /// Whether the digits of each pair of cells pass a test. A cell is never compared with itself.
    pub fn all(self, mut pairs: impl Iterator<Item = (u8, u8)>, test: impl Fn(i32, i32) -> bool) -> bool {
        pairs.all(|(a, b)| a == b || test(self.at(a), self.at(b)))
    }
}
