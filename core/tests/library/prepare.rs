//! Generating, minimising, shuffling and checking slices.

use gridmill_core::{CheckOptions, GenerateOptions, Grid, Kernel, Solver, Status, Symmetry};

use crate::puzzles::*;
use crate::{shuffled, textbook};

fn generate(count: u64, change: impl FnOnce(&mut GenerateOptions)) -> Result<Vec<(Grid, Grid)>, String> {
    let mut options = GenerateOptions::default();
    change(&mut options);
    Solver::new().generate(&options, 0..count).map_err(|error| error.to_string())
}

fn is_minimal(puzzle: &Grid) -> bool {
    (0..81).filter(|&cell| puzzle.cells()[cell] != 0).all(|cell| {
        let mut cells = *puzzle.cells();
        cells[cell] = 0;
        gridmill_core::solve(&Grid::from_cells(cells).unwrap()).status() == Status::Multiple
    })
}

#[test]
fn generated_puzzles_are_unique_and_minimal() {
    for (puzzle, solution) in generate(12, |_| {}).unwrap() {
        assert_eq!(textbook::solutions(puzzle.cells(), 2), [*solution.cells()]);
        assert!(is_minimal(&puzzle), "{puzzle}");
    }
}

#[test]
fn generated_puzzles_have_the_clues_and_symmetry_asked_for() {
    type Image = fn(usize, usize) -> (usize, usize);
    let images: [(Symmetry, Image); 6] = [
        (Symmetry::Rotate180, |row, column| (8 - row, 8 - column)),
        (Symmetry::Rotate90, |row, column| (8 - column, row)),
        (Symmetry::Mirror, |row, column| (row, 8 - column)),
        (Symmetry::Flip, |row, column| (8 - row, column)),
        (Symmetry::Diagonal, |row, column| (column, row)),
        (Symmetry::Antidiagonal, |row, column| (8 - column, 8 - row)),
    ];
    for ((symmetry, image), clues) in
        images.into_iter().flat_map(|pair| [28, 33, 80, 81].map(|clues| (pair, clues)))
    {
        for (puzzle, _) in
            generate(5, |options| (options.symmetry, options.clues) = (symmetry, Some(clues..=clues)))
                .unwrap()
        {
            let is_blank = |(row, column): (usize, usize)| puzzle.cells()[row * 9 + column] == 0;
            assert!(
                (0..81).all(|cell| is_blank((cell / 9, cell % 9)) == is_blank(image(cell / 9, cell % 9))),
                "{puzzle}"
            );
            assert_eq!((puzzle.clues(), gridmill_core::solve(&puzzle).status()), (clues, Status::Unique));
        }
    }
    assert!(
        generate(3, |options| options.clues = Some(22..=22))
            .unwrap()
            .iter()
            .all(|(puzzle, _)| puzzle.clues() == 22)
    );
    assert!(
        generate(3, |options| options.min_guesses = 6)
            .unwrap()
            .iter()
            .all(|(puzzle, _)| gridmill_core::solve(puzzle).guesses() >= 6)
    );
}

