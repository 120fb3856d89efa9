//! Generated variants that have clues of their own.

use std::collections::HashSet;

use gridmill_core::variant::{Geometry, Rule};
use gridmill_core::{GenerateOptions, Mode, Puzzle, Puzzles, Shape, Solver, Status, Symmetry, Variant};

/// Each variant, with the kinds of rule that its clues are.
const KINDS: [(Variant, &[&str]); 9] = [
    (Variant::Killer, &["Cage"]),
    (Variant::Thermo, &["Thermo"]),
    (Variant::Arrow, &["Arrow"]),
    (Variant::Kropki, &["WhiteDot", "BlackDot"]),
    (Variant::Xv, &["X", "V"]),
    (Variant::Whisper, &["Whisper"]),
    (Variant::Renban, &["Renban"]),
    (Variant::Sandwich, &["Sandwich"]),
    (Variant::LittleKiller, &["LittleKiller"]),
];

fn request(side: usize, rules: &[Variant]) -> GenerateOptions {
    let mut options = GenerateOptions::default();
    options.seed = 1;
    options.shape = Shape::of_side(side).unwrap();
    options.rules = rules.to_vec();
    options
}

/// Each puzzle is read back from its text, so that it has only what was written. Its solution is checked by the
/// rules' definitions, which share nothing with the solver.
fn made(options: &GenerateOptions, count: u64) -> Vec<(Puzzle, Puzzle)> {
    let (puzzles, solutions) = Puzzles::generate(&Solver::new(), options, 0..count).unwrap();
    let read_back = |(puzzle, solution): (Puzzle, Puzzle)| {
        let puzzle: Puzzle = puzzle.rules().unwrap().spell(puzzle.cells()).parse().unwrap();
        assert!(solution.solves(&puzzle), "{puzzle}");
        assert_eq!(status(&puzzle), Status::Unique, "{puzzle}");
        (puzzle, solution)
    };
    puzzles.iter().zip(solutions.iter()).map(read_back).collect()
}

fn status(puzzle: &Puzzle) -> Status {
    let puzzles = Puzzles::from_iter([puzzle.clone()]);
    puzzles.solve(&Solver::new(), Mode::Prove).iter().next().unwrap().status
}

fn rules(puzzle: &Puzzle) -> Vec<Rule<'_>> {
    puzzle.rules().unwrap().iter().collect()
}

fn givens_alone(puzzle: &Puzzle) -> Puzzle {
    Puzzle::from_cells(puzzle.shape(), puzzle.cells()).unwrap()
}

#[test]
fn each_variant_gives_puzzles_that_need_their_clues() {
    for (variant, kinds) in KINDS {
        for side in [4, 6, 9] {
            for (puzzle, _) in made(&request(side, &[variant]), 4) {
                assert!(rules(&puzzle).iter().all(|rule| kinds.contains(&rule.kind.name)), "{puzzle}");
                assert_eq!(status(&givens_alone(&puzzle)), Status::Multiple, "{puzzle}");
            }
        }
    }
}

#[test]
fn no_clue_and_no_given_is_redundant() {
    for (variant, _) in &KINDS[1..] {
        let (puzzle, _) = made(&request(6, &[*variant]), 1).remove(0);
        // The first item with a name is the shape, and the others are the clues.
        let text = puzzle.to_string();
        for clue in
            text.split('.').filter(|item| item.starts_with(|first: char| first.is_alphabetic())).skip(1)
        {
            let without: Puzzle = text.replace(&format!(".{clue}"), "").parse().unwrap();
            assert_eq!(status(&without), Status::Multiple, "{text} without {clue}");
        }
        let minimized =
            Puzzles::from_iter([puzzle.clone()]).minimize(&Solver::new(), 1, 0).remove(0).unwrap();
        assert_eq!(minimized.cells(), puzzle.cells(), "{text}");
    }
}

