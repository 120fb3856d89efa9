//! Deciding how to read Arrow rows, from a sample of them.

use arrow_array::RecordBatch;
use arrow_schema::{ArrowError, DataType};

use super::paths::inner_paths;
use super::sample::Sample;
use super::survey::survey;
use crate::cells::is_half_or_more;
use crate::error::Refusal;
use crate::formats::arrow::ArrowRows;
use crate::formats::arrow::decode::ArrowFields;
use crate::formats::arrow::values::columnar::{Texts, is_numbers};
use crate::formats::arrow::values::inner::inner;
use crate::formats::arrow::values::numbers::refuse_tokens;
use crate::formats::arrow::values::types::item;
use crate::record::json::unless_null;
use crate::record::{Columns, FieldMeaning, Layout, Path, Request, RuleField, Schema, Style};

/// Makes the decoder for rows that are like those of a sample.
pub(crate) fn arrow_decoder(
    layout: Layout,
    sample: &RecordBatch,
    request: &Request,
) -> Result<ArrowRows, Refusal> {
    let names: Vec<String> = sample.schema_ref().fields().iter().map(|field| field.name().clone()).collect();
    let inside = paths_inside(sample, &names, request)?;
    let inner_names: Vec<String> = inside.iter().map(|path| path.name(&names)).collect();
    let paths = (0..names.len()).map(Path::of_column).chain(inside).collect();
    let fields = ArrowFields { paths, token_offset: request.options.token_offset };

    let texts = fields.texts(sample, |_| true)?;
    let rows: Vec<Vec<&[u8]>> =
        (0..sample.num_rows()).map(|row| texts.iter().map(|texts| texts.get(row)).collect()).collect();
    let all_names = [names.as_slice(), &inner_names].concat();
    let columns = survey(Sample { names: &all_names, rows: &rows }, request);
    // No prediction is malformed, so tokens among them would only show as wrong answers.
    let may_hide_tokens = request.needs.reads_predictions() && request.options.token_offset == 0;
    if may_hide_tokens || !columns.as_ref().is_ok_and(|columns| are_puzzles_readable(&rows, columns)) {
        refuse_tokens(rows.iter().flatten().copied())?;
    }
    let columns = columns?;

    let style = match layout {
        // NumPy's grids have been turned into text, so its types are not worth keeping.
        Layout::Npy | Layout::Npz => Style::Plain,
        _ => Style::Typed(sample.schema()),
    };
    let schema = Schema { inner_names, ..Schema::new(layout, names, columns.clone(), style) };
    Ok(ArrowRows { schema, columns, fields, with_rules_inside: with_rules_inside(sample) })
}

/// The fields that lie inside the sample's structs, maps and lists.
fn paths_inside(sample: &RecordBatch, names: &[String], request: &Request) -> Result<Vec<Path>, ArrowError> {
    let mut json = Vec::new();
    for array in sample.columns() {
        let may_have_fields = array.data_type().is_nested() && !is_numbers(array.data_type());
        json.push(if may_have_fields { Texts::json(array)? } else { Texts::Unread });
    }
    let columns: Vec<Vec<&[u8]>> = json
        .iter()
        .map(|texts| (0..sample.num_rows()).map(|row| unless_null(texts.get(row))).collect())
        .collect();
    let mut paths = inner_paths(names, &columns, request);
    paths.retain(|path| inner(sample.column(path.column), &path.steps).is_ok());
    Ok(paths)
}

/// Whether at least half of the rows have a puzzle. If not, their cells may be a model's tokens.
fn are_puzzles_readable(rows: &[Vec<&[u8]>], columns: &Columns) -> bool {
    let readable = rows.iter().filter(|row| columns.puzzle.holds_grid(row, &columns.notation));
    is_half_or_more(readable.count(), rows.len())
}

/// The columns that may have a variant's rules or a label inside. A label matters only in a table that may have rules.
fn with_rules_inside(sample: &RecordBatch) -> Vec<usize> {
    let table = DataType::Struct(sample.schema_ref().fields().clone());
    if !has_field(&table, |name| RuleField::named(name).is_some()) {
        return Vec::new();
    }
    let has_meaning = |name: &str| FieldMeaning::of(name).is_some();
    (0..sample.num_columns())
        .filter(|&column| has_field(sample.column(column).data_type(), has_meaning))
        .collect()
}

/// Whether a type has a field, at any depth, whose name passes a test. A map may have any key.
fn has_field(kind: &DataType, test: fn(&str) -> bool) -> bool {
    match kind {
        DataType::Struct(fields) => {
            fields.iter().any(|field| test(field.name()) || has_field(field.data_type(), test))
        }
        DataType::Map(entries, _) => {
            matches!(entries.data_type(), DataType::Struct(pair) if pair[0].data_type().is_string())
        }
        _ => item(kind).is_some_and(|item| has_field(item, test)),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use arrow_array::{ArrayRef, StringArray, StructArray};

    use super::*;
    use crate::detect::columns::testing::{PUZZLE, TINY};

    /// One row. Each column is a struct with one field, and is given as the names of both and the value.
    fn structs(columns: &[(&str, &str, &str)]) -> RecordBatch {
        let column = |&(outer, inner, value): &(&str, &str, &str)| {
            let values: ArrayRef = Arc::new(StringArray::from(vec![value]));
            (outer.to_string(), Arc::new(StructArray::try_from(vec![(inner, values)]).unwrap()) as ArrayRef)
        };
        RecordBatch::try_from_iter(columns.iter().map(column)).unwrap()
    }

    #[test]
    fn a_puzzle_inside_a_struct_is_a_field_after_the_columns() {
        let sample = structs(&[("task", "board", PUZZLE), ("meta", "id", "7")]);
        let decoder = arrow_decoder(Layout::Arrow, &sample, &Request::default()).unwrap();
        assert_eq!(decoder.schema.inner_names, ["task.board"]);
        assert_eq!(decoder.columns.puzzle.column, 2);
    }

    #[test]
    fn a_label_inside_a_struct_is_read_only_if_there_may_be_rules() {
        assert_eq!(with_rules_inside(&structs(&[("a", "solution", ""), ("b", "id", "")])), [0; 0]);
        assert_eq!(with_rules_inside(&structs(&[("a", "solution", ""), ("b", "thermos", "")])), [0, 1]);
    }

    #[test]
    fn half_of_the_rows_must_have_a_puzzle() {
        let columns = Columns::new(Request::default().options.notation());
        let rows = [PUZZLE, TINY, TINY].map(|text| vec![text.as_bytes()]);
        assert!(are_puzzles_readable(&rows[..2], &columns));
        assert!(!are_puzzles_readable(&rows, &columns));
    }
}
