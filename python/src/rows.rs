//! Jobs on rows that are in memory.

use std::io;

use gridmill::{FieldMeaning, Format, Grid, Input, Status, Task};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::column::{Column, NamedColumn};
use crate::gather::{Gathered, Wanted};
use crate::options::Options;
use crate::run::Call;

/// Whether a task takes a few microseconds for a 9x9 puzzle.
fn is_quick(task: &Task) -> bool {
    match task {
        Task::Shuffle(options) => options.copies <= 16,
        _ => matches!(task, Task::Solve(_) | Task::Check(_) | Task::Score(_) | Task::Canon | Task::Read),
    }
}

/// Reads an option that holds pairs of a name and a column.
fn named_columns(options: &Options<'_>, option: &str) -> PyResult<Vec<NamedColumn>> {
    let pairs: Vec<(String, Bound<'_, PyAny>)> = options.get(option)?.unwrap_or_default();
    let mut columns = Vec::new();
    for (name, rows) in pairs {
        columns.push(NamedColumn { name, column: Column::new(&rows, options)? });
    }
    Ok(columns)
}

/// Runs a task on some rows. `against` has the puzzles that `dedup` compares them with.
#[pyfunction]
pub fn run_task<'py>(
    name: &str,
    puzzles: &Bound<'py, PyAny>,
    answers: Option<&Bound<'py, PyAny>>,
    against: Option<&Bound<'py, PyAny>>,
    options: Options<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let py = puzzles.py();
    let mut task = options.task(name)?;
    let mut stream = options.stream()?;

    let puzzles = Column::new(puzzles, &options)?;
    stream.read.column = Some(gridmill::Column::Number(1));
    let mut others = Vec::new();
    if let Some(answers) = answers {
        others.push(NamedColumn { name: "answers".into(), column: Column::new(answers, &options)? });
        stream.read.answer = Some(gridmill::Column::Number(2));
    }
    let fields = named_columns(&options, "fields")?;
    let may_have_rules = fields.iter().any(|field| FieldMeaning::of(&field.name).is_some());
    others.extend(fields);
    if let (Task::Dedup(dedup), Some(rows)) = (&mut task, against) {
        let fields = named_columns(&options, "against_fields")?;
        dedup.against_rows = Some(Column::new(rows, &options)?.into_rows(fields)?);
    }

    let is_classic = stream.read.rules.is_empty() && !may_have_rules;
    let mut call = Call::new(&options, Some(puzzles.rows()))?;
    if is_classic && is_quick(&task) && puzzles.is_small() {
        call.stay_on_this_thread();
    }

    let expected_rows = puzzles.rows().saturating_mul(options.get("rows_of_each")?.unwrap_or(1));
    let inputs = [Input::arrow("", puzzles.into_rows(others)?)];
    let gathered = Gathered::new(Wanted::new(&options)?, expected_rows);
    let draws = options.flag("draws")?;
    if draws {
        stream.write.format = Some(Format::Svg);
    }
    let mut picture = Vec::new();
    let columns = call
        .run(py, gathered, |engine, observe| engine.stream(&task, inputs, &mut picture, &stream, observe))?;
    if draws {
        columns.set_item("picture", String::from_utf8_lossy(&picture))?;
    }
    Ok(columns)
}

/// Solves one 9x9 puzzle in the usual spelling, without the cost of starting a run. Gives nothing unless the text is
/// such a puzzle and has exactly one solution.
#[pyfunction]
pub fn unique_solution(text: &Bound<'_, PyString>) -> Option<String> {
    let text = text.to_cow().ok()?;
    // With zeros and no nine, the digits may be 0 to 8.
    let may_count_from_zero = text.contains('0') && !text.contains('9');
    if text.len() != 81
        || may_count_from_zero
        || !text.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit())
    {
        return None;
    }
    let answer = gridmill::solve(&Grid::from_ascii(text.as_bytes()).ok()?);
    if answer.status() != Status::Unique {
        return None;
    }
    Some(answer.solution()?.to_string())
}

/// Generates `count` puzzles with their solutions.
#[pyfunction]
pub fn generate<'py>(py: Python<'py>, count: usize, options: Options<'py>) -> PyResult<Bound<'py, PyDict>> {
    let request = options.generate()?;
    let stream = options.stream()?;
    let mut wanted = Wanted::new(&options)?;
    wanted.are_generated = true;
    Call::new(&options, Some(count))?.run(py, Gathered::new(wanted, count), |engine, observe| {
        engine.stream_generated(count as u64, &request, io::sink(), &stream, observe)
    })
}
