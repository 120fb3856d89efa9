use gridmill_core::Puzzle;
use gridmill_core::grid::CELLS;
use gridmill_core::text::{Notation, trim, words};
use gridmill_core::variant::Names;
use gridmill_core::variant::names::{before_tags, tags};

use crate::cells::{is_attempt, is_other_puzzle};
use crate::detect::notation::{Trial, guess_notation};
use crate::error::{Cause, Refusal};
use crate::formats::decode::Decoder;
use crate::formats::text::lines::decode::{Answers, Lines};
use crate::formats::text::lines::remark::grids_in;
use crate::formats::text::lines::titles::Titles;
use crate::formats::text::lines::variants::variant_in;
use crate::formats::text::non_records::{Preamble, content_lines, count_in, is_title};
use crate::formats::text::reading::{Candidate, Reading};
use crate::record::variants::spells_variant;
use crate::record::{Request, SAMPLE_RECORDS, Style};

pub(crate) fn sniff(sample: &[u8], request: &Request) -> Candidate {
    let content: Vec<&[u8]> = content_lines(sample).map(|(_, line)| line).take(SAMPLE_RECORDS).collect();
    if content.iter().any(|line| spells_one(line)) {
        let reading = reading(sample, &content, &request.options.notation_of_variants(), request);
        return Candidate { reading, guess: None, is_certain: true };
    }
    let guess = guess_notation(&content, &request.options, |notation| {
        let mut trial = Trial::default();
        for line in &content {
            let grids = grids_of(line, notation);
            trial.records += usize::from(!grids.is_empty() || !is_title(line, notation));
            trial.puzzles.extend(grids.iter().find(|grid| !grid.is_full()).or(grids.first()).cloned());
        }
        trial
    });
    let reading = match (&guess, side_of_huge_grids(&content)) {
        (Some(guess), _) => reading(sample, &content, &guess.notation, request),
        (None, Some(side)) => Err(Refusal::Foreign(Cause::TooLarge(side).into())),
        (None, None) => reading(sample, &content, &request.options.notation(), request),
    };
    Candidate { reading, guess, is_certain: false }
}

fn spells_one(line: &[u8]) -> bool {
    variant_in(line).is_some_and(|at| spells_variant(&line[at]))
}

/// Whether most lines are variants and no rows of a table. Only a killer's pointers may be commas.
pub(crate) fn are_variants(sample: &[u8]) -> bool {
    let content: Vec<&[u8]> = content_lines(sample).map(|(_, line)| line).take(SAMPLE_RECORDS).collect();
    let has_fields =
        |line: &[u8]| trim(line).len() != CELLS && line.iter().any(|byte| b",;|\t".contains(byte));
    let is_variant = |line: &&&[u8]| {
        let is_tagged =
            tags(line).next().is_some_and(|tag| line[..tag.start].ends_with(b" ") && tag.start > 1);
        (spells_one(line) || is_tagged) && !has_fields(before_tags(line))
    };
    content.iter().filter(is_variant).count() * 2 >= content.len().max(1)
}

fn grids_of(line: &[u8], notation: &Notation) -> Vec<Puzzle> {
    grids_in(line, notation).into_iter().map(|grid| grid.puzzle).collect()
}

fn reading(
    sample: &[u8],
    content: &[&[u8]],
    notation: &Notation,
    request: &Request,
) -> Result<Reading, Refusal> {
    // Without a puzzle below it, a line is no title: it is a record that is malformed.
    let has_data = content_lines(sample).any(|(_, line)| !is_title(line, notation));
    let mut lines = Lines::new(notation.clone());
    let is_above = |line: &[u8]| {
        let is_remark = trim(line).is_empty() || lines.is_comment(line) || count_in(line).is_some();
        is_remark || has_data && is_title(line, notation)
    };
    let mut preamble = Preamble::of(sample, is_above);
    lines.ignores_others = request.options.layout.is_some();
    lines.titles = Titles::among(content, notation);
    if lines.titles != Titles::None {
        preamble.announced = None;
    }

    let grids_or_variant = |line: &&[u8]| match variant_in(line).and_then(|at| lines.variant_at(line, at)) {
        Some((Ok(puzzle), answer)) => [puzzle].into_iter().chain(answer).collect(),
        Some((Err(_), _)) => Vec::new(),
        None => grids_of(line, notation),
    };
    let records: Vec<Vec<Puzzle>> =
        content.iter().map(grids_or_variant).filter(|grids| !grids.is_empty()).collect();
    let count = |test: fn(&[Puzzle]) -> bool| records.iter().filter(|grids| test(grids)).count();
    let is_most = |count: usize| count * 2 > records.len();
    lines.answer_first =
        is_most(count(|grids| matches!(grids, [first, second, ..] if first.is_full() && !second.is_full())));
    let has_others =
        is_most(count(|grids| grids[1..].iter().any(|grid| is_other_puzzle(grid.cells(), grids[0].cells()))));
    if has_others && !lines.answer_first && !lines.ignores_others {
        return Err(Refusal::SeveralOnALine);
    }
    let has_attempt = |grids: &[Puzzle]| match grids {
        [puzzle, answer, ..] => {
            puzzle.shape() == answer.shape() && is_attempt(answer.cells(), puzzle.cells())
        }
        _ => false,
    };
    lines.answers = if is_most(count(|grids| grids.len() > 1)) {
        Answers::Most
    } else if count(has_attempt) > 0 {
        Answers::Few
    } else {
        Answers::None
    };
    lines.named = Names::of(&request.options.rules);
    let has_text = |line: &[u8]| {
        request.needs.keeps_remarks() && !lines.remark(line).is_empty() && !is_title(line, notation)
    };
    let has_puzzle = |line: &[u8]| spells_one(line) || !grids_in(line, notation).is_empty();
    let has_remarks = content_lines(sample).any(|(_, line)| has_text(line) && has_puzzle(line));
    let has_other_text = has_remarks || content.iter().any(|line| has_text(line));
    lines.schema.style = Style::Lines {
        has_answers: lines.answers != Answers::None,
        has_remarks,
        has_other_text,
        has_variants: content.iter().any(|line| spells_one(line)),
        has_tags: content_lines(sample).any(|(_, line)| tags(line).next().is_some()),
    };
    Ok(Reading::new(lines, preamble))
}

/// The side of the grids, if most lines are the rows of ones that are too large.
fn side_of_huge_grids(lines: &[&[u8]]) -> Option<u8> {
    let width = |row: &[u8]| {
        if words(row).all(|word| word.len() <= 2) {
            words(row).count()
        } else {
            words(row).map(<[u8]>::len).sum()
        }
    };
    let is_prose = |row: &[u8]| row.iter().filter(|byte| byte.is_ascii_lowercase()).count() * 2 > row.len();
    [20, 25, 36].into_iter().find(|&side| {
        let rows = lines.iter().filter(|row| width(row) == usize::from(side) && !is_prose(row)).count();
        rows >= usize::from(side) && rows * 3 >= lines.len() * 2
    })
}
