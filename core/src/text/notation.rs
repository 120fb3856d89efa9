//! Which puzzles an input holds, and what its characters and words mean as cells.

use std::sync::LazyLock;

use fearless_simd::prelude::*;

use super::alphabet::Alphabet;
use super::mark::Mark;
use crate::grid::Puzzles;
use crate::grid::block::{
    BLOCK, block_at, cells_of_text, is_plain_grid, read_cells, text_of_cells, write_cells,
};
use crate::grid::{CELLS, Shape};
use crate::grid::{Form, MOST_CELLS};

const USUAL_BLANKS: &[u8] = b"._*-0xX";

/// In the table of values: a character that is no cell.
const NO_CELL: u8 = u8::MAX;

/// NumPy writes a float in 24 characters.
const LONGEST_NUMBER: usize = 32;

/// The words that programs write for one cell.
pub(super) const CELL_WORDS: [(&[u8], Entry); 10] = [
    (b"-1", Entry::Absent),
    (b"-1.0", Entry::Absent),
    (b"null", Entry::Absent),
    (b"None", Entry::Absent),
    (b"nan", Entry::Absent),
    (b"NaN", Entry::Absent),
    (b"false", Entry::Written(0)),
    (b"False", Entry::Written(0)),
    (b"true", Entry::Written(1)),
    (b"True", Entry::Written(1)),
];

/// What a word or a field means as one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A digit, or 0 for a blank.
    Written(u8),
    /// Nothing, `-1` or a null. It is a blank only in a grid that has no written ones.
    Absent,
}

impl Entry {
    /// The cell's digit, or 0 for a blank.
    #[inline]
    pub fn digit(self) -> u8 {
        match self {
            Entry::Written(digit) => digit,
            Entry::Absent => 0,
        }
    }

    /// Whether some blanks are written and others are absent, which shows that a value has been lost.
    pub fn are_mixed(mut entries: impl Iterator<Item = Entry> + Clone) -> bool {
        entries.clone().any(|entry| entry == Entry::Absent) && entries.any(|entry| entry == Entry::Written(0))
    }
}

/// How a text writes puzzles: the forms that they may have, the symbols of their digits, and their blanks.
///
/// The default is classic 9x9 grids in the digits 1 to 9. The usual blanks are `.`, `0`, `_`, `*`, `-`, `x` and
/// `X`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    /// The forms that a puzzle may have. There are several where sizes are mixed.
    forms: Vec<Form>,
    /// The symbols of the digits. To change them, make a new notation.
    pub alphabet: Alphabet,
    /// A further character for a blank, beside the usual ones. [`Notation::with_blank`] sets it.
    pub blank: Option<Mark>,
    /// Cells are digits from 1, zeros and dots, which vector code can read and write.
    is_in_digits: bool,
    /// Each character's digit, or 0 for a blank.
    values: [u8; 256],
}

impl Default for Notation {
    fn default() -> Notation {
        Notation::new(vec![Form::CLASSIC], Alphabet::FROM_ONE)
    }
}

impl Notation {
    /// Makes a notation for puzzles of one or more forms. Letters are read in either case. Where sizes are mixed, a
    /// grid over 16x16 is in numbers, whatever the alphabet of the others is.
    pub fn new(forms: Vec<Form>, alphabet: Alphabet) -> Notation {
        let is_in_alphabet = |form: &&Form| forms.len() == 1 || !form.shape.is_large();
        let side = forms.iter().filter(is_in_alphabet).map(|form| form.side()).max().unwrap_or(0);
        let alphabet = alphabet.for_side(side);
        let mut values = [NO_CELL; 256];
        for &blank in USUAL_BLANKS {
            values[usize::from(blank)] = 0;
        }
        for (symbol, digit) in alphabet.symbols().iter().zip(1..) {
            values[usize::from(symbol.to_ascii_lowercase())] = digit;
            values[usize::from(symbol.to_ascii_uppercase())] = digit;
        }
        let is_in_digits = alphabet.symbols().iter().zip(b"123456789").all(|(own, usual)| own == usual);
        Notation { forms, alphabet, blank: None, is_in_digits, values }
    }

    /// Returns this notation with other boxes. `shape_for` must keep each shape's side.
    pub fn with_boxes(mut self, shape_for: impl Fn(Shape) -> Shape) -> Notation {
        for form in &mut self.forms {
            form.shape = shape_for(form.shape);
        }
        self
    }

    /// Returns this notation with a further character for a blank.
    pub fn with_blank(mut self, blank: Option<Mark>) -> Notation {
        if let Some(&[byte]) = blank.as_ref().map(Mark::as_bytes) {
            self.values[usize::from(byte)] = 0;
        }
        Notation { blank, ..self }
    }

    /// Returns this notation with some characters no longer read as blanks.
    pub fn without_blanks(mut self, blanks: &[u8]) -> Notation {
        for &blank in blanks {
            if self.value(blank) == Some(0) {
                self.values[usize::from(blank)] = NO_CELL;
                self.is_in_digits = false;
            }
        }
        self
    }

