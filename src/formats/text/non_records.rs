//! Recognising the lines that hold no record: empty lines, comments, titles, dividers and a count.

use gridmill_core::text::{Notation, bare, has_clues_in_words, is_word_byte, trim};
use gridmill_core::variant::Names;
use gridmill_core::variant::spelling::may_be_variant;
use gridmill_core::{Shape, Variant};

use crate::cells::Resemblance;
use crate::error::{Cause, Refusal};
use crate::io::{line_end, lines};

/// The longest language that a Markdown fence may name, as in `plaintext`.
const LONGEST_LANGUAGE: usize = 9;

/// A comment may have a digit followed by `#` here and there. With more such places, `#` is the line's blank.
const MOST_HASHES_AFTER_DIGITS: usize = 3;

/// A count has at most this many digits, since nine would be the row of a grid.
const LONGEST_COUNT: usize = 8;

/// A line with this many tabs is a row of nine fields, even if it holds just one digit.
const TABS_IN_A_ROW: usize = 8;

/// A line that starts with this many digits and dots is a damaged puzzle. A date such as `2024.01.31` has fewer.
const FEWEST_CELLS_OF_A_PUZZLE: usize = 11;

pub(crate) fn is_blank_or_comment(line: &[u8]) -> bool {
    let line = trim(line);
    line.is_empty() || starts_comment(line)
}

/// The lines that are neither blank nor comments, with their offsets.
pub(crate) fn content_lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> + Clone {
    lines(text).filter(|(_, line)| !is_blank_or_comment(line))
}

/// Whether the first line of a text is a comment.
#[inline]
pub(crate) fn starts_comment(text: &[u8]) -> bool {
    match text {
        [b'#', ..] => !starts_with_spreadsheet_error(text) && !starts_with_hashed_cells(text),
        // Markdown's fence stands around text that was copied from a chat or a page.
        [b'`', b'`', b'`', rest @ ..] => is_language(trim(first_line(rest))),
        // A bracket on its own ends a list of puzzles in a program.
        [b']' | b')' | b'}', rest @ ..] => matches!(trim(first_line(rest)), b"" | b";"),
        _ => false,
    }
}

fn first_line(text: &[u8]) -> &[u8] {
    &text[..line_end(text, 0)]
}

fn is_language(name: &[u8]) -> bool {
    name.len() <= LONGEST_LANGUAGE && name.iter().all(u8::is_ascii_lowercase)
}

/// Whether a line's first `#` is a cell of a grid. A puzzle that is commented out has all its cells after the `#`.
fn starts_with_hashed_cells(text: &[u8]) -> bool {
    let line = first_line(text);
    let is_cell = |byte: u8| byte == b'#' || is_word_byte(byte);
    let first_word = line.split(|&byte| !is_cell(byte)).next().unwrap_or_default();
    let spaced_cells: Vec<u8> = line
        .split(|byte| b" \t,;".contains(byte))
        .take_while(|word| matches!(word, &&[byte] if is_cell(byte)))
        .map(|word| word[0])
        .collect();
    let is_grid = is_grid_with_hashes(first_word) || is_grid_with_hashes(&spaced_cells);
    let has_clue = line.iter().any(|byte| matches!(byte, b'1'..=b'9'));
    let hashes_after_digits = line.windows(2).filter(|pair| matches!(pair, [b'1'..=b'9', b'#'])).count();
    (is_grid && has_clue) || hashes_after_digits > MOST_HASHES_AFTER_DIGITS
}

fn is_grid_with_hashes(cells: &[u8]) -> bool {
    let is_cell = |&cell: &u8| cell == b'#' || Notation::of_any_size().value(cell).is_some();
    Shape::usual().any(|shape| shape.cells() == cells.len()) && cells.iter().all(is_cell)
}

/// `#N/A`, `#DIV/0!`, `#NAME?` and their translations stand where a spreadsheet has lost a value.
fn starts_with_spreadsheet_error(text: &[u8]) -> bool {
    let is_in_name = |byte: &u8| byte.is_ascii_uppercase() || !byte.is_ascii() || b"/0".contains(byte);
    if !text.starts_with(b"#") {
        return false;
    }
    match text.split(|byte| b",;\t|\r\n".contains(byte)).next().unwrap_or_default() {
        [b'#', b'N', b'/', _] | b"#NV" => true,
        [b'#', name @ .., b'!' | b'?'] => name.len() > 1 && name.iter().all(is_in_name),
        _ => false,
    }
}

