use std::sync::Arc;

use super::cells::{field_separator, groups, read_float_row};
use super::decode::Grids;
use super::frames::Framer;
use super::rows::{DOT, Line, RowStyle, split_label};
use crate::formats::chunk::{Cursor, Next};
use crate::formats::decode::Decoder;
use crate::formats::remarks::{Preamble, content_lines, count_in};
use crate::formats::sniff::{Candidate, Fit, Reading};
use crate::io::lines;
use crate::puzzle::relations::mostly_agree;
use crate::puzzle::{Mark, Notation, SizedGrid, grids_in_line, trim, words};
use crate::record::{Layout, Request, SAMPLE_RECORDS, Schema};

/// The lines that a style is tried on.
const SAMPLE_LINES: usize = 300;

/// A longer line is no row.
const LONGEST_ROW: usize = 400;

pub(in crate::formats) fn sniff(sample: &[u8], request: &Request) -> Option<Candidate> {
    let notation = &request.notation;
    let has_puzzle = |(_, line): &(usize, &[u8])| !grids_in_line(line, notation).is_empty();
    let puzzle_lines = content_lines(sample).take(SAMPLE_RECORDS).filter(has_puzzle).count();
    let is_asked = request.options.layout.is_some();
    if puzzle_lines >= 20 && !is_asked {
        return None;
    }
    let mut short: Vec<&[u8]> = lines(sample).map(|(_, line)| line).take(SAMPLE_LINES).collect();
    short.retain(|line| line.len() <= LONGEST_ROW);
    let style = row_style(&short, notation);
    let rows = rows_of(style, &short).count();
    if !is_asked && (rows < 3 || rows <= puzzle_lines * notation.side()) {
        return None;
    }
    // With few cells that have several candidates, these are plain grids, and damaged.
    let open_cells = |row: &[u8]| groups(row).filter(|group| group.len() > 1).count();
    if notation.form.has_marks && rows_of(style, &short).map(open_cells).sum::<usize>() * 3 <= rows {
        return None;
    }
    let is_row = |line: &[u8]| matches!(style.read(line), Line::Row(_) | Line::Record);
    let is_above =
        |line: &[u8]| !is_row(line) && (count_in(line).is_some() || style.read(line) != Line::DamagedRow);
    let mut preamble = Preamble::of(sample, is_above);
    let rules = lines(&sample[..preamble.len]).filter(|(_, line)| matches!(style.read(line), Line::Rule));
    preamble.titles = preamble.titles.saturating_sub(rules.count() as u64);

    let has_sections = short.iter().any(|line| trim(line).eq_ignore_ascii_case(b"[puzzle]"));
    let mut grids = Grids {
        schema: Schema::without_columns(Layout::Grid, notation),
        style,
        has_sections,
        has_answers: false,
    };
    grids.has_answers = has_answers(&grids, &sample[preamble.len..]);
    Some(Candidate {
        fit: Fit::Puzzles,
        reason: "grids with a row on each line",
        reading: Ok(Reading::new(grids, preamble)),
    })
}

/// The decoder for a sample that is plainly grids of puzzles alone, with the usual blanks.
pub(in crate::formats) fn drawn_puzzles(sample: &[u8]) -> Option<Arc<dyn Decoder>> {
    let decoder = sniff(sample, &Request::default())?.reading.ok()?.decoder;
    let grids = decoder.of_format::<Grids>()?;
    (!grids.has_answers && matches!(grids.style.blank.as_bytes(), b"0" | b".")).then_some(decoder)
}

fn rows_of<'a>(style: RowStyle, lines: &[&'a [u8]]) -> impl Iterator<Item = &'a [u8]> {
    let rows = lines.iter().filter(move |line| style.row(line).is_some());
    rows.map(move |&line| {
        split_label(line, &style.notation).filter(|_| style.is_labelled).map_or(line, |(_, cells)| cells)
    })
}

/// A row's characters, without the zero of a 10.
fn symbols<'a>(row: &'a [u8], notation: &Notation) -> impl Iterator<Item = &'a u8> + use<'a> {
    let has_tens = notation.writes_numbers();
    words(row).filter(move |word| !has_tens || !matches!(word, [b'0' | b'1', b'0'..=b'9'])).flatten()
}

