//! The minimal lexicographic form of a grid.
//!
//! The form is built row by row, keeping every partial arrangement that gives the smallest rows so
//! far. Columns that have looked alike in all those rows stay *tied* instead of being tried in each
//! order, which is what makes sparse grids cheap.

use crate::puzzle::{Grid, bits};
use crate::solver::Solver;

impl Solver {
    /// The canonical form of each grid: the smallest of all its equivalents, with a blank before 1.
    ///
    /// Two grids are equivalent if transposing, reordering bands, stacks and the lines within them, and
    /// relabelling digits turns one into the other. The grids need not be solvable.
    ///
    /// ```
    /// use gridmill::{Grid, Solver};
    ///
    /// let grid: Grid = format!("7{}", ".".repeat(80)).parse()?;
    /// assert_eq!(Solver::new().canon(&[grid])[0].to_string(), format!("{}1", ".".repeat(80)));
    /// # Ok::<(), gridmill::ParseGridError>(())
    /// ```
    pub fn canon(&self, grids: &[Grid]) -> Vec<Grid> {
        let mut search = Search::default();
        grids
            .iter()
            .map(|grid| if self.is_cancelled() { *grid } else { search.canonical_form(grid) })
            .collect()
    }
}

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Indexed by a stack's ties: the set of `ORDERS` that move tied columns only.
const ORDERS_WITHIN: [u8; 4] = [0b1, 0b11, 0b101, 0b11_1111];

/// Past this many arrangements in a row, they are followed to the end before more are gathered.
const MOST_ARRANGEMENTS: usize = 4096;

/// The choices that produce the first rows of a form.
#[derive(Clone, Copy)]
struct Arrangement {
    transposed: bool,
    rows_used: u16,
    /// The source columns of each stack of the form.
    columns: [[u8; 3]; 3],
    /// For each stack: bit 0 ties its first two columns, and bit 1 its last two.
    ties: [u8; 3],
    /// Each source digit's label, or 0 until it first appears.
    labels: [u8; 10],
    labels_used: u8,
}

#[derive(Default)]
struct Search {
    /// The grid's rows, and those of its transpose.
    rows: [[[u8; 9]; 9]; 2],
    /// The smallest rows so far, a nibble to a cell.
    best: [u64; 9],
    /// The arrangements that give the best rows up to each level.
    survivors: [Vec<Arrangement>; 9],
}

impl Search {
    fn canonical_form(&mut self, grid: &Grid) -> Grid {
        for (cell, &digit) in grid.0.iter().enumerate() {
            self.rows[0][cell / 9][cell % 9] = digit;
            self.rows[1][cell % 9][cell / 9] = digit;
        }
        self.best = [u64::MAX; 9];
        self.choose_first_row();
        self.descend(0);
        Grid(std::array::from_fn(|cell| (self.best[cell / 9] >> (32 - cell % 9 * 4) & 15) as u8))
    }

    /// Tries only the rows and stack orders that start with the most blanks.
    fn choose_first_row(&mut self) {
        let blanks: [[u8; 3]; 18] = std::array::from_fn(|line| {
            let stacks = self.rows[line / 9][line % 9].as_chunks::<3>().0;
            std::array::from_fn(|stack| stacks[stack].iter().map(|&digit| u8::from(digit == 0)).sum())
        });
        let leading_blanks = |line: usize, order: [usize; 3]| match order.map(|stack| blanks[line][stack]) {
            [3, 3, third] => 6 + third,
            [3, second, _] => 3 + second,
            [first, ..] => first,
        };
        let starts = || (0..18).flat_map(|line| ORDERS.map(|order| (line, order)));
        let most = starts().map(|(line, order)| leading_blanks(line, order)).max();
        for (line, order) in starts().filter(|&(line, order)| Some(leading_blanks(line, order)) == most) {
            let start = Arrangement {
                transposed: line >= 9,
                rows_used: 0,
                columns: order.map(|stack| [0, 1, 2].map(|column| stack as u8 * 3 + column)),
                ties: [0b11; 3],
                labels: [0; 10],
                labels_used: 0,
            };
            self.add_row(0, start, line % 9);
        }
    }

