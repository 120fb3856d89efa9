//! Killers that have a list of cages and no column of givens.

use gridmill_core::text::{Notation, bare};
use gridmill_core::variant::Geometry;

use super::layout_columns::with_sizes;
use super::sample::Sample;
use crate::error::Refusal;
use crate::record::ReadOptions;
use crate::record::variants::geometry_of_layout;

/// The names of a field that gives the grid's side.
const NAMES_OF_SIZES: &[&str] = &["size", "gridsize", "grid_size", "boardsize", "board_size"];

/// A list under a name with one of these holds givens, even if it is no grid.
const STEMS_OF_GIVENS: &[&str] = &["given", "prefill", "pre_fill", "clue", "initial"];

/// The notation for the killers' sizes. Where their cages do not show those, a field such as `size` or a solution does.
pub(super) fn notation_of_killers(
    cage_lists: &[&[u8]],
    sample: Sample<'_>,
    options: &ReadOptions,
) -> Result<Notation, Refusal> {
    let mut sizes: Vec<Geometry> = cage_lists.iter().copied().filter_map(geometry_of_layout).collect();
    if sizes.is_empty() {
        sizes = stated_sizes(sample);
    }
    if sizes.is_empty() {
        let solutions = sample.grid_fields(options);
        let sides = solutions.iter().map(|(_, guess)| guess.notation.form().side());
        sizes.extend(sides.filter_map(Geometry::of_side));
    }
    if sizes.is_empty() && options.named_shape().is_none() {
        return Err(Refusal::SizeOfCages);
    }
    let options = with_sizes(sizes, options.clone());
    Ok(if options.any_size { options.notation_of_variants() } else { options.notation() })
}

/// The size that a field gives, if it is the same in every record.
fn stated_sizes(sample: Sample<'_>) -> Vec<Geometry> {
    let is_size = |name: &String| NAMES_OF_SIZES.contains(&name.to_lowercase().as_str());
    let Some(column) = sample.names.iter().position(is_size) else { return Vec::new() };
    let size_in = |field: &[u8]| Geometry::of_side(str::from_utf8(bare(field)).ok()?.parse().ok()?);
    let mut sizes: Vec<Geometry> = sample.values(column).filter_map(size_in).collect();
    sizes.dedup();
    if sizes.len() == 1 { sizes } else { Vec::new() }
}

/// Refuses givens that are listed in some other way than as a grid, since the killers would be read without them.
pub(super) fn refuse_listed_givens(sample: Sample<'_>) -> Result<(), Refusal> {
    let is_filled_list = |field: &[u8]| matches!(bare(field), [b'[' | b'{', _, _, ..]);
    for (column, name) in sample.names.iter().enumerate() {
        let is_named = STEMS_OF_GIVENS.iter().any(|stem| name.to_lowercase().contains(stem));
        if is_named && sample.values(column).any(is_filled_list) {
            return Err(Refusal::ListedGivens(sample.list([column])));
        }
    }
    Ok(())
}
