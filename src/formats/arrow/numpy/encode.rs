//! One array, or an archive of a few: a grid for each record, its count of solutions, or its ratings.

use std::io;

use gridmill_core::Status;
use gridmill_core::grid::Form;
use gridmill_core::grid::relations::clues;

use super::join::{ArrayJoiner, ArrayKind};
use crate::error::{Error, Refusal};
use crate::formats::encode::{Encoded, Encoder, Joiner};
use crate::formats::output::rows::{OutputRow, Rows};
use crate::io::Compression;
use crate::record::{Kind, ResultSchema, Schema, Value};

/// A piece has each record's row of every array in turn.
pub(crate) struct ArrayEncoder {
    form: Form,
    arrays: Vec<(&'static str, Holds)>,
    results: ResultSchema,
    is_archive: bool,
    token_offset: u8,
}

/// What a row of an array is.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Puzzle,
    Answer,
    /// The job's grid.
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
        let (form, refuse) = (first.notation.form(), |cause: &str| Err(Error::Options(cause.into())));
        let has = |kinds: &[Kind]| results.columns.iter().any(|column| kinds.contains(&column.kind));
        if has(&[Kind::Number, Kind::Flag, Kind::Json]) {
            return refuse(
                "a NumPy array has no room for scores, guesses or steps; write CSV, JSON or Parquet",
            );
        }
        if has(&[Kind::Name]) && !has(&[Kind::Rating]) {
            return refuse(
                "a NumPy array has no room for sets, regions or cages; write CSV, JSON or Parquet, or sets to a folder",
            );
        }
        if form.shape.side() + usize::from(token_offset) > u8::MAX.into() {
            return refuse("with that token offset, the largest digit does not fit in a byte");
        }
        let mut arrays = vec![("puzzle", Holds::Puzzle)];
        for column in &results.columns {
            match column.kind {
                Kind::Grid => arrays.push((column.name, Holds::Grid)),
                Kind::Count => arrays.push((column.name, Holds::Count)),
                Kind::Rating if column.name == "er" => arrays.push(("ratings", Holds::Ratings)),
                _ => {}
            }
        }
        if !is_archive {
            let is_puzzle =
                results.repeats_record && arrays.get(1).is_none_or(|&(_, holds)| holds == Holds::Grid);
            arrays = vec![arrays[usize::from(!is_puzzle)]];
        } else if first.has_answers() && arrays.iter().all(|&(name, _)| name != "solution") {
            arrays.insert(1, ("solution", Holds::Answer));
        }
        let repeats_record = arrays[0].1 == Holds::Puzzle;
        Ok(ArrayEncoder {
            form,
            arrays,
            results: ResultSchema { repeats_record, ..results.clone() },
            is_archive,
            token_offset,
        })
    }

    fn kind(&self, &(name, holds): &(&'static str, Holds)) -> ArrayKind {
        let (dtype, item_size, items) = match holds {
            Holds::Puzzle => ("|u1", 1, self.form.width()),
            Holds::Answer | Holds::Grid => ("|u1", 1, self.form.shape.cells()),
            Holds::Count => ("<i8", size_of::<i64>(), 1),
            Holds::Ratings => ("<f8", size_of::<f64>(), 3),
        };
        ArrayKind { name, dtype, items, row_size: item_size * items }
    }

    fn write_row(
        &self,
        array: &(&'static str, Holds),
        rows: &Rows<'_>,
        row: OutputRow<'_>,
        out: &mut Vec<u8>,
    ) {
        let grid = match (array.1, row.values().next()) {
            (Holds::Ratings, _) => {
                let rating =
                    |value| if let Value::Rating(rating) = value { rating.to_f64() } else { f64::NAN };
                let ratings = row.values().skip_while(|value| matches!(value, Value::Grid(_))).take(3);
                return out.extend(ratings.map(rating).flat_map(f64::to_le_bytes));
            }
            (Holds::Count, Some(Value::Count { count, limit_reached })) => {
                return out.extend(if limit_reached { count.wrapping_neg() } else { count }.to_le_bytes());
            }
            (Holds::Count, _) => return out.extend((-1i64).to_le_bytes()),
            (Holds::Puzzle, _) => row.puzzle.ok(),
            (Holds::Answer, _) => label_of(rows, row),
            (Holds::Grid, Some(Value::Grid(grid))) => Some(grid),
            (Holds::Grid, _) => None,
        };
        match grid {
            Some(grid) => out.extend(grid.iter().map(|digit| digit.wrapping_add(self.token_offset))),
            None => out.resize(out.len() + self.kind(array).row_size, 0),
        }
    }
}

fn label_of<'a>(rows: &Rows<'a>, row: OutputRow<'_>) -> Option<&'a [u8]> {
    rows.source.batch.answer(row.record).filter(|answer| row.puzzle.is_ok() && clues(answer) > 0)
}

impl Encoder for ArrayEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        out.without_rules += rows.losing_rules(&self.results);
        let has_labels = self.arrays.iter().any(|&(_, holds)| holds == Holds::Answer);
        for row in rows.iter() {
            out.unlabelled += u64::from(has_labels && row.puzzle.is_ok() && label_of(rows, row).is_none());
            for array in &self.arrays {
                self.write_row(array, rows, row, &mut out.bytes);
            }
            for value in row.values() {
                if let Value::Status(status @ (Status::Multiple | Status::Unsolvable)) = value {
                    out.unsaid.push((row.row.line, status));
                }
            }
        }
        Ok(())
    }

    fn obstacle(&self, rows: &Rows<'_>) -> Option<(usize, Refusal)> {
        let stops_at_one = |value: Value<'_>| matches!(value, Value::Count { count: 1, limit_reached: true });
        let has = |wanted: Holds| self.arrays.iter().any(|&(_, holds)| holds == wanted);
        let has_grids = has(Holds::Puzzle) || has(Holds::Grid);
        let fault = |(index, row): (usize, OutputRow<'_>)| {
            let form = rows.source.batch.puzzles.form(row.record);
            if has(Holds::Count) && stops_at_one(row.value(0)) {
                Some((index, Refusal::CountOfOne))
            } else if has_grids && row.puzzle.is_ok() && form.width() != self.form.width() {
                Some((index, Refusal::OtherSize { later: form.to_string(), first: self.form.to_string() }))
            } else {
                None
            }
        };
        let may_fail = has(Holds::Count) || rows.notation().is_mixed();
        let first_fault = rows.iter().enumerate().take_while(|_| may_fail).find_map(fault);
        first_fault.into_iter().chain(rows.first_variant(has(Holds::Puzzle))).min_by_key(|&(index, _)| index)
    }

    fn accept(&self, input: &Schema) -> Result<(), Refusal> {
        match input.notation.forms() {
            _ if matches!(self.arrays[..], [(_, Holds::Count | Holds::Ratings)]) => Ok(()),
            [only] if only.width() == self.form.width() => Ok(()),
            [only] => Err(Refusal::OtherSize { later: only.to_string(), first: self.form.to_string() }),
            // Any variant could have another size, which shows only when it is read.
            _ if input.has_variants() => Ok(()),
            _ => Err(Refusal::Array("puzzles of mixed sizes do not fit in one array".into())),
        }
    }

    fn joiner(&self, _: Option<Compression>, _: bool) -> io::Result<Box<dyn Joiner>> {
        Ok(Box::new(ArrayJoiner::new(self.arrays.iter().map(|array| self.kind(array)), self.is_archive)?))
    }
}
