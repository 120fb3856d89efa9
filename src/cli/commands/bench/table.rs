//! The results as text.

use comfy_table::{CellAlignment, Table, presets};
use indicatif::HumanCount;

use super::job::Job;
use super::results::{ROUNDS, Results};

const HEADINGS: [&str; 10] = [
    "set",
    "kernel",
    "stage",
    "threads",
    "puzzles/s",
    "spread",
    "µs/puzzle",
    "speed-up",
    "efficiency",
    "guesses",
];

/// The columns of words, which come first and are aligned left.
const WORD_COLUMNS: usize = 3;

pub fn draw(results: &Results) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(HEADINGS);
    table.add_rows(results.speedups().map(|(row, speedup)| {
        [
            row.set.clone(),
            row.kernel.name().into(),
            row.stage.name().into(),
            row.threads.to_string(),
            HumanCount(row.rate() as u64).to_string(),
            format!("±{:.1}%", row.spread() * 100.0),
            format!("{:.3}", 1e6 / row.rate()),
            format!("{speedup:.2}"),
            format!("{:.0}%", speedup / row.threads as f64 * 100.0),
            format!("{:.2}", row.guesses_per_puzzle),
        ]
    }));
    let job = match results.plan.job {
        Job::Solve if results.proves_uniqueness() => "uniqueness proved".into(),
        Job::Solve => "first solution only, uniqueness not proved".into(),
        job => job.name(),
    };
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if index >= WORD_COLUMNS {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    let cpu = results.plan.cpu.describe();
    format!("{cpu}; {job}; median of {ROUNDS} runs\n\n{}\n", table.trim_fmt())
}
