//! The top of a text, split by one delimiter: which of its rows are data, and which is the header.

use std::cmp::Reverse;
use std::ops::Range;

use gridmill_core::text::{Notation, bare};

use crate::cells::{Resemblance, has_letters};
use crate::detect::columns::sample::Sample;
use crate::detect::notation::Guess;
use crate::formats::text::csv::fields::Fields;
use crate::formats::text::non_records::starts_comment;
use crate::io::{line_end, next_line};
use crate::record::variants::{geometry_of_layout, names_a_layout, spells_variant};
use crate::record::{GridField, Name, ReadOptions, SAMPLE_RECORDS};

pub(crate) struct Outline<'a> {
    pub delimiter: u8,
    /// Without the empty ones and comments.
    pub rows: Vec<OutlineRow<'a>>,
    /// That of the field with the most puzzles.
    pub guess: Option<Guess>,
    pub notation: Notation,
}

pub(crate) struct OutlineRow<'a> {
    pub span: Range<usize>,
    pub fields: Vec<&'a [u8]>,
    /// It has line breaks inside quotes.
    pub is_tall: bool,
    /// The first column that has a grid, even a damaged one or one in prose.
    pub grid_column: Option<usize>,
    /// Some field is a grid and nothing else.
    pub has_grid: bool,
    pub has_grid_in_prose: bool,
    pub has_rules: bool,
}

impl OutlineRow<'_> {
    pub fn values(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.fields.iter().map(|field| bare(field))
    }

    pub fn is_data(&self) -> bool {
        self.grid_column.is_some()
    }

    pub fn names_a_grid(&self) -> bool {
        let mut names = self.values().map(String::from_utf8_lossy);
        let is_short = |name: &str| name.split_whitespace().count() <= 2;
        names.any(|name| is_short(&name) && Name::of(&name).is_grid() || names_a_layout(name.as_bytes()))
    }

    /// Whether it counts its columns, as a data frame without names does.
    fn is_numbering(&self) -> bool {
        let corner = bare(self.fields[0]);
        let has_corner = corner.is_empty() || self.fields.len() > 9 && has_letters(corner);
        let names = self.values().skip(has_corner.into());
        let counts_from = |first: u32| {
            names.clone().zip(first..).all(|(name, number)| name == number.to_string().as_bytes())
        };
        names.clone().count() > 1 && (counts_from(0) || counts_from(1))
    }

    /// A whole variant counts as a grid, and so does a field under a name such as `cages`.
    fn find_rules(&mut self, layouts: Option<usize>) {
        let layout = layouts.filter(|&column| {
            self.fields.get(column).is_some_and(|field| geometry_of_layout(field).is_some())
        });
        // The cells of f-puzzles are objects, and a blank one may be empty.
        let fpuzzles =
            || self.values().position(|value| value.starts_with(b"[[{")).filter(|_| !self.has_grid);
        if let Some(column) =
            self.fields.iter().position(|field| spells_variant(field)).or(layout).or_else(fpuzzles)
        {
            self.grid_column = Some(column);
            self.has_grid = true;
            self.has_rules = true;
        }
    }

    fn find_grids(&mut self, grid_fields: &[(GridField, Guess)], notation: &Notation) {
        let fields = &self.fields;
        let alone = grid_fields.iter().find(|(at, guess)| at.holds_grid(fields, &guess.notation));
        let in_prose = || {
            let has_grid = |(at, guess): &&(GridField, Guess)| {
                fields.get(at.column).is_some_and(|field| guess.notation.puzzle_in_prose(field).is_some())
            };
            grid_fields.iter().find(has_grid)
        };
        let found = alone.or_else(in_prose).map(|(at, _)| at.column);
        let is_damaged_spread = |at: &GridField| {
            let cells =
                fields.iter().filter(|field| notation.entry(bare(field), notation.form().shape).is_some());
            at.is_spread() && cells.count() * 2 > at.width && self.values().any(|value| !value.is_empty())
        };
        let damaged = || {
            let spread = grid_fields.iter().map(|&(at, _)| at).find(is_damaged_spread).map(|at| at.column);
            spread.or_else(|| fields.iter().position(|field| notation.resembles_puzzle(field)))
        };
        self.grid_column = found.or_else(damaged).filter(|_| !self.is_numbering());
        self.has_grid = alone.is_some();
        self.has_grid_in_prose = alone.is_none() && found.is_some();
    }
}

