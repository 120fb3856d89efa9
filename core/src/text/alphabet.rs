//! The symbols that stand for a grid's digits.

use std::{fmt, str::FromStr};

use crate::grid::LARGEST_SIDE;

/// A symbol for each digit, in order. It is written as ranges, such as `1-9A-G`, `0-9a-f` or `A-P`.
///
/// `numbers` is the alphabet whose digits over 9 are written as `10`, `11` and so on, with separators between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alphabet {
    symbols: [u8; LARGEST_SIDE],
    len: u8,
    pub(super) is_numbers: bool,
}

/// Text that is not an [`Alphabet`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("expected `numbers`, or 4 to 36 different letters and digits, with ranges such as 1-9A-G")]
#[non_exhaustive]
pub struct InvalidAlphabet;

impl Alphabet {
    /// The usual alphabet, `1-9A-G`.
    pub const FROM_ONE: Alphabet = Alphabet::of(b"123456789ABCDEFG");
    /// The hexadecimal alphabet, `0-9A-F`.
    pub const FROM_ZERO: Alphabet = Alphabet::of(b"0123456789ABCDEF");
    /// The alphabet `A-P`.
    pub const LETTERS: Alphabet = Alphabet::of(b"ABCDEFGHIJKLMNOP");

    /// The alphabet `1-9A-Z`, of which a 25x25 grid uses `1-9A-P`.
    pub const LONG_FROM_ONE: Alphabet = Alphabet::of(b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    /// The alphabet `A-Z`, of which a 25x25 grid uses `A-Y`.
    pub const LONG_LETTERS: Alphabet = Alphabet::of(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ");

    const fn of(own: &[u8]) -> Alphabet {
        let mut symbols = [0; LARGEST_SIDE];
        symbols.split_at_mut(own.len()).0.copy_from_slice(own);
        Alphabet { symbols, len: own.len() as u8, is_numbers: false }
    }

    /// The alphabet that a side has unless another is named: `1-9A-G` up to 16, and numbers beyond.
    pub fn usual_for(side: usize) -> Alphabet {
        Alphabet::FROM_ONE.for_side(side)
    }

    /// The side of the grids that this alphabet is for, unless it is `numbers`, which serves any.
    #[inline]
    pub fn side(&self) -> Option<usize> {
        (!self.is_numbers).then_some(self.len.into())
    }

    /// Gives a message if the alphabet has too few symbols for a side. One that has too many is cut to size when it
    /// is used.
    pub fn check_side(&self, side: usize) -> Result<(), String> {
        match self.side() {
            Some(symbols) if symbols < side => {
                Err(format!("the alphabet {self} has {symbols} symbols, too few for {side}x{side}"))
            }
            _ => Ok(()),
        }
    }

    /// The symbol of each digit, in order.
    #[inline]
    pub const fn symbols(&self) -> &[u8] {
        self.symbols.split_at(self.len as usize).0
    }

    /// A table whose entry `d` is the symbol of digit `d`, and whose entry 0 is `blank`.
    #[inline]
    pub fn symbols_after(&self, blank: u8) -> [u8; 64] {
        let mut table = [blank; 64];
        table[1..=LARGEST_SIDE].copy_from_slice(&self.symbols);
        table
    }

    /// Its first symbols. Up to 9, numbers are single characters like any others. If it has too few symbols, the
    /// result is numbers.
    pub(super) fn for_side(mut self, side: usize) -> Alphabet {
        if side > self.len.into() {
            let from_zero = self.first_number() == Some(0);
            return Alphabet::of(if from_zero { b"0123456789" } else { b"123456789" }).as_numbers(true);
        }
        self.symbols[side..].fill(0);
        Alphabet { len: side as u8, is_numbers: self.is_numbers && side > 9, ..self }
    }

    /// Returns this alphabet, set to write digits over 9 as numbers or as single symbols.
    pub fn as_numbers(self, is_numbers: bool) -> Alphabet {
        Alphabet { is_numbers, ..self }
    }

    /// Returns this alphabet with its letters in lower case.
    pub fn in_lower_case(self) -> Alphabet {
        Alphabet { symbols: self.symbols.map(|symbol| symbol.to_ascii_lowercase()), ..self }
    }

    /// The number that the first digit is written as, 0 or 1, if digits can be written as numbers.
    #[inline]
    pub fn first_number(&self) -> Option<u8> {
        matches!(self.symbols, [b'0', b'1', ..] | [b'1', b'2', ..]).then(|| self.symbols[0] - b'0')
    }
}

impl FromStr for Alphabet {
    type Err = InvalidAlphabet;

    fn from_str(text: &str) -> Result<Alphabet, InvalidAlphabet> {
        if text == "numbers" {
            return Ok(Alphabet::FROM_ONE.as_numbers(true));
        }
        let mut symbols = Vec::new();
        let mut rest = text.as_bytes();
        while let [first, b'-', last, after @ ..] | [first @ last, after @ ..] = rest {
            symbols.extend(*first..=*last);
            rest = after;
        }
        let repeats = |index: usize| {
            symbols[..index].iter().any(|earlier| earlier.eq_ignore_ascii_case(&symbols[index]))
        };
        if !(4..=LARGEST_SIDE).contains(&symbols.len())
            || !symbols.iter().all(u8::is_ascii_alphanumeric)
            || (0..symbols.len()).any(repeats)
        {
            return Err(InvalidAlphabet);
        }
        Ok(Alphabet::of(&symbols))
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_numbers {
            return f.write_str(if self.first_number() == Some(0) { "numbers from 0" } else { "numbers" });
        }
        self.symbols().chunk_by(|&before, &after| after == before + 1).try_for_each(|run| match run {
            [first, _, .., last] => write!(f, "{}-{}", char::from(*first), char::from(*last)),
            few => write!(f, "{}", few.escape_ascii()),
        })
    }
}
