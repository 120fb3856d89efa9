//! Rating and explaining.

use std::collections::HashSet;

use gridmill_core::{GenerateOptions, Grid, RateOptions, Rating, Solver, Status, Step, Technique, Unrated};

use crate::puzzles::*;

fn rating(text: &str) -> Rating {
    text.parse().unwrap()
}

/// Plays steps on the puzzle's candidates, and holds each to the solution.
fn replay(puzzle: &Grid, steps: &[Step]) {
    let (solution, mut cells) = (*gridmill_core::solve(puzzle).solution().unwrap(), *puzzle.cells());
    let mut removed = HashSet::new();
    for step in steps {
        assert_ne!(step.placement.is_some(), !step.removals.is_empty(), "{puzzle}: {step:?}");
        assert!(step.rating >= step.technique.lowest_rating(), "{puzzle}: {step:?}");
        for removal in &step.removals {
            assert_ne!(solution.cells()[removal.cell()], removal.digit(), "{puzzle}: {step:?}");
            assert!(cells[removal.cell()] == 0 && removed.insert(*removal), "{puzzle}: {step:?}");
        }
        if let Some(placed) = step.placement {
            assert_eq!(std::mem::replace(&mut cells[placed.cell()], placed.digit()), 0, "{puzzle}: {step:?}");
        }
    }
    assert_eq!(&cells, solution.cells(), "{puzzle}");
}

#[test]
fn no_step_is_wrong_and_the_last_completes_the_grid() {
    let mut options = GenerateOptions::default();
    options.seed = 2580;
    let mut puzzles: Vec<Grid> =
        Solver::new().generate(&options, 0..400).unwrap().into_iter().map(|(puzzle, _)| puzzle).collect();
    puzzles.extend(&dataset("hard.txt")[..20]);
    for puzzle in &puzzles {
        let rated = Solver::new().rate(puzzle, &RateOptions::default());
        let path = Solver::new().explain(puzzle, &RateOptions::default());
        replay(puzzle, &path.steps);
        assert_eq!(path.difficulty, rated);
        let first_placement = path.steps.iter().position(|step| step.placement.is_some()).unwrap();
        let highest = |steps: &[Step]| steps.iter().map(|step| step.rating).max().unwrap();
        let rated = rated.unwrap();
        assert_eq!(
            (rated.er, rated.ep, rated.ed),
            (highest(&path.steps), highest(&path.steps[..=first_placement]), path.steps[0].rating)
        );
    }
}

/// Checks a puzzle's first step of a technique, and that its whole path is sound.
#[track_caller]
fn assert_first_step(technique: Technique, puzzle: &str, expected_rating: &str, ending: &str) {
    let steps = Solver::new().explain(&grid(puzzle), &RateOptions::default()).steps;
    let step = steps.iter().find(|step| step.technique == technique).unwrap();
    assert_eq!(step.rating, rating(expected_rating));
    assert!(step.text.ends_with(ending), "{}", step.text);
    replay(&grid(puzzle), &steps);
}

macro_rules! techniques {
    ($($name:ident: $technique:ident $puzzle:literal $rating:literal $ending:literal,)*) => {
        $(#[test]
        fn $name() {
            assert_first_step(Technique::$technique, $puzzle, $rating, $ending);
        })*
    };
}

