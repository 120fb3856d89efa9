//! What a sample is if it is a table.
//!
//! `delimiter` chooses among an `Outline` for each delimiter, each of which has found its `header`. `evidence` then says
//! whether the best of them is a table at all.

mod delimiter;
mod evidence;
mod header;
mod outline;
mod row;

use self::delimiter::best_outline;
use self::evidence::{is_certainly_table, is_likely_table};
use self::outline::Outline;
use self::row::OutlineRow;
use super::candidate::Candidate;
use super::preamble::find_preamble;
use crate::detect::columns::sample::Sample;
use crate::detect::columns::survey::survey;
use crate::error::Refusal;
use crate::formats::text::csv::decode::CsvRows;
use crate::formats::text::non_records::{content_lines, count_in, is_title};
use crate::formats::text::reading::{Preamble, Reading};
use crate::io::{count_lines, next_line};
use crate::record::{Layout, Name, Request, Schema, Style};

/// Gives nothing unless the text is a table, or the user says that it is.
pub(super) fn sniff(text: &[u8], request: &Request) -> Option<Candidate> {
    let options = &request.options;
    if content_lines(text).next().is_none() && options.layout.is_none() {
        return None;
    }
    let outline = best_outline(text, request)?;
    let is_certain = is_certainly_table(&outline, options);
    let is_asked_for = options.layout.is_some() || options.delimiter.is_some();
    if !is_certain && !is_asked_for && !is_likely_table(&outline) {
        return None;
    }
    Some(Candidate { reading: reading(text, &outline, request), guess: outline.guess, is_certain })
}

fn reading(text: &[u8], outline: &Outline<'_>, request: &Request) -> Result<Reading, Refusal> {
    let titles = count_titles(outline);
    let body = &outline.rows[titles + usize::from(outline.header.is_some())..];
    let Heading { names, row } = heading(text, outline);
    let fields: Vec<Vec<&[u8]>> = body.iter().map(|row| row.fields.clone()).collect();
    let columns = survey(Sample { names: &names, rows: &fields }, request)?;

    let delimiter = outline.delimiter;
    let mut puzzles = fields.iter().filter_map(|row| row.get(columns.puzzle.column));
    let decoder = CsvRows {
        schema: Schema::new(Layout::Csv, names, columns.clone(), Style::Csv { delimiter, header: row }),
        has_multi_line_grids: puzzles.any(|grid| count_lines(grid) > 0),
        columns,
        delimiter,
        usual_fields: outline.usual_width,
    };
    let mut reading = Reading::new(decoder, preamble(text, outline, titles, body));
    reading.has_multi_line_fields = outline.rows.iter().any(|row| row.is_multi_line);
    Ok(reading)
}

/// The number of rows above the header. With no header, it is the number of rows at the top that are just a title.
fn count_titles(outline: &Outline<'_>) -> usize {
    if let Some(header) = outline.header {
        return header;
    }
    // Without data below it, a row is no title: it is a record that is malformed.
    if outline.data().next().is_none() {
        return 0;
    }
    let is_title_row = |row: &&OutlineRow<'_>| {
        let mut values = row.values();
        values.next().is_some_and(|first| is_title(first, &outline.notation)) && values.all(<[u8]>::is_empty)
    };
    outline.rows.iter().take_while(is_title_row).count()
}

struct Heading {
    /// A name for each column, which is empty if the table gives none.
    names: Vec<String>,
    /// The header as it is to be written again.
    row: Option<Vec<u8>>,
}

fn heading(text: &[u8], outline: &Outline<'_>) -> Heading {
    let Some(header) = outline.header_row() else {
        return Heading { names: vec![String::new(); outline.usual_width], row: None };
    };
    let mut names: Vec<String> = header.values().map(|name| String::from_utf8_lossy(name).into()).collect();
    let mut row = text[header.span.clone()].to_vec();
    if lacks_name_of_index(&names, outline) {
        names.insert(0, String::new());
        row.insert(0, outline.delimiter);
    }
    Heading { names, row: Some(row) }
}

/// R writes no name above its row names, so the puzzles stand one column after their own name.
fn lacks_name_of_index(names: &[String], outline: &Outline<'_>) -> bool {
    let column_before = outline.data().next().and_then(|row| row.grid_column?.checked_sub(1));
    let Some(name) = column_before.and_then(|column| names.get(column)) else { return false };
    if names.len() + 1 != outline.usual_width {
        return false;
    }
    let name = Name::of(name);
    name.is_grid() && !name.is_answer() && name.is_one_word
}

/// All that stands above the `body` of a table, of which the first `titles` rows are titles.
fn preamble(text: &[u8], outline: &Outline<'_>, titles: usize, body: &[OutlineRow<'_>]) -> Preamble {
    let end_of_rows = outline.rows.last().map_or(text.len(), |row| next_line(text, row.span.end));
    let len = body.first().map_or(end_of_rows, |row| row.span.start);
    Preamble {
        len,
        announced: outline.rows[..titles].first().and_then(|row| count_in(&text[row.span.clone()])),
        titles: titles as u64,
        comments: find_preamble(&text[..len], |_| true).comments,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::layouts::examples::text;

    #[test]
    fn titles_stand_above_the_header_or_the_data() {
        let titles = |template| count_titles(&Outline::of(&text(template), b','));
        assert_eq!(titles("My set\nid,puzzle\n1,<P>\n"), 1);
        assert_eq!(titles("My set,\n1,<P>\n"), 1);
        assert_eq!(titles("1,\n2,\n"), 0);
    }

    #[test]
    fn the_row_names_of_r_get_an_empty_name() {
        let names = |template| {
            let text = text(template);
            heading(&text, &Outline::of(&text, b',')).names
        };
        assert_eq!(names("puzzle,solution\n1,<P>,<S>\n"), ["", "puzzle", "solution"]);
        assert_eq!(names("id,puzzle\n1,<P>,<S>\n"), ["id", "puzzle"]);
    }
}
