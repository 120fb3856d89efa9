//! Choosing the layout of a text. The first of these rules that applies decides:
//!
//! 1. A layout that the user names is taken (`named_layout`).
//! 2. A text whose lines are JSON objects is JSON Lines (`json::sniff`).
//! 3. Otherwise it has a record on each line, as CSV or as plain lines (`by_line`),
//! 4. unless its lines could be the rows of grids (`rival_grids`), and those make at least as much sense (`better`).
//!
//! The text may still be refused for one of the reasons in `objections`.

use std::io;

use gridmill_core::Shape;

use super::candidate::Candidate;
use super::decoded::Decoded;
use super::objections::{first_objection, refuse_binary, samurai};
use super::{csv, grids, json, lines};
use crate::cells::Share;
use crate::detect::notation::Guess;
use crate::error::Refusal;
use crate::formats::text::reading::Reading;
use crate::record::{Layout, ReadOptions, Request};

/// So many lines that are each a puzzle are not the rows of larger grids, unless they are 4x4.
const MANY_PUZZLE_LINES: usize = 20;

/// A reading with this share of the best one's score cannot be ruled out.
const CLOSE_SCORE: Share = Share::HALF;

pub(in crate::detect) struct Verdict {
    pub reading: Reading,
    /// The sample holds a whole puzzle, so more text would hardly change the verdict.
    pub has_puzzle: bool,
    /// Why the input is refused, unless more text has puzzles.
    pub objection: Option<io::Error>,
}

/// Decides how to read a text, from a sample of whole lines.
pub(in crate::detect) fn sniff(sample: &[u8], request: &Request) -> Result<Verdict, Refusal> {
    let reading = match choose(sample, request) {
        Ok(reading) => reading,
        Err(refusal) => {
            refuse_binary(sample)?;
            return Err(samurai(sample).unwrap_or(refusal));
        }
    };
    let decoded = Decoded::of(sample, &reading);
    let has_puzzle = decoded.has_puzzle();
    if !has_puzzle {
        refuse_binary(sample)?;
    }
    let objection = first_objection(sample, &reading, &decoded.batch, request);
    Ok(Verdict { reading, has_puzzle, objection })
}

fn choose(sample: &[u8], request: &Request) -> Result<Reading, Refusal> {
    if let Some(layout) = request.options.layout {
        return named_layout(layout, sample, request);
    }
    if json::is_document_under_comment(sample) {
        return Err(Refusal::CommentAboveDocument);
    }
    if let Some(reading) = json::sniff(sample, request) {
        return reading;
    }
    let by_line = by_line(sample, request);
    match rival_grids(&by_line, sample, request) {
        Some(drawn) => better(by_line, drawn),
        None => by_line.reading,
    }
}

fn named_layout(layout: Layout, sample: &[u8], request: &Request) -> Result<Reading, Refusal> {
    let reading = match layout {
        Layout::Lines => Some(lines::sniff(sample, request).reading),
        Layout::Csv => csv::sniff(sample, request).map(|candidate| candidate.reading),
        Layout::Grid => grids::sniff(sample, request).map(|candidate| candidate.reading),
        Layout::Jsonl => json::sniff(sample, request),
        Layout::Json => Some(json::sniff_document(sample, request)),
        _ => None,
    };
    reading.unwrap_or(Err(Refusal::NotAsNamed))
}

/// The sample as CSV if it is a table, or else as lines. The commas in variants and in their tags make no table.
fn by_line(sample: &[u8], request: &Request) -> Candidate {
    if !lines::are_variants(sample)
        && let Some(table) = csv::sniff(sample, request)
    {
        return table;
    }
    lines::sniff(sample, request)
}

