//! Cells that are written as numbers of their own.

use super::fields::bare;
use crate::puzzle::cell_value;

/// A field that holds one cell. An empty one is a blank.
#[inline]
pub(super) fn field_cell(field: &[u8]) -> Option<u8> {
    match if field.len() == 1 && field[0] != b' ' { field } else { bare(field) } {
        [] => Some(0),
        [byte] | [byte @ b'0'..=b'9', b',', b'0'] => cell_value(*byte),
        number => float_cell(number),
    }
}

/// A digit as data frames and NumPy write it: `5.0` or `5.000000000000000000e+00`.
fn float_cell(text: &[u8]) -> Option<u8> {
    let [digit @ b'0'..=b'9', b'.', b'0', rest @ ..] = text else { return None };
    let exponent = &rest[rest.iter().take_while(|&&byte| byte == b'0').count()..];
    (text.len() < 40 && (exponent.is_empty() || exponent.eq_ignore_ascii_case(b"e+00")))
        .then_some(digit - b'0')
}

/// A line of exactly `N` such numbers with spaces between them.
pub(super) fn float_cells<const N: usize>(line: &[u8]) -> Option<[u8; N]> {
    let mut numbers = line.split(u8::is_ascii_whitespace).filter(|number| !number.is_empty());
    let mut cells = [0; N];
    for cell in &mut cells {
        *cell = float_cell(numbers.next()?)?;
    }
    numbers.next().is_none().then_some(cells)
}
