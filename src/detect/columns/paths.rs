//! Fields inside fields, such as `extra.task.board` and `messages.-1.content`, in JSON and in Arrow alike.

use std::collections::HashMap;

use gridmill_core::Shape;
use gridmill_core::text::bare;
use gridmill_core::variant::spelling::looks_like_regions;

use super::sample::guess_field;
use crate::cells::is_any_grid;
use crate::record::json::{members_by_key, unless_null};
use crate::record::variants::{geometry_of_layout, names_a_layout, spells_variant};
use crate::record::{Chat, Column, Name, Path, Request, RuleField, are_blocks};

/// A longer list is one field, whatever it holds.
const LONGEST_LIST: usize = 16;

/// The values that are looked at to tell a grid from a list of other things.
const FEW_VALUES: usize = 5;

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
