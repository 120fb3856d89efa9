//! Cutting a text into what the grammar of cells tells apart. JSON's escapes are read in place.

use std::ops::Range;

use super::mark::Mark;
use super::words::{is_word_byte, span_of};
use crate::grid::block::leading_plain_blocks;

/// A longer object is no cell.
const LONGEST_OBJECT: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// Letters, digits and blanks with nothing between them.
    Word(Range<usize>),
    /// An entry of a list that holds no word, as in `5,,3` or `[5,""]`.
    Empty(Range<usize>),
    /// An entry such as `{"value": 5, "fixed": true}`.
    Object { whole: Range<usize>, value: Range<usize> },
    /// A bracket, or the end of a line outside brackets. No row goes on past it.
    Break,
    /// Where there is a byte that has no place in a grid.
    Stray(usize),
}

pub(super) struct Tokens<'a> {
    text: &'a [u8],
    blank: Option<Mark>,
    at: usize,
    is_in_brackets: bool,
    /// Where a list's entry starts, for as long as nothing is in it.
    open_entry: Option<usize>,
    follows_comma: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8], blank: Option<Mark>) -> Tokens<'a> {
        let blank = blank.filter(|&mark| mark != Mark::SPACE);
        Tokens { text, blank, at: 0, is_in_brackets: false, open_entry: Some(0), follows_comma: false }
    }

    /// Goes on from a later place. Only a word may be read just before, and no bracket or escape may be passed.
    pub fn skip_to(&mut self, at: usize) {
        self.at = at;
    }

    #[inline(always)]
    fn word_end(&self) -> usize {
        let mut end = self.at + leading_plain_blocks(&self.text[self.at..]);
        loop {
            end += self.text[end..].iter().take_while(|&&byte| is_word_byte(byte)).count();
            end += match (&self.text[end..], &self.blank) {
                (rest, Some(mark)) if rest.starts_with(mark.as_bytes()) => mark.as_bytes().len(),
                ([b'+', b'0'..=b'9', ..], _) => 2,
                _ => return end,
            };
        }
    }

    /// Ends the open entry here. Its span is what any quotes enclose.
    fn empty_entry(&mut self) -> Option<Token> {
        let mut entry = self.text[self.open_entry.take()?..self.at].trim_ascii();
        while let [b'"' | b'\'', inner @ .., b'"' | b'\''] = entry {
            entry = inner;
        }
        Some(Token::Empty(span_of(entry, self.text)))
    }

    fn start_row(&mut self, has_entry: bool) -> Token {
        self.open_entry = has_entry.then_some(self.at);
        self.follows_comma = false;
        Token::Break
    }

    /// An object is a cell if just one of its values is short enough to be one, or else if one is null.
    fn object(&self) -> Option<Token> {
        let rest = &self.text[self.at..self.text.len().min(self.at + LONGEST_OBJECT)];
        let object = &rest[..=memchr::memchr(b'}', rest)?];
        let value_after = |colon: usize| {
            let value = object[colon + 1..].trim_ascii_start();
            let value = &value[value.iter().take_while(|byte| b"\"'\\".contains(byte)).count().min(1)..];
            let len = value.iter().take_while(|&&byte| is_word_byte(byte)).count();
            (!matches!(value[0], b'[' | b'{')).then(|| &value[..len])
        };
        let values: Vec<&[u8]> = memchr::memchr_iter(b':', object).filter_map(value_after).collect();
        let short: Vec<&[u8]> = values.iter().copied().filter(|value| value.len() <= 2).collect();
        let value = match short[..] {
            [only] => only,
            [] => values.into_iter().find(|&value| matches!(value, b"null" | b"None"))?,
            _ => return None,
        };
        Some(Token::Object { whole: span_of(object, self.text), value: span_of(value, self.text) })
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        loop {
            if self.text.get(self.at) == Some(&b' ') {
                self.at += 1;
            }
            let start = self.at;
            let word_end = self.word_end();
            if word_end > start {
                self.at = word_end;
                self.open_entry = None;
                return Some(Token::Word(start..word_end));
            }
            let (byte, len) = match self.text[start..] {
                [] if self.follows_comma => return self.empty_entry(),
                [] => return None,
                [b'\\', b'n' | b'r', ..] => (b'\n', 2),
                [b'\\', b't' | b'"' | b'/', ..] | [0xC2, 0xA0, ..] => (b' ', 2),
                [b'\\', b'\\', ..] => (b'\\', 2),
                [b'\\', b'u', _, _, _, _, ..] => (b'\\', 6),
                [b'\r', ..] => (b'\n', 1),
                [byte, ..] => (byte, 1),
            };
            let ends_row = matches!(byte, b']' | b')') || byte == b'\n' && !self.is_in_brackets;
            if (byte == b',' || ends_row && self.follows_comma) && self.open_entry.is_some() {
                return self.empty_entry();
            }
            if byte == b'{'
                && self.is_in_brackets
                && let Some(Token::Object { whole, value }) = self.object()
            {
                self.at = whole.end;
                self.open_entry = None;
                return Some(Token::Object { whole, value });
            }
            self.at += len;
            match byte {
                b',' => {
                    self.open_entry = Some(self.at);
                    self.follows_comma = true;
                }
                b'[' | b'(' | b']' | b')' => {
                    self.is_in_brackets = !ends_row;
                    return Some(self.start_row(self.is_in_brackets));
                }
                b'\n' if ends_row => return Some(self.start_row(true)),
                b' ' | b'\t' | b'\n' | b'"' | b'\'' | b'|' | b';' | b'/' => {}
                _ => {
                    self.open_entry = None;
                    return Some(Token::Stray(start));
                }
            }
        }
    }
}
