//! Enforcing a variant's model, with the code that the vector search uses.
//!
//! Whatever a propagator removes follows from the candidates that its cells had lost when it ran. That explains every
//! kind of rule, so a new kind needs no code here.

use std::collections::VecDeque;

use fearless_simd::{Level, dispatch};

use super::assignment::Assignment;
use super::cells::{Cell, Cells};
use super::literal::{Conflict, Literal, Reason};
use crate::grid::bits;
use crate::solver::general::{Slots, enforce_law, enforce_pair};
use crate::variant::Model;

/// The propagators are the model's pairs and then its laws, and each is known by its index among them.
#[derive(Default)]
pub(super) struct Propagators {
    /// For each cell, the propagators that read it.
    readers: Vec<Vec<u32>>,
    /// The propagators that have to run, because one of their cells has lost a candidate.
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
}

/// The slots that a propagator reads, and the further ones that it may narrow.
fn slots_of(model: &Model, index: u32) -> (&[u8], &[u8]) {
    match (index as usize).checked_sub(model.pairs.len()) {
        None => (&model.pairs[index as usize].slots, &[]),
        Some(law) => model.slots_of_law(&model.laws[law].1),
    }
}

impl Propagators {
    pub fn start(&mut self, model: Option<&Model>) {
        self.readers.iter_mut().for_each(Vec::clear);
        self.queue.clear();
        self.is_queued.clear();
        let Some(model) = model else { return };
        self.readers.resize_with(model.geometry().cells(), Vec::new);
        self.is_queued.resize(model.pairs.len() + model.laws.len(), false);
        let laws = model.laws.iter().map(|(_, law)| !law.is_only_distinct());
        let are_needed = model.pairs.iter().map(|_| true).chain(laws);
        for (index, _) in (0..).zip(are_needed).filter(|&(_, is_needed)| is_needed) {
            for &slot in slots_of(model, index).0 {
                self.readers[model.cell_of(slot)].push(index);
            }
            self.is_queued[index as usize] = true;
            self.queue.push_back(index);
        }
    }

    /// Queues the propagators that read a cell.
    #[inline(always)]
    pub fn wake(&mut self, cell: u16) {
        for &index in &self.readers[usize::from(cell)] {
            if !std::mem::replace(&mut self.is_queued[index as usize], true) {
                self.queue.push_back(index);
            }
        }
    }

    pub fn clear_queue(&mut self) {
        for index in self.queue.drain(..) {
            self.is_queued[index as usize] = false;
        }
    }

    /// Runs the queued propagators until one removes a candidate.
    pub fn run(
        &mut self,
        model: &Model,
        level: Level,
        cells: &Cells,
        assignment: &mut Assignment,
    ) -> Result<(), Conflict> {
        let seen = assignment.trail.len();
        let mut board: Slots = [0; 256];
        while assignment.trail.len() == seen
            && let Some(index) = self.queue.pop_front()
        {
            self.is_queued[index as usize] = false;
            let (read, further) = slots_of(model, index);
            let cell_at = |slot: u8| &cells.list[model.cell_of(slot)];
            for &slot in read.iter().chain(further) {
                board[usize::from(slot)] = cell_at(slot).open_digits(assignment) as u16;
            }
            let is_kept = match (index as usize).checked_sub(model.pairs.len()) {
                None => {
                    enforce_pair(model, &model.pairs[index as usize], &mut board);
                    true
                }
                Some(law) => {
                    dispatch!(level, simd => enforce_law(simd, model, &model.laws[law].1, &mut board))
                }
            };
            let reason = Reason::Propagator { index, seen: seen as u32 };
            if !is_kept {
                return Err(Conflict { reason, wanted: None });
            }
            for &slot in read.iter().chain(further) {
                narrow(cell_at(slot), board[usize::from(slot)].into(), reason, assignment)?;
            }
        }
        Ok(())
    }
}

fn narrow(cell: &Cell, kept: u64, reason: Reason, assignment: &mut Assignment) -> Result<(), Conflict> {
    for bit in bits(cell.open_digits(assignment) & !kept) {
        if cell.group.is_none() {
            return Err(Conflict { reason, wanted: None });
        }
        assignment.imply(Literal::removed(cell.variable(bit)), reason)?;
    }
    Ok(())
}

/// What a propagator's conclusion rests on.
pub(super) struct Explanation<'a> {
    pub model: &'a Model,
    pub cells: &'a Cells,
    pub assignment: &'a Assignment,
    pub index: u32,
    /// The length of the trail when the propagator ran.
    pub seen: u32,
}

impl Explanation<'_> {
    /// Adds the true literals that led to a removal, or to a broken rule if there is none.
    pub fn add_to(&self, removal: Option<Literal>, out: &mut Vec<Literal>) {
        if let (Some(pair), Some(removal)) = (self.model.pairs.get(self.index as usize), removal) {
            // A digit goes only because the other cell has lost all the digits that would have suited it.
            let own_cell = usize::from(self.cells.cell_of[removal.variable() as usize]);
            let own = usize::from(self.model.cell_of(pair.slots[1]) == own_cell);
            let digit = self.cells.list[own_cell].digit_of(removal.variable());
            let suiting = self.model.relations[usize::from(pair.relation)].allowed_beside(own, digit as u16);
            return self.add_losses(pair.slots[1 - own], suiting.into(), out);
        }
        for &slot in slots_of(self.model, self.index).0 {
            self.add_losses(slot, u64::MAX, out);
        }
    }

    /// Adds the removals among some of a cell's digits, or else the placement that stands for all of them.
    fn add_losses(&self, slot: u8, digits: u64, out: &mut Vec<Literal>) {
        let cell = &self.cells.list[self.model.cell_of(slot)];
        if cell.group.is_none() {
            return;
        }
        let was_seen = |literal: &Literal| self.assignment.cause(*literal).position < self.seen;
        let open = cell.open_digits(self.assignment);
        let lost = cell.digits & digits & !open;
        if open.is_power_of_two() && lost == cell.digits & !open {
            let placement = Literal::placed(cell.variable(open.trailing_zeros() as usize));
            if was_seen(&placement) {
                return out.push(placement);
            }
        }
        out.extend(bits(lost).map(|bit| Literal::removed(cell.variable(bit))).filter(was_seen));
    }
}
