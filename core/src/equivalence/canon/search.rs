//! Following the best arrangements from row to row.

use fearless_simd::prelude::*;

use super::arrangement::{Arrangement, digit_of_label};
use super::lines::{Line, Lines, ORDERS, Twins, blanks_of, has_repeats, lines_of, rank};
use super::pairs::Pairs;
use crate::grid::{Grid, bits};

/// Past this many arrangements in a row, they are followed to the end before more are gathered.
const MOST_ARRANGEMENTS: usize = 4096;

/// The arrangements whose next rows are compared with one another before any is finished.
const COMPARED_AT_ONCE: usize = 64;

/// For each set of blanks in a line: the most that can lead it, and the set of `ORDERS` of stacks that do it.
const LEADING_BLANKS: [(u8, u8); 512] = {
    let mut table = [(0, 0); 512];
    let mut index = 0;
    while index < 512 * 6 {
        let (blanks, order) = (index / 6, index % 6);
        let (mut leading, mut stack) = (0, 0);
        while stack < 3 && leading == 3 * stack {
            leading += (blanks >> (3 * ORDERS[order][stack as usize]) & 7).count_ones() as u8;
            stack += 1;
        }
        if leading > table[blanks].0 {
            table[blanks] = (leading, 0);
        }
        if leading == table[blanks].0 {
            table[blanks].1 |= 1 << order;
        }
        index += 1;
    }
    table
};

/// A source line that may come next in an arrangement.
#[derive(Clone, Copy)]
struct Step<S: Simd> {
    sorted: Line<S>,
    outline: u128,
    arrangement: usize,
    line: usize,
}

pub(super) struct Search<S: Simd> {
    simd: S,
    lines: Lines<S>,
    has_repeats: bool,
    twins: Twins,
    /// The ranks of the smallest rows so far.
    best: [u128; 9],
    /// The arrangements that give the best rows before each level.
    survivors: [Vec<Arrangement<S>>; 10],
    steps: Vec<Step<S>>,
}

impl<S: Simd> Search<S> {
    pub fn new(simd: S) -> Self {
        let lines = [Line::splat(simd, 0); 18];
        Search {
            simd,
            lines,
            has_repeats: false,
            twins: Twins::default(),
            best: [0; 9],
            survivors: Default::default(),
            steps: Vec::new(),
        }
    }

    pub fn canonical_form(&mut self, grid: &Grid) -> Grid {
        let full_form = self.simd.vectorize(
            #[inline(always)]
            || self.start(grid),
        );
        if let Some(form) = full_form {
            return form;
        }
        self.descend(1);
        let mut form = Grid::EMPTY;
        for (row, best) in form.0.as_chunks_mut::<9>().0.iter_mut().zip(self.best) {
            row.copy_from_slice(&best.to_be_bytes().map(digit_of_label)[..9]);
        }
        form
    }

    /// Chooses the first row, or gives the whole form of a valid full grid.
    #[inline(always)]
    fn start(&mut self, grid: &Grid) -> Option<Grid> {
        self.lines = lines_of(self.simd, grid);
        self.has_repeats = has_repeats(&self.lines);
        self.best = [u128::MAX; 9];
        if grid.is_full()
            && !self.has_repeats
            && let Some(form) = Pairs::get().canonical_form(&self.lines)
        {
            return Some(form);
        }
        let mut leading = [(0, 0); 18];
        for line in 0..18 {
            leading[line] = LEADING_BLANKS[blanks_of(self.lines[line])];
        }
        let most = leading.iter().fold(0, |most, &(blanks, _)| most.max(blanks));
        // Without a repeated digit, only empty lines can be alike.
        self.twins = if most == 9 || self.has_repeats { Twins::of(&self.lines) } else { Twins::default() };
        let best_lines = (0..18).fold(0u32, |lines, line| lines | u32::from(leading[line].0 == most) << line);
        for line in bits(self.twins.firsts_of(best_lines)) {
            for order in bits(leading[line].1) {
                let start = Arrangement::of_stacks(self.simd, ORDERS[order], line);
                self.add_row(0, &start, line, start.sorted(self.lines[line]));
            }
        }
        None
    }

    /// Follows the survivors before a level to the last row, and forgets them.
    fn descend(&mut self, first_level: usize) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for level in first_level..9 {
                    let mut survivors = std::mem::take(&mut self.survivors[level]);
                    for arrangements in survivors.chunks(COMPARED_AT_ONCE) {
                        self.add_best_rows(level, arrangements);
                        if self.survivors[level + 1].len() >= MOST_ARRANGEMENTS {
                            self.descend(level + 1);
                        }
                    }
                    survivors.clear();
                    self.survivors[level] = survivors;
                }
                self.survivors[9].clear();
            },
        );
    }

    #[inline(always)]
    fn add_best_rows(&mut self, level: usize, arrangements: &[Arrangement<S>]) {
        let mut steps = std::mem::take(&mut self.steps);
        let mut least = u128::MAX;
        for (index, arrangement) in arrangements.iter().enumerate() {
            for line in bits(self.twins.firsts_of(arrangement.next_lines())) {
                let sorted = arrangement.sorted(self.lines[line]);
                let outline = if self.has_repeats { 0 } else { rank(Arrangement::outline(sorted)) };
                least = least.min(outline);
                steps.push(Step { sorted, outline, arrangement: index, line });
            }
        }
        // Moving the best steps to the front without a branch is quicker than guessing which they are.
        let mut kept = 0;
        for index in 0..steps.len() {
            let is_least = steps[index].outline == least;
            steps[kept] = steps[index];
            kept += usize::from(is_least);
        }
        for step in &steps[..kept] {
            self.add_row(level, &arrangements[step.arrangement], step.line, step.sorted);
        }
        steps.clear();
        self.steps = steps;
    }

    /// Adds a row to an arrangement, in each order of its unseen digits, and keeps what is not beaten.
    #[inline(always)]
    fn add_row(&mut self, level: usize, arrangement: &Arrangement<S>, line: usize, sorted: Line<S>) {
        let [left, middle, right] = Arrangement::open_orders(sorted);
        if left | middle | right == 1 {
            return self.offer(level, arrangement, line, sorted);
        }
        for left in bits(left) {
            for middle in bits(middle) {
                for right in bits(right) {
                    self.offer(
                        level,
                        arrangement,
                        line,
                        Arrangement::reordered(sorted, [left, middle, right]),
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, level: usize, arrangement: &Arrangement<S>, line: usize, positions: Line<S>) {
        let Some((longer, labels)) = arrangement.with_row(line, self.lines[line], positions) else { return };
        if rank(labels) < self.best[level] {
            self.best[level..].fill(u128::MAX);
            self.best[level] = rank(labels);
            self.survivors[level + 1].clear();
        }
        if rank(labels) == self.best[level] {
            self.survivors[level + 1].push(longer);
        }
    }
}
