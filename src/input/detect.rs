//! Working out an input's layout from its first lines, or why it holds no puzzles.

use super::fault::{Cause, Fatal, Fault, resembles_puzzle};
use super::grids::{GridStyle, Line};
use super::lines::{Lines, grids_in};
use super::records::{Cursor, Records};
use super::sample::Sample;
use super::table::Table;
use super::text::{
    count_lines, has_letters, is_blank_or_comment, lines, starts_with_spreadsheet_error, trim, words,
};
use super::{Layout, ReadOptions};
use crate::puzzle::{CELLS, Grid};

/// The records that detection looks at.
pub(super) const SAMPLE_RECORDS: usize = 100;

/// A layout with all that is needed to read it.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Lines(Lines),
    Table(Table),
    Grids(GridStyle),
}

impl Shape {
    #[inline]
    pub fn table(&self) -> Option<&Table> {
        match self {
            Shape::Table(table) => Some(table),
            _ => None,
        }
    }

    /// Reads records until the text ends or `records` holds `most`. Grids are framed by the reader.
    pub fn parse(
        &self,
        text: &[u8],
        at: &mut Cursor,
        records: &mut Records,
        most: usize,
    ) -> Result<(), Fatal> {
        match self {
            Shape::Lines(lines) => lines.parse(text, at, records, most),
            Shape::Table(table) => table.parse(text, at, records, most),

            Shape::Grids(_) => Ok(()),
        }
    }
}

pub(super) struct Detection {
    pub shape: Shape,
    /// The offset of the first record, after any titles, count and header.
    pub body: usize,
    /// The number of puzzles that the first line announces.
    pub announced: Option<u64>,
    /// The sample holds a whole puzzle, so more text would hardly change the verdict.
    pub has_puzzle: bool,
}

/// Why an input is refused, and the line to blame if there is one.
pub(super) type Refusal = (Option<u64>, String);

/// Detects the layout of a sample of whole lines.
pub(super) fn detect(sample: &[u8], options: &ReadOptions) -> Result<Detection, Refusal> {
    let mut detection = choose_shape(sample, options).map_err(|cause| (None, cause))?;
    let mut records = Records::default();
    let mut at = Cursor { offset: detection.body, line: count_lines(&sample[..detection.body]) as u32 };
    // A fatal fault is met again, and reported, when the run gets there.
    let _ = detection.shape.parse(sample, &mut at, &mut records, SAMPLE_RECORDS);
    let first_line = records.rows.first().map(|row| u64::from(row.line) + 1);
    let faults: Vec<Fault> = records.rows.iter().filter_map(|row| row.fault).collect();
    detection.has_puzzle |= faults.len() < records.len();

    let foreign: Vec<&Fault> = faults.iter().filter(|fault| fault.is_foreign()).collect();
    if !detection.has_puzzle && sample.contains(&0) {
        Err((None, "this is a binary file, or UTF-16 with no byte-order mark".into()))
    } else if !detection.has_puzzle && foreign.len() * 2 > faults.len() {
        Err((first_line, foreign[0].to_string()))
    } else if records.len() >= 3 && records.puzzles.iter().all(has_only_leading_digits) {
        Err((first_line, Cause::Rounded.to_string()))
    } else {
        Ok(detection)
    }
}

/// A spreadsheet keeps some fifteen digits of a number, and may write the rest as zeros.
fn has_only_leading_digits(puzzle: &Grid) -> bool {
    let first = puzzle.0.iter().position(|&digit| digit != 0).unwrap_or(0);
    first < 9
        && puzzle.clues() > 1
        && puzzle.0[first + 15..].iter().all(|&digit| digit == 0)
        && puzzle.0[9..].iter().any(|&digit| digit != 0)
}

fn choose_shape(sample: &[u8], options: &ReadOptions) -> Result<Detection, String> {
    let content = || lines(sample).filter(|(_, line)| !is_blank_or_comment(line));
    let puzzle_lines =
        content().take(SAMPLE_RECORDS).filter(|(_, line)| grids_in(line).next().is_some()).count();
    let may_be_grid = puzzle_lines < 20 || options.layout == Some(Layout::Grid);
    let (style, grid_rows) = if may_be_grid { GridStyle::detect(sample) } else { (GridStyle::SPACED, 0) };
    // A data frame of 9x9 arrays is saved with nine lines inside each quoted field.
    let are_quoted =
        || sample.contains(&b'"') && best_table(sample, options).is_some_and(|table| table.has_tall_grids());
    let is_grid = grid_rows >= 3 && grid_rows > puzzle_lines * 9 && !are_quoted();

    let names_columns =
        options.column.is_some() || options.answer.is_some() || options.delimiter.is_some() && !is_grid;
    let layout = options.layout.or(names_columns.then_some(Layout::Csv));
    if layout == Some(Layout::Grid) || layout.is_none() && is_grid {
        let (body, announced) =
            preamble(sample, |line| matches!(style.read(line), Line::Title | Line::Rule | Line::Blank));
        return Ok(Detection { shape: Shape::Grids(style), body, announced, has_puzzle: grid_rows >= 9 });
    }
    if layout != Some(Layout::Lines)
        && content().next().is_some()
        && let Some(best) = best_table(sample, options).filter(|best| layout.is_some() || best.is_table())
    {
        let (table, body) = best.table(options)?;
        let announced = preamble(&sample[..body], is_blank_or_comment).1;
        return Ok(Detection { shape: Shape::Table(table), body, announced, has_puzzle: false });
    }
    if puzzle_lines == 0
        && let Some(side) = other_grid_size(sample)
    {
        return Err(Cause::OtherSize(side).to_string());
    }
    let puzzles_in = |line| grids_in(line).filter(|(grid, _)| !grid.is_full()).count();
    if layout.is_none()
        && content().take(SAMPLE_RECORDS).any(|(_, line)| line.len() > 3 * CELLS && puzzles_in(line) > 2)
    {
        return Err("a line holds several puzzles; give each its own line, or read only the first of each with --from lines".into());
    }
    // Without a puzzle below it, a line is no title: it is a record that is malformed.
    let has_data = content().any(|(_, line)| !is_title(line));
    let (body, announced) = preamble(sample, |line| is_blank_or_comment(line) || has_data && is_title(line));
    Ok(Detection { shape: Shape::Lines(survey_lines(&sample[body..])), body, announced, has_puzzle: false })
}

