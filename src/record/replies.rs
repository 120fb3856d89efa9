//! Which field holds a model's replies, and reading them from it.

use std::borrow::Cow;

use super::chat::Chat;
use super::columns::GridField;
use super::json::{json_text, member, members};
use super::names::Name;
use super::options::{ReadOptions, Request};
use super::profile::is_number_or_flag;
use super::sample::{Sample, guess_field};
use super::schema::list_columns;
use crate::error::Refusal;
use crate::puzzle::{Reply, bare};

/// A field that may hold the replies.
#[derive(Clone, Copy)]
pub(super) struct ReplyField {
    pub column: usize,
    pub is_chat: bool,
    is_named: bool,
    has_grids: bool,
}

impl ReplyField {
    fn at(sample: Sample<'_>, column: usize, options: &ReadOptions) -> Option<ReplyField> {
        let (name, values) = (Name::of(sample.name(column)), sample.column(column));
        let is_chat = values.iter().any(|value| Chat::of(value).is_some_and(|chat| chat.reply().is_some()));
        if !is_chat && !name.mentions_reply {
            return None;
        }
        let has_grids = guess_field(&values, options).is_some();
        let has_text = values.iter().any(|value| !bare(value).is_empty() && !is_number_or_flag(bare(value)));
        let is_named = name.mentions_reply && (has_grids || name.ends_in_reply && has_text);
        (is_chat || is_named).then_some(ReplyField { column, is_chat, is_named, has_grids })
    }

    pub fn rule(self) -> &'static str {
        if self.is_chat { "assistant's message" } else { "model's name" }
    }
}

/// The likeliest fields. More than one is a tie.
pub(super) fn reply_fields(sample: Sample<'_>, options: &ReadOptions) -> Vec<ReplyField> {
    let mut fields: Vec<ReplyField> =
        (0..sample.names.len()).filter_map(|column| ReplyField::at(sample, column, options)).collect();
    let rank = |field: &ReplyField| (field.has_grids, field.is_named);
    let highest = fields.iter().map(rank).max();
    fields.retain(|field| Some(rank(field)) == highest);
    fields
}

/// The reply in a field's text, which may be JSON.
pub(super) fn reply_in(text: &[u8]) -> Reply {
    match Chat::last_inside(text) {
        Some(chat) => Reply::new(&chat.reply().unwrap_or_default()),
        None => Reply::new(&unescaped(text)),
    }
}

/// A JSON list or object that has escapes gives its values, each on a line.
fn unescaped(text: &[u8]) -> Cow<'_, [u8]> {
    if !matches!(text, [b'[' | b'{', ..]) || !text.contains(&b'\\') {
        return text.into();
    }
    let mut lines = Vec::new();
    let parsed = members(text, |_, value| {
        lines.push(if value.starts_with(b"\"") { json_text(value) } else { unescaped(value) });
    });
    if parsed.is_ok() { lines.join(&b'\n').into() } else { text.into() }
}

/// The reply that some steps lead to in each item of a list.
pub(super) fn replies_in(list: &[u8], steps: &[String]) -> Vec<Reply> {
    let mut replies = Vec::new();
    let _ = members(list, |_, item| {
        replies.push(reply_in(&json_text(steps.iter().fold(item, |json, step| member(json, step)))));
    });
    replies
}

/// The field that is scored, and the rule that chose it.
pub(super) fn detect_reply(
    sample: Sample<'_>,
    request: &Request,
) -> Result<(GridField, Option<&'static str>), Refusal> {
    let replies = reply_fields(sample, &request.options);
    match replies[..] {
        [only] => return Ok((sample.field_from(only.column, &request.options), Some(only.rule()))),
        [] => {}
        _ => {
            return Err(Refusal::AmbiguousAnswer(list_columns(
                sample.names,
                replies.iter().map(|reply| reply.column),
            )));
        }
    }
    // A file of predictions has no puzzles, so its only grids are no labels, whatever their name.
    match sample.grid_fields(&request.options)[..] {
        [(only, _)] if request.needs.only_replies => Ok((only, Some("only grids"))),
        _ if sample.rows.is_empty() => Ok((GridField::single(sample.width()), None)),
        _ => Err(Refusal::NoReply),
    }
}
