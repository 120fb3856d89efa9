//! Grids drawn on nine lines, with a blank line between them.

use fearless_simd::prelude::*;

use super::decode::Grids;
use super::rows::RowStyle;
use crate::formats::decode::Decoder;
use crate::formats::encode::{Encoded, Encoder, Framing, MALFORMED, Rows, write_value};
use crate::puzzle::block::{BLOCK, block_at, splat};
use crate::puzzle::{Grid, Mark};
use crate::record::{ResultSchema, Value};
use crate::solver::Status;

const RULE: &[u8] = b"+-------+-------+-------+\n";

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
        let RowStyle { separator, blank, .. } =
            first.of_format::<Grids>().map_or(RowStyle::SPACED, |grids| grids.style);
        // A blank that cannot be seen needs the bars that it came between.
        let is_lost = blank.as_bytes().trim_ascii().is_empty() && matches!(separator, None | Some(b' '));
        let blank = if is_lost { RowStyle::SPACED.blank } else { blank };
        GridEncoder { results, drawing: Drawing::Plain { separator, blank } }
    }

    pub fn boxed(results: ResultSchema, colours_givens: bool) -> GridEncoder {
        GridEncoder { results, drawing: Drawing::Boxed { colours_givens } }
    }

    #[inline]
    fn draw(&self, grid: &Grid, puzzle: &Grid, out: &mut Vec<u8>) {
        match self.drawing {
            Drawing::Plain { separator, blank } => draw_plain(grid, separator, blank, out),
            Drawing::Boxed { colours_givens: true } if grid.keeps_givens(puzzle) => {
                draw_boxed(grid, puzzle, out)
            }
            Drawing::Boxed { .. } => draw_boxed(grid, &Grid::EMPTY, out),
        }
    }
}

impl Encoder for GridEncoder {
    fn encode(&self, rows: &Rows<'_>, encoded: &mut Encoded) {
        let is_plain = matches!(self.drawing, Drawing::Plain { .. });
        let repeats_answers = self.results.repeats_record
            && rows.input.of_format::<Grids>().is_some_and(|grids| grids.has_answers);
        let out = &mut encoded.bytes;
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
                self.draw(grid, puzzle, out);
                continue;
            }
            let record = self.results.repeats_record.then_some(Value::Grid(puzzle));
            let mut values = record.into_iter().chain(row.brief_values(&self.results.columns));
            let first = values.next().unwrap_or(Value::Null);
            let mut remarks = 0;
            match first {
                Value::Grid(grid) => self.draw(grid, puzzle, out),
                word => {
                    write_value(word, out);
                    out.extend(is_plain.then_some(b'\n'));
                    remarks = usize::from(!is_plain);
                }
            }
            if let Some(answer) = rows
                .source
                .batch
                .answers
                .get(row.record)
                .filter(|answer| repeats_answers && answer.clues() > 0)
            {
                out.push(b'\n');
                self.draw(answer, puzzle, out);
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
                write_value(value, out);
                remarks += 1;
            }
            out.extend((remarks > 0).then_some(b'\n'));
        }
    }

    fn framing(&self) -> Framing {
        Framing { separator: b"\n", ..Framing::default() }
    }
}

#[inline]
fn draw_plain(grid: &Grid, separator: Option<u8>, blank: Mark, out: &mut Vec<u8>) {
    match (separator, blank.as_bytes()) {
        (Some(separator), &[blank]) => {
            let (start, cells) = (out.len(), grid.text_with_blank(blank));
            let (blocks, last) = cells.as_chunks::<BLOCK>();
            for block in blocks {
                let (first, second) = block_at(block, 0).interleave(splat(separator));
                out.extend_from_slice([*first, *second].as_flattened());
            }
            out.extend_from_slice(&[last[0], separator]);
            out[start..].as_chunks_mut::<18>().0.iter_mut().for_each(|row| row[17] = b'\n');
        }
        (_, blank) => {
            for row in grid.cells().chunks(9) {
                for (column, &digit) in row.iter().enumerate() {
                    out.extend(separator.filter(|_| column > 0));
                    match digit {
                        0 => out.extend_from_slice(blank),
                        _ => out.push(b'0' + digit),
                    }
                }
                out.push(b'\n');
            }
        }
    }
}

fn draw_boxed(grid: &Grid, coloured: &Grid, out: &mut Vec<u8>) {
    for (cell, &character) in grid.to_ascii().iter().enumerate() {
        out.extend_from_slice(if cell % 27 == 0 { RULE } else { b"" });
        out.extend_from_slice(if cell % 3 == 0 { b"| " } else { b"" });
        match coloured.cells()[cell] {
            0 => out.push(character),
            _ => out.extend(b"\x1B[1;36m".iter().chain(&[character]).chain(b"\x1B[0m")),
        }
        out.extend_from_slice(if cell % 9 == 8 { b" |\n" } else { b" " });
    }
    out.extend_from_slice(RULE);
}
