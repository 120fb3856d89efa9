use gridmill_core::Puzzle;
use gridmill_core::text::{Cell, Entry, Mark, Notation, trim};
use gridmill_core::variant::Names;

use crate::cells::mostly_agree;
use crate::detect::notation::{Trial, guess_notation};
use crate::formats::chunk::Cursor;
use crate::formats::text::grids::decode::Grids;
use crate::formats::text::grids::frames::{Framer, Grouping};
use crate::formats::text::grids::places::field_separator;
use crate::formats::text::grids::rows::{Line, RowStyle, split_label};
use crate::formats::text::grids::smaller::SmallerGrid;
use crate::formats::text::non_records::{Preamble, count_in};
use crate::formats::text::reading::{Candidate, Reading};
use crate::io::lines;
use crate::record::{Batch, Layout, Request, Schema, Style};

/// The lines that a style is tried on.
const SAMPLE_LINES: usize = 200;

/// With fewer, a text is not taken for grids unless the user says so.
const FEWEST_ROWS: usize = 3;

/// Of those that read equally many rows, the last is taken.
const DOUBTFUL_BLANKS: [&[u8]; 6] = [b"nan", b"null", b"None", b"-1", b"", b"-"];

pub(crate) fn sniff(sample: &[u8], request: &Request) -> Option<Candidate> {
    let top = &sample[..lines(sample).nth(SAMPLE_LINES).map_or(sample.len(), |(offset, _)| offset)];
    let top_lines: Vec<&[u8]> = lines(top).map(|(_, line)| line).collect();
    let guess = guess_notation(&top_lines, &request.options, |notation| {
        let grouping = grouping(&top_lines, notation);
        let rows = count_rows(&grouping.style, &top_lines);
        let (puzzles, records) = if rows >= FEWEST_ROWS { grids_in(top, &grouping) } else { (Vec::new(), 0) };
        // The puzzles that stand on single lines are no evidence of grids.
        let is_drawn = |puzzle: &Puzzle| puzzles.len() * puzzle.shape().side() <= 2 * rows;
        Trial {
            puzzles: if puzzles.iter().any(is_drawn) { puzzles } else { Vec::new() },
            records: records.max(1),
        }
    });
    let notation = guess.as_ref().map_or_else(|| request.options.notation(), |guess| guess.notation.clone());
    let grouping = grouping(&top_lines, &notation);
    let style = &grouping.style;
    if count_rows(style, &top_lines) < FEWEST_ROWS && request.options.layout.is_none() {
        return None;
    }

    let is_above = |line: &[u8]| match style.read(line) {
        Line::Row(..) | Line::Record => false,
        Line::DamagedRow => count_in(line).is_some(),
        _ => true,
    };
    let mut preamble = Preamble::of(sample, is_above);
    if let Some(start) = first_smaller_grid(&sample[..preamble.len], style) {
        preamble = Preamble::of(&sample[..start], is_above);
    }
    let rules = lines(&sample[..preamble.len]).filter(|(_, line)| matches!(style.read(line), Line::Rule));
    preamble.titles = preamble.titles.saturating_sub(rules.count() as u64);
    let has_answers = are_pairs(&grids_in(top, &grouping).0);
    let (separator, blank) = spelling(style, &top_lines);
    let schema = Schema {
        style: Style::Drawn { separator, blank, has_answers },
        ..Schema::without_columns(Layout::Grid, notation)
    };
    let grouping = Grouping { named: Names::of(&request.options.rules), ..grouping };
    Some(Candidate {
        reading: Ok(Reading::new(Grids { schema, grouping, has_answers }, preamble)),
        guess,
        is_certain: false,
    })
}

/// The offset of the first grid that is too small for the style, if some lines hold one.
fn first_smaller_grid(text: &[u8], style: &RowStyle) -> Option<usize> {
    let mut smaller = SmallerGrid::default();
    lines(text)
        .find_map(|(offset, line)| smaller.add(line, &style.read(line), offset, style))
        .map(|grid| grid.start)
}

/// The grids of a sample that can be read, and the number of all. Its last block may be cut short.
fn grids_in(top: &[u8], grouping: &Grouping) -> (Vec<Puzzle>, usize) {
    // A small grid's row, such as `1004`, looks like a count too.
    let start = lines(top).find(|(_, line)| count_in(line).is_none() || grouping.style.row(line).is_some());
    let mut batch = Batch::default();
    let at = Cursor { offset: start.map_or(0, |(offset, _)| offset), line: 0 };
    let _ = Framer::new(grouping, top, at, &mut batch).read();
    (batch.readable().map(|record| batch.puzzles.get(record)).collect(), batch.len())
}

