//! Which row of a table is its header.

use std::cmp::Reverse;

use super::row::OutlineRow;
use crate::cells::Share;
use crate::cells::has_letters;

/// The share of the data's fields that a header must have, unless it names a grid. A title with a comma has fewer.
const WIDTH_OF_A_HEADER: Share = Share::MOST;

/// The share of its fields that must be names, where there is no data to show which field matters.
const NAMES_IN_A_HEADER: Share = Share::HALF;

/// How well a row would do as the header. Earlier fields weigh more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// A spreadsheet pads a title to the table's width, but leaves all its other fields empty.
    fills_several_fields: bool,
    names_a_grid: bool,
    names: usize,
    index: Reverse<usize>,
}

/// The index of the best row above the data that may be a header. `width` is the data's usual number of fields.
pub(super) fn find_header(rows: &[OutlineRow<'_>], width: usize) -> Option<usize> {
    let grid_column = rows.iter().find_map(|row| row.grid_column);
    let may_be_header = |row: &OutlineRow<'_>| {
        row.is_numbering || (has_names(row, grid_column, width) && is_wide_enough(row, width))
    };
    let above_data = rows.iter().take_while(|row| !row.is_data()).enumerate();
    let best = above_data.filter(|(_, row)| may_be_header(row)).map(|(index, row)| rank(row, index)).max()?;
    Some(best.index.0)
}

/// Whether a row has a name where the data has its grids. A row with a number is a record, unless it names a grid.
fn has_names(row: &OutlineRow<'_>, grid_column: Option<usize>, width: usize) -> bool {
    let is_named = match grid_column {
        Some(column) => row.values().nth(column).is_some_and(is_name),
        None => NAMES_IN_A_HEADER.is_reached(count_names(row), row.fields.len().min(width)),
    };
    is_named && (!row.values().any(is_number) || row.names_a_grid())
}

fn is_wide_enough(row: &OutlineRow<'_>, width: usize) -> bool {
    WIDTH_OF_A_HEADER.is_reached(row.fields.len(), width) || (row.is_split() && row.names_a_grid())
}

fn rank(row: &OutlineRow<'_>, index: usize) -> Rank {
    Rank {
        fills_several_fields: row.values().filter(|value| !value.is_empty()).count() > 1,
        names_a_grid: row.names_a_grid(),
        names: count_names(row),
        index: Reverse(index),
    }
}

fn count_names(row: &OutlineRow<'_>) -> usize {
    row.values().filter(|value| is_name(value)).count()
}

/// Elsewhere an `x` is a blank, but datasets for training call their puzzles so.
fn is_name(value: &[u8]) -> bool {
    has_letters(value) || value.eq_ignore_ascii_case(b"x")
}

fn is_number(value: &[u8]) -> bool {
    value.first().is_some_and(u8::is_ascii_digit) && !has_letters(value)
}

#[cfg(test)]
mod tests {
    use crate::detect::layouts::csv::outline::Outline;
    use crate::detect::layouts::examples::text;

    fn header(template: &str) -> Option<usize> {
        Outline::of(&text(template), b',').header
    }

    #[test]
    fn a_header_has_a_name_above_the_grids() {
        assert_eq!(header(",x\n1,<P>\n"), Some(0));
        assert_eq!(header("id,\n1,<P>\n"), None);
    }

    #[test]
    fn a_row_with_a_number_must_name_a_grid() {
        assert_eq!(header("1,lost\n2,<P>\n"), None);
        assert_eq!(header("1,puzzle\n2,<P>\n"), Some(0));
    }

    #[test]
    fn a_narrow_row_must_name_a_grid() {
        assert_eq!(header("May,June\n<P>,1,2,3\n"), None);
        assert_eq!(header("puzzle,rest\n<P>,1,2,3\n"), Some(0));
    }

    #[test]
    fn a_padded_title_loses_and_the_first_of_equals_wins() {
        assert_eq!(header("Puzzles,\na,b\n<P>,1\n"), Some(1));
        assert_eq!(header("a,b\nc,d\n<P>,1\n"), Some(0));
    }

    #[test]
    fn a_numbering_is_a_header() {
        assert_eq!(header("0,1\n<P>,<S>\n"), Some(0));
    }
}
