//! Each key of f-puzzles against its meaning in plain arithmetic, and the other texts that spell a variant.

use gridmill_core::{Mode, Puzzle, Puzzles, Solver, Status};
use serde_json::{Value, json};

use crate::puzzles::EASY_SOLVED;

/// A 4x4 grid, by row and column from 1.
struct Digits<'a>(&'a [u8]);

impl Digits<'_> {
    fn at(&self, row: usize, column: usize) -> u8 {
        self.0[4 * (row - 1) + column - 1]
    }

    /// Whether each two cells that are some steps apart pass a test.
    fn all_apart(&self, steps: &[(isize, isize)], test: fn(u8, u8) -> bool) -> bool {
        let inside =
            |line: usize, step: isize| line.checked_add_signed(step).filter(|line| (1..=4).contains(line));
        let cells = (1..=4).flat_map(|row| (1..=4).map(move |column| (row, column)));
        cells.into_iter().all(|(row, column)| {
            steps
                .iter()
                .filter_map(|&(down, right)| inside(row, down).zip(inside(column, right)))
                .all(|other| test(self.at(row, column), self.at(other.0, other.1)))
        })
    }
}

fn differ(digits: &[u8]) -> bool {
    (1..digits.len()).all(|place| !digits[..place].contains(&digits[place]))
}

fn fpuzzles(side: usize, key: &str, value: Value) -> Puzzle {
    let text = json!({"size": side, "grid": vec![vec![json!({}); side]; side], key: value}).to_string();
    text.parse().unwrap_or_else(|error| panic!("{key}: {error}"))
}

fn solutions(puzzle: Puzzle) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    Puzzles::from_iter([puzzle]).list(&Solver::new(), 1000, |_, cells| found.push(cells.to_vec()));
    found
}

