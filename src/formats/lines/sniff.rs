use super::decode::{Answers, Lines, Titles, is_other_puzzle, opening_tag};
use crate::formats::remarks::{Preamble, content_lines, is_blank_or_comment, is_title};
use crate::formats::sniff::{Candidate, Fit, Reading};
use crate::puzzle::{Notation, SizedGrid, Spelling, grids_in_line, trim, words};
use crate::record::{Cause, Refusal, Request, SAMPLE_RECORDS};

pub(in crate::formats) fn sniff(sample: &[u8], request: &Request) -> Option<Candidate> {
    Some(Candidate { fit: Fit::Fallback, reason: "a puzzle on each line", reading: reading(sample, request) })
}

fn reading(sample: &[u8], request: &Request) -> Result<Reading, Refusal> {
    let notation = &request.notation;
    let grids =
        |line: &[u8]| grids_in_line(line, notation).into_iter().map(|(grid, _)| grid).collect::<Vec<_>>();
    let is_title = |line: &[u8]| is_title(line, notation);
    let content = || content_lines(sample).map(|(_, line)| line);
    // Without a puzzle below it, a line is no title: it is a record that is malformed.
    let has_data = content().any(|line| !is_title(line));
    let is_count = |line: &[u8]| trim(line).iter().all(u8::is_ascii_digit) && is_title(line);
    let mut preamble = Preamble::of(sample, |line| {
        is_blank_or_comment(line) || is_count(line) || has_data && is_title(line)
    });
    let body = || content_lines(&sample[preamble.len..]).map(|(_, line)| line).take(SAMPLE_RECORDS);

    let mut lines = Lines::new(notation);
    lines.spelling.blank = Spelling::learn_blank(notation, body(), grids);
    let found: Vec<Vec<SizedGrid>> = body().map(|line| grids(&lines.spelling.usual(line))).collect();
    if found.iter().all(Vec::is_empty)
        && let Some(side) = other_grid_size(sample).filter(|&side| usize::from(side) != notation.side())
    {
        return Err(Refusal::new(Cause::of_size(side)));
    }
    let is_crowded = |grids: &Vec<SizedGrid>| grids.iter().filter(|grid| !grid.is_full()).count() > 2;
    if request.options.layout.is_none() && found.iter().any(is_crowded) {
        return Err(Refusal::among_puzzles(
            "a line holds several puzzles; give each its own line, or read only the first of each with --from lines",
        ));
    }
    lines.titles = titles(&content().take(2 * SAMPLE_RECORDS).collect::<Vec<_>>(), notation);
    let records = if lines.titles == Titles::None {
        found.len()
    } else {
        found.iter().filter(|grids| !grids.is_empty()).count()
    };
    let pairs = found.iter().filter(|grids| grids.len() > 1).count();
    let reversed = found
        .iter()
        .filter(|grids| matches!(grids[..], [first, second, ..] if first.is_full() && !second.is_full()));
    lines.answer_first = reversed.count() * 2 > records;
    let has_other_puzzle =
        |grids: &&Vec<SizedGrid>| grids.iter().skip(1).any(|grid| is_other_puzzle(grid, &grids[0]));
    lines.has_one_puzzle =
        request.options.layout.is_none() && found.iter().filter(has_other_puzzle).count() * 2 < records;
    lines.answers = match pairs {
        0 => Answers::None,
        _ if pairs * 2 > records => Answers::Most,
        _ if request.needs.answers => Answers::Few,
        _ => Answers::None,
    };
    if lines.titles != Titles::None {
        preamble.announced = None;
    }
    Ok(Reading::new(lines, preamble))
}

/// Titles are believed between the puzzles if nearly every puzzle has one, or if they are XML.
fn titles(lines: &[&[u8]], notation: &Notation) -> Titles {
    let is_title = |line: &[u8]| is_title(line, notation);
    let puzzles: Vec<usize> = (0..lines.len()).filter(|&index| !is_title(lines[index])).collect();
    let is_tag = |line: &[u8]| trim(line).starts_with(b"<") && trim(line).ends_with(b">");
    if let Some(&first) = puzzles.iter().find(|&&index| lines[index].len() >= notation.cells())
        && is_tag(lines[0])
    {
        return Titles::TagsExcept(opening_tag(lines[first]).to_vec());
    }
    let above = puzzles.iter().filter_map(|&index| index.checked_sub(1)).map(|index| lines[index]);
    let titles: Vec<&[u8]> = above.filter(|line| is_title(line)).map(trim).collect();
    if titles.len() < 2 || titles.len() * 10 < puzzles.len() * 9 {
        return Titles::None;
    }
    // Only a first word is relied on, since numbers and names run on in ways that a sample cannot show.
    let first_word =
        |title: &[u8]| title.iter().copied().take_while(u8::is_ascii_alphabetic).collect::<Vec<u8>>();
    let between_puzzles = lines[puzzles[0]..].iter().filter(|line| is_title(line)).map(|line| trim(line));
    match titles
        .iter()
        .copied()
        .chain(between_puzzles)
        .all(|title| first_word(title) == first_word(titles[0]))
    {
        true => Titles::Starting(first_word(titles[0])),
        false if titles.len() > 3 => Titles::Starting(Vec::new()),
        false => Titles::None,
    }
}

/// The side of the grids in a sample whose lines are all the rows of some other size of Sudoku.
fn other_grid_size(sample: &[u8]) -> Option<u8> {
    let rows = || {
        content_lines(sample)
            .take(SAMPLE_RECORDS)
            .map(|(_, line)| line)
            .filter(|line| words(line).flatten().any(|&byte| byte != b'-'))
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
    [4, 6, 12, 16, 20, 25, 36]
        .into_iter()
        .find(fits)
        .filter(|_| !is_prose)
        .map(|side| if side == 16 && is_4x4 { 4 } else { side })
}
