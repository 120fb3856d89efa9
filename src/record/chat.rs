//! A field that holds chat messages, or one message, as JSON.

use std::borrow::Cow;

use gridmill_core::score::opens_thinking;
use gridmill_core::text::{Notation, has_clues_in_words};

use super::blocks::{is_unspoken, text_of_content};
use super::json::{json_text, member, members};

// Providers and datasets have several names for a message's speaker and content, and for each speaker.
const ROLE_KEYS: &[&str] = &["role", "from"];
const USERS: &[&[u8]] = &[b"user", b"human"];
const ASSISTANTS: &[&[u8]] = &[b"assistant", b"model", b"gpt"];
const CONTENT_KEYS: &[&str] = &["content", "parts", "value"];

struct Message<'a> {
    role: Cow<'a, [u8]>,
    content: &'a [u8],
    /// The whole message is thinking, as one in Harmony's analysis channel is.
    is_thinking: bool,
}

impl<'a> Message<'a> {
    fn is_from(&self, speakers: &[&[u8]]) -> bool {
        speakers.iter().any(|speaker| speaker.eq_ignore_ascii_case(&self.role))
    }

    /// The texts of a prompt, still as JSON.
    fn texts(&self) -> Vec<&'a [u8]> {
        if !self.content.starts_with(b"[") || !self.content.contains(&b'{') {
            return vec![self.content];
        }
        let mut parts = Vec::new();
        let _ = members(self.content, |_, part| parts.push(part));
        parts.into_iter().map(|part| member(part, "text")).collect()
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

    /// The user's last text that has a puzzle, or else the first. Earlier texts are examples, and later ones feedback.
    fn prompt(&self) -> &'a [u8] {
        let mut texts = user_texts(&self.0);
        let first = texts.next();
        texts.rfind(|text| has_puzzle(text)).or(first).unwrap_or_default()
    }

    /// The text of the assistant's last message, unless another puzzle follows it.
    pub fn reply(&self) -> Option<Cow<'a, [u8]>> {
        let last = self.0.iter().rposition(|message| message.is_from(ASSISTANTS))?;
        if user_texts(&self.0[last..]).any(has_puzzle) {
            return None;
        }
        let message = &self.0[last];
        if message.is_thinking { Some(Cow::Borrowed(b"")) } else { Some(text_of_content(message.content)) }
    }

    /// Whether a message that is not the assistant's holds the prompt of a variant or of pencil marks.
    pub fn has_clues_in_words(&self) -> bool {
        self.0.iter().any(|message| !message.is_from(ASSISTANTS) && has_clues_in_words(message.content))
    }

    /// Whether the chat is a prompt whose last message opens the model's thinking.
    pub fn opens_thinking(&self) -> bool {
        self.0.last().is_some_and(|last| opens_thinking(&text_of_content(last.content)))
    }

    /// The last chat at any depth in a value, such as a provider's whole response.
    pub fn last_inside(json: &'a [u8]) -> Option<Chat<'a>> {
        let mut last = Chat::of(json);
        if last.is_none() && matches!(json, [b'[' | b'{', ..]) && json.contains(&b':') {
            let _ = members(json, |_, inner| last = Chat::last_inside(inner).or(last.take()));
        }
        last
    }
}

fn user_texts<'a>(messages: &[Message<'a>]) -> impl DoubleEndedIterator<Item = &'a [u8]> {
    messages.iter().filter(|message| message.is_from(USERS)).flat_map(Message::texts)
}

fn has_puzzle(text: &[u8]) -> bool {
    has_clues_in_words(text)
        || Notation::of_any_size().puzzle_in_prose(text).is_some_and(|grid| !grid.is_full())
}

fn message(json: &[u8]) -> Option<Message<'_>> {
    let mut role = None;
    let mut content = &json[..0];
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
    Some(Message { role: role?, content, is_thinking: is_unspoken(json) })
}

/// The text in which a field's puzzle is looked for.
pub(crate) fn prompt_in(field: &[u8]) -> &[u8] {
    Chat::of(field).map_or(field, |chat| chat.prompt())
}
