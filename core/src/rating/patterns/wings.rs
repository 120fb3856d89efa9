//! Wings: whichever digit a pivot takes, it or one of two bivalue peers holds a certain digit.

use std::ops::ControlFlow;

use crate::grid::bits;
use crate::rating::geometry::{PEERS, cells_in, common_peers, in_peer_order, lowest, only, size};
use crate::rating::scale::Technique;
use crate::rating::step::{Deduction, Effect, Search};
use crate::rating::words::{cell_name, cell_names, digit_names};

/// A pivot with two candidates makes an XY-wing, and one with three an XYZ-wing.
pub(in crate::rating) fn wing<const PIVOT: usize>(search: &mut Search<'_>) -> ControlFlow<()> {
    let (position, technique) = (search.position, [Technique::XyWing, Technique::XyzWing][PIVOT - 2]);
    let (digits, bivalue) = (&position.digits, position.cells_of_size(2..=2));
    for pivot in cells_in(position.cells_of_size(PIVOT..=PIVOT)) {
        // A wing shares one digit with the pivot of an XY-wing, and both with that of an XYZ-wing.
        let shares_odd = bits(digits[pivot]).fold(0, |odd, digit| odd ^ position.candidates.0[digit]);
        let shares_any = bits(digits[pivot]).fold(0, |any, digit| any | position.candidates.0[digit]);
        let wings = bivalue & PEERS[pivot] & if PIVOT == 2 { shares_odd } else { shares_any ^ shares_odd };
        let pattern = |first: usize, second: usize| {
            let (shared, all) = (digits[first] & digits[second], digits[first] | digits[second]);
            let fits = (size(shared) == 1) & (digits[pivot] == if PIVOT == 2 { all ^ shared } else { all });
            let holders = only(first) | only(second) | if PIVOT == 2 { 0 } else { only(pivot) };
            (fits && common_peers(holders) & position.candidates.0[lowest(shared)] != 0)
                .then_some((holders, shared))
        };
        if !cells_in(wings)
            .any(|second| cells_in(wings & (only(second) - 1)).any(|first| pattern(first, second).is_some()))
        {
            continue;
        }
        for first in in_peer_order(pivot, wings) {
            for (holders, shared) in in_peer_order(pivot, wings).filter_map(|second| pattern(first, second)) {
                let effect = Effect::Removes(position.among(common_peers(holders), shared));
                search.offer(Deduction::new(technique, effect), || {
                    let options = digit_names(digits[pivot], "or");
                    format!(
                        "whether {} is {options}, one of {} is {}",
                        cell_name(pivot),
                        cell_names(holders),
                        digit_names(shared, "")
                    )
                })?;
            }
        }
    }
    ControlFlow::Continue(())
}
