//! What a sample is if each line is a record.

mod answers;
mod titles;

use gridmill_core::grid::{CELLS, Form};
use gridmill_core::text::{Notation, trim, words};
use gridmill_core::variant::Names;
use gridmill_core::variant::names::{before_tags, tags};
use gridmill_core::{Puzzle, Puzzles};

use self::answers::{answers_in, are_answers_first, have_several_puzzles};
use self::titles::titles_among;
use super::candidate::Candidate;
use super::preamble::find_preamble;
use crate::cells::Share;
use crate::detect::notation::{Trial, guess_notation};
use crate::error::{Cause, Refusal};
use crate::formats::decode::Decoder;
use crate::formats::text::lines::decode::Lines;
use crate::formats::text::lines::grids::grids_in;
use crate::formats::text::lines::titles::Titles;
use crate::formats::text::lines::variants::{VariantLine, read_variant_line, variant_in};
use crate::formats::text::non_records::{content_lines, count_in, is_title};
use crate::formats::text::reading::{Preamble, Reading};
use crate::record::variants::spells_variant;
use crate::record::{Request, SAMPLE_RECORDS, Style};

/// The sides of the large grids that are published. If their rows were not read as grids, the message names the size.
const HUGE_SIDES: [u8; 4] = [20, 25, 36, 49];

/// The share of lines that must be rows of such grids. Dividers and titles make up the rest.
const HUGE_ROWS: Share = Share::at_least(2, 3);

/// A cell of such a grid has at most two digits.
const WIDEST_CELL: usize = 2;

pub(super) fn sniff(sample: &[u8], request: &Request) -> Candidate {
    let content = first_lines(sample);
    if content.iter().any(|line| has_variant(line)) {
        let reading = reading(sample, &content, &request.options.notation_of_variants(), request);
        return Candidate { reading, guess: None, is_certain: true };
    }
    let guess = guess_notation(&content, &request.options, |notation| trial(&content, notation));
    let reading = if let Some(guess) = &guess {
        reading(sample, &content, &guess.notation, request)
    } else if let Some(side) = side_of_huge_grids(&content) {
        Err(Refusal::Foreign(Cause::of_other_size(side).into()))
    } else {
        reading(sample, &content, &request.options.notation(), request)
    };
    Candidate { reading, guess, is_certain: false }
}

/// Whether half of the lines are variants or have tags, and are no rows of a table.
pub(super) fn are_variants(sample: &[u8]) -> bool {
    let content = first_lines(sample);
    // A killer's pointers have a character for each cell, and some of those are commas.
    let has_fields =
        |line: &[u8]| trim(line).len() != CELLS && line.iter().any(|byte| b",;|\t".contains(byte));
    let is_variant =
        |line: &[u8]| (has_variant(line) || has_tag_after_text(line)) && !has_fields(before_tags(line));
    let variants = content.iter().filter(|line| is_variant(line)).count();
    variants > 0 && Share::HALF.is_reached(variants, content.len())
}

/// The first lines that are neither blank nor comments.
fn first_lines(sample: &[u8]) -> Vec<&[u8]> {
    content_lines(sample).map(|(_, line)| line).take(SAMPLE_RECORDS).collect()
}

fn has_variant(line: &[u8]) -> bool {
    variant_in(line).is_some_and(|at| spells_variant(&line[at]))
}

/// Whether a line's first tag follows some text and a space, and so is no field of its own.
fn has_tag_after_text(line: &[u8]) -> bool {
    tags(line).next().is_some_and(|tag| matches!(line[..tag.start], [_, .., b' ']))
}

/// Reads one puzzle from each line, which is its first grid with blanks if it has one.
fn trial(content: &[&[u8]], notation: &Notation) -> Trial {
    let mut trial = Trial::default();
    for line in content {
        let grids = puzzles_on(line, notation);
        trial.records += usize::from(!grids.is_empty() || !is_title(line, notation));
        trial.puzzles.extend(grids.iter().find(|grid| !grid.is_full()).or(grids.first()).cloned());
    }
    trial
}

fn puzzles_on(line: &[u8], notation: &Notation) -> Vec<Puzzle> {
    // The usual line is read as the decoder reads it, which spares finding the place of each cell.
    let mut run = Puzzles::new();
    if notation.is_in_digits() && notation.forms() == [Form::CLASSIC] && notation.read_run(line, &mut run) {
        return vec![run.pop()];
    }
    grids_in(line, notation).into_iter().map(|grid| grid.puzzle).collect()
}

/// A line's grids, of which a variant is the first.
fn record_on(line: &[u8], notation: &Notation) -> Vec<Puzzle> {
    match read_variant_line(line, notation) {
        Some(VariantLine { puzzle: Ok(puzzle), answer }) => [puzzle].into_iter().chain(answer).collect(),
        Some(_) => Vec::new(),
        None => puzzles_on(line, notation),
    }
}

