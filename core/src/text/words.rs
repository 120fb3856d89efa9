//! Words and padding in the text around cells.

use crate::grid::block::leading_plain_blocks;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
const NO_BREAK_SPACE: &[u8] = b"\xC2\xA0";

/// The end-of-file mark that DOS programs leave.
const CONTROL_Z: &[u8] = b"\x1A";

/// Strips white space, and the invisible marks that copying and joining files leaves behind.
#[inline]
pub fn trim(text: &[u8]) -> &[u8] {
    match text {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        _ => trim_padding(text),
    }
}

fn trim_padding(mut text: &[u8]) -> &[u8] {
    loop {
        text = text.trim_ascii();
        let before = text.len();
        for mark in [BYTE_ORDER_MARK, NO_BREAK_SPACE, CONTROL_Z] {
            text = text.strip_prefix(mark).or(text.strip_suffix(mark)).unwrap_or(text);
        }
        if text.len() == before {
            return text;
        }
    }
}

/// Strips a field's padding, its quotes, and the marks that make a spreadsheet keep a number as text.
#[inline]
pub fn bare(field: &[u8]) -> &[u8] {
    let mut value = trim(field);
    while let [b'"' | b'\'' | b'=', rest @ ..] | [rest @ .., b'"' | b'\''] = value {
        value = trim(rest);
    }
    value
}

/// Whether a byte continues a word. Any other ends a puzzle, so that text may follow it.
#[inline]
pub fn is_word_byte(byte: u8) -> bool {
    const WORD_BYTES: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0u8;
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'*' | b'-');
            byte += 1;
        }
        table
    };
    WORD_BYTES[usize::from(byte)]
}

/// The words of a line, which are its runs of letters, digits and the usual blanks.
#[inline]
pub fn words(mut line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let rest = &line[line.iter().position(|&byte| is_word_byte(byte))?..];
        let is_lone = rest.get(1).is_none_or(|&byte| !is_word_byte(byte));
        let len = if is_lone { 1 } else { word_length(rest) };
        let word;
        (word, line) = rest.split_at(len);
        Some(word)
    })
}

#[inline]
fn word_length(text: &[u8]) -> usize {
    let plain = leading_plain_blocks(text);
    plain + text[plain..].iter().take_while(|&&byte| is_word_byte(byte)).count()
}

/// Where a part that was cut from some text stands in it.
#[inline]
pub(super) fn span_of(part: &[u8], text: &[u8]) -> std::ops::Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
