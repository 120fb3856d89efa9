//! A digit with one place in a house, and a cell with one candidate.

use std::ops::ControlFlow;

use crate::rating::geometry::{BOXES, Candidate, HOUSE, cell_at, cells_in, houses, lowest};
use crate::rating::scale::Technique;
use crate::rating::step::{Deduction, Effect, Search};
use crate::rating::words::{cell_name, house_name};

pub(in crate::rating) fn last_cell(search: &mut Search<'_>) -> ControlFlow<()> {
    let position = search.position;
    if !position.open_cells.iter().fold(false, |any, &open| any | (open == 1)) {
        return ControlFlow::Continue(());
    }
    for house in houses().filter(|&house| position.open_cells[house] == 1) {
        for cell in cells_in(position.unsolved & HOUSE[house]) {
            let effect = Effect::Places(Candidate::new(cell, lowest(position.digits[cell])));
            search.offer(Deduction::new(Technique::LastCell, effect), || {
                format!("{} is the last empty cell of {}", cell_name(cell), house_name(house))
            })?;
        }
    }
    ControlFlow::Continue(())
}

pub(in crate::rating) fn hidden(search: &mut Search<'_>) -> ControlFlow<()> {
    for house in houses() {
        let spots = &search.position.spots[house];
        let is_single = |spots: u16| (spots ^ spots.wrapping_sub(1)) > spots.wrapping_sub(1);
        if spots.iter().fold(false, |any, &spots| any | is_single(spots))
            && let Some(digit) = spots.iter().position(|&spots| is_single(spots))
        {
            let effect = Effect::Places(Candidate::new(cell_at(house, lowest(spots[digit])), digit));
            let deduction = Deduction::new(Technique::HiddenSingle, effect).plus(if BOXES.contains(&house) {
                0
            } else {
                3
            });
            search.offer(deduction, || format!("{} has one place in {}", digit + 1, house_name(house)))?;
        }
    }
    ControlFlow::Continue(())
}

pub(in crate::rating) fn naked(search: &mut Search<'_>) -> ControlFlow<()> {
    for cell in cells_in(search.position.cells_of_size(1..=1)) {
        let effect = Effect::Places(Candidate::new(cell, lowest(search.position.digits[cell])));
        search.offer(Deduction::new(Technique::NakedSingle, effect), || {
            format!("{} has one candidate", cell_name(cell))
        })?;
    }
    ControlFlow::Continue(())
}
