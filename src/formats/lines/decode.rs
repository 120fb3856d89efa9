use crate::formats::chunk::{Chunk, Cursor};
use crate::formats::decode::Decoder;
use crate::formats::remarks::{is_blank_or_comment, is_rule, is_title};
use crate::io::{MAX_RECORD, line_end, next_line};
use crate::puzzle::relations::{
    clues, is_attempt, is_companion, is_mostly_filled, is_swapped, keeps_givens, mostly_agree,
};
use crate::puzzle::{
    CELLS, Grid, Notation, SPREAD, SizedGrid, Spelling, grids_in_line, is_word_byte, resembles_puzzle, trim,
    words,
};
use crate::record::{Batch, Cause, Fatal, Fault, Layout, Needs, Row, Schema};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::formats) struct Lines {
    schema: Schema,
    pub(super) spelling: Spelling,
    pub(super) answers: Answers,
    /// The answer stands before the puzzle.
    pub(super) answer_first: bool,
    /// A line with a second puzzle is two lines that were joined, since most have none.
    pub(super) has_one_puzzle: bool,
    pub(super) titles: Titles,
}

/// How many of the sample's lines hold a second grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answers {
    None,
    Few,
    Most,
}

/// Which lines of text between the puzzles are titles. Any others are malformed records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Titles {
    None,
    /// Each puzzle has one, and they all start like this.
    Starting(Vec<u8>),
    /// The tags of an XML file, other than the one that holds puzzles.
    TagsExcept(Vec<u8>),
}

impl Titles {
    fn include(&self, line: &[u8], notation: &Notation) -> bool {
        let starts_right = match self {
            Titles::None => false,
            Titles::Starting(start) => trim(line).starts_with(start),
            Titles::TagsExcept(tag) => trim(line).starts_with(b"<") && opening_tag(line) != tag,
        };
        starts_right && !is_blank_or_comment(line) && is_title(line, notation)
    }
}

pub(super) fn opening_tag(line: &[u8]) -> &[u8] {
    trim(line).split(|byte| b" \t>".contains(byte)).next().unwrap_or_default()
}

impl Lines {
    pub fn new(notation: &Notation) -> Lines {
        Lines {
            schema: Schema::without_columns(Layout::Lines, notation),
            spelling: Spelling::usual_in(notation),
            answers: Answers::None,
            answer_first: false,
            has_one_puzzle: true,
            titles: Titles::None,
        }
    }
}

impl Decoder for Lines {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Fatal> {
        let (text, at) = (&chunk.buffer[..chunk.len], &mut chunk.at);
        let wants_answer = needs.answers && self.answers == Answers::Most;
        let notation = &self.spelling.notation;
        let is_simple = !self.answer_first && !wants_answer && notation.is_classic;
        let is_usual = !self.answer_first && notation.is_classic && self.spelling.blank.is_none();
        let (may_be_listed, may_be_pair) =
            (is_usual && self.answers != Answers::Most, is_usual && wants_answer);
        // A longer line may hold a grid that the schema does not expect.
        let room_for_more = match self.answers {
            _ if !self.has_one_puzzle && !needs.answers => usize::MAX,
            Answers::Most => 3 * CELLS,
            _ => 2 * CELLS,
        };
        while at.offset < text.len() && !batch.is_full() {
            if is_simple && self.decode_bare_grids(text, at, batch) {
                continue;
            }
            if notation.side() != 9 && self.decode_bare_sized(text, at, batch) {
                continue;
            }
            let (start, end) = (at.offset, line_end(text, at.offset));
            if end - start > MAX_RECORD {
                return Err(Fatal::TooLong);
            }
            let (row, line) = (Row::new(start..end, at.line), &text[start..end]);
            let has_remarks = is_simple && (CELLS + 1..room_for_more).contains(&line.len());
            if may_be_listed
                && line.len() >= SPREAD
                && let Some(puzzle) = Grid::from_plain_list(line)
            {
                batch.push_classic(row, puzzle);
            } else if has_remarks && let Some(puzzle) = self.puzzle_among_remarks(line) {
                batch.push_classic(row, puzzle);
            } else if may_be_pair && let Some((puzzle, answer)) = puzzle_and_answer(line) {
                batch.push_classic(row, puzzle);
                batch.answers.push(answer);
            } else if self.titles.include(line, notation) {
                batch.titles += 1;
            } else if !is_blank_or_comment(line) || self.starts_with_blank(line) {
                let (puzzle, answer) = self.read(&self.spelling.usual(line), needs);
                batch.push(row, puzzle.as_ref().map_err(|&fault| fault));
                if wants_answer {
                    batch.push_answer(&answer);
                }
            }
            *at = Cursor { offset: next_line(text, end), line: at.line + 1 };
        }
        Ok(())
    }
}

pub(super) fn is_other_puzzle(grid: &SizedGrid, puzzle: &SizedGrid) -> bool {
    let (cells, givens) = (grid.cells(), puzzle.cells());
    // Small puzzles often agree in a few cells by chance.
    let is_chance = cells.len() < CELLS
        && !is_mostly_filled(cells)
        && !keeps_givens(cells, givens)
        && !keeps_givens(givens, cells);
    grid.marks().is_some() || clues(cells) > 0 && (is_chance || !is_companion(cells, givens))
}

