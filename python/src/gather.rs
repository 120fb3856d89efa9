//! Joining the tables of a run into whole columns.

use std::ops::Range;

use gridmill::{Fault, Status, Table, TableColumn};
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::describe;
use crate::grids::Grids;
use crate::options::Options;
use crate::values::{Columns, Values, Words};
use crate::{groups, statuses};

/// A column of grids that the caller wants. Python passes it as a pair.
#[derive(Clone)]
struct WantedGrids {
    name: String,
    as_numbers: bool,
}

/// Which results the caller wants, and in what form.
#[derive(Clone)]
pub struct Wanted {
    grids: Vec<WantedGrids>,
    token_offset: u8,
    /// Whether the caller wants each row's position in the input.
    positions: bool,
    /// Whether numbers are returned as lists. For a few rows, a list is quicker to make than an array.
    as_lists: bool,
    /// The limit of `count`.
    limit: i64,
    group_of_row: Option<Vec<u32>>,
    /// Whether the puzzles come from `generate`, and so are known to be unique.
    pub are_generated: bool,
}

impl Wanted {
    pub fn new(options: &Options<'_>) -> PyResult<Wanted> {
        let grids: Vec<(String, bool)> = options.require("grids")?;
        let group_of_row: Option<PyReadonlyArray1<'_, u32>> = options.get("group_of_row")?;
        Ok(Wanted {
            grids: grids.into_iter().map(|(name, as_numbers)| WantedGrids { name, as_numbers }).collect(),
            token_offset: options.get("token_offset")?.unwrap_or(0),
            positions: options.flag("wants_rows")?,
            as_lists: options.flag("as_lists")?,
            limit: options.get("limit")?.unwrap_or(i64::MAX),
            group_of_row: group_of_row.map(|groups| groups.as_array().to_vec()),
            are_generated: false,
        })
    }

    fn grids_named(&self, name: &str) -> Option<&WantedGrids> {
        self.grids.iter().find(|grids| grids.name == name)
    }
}

/// A puzzle that has rules of its own, which its cells do not show. Python gets it as a tuple.
struct Variant {
    column: &'static str,
    row: usize,
    /// The puzzle as a text that holds its rules.
    text: String,
}

/// The results of a run so far.
pub struct Gathered {
    wanted: Wanted,
    expected_rows: usize,
    pub len: usize,
    /// Each row's position in the input.
    positions: Vec<i64>,
    /// The malformed rows, each with its cause.
    faults: Vec<(usize, Fault)>,
    columns: Columns,
    /// The input's other columns, each with its name.
    fields: Vec<(String, Words)>,
    variants: Vec<Variant>,
}

impl Gathered {
    pub fn new(wanted: Wanted, expected_rows: usize) -> Gathered {
        Gathered {
            wanted,
            expected_rows,
            len: 0,
            positions: Vec::new(),
            faults: Vec::new(),
            columns: Columns::default(),
            fields: Vec::new(),
            variants: Vec::new(),
        }
    }

    /// Adds some of a table's rows.
    pub fn append(&mut self, table: &Table, rows: Range<usize>) -> PyResult<()> {
        if self.columns.0.is_empty() {
            for (name, column) in &table.columns {
                let values = self.empty_values_like(name, column)?;
                self.columns.push(name, values);
            }
        }
        for ((_, values), (_, column)) in self.columns.0.iter_mut().zip(&table.columns) {
            values.append(column, rows.clone());
        }
        self.append_fields(table, &rows);
        self.append_variants(table, &rows);
        for &(row, fault) in table.faults.iter().filter(|(row, _)| rows.contains(row)) {
            self.faults.push((self.len + row - rows.start, fault));
        }
        self.len += rows.len();
        if self.wanted.positions {
            self.positions.extend(table.rows[rows].iter().map(|&position| position as i64));
        }
        Ok(())
    }

    fn empty_values_like(&self, name: &str, column: &TableColumn) -> PyResult<Values> {
        Ok(match column {
            TableColumn::Grids(grids) => match self.wanted.grids_named(name) {
                Some(wanted) => {
                    let token_offset = wanted.as_numbers.then_some(self.wanted.token_offset);
                    Values::Grids(Grids::like(grids, self.expected_rows, token_offset)?)
                }
                None => Values::Unwanted,
            },
            TableColumn::Statuses(_) => Values::Statuses(Vec::new()),
            TableColumn::Integers(_) => Values::Integers(Vec::new()),
            TableColumn::Flags(_) => Values::Flags(Vec::new()),
            TableColumn::Ratings(_) => Values::Floats(Vec::new()),
            TableColumn::Texts(_) => Values::Words(Words::default()),
            TableColumn::Reasons(_) => Values::Audits(Vec::new()),
            _ => Values::Unwanted,
        })
    }

