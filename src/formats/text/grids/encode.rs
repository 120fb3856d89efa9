//! Grids drawn with a line for each row, and with a blank line between them.

use gridmill_core::Status;
use gridmill_core::grid::relations::{clues, keeps_givens};
use gridmill_core::text::Mark;

use super::draw::{Drawer, Drawing};
use crate::error::Refusal;
use crate::formats::encode::{Encoded, Encoder, Framing};
use crate::formats::output::rows::Rows;
use crate::formats::output::written::{MALFORMED, write_value};
use crate::record::{ResultSchema, Schema, Style, Value};

pub(crate) struct GridEncoder {
    results: ResultSchema,
    drawing: Drawing,
}

impl GridEncoder {
    /// Spells grids as the first input does, if it has them.
    pub fn plain(first: &Schema, results: &ResultSchema) -> GridEncoder {
        let (separator, blank) = match first.style {
            Style::Drawn { separator, blank, .. } => (separator, blank),
            _ => (Some(b' '), Mark::DOT),
        };
        // A blank that cannot be seen needs the bars that it came between.
        let is_lost = blank.as_bytes().trim_ascii().is_empty() && matches!(separator, None | Some(b' '));
        let blank = if is_lost { Mark::DOT } else { blank };
        GridEncoder { results: results.clone(), drawing: Drawing::Plain { separator, blank } }
    }

    pub fn boxed(results: &ResultSchema, colours_givens: bool) -> GridEncoder {
        GridEncoder { results: results.clone(), drawing: Drawing::Boxed { colours_givens } }
    }
}

impl Encoder for GridEncoder {
    fn encode(&self, rows: &Rows<'_>, encoded: &mut Encoded) -> Result<(), Refusal> {
        let is_plain = matches!(self.drawing, Drawing::Plain { .. });
        let is_coloured = matches!(self.drawing, Drawing::Boxed { colours_givens: true });
        let repeats_answers = self.results.repeats_record
            && matches!(rows.input.schema().style, Style::Drawn { has_answers: true, .. });
        let (out, notation, batch) = (&mut encoded.bytes, rows.notation(), &rows.source.batch);
        let drawer = Drawer::new(self.drawing, notation);
        encoded.without_rules += rows.losing_rules(&self.results);
        for row in rows.iter() {
            out.push(b'\n');
            let Ok(puzzle) = row.puzzle else {
                out.extend_from_slice(MALFORMED);
                out.push(b'\n');
                continue;
            };
            let form = batch.puzzles.form(row.record);
            let draw = |grid: &[u8], out: &mut Vec<u8>| {
                let shows_givens = is_coloured && !form.has_marks && keeps_givens(grid, puzzle);
                drawer.draw(form.shape, grid, if shows_givens { puzzle } else { &[] }, out);
            };
            if let Some((grid, Status::Unique)) =
                row.grid_and_status().filter(|_| !self.results.repeats_record)
            {
                draw(grid, out);
                continue;
            }
            let record = self.results.repeats_record.then_some(Value::Grid(puzzle));
            let mut values = record.into_iter().chain(row.brief_values(&self.results.columns));
            let first = values.next().unwrap_or(Value::Null);
            let mut is_in_line = false;
            if let Value::Grid(grid) = first {
                draw(grid, out);
            } else {
                write_value(first, notation, out);
                is_in_line = !is_plain;
                if is_plain {
                    out.push(b'\n');
                }
            }
            if let Some(answer) =
                batch.answer(row.record).filter(|answer| repeats_answers && clues(answer) > 0)
            {
                out.push(b'\n');
                draw(answer, out);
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
                out.extend_from_slice(if is_in_line { b" " } else { b"# " });
                write_value(value, notation, out);
                is_in_line = true;
            }
            if is_in_line {
                out.push(b'\n');
            }
        }
        Ok(())
    }

    fn obstacle(&self, rows: &Rows<'_>) -> Option<(usize, Refusal)> {
        rows.first_variant(self.results.repeats_record)
    }

    fn framing(&self) -> Framing {
        Framing { separator: b"\n", ..Framing::default() }
    }
}