/// The number of puzzles that a line announces, if it is nothing but such a number.
pub(crate) fn count_in(line: &[u8]) -> Option<u64> {
    let digits = trim(line);
    let is_count = digits.len() <= LONGEST_COUNT
        && memchr::memchr_iter(b'\t', line).count() < TABS_IN_A_ROW
        && digits.iter().all(u8::is_ascii_digit)
        && (digits == b"0" || !digits.starts_with(b"0"));
    if !is_count {
        return None;
    }
    str::from_utf8(digits).ok()?.parse().ok()
}

/// Whether a line is only drawing, such as `------+------` or `=====`.
#[inline]
pub(crate) fn is_divider(line: &[u8]) -> bool {
    line.iter().all(|byte| matches!(byte, b'-' | b'=' | b'_' | b'*' | b'~' | b'+' | b' '))
}

/// Whether a line is a word that gridmill writes in place of a grid.
pub(crate) fn is_status(line: &[u8]) -> bool {
    matches!(line, b"malformed" | b"unsolvable" | b"multiple" | b"unknown")
}

/// Refuses a title with a tag such as `rules=diagonal`, which belongs to no puzzle and would be ignored. The tag does
/// no harm if the options name the same rules. The text of a variant's prompt is refused too.
pub(crate) fn refuse_rules_in_title(title: &[u8], named: Names) -> Result<(), Refusal> {
    if has_clues_in_words(title) {
        return Err(Refusal::Foreign(Cause::CluesInWords.into()));
    }
    let names = Names::in_tags(title).without_own();
    if named.contains(Variant::Classic) || named.contains(names.without(Variant::Classic)) {
        return Ok(());
    }
    Err(Refusal::RulesInTitle(names.to_string()))
}

/// Whether a line is a title, a divider or a count, and not a damaged puzzle.
pub(crate) fn is_title(line: &[u8], notation: &Notation) -> bool {
    let line = trim(line);
    if starts_as_puzzle(line) || may_be_variant(bare(line)) {
        return false;
    }
    if is_divider(line) {
        // So many dashes are an empty puzzle.
        return line.len() != Shape::CLASSIC.cells();
    }
    if count_in(line).is_some() {
        return true;
    }
    let is_lost_value = is_status(line) || starts_with_spreadsheet_error(line);
    !is_lost_value && notation.is_text(line)
}

fn starts_as_puzzle(line: &[u8]) -> bool {
    let start = line.first_chunk::<FEWEST_CELLS_OF_A_PUZZLE>();
    start.is_some_and(|start| start.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

    #[test]
    fn comments_start_with_a_hash_a_fence_or_a_closing_bracket() {
        for line in ["# note", &format!("#{PUZZLE}"), "```plaintext", "];"] {
            assert!(starts_comment(line.as_bytes()), "{line}");
        }
    }

    #[test]
    fn a_hash_may_be_a_blank_or_a_lost_value() {
        for line in [&format!("#{}", &PUZZLE[1..]), "#1#2#3#4#", "#N/A,1", "#DIV/0!"] {
            assert!(!starts_comment(line.as_bytes()), "{line}");
        }
    }

    #[test]
    fn a_row_of_a_grid_is_no_count() {
        assert_eq!(count_in(b" 12345678 "), Some(12_345_678));
        assert_eq!(count_in(b"123456789"), None);
        assert_eq!(count_in(b"0104"), None);
        assert_eq!(count_in(b"\t\t\t\t5\t\t\t\t"), None);
    }

    #[test]
    fn titles_are_told_from_damaged_puzzles() {
        let is_title = |line: &str| is_title(line.as_bytes(), &Notation::default());
        for title in ["Hard puzzles", "2024.01.31 edition", "=====", "50"] {
            assert!(is_title(title), "{title}");
        }
        for record in ["53..7....6. cut", "unsolvable", "#N/A", &"-".repeat(81)] {
            assert!(!is_title(record), "{record}");
        }
    }
}
