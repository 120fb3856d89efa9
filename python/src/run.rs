//! Running a job without the GIL, while still answering Ctrl-C.

use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crossbeam_channel::{RecvTimeoutError, bounded};
use gridmill::{Effort, Engine, Error, Event, Printable, SlowRecord, Stats};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::to_exception;
use crate::gather::Gathered;
use crate::groups::Shares;
use crate::options::Options;

pub const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// How one call from Python is run, and what it reports besides its columns.
pub struct Call {
    threads: usize,
    effort: Effort,
    stays_on_this_thread: bool,
    /// Whether to report the boxes and the alphabet that the input was read with.
    wants_reading: bool,
    wants_stats: bool,
    /// The number of rows, if it is known in advance.
    total: Option<usize>,
    /// A function that is called now and then with the number of finished rows and `total`.
    progress: Option<Py<PyAny>>,
}

/// What the events of a run say that Python warns about.
#[derive(Default)]
struct Warnings {
    /// The malformed rows of `against`.
    malformed_in_files: u64,
    /// The first field that may hold rules which cannot be read.
    unknown_field: Option<String>,
    /// The puzzles that needed more than the effort.
    past_effort: u64,
}

impl Call {
    pub fn new(options: &Options<'_>, total: Option<usize>) -> PyResult<Call> {
        Ok(Call {
            threads: options.require("threads")?,
            effort: match options.get::<String>("effort")? {
                Some(text) => {
                    text.parse().map_err(|error| PyValueError::new_err(format!("effort: {error}")))?
                }
                None => Effort::default(),
            },
            stays_on_this_thread: false,
            wants_reading: options.flag("wants_reading")?,
            wants_stats: options.flag("wants_stats")?,
            total,
            progress: options.get("progress")?,
        })
    }

    /// Makes the call keep the GIL and start no thread. This suits one that ends sooner than a thread could start.
    pub fn stay_on_this_thread(&mut self) {
        self.threads = 1;
        self.stays_on_this_thread = true;
    }

    /// Runs `job` and returns its columns.
    ///
    /// Every call has an engine of its own, so no thread outlives it and a forked child finds nothing stale.
    pub fn run<'py>(
        self,
        py: Python<'py>,
        mut gathered: Gathered,
        job: impl FnOnce(&Engine, &mut dyn FnMut(Event<'_>)) -> Result<Stats, Error> + Send,
    ) -> PyResult<Bound<'py, PyDict>> {
        let engine = Engine::new()
            .with_threads(self.threads)
            .with_effort(self.effort)
            .with_slow_report(name_slow_record);
        let cancel = engine.cancel().clone();
        let rows_done = AtomicU64::new(0);
        let mut warnings = Warnings::default();

        let work = || {
            // The engine is dropped here, so that its threads end while the GIL is still released.
            let engine = engine;
            let mut failure = None;
            let outcome = job(&engine, &mut |event| match event {
                Event::Table { table, .. } if failure.is_none() => {
                    if let Err(error) = gathered.append(table, 0..table.rows.len()) {
                        failure = Some(error);
                        engine.cancel().cancel();
                    }
                }
                Event::Unknown { field, .. } if warnings.unknown_field.is_none() => {
                    warnings.unknown_field = Some(field.to_string());
                }
                Event::PastEffort { .. } => warnings.past_effort += 1,
                // Only the rows that the caller passed as the puzzles come from an input with no name.
                Event::Malformed { file, .. } if !file.is_empty() => warnings.malformed_in_files += 1,
                Event::Progress { counts, .. } => rows_done.store(counts.puzzles, Ordering::Relaxed),
                _ => {}
            });
            match failure {
                Some(error) => Err(error),
                None => outcome.map_err(to_exception),
            }
        };
        let check = || {
            let outcome = Python::attach(|py| {
                py.check_signals()?;
                self.report_progress(py, &rows_done)
            });
            if outcome.is_err() {
                cancel.cancel();
            }
            outcome
        };
        let stats = if self.stays_on_this_thread { work()? } else { py.detach(|| watch(work, check))? };
        self.report_progress(py, &rows_done)?;

        let dict = gathered.into_dict(py)?;
        dict.set_item("malformed_in_files", warnings.malformed_in_files)?;
        dict.set_item("unknown_field", warnings.unknown_field)?;
        dict.set_item("past_effort", warnings.past_effort)?;
        self.add_figures(&dict, &stats)?;
        Ok(dict)
    }

    fn report_progress(&self, py: Python<'_>, rows_done: &AtomicU64) -> PyResult<()> {
        if let Some(show) = &self.progress {
            show.call1(py, (rows_done.load(Ordering::Relaxed), self.total))?;
        }
        Ok(())
    }

    fn add_figures(&self, dict: &Bound<'_, PyDict>, stats: &Stats) -> PyResult<()> {
        dict.set_item("shares", Shares::of(&stats.counts))?;
        if self.wants_stats {
            dict.set_item("stats", stats.to_json())?;
        }
        if self.wants_reading
            && let Some(input) = stats.inputs.first()
        {
            let boxes = if input.mixed_sizes { None } else { Some(input.shape.to_string()) };
            dict.set_item("reading", (boxes, input.alphabet.to_string()))?;
        }
        Ok(())
    }
}

/// Writes to the process's standard error, because a worker must not wait for the GIL.
fn name_slow_record(SlowRecord { file, line, .. }: SlowRecord<'_>) {
    // Only the rows that the caller passed come from an input with no name. Python counts those from 0.
    let place =
        if file.is_empty() { format!("row {}", line - 1) } else { format!("{}:{line}", Printable(file)) };
    let _ =
        writeln!(std::io::stderr(), "gridmill: {place}: this puzzle is slow, and is still being searched");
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
