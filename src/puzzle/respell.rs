//! Writing a changed grid as the one before it was spelt.

use std::ops::Range;

use super::prose::Located;
use super::sized::SizedGrid;
use super::spelling::Spelling;

impl Spelling {
    /// Writes a field with each of its grids changed. `change` keeps the number of blanks, and leaves a
    /// grid alone by returning `None`.
    pub fn respell(&self, field: &[u8], change: impl Fn(&SizedGrid) -> Option<SizedGrid>, out: &mut Vec<u8>) {
        let mut copied = 0;
        for Located { grid, spans } in self.locate(field) {
            let Some(changed) = change(&grid) else { continue };
            let spans = with_quotes_if_needed(field, &grid, spans);
            let old = Located { grid, spans };
            out.extend_from_slice(&field[copied..old.extent().start]);
            copied = old.extent().end;
            self.write_like(&changed, &old, field, out);
        }
        out.extend_from_slice(&field[copied..]);
    }

    /// Writes a grid in the place of an old one, with what stood between its cells.
    fn write_like(&self, new: &SizedGrid, old: &Located, field: &[u8], out: &mut Vec<u8>) {
        let (cells, spans, extent) = (old.grid.cells(), &old.spans, old.extent());
        let spelt = |cell: usize| &field[spans[cell].clone()];
        let blank = cells.iter().position(|&digit| digit == 0).map_or(&b"."[..], spelt);
        if spans.iter().all(|span| span.len() == 1)
            && let Some(characters) = self.notation.characters_with_blank(blank)
        {
            let start = out.len();
            out.extend_from_slice(&field[extent.clone()]);
            for (span, &digit) in spans.iter().zip(new.cells()) {
                out[start + span.start - extent.start] = characters[usize::from(digit % 32)];
            }
            return;
        }
        // The smallest digit is a single character, among any quotes and decimals.
        let givens = (0..spans.len()).filter(|&cell| cells[cell] != 0);
        let given = givens.min_by_key(|&cell| cells[cell]).map_or(&[][..], spelt);
        let start = given.iter().take_while(|byte| !byte.is_ascii_alphanumeric()).count();
        let end = start + given[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let (stand_apart, mut copied) = (spans[0].end < spans[1].start, extent.start);
        for (span, &digit) in spans.iter().zip(new.cells()) {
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
