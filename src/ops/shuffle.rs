//! Random equivalent puzzles.

use super::random::{Purpose, Random};
use crate::puzzle::{CELLS, Grid};

/// One of the 3,359,232 rearrangements of a grid, with one of the 9! relabellings of its digits.
///
/// ```
/// use gridmill::{Grid, Shuffle};
///
/// let puzzle: Grid = format!("123{}", ".".repeat(78)).parse()?;
/// let solution = *gridmill::solve(&puzzle).solution().unwrap();
/// let shuffle = Shuffle::new(7, 0, 0);
/// assert!(shuffle.apply(&solution).solves(&shuffle.apply(&puzzle)));
/// # Ok::<(), gridmill::ParseGridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shuffle {
    sources: [u8; CELLS],
    labels: [u8; 10],
}

impl Shuffle {
    /// The uniformly drawn shuffle that a seed gives to one copy of one record, both counted from 0.
    pub fn new(seed: u64, record: u64, copy: u64) -> Shuffle {
        let mut random = Random::new(seed, Purpose::Shuffle, [record, copy]);
        let (rows, columns) = (line_order(&mut random), line_order(&mut random));
        let (down, across) = if random.below(2) == 0 { (9, 1) } else { (1, 9) };
        let mut labels = [0; 10];
        labels[1..].copy_from_slice(&random.permutation::<9>().map(|label| label + 1));
        let sources = std::array::from_fn(|cell| rows[cell / 9] * down + columns[cell % 9] * across);
        Shuffle { sources, labels }
    }

    /// The rearranged and relabelled grid.
    pub fn apply(&self, grid: &Grid) -> Grid {
        Grid(self.sources.map(|source| self.labels[usize::from(grid.0[usize::from(source)])]))
    }
}

/// An order of the nine rows or columns that keeps bands or stacks together.
fn line_order(random: &mut Random) -> [u8; 9] {
    let groups =
        random.permutation::<3>().map(|group| random.permutation::<3>().map(|line| group * 3 + line));
    std::array::from_fn(|line| groups[line / 3][line % 3])
}
