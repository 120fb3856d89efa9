//! One array: a grid for each record, or its count of solutions.

use std::fs::File;
use std::io::{self, Seek, Write};

use super::MAGIC;
use crate::error::Error;
use crate::formats::decode::Decoder;
use crate::formats::encode::{Encoded, Encoder, Joiner, Rows};
use crate::io::Compression;
use crate::puzzle::Form;
use crate::record::{Kind, Refusal, ResultSchema, Value};
use crate::solver::Status;

/// NumPy starts the data at a multiple of this.
const ALIGNMENT: usize = 64;

pub(in crate::formats) struct ArrayEncoder {
    form: Form,
    repeats_record: bool,
    holds_counts: bool,
    token_offset: u8,
}

impl ArrayEncoder {
    pub fn new(form: Form, results: &ResultSchema, token_offset: u8) -> Result<ArrayEncoder, Error> {
        if results.columns.iter().any(|column| matches!(column.kind, Kind::Number | Kind::Flag)) {
            return Err(Error::Options(
                "a NumPy array has no room for scores or guesses; write CSV, JSON or Parquet".into(),
            ));
        }
        let holds_counts = results.columns.iter().any(|column| column.kind == Kind::Count);
        if form.shape.side() + usize::from(token_offset) > u8::MAX.into() {
            return Err(Error::Options(
                "with that --token-offset, the largest digit does not fit in a byte".into(),
            ));
        }
        Ok(ArrayEncoder { form, repeats_record: results.repeats_record, holds_counts, token_offset })
    }

    /// The bytes of a row that is a grid.
    fn width(&self) -> usize {
        if self.repeats_record { self.form.width() } else { self.form.shape.cells() }
    }
}

impl Encoder for ArrayEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) {
        for row in rows.iter() {
            let record = self.repeats_record.then(|| row.puzzle.map_or(Value::Null, Value::Grid));
            match record.or(row.values().next()) {
                Some(Value::Grid(grid)) => {
                    out.bytes.extend(grid.iter().map(|digit| digit.wrapping_add(self.token_offset)))
                }
                Some(Value::Count { count, .. }) => out.bytes.extend(count.to_le_bytes()),
                _ if self.holds_counts => out.bytes.extend((-1i64).to_le_bytes()),
                _ => out.bytes.resize(out.bytes.len() + self.width(), 0),
            }
            for value in row.values() {
                if let Value::Status(status @ (Status::Multiple | Status::Unsolvable)) = value {
                    out.unsaid.push((row.row.line, status));
                }
            }
        }
    }

    fn accept(&self, input: &dyn Decoder) -> Result<(), Refusal> {
        let form = input.schema().notation.form;
        if self.holds_counts || form.width() == self.form.width() {
            return Ok(());
        }
        Err(Refusal::new(format!(
            "its {} puzzles do not fit in one array with {} ones",
            form.describe(),
            self.form.describe()
        )))
    }

    fn joiner(&self, _: Option<Compression>, _: bool) -> io::Result<Box<dyn Joiner>> {
        Ok(Box::new(ArrayJoiner {
            holds_counts: self.holds_counts,
            width: self.width(),
            data: tempfile::tempfile()?,
        }))
    }
}

/// The header gives the number of rows, so they wait in a temporary file until it is known.
struct ArrayJoiner {
    holds_counts: bool,
    width: usize,
    data: File,
}

impl Joiner for ArrayJoiner {
    fn join(&mut self, piece: &mut Encoded, _: &mut dyn Write) -> io::Result<()> {
        self.data.write_all(&piece.bytes)
    }

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()> {
        let size = self.data.stream_position()?;
        let (dtype, shape) = match self.holds_counts {
            true => ("<i8", format!("({},)", size / 8)),
            false => ("|u1", format!("({}, {})", size / self.width as u64, self.width)),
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
