//! Writing one NumPy array, or an archive of a few: a grid for each record, its count of solutions, or its ratings.

use std::io;

use gridmill_core::Status;
use gridmill_core::grid::Form;

use super::join::{ArrayJoiner, ArrayKind};
use crate::error::{Error, Refusal};
use crate::formats::encode::Encoder;
use crate::formats::join::Joiner;
use crate::formats::output::encoded::Encoded;
use crate::formats::output::row::OutputRow;
use crate::formats::output::rows::{Rows, UnwritableRow, earlier};
use crate::io::Compression;
use crate::record::{Kind, ResultSchema, Schema, Value};

/// The bytes of a piece have the first record's row of every array, then the second record's, and so on.
pub(crate) struct ArrayEncoder {
    form: Form,
    arrays: Vec<OutputArray>,
    results: ResultSchema,
    is_archive: bool,
    token_offset: u8,
}

#[derive(Clone, Copy)]
struct OutputArray {
    name: &'static str,
    holds: Holds,
}

/// What a row of an array is.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Puzzle,
    /// The input's own solution.
    Label,
    /// The grid that the job gives.
    Grid,
    Count,
    Ratings,
}

impl ArrayEncoder {
    pub fn new(
        first: &Schema,
        results: &ResultSchema,
        is_archive: bool,
        token_offset: u8,
    ) -> Result<ArrayEncoder, Error> {
        let form = first.notation.form();
        require_room(form, results, token_offset).map_err(|cause| Error::Options(cause.into()))?;
        let mut arrays = possible_arrays(results);
        if !is_archive {
            arrays = vec![main_array(&arrays, results)];
        } else if first.has_answers() && arrays.iter().all(|array| array.name != "solution") {
            arrays.insert(1, OutputArray { name: "solution", holds: Holds::Label });
        }
        let results = ResultSchema { repeats_record: arrays[0].holds == Holds::Puzzle, ..results.clone() };
        Ok(ArrayEncoder { form, arrays, results, is_archive, token_offset })
    }

    fn has(&self, holds: Holds) -> bool {
        self.arrays.iter().any(|array| array.holds == holds)
    }

    fn kind(&self, array: OutputArray) -> ArrayKind {
        let name = array.name;
        let bytes = |items| ArrayKind { name, dtype: "|u1", items, row_size: items };
        match array.holds {
            Holds::Puzzle => bytes(self.form.width()),
            Holds::Label | Holds::Grid => bytes(self.form.shape.cells()),
            Holds::Count => ArrayKind { name, dtype: "<i8", items: 1, row_size: size_of::<i64>() },
            Holds::Ratings => ArrayKind { name, dtype: "<f8", items: 3, row_size: 3 * size_of::<f64>() },
        }
    }

    fn write_row(&self, array: OutputArray, rows: &Rows<'_>, row: OutputRow<'_>, out: &mut Vec<u8>) {
        let grid = match array.holds {
            Holds::Ratings => return write_ratings(row, out),
            Holds::Count => return write_count(row.value(0), out),
            Holds::Puzzle => row.puzzle.ok(),
            Holds::Label => rows.source.filled_answer(row.record),
            Holds::Grid => match row.value(0) {
                Value::Grid(grid) => Some(grid),
                _ => None,
            },
        };
        match grid {
            Some(grid) => out.extend(grid.iter().map(|digit| digit.wrapping_add(self.token_offset))),
            None => out.resize(out.len() + self.kind(array).row_size, 0),
        }
    }

    /// The first row with a count that cannot be written, or with a grid of another size than the arrays have.
    fn first_misfit(&self, rows: &Rows<'_>) -> Option<UnwritableRow> {
        let has_counts = self.has(Holds::Count);
        let has_grids = self.has(Holds::Puzzle) || self.has(Holds::Grid);
        if !has_counts && !rows.notation().is_mixed() {
            return None;
        }
        rows.first_refused(|row| {
            // Such a count would be written as -1, which already means that there is no count.
            if has_counts && let Value::Count { count: 1, limit_reached: true } = row.value(0) {
                return Some(Refusal::CountOfOne);
            }
            let form = rows.source.batch.puzzles.form(row.record);
            if has_grids && row.puzzle.is_ok() && form.width() != self.form.width() {
                return Some(self.other_size(form));
            }
            None
        })
    }

    fn other_size(&self, later: Form) -> Refusal {
        Refusal::OtherSize { later: later.to_string(), first: self.form.to_string() }
    }
}

