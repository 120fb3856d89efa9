//! Deciding once what a text is.

use std::io;

use gridmill_core::Grid;
use gridmill_core::grid::CELLS;
use gridmill_core::text::words;
use gridmill_core::variant::Names;
use gridmill_core::variant::spelling::looks_like_regions;

use super::{csv, grids, json, lines};
use crate::cells::{Resemblance, is_region_map};
use crate::detect::notation::Guess;
use crate::error::{Cause, Fault, Refusal};
use crate::formats::text::non_records::{content_lines, refuse_rules_in_title};
use crate::formats::text::reading::{Candidate, Reading};
use crate::io::count_lines;
use crate::record::{Batch, Layout, ReadOptions, Request, Row, SAMPLE_RECORDS};

/// So many lines that are each a puzzle are not the rows of larger ones, unless they are 4x4.
const MANY_PUZZLE_LINES: usize = 20;

/// So few records are reported one by one, if any of them looks like a puzzle.
const FEW_RECORDS: usize = 10;

/// The digits of a number that a spreadsheet keeps. It may write the rest as zeros.
const KEPT_DIGITS: usize = 15;

pub(crate) struct Verdict {
    pub reading: Reading,
    /// The sample holds a whole puzzle, so more text would hardly change the verdict.
    pub has_puzzle: bool,
    /// Why the input is refused, unless more text has puzzles.
    pub objection: Option<io::Error>,
}

/// Looks at a sample of whole lines.
pub(crate) fn sniff(sample: &[u8], request: &Request) -> Result<Verdict, Refusal> {
    let reading = match request.options.layout {
        None => detect(sample, request),
        Some(Layout::Lines) => lines::sniff(sample, request).reading,
        Some(Layout::Csv) => csv::sniff(sample, request).ok_or(Refusal::NotAsNamed)?.reading,
        Some(Layout::Grid) => grids::sniff(sample, request).ok_or(Refusal::NotAsNamed)?.reading,
        Some(Layout::Jsonl) => json::sniff(sample, request).ok_or(Refusal::NotAsNamed)?,
        Some(Layout::Json) => json::sniff_document(sample, request),
        Some(_) => Err(Refusal::NotAsNamed),
    };
    let records = reading.as_ref().ok().map(|reading| reading.records(sample));
    let has_puzzle = records.as_ref().is_some_and(|(batch, stop)| {
        batch.readable().next().is_some() || *stop == Some(Refusal::ShiftedRows)
    });
    if !has_puzzle && sample.contains(&0) {
        return Err(Refusal::OtherKind("a binary file, or UTF-16 with no byte-order mark"));
    }
    let reading = reading?;
    let objection = rules_in_titles(&sample[..reading.preamble.len], request)
        .or_else(|| objection(&records?.0, &reading, sample, request));
    Ok(Verdict { reading, has_puzzle, objection })
}

fn detect(sample: &[u8], request: &Request) -> Result<Reading, Refusal> {
    if let Some(reading) = json::sniff(sample, request) {
        return reading;
    }
    let table = if lines::are_variants(sample) { None } else { csv::sniff(sample, request) };
    let by_line = table.unwrap_or_else(|| lines::sniff(sample, request));
    let side = |guess: &Guess| guess.notation.form().side();
    let rival =
        match by_line.guess.as_ref().filter(|guess| guess.puzzles().len() >= MANY_PUZZLE_LINES).map(side) {
            _ if by_line.is_certain => None,
            None => grids::sniff(sample, request),
            Some(4) if request.options.named_shape().is_none() => {
                let options = ReadOptions { size: Some(16), any_size: false, ..request.options.clone() };
                options
                    .usual_shape()
                    .ok()
                    .and_then(|_| grids::sniff(sample, &Request { options, ..request.clone() }))
            }
            Some(_) => None,
        };
    let Some(drawn) = rival else { return by_line.reading };
    let score = |candidate: &Candidate| candidate.guess.as_ref().map_or((0, 0), |guess| guess.score);
    let (best, other) = if score(&by_line) > score(&drawn) { (by_line, drawn) } else { (drawn, by_line) };
    match best.guess.as_ref().zip(other.guess.as_ref()) {
        Some((best, other)) if side(best) != side(other) && is_close(best.score, other.score) => {
            Err(Refusal::AmbiguousSize(side(best).min(side(other)), side(best).max(side(other))))
        }
        _ => best.reading,
    }
}

