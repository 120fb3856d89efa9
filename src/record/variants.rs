//! Where a record has a variant's rules: in columns of their own, or in one text together with the puzzle.

use gridmill_core::text::{Notation, bare};
use gridmill_core::variant::spelling::{
    is_fpuzzles_object, labels, looks_like_regions, may_be_variant, totals,
};
use gridmill_core::variant::{Geometry, spelling};
use gridmill_core::{Puzzle, Shape};

use super::columns::RuleColumns;
use super::json::json_text;
use super::names::{Name, Suggestion};
use super::options::ReadOptions;
use super::rule_names::RuleField;
use super::schema::list_columns;
use crate::detect::columns::sample::Sample;
use crate::error::{Cause, Fault, Refusal};

/// So many records show what an unnamed column holds.
const ROWS_OF_LAYOUTS: usize = 5;

pub(crate) fn names_a_layout(name: &[u8]) -> bool {
    let kind = str::from_utf8(name).ok().and_then(RuleField::named);
    matches!(kind, Some(RuleField::Regions | RuleField::Cages))
}

/// The grid that a field has a label for each cell of.
pub(crate) fn geometry_of_layout(field: &[u8]) -> Option<Geometry> {
    let cells = labels(bare(field)).len();
    Geometry::of_side(cells.isqrt()).filter(|geometry| geometry.cells() == cells)
}

/// Whether a field, with the quotes and escapes of any format, is meant as a whole variant.
pub(crate) fn spells_variant(field: &[u8]) -> bool {
    let text = bare(field);
    let is_object = || {
        let from_table = String::from_utf8_lossy(text).replace("\"\"", "\"");
        is_fpuzzles_object(&json_text(field)) || is_fpuzzles_object(from_table.as_bytes())
    };
    may_be_variant(text) && (!text.starts_with(b"{") || is_object())
}

/// Gives nothing for a text that is not meant as a variant.
pub(crate) fn read_variant(text: &[u8], notation: &Notation) -> Option<Result<Puzzle, Fault>> {
    Some(spelling::read(text)?.map_err(Fault::from).map(Puzzle::of_spelt).and_then(|puzzle| {
        let side = puzzle.shape().side();
        if notation.forms().iter().any(|form| form.side() == side) {
            Ok(puzzle)
        } else {
            Err(Cause::OtherSize(side as u8).into())
        }
    }))
}

impl RuleColumns {
    /// Finds the columns that have a label for each cell. Other values under such names are left to each record.
    pub(crate) fn of(sample: Sample<'_>, named_regions: Option<usize>) -> Result<RuleColumns, Refusal> {
        let named = |wanted| sample.names.iter().position(|name| RuleField::named(name) == Some(wanted));
        let has_layouts = |&column: &usize| {
            sample.column(column).into_iter().any(|field| geometry_of_layout(field).is_some())
        };
        let is_empty = |column: usize| sample.column(column).into_iter().all(|field| bare(field).is_empty());
        let cages = match (named(RuleField::Cages), named(RuleField::Sums)) {
            (Some(cages), Some(sums)) if has_layouts(&cages) || is_empty(cages) => Some([cages, sums]),
            (Some(cages), None) if has_layouts(&cages) => return Err(Refusal::NoSums),
            _ => None,
        };
        let regions = named_regions.or(named(RuleField::Regions).filter(has_layouts));
        let mut columns = RuleColumns { regions, cages, ..RuleColumns::default() };
        let has_some = |row: &Vec<&[u8]>| {
            columns.layouts().any(|column| row.get(column).is_some_and(|field| !bare(field).is_empty()))
        };
        columns.are_required = !sample.rows.is_empty() && sample.rows.iter().all(has_some);
        Ok(columns)
    }

    fn layouts(self) -> impl Iterator<Item = usize> {
        self.regions.into_iter().chain(self.cages.map(|[cages, _]| cages))
    }

    #[inline]
    pub fn are_any(self) -> bool {
        self.regions.is_some() || self.cages.is_some()
    }

    pub fn contain(self, column: usize) -> bool {
        self.regions == Some(column) || self.cages.is_some_and(|cages| cages.contains(&column))
    }

