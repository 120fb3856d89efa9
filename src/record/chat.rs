//! A field that holds chat messages, or one message, as JSON.

use std::borrow::Cow;

use super::json::{json_text, member, members};
use crate::puzzle::{Notation, Puzzle};

/// What providers and datasets call the speaker, the two speakers that matter, and what is said.
const ROLE_KEYS: &[&str] = &["role", "from"];
const USERS: &[&[u8]] = &[b"user", b"human"];
const ASSISTANTS: &[&[u8]] = &[b"assistant", b"model", b"gpt"];
const CONTENT_KEYS: &[&str] = &["content", "parts", "value"];

struct Message<'a> {
    role: Cow<'a, [u8]>,
    content: &'a [u8],
}

impl Message<'_> {
    fn is_from(&self, speakers: &[&[u8]]) -> bool {
        speakers.iter().any(|speaker| speaker.eq_ignore_ascii_case(&self.role))
    }

    fn asks_puzzle(&self) -> bool {
        let has_blanks = |grid: Puzzle| !grid.is_full();
        self.is_from(USERS) && Notation::of_any_size().puzzle_in_prose(self.content).is_some_and(has_blanks)
    }
}

pub(crate) struct Chat<'a>(Vec<Message<'a>>);

impl<'a> Chat<'a> {
    pub fn of(json: &'a [u8]) -> Option<Chat<'a>> {
        let mut messages = Vec::new();
        match json {
            [b'{', ..] => messages.extend(message(json)),
            [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"{") => {
                members(json, |_, item| messages.extend(message(item))).ok()?;
            }
            _ => return None,
        }
        let has_speaker =
            messages.iter().any(|message| message.is_from(USERS) || message.is_from(ASSISTANTS));
        has_speaker.then_some(Chat(messages))
    }

    /// The user's last message that has a puzzle, still as JSON. Earlier ones are examples, and later ones feedback.
    fn prompt(&self) -> &'a [u8] {
        let mut users = self.0.iter().filter(|message| message.is_from(USERS));
        let first = users.next();
        users.rfind(|message| message.asks_puzzle()).or(first).map_or(b"", |message| message.content)
    }

    /// The text of the assistant's last message, unless another puzzle follows it.
    pub fn reply(&self) -> Option<Cow<'a, [u8]>> {
        let last = self.0.iter().rposition(|message| message.is_from(ASSISTANTS))?;
        if self.0[last..].iter().any(Message::asks_puzzle) {
            return None;
        }
        let content = self.0[last].content;
        if !content.starts_with(b"[") || !content.contains(&b'{') {
            return Some(json_text(content));
        }
        // Of a list of parts, those that hold thinking have it under another key, or have a flag.
        let mut text = Vec::new();
        let _ = members(content, |_, part| {
            if member(part, "thought") != b"true" {
                text.extend_from_slice(&json_text(member(part, "text")));
            }
        });
        Some(text.into())
    }
}

fn message(json: &[u8]) -> Option<Message<'_>> {
    let (mut role, mut content) = (None, &json[..0]);
    let is_among =
        |key: &[u8], known: &[&str]| known.iter().any(|known| *json_text(key) == *known.as_bytes());
    members(json, |key, value| {
        if is_among(key, ROLE_KEYS) {
            role = Some(json_text(value));
        } else if is_among(key, CONTENT_KEYS) {
            content = value;
        }
    })
    .ok()?;
    Some(Message { role: role?, content })
}

/// The text in which a field's puzzle is looked for.
pub(super) fn prompt_in(field: &[u8]) -> &[u8] {
    Chat::of(field).map_or(field, |chat| chat.prompt())
}
