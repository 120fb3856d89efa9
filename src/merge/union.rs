//! The columns of several inputs, matched by name.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_schema::{DataType, Field, SchemaRef};

use super::columns::InputColumns;
use crate::formats::arrow::values::types::{field_for, is_json_text, widened};
use crate::record::{AnswerKind, Columns, GridField, Schema, Style};

/// Stands for a grid that lies inside another column, and has none of its own.
const NO_COLUMN: GridField = GridField { column: usize::MAX / 2, width: 1 };

pub(crate) struct Union {
    first: InputColumns,
    /// The inputs fit each other as they are, so only constants or types are added.
    pub(crate) are_alike: bool,
    pub(crate) names: Vec<String>,
    pub(crate) by_name: HashMap<String, usize>,
    by_lower_case: HashMap<String, usize>,
    pub(crate) types: SchemaRef,
    pub(crate) puzzle: Option<GridField>,
    /// Where the labels and the replies go, in the order in which they were met.
    pub(crate) answers: Vec<(AnswerKind, GridField)>,
    pub(crate) filename: Option<usize>,
    pub(crate) is_surveyed: bool,
    pub(crate) keeps_records: bool,
}

impl Union {
    pub fn of(inputs: &[InputColumns], are_alike: bool, with_filename: bool, keeps_records: bool) -> Union {
        let mut union = Union {
            first: inputs[0].clone(),
            keeps_records,
            are_alike,
            names: Vec::new(),
            by_name: HashMap::new(),
            by_lower_case: HashMap::new(),
            types: Arc::new(arrow_schema::Schema::empty()),
            puzzle: None,
            answers: Vec::new(),
            filename: None,
            is_surveyed: inputs.iter().any(|input| input.is_surveyed),
        };
        for input in inputs {
            union.add_columns(input);
        }
        for (name, _) in inputs.iter().flat_map(|input| &input.constants) {
            if union.find(name, false).is_none() {
                union.add(name.clone());
            }
        }
        if with_filename {
            union.filename = Some(union.add(union.schema(&union.first.schema).unused_name("filename")));
        }
        union.types = Arc::new(arrow_schema::Schema::new(union.fields(inputs)));
        union
    }

    /// An input's schema with these columns in place of its own.
    pub fn schema(&self, own: &Schema) -> Schema {
        let mut columns = own.columns.clone().unwrap_or_else(|| Columns::new(own.notation.clone()));
        columns.rules.lack_givens = false;
        columns.puzzle = self.puzzle.unwrap_or(NO_COLUMN);
        let first_answer = self.answers.first().map(|&(_, at)| at);
        columns.answer = first_answer.or(own.answer().map(|_| NO_COLUMN));
        Schema::new(own.layout, self.names.clone(), columns, Style::Typed(Arc::clone(&self.types)))
    }

    fn add(&mut self, name: String) -> usize {
        let column = self.names.len();
        self.by_lower_case.entry(name.to_lowercase()).or_insert(column);
        self.by_name.insert(name.clone(), column);
        self.names.push(name);
        column
    }

    pub(crate) fn find(&self, name: &str, exactly: bool) -> Option<usize> {
        let loosely = || self.by_lower_case.get(&name.to_lowercase()).filter(|_| !exactly);
        self.by_name.get(name).or_else(loosely).copied()
    }

    fn add_columns(&mut self, input: &InputColumns) {
        let places: Vec<Option<usize>> = self
            .places(input)
            .into_iter()
            .map(|place| place.unwrap_or_else(|name| Some(self.add(name))))
            .collect();
        let placed = |at: GridField| {
            let column = places[at.column]?;
            at.columns()
                .zip(column..)
                .all(|(own, next)| places[own] == Some(next))
                .then_some(GridField { column, ..at })
        };
        self.puzzle = self.puzzle.or(placed(input.puzzle));
        if self.answers.iter().all(|&(kind, _)| kind != input.answer_kind) {
            self.answers.extend(input.answer.and_then(placed).map(|at| (input.answer_kind, at)));
        }
        for field in &input.late {
            if self.find(field.name(), true).is_none() {
                self.add(field.name().clone());
            }
        }
    }

