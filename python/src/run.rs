//! Running a job without the GIL, while still answering Ctrl-C.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crossbeam_channel::{RecvTimeoutError, bounded};
use gridmill::{Engine, Error, Event, Stats};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::to_exception;
use crate::gather::Gathered;
use crate::options::Options;

pub const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

pub struct Call {
    threads: usize,
    is_brief: bool,
    wants_reading: bool,
    wants_stats: bool,
    total: Option<usize>,
    /// Is called now and then with the rows that are done, and their total.
    progress: Option<Py<PyAny>>,
}

impl Call {
    pub fn new(options: &Options<'_>, total: Option<usize>, is_brief: bool) -> PyResult<Call> {
        let threads = if is_brief { 1 } else { options.require("threads")? };
        let wants_reading = options.get("wants_reading")?.unwrap_or(false);
        let wants_stats = options.get("wants_stats")?.unwrap_or(false);
        Ok(Call { threads, is_brief, wants_reading, wants_stats, total, progress: options.get("progress")? })
    }

    /// Every call has an engine of its own, so no thread outlives it and a forked child finds nothing stale.
    pub fn run<'py>(
        self,
        py: Python<'py>,
        mut gathered: Gathered,
        work: impl FnOnce(&Engine, &mut dyn FnMut(Event<'_>)) -> Result<Stats, Error> + Send,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (engine, done) = (Engine::new().with_threads(self.threads), &AtomicU64::new(0));
        let Call { wants_reading, wants_stats, .. } = self;
        let (cancel, into) = (engine.cancel().clone(), &mut gathered);
        let malformed_in_files = &AtomicU64::new(0);
        let unknown_field = &OnceLock::new();
        let work = move || {
            let mut failure = None;
            let stats = work(&engine, &mut |event| match event {
                Event::Table { table, .. } if failure.is_none() => {
                    failure = into
                        .append(table, 0..table.rows.len())
                        .inspect_err(|_| engine.cancel().cancel())
                        .err();
                }
                Event::Unknown { field, .. } => _ = unknown_field.get_or_init(|| field.to_string()),
                Event::Malformed { file, .. } if !file.is_empty() => {
                    malformed_in_files.fetch_add(1, Ordering::Relaxed);
                }
                Event::Progress { counts, .. } => done.store(counts.puzzles, Ordering::Relaxed),
                _ => {}
            });
            failure.map_or(stats.map_err(to_exception), Err)
        };
        let report = |py: Python<'_>| {
            self.progress
                .iter()
                .try_for_each(|show| show.call1(py, (done.load(Ordering::Relaxed), self.total)).map(drop))
        };
        let stats = match self.is_brief {
            true => work(),
            false => py.detach(|| {
                watch(work, || {
                    Python::attach(|py| py.check_signals().and_then(|()| report(py)))
                        .inspect_err(|_| cancel.cancel())
                })
            }),
        }?;
        report(py)?;
        let dict = gathered.into_dict(py)?;
        dict.set_item(
            "shares",
            (
                stats.counts.valid_answer_share(),
                stats.counts.kept_givens_share(),
                stats.counts.blank_accuracy(),
            ),
        )?;
        dict.set_item("malformed_in_files", malformed_in_files.load(Ordering::Relaxed))?;
        dict.set_item("unknown_field", unknown_field.get())?;
        if wants_stats {
            dict.set_item("stats", stats.to_json())?;
        }
        if let Some(input) = stats.inputs.first().filter(|_| wants_reading) {
            dict.set_item(
                "reading",
                ((!input.mixed_sizes).then(|| input.shape.to_string()), input.alphabet.to_string()),
            )?;
        }
        Ok(dict)
    }
}

/// Runs `work` on another thread, and `check` on this one until either fails or the work is done.
fn watch(work: impl FnOnce() -> PyResult<Stats> + Send, check: impl Fn() -> PyResult<()>) -> PyResult<Stats> {
    std::thread::scope(|scope| {
        let (sender, receiver) = bounded(1);
        let worker = std::thread::Builder::new().spawn_scoped(scope, move || drop(sender.send(work())))?;
        let outcome = loop {
            match receiver.recv_timeout(SIGNAL_CHECK_INTERVAL) {
                Ok(outcome) => break outcome,
                Err(RecvTimeoutError::Disconnected) => break Err(PyRuntimeError::new_err("a worker failed")),
                Err(RecvTimeoutError::Timeout) => {
                    if let Err(error) = check() {
                        break Err(error);
                    }
                }
            }
        };
        // A panic has been reported above.
        let _ = worker.join();
        outcome
    })
}