/// The sample split by the delimiter that fits it best. The last of equals wins.
fn best_table<'a>(sample: &'a [u8], options: &ReadOptions) -> Option<Sample<'a>> {
    let is_used = |&delimiter: &u8| delimiter == b',' || memchr::memchr(delimiter, sample).is_some();
    let usual = || b"|\t;,".iter().copied().filter(is_used).collect();
    let delimiters: Vec<u8> = options.delimiter.map_or_else(usual, |delimiter| vec![delimiter]);
    delimiters.into_iter().map(|delimiter| Sample::new(sample, delimiter)).max_by_key(Sample::fit)
}

fn survey_lines(body: &[u8]) -> Lines {
    let (mut singles, mut pairs, mut reversed) = (0, 0, 0);
    for (_, line) in lines(body).filter(|(_, line)| !is_blank_or_comment(line)).take(SAMPLE_RECORDS) {
        let mut grids = grids_in(line).map(|(grid, _)| grid.is_full());
        match (grids.next(), grids.next()) {
            (Some(true), Some(false)) => reversed += 1,
            (Some(_), Some(_)) => pairs += 1,
            _ => singles += 1,
        }
    }
    Lines { has_answers: pairs + reversed > singles, answer_first: reversed > pairs + singles }
}

/// The offset of the first record, and the count that stands above it, if any.
fn preamble(sample: &[u8], is_above: impl Fn(&[u8]) -> bool) -> (usize, Option<u64>) {
    let mut announced = None;
    for (offset, line) in lines(sample) {
        if let Some(count) = count_in(line).filter(|_| announced.is_none()) {
            announced = Some(count);
        } else if !is_above(line) {
            return (offset, announced);
        }
    }
    (sample.len(), announced)
}

/// Nine digits would be the row of a grid, and so would one digit among eight tabs.
fn count_in(line: &[u8]) -> Option<u64> {
    let digits = trim(line);
    let is_count = digits.len() <= 8
        && memchr::memchr_iter(b'\t', line).count() < 8
        && digits.iter().all(u8::is_ascii_digit)
        && (digits == b"0" || !digits.starts_with(b"0"));
    std::str::from_utf8(digits).ok().filter(|_| is_count)?.parse().ok()
}

/// Whether a line above the puzzles is a title, a rule or a count, and not a damaged puzzle.
pub(super) fn is_title(line: &[u8]) -> bool {
    let line = trim(line);
    let is_rule = line.iter().all(|byte| b"-=_*~+ ".contains(byte)) && Grid::from_ascii(line).is_err();
    let is_status =
        matches!(line, b"malformed" | b"unsolvable" | b"multiple") || starts_with_spreadsheet_error(line);
    let starts_as_puzzle =
        line.iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'.').count() > 10;
    let is_text =
        has_letters(line) && !starts_as_puzzle && !resembles_puzzle(line) && grids_in(line).next().is_none();
    is_rule || count_in(line).is_some() || is_text && !is_status
}

/// The side of the grids in a sample whose lines are all the rows of some other size of Sudoku.
fn other_grid_size(sample: &[u8]) -> Option<u8> {
    let rows = || {
        lines(sample)
            .map(|(_, line)| line)
            .filter(|line| words(line).flatten().any(|&byte| byte != b'-') && !is_blank_or_comment(line))
    };
    let width = |row: &[u8]| match words(row).all(|word| word.len() <= 2) {
        true => words(row).count(),
        false => words(row).map(<[u8]>::len).sum(),
    };
    let fits = |&side: &u8| {
        let matching = rows().filter(|row| width(row) == usize::from(side)).count();
        matching >= usize::from(side) && matching * 5 >= rows().count() * 4
    };
    // Sixteen low digits on a line are a whole 4x4 puzzle.
    let is_4x4 = rows().flatten().all(|byte| !byte.is_ascii_alphanumeric() || (b'0'..=b'4').contains(byte));
    let is_prose =
        rows().flatten().filter(|byte| byte.is_ascii_lowercase()).count() * 2 > rows().flatten().count();
    [4, 6, 12, 16, 25]
        .into_iter()
        .find(fits)
        .filter(|_| !is_prose)
        .map(|side| if side == 16 && is_4x4 { 4 } else { side })
}
