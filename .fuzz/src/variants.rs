//! Any text gives either a printable error, or a puzzle that reads back from its own text.
#![no_main]

use gridmill::Puzzle;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Puzzle>() {
        Ok(puzzle) if puzzle.is_variant() => {
            let again: Puzzle = puzzle.to_string().parse().unwrap();
            assert_eq!(again.cells(), puzzle.cells());
            // Rows that each start one digit further on are full, so that every checker runs.
            let side = puzzle.shape().side();
            let cells: Vec<u8> =
                (0..side * side).map(|cell| ((cell + cell / side) % side + 1) as u8).collect();
            let grid = Puzzle::from_cells(puzzle.shape(), &cells).unwrap();
            assert_eq!(grid.solves(&again), grid.solves(&puzzle));
        }
        Ok(_) => {}
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
