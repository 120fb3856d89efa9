//! What an input's columns hold.

use std::ops::Range;

use gridmill_core::grid::Form;
use gridmill_core::text::{Entry, Notation, Surroundings, bare};
use gridmill_core::{ParseGridError, Puzzle};

use super::rule_fields::{RuleColumns, RuleFields};
use crate::cells::whole_grid;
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

    pub fn has_column_per_cell(self) -> bool {
        self.width > 1
    }

    pub fn columns(self) -> Range<usize> {
        self.column..self.column + self.width
    }

    /// Whether a record has a grid and nothing else here.
    pub fn holds_grid(self, fields: &[&[u8]], notation: &Notation) -> bool {
        if self.has_column_per_cell() {
            read_spread(fields, self, notation).is_ok()
        } else {
            whole_grid(field(fields, self.column), notation).is_some()
        }
    }
}

/// What a field is to the puzzle. The roles from `RareAnswers` on may hold answers, and later ones are likelier to.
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
    /// The dataset's solutions. A shuffle must rearrange every one, or it would be wrong.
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
    /// The records are predictions that name no puzzles. `puzzle` is then the field of their replies.
    pub lacks_puzzles: bool,
    /// If the answer's field is a list of samples: the steps from each to its reply.
    pub sample_steps: Option<Vec<String>>,
    /// The detection rule that chose the puzzle's field, unless the user named that.
    pub puzzle_rule: Option<&'static str>,
    /// The detection rule that chose the answer's field, unless the user named that.
    pub answer_rule: Option<&'static str>,
    /// Most puzzles have blanks.
    pub expects_blanks: bool,
    /// The answer's field was chosen from the sample. A record with an answer in another field is then malformed.
    pub detects_answer: bool,
    /// Every field, in order.
    pub roles: Vec<(GridField, Role)>,
    /// The first column of each field beside the puzzle that has only grids, so that a shuffle changes all of it.
    pub moved_whole: Vec<usize>,
}

/// A record's field. It is empty if the record is too short.
#[inline]
pub(crate) fn field<'a>(fields: &[&'a [u8]], column: usize) -> &'a [u8] {
    fields.get(column).copied().unwrap_or_default()
}

#[inline(always)]
pub(super) fn unquoted(field: &[u8]) -> &[u8] {
    if let [b'"', inside @ .., b'"'] = field { inside } else { field }
}

/// What a field means as one cell.
#[inline]
pub(super) fn entry(field: &[u8], notation: &Notation) -> Option<Entry> {
    let word = if matches!(field, [b'.' | b'0'..=b'9']) { field } else { bare(field) };
    notation.entry(word, notation.form().shape)
}

/// Reads a grid that has one column for each cell.
pub(crate) fn read_spread(fields: &[&[u8]], at: GridField, notation: &Notation) -> Result<Puzzle, Cause> {
    let mut puzzle = Puzzle::empty(notation.form().shape);
    let Some(cells) = fields.get(at.columns()).filter(|cells| cells.len() == puzzle.cells().len()) else {
        let found = fields.len().saturating_sub(at.column);
        return Err(Cause::Cells(ParseGridError::length(found, notation.form())));
    };
    let mut absent = None;
    let mut has_written_blank = false;
    for ((cell, text), number) in puzzle.cells_mut().iter_mut().zip(cells).zip(at.column + 1..) {
        match entry(text, notation).ok_or(Cause::Column(number))? {
            Entry::Written(digit) => {
                *cell = digit;
                has_written_blank |= digit == 0;
            }
            Entry::Absent => absent = Some(number),
        }
    }
    // Where other blanks are written, an absent value has been lost.
    match absent {
        Some(number) if has_written_blank => Err(Cause::Column(number)),
        _ => Ok(puzzle),
    }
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
        self.puzzle == other.puzzle && self.answer == other.answer && self.roles == other.roles
    }

    /// Whether a column's text is needed: it holds a group, a key, an id, a variant's rules or a part of a grid.
    pub fn uses(&self, column: usize) -> bool {
        let is_used = |&(at, role): &(GridField, Role)| {
            at.columns().contains(&column) && (at.has_column_per_cell() || role != Role::Other)
        };
        [self.group, self.key, self.id, self.answer.map(|at| at.column)].contains(&Some(column))
            || self.roles.iter().any(is_used)
            || self.rule_fields.uses(column)
    }

    /// The columns of which a shuffle copies some text: all of it, or the prose around its grids.
    pub fn copied(&self) -> impl Iterator<Item = usize> {
        let fields = self.roles.iter().map(|&(at, _)| at);
        fields.filter(|&at| !self.is_moved_whole(at) && !self.is_empty_label(at.column)).map(|at| at.column)
    }

    fn is_moved_whole(&self, at: GridField) -> bool {
        self.moved_whole.contains(&at.column) || (at == self.puzzle && !self.in_prose)
    }

    /// Whether a column has a label's name and no value in the sample, which is why it is watched.
    fn is_empty_label(&self, column: usize) -> bool {
        let RuleFields { fields, watched, .. } = &self.rule_fields;
        fields.get(column).is_some_and(|field| field.is_label) && watched.contains(&column)
    }

    /// A field's grid of some form, if it has one.
    pub fn grid(&self, fields: &[&[u8]], at: GridField, form: Form) -> Option<Puzzle> {
        if at.has_column_per_cell() {
            return read_spread(fields, at, &self.notation).ok();
        }
        let text = field(fields, at.column);
        let mut found = if self.in_prose {
            self.notation.in_field(form, text)
        } else {
            self.notation.find_as(form, text, Surroundings::Nothing)
        };
        found.pop().map(|last| last.puzzle)
    }
}

/// Fills the gaps between some fields with single columns. Of two that overlap, the earlier in the list stays.
pub(crate) fn fields_in_order(width: usize, given: Vec<GridField>) -> Vec<GridField> {
    let end = given.iter().map(|at| at.columns().end).fold(width, usize::max);
    let mut is_taken = vec![false; end];
    let mut fields = Vec::new();
    for at in given.into_iter().chain((0..end).map(GridField::single)) {
        if !is_taken[at.columns()].contains(&true) {
            is_taken[at.columns()].fill(true);
            fields.push(at);
        }
    }
    fields.sort_by_key(|at| at.column);
    fields
}
