//! Taking Markdown, LaTeX and HTML out of a text, so that only its words and line breaks are left.

use fearless_simd::prelude::*;

use crate::grid::block::{BLOCK, block_at};
use crate::text::is_word_byte;

/// The bytes that may start markup.
const MARKUP_STARTS: [u8; 12] = *b"\n<\\{}&$*_`([";

/// A longer argument of a LaTeX command is content.
const LONGEST_SETTING: usize = 64;

/// The HTML tags that may stand inside a word.
const INLINE_TAGS: &[&str] = &["b", "strong", "i", "em", "u", "span", "font", "mark"];

pub(super) fn without_markup(text: &[u8]) -> Vec<u8> {
    let mut plain = Plain { text: Vec::with_capacity(text.len() + 1), line_start: 0, is_in_table_row: false };
    let mut rest = text;
    while let Some(at) = next_markup(rest) {
        plain.text.extend_from_slice(&rest[..at]);
        let (len, meaning) = plain.read_markup(&rest[at..]);
        if meaning == b"\n" {
            plain.end_line();
        } else {
            plain.text.extend_from_slice(meaning);
        }
        rest = &rest[at + len..];
    }
    plain.text.extend_from_slice(rest);
    plain.end_line();
    plain.text
}

/// The place of the first byte that may start markup.
fn next_markup(text: &[u8]) -> Option<usize> {
    let (blocks, rest) = text.as_chunks::<BLOCK>();
    for (index, block) in blocks.iter().enumerate() {
        let block = block_at(block, 0);
        let mut found = block.simd_eq(MARKUP_STARTS[0]);
        for &start in &MARKUP_STARTS[1..] {
            found |= block.simd_eq(start);
        }
        if found.any_true() {
            return Some(index * BLOCK + found.to_bitmask().trailing_zeros() as usize);
        }
    }
    Some(blocks.len() * BLOCK + rest.iter().position(|byte| MARKUP_STARTS.contains(byte))?)
}

struct Plain {
    text: Vec<u8>,
    line_start: usize,
    /// HTML may have a line for each cell.
    is_in_table_row: bool,
}

impl Plain {
    /// The length of the markup that starts a text, and what stands in its place.
    fn read_markup<'a>(&mut self, text: &'a [u8]) -> (usize, &'a [u8]) {
        let repeats = || text.iter().take_while(|&&byte| byte == text[0]).count();
        let touches_word = || self.text.last().into_iter().chain(text.get(1)).any(u8::is_ascii_alphanumeric);
        match text[0] {
            b'\n' if self.is_in_table_row => (1, b" "),
            b'<' => self.read_tag(text).unwrap_or((1, b"<")),
            b'\\' => read_command(text),
            b'{' | b'}' => (1, b""),
            // Brackets around one cell mark it, as a given or a new digit.
            b'(' | b'[' if matches!(text, [_, cell, b')' | b']', ..] if cell.is_ascii_alphanumeric()) => {
                (3, &text[1..2])
            }
            b'&' if text.starts_with(b"&nbsp;") => ("&nbsp;".len(), b" "),
            b'&' | b'$' => (1, b" "),
            // A star by itself is a blank.
            b'*' if repeats() > 1 || touches_word() => (repeats(), b""),
            b'_' if self.text.last().is_none_or(|&byte| !is_word_byte(byte)) => read_underscored(text),
            // A fence stays, since it parts two grids.
            b'`' if repeats() > 2 => (repeats(), b"```"),
            b'`' => (repeats(), b""),
            _ => (1, &text[..1]),
        }
    }

    fn read_tag(&mut self, text: &[u8]) -> Option<(usize, &'static [u8])> {
        let end = 1 + memchr::memchr3(b'>', b'<', b'\n', &text[1..])?;
        let closed = text[1..end].strip_prefix(b"/");
        let name = closed.unwrap_or(&text[1..end]).split(|byte| b" /".contains(byte)).next()?;
        if text[end] != b'>' || !name.first()?.is_ascii_alphabetic() {
            return None;
        }
        let is = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
        if is("tr") {
            self.is_in_table_row = closed.is_none();
        }
        let meaning: &[u8] = if INLINE_TAGS.iter().any(|known| is(known)) {
            b""
        } else if self.is_in_table_row && !is("tr") {
            b" "
        } else {
            b"\n"
        };
        Some((end + 1, meaning))
    }

    /// Drops the line if it is a rule, whose dashes could pass for blanks.
    fn end_line(&mut self) {
        let line = &self.text[self.line_start..];
        if !line.iter().any(u8::is_ascii_alphanumeric) && line.contains(&b'-') {
            self.text.truncate(self.line_start);
        }
        self.text.push(b'\n');
        self.line_start = self.text.len();
    }
}

/// A LaTeX command with its settings, or a character that a backslash protects.
fn read_command(text: &[u8]) -> (usize, &'static [u8]) {
    let letters = text[1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let name = &text[1..text.len().min(1 + letters.max(1))];
    let mut len = 1 + name.len();
    while let Some(setting) = setting_length(&text[len..]) {
        len += setting;
    }
    match name {
        // The second is a line break that has been escaped twice.
        b"\\" | b"n" => (len, b"\n"),
        b"_" => (len, b"_"),
        b"\n" => (1, b""),
        _ if text.get(len) == Some(&b'{') => (len, b""),
        _ => (len, b" "),
    }
}

/// An argument such as `{red}`, `{ccc|ccc}` or `[2pt]`, which has letters and holds no cells.
fn setting_length(text: &[u8]) -> Option<usize> {
    let [b'{' | b'[', rest @ ..] = text else { return None };
    let end = rest.iter().take(LONGEST_SETTING).position(|byte| b"}]\\".contains(byte))?;
    let count = |test: fn(&u8) -> bool| rest[..end].iter().filter(|byte| test(byte)).count();
    let is_setting = rest[end] != b'\\' && count(u8::is_ascii_lowercase) > 1 && count(u8::is_ascii_digit) < 4;
    is_setting.then_some(end + 2)
}

/// In `__5__` the underscores are emphasis, and in `_5_3` they are blanks.
fn read_underscored(text: &[u8]) -> (usize, &[u8]) {
    let word = &text[..text.iter().take_while(|&&byte| is_word_byte(byte)).count()];
    match word {
        [b'_', b'_', inner @ .., b'_', b'_'] | [b'_', inner @ .., b'_']
            if !inner.is_empty() && inner.iter().all(u8::is_ascii_alphanumeric) =>
        {
            (word.len(), inner)
        }
        _ => (word.len(), word),
    }
}
