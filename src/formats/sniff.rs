//! Deciding once what a text is. Each format looks at the same sample and says how well it fits.

use std::sync::Arc;

use super::chunk::{Chunk, Cursor};
use super::decode::Decoder;
use super::notations::{Trial, choose_notation};
use super::remarks::Preamble;
use crate::io::count_lines;
use crate::puzzle::{CELLS, Grid};
use crate::record::{Batch, Cause, Fault, Layout, Needs, Refusal, Request};

pub(super) const NOT_AS_NAMED: &str = "this is not in the layout that --from names";

/// How well a format fits a sample. A later one is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// It reads the sample only if it is asked for by name.
    Poor,
    /// Any text can be taken for this.
    Fallback,
    /// The sample has its outline, such as a header, but no puzzles in it.
    Outline,
    /// It finds the puzzles.
    Puzzles,
    /// It finds them inside a structure that the simpler formats would trip on, or a flag implies it.
    Enclosing,
    /// The sample follows its grammar.
    Grammar,
}

pub(super) struct Candidate {
    pub fit: Fit,
    /// What it sees in the sample, to follow "this has".
    pub reason: &'static str,
    pub reading: Result<Reading, Refusal>,
}

/// A text format's test of a sample of whole lines. With `--from`, only the one named is asked.
pub(super) type Sniffer = fn(&[u8], &Request) -> Option<Candidate>;

/// How a text is read.
#[derive(Clone)]
pub(super) struct Reading {
    pub decoder: Arc<dyn Decoder>,
    pub preamble: Preamble,
    pub has_header: bool,
    /// Why `--shard` must not cut it at lines, if the sample shows a reason.
    pub shard_obstacle: Option<&'static str>,
    /// The text is made from a document, and each record says at which line it stood there. `--shard` must
    /// first copy it to a file.
    pub is_transcoded: bool,
}

impl Reading {
    pub fn new(decoder: impl Decoder, preamble: Preamble) -> Reading {
        Reading {
            decoder: Arc::new(decoder),
            preamble,
            has_header: false,
            shard_obstacle: None,
            is_transcoded: false,
        }
    }
}

pub(super) struct Verdict {
    pub reading: Reading,
    /// The sample holds a whole puzzle, so more text would hardly change the verdict.
    pub has_puzzle: bool,
}

pub(super) fn sniff(
    sample: &[u8],
    request: &Request,
    formats: &[(Layout, Sniffer)],
) -> Result<Verdict, Refusal> {
    let attempt = |request: &Request| {
        let reading = best_reading(sample, request, formats)?;
        let at = Cursor {
            offset: reading.preamble.len,
            line: count_lines(&sample[..reading.preamble.len]) as u32,
        };
        let mut chunk = Chunk { len: sample.len(), buffer: sample.to_vec(), at, ..Chunk::default() };
        let mut batch = Batch::default();
        batch.start(request.notation.form);
        // A fatal fault is met again, and reported, when the run gets there.
        let _ = reading.decoder.decode(&mut chunk, Needs::default(), &mut batch);
        Ok(Trial { reading, batch })
    };
    let Trial { reading, batch } = choose_notation(sample, request, attempt)?;

    let has_puzzle = batch.readable().next().is_some();
    let first_line = batch.rows.first().map_or(0, |row| u64::from(row.line)) + 1;
    let foreign: Vec<Fault> =
        batch.rows.iter().filter_map(|row| row.fault).filter(|fault| fault.is_foreign()).collect();
    let is_insisted_on = request.options.layout.is_some() || request.options.column.is_some();
    if !has_puzzle && sample.contains(&0) {
        Err(Refusal::new("this is a binary file, or UTF-16 with no byte-order mark"))
    } else if !has_puzzle && foreign.len() * 2 > batch.len() {
        Err(Refusal::at(first_line, foreign[0]))
    } else if !is_insisted_on && are_rounded_numbers(&batch.puzzles, sample) {
        Err(Refusal::at(first_line, format!("{}; if the puzzles are meant so, pass --from", Cause::Rounded)))
    } else {
        Ok(Verdict { reading, has_puzzle })
    }
}

fn best_reading(sample: &[u8], request: &Request, formats: &[(Layout, Sniffer)]) -> Result<Reading, Refusal> {
    let wanted = request.options.layout;
    let asked = formats.iter().filter(|(layout, _)| wanted.is_none_or(|wanted| wanted == *layout));
    let mut candidates: Vec<(Layout, Candidate)> =
        asked.filter_map(|&(layout, sniffer)| Some((layout, sniffer(sample, request)?))).collect();
    let best = candidates.iter().map(|(_, candidate)| candidate.fit).max();
    candidates.retain(|(_, candidate)| Some(candidate.fit) == best);
    match &candidates[..] {
        [(_, candidate)] => candidate.reading.clone(),
        [] => Err(Refusal::new(NOT_AS_NAMED)),
        close => {
            let choice = |(layout, candidate): &(Layout, Candidate)| {
                format!("{} (--from {})", candidate.reason, layout.as_str())
            };
            let choices: Vec<String> = close.iter().map(choice).collect();
            Err(Refusal::new(format!("the layout is ambiguous: this has {}", choices.join(", and "))))
        }
    }
}

/// The digits of a number that a spreadsheet keeps. It may write the rest as zeros.
const KEPT_DIGITS: usize = 15;

/// Whether the puzzles all stop where such digits would, as sparse ones do only by chance.
fn are_rounded_numbers(puzzles: &[Grid], sample: &[u8]) -> bool {
    let significant = |puzzle: &Grid| {
        let first = puzzle.0.iter().position(|&digit| digit != 0).unwrap_or(0);
        first..puzzle.0.iter().rposition(|&digit| digit != 0).map_or(0, |last| last + 1)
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
