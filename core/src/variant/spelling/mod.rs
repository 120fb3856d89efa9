//! The formats that spell a variant. Most have the whole puzzle in one text, and are known by how that starts.

mod arguments;
mod constraints;
mod fpuzzles;
mod killers;
mod layouts;
mod lz_string;
mod spelt;
mod write;

use percent_encoding::percent_decode;

pub use fpuzzles::{Key as FpuzzlesKey, is_puzzle as is_fpuzzles_object};
pub use layouts::{label_text, labels, looks_like_regions, totals, totals_of_cages};
pub use spelt::Spelt;

use super::fault::RuleError;

type Reader = fn(&[u8]) -> Result<Spelt, RuleError>;

/// Whether a text may be a variant. This is quick for any text that is none.
#[inline]
pub fn may_be_variant(text: &[u8]) -> bool {
    reader_for(text).is_some()
}

/// Reads a variant from a constraint string, a killer string, f-puzzles JSON or a link. It gives `None` for a text
/// that is in none of those formats.
pub fn read(text: &[u8]) -> Option<Result<Spelt, RuleError>> {
    if text.starts_with(b"{") && !fpuzzles::is_puzzle(text) {
        return None;
    }
    Some(reader_for(text)?(text).and_then(|mut spelt| {
        spelt.rules.validate()?;
        spelt.rules.source = Some(text.into());
        Ok(spelt)
    }))
}

#[inline]
fn reader_for(text: &[u8]) -> Option<Reader> {
    match text {
        _ if killers::has_pointers(text) => Some(killers::read_pointers),
        [b'.', ..] if constraints::starts_with_item(text) => Some(constraints::read),
        [b'3', b'x', b'3', b':', ..] => Some(killers::read_numbers),
        [b'{', ..] if memchr::memmem::find(text, b"grid").is_some() => Some(fpuzzles::read),
        [b'h' | b'H' | b'w' | b'f' | b's' | b'?', ..] if parameter(text, b"load").is_some() => {
            Some(read_packed_link)
        }
        [b'h' | b'H' | b'w' | b's' | b'?', ..]
            if parameter(text, b"q").is_some_and(starts_as_constraints) =>
        {
            Some(read_link)
        }
        _ => None,
    }
}

/// A link's parameter, as it is written.
fn parameter<'a>(link: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    let start =
        link.iter().position(|byte| b"? \t,;|".contains(byte)).filter(|&start| link[start] == b'?')?;
    let query = link[start + 1..].split(|&byte| byte == b'#').next()?;
    query.split(|&byte| byte == b'&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix(b"="))
}

fn starts_as_constraints(value: &[u8]) -> bool {
    percent_decode(value).find(|byte| !byte.is_ascii_whitespace()) == Some(b'.')
}

fn read_link(link: &[u8]) -> Result<Spelt, RuleError> {
    constraints::read(&Vec::from_iter(percent_decode(parameter(link, b"q").unwrap_or_default())))
}

fn read_packed_link(link: &[u8]) -> Result<Spelt, RuleError> {
    let packed: Vec<u8> = percent_decode(parameter(link, b"load").unwrap_or_default()).collect();
    fpuzzles::read(lz_string::unpack(&packed).map_err(|problem| problem.of("f-puzzles link"))?.as_bytes())
}
