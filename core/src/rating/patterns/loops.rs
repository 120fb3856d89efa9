//! Unique rectangles and loops. Cells that held only the same two digits, two to each house, could swap
//! them, so a puzzle with one solution has another digit in one of them. Those that can are the *roofs*.

use std::ops::ControlFlow;

use crate::grid::bits;
use crate::rating::geometry::{
    Candidates, Cells, HOUSE, cell_at, cells_at, cells_in, common_houses, common_peers, has_several,
    houses_of, only, size, spots_in,
};
use crate::rating::position::Position;
use crate::rating::scale::Technique;
use crate::rating::step::{Deduction, Effect, Search};
use crate::rating::subsets::for_each_tight_choice;
use crate::rating::words::{cell_names, digit_names, house_name};

#[derive(Clone, Copy, PartialEq)]
struct Loop {
    cells: Cells,
    roofs: Cells,
    pair: u16,
}

pub(in crate::rating) fn loops(search: &mut Search<'_>) -> ControlFlow<()> {
    let (position, mut loops) = (search.position, Vec::new());
    let (bivalue, small) = (position.cells_of_size(2..=2), position.cells_of_size(2..=3));
    for start in cells_in(bivalue) {
        let pair = position.digits[start];
        let holders = bits(pair).fold(Cells::MAX, |holders, digit| holders & position.candidates.0[digit]);
        // More than two roofs must all have the same single extra digit.
        let has_twin = has_several(holders & bivalue);
        let viable = without_loose_ends(if has_twin { holders } else { holders & small }, start);
        if viable & only(start) != 0 {
            Walk { position, start, pair, holders, viable, loops: &mut loops }.visit(
                start,
                None,
                Path::default(),
            );
        }
    }
    let mut best = Best { position, explains: search.explains, found: None };
    loops.into_iter().for_each(|deadly| best.consider_loop(deadly));
    let Some((_, deduction)) = best.found else { return ControlFlow::Continue(()) };
    let reason = deduction.reason.clone();
    search.offer(deduction, || reason)
}

/// A loop's cell has another in each of its houses. Drops those that cannot, or at least `start` if it cannot.
fn without_loose_ends(mut cells: Cells, start: usize) -> Cells {
    let is_tied = |cells: Cells, cell: usize| {
        houses_of(cell).iter().fold(true, |all, &house| all & has_several(cells & HOUSE[house]))
    };
    while is_tied(cells, start) {
        let tied =
            cells_in(cells).fold(cells, |tied, cell| tied ^ if is_tied(tied, cell) { 0 } else { only(cell) });
        if std::mem::replace(&mut cells, tied) == tied || tied & only(start) == 0 {
            return tied;
        }
    }
    0
}

struct Walk<'a> {
    position: &'a Position,
    start: usize,
    pair: u16,
    /// The cells that have both digits.
    holders: Cells,
    /// Those of them that can be on a loop.
    viable: Cells,
    loops: &'a mut Vec<Loop>,
}

#[derive(Clone, Copy, Default)]
struct Path {
    cells: Cells,
    roofs: Cells,
    len: usize,
    roof_count: usize,
    extras: u16,
    /// The houses of the cells at even and at odd positions.
    houses: [u32; 2],
}

impl Walk<'_> {
    fn visit(&mut self, cell: usize, came_by: Option<usize>, mut path: Path) {
        let houses: u32 = houses_of(cell).iter().map(|house| 1 << house).sum();
        if path.houses[path.len % 2] & houses != 0 {
            return;
        }
        path.houses[path.len % 2] |= houses;
        (path.cells, path.len) = (path.cells | only(cell), path.len + 1);
        if self.position.digits[cell] != self.pair {
            (path.roofs, path.roof_count) = (path.roofs | only(cell), path.roof_count + 1);
        }
        if path.houses[0] == path.houses[1] {
            let deadly = Loop { cells: path.cells, roofs: path.roofs, pair: self.pair };
            let closes = houses_of(cell)
                .iter()
                .any(|&house| Some(house) != came_by && HOUSE[house] & only(self.start) != 0);
            if closes && !self.loops.contains(&deadly) {
                self.loops.push(deadly);
            }
            return;
        }
        for house in houses_of(cell).into_iter().filter(|&house| Some(house) != came_by) {
            for next in cells_in(HOUSE[house] & self.holders & !path.cells) {
                // As on the original scale, the tally keeps the digits of the neighbours tried before.
                path.extras |= self.position.digits[next] ^ self.pair;
                let is_allowed =
                    self.position.digits[next] == self.pair || size(path.extras) == 1 || path.roof_count < 2;
                if is_allowed && self.viable & only(next) != 0 {
                    self.visit(next, Some(house), path);
                }
            }
        }
    }
}

