//! What a sample is if each line is a row of a grid.

mod grouping;
mod style;

use gridmill_core::Puzzle;
use gridmill_core::text::{is_plain_grid, words};
use gridmill_core::variant::Names;

use self::grouping::{are_pairs, grouping};
use self::style::{Styles, count_rows};
use super::candidate::Candidate;
use super::preamble::find_preamble;
use crate::cells::Share;
use crate::detect::notation::{Trial, guess_notation};
use crate::formats::chunk::Cursor;
use crate::formats::text::grids::decode::Grids;
use crate::formats::text::grids::frames::Framer;
use crate::formats::text::grids::grouping::Grouping;
use crate::formats::text::grids::rows::{Line, RowStyle};
use crate::formats::text::grids::smaller::SmallerGrid;
use crate::formats::text::non_records::count_in;
use crate::formats::text::reading::{Preamble, Reading};
use crate::io::lines;
use crate::record::{Batch, Layout, Request, Schema, Style};

/// The lines that a style is tried on. They hold several grids of any size.
const SAMPLE_LINES: usize = 200;

/// With fewer rows, a text is not taken for grids unless the user says so. A count or an id may pass for one row.
const FEWEST_ROWS: usize = 3;

/// The share of the puzzles' rows that must be lines. Puzzles that stand on one line are no evidence of grids.
const DRAWN_ROWS: Share = Share::HALF;

pub(super) fn sniff(sample: &[u8], request: &Request) -> Option<Candidate> {
    let top = &sample[..lines(sample).nth(SAMPLE_LINES).map_or(sample.len(), |(offset, _)| offset)];
    let top_lines: Vec<&[u8]> = lines(top).map(|(_, line)| line).collect();
    let styles = Styles::of(top, &top_lines);
    let may_be_plain_grids = top_lines.iter().filter(|line| may_be_plain_row(line)).count() >= FEWEST_ROWS;
    let guess = guess_notation(&top_lines, &request.options, |notation| {
        // A row of pencil marks is as long as a puzzle, so those are always tried.
        if may_be_plain_grids || notation.forms().iter().any(|form| form.has_marks) {
            trial(top, &top_lines, styles.best(notation))
        } else {
            Trial { puzzles: Vec::new(), records: 1 }
        }
    });
    let notation = guess.as_ref().map_or_else(|| request.options.notation(), |guess| guess.notation.clone());
    let style = styles.best(&notation);
    if count_rows(&style, &top_lines) < FEWEST_ROWS && request.options.layout.is_none() {
        return None;
    }

    let preamble = preamble(sample, &style);
    let separator = styles.separator(&style);
    let blank = styles.blank(&style);
    let mut grouping = grouping(style, &top_lines);
    let has_answers = are_pairs(&read_grids(top, &grouping).puzzles);
    grouping.named = Names::of(&request.options.rules);
    let schema = Schema {
        style: Style::Drawn { separator, blank, has_answers },
        ..Schema::without_columns(Layout::Grid, notation)
    };
    let reading = Reading::new(Grids { schema, grouping, has_answers }, preamble);
    Some(Candidate { reading: Ok(reading), guess, is_certain: false })
}

/// A quick test that spares a short file of puzzles the trial of every style. A line that has a whole puzzle as one
/// word is no row, unless the word is skipped as part of an object or as the name in an assignment.
fn may_be_plain_row(line: &[u8]) -> bool {
    memchr::memchr2(b'{', b'=', line).is_some() || !words(line).any(is_plain_grid)
}

/// The grids that a style finds in the top of a text, if they are really drawn there.
fn trial(top: &[u8], top_lines: &[&[u8]], style: RowStyle) -> Trial {
    let rows = count_rows(&style, top_lines);
    let mut trial = Trial::default();
    if rows >= FEWEST_ROWS {
        trial = read_grids(top, &grouping(style, top_lines));
    }
    let is_drawn = |puzzle: &Puzzle| DRAWN_ROWS.is_reached(rows, trial.puzzles.len() * puzzle.shape().side());
    if !trial.puzzles.iter().any(is_drawn) {
        trial.puzzles.clear();
    }
    trial.records = trial.records.max(1);
    trial
}

/// Reads the grids in the top of a text, whose last block may be cut short.
fn read_grids(top: &[u8], grouping: &Grouping) -> Trial {
    // Counts are skipped, but a small grid's row, such as `1004`, looks like one too.
    let start = lines(top).find(|(_, line)| count_in(line).is_none() || grouping.style.row(line).is_some());
    let at = Cursor { offset: start.map_or(0, |(offset, _)| offset), line: 0 };
    let mut batch = Batch::default();
    // A refusal only ends the trial. If this reading is chosen, the run reports it.
    let _ = Framer::new(grouping, top, at, &mut batch).read();
    let puzzles = batch.readable().map(|record| batch.puzzles.get(record)).collect();
    Trial { puzzles, records: batch.len() }
}

/// The lines above the first row or record.
fn preamble(sample: &[u8], style: &RowStyle) -> Preamble {
    let is_above = |line: &[u8]| match style.read(line) {
        Line::Row(..) | Line::Record => false,
        Line::DamagedRow => count_in(line).is_some(),
        _ => true,
    };
    let mut preamble = find_preamble(sample, is_above);
    if let Some(start) = first_smaller_grid(&sample[..preamble.len], style) {
        preamble = find_preamble(&sample[..start], is_above);
    }
    // The top of the first grid's frame is no title.
    let dividers =
        lines(&sample[..preamble.len]).filter(|(_, line)| matches!(style.read(line), Line::Divider));
    preamble.titles = preamble.titles.saturating_sub(dividers.count() as u64);
    preamble
}

/// The offset of the first grid that is too small for the style, if some lines hold one.
fn first_smaller_grid(text: &[u8], style: &RowStyle) -> Option<usize> {
    let mut smaller = SmallerGrid::default();
    let grid = lines(text).find_map(|(offset, line)| smaller.add(line, &style.read(line), offset, style))?;
    Some(grid.start)
}

#[cfg(test)]
mod tests {
    use gridmill_core::text::Notation;

    use super::*;
    use crate::detect::layouts::examples::{lines_of, text};

    fn usual_style() -> RowStyle {
        RowStyle::new(&Notation::default())
    }

    #[test]
    fn two_rows_are_too_few() {
        let is_grids = |rows: usize| sniff(&text(&"53..7....\n".repeat(rows)), &Request::default()).is_some();
        assert!(!is_grids(FEWEST_ROWS - 1));
        assert!(is_grids(FEWEST_ROWS));
    }

    #[test]
    fn a_line_with_a_whole_puzzle_is_no_plain_row() {
        assert!(!may_be_plain_row(&text("7,<P>")));
        assert!(may_be_plain_row(b"53..7...."));
    }

    #[test]
    fn puzzles_on_single_lines_are_no_evidence() {
        let puzzles = |template: &str| {
            let top = text(template);
            trial(&top, &lines_of(&top), usual_style()).puzzles.len()
        };
        assert_eq!(puzzles("<G><P>\n"), 2);
        assert_eq!(puzzles("<G><P>\n<P>\n"), 0);
    }

    #[test]
    fn neither_a_frame_nor_a_smaller_grid_is_a_title() {
        assert_eq!(preamble(&text("Easy\n+---+\n<G>"), &usual_style()).titles, 1);
        assert_eq!(preamble(&text("Easy\n1004\n0010\n0100\n4001\n<G>"), &usual_style()).titles, 1);
    }
}
