//! Walking through a JSON document, to find the arrays and objects that might be its records.

use std::io;

use gridmill_core::Puzzle;

use super::holds::{Holds, Tally, is_one_grid};
use crate::cells::{LONGEST_GRID, any_grid};
use crate::formats::text::json::scanner::{Position, Scanner};
use crate::formats::text::json::zipped::SharedMember;
use crate::io::MAX_RECORD;
use crate::record::json::members_by_key;
use crate::record::variants::{cage_list, is_layout, names_a_layout};
use crate::record::{Chat, RuleField, SAMPLE_RECORDS};

/// How far inside a document records are looked for. The walk recurses, so this also bounds its stack.
const DEEPEST: usize = 32;

/// The longest string that is searched for a grid. A prompt may have pages of text around one.
const LONGEST_PROSE: usize = 8 * LONGEST_GRID;

/// An array or object that might be the records, or one of their columns.
pub(super) struct Collection {
    /// The keys that lead to the object that it is in, joined by dots.
    pub parent: String,
    pub key: String,
    pub start: Position,
    pub len: u64,
    pub holds: Holds,
    /// The first of its members that is a grid and nothing else.
    pub first_grid: Option<Puzzle>,
    pub is_object: bool,
    /// Its members that may state rules, with those inside members that hold no puzzles.
    pub rules: Vec<SharedMember>,
}

impl Collection {
    /// An empty array at the end of some keys.
    fn at(keys: &[String], start: Position) -> Collection {
        let parents = keys.len().saturating_sub(1);
        Collection {
            parent: keys[..parents].join("."),
            key: keys.last().cloned().unwrap_or_default(),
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

/// A walk through a value.
#[derive(Default)]
pub(super) struct Explorer {
    /// The keys that lead to the place that has been reached.
    keys: Vec<String>,
    /// The collections that have been passed. Each comes after those inside it.
    pub found: Vec<Collection>,
}

impl Explorer {
    /// Passes the next value, and adds the collections in it.
    pub fn explore(&mut self, scanner: &mut Scanner<'_>) -> io::Result<Holds> {
        let is_container = scanner.is_at_container()?;
        let start = scanner.position;
        if self.is_at_layout(scanner)? {
            scanner.skip()?;
            return Ok(Holds::Grid);
        }
        let longest = if is_container { LONGEST_GRID } else { LONGEST_PROSE };
        if let Some(value) = scanner.short_value(longest)?
            && is_one_grid(value)
        {
            // Beside other lists of puzzles, a list of one is a set too.
            if is_list_of_one(value) {
                let list = Collection::at(&self.keys, start);
                self.found.push(Collection {
                    first_grid: any_grid(value),
                    len: 1,
                    holds: Holds::Grids,
                    ..list
                });
            }
            scanner.skip()?;
            return Ok(Holds::Grid);
        }
        if !is_container || self.keys.len() > DEEPEST {
            scanner.skip()?;
            return Ok(Holds::Nothing);
        }
        self.explore_members(scanner)
    }

    /// Whether the next value has a label for each cell or lists cages, under a key such as `cages`. In a data frame, that
    /// is the key of the whole column.
    fn is_at_layout(&self, scanner: &mut Scanner<'_>) -> io::Result<bool> {
        Ok(match &self.keys[..] {
            [.., key] if names_a_layout(key.as_bytes()) => {
                scanner.short_value(MAX_RECORD)?.is_some_and(is_layout)
            }
            [.., column, _] if names_a_layout(column.as_bytes()) => {
                scanner.short_value(MAX_RECORD)?.and_then(cage_list).is_some()
            }
            _ => false,
        })
    }

    fn explore_members(&mut self, scanner: &mut Scanner<'_>) -> io::Result<Holds> {
        let found_before = self.found.len();
        let mut collection = Collection::at(&self.keys, scanner.position);
        let mut container = scanner.enter()?;
        collection.is_object = container.is_object;
        let mut tally = Tally::new(container.is_object);
        while scanner.next_member(&mut container)? {
            if tally.is_uniform() && container.len > SAMPLE_RECORDS as u64 {
                scanner.skip()?;
            } else {
                tally.add(&container.key, self.explore_member(scanner, &container.key, &mut collection)?);
            }
        }
        let holds = tally.verdict();
        if holds != Holds::Collections {
            self.found.truncate(found_before);
        }
        self.found.push(Collection { len: container.len, holds, ..collection });
        Ok(holds)
    }

    /// Passes one member of a collection, and notes any first grid or rules that it has.
    fn explore_member(
        &mut self,
        scanner: &mut Scanner<'_>,
        key: &str,
        collection: &mut Collection,
    ) -> io::Result<Holds> {
        if collection.first_grid.is_none() {
            collection.first_grid = scanner.short_value(LONGEST_GRID)?.and_then(any_grid);
        }
        let stated = stated_rules(scanner, key)?;
        let found_before = self.found.len();
        self.keys.push(key.into());
        let holds = self.explore(scanner)?;
        self.keys.pop();
        if let Some(json) = stated {
            if matches!(holds, Holds::Nothing | Holds::Grid) {
                collection.rules.push(SharedMember { key: key.into(), json });
            }
        } else if collection.is_object
            && matches!(holds, Holds::Nothing | Holds::Record)
            && let Some(member) = self.found[found_before..].last_mut()
        {
            // Rules inside a member such as `meta` are those of the object around it.
            collection.rules.append(&mut member.rules);
        }
        Ok(holds)
    }
}

fn is_list_of_one(grid: &[u8]) -> bool {
    let mut items = 0;
    members_by_key(grid, |_, _| items += 1);
    grid[0] == b'[' && items == 1 && Chat::of(grid).is_none()
}

/// The next value, if its key and its content say that it may state rules.
fn stated_rules(scanner: &mut Scanner<'_>, key: &str) -> io::Result<Option<Vec<u8>>> {
    let Some(field) = RuleField::named(key) else { return Ok(None) };
    let value = scanner.short_value(MAX_RECORD)?;
    Ok(value.filter(|value| field.may_hold_rules(key, value)).map(Vec::from))
}
