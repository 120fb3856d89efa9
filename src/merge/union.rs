//! The columns of several inputs, matched by name.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_schema::{DataType, Field, SchemaRef};

use super::columns::InputColumns;
use super::names::{Case, ColumnNames};
use crate::formats::arrow::values::types::{field_for, is_json_text, widened};
use crate::record::{AnswerKind, Columns, GridField, Schema, Style};

/// Stands for a grid that lies inside another column, and so has no column of its own.
const NO_COLUMN: GridField = GridField { column: usize::MAX / 2, width: 1 };

pub(crate) struct Union {
    first: InputColumns,
    /// The inputs fit each other as they are, so the union only adds constants or types.
    pub(super) are_alike: bool,
    pub(super) names: ColumnNames,
    pub(super) types: SchemaRef,
    pub(super) puzzle: Option<GridField>,
    /// Where the labels and the replies go, in the order in which they were met.
    pub(super) answers: Vec<(AnswerKind, GridField)>,
    pub(super) filename: Option<usize>,
    /// The types of some JSON input were found in a pass over all its records.
    pub(super) is_surveyed: bool,
    pub(super) keeps_records: bool,
}

/// Where one of an input's fields goes in a union.
pub(super) enum Place {
    Column(usize),
    /// The field is not written. It lies inside another field, or it is a puzzle that is written anew.
    Nowhere,
    /// The field needs a column with this name, which the union lacks.
    Lacking(String),
}

impl Place {
    pub fn column(&self) -> Option<usize> {
        if let Place::Column(column) = *self { Some(column) } else { None }
    }
}

/// An input's puzzle or answer, and the union's columns for such grids.
struct SharedGrid {
    own: GridField,
    shared: GridField,
}

impl Union {
    pub fn of(inputs: &[InputColumns], are_alike: bool, with_filename: bool, keeps_records: bool) -> Union {
        let mut union = Union {
            first: inputs[0].clone(),
            keeps_records,
            are_alike,
            names: ColumnNames::default(),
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
            union.names.add_if_lacking(name, Case::Ignored);
        }
        if with_filename {
            let name = union.schema(&union.first.schema).unused_name("filename");
            union.filename = Some(union.names.add(name));
        }
        union.types = Arc::new(arrow_schema::Schema::new(union.typed_fields(inputs)));
        union
    }

    /// An input's schema with the union's columns in place of its own.
    pub fn schema(&self, own: &Schema) -> Schema {
        let mut columns = own.columns.clone().unwrap_or_else(|| Columns::new(own.notation.clone()));
        columns.rules.lack_givens = false;
        columns.puzzle = self.puzzle.unwrap_or(NO_COLUMN);
        columns.answer = match self.answers.first() {
            Some(&(_, first)) => Some(first),
            None => own.answer().map(|_| NO_COLUMN),
        };
        Schema::new(own.layout, self.names.all().to_vec(), columns, Style::Typed(Arc::clone(&self.types)))
    }

    fn add_columns(&mut self, input: &InputColumns) {
        let mut columns = Vec::new();
        for place in self.places(input) {
            columns.push(match place {
                Place::Lacking(name) => Some(self.names.add(name)),
                place => place.column(),
            });
        }
        if self.puzzle.is_none() {
            self.puzzle = placed_whole(input.puzzle, &columns);
        }
        if self.answers.iter().all(|&(kind, _)| kind != input.answer_kind)
            && let Some(answer) = input.answer.and_then(|own| placed_whole(own, &columns))
        {
            self.answers.push((input.answer_kind, answer));
        }
        for field in &input.late {
            self.names.add_if_lacking(field.name(), Case::Exact);
        }
    }

    /// An input's grids that go to columns which the union has already, whatever those are called.
    fn shared_grids(&self, input: &InputColumns) -> Vec<SharedGrid> {
        let mut grids = Vec::new();
        if let Some(shared) = self.puzzle {
            grids.push(SharedGrid { own: input.puzzle, shared });
        }
        if let Some(own) = input.answer
            && input.answer_kind != AnswerKind::Either
            && let Some(&(_, shared)) = self.answers.iter().find(|&&(kind, _)| kind == input.answer_kind)
            && own.width == shared.width
        {
            grids.push(SharedGrid { own, shared });
        }
        grids
    }

