//! The record layer, through the public interface: every format, and what happens when a file lies.

mod damage;
#[path = "../support/files.rs"]
mod files;
mod json;
mod numpy;
#[path = "../support/puzzles.rs"]
mod puzzles;
#[path = "../support/run.rs"]
mod run;
mod schema;
mod text;

/// Some puzzles that differ, each with its solution.
fn pairs(count: usize) -> Vec<files::Pair> {
    files::pairs(&puzzles::dataset("easy.csv")[..count])
}

fn puzzles_of(pairs: &[files::Pair]) -> Vec<String> {
    pairs.iter().map(|pair| pair.puzzle.clone()).collect()
}
