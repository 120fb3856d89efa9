//! Well-known puzzles, and the project's own datasets.
#![allow(dead_code)]

use std::path::Path;

use gridmill_core::Grid;

/// Wikipedia's example.
pub const EASY: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const EASY_SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// Arto Inkala's puzzle of 2012.
pub const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub const HARD_SOLVED: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

/// Built so that a search in reading order takes as long as it can.
pub const AGAINST_BRUTE_FORCE: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

/// Peter Norvig's grids with no solution and with many, on which simple searches flail.
pub const NORVIG_IMPOSSIBLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
pub const NORVIG_AMBIGUOUS: &str =
    ".....6....59.....82....8....45........3........6..3.54...325..6..................";

/// `EASY_SOLVED` without four cells that can be filled in two ways.
pub const TWO_WAYS: &str =
    "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179";

pub const CONFLICTING: &str =
    "55..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// Has 76,215 solutions.
pub const MANY: &str = "000000000100000000000430200000000006000509000000000418000081000002000050040000300";

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// The core's tests use this file too, and their package lies one folder below the datasets.
pub fn dataset_path(name: &str) -> String {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let root = folders.find(|folder| folder.join("datasets").is_dir()).unwrap();
    format!("{}/datasets/{name}", root.display())
}

pub fn dataset(name: &str) -> Vec<Grid> {
    let text = std::fs::read_to_string(dataset_path(name)).unwrap();
    text.lines().filter_map(|line| line.get(..81)).map(grid).collect()
}

/// Random grids with no solution on which the lanes give up, so that the rescue search runs.
pub const TRAPS: [&str; 3] = [
    "..........5......4......2.....28....7..35..8..1.....6....73.5.............59..3..",
    "8.6.......746.3...........76..8....2......7953....7.......4....96.3.........1..7.",
    ".2..96..39.7.........431...........2.....34........1..29....6....................",
];