#[test]
fn hopeless_requests_are_refused() {
    for (clues, symmetry, cause) in [
        (16, Symmetry::None, "impossible"),
        (82, Symmetry::None, "impossible"),
        (30, Symmetry::Rotate90, "impossible with rotate90"),
    ] {
        let message =
            generate(1, |options| (options.clues, options.symmetry) = (Some(clues..=clues), symmetry))
                .unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

/// A seed's puzzles are promised for good: these values must never be updated.
#[test]
fn seeds_keep_their_puzzles() {
    let puzzles = |pairs: Vec<(Grid, Grid)>| pairs.into_iter().map(|(puzzle, _)| puzzle).collect::<Vec<_>>();
    assert_eq!(
        puzzles(generate(200, |options| (options.seed, options.clues) = (1, Some(36..=36))).unwrap()),
        dataset("easy.csv")[..200]
    );
    assert_eq!(puzzles(generate(200, |options| options.seed = 2).unwrap()), dataset("minimal.txt")[..200]);
    let symmetric =
        generate(1, |options| (options.seed, options.symmetry) = (7, Symmetry::Rotate180)).unwrap();
    assert_eq!(
        symmetric[0].0.to_string(),
        "1.2.......73...4..9...27.1.2.7..3....1.5.4.3....2..8.4.3.45...9..9...64.......7.8"
    );
    assert_eq!(
        shuffled(&[grid(HARD), grid(EASY)], 2, 7)[3].to_string(),
        "...915.4...8...2.7....2.65.8..154...4.3.6.....25...8..9..2.3.1.6...7..8.2...8..3."
    );
    assert_eq!(
        Solver::new().minimize(&[grid(HARD), grid(EASY)], 7, 0)[1].unwrap().to_string(),
        "53..7.........5....98....6.....6...34..8....17...2.....6....28....4.9.......8..79"
    );
}

#[test]
fn minimising_keeps_the_solution_and_reports_improper_puzzles() {
    let puzzles = [EASY, TWO_WAYS, EASY_SOLVED, CONFLICTING, EASY_SOLVED].map(grid);
    let results = Solver::new().minimize(&puzzles, 1, 0);
    assert_eq!((results[1], results[3]), (Err(Status::Multiple), Err(Status::Unsolvable)));
    assert_ne!(results[2], results[4]);
    for index in [0, 2, 4] {
        let minimal = results[index].unwrap();
        assert!(puzzles[index].keeps_givens(&minimal), "{minimal}");
        assert!(is_minimal(&minimal), "{minimal}");
        assert_eq!(textbook::solutions(minimal.cells(), 2), [*grid(EASY_SOLVED).cells()]);
    }
    let portable: Kernel = "portable".parse().unwrap();
    assert_eq!(Solver::with_kernel(portable).minimize(&puzzles, 1, 0), results);
}

#[test]
fn shuffles_are_uniform() {
    let mut tally = [[0u32; 9]; 81];
    let lone_clue = grid(&format!("1{}", ".".repeat(80)));
    for copy in shuffled(&[lone_clue], 729 * 100, 1) {
        let cell = copy.cells().iter().position(|&digit| digit != 0).unwrap();
        tally[cell][usize::from(copy.cells()[cell]) - 1] += 1;
    }
    // With 728 degrees of freedom, the mean is 728 and the deviation 38.
    let chi_squared: f64 =
        tally.as_flattened().iter().map(|&count| (f64::from(count) - 100.0).powi(2) / 100.0).sum();
    assert!((600.0..860.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn check_names_each_fault_and_scores_cells() {
    let mut minimal = CheckOptions::default();
    minimal.minimal = true;
    let one_wrong = EASY_SOLVED.replacen("534", "535", 1);
    let cases = [
        (HARD, HARD_SOLVED, "", 60),
        (EASY, EASY_SOLVED, "not_minimal", 51),
        (EASY, &one_wrong, "not_minimal+answer_conflicts", 50),
        (HARD, HARD, "answer_incomplete", 0),
        (HARD, EASY_SOLVED, "answer_changes_givens", 2),
        (TWO_WAYS, EASY_SOLVED, "multiple", 4),
        (CONFLICTING, EASY_SOLVED, "unsolvable+answer_changes_givens", 0),
    ];
    let (puzzles, answers): (Vec<Grid>, Vec<Grid>) =
        cases.iter().map(|case| (grid(case.0), grid(case.1))).unzip();
    let audits = Solver::new().check(&puzzles, Some(&answers), &minimal);
    for (audit, (puzzle, answer, reasons, _)) in audits.iter().zip(cases) {
        assert_eq!(audit.to_string(), reasons, "{puzzle} {answer}");
    }
    assert_eq!(audits.iter().map(|audit| audit.blanks_correct).collect::<Vec<_>>(), cases.map(|case| case.3));
}
