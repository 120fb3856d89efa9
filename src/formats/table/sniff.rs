//! Looking at the top of a text as a table: whether it is one, and where its header is.

use std::borrow::Cow;
use std::ops::Range;

use super::decode::Table;
use crate::formats::fields::Fields;
use crate::formats::remarks::{Preamble, content_lines, count_in, is_title, starts_comment};
use crate::formats::sniff::{Candidate, Fit, Reading};
use crate::io::{line_end, next_line};
use crate::puzzle::{Notation, grids_in_line, has_letters, resembles_puzzle};
use crate::record::{Layout, Refusal, Request, SAMPLE_RECORDS, SampleRow, Schema, names_grids, survey};

/// Of those that fit equally, the last is taken.
const DELIMITERS: &[u8] = b"|\t;,";

pub(in crate::formats) fn sniff(text: &[u8], request: &Request) -> Option<Candidate> {
    let options = &request.options;
    if content_lines(text).next().is_none() && options.layout.is_none() {
        return None;
    }
    let is_used = |&delimiter: &u8| delimiter == b',' || memchr::memchr(delimiter, text).is_some();
    let hinted = request.hints.as_ref().and_then(|hints| hints.delimiter);
    let usual = || hinted.into_iter().chain(DELIMITERS.iter().copied()).filter(is_used).collect();
    let delimiters: Vec<u8> = options.delimiter.map_or_else(usual, |delimiter| vec![delimiter]);
    let sample = delimiters
        .into_iter()
        .map(|delimiter| Sample::new(text, delimiter, &request.notation))
        .max_by_key(Sample::split_quality)?;
    let fit = match sample.fit(options.extract) {
        _ if !request.column_flags().is_empty() => Fit::Enclosing,
        Fit::Poor if options.delimiter.is_some() => Fit::Outline,
        Fit::Poor if options.layout.is_none() => return None,
        fit => fit,
    };
    Some(Candidate { fit, reason: "rows with a puzzle among their fields", reading: sample.reading(request) })
}

/// A text split by one delimiter, without its empty rows.
struct Sample<'a> {
    text: &'a [u8],
    delimiter: u8,
    notation: &'a Notation,
    rows: Vec<SampleRow<'a>>,
    spans: Vec<Range<usize>>,
    has_quoted_line_breaks: bool,
}

fn names_a_grid(row: &SampleRow) -> bool {
    row.values()
        .map(String::from_utf8_lossy)
        .any(|name| name.split_whitespace().count() <= 2 && names_grids(&name))
}

/// Whether a row counts its columns, as a data frame without names does.
fn is_numbering(row: &SampleRow) -> bool {
    let has_corner = row.value(0).is_empty() || row.fields.len() > 9 && has_letters(row.value(0));
    let names = || row.values().skip(has_corner.into());
    let counts_from =
        |first: u32| names().zip(first..).all(|(name, number)| name == number.to_string().as_bytes());
    names().count() > 1 && (counts_from(0) || counts_from(1))
}

fn is_name(value: &[u8]) -> bool {
    has_letters(value) || value.eq_ignore_ascii_case(b"x")
}

