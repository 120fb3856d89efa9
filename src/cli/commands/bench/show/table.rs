//! The table of one benchmark.

use super::document::{Document, Section, Table, figure};
use crate::cli::commands::bench::results::{Results, Sweep};
use crate::cli::commands::bench::row::{Bottleneck, Label, Row, Stage};

const HEADINGS: [&str; 8] =
    ["threads", "puzzles/s", "spread", "µs/puzzle", "speed-up", "efficiency", "serial", "limit"];

pub fn of(results: &Results) -> Document {
    let runs = results.rows.iter().map(|row| row.samples.len()).min().unwrap_or(0);
    let table = Table {
        headings: HEADINGS.map(String::from).into(),
        sections: results.sweeps().map(section).collect(),
    };
    Document {
        introduction: vec![
            results.machine.describe(),
            results.describe_origin(),
            format!("{}; median of {runs} runs", results.describe_job()),
        ],
        tables: vec![table],
        notes: Vec::new(),
    }
}

/// Names a sweep, such as "hard: avx2 pipeline" or "hard: tdoku process".
pub fn title(label: &Label) -> String {
    format!("{}: {} {}", label.set, runner(label), label.stage.name())
}

/// Names what did the work. The solver is left out where it can only be gridmill.
pub fn runner(label: &Label) -> String {
    match &label.kernel {
        Some(kernel) if label.stage == Stage::Process => format!("{} {kernel}", label.solver),
        Some(kernel) => kernel.clone(),
        None => label.solver.clone(),
    }
}

fn section(sweep: Sweep<'_>) -> Section {
    let mut title = title(&sweep[0].label);
    if let Some(guesses) = sweep[0].guesses_per_puzzle {
        title += &format!(", {guesses:.2} guesses per puzzle");
    }
    Section { title, rows: sweep.iter().map(cells).collect() }
}

fn cells(row: &Row) -> Vec<String> {
    vec![
        row.threads.to_string(),
        figure(row.puzzles_per_second),
        format!("±{}", percent(row.spread)),
        figure(row.microseconds_per_puzzle),
        format!("{:.2}", row.speedup),
        format!("{:.0}%", row.efficiency * 100.0),
        // Noise can make a speed-up exceed the threads, and the fraction negative.
        row.serial_fraction.map_or(String::new(), |fraction| percent(fraction.max(0.0))),
        row.bottleneck.map_or("", Bottleneck::name).into(),
    ]
}

fn percent(share: f64) -> String {
    let places = if share < 0.0995 { 1 } else { 0 };
    format!("{:.places$}%", share * 100.0)
}
