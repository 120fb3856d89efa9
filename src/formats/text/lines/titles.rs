//! Titles that stand between the puzzles.

use gridmill_core::text::{Notation, trim};

use crate::formats::text::non_records::is_title;

/// Which lines of text between the puzzles are titles. Any others are malformed records.
#[derive(PartialEq, Eq)]
pub(crate) enum Titles {
    None,
    /// Each puzzle has one, and they all start like this.
    Starting(Vec<u8>),
    /// The tags of an XML file, other than the one that holds puzzles.
    TagsExcept(Vec<u8>),
}

impl Titles {
    /// Titles are believed between the puzzles if most puzzles have one, or if they are XML.
    pub fn among(lines: &[&[u8]], notation: &Notation) -> Titles {
        let is_title = |line: &[u8]| is_title(line, notation);
        let puzzles: Vec<usize> = (0..lines.len()).filter(|&index| !is_title(lines[index])).collect();
        if let Some(&first) = puzzles.iter().find(|&&index| lines[index].len() >= notation.fewest_cells())
            && lines[..first].iter().any(|line| matches!(trim(line), [b'<', .., b'>']))
        {
            return Titles::TagsExcept(opening_tag(lines[first]).to_vec());
        }
        let above = puzzles.iter().filter_map(|&index| index.checked_sub(1)).map(|index| lines[index]);
        let titles: Vec<&[u8]> = above.filter(|line| is_title(line)).collect();
        if titles.len() < 2 || titles.len() * 4 < puzzles.len() * 3 {
            return Titles::None;
        }
        // Only a first word is relied on, since numbers and names run on in ways that a sample cannot show.
        let start = first_word(titles[0]);
        if lines[puzzles[0]..].iter().filter(|line| is_title(line)).all(|title| first_word(title) == start) {
            Titles::Starting(start)
        } else if titles.len() > 3 {
            Titles::Starting(Vec::new())
        } else {
            Titles::None
        }
    }

    pub fn include(&self, line: &[u8], notation: &Notation) -> bool {
        let starts_right = match self {
            Titles::None => false,
            Titles::Starting(start) => trim(line).starts_with(start),
            Titles::TagsExcept(tag) => trim(line).starts_with(b"<") && opening_tag(line) != tag,
        };
        starts_right && is_title(line, notation)
    }
}

fn opening_tag(line: &[u8]) -> &[u8] {
    trim(line).split(|byte| b" \t>".contains(byte)).next().unwrap_or_default()
}

fn first_word(title: &[u8]) -> Vec<u8> {
    trim(title).iter().copied().take_while(u8::is_ascii_alphabetic).collect()
}
