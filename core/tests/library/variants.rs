//! Variant rules: the solver against each rule's checker, and the texts that spell them.

use gridmill_core::{GenerateOptions, Kernel, Mode, Puzzle, Puzzles, Solver, Status, Variant};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::puzzles::EASY_SOLVED;

/// In these, `@` is a cell, `&` a short walk, `#` a digit, `$` a total, `%` a line and `?` a key.
#[rustfmt::skip]
const PATTERNS: &[&str] = &[
    "~@_#_#", "Diagonal~1", "Diagonal~-1", "Windoku", "DisjointSets", "AntiKnight", "AntiKing",
    "AntiConsecutive", "AllDifferent~&~@", "Cage~$~&", "Cage~$~@~@~@", "Cage~0~&", "Sum~$~&~@",
    "Sum~#_=_#_-1_-#~@~@~@", "Sum~2#~&~&~&~&", "Arrow~@~&", "PillArrow~2~@~@~&~&", "DoubleArrow~&~&", "EqualSum~&~-~&~-~&",
    "RegionSumLine~&~&", "Zipper~&~@", "LittleKiller~$~R1C#", "Thermo~&", "Whisper~#~&", "Renban~&",
    "Palindrome~&~@", "Between~&~@", "Lockout~#~&~@", "Modular~#~&", "Entropic~&", "WhiteDot~&",
    "BlackDot~&", "X~&", "V~&", "GreaterThan~&", "StrictKropki.WhiteDot~&.BlackDot~&", "StrictXV.V~&",
    "Quad~@~#~#~#", "SameValues~2~@~@~@~@", "Sandwich~$~%", "XSum~%~$", "XSum~%~~$", "Skyscraper~%~#",
    "Skyscraper~%~~#", "Indexing~C~@", "Indexing~R~@", "Pair~?~~&~~&",
    "PairX~AAAQAAE~~@~@",
];

struct Dice(TestRng);

impl Dice {
    fn new() -> Dice {
        Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &[25; 32]))
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit)
    }

    fn walk(&mut self, side: usize, steps: usize) -> String {
        let (mut place, mut cells) = ([self.below(side), self.below(side)], Vec::new());
        for _ in 0..=steps {
            let [row, column] = place.map(|line| char::from_digit(line as u32 + 1, 17).unwrap());
            cells.push(format!("R{row}C{column}"));
            let line = &mut place[self.below(2)];
            *line = if *line + 1 < side { *line + 1 } else { *line - 1 };
        }
        cells.join("~")
    }

    fn rule(&mut self, pattern: &str, side: usize) -> String {
        let drawn = |symbol| match symbol {
            '@' => self.walk(side, 0),
            '&' => {
                let steps = 1 + self.below(3);
                self.walk(side, steps)
            }
            '#' => (1 + self.below(side)).to_string(),
            '$' => self.below(3 * side).to_string(),
            '%' => format!("{}{}", ["R", "C"][self.below(2)], 1 + self.below(side)),
            '?' => (0..side * side / 6).map(|_| ['_', '-', '9', 'v', 'f'][self.below(5)]).collect(),
            other => other.into(),
        };
        format!(".{}", pattern.chars().map(drawn).collect::<String>())
    }
}