    /// The options, with the size that the layouts have unless one is named.
    pub(crate) fn with_size(self, sample: Sample<'_>, mut options: ReadOptions) -> ReadOptions {
        let mut sizes: Vec<Geometry> =
            self.layouts().flat_map(|column| sample.column(column)).filter_map(geometry_of_layout).collect();
        sizes.dedup();
        match sizes[..] {
            _ if options.named_shape().is_some() || options.any_size => {}
            [] => {}
            [prime] if prime.box_rows == 1 => options.shape = Some(Shape::of_geometry(prime)),
            [only] => options.size = Some(only.side()),
            _ => options.any_size = true,
        }
        options
    }
}

/// The column that mostly holds whole variants, if there is one. It says more than any column of givens does.
pub(crate) fn inline_column(sample: Sample<'_>) -> Result<Option<usize>, Refusal> {
    let holds_variants = |&column: &usize| {
        let filled: Vec<&[u8]> =
            sample.column(column).into_iter().filter(|field| !bare(field).is_empty()).collect();
        filled.iter().filter(|field| spells_variant(field)).count() * 2 >= sample.rows.len().max(1)
    };
    let mut columns: Vec<usize> = (0..sample.width()).filter(holds_variants).collect();
    let is_named = |&column: &usize| Name::of(sample.name(column)).suggests == Suggestion::Puzzle;
    if columns.iter().any(is_named) {
        columns.retain(is_named);
    }
    if columns.len() > 1 {
        Err(Refusal::AmbiguousPuzzle(list_columns(sample.names, columns)))
    } else {
        Ok(columns.pop())
    }
}

/// A column of variants is read by itself, so givens that only another column has would be lost.
pub(crate) fn refuse_givens_elsewhere(
    sample: Sample<'_>,
    options: &ReadOptions,
    column: usize,
    variants: &[Option<Puzzle>],
) -> Result<(), Refusal> {
    let notation = options.notation_of_variants();
    let has_more_givens = |(field, variant): (&[u8], &Option<Puzzle>)| {
        let (Some(grid), Some(variant)) = (notation.whole(field), variant) else { return false };
        !grid.is_full()
            && grid.cells().iter().zip(variant.cells()).any(|(&own, &given)| own != 0 && given == 0)
    };
    let holds_givens = |&other: &usize| {
        let may_be_puzzle = other != column && !Name::of(sample.name(other)).may_be_answer();
        may_be_puzzle && sample.column(other).into_iter().zip(variants).any(has_more_givens)
    };
    match (0..sample.width()).find(holds_givens) {
        Some(other) => Err(Refusal::GivensBesideVariant(list_columns(sample.names, [other, column]))),
        None => Ok(()),
    }
}

/// Read as classic puzzles, jigsaws and killers would get wrong statuses and solutions.
pub(crate) fn refuse_unnamed_layouts(sample: Sample<'_>, known: RuleColumns) -> Result<(), Refusal> {
    let first_fields = |column: usize| sample.column(column).into_iter().take(ROWS_OF_LAYOUTS).map(bare);
    let columns = || (0..sample.width()).filter(|_| !sample.rows.is_empty());
    let may_be_layout = |&column: &usize| {
        let name = Name::of(sample.name(column));
        !name.may_be_answer() && !name.mentions_reply
    };
    let holds_regions = |column: usize| {
        let filled = sample.column(column).into_iter().map(bare).filter(|field| !field.is_empty());
        let first: Vec<&[u8]> = filled.take(ROWS_OF_LAYOUTS).collect();
        first.iter().filter(|field| looks_like_regions(field)).count() * 2 > first.len()
    };
    for column in columns().filter(may_be_layout) {
        if known.regions.is_none() && holds_regions(column) {
            return Err(Refusal::UnnamedRegions(column + 1));
        }
        if !first_fields(column).all(|field| geometry_of_layout(field).is_some()) {
            continue;
        }
        let holds_totals =
            |&other: &usize| first_fields(column).zip(first_fields(other)).all(are_cages_and_totals);
        if let Some(other) = columns().find(holds_totals) {
            return Err(Refusal::UnnamedCages(list_columns(sample.names, [column, other])));
        }
    }
    Ok(())
}

/// There is a total for each cage, and together they make that of a full grid.
fn are_cages_and_totals((cages, sums): (&[u8], &[u8])) -> bool {
    let cages = labels(cages);
    let of_grid = cages.len() * (cages.len().isqrt() + 1) / 2;
    totals(sums, &cages).is_ok_and(|totals| totals.iter().sum::<i32>() == of_grid as i32)
}
