//! Lines and words in text whose lines end in LF, CRLF or a bare CR.

use memchr::{memchr2, memchr2_iter, memrchr2};

pub(super) const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
const NO_BREAK_SPACE: &[u8] = b"\xC2\xA0";

/// The end-of-file mark that DOS programs leave.
const CONTROL_Z: &[u8] = b"\x1A";

/// Where the line that holds `from` ends, before its terminator.
#[inline]
pub(super) fn line_end(text: &[u8], from: usize) -> usize {
    memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |offset| from + offset)
}

/// Where the next line starts, given where one ends.
#[inline]
pub(super) fn next_line(text: &[u8], end: usize) -> usize {
    match text[end..] {
        [] => end,
        [b'\r', b'\n', ..] => end + 2,
        _ => end + 1,
    }
}

/// The length of the complete lines. A final CR does not count, since an LF may follow it.
pub(super) fn whole_lines(text: &[u8]) -> usize {
    memrchr2(b'\n', b'\r', text.strip_suffix(b"\r").unwrap_or(text)).map_or(0, |last| last + 1)
}

/// The number of line terminators.
pub(super) fn count_lines(text: &[u8]) -> u64 {
    memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}

/// Each line with its offset, without its terminator.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next;
        let end = (start < text.len()).then(|| line_end(text, start))?;
        next = next_line(text, end);
        Some((start, &text[start..end]))
    })
}

/// Strips white space, and the invisible marks that copying and joining files leaves behind.
pub(super) fn trim(mut text: &[u8]) -> &[u8] {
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

/// Whether a line holds no record: it is blank or a `#` comment.
pub(super) fn is_blank_or_comment(line: &[u8]) -> bool {
    trim(line).is_empty() || starts_comment(trim(line))
}

#[inline]
pub(super) fn starts_comment(text: &[u8]) -> bool {
    text.starts_with(b"#") && !starts_with_spreadsheet_error(text)
}

/// `#N/A`, `#DIV/0!`, `#NAME?` and their translations stand where a value was lost.
pub(super) fn starts_with_spreadsheet_error(text: &[u8]) -> bool {
    let is_name = |name: &[u8]| {
        name.len() > 1
            && name.iter().all(|byte| byte.is_ascii_uppercase() || !byte.is_ascii() || b"/0".contains(byte))
    };
    match text.split(|byte| b",;\t|\r\n".contains(byte)).next().unwrap_or_default() {
        [b'#', b'N', b'/', _] | b"#NV" => true,
        [b'#', name @ .., b'!' | b'?'] => is_name(name),
        _ => false,
    }
}

/// Whether a byte continues a word. Any other ends a puzzle, so that text may follow it.
#[inline]
pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'*' | b'-')
}

pub(super) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    line.split(|&byte| !is_word_byte(byte)).filter(|word| !word.is_empty())
}

/// Whether the text has a letter of any script, other than the `x` that stands for a blank.
pub(super) fn has_letters(text: &[u8]) -> bool {
    trim(text).iter().any(|byte| !byte.is_ascii() || byte.is_ascii_alphabetic() && !b"xX".contains(byte))
}
