//! The solver and the operations for other sizes and for pencil marks.

use std::collections::HashSet;
use std::ops::ControlFlow;

use gridmill::{
    Engine, GenerateOptions, Kernel, Mode, Shape, SizedGrid, SizedShuffle, Solver, Status, Symmetry,
};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::textbook_sized::Textbook;

fn generated(shape: Shape, clues: Option<usize>, number: u64) -> (SizedGrid, SizedGrid) {
    let mut options = GenerateOptions::default();
    (options.shape, options.clues) = (shape, clues);
    Solver::new().generate_sized(&options, number).unwrap()
}

/// Holds every kernel to the textbook, and gives the puzzle's status.
fn compare(textbook: &Textbook, puzzle: &SizedGrid, allowed: &[u16]) -> Status {
    let expected = textbook.solutions(allowed);
    let status = [Status::Unsolvable, Status::Unique, Status::Multiple][expected.len().min(2)];
    for solver in Kernel::available().into_iter().map(Solver::with_kernel) {
        let answer = solver.solve_sized(puzzle, Mode::Prove);
        assert_eq!(answer, Solver::new().solve_sized(puzzle, Mode::Prove), "{puzzle:?}");
        assert_eq!(answer.status, status, "{puzzle:?}");
        assert!(answer.solution.is_none_or(|grid| expected.contains(&grid.cells().to_vec())), "{puzzle:?}");
        let smallest = solver.solve_sized(puzzle, Mode::Smallest).solution;
        assert_eq!(smallest.map(|grid| grid.cells().to_vec()).as_ref(), expected.first(), "{puzzle:?}");
        assert_eq!(solver.count_sized(puzzle, u64::MAX), expected.len() as u64, "{puzzle:?}");
    }
    let mut listed = Vec::new();
    let _ = Solver::new().for_each_solution_sized(puzzle, |grid| {
        listed.push(grid.cells().to_vec());
        ControlFlow::<()>::Continue(())
    });
    assert_eq!(listed, expected, "{puzzle:?}");
    status
}

#[test]
fn every_shape_agrees_with_the_textbook_on_every_kernel() {
    let mut random = ChaCha8Rng::seed_from_u64(2580);
    for shape in (2..=8).flat_map(|rows| (2..=8).flat_map(move |columns| Shape::new(rows, columns))) {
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
            statuses.insert(compare(&textbook, &SizedGrid::from_cells(shape, &cells).unwrap(), &allowed));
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
        statuses.insert(compare(&textbook, &SizedGrid::from_marks(marks), &marks));
    }
    assert_eq!(statuses.len(), 3);
}

#[test]
fn there_are_28_200_960_full_grids_of_side_six() {
    let first_row: SizedGrid = format!("{:.<36}", "123456").parse().unwrap();
    assert_eq!(Solver::new().count_sized(&first_row, u64::MAX) * 720, 28_200_960);
}

#[test]
fn threads_share_a_large_count_of_another_size() {
    let first_row: SizedGrid = format!("{:.<36}", "123456").parse().unwrap();
    let count = |solver: &Solver, limit| solver.count_sized(&first_row, limit);
    let counts = Engine::new().with_threads(3).map(vec![u64::MAX, 39_167, 8192], count).unwrap();
    assert_eq!(counts, [28_200_960 / 720, 39_167, 8192]);
}

#[test]
fn they_fall_into_49_classes() {
    let start: SizedGrid = format!("{:.<36}", "123456").parse().unwrap();
    let (solver, mut forms) = (Solver::new(), HashSet::new());
    let _ = solver.for_each_solution_sized(&start, |grid| {
        let first_column: Vec<u8> = grid.cells().iter().step_by(6).copied().collect();
        // Reordering the lower rows and bands gives the other grids.
        if first_column[2] < first_column[3]
            && first_column[2] < first_column[4]
            && first_column[4] < first_column[5]
        {
            forms.insert(solver.canon_sized(grid));
        }
        ControlFlow::<()>::Continue(())
    });
    assert_eq!(forms.len(), 49);
}

#[test]
fn a_shuffle_keeps_the_form_and_the_solution() {
    let solver = Solver::new();
    for (shape, number) in ["2x2", "2x3", "3x2", "2x5"]
        .into_iter()
        .flat_map(|boxes| (0..8).map(move |number| (boxes.parse().unwrap(), number)))
    {
        let ((puzzle, solution), shuffle) =
            (generated(shape, None, number), SizedShuffle::new(shape, 1, number, 0));
        let shuffled = shuffle.apply(&puzzle).unwrap();
        assert!(shuffle.apply(&solution).unwrap().solves(&shuffled), "{puzzle:?}");
        assert_eq!(solver.canon_sized(&shuffled), solver.canon_sized(&puzzle));
    }
}

#[test]
fn generated_puzzles_have_their_clues_and_their_symmetry() {
    let mut options = GenerateOptions::default();
    (options.shape, options.clues, options.symmetry) =
        (Shape::of_side(8).unwrap(), Some(28), Symmetry::Rotate180);
    let (puzzle, solution) = Solver::new().generate_sized(&options, 0).unwrap();
    let pattern = || puzzle.cells().iter().map(|&digit| digit != 0);
    assert_eq!(puzzle.clues(), 28);
    assert!(pattern().eq(pattern().rev()));
    let answer = Solver::new().solve_sized(&puzzle, Mode::Prove);
    assert_eq!((answer.status, answer.solution), (Status::Unique, Some(solution)));
}

#[test]
fn a_seed_s_large_puzzles_stay_the_same() {
    let bundled = std::fs::read_to_string(crate::puzzles::dataset_path("large.txt")).unwrap();
    let mut options = GenerateOptions::default();
    (options.shape, options.seed) = (Shape::of_side(16).unwrap(), 4);
    assert_eq!(Solver::new().generate_sized(&options, 0).unwrap().0.to_string(), bundled[..256]);
}
