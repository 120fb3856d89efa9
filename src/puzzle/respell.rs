//! Writing a changed grid as the one before it was spelt.

use std::ops::Range;

use super::block::{is_plain_grid, places_in_list};
use super::cells::CELLS;
use super::prose::Located;
use super::sized::SizedGrid;
use super::spelling::Spelling;
use super::text::{bare, span_of};

impl Spelling {
    /// Writes a field with each of its grids changed. `change` keeps the number of blanks, and leaves a
    /// grid alone by returning `None`.
    pub fn respell(&self, field: &[u8], change: impl Fn(&SizedGrid) -> Option<SizedGrid>, out: &mut Vec<u8>) {
        let mut copied = 0;
        for Located { grid, spans } in self.locate(field) {
            let Some(changed) = change(&grid) else { continue };
            let spans = with_quotes_if_needed(field, &grid, spans);
            let spelt = |cell: Option<usize>| cell.map_or(&[][..], |cell| &field[spans[cell].clone()]);
            let blank = spelt(grid.cells().iter().position(|&digit| digit == 0));
            // The smallest digit is a single character, among any quotes and decimals.
            let given = spelt(
                (0..spans.len())
                    .filter(|&cell| grid.cells()[cell] != 0)
                    .min_by_key(|&cell| grid.cells()[cell]),
            );
            let start = given.iter().take_while(|byte| !byte.is_ascii_alphanumeric()).count();
            let end = start + given[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            let stand_apart = spans[0].end < spans[1].start;
            for (span, &digit) in spans.iter().zip(changed.cells()) {
                out.extend_from_slice(&field[copied..span.start]);
                copied = span.end;
                if digit == 0 {
                    out.extend_from_slice(blank);
                    continue;
                }
                out.extend_from_slice(&given[..start]);
                match stand_apart {
                    true => self.notation.write_digit(digit, out),
                    false => out.push(self.notation.symbol(digit)),
                }
                out.extend_from_slice(&given[end..]);
            }
        }
        out.extend_from_slice(&field[copied..]);
    }
}

/// The quick way for a field that is a 9x9 grid in digits and dots, in a run or a plain list. `change` may
/// overwrite a copy of its characters. Says whether the field was one.
pub(crate) fn respell_characters(
    field: &[u8],
    change: impl Fn(&[u8; CELLS], &mut [u8; CELLS]),
    out: &mut Vec<u8>,
) -> bool {
    let value = bare(field);
    let start = out.len() + span_of(value, field).start;
    if let Some(run) = value.try_into().ok().filter(|_| is_plain_grid(value)) {
        out.extend_from_slice(field);
        change(run, out[start..].first_chunk_mut().expect("the grid was just added"));
        return true;
    }
    let Some(places) = places_in_list(value) else { return false };
    let characters = places.map(|place| value[place]);
    let mut changed = characters;
    change(&characters, &mut changed);
    out.extend_from_slice(field);
    let list = &mut out[start..];
    places.into_iter().zip(changed).for_each(|(place, character)| list[place] = character);
    true
}

/// In `[5,"."]` or `["5",null]`, the quotes must move with their cells for the list to stay valid.
fn with_quotes_if_needed(field: &[u8], grid: &SizedGrid, spans: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let is_zero = |(span, &digit): (&Range<usize>, &u8)| digit == 0 && &field[span.clone()] == b"0";
    if spans.iter().zip(grid.cells()).any(is_zero) {
        return spans;
    }
    let widen = |mut span: Range<usize>| {
        while span.start > 0
            && b"\"'".contains(&field[span.start - 1])
            && field.get(span.end) == Some(&field[span.start - 1])
        {
            span = span.start - 1..span.end + 1;
        }
        span
    };
    let widened: Vec<Range<usize>> = spans.iter().cloned().map(widen).collect();
    if widened.is_sorted_by(|a, b| a.end <= b.start) { widened } else { spans }
}
