//! Telling a table from lines of which some have a remark after a delimiter.

mod outline;

use self::outline::{Outline, OutlineRow};
use crate::detect::columns::sample::Sample;
use crate::detect::columns::survey::survey;
use crate::error::Refusal;
use crate::formats::text::csv::decode::Table;
use crate::formats::text::non_records::{Preamble, content_lines, count_in, is_title};
use crate::formats::text::reading::{Candidate, Reading};
use crate::io::{count_lines, next_line};
use crate::record::{Layout, Name, Request, Schema, Style};

/// Of those that fit equally, the last is taken.
const DELIMITERS: &[u8] = b"|\t;,";

pub(crate) fn sniff(text: &[u8], request: &Request) -> Option<Candidate> {
    let options = &request.options;
    if content_lines(text).next().is_none() && options.layout.is_none() {
        return None;
    }
    let is_used = |&delimiter: &u8| delimiter == b',' || memchr::memchr(delimiter, text).is_some();
    let hinted = request.hints.as_ref().and_then(|hints| hints.delimiter);
    let usual = || hinted.into_iter().chain(DELIMITERS.iter().copied()).filter(is_used).collect();
    let delimiters: Vec<u8> = options.delimiter.map_or_else(usual, |delimiter| vec![delimiter]);
    let outlines = delimiters.into_iter().map(|delimiter| Outline::new(text, delimiter, options));
    let outline = outlines
        .max_by_key(|outline| (outline.split_rows(), header_of(outline).map_or(0, |row| row.fields.len())))?;

    let names_column = [&options.column, &options.answer, &options.group_by, &options.key, &options.regions]
        .iter()
        .any(|column| column.is_some());
    let has_rules = outline.data().any(|row| row.has_rules && row.fields.len() > 1);
    let is_certain = names_column || has_rules || encloses_grids(&outline, options.extract);
    let is_asked_for = options.layout.is_some() || options.delimiter.is_some();
    (is_certain || is_asked_for || is_table(&outline)).then(|| Candidate {
        reading: reading(text, &outline, request),
        guess: outline.guess,
        is_certain,
    })
}

fn header_of<'a>(outline: &'a Outline<'_>) -> Option<&'a OutlineRow<'a>> {
    outline.header().map(|header| &outline.rows[header])
}

/// Whether its fields hold grids of several lines, or prose that no other layout could read.
fn encloses_grids(outline: &Outline<'_>, extracts: bool) -> bool {
    // A data frame of 9x9 arrays is saved with nine lines inside each quoted field.
    let tall = outline.data().filter(|row| row.is_tall && (row.has_grid || row.has_grid_in_prose)).count();
    let has_header = header_of(outline).is_some_and(|header| header.fields.len() > 1 || extracts);
    let is_prose = outline.data().any(|row| row.has_grid_in_prose) && outline.data().all(|row| !row.has_grid);
    let is_quoted = |row: &OutlineRow| {
        row.grid_column
            .and_then(|column| row.fields.get(column))
            .is_some_and(|field| field.starts_with(b"\""))
    };
    let has_tall_grids = tall > 0 && (has_header || tall * 2 > outline.data().count());
    has_tall_grids || has_header && is_prose && (extracts || outline.data().any(is_quoted))
}

fn is_table(outline: &Outline<'_>) -> bool {
    let is_mostly_split =
        outline.data().filter(|row| row.fields.len() > 1).count() * 5 >= outline.data().count() * 4;
    let has_split_grid = outline.split_rows() > 0;
    let Some(header) = header_of(outline) else { return has_split_grid && is_mostly_split };
    // A title may mention puzzles and hold a comma, but it has spaces too.
    let is_terse = header.names_a_grid() && !header.values().any(|name| name.contains(&b' '));
    if header.fields.len() > 1 {
        return has_split_grid || is_terse || header.names_a_grid() && is_mostly_split;
    }
    let is_quoted = outline.data().any(|row| row.fields[0].starts_with(b"\""));
    let is_alone = |row: &OutlineRow| {
        row.fields.len() == 1 && (row.has_grid || !row.values().flatten().any(|&byte| byte == b' '))
    };
    // A line like the header, such as `Puzzle2` after `Puzzle1`, may stand above every row.
    let titles = outline.rows.iter().filter(|row| !row.is_data() && row.names_a_grid()).count();
    let is_repeated = titles > 1 && titles >= outline.data().count();
    (is_terse || is_quoted) && outline.data().all(is_alone) && !is_repeated
}

/// R writes no name above its row names, so the puzzles stand one column after theirs.
fn lacks_name_of_index(names: &[String], outline: &Outline<'_>) -> bool {
    let column = outline.data().next().and_then(|row| row.grid_column?.checked_sub(1));
    let name = column.and_then(|column| names.get(column)).map(|name| Name::of(name)).unwrap_or_default();
    names.len() + 1 == outline.usual_width() && name.is_grid() && !name.is_answer() && name.is_one_word
}

fn reading(text: &[u8], outline: &Outline<'_>, request: &Request) -> Result<Reading, Refusal> {
    let Outline { delimiter, rows, notation, .. } = outline;
    let is_title_row = |row: &&OutlineRow| {
        let mut values = row.values();
        values.next().is_some_and(|first| is_title(first, notation)) && values.all(<[u8]>::is_empty)
    };
    let has_data = outline.data().next().is_some();
    let titles = outline
        .header()
        .unwrap_or_else(|| rows.iter().take_while(|row| has_data && is_title_row(row)).count());
    let header = header_of(outline);
    let body = &rows[titles + usize::from(header.is_some())..];
    let mut names: Vec<String> = match header {
        Some(header) => header.values().map(|name| String::from_utf8_lossy(name).into()).collect(),
        None => vec![String::new(); outline.usual_width()],
    };
    let mut header = header.map(|header| text[header.span.clone()].to_vec());
    if let Some(header) = header.as_mut().filter(|_| lacks_name_of_index(&names, outline)) {
        header.insert(0, *delimiter);
        names.insert(0, String::new());
    }
    let fields: Vec<Vec<&[u8]>> = body.iter().map(|row| row.fields.clone()).collect();
    let columns = survey(Sample { names: &names, rows: &fields }, request)?;
    let style = Style::Table { delimiter: *delimiter, header };
    let schema = Schema::new(Layout::Csv, names, columns.clone(), style);
    let has_tall_grids =
        fields.iter().filter_map(|row| row.get(columns.puzzle.column)).any(|grid| count_lines(grid) > 0);
    let usual_fields = outline.usual_width();
    let table = Table { schema, columns, delimiter: *delimiter, usual_fields, has_tall_grids };

    let end_of_rows = rows.last().map_or(text.len(), |row| next_line(text, row.span.end));
    let len = body.first().map_or(end_of_rows, |row| row.span.start);
    let preamble = Preamble {
        len,
        announced: rows[..titles].first().and_then(|row| count_in(&text[row.span.clone()])),
        titles: titles as u64,
        comments: Preamble::of(&text[..len], |_| true).comments,
    };
    Ok(Reading { has_tall_fields: rows.iter().any(|row| row.is_tall), ..Reading::new(table, preamble) })
}
