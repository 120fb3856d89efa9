//! The native half of the Python package: rows in, a job on every core, grids and codes out.
//! The Python half puts results back into the caller's kind of container.

mod grids;
mod memory;
mod rows;
mod run;

use gridmill::{
    Answer, CheckOptions, Counts, GenerateOptions, Grid, Mode, Reason, Shuffle, Status, Symmetry,
};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use grids::{Grids, Spelling};
use rows::Column;
use run::{interruptible, map_batches};

/// One number for each row: by default a status, as an index into `STATUSES`.
type Codes<'py, T = u8> = Bound<'py, PyArray1<T>>;

fn code(readable: bool, status: Status) -> u8 {
    (if readable { status } else { Status::Malformed }) as u8
}

#[pyfunction]
fn solve<'py>(
    py: Python<'py>,
    puzzles: Column<'py>,
    threads: usize,
    first: bool,
    smallest: bool,
) -> PyResult<(Grids, Codes<'py>)> {
    let mode = match (first, smallest) {
        (true, true) => return Err(PyValueError::new_err("first and smallest exclude each other")),
        (true, _) => Mode::First,
        (_, true) => Mode::Smallest,
        _ => Mode::Prove,
    };
    let (grids, codes) = map_batches(py, &puzzles, threads, 1, |solver, batch, out| {
        let mut answers = vec![Answer::default(); batch.puzzles.len()];
        solver.solve_batch(&batch.puzzles, mode, &mut answers);
        answers.iter().for_each(|answer| out.push(answer.solution()));
        answers.iter().zip(batch.readable).map(|(answer, readable)| code(readable, answer.status())).collect()
    })?;
    Ok((grids, codes.into_pyarray(py)))
}

/// A malformed row counts -1.
#[pyfunction]
fn count<'py>(
    py: Python<'py>,
    puzzles: Column<'py>,
    threads: usize,
    limit: i64,
) -> PyResult<Codes<'py, i64>> {
    let (_, counts) = map_batches(py, &puzzles, threads, 0, |solver, batch, _| {
        let counts = solver.count(&batch.puzzles, limit as u64).into_iter().zip(batch.readable);
        counts.map(|(count, readable)| if readable { count as i64 } else { -1 }).collect()
    })?;
    Ok(counts.into_pyarray(py))
}

/// Returns statuses, each row's set of `REASONS` as bits, and the three scores.
#[pyfunction]
fn check<'py>(
    py: Python<'py>,
    puzzles: Column<'py>,
    answers: Option<Column<'py>>,
    threads: usize,
    minimal: bool,
) -> PyResult<(Codes<'py>, Codes<'py>, [Option<f64>; 3])> {
    let answers = answers.as_ref().map(Column::rows).transpose()?;
    if answers
        .as_ref()
        .is_some_and(|answers| Some(answers.len()) != puzzles.rows().ok().map(|rows| rows.len()))
    {
        return Err(PyValueError::new_err("puzzles and answers differ in length"));
    }
    let mut options = CheckOptions::default();
    options.minimal = minimal;
    let (_, audits) = map_batches(py, &puzzles, threads, 0, |solver, batch, _| {
        let answers: Option<Vec<Grid>> =
            answers.as_ref().map(|rows| batch.range.map(|row| rows.get_lossy(row)).collect());
        let audits = solver.check(&batch.puzzles, answers.as_deref(), &options).into_iter();
        audits.zip(batch.readable).map(|(audit, readable)| readable.then_some(audit)).collect()
    })?;
    let mut counts = Counts::default();
    audits.iter().flatten().for_each(|audit| counts.add_audit(audit));
    let statuses = audits.iter().map(|audit| audit.map_or(Status::Malformed, |audit| audit.status) as u8);
    let reasons = audits
        .iter()
        .map(|audit| audit.map_or(0, |audit| audit.reasons().map(|reason| 1 << reason as u8).sum()));
    let scores = [counts.valid_answer_share(), counts.kept_givens_share(), counts.blank_accuracy()];
    Ok((PyArray1::from_iter(py, statuses), PyArray1::from_iter(py, reasons), scores))
}

