//! How the size, the boxes and the alphabet of an input are decided, and what the jobs make of them.

use gridmill::{CheckOptions, CountOptions, DedupOptions, Format, MinimizeOptions, Task};

use crate::files::{cells, drawn, each, npy, rows, spelt};
use crate::puzzles::*;
use crate::run::{Ran, assert_refusal, check, run, solve};
use crate::sized_pairs;

const TINY: &str = "1..4..1..3..4..3";

fn in_own_format(task: &Task, text: &str) -> Ran {
    run(task, text, |options| options.write.format = None).unwrap()
}

fn relabelled(grid: &str, symbols: &str) -> String {
    cells(grid).map(|cell| symbols.chars().nth(usize::from(cell).wrapping_sub(1)).unwrap_or('.')).collect()
}

/// Each cell's candidates: its given, or else every digit but one that is wrong.
fn candidates() -> Vec<String> {
    let cell = |(given, right): (char, char)| match given {
        '.' => "123456789".replace(if right == '1' { '2' } else { '1' }, ""),
        given => given.into(),
    };
    EASY.chars().zip(EASY_SOLVED.chars()).map(cell).collect()
}

fn places() -> String {
    candidates()
        .iter()
        .flat_map(|cell| ('1'..='9').map(move |digit| if cell.contains(digit) { digit } else { '.' }))
        .collect()
}

#[test]
fn output_keeps_the_alphabet() {
    let pair = &sized_pairs(16, 1)[0];
    for (symbols, name) in [
        ("123456789ABCDEFG", "1-9A-G"),
        ("0123456789abcdef", "0-9a-f"),
        ("ABCDEFGHIJKLMNOP", "A-P"),
        ("abcdefghijklmnop", "a-p"),
    ] {
        let ran = in_own_format(&Task::default(), &relabelled(&pair.puzzle, symbols));
        assert_eq!(ran.text(), relabelled(&pair.solution, symbols) + "\n");
        assert_eq!(ran.stats.inputs[0].alphabet.to_string(), name);
    }
    let spaced = |grid| crate::files::numbers(grid, "0", " ") + "\n";
    assert_eq!(in_own_format(&Task::default(), &spaced(&pair.puzzle)).text(), spaced(&pair.solution));
    assert_eq!(solve(spaced(&pair.puzzle)).unwrap().objects()[0]["solution"], *pair.solution);
}

#[test]
fn any_symbols_can_be_named() {
    let word = relabelled(EASY, "WORDPLAYS");
    let ran = run(&Task::default(), word, |options| options.read.alphabet = "WORDPLAYS".parse().ok());
    assert_eq!(ran.unwrap().objects()[0]["solution"], relabelled(EASY_SOLVED, "WORDPLAYS"));
}

#[test]
fn a_later_puzzle_in_another_alphabet_is_malformed() {
    let pairs = sized_pairs(16, 2);
    let text =
        format!("{}\n", pairs[0].puzzle).repeat(120) + &relabelled(&pairs[1].puzzle, "0123456789ABCDEF");
    assert_eq!(solve(text).unwrap().stats.counts.malformed, 1);
}

#[test]
fn a_short_line_among_classic_puzzles_is_malformed() {
    assert_eq!(solve(format!("{TINY}\n{EASY}\n")).unwrap().puzzles(), ["malformed", EASY]);
}

#[test]
fn two_sizes_that_both_fit_are_both_named() {
    let line = |row: usize| {
        (0..16).map(|column| if column == row % 4 * 4 + row / 4 { '1' } else { '.' }).collect::<String>()
            + "\n"
    };
    let text: String = (0..16).map(line).collect();
    assert_refusal(solve(&text), "as 4x4 or as 16x16 [Size]");
    let array = npy("|u1", false, "(16, 16)", cells(&text.replace('\n', "")));
    assert_refusal(solve(&array), "as 4x4 or as 16x16 [Size]");
    for (size, records) in [(4, 16), (16, 1)] {
        for bytes in [text.as_bytes(), &array] {
            let ran = run(&Task::default(), bytes, |options| options.read.size = Some(size));
            assert_eq!(ran.unwrap().stats.counts.multiple, records);
        }
    }
}

#[test]
fn boxes_are_tall_only_where_the_puzzles_need_it() {
    let pairs = sized_pairs(6, 8);
    let transposed = |grid: &str| {
        (0..36).map(|cell| char::from(grid.as_bytes()[cell % 6 * 6 + cell / 6])).collect::<String>()
    };
    let tall = each(&pairs, "\n", |_, pair| transposed(&pair.puzzle));
    for (text, boxes) in [(&each(&pairs, "\n", |_, pair| pair.puzzle.clone()), "2x3"), (&tall, "3x2")] {
        let stats = solve(text).unwrap().stats;
        assert_eq!((stats.inputs[0].shape.to_string().as_str(), stats.counts.unique), (boxes, 8));
    }
    let forced = run(&Task::default(), &tall, |options| options.read.shape = "2x3".parse().ok());
    assert!(forced.unwrap().stats.counts.unsolvable > 0);
}