/// The sample as grids, unless reading it by line leaves no doubt.
fn rival_grids(by_line: &Candidate, sample: &[u8], request: &Request) -> Option<Candidate> {
    if by_line.is_certain {
        return None;
    }
    let many_puzzles = by_line.guess.as_ref().filter(|guess| guess.puzzles().len() >= MANY_PUZZLE_LINES);
    let Some(guess) = many_puzzles else { return grids::sniff(sample, request) };
    if side(guess) != Shape::TINY.side() || request.options.named_shape().is_some() {
        return None;
    }
    // A 4x4 puzzle has as many cells as a row of a 16x16 one.
    let options = ReadOptions { size: Some(Shape::TINY.cells()), any_size: false, ..request.options.clone() };
    options.usual_shape().ok()?;
    grids::sniff(sample, &Request { options, ..request.clone() })
}

/// The reading with the higher score. If the other is close and finds another size, the user has to choose.
fn better(by_line: Candidate, drawn: Candidate) -> Result<Reading, Refusal> {
    let score = |candidate: &Candidate| candidate.guess.as_ref().map(|guess| guess.score).unwrap_or_default();
    let (best, other) = if score(&by_line) > score(&drawn) { (by_line, drawn) } else { (drawn, by_line) };
    if let (Some(best), Some(other)) = (&best.guess, &other.guess)
        && side(best) != side(other)
        && is_close(best, other)
    {
        return Err(Refusal::AmbiguousSize(side(best).min(side(other)), side(best).max(side(other))));
    }
    best.reading
}

fn is_close(best: &Guess, other: &Guess) -> bool {
    CLOSE_SCORE.is_reached(other.score.clues, best.score.clues)
        && CLOSE_SCORE.is_reached(other.score.cells, best.score.cells)
}

fn side(guess: &Guess) -> usize {
    guess.notation.form().side()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::layouts::examples::text;

    fn layout_of(template: &str, named: Option<Layout>) -> Result<Layout, Refusal> {
        let mut request = Request::default();
        request.options.layout = named;
        choose(&text(template), &request).map(|reading| reading.decoder.schema().layout)
    }

    #[test]
    fn a_named_layout_is_taken_or_refused() {
        assert_eq!(layout_of("<P>,<S>\n", Some(Layout::Lines)), Ok(Layout::Lines));
        assert_eq!(layout_of("<P>\n", Some(Layout::Parquet)), Err(Refusal::NotAsNamed));
    }

    #[test]
    fn objects_are_json_lines_although_they_have_commas() {
        assert_eq!(layout_of(r#"{"id": 1, "puzzle": "<P>"}"#, None), Ok(Layout::Jsonl));
    }

    #[test]
    fn records_on_lines_are_csv_unless_their_commas_are_in_tags() {
        assert_eq!(layout_of("<P>,<S>\n", None), Ok(Layout::Csv));
        assert_eq!(layout_of("<P>\n", None), Ok(Layout::Lines));
        assert_eq!(layout_of("<P> rules=diagonal,antiknight\n", None), Ok(Layout::Lines));
    }

    #[test]
    fn grids_win_where_they_find_more() {
        assert_eq!(layout_of("<G>\n<G>", None), Ok(Layout::Grid));
    }

    #[test]
    fn many_puzzle_lines_have_no_rival() {
        let has_rival = |puzzles: usize| {
            let sample = text(&format!("{}<G>", "<P>\n".repeat(puzzles)));
            let request = Request::default();
            rival_grids(&by_line(&sample, &request), &sample, &request).is_some()
        };
        assert!(has_rival(MANY_PUZZLE_LINES - 1));
        assert!(!has_rival(MANY_PUZZLE_LINES));
    }

    #[test]
    fn lines_that_make_sense_in_two_sizes_are_refused() {
        let line = |place: usize| format!("{}1{}\n", ".".repeat(place), ".".repeat(15 - place));
        let lines: String = (0..16).map(|row| line(row % 4 * 4 + row / 4)).collect();
        assert_eq!(layout_of(&lines, None), Err(Refusal::AmbiguousSize(4, 16)));
    }
}
