//! What the user and the job ask of an input.

use std::str::FromStr;

use gridmill_core::grid::{Form, LARGEST_SIDE};
use gridmill_core::text::Notation;
use gridmill_core::variant::Geometry;
use gridmill_core::{Alphabet, Shape, Variant};

use super::encoding::Encoding;
use super::needs::Needs;
use crate::error::Error;
use crate::threads::Threads;

/// Overrides for what is otherwise detected in each input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The layout.
    pub layout: Option<Layout>,
    /// The byte between a table's fields.
    pub delimiter: Option<u8>,
    /// The encoding of text. Without it, bytes pass to CSV as they are, and other outputs need UTF-8.
    pub encoding: Option<Encoding>,
    /// The column that holds the puzzle, or the first of those that hold its cells.
    pub column: Option<Column>,
    /// The column that holds the answer. For scoring, a `*` in its path stands for each of several samples.
    pub answer: Option<Column>,
    /// The file to read inside a zip archive, or the key to read in a JSON document. A pattern such as `*` reads
    /// several.
    pub member: Option<String>,
    /// Take puzzles and answers out of fields that hold prose.
    pub extract: bool,
    /// The column for whose values `check` and `score` keep separate counts.
    pub group_by: Option<Column>,
    /// For scoring, the column that tells which puzzle a reply is for.
    pub key: Option<Column>,
    /// Variant rules that hold for every puzzle.
    pub rules: Vec<Variant>,
    /// The column that gives each cell's jigsaw region. One that is named `regions` is found by itself.
    pub regions: Option<Column>,
    /// What an array of integers has added to each cell: 1 where a blank is the token 1.
    pub token_offset: u8,
    /// The cells in a row, from 4 to 36.
    pub size: Option<usize>,
    /// Each puzzle may have any size that is recognised, even if the first ones have the same.
    pub any_size: bool,
    /// The boxes, which settle the size too unless it may be any.
    pub shape: Option<Shape>,
    /// The symbols for the digits.
    pub alphabet: Option<Alphabet>,
    /// The job must find a field of answers even if all of them are wrong. `Request::new` sets this.
    pub(crate) expects_wrong_answers: bool,
}

impl ReadOptions {
    /// Returns these options, but with those that say how cells are read taken from `other`.
    pub(crate) fn with_cells_of(self, other: &ReadOptions) -> ReadOptions {
        let ReadOptions { extract, token_offset, size, any_size, shape, alphabet, encoding, .. } = *other;
        let rules = other.rules.clone();
        let regions = other.regions.clone();
        ReadOptions {
            extract,
            token_offset,
            size,
            any_size,
            shape,
            alphabet,
            encoding,
            rules,
            regions,
            ..self
        }
    }

    /// The shape that the options name, if they do.
    pub(crate) fn named_shape(&self) -> Option<Shape> {
        self.shape.or(self.size.and_then(|side| Shape::of_side(side).ok()))
    }

    /// A form for each size that the alphabet has enough symbols for, 9x9 first.
    pub(crate) fn every_size(&self) -> Vec<Form> {
        let fits =
            |shape: &Shape| self.alphabet.is_none_or(|alphabet| alphabet.check_side(shape.side()).is_ok());
        let as_named =
            |usual: Shape| self.shape.filter(|named| named.side() == usual.side()).unwrap_or(usual);
        let mut forms: Vec<Form> = Shape::usual().filter(fits).map(as_named).map(Form::plain).collect();
        forms.sort_by_key(|form| !form.is_classic());
        forms
    }

    /// The forms over 16x16 that are recognised without being named, if the alphabet has enough symbols for them.
    pub(crate) fn large_sizes(&self) -> impl Iterator<Item = Form> {
        let fits =
            |shape: &Shape| self.alphabet.is_none_or(|alphabet| alphabet.check_side(shape.side()).is_ok());
        Shape::USUAL_LARGE.into_iter().filter(fits).map(Form::plain)
    }

    /// The forms of an input whose puzzles may have any size. Large grids are then in numbers.
    pub(crate) fn mixed_sizes(&self) -> Vec<Form> {
        self.every_size().into_iter().chain(Shape::USUAL_LARGE.map(Form::plain)).collect()
    }

    /// The notation of an input that gives no sign of any other.
    pub(crate) fn notation(&self) -> Notation {
        let forms = if self.any_size {
            self.mixed_sizes()
        } else {
            vec![Form::plain(self.usual_shape().unwrap_or_default())]
        };
        Notation::new(forms, self.alphabet.unwrap_or(Alphabet::FROM_ONE))
    }

