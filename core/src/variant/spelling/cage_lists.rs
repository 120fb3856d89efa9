//! Cages as apps write them: `[{"cells": [[0, 0], [0, 1]], "sum": 9}, ...]`.

use std::collections::HashSet;

use serde_json::Value;

use super::{arguments, printed};
use crate::variant::fault::{Problem, RuleError};
use crate::variant::geometry::Geometry;
use crate::variant::kinds::CAGE;
use crate::variant::rules::Rules;

/// Keys are compared in lower case and without underscores.
const TOTALS: &[&str] = &["sum", "total", "value", "targetsum", "cagesum"];
const ROWS: &[&str] = &["row", "r"];
const COLUMNS: &[&str] = &["col", "c", "column"];
/// A cage with one of these is another puzzle's, such as KenKen's, or may repeat its digits.
const OTHER_RULES: &[&str] = &["op", "operation", "operator", "unique"];

/// Under these keys, a cage may say what its number is. Any but the words for a sum make it another puzzle's.
const TYPES: &[&str] = &["type", "kind", "rule", "constraint"];
const SUM_TYPES: &[&str] = &["sum", "killer", "cage", "killercage", "killer_cage", "add", "+"];

/// The sides of the small killers that people publish. Cages that span 5, 7 or 8 rows may be a part of a 9x9 grid.
const USUAL_SMALL_SIDES: [usize; 2] = [4, 6];

/// A killer's cages, each with its cells and its total, before it is known on which grid they lie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CageList(Vec<Cage>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Cage {
    cells: Vec<Place>,
    /// It is 0 if any total will do.
    total: i32,
}

/// A cell's row and column, as they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Place {
    row: i32,
    column: i32,
    /// It is written like `r1c2`, which always counts from 1.
    is_text: bool,
}

impl CageList {
    /// Reads JSON, or a list as Python prints it. It gives `None` unless the text is a list of cages in a known form,
    /// of which at least one has a total.
    pub fn parse(text: &[u8]) -> Option<CageList> {
        if !text.starts_with(b"[") || memchr::memmem::find(text, b"ells").is_none() {
            return None;
        }
        let list: Value = serde_json::from_slice(text).ok().or_else(|| printed::read(text))?;
        let cages: Vec<Cage> = list.as_array()?.iter().map(read_cage).collect::<Option<_>>()?;
        cages.iter().any(|cage| cage.total != 0).then_some(CageList(cages))
    }

    /// The grid that the cages fill, if they leave no cell out.
    pub fn covered_grid(&self) -> Option<Geometry> {
        self.spanned_grid().filter(|grid| self.caged_cells() == grid.cells())
    }

    /// The grid of a killer that has no givens, if its cages leave little doubt of it.
    pub fn likely_grid(&self) -> Option<Geometry> {
        let grid = self.spanned_grid()?;
        let caged = self.caged_cells();
        let is_usual = USUAL_SMALL_SIDES.contains(&grid.side()) || grid.side() > Geometry::CLASSIC.side();
        let is_likely =
            grid == Geometry::CLASSIC || caged == grid.cells() || (is_usual && 2 * caged >= grid.cells());
        is_likely.then_some(grid)
    }

    /// Adds the cages to a puzzle's rules.
    pub fn add_to(&self, rules: &mut Rules) -> Result<(), RuleError> {
        let grid = rules.geometry();
        let fits = |&first: &i32| self.places().all(|place| place.cell(grid, first).is_some());
        let first = match (fits(&0), fits(&1)) {
            (true, true) if self.places().any(|place| !place.is_text) => {
                return Err(Problem::FirstIndex.of("cages"));
            }
            (true, _) => 0,
            (false, true) => 1,
            (false, false) => return Err(Problem::Outside.of("cages")),
        };
        for cage in &self.0 {
            let cells: Vec<u8> = cage.cells.iter().filter_map(|place| place.cell(grid, first)).collect();
            rules.add(&CAGE, &[cage.total], &cells);
        }
        rules.validate()
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        self.0.iter().flat_map(|cage| cage.cells.iter().copied())
    }

    fn caged_cells(&self) -> usize {
        self.places().collect::<HashSet<Place>>().len()
    }

    /// The smallest grid that has room for the cages.
    fn spanned_grid(&self) -> Option<Geometry> {
        let indices = || self.places().flat_map(|place| [place.row, place.column]);
        let side = indices().max()? + i32::from(indices().min()? == 0);
        Geometry::of_side(usize::try_from(side).ok()?)
    }
}

impl Place {
    /// The cell at this place, if the first row and column have the index `first`.
    fn cell(self, grid: Geometry, first: i32) -> Option<u8> {
        let first = if self.is_text { 1 } else { first };
        grid.cell(self.row - first, self.column - first)
    }
}

fn read_cage(cage: &Value) -> Option<Cage> {
    let is_sum = |kind: &Value| kind.as_str().is_some_and(|word| SUM_TYPES.contains(&&*word.to_lowercase()));
    if members(cage, OTHER_RULES).next().is_some() || !members(cage, TYPES).all(is_sum) {
        return None;
    }
    let cells = members(cage, &["cells"]).next()?.as_array()?;
    let cells: Vec<Place> = cells.iter().map(read_place).collect::<Option<_>>()?;
    let totals: Vec<i32> = members(cage, TOTALS).map(integer).collect::<Option<_>>()?;
    let total = totals.first().copied().unwrap_or(0);
    let is_clear = !cells.is_empty() && totals.iter().all(|&other| other == total);
    is_clear.then_some(Cage { cells, total })
}

fn read_place(cell: &Value) -> Option<Place> {
    let (row, column) = match cell {
        Value::Array(pair) if pair.len() == 2 => (integer(&pair[0])?, integer(&pair[1])?),
        Value::String(text) => {
            let (row, column) = text.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
            (integer_in(row)?, integer_in(column)?)
        }
        _ => (integer(members(cell, ROWS).next()?)?, integer(members(cell, COLUMNS).next()?)?),
    };
    Some(Place { row, column, is_text: cell.is_string() })
}

/// An object's values under any of some names. A table gives each object every key, so empty ones are left out.
fn members<'a>(object: &'a Value, names: &'a [&str]) -> impl Iterator<Item = &'a Value> {
    let is_named = |key: &str| {
        let letters = || key.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase());
        names.iter().any(|name| letters().eq(name.bytes()))
    };
    let all = object.as_object().into_iter().flatten();
    all.filter(move |&(key, value)| is_named(key) && !value.is_null() && value != "").map(|(_, value)| value)
}

fn integer(value: &Value) -> Option<i32> {
    match value {
        Value::String(text) => integer_in(text),
        Value::Number(number) => integer_in(&number.to_string()),
        _ => None,
    }
}

/// pandas turns integers into floats where one is missing.
fn integer_in(text: &str) -> Option<i32> {
    arguments::number(text.strip_suffix(".0").unwrap_or(text).as_bytes()).ok()
}
