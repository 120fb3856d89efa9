//! Writing grids with a line for each row, and with a blank line between them.

use gridmill_core::Status;
use gridmill_core::grid::relations::keeps_givens;
use gridmill_core::text::Mark;

use super::draw::{Drawer, Drawing};
use crate::error::Refusal;
use crate::formats::encode::Encoder;
use crate::formats::output::encoded::Encoded;
use crate::formats::output::framing::Framing;
use crate::formats::output::row::OutputRow;
use crate::formats::output::rows::{Rows, UnwritableRow};
use crate::formats::output::written::{MALFORMED, write_value};
use crate::record::{ResultSchema, Schema, Style, Value};

pub(crate) struct GridEncoder {
    results: ResultSchema,
    drawing: Drawing,
}

impl GridEncoder {
    /// Writes bare grids. If the first input has such grids, its separator and its blank are kept.
    pub fn plain(first: &Schema, results: &ResultSchema) -> GridEncoder {
        let (separator, blank) = match first.style {
            Style::Drawn { separator, blank, .. } => (separator, blank),
            _ => (Some(b' '), Mark::DOT),
        };
        // A blank that is white space can only be seen between separators such as `|`.
        let is_invisible = blank.as_bytes().trim_ascii().is_empty() && matches!(separator, None | Some(b' '));
        let blank = if is_invisible { Mark::DOT } else { blank };
        GridEncoder { results: results.clone(), drawing: Drawing::Plain { separator, blank } }
    }

    /// Writes grids with box lines, for people.
    pub fn boxed(results: &ResultSchema, colours_givens: bool) -> GridEncoder {
        GridEncoder { results: results.clone(), drawing: Drawing::Boxed { colours_givens } }
    }

    /// Writes a row's first value, which is usually a grid, and then its other values in a comment.
    fn write_values<'a>(
        &self,
        rows: &Rows<'a>,
        row: OutputRow<'a>,
        puzzle: &'a [u8],
        draw: impl Fn(&[u8], &mut Vec<u8>),
        encoded: &mut Encoded,
    ) {
        let out = &mut encoded.bytes;
        let is_plain = matches!(self.drawing, Drawing::Plain { .. });
        let record = self.results.repeats_record.then_some(Value::Grid(puzzle));
        let mut values = record.into_iter().chain(row.brief_values(&self.results.columns));
        let mut is_line_open = false;

        let first = values.next().unwrap_or(Value::Null);
        if let Value::Grid(grid) = first {
            draw(grid, out);
        } else {
            write_value(first, rows.notation(), out);
            if is_plain {
                out.push(b'\n');
            } else {
                is_line_open = true;
            }
        }
        if let Value::Status(Status::Unsolvable) = first {
            encoded.warnings.push((row.row.line, Status::Unsolvable));
        }
        if self.repeats_answers(rows.input.schema())
            && let Some(answer) = rows.source.filled_answer(row.record)
        {
            out.push(b'\n');
            draw(answer, out);
        }

        for value in values {
            if let Value::Status(status) = value {
                encoded.warnings.push((row.row.line, status));
                // An online judge expects the grid alone, so the status is only a warning there.
                if is_plain {
                    continue;
                }
            }
            out.extend_from_slice(if is_line_open { b" " } else { b"# " });
            write_value(value, rows.notation(), out);
            is_line_open = true;
        }
        if is_line_open {
            out.push(b'\n');
        }
    }

    /// Whether each puzzle is followed by its answer, as it is in the input.
    fn repeats_answers(&self, input: &Schema) -> bool {
        self.results.repeats_record && matches!(input.style, Style::Drawn { has_answers: true, .. })
    }
}

impl Encoder for GridEncoder {
    fn encode(&self, rows: &Rows<'_>, encoded: &mut Encoded) -> Result<(), Refusal> {
        let is_coloured = matches!(self.drawing, Drawing::Boxed { colours_givens: true });
        let drawer = Drawer::new(self.drawing, rows.notation());
        encoded.without_rules += rows.count_losing_rules(&self.results);
        for row in rows.iter() {
            encoded.bytes.push(b'\n');
            let Ok(puzzle) = row.puzzle else {
                encoded.bytes.extend_from_slice(MALFORMED);
                encoded.bytes.push(b'\n');
                continue;
            };
            let form = rows.source.batch.puzzles.form(row.record);
            let draw = |grid: &[u8], out: &mut Vec<u8>| {
                let shows_givens = is_coloured && !form.has_marks && keeps_givens(grid, puzzle);
                drawer.draw(form.shape, grid, if shows_givens { puzzle } else { &[] }, out);
            };
            if !self.results.repeats_record
                && let Some((solution, Status::Unique)) = row.grid_and_status()
            {
                draw(solution, &mut encoded.bytes);
            } else {
                self.write_values(rows, row, puzzle, draw, encoded);
            }
        }
        Ok(())
    }

    fn first_unwritable_row(&self, rows: &Rows<'_>) -> Option<UnwritableRow> {
        rows.first_variant(self.results.repeats_record)
    }

    fn framing(&self) -> Framing {
        Framing { separator: b"\n", ..Framing::default() }
    }
}
