//! Recognising and reading a field that holds a variant's layout, or a whole variant.

use gridmill_core::Puzzle;
use gridmill_core::text::{Notation, bare};
use gridmill_core::variant::spelling::{CageList, is_fpuzzles_object, labels, may_be_variant, unreadable};
use gridmill_core::variant::{Geometry, spelling};

use super::json::json_text;
use super::rule_names::{RuleField, names_killer_cages};
use crate::error::{Cause, Fault};

/// Whether a name is `regions`, `cages` or one such as `killerCages`, in any case or punctuation.
pub(crate) fn names_a_layout(name: &[u8]) -> bool {
    // Most texts that are asked about are values, and have no such letter.
    if memchr::memchr2(b'g', b'G', name).is_none() {
        return false;
    }
    let Ok(name) = str::from_utf8(name) else { return false };
    RuleField::named(name) == Some(RuleField::Regions) || names_killer_cages(name)
}

/// The cages of a field that lists each one's cells and total.
pub(crate) fn cage_list(field: &[u8]) -> Option<CageList> {
    CageList::parse(bare(field))
}

/// Whether a text starts as a list of cages does. Under a name that says nothing, that may be a killer's rules.
pub(super) fn seems_cage_list(text: &[u8]) -> bool {
    const LONGEST_CAGE: usize = 512;
    let [b'[', inside @ ..] = text.strip_prefix(b"\"").unwrap_or(text) else { return false };
    let [b'{', cages @ ..] = inside.trim_ascii_start() else { return false };
    let first = &cages[..cages.len().min(LONGEST_CAGE)];
    let has_key = |key: &str| {
        let ends_key = |at: usize| matches!(first.get(at + key.len()), Some(b'"' | b'\''));
        memchr::memmem::find_iter(first, key).any(ends_key)
    };
    has_key("cells") && (has_key("sum") || has_key("total"))
}

/// Whether a field has a label for each cell of a grid, or lists cages.
pub(crate) fn is_layout(field: &[u8]) -> bool {
    cage_list(field).is_some() || geometry_of_labels(field).is_some()
}

/// The size of a grid, if a field has a label for each of its cells, or lists cages that show the size.
pub(crate) fn geometry_of_layout(field: &[u8]) -> Option<Geometry> {
    match cage_list(field) {
        Some(cages) => cages.likely_grid(),
        None => geometry_of_labels(field),
    }
}

/// The size of a grid, if a field has a label for each of its cells.
pub(crate) fn geometry_of_labels(field: &[u8]) -> Option<Geometry> {
    // A list of objects may have as many words or characters by chance.
    if memchr::memmem::find(field, b"[{").is_some() {
        return None;
    }
    let cells = labels(bare(field)).len();
    Geometry::of_side(cells.isqrt()).filter(|geometry| geometry.cells() == cells)
}

/// Whether a field is a link or a grid of a kind that is refused by its name, such as a short link.
pub(crate) fn is_unreadable_variant(field: &[u8]) -> bool {
    unreadable(bare(field)).is_some()
}

/// Whether a field, with the quotes and escapes of any format, is meant as a whole variant in a format that is read.
pub(crate) fn spells_variant(field: &[u8]) -> bool {
    let text = bare(field);
    if !may_be_variant(text) || is_unreadable_variant(text) {
        return false;
    }
    if !text.starts_with(b"{") {
        return true;
    }
    let without_doubled_quotes = String::from_utf8_lossy(text).replace("\"\"", "\"");
    is_fpuzzles_object(&json_text(field)) || is_fpuzzles_object(without_doubled_quotes.as_bytes())
}

/// Reads a whole variant. It gives nothing for a text that is not meant as one.
pub(crate) fn read_variant(text: &[u8], notation: &Notation) -> Option<Result<Puzzle, Fault>> {
    let puzzle = match spelling::read(text)? {
        Ok(spelt) => Puzzle::of_spelt(spelt),
        Err(error) => return Some(Err(error.into())),
    };
    let side = puzzle.shape().side();
    if notation.forms().iter().any(|form| form.side() == side) {
        Some(Ok(puzzle))
    } else {
        Some(Err(Cause::OtherSize(side as u8).into()))
    }
}
