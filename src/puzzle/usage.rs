//! What the words of a sample say about its notation, whatever its format.

use std::ops::RangeInclusive;

use super::alphabet::Alphabet;
use super::line::cells_in_word;
use super::marks::read_candidates;
use super::notation::{MARKS, Notation};
use super::shape::LARGEST_SIDE;
use super::text::{span_of, words};

/// The words that are looked at.
const MOST_WORDS: usize = 4096;

pub(crate) struct Usage<'a> {
    words: Vec<&'a [u8]>,
}

impl<'a> Usage<'a> {
    pub fn of(text: &'a [u8]) -> Usage<'a> {
        // In JSON, the `n` of a line break would cling to the next row.
        let unescaped =
            |word: &'a [u8]| &word[usize::from(text[..span_of(word, text).start].ends_with(b"\\"))..];
        Usage { words: words(text).take(MOST_WORDS).map(unescaped).collect() }
    }

    fn words_of_cells(&self, notation: &Notation) -> impl Iterator<Item = &'a [u8]> {
        let is_float = |word: &[u8]| {
            matches!(word, [b'0'..=b'9', b'.', b'0', ..] | [b'1', b'0'..=b'9', b'.', b'0']) && word.len() < 25
        };
        self.words.iter().copied().filter(move |word| {
            cells_in_word(word, notation).is_some() || is_float(word) || has_letter_for_blank(word, notation)
        })
    }

    /// The characters of all the words.
    pub fn characters(&self) -> usize {
        self.words.iter().map(|word| word.len()).sum()
    }

    /// The characters that could be cells in a notation.
    pub fn coverage(&self, notation: &Notation) -> usize {
        if notation.form.has_marks {
            let marks =
                self.words.iter().filter(|word| word.len() == MARKS || read_candidates(word).is_some());
            return marks.map(|word| word.len()).sum();
        }
        self.words_of_cells(notation).filter(|word| !overuses_a_digit(word, notation)).map(<[u8]>::len).sum()
    }

    /// A notation with its large digits written as they are here: as numbers, or in either case.
    pub fn adapt(&self, notation: &Notation) -> Notation {
        if notation.side() <= 9 && notation.alphabet.first_number().is_some() {
            return *notation;
        }
        let mut counts = [0usize; 256];
        self.words_of_cells(notation).flatten().for_each(|&byte| counts[usize::from(byte)] += 1);

        let digits = |letters: RangeInclusive<u8>| {
            letters
                .filter(|&letter| notation.is_digit(letter))
                .map(|letter| counts[usize::from(letter)])
                .sum::<usize>()
        };
        let (lower, upper) = (digits(b'a'..=b'z'), digits(b'A'..=b'Z'));
        let numbers = self
            .words_of_cells(notation)
            .filter(|word| matches!(word, [b'1', b'0'..=b'9'] | [b'1', _, b'.', b'0']))
            .count();
        let alphabet: Alphabet = match notation.alphabet {
            alphabet if numbers > lower + upper => alphabet.as_numbers(true),
            alphabet if lower > upper => alphabet.in_lower_case(),
            alphabet => alphabet,
        };
        let adapted = Notation::new(notation.form, alphabet);
        // A few zeros among dots are digits of another alphabet, which must not be dropped in silence.
        let has_dots = counts[usize::from(b'.')] > 8 * counts[usize::from(b'0')];
        if has_dots && !adapted.is_digit(b'0') { adapted.without_zero() } else { adapted }
    }
}

/// Whether a row, or a whole grid, has a digit more often than it has rows.
fn overuses_a_digit(word: &[u8], notation: &Notation) -> bool {
    if word.len() < notation.side() || word.len() > notation.side() && word.len() < notation.cells() {
        return false;
    }
    let mut counts = [0; LARGEST_SIDE + 1];
    word.iter().for_each(|&character| counts[usize::from(notation.value(character).unwrap_or(0))] += 1);
    counts[1..].iter().any(|&count| count * notation.side() > word.len())
}

fn has_letter_for_blank(word: &[u8], notation: &Notation) -> bool {
    let mut others = word.iter().filter(|&&character| !notation.is_digit(character));
    word.len() == notation.cells() && others.next().is_some_and(|first| others.all(|other| other == first))
}
