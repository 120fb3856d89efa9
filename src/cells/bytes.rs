//! Small tools for the text around cells.

use std::ops::Range;

use gridmill_core::text::trim;

/// What some programs write at the start of a UTF-8 file.
pub(crate) const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// The number of bytes that `are_digits` tests at once. It cannot test a shorter text.
pub(crate) const BLOCK: usize = 16;

/// Whether the text has a letter of any script, other than the `x` that stands for a blank.
pub(crate) fn has_letters(text: &[u8]) -> bool {
    trim(text).iter().any(|&byte| !byte.is_ascii() || is_letter(byte))
}

/// Whether a byte is an ASCII letter, other than the `x` that stands for a blank.
#[inline]
pub(super) fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() && !byte.eq_ignore_ascii_case(&b'x')
}

/// Where a part that was cut from some text stands in it.
#[inline]
pub(crate) fn span_of(part: &[u8], text: &[u8]) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
