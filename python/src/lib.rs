//! The native half of the Python package: columns in, one of the library's jobs, columns out.
//! The Python half puts results back into the caller's kind of container.

mod arrays;
mod column;
mod errors;
mod gather;
mod grids;
mod list;
mod memory;
mod options;
mod reader;
mod run;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridmill::{FieldMeaning, Format, Input, Task, WriteOptions};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use column::Column;
use gather::Gathered;
use options::Options;
use run::Call;

/// Whether a task takes a few microseconds for a 9x9 puzzle.
fn is_quick(task: &Task) -> bool {
    match task {
        Task::Shuffle(options) => options.copies <= 16,
        _ => matches!(task, Task::Solve(_) | Task::Check(_) | Task::Score(_) | Task::Canon | Task::Read),
    }
}

/// Runs a task on some rows. `against` has the rows that `dedup` compares them with.
#[pyfunction]
fn run_task<'py>(
    name: &str,
    puzzles: &Bound<'py, PyAny>,
    answers: Option<&Bound<'py, PyAny>>,
    against: Option<&Bound<'py, PyAny>>,
    options: Options<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let py = puzzles.py();
    let mut task = options.task(name)?;
    let mut stream = options.stream()?;
    let (puzzles, answers) =
        (Column::new(puzzles, &options)?, answers.map(|rows| Column::new(rows, &options)).transpose()?);
    stream.read.column = Some(gridmill::Column::Number(1));
    stream.read.answer = answers.is_some().then_some(gridmill::Column::Number(2));
    if let (Task::Dedup(dedup), Some(rows)) = (&mut task, against) {
        dedup.against_rows = Some(Column::new(rows, &options)?.into_rows(Vec::new())?);
    }
    let mut others = Vec::from_iter(answers.map(|answers| ("answers".to_string(), answers)));
    let fields: Vec<(String, Bound<'py, PyAny>)> = options.get("fields")?.unwrap_or_default();
    let is_classic =
        fields.iter().all(|(name, _)| FieldMeaning::of(name).is_none()) && stream.read.rules.is_empty();
    for (name, rows) in fields {
        others.push((name, Column::new(&rows, &options)?));
    }
    // Such a call is over sooner than a thread could start.
    let is_brief = is_classic && is_quick(&task) && puzzles.is_small();
    let rows = puzzles.rows().saturating_mul(options.get("rows_of_each")?.unwrap_or(1));
    let call = Call::new(&options, Some(puzzles.rows()), is_brief)?;
    let inputs = [Input::arrow("", puzzles.into_rows(others)?)];
    let (mut picture, draws) = (Vec::new(), options.get("draws")?.unwrap_or(false));
    if draws {
        stream.write.format = Some(Format::Svg);
    }
    let columns = call.run(py, Gathered::new(&options, rows)?, |engine, observe| {
        engine.stream(&task, inputs, &mut picture, &stream, observe)
    })?;
    if draws {
        columns.set_item("picture", String::from_utf8_lossy(&picture))?;
    }
    Ok(columns)
}

/// Runs a task on files. Its output, if it has one, is written to a `draft` of the `target`.
#[pyfunction]
fn run_on_files<'py>(
    py: Python<'py>,
    name: &str,
    draft_and_target: Option<(PathBuf, PathBuf)>,
    options: Options<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let (task, mut stream) = (options.task(name)?, options.file()?);
    let inputs = options.inputs()?;
    let mut output: Box<dyn Write + Send> = Box::new(io::sink());
    if let Some((draft, target)) = draft_and_target {
        refuse_to_overwrite(&inputs, &target)?;
        let with_filename = stream.write.with_filename;
        stream.write = WriteOptions::for_file(&target, None).map_err(errors::to_exception)?;
        (stream.write.with_filename, stream.write.token_offset) = (with_filename, stream.read.token_offset);
        output = Box::new(File::create_new(draft)?);
    }
    Call::new(&options, None, false)?.run(py, Gathered::new(&options, 0)?, |engine, observe| {
        engine.stream(&task, inputs, output, &stream, observe)
    })
}

/// Refuses a target that is one of the inputs, by whichever path or link.
fn refuse_to_overwrite(inputs: &[Input<'_>], target: &Path) -> PyResult<()> {
    // Comparing opens both files, which for a named pipe would wait for its other end.
    let is_target = |path: &&Path| {
        path.is_file() && target.is_file() && same_file::is_same_file(path, target).unwrap_or(false)
    };
    match inputs.iter().filter_map(Input::path).find(is_target) {
        Some(path) => {
            Err(PyValueError::new_err(format!("{} is also an input; write to another file", path.display())))
        }
        None => Ok(()),
    }
}

#[pyfunction]
fn generate<'py>(py: Python<'py>, count: usize, options: Options<'py>) -> PyResult<Bound<'py, PyDict>> {
    let (wanted, stream) = (options.generate()?, options.stream()?);
    Call::new(&options, Some(count), false)?.run(py, Gathered::new(&options, count)?, |engine, observe| {
        engine.stream_generated(count as u64, &wanted, io::sink(), &stream, observe)
    })
}

/// Says `rules` or `label` if a column with this name may hold a puzzle's rules or its solution.
#[pyfunction]
fn meaning_of(name: &str) -> Option<&'static str> {
    FieldMeaning::of(name).map(|meaning| if meaning == FieldMeaning::Label { "label" } else { "rules" })
}

/// Runs the `gridmill` command, and gives its exit status.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| gridmill::cli::run(arguments))
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{command, generate, grids::Grids, meaning_of, reader::Reader, run_on_files, run_task};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add(
            "STATUSES",
            gridmill::Status::ALL.iter().map(|status| status.as_str()).collect::<Vec<_>>(),
        )?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
