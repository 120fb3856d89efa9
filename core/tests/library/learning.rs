//! The learning search, the bound on a puzzle's effort, and the grids over 16x16 that only that search takes.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridmill_core::{
    Cancel, CheckOptions, Effort, GenerateError, GenerateOptions, Mode, Puzzle, Puzzles, Shape, Shuffle,
    Solver, Status, Variant,
};

/// No grid fits these regions, and a search without learning takes minutes to find that out.
const IMPOSSIBLE_JIGSAW: &str =
    ".NoBoxes.Jigsaw~000111111011122222000002252633442555633344755634447758633477858636477858666778888";

fn one(puzzle: &Puzzle) -> Puzzles {
    Puzzles::from_iter([puzzle.clone()])
}

fn status(puzzle: &Puzzle, solver: &Solver) -> Status {
    one(puzzle).solve(solver, Mode::Prove).iter().next().unwrap().status
}

/// A generated puzzle and its solution.
fn generated(side: usize, clues: usize) -> (Puzzle, Puzzle) {
    let mut options = GenerateOptions::default();
    options.shape = Shape::of_side(side).unwrap();
    options.clues = Some(clues..=clues);
    let (puzzles, solutions) = Puzzles::generate(&Solver::new(), &options, 0..1).unwrap();
    (puzzles.get(0), solutions.get(0))
}

/// A 25x25 grid with about 45% of its cells given, which is where such grids are hardest.
fn hard_large_grid() -> Puzzle {
    let (_, mut grid) = generated(25, 625);
    for (cell, digit) in grid.cells_mut().iter_mut().enumerate() {
        if (cell * cell + 7 * cell) % 101 >= 45 {
            *digit = 0;
        }
    }
    grid
}

#[test]
fn an_impossible_jigsaw_is_refuted() {
    assert_eq!(status(&IMPOSSIBLE_JIGSAW.parse().unwrap(), &Solver::new()), Status::Unsolvable);
}

#[test]
fn an_empty_grid_is_counted_once_for_all_renamings_of_its_digits() {
    let latin_squares = one(&".Shape~5x5".parse().unwrap());
    assert_eq!(latin_squares.count(&Solver::new().with_hand_over(0), u64::MAX), [161_280]);
}

#[test]
fn a_long_sum_is_bounded_by_the_houses_that_its_cells_share() {
    // Three rows and the first two cells of a fourth add up to at least 3 * 45 + 1 + 2.
    let cells: String = (0..29).map(|cell| format!("~R{}C{}", cell / 9 + 1, cell % 9 + 1)).collect();
    let solver = Solver::new().with_effort(Effort::dead_ends(0));
    for (total, expected) in [
        (137, Status::Unsolvable),
        (138, Status::Multiple),
        (152, Status::Multiple),
        (153, Status::Unsolvable),
    ] {
        assert_eq!(status(&format!(".Sum~{total}{cells}").parse().unwrap(), &solver), expected, "{total}");
    }
}

#[test]
fn both_searches_give_the_same_counts_for_open_grids() {
    for (side, clues, blanked) in [(6, 12, 4), (8, 24, 5), (12, 60, 6), (16, 110, 6)] {
        let (mut puzzle, _) = generated(side, clues);
        for digit in puzzle.cells_mut().iter_mut().filter(|digit| **digit != 0).take(blanked) {
            *digit = 0;
        }
        let expected = one(&puzzle).count(&Solver::new().with_hand_over(u64::MAX), 20_000);
        assert!(expected[0] > 1, "{puzzle}");
        assert_eq!(one(&puzzle).count(&Solver::new().with_hand_over(0), 20_000), expected, "{puzzle}");
    }
}

#[test]
fn large_grids_are_generated_solved_shuffled_and_written() {
    for (side, clues) in [(18, 170), (25, 330), (27, 420), (36, 800)] {
        let (puzzle, solution) = generated(side, clues);
        assert_eq!(puzzle.clues(), clues);
        assert!(solution.solves(&puzzle), "{puzzle}");
        assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap(), puzzle);

        let shuffle = Shuffle::of_shape(puzzle.shape(), 1, 0, 0);
        let shuffled = one(&shuffle.apply_to(&puzzle).unwrap());
        let solved = shuffled.solve(&Solver::new(), Mode::Prove);
        let outcome = solved.iter().next().unwrap();
        assert_eq!(outcome.status, Status::Unique);
        assert_eq!(outcome.solution, Some(shuffle.apply_to(&solution).unwrap().cells()));
    }
}

#[test]
fn the_smallest_solution_of_a_large_grid_is_the_first_that_is_listed() {
    let (_, mut grid) = generated(25, 625);
    for digit in grid.cells_mut().iter_mut().filter(|digit| **digit <= 3) {
        *digit = 0;
    }
    let mut listed = Vec::new();
    one(&grid).list(&Solver::new(), u64::MAX, |_, cells| listed.push(cells.to_vec()));
    assert!(listed.is_sorted_by(|a, b| a < b));
    assert_eq!(one(&grid).count(&Solver::new(), u64::MAX), [listed.len() as u64]);
    let puzzles = one(&grid);
    assert_eq!(
        puzzles.solve(&Solver::new(), Mode::Smallest).iter().next().unwrap().solution,
        Some(&listed[0][..])
    );
}

#[test]
fn a_puzzle_past_its_effort_is_unknown_to_every_task() {
    let grid = hard_large_grid();
    let puzzles = one(&grid);
    let solver = Solver::new().with_effort(Effort::dead_ends(1));
    assert_eq!(status(&grid, &solver), Status::Unknown);
    assert_eq!(puzzles.count_within_effort(&solver, 2), [None]);
    assert_eq!(puzzles.minimize(&solver, 0, 0), [Err(Status::Unknown)]);
    assert_eq!(puzzles.check(&solver, None, &CheckOptions::default())[0].status, Status::Unknown);
    let mut visits = Vec::new();
    puzzles.list_within_effort(&solver, 2, |_, solution| visits.push(solution.is_some()));
    assert_eq!(visits, [false]);

    assert_eq!(puzzles.count(&solver, 2), [2]);
    assert_eq!(status(&grid, &Solver::new()), Status::Multiple);
}

#[test]
fn a_slow_puzzle_is_reported_and_stops_when_it_is_cancelled() {
    let grid = hard_large_grid();
    let reported = Arc::new(Mutex::new(Vec::new()));
    let cancel = Cancel::new();
    let solver = Solver::new().with_cancel(cancel.clone()).with_slow_report(Duration::ZERO, {
        let reported = Arc::clone(&reported);
        move |puzzle| {
            reported.lock().unwrap().push(puzzle.clone());
            cancel.cancel();
        }
    });
    one(&grid).count(&solver, u64::MAX);
    assert_eq!(*reported.lock().unwrap(), [grid]);
}

#[test]
fn rules_that_allow_no_grid_are_refused() {
    let mut options = GenerateOptions::default();
    options.rules = vec![Variant::Windoku, Variant::AntiKnight, Variant::Diagonal];
    let error = Puzzles::generate(&Solver::new(), &options, 0..1).unwrap_err();
    assert_eq!(
        error,
        GenerateError::Options(
            "no grid of that size satisfies all those rules; ask for fewer rules or another size".into()
        )
    );
}
