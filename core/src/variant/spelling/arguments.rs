//! The single arguments of a constraint string.

use crate::variant::fault::Problem;
use crate::variant::geometry::Geometry;
use crate::variant::sets::only;

pub(super) const BASE64_URL: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// At most six digits, so that sums of many cannot overflow.
#[inline]
pub(super) fn number(text: &[u8]) -> Result<i32, Problem> {
    let (sign, digits) = text.strip_prefix(b"-").map_or((1, text), |digits| (-1, digits));
    if !(1..=6).contains(&digits.len()) || !digits.iter().all(u8::is_ascii_digit) {
        return Err(Problem::Arguments);
    }
    Ok(sign * digits.iter().fold(0, |number, digit| 10 * number + i32::from(digit - b'0')))
}

/// `R4C7` in either case, with `a` to `g` for 10 to 16.
#[inline]
pub(super) fn cell(text: &[u8], grid: Geometry) -> Result<u8, Problem> {
    let &[b'R' | b'r', row, b'C' | b'c', column] = text else {
        return Err(if matches!(text, [b'R' | b'r', b'0'..=b'9', _, _, _, ..]) {
            Problem::Outside
        } else {
            Problem::Arguments
        });
    };
    let line = |symbol: u8| {
        char::from(symbol).to_digit(36).map(|number| number as i32 - 1).ok_or(Problem::Arguments)
    };
    grid.cell(line(row)?, line(column)?).ok_or(Problem::Outside)
}

/// `R1C2_1_3_5`: a cell, and the set of its digits.
pub(super) fn cell_with_values(text: &[u8], grid: Geometry) -> Result<(u8, u16), Problem> {
    let mut parts = text.split(|&byte| byte == b'_');
    let (own, mut digits) = (cell(parts.next().unwrap_or_default(), grid)?, 0);
    for value in parts {
        digits |= Some(only(number(value)?) & grid.all_digits())
            .filter(|&digit| digit != 0)
            .ok_or(Problem::Digit)?;
    }
    if digits == 0 { Err(Problem::Arguments) } else { Ok((own, digits)) }
}

/// The cells of `R3` or `C12`.
pub(super) fn line(text: &[u8], grid: Geometry) -> Result<Vec<u8>, Problem> {
    let cells = match text {
        [b'R' | b'r', row @ ..] => grid.row(number(row)? - 1),
        [b'C' | b'c', column @ ..] => grid.column(number(column)? - 1),
        _ => return Err(Problem::Arguments),
    };
    if cells.is_empty() { Err(Problem::Outside) } else { Ok(cells) }
}

/// The diagonal that a cell on the border stands for.
pub(super) fn diagonal_from(cell: u8, grid: Geometry) -> Option<Vec<u8>> {
    let ((row, column), last) = (grid.place(cell), grid.side() as i32 - 1);
    let step = match (row, column) {
        _ if row == last && [0, last].contains(&column) => return None,
        (_, 0) => (1, 1),
        (0, _) => (1, -1),
        _ if column == last => (-1, -1),
        _ if row == last => (-1, 1),
        _ => return None,
    };
    Some(grid.ray((row, column), step))
}

/// The four cells from a top left one.
pub(super) fn square_from(cell: u8, grid: Geometry) -> Result<Vec<u8>, Problem> {
    let (row, column) = grid.place(cell);
    let cells = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| grid.cell(row + down, column + right));
    cells.into_iter().collect::<Option<_>>().ok_or(Problem::Outside)
}

/// For each digit, the set of those that may follow it. A character has six bits, lowest first.
pub(super) fn key(text: &[u8], grid: Geometry) -> Result<Vec<i32>, Problem> {
    let sextet = |byte| BASE64_URL.iter().position(|own| own == byte).ok_or(Problem::Arguments);
    let (sextets, side) = (text.iter().map(sextet).collect::<Result<Vec<usize>, _>>()?, grid.side());
    let bit = |index: usize| sextets.get(index / 6).map_or(0, |sextet| sextet >> (index % 6) & 1) as i32;
    Ok((0..side).map(|first| (0..side).map(|second| bit(first * side + second) << second).sum()).collect())
}
