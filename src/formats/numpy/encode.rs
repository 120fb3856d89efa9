//! One array: a grid for each record, its count of solutions, or its ratings.

use std::fs::File;
use std::io::{self, Seek, Write};

use super::row::MAGIC;
use crate::error::{Error, Refusal};
use crate::formats::encode::{Encoded, Encoder, Joiner};
use crate::formats::rows::Rows;
use crate::io::Compression;
use crate::puzzle::Form;
use crate::record::{Kind, ResultSchema, Schema, Value};
use crate::solver::Status;

/// NumPy starts the data at a multiple of this.
const ALIGNMENT: usize = 64;

pub(in crate::formats) struct ArrayEncoder {
    form: Form,
    holds: Holds,
    token_offset: u8,
}

/// What a row of the array is.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Puzzle,
    /// The job's grid.
    Grid,
    Count,
    Ratings,
}

impl ArrayEncoder {
    pub fn new(form: Form, results: &ResultSchema, token_offset: u8) -> Result<ArrayEncoder, Error> {
        let refuse = |cause: &str| Err(Error::Options(cause.into()));
        if results.columns.iter().any(|column| matches!(column.kind, Kind::Number | Kind::Flag | Kind::Json))
        {
            return refuse(
                "a NumPy array has no room for scores, guesses or steps; write CSV, JSON or Parquet",
            );
        }
        if form.shape.side() + usize::from(token_offset) > u8::MAX.into() {
            return refuse("with that token offset, the largest digit does not fit in a byte");
        }
        let holds = match results.columns.first().map(|column| column.kind) {
            Some(Kind::Count) => Holds::Count,
            Some(Kind::Rating) => Holds::Ratings,
            _ if results.repeats_record => Holds::Puzzle,
            _ => Holds::Grid,
        };
        Ok(ArrayEncoder { form, holds, token_offset })
    }

    /// The bytes of a row.
    fn width(&self) -> usize {
        match self.holds {
            Holds::Puzzle => self.form.width(),
            Holds::Grid => self.form.shape.cells(),
            Holds::Count => size_of::<i64>(),
            Holds::Ratings => 3 * size_of::<f64>(),
        }
    }
}

impl Encoder for ArrayEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        for row in rows.iter() {
            let rating = |value| if let Value::Rating(rating) = value { rating.to_f64() } else { f64::NAN };
            let first = if self.holds == Holds::Puzzle {
                row.puzzle.ok().map(Value::Grid)
            } else {
                row.values().next()
            };
            match (self.holds, first) {
                (Holds::Ratings, _) => {
                    out.bytes.extend(row.values().take(3).map(rating).flat_map(f64::to_le_bytes))
                }
                (_, Some(Value::Grid(grid))) => {
                    out.bytes.extend(grid.iter().map(|digit| digit.wrapping_add(self.token_offset)))
                }
                (_, Some(Value::Count { count, limit_reached: true })) => {
                    out.bytes.extend(count.wrapping_neg().to_le_bytes())
                }
                (_, Some(Value::Count { count, .. })) => out.bytes.extend(count.to_le_bytes()),
                (Holds::Count, _) => out.bytes.extend((-1i64).to_le_bytes()),
                _ => out.bytes.resize(out.bytes.len() + self.width(), 0),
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
        let stops_at_one = |value| matches!(value, Value::Count { count: 1, limit_reached: true });
        let index = rows
            .iter()
            .take_while(|_| self.holds == Holds::Count)
            .position(|row| stops_at_one(row.value(0)))?;
        Some((index, Refusal::CountOfOne))
    }

    fn accept(&self, input: &Schema) -> Result<(), Refusal> {
        match input.notation.forms() {
            _ if matches!(self.holds, Holds::Count | Holds::Ratings) => Ok(()),
            [only] if only.width() == self.form.width() => Ok(()),
            [only] => Err(Refusal::OtherSize { later: only.to_string(), first: self.form.to_string() }),
            _ => Err(Refusal::Array("puzzles of mixed sizes do not fit in one array".into())),
        }
    }

    fn joiner(&self, _: Option<Compression>, _: bool) -> io::Result<Box<dyn Joiner>> {
        Ok(Box::new(ArrayJoiner { holds: self.holds, width: self.width(), data: tempfile::tempfile()? }))
    }
}

/// The header gives the number of rows, so they wait in a temporary file until it is known.
struct ArrayJoiner {
    holds: Holds,
    width: usize,
    data: File,
}

impl Joiner for ArrayJoiner {
    fn join(&mut self, piece: &mut Encoded, _: &mut dyn Write) -> io::Result<()> {
        self.data.write_all(&piece.bytes)
    }

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()> {
        let rows = self.data.stream_position()? / self.width as u64;
        let (dtype, shape) = match self.holds {
            Holds::Count => ("<i8", format!("({rows},)")),
            Holds::Ratings => ("<f8", format!("({rows}, 3)")),
            Holds::Puzzle | Holds::Grid => ("|u1", format!("({rows}, {})", self.width)),
        };
        let dictionary = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {shape}, }}");
        let prefix = MAGIC.len() + 4;
        let len = (prefix + dictionary.len() + 1).next_multiple_of(ALIGNMENT) - prefix;
        let padded = format!("{dictionary:width$}\n", width = len - 1);
        output.write_all(&[MAGIC, &[1, 0], &(len as u16).to_le_bytes(), padded.as_bytes()].concat())?;
        self.data.rewind()?;
        io::copy(&mut io::BufReader::with_capacity(1 << 20, &self.data), output).map(drop)
    }
}
