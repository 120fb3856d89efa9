//! Fields inside fields, such as `extra.task.board` and `messages.-1.content`, in JSON and in Arrow alike.

use std::collections::HashMap;

use gridmill_core::text::{Notation, bare};
use gridmill_core::variant::spelling::looks_like_regions;
use gridmill_core::{Puzzle, Shape};

use super::sample::guess_field;
use crate::cells::likeliest_blank;
use crate::record::json::{member, members_by_key, unless_null};
use crate::record::variants::{geometry_of_layout, names_a_layout, spells_variant};
use crate::record::{Chat, Column, Name, Request, RuleField, are_blocks};

/// A longer list is one field, whatever it holds.
const LONGEST_LIST: usize = 16;

/// A list of cells is shorter than this, however it is indented.
pub(crate) const LONGEST_GRID: usize = 1 << 13;

/// The values that are looked at to tell a grid from a list of other things.
const FEW_VALUES: usize = 5;

#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub column: usize,
    /// The keys that lead to it from there, or the indices in lists. -1 is the last.
    pub steps: Vec<String>,
    /// Its column is no field itself, or a grid would be read or rearranged twice. A chat stays one.
    pub hides_column: bool,
}

impl Path {
    pub fn of_column(column: usize) -> Path {
        Path { column, steps: Vec::new(), hides_column: true }
    }

    pub fn name(&self, keys: &[String]) -> String {
        format!("{}.{}", keys[self.column], self.steps.join("."))
    }

    /// Its value inside that of its column, or nothing.
    pub fn find<'a>(&self, outer: &'a [u8]) -> &'a [u8] {
        self.steps.iter().fold(outer, |json, step| member(json, step))
    }
}

/// The paths that hold grids in a sample of JSON values, and those that the user has named.
pub(crate) fn inner_paths(keys: &[String], columns: &[Vec<&[u8]>], request: &Request) -> Vec<Path> {
    let options = &request.options;
    let hinted = request.hints.as_ref().map(|hints| &hints.column);
    let named = [&options.column, &options.answer, &options.group_by, &options.key, &options.regions]
        .into_iter()
        .chain(hinted)
        .flatten();
    let named: Vec<&str> = named
        .filter_map(|column| if let Column::Name(name) = column { Some(name.as_str()) } else { None })
        .collect();
    let mut paths = Vec::new();
    for (column, (key, values)) in keys.iter().zip(columns).enumerate() {
        if !named.contains(&key.as_str()) && !is_one_field(key, values, request) {
            add_grid_paths(values, &mut Path::of_column(column), request, &mut paths);
        }
        for inside in named.iter().filter_map(|name| name.strip_prefix(key)?.strip_prefix('.')) {
            let steps = inside.split('.').map(String::from).collect();
            let path = Path { column, steps, hides_column: !are_chats(values, request) };
            let is_new = paths.iter().all(|known| known.name(keys) != path.name(keys));
            if is_new && values.iter().any(|value| !path.find(value).is_empty()) {
                paths.push(path);
            }
        }
    }
    paths
}

