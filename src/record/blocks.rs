//! What a model said, where a provider gives it as JSON: text blocks among blocks of thinking and calls of tools.

use std::borrow::Cow;

use super::json::{json_text, member, members, validate};

/// A key or a block's `type` with one of these in it holds thinking, as `reasoning_content` does.
const THINKING: &[&str] = &["think", "thought", "reasoning", "summary_text"];

/// A block with one of these in its `type` is addressed to a program, and is no part of the reply.
const CALLS: &[&str] = &["tool", "function", "_call"];

/// The `type`s of the blocks that hold a reply's text.
const TEXT_TYPES: &[&[u8]] = &[b"text", b"output_text"];

fn mentions(json: &[u8], words: &[&str]) -> bool {
    let text = json.to_ascii_lowercase();
    words.iter().any(|word| memchr::memmem::find(&text, word.as_bytes()).is_some())
}

/// The members of an object that say what kind of block it is.
#[derive(Default)]
struct Block<'a> {
    text: Option<&'a [u8]>,
    is_typed_text: bool,
    /// The block is thinking or a call of a tool, and no part of the reply.
    is_unspoken: bool,
    /// One of its keys holds thinking, as `reasoning_content` does.
    has_thinking_inside: bool,
}

impl<'a> Block<'a> {
    fn of(json: &'a [u8]) -> Block<'a> {
        let mut block = Block::default();
        if !json.starts_with(b"{") {
            return block;
        }
        let _ = members(json, |key, value| match &*json_text(key) {
            b"text" if value.starts_with(b"\"") => block.text = Some(value),
            // Pydantic AI has a part's text under `content`, and its type under `part_kind`.
            b"content" if value.starts_with(b"\"") && !member(json, "part_kind").is_empty() => {
                block.text = Some(value)
            }
            b"type" | b"part_kind" if value.starts_with(b"\"") => {
                block.is_typed_text = TEXT_TYPES.contains(&&*json_text(value));
                block.is_unspoken |= mentions(value, THINKING) || mentions(value, CALLS);
            }
            b"thought" if value == b"true" => block.is_unspoken = true,
            b"channel" => block.is_unspoken |= value == b"\"analysis\"",
            other => block.has_thinking_inside |= mentions(other, THINKING),
        });
        block
    }
}

/// Whether an object is a block or a message that is no part of the reply.
pub(super) fn is_unspoken(json: &[u8]) -> bool {
    Block::of(json).is_unspoken
}

/// Whether a value is one reply in parts, so that no single part may be taken for the reply.
pub(crate) fn are_blocks(json: &[u8]) -> bool {
    match json.first() {
        Some(b'{') => is_block(json) || member(json, "parts").starts_with(b"["),
        Some(b'[') => {
            let mut has_block = false;
            let _ = members(json, |_, item| has_block |= is_block(item));
            has_block
        }
        _ => false,
    }
}

fn is_block(json: &[u8]) -> bool {
    let block = Block::of(json);
    let has_text = || block.text.is_some() || !member(json, "content").is_empty();
    block.is_typed_text || block.is_unspoken || (block.has_thinking_inside && has_text())
}

/// The text of a JSON value without its thinking. A value with nothing to leave out or unescape stays as it is
/// written, since it may be a grid.
pub(super) fn spoken(json: &[u8]) -> Cow<'_, [u8]> {
    let may_change = matches!(json, [b'[' | b'{', ..]) && memchr::memchr2(b'{', b'\\', json).is_some();
    if !may_change || validate(json).is_err() {
        return json.into();
    }
    let block = Block::of(json);
    if block.is_unspoken {
        return Cow::Borrowed(b"");
    }
    if block.is_typed_text
        && let Some(text) = block.text
    {
        return json_text(text);
    }
    let parts = if json[0] == b'{' { member(json, "parts") } else { json };
    if are_blocks(json) && parts.starts_with(b"[") {
        return text_of_content(parts);
    }
    spoken_members(json)
}

/// The text of each member that is not thinking, on a line of its own. If that changes no member, the value stays as
/// it is written.
fn spoken_members(json: &[u8]) -> Cow<'_, [u8]> {
    let mut lines = Vec::new();
    let mut is_changed = false;
    let _ = members(json, |key, value| {
        let is_thinking = mentions(key, THINKING);
        let said = if is_thinking { Cow::Borrowed(&[][..]) } else { part(value) };
        is_changed |= is_thinking || value.contains(&b'\\') || (!value.starts_with(b"\"") && said != value);
        lines.push(said);
    });
    if is_changed { lines.join(&b'\n').into() } else { json.into() }
}

/// The text of a message's content: a string, or all its text blocks. Any other block, such as an image, is left out.
pub(super) fn text_of_content(content: &[u8]) -> Cow<'_, [u8]> {
    if !content.starts_with(b"[") || !content.contains(&b'{') {
        return part(content);
    }
    let mut joined = Vec::new();
    let _ = members(content, |_, item| {
        let text = text_of_item(item);
        let word_follows_digit = joined.last().is_some_and(u8::is_ascii_digit) && starts_word(text.iter());
        let digit_follows_word =
            text.first().is_some_and(u8::is_ascii_digit) && starts_word(joined.iter().rev());
        if word_follows_digit || digit_follows_word {
            joined.push(b'\n');
        }
        joined.extend_from_slice(&text);
    });
    joined.into()
}

/// Whether some bytes start with a word that cannot be the rest of a grid, since it has a letter that is no usual digit
/// or blank. Joined to a grid, such a word would hide it.
fn starts_word<'a>(bytes: impl Iterator<Item = &'a u8>) -> bool {
    let mut letters = bytes.take_while(|byte| byte.is_ascii_alphabetic()).map(u8::to_ascii_lowercase);
    letters.any(|letter| letter > b'g' && letter != b'x')
}

/// What one item of a message's content adds to its text.
fn text_of_item(item: &[u8]) -> Cow<'_, [u8]> {
    if item.starts_with(b"\"") {
        return json_text(item);
    }
    let block = Block::of(item);
    if !block.is_unspoken {
        if let Some(text) = block.text {
            return json_text(text);
        }
        let content = member(item, "content");
        if content.starts_with(b"[") {
            return text_of_content(content);
        }
    }
    // A provider may cut its text anywhere, so only another kind of block separates two texts.
    Cow::Borrowed(b"\n")
}

/// The text of a string, or what is spoken in any other value.
fn part(json: &[u8]) -> Cow<'_, [u8]> {
    if json.starts_with(b"\"") { json_text(json) } else { spoken(json) }
}
