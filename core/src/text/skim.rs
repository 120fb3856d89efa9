//! Passing quickly over sentences that have no room for a row of a grid.
//!
//! A word with a letter that no cell is spelt with ends any run. Between two such letters, a count of bytes gives
//! the most cells that could stand there. If those are too few for a row, the words need not be read.

use std::hint::select_unpredictable;

use super::notation::{CELL_WORDS, Notation};
use super::words::is_word_byte;

/// What a byte shows about the cells around it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It may start a cell, or end an empty one.
    Cell,
    /// It ends an empty cell, unless it follows a word.
    Comma,
    /// It adds no cell, as a space or the `u` of `null` does not.
    Filler,
    /// It is a letter that no cell is spelt with.
    Prose,
    /// It changes how later bytes are read, as a bracket or an escape does.
    Syntax,
}

/// The roles of the bytes that a notation gives no meaning.
const USUAL_ROLES: [Role; 256] = {
    let mut roles = [Role::Cell; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        roles[byte as usize] = match byte {
            b',' => Role::Comma,
            b'[' | b']' | b'(' | b')' | b'{' | b'\\' => Role::Syntax,
            // A number's exponent starts with a letter.
            b' ' | b'e' | b'E' => Role::Filler,
            _ if byte.is_ascii_alphabetic() => role_of_letter(byte),
            _ => Role::Cell,
        };
        byte += 1;
    }
    roles
};

const fn role_of_letter(letter: u8) -> Role {
    let mut role = Role::Prose;
    let mut index = 0;
    while index < CELL_WORDS.len() {
        let mut word = CELL_WORDS[index].0;
        if word[0] == letter {
            return Role::Cell;
        }
        while let [first, rest @ ..] = word {
            if *first == letter {
                role = Role::Filler;
            }
            word = rest;
        }
        index += 1;
    }
    role
}

/// Looks ahead in one text, from its start to its end.
pub(super) struct Skimmer {
    roles: [Role; 256],
    /// The number of cells in a row.
    side: usize,
    /// Where the last look ended. No byte before that is looked at again.
    looked_to: usize,
}

impl Skimmer {
    pub fn new(notation: &Notation, side: usize) -> Skimmer {
        let mut roles = USUAL_ROLES;
        let blank = notation.blank.iter().flat_map(|mark| mark.as_bytes()).copied();
        let cells = (0..=u8::MAX).filter(|&byte| notation.value(byte).is_some());
        for byte in cells.chain(blank).map(usize::from) {
            if roles[byte] != Role::Syntax {
                roles[byte] = Role::Cell;
            }
        }
        Skimmer { roles, side, looked_to: 0 }
    }

    /// Given the end of a word that is no cell, finds where reading can go on without missing a row.
    pub fn skim(&mut self, text: &[u8], start: usize) -> usize {
        if start < self.looked_to {
            return start;
        }
        let mut last_prose = start;
        let mut cells = 0;
        let mut follows_word = true;
        let mut at = start;
        while let Some(&byte) = text.get(at) {
            // Branches on a sentence's letters would often be mispredicted.
            let role = self.roles[usize::from(byte)];
            cells += usize::from((role == Role::Cell) | (role == Role::Comma) & !follows_word);
            if role == Role::Syntax || cells == self.side {
                break;
            }
            last_prose = select_unpredictable(role == Role::Prose, at, last_prose);
            cells = select_unpredictable(role == Role::Prose, 0, cells);
            follows_word = is_word_byte(byte);
            at += 1;
        }
        self.looked_to = at;
        last_prose
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Mark, Surroundings};

    #[test]
    fn sentences_are_passed_over_up_to_the_last_word_before_a_row() {
        let text = b"Row 3 has 1, 2, 5, 8, so try 4 there. I get 1 2 3 4 5 6 7 8 9 with it";
        let resumed = Skimmer::new(&Notation::default(), 9).skim(text, "Row".len());
        assert_eq!(&text[resumed..], b"get 1 2 3 4 5 6 7 8 9 with it");
    }

    #[test]
    fn rows_between_words_are_found_however_their_cells_are_spelt() {
        let words = CELL_WORDS.map(|(word, _)| str::from_utf8(word).unwrap());
        let notation = Notation::default().with_blank(Some(Mark::new(b"h")));
        for cell in words.into_iter().chain(["5", "5E+00", "x", "h", ""]) {
            let row = format!("{cell},").repeat(8) + "7";
            let text = format!("Row we did\n{row} ok ").repeat(9);
            assert_eq!(notation.find(text.as_bytes(), Surroundings::Prose).len(), 1, "{text}");
        }
    }
}
