//! Saying what a dataset is.

use serde_json::{Value, json};

use crate::puzzles::*;
use crate::run;

fn described(flags: &str, input: &str) -> Value {
    serde_json::from_str(&run(&format!("describe --to json {flags}"), input).out).unwrap()
}

#[test]
fn it_counts_puzzles_classes_solutions_and_wrong_labels() {
    let copy = run("shuffle --seed 1", &format!("a,b\n{EASY},{EASY_SOLVED}\n")).out;
    let fuller = EASY.replacen('.', "4", 1);
    let table = format!(
        "{copy}{EASY},{EASY_SOLVED}\n{EASY},{EASY_SOLVED}\n{fuller},{EASY_SOLVED}\n{HARD},{EASY_SOLVED}\n{TWO_WAYS},{EASY_SOLVED}\n?,?\n"
    );
    let found = described("-j3", &table);
    let expected = json!({
        "unique": 5, "multiple": 1, "malformed": 1, "valid_answers": 5, "clues": {"21": 1, "30": 3, "31": 1, "77": 1},
        "distinct": 5, "distinct_classes": 4, "distinct_solutions": 3, "distinct_solution_classes": 2,
        "rating_sample": 4, "ratings": {"1.2": 3}, "above_max": 1,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(found[key], *value, "{key}");
    }
    assert!(run("describe", &table).exits(1).out.contains("labels     5 valid, 1 wrong"));
}

#[test]
fn the_sample_does_not_depend_on_the_order() {
    let puzzles = run("generate -n 200 --seed 1", "").out;
    let reversed: String = puzzles.lines().rev().map(|line| format!("{line}\n")).collect();
    let [first, second] = [&puzzles, &reversed].map(|input| described("--sample 20", input));
    assert_eq!(first["rating_sample"], 20);
    assert_eq!(first["ratings"], second["ratings"]);
}

#[test]
fn classes_are_not_guessed_where_there_is_no_canonical_form() {
    let found = described("-q", &run("generate -n 2 --seed 1 --size 8", "").out);
    assert_eq!(found["sizes"], json!({"8x8": 2}));
    assert_eq!(found["distinct_classes"], Value::Null);
}