// The last puzzle is Arto Inkala's AI Escargot, and gridmill generated the others.
techniques! {
    last_cell: LastCell "....61........75.9.45..3...1..3............2...9.7..459....2.6461....8........2.7"
        "1.0" "so r7c4=8.",
    hidden_single: HiddenSingle "9.......7....4..61.6..25..46...3721..28......7.9.......8...26...9.8.6.4....5.4..."
        "1.2" "so r1c8=2.",
    direct_pointing: DirectPointing "..36.2....2.9....51....79..........7...49..838.1.......8........4...67.8..9..5.4."
        "1.7" "so r4c7=2.",
    direct_hidden_pair: DirectHiddenPair "....61........75.9.45..3...1..3............2...9.7..459....2.6461....8........2.7"
        "2.0" "so r7c7=1.",
    naked_single: NakedSingle "....7.......86.4.1..92..6...67....3.......5..2...93...8.2.....44.3...2171......5."
        "2.3" "so r2c3=5.",
    direct_hidden_triple: DirectHiddenTriple "..6..3....4.5......5.1...2.1....47.6...8.91...8...2.5..7.....4....4.6..18.....2.."
        "2.5" "so r1c1=7.",
    pointing: Pointing "...4.7.1..73.2....6......8.9.2.....1.....8.4..1.56.3............96.8...7...9.3.2."
        "2.6" "so remove 3 from r7c9.",
    claiming: Claiming ".7...3...1.8......3...8.....17.3.86.2......35...56...9......7...9.6482...3..2...1"
        "2.8" "so remove 1 from r1c5 and r3c6.",
    naked_pair: NakedPair "..4......6.....32..2.8.....1....9..8....25.....5...9.....5.6.4.4.9...2....7.1..6."
        "3.0" "so remove 1 from r1c4; 7 from r1c4, r1c5, r2c5 and r3c5.",
    x_wing: XWing ".15....364......5....2.4...5....3..2.....1....97....1.67......5..4.8..9..3......."
        "3.2" "so remove 6 from r4c4, r4c7, r9c4 and r9c7.",
    hidden_pair: HiddenPair ".9.1..4.....27.....2...8.....6.....7.5.94......2.1..8..75..6.3......95........7.2"
        "3.4" "so remove 1 from r4c8; 3 from r6c9; 9 from r4c8 and r6c9.",
    naked_triple: NakedTriple "2.9...36..3.1.6.....6....54...745...1.....9.........8..21.5873.3........8..3.2..."
        "3.6" "so remove 1 from r8c7 and r9c7; 2 from r8c7; 8 from r8c7.",
    swordfish: Swordfish "918.3..5.5..........2.....67...1.8......9.63.856......28...914......4.8...4..3..."
        "3.8" "so remove 7 from r6c6, r8c9, r9c4 and r9c9.",
    hidden_triple: HiddenTriple "..3.......1923....7....9.4.....7..2.3...6...5.....14.81.8..593.2..48..1.........."
        "4.0" "so remove 6 from r1c7 and r3c7; 7 from r1c7; 8 from r1c7 and r3c7.",
    xy_wing: XyWing "29......8...64......3..96......5.4...4.2.......5.81.636.....7......95.....9...3.1"
        "4.2" "so remove 1 from r3c2.",
    xyz_wing: XyzWing "..2...31.84.7..........6....9.....6868.3........8....2.....29...57.4....3.6...5.."
        "4.4" "so remove 6 from r8c7.",
    unique_rectangle: UniqueRectangle "..5.4.9.6...3.......3.78...218...........73.84........7.......4..9...76.....5912."
        "4.5" "so remove 5 from r2c6.",
    unique_loop: UniqueLoop ".2.6.3..8..45..3.7..7...5..1...54.....2......6..2.........1.9..5..32.7.6.7......."
        "4.6" "so remove 9 from r6c3.",
    naked_quad: NakedQuad "..1............725...87...427...4.....5....3..3...69..3.9..7....1..4536..5..1...."
        "5.0" "so remove 2 from r1c4, r5c4 and r6c4; 3 from r2c4; 6 from r1c4 and r2c4; 9 from r1c4 and r2c4.",
    jellyfish: Jellyfish ".7......6.43....7.6..7.139..16...........7453...8..........6.....91.4.....8..3.69"
        "5.2" "so remove 2 from r1c5, r1c6, r1c8, r2c6, r7c5, r7c8 and r7c9.",
    hidden_quad: HiddenQuad "...13........5.2...4....8.63.4..........7..5.7.152..6...2...9..9.3...57.........3"
        "5.4" "so remove 1 from r7c6 and r9c6; 2 from r9c4 and r9c6; 6 from r7c4 and r7c6; 8 from r7c4, r7c6, r9c4 and r9c6.",
    bivalue_grave: BivalueGrave "....17.96.4.........68.57..8.79...3.1............3...5.8..6214..1......7......6.2"
        "5.6" "so remove 2 from r6c1; 4 from r6c1.",
    aligned_pair_exclusion: AlignedPairExclusion "8..3..7...1.....26...97....7..8.2..9.3...9..1......45............1..586...47....."
        "6.2" "so remove 9 from r7c2.",
    x_cycle: XCycle "......2....8....3.3..9...75.19.45...56.1...9...4..6....96.3...173............4..."
        "6.5" "so remove 8 from r3c5, r5c9 and r6c9.",
    x_chain: XChain "24...65..........3..1.3.6..8.7....4.3.2...9...9..583....8.1...7.....3.......941.."
        "6.6" "so remove 9 from r2c8.",
    y_cycle: YCycle "172.......5.3.8.7.....9.15......6.8..8..3.5..4....9..7...5..6..9.........2..7..1."
        "6.8" "so remove 1 from r8c6; 2 from r7c6; 3 from r7c1, r7c2, r7c3, r8c3 and r8c9.",
    cycle: Cycle ".42.....51..9....2.3...1..657....1.3..8.3.4.....5....7.5.......7.1....6..26.5..7."
        "7.1" "so remove 8 from r1c1; 9 from r3c7, r7c5 and r7c6.",
    chain: Chain "25......84.7...19.......6........85..8.41.3..9.53..4..6...........14.....4..82.1."
        "7.1" "so remove 9 from r7c4.",
    aligned_triplet_exclusion: AlignedTripletExclusion "52.4..36....2....1..7....8..39...47...43.9..8........2.....1.5..5...2...6..8....."
        "7.5" "so remove 9 from r1c5.",
    nishio: Nishio "..2..9...9...285.3.....6....38......7.1.5.....5....2.7.1.2..3..3.....97...57..8.2"
        "7.6" "so remove 4 from r9c5.",
    multiple_chain: MultipleChain "....3.7.....1....5..8..5.6.7.6.....29....3..1...9........7...3..42.6......34..8.."
        "8.3" "so remove 4 from r2c7.",
    dynamic_chain: DynamicChain "......4...2...6...6.....7.1.3..2..4...5.6.27..8.95.....6.....59.....1.....753...."
        "8.8" "so remove 1 from r1c1.",
    dynamic_chain_plus: DynamicChainPlus "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
        "10.0" "so remove 2 from r8c6.",
    nested_static_chain: NestedStaticChain "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
        "10.2" "so remove 7 from r6c8.",
}

#[test]
fn only_a_unique_puzzle_is_rated() {
    let rate = |puzzle| Solver::new().rate(&grid(puzzle), &RateOptions::default());
    assert_eq!(rate(TWO_WAYS), Err(Unrated::NotUnique(Status::Multiple)));
    assert_eq!(rate(CONFLICTING), Err(Unrated::NotUnique(Status::Unsolvable)));
    assert_eq!(rate(EASY_SOLVED).unwrap().to_string(), "ED=0.0/0.0/0.0");
}

#[test]
fn a_limit_stops_the_path_at_the_first_step_above_it() {
    let mut options = RateOptions::default();
    for puzzle in &dataset("minimal.txt")[..60] {
        options.max = None;
        let whole = Solver::new().explain(puzzle, &options);
        let er = whole.difficulty.unwrap().er;
        options.max = Some(er);
        assert_eq!(Solver::new().explain(puzzle, &options), whole);
        options.max = Rating::from_f64(er.to_f64() - 0.1);
        let cut = Solver::new().explain(puzzle, &options);
        assert_eq!(cut.difficulty, Err(Unrated::AboveMax));
        assert_eq!(cut.steps.len(), whole.steps.iter().position(|step| step.rating == er).unwrap());
    }
}