    /// The column for each of an input's fields, if it is to have one, or else the name that is lacking.
    pub(crate) fn places(&self, input: &InputColumns) -> Vec<Result<Option<usize>, String>> {
        let of_same_kind =
            self.answers.iter().find(|&&(kind, _)| kind == input.answer_kind && kind != AnswerKind::Either);
        let answers = input
            .answer
            .zip(of_same_kind.map(|&(_, at)| at))
            .filter(|(own, shared)| own.width == shared.width);
        let lined_up: Vec<(GridField, GridField)> =
            self.puzzle.map(|shared| (input.puzzle, shared)).into_iter().chain(answers).collect();
        let is_taken = |column: usize| lined_up.iter().any(|(_, shared)| shared.columns().contains(&column));
        let mut spellings: HashMap<String, usize> = HashMap::new();
        for field in &input.fields {
            *spellings.entry(field.name().to_lowercase()).or_default() += 1;
        }
        let goes_by_position = !self.names.is_empty()
            && self.first.schema.fits(&input.schema)
            && self.first.has_same_roles(input);

        let place = |(column, field): (usize, &Field)| {
            if let Some((own, shared)) = lined_up.iter().find(|(own, _)| own.columns().contains(&column)) {
                return Ok((own.width == shared.width).then_some(shared.column + column - own.column));
            }
            if column >= input.written && (self.are_alike || !input.is_grid(column)) {
                return Ok(None);
            }
            let is_unnamed = |schema: &Schema| schema.names.get(column).is_some_and(String::is_empty);
            if goes_by_position
                && (is_unnamed(&self.first.schema) || is_unnamed(&input.schema))
                && !is_taken(column)
            {
                return Ok(Some(column));
            }
            let (mut name, exactly) = (field.name().clone(), spellings[&field.name().to_lowercase()] > 1);
            while self.find(&name, exactly).is_some_and(is_taken)
                || name != *field.name() && spellings.contains_key(&name.to_lowercase())
            {
                name.insert_str(0, "input_");
            }
            self.find(&name, exactly).map(Some).ok_or(name)
        };
        input.fields.iter().enumerate().map(place).collect()
    }

    /// Each column with the type that holds all its values, which is text if no other does.
    fn fields(&self, inputs: &[InputColumns]) -> Vec<Field> {
        let mut fields: Vec<Field> =
            self.names.iter().map(|name| Field::new(name, DataType::Null, true)).collect();
        let mut widen = |column: usize, other: &Field| fields[column] = joined(&fields[column], other);
        let of_kind = |kind| Field::new("", kind, true);
        for input in inputs {
            let places: Vec<Option<usize>> =
                self.places(input).into_iter().map(Result::unwrap_or_default).collect();
            for (column, field) in
                places.iter().zip(&input.fields).filter_map(|(place, field)| place.zip(Some(field)))
            {
                widen(column, field);
            }
            for column in self
                .puzzle
                .into_iter()
                .flat_map(GridField::columns)
                .filter(|_| places[input.puzzle.column].is_none())
            {
                widen(column, &of_kind(DataType::Utf8));
            }
            for field in &input.late {
                widen(self.by_name[field.name()], field);
            }
            for (name, value) in &input.constants {
                let kind =
                    if value.as_deref().is_none_or(is_integer) { DataType::Int64 } else { DataType::Utf8 };
                if let Some(column) = self.find(name, false).filter(|&column| !places.contains(&Some(column)))
                {
                    widen(column, &of_kind(kind));
                }
            }
        }
        if let Some(column) = self.filename {
            widen(column, &of_kind(DataType::Utf8));
        }
        fields
    }
}

/// One with leading zeros is a name, and no number.
fn is_integer(text: &str) -> bool {
    text.parse::<i64>().is_ok_and(|number| number.to_string() == text)
}

fn joined(field: &Field, other: &Field) -> Field {
    if field.data_type().is_null() {
        other.clone().with_name(field.name())
    } else if is_json_text(field) || is_json_text(other) {
        field_for(field.name(), None)
    } else if field.data_type() == other.data_type() {
        field.clone()
    } else {
        field_for(
            field.name(),
            widened(field.data_type().clone(), other.data_type()).or(Some(DataType::Utf8)),
        )
    }
}
