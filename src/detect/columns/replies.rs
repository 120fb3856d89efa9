//! Finding the field that holds a model's replies.

use gridmill_core::text::bare;

use super::profile::is_number_or_flag;
use super::sample::{Sample, guess_field};
use crate::error::Refusal;
use crate::record::{Chat, GridField, ReadOptions, Request, RuleField, are_blocks};

/// A field that may hold the replies.
#[derive(Clone, Copy)]
pub(super) struct ReplyField {
    pub column: usize,
    pub is_chat: bool,
    /// The sample has no value in it.
    pub is_empty: bool,
}

impl ReplyField {
    /// The name decides. A model may have failed on every record of the sample, so the field need not hold a grid.
    fn at(sample: Sample<'_>, column: usize, options: &ReadOptions) -> Option<ReplyField> {
        let name = sample.meaning(column);
        let is_empty = sample.is_empty(column);
        if name.is_label || (is_empty && sample.has_fields_inside(column)) {
            return None;
        }
        let has_reply = |chat: Chat<'_>| chat.reply().is_some() && !chat.opens_thinking();
        let is_chat = sample.values(column).filter_map(Chat::of).any(has_reply);
        // A name such as `response_id` only mentions a reply, so its values must look like one.
        let fits_its_name = || {
            (name.ends_in_reply && (is_empty || has_text(sample, column)))
                || sample.values(column).any(are_blocks)
                || guess_field(&sample.column(column), options).is_some()
        };
        let is_reply = is_chat || (name.mentions_reply && fits_its_name());
        is_reply.then_some(ReplyField { column, is_chat, is_empty })
    }

    pub fn detection_rule(self) -> &'static str {
        if self.is_chat { "assistant's message" } else { "model's name" }
    }
}

fn has_text(sample: Sample<'_>, column: usize) -> bool {
    sample.values(column).map(bare).any(|value| !value.is_empty() && !is_number_or_flag(value))
}

/// Every field that could be the reply.
pub(super) fn reply_fields(sample: Sample<'_>, options: &ReadOptions) -> Vec<ReplyField> {
    (0..sample.names.len()).filter_map(|column| ReplyField::at(sample, column, options)).collect()
}

/// The field whose replies are scored.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct ScoredField {
    pub at: GridField,
    /// The rule that chose the field. An input without records needs none.
    pub detection_rule: Option<&'static str>,
}

pub(super) fn detect_reply(sample: Sample<'_>, request: &Request) -> Result<ScoredField, Refusal> {
    let options = &request.options;
    let replies = reply_fields(sample, options);
    let (at, rule) = match replies[..] {
        [only] => (sample.field_from(only.column, options), only.detection_rule()),
        [] if sample.rows.is_empty() => {
            return Ok(ScoredField { at: GridField::single(sample.width()), detection_rule: None });
        }
        [] => (only_field_with_grids(sample, request).ok_or(Refusal::NoReply)?, "only grids"),
        _ => return Err(Refusal::AmbiguousAnswer(sample.list(replies.iter().map(|reply| reply.column)))),
    };
    // A field such as `output` may be the label, if the reply has a name that says little.
    if !sample.meaning(at.column).is_reply() {
        let mut others = (0..sample.names.len()).filter(|&other| other != at.column);
        if let Some(rival) = others.find(|&other| may_be_unnamed_reply(sample, other, options)) {
            return Err(Refusal::AmbiguousAnswer(sample.list([at.column, rival])));
        }
    }
    Ok(ScoredField { at, detection_rule: Some(rule) })
}

/// In a file of predictions, the one field with grids is the reply, unless its name says that it is something else.
fn only_field_with_grids(sample: Sample<'_>, request: &Request) -> Option<GridField> {
    let [(only, _)] = sample.grid_fields(&request.options)[..] else { return None };
    let name = sample.meaning(only.column);
    let is_reply = request.needs.reads_predictions() && !name.is_label && !name.is_thinking;
    is_reply.then_some(only)
}

/// Whether a field that has no reply's name could still be the reply. It has full grids and no label's name, or it has
/// text without grids under a name such as `text`.
fn may_be_unnamed_reply(sample: Sample<'_>, column: usize, options: &ReadOptions) -> bool {
    let name = sample.meaning(column);
    let has_chats = || sample.values(column).any(|value| Chat::of(value).is_some());
    if name.is_system_prompt || !has_text(sample, column) || has_chats() {
        return false;
    }
    let Some(guess) = guess_field(&sample.column(column), options) else { return name.is_any_text };
    let is_other_grid = name.is_label || name.is_thinking || RuleField::named(sample.name(column)).is_some();
    !is_other_grid && guess.puzzles().iter().all(|grid| grid.is_full())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::columns::testing::{PUZZLE, SOLUTION, Table, request};
    use crate::record::WantedAnswers::{self, Predictions, Replies};

    fn detect(answers: WantedAnswers, fields: &[(&str, &str)]) -> Result<(usize, &'static str), Refusal> {
        let reply = detect_reply(Table::of(fields).sample(), &request(answers))?;
        Ok((reply.at.column, reply.detection_rule.unwrap()))
    }

    #[test]
    fn a_name_outranks_right_answers() {
        let fields = [("solution", SOLUTION), ("response_id", "abc"), ("response", "I give up")];
        assert_eq!(detect(Replies, &fields), Ok((2, "model's name")));
    }

    #[test]
    fn a_chat_is_the_reply_if_the_assistant_speaks() {
        let chat = |role| format!(r#"[{{"role": "{role}", "content": "Hello"}}]"#);
        assert_eq!(detect(Replies, &[("a", &chat("assistant"))]), Ok((0, "assistant's message")));
        assert_eq!(detect(Replies, &[("a", &chat("user"))]), Err(Refusal::NoReply));
    }

    #[test]
    fn the_only_grids_are_the_reply_in_predictions_alone() {
        assert_eq!(detect(Predictions, &[("id", "1"), ("a", SOLUTION)]), Ok((1, "only grids")));
        assert_eq!(detect(Predictions, &[("solution", SOLUTION)]), Err(Refusal::NoReply));
        assert_eq!(detect(Replies, &[("a", SOLUTION)]), Err(Refusal::NoReply));
    }

    #[test]
    fn a_field_named_output_is_the_reply_only_without_a_rival() {
        assert_eq!(detect(Replies, &[("a", PUZZLE), ("output", SOLUTION)]), Ok((1, "model's name")));
        for rival in [("a", SOLUTION), ("text", "I give up")] {
            assert!(matches!(
                detect(Replies, &[rival, ("output", SOLUTION)]),
                Err(Refusal::AmbiguousAnswer(_))
            ));
        }
    }
}
