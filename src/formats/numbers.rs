//! Grids that are arrays of numbers, spelt as text for the cell parser.

use crate::io::GridValue;
use crate::puzzle::Shape;
use crate::record::Refusal;

/// Stands for a null, or for a value that is no whole number.
pub(super) const NULL: i64 = GridValue::NULL;
pub(super) const FRACTION: i64 = i64::MAX;

/// The whole number that a float is, or else `FRACTION`.
#[inline]
pub(super) fn whole(float: f64) -> i64 {
    let number = float as i32;
    if f64::from(number) == float { number.into() } else { FRACTION }
}

/// The side of a grid with this many cells.
pub(super) fn side_of(cells: usize) -> Option<usize> {
    Shape::of_side(cells.isqrt()).ok().filter(|shape| shape.cells() == cells).map(Shape::side)
}

/// Writes a grid's digits, or else a list that shows what the numbers are. It has no commas.
#[inline]
pub(super) fn write_cells<T: Copy + Into<i64>>(numbers: &[T], token_offset: u8, out: &mut Vec<u8>) {
    let cell = |number: T| number.into().wrapping_sub(token_offset.into());
    if numbers.len() >= 16 && numbers.iter().fold(true, |all, &number| all & (cell(number) as u64 <= 9)) {
        return out.extend(numbers.iter().map(|&number| b'0' + cell(number) as u8));
    }
    out.push(b'[');
    for (index, &number) in numbers.iter().enumerate() {
        out.extend((index > 0).then_some(b' '));
        match number.into() {
            NULL => out.extend_from_slice(b"null"),
            // Under the blank's token there is only padding, which is no blank.
            _ if number.into() == FRACTION || token_offset > 0 && cell(number) < 0 => {
                out.extend_from_slice(b"invalid")
            }
            _ => out.extend_from_slice(itoa::Buffer::new().format(cell(number)).as_bytes()),
        }
    }
    out.push(b']');
}

/// Refuses a sample whose grids are tokens from 1 on, which would otherwise be malformed one by one.
pub(super) fn refuse_tokens<'a>(mut texts: impl Iterator<Item = &'a [u8]>) -> Result<(), Refusal> {
    let highest_token = |text: &[u8]| {
        let words: Vec<&[u8]> = match text {
            [b'[', list @ .., b']'] => list.split(|&byte| byte == b' ').collect(),
            digits => digits.chunks(1).collect(),
        };
        let side = side_of(words.len())?;
        let numbers: Vec<usize> =
            words.into_iter().map(|word| str::from_utf8(word).ok()?.parse().ok()).collect::<Option<_>>()?;
        let has_blanks = numbers.iter().filter(|&&number| number == 1).count() > side;
        (has_blanks && !numbers.contains(&0) && numbers.iter().max() == Some(&(side + 1))).then_some(side + 1)
    };
    match texts.find_map(highest_token) {
        Some(highest) => Err(Refusal::new(format!(
            "the cells are numbers from 1 to {highest}; if they are tokens with 1 for a blank, pass --token-offset 1"
        ))),
        None => Ok(()),
    }
}
