//! What an input's grids are, and how their cells are written.

use fearless_simd::prelude::*;

use super::alphabet::Alphabet;
use super::block::{BLOCK, block_at, cells_of_text, text_of_cells, write_cells};
use super::cells::CELLS;
use super::shape::Shape;

/// The places in a puzzle of pencil marks: nine for each cell.
pub(crate) const MARKS: usize = CELLS * 9;

/// In a table of values: a character that is no cell.
const NO_CELL: u8 = u8::MAX;

/// A kind of puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Form {
    pub shape: Shape,
    /// Each cell has a set of candidates. Solutions and answers are still plain grids.
    pub has_marks: bool,
}

impl Form {
    pub const CLASSIC: Form = Form { shape: Shape::CLASSIC, has_marks: false };
    pub const MARKS: Form = Form { shape: Shape::CLASSIC, has_marks: true };

    #[inline]
    pub fn is_classic(self) -> bool {
        self == Form::CLASSIC
    }

    /// The bytes of a puzzle: a digit or 0 for each cell, or for each place for a mark.
    #[inline]
    pub fn width(self) -> usize {
        if self.has_marks { MARKS } else { self.shape.cells() }
    }

    /// Whether a single puzzle can take long enough to be worth a thread.
    pub fn is_large(self) -> bool {
        self.width() > CELLS
    }

