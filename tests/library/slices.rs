//! The engine's jobs on slices: its threads, its deduplication, and that it gives what the core's solver gives.

use gridmill::{
    CheckOptions, Engine, Error, GenerateOptions, Grid, Mode, Puzzle, Puzzles, RateOptions, Rating, Shuffle,
    Solver,
};

use crate::puzzles::*;

fn rating(text: &str) -> Rating {
    text.parse().unwrap()
}

#[test]
fn threads_give_what_one_solver_gives() {
    let engine = Engine::new().with_threads(5);
    let solver = Solver::new();
    let mut puzzles = dataset("minimal.txt")[..40].to_vec();
    puzzles.extend([EASY, TWO_WAYS, CONFLICTING, EASY_SOLVED, NORVIG_AMBIGUOUS, TRAPS[0]].map(grid));

    let answers = Vec::from_iter(puzzles.iter().map(gridmill::solve));
    assert_eq!(engine.solve(&puzzles, Mode::Prove).unwrap(), answers);
    assert_eq!(engine.canon(&puzzles).unwrap(), solver.canon(&puzzles));
    assert_eq!(engine.minimize(&puzzles, 7).unwrap(), solver.minimize(&puzzles, 7, 0));
    assert_eq!(engine.shuffle(&puzzles, 2, 7).unwrap()[5], Shuffle::new(7, 2, 1).apply(&puzzles[2]));

    let options = CheckOptions::default();
    let solutions =
        Vec::from_iter(answers.iter().map(|answer| answer.solution().copied().unwrap_or_default()));
    let audits = solver.check(&puzzles, Some(&solutions), &options);
    assert_eq!(engine.check(&puzzles, Some(&solutions), &options).unwrap(), audits);

    let options = RateOptions::default();
    let explanations = Vec::from_iter(puzzles.iter().map(|puzzle| solver.explain(puzzle, &options)));
    let ratings = Vec::from_iter(explanations.iter().map(|explanation| explanation.difficulty));
    assert_eq!(engine.explain(&puzzles, &options).unwrap(), explanations);
    assert_eq!(engine.rate(&puzzles, &options).unwrap(), ratings);

    let options = GenerateOptions::default();
    assert_eq!(engine.generate(50, &options).unwrap(), solver.generate(&options, 0..50).unwrap());
}

#[test]
fn an_error_of_the_core_keeps_its_message_in_the_engine() {
    let mut options = GenerateOptions::default();
    options.clues = Some(16..=16);
    let expected = Solver::new().generate(&options, 0..1).unwrap_err().to_string();
    match Engine::new().generate(1, &options) {
        Err(Error::Options(message)) => assert_eq!(message, expected),
        other => panic!("{other:?}"),
    }
}

/// Grids with one blank share fingerprints without being equivalent.
#[test]
fn dedup_keeps_the_first_grid_of_each_form() {
    let engine = Engine::new().with_threads(3);
    let mut grids = Vec::new();
    for (index, (puzzle, solution)) in
        engine.generate(300, &Default::default()).unwrap().into_iter().enumerate()
    {
        let mut cells = *solution.cells();
        cells[index % 81] = 0;
        grids.extend([puzzle, solution]);
        grids.extend(Grid::from_cells(cells).filter(|_| index < 20));
    }
    grids.extend(engine.shuffle(&grids[100..], 2, 1).unwrap());
    grids.extend(engine.shuffle(&grids[..50], 1, 2).unwrap());
    grids.reverse();
    let (forms, mut seen) = (engine.canon(&grids).unwrap(), std::collections::HashSet::new());
    let expected: Vec<usize> = (0..grids.len()).filter(|&index| seen.insert(forms[index])).collect();
    assert_eq!(expected.len(), 620);
    assert_eq!(engine.dedup(&grids, &[], false).unwrap(), expected);
}

#[test]
fn dedup_keeps_the_first_of_each_class() {
    let engine = Engine::new();
    let originals = &dataset("minimal.txt")[..500];
    let all = [originals, &engine.shuffle(originals, 3, 1).unwrap(), originals].concat();
    assert_eq!(engine.dedup(&all, &[], false).unwrap(), (0..500).collect::<Vec<_>>());
    assert_eq!(engine.dedup(&all, &[], true).unwrap(), (0..2000).collect::<Vec<_>>());
    assert_eq!(engine.dedup(&all, &all[500..800], false).unwrap(), (100..500).collect::<Vec<_>>());
}

#[test]
fn generated_puzzles_have_ratings_in_the_range_at_any_thread_count() {
    let mut options = GenerateOptions::default();
    (options.rating, options.clues) = (Some(rating("2.6")..=rating("4.4")), Some(28..=28));
    let made = Engine::new().with_threads(3).generate(30, &options).unwrap();
    assert_eq!(made, Engine::new().with_threads(1).generate(30, &options).unwrap());
    for (puzzle, _) in made {
        let er = Solver::new().rate(&puzzle, &RateOptions::default()).unwrap().er;
        assert!((26..=44).contains(&er.tenths()), "{puzzle} is rated {er}");
        assert_eq!(puzzle.clues(), 28);
    }
    for (lowest, highest, cause) in [
        ("4.4", "2.6", "backwards"),
        ("6.3", "6.4", "no rating"),
        ("12", "13", "highest of any known"),
        ("7", "9", "out of reach"),
    ] {
        (options.rating, options.clues) = (Some(rating(lowest)..=rating(highest)), Some(78..=78));
        let message = Engine::new().generate(1, &options).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn cancelling_stops_an_endless_count() {
    let engine = Engine::new();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            engine.cancel().cancel();
        });
        assert!(matches!(engine.count(&[Grid::EMPTY], u64::MAX), Err(Error::Cancelled)));
    });
}

#[test]
fn threads_that_share_one_count_find_every_solution_once() {
    let engine = Engine::new().with_threads(3);
    assert_eq!(engine.count(&[grid(MANY)], u64::MAX).unwrap(), [76_215]);
    assert_eq!(engine.count(&[grid(MANY), grid(EASY)], 76_214).unwrap(), [76_214, 1]);
    assert_eq!(engine.count(&[Grid::EMPTY], 200_001).unwrap(), [200_001]);
}

#[test]
fn threads_share_a_large_count_of_another_size() {
    let first_row: Puzzle = format!("{:.<36}", "123456").parse().unwrap();
    let puzzles = Puzzles::from_iter([first_row]);
    let counts = Engine::new()
        .with_threads(3)
        .map(vec![u64::MAX, 39_167, 8192], |solver, limit| puzzles.count(solver, limit)[0])
        .unwrap();
    assert_eq!(counts, [28_200_960 / 720, 39_167, 8192]);
}
