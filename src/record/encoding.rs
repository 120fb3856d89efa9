//! Naming the encoding of a text.

use std::str::FromStr;

/// A text encoding, known by the names that browsers take, such as `latin1`, `cp1251` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

/// A name that no [`Encoding`] has.
#[derive(Clone, Debug, thiserror::Error)]
#[error("expected the name of an encoding, such as latin1, windows-1251, shift_jis or utf-16le")]
#[non_exhaustive]
pub struct UnknownEncoding;

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Encoding, UnknownEncoding> {
        // Python writes this name with a hyphen, which browsers do not take.
        let label = if name.eq_ignore_ascii_case("latin-1") { "latin1" } else { name };
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding).ok_or(UnknownEncoding)
    }
}
