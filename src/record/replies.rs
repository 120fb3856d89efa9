//! Reading a model's replies from their field.

use gridmill_core::score::Reply;

use super::blocks::spoken;
use super::chat::Chat;
use super::json::{json_text, member_at, members};

/// The reply in a field's text, which may be JSON.
pub(super) fn reply_in(text: &[u8]) -> Reply {
    match Chat::last_inside(text) {
        Some(chat) => Reply::new(&chat.reply().unwrap_or_default()),
        None => Reply::new(&spoken(text)),
    }
}

/// The reply that some steps lead to in each item of a list.
pub(super) fn replies_in(list: &[u8], steps: &[String]) -> Vec<Reply> {
    let mut replies = Vec::new();
    let _ = members(list, |_, item| replies.push(reply_in(&json_text(member_at(item, steps)))));
    replies
}
