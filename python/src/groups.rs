//! The totals of `check` and `score` for each value of the column `group_by`.
//!
//! The library's own groups are keyed by text, and those of `score` do not count failures. A Python label may be any
//! object, so Python numbers the labels, and the rows are added to one [`Counts`] for each number here.

use gridmill::Counts;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::statuses::has_passed;
use crate::values::{Columns, Values};

/// The shares of right answers and cells. Python gets them as a dictionary.
#[derive(IntoPyObject)]
pub struct Shares {
    valid_answer_share: Option<f64>,
    kept_givens_share: Option<f64>,
    blank_accuracy: Option<f64>,
}

impl Shares {
    pub fn of(counts: &Counts) -> Shares {
        Shares {
            valid_answer_share: counts.valid_answer_share(),
            kept_givens_share: counts.kept_givens_share(),
            blank_accuracy: counts.blank_accuracy(),
        }
    }
}

/// The totals of one group. Python gets them as a dictionary.
#[derive(IntoPyObject)]
pub struct Group {
    rows: u64,
    passed: u64,
    shares: Shares,
}

/// The totals of each group. `group_of_row` numbers the groups from 0.
pub fn totals(columns: &Columns, group_of_row: &[u32]) -> PyResult<Vec<Group>> {
    let audits = match columns.get("reasons") {
        Some(Values::Audits(audits)) => &audits[..],
        _ => &[],
    };
    if group_of_row.len() != audits.len() {
        let rows = audits.len();
        return Err(PyValueError::new_err(format!(
            "group_by must have one value for each of the {rows} rows"
        )));
    }
    let valid = match columns.get("valid") {
        Some(Values::Flags(valid)) => &valid[..],
        _ => &[],
    };
    let givens = columns.integers("givens");
    let givens_kept = columns.integers("givens_kept");
    let blanks = columns.integers("blanks");
    let blanks_correct = columns.integers("blanks_correct");

    let groups = group_of_row.iter().max().map_or(0, |&last| last as usize + 1);
    let mut totals = vec![Counts::default(); groups];
    for (row, &group) in group_of_row.iter().enumerate() {
        let counts = &mut totals[group as usize];
        counts.puzzles += 1;
        counts.failed += u64::from(!has_passed(audits[row]));
        // The scores of a row are all -1 if its answer got no verdict.
        if givens.get(row).is_some_and(|&givens| givens >= 0) {
            counts.answers += 1;
            counts.valid_answers += u64::from(valid[row]);
            counts.givens += givens[row] as u64;
            counts.givens_kept += givens_kept[row] as u64;
            counts.blanks += blanks[row] as u64;
            counts.blanks_correct += blanks_correct[row] as u64;
        }
    }
    let group = |counts: &Counts| Group {
        rows: counts.puzzles,
        passed: counts.puzzles - counts.failed,
        shares: Shares::of(counts),
    };
    Ok(totals.iter().map(group).collect())
}
