//! How the fields of one input spell their grids.

use std::borrow::Cow;

use super::cells::{Entry, ParseGridError, list_spans, read_list};
use super::grid::Grid;
use super::mark::Mark;
use super::marks::read_marks;
use super::notation::Notation;
use super::prose::{Located, grids_within};
use super::sized::SizedGrid;
use super::text::{bare, span_of};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub notation: Notation,
    /// Another character for a blank than the usual ones.
    pub blank: Option<Mark>,
    /// A field may be prose, of which the last grid is meant.
    pub in_prose: bool,
}

impl Spelling {
    pub fn usual_in(notation: &Notation) -> Spelling {
        Spelling { notation: *notation, blank: None, in_prose: false }
    }

    /// The mark that most of the texts with a puzzle use for every blank, if it is not a usual one.
    /// `grids` gives the grids in a text that has the usual spelling.
    pub fn learn_blank<'a>(
        notation: &Notation,
        texts: impl Iterator<Item = &'a [u8]>,
        grids: impl Fn(&[u8]) -> Vec<SizedGrid>,
    ) -> Option<Mark> {
        let mut usual = 0;
        let mut votes: Vec<Mark> = Vec::new();
        for text in texts.filter(|text| text.len() >= notation.cells()) {
            let as_written = grids(text);
            if !as_written.iter().all(SizedGrid::is_full) {
                usual += 1;
                continue;
            }
            // With a digit in the mark's place the grid is full, unless it has other blanks too.
            // A mark that stands in a single cell is likelier to be damage.
            let fills_a_grid = |mark: &Mark| {
                grids(&mark.replaced(text, notation.symbol(1))).iter().filter(|grid| grid.is_full()).count()
                    > as_written.len()
                    && grids(&mark.replaced(text, b'.'))
                        .iter()
                        .any(|grid| grid.clues() < notation.cells() - 1)
            };
            votes.extend(
                Mark::likeliest_in(text, notation).into_iter().chain([Mark::new(b" ")]).find(fills_a_grid),
            );
        }
        votes.sort_unstable_by_key(|mark| mark.bytes);
        let most = votes.chunk_by(Mark::eq).max_by_key(|run| run.len())?;
        (most.len() > usual).then_some(most[0])
    }

    /// The text with a dot for each unusual blank.
    #[inline]
    pub fn usual<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        self.blank.map_or(Cow::Borrowed(text), |mark| Cow::Owned(mark.replaced(text, b'.')))
    }

    /// Reads a field, which may be quoted or padded.
    pub fn read(&self, field: &[u8]) -> Result<SizedGrid, ParseGridError> {
        self.read_whole(field).or_else(|error| {
            let last = if self.in_prose { self.grids_within(field).pop() } else { None };
            last.ok_or(error)
        })
    }

    /// Reads a field that holds a grid and nothing else.
    pub fn read_whole(&self, field: &[u8]) -> Result<SizedGrid, ParseGridError> {
        self.read_usual(bare(field)).or_else(|error| match self.blank {
            Some(_) => self.read_usual(bare(&self.usual(field))),
            None => Err(error),
        })
    }

    /// Beside pencil marks, a plain grid is read too, since it may be their solution.
    pub fn read_usual(&self, value: &[u8]) -> Result<SizedGrid, ParseGridError> {
        match Grid::from_plain(value) {
            Some(plain) if self.notation.is_classic => Ok(plain.into()),
            _ if self.notation.form.has_marks => {
                read_list(value, &self.notation).or_else(|_| read_marks(value))
            }
            _ => read_list(value, &self.notation),
        }
    }

    /// Reads a model's answer. The cells that it garbled are blank, or all are if it lost count.
    pub fn read_lossy(&self, field: &[u8]) -> SizedGrid {
        self.read(field).unwrap_or_else(|_| {
            let mut grid = SizedGrid::empty(self.notation.shape());
            if bare(field).len() == grid.cells().len() {
                for (cell, &character) in grid.cells_mut().iter_mut().zip(bare(field)) {
                    *cell = self.notation.value(character).unwrap_or(0);
                }
            }
            grid
        })
    }

    /// Reads a field that holds one cell.
    #[inline]
    pub fn read_entry(&self, field: &[u8]) -> Option<Entry> {
        Entry::read(field, &self.notation)
            .or_else(|| self.blank.filter(|mark| mark.as_bytes() == bare(field)).map(|_| Entry::Absent))
    }

    /// The grids anywhere in a field.
    pub fn grids_within(&self, field: &[u8]) -> Vec<SizedGrid> {
        self.locate(field).into_iter().map(|found| found.grid).collect()
    }

    pub(super) fn locate(&self, field: &[u8]) -> Vec<Located> {
        let whole = |text: &[u8]| {
            let value = bare(text);
            let grid = self.read_usual(value).ok()?;
            let start = span_of(value, text).start;
            let spans = list_spans(value, &self.notation)
                .into_iter()
                .map(|span| start + span.start..start + span.end);
            Some(vec![Located { grid, spans: spans.collect() }])
        };
        if field.len() < self.notation.cells() {
            return Vec::new();
        }
        if let Some(found) = whole(field) {
            return found;
        }
        let text = self.usual(field);
        let mut found = whole(&text).unwrap_or_else(|| grids_within(&text, &self.notation));
        if let Some(mark) = self.blank.filter(|mark| mark.len > 1) {
            let marks = memchr::memmem::find_iter(field, mark.as_bytes());
            let extra = usize::from(mark.len) - 1;
            let dots: Vec<usize> = marks.enumerate().map(|(earlier, at)| at - earlier * extra).collect();
            let original = |at: usize| at + extra * dots.partition_point(|&dot| dot < at);
            for span in found.iter_mut().flat_map(|found| &mut found.spans) {
                *span = original(span.start)..original(span.end);
            }
        }
        found
    }
}
