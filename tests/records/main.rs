//! The record layer, through the public interface: every format, and what happens when a file lies.

mod arrow;
mod damage;
#[path = "../support/files.rs"]
mod files;
mod json;
mod markup;
mod numpy;
#[path = "../support/puzzles.rs"]
mod puzzles;
mod reading;
#[path = "../support/run.rs"]
mod run;
mod schema;
mod sizes;
mod text;
mod values;

/// Some puzzles that differ, each with its solution.
fn pairs(count: usize) -> Vec<files::Pair> {
    files::pairs(&puzzles::dataset("easy.csv")[..count])
}

/// The same at any size, with about half their cells blank.
fn sized_pairs(side: usize, count: usize) -> Vec<files::Pair> {
    if side == 9 {
        return pairs(count);
    }
    let mut options = gridmill::GenerateOptions::default();
    (options.shape, options.clues) =
        (gridmill::Shape::of_side(side).unwrap(), Some(side * side / 2..=side * side / 2));
    let (puzzles, solutions) =
        gridmill::Puzzles::generate(&gridmill::Solver::new(), &options, 0..count as u64).unwrap();
    let pair = |index| files::Pair {
        puzzle: puzzles.get(index).to_string(),
        solution: solutions.get(index).to_string(),
    };
    (0..count).map(pair).collect()
}

fn puzzles_of(pairs: &[files::Pair]) -> Vec<String> {
    pairs.iter().map(|pair| pair.puzzle.clone()).collect()
}
