//! Jobs on files, folders and patterns.

use std::io;
use std::path::{Path, PathBuf};

use gridmill::cli::Draft;
use gridmill::{Input, Task, WriteOptions};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::to_exception;
use crate::gather::{Gathered, Wanted};
use crate::options::Options;
use crate::run::Call;

/// Runs a task that writes nothing, such as `describe`.
#[pyfunction]
pub fn run_on_files<'py>(py: Python<'py>, name: &str, options: Options<'py>) -> PyResult<Bound<'py, PyDict>> {
    let task = options.task(name)?;
    let stream = options.file()?;
    let inputs = options.inputs()?;
    let gathered = Gathered::new(Wanted::new(&options)?, 0);
    Call::new(&options, None)?
        .run(py, gathered, |engine, observe| engine.stream(&task, inputs, io::sink(), &stream, observe))
}

/// Writes the records of the inputs to `target`. If the run fails or is interrupted, the target stays as it was.
#[pyfunction]
pub fn convert<'py>(py: Python<'py>, target: PathBuf, options: Options<'py>) -> PyResult<Bound<'py, PyDict>> {
    let mut stream = options.file()?;
    let inputs = options.inputs()?;
    check_target(&inputs, &target)?;
    let mut write = WriteOptions::for_file(&target, None).map_err(to_exception)?;
    write.with_filename = stream.write.with_filename;
    write.token_offset = stream.read.token_offset;
    stream.write = write;

    let name_target =
        |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", target.display()));
    let draft = Draft::beside(&target).map_err(name_target)?;
    let gathered = Gathered::new(Wanted::new(&options)?, 0);
    let columns = Call::new(&options, None)?.run(py, gathered, |engine, observe| {
        engine.stream(&Task::Convert, inputs, draft.file(), &stream, observe)
    })?;
    py.detach(|| draft.commit()).map_err(name_target)?;
    Ok(columns)
}

/// Refuses a target that is a pipe or a device, or that is one of the inputs by whichever path or link.
fn check_target(inputs: &[Input<'_>], target: &Path) -> PyResult<()> {
    if !target.exists() || target.is_dir() {
        return Ok(());
    }
    if !target.is_file() {
        return Err(PyValueError::new_err(format!("{} is not a regular file", target.display())));
    }
    // Comparing opens both files, and opening a named pipe would wait for its other end.
    let is_target = |path: &&Path| path.is_file() && same_file::is_same_file(path, target).unwrap_or(false);
    match inputs.iter().filter_map(Input::path).find(is_target) {
        Some(path) => {
            Err(PyValueError::new_err(format!("{} is also an input; write to another file", path.display())))
        }
        None => Ok(()),
    }
}
