//! The links that hold a whole puzzle: a constraint string in a parameter, or the packed JSON of f-puzzles.

use percent_encoding::percent_decode;
use serde_json::Value;

use super::spelt::Spelt;
use super::{constraints, fpuzzles, lz_string};
use crate::variant::fault::{Problem, RuleError};

/// What lz-string makes of the `{"` with which the JSON starts.
const PAYLOAD_START: &[u8] = b"N4Ig";
/// What SudokuPad puts before such a payload.
const PAYLOAD_MARKS: [&[u8]; 2] = [b"fpuzzles", b"fpuz"];
/// A link's payload starts within so many bytes.
const LONGEST_ADDRESS: usize = 80;

/// A link's parameter, as it is written.
fn parameter<'a>(link: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    let start =
        link.iter().position(|byte| b"? \t,;|".contains(byte)).filter(|&start| link[start] == b'?')?;
    let query = link[start + 1..].split(|&byte| byte == b'#').next()?;
    query.split(|&byte| byte == b'&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix(b"="))
}

pub(super) fn has_constraints(link: &[u8]) -> bool {
    let first_byte = |value| percent_decode(value).find(|byte| !byte.is_ascii_whitespace());
    parameter(link, b"q").and_then(first_byte) == Some(b'.')
}

pub(super) fn read_constraints(link: &[u8]) -> Result<Spelt, RuleError> {
    constraints::read(&Vec::from_iter(percent_decode(parameter(link, b"q").unwrap_or_default())))
}

/// The packed JSON of f-puzzles, if a text is that or a link with it.
pub(super) fn payload(text: &[u8]) -> Option<&[u8]> {
    if text.starts_with(PAYLOAD_START) {
        return Some(text);
    }
    parameter(text, b"load").or_else(|| marked_payload(text))
}

fn marked_payload(text: &[u8]) -> Option<&[u8]> {
    let start = memchr::memmem::find(&text[..text.len().min(LONGEST_ADDRESS)], PAYLOAD_START)?;
    let address = PAYLOAD_MARKS.iter().find_map(|mark| text[..start].strip_suffix(*mark))?;
    let is_one_word = !address.iter().any(|byte| b" \t,;|".contains(byte));
    (is_one_word && matches!(address, [] | [.., b'/' | b'='])).then_some(&text[start..])
}

pub(super) fn read_payload(text: &[u8]) -> Result<Spelt, RuleError> {
    let packed: Vec<u8> = percent_decode(payload(text).unwrap_or_default()).collect();
    let json = lz_string::unpack(&packed).map_err(|problem| problem.of("f-puzzles link"))?;
    fpuzzles::read(json.as_bytes()).map_err(|error| other_payload(&json).unwrap_or(error))
}

/// Names the program that wrote some JSON, if it is one of those that pack theirs as f-puzzles does.
fn other_payload(json: &str) -> Option<RuleError> {
    let object: Value = serde_json::from_str(json).ok()?;
    let has = |key: &str| !object[key].is_null();
    if has("formatVersion") {
        Some(Problem::OwnFormat.of("SudokuMaker link"))
    } else if has("cells") && !has("grid") {
        Some(Problem::Drawing.of("SudokuPad drawing"))
    } else {
        None
    }
}