fn parse(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn list(puzzle: &Puzzle, limit: u64) -> Vec<Puzzle> {
    let mut found = Vec::new();
    let keep = |_, cells: &[u8]| found.push(Puzzle::from_cells(puzzle.shape(), cells).unwrap());
    Puzzles::from_iter([puzzle.clone()]).list(&Solver::new(), limit, keep);
    found
}

/// A constraint string with some givens, and all the grids that those allow.
fn open_grid(side: usize, dice: &mut Dice) -> (String, Vec<Puzzle>) {
    let mut options = GenerateOptions::default();
    options.shape = gridmill_core::Shape::of_side(side).unwrap();
    let mut grid = Puzzles::generate(&Solver::new(), &options, 0..1).unwrap().1.get(0);
    let text = |grid: &Puzzle| {
        let given = |(cell, digit): (usize, &u8)| {
            let [row, column] = [cell / side, cell % side].map(|line| char::from_digit(line as u32 + 1, 17));
            (*digit != 0).then(|| format!(".~R{}C{}_{digit}", row.unwrap(), column.unwrap()))
        };
        format!(
            ".Shape~{side}x{side}{}",
            grid.cells().iter().enumerate().filter_map(given).collect::<String>()
        )
    };
    while Puzzles::from_iter([grid.clone()]).count(&Solver::new(), 288)[0] < 288 {
        let mut cells = grid.cells().to_vec();
        cells[dice.below(side * side)] = 0;
        grid = Puzzle::from_cells(grid.shape(), &cells).unwrap();
    }
    (text(&grid), list(&grid, u64::MAX))
}

/// Holds every kernel, and the learning search, to the grids that the checkers accept, and gives their number.
fn compare(text: &str, grids: &[Puzzle]) -> usize {
    let puzzle = parse(text);
    let expected: Vec<&Puzzle> = grids.iter().filter(|grid| grid.solves(&puzzle)).collect();
    let one = Puzzles::from_iter([puzzle.clone()]);
    let searches = [Solver::new().with_hand_over(0), Solver::new().with_hand_over(1)];
    for solver in Kernel::available().into_iter().map(Solver::with_kernel).chain(searches) {
        assert_eq!(one.count(&solver, u64::MAX), [expected.len() as u64], "{text} on {solver:?}");
    }
    let learnt = one.solve(&Solver::new().with_hand_over(0), Mode::Smallest);
    assert_eq!(learnt.iter().next().unwrap().solution, expected.first().map(|grid| grid.cells()), "{text}");
    let solved = one.solve(&Solver::new(), Mode::Smallest);
    let outcome = solved.iter().next().unwrap();
    assert_eq!(outcome.solution, expected.first().map(|grid| grid.cells()), "{text}");
    assert_eq!(outcome.status == Status::Unique, expected.len() == 1, "{text}");
    assert_eq!(parse(&puzzle.to_string()), puzzle);
    expected.len()
}

#[test]
fn each_rule_leaves_the_grids_that_its_checker_accepts() {
    let (mut dice, mut telling) = (Dice::new(), vec![0; PATTERNS.len()]);
    for side in [4, 6, 9, 12] {
        let (givens, grids) = open_grid(side, &mut dice);
        for (pattern, telling) in PATTERNS.iter().zip(&mut telling) {
            let is_telling = |text: &String| {
                text.parse()
                    .is_ok_and(|puzzle| grids[0].solves(&puzzle) != grids[grids.len() - 1].solves(&puzzle))
            };
            let mut texts: Vec<String> =
                (0..100).map(|_| givens.clone() + &dice.rule(pattern, side)).collect();
            texts.sort_by_cached_key(|text| !is_telling(text));
            let chosen =
                texts.iter().take(3).chain(texts.last()).filter(|text| text.parse::<Puzzle>().is_ok());
            *telling += chosen.filter(|text| compare(text, &grids) < grids.len()).count();
        }
    }
    assert!(!telling.contains(&0), "{telling:?}");
}

#[test]
fn mixed_rules_leave_the_grids_that_their_checkers_accept() {
    let (mut dice, mut outcomes) = (Dice::new(), [0; 3]);
    for side in [4, 6, 9] {
        let (givens, grids) = open_grid(side, &mut dice);
        for round in 0..60 {
            let (mut text, target, mut rules) = (givens.clone(), &grids[dice.below(grids.len())], 0);
            // Every other puzzle is mostly cages, which give derived sums. Now and then a last rule may be false.
            while rules < 1 + round % 20 {
                let pattern = PATTERNS[dice.below(PATTERNS.len())];
                let more = text.clone() + &dice.rule(if round % 2 == 0 { "Cage~$~&" } else { pattern }, side);
                if more
                    .parse()
                    .is_ok_and(|puzzle| target.solves(&puzzle) || round % 5 == 0 && rules == round % 20)
                {
                    (text, rules) = (more, rules + 1);
                }
            }
            outcomes[compare(&text, &grids).min(2)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 10), "{outcomes:?}");
}

#[test]
fn regions_replace_the_boxes() {
    let latin_squares = list(&parse(".Shape~4x4.NoBoxes"), u64::MAX);
    assert_eq!(latin_squares.len(), 576);
    for (layout, count) in [("AABBAABBCCDDCCDD", 288), ("AAAABBBBCCCCDDDD", 576), ("AAAABCDDBCCDBBCD", 24)] {
        let text = format!(".Shape~4x4.NoBoxes.Jigsaw~{layout}");
        assert_eq!(compare(&text, &latin_squares), count, "{layout}");
        compare(&format!("{text}.Cage~5~R2C1~R2C2.RegionSumLine~R3C1~R4C1~R4C3"), &latin_squares);
    }
}

#[test]
fn known_numbers_of_grids_are_met() {
    for (text, count) in [
        (".Shape~4x4.Diagonal~1.Diagonal~-1", 48),
        (".Shape~6x6.Diagonal~1.Diagonal~-1", 8640),
        (".Shape~4x4.AntiKnight", 24),
        (".Shape~5x5", 161_280),
        (".AntiKnight.AntiKing.AntiConsecutive", 72),
    ] {
        assert_eq!(Puzzles::from_iter([parse(text)]).count(&Solver::new(), u64::MAX), [count], "{text}");
    }
}

#[test]
fn near_misses_break_their_rules() {
    let misses = "~R1C1_4_6 AllDifferent~R1C1~R4C2 Cage~10~R1C1~R4C2 Cage~9~R1C1~R1C2 Sum~0~R1C1 \
        Arrow~R1C4~R1C3~R1C2 PillArrow~2~R1C8~R1C9~R2C9~R2C7 DoubleArrow~R1C1~R1C2~R1C3~R1C4 \
        EqualSum~R1C1~R1C2~-~R1C5 RegionSumLine~R1C2~R1C3~R1C4 Zipper~R1C2~R1C4~R1C3 LittleKiller~6~R7C1 \
        Thermo~R1C1~R4C2 Whisper~R1C1~R2C2 Renban~R1C2~R1C3~R1C4 Palindrome~R1C1~R1C2 Between~R1C2~R1C4~R2C1 \
        Lockout~4~R2C3~R2C4~R2C6 Modular~3~R1C2~R1C3~R1C4 Entropic~R1C1~R1C2~R1C3 WhiteDot~R1C1~R1C2 \
        BlackDot~R1C2~R1C3 X~R1C1~R1C2 V~R1C1~R1C2 GreaterThan~R1C2~R1C1 Quad~R1C1~3~3 \
        SameValues~2~R1C1~R1C2~R2C6~R2C8 Sandwich~1~R1 XSum~R1~3 Skyscraper~R1~~5 \
        Indexing~R~R4C3 Pair~AAAAAAE~~R1C2~R1C1 StrictKropki StrictXV Windoku DisjointSets AntiKing";
    for miss in misses.split(' ') {
        assert!(!parse(EASY_SOLVED).solves(&parse(&format!(".{miss}"))), "{miss}");
    }
}

#[test]
fn the_lanes_agree_with_the_general_solver() {
    let mut dice = Dice::new();
    for variant in [Variant::Diagonal, Variant::Windoku, Variant::Disjoint, Variant::AntiKing] {
        let mut options = GenerateOptions::default();
        options.rules = vec![variant];
        let made = Puzzles::generate(&Solver::new(), &options, 0..5).unwrap().0;
        let damaged = |index: usize| {
            let mut cells = made.get(index % 5).cells().to_vec();
            for _ in 0..index / 5 {
                cells[dice.below(81)] = dice.below(40).saturating_sub(30) as u8;
            }
            Puzzle::from_cells(options.shape, &cells).unwrap().with_rules(&[variant])
        };
        let puzzles: Puzzles = (0..50).map(damaged).collect();
        let expected = puzzles.count(&Solver::new(), 2).into_iter();
        let expected =
            expected.map(|count| [Status::Unsolvable, Status::Unique, Status::Multiple][count as usize]);
        let expected: Vec<Status> = expected.collect();
        for solver in Kernel::available().into_iter().map(Solver::with_kernel) {
            let solved = puzzles.solve(&solver, Mode::Prove);
            assert_eq!(Vec::from_iter(solved.iter().map(|outcome| outcome.status)), expected, "{variant}");
        }
    }
}

#[test]
fn a_fault_names_its_rule_and_its_cause() {
    for (text, message) in [
        (".Thermo~R1C1~R1C2.Zigzag~R2C1", "Zigzag: gridmill does not know this rule"),
        (".Shape~4x4.Thermo~R1C1~R5C1", "Thermo: a cell or a line lies outside the grid"),
        (".Shape~4x4.Jigsaw~AAAAABBBCCCCDDDD", "Jigsaw: a region does not have as many cells as a row"),
        (".Shape~5x5.DisjointSets", "DisjointSets: it needs boxes"),
        (".Shape~5x5.Windoku", "Windoku: it needs boxes"),
        (".Shape~4x6", "Shape: the grid must be square"),
        (".WhiteDot~R1C1~R2C2", "WhiteDot: no two of its cells are neighbours"),
        (
            &format!("><A{}{}", "<".repeat(6), "^".repeat(72)),
            "killer string: the arrows that join the cells of a cage form a cycle",
        ),
        (r#"{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"fog":[1]}"#, "fog: "),
        ("https://www.f-puzzles.com/?load=N4Igzg", "f-puzzles link: it is cut short or damaged"),
        (&format!(".Thermo{}", "~R1C1".repeat(1025)), "1,024 cells in each"),
    ] {
        let error = text.parse::<Puzzle>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn damaged_texts_are_refused_or_solved_rightly() {
    let (mut dice, mut solved) = (Dice::new(), 0);
    let page = include_str!("../../../docs/variants.md");
    let examples = page.split("```text\n").skip(3).map(|block| block.lines().next().unwrap().to_string());
    let rules = PATTERNS.iter().map(|pattern| format!(".Shape~4x4{}", dice.rule(pattern, 4)));
    for text in examples.chain(rules).collect::<Vec<String>>() {
        for _ in 0..10 * text.len() {
            let (mut damaged, place) = (text.clone(), dice.below(text.len()));
            let other = dice.below(text.len());
            let replacement = [&text[other..=other], "", "0", "-", "~", "99999", "g"][dice.below(7)];
            damaged.replace_range(place..=place, replacement);
            let Ok(puzzle) = damaged.parse::<Puzzle>() else { continue };
            if let Some(solution) = list(&puzzle, u64::from(puzzle.shape().side() == 4)).first() {
                assert!(solution.solves(&puzzle), "{damaged}");
                solved += 1;
            }
        }
    }
    assert!(solved > 500, "{solved}");
}
