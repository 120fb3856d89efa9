//! Finding puzzles that are no plain grids: whole variants in one field, f-puzzles objects, and killers with no givens.

use gridmill_core::Puzzle;
use gridmill_core::text::bare;
use gridmill_core::variant::spelling::is_fpuzzles_object;

use super::bare_killers::refuse_listed_givens;
use super::sample::Sample;
use crate::cells::is_half_or_more;
use crate::error::Refusal;
use crate::record::variants::{is_unreadable_variant, read_variant, spells_variant};
use crate::record::{Columns, GridField, ReadOptions, Suggestion, fpuzzles_object};

/// Says whether the columns are the keys of f-puzzles, which together spell each puzzle.
pub(super) fn settle_fpuzzles(sample: Sample<'_>, options: &ReadOptions, columns: &mut Columns) -> bool {
    if options.column.is_some() {
        return false;
    }
    let Some(grid) = fpuzzles_grid(sample) else { return false };
    columns.puzzle = GridField::single(grid);
    columns.puzzle_rule = Some("variants");
    columns.notation = options.notation_of_variants();
    columns.rules.are_inline = true;
    // The object's own cages are read with its other keys.
    columns.rules.cages.take_if(|cages| cages.sums.is_none());
    columns.rule_fields.are_fpuzzles = true;
    true
}

/// The column `grid`, if it and the columns beside it are the keys of f-puzzles.
fn fpuzzles_grid(sample: Sample<'_>) -> Option<usize> {
    let grid = sample.names.iter().position(|name| name == "grid")?;
    let is_fpuzzles = |row: &Vec<&[u8]>| {
        // A sample still has the doubled quotes of a table.
        let texts = row.iter().map(|field| String::from_utf8_lossy(bare(field)).replace("\"\"", "\""));
        row.get(grid).is_some_and(|cells| cells.contains(&b'{'))
            && is_fpuzzles_object(&fpuzzles_object(sample.names.iter().map(String::as_str).zip(texts)))
    };
    sample.rows.iter().any(is_fpuzzles).then_some(grid)
}

/// Gives each record's puzzle, if those are whole variants or are killers with no column of givens.
pub(super) fn settle_variants(
    sample: Sample<'_>,
    options: &ReadOptions,
    columns: &mut Columns,
) -> Result<Option<Vec<Option<Puzzle>>>, Refusal> {
    let named = sample.find(options.column.as_ref())?;
    let of_variants = match named {
        Some(column) => sample.values(column).any(spells_variant).then_some(column),
        None => column_of_variants(sample)?,
    };
    if let Some(column) = of_variants {
        columns.puzzle = GridField::single(column);
        columns.notation = options.notation_of_variants();
        let read = |field: &[u8]| match read_variant(bare(field), &columns.notation) {
            Some(variant) => variant.ok(),
            None => columns.notation.whole(field),
        };
        let puzzles: Vec<Option<Puzzle>> = sample.values(column).map(read).collect();
        if named.is_none() {
            columns.puzzle_rule = Some("variants");
            refuse_givens_elsewhere(sample, options, column, &puzzles)?;
        }
        return Ok(Some(puzzles));
    }

    let Some(cages) = columns.rules.cages else {
        return Ok(if named.is_none() { settle_unreadable(sample, options, columns) } else { None });
    };
    let lacks_givens = match named {
        Some(column) => column == cages.labels,
        None => !has_column_of_givens(sample, options),
    };
    if !lacks_givens {
        return Ok(None);
    }
    if named.is_none() {
        refuse_listed_givens(sample)?;
    }
    columns.puzzle = GridField::single(cages.labels);
    columns.puzzle_rule = named.is_none().then_some("cages");
    columns.rules.lack_givens = true;
    columns.notation = if options.any_size { options.notation_of_variants() } else { options.notation() };
    Ok(Some(vec![Some(Puzzle::empty(columns.notation.form().shape)); sample.rows.len()]))
}

/// If the records have no puzzles but links or grids that cannot be read, chooses those, so that each is refused by its
/// name. Beside a puzzle, such a link is only its source.
fn settle_unreadable(
    sample: Sample<'_>,
    options: &ReadOptions,
    columns: &mut Columns,
) -> Option<Vec<Option<Puzzle>>> {
    let column = (0..sample.width()).find(|&column| sample.values(column).any(is_unreadable_variant))?;
    let has_puzzles = |at: GridField| {
        !sample.meaning(at.column).may_be_answer() && !sample.values(at.column).all(is_unreadable_variant)
    };
    if sample.grid_fields(options).iter().any(|&(at, _)| has_puzzles(at)) {
        return None;
    }
    columns.puzzle = GridField::single(column);
    columns.puzzle_rule = Some("variants");
    columns.notation = options.notation_of_variants();
    Some(vec![None; sample.rows.len()])
}

