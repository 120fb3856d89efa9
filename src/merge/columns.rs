//! What one input brings to a union.

use arrow_schema::{DataType, Field};

use crate::record::{AnswerKind, GridField, Schema, Style};

pub(crate) const REMARK: &str = "remark";

/// Columns that have one value in a whole input, by name.
pub(crate) type Constants = Vec<(String, Option<String>)>;

#[derive(Clone)]
pub(crate) struct InputColumns {
    pub(crate) schema: Schema,
    /// One for each of its fields. A layout with no columns gets those that its records imply.
    pub(crate) fields: Vec<Field>,
    /// So many of them are written. The others lie inside those.
    pub(crate) written: usize,
    /// Keys that the sample lacks.
    pub(crate) late: Vec<Field>,
    pub(crate) puzzle: GridField,
    pub(crate) answer: Option<GridField>,
    pub(crate) answer_kind: AnswerKind,
    pub(crate) constants: Constants,
    pub(crate) is_surveyed: bool,
}

impl InputColumns {
    /// `keeps_records` says that a line's remark is one of its fields, and does not follow the job's columns.
    pub fn new(schema: &Schema, constants: Constants, keeps_records: bool) -> InputColumns {
        let text = |name: &str| Field::new(name, DataType::Utf8, true);
        let mut fields: Vec<Field> = schema.distinct_names().iter().map(|name| text(name)).collect();
        for (field, typed) in fields.iter_mut().zip(schema.types().iter().flat_map(|types| types.fields())) {
            *field = Field::clone(typed).with_name(field.name()).with_nullable(true);
        }
        let (mut puzzle, mut answer) = (schema.puzzle(), schema.answer());
        if !schema.has_columns() {
            fields.push(text("puzzle"));
            puzzle = Some(GridField::single(0));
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
            puzzle = Some(GridField::single(fields.len()));
            fields.push(text(&schema.unused_name("puzzle")));
        }
        let puzzle = puzzle.unwrap_or(GridField::single(0));
        InputColumns {
            schema: schema.clone(),
            fields,
            written,
            late: Vec::new(),
            puzzle,
            answer,
            answer_kind: schema
                .columns
                .as_ref()
                .and_then(|columns| columns.answer_kind)
                .unwrap_or(AnswerKind::Label),
            constants,
            is_surveyed: false,
        }
    }

    /// Whether a later input's records can be written as they are, under this one's names and types.
    pub fn fits(&self, later: &InputColumns, has_types: bool, has_only_grids: bool) -> bool {
        let types = |input: &InputColumns| input.schema.types().map(|types| types.fields().clone());
        self.schema.fits(&later.schema)
            && self.has_same_roles(later)
            && (!has_types || types(self).is_none() || types(self) == types(later))
            && (!has_only_grids || self.answer == later.answer)
    }

    /// Whether another input's answers are of the same kind and in the same place, where no names say so.
    pub(crate) fn has_same_roles(&self, other: &InputColumns) -> bool {
        let lacks_names = |input: &InputColumns| input.schema.names.iter().any(String::is_empty);
        let answers = |input: &InputColumns| input.answer.map(|at| (at, input.answer_kind));
        !lacks_names(self) && !lacks_names(other) || answers(self) == answers(other)
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Whose answers it has, if it has any.
    pub fn answer_kind(&self) -> Option<AnswerKind> {
        self.answer.map(|_| self.answer_kind)
    }

    /// Whether it has columns that its own schema lacks.
    pub fn adds_columns(&self, keeps_records: bool) -> bool {
        self.is_surveyed || !self.constants.is_empty() || keeps_records && !self.schema.has_columns()
    }

    /// Where JSON's values keep their types, a field inside another needs no column.
    pub(crate) fn leave_out_nested(&mut self) {
        if let Style::Keyed(own) = self.schema.style {
            self.written = own;
        }
    }

    pub(crate) fn is_grid(&self, column: usize) -> bool {
        self.answer.iter().chain([&self.puzzle]).any(|at| at.columns().contains(&column))
    }
}
