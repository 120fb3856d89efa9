//! Finding the columns that give each cell a label: the regions of a jigsaw, and the cages of a killer.

use gridmill_core::Shape;
use gridmill_core::text::bare;
use gridmill_core::variant::Geometry;
use gridmill_core::variant::spelling::{labels, looks_like_regions, totals};

use super::sample::Sample;
use crate::cells::is_most;
use crate::error::Refusal;
use crate::record::variants::{cage_list, geometry_of_labels};
use crate::record::{
    CageColumns, ReadOptions, RuleColumns, RuleField, RuleFields, field, names_killer_cages,
};

/// So many records are enough to show that a column without a telling name holds layouts.
const ROWS_OF_LAYOUTS: usize = 5;

/// Finds the columns of regions and cages by their names. Other values under such names are left to each record.
pub(super) fn find_layouts(
    sample: Sample<'_>,
    rule_fields: &RuleFields,
    named_regions: Option<usize>,
) -> Result<RuleColumns, Refusal> {
    let column_of = |kind| rule_fields.fields.iter().position(|field| field.kind == Some(kind));
    let has_layouts = |column: usize| sample.values(column).any(|field| geometry_of_labels(field).is_some());
    let lists = column_of_cage_lists(sample).map(|labels| CageColumns { labels, sums: None });
    let cages = match (column_of(RuleField::Cages), column_of(RuleField::Sums)) {
        (Some(labels), Some(sums)) if has_layouts(labels) || sample.is_empty(labels) => {
            Some(CageColumns { labels, sums: Some(sums) })
        }
        (Some(labels), None) if lists.is_none() && has_layouts(labels) => return Err(Refusal::NoSums),
        _ => lists,
    };
    let regions = named_regions.or(column_of(RuleField::Regions).filter(|&column| has_layouts(column)));
    let mut columns = RuleColumns { regions, cages, ..RuleColumns::default() };
    let has_layout = |row: &Vec<&[u8]>| {
        layouts(columns).filter_map(|column| row.get(column)).any(|field| !bare(field).is_empty())
    };
    columns.are_required = !sample.rows.is_empty() && sample.rows.iter().all(has_layout);
    Ok(columns)
}

fn column_of_cage_lists(sample: Sample<'_>) -> Option<usize> {
    (0..sample.names.len()).find(|&column| {
        names_killer_cages(sample.name(column))
            && sample.values(column).any(|field| cage_list(field).is_some())
    })
}

/// The columns that have a label for each cell.
fn layouts(columns: RuleColumns) -> impl Iterator<Item = usize> {
    let cages = columns.cages.filter(|cages| cages.sums.is_some());
    columns.regions.into_iter().chain(cages.map(|cages| cages.labels))
}

/// The options, with the size that the layouts have unless the user has named one.
pub(super) fn with_size_of_layouts(
    sample: Sample<'_>,
    columns: RuleColumns,
    options: ReadOptions,
) -> ReadOptions {
    let mut sizes: Vec<Geometry> =
        layouts(columns).flat_map(|column| sample.values(column)).filter_map(geometry_of_labels).collect();
    if let Some(column) = columns.cage_lists() {
        // Where some records' cages leave cells out, the givens tell the sizes.
        let covered: Option<Vec<Geometry>> =
            sample.values(column).map(|field| cage_list(field)?.covered_grid()).collect();
        sizes.extend(covered.unwrap_or_default());
    }
    with_sizes(sizes, options)
}

/// The options, with some grids' sizes unless the user has named one.
pub(super) fn with_sizes(mut sizes: Vec<Geometry>, mut options: ReadOptions) -> ReadOptions {
    if options.named_shape().is_some() || options.any_size {
        return options;
    }
    sizes.dedup();
    match sizes[..] {
        [] => {}
        // A prime side, such as 7, has no usual shape.
        [prime] if prime.box_rows == 1 => options.shape = Some(Shape::of_geometry(prime)),
        [only] => options.size = Some(only.side()),
        _ => options.any_size = true,
    }
    options
}

