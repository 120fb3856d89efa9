//! A job's values as text.

use std::io::Write;

use gridmill_core::Status;
use gridmill_core::grid::CELLS;
use gridmill_core::text::{Notation, is_plain_grid};
use gridmill_core::variant::Rules;

use super::steps::write_steps;
use crate::record::Value;

/// The text that a format writes for each status.
pub(crate) struct StatusTexts([PaddedText; Status::ALL.len()]);

/// A short text in an array of a fixed size, which can be copied without a call to `memcpy`.
struct PaddedText {
    bytes: [u8; 32],
    len: usize,
}

impl StatusTexts {
    pub fn new(text_of: impl Fn(Status) -> String) -> StatusTexts {
        StatusTexts(std::array::from_fn(|index| {
            let text = text_of(Status::ALL[index]);
            let mut bytes = [0; 32];
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            PaddedText { bytes, len: text.len() }
        }))
    }

    #[inline(always)]
    pub fn write(&self, status: Status, out: &mut Vec<u8>) {
        let text = &self.0[status as usize];
        let end = out.len() + text.len;
        out.extend_from_slice(&text.bytes);
        out.truncate(end);
    }
}

pub(crate) const MALFORMED: &[u8] = b"malformed";

/// Writes a value as plain text, without any quotes that the format may need.
#[inline(always)]
pub(crate) fn write_value(value: Value<'_>, notation: &Notation, out: &mut Vec<u8>) {
    match value {
        Value::Grid(cells) => notation.write(cells, out),
        // Rules that came in columns of their own are passed on there.
        Value::Variant(cells, rules) if rules.source.is_none() => notation.write(cells, out),
        Value::Variant(cells, rules) => write_variant(cells, rules, out),
        Value::Status(status) => out.extend_from_slice(status.as_str().as_bytes()),
        Value::Text(text) | Value::Prose(text) => out.extend_from_slice(text.as_bytes()),
        Value::Steps(steps) => write_steps(steps, out),
        // Writing to a vector cannot fail.
        Value::Reasons(reasons) => _ = write!(out, "{reasons}"),
        Value::Number(number) => write_number(number, out),
        Value::Count { count, limit_reached } => {
            write_number(count, out);
            if limit_reached {
                out.push(b'+');
            }
        }
        Value::Flag(flag) => out.extend_from_slice(if flag { b"true" } else { b"false" }),
        Value::Rating(rating) => {
            write_number((rating.tenths() / 10).into(), out);
            out.extend([b'.', b'0' + rating.tenths() % 10]);
        }
        Value::Extra(text) => out.extend_from_slice(text),
        Value::Unknown => out.extend_from_slice(Status::Unknown.as_str().as_bytes()),
        Value::Null => {}
    }
}

/// Writes a puzzle and its rules as one string.
#[inline(never)]
pub(crate) fn write_variant(givens: &[u8], rules: &Rules, out: &mut Vec<u8>) {
    out.extend_from_slice(rules.spell(givens).as_bytes());
}

/// Writes the puzzle of a line. If the line starts with it, the line's own blanks are kept, be they `0` or `.`.
pub(crate) fn write_as_in_line(puzzle: &[u8], line: &[u8], notation: &Notation, out: &mut Vec<u8>) {
    let is_puzzle =
        |text: &[u8]| text.iter().map(|&byte| notation.value(byte)).eq(puzzle.iter().copied().map(Some));
    match line.get(..CELLS) {
        Some(text) if is_plain_grid(text) && is_puzzle(text) => out.extend_from_slice(text),
        _ => notation.write(puzzle, out),
    }
}

fn write_number(number: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}
