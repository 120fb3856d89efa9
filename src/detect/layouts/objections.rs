//! The reasons to refuse a text that has been given a layout, because it is no file of puzzles.

use std::io;
use std::ops::Range;

use gridmill_core::grid::CELLS;
use gridmill_core::text::words;
use gridmill_core::variant::Names;
use gridmill_core::variant::spelling::{looks_like_regions, samurai_in};
use gridmill_core::{Grid, Shape};

use crate::cells::Share;
use crate::cells::{Resemblance, is_region_map};
use crate::error::{Cause, Fault, Refusal};
use crate::formats::text::non_records::{content_lines, refuse_rules_in_title};
use crate::formats::text::reading::Reading;
use crate::io::count_lines;
use crate::record::{Batch, Layout, Request, SAMPLE_RECORDS};

/// So few malformed records are reported one by one, if any of them looks like a puzzle.
const FEW_RECORDS: usize = 10;

/// The digits of a number that a spreadsheet keeps. It may write the rest as zeros.
const KEPT_DIGITS: usize = 15;

/// A puzzle has a clue in its first row, so its number starts within this many cells.
const FIRST_ROW: usize = Shape::CLASSIC.side();

/// With fewer puzzles, all of them might stop early by chance.
const FEWEST_ROUNDED: usize = 3;

/// The first of these that is raised is the one reported.
const OBJECTIONS: [fn(&Evidence<'_>) -> Option<Objection>; 7] = [
    samurai_grid,
    rules_in_a_title,
    region_map,
    rounded_numbers,
    broken_json_lines,
    foreign_records,
    no_puzzles,
];

/// A sample, with what a reading makes of it.
struct Evidence<'a> {
    sample: &'a [u8],
    reading: &'a Reading,
    batch: &'a Batch,
    request: &'a Request,
}

struct Objection {
    refusal: Refusal,
    lines_before: u64,
}

/// Why the records of a sample show that the input is no file of puzzles, if they do.
pub(super) fn first_objection(
    sample: &[u8],
    reading: &Reading,
    batch: &Batch,
    request: &Request,
) -> Option<io::Error> {
    let evidence = Evidence { sample, reading, batch, request };
    let objection = OBJECTIONS.iter().find_map(|raise| raise(&evidence))?;
    Some(objection.refusal.at(objection.lines_before + 1))
}

/// Refuses a sample with a NUL byte. It is called only if the sample has no puzzle.
pub(super) fn refuse_binary(sample: &[u8]) -> Result<(), Refusal> {
    if sample.contains(&0) {
        return Err(Refusal::OtherKind("a binary file, or UTF-16 with no byte-order mark"));
    }
    Ok(())
}

/// The refusal of a sample that has a samurai grid.
pub(super) fn samurai(sample: &[u8]) -> Option<Refusal> {
    samurai_in(sample).map(|error| Refusal::Foreign(error.into()))
}

impl Evidence<'_> {
    /// Whether the user has said how to read the text. A JSON document has its layout set without the user.
    fn is_insisted_on(&self) -> bool {
        let options = &self.request.options;
        options.layout.is_some_and(|layout| layout != Layout::Json) || options.column.is_some()
    }

    /// Each record's fault, if there are records and none can be read.
    fn faults_of_all(&self) -> Option<Vec<Fault>> {
        if self.batch.rows.is_empty() {
            return None;
        }
        self.batch.rows.iter().map(|row| row.fault).collect()
    }

    fn at_record(&self, record: usize, refusal: Refusal) -> Objection {
        Objection { refusal, lines_before: self.batch.rows[record].line.into() }
    }
}

/// The text draws five grids that overlap. Its parts could pass for the rows of other grids.
fn samurai_grid(evidence: &Evidence<'_>) -> Option<Objection> {
    let is_drawn = evidence.reading.decoder.schema().layout == Layout::Grid;
    let has_no_puzzles = evidence.batch.readable().next().is_none();
    let is_large = evidence.request.options.named_shape().is_some_and(Shape::is_large);
    if is_large || !(is_drawn || has_no_puzzles) {
        return None;
    }
    Some(Objection { refusal: samurai(evidence.sample)?, lines_before: 0 })
}

