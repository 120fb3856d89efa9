//! Grids that are arrays of numbers, spelt as text for the cell parser.

use crate::puzzle::CELLS;
use crate::record::Refusal;

/// Stands for a null, or for a value that is no whole number.
pub(super) const NULL: i64 = i64::MIN;
pub(super) const FRACTION: i64 = i64::MAX;

/// Writes 81 digits, or else a list that shows what the numbers are. It has no commas.
#[inline]
pub(super) fn write_cells(numbers: &[i64], token_offset: u8, out: &mut Vec<u8>) {
    let cell = |number: i64| number.wrapping_sub(token_offset.into());
    if numbers.len() == CELLS && numbers.iter().fold(true, |all, &number| all & (cell(number) as u64 <= 9)) {
        return out.extend(numbers.iter().map(|&number| b'0' + cell(number) as u8));
    }
    out.push(b'[');
    for (index, &number) in numbers.iter().enumerate() {
        out.extend((index > 0).then_some(b' '));
        match number {
            NULL => out.extend_from_slice(b"null"),
            // Under the blank's token there is only padding, which is no blank.
            _ if number == FRACTION || token_offset > 0 && cell(number) < 0 => {
                out.extend_from_slice(b"invalid")
            }
            _ => out.extend_from_slice(itoa::Buffer::new().format(cell(number)).as_bytes()),
        }
    }
    out.push(b']');
}

/// Refuses a sample whose grids are tokens from 1 to 10, which would otherwise be malformed one by one.
pub(super) fn refuse_tokens<'a>(mut texts: impl Iterator<Item = &'a [u8]>) -> Result<(), Refusal> {
    let are_tokens = |text: &[u8]| {
        let numbers: Vec<&[u8]> =
            text.split(|byte| b"[ ]".contains(byte)).filter(|word| !word.is_empty()).collect();
        numbers.len() == CELLS
            && numbers.contains(&&b"10"[..])
            && numbers.iter().all(|number| matches!(*number, [b'1'..=b'9'] | b"10"))
            && numbers.iter().filter(|&&number| number == &b"1"[..]).count() > 9
    };
    match texts.any(are_tokens) {
        true => Err(Refusal::new(
            "the cells are numbers from 1 to 10; if they are tokens with 1 for a blank, pass --token-offset 1",
        )),
        false => Ok(()),
    }
}