fn has_two_grids_in_a_word(line: &[u8], notation: &Notation) -> bool {
    let cells = notation.cells();
    let is_two_grids =
        |word: &[u8]| word.len().abs_diff(2 * cells) <= 1 && notation.are_cells(&word[..cells]);
    // Such a word covers one of these stretches, and most lines break each at once.
    let is_unbroken = |stretch: &[u8]| stretch.iter().all(|&byte| is_word_byte(byte));
    line.len() >= 2 * cells - 1 && line.chunks_exact(cells).any(is_unbroken) && words(line).any(is_two_grids)
}

/// A puzzle that starts a line and a full grid that ends it, in the usual spelling, with no room for another.
fn puzzle_and_answer(line: &[u8]) -> Option<(Grid, Grid)> {
    let (puzzle, rest) = line.split_first_chunk::<CELLS>()?;
    let (between, answer) = rest.split_last_chunk::<CELLS>()?;
    if between.len() >= CELLS || is_word_byte(*between.first()?) || is_word_byte(*between.last()?) {
        return None;
    }
    Grid::from_plain_puzzle(puzzle).zip(Grid::from_plain(answer).filter(Grid::is_full))
}

impl Lines {
    /// Reads the lines that are a grid in the usual spelling and nothing else, up to the first that is not.
    /// Says whether there were any.
    #[inline(never)]
    fn decode_bare_grids(&self, text: &[u8], at: &mut Cursor, batch: &mut Batch) -> bool {
        let Cursor { mut offset, mut line } = *at;
        // Where most lines have a solution, a full grid may be one that has lost its puzzle.
        while self.answers != Answers::Most
            && !batch.is_full()
            && let Some([cells @ .., b'\n' | b'\r']) = text[offset..].first_chunk::<{ CELLS + 1 }>()
            && let Some(puzzle) = Grid::from_plain(cells)
        {
            batch.push_classic(Row::new(offset..offset + CELLS, line), puzzle);
            (offset, line) = (next_line(text, offset + CELLS), line + 1);
        }
        std::mem::replace(at, Cursor { offset, line }).line != line
    }

    /// The same for other sizes.
    #[inline(never)]
    fn decode_bare_sized(&self, text: &[u8], at: &mut Cursor, batch: &mut Batch) -> bool {
        let (Cursor { mut offset, mut line }, notation) = (*at, &self.spelling.notation);
        while self.answers != Answers::Most
            && !batch.is_full()
            && let Some([cells @ .., b'\n' | b'\r']) = text.get(offset..=offset + notation.cells())
            && !is_rule(cells)
            && batch.push_plain(Row::new(offset..offset + cells.len(), line), cells, notation)
        {
            (offset, line) = (next_line(text, offset + cells.len()), line + 1);
        }
        std::mem::replace(at, Cursor { offset, line }).line != line
    }

    /// A puzzle in the usual spelling that is a word of its own, after at most a short id.
    #[inline]
    fn puzzle_among_remarks(&self, line: &[u8]) -> Option<Grid> {
        let puzzle_at = |start: usize| {
            let (cells, rest) = line[start..].split_at_checked(CELLS)?;
            Grid::from_plain_puzzle(cells).filter(|_| rest.first().is_none_or(|&byte| !is_word_byte(byte)))
        };
        puzzle_at(0).or_else(|| {
            let may_have_id = self.spelling.blank.is_none() && !is_blank_or_comment(line);
            let ends_id = |&end: &usize| may_have_id && b" \t:".contains(&line[end]);
            (0..CELLS / 2).filter(ends_id).find_map(|end| puzzle_at(end + 1))
        })
    }

    /// Where `#` is the blank, a line of it and digits is no comment.
    fn starts_with_blank(&self, line: &[u8]) -> bool {
        self.spelling.blank.is_some_and(|mark| mark.as_bytes() == b"#")
            && resembles_puzzle(&self.spelling.usual(line), &self.spelling.notation)
    }

    /// A line's puzzle, and its answer, which is empty if it is missing or garbled.
    fn read(&self, line: &[u8], needs: Needs) -> (Result<SizedGrid, Fault>, SizedGrid) {
        let notation = &self.spelling.notation;
        let empty = SizedGrid::empty(notation.shape());
        // A rule may be as long as a small grid by chance.
        let is_drawn = notation.side() != 9 && is_rule(line);
        let mut grids = grids_in_line(line, notation).into_iter().filter(|_| !is_drawn);
        let (first, second) = (grids.next(), grids.next());
        let (puzzle, answer) = if self.answer_first { (second, first) } else { (first, second) };
        let answer = answer.map_or(empty, |(grid, _)| grid);
        let Some((puzzle, offset)) = puzzle else { return (Err(Fault::of_line(line, notation)), answer) };
        let is_lone_solution = || self.answers == Answers::Most && second.is_none() && puzzle.solves(&empty);
        let mut others = [answer].into_iter().chain(grids.map(|(grid, _)| grid));
        // Never take the solution for the puzzle because the puzzle before it is damaged.
        let fault = if puzzle.is_full() && !self.answer_first && resembles_puzzle(&line[..offset], notation) {
            Some(Fault::of_line(&line[..offset], notation))
        } else if is_swapped(puzzle.cells(), answer.cells()) || is_lone_solution() {
            Some(Cause::Swapped.into())
        } else if self.has_one_puzzle
            && (others.any(|grid| is_other_puzzle(&grid, &puzzle)) || has_two_grids_in_a_word(line, notation))
        {
            Some(Cause::Joined.into())
        } else if needs.answers
            && self.answers == Answers::None
            && mostly_agree(answer.cells(), puzzle.cells())
            && is_attempt(answer.cells(), puzzle.cells())
        {
            Some(Cause::LateAnswer.into())
        } else {
            None
        };
        (fault.map_or(Ok(puzzle), Err), answer)
    }
}
