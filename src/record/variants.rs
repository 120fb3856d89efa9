//! Recognising and reading a field that holds a variant's layout, or a whole variant.

use gridmill_core::Puzzle;
use gridmill_core::text::{Notation, bare};
use gridmill_core::variant::spelling::{is_fpuzzles_object, labels, may_be_variant};
use gridmill_core::variant::{Geometry, spelling};

use super::json::json_text;
use super::rule_names::RuleField;
use crate::error::{Cause, Fault};

/// Whether a name is `regions` or `cages`, in any case or punctuation.
pub(crate) fn names_a_layout(name: &[u8]) -> bool {
    // Most texts that are asked about are values, and have no such letter.
    if memchr::memchr2(b'g', b'G', name).is_none() {
        return false;
    }
    let kind = str::from_utf8(name).ok().and_then(RuleField::named);
    matches!(kind, Some(RuleField::Regions | RuleField::Cages))
}

/// The size of a grid, if a field has a label for each of its cells.
pub(crate) fn geometry_of_layout(field: &[u8]) -> Option<Geometry> {
    let cells = labels(bare(field)).len();
    Geometry::of_side(cells.isqrt()).filter(|geometry| geometry.cells() == cells)
}

/// Whether a field, with the quotes and escapes of any format, is meant as a whole variant.
pub(crate) fn spells_variant(field: &[u8]) -> bool {
    let text = bare(field);
    if !may_be_variant(text) {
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
