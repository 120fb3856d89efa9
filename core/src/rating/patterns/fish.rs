//! Fish: a digit's places in `N` lines lie in `N` crossing lines, so it leaves the rest of those.

use std::ops::ControlFlow;

use crate::grid::bits;
use crate::rating::geometry::{COLUMNS, Candidates, HOUSE, ROWS};
use crate::rating::scale::Technique;
use crate::rating::step::Search;
use crate::rating::subsets::{for_each_tight_choice, small_sets};
use crate::rating::words::digit_names;

pub(in crate::rating) fn fish<const N: usize>(search: &mut Search<'_>) -> ControlFlow<()> {
    let (position, technique) =
        (search.position, [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][N - 2]);
    for (base, cover, words) in [(COLUMNS, ROWS, ["columns", "rows"]), (ROWS, COLUMNS, ["rows", "columns"])] {
        let mut found = Vec::new();
        for digit in
            bits(search.changes().digits).filter(|&digit| usize::from(position.placed[digit]) + 2 * N <= 9)
        {
            let sets = std::array::from_fn(|line| position.spots[base.start + line][digit]);
            for_each_tight_choice(&sets, small_sets(&sets, N), N, N, |base_lines, cover_lines| {
                if bits(cover_lines).any(|line| position.spots[cover.start + line][digit] & !base_lines != 0)
                {
                    found.push((base_lines, digit, cover_lines));
                }
                ControlFlow::Continue(())
            })?;
        }
        found.sort_unstable();
        for (base_lines, digit, cover_lines) in found {
            let cells =
                |first: usize, lines: u16| bits(lines).fold(0, |cells, line| cells | HOUSE[first + line]);
            let (base, cover) = (cells(base.start, base_lines), cells(cover.start, cover_lines));
            search.offer_pattern(
                technique,
                position.among(cover & !base, 1 << digit),
                Candidates::of(base & !cover, 1 << digit),
                || {
                    format!(
                        "in {} {}, {} can only go in {} {}",
                        words[0],
                        digit_names(base_lines, "and"),
                        digit + 1,
                        words[1],
                        digit_names(cover_lines, "and")
                    )
                },
            )?;
        }
    }
    ControlFlow::Continue(())
}
