//! Whether the text between the puzzles is titles, or malformed records.

use gridmill_core::text::{Notation, trim};

use crate::cells::Share;
use crate::formats::text::lines::titles::{Titles, opening_tag};
use crate::formats::text::non_records::is_title;

/// The share of puzzles that must have a title above them. Rarer lines of text are likelier to be damage.
const TITLED_PUZZLES: Share = Share::at_least(3, 4);

/// One title may be that of the whole file.
const FEWEST_TITLES: usize = 2;

/// Titles that have no word in common are weaker evidence, so it takes more of them.
const FEWEST_UNLIKE_TITLES: usize = 4;

/// Titles are believed between the puzzles if they are XML, or if most puzzles have one.
pub(super) fn titles_among(lines: &[&[u8]], notation: &Notation) -> Titles {
    let are_titles: Vec<bool> = lines.iter().map(|line| is_title(line, notation)).collect();
    xml_tags(lines, &are_titles, notation)
        .or_else(|| title_for_each(lines, &are_titles))
        .unwrap_or(Titles::None)
}

/// A text is XML if a line with a tag stands above its first puzzle.
fn xml_tags(lines: &[&[u8]], are_titles: &[bool], notation: &Notation) -> Option<Titles> {
    let first = (0..lines.len())
        .find(|&index| !are_titles[index] && lines[index].len() >= notation.fewest_cells())?;
    let is_xml = lines[..first].iter().any(|line| matches!(trim(line), [b'<', .., b'>']));
    is_xml.then(|| Titles::TagsExcept(opening_tag(lines[first]).to_vec()))
}

fn title_for_each(lines: &[&[u8]], are_titles: &[bool]) -> Option<Titles> {
    let puzzles: Vec<usize> = (0..lines.len()).filter(|&index| !are_titles[index]).collect();
    let titles: Vec<usize> =
        puzzles.iter().filter_map(|index| index.checked_sub(1)).filter(|&above| are_titles[above]).collect();
    if titles.len() < FEWEST_TITLES || !TITLED_PUZZLES.is_reached(titles.len(), puzzles.len()) {
        return None;
    }
    // Only a first word is relied on, since numbers and names run on in ways that a sample cannot show.
    let start = first_word(lines[titles[0]]);
    let mut later_titles = (puzzles[0]..lines.len()).filter(|&index| are_titles[index]);
    if later_titles.all(|index| first_word(lines[index]) == start) {
        Some(Titles::Starting(start.to_vec()))
    } else if titles.len() >= FEWEST_UNLIKE_TITLES {
        Some(Titles::Starting(Vec::new()))
    } else {
        None
    }
}

fn first_word(title: &[u8]) -> &[u8] {
    trim(title).split(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::layouts::examples::{lines_of, text};

    fn titles(template: &str) -> Titles {
        titles_among(&lines_of(&text(template)), &Notation::default())
    }

    #[test]
    fn every_tag_but_that_of_the_puzzles_is_a_title() {
        assert_eq!(titles("<set>\n<game data=\"<P>\"/>\n</set>"), Titles::TagsExcept(b"<game".into()));
    }

    #[test]
    fn most_puzzles_must_have_a_title() {
        assert_eq!(titles("Grid 1\n<P>\nGrid 2\n<P>"), Titles::Starting(b"Grid".into()));
        assert_eq!(titles("Grid 1\n<P>\nGrid 2\n<P>\n<P>"), Titles::None);
        assert_eq!(titles("Grid 1\n<P>"), Titles::None);
    }

    #[test]
    fn unlike_titles_must_be_more() {
        assert_eq!(titles("Ant\n<P>\nBee\n<P>\nCat\n<P>"), Titles::None);
        assert_eq!(titles("Ant\n<P>\nBee\n<P>\nCat\n<P>\nDog\n<P>"), Titles::Starting(Vec::new()));
    }
}