impl<'a> Sample<'a> {
    fn new(text: &'a [u8], delimiter: u8, notation: &'a Notation) -> Sample<'a> {
        let mut sample = Sample {
            text,
            delimiter,
            notation,
            rows: Vec::new(),
            spans: Vec::new(),
            has_quoted_line_breaks: false,
        };
        let mut start = 0;
        while start < text.len() && sample.rows.len() < SAMPLE_RECORDS {
            // A comment's quotes mean nothing.
            let is_remark = starts_comment(&text[start..]);
            let mut fields =
                Fields::new(if is_remark { &text[..line_end(text, start)] } else { text }, start, delimiter);
            let mut row =
                SampleRow::new(fields.by_ref().map(|span| Cow::Borrowed(&text[span])).collect(), notation);
            row.is_data &= !is_numbering(&row);
            let is_comment = is_remark && !row.has_grid && (row.value(0).len() > 4 || row.fields.len() == 1);
            if !is_comment && row.values().any(|value| !value.is_empty()) {
                sample.rows.push(row);
                sample.spans.push(start..fields.end);
            }
            sample.has_quoted_line_breaks |= fields.inner_lines > 0;
            start = next_line(text, fields.end);
        }
        sample
    }

    fn data(&self) -> impl Iterator<Item = &SampleRow<'a>> {
        self.rows.iter().filter(|row| row.is_data)
    }

    /// The rows that have a grid among other fields.
    fn split_rows(&self) -> usize {
        self.rows.iter().filter(|row| (row.has_grid || row.has_tall_grid()) && row.fields.len() > 1).count()
    }

    fn split_quality(&self) -> (usize, usize) {
        (self.split_rows(), self.header().map_or(0, |header| self.rows[header].fields.len()))
    }

    fn fit(&self, extracts: bool) -> Fit {
        // A data frame of 9x9 arrays is saved with nine lines inside each quoted field.
        let tall_rows = self.data().filter(|row| row.has_tall_grid()).count();
        let has_grids = self.data().any(|row| row.has_grid);
        // A line that has a grid among its words can be read without finding its fields.
        let is_line = |(_, line): (usize, &[u8])| !grids_in_line(line, self.notation).is_empty();
        let has_prose = self.header().is_some_and(|header| self.rows[header].fields.len() > 1 || extracts)
            && self.data().any(SampleRow::has_grid_in_prose)
            && (extracts || !content_lines(self.text).take(SAMPLE_RECORDS).any(is_line));
        if tall_rows > 0 && (self.is_table() || tall_rows * 2 > self.data().count())
            || has_prose && !has_grids
        {
            Fit::Enclosing
        } else if !self.is_table() {
            Fit::Poor
        } else if has_grids && self.data().count() * 2 >= self.rows.len() {
            Fit::Puzzles
        } else {
            Fit::Outline
        }
    }

    /// Whether this is a table, rather than lines of which some have a remark after a delimiter.
    fn is_table(&self) -> bool {
        let mostly_split =
            self.data().filter(|row| row.fields.len() > 1).count() * 5 >= self.data().count() * 4;
        let has_split_grid = self.split_rows() > 0;
        let Some(header) = self.header().map(|header| &self.rows[header]) else {
            return has_split_grid && mostly_split;
        };
        // A title may mention puzzles and hold a comma, but it has spaces too.
        let is_terse = names_a_grid(header) && !header.values().any(|name| name.contains(&b' '));
        if header.fields.len() > 1 {
            return has_split_grid || is_terse || names_a_grid(header) && mostly_split;
        }
        let is_quoted = self.data().any(|row| row.field(0).starts_with(b"\""));
        let is_alone =
            |row: &SampleRow| row.fields.len() == 1 && (row.has_grid || !row.value(0).contains(&b' '));
        (is_terse || is_quoted) && self.data().all(is_alone) && !self.repeats_its_header()
    }

    /// Whether a line like the header, such as `Puzzle2` after `Puzzle1`, stands above every row.
    fn repeats_its_header(&self) -> bool {
        let titles = self.rows.iter().filter(|row| !row.is_data && names_a_grid(row)).count();
        titles > 1 && titles >= self.data().count()
    }

    /// The most common number of fields, or the widest row's if none is data.
    fn usual_width(&self) -> usize {
        let mut widths: Vec<usize> = self.data().map(|row| row.fields.len()).collect();
        widths.sort_unstable();
        let usual = widths.chunk_by(usize::eq).max_by_key(|run| run.len()).map(|run| run[0]);
        usual.or(self.rows.iter().map(|row| row.fields.len()).max()).unwrap_or(1)
    }

    /// The header is above the data, about as wide, and has a name where the data has grids.
    fn header(&self) -> Option<usize> {
        let first_data = self.rows.iter().position(|row| row.is_data);
        let grid_column = first_data
            .and_then(|row| self.rows[row].values().position(|value| resembles_puzzle(value, self.notation)));
        let width = self.usual_width();
        let rank = |&index: &usize| {
            let row = &self.rows[index];
            let names = row.values().filter(|value| is_name(value)).count();
            let is_named = match grid_column {
                Some(column) => is_name(row.value(column)),
                None => names * 2 >= row.fields.len().min(width),
            };
            let filled = row.values().filter(|name| !name.is_empty()).count();
            let has_number =
                row.values().any(|name| name.first().is_some_and(u8::is_ascii_digit) && !has_letters(name));
            let is_named = is_named && (!has_number || names_a_grid(row));
            let is_wide = row.fields.len() * 2 > width || row.fields.len() > 1 && names_a_grid(row);
            // A spreadsheet pads a title to the table's width, so the first of the fullest rows wins.
            let rank = (filled > 1, names_a_grid(row), names, std::cmp::Reverse(index));
            (is_numbering(row) || is_named && is_wide).then_some(rank)
        };
        (0..first_data.unwrap_or(self.rows.len())).filter(|index| rank(index).is_some()).max_by_key(rank)
    }

    fn reading(&self, request: &Request) -> Result<Reading, Refusal> {
        let header = self.header();
        let is_title_row = |row: &&SampleRow| {
            !row.is_data
                && row.values().skip(1).all(<[u8]>::is_empty)
                && is_title(row.value(0), self.notation)
        };
        let has_data = self.data().next().is_some();
        let titles = header
            .unwrap_or_else(|| self.rows.iter().take_while(|row| has_data && is_title_row(row)).count());
        let first_row = titles + usize::from(header.is_some());
        let names: Vec<String> = match header {
            Some(header) => {
                self.rows[header].values().map(|name| String::from_utf8_lossy(name).into()).collect()
            }
            None => vec![String::new(); self.usual_width()],
        };
        let columns = survey(&names, &self.rows[first_row..], request)?;
        let table = Table {
            schema: Schema::new(Layout::Csv, names, &columns),
            delimiter: self.delimiter,
            header: header.map(|header| self.text[self.spans[header].clone()].to_vec()),
            usual_fields: self.usual_width(),
            are_json: Vec::new(),
            columns,
        };
        let preamble = Preamble {
            len: self.spans.get(first_row).map_or(self.end_of_rows(), |span| span.start),
            announced: self.spans[..titles].first().and_then(|span| count_in(&self.text[span.clone()])),
            titles: titles as u64,
        };
        Ok(Reading {
            has_header: header.is_some(),
            shard_obstacle: self
                .has_quoted_line_breaks
                .then_some("cannot cut a table with line breaks inside quotes"),
            ..Reading::new(table, preamble)
        })
    }

    fn end_of_rows(&self) -> usize {
        self.spans.last().map_or(self.text.len(), |span| next_line(self.text, span.end))
    }
}
