//! Joining a run's tables into whole columns.

use std::ops::Range;

use gridmill::{Fault, Reason, Reasons, Status, Table, TableColumn};
use hashbrown::HashMap;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::errors::describe;
use crate::grids::Grids;
use crate::options::Options;

enum Column {
    Unwanted,
    Grids(Grids),
    Statuses(Vec<u8>),
    Integers(Vec<i64>),
    Flags(Vec<bool>),
    Floats(Vec<f64>),
    Words(Words),
    Audits(Vec<Option<Reasons>>),
}

/// Each different text once, and its index for each row. A missing one has the index 0.
#[derive(Default)]
struct Words {
    indices: HashMap<String, u32>,
    codes: Vec<u32>,
}

impl Words {
    fn push(&mut self, text: Option<&str>) {
        let next = self.indices.len() as u32 + 1;
        self.codes.push(text.map_or(0, |text| *self.indices.entry_ref(text).or_insert(next)));
    }

    fn into_words(self) -> (Vec<Option<String>>, Vec<u32>) {
        let mut words = vec![None; self.indices.len() + 1];
        self.indices.into_iter().for_each(|(word, index)| words[index as usize] = Some(word));
        (words, self.codes)
    }
}

/// How results are to be gathered.
#[derive(Clone)]
pub struct Wanted {
    /// The columns of grids that are wanted, and whether as numbers.
    grids: Vec<(String, bool)>,
    token_offset: u8,
    wants_rows: bool,
    /// A list of a few values is made sooner than an array.
    as_lists: bool,
}

pub struct Gathered {
    pub wanted: Wanted,
    expected_rows: usize,
    pub len: usize,
    rows: Vec<u64>,
    faults: Vec<(usize, Fault)>,
    columns: Vec<(&'static str, Column)>,
    fields: Vec<(String, Words)>,
    /// The puzzles that have rules of their own, as constraint strings, with their columns and rows.
    variants: Vec<(&'static str, usize, String)>,
}

impl Gathered {
    pub fn new(options: &Options<'_>, expected_rows: usize) -> PyResult<Gathered> {
        let wanted = Wanted {
            grids: options.require("grids")?,
            token_offset: options.get("token_offset")?.unwrap_or(0),
            wants_rows: options.get("wants_rows")?.unwrap_or(false),
            as_lists: options.get("as_lists")?.unwrap_or(false),
        };
        Ok(wanted.gather(expected_rows))
    }

    pub fn append(&mut self, table: &Table, rows: Range<usize>) -> PyResult<()> {
        if self.columns.is_empty() {
            self.columns = table
                .columns
                .iter()
                .map(|(name, values)| Ok((*name, self.column_like(name, values)?)))
                .collect::<PyResult<_>>()?;
        }
        self.columns
            .iter_mut()
            .zip(&table.columns)
            .for_each(|((_, column), (_, values))| column.append(values, rows.clone()));
        for (name, values) in &table.fields {
            let known = self.fields.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
                self.fields.push((name.clone(), Words::default()));
                self.fields.len() - 1
            });
            if let (TableColumn::Texts(texts), (_, words)) = (values, &mut self.fields[known]) {
                words.codes.resize(self.len, 0);
                texts[rows.clone()].iter().for_each(|text| words.push(text.as_deref()));
            }
        }
        for (name, column) in
            table.columns.iter().filter(|(name, _)| self.wanted.grids.iter().any(|(own, _)| own == name))
        {
            let TableColumn::Grids(grids) = column else { continue };
            for (row, puzzle) in grids.variants().iter().filter(|(row, _)| rows.contains(row)) {
                self.variants.push((name, self.len + row - rows.start, puzzle.to_string()));
            }
        }
        let faults = table.faults.iter().filter(|(row, _)| rows.contains(row));
        self.faults.extend(faults.map(|&(row, fault)| (self.len + row - rows.start, fault)));
        self.len += rows.len();
        if self.wanted.wants_rows {
            self.rows.extend_from_slice(&table.rows[rows]);
        }
        Ok(())
    }

    fn column_like(&self, name: &str, values: &TableColumn) -> PyResult<Column> {
        Ok(match (values, self.wanted.grids.iter().find(|(own, _)| own == name)) {
            (TableColumn::Grids(grids), Some(&(_, as_numbers))) => Column::Grids(Grids::like(
                grids,
                self.expected_rows,
                as_numbers.then_some(self.wanted.token_offset),
            )?),
            (TableColumn::Statuses(_), _) => Column::Statuses(Vec::new()),
            (TableColumn::Integers(_), _) => Column::Integers(Vec::new()),
            (TableColumn::Flags(_), _) => Column::Flags(Vec::new()),
            (TableColumn::Ratings(_), _) => Column::Floats(Vec::new()),
            (TableColumn::Texts(_), _) => Column::Words(Words::default()),
            (TableColumn::Reasons(_), _) => Column::Audits(Vec::new()),
            _ => Column::Unwanted,
        })
    }