/// Returns the forms, and whether each row was readable.
#[pyfunction]
fn canon<'py>(py: Python<'py>, puzzles: Column<'py>, threads: usize) -> PyResult<(Grids, Codes<'py, bool>)> {
    let (grids, readable) = map_batches(py, &puzzles, threads, 1, |solver, batch, out| {
        let rows = batch.puzzles.iter().zip(&batch.readable);
        let forms = solver
            .canon(&rows.filter_map(|(puzzle, readable)| readable.then_some(*puzzle)).collect::<Vec<_>>());
        let mut forms = forms.iter();
        batch.readable.iter().for_each(|readable| out.push(readable.then(|| forms.next()).flatten()));
        batch.readable
    })?;
    Ok((grids, readable.into_pyarray(py)))
}

/// Returns the copies of each row in turn, and whether each row was readable.
#[pyfunction]
fn shuffle<'py>(
    py: Python<'py>,
    puzzles: Column<'py>,
    threads: usize,
    copies: usize,
    seed: u64,
) -> PyResult<(Grids, Codes<'py, bool>)> {
    let (grids, readable) = map_batches(py, &puzzles, threads, copies, |solver, batch, out| {
        for ((row, puzzle), readable) in batch.range.zip(&batch.puzzles).zip(&batch.readable) {
            for copy in (0..copies as u64).take_while(|_| !solver.is_cancelled()) {
                out.push(readable.then(|| Shuffle::new(seed, row as u64, copy).apply(puzzle)).as_ref());
            }
        }
        batch.readable
    })?;
    Ok((grids, readable.into_pyarray(py)))
}

#[pyfunction]
fn minimize<'py>(
    py: Python<'py>,
    puzzles: Column<'py>,
    threads: usize,
    seed: u64,
) -> PyResult<(Grids, Codes<'py>)> {
    let (grids, codes) = map_batches(py, &puzzles, threads, 1, |solver, batch, out| {
        let results = solver.minimize(&batch.puzzles, seed, batch.range.start as u64);
        results.iter().for_each(|result| out.push(result.as_ref().ok()));
        let statuses = results.iter().map(|result| result.err().unwrap_or(Status::Unique));
        statuses.zip(batch.readable).map(|(status, readable)| code(readable, status)).collect()
    })?;
    Ok((grids, codes.into_pyarray(py)))
}

/// Returns puzzles and solutions. `request` is the seed, clues, symmetry and fewest guesses.
#[pyfunction]
fn generate(
    py: Python<'_>,
    count: usize,
    request: (u64, Option<usize>, String, u32),
    threads: usize,
    as_text: bool,
) -> PyResult<(Grids, Grids)> {
    let mut options = GenerateOptions::default();
    let symmetry;
    (options.seed, options.clues, symmetry, options.min_guesses) = request;
    options.symmetry = *Symmetry::ALL.iter().find(|known| known.as_str() == symmetry).ok_or_else(|| {
        let names: Vec<&str> = Symmetry::ALL.iter().map(|known| known.as_str()).collect();
        PyValueError::new_err(format!("symmetry must be one of {}", names.join(", ")))
    })?;
    let spelling = if as_text { Spelling::Character } else { Spelling::Number(1) };
    let (mut puzzles, mut solutions) = (Grids::new(count, spelling)?, Grids::new(count, spelling)?);
    let pairs = interruptible(py, threads, |engine| engine.generate(count, &options))?;
    for (mut puzzles, mut solutions) in puzzles.writers(count).zip(solutions.writers(count)) {
        for (puzzle, solution) in &pairs {
            puzzles.push(Some(puzzle));
            solutions.push(Some(solution));
        }
    }
    Ok((puzzles, solutions))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Grids, canon, check, count, generate, minimize, shuffle, solve};
    use super::{Reason, Status};
    use pyo3::prelude::*;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("STATUSES", Status::ALL.iter().map(|status| status.as_str()).collect::<Vec<_>>())?;
        module.add("REASONS", Reason::ALL.iter().map(|reason| reason.as_str()).collect::<Vec<_>>())?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
