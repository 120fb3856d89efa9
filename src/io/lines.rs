//! Lines in text whose lines end in LF, CRLF or a bare CR.

use memchr::{memchr2, memchr2_iter, memrchr2};

/// The longest record that is read, in bytes.
pub(crate) const MAX_RECORD: usize = 1 << 20;

/// Where the line that holds `from` ends, before its terminator.
#[inline]
pub(crate) fn line_end(text: &[u8], from: usize) -> usize {
    memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |offset| from + offset)
}

/// Where the next line starts, given where one ends.
#[inline]
pub(crate) fn next_line(text: &[u8], end: usize) -> usize {
    match text[end..] {
        [] => end,
        [b'\r', b'\n', ..] => end + 2,
        _ => end + 1,
    }
}

/// The length of the complete lines. A final CR does not count, since an LF may follow it.
pub(crate) fn whole_lines(text: &[u8]) -> usize {
    memrchr2(b'\n', b'\r', text.strip_suffix(b"\r").unwrap_or(text)).map_or(0, |last| last + 1)
}

/// Whether the first byte of a text ends a line. The CR of a CRLF does not, since its LF does.
#[inline]
pub(crate) fn ends_line(text: &[u8]) -> bool {
    matches!(text, [b'\n' | b'\r', ..]) && !text.starts_with(b"\r\n")
}

/// The number of line terminators.
pub(crate) fn count_lines(text: &[u8]) -> u64 {
    memchr2_iter(b'\n', b'\r', text).filter(|&at| ends_line(&text[at..])).count() as u64
}

/// Each line with its offset, without its terminator.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next;
        let end = (start < text.len()).then(|| line_end(text, start))?;
        next = next_line(text, end);
        Some((start, &text[start..end]))
    })
}
