//! Where a record has a variant's rules: in columns of their own, or in one text together with the puzzle.

use std::borrow::Cow;
use std::sync::Arc;

use super::columns::RuleColumns;
use super::json::json_text;
use super::names::{Name, Suggestion};
use super::options::ReadOptions;
use super::sample::Sample;
use super::schema::list_columns;
use crate::error::{Cause, Fault, Refusal};
use crate::puzzle::{Notation, Puzzle, Shape, bare};
use crate::variant::spelling::{
    self, is_fpuzzles_object, labels, looks_like_regions, may_be_variant, totals,
};
use crate::variant::{Geometry, Problem, Rules};

const REGIONS: &str = "regions";
const CAGES: &str = "cages";

/// So many records show what an unnamed column holds.
const ROWS_OF_LAYOUTS: usize = 5;

pub(crate) fn names_a_layout(name: &[u8]) -> bool {
    [REGIONS, CAGES].iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name))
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
    /// A column with such a name and only short values counts or names something else.
    pub(super) fn of(sample: Sample<'_>, named_regions: Option<usize>) -> Result<RuleColumns, Refusal> {
        let named = |wanted: &str| sample.names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let may_be_layouts = |&column: &usize| {
            let longest = sample.column(column).into_iter().map(|field| bare(field).len()).max();
            !(1..Shape::TINY.cells()).contains(&longest.unwrap_or(0))
        };
        let cages = named(CAGES)
            .filter(may_be_layouts)
            .map(|cages| named("sums").map(|sums| [cages, sums]).ok_or(Refusal::NoSums));
        let regions = named_regions.or(named(REGIONS).filter(may_be_layouts));
        let mut columns = RuleColumns { regions, cages: cages.transpose()?, ..RuleColumns::default() };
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
    pub(super) fn with_size(self, sample: Sample<'_>, mut options: ReadOptions) -> ReadOptions {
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

    /// Puts a puzzle under the rules that its record has. `text` gives a column's.
    pub(super) fn apply<'a>(
        self,
        puzzle: Puzzle,
        text: impl Fn(usize) -> Cow<'a, [u8]>,
    ) -> Result<Puzzle, Fault> {
        let labels_in = |column: usize| Some(labels(bare(&text(column)))).filter(|labels| !labels.is_empty());
        let (regions, cages) = (
            self.regions.and_then(labels_in),
            self.cages.and_then(|[cages, sums]| Some((labels_in(cages)?, sums))),
        );
        if regions.is_none() && cages.is_none() {
            return if self.are_required || self.lack_givens {
                Err(Cause::MissingRules.into())
            } else {
                Ok(puzzle)
            };
        }
        let mut rules =
            puzzle.rules().map_or_else(|| Rules::new(puzzle.shape().geometry()), |own| Rules::clone(own));
        if let Some(regions) = regions {
            rules.add_regions(&regions)?;
        }
        if let Some((cages, sums)) = cages {
            if cages.len() != puzzle.cells().len() {
                return Err(Problem::LayoutSize.of(CAGES).into());
            }
            rules.add_cages(&cages, &totals(&text(sums), &cages)?);
        }
        Ok(puzzle.under(Some(Arc::new(rules))))
    }
}

/// The column that mostly holds whole variants, if there is one. It says more than any column of givens does.
pub(super) fn inline_column(sample: Sample<'_>) -> Result<Option<usize>, Refusal> {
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
pub(super) fn refuse_givens_elsewhere(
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
pub(super) fn refuse_unnamed_layouts(sample: Sample<'_>) -> Result<(), Refusal> {
    let first_fields = |column: usize| sample.column(column).into_iter().take(ROWS_OF_LAYOUTS).map(bare);
    let columns = || (0..sample.width()).filter(|_| !sample.rows.is_empty());
    for column in columns().filter(|&column| !Name::of(sample.name(column)).may_be_answer()) {
        if first_fields(column).all(looks_like_regions) {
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