/// A tag such as `rules=diagonal` stands above the puzzles, where it would be ignored.
fn rules_in_a_title(evidence: &Evidence<'_>) -> Option<Objection> {
    let titles = &evidence.sample[..evidence.reading.preamble.len];
    let named = Names::of(&evidence.request.options.rules);
    content_lines(titles).find_map(|(offset, title)| {
        let refusal = refuse_rules_in_title(title, named).err()?;
        Some(Objection { refusal, lines_before: count_lines(&titles[..offset]) })
    })
}

/// A record is a jigsaw's map of regions, or has one. Without its map, the jigsaw would pass for a classic puzzle.
fn region_map(evidence: &Evidence<'_>) -> Option<Objection> {
    if evidence.reading.decoder.schema().has_columns() || evidence.request.needs.reads_predictions() {
        return None;
    }
    let mut records = 0..evidence.batch.len().min(SAMPLE_RECORDS);
    let record = records.find(|&record| has_region_map(evidence, record))?;
    Some(evidence.at_record(record, Refusal::Foreign(Cause::RegionMap.into())))
}

fn has_region_map(evidence: &Evidence<'_>, record: usize) -> bool {
    let Evidence { sample, batch, .. } = evidence;
    let row = &batch.rows[record];
    if row.fault == Some(Cause::RegionMap.into())
        || is_region_map(batch.puzzles.bytes(record))
        || batch.answer(record).is_some_and(is_region_map)
    {
        return true;
    }
    let has_own_rules = batch.puzzles.rules(record).is_some_and(|rules| rules.has_own());
    !has_own_rules && row.fault.is_none() && words(&sample[row.span.clone()]).any(looks_like_regions)
}

/// A spreadsheet has taken the puzzles for numbers, and has turned all but their first digits into zeros.
fn rounded_numbers(evidence: &Evidence<'_>) -> Option<Objection> {
    if evidence.is_insisted_on() || evidence.faults_of_all().is_some() {
        return None;
    }
    let puzzles = evidence.batch.puzzles.classic();
    let is_cut_short = |puzzle: &Grid| {
        let digits = significant_digits(puzzle);
        digits.len() <= KEPT_DIGITS && digits.start < FIRST_ROW
    };
    // The last digit that was kept may itself be a zero.
    let reaches_the_cut = |puzzle: &Grid| {
        let digits = significant_digits(puzzle);
        digits.len() >= KEPT_DIGITS - 1 && puzzle.clues() < digits.len()
    };
    let zeros = [b'0'; CELLS - FIRST_ROW - KEPT_DIGITS];
    let are_rounded = puzzles.len() >= FEWEST_ROUNDED
        && puzzles.iter().all(is_cut_short)
        && puzzles.iter().any(reaches_the_cut)
        && memchr::memmem::find(evidence.sample, &zeros).is_some();
    are_rounded.then(|| evidence.at_record(0, Refusal::Rounded))
}

/// The cells from a puzzle's first clue to its last.
fn significant_digits(puzzle: &Grid) -> Range<usize> {
    let first = puzzle.cells().iter().position(|&digit| digit != 0).unwrap_or(0);
    let end = puzzle.cells().iter().rposition(|&digit| digit != 0).map_or(0, |last| last + 1);
    first..end
}

/// No record can be read, and the text starts as JSON does.
fn broken_json_lines(evidence: &Evidence<'_>) -> Option<Objection> {
    evidence.faults_of_all()?;
    let is_read_by_line = matches!(evidence.reading.decoder.schema().layout, Layout::Lines | Layout::Csv);
    let is_like_json =
        matches!(evidence.sample.trim_ascii_start(), [b'[' | b'{', ..]) && evidence.sample.contains(&b'"');
    let is_broken = is_read_by_line && is_like_json && !evidence.is_insisted_on();
    is_broken.then(|| evidence.at_record(0, Refusal::InvalidJsonLines))
}

