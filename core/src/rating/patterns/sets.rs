//! Naked and hidden sets: as many cells as digits in a house, of which one kind is confined to the other.

use std::ops::ControlFlow;

use crate::grid::bits;
use crate::rating::geometry::{Candidate, Candidates, HOUSE, cell_at, cells_at, lowest, size};
use crate::rating::scale::Technique;
use crate::rating::step::{Deduction, Effect, Search};
use crate::rating::subsets::{for_each_tight_choice, small_sets};
use crate::rating::words::{cell_names, digit_names, house_name};

/// `N` cells have only `N` digits between them, so those leave the rest of the house.
pub(in crate::rating) fn naked<const N: usize>(search: &mut Search<'_>) -> ControlFlow<()> {
    let (position, technique) =
        (search.position, [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][N - 2]);
    for house in search.changes().houses().filter(|&house| usize::from(position.open_cells[house]) >= 2 * N) {
        let sets = std::array::from_fn(|spot| position.digits[cell_at(house, spot)]);
        for_each_tight_choice(&sets, small_sets(&sets, N), N, N, |spots, digits| {
            if bits(digits).all(|digit| position.spots[house][digit] & !spots == 0) {
                return ControlFlow::Continue(());
            }
            let cells = cells_at(house, spots);
            search.offer_pattern(
                technique,
                position.among(HOUSE[house] & !cells, digits),
                Candidates::of(cells, !digits),
                || {
                    format!(
                        "in {}, {} can only hold {}",
                        house_name(house),
                        cell_names(cells),
                        digit_names(digits, "and")
                    )
                },
            )
        })?;
    }
    ControlFlow::Continue(())
}

fn hidden_reason(house: usize, digits: u16, spots: u16) -> String {
    format!(
        "in {}, {} can only go in {}",
        house_name(house),
        digit_names(digits, "and"),
        cell_names(cells_at(house, spots))
    )
}

/// `N` digits have only `N` places between them, so other digits leave those.
pub(in crate::rating) fn hidden<const N: usize>(search: &mut Search<'_>) -> ControlFlow<()> {
    let (position, technique) =
        (search.position, [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][N - 2]);
    for house in search.changes().houses().filter(|&house| usize::from(position.open_cells[house]) > 2 * N) {
        let sets = &position.spots[house];
        for_each_tight_choice(sets, small_sets(sets, N), N, N, |digits, spots| {
            let cells = cells_at(house, spots);
            search.offer_pattern(
                technique,
                position.among(cells, !digits),
                Candidates::of(HOUSE[house] & !cells, digits),
                || hidden_reason(house, digits, spots),
            )
        })?;
    }
    ControlFlow::Continue(())
}

/// A hidden set leaves another digit one place in the house, and it is placed there.
pub(in crate::rating) fn direct_hidden<const N: usize>(search: &mut Search<'_>) -> ControlFlow<()> {
    let (position, technique) =
        (search.position, [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][N - 2]);
    for house in search.changes().houses().filter(|&house| usize::from(position.open_cells[house]) > N) {
        let sets = &position.spots[house];
        for_each_tight_choice(sets, small_sets(sets, N), N, N, |digits, spots| {
            let Some(digit) = (0..9).find(|&digit| size(sets[digit]) > 1 && size(sets[digit] & !spots) == 1)
            else {
                return ControlFlow::Continue(());
            };
            let effect = Effect::Places(Candidate::new(cell_at(house, lowest(sets[digit] & !spots)), digit));
            search.offer(Deduction::new(technique, effect), || {
                format!("{}, which leaves {} one place", hidden_reason(house, digits, spots), digit + 1)
            })
        })?;
    }
    ControlFlow::Continue(())
}
