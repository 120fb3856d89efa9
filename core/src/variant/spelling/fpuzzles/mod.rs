//! The JSON of f-puzzles. What has no kind of rule of its own becomes pairs of cells with a key.

mod entries;
mod grid;
mod values;

use serde_json::{Map, Value};

use self::entries::{Reader, entry_reader};
use self::values::{cell, list, number};
use super::spelt::Spelt;
use crate::variant::fault::{Problem, RuleError};
use crate::variant::geometry::Geometry;
use crate::variant::kinds::*;

const NO_RULES: &[&str] = &[
    "size",
    "grid",
    "title",
    "author",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "successMessage",
];
const SWITCHES: &[&str] =
    &["diagonal-", "diagonal+", "antiknight", "antiking", "disjointgroups", "nonconsecutive"];
const DRAWINGS: &[&str] = &["line", "circle", "rectangle", "text", "cage"];
/// A drawing with one of these only pictures a rule that has its own key.
const PICTURE_MARKS: &[&str] = &["fromConstraint", "isNewConstraint", "fromRangskSolver"];

/// What a key of f-puzzles holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// It holds the grid, or something that is no rule, such as the title.
    NoRule,
    /// It turns a rule for the whole grid on or off.
    Switch,
    /// It holds a list of rules or of drawings.
    List,
}

impl Key {
    /// What the key of this name holds, if f-puzzles has such a key.
    pub fn named(name: &str) -> Option<Key> {
        if NO_RULES.contains(&name) {
            Some(Key::NoRule)
        } else if SWITCHES.contains(&name) {
            Some(Key::Switch)
        } else if DRAWINGS.contains(&name) || name == "negative" || entry_reader(name).is_some() {
            Some(Key::List)
        } else {
            None
        }
    }
}

/// Whether some JSON is a puzzle of f-puzzles. Other programs write cells as objects too, but each of those has its
/// value.
pub fn is_puzzle(json: &[u8]) -> bool {
    let has = |key: &[u8]| memchr::memmem::find(json, key).is_some();
    if !json.starts_with(b"{") || !has(b"\"grid\"") || !has(b"\"size\"") {
        return false;
    }
    let Ok(puzzle) = serde_json::from_slice::<Map<String, Value>>(json) else { return false };
    let Some(rows) = puzzle.get("grid").filter(|rows| rows[0][0].is_object() && puzzle.contains_key("size"))
    else {
        return false;
    };
    let is_own_cell = |cell: &Value| {
        cell.as_object().is_some_and(|cell| {
            cell.is_empty()
                || ["given", "region", "givenPencilMarks"].iter().any(|&key| cell.contains_key(key))
        })
    };
    rows.as_array().into_iter().flatten().flat_map(Value::as_array).flatten().any(is_own_cell)
        || puzzle.keys().any(|key| entry_reader(key).is_some())
}

pub(super) fn read(json: &[u8]) -> Result<Spelt, RuleError> {
    let puzzle: Value = serde_json::from_slice(json).map_err(|_| Problem::Damaged.of("f-puzzles JSON"))?;
    let side = number(&puzzle["size"]).ok().flatten().and_then(|side| usize::try_from(side).ok());
    let geometry = side.and_then(Geometry::of_side).ok_or(Problem::Size.of("size"))?;
    let mut reader = Reader { spelt: Spelt::new(geometry), regions: Vec::new(), puzzle: &puzzle };
    reader.regions = grid::read(&puzzle["grid"], &mut reader.spelt).map_err(|problem| problem.of("grid"))?;
    for (key, value) in puzzle.as_object().into_iter().flatten() {
        read_key(key, value, &mut reader).map_err(|problem| problem.of(key))?;
        reader.spelt.rules.check_size()?;
    }
    if let Some(label) = label_in(&puzzle["solution"], geometry) {
        reader.spelt.rules.add_label(&label);
    }
    Ok(reader.spelt)
}

/// The cells of a solution, which is a list of numbers, if it has a digit for each.
fn label_in(solution: &Value, grid: Geometry) -> Option<Vec<u8>> {
    let digit = |value: &Value| u8::try_from(number(value).ok()??).ok().filter(|&digit| digit != 0);
    let cells: Vec<u8> = match solution {
        Value::String(digits) => {
            digits.chars().map(|symbol| Some(symbol.to_digit(17)? as u8)).collect::<Option<_>>()?
        }
        other => list(other).ok()?.iter().map(digit).collect::<Option<_>>()?,
    };
    (cells.len() == grid.cells()).then_some(cells)
}