fn grouping(lines: &[&[u8]], notation: &Notation) -> Grouping {
    let plain = with_best_blank(RowStyle::new(notation), lines);
    let mut style = with_labels(&plain, lines).unwrap_or(plain);
    let mut widths: Vec<usize> =
        lines.iter().filter_map(|line| style.width_of(line).filter(|_| style.row(line).is_some())).collect();
    widths.sort_unstable();
    style.width = widths.chunk_by(usize::eq).max_by_key(|run| run.len()).map(|run| run[0]);

    let kinds: Vec<Line> = lines.iter().map(|line| style.read(line)).collect();
    let blocks = kinds.split(|line| matches!(line, Line::Blank | Line::Comment | Line::Title));
    let heights = blocks
        .map(|block| block.iter().filter(|line| matches!(line, Line::Row(..) | Line::DamagedRow)).count());
    let heights: Vec<usize> = heights.filter(|&height| height > 0).collect();
    let is_one_grid =
        |height: &&usize| notation.forms().iter().any(|form| height.abs_diff(form.side()) <= form.side() / 8);
    let blanks_are_gaps = heights.iter().filter(is_one_grid).count() * 2 >= heights.len();
    let has_sections = lines.iter().any(|line| trim(line).eq_ignore_ascii_case(b"[puzzle]"));
    Grouping { style, blanks_are_gaps, has_sections, named: Names::NONE }
}

/// The rows that have a digit.
fn count_rows(style: &RowStyle, lines: &[&[u8]]) -> usize {
    let has_digit = |cells: &[Cell]| cells.iter().any(|cell| cell.entry.digit() != 0);
    lines.iter().filter_map(|line| style.row(line)).filter(|(_, cells)| has_digit(cells)).count()
}

/// A doubtful blank must read more rows than the usual ones do, and never stand beside them.
fn with_best_blank(usual: RowStyle, lines: &[&[u8]]) -> RowStyle {
    let is_used = |blank: &&[u8]| match *blank {
        b"" => lines.iter().any(|line| field_separator(line, usual.notation.form()).is_some()),
        _ => lines.iter().any(|line| memchr::memmem::find(line, blank).is_some()),
    };
    let with_blank = |blank| RowStyle { doubtful_blank: Some(blank), ..usual.clone() };
    let styles = DOUBTFUL_BLANKS
        .into_iter()
        .filter(|_| usual.notation.blank.is_none())
        .filter(is_used)
        .map(with_blank);
    let Some(best) = styles.max_by_key(|style| count_rows(style, lines)) else { return usual };
    let has_usual_blank = |line: &&[u8]| {
        let is_usual = |cell: &Cell| cell.entry == Entry::Written(0) && &line[cell.span.clone()] != b"-";
        best.row(line).is_some_and(|(_, cells)| cells.iter().any(is_usual))
    };
    // A single row that another blank alone reads is likelier to be damaged.
    if count_rows(&best, lines) > count_rows(&usual, lines) + 1 && !lines.iter().any(has_usual_blank) {
        best
    } else {
        usual
    }
}

/// The style with row labels, if they count up and some rows can be read only once they are taken off.
fn with_labels(plain: &RowStyle, lines: &[&[u8]]) -> Option<RowStyle> {
    let form = plain.notation.form();
    let labels = |lines: &mut dyn Iterator<Item = &&[u8]>| -> Vec<u8> {
        lines.filter_map(|line| split_label(line, form)?.0.last().copied()).collect()
    };
    let count_up = |labels: &[u8]| {
        let steps = labels.windows(2).filter(|pair| pair[1].checked_sub(1) == Some(pair[0])).count();
        steps >= form.side() * 2 / 3 && steps * 2 > labels.len()
    };
    if !count_up(&labels(&mut lines.iter())) {
        return None;
    }
    let labelled = with_best_blank(RowStyle { is_labelled: true, ..RowStyle::new(&plain.notation) }, lines);
    let is_needed = lines.iter().any(|line| plain.row(line).is_none() && labelled.row(line).is_some());
    let of_rows = labels(&mut lines.iter().filter(|line| labelled.row(line).is_some()));
    (is_needed && count_up(&of_rows)).then_some(labelled)
}

/// What stands between cells and for a blank, for an output that is to be like the input.
fn spelling(style: &RowStyle, lines: &[&[u8]]) -> (Option<u8>, Mark) {
    let rows = || lines.iter().filter_map(|&line| Some((line, style.row(line)?)));
    let separator = rows().next().and_then(|(line, (form, cells))| {
        let is_spaced = form.has_marks || cells.windows(2).all(|pair| pair[0].span.end < pair[1].span.start);
        field_separator(line, form).filter(|&byte| byte != b'|').or(is_spaced.then_some(b' '))
    });
    let first_blank = rows().find_map(|(line, (form, cells))| {
        cells
            .iter()
            .find(|cell| cell.entry.digit() == 0 && !form.has_marks)
            .map(|cell| &line[cell.span.clone()])
    });
    let blank = match (style.notation.blank, style.doubtful_blank, first_blank) {
        (Some(mark), ..) => mark,
        (_, Some(doubtful), _) => Mark::new(doubtful),
        (.., Some(usual)) => usual.get(..1).map_or(Mark::DOT, Mark::new),
        _ => Mark::DOT,
    };
    (separator, blank)
}

/// Whether most puzzles are followed by their solutions.
fn are_pairs(grids: &[Puzzle]) -> bool {
    let is_pair = |pair: &&[Puzzle]| {
        let goes_with_it = pair[1].solves(&pair[0]) || mostly_agree(pair[1].cells(), pair[0].cells());
        !pair[0].is_full() && pair[1].is_full() && goes_with_it
    };
    grids.windows(2).filter(is_pair).count() * 2 > grids.iter().filter(|grid| !grid.is_full()).count()
}
