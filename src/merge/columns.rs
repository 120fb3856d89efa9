//! What one input brings to a union.

use arrow_schema::{DataType, Field};

use crate::record::{AnswerKind, GridField, Schema, Style};

pub(super) const REMARK: &str = "remark";

/// The names and values that an input's path gives to all its records, as a folder named `split=train` does.
pub(crate) type Constants = Vec<(String, Option<String>)>;

#[derive(Clone)]
pub(crate) struct InputColumns {
    pub(super) schema: Schema,
    /// The input's fields. A layout without columns gets those that its records imply, such as `puzzle`.
    pub(super) fields: Vec<Field>,
    /// How many of the first fields are written. The others lie inside those.
    pub(super) written: usize,
    /// The JSON keys that the sample lacks, but that a survey of all the records has found.
    pub(super) late: Vec<Field>,
    pub(super) puzzle: GridField,
    pub(super) answer: Option<GridField>,
    pub(super) answer_kind: AnswerKind,
    pub(super) constants: Constants,
    pub(super) is_surveyed: bool,
}

impl InputColumns {
    /// `keeps_records` says that a line's remark is one of its fields, and does not follow the job's columns.
    pub fn new(schema: &Schema, constants: Constants, keeps_records: bool) -> InputColumns {
        let text = |name: &str| Field::new(name, DataType::Utf8, true);
        let mut fields: Vec<Field> = schema.distinct_names().iter().map(|name| text(name)).collect();
        for (field, typed) in fields.iter_mut().zip(schema.types().iter().flat_map(|types| types.fields())) {
            *field = Field::clone(typed).with_name(field.name()).with_nullable(true);
        }
        let mut puzzle = schema.puzzle().unwrap_or(GridField::single(0));
        let mut answer = schema.answer();
        if !schema.has_columns() {
            fields.push(text("puzzle"));
            if schema.has_answers() {
                fields.push(text("solution"));
                answer = Some(GridField::single(1));
            }
            if keeps_records && let Style::Lines { has_other_text: true, .. } = schema.style {
                fields.push(text(REMARK));
            }
        }
        let written = fields.len();
        fields.extend(schema.inner_names.iter().map(|name| text(name)));
        if schema.rule_columns().lack_givens {
            puzzle = GridField::single(fields.len());
            fields.push(text(&schema.unused_name("puzzle")));
        }
        let answer_kind = schema.columns.as_ref().and_then(|columns| columns.answer_kind);
        InputColumns {
            schema: schema.clone(),
            fields,
            written,
            late: Vec::new(),
            puzzle,
            answer,
            answer_kind: answer_kind.unwrap_or(AnswerKind::Label),
            constants,
            is_surveyed: false,
        }
    }

    /// Whether a later input's records can be written as they are, under this one's names and types.
    /// `has_types` and `has_only_grids` describe the output's format.
    pub fn fits(&self, later: &InputColumns, has_types: bool, has_only_grids: bool) -> bool {
        if has_types && !self.has_same_types(later) {
            return false;
        }
        if has_only_grids && self.answer != later.answer {
            return false;
        }
        self.schema.fits(&later.schema) && self.has_same_roles(later)
    }

    /// Whether a later input has this one's types. If this one has none, its columns are text and take any value.
    fn has_same_types(&self, later: &InputColumns) -> bool {
        let Some(own) = self.schema.types() else { return true };
        later.schema.types().is_some_and(|later| later.fields() == own.fields())
    }

    /// Whether two inputs' columns mean the same. If either input lacks names, that takes answers of the same kind
    /// in the same place.
    pub(super) fn has_same_roles(&self, other: &InputColumns) -> bool {
        let has_names = |input: &InputColumns| input.schema.names.iter().all(|name| !name.is_empty());
        if has_names(self) && has_names(other) {
            return true;
        }
        self.answer == other.answer && self.answer_kind() == other.answer_kind()
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Whether the input's answers are labels or replies, if it has any.
    pub fn answer_kind(&self) -> Option<AnswerKind> {
        self.answer.map(|_| self.answer_kind)
    }

    /// Whether the output needs columns or types that the input's own schema lacks.
    pub fn adds_columns(&self, keeps_records: bool) -> bool {
        self.is_surveyed || !self.constants.is_empty() || (keeps_records && !self.schema.has_columns())
    }

    /// Gives no columns to the fields that lie inside others. That suits JSON whose values keep their types.
    pub(super) fn leave_out_nested(&mut self) {
        if let Style::Keyed(own) = self.schema.style {
            self.written = own;
        }
    }

    pub(super) fn is_grid(&self, column: usize) -> bool {
        self.answer.iter().chain([&self.puzzle]).any(|at| at.columns().contains(&column))
    }
}
