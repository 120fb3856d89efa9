//! Grids drawn with a line for each row, and with a blank line between them.

use super::decode::Grids;
use super::draw::{EmptyBoxes, draw_boxed, draw_plain};
use super::rows::DOT;
use crate::formats::decode::Decoder;
use crate::formats::encode::{Encoded, Encoder, Framing, MALFORMED, Rows, write_value};
use crate::puzzle::relations::{clues, keeps_givens};
use crate::puzzle::{Mark, Notation};
use crate::record::{ResultSchema, Value};
use crate::solver::Status;

pub(in crate::formats) struct GridEncoder {
    results: ResultSchema,
    drawing: Drawing,
}

#[derive(Clone, Copy)]
enum Drawing {
    Plain { separator: Option<u8>, blank: Mark },
    Boxed { colours_givens: bool },
}

impl GridEncoder {
    /// Spells grids as the first input does, if it has them.
    pub fn plain(first: &dyn Decoder, results: ResultSchema) -> GridEncoder {
        let (separator, blank) = first
            .of_format::<Grids>()
            .map_or((Some(b' '), DOT), |grids| (grids.style.separator, grids.style.blank));
        // A blank that cannot be seen needs the bars that it came between.
        let is_lost = blank.as_bytes().trim_ascii().is_empty() && matches!(separator, None | Some(b' '));
        let blank = if is_lost { DOT } else { blank };
        GridEncoder { results, drawing: Drawing::Plain { separator, blank } }
    }

    pub fn boxed(results: ResultSchema, colours_givens: bool) -> GridEncoder {
        GridEncoder { results, drawing: Drawing::Boxed { colours_givens } }
    }

    #[inline]
    fn draw(&self, grid: &[u8], puzzle: &[u8], notation: &Notation, out: &mut Vec<u8>) {
        match self.drawing {
            Drawing::Plain { separator, blank } => draw_plain(grid, notation, separator, blank, out),
            Drawing::Boxed { colours_givens } => {
                let is_coloured = colours_givens && !notation.form.has_marks && keeps_givens(grid, puzzle);
                draw_boxed(grid, if is_coloured { puzzle } else { &[] }, notation, out);
            }
        }
    }
}

impl Encoder for GridEncoder {
    fn encode(&self, rows: &Rows<'_>, encoded: &mut Encoded) {
        let is_plain = matches!(self.drawing, Drawing::Plain { .. });
        let repeats_answers = self.results.repeats_record
            && rows.input.of_format::<Grids>().is_some_and(|grids| grids.has_answers);
        let (out, notation) = (&mut encoded.bytes, rows.notation());
        let is_uncoloured = matches!(self.drawing, Drawing::Boxed { colours_givens: false });
        let boxes = is_uncoloured.then(|| EmptyBoxes::new(notation)).flatten();
        let draw = |grid: &[u8], puzzle: &[u8], out: &mut Vec<u8>| match &boxes {
            Some(boxes) => boxes.fill(grid, out),
            None => self.draw(grid, puzzle, notation, out),
        };
        for row in rows.iter() {
            out.push(b'\n');
            let Ok(puzzle) = row.puzzle else {
                out.extend_from_slice(MALFORMED);
                out.push(b'\n');
                continue;
            };
            if let Some((grid, Status::Unique)) =
                row.grid_and_status().filter(|_| !self.results.repeats_record)
            {
                draw(grid, puzzle, out);
                continue;
            }
            let record = self.results.repeats_record.then_some(Value::Grid(puzzle));
            let mut values = record.into_iter().chain(row.brief_values(&self.results.columns));
            let first = values.next().unwrap_or(Value::Null);
            let mut remarks = 0;
            match first {
                Value::Grid(grid) => draw(grid, puzzle, out),
                word => {
                    write_value(word, notation, out);
                    out.extend(is_plain.then_some(b'\n'));
                    remarks = usize::from(!is_plain);
                }
            }
            if let Some(answer) =
                rows.source.batch.answer(row.record).filter(|answer| repeats_answers && clues(answer) > 0)
            {
                out.push(b'\n');
                draw(answer, puzzle, out);
            }
            if let Value::Status(status @ Status::Unsolvable) = first {
                encoded.unsaid.push((row.row.line, status));
            }
            for value in values {
                // A judge expects the grid alone, so its status goes to standard error instead.
                if let Value::Status(status) = value {
                    encoded.unsaid.push((row.row.line, status));
                    if is_plain {
                        continue;
                    }
                }
                out.extend_from_slice(if remarks == 0 { b"# " } else { b" " });
                write_value(value, notation, out);
                remarks += 1;
            }
            out.extend((remarks > 0).then_some(b'\n'));
        }
    }

    fn framing(&self) -> Framing {
        Framing { separator: b"\n", ..Framing::default() }
    }
}
