//! The native half of the Python package: columns in, one of the library's jobs, columns out.
//! The Python half puts results back into the caller's kind of container.

mod arrays;
mod arrow;
mod gather;
mod grids;
mod list;
mod memory;
mod options;
mod reader;
mod run;

use std::ffi::OsString;
use std::sync::Arc;

use gridmill::{GridColumn, Input};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use gather::Gathered;
use options::Options;
use run::Call;

/// What the Python half passes for a column: a contiguous array with a grid in each row, a list, or Arrow data.
fn column(rows: &Bound<'_, PyAny>, options: &Options<'_>) -> PyResult<Arc<dyn GridColumn>> {
    match rows.cast::<PyList>() {
        Ok(list) => list::column(list, &options.require("spell")?),
        Err(_) => arrays::column(rows).map_or_else(|| arrow::column(rows.extract()?), Ok),
    }
}

/// Runs a task on some rows, after any that they are compared with.
#[pyfunction]
fn run_task<'py>(
    name: &str,
    puzzles: &Bound<'py, PyAny>,
    answers: Option<&Bound<'py, PyAny>>,
    against: Vec<Bound<'py, PyAny>>,
    options: Options<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, task, stream) = (puzzles.py(), options.task(name)?, options.stream()?);
    let (puzzles, answers) =
        (column(puzzles, &options)?, answers.map(|answers| column(answers, &options)).transpose()?);
    let mut inputs = Vec::new();
    for rows in &against {
        inputs.push(Input::memory(run::AGAINST, column(rows, &options)?, None));
    }
    let is_brief = against.is_empty() && run::is_brief(&task, &*puzzles);
    let rows = puzzles.rows().saturating_mul(options.get("copies")?.unwrap_or(1));
    let call = Call::new(&options, Some(puzzles.rows()), is_brief)?;
    inputs.push(Input::memory("", puzzles, answers));
    call.run(py, Gathered::new(&options, rows)?, |engine, observe| {
        engine.stream(&task, inputs, std::io::sink(), &stream, observe)
    })
}

#[pyfunction]
fn generate<'py>(py: Python<'py>, count: usize, options: Options<'py>) -> PyResult<Bound<'py, PyDict>> {
    let (wanted, stream) = (options.generate()?, options.stream()?);
    Call::new(&options, Some(count), false)?.run(py, Gathered::new(&options, count)?, |engine, observe| {
        engine.stream_generated(count as u64, &wanted, std::io::sink(), &stream, observe)
    })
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
    use super::{command, generate, grids::Grids, reader::Reader, run_task};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add(
            "STATUSES",
            gridmill::Status::ALL.iter().map(|status| status.as_str()).collect::<Vec<_>>(),
        )?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
