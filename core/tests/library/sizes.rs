//! The solver and the operations for other sizes and for pencil marks.

use std::collections::HashSet;

use gridmill_core::{
    GenerateOptions, Kernel, Mode, Puzzle, Puzzles, Shape, Shuffle, Solver, Status, Symmetry,
};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::textbook_sized::Textbook;

fn generate(options: &GenerateOptions, number: u64) -> (Puzzle, Puzzle) {
    let (puzzles, solutions) = Puzzles::generate(&Solver::new(), options, number..number + 1).unwrap();
    (puzzles.get(0), solutions.get(0))
}

fn generated(shape: Shape, clues: Option<usize>, number: u64) -> (Puzzle, Puzzle) {
    let mut options = GenerateOptions::default();
    options.shape = shape;
    options.clues = clues.map(|clues| clues..=clues);
    generate(&options, number)
}

fn solve(solver: &Solver, puzzle: &Puzzle, mode: Mode) -> (Status, Option<Vec<u8>>, u32) {
    let one = Puzzles::from_iter([puzzle.clone()]);
    let solved = one.solve(solver, mode);
    let outcome = solved.iter().next().unwrap();
    (outcome.status, outcome.solution.map(Vec::from), outcome.guesses)
}

fn count(solver: &Solver, puzzle: &Puzzle, limit: u64) -> u64 {
    Puzzles::from_iter([puzzle.clone()]).count(solver, limit)[0]
}

fn list(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let mut listed = Vec::new();
    Puzzles::from_iter([puzzle.clone()])
        .list(&Solver::new(), u64::MAX, |_, cells| listed.push(cells.to_vec()));
    listed
}

/// Holds every kernel to the textbook, and gives the puzzle's status.
fn compare(textbook: &Textbook, puzzle: &Puzzle, allowed: &[u16]) -> Status {
    let expected = textbook.solutions(allowed);
    let status = [Status::Unsolvable, Status::Unique, Status::Multiple][expected.len().min(2)];
    for solver in Kernel::available().into_iter().map(Solver::with_kernel) {
        let outcome = solve(&solver, puzzle, Mode::Prove);
        assert_eq!(outcome, solve(&Solver::new(), puzzle, Mode::Prove), "{puzzle:?}");
        assert_eq!(outcome.0, status, "{puzzle:?}");
        assert!(outcome.1.is_none_or(|cells| expected.contains(&cells)), "{puzzle:?}");
        assert_eq!(solve(&solver, puzzle, Mode::Smallest).1.as_ref(), expected.first(), "{puzzle:?}");
        assert_eq!(count(&solver, puzzle, u64::MAX), expected.len() as u64, "{puzzle:?}");
    }
    assert_eq!(list(puzzle), expected, "{puzzle:?}");
    status
}

#[test]
fn a_mix_of_sizes_gives_what_each_puzzle_gives_alone() {
    let sides = [9, 4, 4, 9, 6, 12, 9, 9];
    let each: Vec<Puzzle> = sides
        .iter()
        .zip(0..)
        .map(|(&side, number)| generated(Shape::of_side(side).unwrap(), Some(side * side * 2 / 3), number).0)
        .collect();
    let (mixed, solver) = (Puzzles::from_iter(each.clone()), Solver::new());
    let (solved, forms, minimized) =
        (mixed.solve(&solver, Mode::Prove), mixed.canon(&solver), mixed.minimize(&solver, 1, 0));
    for ((index, puzzle), outcome) in each.iter().enumerate().zip(solved.iter()) {
        let alone = Puzzles::from_iter([puzzle.clone()]);
        assert_eq!(outcome.solution.map(Vec::from), solve(&solver, puzzle, Mode::Prove).1);
        assert_eq!(forms.get(index), alone.canon(&solver).get(0));
        assert_eq!(minimized[index], alone.minimize(&solver, 1, index as u64)[0]);
    }
    assert_eq!(mixed.count(&solver, 5), [1; 8]);
}