#[test]
fn sizes_past_the_limit_are_named() {
    assert_refusal(solve(("25 0 ".repeat(12) + "3\n").repeat(25)), "25x25");
    assert_refusal(solve("A...Y".repeat(125)), "25x25");
    assert_refusal(
        run(&Task::default(), TINY, |options| options.read.size = Some(7)),
        "no rectangular boxes",
    );
}

#[test]
fn pencil_marks_are_read_as_places_and_as_drawn_grids() {
    let cells = candidates();
    let row = |row: usize| {
        let boxes: Vec<String> = cells[row * 9..][..9]
            .chunks(3)
            .map(|cells| cells.iter().map(|cell| format!("{cell:9}")).collect())
            .collect();
        format!("| {}|\n{}", boxes.join("| "), if row % 3 == 2 { ":-----+-----+-----:\n" } else { "" })
    };
    let drawn = format!(".-----.-----.-----.\n{}", (0..9).map(row).collect::<String>());
    let table = format!("puzzle,solution\n{},{EASY_SOLVED}\n", places());
    for text in [places(), spelt(&places(), "0", ""), drawn, table, format!(r#"{{"p": "{}"}}"#, places())] {
        let ran = solve(&text).unwrap();
        assert_eq!(ran.puzzles(), [places()], "{text}");
        assert_eq!(ran.objects()[0]["solution"], EASY_SOLVED);
    }
}

#[test]
fn a_grid_that_is_only_damaged_is_not_pencil_marks() {
    let text = drawn(EASY_SOLVED, ".", " ").replacen('5', "56", 1);
    assert_eq!(solve(text).unwrap().puzzles(), ["malformed"]);
}

#[test]
fn an_answer_must_keep_to_the_marks() {
    let without_right_digit = places().replacen('4', ".", 1);
    let ran =
        check(format!("puzzle,answer\n{},{EASY_SOLVED}\n{without_right_digit},{EASY_SOLVED}\n", places()))
            .unwrap();
    assert_eq!(ran.objects().len(), 1);
    assert_eq!(ran.objects()[0]["reasons"], "unsolvable+answer_changes_givens");
}

#[test]
fn jobs_say_what_they_cannot_do() {
    let large = &sized_pairs(8, 1)[0].puzzle;
    for task in [Task::Canon, Task::Dedup(DedupOptions::default())] {
        assert_refusal(run(&task, large, |_| {}), "this input has 8x8");
    }
    for task in [Task::Canon, Task::Shuffle(Default::default()), Task::Minimize(Default::default())] {
        assert_refusal(run(&task, places(), |_| {}), "this input has pencil-mark puzzles");
    }
}

#[test]
fn the_288_full_grids_fall_into_two_classes() {
    let mut listing = CountOptions::default();
    listing.list = true;
    let all = in_own_format(&Task::Count(listing), &".".repeat(16));
    assert_eq!(all.text().lines().count(), 288);
    assert!(all.text().lines().is_sorted_by(|a, b| a < b));
    assert_eq!(in_own_format(&Task::Dedup(DedupOptions::default()), all.text()).stats.counts.written, 2);
    let mut exact = DedupOptions::default();
    exact.exact = true;
    assert_eq!(in_own_format(&Task::Dedup(exact), &all.text().repeat(2)).text(), all.text());
}

#[test]
fn minimized_puzzles_pass_the_check_for_it() {
    let mut minimal = CheckOptions::default();
    minimal.minimal = true;
    for side in [4, 6, 10] {
        let text = each(&sized_pairs(side, 3), "", |_, pair| format!("{}\n", pair.solution));
        assert_eq!(in_own_format(&Task::Check(minimal.clone()), &text).stats.counts.failed, 3);
        let minimized = in_own_format(&Task::Minimize(MinimizeOptions::default()), &text);
        assert_eq!(in_own_format(&Task::Check(minimal.clone()), minimized.text()).stats.counts.failed, 0);
        assert_eq!(in_own_format(&Task::default(), minimized.text()).text(), text);
    }
}

#[test]
fn small_grids_are_scored_in_prose() {
    let reply = format!(
        "Row 1 has 1 and 4. <answer>\n{}</answer>",
        rows("1234341223414132", |_, row| format!("{row}\n")).concat()
    );
    let text = serde_json::json!({"puzzle": spelt(TINY, "0", ""), "reply": reply}).to_string();
    let counts = run(&Task::Check(Default::default()), text, |options| options.read.extract = true)
        .unwrap()
        .stats
        .counts;
    assert_eq!((counts.blanks, counts.blanks_correct, counts.givens_kept), (10, 9, 5));
}

#[test]
fn boxes_are_drawn_to_size() {
    let ran = run(&Task::default(), TINY, |options| options.write.format = Some(Format::Pretty)).unwrap();
    assert_eq!(
        ran.text(),
        "+-----+-----+\n| 1 2 | 3 4 |\n| 3 4 | 1 2 |\n+-----+-----+\n| 2 3 | 4 1 |\n| 4 1 | 2 3 |\n+-----+-----+\n"
    );
}
