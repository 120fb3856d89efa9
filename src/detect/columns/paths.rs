//! Finding the fields inside fields, such as `extra.task.board` and `messages.-1.content`, in JSON and in Arrow alike.

use std::collections::HashMap;

use gridmill_core::Shape;
use gridmill_core::text::bare;
use gridmill_core::variant::spelling::looks_like_regions;

use super::sample::guess_field;
use super::variant_rules::is_only_rules;
use crate::cells::is_any_grid;
use crate::record::json::{members_by_key, unless_null};
use crate::record::variants::{is_layout, is_unreadable_variant, names_a_layout, spells_variant};
use crate::record::{Chat, Column, Name, Path, ReadOptions, Request, RuleField, are_blocks};

/// A longer list is one field, whatever it holds.
const LONGEST_LIST: usize = 16;

/// So many values are looked at to tell a grid from a list of other things.
const FEW_VALUES: usize = 5;

/// The values that some objects or lists have under one key.
struct Member<'a> {
    key: String,
    values: Vec<&'a [u8]>,
}

/// The paths that hold grids in a sample of JSON values, and those that the user has named.
pub(crate) fn inner_paths(keys: &[String], columns: &[Vec<&[u8]>], request: &Request) -> Vec<Path> {
    let named = named_columns(request);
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

/// The names of all the columns that the options mention.
fn named_columns(request: &Request) -> Vec<&str> {
    let ReadOptions { column, answer, group_by, key, regions, .. } = &request.options;
    let hinted = request.hints.as_ref().map(|hints| &hints.column);
    let mut names = Vec::new();
    for option in [column, answer, group_by, key, regions].into_iter().chain(hinted) {
        if let Some(Column::Name(name)) = option {
            names.push(name.as_str());
        }
    }
    names
}

/// Adds the fields at a path or below it to `found`. `values` are the sample's values at that path.
pub(crate) fn add_grid_paths(values: &[&[u8]], path: &mut Path, request: &Request, found: &mut Vec<Path>) {
    let long: Vec<&[u8]> =
        values.iter().copied().filter(|value| value.len() >= Shape::TINY.cells()).collect();
    let first = &long[..long.len().min(FEW_VALUES)];
    let is_column = path.steps.is_empty();
    let is_variant = |value: &&[u8]| spells_variant(value) || is_unreadable_variant(value);
    if are_chats(&long, request) || first.iter().any(is_variant) {
        if !is_column {
            found.push(path.clone());
        }
        return;
    }
    let found_before = found.len();
    if !first.iter().any(|value| is_any_grid(value)) {
        add_paths_of_members(&long, path, request, found);
    }
    let has_fields_inside = found.len() > found_before || long.iter().any(|value| value[0] == b'{');
    if is_column || has_fields_inside {
        return;
    }
    let is_damaged = |value: &&[u8]| request.options.notation().is_damaged_grid(value);
    if guess_field(values, &request.options).is_some() || long.first().is_some_and(is_damaged) {
        found.push(path.clone());
    }
}

fn add_paths_of_members(values: &[&[u8]], path: &mut Path, request: &Request, found: &mut Vec<Path>) {
    let members = members_of(values);
    let has_cages = members.iter().any(|member| RuleField::named(&member.key) == Some(RuleField::Cages));
    for member in members {
        let are_sums = has_cages && RuleField::named(&member.key) == Some(RuleField::Sums);
        path.steps.push(member.key.clone());
        if are_sums || has_layouts(&member) || is_reply(&member, request) {
            found.push(path.clone());
        } else if !is_one_field(&member.key, &member.values, request) {
            add_grid_paths(&member.values, path, request, found);
        }
        path.steps.pop();
    }
}

/// Whether a member has a label for each cell, as regions and cages do, or lists cages.
fn has_layouts(Member { key, values }: &Member<'_>) -> bool {
    let is_named = names_a_layout(key.as_bytes());
    values.iter().any(|value| looks_like_regions(bare(value)) || (is_named && is_layout(value)))
}

/// Whether a member may be the reply that is scored, even if no record of the sample has a grid there.
fn is_reply(Member { key, values }: &Member<'_>, request: &Request) -> bool {
    if !request.needs.reads_replies() {
        return false;
    }
    let name = Name::of(key);
    let is_named = name.mentions_reply && name.ends_in_reply;
    values
        .iter()
        .any(|value| (is_named && value.starts_with(b"\"")) || (!name.is_prompt && are_blocks(value)))
}

/// Whether a member is not searched for grids, because it holds a variant's rules, or one reply in several blocks.
fn is_one_field(key: &str, values: &[&[u8]], request: &Request) -> bool {
    if let Some(kind) = RuleField::named(key)
        && values.iter().any(|value| is_only_rules(kind, key, value))
    {
        return true;
    }
    request.needs.judges() && Name::of(key).mentions_reply && values.iter().any(|value| are_blocks(value))
}

/// To a job that judges answers, a chat is one field, however many messages it has.
fn are_chats(values: &[&[u8]], request: &Request) -> bool {
    request.needs.judges() && values.iter().any(|value| Chat::of(value).is_some())
}

/// The members of some objects and short lists, in the order in which their keys are met.
fn members_of<'a>(values: &[&'a [u8]]) -> Vec<Member<'a>> {
    let mut members = Vec::new();
    let mut index_of_key = HashMap::new();
    for value in values.iter().filter(|value| matches!(value[0], b'[' | b'{')) {
        let mut own = Vec::new();
        members_by_key(value, |key, inner| {
            own.push((String::from_utf8_lossy(key).into_owned(), unless_null(inner)));
        });
        if value[0] == b'[' && own.len() > LONGEST_LIST {
            continue;
        }
        for (key, inner) in own {
            let index = *index_of_key.entry(key).or_insert_with_key(|key| {
                members.push(Member { key: key.clone(), values: Vec::new() });
                members.len() - 1
            });
            members[index].values.push(inner);
        }
    }
    members
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::columns::testing::{PUZZLE, REGIONS, request};
    use crate::record::WantedAnswers;

    /// The names of the fields inside a column `a`. In its value, `GRID` stands for a puzzle.
    fn paths(json: &str, request: &Request) -> Vec<String> {
        let json = json.replace("GRID", &format!("\"{PUZZLE}\""));
        let keys = ["a".to_string()];
        inner_paths(&keys, &[vec![json.as_bytes()]], request).iter().map(|path| path.name(&keys)).collect()
    }

    #[test]
    fn grids_are_found_in_objects_and_short_lists() {
        assert_eq!(paths(r#"{"id": 1, "b": [2, {"c": GRID}]}"#, &Request::default()), ["a.b.1.c"]);
        let long_list = format!("[{}GRID]", "\"word\", ".repeat(LONGEST_LIST));
        assert_eq!(paths(&long_list, &Request::default()), [""; 0]);
    }

    #[test]
    fn layouts_are_fields_and_lists_of_clues_are_not_searched() {
        let json = format!(r#"{{"cages": "{REGIONS}", "sums": [1], "thermos": [GRID]}}"#);
        assert_eq!(paths(&json, &Request::default()), ["a.cages", "a.sums"]);
    }

    #[test]
    fn a_reply_without_a_grid_is_a_field_if_replies_are_scored() {
        let json = r#"{"response": "I give up"}"#;
        assert_eq!(paths(json, &request(WantedAnswers::Replies)), ["a.response"]);
        assert_eq!(paths(json, &Request::default()), [""; 0]);
    }

    #[test]
    fn a_chat_stays_one_field_if_answers_are_judged() {
        let json = r#"[{"role": "user", "content": GRID}]"#;
        assert_eq!(paths(json, &request(WantedAnswers::ToCheck)), [""; 0]);
        assert_eq!(paths(json, &Request::default()), ["a.0.content"]);
    }

    #[test]
    fn a_path_that_an_option_names_is_a_field() {
        let mut request = Request::default();
        request.options.key = Some(Column::Name("a.id".into()));
        assert_eq!(paths(r#"{"id": 1}"#, &request), ["a.id"]);
    }
}