    /// The notation of an input whose puzzles each say what size they are.
    pub(crate) fn notation_of_variants(&self) -> Notation {
        if self.named_shape().is_some() && !self.any_size {
            return self.notation();
        }
        let prime =
            (0..=LARGEST_SIDE).filter_map(Geometry::of_side).filter(|geometry| geometry.box_rows == 1);
        let forms = self.every_size().into_iter().chain(prime.map(Shape::of_geometry).map(Form::plain));
        // An alphabet with too few symbols for one of the sizes would give way to numbers.
        let most_digits = self.alphabet.and_then(|alphabet| alphabet.side()).unwrap_or(usize::MAX);
        let forms = forms.filter(|form| form.side() <= most_digits);
        Notation::new(forms.collect(), self.alphabet.unwrap_or(Alphabet::FROM_ONE))
    }

    /// The shape of an input that gives no sign of any other. Options that contradict each other are refused.
    pub(crate) fn usual_shape(&self) -> Result<Shape, Error> {
        let shape = match (self.shape, self.size) {
            (Some(shape), Some(side)) if shape.side() != side => {
                return Err(Error::Options(format!("boxes of {shape} do not make a {side}x{side} grid")));
            }
            (Some(shape), _) => shape,
            (None, size) => {
                let side = size.or(self.alphabet.and_then(|alphabet| alphabet.side())).unwrap_or(9);
                Shape::of_side(side).map_err(|invalid| Error::Options(invalid.to_string()))?
            }
        };
        if let Some(alphabet) = self.alphabet {
            alphabet.check_side(shape.side()).map_err(Error::Options)?;
        }
        Ok(shape)
    }
}

/// How an input holds its puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One puzzle a line.
    Lines,
    /// A table with one puzzle a row.
    Csv,
    /// A line for each row of a puzzle.
    Grid,
    /// One JSON object a line.
    Jsonl,
    /// A JSON document.
    Json,
    /// A Parquet file.
    Parquet,
    /// An Arrow IPC file or stream, such as Feather.
    Arrow,
    /// A NumPy array.
    Npy,
    /// NumPy arrays in an archive, as columns.
    Npz,
    /// Columns in memory.
    Memory,
}

impl Layout {
    /// Every layout that a file can have.
    pub const ALL: &[Layout] = &[
        Layout::Lines,
        Layout::Csv,
        Layout::Grid,
        Layout::Jsonl,
        Layout::Json,
        Layout::Parquet,
        Layout::Arrow,
        Layout::Npy,
        Layout::Npz,
    ];

    pub(crate) fn is_json(self) -> bool {
        matches!(self, Layout::Json | Layout::Jsonl)
    }

    /// The name that `--from` and the statistics use.
    pub fn as_str(self) -> &'static str {
        match self {
            Layout::Lines => "lines",
            Layout::Csv => "csv",
            Layout::Grid => "grid",
            Layout::Jsonl => "jsonl",
            Layout::Json => "json",
            Layout::Parquet => "parquet",
            Layout::Arrow => "arrow",
            Layout::Npy => "npy",
            Layout::Npz => "npz",
            Layout::Memory => "memory",
        }
    }
}

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// Its name in the header, or a path into JSON or Arrow values such as `messages.-1.content`.
    /// Case and padding matter only where they tell two columns apart.
    Name(String),
    /// Its position, counted from 1.
    Number(usize),
}

impl FromStr for Column {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Column, Self::Err> {
        Ok(text.parse().map_or_else(|_| Column::Name(text.into()), Column::Number))
    }
}

/// All that decides how one input is read, apart from its content.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub options: ReadOptions,
    pub needs: Needs,
    /// For an input that is only compared with: the options of the main input. They settle what this
    /// one leaves open, and override nothing.
    pub hints: Option<ReadOptions>,
    /// Answers in prose are garbled ones, and no reason to refuse the input.
    pub takes_any_answer: bool,
    /// If the answer's column is a list of samples: the steps from each to its reply.
    pub sample_steps: Option<Vec<String>>,
    /// An archive is to be left unopened, so that its members can be listed.
    pub lists_members: bool,
    /// The threads that help to decompress the input.
    pub threads: Threads,
}

impl Request {
    pub fn new(mut options: ReadOptions, needs: Needs, threads: Threads) -> Request {
        options.extract |= needs.scores();
        options.expects_wrong_answers = needs.judges() || needs.rearranges();
        let mut sample_steps = None;
        if needs.reads_replies()
            && let Some(Column::Name(path)) = &mut options.answer
            && let Some((list, inside)) = path.split_once(".*")
        {
            sample_steps = Some(inside.split('.').skip(1).map(String::from).collect());
            path.truncate(list.len());
        }
        Request { options, needs, sample_steps, threads, ..Request::default() }
    }
}