    /// Returns this notation with none of the usual blanks, so that only its own mark is one.
    pub fn without_usual_blanks(self) -> Notation {
        self.without_blanks(USUAL_BLANKS)
    }

    /// Returns a copy of this notation that writes one character for each cell, if it has a symbol for each digit. Over
    /// 16x16, a notation of numbers has not, and stays as it is.
    pub fn in_characters(&self) -> Notation {
        if self.form().shape.is_large() && self.alphabet.is_numbers {
            return self.clone();
        }
        Notation { alphabet: self.alphabet.as_numbers(false), ..self.clone() }
    }

    /// The notation for plain grids of every size up to 16x16, in the usual alphabet.
    #[inline]
    pub fn of_any_size() -> &'static Notation {
        static ANY_SIZE: LazyLock<Notation> =
            LazyLock::new(|| Notation::new(Shape::usual().map(Form::plain).collect(), Alphabet::FROM_ONE));
        &ANY_SIZE
    }

    /// The forms that a puzzle may have.
    #[inline]
    pub fn forms(&self) -> &[Form] {
        &self.forms
    }

    /// The only form, or the first of several.
    #[inline]
    pub fn form(&self) -> Form {
        self.forms[0]
    }

    /// Whether puzzles may have several forms.
    #[inline]
    pub fn is_mixed(&self) -> bool {
        self.forms.len() > 1
    }

    /// The number of cells in the smallest grid that this notation reads.
    #[inline]
    pub fn fewest_cells(&self) -> usize {
        self.forms.iter().map(|form| form.shape.cells()).min().unwrap_or(0)
    }

    /// Whether the digits are `1` to `9` and both `0` and `.` are blanks, so that vector code can read and write
    /// cells.
    #[inline]
    pub fn is_in_digits(&self) -> bool {
        self.is_in_digits
    }

    /// What a byte means as a cell: a digit, or 0 for a blank.
    #[inline]
    pub fn value(&self, byte: u8) -> Option<u8> {
        Some(self.values[usize::from(byte)]).filter(|&value| value != NO_CELL)
    }

    /// Whether a byte is the symbol of a digit.
    #[inline]
    pub fn is_digit(&self, byte: u8) -> bool {
        self.value(byte).is_some_and(|value| value != 0)
    }

    /// Whether each byte is a cell.
    #[inline(always)]
    pub fn are_cells(&self, text: &[u8]) -> bool {
        self.is_in_digits && self.form().side() == 9 && is_plain_grid(text)
            || text.iter().all(|&byte| self.value(byte).is_some())
    }

    /// The cell that a text starts with, and its length.
    #[inline]
    pub(super) fn character(&self, text: &[u8]) -> Option<(u8, usize)> {
        if let Some(digit) = self.value(*text.first()?) {
            return Some((digit, 1));
        }
        match (self.blank, text) {
            (Some(mark), _) if text.starts_with(mark.as_bytes()) => Some((0, mark.as_bytes().len())),
            // HoDoKu marks the cells that have been filled in.
            (_, &[b'+', digit @ b'1'..=b'9', ..]) => Some((self.value(digit)?, 2)),
            _ => None,
        }
    }

    /// What a whole word means as one cell of a grid.
    #[inline(always)]
    pub fn entry(&self, word: &[u8], shape: Shape) -> Option<Entry> {
        let digit = match word {
            [] => return Some(Entry::Absent),
            &[byte] if self.values[usize::from(byte)] != NO_CELL => self.values[usize::from(byte)],
            b".." | b"__" | b"**" if shape.side() > 9 => 0,
            [b'0'..=b'9', _, ..] => self.number(word, shape)?,
            _ => return self.entry_of_name(word),
        };
        (usize::from(digit) <= shape.side()).then_some(Entry::Written(digit))
    }

    /// The cell that a word such as `null`, or this notation's own blank, stands for.
    #[inline]
    fn entry_of_name(&self, word: &[u8]) -> Option<Entry> {
        match CELL_WORDS.iter().find(|(known, _)| *known == word) {
            Some(&(_, entry)) => Some(entry),
            None => self.blank.filter(|mark| mark.as_bytes() == word).map(|_| Entry::Written(0)),
        }
    }

    /// The digit that a number such as `12`, `5.0`, `5,0` or `5E+00` stands for.
    #[inline]
    fn number(&self, word: &[u8], shape: Shape) -> Option<u8> {
        let number = match *word {
            [tens, units @ b'0'..=b'9'] if shape.side() > 9 => (tens - b'0') * 10 + (units - b'0'),
            [digit, b'.' | b',', b'0'] => digit - b'0',
            // Where boxes are two wide, this is a digit and a blank.
            [digit, b'.'] if shape.box_columns() > 2 => digit - b'0',
            _ => whole_float(word)?,
        };
        number.checked_add(1 - self.alphabet.first_number()?)
    }

    /// The number that a digit is written as. It is one less where the alphabet starts at `0`.
    #[inline]
    pub fn number_of(&self, digit: u8) -> u8 {
        digit - 1 + self.alphabet.first_number().unwrap_or(1)
    }

    /// Adds a puzzle whose text has one byte for each cell, and says whether the text is such a puzzle. This is the
    /// quickest way to read.
    #[inline(always)]
    pub fn read_run(&self, text: &[u8], puzzles: &mut Puzzles) -> bool {
        let form = self.forms.iter().find(|form| form.width() == text.len());
        form.is_some_and(
            #[inline(always)]
            |&form| self.read_run_as(form, text, puzzles),
        )
    }

    /// Does what [`Notation::read_run`] does for a grid of a given form, such as an answer.
    #[inline(always)]
    pub fn read_run_as(&self, form: Form, text: &[u8], puzzles: &mut Puzzles) -> bool {
        if self.is_in_digits && form.is_classic() {
            if let Some(cells) = text.try_into().ok().and_then(read_cells) {
                puzzles.push_bytes(Form::CLASSIC, &cells);
                return true;
            }
        } else if self.is_in_digits && form.shape == Shape::TINY && text.len() == BLOCK {
            let cells = cells_of_text(block_at(text, 0));
            if cells.simd_le(4).all_true() {
                puzzles.push_bytes(form, &*cells);
                return true;
            }
        }
        text.len() == form.width()
            && self.has_symbols_for(form.shape)
            && self.read_run_by_table(form, text, puzzles)
    }

    /// Whether each digit of a grid has a character. If not, the grid's cells must stand apart, as numbers.
    #[inline]
    pub(super) fn has_symbols_for(&self, shape: Shape) -> bool {
        shape.side() <= self.alphabet.symbols().len()
    }

    #[inline(never)]
    fn read_run_by_table(&self, form: Form, text: &[u8], puzzles: &mut Puzzles) -> bool {
        let bytes = &mut [0; MOST_CELLS][..text.len()];
        for (byte, &character) in bytes.iter_mut().zip(text) {
            *byte = self.values[usize::from(character)];
        }
        let is_grid = form.admits(bytes);
        if is_grid {
            puzzles.push_bytes(form, bytes);
        }
        is_grid
    }

    /// The character of a digit, or a dot for a blank.
    #[inline]
    pub fn symbol(&self, digit: u8) -> u8 {
        self.alphabet.symbols().get(usize::from(digit).wrapping_sub(1)).copied().unwrap_or(b'.')
    }

    /// Whether the digits of a grid are written as numbers that may take two characters.
    #[inline]
    pub fn writes_numbers(&self, shape: Shape) -> bool {
        (self.alphabet.is_numbers && shape.side() > 9) || !self.has_symbols_for(shape)
    }

    /// Writes one digit as a field or a word of its own.
    #[inline]
    pub fn write_digit(&self, digit: u8, out: &mut Vec<u8>) {
        if digit != 0 && (self.alphabet.is_numbers || usize::from(digit) > self.alphabet.symbols().len()) {
            out.extend_from_slice(itoa::Buffer::new().format(self.number_of(digit)).as_bytes());
        } else {
            out.push(self.symbol(digit));
        }
    }

    /// Writes a puzzle's bytes on one line.
    #[inline(always)]
    pub fn write(&self, bytes: &[u8], out: &mut Vec<u8>) {
        match bytes.try_into() {
            Ok(classic) if self.is_in_digits => out.extend_from_slice(&write_cells(classic, b'.')),
            _ if self.is_in_digits && bytes.len() == BLOCK => {
                out.extend_from_slice(&*text_of_cells(block_at(bytes, 0), b'.'));
            }
            _ => self.write_by_table(bytes, out),
        }
    }

    #[inline(never)]
    fn write_by_table(&self, bytes: &[u8], out: &mut Vec<u8>) {
        let lacks_symbols = !self.form().has_marks && bytes.len() > self.alphabet.symbols().len().pow(2);
        if !lacks_symbols && (!self.alphabet.is_numbers || bytes.len() <= CELLS) {
            let symbols = self.alphabet.symbols_after(b'.');
            return out.extend(bytes.iter().map(|&digit| symbols[usize::from(digit % 64)]));
        }
        for &digit in bytes {
            match digit {
                0 => out.push(b'.'),
                _ => out.extend_from_slice(itoa::Buffer::new().format(self.number_of(digit)).as_bytes()),
            }
            out.push(b' ');
        }
        out.pop();
    }
}

/// A small whole number that is written with decimals or a signed exponent. `1E00` is a run of cells instead.
fn whole_float(word: &[u8]) -> Option<u8> {
    let is_float = word.contains(&b'+') || word.contains(&b'.') && word.last()?.is_ascii_digit();
    if !is_float || word.len() > LONGEST_NUMBER || word.starts_with(b"00") {
        return None;
    }
    let float: f64 = str::from_utf8(word).ok()?.parse().ok()?;
    (f64::from(float as u8) == float).then_some(float as u8)
}