/// The lowest rated step so far, and of those the first of the lowest type.
struct Best<'a> {
    position: &'a Position,
    explains: bool,
    found: Option<(u8, Deduction)>,
}

impl Best<'_> {
    fn consider(
        &mut self,
        deadly: Loop,
        kind: u8,
        added: usize,
        removals: Candidates,
        reason: impl FnOnce() -> String,
    ) {
        let (technique, for_length) = match deadly.cells.count_ones() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        let mut deduction = Deduction::new(technique, Effect::Removes(removals)).plus(for_length + added);
        if removals.is_empty()
            || self
                .found
                .as_ref()
                .is_some_and(|(best_kind, best)| (best.rating, *best_kind) <= (deduction.rating, kind))
        {
            return;
        }
        if self.explains {
            let (cells, pair) = (cell_names(deadly.cells), digit_names(deadly.pair, "and"));
            deduction.reason =
                format!("{cells} cannot all hold just {pair}, or there would be two solutions, {}", reason());
        }
        self.found = Some((kind, deduction));
    }

    fn consider_loop(&mut self, deadly @ Loop { roofs, pair, .. }: Loop) {
        let (position, extras) = (self.position, self.position.digits_in(roofs) & !pair);
        if roofs.count_ones() < 2 {
            return self.consider(deadly, 1, 0, position.among(roofs, pair), || {
                format!("and only {} has another candidate", cell_names(roofs))
            });
        }
        if size(extras) == 1 {
            let removals = position.among(common_peers(roofs), extras);
            self.consider(deadly, 2, 0, removals, || {
                format!("and so one of {} is {}", cell_names(roofs), digit_names(extras, ""))
            });
        }
        if roofs.count_ones() > 2 {
            return;
        }
        for members in (size(extras)..=7).filter(|_| size(extras) > 1) {
            for house in common_houses(roofs) {
                self.consider_naked_sets(deadly, house, members);
                self.consider_hidden_sets(deadly, house, members);
            }
        }
        let confined = |digit: usize| {
            Some((digit, common_houses(roofs).find(|&house| position.places(house, digit) == roofs)?))
        };
        if let Some((digit, house)) = bits(pair).find_map(confined) {
            self.consider(deadly, 4, 0, position.among(roofs, pair ^ 1 << digit), || {
                format!("and in {}, {} can only go in {}", house_name(house), digit + 1, cell_names(roofs))
            });
        }
    }

    /// The roofs' other digits act as one cell of a naked set.
    fn consider_naked_sets(&mut self, deadly @ Loop { roofs, pair, .. }: Loop, house: usize, members: usize) {
        let position = self.position;
        if usize::from(position.open_cells[house]) < 2 * members {
            return;
        }
        let extras = position.digits_in(roofs) & !pair;
        let shared_extras = cells_in(roofs).fold(extras, |shared, roof| shared & position.digits[roof]);
        let sets = std::array::from_fn(|spot| position.digits[cell_at(house, spot)] | shared_extras);
        let others = spots_in(house, position.unsolved & !roofs);
        let _ = for_each_tight_choice(&sets, others, members - 1, members, |spots, digits| {
            let cells = cells_at(house, spots);
            if extras & !digits == 0 {
                self.consider(
                    deadly,
                    3,
                    members - 1,
                    position.among(HOUSE[house] & !cells & !roofs, digits),
                    || {
                        format!(
                            "and so one of {} joins {} in holding {}",
                            cell_names(roofs),
                            cell_names(cells),
                            digit_names(digits, "and")
                        )
                    },
                );
            }
            ControlFlow::Continue(())
        });
    }

    /// At most one roof holds one of the two digits, so the roofs act as one place of a hidden set.
    fn consider_hidden_sets(
        &mut self,
        deadly @ Loop { roofs, pair, .. }: Loop,
        house: usize,
        members: usize,
    ) {
        let position = self.position;
        if usize::from(position.open_cells[house]) <= 2 * members {
            return;
        }
        let roof_spots = spots_in(house, roofs);
        let pair_spots = bits(pair).fold(0, |spots, digit| spots | position.spots[house][digit]);
        let sets = position.spots[house].map(|spots| spots | pair_spots);
        let others = position.digits_in(HOUSE[house]) & !position.digits_in(roofs);
        let mut consider = |digits: u16, spots: u16| {
            let (cells, digits) = (cells_at(house, spots & !roof_spots), digits | pair);
            self.consider(deadly, 3, members - 2, position.among(cells, !digits), || {
                format!(
                    "and so {} fill {} and one of {}",
                    digit_names(digits, "and"),
                    cell_names(cells),
                    cell_names(roofs)
                )
            });
            ControlFlow::Continue(())
        };
        let _ = match members {
            2 if size(pair_spots) == 3 => consider(0, pair_spots),
            _ => for_each_tight_choice(&sets, others, members - 2, members + 1, consider),
        };
    }
}
