//! Titles that stand between the puzzles.

use gridmill_core::text::{Notation, trim};

use crate::formats::text::non_records::is_title;

/// Which lines of text between the puzzles are titles. Any others are malformed records.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Titles {
    None,
    /// Each puzzle has one, and they all start like this.
    Starting(Vec<u8>),
    /// The tags of an XML file, other than the one that holds puzzles.
    TagsExcept(Vec<u8>),
}

impl Titles {
    /// Whether a line is one of these titles.
    pub fn include(&self, line: &[u8], notation: &Notation) -> bool {
        let starts_right = match self {
            Titles::None => false,
            Titles::Starting(start) => trim(line).starts_with(start),
            Titles::TagsExcept(tag) => trim(line).starts_with(b"<") && opening_tag(line) != tag,
        };
        starts_right && is_title(line, notation)
    }
}

/// The start of a line up to the end of its tag's name, such as `<game` in `<game data="...">`.
pub(crate) fn opening_tag(line: &[u8]) -> &[u8] {
    trim(line).split(|byte| b" \t>".contains(byte)).next().unwrap_or_default()
}