/// Refuses regions and cages under other names. Read as classic puzzles, they would get wrong solutions.
pub(super) fn refuse_unnamed_layouts(sample: Sample<'_>, known: RuleColumns) -> Result<(), Refusal> {
    for column in 0..sample.width() {
        let name = sample.meaning(column);
        if name.may_be_answer() || name.mentions_reply {
            continue;
        }
        if known.regions.is_none() && holds_regions(sample, column) {
            return Err(Refusal::UnnamedRegions(column + 1));
        }
        if let Some(sums) = column_of_totals(sample, column) {
            return Err(Refusal::UnnamedCages(sample.list([column, sums])));
        }
    }
    Ok(())
}

fn holds_regions(sample: Sample<'_>, column: usize) -> bool {
    let filled = sample.values(column).map(bare).filter(|field| !field.is_empty());
    let first: Vec<&[u8]> = filled.take(ROWS_OF_LAYOUTS).collect();
    is_most(first.iter().filter(|field| looks_like_regions(field)).count(), first.len())
}

/// If a column holds cages, the column that has their totals.
fn column_of_totals(sample: Sample<'_>, cages: usize) -> Option<usize> {
    let mut candidates: Vec<usize> = (0..sample.width()).collect();
    for (row, layout) in sample.rows.iter().zip(sample.values(cages)).take(ROWS_OF_LAYOUTS) {
        geometry_of_labels(layout)?;
        let layout = labels(bare(layout));
        candidates.retain(|&column| are_totals_of(&layout, bare(field(row, column))));
        if candidates.is_empty() {
            return None;
        }
    }
    if sample.rows.is_empty() { None } else { Some(candidates[0]) }
}

/// Whether there is a total for each cage, and together they make that of a full grid.
fn are_totals_of(cages: &[u8], sums: &[u8]) -> bool {
    let side = cages.len().isqrt();
    let total_of_grid = side * (1..=side).sum::<usize>();
    totals(sums, cages).is_ok_and(|totals| totals.iter().sum::<i32>() == total_of_grid as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::columns::testing::{REGIONS, SUMS, TINY, Table};
    use crate::detect::columns::variant_rules::find_rule_fields;

    fn find(table: &Table<'_>) -> Result<RuleColumns, Refusal> {
        find_layouts(table.sample(), &find_rule_fields(table.sample()), None)
    }

    #[test]
    fn a_column_of_regions_needs_its_name_and_a_layout() {
        assert_eq!(find(&Table::of(&[("regions", REGIONS)])).unwrap().regions, Some(0));
        assert_eq!(find(&Table::of(&[("regions", "EU")])).unwrap().regions, None);
    }

    #[test]
    fn cages_need_their_sums() {
        let cages = find(&Table::of(&[("sums", SUMS), ("cages", REGIONS)])).unwrap().cages;
        assert_eq!(cages, Some(CageColumns { labels: 1, sums: Some(0) }));
        assert_eq!(find(&Table::of(&[("cages", REGIONS)])), Err(Refusal::NoSums));
    }

    #[test]
    fn layouts_are_required_if_every_record_has_one() {
        assert!(find(&Table::new(&["regions"], &[&[REGIONS], &[REGIONS]])).unwrap().are_required);
        assert!(!find(&Table::new(&["regions"], &[&[REGIONS], &[""]])).unwrap().are_required);
    }

    #[test]
    fn layouts_settle_the_size() {
        let options = |rows: &[&[&str]]| {
            let table = Table::new(&["regions"], rows);
            with_size_of_layouts(table.sample(), find(&table).unwrap(), ReadOptions::default())
        };
        let five_by_five = "ABCDE".repeat(5);
        assert_eq!(options(&[&[REGIONS]]).size, Some(4));
        assert_eq!(options(&[&[&five_by_five]]).shape.map(Shape::side), Some(5));
        assert!(options(&[&[REGIONS], &[&five_by_five]]).any_size);
    }

    #[test]
    fn layouts_under_other_names_are_refused() {
        let refusal =
            |fields| refuse_unnamed_layouts(Table::of(fields).sample(), RuleColumns::default()).err();
        assert_eq!(refusal(&[("a", TINY), ("b", REGIONS)]), Some(Refusal::UnnamedRegions(2)));
        assert_eq!(refusal(&[("a", TINY), ("response", REGIONS)]), None);
        assert!(matches!(
            refusal(&[("a", "AAAAAABBBBBBBBBB"), ("b", "13 27")]),
            Some(Refusal::UnnamedCages(_))
        ));
        assert_eq!(refusal(&[("a", "AAAAAABBBBBBBBBB"), ("b", "13 26")]), None);
    }
}
