//! The subcommands for dataset work.

use crate::puzzles::*;
use crate::{Folder, run};

#[test]
fn count_marks_the_limit_and_lists_in_order() {
    let input = format!("{EASY}\n{TWO_WAYS}\n{CONFLICTING}\n?\n{MANY}\n");
    assert_eq!(run("count", &input).exits(1).out, "1\n2\n0\nmalformed\n76215\n");
    assert_eq!(run("count --limit 2", &input).out, "1\n2+\n0\nmalformed\n2+\n");
    assert_eq!(
        run("count --to jsonl", EASY).out,
        format!("{{\"puzzle\":\"{EASY}\",\"count\":1,\"limit_reached\":false}}\n")
    );
    let listed = run("count --list --limit 5", &input).out;
    let lines: Vec<&str> = listed.lines().collect();
    assert_eq!((lines.len(), lines[1], lines[3], lines[4]), (10, EASY_SOLVED, "unsolvable", "malformed"));
}

#[test]
fn a_long_list_is_whole_and_in_order_on_any_number_of_threads() {
    let list = |threads| run(&format!("count --list -j{threads}"), &format!("{MANY}\n{TWO_WAYS}\n")).out;
    let listed = list(1);
    let solutions: Vec<gridmill::Grid> = listed.lines().map(grid).collect();
    let (of_many, of_two_ways) = solutions.split_at(76_215);
    assert!(of_many.is_sorted_by(|a, b| a < b));
    assert!(of_many.iter().all(|solution| solution.solves(&grid(MANY))));
    assert_eq!(of_two_ways.len(), 2);
    assert!(list(3) == listed);
}

#[test]
fn check_scores_predictions() {
    let folder = Folder::new();
    let garbled = EASY_SOLVED.replacen("534", "53?", 1);
    let rows = [(EASY, EASY_SOLVED), (EASY, &garbled), (EASY, "I give up"), ("?", EASY_SOLVED)];
    let csv = rows.iter().fold("puzzle,solution,prediction\n".to_string(), |csv, (puzzle, guess)| {
        csv + &format!("{puzzle},{EASY_SOLVED},{guess}\n")
    });
    folder.run("check", &csv).exits(2).says("2 'solution', 3 'prediction'").says("--answer");

    let ran =
        folder.run("check --answer prediction --stats-json scores.json", &csv).exits(1).says("33.33% valid");
    let reasons: Vec<&str> = ran.out.lines().map(|line| line.rsplit(',').next().unwrap()).collect();
    assert_eq!(
        reasons,
        ["reasons", "answer_incomplete", "answer_incomplete+answer_changes_givens", "malformed"]
    );
    let scores = folder.json("scores.json");
    assert_eq!(scores["valid_answer_share"], 1.0 / 3.0);
    assert_eq!(scores["kept_givens_share"], 2.0 / 3.0);
    assert_eq!(scores["blank_accuracy"], 101.0 / 153.0);
}

#[test]
fn check_passes_the_datasets_and_fails_what_it_should() {
    assert_eq!(
        run(&format!("check {}", dataset_path("easy.csv")), "").exits(0).says("100.00% valid").out,
        "puzzle,solution,reasons\n"
    );
    assert_eq!(run(&format!("check --minimal {}", dataset_path("hard.txt")), "").exits(0).out, "");
    assert_eq!(
        run("check --minimal", &format!("{EASY} name\n{HARD}\n")).exits(1).out,
        format!("{EASY} name not_minimal\n")
    );
    run("check", &format!("{EASY} {HARD_SOLVED}\n")).exits(1).says("0.00% valid");
    run("check", &format!("puzzle,prediction\n{EASY},no idea\n")).exits(1).says("0.00% valid");
}

#[test]
fn dedup_keeps_rows_as_written_and_finds_leaks() {
    let folder = Folder::new();
    let copies = run("shuffle --seed 1", &format!("{EASY}\n{HARD}\n")).out;
    let input = format!("{} first\n?\n{copies}{EASY}\n", EASY.replace('.', "0"));
    let kept = folder.run("dedup", &input).exits(1).says("2 dropped").out;
    assert_eq!(kept, format!("{} first\nmalformed\n{}", EASY.replace('.', "0"), &copies[82..]));
    assert_eq!(folder.run("dedup --exact", &input).out.lines().count(), 4);

    folder.write("test.txt", &copies[..82]);
    let ran =
        folder.run("dedup --column b --against test.txt", &format!("a,b\n1,{EASY}\n2,{HARD}\n")).exits(0);
    assert_eq!(ran.out, format!("a,b\n2,{HARD}\n"));
    assert_eq!(run("canon", &copies).out, run("canon", &format!("{EASY}\n{HARD}\n")).out);
}

