//! Aligned exclusion. Two or three cells cannot take digits that use up all the candidates of a *blocker*:
//! a small cell that sees them all. A candidate that has no other way to be taken is removed.

use std::ops::ControlFlow;

use crate::grid::bits;
use crate::rating::geometry::{Candidates, Cells, PEERS, cells_in, has_several, in_peer_order, only, size};
use crate::rating::position::Position;
use crate::rating::scale::Technique;
use crate::rating::step::{Deduction, Effect, Search};
use crate::rating::words::cell_names;

/// The cells that see several of some cells.
#[inline(always)]
fn seeing_several(cells: Cells) -> Cells {
    cells_in(cells).fold((0, 0), |(once, twice), cell| (once | PEERS[cell], twice | once & PEERS[cell])).1
}

#[inline(always)]
fn seeing_any(cells: Cells) -> Cells {
    cells_in(cells).fold(0, |all, cell| all | PEERS[cell])
}

/// Visits the pairs of cells that share several blockers, in the order of their masks, with those blockers.
/// One of the two or of their blockers is among the `wanted` cells.
#[inline(always)]
fn for_each_pair(
    position: &Position,
    blockers: Cells,
    wanted: Cells,
    mut visit: impl FnMut([usize; 2], Cells) -> ControlFlow<()>,
) -> ControlFlow<()> {
    for second in cells_in(position.unsolved) {
        let own = blockers & PEERS[second];
        let mut firsts = position.unsolved & (only(second) - 1);
        if wanted & only(second) == 0 {
            firsts &= wanted | seeing_any(wanted & own);
        }
        if firsts == 0 {
            continue;
        }
        for first in cells_in(firsts & seeing_several(own)) {
            visit([first, second], own & PEERS[first])?;
        }
    }
    ControlFlow::Continue(())
}

/// The cells that have a candidate outside a set of digits, which so cannot use them up.
struct Outside([[Cells; 8]; 3]);

impl Outside {
    fn new(position: &Position) -> Outside {
        let cells = |third: usize, set: usize| {
            bits(!set as u16 & 7).fold(0, |cells, digit| cells | position.candidates.0[3 * third + digit])
        };
        Outside(std::array::from_fn(|third| std::array::from_fn(|set| cells(third, set))))
    }

    #[inline(always)]
    fn of(&self, digits: u16) -> Cells {
        (0..3).fold(0, |cells, third| cells | self.0[third][usize::from(digits >> (3 * third) & 7)])
    }
}

pub(in crate::rating) fn pair(search: &mut Search<'_>) -> ControlFlow<()> {
    let (position, outside) = (search.position, Outside::new(search.position));
    for_each_pair(
        position,
        position.cells_of_size(2..=2),
        search.changes().cells,
        |cells @ [first, second], shared| {
            let shared = shared & !outside.of(position.digits[first] | position.digits[second]);
            // A single blocker leaves the other cell a way out, unless the two cells see each other.
            if !has_several(shared) && (shared == 0 || PEERS[first] & only(second) == 0) {
                return ControlFlow::Continue(());
            }
            let mut possible = [0; 2];
            for digit in bits(position.digits[first]) {
                let partners = options(position, second, shared, &[(first, digit)]);
                possible[0] |= u16::from(partners != 0) << digit;
                possible[1] |= partners;
            }
            offer(search, Technique::AlignedPairExclusion, &cells, &possible, shared)
        },
    )
}

pub(in crate::rating) fn triplet(search: &mut Search<'_>) -> ControlFlow<()> {
    let (position, outside) = (search.position, Outside::new(search.position));
    let (digits, blockers) = (&position.digits, position.cells_of_size(2..=3));
    let changed = search.changes().cells;
    for_each_pair(position, blockers, Cells::MAX, |[first, second], shared_by_two| {
        // Unless one of the three or a blocker has changed, they exclude no more than they did.
        let mut thirds = blockers;
        if changed & (only(first) | only(second)) == 0 {
            thirds &= changed | seeing_any(changed & shared_by_two);
        }
        if thirds == 0 {
            return ControlFlow::Continue(());
        }
        thirds &=
            seeing_several(shared_by_two) & (PEERS[first] | PEERS[second]) & !only(first) & !only(second);
        // With an earlier third cell, the same three have been met already if the second can be their third.
        if blockers & only(second) != 0 {
            thirds &= !((only(second) - 1)
                & if PEERS[first] & only(second) != 0 { Cells::MAX } else { PEERS[second] });
        }
        let excludes = |third: usize| {
            let all = digits[first] | digits[second] | digits[third];
            let shared = shared_by_two & PEERS[third] & !outside.of(all);
            possible_digits(position, [first, second, third], shared).map(|possible| (possible, shared))
        };
        let thirds = cells_in(thirds).filter(|&third| excludes(third).is_some()).map(only).sum();
        if thirds == 0 {
            return ControlFlow::Continue(());
        }
        in_peer_order(first, thirds).chain(in_peer_order(second, thirds)).try_for_each(|third| {
            let (possible, shared) = excludes(third).unwrap_or_default();
            offer(search, Technique::AlignedTripletExclusion, &[first, second, third], &possible, shared)
        })
    })
}

/// The digits that each of three cells can take, unless those are all that it has.
#[inline(always)]
fn possible_digits(
    position: &Position,
    cells @ [first, second, third]: [usize; 3],
    blockers: Cells,
) -> Option<[u16; 3]> {
    let (all, mut possible) = (cells.map(|cell| position.digits[cell]), [0; 3]);
    // Against a single blocker, cells with three candidates always have a way out.
    let smallest = all.iter().map(|&digits| size(digits)).min()?;
    if blockers == 0 || !has_several(blockers) && smallest > 2 {
        return None;
    }
    for a in bits(all[0]) {
        for b in bits(options(position, second, blockers, &[(first, a)])) {
            let partners = options(position, third, blockers, &[(first, a), (second, b)]);
            possible[0] |= u16::from(partners != 0) << a;
            possible[1] |= u16::from(partners != 0) << b;
            possible[2] |= partners;
            if partners != 0 && possible[1..] == all[1..] {
                break;
            }
        }
    }
    (possible != all).then_some(possible)
}

/// What a cell can still take once other cells have their digits.
#[inline(always)]
fn options(position: &Position, cell: usize, blockers: Cells, taken: &[(usize, usize)]) -> u16 {
    let (mut options, mut used) = (position.digits[cell], 0);
    for &(other, digit) in taken {
        used |= 1 << digit;
        options &= !(u16::from(PEERS[cell] & only(other) != 0) << digit);
    }
    for left in cells_in(blockers).map(|blocker| position.digits[blocker] & !used) {
        options &= if size(left) == 1 { !left } else { u16::MAX };
    }
    options
}

#[inline(always)]
fn offer(
    search: &mut Search<'_>,
    technique: Technique,
    cells: &[usize],
    possible: &[u16],
    blockers: Cells,
) -> ControlFlow<()> {
    let position = search.position;
    if cells.iter().zip(possible).all(|(&cell, &digits)| position.digits[cell] == digits) {
        return ControlFlow::Continue(());
    }
    let impossible = cells.iter().zip(possible).map(|(&cell, &digits)| position.among(only(cell), !digits));
    let effect = Effect::Removes(impossible.fold(Candidates::default(), |all, some| all.or(&some)));
    search.offer(Deduction::new(technique, effect), || {
        let cells = cell_names(cells.iter().map(|&cell| only(cell)).sum());
        format!(
            "{cells} must be filled so that each of {} keeps a candidate, and no way to do that uses these",
            cell_names(blockers)
        )
    })
}
