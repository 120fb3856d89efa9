//! The minimal lexicographic form of a small grid, by trying each order of its columns.

use crate::grid::{Puzzle, Shape, bits};
use crate::solver::Solver;

const LARGEST: usize = 6;

/// Each source digit's label, or 0 until it first appears.
type Labels = [u8; LARGEST + 1];

impl Solver {
    /// The canonical form of a 4x4 or 6x6 grid, or `None` for a larger one. Any rules are ignored, and only a grid
    /// with square boxes is transposed.
    pub fn canon_one(&self, grid: &Puzzle) -> Option<Puzzle> {
        let (shape, side) = (grid.shape(), grid.shape().side());
        if side > LARGEST {
            return None;
        }
        let mut search = Search { shape, rows: [[0; LARGEST]; LARGEST], best: [[u8::MAX; LARGEST]; LARGEST] };
        let ways = if shape == shape.transposed() { &[(side, 1), (1, side)][..] } else { &[(side, 1)] };
        for &(down, across) in ways {
            for_each_order(side, shape.box_columns(), &mut Vec::new(), &mut |columns| {
                for (row, cells) in search.rows[..side].iter_mut().enumerate() {
                    cells
                        .iter_mut()
                        .zip(columns)
                        .for_each(|(cell, column)| *cell = grid.cells()[row * down + column * across]);
                }
                search.add_rows(0, 0, Labels::default());
            });
        }
        let cells: Vec<u8> = search.best[..side].iter().flat_map(|row| &row[..side]).copied().collect();
        Some(Puzzle::of_cells(shape, &cells))
    }
}

/// The rest of an unfinished group of lines, or else every unused line.
fn next_lines(side: usize, group_size: usize, used: u8) -> u8 {
    let groups = (0..side).step_by(group_size).map(|first| ((1 << group_size) - 1) << first);
    let unfinished = groups.into_iter().find(|&group| used & group != 0 && used & group != group);
    unfinished.unwrap_or((1 << side) - 1) & !used
}

fn for_each_order(side: usize, group_size: usize, start: &mut Vec<usize>, visit: &mut dyn FnMut(&[usize])) {
    if start.len() == side {
        return visit(start);
    }
    for line in bits(next_lines(side, group_size, start.iter().map(|line| 1 << line).sum())) {
        start.push(line);
        for_each_order(side, group_size, start, visit);
        start.pop();
    }
}

struct Search {
    shape: Shape,
    /// The grid, with its columns in the order that is being tried.
    rows: [[u8; LARGEST]; LARGEST],
    best: [[u8; LARGEST]; LARGEST],
}

impl Search {
    fn add_rows(&mut self, level: usize, used: u8, labels: Labels) {
        for row in bits(next_lines(self.shape.side(), self.shape.box_rows(), used)) {
            let mut labels = labels;
            let labelled = self.rows[row].map(|digit| {
                if digit != 0 && labels[usize::from(digit)] == 0 {
                    labels[usize::from(digit)] = labels.iter().fold(0, |most, &label| most.max(label)) + 1;
                }
                labels[usize::from(digit)]
            });
            if labelled < self.best[level] {
                self.best[level..].fill([u8::MAX; LARGEST]);
                self.best[level] = labelled;
            }
            if labelled == self.best[level] {
                self.add_rows(level + 1, used | 1 << row, labels);
            }
        }
    }
}