/// `values` are those at a path.
pub(crate) fn add_grid_paths(values: &[&[u8]], path: &mut Path, request: &Request, found: &mut Vec<Path>) {
    let long: Vec<&[u8]> =
        values.iter().copied().filter(|value| value.len() >= Shape::TINY.cells()).collect();
    if are_chats(&long, request) || long.iter().take(FEW_VALUES).any(|value| spells_variant(value)) {
        return found.extend((!path.steps.is_empty()).then(|| path.clone()));
    }
    let (options, found_before) = (&request.options, found.len());
    if !long.iter().take(FEW_VALUES).any(|value| is_any_grid(value)) {
        let members = values_by_key(&long);
        let has_cages = members.iter().any(|(key, _)| RuleField::named(key) == Some(RuleField::Cages));
        for (key, inner) in members {
            let is_layout = names_a_layout(key.as_bytes())
                && inner.iter().any(|value| geometry_of_layout(value).is_some())
                || inner.iter().any(|value| looks_like_regions(bare(value)));
            let are_sums = has_cages && RuleField::named(&key) == Some(RuleField::Sums);
            let is_whole = is_one_field(&key, &inner, request);
            let is_field = is_layout || are_sums || is_reply(&key, &inner, request);
            path.steps.push(key);
            if is_field {
                found.push(path.clone());
            } else if !is_whole {
                add_grid_paths(&inner, path, request, found);
            }
            path.steps.pop();
        }
    }
    let is_leaf =
        !path.steps.is_empty() && found.len() == found_before && !long.iter().any(|value| value[0] == b'{');
    let is_damaged = |value: &&[u8]| options.notation().is_damaged_grid(value);
    if is_leaf && (guess_field(values, options).is_some() || long.first().is_some_and(is_damaged)) {
        found.push(path.clone());
    }
}

/// Whether a member is not searched for grids, because it holds rules, or one reply in several blocks.
fn is_one_field(key: &str, values: &[&[u8]], request: &Request) -> bool {
    let holds_rules = |kind: RuleField| {
        let are_rules = |value: &&[u8]| kind.may_hold_rules(key, value) && !spells_variant(value);
        kind != RuleField::Words && values.iter().any(are_rules)
    };
    RuleField::named(key).is_some_and(holds_rules)
        || request.needs.judges()
            && Name::of(key).mentions_reply
            && values.iter().any(|value| are_blocks(value))
}

/// Whether a member may be the reply that is scored, even if no record of the sample has a grid there.
fn is_reply(key: &str, values: &[&[u8]], request: &Request) -> bool {
    let name = Name::of(key);
    let is_text = |value: &&[u8]| name.mentions_reply && name.ends_in_reply && value.starts_with(b"\"");
    request.needs.reads_replies()
        && values.iter().any(|value| is_text(value) || !name.is_prompt && are_blocks(value))
}

/// To a job that judges answers, a chat is one field, however many messages it has.
fn are_chats(values: &[&[u8]], request: &Request) -> bool {
    request.needs.judges() && values.iter().any(|value| Chat::of(value).is_some())
}

/// The members of some objects and short lists, in the order in which their keys are met.
fn values_by_key<'a>(values: &[&'a [u8]]) -> Vec<(String, Vec<&'a [u8]>)> {
    let (mut by_key, mut places) = (Vec::new(), HashMap::new());
    for value in values.iter().filter(|value| matches!(value[0], b'[' | b'{')) {
        let mut own = Vec::new();
        members_by_key(value, |key, inner| {
            own.push((String::from_utf8_lossy(key).into_owned(), unless_null(inner)))
        });
        if value[0] == b'[' && own.len() > LONGEST_LIST {
            continue;
        }
        for (key, inner) in own {
            let place = *places.entry(key).or_insert_with_key(|key| {
                by_key.push((key.clone(), Vec::new()));
                by_key.len() - 1
            });
            by_key[place].1.push(inner);
        }
    }
    by_key
}

/// The grid that a JSON value is, where the notation is not yet known.
pub(crate) fn any_grid(json: &[u8]) -> Option<Puzzle> {
    let any_size = Notation::of_any_size();
    let is_list = json.starts_with(b"[") && json.len() <= LONGEST_GRID && !json.contains(&b'{');
    let with_other_blank = || any_size.clone().with_blank(likeliest_blank(&[json])).whole(json);
    let grid = any_size.whole(json).or_else(|| if is_list { with_other_blank() } else { None })?;
    // Sixteen 4x4 puzzles are as many cells as one 16x16.
    (grid.shape().side() < 16 || grid.cells().iter().any(|&digit| digit > 4)).then_some(grid)
}

pub(crate) fn is_any_grid(json: &[u8]) -> bool {
    any_grid(json).is_some()
}
