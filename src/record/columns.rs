//! What an input's columns hold.

use std::ops::Range;

use gridmill_core::grid::Form;
use gridmill_core::text::{Entry, Notation, Surroundings, bare};
use gridmill_core::{ParseGridError, Puzzle};

use super::rule_fields::RuleFields;
use crate::error::Cause;

/// Where a record holds a grid: in one field, or spread over one for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridField {
    pub column: usize,
    pub width: usize,
}

impl GridField {
    pub fn single(column: usize) -> GridField {
        GridField { column, width: 1 }
    }

    pub fn spread(column: usize, form: Form) -> GridField {
        GridField { column, width: form.width() }
    }

    pub fn is_spread(self) -> bool {
        self.width > 1
    }

    pub fn columns(self) -> Range<usize> {
        self.column..self.column + self.width
    }

    /// Whether a record has a grid and nothing else here.
    pub fn holds_grid(self, fields: &[&[u8]], notation: &Notation) -> bool {
        if self.is_spread() {
            read_spread(fields, self, notation).is_ok()
        } else {
            notation.whole(field(fields, self.column)).is_some()
        }
    }
}

/// What a field is to the puzzle. From `RareAnswers` on, a later one is likelier to be the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// The sample has no grids in it.
    Other,
    /// Its grids do not go with the puzzle, as canonical forms do not.
    Unrelated,
    /// It has a variant's regions, cages or totals.
    Rules,
    /// It has a 0 or a 1 for each cell.
    Mask,
    Puzzle,
    /// It repeats the puzzle, whole, minimised or inside a prompt.
    Copy,
    /// A few records hold an answer.
    RareAnswers,
    /// A model's attempts, which may be mostly garbled.
    Reply,
    /// The dataset's solutions. Left as it is by a shuffle, one would be wrong.
    Label,
}

impl Role {
    /// Whether a shuffle rearranges each of its grids.
    pub fn is_moved(self) -> bool {
        !matches!(self, Role::Other | Role::Unrelated | Role::Rules | Role::RareAnswers)
    }
}

/// Whose answers a field holds. Only fields of one kind are merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnswerKind {
    Label,
    Reply,
    /// It has a name such as `output`, which may mean either.
    Either,
}

/// What an input's columns hold. What the job does not need is left empty.
#[derive(Clone, Debug)]
pub(crate) struct Columns {
    pub notation: Notation,
    /// A field may be prose that has a grid in it.
    pub in_prose: bool,
    pub puzzle: GridField,
    pub answer: Option<GridField>,
    pub answer_kind: Option<AnswerKind>,
    pub group: Option<usize>,
    pub key: Option<usize>,
    /// The column named `id`, by which predictions that are paired by row can be seen to be out of order.
    pub id: Option<usize>,
    pub rules: RuleColumns,
    pub rule_fields: RuleFields,
    /// The puzzle's field may be a chat, of which only the user's message counts.
    pub has_chats: bool,
    /// The records are predictions that name no puzzles. Their replies stand in the puzzle's place too.
    pub(crate) lacks_puzzles: bool,
    /// If the answer's field is a list of samples: the steps from each to its reply.
    pub(crate) sample_steps: Option<Vec<String>>,
    /// The rules that chose the two, unless they were named.
    pub puzzle_rule: Option<&'static str>,
    pub answer_rule: Option<&'static str>,
    /// Most puzzles have blanks.
    pub expects_blanks: bool,
    /// An answer in a field that the sample has none in contradicts it.
    pub(crate) detects_answer: bool,
    /// Every field, in order.
    pub(crate) roles: Vec<(GridField, Role)>,
    /// The first columns of the fields beside the puzzle that a shuffle leaves nothing of.
    pub(crate) moved_whole: Vec<usize>,
}

#[inline]
pub(crate) fn field<'a>(fields: &[&'a [u8]], column: usize) -> &'a [u8] {
    fields.get(column).copied().unwrap_or_default()
}

#[inline]
pub(crate) fn entry(field: &[u8], notation: &Notation) -> Option<Entry> {
    let word = if matches!(field, [b'.' | b'0'..=b'9']) { field } else { bare(field) };
    notation.entry(word, notation.form().shape)
}