#[test]
fn every_shape_agrees_with_the_textbook_on_every_kernel() {
    let mut random = ChaCha8Rng::seed_from_u64(2580);
    let shapes = (2..=8).flat_map(|rows| (2..=8).flat_map(move |columns| Shape::new(rows, columns)));
    for shape in shapes.filter(|shape| !shape.is_large()) {
        let (textbook, side) = (Textbook::new(shape.box_rows(), shape.box_columns()), shape.side());
        let full = generated(shape, Some(shape.cells()), 0).1;
        let mut statuses = HashSet::new();
        for round in 0..24 {
            let mut below = |bound: usize| random.next_u32() as usize % bound;
            let blanks = if round < 4 {
                20
            } else if side > 12 {
                40
            } else if side > 8 {
                45
            } else {
                56
            };
            let mut cells: Vec<u8> =
                full.cells().iter().map(|&digit| if below(100) < blanks { 0 } else { digit }).collect();
            if round % 3 == 0 {
                cells[below(shape.cells())] = 1 + below(side) as u8;
            }
            let allowed: Vec<u16> = cells
                .iter()
                .map(|&digit| if digit == 0 { u16::MAX >> (16 - side) } else { 1 << (digit - 1) })
                .collect();
            statuses.insert(compare(&textbook, &Puzzle::from_cells(shape, &cells).unwrap(), &allowed));
        }
        assert_eq!(statuses.len(), 3, "{shape}");
    }
}

#[test]
fn pencil_marks_agree_with_the_textbook() {
    let (mut random, textbook, mut statuses) =
        (ChaCha8Rng::seed_from_u64(2580), Textbook::new(3, 3), HashSet::new());
    for round in 0..60 {
        let full = generated(Shape::CLASSIC, Some(81), round).1;
        let mut marks: [u16; 81] = std::array::from_fn(|cell| {
            (random.next_u32() & (random.next_u32() | random.next_u32())) as u16 & 511
                | 1 << (full.cells()[cell] - 1)
        });
        if round % 3 == 0 {
            marks[40] ^= 511;
        }
        statuses.insert(compare(&textbook, &Puzzle::from_marks(marks), &marks));
    }
    assert_eq!(statuses.len(), 3);
}

#[test]
fn there_are_28_200_960_full_grids_of_side_six() {
    let first_row: Puzzle = format!("{:.<36}", "123456").parse().unwrap();
    assert_eq!(count(&Solver::new(), &first_row, u64::MAX) * 720, 28_200_960);
}

#[test]
fn they_fall_into_49_classes() {
    let start: Puzzle = format!("{:.<36}", "123456").parse().unwrap();
    // Reordering the lower rows and bands gives the other grids.
    let is_ordered =
        |cells: &Vec<u8>| cells[12] < cells[18] && cells[12] < cells[24] && cells[24] < cells[30];
    let grids = list(&start)
        .into_iter()
        .filter(is_ordered)
        .map(|cells| Puzzle::from_cells(start.shape(), &cells).unwrap());
    assert_eq!(Puzzles::from_iter(grids).canon(&Solver::new()).iter().collect::<HashSet<_>>().len(), 49);
}

#[test]
fn a_shuffle_keeps_the_form_and_the_solution() {
    let solver = Solver::new();
    for (shape, number) in ["2x2", "2x3", "3x2", "2x5"]
        .into_iter()
        .flat_map(|boxes| (0..8).map(move |number| (boxes.parse().unwrap(), number)))
    {
        let ((puzzle, solution), shuffle) =
            (generated(shape, None, number), Shuffle::of_shape(shape, 1, number, 0));
        let shuffled = shuffle.apply_to(&puzzle).unwrap();
        assert!(shuffle.apply_to(&solution).unwrap().solves(&shuffled), "{puzzle:?}");
        let forms = Puzzles::from_iter([shuffled, puzzle.clone()]).canon(&solver);
        assert_eq!(forms.get(0) == forms.get(1), shape.side() <= 6, "{puzzle:?}");
    }
}

#[test]
fn generated_puzzles_have_their_clues_and_their_symmetry() {
    let mut options = GenerateOptions::default();
    (options.shape, options.clues, options.symmetry) =
        (Shape::of_side(8).unwrap(), Some(28..=28), Symmetry::Rotate180);
    let (puzzle, solution) = generate(&options, 0);
    let pattern = || puzzle.cells().iter().map(|&digit| digit != 0);
    assert_eq!(puzzle.clues(), 28);
    assert!(pattern().eq(pattern().rev()));
    assert_eq!(list(&puzzle), [solution.cells()]);
}

#[test]
fn a_seed_s_large_puzzles_stay_the_same() {
    let bundled = std::fs::read_to_string(crate::puzzles::dataset_path("large.txt")).unwrap();
    let mut options = GenerateOptions::default();
    (options.shape, options.seed) = (Shape::of_side(16).unwrap(), 4);
    assert_eq!(generate(&options, 0).0.to_string(), bundled[..256]);
}
