//! The native half of the Python package. It takes columns, runs one of the library's jobs, and returns columns.
//! The Python half puts those back into the caller's kind of container.

mod arrays;
mod column;
mod errors;
mod fields;
mod files;
mod gather;
mod grids;
mod groups;
mod list;
mod memory;
mod options;
mod reader;
mod rows;
mod run;
mod statuses;
mod values;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `gridmill` command, and gives its exit status.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| gridmill::cli::run(arguments))
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        command,
        fields::{meaning_of, refuse_unnamed_layouts},
        files::{convert, run_on_files},
        grids::Grids,
        reader::Reader,
        rows::{generate, run_task, unique_solution},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("STATUSES", super::statuses::names())?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
