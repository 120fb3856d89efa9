//! Locked candidates: a digit's places in one house all lie in a second, so it leaves the rest of that.
//! It is *pointing* from a box, and *claiming* from a line.

use std::ops::ControlFlow;

use crate::grid::bits;
use crate::rating::geometry::{BOXES, COLUMNS, Candidate, Candidates, HOUSE, ROWS, cell_at, houses_of};
use crate::rating::position::Position;
use crate::rating::scale::Technique;
use crate::rating::step::{Deduction, Effect, Search};
use crate::rating::words::house_name;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lock {
    source: usize,
    crossing: usize,
    digit: usize,
}

impl Lock {
    fn reason(self) -> String {
        format!(
            "in {}, {} can only go in {}",
            house_name(self.source),
            self.digit + 1,
            house_name(self.crossing)
        )
    }
}

/// Visits the locks that remove something: from boxes before from lines, and columns before rows.
fn for_each_lock(position: &Position, mut visit: impl FnMut(Lock) -> ControlFlow<()>) -> ControlFlow<()> {
    // The digits of each three cells that a row, or a column, shares with a box.
    let (mut in_rows, mut in_columns) = ([[0; 3]; 9], [[0; 3]; 9]);
    for (line, third) in (0..9).flat_map(|line| (0..3).map(move |third| (line, third))) {
        for step in 3 * third..3 * third + 3 {
            in_rows[line][third] |= position.digits[9 * line + step];
            in_columns[line][third] |= position.digits[9 * step + line];
        }
    }
    let mut locks: Vec<(usize, Lock)> = Vec::new();
    for (lines, thirds) in [(COLUMNS, &in_columns), (ROWS, &in_rows)] {
        for (line, third) in (0..9).flat_map(|line| (0..3).map(move |third| (line, third))) {
            let beside = |steps: usize| thirds[line / 3 * 3 + (line + steps) % 3][third];
            let (in_box, in_line) =
                (beside(1) | beside(2), thirds[line][(third + 1) % 3] | thirds[line][(third + 2) % 3]);
            for digit in bits(thirds[line][third] & (in_box ^ in_line)) {
                let (house, is_row) = (lines.start + line, usize::from(lines == ROWS));
                let block = houses_of(cell_at(house, 3 * third))[0];
                locks.push(match in_line >> digit & 1 {
                    1 => (is_row, Lock { source: block, crossing: house, digit }),
                    _ => (2 + is_row, Lock { source: house, crossing: block, digit }),
                });
            }
        }
    }
    locks.retain(|(_, lock)| !position.spots[lock.source][lock.digit].is_power_of_two());
    locks.sort_unstable();
    locks.into_iter().try_for_each(|(_, lock)| visit(lock))
}

pub(in crate::rating) fn removing(search: &mut Search<'_>) -> ControlFlow<()> {
    let position = search.position;
    for_each_lock(position, |lock @ Lock { source, crossing, digit }| {
        let technique = if BOXES.contains(&source) { Technique::Pointing } else { Technique::Claiming };
        let removals = position.among(HOUSE[crossing] & !HOUSE[source], 1 << digit);
        search.offer_pattern(
            technique,
            removals,
            Candidates::of(HOUSE[source] & !HOUSE[crossing], 1 << digit),
            || lock.reason(),
        )
    })
}

/// The removal would leave the digit one place in a house beside the source, and it is placed there.
pub(in crate::rating) fn direct(search: &mut Search<'_>) -> ControlFlow<()> {
    let position = search.position;
    for_each_lock(position, |lock @ Lock { source, crossing, digit }| {
        let technique =
            if BOXES.contains(&source) { Technique::DirectPointing } else { Technique::DirectClaiming };
        for other in (source / 9 * 9..).take(9).filter(|&other| other != source) {
            let places = position.places(other, digit);
            let outside = places & !HOUSE[crossing];
            if outside != places && outside.is_power_of_two() {
                let effect = Effect::Places(Candidate::new(outside.trailing_zeros() as usize, digit));
                search.offer(Deduction::new(technique, effect), || {
                    format!("{}, which leaves it one place in {}", lock.reason(), house_name(other))
                })?;
            }
        }
        ControlFlow::Continue(())
    })
}
