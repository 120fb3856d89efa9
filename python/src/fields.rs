//! What the library makes of the columns that stand beside the puzzles.

use std::io;
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch, StringArray};
use gridmill::{Engine, Error, FieldMeaning, Format, Input, Refusal, StreamOptions, Task};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Says `rules` or `label` if a column with this name may hold a puzzle's rules or its solution.
#[pyfunction]
pub fn meaning_of(name: &str) -> Option<&'static str> {
    FieldMeaning::of(name).map(|meaning| if meaning == FieldMeaning::Label { "label" } else { "rules" })
}

/// Raises `ValueError` if the command would stop on these first rows of a table, because a column looks like
/// regions or cages and its name does not say so.
///
/// The library makes that check only while it is free to choose the puzzles' column. A call from Python always
/// names that column, so the check needs a small run of its own.
#[pyfunction]
pub fn refuse_unnamed_layouts(sample: Vec<(String, Vec<String>)>) -> PyResult<()> {
    let arrays =
        sample.iter().map(|(name, texts)| (name, Arc::new(StringArray::from_iter_values(texts)) as ArrayRef));
    let rows =
        RecordBatch::try_from_iter(arrays).map_err(|error| PyValueError::new_err(error.to_string()))?;
    let mut options = StreamOptions::default();
    options.write.format = Some(Format::Memory);
    let engine = Engine::new().with_threads(1);
    let outcome = engine.stream(&Task::Read, [Input::arrow("", vec![rows])], io::sink(), &options, |_| {});

    let message = match outcome {
        Err(Error::Refused { cause: Refusal::UnnamedRegions(number), .. }) => {
            let name = sample.get(number - 1).map_or("", |(name, _)| name.as_str());
            format!(
                "the column '{name}' looks like the regions of jigsaws; \
                 pass it with the keyword regions, or leave it out if it is something else"
            )
        }
        Err(Error::Refused { cause: cause @ Refusal::UnnamedCages(_), .. }) => cause.to_string(),
        // Any other complaint is about finding puzzles, which these columns need not have.
        _ => return Ok(()),
    };
    Err(PyValueError::new_err(message))
}