    /// Follows the survivors of a level to the last row, and forgets them.
    fn descend(&mut self, level: usize) {
        let mut survivors = std::mem::take(&mut self.survivors[level]);
        if level < 8 && !survivors.is_empty() {
            for arrangement in &survivors {
                for row in bits(next_rows(arrangement.rows_used)) {
                    self.add_row(level + 1, *arrangement, row);
                }
                if self.survivors[level + 1].len() >= MOST_ARRANGEMENTS {
                    self.descend(level + 1);
                }
            }
            self.descend(level + 1);
        }
        survivors.clear();
        self.survivors[level] = survivors;
    }

    fn add_row(&mut self, level: usize, mut arrangement: Arrangement, row: usize) {
        arrangement.rows_used |= 1 << row;
        let cells = self.rows[usize::from(arrangement.transposed)][row];
        self.add_stacks(level, arrangement, &cells, 0, 0);
    }

    /// Writes a row from the given stack on, after `written`. It branches where tied columns differ.
    fn add_stacks(
        &mut self,
        level: usize,
        mut arrangement: Arrangement,
        cells: &[u8; 9],
        from: usize,
        mut written: u64,
    ) {
        for stack in from..3 {
            let digits = arrangement.columns[stack].map(|column| cells[usize::from(column)]);
            let bound = self.best[level] >> (24 - stack * 12);
            if arrangement.ties[stack] != 0 && digits != [0; 3] {
                let orders = ORDERS_WITHIN[usize::from(arrangement.ties[stack])];
                for order in bits(orders).map(|index| ORDERS[index]) {
                    let Some(mut ordered) = arrangement.reordered(stack, digits, order) else { continue };
                    let written = written << 12 | ordered.label(order.map(|column| digits[column]));
                    if written <= self.best[level] >> (24 - stack * 12) {
                        self.add_stacks(level, ordered, cells, stack + 1, written);
                    }
                }
                return;
            }
            written = written << 12 | arrangement.label(digits);
            if written > bound {
                return;
            }
        }
        if written < self.best[level] {
            self.best[level..].fill(u64::MAX);
            self.best[level] = written;
            self.survivors[level].clear();
        }
        self.survivors[level].push(arrangement);
    }
}

impl Arrangement {
    /// Puts a stack's columns in an order, unless that is pointless: it swaps tied columns that hold
    /// the same digit, or leaves a digit before a blank that it is tied with.
    #[inline]
    fn reordered(&self, stack: usize, digits: [u8; 3], order: [usize; 3]) -> Option<Arrangement> {
        let mut ties = self.ties[stack];
        for left in bits(ties) {
            let (first, second) = (order[left], order[left + 1]);
            if digits[first] != digits[second] {
                ties &= !(1 << left);
            }
            let is_out_of_order =
                if digits[first] == digits[second] { first > second } else { digits[second] == 0 };
            if is_out_of_order {
                return None;
            }
        }
        let mut ordered = *self;
        ordered.ties[stack] = ties;
        ordered.columns[stack] = order.map(|column| self.columns[stack][column]);
        Some(ordered)
    }

    /// The labels of three cells as nibbles. A new digit takes the next label.
    #[inline]
    fn label(&mut self, digits: [u8; 3]) -> u64 {
        digits.iter().fold(0, |nibbles, &digit| {
            let label = &mut self.labels[usize::from(digit)];
            let is_new = u8::from(digit != 0 && *label == 0);
            self.labels_used += is_new;
            *label += is_new * self.labels_used;
            nibbles << 4 | u64::from(*label)
        })
    }
}

/// The rest of an unfinished band, or else every unused row.
fn next_rows(used: u16) -> u16 {
    let unfinished = [0o7, 0o70, 0o700].into_iter().find(|&band| used & band != 0 && used & band != band);
    unfinished.unwrap_or(0o777) & !used
}
