//! The formats that spell a variant. Most have the whole puzzle in one text, and are known by how that starts.

mod arguments;
mod cage_lists;
mod constraints;
mod foreign;
mod fpuzzles;
mod killers;
mod layouts;
mod links;
mod lz_string;
mod printed;
mod spelt;
mod write;

pub use cage_lists::CageList;
pub use foreign::{samurai_in, unreadable};

pub use fpuzzles::{Key as FpuzzlesKey, is_puzzle as is_fpuzzles_object};
pub use layouts::{label_text, labels, looks_like_regions, totals, totals_of_cages};
pub use spelt::Spelt;

use super::fault::RuleError;

type Reader = fn(&[u8]) -> Result<Spelt, RuleError>;

/// Whether a text may be a variant, even an [`unreadable`] one. This is quick for any text that is none.
#[inline]
pub fn may_be_variant(text: &[u8]) -> bool {
    reader_for(text).is_some() || unreadable(text).is_some()
}

/// Reads a variant from a constraint string, a killer string, f-puzzles JSON or a link. It gives `None` for a text
/// that is in none of those formats.
pub fn read(text: &[u8]) -> Option<Result<Spelt, RuleError>> {
    if text.starts_with(b"{") && !fpuzzles::is_puzzle(text) {
        return None;
    }
    let Some(reader) = reader_for(text) else { return unreadable(text).map(Err) };
    Some(reader(text).and_then(|mut spelt| {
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
        [b'a'..=b'z' | b'H' | b'N' | b'?', ..] if links::payload(text).is_some() => Some(links::read_payload),
        [b'h' | b'H' | b'w' | b's' | b'?', ..] if links::has_constraints(text) => {
            Some(links::read_constraints)
        }
        _ => None,
    }
}
