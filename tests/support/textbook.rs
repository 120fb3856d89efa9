//! The plain textbook search: blanks in reading order, digits 1 to 9, check row, column and box.
//! It is the tests' oracle and the benches' baseline, and shares no code with gridmill's solver.

/// Up to `limit` solutions, smallest first.
pub fn solutions(puzzle: &[u8; 81], limit: usize) -> Vec<[u8; 81]> {
    let mut found = Vec::new();
    if (0..81).all(|cell| puzzle[cell] == 0 || fits(puzzle, cell, puzzle[cell])) {
        fill(&mut puzzle.clone(), 0, limit, &mut found);
    }
    found
}

fn fill(grid: &mut [u8; 81], from: usize, limit: usize, found: &mut Vec<[u8; 81]>) {
    let Some(cell) = (from..81).find(|&cell| grid[cell] == 0) else {
        found.push(*grid);
        return;
    };
    for digit in 1..=9 {
        if found.len() < limit && fits(grid, cell, digit) {
            grid[cell] = digit;
            fill(grid, cell + 1, limit, found);
            grid[cell] = 0;
        }
    }
}

fn fits(grid: &[u8; 81], cell: usize, digit: u8) -> bool {
    let (row, column) = (cell / 9, cell % 9);
    let corner = row / 3 * 27 + column / 3 * 3;
    (0..9).all(|step| {
        let peers = [row * 9 + step, step * 9 + column, corner + step / 3 * 9 + step % 3];
        peers.iter().all(|&peer| peer == cell || grid[peer] != digit)
    })
}
