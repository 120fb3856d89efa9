//! The two strings that spell a 9x9 killer.

use super::arguments::number;
use super::spelt::Spelt;
use crate::variant::fault::{Problem, RuleError};
use crate::variant::geometry::Geometry;
use crate::variant::kinds::{CAGE, DIAGONAL};

const GRID: Geometry = Geometry::CLASSIC;
const CELLS: usize = 81;
const FEWEST_POINTERS: usize = 6;

/// A length or a symbol that is a little off makes it a damaged killer, not other text.
#[inline]
pub(super) fn has_pointers(text: &[u8]) -> bool {
    let is_foreign = |&&symbol: &&u8| step_of(symbol).is_none() && total_of(symbol).is_none();
    text.len().abs_diff(CELLS) <= 2
        && memchr::memchr3_iter(b'<', b'>', b'^', text).count() >= 2
        && text.iter().filter(|symbol| b"<>^v`'".contains(symbol)).count() >= FEWEST_POINTERS
        && text.iter().any(u8::is_ascii_uppercase)
        && text.iter().filter(is_foreign).count() <= 2
}

#[inline]
fn step_of(symbol: u8) -> Option<(i32, i32)> {
    let index = b"`^'< >,v.".iter().position(|&own| own == symbol && own != b' ')? as i32;
    Some((index / 3 - 1, index % 3 - 1))
}

#[inline]
fn total_of(symbol: u8) -> Option<i32> {
    let total = match symbol {
        b'0'..=b'9' => symbol - b'0',
        b'A'..=b'Z' => symbol - b'A' + 10,
        b'a'..=b'j' => symbol - b'a' + 36,
        _ => return None,
    };
    Some(total.into())
}

/// A character is a cage's total, or points at another cell of its cage.
pub(super) fn read_pointers(text: &[u8]) -> Result<Spelt, RuleError> {
    let fault = |problem: Problem| problem.of("killer string");
    if text.len() != CELLS {
        return Err(fault(Problem::Damaged));
    }
    let heads: Vec<usize> = (0..CELLS).filter(|&cell| total_of(text[cell]).is_some()).collect();
    let cage_of = |mut cell: u8| {
        for _ in 0..CELLS {
            if let Ok(cage) = heads.binary_search(&cell.into()) {
                return Ok(cage as u8);
            }
            let ((row, column), (down, right)) =
                (GRID.place(cell), step_of(text[usize::from(cell)]).ok_or(Problem::Damaged)?);
            cell = GRID.cell(row + down, column + right).ok_or(Problem::Outside)?;
        }
        Err(Problem::Cycle)
    };
    let labels: Vec<u8> = (0..CELLS as u8).map(cage_of).collect::<Result<_, _>>().map_err(fault)?;
    let mut spelt = Spelt::new(GRID);
    spelt.rules.add_cages(&labels, &Vec::from_iter(heads.iter().filter_map(|&head| total_of(text[head]))));
    Ok(spelt)
}

/// JSudoku's and SumoCue's: for each cell, 256 times its cage's total plus the cage's id.
pub(super) fn read_numbers(text: &[u8]) -> Result<Spelt, RuleError> {
    let (fields, mut spelt) = (Vec::from_iter(text.split(|&byte| byte == b':')), Spelt::new(GRID));
    let damaged = Problem::Damaged.of("killer string");
    let [_, diagonals, kind, numbers @ ..] = &fields[..] else { return Err(damaged) };
    if *kind != b"k" || !matches!(*diagonals, b"" | b"d") {
        return Err(Problem::Unknown.of(fields[..3].join(&b':')));
    }
    let numbers = numbers
        .strip_suffix(&[&b""[..]])
        .unwrap_or(numbers)
        .iter()
        .map(|text| number(text).ok().filter(|&own| own >= 0));
    let numbers: Vec<i32> =
        numbers.collect::<Option<_>>().filter(|all: &Vec<i32>| all.len() == CELLS).ok_or(damaged)?;
    for (first, &own) in numbers.iter().enumerate().filter(|&(_, &own)| own >= 256) {
        let cells: Vec<u8> = (0..CELLS as u8).filter(|&cell| numbers[usize::from(cell)] == own).collect();
        if usize::from(cells[0]) == first {
            spelt.rules.add(&CAGE, &[own / 256], &cells);
        }
    }
    for slope in [-1, 1].into_iter().filter(|_| !diagonals.is_empty()) {
        spelt.rules.add(&DIAGONAL, &[slope], &[]);
    }
    Ok(spelt)
}
