//! Running a job without the GIL, while still answering Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use gridmill::{Engine, Error, Solver};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::grids::{GridWriter, Grids};
use crate::rows::{Batch, Column};

const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// Runs `work` on another thread while this one watches for signals. Every call has an engine of its
/// own, so no thread outlives it and a forked child finds nothing stale.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Engine) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let engine = &Engine::new().with_threads(threads);
    py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            std::thread::Builder::new().spawn_scoped(scope, move || sender.send(work(engine)).is_ok())?;
            loop {
                match receiver.recv_timeout(SIGNAL_CHECK_INTERVAL) {
                    Ok(Ok(result)) => return Ok(result),
                    Ok(Err(Error::Options(cause))) => return Err(PyValueError::new_err(cause)),
                    Ok(Err(error)) => return Err(PyRuntimeError::new_err(error.to_string())),
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("a worker failed"));
                    }
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| engine.cancel().cancel())?;
                    }
                }
            }
        })
    })
}

/// Runs a job that gives one value and `grids_per_row` grids for each row. Workers convert their own
/// rows, in and out, while those are in the cache.
pub fn map_batches<T: Send + Copy>(
    py: Python<'_>,
    column: &Column<'_>,
    threads: usize,
    grids_per_row: usize,
    job: impl Fn(&Solver, Batch, &mut GridWriter<'_>) -> Vec<T> + Sync,
) -> PyResult<(Grids, Vec<T>)> {
    let rows = column.rows()?;
    let mut grids = Grids::new(rows.len().saturating_mul(grids_per_row), column.spelling())?;

    let values = interruptible(py, threads, |engine| {
        let size = engine.batch_size(rows.len());
        let mut writers = grids.writers(size * grids_per_row);
        let batches = (0..rows.len()).step_by(size).map(|start| (start, writers.next().unwrap_or_default()));
        engine.map(batches.collect(), |solver, (start, mut writer)| {
            job(solver, rows.batch(start..rows.len().min(start + size)), &mut writer)
        })
    })?;
    Ok((grids, values.concat()))
}
