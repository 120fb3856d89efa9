//! Grids that are lists of numbers, as text for the grammar of cells, and back.

use gridmill_core::Shape;
use gridmill_core::grid::{CELLS, MARKS};

use crate::error::Refusal;

/// The number that stands for a null.
pub(super) const NULL: i64 = i64::MIN;

/// The number that stands for a value which is not a whole number.
pub(crate) const FRACTION: i64 = i64::MAX;

/// The whole number that a float is, or else `FRACTION`.
#[inline]
pub(crate) fn whole(float: f64) -> i64 {
    let number = float as i32;
    if f64::from(number) == float { number.into() } else { FRACTION }
}

/// The side of a grid with this many cells, if that size is recognised without being named.
pub(crate) fn side_of(cells: usize) -> Option<usize> {
    Shape::usual().chain(Shape::USUAL_LARGE).find(|shape| shape.cells() == cells).map(Shape::side)
}

/// Writes a list of numbers as text. A grid of single digits becomes a run such as `530070...`. Any other list
/// becomes one such as `[12 0 null 7]`, which has no commas.
#[inline]
pub(super) fn write_cells<T: Copy>(
    items: &[T],
    number: impl Fn(T) -> i64,
    token_offset: u8,
    out: &mut Vec<u8>,
) {
    let start = out.len();
    let mut high_bits = 0;
    out.extend(items.iter().map(|&item| {
        high_bits |= number(item) >> 8;
        (number(item) as u8).wrapping_sub(token_offset).wrapping_add(b'0')
    }));
    let are_digits = out[start..].iter().fold(high_bits == 0, |all, byte| all & byte.is_ascii_digit());
    let is_large = items.len() > CELLS
        && items.len() != MARKS
        && Shape::of_side(items.len().isqrt()).is_ok_and(Shape::is_large);
    if are_digits && items.len() >= Shape::TINY.cells() && !is_large {
        return;
    }
    out.truncate(start);
    out.push(b'[');
    for (index, number) in items.iter().map(|&item| number(item)).enumerate() {
        if index > 0 {
            out.push(b' ');
        }
        // A token below the blank's is padding, which must not be read as a blank.
        let is_padding = token_offset > 0 && number < token_offset.into();
        if number == NULL {
            out.extend_from_slice(b"null");
        } else if number == FRACTION || is_padding {
            out.extend_from_slice(b"invalid");
        } else {
            out.extend_from_slice(itoa::Buffer::new().format(number - i64::from(token_offset)).as_bytes());
        }
    }
    out.push(b']');
}

/// The numbers in a text from `write_cells`. A shuffle may have changed its digits to letters such as `A` for 10.
pub(crate) fn read_cells(text: &[u8]) -> Vec<Option<i64>> {
    let number = |word: &[u8]| match *word {
        [symbol] => char::from(symbol).to_digit(17).map(i64::from),
        _ => str::from_utf8(word).ok()?.parse().ok(),
    };
    match text {
        [b'[', list @ .., b']'] => list.split(|&byte| byte == b' ').map(number).collect(),
        digits => digits.chunks(1).map(number).collect(),
    }
}

/// Refuses a sample whose grids are tokens from 1 on, which would otherwise be malformed or wrong one by one.
pub(crate) fn refuse_tokens<'a>(mut texts: impl Iterator<Item = &'a [u8]>) -> Result<(), Refusal> {
    let highest_token = |text: &[u8]| {
        let numbers: Vec<i64> = read_cells(text).into_iter().collect::<Option<_>>()?;
        let side = side_of(numbers.len())?;
        // A puzzle in tokens has many ones, and a solution has none.
        let ones = numbers.iter().filter(|&&number| number == 1).count();
        let is_shifted = !numbers.contains(&0) && numbers.iter().max() == Some(&(side as i64 + 1));
        ((ones > side || ones == 0) && is_shifted).then_some(side + 1)
    };
    match texts.find_map(highest_token) {
        Some(highest) => Err(Refusal::Tokens(highest)),
        None => Ok(()),
    }
}