fn rules_in_titles(titles: &[u8], request: &Request) -> Option<io::Error> {
    let named = Names::of(&request.options.rules);
    content_lines(titles).find_map(|(offset, title)| {
        let refusal = refuse_rules_in_title(title, named).err()?;
        Some(refusal.at(count_lines(&titles[..offset]) + 1))
    })
}

fn is_close(best: (usize, usize), other: (usize, usize)) -> bool {
    other.0 * 2 >= best.0 && other.1 * 2 >= best.1
}

/// Why a sample's records show that the input is no file of puzzles, if they do.
fn objection(batch: &Batch, reading: &Reading, sample: &[u8], request: &Request) -> Option<io::Error> {
    let (first, schema) = (batch.rows.first()?, reading.decoder.schema());
    let at_first = |cause: Refusal| Some(cause.at(u64::from(first.line) + 1));
    let is_insisted_on = request.options.layout.is_some_and(|layout| layout != Layout::Json)
        || request.options.column.is_some();
    if !schema.has_columns()
        && !request.needs.reads_predictions()
        && let Some(line) = first_region_map(batch, sample)
    {
        return Some(Refusal::Foreign(Cause::RegionMap.into()).at(u64::from(line) + 1));
    }
    let faults: Vec<Fault> = batch.rows.iter().filter_map(|row| row.fault).collect();
    if faults.len() < batch.len() {
        let is_rounded = !is_insisted_on && are_rounded_numbers(&batch.puzzles.classic(), sample);
        return if is_rounded { at_first(Refusal::Rounded) } else { None };
    }
    let foreign: Vec<Fault> = faults.iter().copied().filter(|fault| fault.is_foreign()).collect();
    let may_be_damaged = schema.layout != Layout::Lines || schema.notation.resembles_puzzle(sample);
    let is_broken_json = matches!(schema.layout, Layout::Lines | Layout::Csv)
        && matches!(sample.trim_ascii_start(), [b'[' | b'{', ..])
        && sample.contains(&b'"');
    if is_broken_json && !is_insisted_on {
        at_first(Refusal::InvalidJsonLines)
    } else if foreign.len() * 2 > faults.len() {
        at_first(Refusal::Foreign(foreign[0]))
    } else if is_insisted_on || may_be_damaged && faults.len() <= FEW_RECORDS {
        None
    } else {
        at_first(Refusal::NoPuzzles(faults[0]))
    }
}

/// The line of the first record that is a map of regions or has one. Without it, a jigsaw would pass for a classic
/// puzzle.
fn first_region_map(batch: &Batch, sample: &[u8]) -> Option<u32> {
    let has_map = |&(record, row): &(usize, &Row)| {
        row.fault == Some(Cause::RegionMap.into())
            || is_region_map(batch.puzzles.bytes(record))
            || batch.answer(record).is_some_and(is_region_map)
            || batch.puzzles.rules(record).is_none_or(|rules| !rules.has_own())
                && row.fault.is_none()
                && words(&sample[row.span.clone()]).any(looks_like_regions)
    };
    batch.rows.iter().enumerate().take(SAMPLE_RECORDS).find(has_map).map(|(_, row)| row.line)
}

/// Whether the puzzles all stop where such digits would, as sparse ones do only by chance.
fn are_rounded_numbers(puzzles: &[Grid], sample: &[u8]) -> bool {
    let significant = |puzzle: &Grid| {
        let first = puzzle.cells().iter().position(|&digit| digit != 0).unwrap_or(0);
        first..puzzle.cells().iter().rposition(|&digit| digit != 0).map_or(0, |last| last + 1)
    };
    let is_cut_short =
        |puzzle: &Grid| significant(puzzle).len() <= KEPT_DIGITS && significant(puzzle).start < 9;
    let reaches_the_cut = |puzzle: &Grid| {
        significant(puzzle).len() >= KEPT_DIGITS - 1 && puzzle.clues() < significant(puzzle).len()
    };
    puzzles.len() >= 3
        && puzzles.iter().all(is_cut_short)
        && puzzles.iter().any(reaches_the_cut)
        && memchr::memmem::find(sample, &[b'0'; CELLS - 9 - KEPT_DIGITS]).is_some()
}
