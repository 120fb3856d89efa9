//! Telling a table from lines of which some have a remark after a delimiter.

use super::outline::Outline;
use super::row::OutlineRow;
use crate::cells::Share;
use crate::record::ReadOptions;

/// The share of the data that must have a delimiter, where no header vouches for it. With less, it starts remarks.
const SPLIT_ROWS: Share = Share::at_least(4, 5);

/// Whether no other layout could read the text as the user means it to be read.
pub(super) fn is_certainly_table(outline: &Outline<'_>, options: &ReadOptions) -> bool {
    names_a_column(options)
        || has_rules_in_fields(outline)
        || has_multi_line_grids(outline, options.extract)
        || has_only_prose(outline, options.extract)
}

/// Whether the text is likelier to be a table than plain lines.
pub(super) fn is_likely_table(outline: &Outline<'_>) -> bool {
    let has_split_grid = outline.split_grids() > 0;
    let Some(header) = outline.header_row() else { return has_split_grid && is_mostly_split(outline) };
    if !header.is_split() {
        return is_one_column(outline, header);
    }
    has_split_grid || is_terse(header) || (header.names_a_grid() && is_mostly_split(outline))
}

fn names_a_column(options: &ReadOptions) -> bool {
    let columns = [&options.column, &options.answer, &options.group_by, &options.key, &options.regions];
    columns.iter().any(|column| column.is_some())
}

fn has_rules_in_fields(outline: &Outline<'_>) -> bool {
    outline.data().any(|row| row.has_rules && row.is_split())
}

/// Whether quoted fields have a line for each row of a grid, as in a saved data frame of 9x9 arrays.
fn has_multi_line_grids(outline: &Outline<'_>, extracts: bool) -> bool {
    let grids =
        outline.data().filter(|row| row.is_multi_line && (row.has_grid || row.has_grid_in_prose)).count();
    grids > 0
        && (has_clear_header(outline, extracts) || Share::MOST.is_reached(grids, outline.data().count()))
}

/// Whether all the grids are in prose under a header, and that prose is quoted or the user has asked for it.
fn has_only_prose(outline: &Outline<'_>, extracts: bool) -> bool {
    let is_quoted = |row: &OutlineRow<'_>| {
        let field = row.grid_column.and_then(|column| row.fields.get(column));
        field.is_some_and(|field| field.starts_with(b"\""))
    };
    let is_prose = outline.data().any(|row| row.has_grid_in_prose) && !outline.data().any(|row| row.has_grid);
    is_prose && has_clear_header(outline, extracts) && (extracts || outline.data().any(is_quoted))
}

/// A header of one field may as well be a title, unless the user has asked for the puzzles in prose.
fn has_clear_header(outline: &Outline<'_>, extracts: bool) -> bool {
    outline.header_row().is_some_and(|header| header.is_split() || extracts)
}

fn is_mostly_split(outline: &Outline<'_>) -> bool {
    SPLIT_ROWS.is_reached(outline.data().filter(|row| row.is_split()).count(), outline.data().count())
}

/// Whether a header names a grid and has no spaces. A title may mention puzzles and hold a comma, but it has spaces too.
fn is_terse(header: &OutlineRow<'_>) -> bool {
    header.names_a_grid() && !has_spaces(header)
}

fn has_spaces(row: &OutlineRow<'_>) -> bool {
    row.values().any(|value| value.contains(&b' '))
}

/// Whether a lone word is the header of a column with nothing but puzzles, and is not a title above lines.
fn is_one_column(outline: &Outline<'_>, header: &OutlineRow<'_>) -> bool {
    let is_quoted = outline.data().any(OutlineRow::starts_with_quote);
    let has_no_remark = |row: &OutlineRow<'_>| !row.is_split() && (row.has_grid || !has_spaces(row));
    // A line like the header, such as `Puzzle2` after `Puzzle1`, may stand above every row.
    let titles = outline.rows.iter().filter(|row| !row.is_data() && row.names_a_grid()).count();
    let is_repeated = titles > 1 && titles >= outline.data().count();
    (is_terse(header) || is_quoted) && outline.data().all(has_no_remark) && !is_repeated
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::layouts::examples::text;
    use crate::record::Column;

    fn holds(test: impl Fn(&Outline<'_>) -> bool, template: &str) -> bool {
        test(&Outline::of(&text(template), b','))
    }

    #[test]
    fn naming_a_column_implies_a_table() {
        assert!(names_a_column(&ReadOptions { key: Some(Column::Number(1)), ..ReadOptions::default() }));
        assert!(!names_a_column(&ReadOptions::default()));
    }

    #[test]
    fn a_column_of_regions_implies_a_table() {
        let regions = ["AAABBBCCC", "DDDEEEFFF", "GGGHHHIII"].map(|row| row.repeat(3)).concat();
        assert!(holds(has_rules_in_fields, &format!("puzzle,regions\n<P>,{regions}\n")));
        assert!(!holds(has_rules_in_fields, "puzzle,regions\n<P>,EU\n"));
    }

    #[test]
    fn grids_of_several_lines_need_a_header_or_a_majority() {
        let test = |outline: &Outline<'_>| has_multi_line_grids(outline, false);
        assert!(holds(test, "1,\"<G>\"\n"));
        assert!(!holds(test, "1,\"<G>\"\n2,<P>\n"));
        assert!(holds(test, "id,puzzle\n1,\"<G>\"\n2,<P>\n"));
    }

    #[test]
    fn prose_must_be_quoted_or_asked_for() {
        assert!(holds(|outline| has_only_prose(outline, false), "id,prompt\n1,\"Solve <P> now\"\n"));
        assert!(!holds(|outline| has_only_prose(outline, false), "id,prompt\n1,Solve <P> now\n"));
        assert!(holds(|outline| has_only_prose(outline, true), "id,prompt\n1,Solve <P> now\n"));
    }

    #[test]
    fn without_a_header_four_rows_in_five_must_be_split() {
        assert!(holds(is_likely_table, &format!("{}<P>\n", "<P>,1\n".repeat(4))));
        assert!(!holds(is_likely_table, &format!("{}<P>\n", "<P>,1\n".repeat(3))));
    }

    #[test]
    fn a_title_with_a_comma_is_told_from_a_header_by_its_spaces() {
        assert!(holds(is_likely_table, "puzzle,note\n<P>\n"));
        assert!(!holds(is_likely_table, "Hard puzzles,by me\n<P>\n"));
    }

    #[test]
    fn a_lone_column_has_one_header_and_no_remarks() {
        assert!(holds(is_likely_table, "puzzle\n<P>\n<O>\n"));
        assert!(!holds(is_likely_table, "puzzle\n<P> easy\n<O>\n"));
        assert!(!holds(is_likely_table, "Puzzle1\n<P>\nPuzzle2\n<O>\n"));
    }
}
