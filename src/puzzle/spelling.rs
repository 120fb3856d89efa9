//! How the fields of one input spell their grids, and rewriting a grid in the same spelling.

use std::borrow::Cow;
use std::ops::Range;

use super::cells::{CELLS, Entry, ParseGridError, cell_value, list_spans};
use super::grid::Grid;
use super::prose::{Located, grids_within};
use super::text::{bare, span_of};

/// A few bytes that stand for a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    bytes: [u8; 4],
    len: u8,
}

impl Mark {
    /// Takes at most four bytes.
    pub const fn new(text: &[u8]) -> Mark {
        let mut bytes = [0; 4];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        Mark { bytes, len: text.len() as u8 }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }

    /// The character that most often stands next to a digit, other than cells and what parts them.
    pub fn likeliest_in(text: &[u8]) -> Option<Mark> {
        let parts_cells = |character: &[u8]| b" \t\r\n,;:|[](){}\"'".contains(&character[0]);
        let characters: Vec<&[u8]> = characters(text).filter(|character| !parts_cells(character)).collect();
        let mut neighbours: Vec<&[u8]> = Vec::new();
        for pair in characters.windows(2) {
            if let ([b'1'..=b'9'], other) | (other, [b'1'..=b'9']) = (pair[0], pair[1])
                && cell_value(other[0]).is_none()
                && !other[0].is_ascii_control()
                && !is_box_drawing(other)
            {
                neighbours.push(other);
            }
        }
        neighbours.sort_unstable();
        neighbours.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| Mark::new(run[0]))
    }

    /// The text with `cell` wherever this mark stands.
    pub fn replaced(&self, text: &[u8], cell: u8) -> Vec<u8> {
        let mut replaced = Vec::with_capacity(text.len());
        match self.as_bytes() {
            &[mark] => replaced.extend(text.iter().map(|&byte| if byte == mark { cell } else { byte })),
            mark => {
                let mut start = 0;
                for at in memchr::memmem::find_iter(text, mark) {
                    replaced.extend_from_slice(&text[start..at]);
                    replaced.push(cell);
                    start = at + mark.len();
                }
                replaced.extend_from_slice(&text[start..]);
            }
        }
        replaced
    }
}

/// Each UTF-8 character, and each byte of any other encoding.
fn characters(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid().split_inclusive(|_| true).map(str::as_bytes);
        valid.chain(chunk.invalid().chunks(1))
    })
}

fn is_box_drawing(character: &[u8]) -> bool {
    matches!(character, [0xE2, 0x94 | 0x95, _])
}

/// What one input's fields may do beyond the usual spellings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spelling {
    /// Another character for a blank.
    pub blank: Option<Mark>,
    /// A field may be prose, of which the last grid is meant.
    pub in_prose: bool,
}

