//! The bivalue universal grave. If every cell had two candidates, and every digit two places in each house,
//! there would not be exactly one solution. So one of the *surplus* candidates that prevent that is true.

use std::ops::ControlFlow;

use crate::rating::geometry::{
    Candidate, Candidates, HOUSE, cell_at, cells_at, cells_in, common_houses, common_peers, size, spots_in,
};
use crate::rating::position::Position;
use crate::rating::scale::Technique;
use crate::rating::step::{Deduction, Effect, Search};
use crate::rating::subsets::for_each_tight_choice;
use crate::rating::words::{cell_names, digit_names, house_name, list};

pub(in crate::rating) fn grave(search: &mut Search<'_>) -> ControlFlow<()> {
    let position = search.position;
    let Some(surplus) = surplus(position) else { return ControlFlow::Continue(()) };
    let cells = surplus.cells();
    let digits: u16 = (0..9).map(|digit| u16::from(surplus.0[digit] != 0) << digit).sum();
    let mut offer = |added: usize, removals: Candidates, more: &dyn Fn() -> String| {
        search.offer(Deduction::new(Technique::BivalueGrave, Effect::Removes(removals)).plus(added), || {
            let choices = list(surplus.iter().map(|candidate| candidate.to_string()), "or");
            format!("without {choices}, every cell would have two candidates and every digit two places in each house, which no puzzle with one solution has{}", more())
        })
    };
    if cells.is_power_of_two() {
        return offer(0, position.among(cells, !digits), &String::new);
    }
    if size(digits) == 1 {
        offer(1, position.among(common_peers(cells), digits), &String::new)?;
    }
    let shared = cells_in(cells).fold(!digits, |shared, cell| shared & position.digits[cell]);
    if cells.count_ones() == 2
        && size(shared) == 1
        && let Some(house) = common_houses(cells).next()
    {
        offer(1, position.among(cells, !shared).without(&surplus), &|| {
            format!(
                ", and in {}, {} can only go in {}",
                house_name(house),
                digit_names(shared, ""),
                cell_names(cells)
            )
        })?;
    }
    for house in common_houses(cells).filter(|_| size(digits) > 1) {
        let sets = std::array::from_fn(|spot| position.digits[cell_at(house, spot)]);
        for members in size(digits)..=6 {
            for_each_tight_choice(
                &sets,
                spots_in(house, position.unsolved & !cells),
                members - 1,
                members,
                |spots, held| {
                    let set = cells_at(house, spots);
                    let removals = position
                        .among(HOUSE[house] & !set & !cells, if digits & !held == 0 { held } else { 0 });
                    offer(members, removals, &|| {
                        format!(
                            ", and so one of those cells joins {} in holding {}",
                            cell_names(set),
                            digit_names(held, "and")
                        )
                    })
                },
            )?;
        }
    }
    ControlFlow::Continue(())
}

/// The candidates without which the position would be a grave, if there are such.
fn surplus(position: &Position) -> Option<Candidates> {
    let (large, mut surplus) = (position.cells_of_size(3..=9), Candidates::default());
    let is_even = |spots: u16| matches!(size(spots), 0 | 2);
    for (house, spots) in position.spots.iter().enumerate() {
        for digit in (0..9).filter(|&digit| !is_even(spots[digit])) {
            match position.places(house, digit) & large {
                0 => return None,
                cell if cell.is_power_of_two() => {
                    surplus.insert(Candidate::new(cell.trailing_zeros() as usize, digit))
                }
                _ => {}
            }
        }
    }
    if large & !surplus.cells() != 0 {
        return None;
    }
    let mut grave = position.clone();
    surplus.iter().for_each(|candidate| grave.flip(candidate));
    let is_grave = grave.cells_of_size(2..=2) == grave.unsolved
        && grave.spots.as_flattened().iter().all(|&spots| is_even(spots));
    Some(surplus).filter(|surplus| is_grave && !surplus.is_empty())
}