    /// The place for each of an input's fields. Grids go by their role, unnamed fields by their position, and all
    /// others by their name.
    pub(super) fn places(&self, input: &InputColumns) -> Vec<Place> {
        let grids = self.shared_grids(input);
        let holds_grid = |column: usize| grids.iter().any(|grid| grid.shared.columns().contains(&column));
        let mut name_counts: HashMap<String, usize> = HashMap::new();
        for field in &input.fields {
            *name_counts.entry(field.name().to_lowercase()).or_default() += 1;
        }
        let positions_agree = !self.names.all().is_empty()
            && self.first.schema.fits(&input.schema)
            && self.first.has_same_roles(input);

        let place = |(column, field): (usize, &Field)| {
            if let Some(SharedGrid { own, shared }) =
                grids.iter().find(|grid| grid.own.columns().contains(&column))
            {
                if own.width != shared.width {
                    return Place::Nowhere;
                }
                return Place::Column(shared.column + column - own.column);
            }
            let is_nested = column >= input.written;
            if is_nested && (self.are_alike || !input.is_grid(column)) {
                return Place::Nowhere;
            }
            let lacks_name = |schema: &Schema| schema.names.get(column).is_some_and(String::is_empty);
            let is_unnamed = lacks_name(&self.first.schema) || lacks_name(&input.schema);
            if is_unnamed && positions_agree && !holds_grid(column) {
                return Place::Column(column);
            }
            self.place_by_name(field.name(), &name_counts, holds_grid)
        };
        input.fields.iter().enumerate().map(place).collect()
    }

    /// The place for a field with some name. The name gets the prefix `input_` if its column is taken by one of the
    /// input's grids. `name_counts` says how many of the input's fields have each name, in lower case.
    fn place_by_name(
        &self,
        own_name: &str,
        name_counts: &HashMap<String, usize>,
        holds_grid: impl Fn(usize) -> bool,
    ) -> Place {
        // Case matters only if the input has names that differ in nothing else.
        let case = if name_counts[&own_name.to_lowercase()] > 1 { Case::Exact } else { Case::Ignored };
        let is_taken = |name: &str| {
            let is_of_other_field = name != own_name && name_counts.contains_key(&name.to_lowercase());
            is_of_other_field || self.names.find(name, case).is_some_and(&holds_grid)
        };
        let mut name = own_name.to_string();
        while is_taken(&name) {
            name.insert_str(0, "input_");
        }
        match self.names.find(&name, case) {
            Some(column) => Place::Column(column),
            None => Place::Lacking(name),
        }
    }

    /// Each column with the type that holds all its values, which is text if no other type does.
    fn typed_fields(&self, inputs: &[InputColumns]) -> Vec<Field> {
        let mut fields: Vec<Field> =
            self.names.all().iter().map(|name| Field::new(name, DataType::Null, true)).collect();
        let mut widen = |column: usize, other: &Field| fields[column] = joined(&fields[column], other);
        let text = Field::new("", DataType::Utf8, true);
        let integer = Field::new("", DataType::Int64, true);
        for input in inputs {
            let columns: Vec<Option<usize>> = self.places(input).iter().map(Place::column).collect();
            for (column, field) in columns.iter().zip(&input.fields) {
                if let Some(column) = *column {
                    widen(column, field);
                }
            }
            // A puzzle whose own field has no place is written anew, as text.
            if let Some(puzzle) = self.puzzle
                && columns[input.puzzle.column].is_none()
            {
                puzzle.columns().for_each(|column| widen(column, &text));
            }
            for field in &input.late {
                if let Some(column) = self.names.find(field.name(), Case::Exact) {
                    widen(column, field);
                }
            }
            for (name, value) in &input.constants {
                if let Some(column) = self.names.find(name, Case::Ignored)
                    && !columns.contains(&Some(column))
                {
                    widen(column, if value.as_deref().is_none_or(is_integer) { &integer } else { &text });
                }
            }
        }
        if let Some(column) = self.filename {
            widen(column, &text);
        }
        fields
    }
}

/// Where an input's grid lies in the union, if its columns are still side by side there.
fn placed_whole(own: GridField, columns: &[Option<usize>]) -> Option<GridField> {
    let first = columns[own.column]?;
    let are_side_by_side = own.columns().zip(first..).all(|(column, next)| columns[column] == Some(next));
    are_side_by_side.then_some(GridField { column: first, ..own })
}

/// Whether a value in a path is an integer. One with leading zeros, such as `007`, is a name.
fn is_integer(text: &str) -> bool {
    text.parse::<i64>().is_ok_and(|number| number.to_string() == text)
}

/// A field with a type that holds another field's values too.
fn joined(field: &Field, other: &Field) -> Field {
    if field.data_type().is_null() {
        other.clone().with_name(field.name())
    } else if is_json_text(field) || is_json_text(other) {
        field_for(field.name(), None)
    } else if field.data_type() == other.data_type() {
        field.clone()
    } else {
        let kind = widened(field.data_type(), other.data_type()).unwrap_or(DataType::Utf8);
        Field::new(field.name(), kind, true)
    }
}