/// The style that reads the most rows.
fn row_style(lines: &[&[u8]], notation: &Notation) -> RowStyle {
    let plain = best_blank(lines, notation, false);
    let mut style = labelled_style(lines, plain).unwrap_or(plain);
    if let Some(row) = rows_of(style, lines).next() {
        let is_spaced = match style.blank.as_bytes() {
            b"" | b" " => words(row).all(|word| word.len() == 1),
            _ => {
                words(&style.blank.replaced(row, b'.')).all(|word| word.len() == 1)
                    || read_float_row(row, notation).is_some()
                    || groups(row).count() == notation.side() && notation.side() > 9
            }
        };
        style.separator =
            field_separator(row, notation).filter(|&byte| byte != b'|').or(is_spaced.then_some(b' '));
    }
    let mut widths: Vec<usize> = lines
        .iter()
        .filter(|line| style.row(line).is_some())
        .filter_map(|line| style.width_of(line))
        .collect();
    widths.sort_unstable();
    style.width = widths.chunk_by(usize::eq).max_by_key(|run| run.len()).map(|run| run[0]);
    if style.blank == DOT {
        let blank = rows_of(style, lines)
            .flat_map(|row| symbols(row, notation))
            .find(|&&byte| byte != b'-' && notation.value(byte) == Some(0));
        style.blank = blank.map_or(style.blank, |&blank| Mark::new(&[blank]));
    }
    style
}

/// The style with row labels, if they count up and some rows can be read only once they are taken off.
fn labelled_style(lines: &[&[u8]], plain: RowStyle) -> Option<RowStyle> {
    let notation = &plain.notation;
    let may_need_label = |line: &&[u8]| plain.row(line).is_none() && split_label(line, notation).is_some();
    let unread: Vec<&[u8]> = lines.iter().copied().filter(may_need_label).collect();
    if unread.is_empty() {
        return None;
    }
    let labelled = best_blank(lines, notation, true);
    let labels: Vec<u8> = lines
        .iter()
        .filter(|line| labelled.row(line).is_some())
        .filter_map(|line| split_label(line, notation)?.0.last().copied())
        .take(notation.side().min(9))
        .collect();
    let are_labels = labels.len() == notation.side().min(9)
        && labels.windows(2).take(7).all(|pair| pair[1] == pair[0] + 1);
    (are_labels && unread.iter().any(|line| labelled.row(line).is_some())).then_some(labelled)
}

/// An unusual blank must read more rows than the usual ones do, and never stand beside them.
fn best_blank(lines: &[&[u8]], notation: &Notation, is_labelled: bool) -> RowStyle {
    let style =
        |blank: Mark| RowStyle { notation: *notation, separator: None, blank, is_labelled, width: None };
    let usual = style(DOT);
    let has_digit = |row: &&[u8]| row.iter().any(|&byte| notation.is_digit(byte));
    let count = |style: &RowStyle| rows_of(*style, lines).filter(has_digit).count();
    // A single row that another blank alone reads is likelier to be damaged.
    let to_beat = count(&usual) + 1;
    if lines.iter().copied().filter(has_digit).count() <= to_beat {
        return usual;
    }
    let short_lines: Vec<&[u8]> =
        lines.iter().copied().filter(|line| matches!(usual.read(line), Line::DamagedRow)).collect();
    let likeliest = Mark::likeliest_in(&short_lines.join(&b'\n'), notation);
    // Of those that read equally many, the last is taken.
    let marks = [&b" "[..], b"null", b"None", b"-1", b"", b"-"].map(Mark::new);
    let best = likeliest.into_iter().chain(marks).map(style).max_by_key(count).unwrap_or(usual);
    let has_usual_blank = rows_of(best, lines)
        .any(|row| symbols(row, notation).any(|&byte| b"0._*".contains(&byte) && !notation.is_digit(byte)));
    if count(&best) > to_beat && !has_usual_blank { best } else { usual }
}

/// Whether most puzzles are followed by their solutions.
fn has_answers(grids: &Grids, body: &[u8]) -> bool {
    let body = &body[..lines(body).nth(SAMPLE_LINES).map_or(body.len(), |(offset, _)| offset)];
    let mut framer = Framer::new(&grids.style, grids.has_sections, body, Cursor::default(), Next::End);
    let found: Vec<SizedGrid> =
        std::iter::from_fn(|| framer.next_frame()).filter_map(|frame| frame.grid.ok()).collect();
    let puzzles = found.iter().filter(|grid| !grid.is_full()).count();
    let is_pair = |pair: &&[SizedGrid]| {
        !pair[0].is_full()
            && pair[1].is_full()
            && (pair[0].marks().is_some() && pair[1].solves(&pair[0])
                || mostly_agree(pair[1].cells(), pair[0].cells()))
    };
    found.windows(2).filter(is_pair).count() * 2 > puzzles
}
