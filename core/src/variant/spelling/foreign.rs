//! Knowing the links and the grids that cannot be read, so that a message can name them.

use super::links;
use crate::variant::fault::{Problem, RuleError};

const LINK_SHORTENERS: &[&str] = &["tinyurl.com", "bit.ly", "t.co", "goo.gl", "is.gd", "git.io"];
const SUDOKUPAD_HOSTS: &[&str] =
    &["sudokupad.app", "app.crackingthecryptic.com", "cracking-the-cryptic.web.app"];
/// What stands before a drawing in a SudokuPad link.
const DRAWINGS: &[&str] = &["scl", "ctc", "scf"];
/// SudokuPad's ids, and the names that setters choose instead, are shorter than this.
const SHORTEST_DRAWING: usize = 50;
/// The slash after a link's host comes within so many bytes.
const LONGEST_HOST: usize = 48;
/// A word of this length after a link may be a puzzle, of which the link is only the source.
const SHORTEST_GRID: usize = 16;

/// A samurai is five 9x9 grids that overlap in their corners, in a square with this side.
const SAMURAI_SIDE: usize = 21;
const SAMURAI_SQUARE: usize = SAMURAI_SIDE * SAMURAI_SIDE;
const SAMURAI_CELLS: usize = 369;
/// The cells in each row, if the gaps between the grids are left empty.
const SAMURAI_ROWS: [usize; SAMURAI_SIDE] =
    [18, 18, 18, 18, 18, 18, 21, 21, 21, 9, 9, 9, 21, 21, 21, 18, 18, 18, 18, 18, 18];

/// Why a text cannot be read, if it is a link or a grid of a kind that is known but has no reader.
#[inline]
pub fn unreadable(text: &[u8]) -> Option<RuleError> {
    if text.first()?.is_ascii_alphabetic() {
        unreadable_link(text)
    } else if text.len() >= SAMURAI_CELLS && is_only_cells(text) {
        samurai_in(text)
    } else {
        None
    }
}

fn unreadable_link(text: &[u8]) -> Option<RuleError> {
    if matches!(text.split_at_checked(3), Some((b"scl" | b"ctc", [b'N', b'4', b'I', b'g', ..]))) {
        return Some(Problem::Drawing.of("SudokuPad drawing"));
    }
    memchr::memchr(b'/', &text[..text.len().min(LONGEST_HOST)])?;
    if links::payload(text).is_some() {
        return None;
    }
    let mut words = str::from_utf8(text).ok()?.split_ascii_whitespace();
    let link = words.next()?.to_ascii_lowercase();
    if words.any(|word| word.len() >= SHORTEST_GRID) {
        return None;
    }
    let address = link.strip_prefix("https://").or(link.strip_prefix("http://")).unwrap_or(&link);
    let (host, path) = address.split_once('/')?;
    let is_among = |domains: &[&str]| {
        let is_under =
            |domain| host.strip_suffix(domain).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'));
        domains.iter().copied().any(is_under)
    };
    if is_among(SUDOKUPAD_HOSTS) {
        Some(sudokupad_link(path))
    } else if is_among(&["sudokumaker.app"]) {
        Some(Problem::OwnFormat.of("SudokuMaker link"))
    } else if host.contains('.') && path.starts_with("penpa") {
        Some(Problem::OwnFormat.of("Penpa link"))
    } else if is_among(LINK_SHORTENERS) || (is_among(&["f-puzzles.com"]) && path.starts_with("?id=")) {
        Some(Problem::ShortLink.of("short link"))
    } else {
        None
    }
}

fn sudokupad_link(path: &str) -> RuleError {
    let id = path.trim_start_matches("sudoku/").trim_start_matches("?puzzleid=");
    let is_packed = id.len() >= SHORTEST_DRAWING || id.contains("n4ig");
    if is_packed && DRAWINGS.iter().any(|start| id.starts_with(start)) {
        Problem::Drawing.of("SudokuPad drawing")
    } else {
        Problem::ShortLink.of("short SudokuPad link")
    }
}

fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() || matches!(byte, b'.' | b'_' | b'*' | b'-' | b'x' | b'#')
}

/// Whether a text has no words, and just as many cells as a samurai. A line break may be written as `\n`.
fn is_only_cells(text: &[u8]) -> bool {
    let has_words = text.iter().any(|byte| byte.is_ascii_alphabetic() && !b"xn".contains(byte));
    !has_words && matches!(text.iter().filter(|&&byte| is_cell(byte)).count(), SAMURAI_CELLS | SAMURAI_SQUARE)
}

/// Why a text cannot be read, if it has a samurai grid: on one line, or with a line or a list for each row.
pub fn samurai_in(text: &[u8]) -> Option<RuleError> {
    let is_divider = |line: &[u8]| !line.iter().any(|&byte| is_cell(byte) && byte != b'-');
    let lines = text.split(|byte| b"\r\n\\]".contains(byte)).filter(|line| !is_divider(line));
    let mut rows: Vec<Vec<u8>> = Vec::new();
    let mut is_on_one_line = false;
    for line in lines {
        let cells: Vec<u8> = line.iter().copied().filter(|&byte| is_cell(byte)).collect();
        is_on_one_line |= fills_samurai_square(&cells) || (cells.len() == SAMURAI_CELLS && cells == line);
        rows.push(cells);
    }
    let is_drawn = |rows: &[Vec<u8>]| {
        let widths = || rows.iter().map(Vec::len);
        widths().eq(SAMURAI_ROWS)
            || (widths().all(|width| width == SAMURAI_SIDE) && fills_samurai_square(&rows.concat()))
    };
    let is_samurai = is_on_one_line || rows.windows(SAMURAI_SIDE).any(is_drawn);
    is_samurai.then(|| Problem::Overlapping.of("samurai"))
}

/// Whether some cells make a samurai's square, which has no digits between its upper grids or between its lower ones.
fn fills_samurai_square(cells: &[u8]) -> bool {
    let has_digit = |cells: &[u8]| cells.iter().any(|cell| matches!(cell, b'1'..=b'9'));
    let has_gap = |(row, width): (&[u8], usize)| width != SAMURAI_ROWS[0] || !has_digit(&row[9..12]);
    cells.len() == SAMURAI_SQUARE
        && has_digit(cells)
        && cells.chunks(SAMURAI_SIDE).zip(SAMURAI_ROWS).all(has_gap)
}
