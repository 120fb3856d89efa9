//! The lines of a text that hold no record: empty ones, comments, titles and a count.

use gridmill_core::text::{Notation, bare, is_word_byte, trim};
use gridmill_core::variant::Names;
use gridmill_core::variant::spelling::may_be_variant;
use gridmill_core::{Shape, Variant};

use crate::cells::Resemblance;
use crate::error::Refusal;
use crate::io::{line_end, lines};

/// Whether a line holds no record: it is blank or a `#` comment.
pub(crate) fn is_blank_or_comment(line: &[u8]) -> bool {
    trim(line).is_empty() || starts_comment(trim(line))
}

/// The lines that are neither, with their offsets.
pub(crate) fn content_lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> + Clone {
    lines(text).filter(|(_, line)| !is_blank_or_comment(line))
}

#[inline]
pub(crate) fn starts_comment(text: &[u8]) -> bool {
    match text {
        [b'#', ..] => !starts_with_spreadsheet_error(text) && !starts_with_hashed_cells(text),
        // Markdown's fence, around text that was copied from a chat or a page.
        [b'`', b'`', b'`', rest @ ..] => is_language(trim(&rest[..line_end(rest, 0)])),
        // The end of a list of puzzles in a program.
        [b']' | b')' | b'}', rest @ ..] => matches!(trim(&rest[..line_end(rest, 0)]), b"" | b";"),
        _ => false,
    }
}

fn is_language(name: &[u8]) -> bool {
    name.len() < 10 && name.iter().all(u8::is_ascii_lowercase)
}

/// Whether `#` stands for blanks, or for the first cell of a grid. A puzzle that is commented out has all after it.
fn starts_with_hashed_cells(text: &[u8]) -> bool {
    let line = &text[..line_end(text, 0)];
    let word = line.split(|&byte| !is_word_byte(byte) && byte != b'#').next().unwrap_or_default();
    let spaced = line
        .split(|byte| b" \t,;".contains(byte))
        .take_while(|cell| matches!(cell, &&[byte] if byte == b'#' || is_word_byte(byte)));
    let is_grid =
        is_grid_with_hashes(word) || is_grid_with_hashes(&spaced.flatten().copied().collect::<Vec<u8>>());
    let blanks_after_digits = line.windows(2).filter(|pair| matches!(pair, [b'1'..=b'9', b'#'])).count();
    is_grid && line.iter().any(|byte| (b'1'..=b'9').contains(byte)) || blanks_after_digits > 3
}

fn is_grid_with_hashes(cells: &[u8]) -> bool {
    let is_cell = |&cell: &u8| cell == b'#' || Notation::of_any_size().value(cell).is_some();
    Shape::usual().any(|shape| shape.cells() == cells.len()) && cells.iter().all(is_cell)
}

/// `#N/A`, `#DIV/0!`, `#NAME?` and their translations stand where a value was lost.
fn starts_with_spreadsheet_error(text: &[u8]) -> bool {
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

/// What stands above the first record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Preamble {
    pub len: usize,
    /// The number of puzzles that a line of it announces.
    pub announced: Option<u64>,
    /// Its lines other than empty ones, comments and a header.
    pub titles: u64,
    pub comments: u64,
}

impl Preamble {
    /// The lines at the top that pass a test.
    pub fn of(sample: &[u8], is_above: impl Fn(&[u8]) -> bool) -> Preamble {
        let mut preamble = Preamble { len: sample.len(), ..Preamble::default() };
        for (offset, line) in lines(sample) {
            if !is_above(line) {
                return Preamble { len: offset, ..preamble };
            }
            if preamble.announced.is_none() {
                preamble.announced = count_in(line);
            }
            preamble.titles += u64::from(!is_blank_or_comment(line));
            preamble.comments += u64::from(starts_comment(trim(line)));
        }
        preamble
    }
}

/// Nine digits would be the row of a grid, and so would one digit among eight tabs.
pub(crate) fn count_in(line: &[u8]) -> Option<u64> {
    let digits = trim(line);
    let is_count = digits.len() <= 8
        && memchr::memchr_iter(b'\t', line).count() < 8
        && digits.iter().all(u8::is_ascii_digit)
        && (digits == b"0" || !digits.starts_with(b"0"));
    std::str::from_utf8(digits).ok().filter(|_| is_count)?.parse().ok()
}

#[inline]
pub(crate) fn is_rule(line: &[u8]) -> bool {
    line.iter().all(|byte| matches!(byte, b'-' | b'=' | b'_' | b'*' | b'~' | b'+' | b' '))
}

/// Whether a line is the word that stands in the output for a grid.
pub(crate) fn is_status(line: &[u8]) -> bool {
    matches!(line, b"malformed" | b"unsolvable" | b"multiple" | b"unknown")
}

/// A title's tag belongs to no puzzle, so it would be ignored. That does no harm if the options name the same rules.
pub(crate) fn refuse_rules_in_title(title: &[u8], named: Names) -> Result<(), Refusal> {
    let names = Names::in_tags(title).without_own();
    if named.contains(Variant::Classic) || named.contains(names.without(Variant::Classic)) {
        return Ok(());
    }
    Err(Refusal::RulesInTitle(names.to_string()))
}

/// Whether a line above the puzzles is a title, a rule or a count, and not a damaged puzzle.
pub(crate) fn is_title(line: &[u8], notation: &Notation) -> bool {
    /// A date has fewer.
    const FEWEST_CELLS_OF_A_PUZZLE: usize = 11;
    let line = trim(line);
    if may_be_variant(bare(line)) {
        return false;
    }
    if is_rule(line) {
        return line.len() != Shape::CLASSIC.cells();
    }
    let leading_cells = line.iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'.').count();
    let is_lost_value = is_status(line) || starts_with_spreadsheet_error(line);
    count_in(line).is_some()
        || leading_cells < FEWEST_CELLS_OF_A_PUZZLE && !is_lost_value && notation.is_text(line)
}