pub(crate) fn read_spread(fields: &[&[u8]], at: GridField, notation: &Notation) -> Result<Puzzle, Cause> {
    let mut puzzle = Puzzle::empty(notation.form().shape);
    let Some(cells) = fields.get(at.columns()).filter(|cells| cells.len() == puzzle.cells().len()) else {
        return Err(Cause::Cells(ParseGridError::length(
            fields.len().saturating_sub(at.column),
            notation.form(),
        )));
    };
    let (mut absent, mut has_written_blank) = (None, false);
    for ((cell, text), number) in puzzle.cells_mut().iter_mut().zip(cells).zip(at.column + 1..) {
        match entry(text, notation).ok_or(Cause::Column(number))? {
            Entry::Written(digit) => {
                *cell = digit;
                has_written_blank |= digit == 0;
            }
            Entry::Absent => absent = Some(number),
        }
    }
    match absent {
        Some(number) if has_written_blank => Err(Cause::Column(number)),
        _ => Ok(puzzle),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleColumns {
    pub regions: Option<usize>,
    /// With their totals.
    pub cages: Option<[usize; 2]>,
    /// Every record of the sample has some.
    pub are_required: bool,
    /// There is no column of puzzles, and the cages stand in for it.
    pub lack_givens: bool,
    /// The puzzle's own field spells variants.
    pub are_inline: bool,
}

impl Columns {
    pub fn new(notation: Notation) -> Columns {
        Columns {
            notation,
            in_prose: false,
            puzzle: GridField::single(0),
            answer: None,
            answer_kind: None,
            group: None,
            key: None,
            id: None,
            rules: RuleColumns::default(),
            rule_fields: RuleFields::default(),
            has_chats: false,
            lacks_puzzles: false,
            sample_steps: None,
            puzzle_rule: None,
            answer_rule: None,
            expects_blanks: true,
            detects_answer: false,
            roles: Vec::new(),
            moved_whole: Vec::new(),
        }
    }

    /// Whether both would treat each field alike.
    pub fn reads_like(&self, other: &Columns) -> bool {
        (self.puzzle, self.answer, &self.roles) == (other.puzzle, other.answer, &other.roles)
    }

    /// Whether a column is a group's or a key's, or a part of a grid that is spread or is read.
    pub fn uses(&self, column: usize) -> bool {
        let is_used = |&(at, role): &(GridField, Role)| {
            at.columns().contains(&column) && (at.is_spread() || role != Role::Other)
        };
        [self.group, self.key, self.id, self.answer.map(|at| at.column)].contains(&Some(column))
            || self.roles.iter().any(is_used)
            || self.rule_fields.uses(column)
    }

    /// The columns that a shuffle copies, whole or but for the grids in their prose.
    pub fn copied(&self) -> impl Iterator<Item = usize> {
        let is_moved_whole =
            |at: GridField| self.moved_whole.contains(&at.column) || at == self.puzzle && !self.in_prose;
        let is_label =
            |at: GridField| self.rule_fields.fields.get(at.column).is_some_and(|field| field.is_label);
        let is_empty_label =
            move |at: GridField| is_label(at) && self.rule_fields.watched.contains(&at.column);
        self.roles
            .iter()
            .filter(move |&&(at, _)| !is_moved_whole(at) && !is_empty_label(at))
            .map(|(at, _)| at.column)
    }

    /// A field's grid of some form, if it has one.
    pub(crate) fn grid(&self, fields: &[&[u8]], at: GridField, form: Form) -> Option<Puzzle> {
        let text = field(fields, at.column);
        let mut found = match (at.is_spread(), self.in_prose) {
            (true, _) => return read_spread(fields, at, &self.notation).ok(),
            (false, true) => self.notation.in_field(form, text),
            (false, false) => self.notation.find_as(form, text, Surroundings::Nothing),
        };
        found.pop().map(|last| last.puzzle)
    }
}

/// Fills the gaps between some fields with single columns. Of two that overlap, the earlier in the list stays.
pub(crate) fn fields_in_order(width: usize, given: Vec<GridField>) -> Vec<GridField> {
    let end = given.iter().map(|at| at.columns().end).fold(width, usize::max);
    let (mut is_taken, mut fields) = (vec![false; end], Vec::new());
    for at in given.into_iter().chain((0..end).map(GridField::single)) {
        if !is_taken[at.columns()].contains(&true) {
            is_taken[at.columns()].fill(true);
            fields.push(at);
        }
    }
    fields.sort_by_key(|at| at.column);
    fields
}
