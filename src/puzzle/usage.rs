//! What the words of a sample say about its notation, whatever its format.

use super::alphabet::Alphabet;
use super::line::cells_in_word;
use super::marks::read_candidates;
use super::notation::{MARKS, Notation};
use super::text::{span_of, words};

/// A grid of candidates has at least this many cells with several. With fewer, a plain grid is damaged.
const FEWEST_OPEN_CELLS: usize = 4;

/// The words that are looked at.
const MOST_WORDS: usize = 1 << 14;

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
        self.words
            .iter()
            .copied()
            .filter(move |word| cells_in_word(word, notation).is_some() || is_float(word))
    }

    /// The characters that could be cells in a notation.
    pub fn coverage(&self, notation: &Notation) -> usize {
        if !notation.form.has_marks {
            return self.words_of_cells(notation).map(<[u8]>::len).sum();
        }
        let marks =
            || self.words.iter().filter(|word| word.len() == MARKS || read_candidates(word).is_some());
        let open_cells: usize = marks()
            .map(|word| if word.len() == MARKS { FEWEST_OPEN_CELLS } else { usize::from(word.len() > 1) })
            .sum();
        if open_cells < FEWEST_OPEN_CELLS { 0 } else { marks().map(|word| word.len()).sum() }
    }

    /// A notation with its large digits written as they are here: as numbers, or in either case.
    pub fn adapt(&self, notation: &Notation) -> Notation {
        if notation.side() <= 9 && notation.alphabet.first_number().is_some() {
            return *notation;
        }
        let mut counts = [0usize; 256];
        self.words_of_cells(notation).flatten().for_each(|&byte| counts[usize::from(byte)] += 1);
        let count =
            |bytes: std::ops::RangeInclusive<u8>| bytes.map(|byte| counts[usize::from(byte)]).sum::<usize>();
        let (lower, upper) = (count(b'a'..=b'p'), count(b'A'..=b'P'));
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
        let has_dots = count(b'.'..=b'.') > 8 * count(b'0'..=b'0');
        if has_dots && !adapted.is_digit(b'0') { adapted.without_zero() } else { adapted }
    }
}
