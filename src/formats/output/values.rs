//! The value of a field, on its way to the output.

use std::borrow::Cow;

use crate::record::json::json_text;

/// A field's value is either plain text, or JSON that has yet to be unquoted.
pub(crate) enum FieldValue<'a> {
    Text(Cow<'a, [u8]>),
    Json(&'a [u8]),
}

impl FieldValue<'_> {
    #[inline]
    pub fn as_text(&self) -> Cow<'_, [u8]> {
        match self {
            FieldValue::Text(text) => Cow::Borrowed(text),
            FieldValue::Json(json) => json_text(json),
        }
    }

    #[inline]
    pub fn write_json(&self, out: &mut Vec<u8>) {
        match self {
            FieldValue::Text(text) => write_string(text, out),
            FieldValue::Json(json) => out.extend_from_slice(json),
        }
    }
}

/// Writes text as a JSON string.
#[inline]
pub(crate) fn write_string(text: &[u8], out: &mut Vec<u8>) {
    // The test has no branches, so that the compiler can use vector instructions for it.
    let is_literal = |byte: u8| matches!(byte, b' '..=b'~') & (byte != b'"') & (byte != b'\\');
    if text.iter().fold(true, |all, &byte| all & is_literal(byte)) {
        out.push(b'"');
        out.extend_from_slice(text);
        out.push(b'"');
    } else {
        // Writing to a vector cannot fail.
        let _ = serde_json::to_writer(out, &String::from_utf8_lossy(text));
    }
}
