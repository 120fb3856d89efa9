//! Telling what text that is no puzzle was meant to be.

use super::cells::cell_value;
use super::spelling::Mark;
use super::text::{has_letters, words};

/// Such as `4.30021E+78`, with a decimal point or comma.
pub(crate) fn is_huge_number(text: &[u8]) -> bool {
    let Some(at) = text.iter().position(|byte| b"eE".contains(byte)) else { return false };
    let is_mantissa = at > 0 && text[..at].iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte));
    let exponent = std::str::from_utf8(&text[at + 1..]).ok().and_then(|digits| digits.parse::<u8>().ok());
    is_mantissa && text.get(at + 1) == Some(&b'+') && exponent.is_some_and(|power| (30..=81).contains(&power))
}

/// The side of the square that the text fills, with a character or a number to a cell.
pub(crate) fn other_size(text: &[u8]) -> Option<u8> {
    let count = words(text).count();
    let cells = if count == 1 { text.len() } else { count };
    let side = [4u8, 6, 8, 12, 16, 25].into_iter().find(|&side| usize::from(side).pow(2) == cells)?;
    let fits = |&byte: &u8| side > 9 || cell_value(byte).is_some_and(|digit| digit <= side);
    (words(text).flatten().all(fits) && (count == 1 || words(text).all(|word| word.len() <= 2)))
        .then_some(side)
}

/// Whether text was probably meant as a puzzle, however damaged. Titles, names and hashes are not.
pub(crate) fn resembles_puzzle(text: &[u8]) -> bool {
    let is_puzzle_word = |word: &[u8]| {
        let cells = word.iter().filter(|&&byte| cell_value(byte).is_some()).count();
        let is_rule = word.iter().all(|byte| b"-_*".contains(byte));
        let is_hex = word.iter().all(|byte| byte.is_ascii_hexdigit() || *byte == b'-');
        let is_hash =
            is_hex && (word.len() < 40 || has_letters(word) && word.len() <= 64 || word.len() == 128);
        let is_float = word.len() < 40 && word.get(1..4) == Some(b".00") && !word[2..].contains(&b'.');
        let is_stump = cells == word.len()
            && word.windows(2).any(|pair| pair == b"..")
            && word.iter().any(u8::is_ascii_digit);
        !is_rule
            && !is_hash
            && !is_float
            && (word.len() >= 70 || word.len() >= 16 && cells * 10 >= word.len() * 9 || is_stump)
    };
    let lone_cells = words(text)
        .filter(|word| matches!(word, [byte] | [byte, b'.', b'0', ..] if cell_value(*byte).is_some()))
        .count();
    lone_cells >= 20
        || has_cells_with_other_blank(text, 70)
        || words(text).any(is_puzzle_word)
        || text.split(|byte| b",;|\t \"".contains(byte)).any(is_huge_number)
}

/// Whether text is many scattered digits and one other mark, and little else.
pub(crate) fn has_cells_with_other_blank(text: &[u8], fewest_cells: usize) -> bool {
    let resembles = |mark: Mark| {
        let text = mark.replaced(text, b'.');
        let cells = text.iter().filter(|byte| matches!(byte, b'.' | b'1'..=b'9')).count();
        let others = text.iter().filter(|byte| !b" \t,;|".contains(byte)).count() - cells;
        let digit_runs = text.windows(2).filter(|pair| pair[0] == b'.' && pair[1].is_ascii_digit()).count();
        cells >= fewest_cells && others * 10 <= cells && digit_runs >= 4
    };
    (fewest_cells..1000).contains(&text.len())
        && Mark::likeliest_in(text).into_iter().chain([Mark::new(b" ")]).any(resembles)
}