/// No record can be read, and most are of some other known kind, such as puzzles of another size.
fn foreign_records(evidence: &Evidence<'_>) -> Option<Objection> {
    let mut faults = evidence.faults_of_all()?;
    faults.retain(|fault| fault.is_foreign());
    if !Share::MOST.is_reached(faults.len(), evidence.batch.len()) {
        return None;
    }
    Some(evidence.at_record(0, Refusal::Foreign(faults[0])))
}

/// No record can be read, and they are too many or too unlike puzzles to be damaged ones.
fn no_puzzles(evidence: &Evidence<'_>) -> Option<Objection> {
    let faults = evidence.faults_of_all()?;
    let schema = evidence.reading.decoder.schema();
    let may_be_damaged = schema.layout != Layout::Lines || schema.notation.resembles_puzzle(evidence.sample);
    if evidence.is_insisted_on() || (may_be_damaged && faults.len() <= FEW_RECORDS) {
        return None;
    }
    Some(evidence.at_record(0, Refusal::NoPuzzles(faults[0])))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::layouts::decoded::Decoded;
    use crate::detect::layouts::examples::{PUZZLE, text};
    use crate::detect::layouts::lines;

    /// Whether an objection is raised against some lines.
    fn is_raised(objection: fn(&Evidence<'_>) -> Option<Objection>, template: &str) -> bool {
        let sample = &text(template);
        let request = &Request::default();
        let reading = &lines::sniff(sample, request).reading.unwrap();
        let batch = &Decoded::of(sample, reading).batch;
        objection(&Evidence { sample, reading, batch, request }).is_some()
    }

    #[test]
    fn a_title_may_not_state_rules() {
        assert!(is_raised(rules_in_a_title, "Set 1 rules=diagonal\n<P>\n"));
        assert!(!is_raised(rules_in_a_title, "Set 1\n<P> rules=diagonal\n"));
    }

    #[test]
    fn a_map_of_regions_may_not_stand_beside_a_puzzle() {
        let map = ["AAABBBCCC", "DDDEEEFFF", "GGGHHHIII"].map(|row| row.repeat(3)).concat();
        assert!(is_raised(region_map, &format!("<P> {map}\n")));
        assert!(!is_raised(region_map, "<P> <S>\n"));
    }

    #[test]
    fn several_puzzles_that_stop_after_fifteen_digits_are_rounded() {
        let rounded = format!("{:0<81}\n", "530070000600195");
        assert!(is_raised(rounded_numbers, &rounded.repeat(FEWEST_ROUNDED)));
        assert!(!is_raised(rounded_numbers, &rounded.repeat(FEWEST_ROUNDED - 1)));
    }

    #[test]
    fn unreadable_text_that_starts_like_json_is_broken_json() {
        assert!(is_raised(broken_json_lines, "[\"a\" \"b\"\n"));
        assert!(!is_raised(broken_json_lines, "[\"<P>\"\n"));
    }

    #[test]
    fn records_that_are_mostly_of_another_kind_are_foreign() {
        assert!(is_raised(foreign_records, "4.30021E+78\n4.10021E+78\n"));
        assert!(!is_raised(foreign_records, &format!("4.30021E+78\n{}\n", &PUZZLE[1..])));
    }

    #[test]
    fn only_a_few_damaged_puzzles_are_let_through() {
        let damaged = format!("{}\n", &PUZZLE[1..]);
        assert!(!is_raised(no_puzzles, &damaged.repeat(FEW_RECORDS)));
        assert!(is_raised(no_puzzles, &damaged.repeat(FEW_RECORDS + 1)));
        assert!(is_raised(no_puzzles, "Dear reader\n"));
    }

    #[test]
    fn a_nul_byte_makes_a_file_binary() {
        assert!(refuse_binary(b"a\0b\0").is_err());
        assert!(refuse_binary(b"ab").is_ok());
    }
}
