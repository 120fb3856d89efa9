//! Where each value of one input goes among the columns of a union.

use super::columns::InputColumns;
use super::names::Case;
use super::union::{Place, Union};
use crate::error::Refusal;
use crate::record::GridField;

pub(super) struct Placement {
    /// The union's column for each of the input's fields, if the field is written.
    pub columns: Vec<Option<usize>>,
    /// Where the puzzle goes if it is written anew, because no field of the input holds it as the union does.
    pub new_puzzle: Option<GridField>,
    /// The column for the answer if it is written anew, because the input has no field for it.
    pub new_answer: Option<usize>,
    /// The union's columns that the input's records give no value for.
    pub fillers: Vec<Filler>,
}

/// A column that has the same value in all of an input's rows.
pub(super) struct Filler {
    pub column: usize,
    /// The file's name or a value from its path. Without one, the column is null.
    pub value: Option<String>,
}

impl Placement {
    /// Refuses an input that has columns which it lacked when the union was made.
    pub fn of(input: &InputColumns, union: &Union, filename: &str) -> Result<Placement, Refusal> {
        let places = union.places(input);
        if places.iter().any(|place| matches!(place, Place::Lacking(_))) {
            return Err(Refusal::UnforeseenColumns);
        }
        let columns: Vec<Option<usize>> = places.iter().map(Place::column).collect();

        let is_own_column = |grid: GridField| grid.column < input.schema.names.len();
        let keeps_puzzle = is_own_column(input.puzzle) && columns[input.puzzle.column].is_some();
        let new_puzzle = if keeps_puzzle { None } else { union.puzzle };
        if let Some(shared) = new_puzzle {
            require_room(input, shared)?;
        }
        let new_answer = match input.answer {
            Some(answer) if !is_own_column(answer) => columns[answer.column],
            _ => None,
        };

        let mut placement = Placement { columns, new_puzzle, new_answer, fillers: Vec::new() };
        placement.add_fillers(input, union, filename)?;
        Ok(placement)
    }

    fn add_fillers(&mut self, input: &InputColumns, union: &Union, filename: &str) -> Result<(), Refusal> {
        let mut values = vec![None; union.names.all().len()];
        for (name, value) in &input.constants {
            let column = union.names.find(name, Case::Ignored).ok_or(Refusal::UnforeseenColumns)?;
            values[column] = value.clone();
        }
        if let Some(column) = union.filename {
            values[column] = Some(filename.into());
        }
        let mut is_from_record = vec![false; values.len()];
        let puzzle_columns = self.new_puzzle.into_iter().flat_map(GridField::columns);
        for column in self.columns.iter().flatten().copied().chain(puzzle_columns) {
            is_from_record[column] = true;
        }
        for (column, value) in values.into_iter().enumerate() {
            if !is_from_record[column] {
                self.fillers.push(Filler { column, value });
            }
        }
        Ok(())
    }

    /// Whether a column of the union is null in this input, as far as its sample shows.
    pub fn is_null(&self, column: usize) -> bool {
        self.fillers.iter().any(|filler| filler.column == column && filler.value.is_none())
    }
}

/// Refuses puzzles of another size, if the union has one column for each cell.
fn require_room(input: &InputColumns, shared: GridField) -> Result<(), Refusal> {
    let forms = input.schema.notation.forms();
    if shared.has_column_per_cell()
        && let Some(form) = forms.iter().find(|form| form.width() != shared.width)
    {
        let side = shared.width.isqrt();
        return Err(Refusal::OtherSize { later: form.to_string(), first: format!("{side}x{side}") });
    }
    Ok(())
}
