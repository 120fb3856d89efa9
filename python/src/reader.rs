//! Reading a file in batches, a little ahead of the caller.

use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded, never};
use gridmill::{Cancel, Engine, Event, Table, Task};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::to_exception;
use crate::gather::{Gathered, Wanted};
use crate::options::Options;
use crate::run::SIGNAL_CHECK_INTERVAL;

/// A table whose rows before `next_row` were returned in an earlier batch.
struct PartlyTaken {
    table: Table,
    next_row: usize,
}

#[pyclass(module = "gridmill._native")]
pub struct Reader {
    tables: Receiver<Result<Table, gridmill::Error>>,
    current: Option<PartlyTaken>,
    wanted: Wanted,
    cancel: Cancel,
    thread: Option<JoinHandle<()>>,
    /// The process that started the thread. A forked child inherits the reader, but not its thread.
    process: u32,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(options: Options<'_>) -> PyResult<Reader> {
        let engine = Engine::new().with_threads(options.require("threads")?);
        let stream = options.file()?;
        let wanted = Wanted::new(&options)?;
        let inputs = options.inputs()?;
        let (sender, tables) = bounded(2);
        let cancel = engine.cancel().clone();
        // Sending fails only once the reader is closed.
        let read = move || {
            let outcome = engine.stream(&Task::Read, inputs, std::io::sink(), &stream, |event| {
                if let Event::Table { table, .. } = event {
                    let _ = sender.send(Ok(table.clone()));
                }
            });
            if let Err(error) = outcome {
                let _ = sender.send(Err(error));
            }
        };
        Ok(Reader {
            tables,
            current: None,
            wanted,
            cancel,
            process: std::process::id(),
            thread: Some(std::thread::Builder::new().spawn(read)?),
        })
    }

    /// Returns the next `rows` rows, or all that are left.
    fn take<'py>(&mut self, py: Python<'py>, rows: usize) -> PyResult<Bound<'py, PyDict>> {
        if self.process != std::process::id() {
            return Err(PyRuntimeError::new_err(
                "this iterator was started before a fork; call read_batches in the child",
            ));
        }
        let mut gathered = Gathered::new(self.wanted.clone(), 0);
        while gathered.len < rows {
            py.check_signals()?;
            let PartlyTaken { table, next_row: start } = match self.current.take() {
                Some(current) => current,
                None => match py.detach(|| self.tables.recv_timeout(SIGNAL_CHECK_INTERVAL)) {
                    Ok(table) => PartlyTaken { table: table.map_err(to_exception)?, next_row: 0 },
                    Err(RecvTimeoutError::Timeout) => continue,
                    Err(RecvTimeoutError::Disconnected) => break,
                },
            };
            let end = start + (rows - gathered.len).min(table.rows.len() - start);
            gathered.append(&table, start..end)?;
            if end < table.rows.len() {
                self.current = Some(PartlyTaken { table, next_row: end });
            }
        }
        gathered.into_dict(py)
    }

    /// Stops reading, and waits for the threads to end.
    fn close(&mut self, py: Python<'_>) {
        if self.process != std::process::id() {
            // The parent's threads may have held locks at the fork, so dropping these could wait for ever.
            std::mem::forget(std::mem::replace(&mut self.tables, never()));
            std::mem::forget(self.thread.take());
            return;
        }
        self.cancel.cancel();
        self.tables = never();
        py.detach(|| self.thread.take().map(JoinHandle::join));
    }
}
