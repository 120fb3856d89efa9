//! Which field holds a model's replies, and reading them from it.

use gridmill_core::score::Reply;
use gridmill_core::text::bare;

use super::blocks::{are_blocks, spoken};
use super::chat::Chat;
use super::columns::GridField;
use super::json::{json_text, member, members};
use super::names::Name;
use super::options::{ReadOptions, Request};
use super::rule_names::RuleField;
use super::schema::list_columns;
use crate::detect::columns::profile::is_number_or_flag;
use crate::detect::columns::sample::{Sample, guess_field};
use crate::error::Refusal;

/// A field that may hold the replies.
#[derive(Clone, Copy)]
pub(crate) struct ReplyField {
    pub column: usize,
    pub is_chat: bool,
    /// The sample has no value in it.
    pub is_empty: bool,
}

impl ReplyField {
    /// The name decides. A model may have failed on every record of the sample, so the field need not hold a grid.
    fn at(sample: Sample<'_>, column: usize, options: &ReadOptions) -> Option<ReplyField> {
        let name = Name::of(sample.name(column));
        let values = sample.column(column);
        let is_empty = values.iter().all(|value| bare(value).is_empty());
        if name.is_label || is_empty && sample.has_fields_inside(column) {
            return None;
        }
        let has_reply = |chat: Chat<'_>| chat.reply().is_some() && !chat.opens_thinking();
        let is_chat = values.iter().any(|value| Chat::of(value).is_some_and(has_reply));
        let is_named = name.mentions_reply
            && (name.ends_in_reply && (is_empty || has_text(&values))
                || values.iter().any(|value| are_blocks(value))
                || guess_field(&values, options).is_some());
        (is_chat || is_named).then_some(ReplyField { column, is_chat, is_empty })
    }

    pub fn rule(self) -> &'static str {
        if self.is_chat { "assistant's message" } else { "model's name" }
    }
}

fn has_text(values: &[&[u8]]) -> bool {
    values.iter().any(|value| !bare(value).is_empty() && !is_number_or_flag(bare(value)))
}

/// Every field that could be the reply.
pub(crate) fn reply_fields(sample: Sample<'_>, options: &ReadOptions) -> Vec<ReplyField> {
    (0..sample.names.len()).filter_map(|column| ReplyField::at(sample, column, options)).collect()
}

/// The field that is scored, and the rule that chose it.
pub(crate) fn detect_reply(
    sample: Sample<'_>,
    request: &Request,
) -> Result<(GridField, Option<&'static str>), Refusal> {
    let options = &request.options;
    let ambiguous = |columns: Vec<usize>| Refusal::AmbiguousAnswer(list_columns(sample.names, columns));
    let replies = reply_fields(sample, options);
    let (at, rule) = match replies[..] {
        [only] => (sample.field_from(only.column, options), only.rule()),
        [] if sample.rows.is_empty() => return Ok((GridField::single(sample.width()), None)),
        [] => (only_grids(sample, request).ok_or(Refusal::NoReply)?, "only grids"),
        _ => return Err(ambiguous(replies.iter().map(|reply| reply.column).collect())),
    };
    // A field such as `output` may be the label, if the reply has a name that says little.
    if !Name::of(sample.name(at.column)).is_reply()
        && let Some(rival) =
            (0..sample.names.len()).find(|&other| other != at.column && may_be_reply(sample, other, options))
    {
        return Err(ambiguous(vec![at.column, rival]));
    }
    Ok((at, Some(rule)))
}

/// In a file of predictions, the one field with grids is the reply, unless it has a label's name.
fn only_grids(sample: Sample<'_>, request: &Request) -> Option<GridField> {
    let [(only, _)] = sample.grid_fields(&request.options)[..] else { return None };
    let name = Name::of(sample.name(only.column));
    (request.needs.reads_predictions() && !name.is_label && !name.is_thinking).then_some(only)
}

/// Whether a field that has no reply's name could still be the reply. It has full grids and no label's name, or it has
/// text without grids under a name such as `text`.
fn may_be_reply(sample: Sample<'_>, column: usize, options: &ReadOptions) -> bool {
    let name = Name::of(sample.name(column));
    let values = sample.column(column);
    if name.is_system_prompt || !has_text(&values) || values.iter().any(|value| Chat::of(value).is_some()) {
        return false;
    }
    match guess_field(&values, options) {
        Some(guess) => {
            let is_other_grid =
                name.is_label || name.is_thinking || RuleField::named(sample.name(column)).is_some();
            !is_other_grid && guess.puzzles().iter().all(|grid| grid.is_full())
        }
        None => name.is_any_text,
    }
}

/// The reply in a field's text, which may be JSON.
pub(crate) fn reply_in(text: &[u8]) -> Reply {
    match Chat::last_inside(text) {
        Some(chat) => Reply::new(&chat.reply().unwrap_or_default()),
        None => Reply::new(&spoken(text)),
    }
}

/// The reply that some steps lead to in each item of a list.
pub(crate) fn replies_in(list: &[u8], steps: &[String]) -> Vec<Reply> {
    let mut replies = Vec::new();
    let _ = members(list, |_, item| {
        replies.push(reply_in(&json_text(steps.iter().fold(item, |json, step| member(json, step)))));
    });
    replies
}