    pub fn describe(self) -> String {
        if self.has_marks { "pencil-mark".into() } else { format!("{0}x{0}", self.shape.side()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Notation {
    pub form: Form,
    pub alphabet: Alphabet,
    /// It is 9x9 in digits, which every format has a quick path for.
    pub is_classic: bool,
    /// It is 4x4 in digits, so a grid is one vector.
    is_tiny: bool,
    /// Each character's digit, or 0 for a blank.
    values: [u8; 256],
}

pub(crate) static CLASSIC: Notation =
    Notation { is_classic: true, ..Notation::lenient(Form::CLASSIC, Alphabet::FROM_ONE) };

impl Default for Notation {
    fn default() -> Notation {
        CLASSIC
    }
}

impl Notation {
    pub fn new(form: Form, alphabet: Alphabet) -> Notation {
        let notation = Notation::lenient(form, alphabet);
        let is_in_digits = notation.alphabet == Alphabet::FROM_ONE.for_side(notation.side());
        Notation {
            is_classic: is_in_digits && form.is_classic(),
            is_tiny: is_in_digits && form.shape == Shape::TINY,
            ..notation
        }
    }

    /// Letters are read in either case.
    const fn lenient(form: Form, alphabet: Alphabet) -> Notation {
        let (alphabet, mut values) = (alphabet.for_side(form.shape.side()), [NO_CELL; 256]);
        let (blanks, mut index) = (b"._*-0xX", 0);
        while index < blanks.len() {
            values[blanks[index] as usize] = 0;
            index += 1;
        }
        index = 0;
        while index < form.shape.side() {
            values[alphabet.symbols()[index].to_ascii_lowercase() as usize] = index as u8 + 1;
            values[alphabet.symbols()[index].to_ascii_uppercase() as usize] = index as u8 + 1;
            index += 1;
        }
        Notation { form, alphabet, is_classic: false, is_tiny: false, values }
    }

    /// The same, with other boxes of the same size.
    pub fn with_shape(self, shape: Shape) -> Notation {
        Notation { form: Form { shape, ..self.form }, ..self }
    }

    /// The same, but a zero is no blank.
    pub(super) fn without_zero(mut self) -> Notation {
        self.values[usize::from(b'0')] = NO_CELL;
        self
    }

    /// The same, but writing a character to a cell.
    pub fn in_characters(self) -> Notation {
        Notation { alphabet: self.alphabet.as_numbers(false), ..self }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.form.shape
    }

    #[inline]
    pub fn side(&self) -> usize {
        self.form.shape.side()
    }

    #[inline]
    pub fn cells(&self) -> usize {
        self.form.shape.cells()
    }

    pub fn writes_numbers(&self) -> bool {
        self.alphabet.is_numbers
    }

    /// What a character means as a cell: a digit, or 0 for a blank.
    #[inline]
    pub fn value(&self, character: u8) -> Option<u8> {
        Some(self.values[usize::from(character)]).filter(|&value| value != NO_CELL)
    }

    #[inline]
    pub fn is_digit(&self, character: u8) -> bool {
        self.value(character).is_some_and(|value| value != 0)
    }

    #[inline]
    pub fn are_cells(&self, word: &[u8]) -> bool {
        word.iter().all(|&character| self.value(character).is_some())
    }

    /// What a number means as a cell.
    #[inline]
    pub fn value_of_number(&self, number: u8) -> Option<u8> {
        let value = number.checked_add(1 - self.alphabet.first_number()?)?;
        (usize::from(value) <= self.side()).then_some(value)
    }

    /// The number that a digit is written as.
    #[inline]
    pub fn number_of(&self, digit: u8) -> u8 {
        digit - 1 + self.alphabet.first_number().unwrap_or(1)
    }

    /// The character of a digit, or a dot for a blank.
    #[inline]
    pub fn symbol(&self, digit: u8) -> u8 {
        self.alphabet.symbols().get(usize::from(digit).wrapping_sub(1)).copied().unwrap_or(b'.')
    }

    /// The blank's character and then each digit's, unless one of them takes several.
    pub fn characters_with_blank(&self, blank: &[u8]) -> Option<[u8; 32]> {
        match blank {
            &[blank] if !self.alphabet.is_numbers => Some(self.alphabet.symbols_after(blank)),
            _ => None,
        }
    }

    /// Adds the cells of a grid that has a character for each. Adds nothing if the text is not that.
    #[inline(always)]
    pub fn read_plain(&self, text: &[u8], cells: &mut Vec<u8>) -> bool {
        if self.is_tiny
            && text.len() == BLOCK
            && let digits = cells_of_text(block_at(text, 0))
            && digits.simd_le(4).all_true()
        {
            cells.extend_from_slice(&*digits);
            return true;
        }
        let start = cells.len();
        if text.len() == self.cells() {
            cells.extend(text.iter().map(|&character| self.values[usize::from(character)]));
        }
        let is_plain =
            text.len() == self.cells() && cells[start..].iter().fold(0, |all, cell| all | cell) != NO_CELL;
        if !is_plain {
            cells.truncate(start);
        }
        is_plain
    }

    /// Writes one digit as a field or a word of its own.
    pub fn write_digit(&self, digit: u8, out: &mut Vec<u8>) {
        match self.alphabet.is_numbers && digit != 0 {
            true => out.extend_from_slice(itoa::Buffer::new().format(self.number_of(digit)).as_bytes()),
            false => out.push(self.symbol(digit)),
        }
    }

    /// Writes cells on one line.
    #[inline(always)]
    pub fn write(&self, cells: &[u8], out: &mut Vec<u8>) {
        match cells.try_into() {
            Ok(classic) if self.is_classic => out.extend_from_slice(&write_cells(classic, b'.')),
            _ if self.is_tiny => out.extend_from_slice(&*text_of_cells(block_at(cells, 0), b'.')),
            _ => self.write_slowly(cells, out),
        }
    }

    #[inline(never)]
    fn write_slowly(&self, cells: &[u8], out: &mut Vec<u8>) {
        if !self.alphabet.is_numbers {
            let symbols: [u8; 32] = self.alphabet.symbols_after(b'.');
            return out.extend(cells.iter().map(|&digit| symbols[usize::from(digit % 32)]));
        }
        for (index, &digit) in cells.iter().enumerate() {
            out.extend((index > 0).then_some(b' '));
            self.write_digit(digit, out);
        }
    }
}
