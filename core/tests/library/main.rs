//! The core, through its public interface. Its tests are one binary, so that they build quickly.

mod allocation;
mod architecture;
mod canon;
mod fpuzzles;
#[path = "../../../tests/support/imports.rs"]
mod imports;
mod learning;
mod neighbours;
mod prepare;
#[path = "../../../tests/support/puzzles.rs"]
mod puzzles;
mod rating;
#[path = "../../../tests/support/seeded.rs"]
mod seeded;
mod setting;
mod sizes;
mod solver;
#[path = "../../../tests/support/textbook.rs"]
mod textbook;
#[path = "../../../tests/support/textbook_sized.rs"]
mod textbook_sized;
mod variants;

use gridmill_core::{Grid, Shuffle};
use seeded::seeded;

/// For each grid in turn, so many random equivalents.
fn shuffled(grids: &[Grid], copies: u64, seed: u64) -> Vec<Grid> {
    let mut all = Vec::new();
    for (grid, record) in grids.iter().zip(0..) {
        all.extend((0..copies).map(|copy| Shuffle::new(seed, record, copy).apply(grid)));
    }
    all
}