impl<'a> Outline<'a> {
    pub fn new(text: &'a [u8], delimiter: u8, options: &ReadOptions) -> Outline<'a> {
        let mut rows = split_rows(text, delimiter);
        let is_needed = options.extract
            || rows.iter().any(|row| row.fields.len() > 1 || row.is_tall)
            || rows.iter().take(3).any(|row| row.names_a_grid() || row.fields[0].starts_with(b"\""));
        let fields: Vec<Vec<&[u8]>> = rows
            .iter()
            .filter(|row| is_needed && !row.is_numbering())
            .map(|row| row.fields.clone())
            .collect();
        let grid_fields = Sample { names: &[], rows: &fields }.grid_fields(options);
        let guess = grid_fields.iter().map(|(_, guess)| guess).max_by_key(|guess| guess.score).cloned();
        let notation = guess.as_ref().map_or_else(|| options.notation(), |guess| guess.notation.clone());
        let layouts = rows.iter().find_map(|row| row.values().position(names_a_layout));
        for row in &mut rows {
            row.find_grids(&grid_fields, &notation);
            row.find_rules(layouts);
        }
        // A short `#` may be an id, or the name of their column.
        rows.retain(|row| {
            let may_be_row =
                row.has_grid || row.fields.len() > 1 && bare(row.fields[0]).len() <= "#123".len();
            may_be_row || !starts_comment(&text[row.span.start..])
        });
        Outline { delimiter, rows, guess, notation }
    }

    pub fn data(&self) -> impl Iterator<Item = &OutlineRow<'a>> {
        self.rows.iter().filter(|row| row.is_data())
    }

    /// The rows that have a grid among other fields.
    pub fn split_rows(&self) -> usize {
        self.data().filter(|row| row.has_grid && row.fields.len() > 1).count()
    }

    /// The most common number of fields, or the widest row's if none is data.
    pub fn usual_width(&self) -> usize {
        let mut widths: Vec<usize> = self.data().map(|row| row.fields.len()).collect();
        widths.sort_unstable();
        let usual = widths.chunk_by(usize::eq).max_by_key(|run| run.len()).map(|run| run[0]);
        usual.or(self.rows.iter().map(|row| row.fields.len()).max()).unwrap_or(1)
    }

    /// The header is above the data, about as wide, and has a name where the data has grids.
    pub fn header(&self) -> Option<usize> {
        let is_name = |value: &[u8]| has_letters(value) || value.eq_ignore_ascii_case(b"x");
        let (grid_column, width) = (self.data().next().and_then(|row| row.grid_column), self.usual_width());
        let rank = |&index: &usize| {
            let row = &self.rows[index];
            let names = row.values().filter(|value| is_name(value)).count();
            let has_names = match grid_column {
                Some(column) => row.values().nth(column).is_some_and(is_name),
                None => names * 2 >= row.fields.len().min(width),
            };
            let has_number =
                row.values().any(|name| name.first().is_some_and(u8::is_ascii_digit) && !has_letters(name));
            let is_named = has_names && (!has_number || row.names_a_grid());
            let is_wide = row.fields.len() * 2 > width || row.fields.len() > 1 && row.names_a_grid();
            // A spreadsheet pads a title to the table's width, so the first of the fullest rows wins.
            let filled = row.values().filter(|name| !name.is_empty()).count();
            (row.is_numbering() || is_named && is_wide).then_some((
                filled > 1,
                row.names_a_grid(),
                names,
                Reverse(index),
            ))
        };
        let above_data = 0..self.rows.iter().take_while(|row| !row.is_data()).count();
        above_data.filter(|index| rank(index).is_some()).max_by_key(rank)
    }
}

fn split_rows(text: &[u8], delimiter: u8) -> Vec<OutlineRow<'_>> {
    let (mut rows, mut start, mut records) = (Vec::new(), 0, 0);
    while start < text.len() && records < SAMPLE_RECORDS {
        // A comment's quotes mean nothing.
        let is_comment = starts_comment(&text[start..]);
        let mut split =
            Fields::new(if is_comment { &text[..line_end(text, start)] } else { text }, start, delimiter);
        let fields: Vec<&[u8]> = split.by_ref().map(|span| &text[span]).collect();
        if fields.iter().any(|field| !bare(field).is_empty()) && !(is_comment && fields.len() == 1) {
            let (span, is_tall) = (start..split.end, split.inner_lines > 0);
            rows.push(OutlineRow {
                span,
                fields,
                is_tall,
                grid_column: None,
                has_grid: false,
                has_grid_in_prose: false,
                has_rules: false,
            });
            records += usize::from(!is_comment);
        }
        start = next_line(text, split.end);
    }
    rows
}
