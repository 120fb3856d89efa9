//! What a job says about a batch: typed columns, and the records that they belong to.
//!
//! The brief formats are those without column names, such as lines and grids. They show only some of the values.

use std::sync::Arc;

use gridmill_core::variant::Rules;
use gridmill_core::{Puzzle, Rating, Reasons, Shuffle, Status, Step};

/// The columns that a job adds, which are the same for the whole run.
#[derive(Clone, Debug, Default)]
pub(crate) struct ResultSchema {
    pub columns: Vec<ResultColumn>,
    /// In the brief formats, the record itself comes before the values.
    pub repeats_record: bool,
    /// The output is for people, so it is lines unless another format is asked for.
    pub prefers_lines: bool,
    /// The job only picks records, so JSON ones are written as they came.
    pub only_filters: bool,
    /// In every format, a record keeps its own fields with their names and types, and nothing is left out.
    pub keeps_records: bool,
    /// One of the job's columns holds puzzles, as that of `minimize` does.
    pub gives_puzzles: bool,
}

impl ResultSchema {
    /// Whether a format that has no columns holds puzzles, and not just solutions or counts.
    pub fn brief_holds_puzzles(&self) -> bool {
        self.repeats_record || self.gives_puzzles
    }

    /// Whether a column has text of several lines, for which many formats have no room.
    pub fn has_prose(&self) -> bool {
        self.columns.iter().any(|column| column.kind == Kind::Prose)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ResultColumn {
    pub name: &'static str,
    pub kind: Kind,
    pub brief: Brief,
}

impl ResultColumn {
    pub const fn new(name: &'static str, kind: Kind) -> ResultColumn {
        ResultColumn { name, kind, brief: Brief::Shown }
    }

    /// A column that only the formats with column names have.
    pub const fn hidden(name: &'static str, kind: Kind) -> ResultColumn {
        ResultColumn { name, kind, brief: Brief::Hidden }
    }

    /// The column `status`. The brief formats leave out the statuses in `implied`, which go without saying.
    pub const fn status(implied: &'static [Status]) -> ResultColumn {
        ResultColumn { name: "status", kind: Kind::Status, brief: Brief::ShownUnless(implied) }
    }
}

/// The type of a column's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Grid,
    Status,
    Number,
    Count,
    Reasons,
    Flag,
    Rating,
    /// Text that may be missing.
    Name,
    /// Text of several lines, which may be missing.
    Prose,
    /// The steps that solve a puzzle.
    Steps,
    /// Text of the record that no field of its own holds, such as a line's remark.
    Extra,
}

/// Whether the formats that have no column names show a value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Brief {
    Shown,
    /// A word stands for a missing value, so that later ones keep their places.
    ShownOr(&'static str),
    ShownUnless(&'static [Status]),
    Hidden,
}

impl Brief {
    #[inline]
    pub fn shows(self, status: Status) -> bool {
        match self {
            Brief::Shown | Brief::ShownOr(_) => true,
            Brief::ShownUnless(implied) => !implied.contains(&status),
            Brief::Hidden => false,
        }
    }
}

/// One column's values, one for each row of the results.
#[derive(Clone, Copy)]
pub(crate) enum Values<'a> {
    /// The cells of each grid.
    Grids(&'a [Option<&'a [u8]>]),
    /// Puzzles, which may have rules of their own.
    Puzzles(&'a [Option<Puzzle>]),
    Statuses(&'a [Status]),
    Numbers(&'a [u64]),
    /// Numbers that a row with no verdict lacks.
    Scores(&'a [Option<u64>]),
    /// The count of an unknown puzzle is `None`.
    Counts {
        counts: &'a [Option<u64>],
        limit: u64,
    },
    Reasons(&'a [Reasons]),
    Flags(&'a [Option<bool>]),
    Ratings(&'a [Option<Rating>]),
    /// Text with no quotes, backslashes or control characters.
    Names(&'a [Option<&'a str>]),
    /// Any text.
    Prose(&'a [Option<&'a str>]),
    /// The name of each row's set. Unlike other values, a malformed record has one too.
    Sets(&'a [&'a str]),
    Steps(&'a [Option<&'a [Step]>]),
    /// Any text, which is empty where a record has none.
    Extras(&'a [Vec<u8>]),
}

/// One row's value in one column.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Grid(&'a [u8]),
    /// A puzzle's cells, with rules of its own such as cages.
    Variant(&'a [u8], &'a Arc<Rules>),
    Status(Status),
    Number(u64),
    Count {
        count: u64,
        limit_reached: bool,
    },
    Reasons(Reasons),
    Text(&'a str),
    Prose(&'a str),
    Flag(bool),
    Rating(Rating),
    Steps(&'a [Step]),
    Extra(&'a [u8]),
    /// The count of an unknown puzzle.
    Unknown,
    Null,
}

impl<'a> Value<'a> {
    pub fn of_puzzle(cells: &'a [u8], rules: Option<&'a Arc<Rules>>) -> Value<'a> {
        match rules {
            Some(rules) if rules.has_own() => Value::Variant(cells, rules),
            _ => Value::Grid(cells),
        }
    }
}

impl<'a> Values<'a> {
    /// One row's value. A job runs on a stand-in for each malformed record, and the results for that are hidden.
    #[inline(always)]
    pub fn get(self, row: usize, is_malformed: bool) -> Value<'a> {
        if is_malformed {
            match self {
                Values::Statuses(_) | Values::Reasons(_) => return Value::Status(Status::Malformed),
                Values::Sets(_) | Values::Extras(_) => {}
                _ => return Value::Null,
            }
        }
        match self {
            Values::Grids(grids) => grids[row].map_or(Value::Null, Value::Grid),
            Values::Puzzles(puzzles) => match &puzzles[row] {
                Some(puzzle) => Value::of_puzzle(puzzle.cells(), puzzle.rules()),
                None => Value::Null,
            },
            Values::Statuses(statuses) => Value::Status(statuses[row]),
            Values::Reasons(reasons) => Value::Reasons(reasons[row]),
            Values::Numbers(numbers) => Value::Number(numbers[row]),
            Values::Scores(scores) => scores[row].map_or(Value::Null, Value::Number),
            Values::Counts { counts, limit } => match counts[row] {
                Some(count) => Value::Count { count, limit_reached: count == limit },
                None => Value::Unknown,
            },
            Values::Flags(flags) => flags[row].map_or(Value::Null, Value::Flag),
            Values::Ratings(ratings) => ratings[row].map_or(Value::Null, Value::Rating),
            Values::Names(names) => names[row].map_or(Value::Null, Value::Text),
            Values::Prose(texts) => texts[row].map_or(Value::Null, Value::Prose),
            Values::Sets(names) => Value::Text(names[row]),
            Values::Steps(steps) => steps[row].map_or(Value::Null, Value::Steps),
            Values::Extras(texts) => Value::Extra(&texts[row]),
        }
    }

    /// The values from a row on.
    pub fn starting_at(self, row: usize) -> Values<'a> {
        match self {
            Values::Grids(all) => Values::Grids(&all[row..]),
            Values::Puzzles(all) => Values::Puzzles(&all[row..]),
            Values::Statuses(all) => Values::Statuses(&all[row..]),
            Values::Numbers(all) => Values::Numbers(&all[row..]),
            Values::Scores(all) => Values::Scores(&all[row..]),
            Values::Counts { counts, limit } => Values::Counts { counts: &counts[row..], limit },
            Values::Reasons(all) => Values::Reasons(&all[row..]),
            Values::Flags(all) => Values::Flags(&all[row..]),
            Values::Ratings(all) => Values::Ratings(&all[row..]),
            Values::Names(all) => Values::Names(&all[row..]),
            Values::Prose(all) => Values::Prose(&all[row..]),
            Values::Sets(all) => Values::Sets(&all[row..]),
            Values::Steps(all) => Values::Steps(&all[row..]),
            Values::Extras(all) => Values::Extras(&all[row..]),
        }
    }
}

/// The rows that a job gives for a batch.
#[derive(Clone, Copy, Default)]
pub(crate) struct Results<'a> {
    /// The record in the batch that each row belongs to, so that a job can drop or repeat records.
    pub records: &'a [usize],
    pub columns: &'a [Values<'a>],
    /// How each row's grids are rearranged. The list is empty if the job rearranges nothing.
    pub shuffles: &'a [Shuffle],
    /// What the brief formats show after each row's values. The list is empty if the job has no remarks.
    pub remarks: &'a [String],
    /// The set that the rows go to, if the job sorts its rows into sets as `split` does.
    pub set: usize,
}

impl<'a> Results<'a> {
    pub fn new(records: &'a [usize], columns: &'a [Values<'a>]) -> Results<'a> {
        Results { records, columns, shuffles: &[], remarks: &[], set: 0 }
    }
}
