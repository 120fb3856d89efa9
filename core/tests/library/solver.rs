use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridmill_core::control::{Helpers, Task};
use gridmill_core::{Answer, Cancel, GenerateError, Grid, Kernel, Mode, Shuffle, Solver, Status};
use proptest::prelude::*;

use crate::puzzles::*;
use crate::{seeded, shuffled, textbook};

fn solvers() -> impl Iterator<Item = Solver> {
    Kernel::available().into_iter().map(Solver::with_kernel)
}

fn solve(solver: &Solver, puzzles: &[Grid], mode: Mode) -> Vec<Answer> {
    let mut answers = vec![Answer::default(); puzzles.len()];
    solver.solve_batch(puzzles, mode, &mut answers);
    answers
}

fn listed(solver: &Solver, puzzle: &Grid, limit: usize) -> Vec<[u8; 81]> {
    let mut found = Vec::new();
    let _ = solver.for_each_solution(puzzle, |solution| {
        found.push(*solution.cells());
        if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    found
}

/// Part of a full grid, sometimes with a cell overwritten: unique, ambiguous or unsolvable.
fn any_puzzle() -> impl Strategy<Value = Grid> {
    let blanks = prop::sample::subsequence((0..81).collect::<Vec<usize>>(), 0..54);
    (any::<u64>(), blanks, prop::option::weighted(0.3, (0..81usize, 1..=9u8))).prop_map(
        |(seed, blanks, damage)| {
            let mut cells = *Shuffle::new(seed, 0, 0).apply(&grid(HARD_SOLVED)).cells();
            blanks.into_iter().for_each(|cell| cells[cell] = 0);
            damage.into_iter().for_each(|(cell, digit)| cells[cell] = digit);
            Grid::from_cells(cells).unwrap()
        },
    )
}

/// A minimal puzzle from one of many grids, which takes a search: as it is, less a clue, or with one changed.
fn sparse_puzzle() -> impl Strategy<Value = Grid> {
    let puzzles = [&dataset("minimal.txt")[..500], &dataset("hard.txt")[..500]].concat();
    (prop::sample::select(puzzles), 0..17usize, prop::option::weighted(0.6, 0..=9u8)).prop_map(
        |(puzzle, clue, digit)| {
            let mut cells = *puzzle.cells();
            let clue = cells.iter_mut().filter(|cell| **cell != 0).nth(clue).unwrap();
            *clue = digit.unwrap_or(*clue);
            Grid::from_cells(cells).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn every_kernel_agrees_with_the_textbook(
        puzzles in prop::collection::vec(prop_oneof![6 => any_puzzle(), 1 => sparse_puzzle()], 0..90),
    ) {
        const LIMIT: usize = 40;
        let expected: Vec<_> = puzzles.iter().map(|puzzle| textbook::solutions(puzzle.cells(), LIMIT)).collect();
        for solver in solvers() {
            let [proved, first, smallest] = [Mode::Prove, Mode::First, Mode::Smallest].map(|mode| solve(&solver, &puzzles, mode));
            let counts = solver.count(&puzzles, LIMIT as u64);
            for (index, (puzzle, expected)) in puzzles.iter().zip(&expected).enumerate() {
                let status = [Status::Unsolvable, Status::Unique, Status::Multiple][expected.len().min(2)];
                prop_assert_eq!(proved[index].status(), status);
                prop_assert_eq!(first[index].status(), if expected.is_empty() { status } else { Status::Solved });
                prop_assert_eq!(proved[index].solution().map(|grid| grid.solves(puzzle)), expected.first().map(|_| true));
                prop_assert_eq!(first[index].solution(), proved[index].solution());
                prop_assert_eq!(smallest[index].solution().map(Grid::cells), expected.first());
                prop_assert_eq!(counts[index], expected.len() as u64);
                prop_assert_eq!(&listed(&solver, puzzle, LIMIT), expected);
            }
        }
    }
}

#[test]
fn edge_cases_get_the_right_status() {
    let invalid_full = EASY_SOLVED.replacen("53", "35", 1);
    let latin_square: String = (0..81).map(|cell| char::from(b'1' + (cell / 9 + cell % 9) % 9)).collect();
    let cases = [
        (EASY_SOLVED, Status::Unique),
        (AGAINST_BRUTE_FORCE, Status::Unique),
        (&invalid_full, Status::Unsolvable),
        (&latin_square, Status::Unsolvable),
        (&"1".repeat(81), Status::Unsolvable),
        (CONFLICTING, Status::Unsolvable),
        (NORVIG_IMPOSSIBLE, Status::Unsolvable),
        (NORVIG_AMBIGUOUS, Status::Multiple),
        (&".".repeat(81), Status::Multiple),
    ];
    for solver in solvers() {
        for (puzzle, status) in cases {
            assert_eq!(solver.solve(&grid(puzzle)).status(), status, "{puzzle} on {solver:?}");
        }
    }
}

#[test]
fn an_answer_depends_on_its_puzzle_alone() {
    let mut puzzles = dataset("hard.txt")[..100].to_vec();
    let sparse = [NORVIG_AMBIGUOUS, NORVIG_IMPOSSIBLE, MANY].into_iter().chain(TRAPS).map(grid);
    puzzles.extend(shuffled(&sparse.collect::<Vec<_>>(), 20, 1));
    puzzles.sort();
    let alone: Vec<Answer> = puzzles.iter().map(gridmill_core::solve).collect();
    for solver in solvers() {
        assert_eq!(solve(&solver, &puzzles, Mode::Prove), alone, "{solver:?}");
    }
}

#[test]
fn traps_take_few_guesses() {
    let traps = shuffled(&TRAPS.map(grid), 30, 1);
    for answer in solve(&Solver::new(), &traps, Mode::Prove) {
        assert_eq!(answer.status(), Status::Unsolvable);
        assert!(answer.guesses() < 3000, "{answer:?}");
    }
    assert_eq!(Solver::new().count(&traps, 1000), vec![0; traps.len()]);
}

/// Without one clue, a trap has solutions, and the trap itself is one branch of the search.
#[test]
fn counts_and_lists_are_exact_beside_a_trap() {
    let solver = Solver::new();
    let loosen = |trap: &'static str| {
        let clues = (0..81).filter(move |&cell| trap.as_bytes()[cell] != b'.');
        clues.map(move |cell| grid(&format!("{}.{}", &trap[..cell], &trap[cell + 1..])))
    };
    for puzzle in TRAPS.into_iter().flat_map(loosen) {
        let list = listed(&solver, &puzzle, 3000);
        assert!(list.is_sorted_by(|a, b| a < b), "{puzzle}");
        assert_eq!(solver.count(&[puzzle], 3000), [list.len() as u64], "{puzzle}");
        assert_eq!(
            solve(&solver, &[puzzle], Mode::Smallest)[0].solution().map(Grid::cells),
            list.first(),
            "{puzzle}"
        );
    }
}

#[test]
fn a_large_count_is_exact_on_every_kernel() {
    for solver in solvers() {
        assert_eq!(solver.count(&[MANY, EASY, MANY].map(grid), 1_000_000), [76_215, 1, 76_215]);
        assert_eq!(solver.count(&[grid(MANY)], 76_214), [76_214]);
    }
    let all = listed(&Solver::new(), &grid(MANY), usize::MAX);
    assert_eq!(all.len(), 76_215);
    assert!(all.is_sorted_by(|a, b| a < b));
}

/// Each comes to a fixed point with two candidates in each open cell, of which one is two digits' only place.
#[test]
fn a_board_of_pairs_is_not_taken_for_solvable() {
    let unsolvable = [
        "..9..6.4....41..3...9..2.....8...9..........82...9.....9........5..29.8.38....295",
        "...5..7...5697.8..2...1.9...9...4.7.7.2....1.8..........4....8..8....1......4.1..",
        "4..6872...2.4.5.......3..7.1..5...29.....1..........24.9..........8...6.....5...1",
        "11.98.3.....65....5..3219.....4.5....4.2.8..9....9...4..8.3........1...........7.",
    ];
    for solver in solvers() {
        assert_eq!(solver.count(&unsolvable.map(grid), 500), [0; 4], "{solver:?}");
    }
}

/// Listing uses the thorough search and no mirrors, where counting uses the light one and does.
#[test]
fn counts_agree_with_lists_on_many_damaged_grids() {
    let solver = Solver::new();
    let mut options = gridmill_core::GenerateOptions::default();
    options.clues = Some(28..=40);
    let damage = |(index, (puzzle, _)): (usize, (Grid, Grid))| {
        let mut cells = *puzzle.cells();
        cells[index % 73..][..9].fill(0);
        cells[index * 31 % 81] = (index % 10) as u8;
        Grid::from_cells(cells).unwrap()
    };
    let puzzles: Vec<Grid> =
        solver.generate(&options, 0..4000).unwrap().into_iter().enumerate().map(damage).collect();
    for (puzzle, count) in puzzles.iter().zip(solver.count(&puzzles, 300)) {
        assert_eq!(count, listed(&solver, puzzle, 300).len() as u64, "{puzzle}");
    }
}

/// Runs tasks on the calling thread, last first, and counts them.
#[derive(Debug, Default)]
struct Backwards(AtomicUsize);

impl Helpers for Backwards {
    fn threads(&self) -> usize {
        3
    }

    fn run_all(&self, tasks: Vec<Task>) {
        self.0.fetch_add(tasks.len(), Ordering::Relaxed);
        for task in tasks.into_iter().rev() {
            task();
        }
    }
}

#[test]
fn the_order_in_which_helpers_run_tasks_does_not_show_in_a_list() {
    let helpers = Arc::new(Backwards::default());
    let helped = Solver::new().with_helpers(helpers.clone());
    let list = listed(&helped, &grid(MANY), usize::MAX);
    assert_ne!(helpers.0.load(Ordering::Relaxed), 0, "no work was shared");
    assert!(list == listed(&Solver::new(), &grid(MANY), usize::MAX));
}

#[test]
fn a_cancelled_solver_generates_nothing() {
    let cancel = Cancel::new();
    let solver = Solver::new().with_cancel(cancel.clone());
    cancel.cancel();
    assert_eq!(solver.generate(&Default::default(), 0..1), Err(GenerateError::Cancelled));
}
