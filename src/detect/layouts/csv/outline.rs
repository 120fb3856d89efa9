//! The top of a text, split by one delimiter: which of its rows are data, and which is the header.

use gridmill_core::text::{Notation, bare};

use super::header::find_header;
use super::row::{OutlineRow, is_name_of_layout};
use crate::detect::columns::sample::Sample;
use crate::detect::layouts::commonest::commonest;
use crate::detect::notation::Guess;
use crate::formats::text::non_records::starts_comment;
use crate::record::{GridField, ReadOptions};

/// The header of a lone column is among this many rows. Only a title or two may stand above it.
const ROWS_WITH_HEADER: usize = 3;

/// A first field that starts with `#` and is no longer than this may be an id, or the name of their column.
const LONGEST_HASHED_ID: usize = "#123".len();

pub(super) struct Outline<'a> {
    pub delimiter: u8,
    /// The rows, without the empty ones and comments.
    pub rows: Vec<OutlineRow<'a>>,
    /// The index of the header among them.
    pub header: Option<usize>,
    /// The most common number of fields in the data, or that of the widest row if none is data.
    pub usual_width: usize,
    /// The puzzles of the field that has the most.
    pub guess: Option<Guess>,
    pub notation: Notation,
}

impl<'a> Outline<'a> {
    /// `rows` are those that `split_rows` gives for the text and the delimiter.
    pub fn new(
        text: &[u8],
        delimiter: u8,
        mut rows: Vec<OutlineRow<'a>>,
        options: &ReadOptions,
    ) -> Outline<'a> {
        let grid_fields = grid_fields(&rows, options);
        let guess = grid_fields.iter().map(|(_, guess)| guess).max_by_key(|guess| guess.score).cloned();
        let notation = guess.as_ref().map_or_else(|| options.notation(), |guess| guess.notation.clone());
        let layouts = rows.iter().find_map(|row| row.values().position(is_name_of_layout));
        for row in &mut rows {
            row.find_grids(&grid_fields, &notation);
            row.find_rules(layouts);
        }
        rows.retain(|row| !is_comment(row, text));
        let usual_width = usual_width(&rows);
        let header = find_header(&rows, usual_width);
        Outline { delimiter, rows, header, usual_width, guess, notation }
    }

    /// The outline of a text under the default options.
    #[cfg(test)]
    pub fn of(text: &'a [u8], delimiter: u8) -> Outline<'a> {
        Outline::new(text, delimiter, super::row::split_rows(text, delimiter), &ReadOptions::default())
    }

    pub fn data(&self) -> impl Iterator<Item = &OutlineRow<'a>> {
        self.rows.iter().filter(|row| row.is_data())
    }

    pub fn header_row(&self) -> Option<&OutlineRow<'a>> {
        self.header.map(|header| &self.rows[header])
    }

    /// The number of rows that have a grid among other fields.
    pub fn split_grids(&self) -> usize {
        self.data().filter(|row| row.has_grid && row.is_split()).count()
    }
}

/// The fields that hold grids. They are not looked for in what can only be plain lines.
fn grid_fields(rows: &[OutlineRow<'_>], options: &ReadOptions) -> Vec<(GridField, Guess)> {
    if !options.extract && are_plain_lines(rows) {
        return Vec::new();
    }
    let fields: Vec<Vec<&[u8]>> =
        rows.iter().filter(|row| !row.is_numbering).map(|row| row.fields.clone()).collect();
    Sample { names: &[], rows: &fields }.grid_fields(options)
}

/// Whether some rows have no sign of a table: no delimiter, no quotes and no header.
fn are_plain_lines(rows: &[OutlineRow<'_>]) -> bool {
    !rows.iter().any(|row| row.is_split() || row.is_multi_line)
        && !rows.iter().take(ROWS_WITH_HEADER).any(|row| row.names_a_grid() || row.starts_with_quote())
}

fn is_comment(row: &OutlineRow<'_>, text: &[u8]) -> bool {
    let may_have_id = row.is_split() && bare(row.fields[0]).len() <= LONGEST_HASHED_ID;
    !row.has_grid && !may_have_id && starts_comment(&text[row.span.start..])
}

fn usual_width(rows: &[OutlineRow<'_>]) -> usize {
    let of_data = commonest(rows.iter().filter(|row| row.is_data()).map(|row| row.fields.len()).collect());
    of_data.or_else(|| rows.iter().map(|row| row.fields.len()).max()).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::layouts::examples::{PUZZLE, text};

    #[test]
    fn data_has_a_grid_that_may_be_damaged_or_in_prose() {
        let text = text(&format!("id,puzzle\n1,<P>\n2,Solve <P> now\n3,{}\n4,none\n", &PUZZLE[1..]));
        let columns: Vec<_> = Outline::of(&text, b',').rows.iter().map(|row| row.grid_column).collect();
        assert_eq!(columns, [None, Some(1), Some(1), Some(1), None]);
    }

    #[test]
    fn a_short_hash_or_a_grid_makes_a_row_no_comment() {
        let text = text("# made in May, by me\n#,puzzle\n#12345,<P>\n");
        assert_eq!(Outline::of(&text, b',').rows.len(), 2);
    }

    #[test]
    fn the_usual_width_is_that_of_most_data() {
        assert_eq!(Outline::of(&text("a,b,c,d\n1,<P>\n2,<P>\n3,<P>,x\n"), b',').usual_width, 2);
        assert_eq!(Outline::of(b"a,b\na,b,c\n", b',').usual_width, 3);
    }

    #[test]
    fn grids_are_looked_for_only_under_some_sign_of_a_table() {
        assert!(Outline::of(&text("<P>\n"), b',').guess.is_none());
        assert!(Outline::of(&text("puzzle\n<P>\n"), b',').guess.is_some());
    }
}