fn reading(
    sample: &[u8],
    content: &[&[u8]],
    notation: &Notation,
    request: &Request,
) -> Result<Reading, Refusal> {
    let records: Vec<Vec<Puzzle>> =
        content.iter().map(|line| record_on(line, notation)).filter(|grids| !grids.is_empty()).collect();
    let mut lines = Lines {
        answers: answers_in(&records, request.needs),
        answer_first: are_answers_first(&records),
        ignores_others: request.options.layout.is_some(),
        titles: titles_among(content, notation),
        named: Names::of(&request.options.rules),
        ..Lines::new(notation.clone())
    };
    if !lines.answer_first && !lines.ignores_others && have_several_puzzles(&records) {
        return Err(Refusal::SeveralOnALine);
    }
    lines.schema.style = style(sample, content, &lines, request);
    let preamble = preamble(sample, &lines);
    Ok(Reading::new(lines, preamble))
}

fn preamble(sample: &[u8], lines: &Lines) -> Preamble {
    let notation = &lines.schema.notation;
    // Without a puzzle below it, a line is no title: it is a record that is malformed.
    let has_data = content_lines(sample).any(|(_, line)| !is_title(line, notation));
    let is_above = |line: &[u8]| {
        trim(line).is_empty()
            || lines.is_comment(line)
            || count_in(line).is_some()
            || (has_data && is_title(line, notation))
    };
    let mut preamble = find_preamble(sample, is_above);
    // Where each puzzle has a title, a number at the top is the first of those.
    if lines.titles != Titles::None {
        preamble.announced = None;
    }
    preamble
}

/// What the lines have besides their puzzles, which the output has to make room for.
fn style(sample: &[u8], content: &[&[u8]], lines: &Lines, request: &Request) -> Style {
    let notation = &lines.schema.notation;
    let has_text = |line: &[u8]| !lines.remark(line).is_empty() && !is_title(line, notation);
    let has_puzzle = |line: &[u8]| has_variant(line) || !grids_in(line, notation).is_empty();
    let keeps_remarks = request.needs.keeps_remarks();
    let has_remarks =
        keeps_remarks && content_lines(sample).any(|(_, line)| has_text(line) && has_puzzle(line));
    Style::Lines {
        has_answers: lines.answers.are_read(),
        has_remarks,
        has_other_text: has_remarks || (keeps_remarks && content.iter().any(|line| has_text(line))),
        has_variants: content.iter().any(|line| has_variant(line)),
        has_tags: content_lines(sample).any(|(_, line)| tags(line).next().is_some()),
    }
}

/// The side of the grids, if most lines are the rows of large ones.
fn side_of_huge_grids(lines: &[&[u8]]) -> Option<u8> {
    let is_prose = |line: &[u8]| {
        Share::MOST.is_reached(line.iter().filter(|byte| byte.is_ascii_lowercase()).count(), line.len())
    };
    let widths: Vec<usize> = lines.iter().filter(|line| !is_prose(line)).map(|line| cells_in(line)).collect();
    HUGE_SIDES.into_iter().find(|&side| {
        let rows = widths.iter().filter(|&&width| width == usize::from(side)).count();
        rows >= usize::from(side) && HUGE_ROWS.is_reached(rows, lines.len())
    })
}

/// The cells of a row, which has either a word or a character for each.
fn cells_in(row: &[u8]) -> usize {
    if words(row).all(|word| word.len() <= WIDEST_CELL) {
        words(row).count()
    } else {
        words(row).map(<[u8]>::len).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::layouts::examples::{lines_of, text};

    fn preamble_of(template: &str) -> Preamble {
        sniff(&text(template), &Request::default()).reading.unwrap().preamble
    }

    #[test]
    fn a_tag_in_a_field_of_its_own_leaves_a_table() {
        assert!(are_variants(&text("<P> rules=diagonal,antiknight\n<P>\n")));
        assert!(!are_variants(&text("<P>,rules=diagonal\n")));
        assert!(!are_variants(&text("7,<P> rules=diagonal\n")));
    }

    #[test]
    fn a_bare_run_is_read_as_the_grammar_reads_it() {
        let notation = Notation::default();
        let runs = ["<P>", "<S>", &".".repeat(81), &"0".repeat(81), &"-".repeat(81), &"1.x".repeat(27)];
        for line in runs.map(text) {
            assert_eq!(puzzles_on(&line, &notation), [grids_in(&line, &notation)[0].puzzle.clone()]);
        }
    }

    #[test]
    fn a_title_needs_a_puzzle_below_it() {
        assert_eq!(preamble_of("Easy\n<P>\n").titles, 1);
        assert_eq!(preamble_of("Easy\n").titles, 0);
    }

    #[test]
    fn a_number_announces_nothing_where_each_puzzle_has_one() {
        assert_eq!(preamble_of("2\n<P>\n<O>\n").announced, Some(2));
        assert_eq!(preamble_of("1\n<P>\n2\n<O>\n").announced, None);
    }

    #[test]
    fn a_huge_grid_needs_all_its_rows() {
        let side =
            |rows: usize| side_of_huge_grids(&lines_of(&text(&("12 ".repeat(25) + "\n").repeat(rows))));
        assert_eq!(side(25), Some(25));
        assert_eq!(side(24), None);
    }
}
