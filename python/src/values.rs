//! The values of a result column, and the Python objects that they become.

use std::ops::Range;

use gridmill::{Reasons, Status, TableColumn};
use hashbrown::HashMap;
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::grids::Grids;

/// A job's columns with their names, in the order of its tables.
#[derive(Default)]
pub struct Columns(pub Vec<(&'static str, Values)>);

impl Columns {
    pub fn get(&self, name: &str) -> Option<&Values> {
        self.0.iter().find(|(own, _)| *own == name).map(|(_, values)| values)
    }

    /// The column of integers with this name. It is empty if the job has no such column.
    pub fn integers(&self, name: &str) -> &[i64] {
        match self.get(name) {
            Some(Values::Integers(integers)) => integers,
            _ => &[],
        }
    }

    pub fn push(&mut self, name: &'static str, values: Values) {
        self.0.push((name, values));
    }
}

pub enum Values {
    Unwanted,
    Grids(Grids),
    Statuses(Vec<u8>),
    Integers(Vec<i64>),
    Flags(Vec<bool>),
    Floats(Vec<f64>),
    Words(Words),
    Audits(Vec<Option<Reasons>>),
}

impl Values {
    pub fn append(&mut self, column: &TableColumn, rows: Range<usize>) {
        match (self, column) {
            (Values::Grids(all), TableColumn::Grids(grids)) => all.append(grids, rows),
            (Values::Statuses(all), TableColumn::Statuses(statuses)) => {
                all.extend(statuses[rows].iter().map(|&status| status as u8))
            }
            (Values::Integers(all), TableColumn::Integers(integers)) => {
                all.extend_from_slice(&integers[rows])
            }
            (Values::Flags(all), TableColumn::Flags(flags)) => all.extend_from_slice(&flags[rows]),
            (Values::Floats(all), TableColumn::Ratings(ratings)) => {
                for rating in &ratings[rows] {
                    all.push(rating.map_or(f64::NAN, |rating| rating.to_f64()));
                }
            }
            (Values::Words(all), TableColumn::Texts(texts)) => all.extend(&texts[rows]),
            (Values::Audits(all), TableColumn::Reasons(reasons)) => all.extend_from_slice(&reasons[rows]),
            _ => {}
        }
    }

    /// Numbers become a list or a NumPy array. Text becomes a pair: the distinct words, and each row's index in them.
    pub fn into_object(self, py: Python<'_>, as_lists: bool) -> PyResult<Bound<'_, PyAny>> {
        match self {
            Values::Unwanted => Ok(py.None().into_bound(py)),
            Values::Grids(grids) => grids.into_bound_py_any(py),
            Values::Statuses(codes) => numbers(py, codes, as_lists),
            Values::Integers(integers) => numbers(py, integers, as_lists),
            Values::Flags(flags) => numbers(py, flags, as_lists),
            Values::Floats(floats) => numbers(py, floats, as_lists),
            Values::Audits(audits) => {
                let (words, codes) = coded_reasons(&audits);
                (words, numbers(py, codes, as_lists)?).into_bound_py_any(py)
            }
            Values::Words(words) => {
                let (words, codes) = words.into_words_and_codes();
                (words, numbers(py, codes, as_lists)?).into_bound_py_any(py)
            }
        }
    }
}

fn numbers<'py, T: numpy::Element + IntoPyObject<'py>>(
    py: Python<'py>,
    values: Vec<T>,
    as_list: bool,
) -> PyResult<Bound<'py, PyAny>> {
    if as_list {
        PyList::new(py, values).map(Bound::into_any)
    } else {
        Ok(values.into_pyarray(py).into_any())
    }
}

/// The distinct lists of reasons as text, and each row's index in them.
fn coded_reasons(audits: &[Option<Reasons>]) -> (Vec<String>, Vec<u32>) {
    let mut distinct: Vec<Option<Reasons>> = Vec::new();
    let mut codes = Vec::with_capacity(audits.len());
    for audit in audits {
        let code = distinct.iter().position(|known| known == audit).unwrap_or(distinct.len());
        if code == distinct.len() {
            distinct.push(*audit);
        }
        codes.push(code as u32);
    }
    let text = |audit: Option<Reasons>| match audit {
        Some(reasons) => reasons.to_string(),
        None => Status::Malformed.to_string(),
    };
    (distinct.into_iter().map(text).collect(), codes)
}

/// A column of text that stores each distinct word once, and a code for each row.
#[derive(Default)]
pub struct Words {
    code_of_word: HashMap<String, u32>,
    codes: Vec<u32>,
}

impl Words {
    /// The code of a row that has no text.
    const MISSING: u32 = 0;

    pub fn extend(&mut self, texts: &[Option<Box<str>>]) {
        for text in texts {
            let next_code = self.code_of_word.len() as u32 + 1;
            self.codes.push(match text.as_deref() {
                Some(text) => *self.code_of_word.entry_ref(text).or_insert(next_code),
                None => Words::MISSING,
            });
        }
    }

    /// The rows that have no text.
    pub fn missing(&self) -> impl Iterator<Item = usize> {
        (0..self.codes.len()).filter(|&row| self.codes[row] == Words::MISSING)
    }

    /// Adds rows with no text until there are `rows` in all.
    pub fn pad(&mut self, rows: usize) {
        self.codes.resize(rows, Words::MISSING);
    }

    fn into_words_and_codes(self) -> (Vec<Option<String>>, Vec<u32>) {
        let mut words = vec![None; self.code_of_word.len() + 1];
        for (word, code) in self.code_of_word {
            words[code as usize] = Some(word);
        }
        (words, self.codes)
    }
}
