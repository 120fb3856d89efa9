//! The one rule that finds the answer in a model's reply. `docs/scoring.md` states it.

use std::ops::Range;

use super::markup::without_markup;
use super::thinking::{Said, without_thinking};
use crate::grid::Form;
use crate::grid::Puzzle;
use crate::text::Notation;
use crate::text::Surroundings;
use crate::text::bare;

/// An answer is usually in the last so many bytes. The rest is searched only if it is not.
const FIRST_TAIL: usize = 1024;

/// A grid nearer to where a tail was cut may be a part of something longer.
const MARGIN: usize = 128;

/// The part of a model's reply in which to look for the answer. `docs/scoring.md` states the rule.
///
/// The crate's front page has an example.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    text: Vec<u8>,
    /// The answer stood in `<answer>` tags or in `\boxed{}`.
    pub is_marked: bool,
    closes_thinking: bool,
}

impl Reply {
    /// Leaves out the model's thinking, and keeps the last marked answer if there is one.
    pub fn new(text: &[u8]) -> Reply {
        let Said { text: said, closes_thinking } = without_thinking(text);
        match last_in_tags(&said).into_iter().chain(last_in_box(&said)).max_by_key(|span| span.start) {
            Some(span) => Reply { text: said[span].to_vec(), is_marked: true, closes_thinking },
            None => Reply { text: said, is_marked: false, closes_thinking },
        }
    }

    /// Notes that the prompt opened the model's thinking. A reply that never closes it has said nothing.
    pub fn start_inside_thinking(&mut self) {
        if !self.closes_thinking {
            *self = Reply::default();
        }
    }

    /// Finds the answer to a puzzle, if the reply has one. Cells that the model garbled are blank.
    pub fn grid(&self, notation: &Notation, puzzle: &Puzzle) -> Option<Puzzle> {
        let text = bare(&self.text);
        let form = Form::plain(puzzle.shape());
        let is_run = text.len() == form.width() && notation.are_cells(text);
        let whole = || notation.find_as(form, text, Surroundings::Nothing).pop().map(|grid| grid.puzzle);
        let by_place = || notation.garbled(form.shape, text);
        let may_be_garbled = || {
            let is_one_word = !text.iter().any(u8::is_ascii_whitespace);
            text.starts_with(b"[") || is_one_word && notation.is_damaged_grid(text)
        };
        let grid = if is_run {
            Some(by_place())
        } else {
            whole()
                .or_else(|| self.last_other_grid(notation, puzzle))
                .or_else(|| may_be_garbled().then(by_place))
        };
        grid.filter(|grid| grid.clues() > 0)
    }

    fn last_other_grid(&self, notation: &Notation, puzzle: &Puzzle) -> Option<Puzzle> {
        let mut tail = FIRST_TAIL;
        loop {
            let start = self.text.len().saturating_sub(tail);
            let plain = without_markup(&self.text[start..]);
            let grids = notation.find_as(Form::plain(puzzle.shape()), &plain, Surroundings::Prose);
            let last = grids
                .iter()
                .rfind(|grid| grid.puzzle.cells() != puzzle.cells() && !is_checklist(&grid.puzzle));
            if start == 0 || last.is_some_and(|grid| grid.extent().start >= MARGIN) {
                return last.map(|grid| grid.puzzle.clone());
            }
            tail *= 4;
        }
    }
}

/// A model that checks its answer may say of each row that it has 1, 2, 3 and so on.
fn is_checklist(grid: &Puzzle) -> bool {
    grid.cells().chunks(grid.shape().side()).all(|row| row.is_sorted_by(|a, b| a < b))
}

struct Tag {
    span: Range<usize>,
    closes: bool,
}

fn answer_tags(text: &[u8]) -> impl Iterator<Item = Tag> {
    const NAME: &[u8] = b"answer>";
    memchr::memchr_iter(b'<', text).filter_map(move |start| {
        let closes = text.get(start + 1) == Some(&b'/');
        let name = start + 1 + usize::from(closes);
        let is_here = text[name..].get(..NAME.len())?.eq_ignore_ascii_case(NAME);
        is_here.then_some(Tag { span: start..name + NAME.len(), closes })
    })
}

fn last_in_tags(text: &[u8]) -> Option<Range<usize>> {
    let mut open = None;
    let mut last = None;
    for tag in answer_tags(text) {
        if !tag.closes {
            open = Some(tag.span.end);
        } else if let Some(start) = open.take() {
            last = Some(start..tag.span.start);
        }
    }
    // A server drops the closing tag if it is a stop string. Without digits, the tag is only being mentioned.
    let unclosed = open.filter(|&start| text[start..].iter().any(u8::is_ascii_digit));
    unclosed.map(|start| start..text.len()).or(last)
}

fn last_in_box(text: &[u8]) -> Option<Range<usize>> {
    const OPENING: &[u8] = b"\\boxed{";
    let start = memchr::memmem::find_iter(text, OPENING).last()? + OPENING.len();
    let mut depth = 1;
    for at in memchr::memchr2_iter(b'{', b'}', &text[start..]) {
        depth += if text[start + at] == b'{' { 1 } else { -1 };
        if depth == 0 {
            return Some(start..start + at);
        }
    }
    Some(start..text.len())
}
