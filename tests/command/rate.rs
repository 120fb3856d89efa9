use serde_json::{Value, json};

use crate::puzzles::*;
use crate::{Folder, run};

#[test]
fn a_line_is_kept_and_gains_its_ratings_or_its_status() {
    let input = format!("{EASY} note\n{TWO_WAYS}\n?\n{HARD}\n");
    let expected = format!("{EASY} note ED=1.2/1.2/1.2\n{TWO_WAYS} multiple\nmalformed\n{HARD} ED>8.0\n");
    assert_eq!(run("rate --max 8", &input).exits(1).says("1 rated above --max").out, expected);
    for job in ["rate", "explain"] {
        run(job, "1..4..1..3..4..3").exits(2).says("4x4");
        run(job, &"123456789".repeat(81)).exits(2).says("pencil-mark");
    }
}

#[test]
fn a_table_gains_columns_and_the_statistics_a_histogram() {
    let folder = Folder::new();
    let ran =
        folder.run("rate --max 8 --stats-json s.json", &format!("id,puzzle\n1,{EASY}\n2,{HARD}\n3,{EASY}\n"));
    let rated = format!("{EASY},1.2,1.2,1.2,hidden_single,unique");
    assert_eq!(
        ran.exits(0).says("ER  1.2 ####").out,
        format!("id,puzzle,er,ep,ed,technique,status\n1,{rated}\n2,{HARD},,,,above_max,unique\n3,{rated}\n")
    );
    assert_eq!(folder.json("s.json")["ratings"], json!({"1.2": 2}));
}

#[test]
fn steps_are_sentences_for_people_and_objects_for_programs() {
    let text = run("explain", &format!("puzzle\n{EASY}\n")).exits(0).out;
    assert_eq!(text.lines().nth(1), Some("# 1. hidden single (1.2): 8 has one place in box 2, so r1c6=8."));
    assert_eq!(run("solve", &text).exits(0).out, format!("{EASY_SOLVED}\n"));
    let object: Value = serde_json::from_str(&run("explain --to jsonl", EASY).exits(0).out).unwrap();
    assert_eq!(object["version"], 1);
    assert_eq!(object["steps"].as_array().unwrap().len(), 51);
    assert_eq!(object["steps"][0]["placements"], json!([{"row": 1, "column": 6, "digit": 8}]));
}

#[test]
fn shards_join_into_the_whole() {
    let folder = Folder::new();
    folder.run("generate -n 12 --seed 1 --rating 3-7 -o in.csv", "").exits(0);
    assert!(folder.read("in.csv").starts_with("puzzle,solution,er,ep,ed,technique\n"));
    for job in ["rate in.csv", "explain in.csv --to csv", "generate -n 12 --seed 1 --rating 3-7"] {
        let shard = |number| folder.run(&format!("{job} --shard {number}/3"), "").exits(0).out;
        assert_eq!([1, 2, 3].map(shard).concat(), folder.run(job, "").exits(0).out);
    }
}
