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
    is_unspoken: bool,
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
pub(crate) fn is_unspoken(json: &[u8]) -> bool {
    Block::of(json).is_unspoken
}

/// Whether a value is one reply in parts, so that no single part may be taken for the reply.
pub(crate) fn are_blocks(json: &[u8]) -> bool {
    let is_block = |json: &[u8]| {
        let block = Block::of(json);
        block.is_typed_text
            || block.is_unspoken
            || block.has_thinking_inside && (block.text.is_some() || !member(json, "content").is_empty())
    };
    let mut has_block = is_block(json);
    if json.starts_with(b"[") {
        let _ = members(json, |_, item| has_block |= is_block(item));
    }
    has_block || json.starts_with(b"{") && member(json, "parts").starts_with(b"[")
}

/// The text of a JSON value without its thinking. A value with nothing to leave out or unescape stays as it is
/// written, since it may be a grid.
pub(crate) fn spoken(json: &[u8]) -> Cow<'_, [u8]> {
    if !matches!(json, [b'[' | b'{', ..])
        || memchr::memchr2(b'{', b'\\', json).is_none()
        || validate(json).is_err()
    {
        return json.into();
    }
    let block = Block::of(json);
    if block.is_unspoken {
        return Cow::Borrowed(b"");
    }
    if let Some(text) = block.text.filter(|_| block.is_typed_text) {
        return json_text(text);
    }
    let parts = if json[0] == b'{' { member(json, "parts") } else { json };
    if are_blocks(json) && parts.starts_with(b"[") {
        return text_of_content(parts);
    }
    let mut lines = Vec::new();
    let mut is_changed = false;
    let _ = members(json, |key, value| {
        let is_thinking = mentions(key, THINKING);
        let said = if is_thinking { Cow::Borrowed(&[][..]) } else { part(value) };
        is_changed |= is_thinking || value.contains(&b'\\') || !value.starts_with(b"\"") && said != value;
        lines.push(said);
    });
    if is_changed { lines.join(&b'\n').into() } else { json.into() }
}

/// The text of a message's content: a string, or all its text blocks. Any other block, such as an image, is left out.
pub(crate) fn text_of_content(content: &[u8]) -> Cow<'_, [u8]> {
    if !content.starts_with(b"[") || !content.contains(&b'{') {
        return part(content);
    }
    let mut joined = Vec::new();
    let _ = members(content, |_, item| match Block::of(item) {
        Block { text: Some(text), is_unspoken: false, .. } => joined.extend_from_slice(&json_text(text)),
        _ if item.starts_with(b"\"") => joined.extend_from_slice(&json_text(item)),
        Block { is_unspoken: false, .. } if member(item, "content").starts_with(b"[") => {
            joined.extend_from_slice(&text_of_content(member(item, "content")));
        }
        // A provider may cut its text anywhere, so only another kind of block parts two texts.
        _ => joined.push(b'\n'),
    });
    joined.into()
}

fn part(json: &[u8]) -> Cow<'_, [u8]> {
    if json.starts_with(b"\"") { json_text(json) } else { spoken(json) }
}
