use gridmill_core::{Grid, Solver};
use proptest::prelude::*;

use crate::puzzles::*;
use crate::{seeded, shuffled};

/// Tries all 3,359,232 rearrangements.
fn brute_force(grid: &Grid) -> Grid {
    const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let line_order = |code: usize| -> [usize; 9] {
        std::array::from_fn(|line| {
            ORDERS[code % 6][line / 3] * 3 + ORDERS[code / [6, 36, 216][line / 3] % 6][line % 3]
        })
    };
    let orders: Vec<[usize; 9]> = (0..1296).map(line_order).collect();
    let mut best = [9; 81];
    for (down, across) in [(9, 1), (1, 9)] {
        for rows in &orders {
            for columns in &orders {
                let (mut labels, mut used, mut is_better) = ([0; 10], 0, false);
                for cell in 0..81 {
                    let digit = usize::from(grid.cells()[rows[cell / 9] * down + columns[cell % 9] * across]);
                    if digit != 0 && labels[digit] == 0 {
                        used += 1;
                        labels[digit] = used;
                    }
                    if !is_better && labels[digit] > best[cell] {
                        break;
                    }
                    is_better |= labels[digit] < best[cell];
                    best[cell] = labels[digit];
                }
            }
        }
    }
    Grid::from_cells(best).unwrap()
}

#[test]
fn agrees_with_brute_force_on_special_grids() {
    let symmetric: String =
        (0..81).map(|cell| if cell % 10 == 0 || cell % 8 == 0 { '5' } else { '.' }).collect();
    let cyclic: String =
        (0..81).map(|cell| char::from(b'1' + (cell / 9 % 3 * 3 + cell / 27 + cell % 9) % 9)).collect();
    for text in [
        EASY,
        AGAINST_BRUTE_FORCE,
        EASY_SOLVED,
        TWO_WAYS,
        CONFLICTING,
        &symmetric,
        &cyclic,
        &".".repeat(81),
        &"7".repeat(81),
        // These have lines and bands that are alike.
        &format!("{:.<81}", &EASY_SOLVED[..27]),
        &format!("{:.>81}", &EASY_SOLVED[..9]),
        &format!("{0}{1}{0}", &EASY[..27], EASY[27..36].repeat(2) + &EASY[54..63]),
    ] {
        assert_eq!(Solver::new().canon(&[grid(text)]), [brute_force(&grid(text))], "{text}");
    }
}

/// Few distinct digits make repeats within a row common.
fn any_grid() -> impl Strategy<Value = Grid> {
    (1..=9u8).prop_flat_map(|digits| prop::collection::vec((0..81usize, 1..=digits), 0..120)).prop_map(
        |clues| {
            let mut cells = [0; 81];
            clues.into_iter().for_each(|(cell, digit)| cells[cell] = digit);
            Grid::from_cells(cells).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn agrees_with_brute_force(grid in any_grid()) {
        prop_assert_eq!(Solver::new().canon(&[grid])[0], brute_force(&grid));
    }

    #[test]
    fn is_shared_by_equivalent_grids(grids in prop::collection::vec(any_grid(), 20)) {
        let solver = Solver::new();
        prop_assert_eq!(solver.canon(&shuffled(&grids, 1, 5)), solver.canon(&grids));
    }
}

#[test]
fn agrees_with_brute_force_on_generated_puzzles_and_their_solutions() {
    let solver = Solver::new();
    for (puzzle, solution) in solver.generate(&Default::default(), 0..6).unwrap() {
        assert_eq!(solver.canon(&[puzzle, solution]), [brute_force(&puzzle), brute_force(&solution)]);
    }
}

#[test]
fn a_latin_square_that_is_no_sudoku_has_its_form_on_every_kernel() {
    let square = Grid::from_cells(std::array::from_fn(|cell| ((cell / 9 + cell % 9) % 9 + 1) as u8)).unwrap();
    let grids = [square, grid(EASY), grid(EASY_SOLVED)];
    let expected = grids.each_ref().map(brute_force);
    for kernel in gridmill_core::Kernel::available() {
        assert_eq!(Solver::with_kernel(kernel).canon(&grids), expected, "{kernel}");
    }
}