    /// A field may be missing from some tables, as a rare JSON key is.
    fn append_fields(&mut self, table: &Table, rows: &Range<usize>) {
        for (name, column) in &table.fields {
            let index = self.fields.iter().position(|(known, _)| known == name).unwrap_or(self.fields.len());
            if index == self.fields.len() {
                self.fields.push((name.clone(), Words::default()));
            }
            if let TableColumn::Texts(texts) = column {
                let (_, words) = &mut self.fields[index];
                words.pad(self.len);
                words.extend(&texts[rows.clone()]);
            }
        }
    }

    fn append_variants(&mut self, table: &Table, rows: &Range<usize>) {
        for (name, column) in &table.columns {
            let TableColumn::Grids(grids) = column else { continue };
            if self.wanted.grids_named(name).is_none() {
                continue;
            }
            for (row, puzzle) in grids.variants().iter().filter(|(row, _)| rows.contains(row)) {
                let row = self.len + row - rows.start;
                self.variants.push(Variant { column: name, row, text: puzzle.to_string() });
            }
        }
    }

    /// Each row's status code, for a job whose tables have no statuses.
    fn derived_statuses(&self) -> Vec<u8> {
        let mut codes = match (self.columns.get("reasons"), self.columns.get("count")) {
            (Some(Values::Audits(audits)), _) => {
                audits.iter().map(|&audit| statuses::of_audit(audit) as u8).collect()
            }
            (_, Some(Values::Integers(counts))) => {
                counts.iter().map(|&count| statuses::of_count(count, self.wanted.limit) as u8).collect()
            }
            _ if self.wanted.are_generated => vec![Status::Unique as u8; self.len],
            _ => vec![statuses::OK; self.len],
        };
        if let Some(Values::Words(prompts)) = self.columns.get("prompt") {
            prompts.missing().for_each(|row| codes[row] = Status::Unknown as u8);
        }
        for &(row, _) in &self.faults {
            codes[row] = Status::Malformed as u8;
        }
        codes
    }

    /// Adds the columns that follow from the job's own: `status`, `passed` and `limit_reached`.
    fn add_derived_columns(&mut self) {
        if self.columns.get("status").is_none() {
            let codes = self.derived_statuses();
            self.columns.push("status", Values::Statuses(codes));
        }
        if let Some(Values::Audits(audits)) = self.columns.get("reasons") {
            let passed = audits.iter().map(|&audit| statuses::has_passed(audit)).collect();
            self.columns.push("passed", Values::Flags(passed));
        }
        if let Some(Values::Integers(counts)) = self.columns.get("count") {
            let reached = counts.iter().map(|&count| count == self.wanted.limit).collect();
            self.columns.push("limit_reached", Values::Flags(reached));
        }
    }

    /// A dictionary with each column under its name, and with `len`, `fields` and `errors`. It also has `rows`,
    /// `groups` and `variants` where they apply.
    pub fn into_dict(mut self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let as_lists = self.wanted.as_lists;
        let dict = PyDict::new(py);
        dict.set_item("len", self.len)?;
        if let Some(group_of_row) = &self.wanted.group_of_row {
            dict.set_item("groups", groups::totals(&self.columns, group_of_row)?)?;
        }
        self.add_derived_columns();
        for (name, values) in self.columns.0 {
            dict.set_item(name, values.into_object(py, as_lists)?)?;
        }
        if self.wanted.positions {
            dict.set_item("rows", self.positions.into_pyarray(py))?;
        }
        if !self.variants.is_empty() {
            let tuples = self.variants.into_iter().map(|Variant { column, row, text }| (column, row, text));
            dict.set_item("variants", tuples.collect::<Vec<_>>())?;
        }

        let fields = PyDict::new(py);
        for (name, mut words) in self.fields {
            words.pad(self.len);
            fields.set_item(name, Values::Words(words).into_object(py, as_lists)?)?;
        }
        dict.set_item("fields", fields)?;

        let errors = PyDict::new(py);
        for (row, fault) in self.faults {
            errors.set_item(row, describe(fault))?;
        }
        dict.set_item("errors", errors)?;
        Ok(dict)
    }
}