    /// The job's columns by name, with `len`, `rows`, `fields` and `errors`: each malformed row with its cause.
    pub fn into_dict(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let (dict, fields, as_lists) = (PyDict::new(py), PyDict::new(py), self.wanted.as_lists);
        for (name, column) in self.columns {
            dict.set_item(name, column.into_object(py, as_lists)?)?;
        }
        for (name, mut words) in self.fields {
            words.codes.resize(self.len, 0);
            fields.set_item(name, Column::Words(words).into_object(py, as_lists)?)?;
        }
        if self.wanted.wants_rows {
            dict.set_item(
                "rows",
                self.rows.into_iter().map(|row| row as i64).collect::<Vec<_>>().into_pyarray(py),
            )?;
        }
        let errors = PyDict::new(py);
        self.faults.into_iter().try_for_each(|(row, fault)| errors.set_item(row, describe(fault)))?;
        dict.set_item("errors", errors)?;
        if !self.variants.is_empty() {
            dict.set_item("variants", self.variants)?;
        }
        dict.set_item("fields", fields)?;
        dict.set_item("len", self.len)?;
        Ok(dict)
    }
}

impl Wanted {
    pub fn gather(self, expected_rows: usize) -> Gathered {
        Gathered {
            wanted: self,
            expected_rows,
            len: 0,
            rows: Vec::new(),
            faults: Vec::new(),
            columns: Vec::new(),
            fields: Vec::new(),
            variants: Vec::new(),
        }
    }
}

impl Column {
    fn append(&mut self, values: &TableColumn, rows: Range<usize>) {
        match (self, values) {
            (Column::Grids(all), TableColumn::Grids(grids)) => all.append(grids, rows),
            (Column::Statuses(all), TableColumn::Statuses(statuses)) => {
                all.extend(statuses[rows].iter().map(|&status| status as u8))
            }
            (Column::Integers(all), TableColumn::Integers(integers)) => {
                all.extend_from_slice(&integers[rows])
            }
            (Column::Flags(all), TableColumn::Flags(flags)) => all.extend_from_slice(&flags[rows]),
            (Column::Floats(all), TableColumn::Ratings(ratings)) => all
                .extend(ratings[rows].iter().map(|rating| rating.map_or(f64::NAN, |rating| rating.to_f64()))),
            (Column::Words(all), TableColumn::Texts(texts)) => {
                texts[rows].iter().for_each(|text| all.push(text.as_deref()))
            }
            (Column::Audits(all), TableColumn::Reasons(reasons)) => all.extend_from_slice(&reasons[rows]),
            _ => {}
        }
    }

    fn into_object(self, py: Python<'_>, as_lists: bool) -> PyResult<Bound<'_, PyAny>> {
        fn values<'py, T: numpy::Element + IntoPyObject<'py>>(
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
        match self {
            Column::Unwanted => Ok(py.None().into_bound(py)),
            Column::Grids(grids) => Bound::new(py, grids).map(Bound::into_any),
            Column::Statuses(codes) => values(py, codes, as_lists),
            Column::Integers(integers) => values(py, integers, as_lists),
            Column::Flags(flags) => values(py, flags, as_lists),
            Column::Floats(floats) => values(py, floats, as_lists),
            Column::Audits(audits) => {
                let (verdicts, codes) = verdicts(&audits);
                (verdicts, values(py, codes, as_lists)?).into_pyobject(py).map(Bound::into_any)
            }
            Column::Words(words) => {
                let (words, codes) = words.into_words();
                (words, values(py, codes, as_lists)?).into_pyobject(py).map(Bound::into_any)
            }
        }
    }
}

/// Each different audit's reasons and status, and its index for each row.
fn verdicts(audits: &[Option<Reasons>]) -> (Vec<(String, &'static str)>, Vec<u32>) {
    let mut distinct: Vec<Option<Reasons>> = Vec::new();
    let code = |audit: &Option<Reasons>| {
        distinct.iter().position(|known| known == audit).unwrap_or_else(|| {
            distinct.push(*audit);
            distinct.len() - 1
        }) as u32
    };
    let codes = audits.iter().map(code).collect();
    let verdict = |audit: Option<Reasons>| {
        let Some(reasons) = audit else { return (Status::Malformed.to_string(), Status::Malformed.as_str()) };
        let status = match reasons.iter().next() {
            Some(Reason::Multiple) => Status::Multiple,
            Some(Reason::Unsolvable) => Status::Unsolvable,
            Some(Reason::Unknown) => Status::Unknown,
            _ => Status::Unique,
        };
        (reasons.to_string(), status.as_str())
    };
    (distinct.into_iter().map(verdict).collect(), codes)
}
