//! Finding where in a JSON document its records are.

use std::io;

use gridmill_core::Puzzle;
use gridmill_core::text::{Notation, bare};

use crate::cells::{LONGEST_GRID, Resemblance, any_grid, has_room_for_a_grid, other_size};
use crate::formats::text::json::scanner::{Position, Scanner};
use crate::io::MAX_RECORD;
use crate::record::json::members_by_key;
use crate::record::variants::{geometry_of_layout, names_a_layout, spells_variant};
use crate::record::{Chat, Name, RuleField, SAMPLE_RECORDS};

/// How far inside a document records are looked for.
const DEEPEST: usize = 32;

/// An object with this many grids and little else is a collection of named puzzles, and no record.
const MANY_GRIDS: u64 = 6;

/// What a value is, as far as grids go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holds {
    Nothing,
    Grid,
    /// It has grids among its own fields.
    Record,
    /// Its members are grids.
    Grids,
    /// Its members are records.
    Records,
    /// It has such collections inside.
    Collections,
}

/// An array or object that might be the records, or one of their columns.
pub(crate) struct Collection {
    /// The keys that lead to the object that it is in, and its own.
    pub parent: String,
    pub key: String,
    pub start: Position,
    pub len: u64,
    pub holds: Holds,
    /// The first of its members that is a grid and nothing else.
    pub first_grid: Option<Puzzle>,
    pub is_object: bool,
    /// The keys and values of its members that may state rules, with those inside members that hold no puzzles.
    pub rules: Vec<(String, Vec<u8>)>,
}

impl Collection {
    fn at(keys: &[String], start: Position) -> Collection {
        let (key, parent) =
            keys.split_last().map_or((String::new(), &[][..]), |(key, parent)| (key.clone(), parent));
        Collection {
            parent: parent.join("."),
            key,
            start,
            len: 0,
            holds: Holds::Nothing,
            first_grid: None,
            is_object: false,
            rules: Vec::new(),
        }
    }

    pub fn path(&self) -> String {
        if self.parent.is_empty() { self.key.clone() } else { format!("{}.{}", self.parent, self.key) }
    }
}

/// Whether a string has a grid in it, even a damaged one or one in prose.
fn has_grid(string: &[u8]) -> bool {
    other_size(bare(string)).is_some()
        || spells_variant(string)
        || has_room_for_a_grid(string)
            && (Notation::default().resembles_puzzle(string)
                || Notation::of_any_size().puzzle_in_prose(string).is_some())
}

fn is_list_of_one(grid: &[u8]) -> bool {
    let mut items = 0;
    members_by_key(grid, |_, _| items += 1);
    grid[0] == b'[' && items == 1 && Chat::of(grid).is_none()
}

/// Passes the next value, and adds the collections in it.
pub(crate) fn explore(
    scanner: &mut Scanner<'_>,
    keys: &mut Vec<String>,
    found: &mut Vec<Collection>,
) -> io::Result<Holds> {
    let is_container = matches!(scanner.peek()?, Some(b'[' | b'{'));
    let is_grid = |value: &[u8]| {
        if is_container {
            any_grid(value).is_some()
                || spells_variant(value)
                || value[0] == b'[' && Chat::of(value).is_some()
        } else {
            has_grid(value)
        }
    };
    let short = scanner.short_value(if is_container { LONGEST_GRID } else { 8 * LONGEST_GRID })?;
    let is_layout = |value: &[u8]| {
        keys.last().is_some_and(|key| names_a_layout(key.as_bytes())) && geometry_of_layout(value).is_some()
    };
    if let Some(value) = short.filter(|value| is_grid(value) || is_layout(value)) {
        // Beside other lists of puzzles, a list of one is a set too.
        if is_list_of_one(value) {
            let (first_grid, start) = (any_grid(value), scanner.position);
            found.push(Collection { first_grid, len: 1, holds: Holds::Grids, ..Collection::at(keys, start) });
        }
        return scanner.skip().map(|()| Holds::Grid);
    }
    if !is_container || keys.len() > DEEPEST {
        return scanner.skip().map(|()| Holds::Nothing);
    }
    let (start, found_before) = (scanner.position, found.len());
    let (mut container, mut first_grid) = (scanner.enter()?, None);
    let mut members = Tally { are_numbered: true, ..Tally::default() };
    let mut rules = Vec::new();
    while scanner.next_member(&mut container)? {
        let is_list =
            !container.is_object || members.are_numbered || members.grids + members.records >= MANY_GRIDS;
        if is_list && container.len > SAMPLE_RECORDS as u64 {
            scanner.skip()?;
            continue;
        }
        if first_grid.is_none() {
            first_grid = scanner.short_value(LONGEST_GRID)?.and_then(any_grid);
        }
        let stated = stated_rules(scanner, &container.key)?;
        let known = found.len();
        keys.push(container.key.clone());
        let holds = explore(scanner, keys, found)?;
        keys.pop();
        match (stated, holds, &mut found[known..]) {
            (Some(value), Holds::Nothing | Holds::Grid, _) => rules.push((container.key.clone(), value)),
            (None, Holds::Nothing | Holds::Record, [.., inner]) if container.is_object => {
                rules.append(&mut inner.rules)
            }
            _ => {}
        }
        members.add(&container.key, holds, container.is_object);
    }
    let holds = members.verdict(container.is_object);
    if holds != Holds::Collections {
        found.truncate(found_before);
    }
    let (len, is_object) = (container.len, container.is_object);
    found.push(Collection { len, holds, first_grid, is_object, rules, ..Collection::at(keys, start) });
    Ok(holds)
}

/// The next value, if its key and its content say that it may state rules.
fn stated_rules(scanner: &mut Scanner<'_>, key: &str) -> io::Result<Option<Vec<u8>>> {
    let Some(field) = RuleField::named(key) else { return Ok(None) };
    let value = scanner.short_value(MAX_RECORD)?;
    Ok(value.filter(|value| field.may_hold_rules(key, value)).map(Vec::from))
}

#[derive(Default)]
struct Tally {
    seen: u64,
    grids: u64,
    records: u64,
    collections: u64,
    /// Their keys are row numbers, as a data frame's are.
    are_numbered: bool,
    has_named_grid: bool,
}

impl Tally {
    fn add(&mut self, key: &str, holds: Holds, is_in_object: bool) {
        self.seen += 1;
        self.are_numbered &= key.bytes().all(|byte| byte.is_ascii_digit());
        self.has_named_grid |= holds == Holds::Grid && Name::of(key).is_grid();
        match holds {
            Holds::Nothing => {}
            Holds::Grid => self.grids += 1,
            Holds::Record => self.records += 1,
            // In a list, a puzzle and its solution may be a pair.
            _ if !is_in_object => self.records += 1,
            _ => self.collections += 1,
        }
    }

    fn verdict(&self, is_object: bool) -> Holds {
        let is_list = !is_object || self.are_numbered;
        let is_map_of_grids = self.grids >= MANY_GRIDS && self.grids * 10 >= self.seen * 9;
        if is_map_of_grids || is_list && self.grids >= self.records.max(1) {
            Holds::Grids
        } else if self.records > 0 && (is_list || self.records == self.seen && self.records > 1) {
            Holds::Records
        } else if self.collections > 0 && !self.has_named_grid {
            Holds::Collections
        } else if self.grids + self.records > 0 {
            Holds::Record
        } else {
            Holds::Nothing
        }
    }
}