/// The places that a rule takes in a picture, in steps of half a cell.
fn spots(rule: Rule<'_>) -> Vec<(i32, i32)> {
    let places: Vec<(i32, i32)> = rule.cells.iter().map(|&cell| rule.grid.place(cell)).collect();
    let steps = places.windows(2).map(|step| (step[0].0 + step[1].0, step[0].1 + step[1].1));
    match rule.kind.name {
        "Cage" => Vec::new(),
        "Sandwich" | "LittleKiller" => {
            vec![(4 * places[0].0 - 2 * places[1].0, 4 * places[0].1 - 2 * places[1].1)]
        }
        "WhiteDot" | "BlackDot" | "X" | "V" => steps.collect(),
        _ => {
            let is_step =
                |step: &[(i32, i32)]| step[0].0.abs_diff(step[1].0).max(step[0].1.abs_diff(step[1].1)) == 1;
            assert!(places.windows(2).all(is_step), "the line {places:?} is not connected");
            places.iter().map(|(row, column)| (2 * row, 2 * column)).chain(steps).collect()
        }
    }
}

#[test]
fn a_mix_has_each_variant_and_no_clue_hides_another() {
    let mut options = request(9, &KINDS.map(|(variant, _)| variant));
    options.rules.push(Variant::AntiKing);
    for (puzzle, _) in made(&options, 8) {
        let rules = rules(&puzzle);
        for (variant, kinds) in KINDS {
            assert!(rules.iter().any(|rule| kinds.contains(&rule.kind.name)), "no {variant} in {puzzle}");
        }
        let spots: Vec<(i32, i32)> = rules.into_iter().flat_map(spots).collect();
        assert_eq!(spots.iter().collect::<HashSet<_>>().len(), spots.len(), "{puzzle}");
    }
}

#[test]
fn more_givens_make_the_same_puzzle_easier() {
    for variant in [Variant::Thermo, Variant::Killer] {
        let mut options = request(9, &[variant]);
        let hardest = made(&options, 3);
        options.clues = Some(50..=50);
        for ((easier, _), (harder, _)) in made(&options, 3).iter().zip(&hardest) {
            assert_eq!(easier.clues(), 50);
            assert_eq!(easier.rules().unwrap().identity(), harder.rules().unwrap().identity());
            assert_eq!(status(&givens_alone(easier)), Status::Multiple, "{easier}");
        }
    }
}

#[test]
fn killers_have_no_givens_and_no_cages_of_one_cell() {
    let killers = made(&request(9, &[Variant::Killer]), 30);
    let mut cages = 0;
    for (killer, _) in &killers {
        assert_eq!(killer.clues(), 0);
        assert!(rules(killer).iter().all(|cage| cage.cells.len() > 1), "{killer}");
        assert_eq!(rules(killer).iter().map(|cage| cage.cells.len()).sum::<usize>(), 81);
        cages += rules(killer).len();
    }
    // Published killers have about 30 cages.
    assert!((28..=33).contains(&(cages / killers.len())), "{cages}");
}

#[test]
fn a_jigsaw_s_solution_seldom_keeps_the_boxes() {
    let empty = Puzzle::empty(Shape::CLASSIC);
    let jigsaws = made(&request(9, &[Variant::Jigsaw]), 20);
    assert!(jigsaws.iter().filter(|(_, solution)| solution.solves(&empty)).count() <= 1);
}

#[test]
fn cages_and_regions_take_the_symmetry() {
    let grid = Geometry::of_side(9).unwrap();
    let turned = |cell: usize| {
        let (row, column) = grid.place(cell as u8);
        usize::from(grid.cell(column, 8 - row).unwrap())
    };
    for variant in [Variant::Killer, Variant::Jigsaw] {
        let mut options = request(9, &[variant]);
        options.symmetry = Symmetry::Rotate90;
        for (puzzle, _) in made(&options, 3) {
            let labels = puzzle.rules().unwrap().labels_of(variant);
            let pairs: HashSet<(u8, u8)> = (0..81).map(|cell| (labels[cell], labels[turned(cell)])).collect();
            assert_eq!(pairs.len(), labels.iter().collect::<HashSet<_>>().len(), "{puzzle}");
        }
    }
}

#[test]
fn a_seed_s_puzzles_do_not_depend_on_how_the_solver_searches() {
    let options = request(6, &[Variant::Jigsaw, Variant::Killer, Variant::Arrow, Variant::Sandwich]);
    let texts = |solver: Solver| -> Vec<String> {
        Puzzles::generate(&solver, &options, 0..4)
            .unwrap()
            .0
            .iter()
            .map(|puzzle| puzzle.to_string())
            .collect()
    };
    assert_eq!(texts(Solver::new()), texts(Solver::new().with_hand_over(0)));
}