/// Refuses a job whose values arrays cannot hold.
fn require_room(form: Form, results: &ResultSchema, token_offset: u8) -> Result<(), &'static str> {
    let has = |kind: Kind| results.columns.iter().any(|column| column.kind == kind);
    if has(Kind::Number) || has(Kind::Flag) || has(Kind::Steps) {
        return Err("a NumPy array cannot store scores, guesses or steps; write CSV, JSON or Parquet");
    }
    if has(Kind::Name) && !has(Kind::Rating) {
        return Err(
            "a NumPy array cannot store the names of sets, regions or cages; write CSV, JSON or Parquet, \
             or write a split's sets to a folder",
        );
    }
    if form.shape.side() + usize::from(token_offset) > u8::MAX.into() {
        return Err("with that token offset, the largest digit does not fit in a byte");
    }
    Ok(())
}

/// The array of puzzles, and then one for each of the job's columns that an array can hold.
fn possible_arrays(results: &ResultSchema) -> Vec<OutputArray> {
    let mut arrays = vec![OutputArray { name: "puzzle", holds: Holds::Puzzle }];
    for column in &results.columns {
        let name = column.name;
        match column.kind {
            Kind::Grid => arrays.push(OutputArray { name, holds: Holds::Grid }),
            Kind::Count => arrays.push(OutputArray { name, holds: Holds::Count }),
            Kind::Rating if name == "er" => {
                arrays.push(OutputArray { name: "ratings", holds: Holds::Ratings })
            }
            _ => {}
        }
    }
    arrays
}

/// The one array that a `.npy` file gets. It is the job's first, unless the job is run for its puzzles.
fn main_array(arrays: &[OutputArray], results: &ResultSchema) -> OutputArray {
    let gives_numbers = arrays.get(1).is_some_and(|array| array.holds != Holds::Grid);
    if results.repeats_record && !gives_numbers { arrays[0] } else { arrays[1] }
}

/// Writes ER, EP and ED, with NaN for a rating that is missing.
fn write_ratings(row: OutputRow<'_>, out: &mut Vec<u8>) {
    for value in row.values().skip_while(|value| matches!(value, Value::Grid(_))).take(3) {
        let number = if let Value::Rating(rating) = value { rating.to_f64() } else { f64::NAN };
        out.extend(number.to_le_bytes());
    }
}

/// Writes a count. One that reached its limit is negative, and a missing one is -1.
fn write_count(value: Value<'_>, out: &mut Vec<u8>) {
    let bytes = match value {
        Value::Count { count, limit_reached: false } => count.to_le_bytes(),
        Value::Count { count, limit_reached: true } => count.wrapping_neg().to_le_bytes(),
        _ => (-1i64).to_le_bytes(),
    };
    out.extend(bytes);
}

impl Encoder for ArrayEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        out.without_rules += rows.count_losing_rules(&self.results);
        let has_labels = self.has(Holds::Label);
        for row in rows.iter() {
            if has_labels && row.puzzle.is_ok() && rows.source.filled_answer(row.record).is_none() {
                out.unlabelled += 1;
            }
            for &array in &self.arrays {
                self.write_row(array, rows, row, &mut out.bytes);
            }
            for value in row.values() {
                if let Value::Status(status @ (Status::Multiple | Status::Unsolvable)) = value {
                    out.warnings.push((row.row.line, status));
                }
            }
        }
        Ok(())
    }

    fn first_unwritable_row(&self, rows: &Rows<'_>) -> Option<UnwritableRow> {
        earlier(self.first_misfit(rows), rows.first_variant(self.has(Holds::Puzzle)))
    }

    fn accept(&self, input: &Schema) -> Result<(), Refusal> {
        if let [OutputArray { holds: Holds::Count | Holds::Ratings, .. }] = self.arrays[..] {
            return Ok(());
        }
        if let &[only] = input.notation.forms() {
            return if only.width() == self.form.width() { Ok(()) } else { Err(self.other_size(only)) };
        }
        // Any variant could have another size, which shows only when it is read.
        if input.has_variants() {
            return Ok(());
        }
        Err(Refusal::Array("puzzles of mixed sizes do not fit in one array".into()))
    }

    fn joiner(&self, _: Option<Compression>, _: bool) -> io::Result<Box<dyn Joiner>> {
        Ok(Box::new(ArrayJoiner::new(self.arrays.iter().map(|&array| self.kind(array)), self.is_archive)?))
    }
}