/// The column that mostly holds whole variants, if there is one. It says more than any column of givens does.
fn column_of_variants(sample: Sample<'_>) -> Result<Option<usize>, Refusal> {
    let holds_variants = |&column: &usize| {
        is_half_or_more(
            sample.values(column).filter(|field| spells_variant(field)).count(),
            sample.rows.len(),
        )
    };
    let mut columns: Vec<usize> = (0..sample.width()).filter(holds_variants).collect();
    let is_named_puzzle = |&column: &usize| sample.meaning(column).suggests == Suggestion::Puzzle;
    if columns.iter().any(is_named_puzzle) {
        columns.retain(is_named_puzzle);
    }
    if columns.len() > 1 {
        return Err(Refusal::AmbiguousPuzzle(sample.list(columns)));
    }
    Ok(columns.pop())
}

/// Whether some field has grids with blanks, and no answer's name.
fn has_column_of_givens(sample: Sample<'_>, options: &ReadOptions) -> bool {
    sample.grid_fields(options).iter().any(|(at, guess)| {
        !sample.meaning(at.column).may_be_answer() && guess.puzzles().iter().any(|puzzle| !puzzle.is_full())
    })
}

/// A column of variants is read by itself, so givens that only another column has would be lost.
fn refuse_givens_elsewhere(
    sample: Sample<'_>,
    options: &ReadOptions,
    column: usize,
    variants: &[Option<Puzzle>],
) -> Result<(), Refusal> {
    let notation = options.notation_of_variants();
    let has_more_givens = |(field, variant): (&[u8], &Option<Puzzle>)| {
        let (Some(grid), Some(variant)) = (notation.whole(field), variant) else { return false };
        let mut cells = grid.cells().iter().zip(variant.cells());
        !grid.is_full() && cells.any(|(&own, &given)| own != 0 && given == 0)
    };
    for other in 0..sample.width() {
        let may_be_puzzle = other != column && !sample.meaning(other).may_be_answer();
        if may_be_puzzle && sample.values(other).zip(variants).any(has_more_givens) {
            return Err(Refusal::GivensBesideVariant(sample.list([other, column])));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::columns::testing::{TINY, TINY_SOLUTION, Table};

    const KILLER: &str = ".Shape~4x4.Cage~3~R1C1~R1C2";

    fn settle(fields: &[(&str, &str)]) -> Result<usize, Refusal> {
        let options = ReadOptions::default();
        let mut columns = Columns::new(options.notation());
        settle_variants(Table::of(fields).sample(), &options, &mut columns)?.unwrap();
        Ok(columns.puzzle.column)
    }

    #[test]
    fn a_column_of_variants_needs_them_in_half_of_its_records() {
        assert_eq!(column_of_variants(Table::new(&["a"], &[&[KILLER], &[TINY]]).sample()), Ok(Some(0)));
        assert_eq!(column_of_variants(Table::new(&["a"], &[&[KILLER], &[TINY], &[""]]).sample()), Ok(None));
    }

    #[test]
    fn of_two_columns_of_variants_only_a_name_chooses_one() {
        assert_eq!(settle(&[("a", KILLER), ("puzzle", KILLER)]), Ok(1));
        assert!(matches!(settle(&[("a", KILLER), ("b", KILLER)]), Err(Refusal::AmbiguousPuzzle(_))));
    }

    #[test]
    fn givens_beside_a_variant_are_refused_but_a_solution_is_not() {
        assert!(matches!(settle(&[("a", KILLER), ("b", TINY)]), Err(Refusal::GivensBesideVariant(_))));
        assert_eq!(settle(&[("a", KILLER), ("b", TINY_SOLUTION)]), Ok(0));
    }

    #[test]
    fn givens_have_blanks_and_no_answers_name() {
        let has_givens = |field| has_column_of_givens(Table::of(&[field]).sample(), &ReadOptions::default());
        assert!(has_givens(("a", TINY)));
        assert!(!has_givens(("a", TINY_SOLUTION)));
        assert!(!has_givens(("output", TINY)));
    }

    #[test]
    fn a_column_named_grid_is_that_of_fpuzzles_if_its_cells_are_objects() {
        let cells = format!("[{}]", ["[{},{},{},{}]"; 4].join(","));
        assert_eq!(fpuzzles_grid(Table::of(&[("size", "4"), ("grid", &cells)]).sample()), Some(1));
        assert_eq!(fpuzzles_grid(Table::of(&[("size", "4"), ("grid", TINY)]).sample()), None);
    }
}
