//! A plain search for any shape, on sets of candidates. It shares no code with gridmill's solver.

pub struct Textbook {
    /// For each cell, the others in its row, column and box.
    peers: Vec<Vec<usize>>,
}

impl Textbook {
    pub fn new(box_rows: usize, box_columns: usize) -> Textbook {
        let side = box_rows * box_columns;
        let houses = |cell: usize| {
            [cell / side, cell % side, cell / side / box_rows * side + cell % side / box_columns]
        };
        let sees =
            |a: usize, b: usize| a != b && houses(a).iter().zip(houses(b)).any(|(&own, other)| own == other);
        Textbook {
            peers: (0..side * side)
                .map(|cell| (0..side * side).filter(|&other| sees(cell, other)).collect())
                .collect(),
        }
    }

    /// Every solution, smallest first. Digit `d` is allowed in a cell if bit `d - 1` is set.
    pub fn solutions(&self, allowed: &[u16]) -> Vec<Vec<u8>> {
        let mut found = Vec::new();
        self.fill(allowed.to_vec(), &mut vec![0; allowed.len()], &mut found);
        found.sort();
        found
    }

    fn fill(&self, allowed: Vec<u16>, grid: &mut Vec<u8>, found: &mut Vec<Vec<u8>>) {
        let Some(cell) =
            (0..grid.len()).filter(|&cell| grid[cell] == 0).min_by_key(|&cell| allowed[cell].count_ones())
        else {
            return found.push(grid.clone());
        };
        for bit in (0..16).filter(|bit| allowed[cell] >> bit & 1 == 1) {
            let mut left = allowed.clone();
            self.peers[cell].iter().for_each(|&peer| left[peer] &= !(1 << bit));
            grid[cell] = bit + 1;
            self.fill(left, grid, found);
        }
        grid[cell] = 0;
    }
}