fn read_key(key: &str, value: &Value, reader: &mut Reader<'_>) -> Result<(), Problem> {
    let rules = &mut reader.spelt.rules;
    let is_set = || if value.is_null() { Ok(false) } else { value.as_bool().ok_or(Problem::Arguments) };
    match key {
        _ if NO_RULES.contains(&key) => {}
        _ if DRAWINGS.contains(&key) => {
            let is_picture = |drawing: &Value| PICTURE_MARKS.iter().any(|&mark| !drawing[mark].is_null());
            if !list(value)?.iter().all(is_picture) {
                rules.add_unread(key, value.to_string().as_bytes());
            }
        }
        "ruleset" => {
            if let Some(prose) = value.as_str().filter(|prose| !prose.trim().is_empty()) {
                rules.add_unread(key, prose.as_bytes());
            }
        }
        _ if SWITCHES.contains(&key) && !is_set()? => {}
        "diagonal-" => rules.add(&DIAGONAL, &[-1], &[]),
        "diagonal+" => rules.add(&DIAGONAL, &[1], &[]),
        "antiknight" => rules.add(&ANTI_KNIGHT, &[], &[]),
        "antiking" => rules.add(&ANTI_KING, &[], &[]),
        "disjointgroups" if !rules.has_boxes() => return Err(Problem::NoRegions),
        "disjointgroups" => rules.add(&DISJOINT_SETS, &[], &[]),
        "nonconsecutive" if dots(reader)?.is_empty() => reader.spelt.rules.add(&ANTI_CONSECUTIVE, &[], &[]),
        "nonconsecutive" => forbid_without_dots(reader, |a, b| a.abs_diff(b) == 1)?,
        "negative" => list(value)?.iter().try_for_each(|kind| read_negative(kind, reader))?,
        _ => {
            let read_entry = entry_reader(key).ok_or(Problem::Unknown)?;
            for entry in list(value)? {
                read_entry(reader, entry)?;
                reader.spelt.rules.check_size().map_err(|_| Problem::TooMany)?;
            }
        }
    }
    Ok(())
}

fn read_negative(kind: &Value, reader: &mut Reader<'_>) -> Result<(), Problem> {
    match kind.as_str() {
        Some("xv") => reader.spelt.rules.add(&STRICT_XV, &[], &[]),
        Some("ratio") => {
            let ratio = |dot: &Value| Ok(number(&dot["value"])?.unwrap_or(2));
            let mut ratios: Vec<i32> =
                list(&reader.puzzle["ratio"])?.iter().map(ratio).collect::<Result<_, _>>()?;
            if ratios.is_empty() {
                ratios.push(2);
            }
            forbid_without_dots(reader, |a, b| ratios.iter().any(|ratio| a == ratio * b || b == ratio * a))?;
        }
        _ => return Err(Problem::Unknown),
    }
    reader.spelt.rules.check_size().map_err(|_| Problem::TooMany)
}

/// The cells of each dot of either colour, the earlier first.
fn dots(reader: &Reader<'_>) -> Result<Vec<(u8, u8)>, Problem> {
    let grid = reader.spelt.rules.geometry();
    let cells = |dot: &Value| {
        let (a, b) = (cell(&dot["cells"][0], grid)?, cell(&dot["cells"][1], grid)?);
        Ok((a.min(b), a.max(b)))
    };
    list(&reader.puzzle["difference"])?.iter().chain(list(&reader.puzzle["ratio"])?).map(cells).collect()
}

fn forbid_without_dots(
    reader: &mut Reader<'_>,
    is_forbidden: impl Fn(i32, i32) -> bool,
) -> Result<(), Problem> {
    let (dots, grid) = (dots(reader)?, reader.spelt.rules.geometry());
    let bare: Vec<Vec<u8>> =
        grid.neighbours().filter(|edge| !dots.contains(edge)).map(|(a, b)| vec![a, b]).collect();
    reader.add_keyed(&PAIR, &bare, |a, b| !is_forbidden(a, b));
    Ok(())
}
