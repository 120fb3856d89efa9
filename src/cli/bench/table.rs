//! The results as text.

use indicatif::HumanCount;

use super::measure::ROUNDS;
use super::results::Results;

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
    let mut rows = vec![HEADINGS.map(String::from)];
    rows.extend(results.speedups().map(|(row, speedup)| {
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
    let proof = if results.proves_uniqueness() {
        "uniqueness proved"
    } else {
        "first solution only, uniqueness not proved"
    };
    let mut text =
        format!("{}, {} cores; {proof}; median of {ROUNDS} runs\n\n", results.cpu, results.plan.cores);
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    for row in &rows {
        let cell = |(column, cell)| match width(column) {
            width if column < WORD_COLUMNS => format!("{cell:<width$}"),
            width => format!("{cell:>width$}"),
        };
        text += &row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ");
        text.push('\n');
    }
    text
}
