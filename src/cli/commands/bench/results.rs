//! The results of one benchmark, which are written to and read from the benchmark JSON.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use chrono::{SecondsFormat, Utc};
use gridmill::Mode;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::machine::Machine;
use super::plan::Plan;
use super::row::{Bottleneck, Row, TRUSTED_SPREAD};
use crate::cli::options::MOST_THREADS;

/// The `version` of the JSON. New keys do not change it, so each one must be optional when a file is read.
const JSON_VERSION: u32 = 1;

/// The rows that differ only in their thread counts. The first is on one thread.
pub type Sweep<'a> = &'a [Row];

#[derive(Deserialize, Serialize)]
pub struct Results {
    version: u32,
    pub gridmill: String,
    pub date: Option<String>,
    pub compiler: Option<String>,
    pub job: String,
    #[serde(flatten)]
    pub machine: Machine,
    pub uniqueness_proved: bool,
    seed: u64,
    pub warnings: Vec<String>,
    /// Each sweep in turn.
    #[serde(rename = "results")]
    pub rows: Vec<Row>,
}

/// Results under the name of their file. Those that have just been measured have no name.
pub struct Named {
    pub name: Option<String>,
    pub results: Results,
}

impl Results {
    pub fn new(plan: &Plan, machine: Machine, mut rows: Vec<Row>) -> Results {
        let mut rate_of_one_thread = f64::NAN;
        for row in &mut rows {
            if row.threads == 1 {
                rate_of_one_thread = row.puzzles_per_second;
            }
            row.set_speedup(rate_of_one_thread);
            if row.threads > machine.cores {
                row.bottleneck = Some(Bottleneck::Cores);
            }
        }
        Results {
            version: JSON_VERSION,
            gridmill: env!("CARGO_PKG_VERSION").into(),
            date: Some(Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true)),
            compiler: Some(env!("GRIDMILL_COMPILER").into()),
            job: plan.job.name(),
            uniqueness_proved: plan.mode != Mode::First,
            seed: plan.seed,
            warnings: warnings(&rows, machine.cores),
            machine,
            rows,
        }
    }

    pub fn read(path: &Path) -> Result<Results> {
        let text = std::fs::read(path).with_context(|| path.display().to_string())?;
        Results::from_json(&text)
            .with_context(|| format!("{}: cannot read this as the JSON of `gridmill bench`", path.display()))
    }

    fn from_json(text: &[u8]) -> Result<Results> {
        // Another version may have other keys, so the version is checked before they are.
        let version = &serde_json::from_slice::<Value>(text)?["version"];
        ensure!(version == JSON_VERSION, "its version is {version}, and not {JSON_VERSION}");
        let results: Results = serde_json::from_slice(text)?;
        ensure!(!results.rows.is_empty(), "it has no results");
        let possible = 1e-12..1e15;
        for (row, number) in results.rows.iter().zip(1..) {
            ensure!(
                (1..=MOST_THREADS as usize).contains(&row.threads),
                "result {number} has impossible threads"
            );
            ensure!(possible.contains(&row.puzzles_per_second), "result {number} has an impossible rate");
            ensure!(possible.contains(&row.speedup), "result {number} has an impossible speed-up");
            ensure!((0.0..possible.end).contains(&row.spread), "result {number} has an impossible spread");
        }
        Ok(results)
    }

    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    pub fn sweeps(&self) -> impl Iterator<Item = Sweep<'_>> {
        self.rows.chunk_by(|row, next| row.label == next.label && row.threads < next.threads)
    }

    /// Whether gridmill was timed on more than one kernel.
    pub fn has_several_kernels(&self) -> bool {
        let mut kernels = self.rows.iter().filter_map(|row| row.label.kernel.as_ref());
        let first = kernels.next();
        kernels.any(|kernel| Some(kernel) != first)
    }

    pub fn describe_job(&self) -> String {
        match self.job.as_str() {
            "solve" if self.uniqueness_proved => "solve, uniqueness proved".into(),
            "solve" => "solve, first solution only, uniqueness not proved".into(),
            job => job.into(),
        }
    }

    /// The build, the system and the date, as far as they were recorded.
    pub fn describe_origin(&self) -> String {
        let mut parts = vec![format!("gridmill {}", self.gridmill)];
        parts.extend([&self.compiler, &self.machine.os, &self.date].into_iter().flatten().cloned());
        parts.join(", ")
    }
}

fn warnings(rows: &[Row], cores: usize) -> Vec<String> {
    let mut warnings = Vec::new();
    let threads = rows.iter().map(|row| row.threads).max().unwrap_or(1);
    if threads > cores {
        warnings.push(format!(
            "{threads} threads outnumber the {cores} available cores, so speed-up stops early"
        ));
    }
    let noisy = rows.iter().filter(|row| row.is_noisy()).count();
    if noisy > 0 {
        let percent = TRUSTED_SPREAD * 100.0;
        warnings.push(format!(
            "{noisy} of {} rows have a spread over {percent}%, too wide to trust; is the machine busy?",
            rows.len()
        ));
    }
    warnings
}
