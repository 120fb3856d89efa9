//! Small samples for the unit tests.

use super::sample::Sample;
use crate::record::{Needs, ReadOptions, Request, WantedAnswers};
use crate::threads::Threads;

pub(super) const PUZZLE: &str =
    "..43..2.9..5..9..1.7..6..43..6..2.8719...74...5..83...6.....1.5..35.869..4291.3..";
pub(super) const SOLUTION: &str =
    "864371259325849761971265843436192587198657432257483916689734125713528694542916378";
pub(super) const TINY: &str = "1..4..1..3..4..3";
pub(super) const TINY_SOLUTION: &str = "1234341223414123";

/// A label for each cell of a 4x4 grid. As cages, they have the totals in `SUMS`.
pub(super) const REGIONS: &str = "AAABCABBCCDBCDDD";
pub(super) const SUMS: &str = "10 10 10 10";

pub(super) struct Table<'a> {
    names: Vec<String>,
    rows: Vec<Vec<&'a [u8]>>,
}

impl<'a> Table<'a> {
    pub fn new(names: &[&str], rows: &[&[&'a str]]) -> Table<'a> {
        Table {
            names: names.iter().map(|name| name.to_string()).collect(),
            rows: rows.iter().map(|row| row.iter().map(|field| field.as_bytes()).collect()).collect(),
        }
    }

    /// A table of one record, from the name and the value of each field.
    pub fn of(fields: &[(&str, &'a str)]) -> Table<'a> {
        let (names, values): (Vec<&str>, Vec<&str>) = fields.iter().copied().unzip();
        Table::new(&names, &[&values])
    }

    pub fn sample(&self) -> Sample<'_> {
        Sample { names: &self.names, rows: &self.rows }
    }
}

/// The request of a job that reads some kind of answer, with no options.
pub(super) fn request(answers: WantedAnswers) -> Request {
    Request::new(ReadOptions::default(), Needs::reading(answers), Threads::default())
}
