//! Random equivalent puzzles of any size.

use crate::ops::random::{Purpose, Random};
use crate::puzzle::{LARGEST_SIDE, Shape, SizedGrid};

/// A rearrangement of a grid of some shape, with a relabelling of its digits. Only a grid with square
/// boxes can be transposed.
#[derive(Clone, Debug)]
pub struct SizedShuffle {
    shape: Shape,
    /// A cell's source is the sum of the entries for its row and its column.
    rows: [u8; LARGEST_SIDE],
    columns: [u8; LARGEST_SIDE],
    labels: [u8; LARGEST_SIDE + 1],
}

impl SizedShuffle {
    /// The uniformly drawn shuffle that a seed gives to one copy of one record, both counted from 0.
    pub fn new(shape: Shape, seed: u64, record: u64, copy: u64) -> SizedShuffle {
        let mut random = Random::new(seed, Purpose::Shuffle, [record, copy]);
        let side = shape.side();
        let (rows, columns) = (
            line_order(side, shape.box_rows(), &mut random),
            line_order(side, shape.box_columns(), &mut random),
        );
        let transposes = shape == shape.transposed() && random.below(2) == 1;
        let (down, across) = if transposes { (1, side as u8) } else { (side as u8, 1) };
        let mut labels = std::array::from_fn(|digit| digit as u8);
        random.shuffle(&mut labels[1..=side]);
        SizedShuffle {
            shape,
            rows: rows.map(|row| row * down),
            columns: columns.map(|column| column * across),
            labels,
        }
    }

    /// The rearranged and relabelled grid, or `None` if it has another shape, or pencil marks.
    pub fn apply(&self, grid: &SizedGrid) -> Option<SizedGrid> {
        (grid.shape() == self.shape && grid.marks().is_none()).then(|| self.apply_to_cells(grid.cells()))
    }

    pub(crate) fn apply_to_cells(&self, cells: &[u8]) -> SizedGrid {
        let mut shuffled = SizedGrid::empty(self.shape);
        for (row, places) in self.rows.iter().zip(shuffled.cells_mut().chunks_mut(self.shape.side())) {
            for (column, place) in self.columns.iter().zip(places) {
                *place = self.labels[usize::from(cells[usize::from(row + column)])];
            }
        }
        shuffled
    }
}

/// An order of a grid's rows or columns that keeps each group of them together.
fn line_order(side: usize, group_size: usize, random: &mut Random) -> [u8; LARGEST_SIDE] {
    let mut groups: [u8; LARGEST_SIDE] = std::array::from_fn(|group| group as u8);
    random.shuffle(&mut groups[..side / group_size]);
    let mut order = [0; LARGEST_SIDE];
    for (lines, group) in order[..side].chunks_mut(group_size).zip(groups) {
        lines.iter_mut().zip(group * group_size as u8..).for_each(|(line, number)| *line = number);
        random.shuffle(lines);
    }
    order
}
