//! The value of a field, on its way to the output.

use std::borrow::Cow;

use crate::record::json::json_text;

pub(crate) enum FieldValue<'a> {
    Text(Cow<'a, [u8]>),
    Json(&'a [u8]),
}

impl FieldValue<'_> {
    pub fn as_text(&self) -> Cow<'_, [u8]> {
        match self {
            FieldValue::Text(text) => Cow::Borrowed(text),
            FieldValue::Json(json) => json_text(json),
        }
    }
}