#[test]
fn shuffle_changes_the_solution_alike_and_keeps_the_spelling() {
    let spread =
        |text: &str, separator: &str| text.chars().map(String::from).collect::<Vec<_>>().join(separator);
    let zeros = EASY.replace('.', "0");
    for row in [
        format!("7,{zeros},{EASY_SOLVED}"),
        format!("7,\"[{}]\",\"[{}]\"", spread(&zeros, ", "), spread(EASY_SOLVED, ", ")),
        format!("first,{},{}", spread(EASY, ",").replace('.', ""), spread(EASY_SOLVED, ",")),
    ] {
        let shuffled = run("shuffle --seed 3 --copies 4", &row).exits(0).out;
        assert!(shuffled.lines().all(|line| line != row
            && line.len() == row.len()
            && line[..2] == row[..2]
            && !line.contains('.')));
        run("check", &shuffled).exits(0).says("4 answers: 100.00% valid");
    }
    let garbled = format!("puzzle,solution\n{EASY},{}\n", &EASY_SOLVED[1..]);
    assert_eq!(
        run("shuffle --seed 1", &garbled).exits(1).says("cannot be shuffled with the puzzle").out,
        garbled
    );
}

#[test]
fn only_grids_that_belong_with_the_puzzle_are_answers_or_shuffled() {
    let mask: String = EASY.chars().map(|cell| if cell == '.' { '0' } else { '1' }).collect();
    let table = run("canon", &format!("puzzle,mask,model\n{EASY},{mask},{EASY_SOLVED}\n")).exits(0).out;
    let table = run("minimize --seed 1", &table).exits(0).out;
    run("check", &table).exits(0).says("1 answer: 100.00% valid");

    let shuffled = run("shuffle --seed 1", &table).exits(0).out;
    let fields = |table: &str| table.lines().nth(1).unwrap().split(',').map(String::from).collect::<Vec<_>>();
    let unchanged: Vec<bool> =
        fields(&table).iter().zip(fields(&shuffled)).map(|(old, new)| *old == new).collect();
    assert_eq!(unchanged, [false, false, false, true, false, true]);
    run("check --minimal --column minimized --answer model", &shuffled).exits(0).says("100.00% valid");

    // A model that only repeats the puzzle is still scored.
    run("check", &format!("puzzle,prediction\n{EASY},{EASY}\n")).exits(1).says("0.00% valid");
}

#[test]
fn minimize_reports_what_it_cannot_do() {
    let ran = run("minimize --seed 1", &format!("{HARD}\n{TWO_WAYS}\n")).exits(0).says("<stdin>:2: multiple");
    assert_eq!(ran.out, format!("{HARD}\nmultiple\n"));
}

#[test]
fn generate_repeats_a_seed_at_any_thread_count_and_in_shards() {
    let drawn = run("generate -n 300 -j1 -q --to csv", "").exits(0);
    let seed = drawn.err.strip_prefix("seed: ").unwrap().trim();
    let again =
        |flags: &str| run(&format!("generate -n 300 --to csv --seed {seed} {flags}"), "").exits(0).out;
    assert_eq!(again("-j5"), drawn.out);
    assert_eq!(["1/3", "2/3", "3/3"].map(|shard| again(&format!("--shard {shard}"))).concat(), drawn.out);
    run("check --minimal", &drawn.out).exits(0).says("300 answers: 100.00% valid");
    run("generate -n 1 --clues 16", "").exits(2).says("at least 17");
}

#[test]
fn generate_spreads_a_range_of_clues_evenly() {
    let clues = |flags: &str| -> Vec<usize> {
        run(&format!("generate -n 8 --seed 1 {flags}"), "")
            .exits(0)
            .out
            .lines()
            .map(|line| grid(line).clues())
            .collect()
    };
    assert_eq!(clues("--clues 30-33"), [30, 31, 32, 33, 30, 31, 32, 33]);
    assert_eq!(clues("--clues 32-37 --symmetry rotate90"), [32, 33, 36, 37, 32, 33, 36, 37]);
    run("generate -n 1 --clues 36-30", "").exits(2).says("backwards");
}

#[test]
fn a_request_that_nothing_comes_near_is_given_up_early() {
    run("generate -n 1 --seed 1 --clues 70 --min-guesses 50", "").exits(2).says("in 65536 attempts");
}

#[test]
fn dedup_by_solution_finds_puzzles_cut_from_one_grid() {
    let folder = Folder::new();
    let first = folder.run("generate -n 4 --seed 5 --clues 30", "").exits(0).out;
    folder.run("shuffle --seed 1 -o a.txt", &first).exits(0);
    folder.run("generate -n 6 --seed 5 --clues 40 -o b.txt", "").exits(0);
    let kept =
        |by| folder.run(&format!("dedup b.txt --against a.txt --by {by}"), "").exits(0).out.lines().count();
    assert_eq!(["puzzle", "solution"].map(kept), [6, 2]);
}