#[test]
fn each_key_allows_just_the_grids_that_keep_its_rule() {
    const EDGES: &[(isize, isize)] = &[(0, 1), (1, 0)];
    let line = || json!([{"lines": [["R1C2", "R2C3", "R3C3"]]}]);
    type Holds = fn(&Digits<'_>) -> bool;
    #[rustfmt::skip]
    let cases: Vec<(&str, Value, Holds)> = vec![
        ("diagonal-", json!(true), |g| differ(&[1, 2, 3, 4].map(|n| g.at(n, n)))),
        ("diagonal+", json!(true), |g| differ(&[1, 2, 3, 4].map(|n| g.at(n, 5 - n)))),
        ("antiknight", json!(true), |g| g.all_apart(&[(1, 2), (1, -2), (2, 1), (2, -1)], |a, b| a != b)),
        ("antiking", json!(true), |g| g.all_apart(&[(1, 1), (1, -1)], |a, b| a != b)),
        ("disjointgroups", json!(true), |g| g.all_apart(&[(2, 2), (2, -2)], |a, b| a != b)),
        ("nonconsecutive", json!(true), |g| g.all_apart(EDGES, |a, b| a.abs_diff(b) != 1)),
        ("negative", json!(["xv"]), |g| g.all_apart(EDGES, |a, b| a + b != 5)),
        ("negative", json!(["ratio"]), |g| g.all_apart(EDGES, |a, b| a != 2 * b && b != 2 * a)),
        ("thermometer", line(), |g| g.at(1, 2) < g.at(2, 3) && g.at(2, 3) < g.at(3, 3)),
        ("slowthermometer", line(), |g| g.at(1, 2) <= g.at(2, 3) && g.at(2, 3) <= g.at(3, 3)),
        ("palindrome", line(), |g| g.at(1, 2) == g.at(3, 3)),
        ("betweenline", line(), |g| (g.at(1, 2).min(g.at(3, 3)) + 1..g.at(1, 2).max(g.at(3, 3))).contains(&g.at(2, 3))),
        ("doublearrow", line(), |g| g.at(1, 2) + g.at(3, 3) == g.at(2, 3)),
        ("zipperline", line(), |g| g.at(1, 2) + g.at(3, 3) == g.at(2, 3)),
        ("modularline", line(), |g| differ(&[g.at(1, 2) % 3, g.at(2, 3) % 3, g.at(3, 3) % 3])),
        ("whispers", line(), |g| g.at(1, 2).abs_diff(g.at(2, 3)) >= 2 && g.at(2, 3).abs_diff(g.at(3, 3)) >= 2),
        ("renban", json!([{"lines": [["R1C2", "R2C3"]]}]), |g| g.at(1, 2).abs_diff(g.at(2, 3)) == 1),
        ("nabner", json!([{"lines": [["R1C2", "R2C3"]]}]), |g| g.at(1, 2).abs_diff(g.at(2, 3)) >= 2),
        ("regionsumline", json!([{"lines": [["R1C1", "R1C2", "R1C3"]]}]), |g| g.at(1, 1) + g.at(1, 2) == g.at(1, 3)),
        ("arrow", json!([{"cells": ["R1C2"], "lines": line()[0]["lines"]}]), |g| g.at(1, 2) == g.at(2, 3) + g.at(3, 3)),
        ("killercage", json!([{"cells": ["R1C2", "R2C3"], "value": "4"}]), |g| g.at(1, 2) + g.at(2, 3) == 4 && g.at(1, 2) != 2),
        ("extraregion", json!([{"cells": ["R1C2", "R2C3"]}]), |g| g.at(1, 2) != g.at(2, 3)),
        ("columnindexer", json!([{"cells": ["R1C2"]}]), |g| g.at(1, g.at(1, 2).into()) == 2),
        ("rowindexer", json!([{"cells": ["R1C2"]}]), |g| g.at(g.at(1, 2).into(), 2) == 1),
        ("boxindexer", json!([{"cells": ["R2C1"]}]), |g| [g.at(1, 1), g.at(1, 2), g.at(2, 1), g.at(2, 2)][usize::from(g.at(2, 1)) - 1] == 3),
        ("littlekillersum", json!([{"cell": "R0C2", "direction": "DR", "value": "3"}]), |g| g.at(1, 3) + g.at(2, 4) == 3),
        ("sandwichsum", json!([{"cell": "R1C0", "value": "5"}]), |g| g.at(1, 1).abs_diff(g.at(1, 4)) == 3),
        ("xsum", json!([{"cell": "R1C5", "value": "6"}]), |g| (0..g.at(1, 4)).map(|n| g.at(1, 4 - usize::from(n))).sum::<u8>() == 6),
        ("skyscraper", json!([{"cell": "R5C1", "value": "1"}]), |g| g.at(4, 1) == 4),
        ("difference", json!([{"cells": ["R1C1", "R1C2"], "value": "2"}]), |g| g.at(1, 1).abs_diff(g.at(1, 2)) == 2),
        ("ratio", json!([{"cells": ["R1C1", "R1C2"]}]), |g| g.at(1, 1).max(g.at(1, 2)) == 2 * g.at(1, 1).min(g.at(1, 2))),
        ("xv", json!([{"cells": ["R1C1", "R1C2"], "value": "V"}]), |g| g.at(1, 1) + g.at(1, 2) == 5),
        ("quadruple", json!([{"cells": ["R2C2", "R2C3", "R3C2", "R3C3"], "values": [1, 1]}]), |g| [g.at(2, 2) + g.at(3, 3), g.at(2, 3) + g.at(3, 2)].contains(&2)),
        ("odd", json!([{"cell": "R1C2"}]), |g| g.at(1, 2) % 2 == 1),
        ("even", json!([{"cell": "R1C2"}]), |g| g.at(1, 2) % 2 == 0),
        ("minimum", json!([{"cell": "R1C1"}]), |g| g.at(1, 1) < g.at(1, 2).min(g.at(2, 1))),
        ("maximum", json!([{"cell": "R1C1"}]), |g| g.at(1, 1) > g.at(1, 2).max(g.at(2, 1))),
        ("clone", json!([{"cells": ["R1C2"], "cloneCells": ["R2C3"]}]), |g| g.at(1, 2) == g.at(2, 3)),
    ];
    let all = solutions("................".parse().unwrap());
    for (key, value, holds) in cases {
        let expected: Vec<Vec<u8>> = all.iter().filter(|grid| holds(&Digits(grid))).cloned().collect();
        assert!(expected.len() < all.len(), "the case of {key} rules out no grid");
        assert_eq!(solutions(fpuzzles(4, key, value)), expected, "{key}");
    }
}

#[test]
fn the_keys_for_9x9_are_the_rules_of_those_names() {
    for (key, rule) in [("entropicline", ".Entropic"), ("lockout", ".Lockout~4")] {
        let expected: Puzzle = format!("{rule}~R1C1~R1C2~R1C3").parse().unwrap();
        assert_eq!(fpuzzles(9, key, json!([{"lines": [["R1C1", "R1C2", "R1C3"]]}])), expected);
    }
}

#[test]
fn prose_and_drawings_make_a_puzzle_unknown_and_other_keys_mean_nothing() {
    let status = |key: &str, value: Value| {
        let puzzles = Puzzles::from_iter([fpuzzles(4, key, value)]);
        puzzles.solve(&Solver::new(), Mode::Prove).iter().next().unwrap().status
    };
    assert_eq!(status("ruleset", json!("Corners are odd.")), Status::Unknown);
    for drawing in ["line", "circle", "rectangle", "text", "cage"] {
        assert_eq!(status(drawing, json!([{"cells": ["R1C1"]}])), Status::Unknown, "{drawing}");
        assert_eq!(status(drawing, json!([{"fromConstraint": "Renban"}])), Status::Multiple, "{drawing}");
    }
    for key in
        "title author solution highlightConflicts disabledlogic truecandidatesoptions fogofwar successMessage"
            .split(' ')
    {
        assert_eq!(status(key, json!("x")), Status::Multiple, "{key}");
    }
}

/// The f-puzzles link was packed by lz-string's port to Python.
#[test]
fn a_link_is_the_puzzle_that_it_holds() {
    let expected: Puzzle = ".Shape~4x4.~R1C1_1.Thermo~R2C1~R2C2~R2C3".parse().unwrap();
    for link in [
        "https://www.f-puzzles.com/?load=N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc54BGVNCImAOwQBcMqBfZYHv3lwC6yQv3GCRYwTL5SBC8UJEg2ACxgYAtgHstMNpvygyEZjDD48IAEoAmAMI0Qqew7svbjgMwhlwriA=",
        "https://example.org/solver/?q=.Shape%7E4x4.%7ER1C1_1.Thermo%7ER2C1%7ER2C2%7ER2C3",
    ] {
        assert_eq!(link.parse::<Puzzle>().unwrap(), expected);
    }
}

#[test]
fn a_jsudoku_string_has_a_total_and_a_cage_for_each_cell() {
    let digits: Vec<usize> = EASY_SOLVED.bytes().map(|digit| usize::from(digit - b'0')).collect();
    let mut numbers = vec![0; 81];
    numbers[..2].fill(256 * (digits[0] + digits[1]) + 1);
    numbers[80] = 256 * digits[80] + 2;
    let cells: String = numbers.iter().map(|number| format!("{number}:")).collect();
    let cages = ".Cage~8~R1C1~R1C2.Cage~9~R9C9";
    for (start, diagonals) in [("3x3::k:", ""), ("3x3:d:k:", ".Diagonal~1.Diagonal~-1")] {
        assert_eq!(format!("{start}{cells}").parse::<Puzzle>(), format!("{cages}{diagonals}").parse());
    }
}
