//! Turning a puzzle into variables and groups, and reading its cells back.
//!
//! Only the candidates that the givens leave open become variables, so a puzzle with many givens is a small problem.

use super::assignment::Assignment;
use super::groups::Groups;
use super::literal::Variable;
use crate::grid::bits;
use crate::grid::{LARGEST_SIDE, Shape};
use crate::solver::candidates::Candidates;
use crate::variant::Model;

/// A cell as it is before the search.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// Its candidates. Digit `d` is bit `d - 1`.
    pub digits: u64,
    /// The variable of its lowest candidate, which the others follow.
    first: Variable,
    /// The group of its candidates. A given has none, and no variables.
    pub group: Option<u32>,
}

impl Cell {
    /// The variable of the candidate that has this bit.
    pub fn variable(&self, bit: usize) -> Variable {
        self.first + (self.digits & ((1 << bit) - 1)).count_ones()
    }

    /// The set that has just the digit of one of its variables.
    pub fn digit_of(&self, variable: Variable) -> u64 {
        bits(self.digits).nth((variable - self.first) as usize).map_or(0, |bit| 1 << bit)
    }

    /// The candidates that it has now.
    pub fn open_digits(&self, assignment: &Assignment) -> u64 {
        self.group.map_or(self.digits, |group| assignment.groups.list[group as usize].open)
    }
}

/// The givens contradict each other or leave a digit no place.
pub(super) struct Impossible;

#[derive(Default)]
pub(super) struct Cells {
    pub list: Vec<Cell>,
    /// For each variable, the number of its cell.
    pub cell_of: Vec<u16>,
    /// The cells of each set that must hold different digits, end to end, and the length of each set.
    sets: Vec<u16>,
    set_lens: Vec<usize>,
}

impl Cells {
    /// Takes in a puzzle, and leaves its groups in `groups`.
    pub fn start(&mut self, puzzle: &Candidates, groups: &mut Groups) -> Result<(), Impossible> {
        self.list.clear();
        self.list.extend((0..puzzle.shape.cells()).map(|cell| Cell {
            digits: puzzle.get(cell),
            first: 0,
            group: None,
        }));
        if let Some(model) = &puzzle.model {
            for &(slot, digits) in &model.limits {
                self.list[model.cell_of(slot)].digits &= u64::from(digits);
            }
        }
        self.list_sets(puzzle.shape, puzzle.model.as_deref());
        while self.remove_digits_of_givens()? {}

        groups.clear();
        self.cell_of.clear();
        for (number, cell) in self.list.iter_mut().enumerate() {
            if cell.digits == 0 {
                return Err(Impossible);
            }
            if !cell.digits.is_power_of_two() {
                cell.first = self.cell_of.len() as Variable;
                cell.group = Some(groups.add(cell.digits, cell.first.., true));
                self.cell_of.extend(bits(cell.digits).map(|_| number as u16));
            }
        }
        for set in each_set(&self.sets, &self.set_lens) {
            self.add_groups(set, puzzle.shape, groups)?;
        }
        Ok(())
    }

    fn list_sets(&mut self, shape: Shape, model: Option<&Model>) {
        self.sets.clear();
        self.set_lens.clear();
        let side = shape.side();
        let mut add = |cells: &mut dyn Iterator<Item = usize>| {
            let start = self.sets.len();
            self.sets.extend(cells.map(|cell| cell as u16));
            self.set_lens.push(self.sets.len() - start);
        };
        for house in 0..side {
            add(&mut (0..side).map(|column| house * side + column));
            add(&mut (0..side).map(|row| row * side + house));
            if model.is_none_or(Model::has_boxes) {
                add(&mut shape.cells_of_box(house));
            }
        }
        if let Some(model) = model {
            for slots in model.distinct_sets() {
                add(&mut slots.iter().map(|&slot| model.cell_of(slot)));
            }
        }
    }

    /// Takes each given's digit from the cells that share a set with it, and says whether that made new givens.
    fn remove_digits_of_givens(&mut self) -> Result<bool, Impossible> {
        let mut has_new_givens = false;
        for set in each_set(&self.sets, &self.set_lens) {
            let mut given = 0;
            for digits in set.iter().map(|&cell| self.list[usize::from(cell)].digits) {
                if digits.is_power_of_two() {
                    if given & digits != 0 {
                        return Err(Impossible);
                    }
                    given |= digits;
                }
            }
            for &cell in set {
                let digits = &mut self.list[usize::from(cell)].digits;
                if !digits.is_power_of_two() {
                    *digits &= !given;
                    has_new_givens |= digits.is_power_of_two();
                }
            }
        }
        Ok(has_new_givens)
    }

    /// Adds a group for each digit that is open in a set. A set as large as a row must have every digit.
    fn add_groups(&self, set: &[u16], shape: Shape, groups: &mut Groups) -> Result<(), Impossible> {
        let is_house = set.len() == shape.side();
        let mut members = [[0; LARGEST_SIDE]; LARGEST_SIDE];
        let mut counts = [0; LARGEST_SIDE];
        let mut present = 0;
        for cell in set.iter().map(|&cell| &self.list[usize::from(cell)]) {
            present |= cell.digits;
            if cell.group.is_some() {
                for (bit, variable) in bits(cell.digits).zip(cell.first..) {
                    members[bit][counts[bit]] = variable;
                    counts[bit] += 1;
                }
            }
        }
        if (present.count_ones() as usize) < set.len() {
            return Err(Impossible);
        }
        for (members, count) in members.iter().zip(counts).filter(|&(_, count)| count > 0) {
            groups.add((1 << count) - 1, members.iter().copied(), is_house);
        }
        Ok(())
    }
}

fn each_set<'a>(mut cells: &'a [u16], lens: &'a [usize]) -> impl Iterator<Item = &'a [u16]> {
    lens.iter().map_while(move |&len| cells.split_off(..len))
}