impl Spelling {
    /// The mark that most of the texts with a puzzle use for every blank, if it is not a usual one.
    /// `grids` gives the grids in a text that has the usual spelling.
    pub fn learn_blank<'a>(
        texts: impl Iterator<Item = &'a [u8]>,
        grids: impl Fn(&[u8]) -> Vec<Grid>,
    ) -> Option<Mark> {
        let mut usual = 0;
        let mut votes: Vec<Mark> = Vec::new();
        for text in texts.filter(|text| text.len() >= CELLS) {
            let as_written = grids(text);
            if !as_written.iter().all(Grid::is_full) {
                usual += 1;
                continue;
            }
            // With a digit in the mark's place the grid is full, unless it has other blanks too.
            // A mark that stands in a single cell is likelier to be damage.
            let fills_a_grid = |mark: &Mark| {
                grids(&mark.replaced(text, b'1')).iter().filter(|grid| grid.is_full()).count()
                    > as_written.len()
                    && grids(&mark.replaced(text, b'.')).iter().any(|grid| grid.clues() < CELLS - 1)
            };
            votes.extend(Mark::likeliest_in(text).into_iter().chain([Mark::new(b" ")]).find(fills_a_grid));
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
    #[inline]
    pub fn read(&self, field: &[u8]) -> Result<Grid, ParseGridError> {
        if let Some(grid) = Grid::from_plain(field) {
            return Ok(grid);
        }
        self.read_whole(field).or_else(|error| {
            let last = if self.in_prose { self.grids_within(field).pop() } else { None };
            last.ok_or(error)
        })
    }

    /// Reads a field that holds a grid and nothing else.
    pub fn read_whole(&self, field: &[u8]) -> Result<Grid, ParseGridError> {
        Grid::from_ascii(bare(field)).or_else(|error| match self.blank {
            Some(_) => Grid::from_ascii(bare(&self.usual(field))),
            None => Err(error),
        })
    }

    /// Reads a model's answer. The cells that it garbled are blank, or all are if it lost count.
    #[inline]
    pub fn read_lossy(&self, field: &[u8]) -> Grid {
        self.read(field).unwrap_or_else(|_| Grid::from_ascii_lossy(bare(field)))
    }

    /// Reads a field that holds one cell.
    #[inline]
    pub fn read_entry(&self, field: &[u8]) -> Option<Entry> {
        Entry::read(field)
            .or_else(|| self.blank.filter(|mark| mark.as_bytes() == bare(field)).map(|_| Entry::Absent))
    }

    /// The grids anywhere in a field.
    pub fn grids_within(&self, field: &[u8]) -> Vec<Grid> {
        self.locate(field).into_iter().map(|found| found.grid).collect()
    }

    fn locate(&self, field: &[u8]) -> Vec<Located> {
        let whole = |text: &[u8]| {
            let value = bare(text);
            let grid = Grid::from_ascii(value).ok()?;
            let start = span_of(value, text).start;
            let spans = list_spans(value).into_iter().map(|span| start + span.start..start + span.end);
            Some(vec![Located { grid, spans: spans.collect() }])
        };
        if field.len() < CELLS {
            return Vec::new();
        }
        if let Some(found) = whole(field) {
            return found;
        }
        let text = self.usual(field);
        let mut found = whole(&text).unwrap_or_else(|| grids_within(&text));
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

    /// Writes a field with the chosen ones of its grids changed and spelt as before. `change` keeps the
    /// number of blanks.
    #[inline]
    pub fn respell(
        &self,
        field: &[u8],
        is_chosen: impl Fn(&Grid) -> bool,
        change: impl Fn(&Grid, &mut Grid),
        out: &mut Vec<u8>,
    ) {
        let mut changed = Grid::EMPTY;
        if let Some(plain) = Grid::from_plain(field) {
            if !is_chosen(&plain) {
                return out.extend_from_slice(field);
            }
            change(&plain, &mut changed);
            let first_blank = field.get(plain.filled_cells().trailing_ones() as usize).copied();
            return out.extend_from_slice(&changed.text_with_blank(first_blank.unwrap_or(b'.')));
        }
        let mut copied = 0;
        for Located { grid, spans } in self.locate(field).into_iter().filter(|found| is_chosen(&found.grid)) {
            change(&grid, &mut changed);
            let spans = with_quotes_if_needed(field, &grid, spans);
            let first = |is_blank: bool| {
                let cell = grid.0.iter().position(|&digit| (digit == 0) == is_blank);
                cell.map_or(&[][..], |cell| &field[spans[cell].clone()])
            };
            let (blank, given) = (first(true), first(false));
            for (span, digit) in spans.iter().zip(changed.0) {
                out.extend_from_slice(&field[copied..span.start]);
                copied = span.end;
                let respelt = |&byte: &u8| if matches!(byte, b'1'..=b'9') { b'0' + digit } else { byte };
                match digit {
                    0 => out.extend_from_slice(blank),
                    _ => out.extend(given.iter().map(respelt)),
                }
            }
        }
        out.extend_from_slice(&field[copied..]);
    }
}

/// In `[5,"."]` or `["5",null]`, the quotes must move with their cells for the list to stay valid.
fn with_quotes_if_needed(field: &[u8], grid: &Grid, spans: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let is_zero = |(span, &digit): (&Range<usize>, &u8)| digit == 0 && &field[span.clone()] == b"0";
    if spans.iter().zip(&grid.0).any(is_zero) {
        return spans;
    }
    let widen = |mut span: Range<usize>| {
        while span.start > 0
            && b"\"'".contains(&field[span.start - 1])
            && field.get(span.end) == Some(&field[span.start - 1])
        {
            span = span.start - 1..span.end + 1;
        }
        span
    };
    let widened: Vec<Range<usize>> = spans.iter().cloned().map(widen).collect();
    if widened.is_sorted_by(|a, b| a.end <= b.start) { widened } else { spans }
}
