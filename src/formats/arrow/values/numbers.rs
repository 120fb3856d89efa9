//! Grids that are lists of numbers, as text for the grammar of cells, and back.

use gridmill_core::Shape;

use crate::error::Refusal;

/// These stand for a null, and for a value that is no whole number.
pub(crate) const NULL: i64 = i64::MIN;
pub(crate) const FRACTION: i64 = i64::MAX;

/// The whole number that a float is, or else `FRACTION`.
#[inline]
pub(crate) fn whole(float: f64) -> i64 {
    let number = float as i32;
    if f64::from(number) == float { number.into() } else { FRACTION }
}

/// The side of a grid with this many cells.
pub(crate) fn side_of(cells: usize) -> Option<usize> {
    Shape::of_side(cells.isqrt()).ok().filter(|shape| shape.cells() == cells).map(Shape::side)
}

/// Writes a grid's digits, or else a list that shows what the numbers are. It has no commas.
#[inline]
pub(crate) fn write_cells<T: Copy>(
    items: &[T],
    number: impl Fn(T) -> i64,
    token_offset: u8,
    out: &mut Vec<u8>,
) {
    let (start, mut high_bits) = (out.len(), 0);
    out.extend(items.iter().map(|&item| {
        high_bits |= number(item) >> 8;
        (number(item) as u8).wrapping_sub(token_offset).wrapping_add(b'0')
    }));
    let are_digits = out[start..].iter().fold(high_bits == 0, |all, byte| all & byte.is_ascii_digit());
    if are_digits && items.len() >= Shape::TINY.cells() {
        return;
    }
    out.truncate(start);
    out.push(b'[');
    for (index, number) in items.iter().map(|&item| number(item)).enumerate() {
        if index > 0 {
            out.push(b' ');
        }
        // Under the blank's token there is only padding, which is no blank.
        let is_padding = token_offset > 0 && number < token_offset.into();
        match number {
            NULL => out.extend_from_slice(b"null"),
            _ if number == FRACTION || is_padding => out.extend_from_slice(b"invalid"),
            _ => {
                out.extend_from_slice(itoa::Buffer::new().format(number - i64::from(token_offset)).as_bytes())
            }
        }
    }
    out.push(b']');
}

/// The numbers in such a text, which may since have been relabelled with letters.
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

/// Refuses a sample whose grids are tokens from 1 on, which would otherwise be malformed one by one.
pub(crate) fn refuse_tokens<'a>(mut texts: impl Iterator<Item = &'a [u8]>) -> Result<(), Refusal> {
    let highest_token = |text: &[u8]| {
        let numbers: Vec<i64> = read_cells(text).into_iter().collect::<Option<_>>()?;
        let side = side_of(numbers.len())?;
        let has_blanks = numbers.iter().filter(|&&number| number == 1).count() > side;
        let is_shifted = !numbers.contains(&0) && numbers.iter().max() == Some(&(side as i64 + 1));
        (has_blanks && is_shifted).then_some(side + 1)
    };
    texts.find_map(highest_token).map_or(Ok(()), |highest| Err(Refusal::Tokens(highest)))
}
