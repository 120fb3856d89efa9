//! Puzzles in words: the wording of prompts, their way to `score`, and the same sentences in pictures.

use serde_json::{Value, json};

use crate::puzzles::{EASY, EASY_SOLVED};
use crate::{Folder, run};

/// Each line that starts with `$ ` is a puzzle, and its prompt follows. Prompts are stored, so none may change.
const STORED: &str = include_str!("../../core/tests/stored/prompts.txt");

const THERMO: &str = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3.~R1C4_4";

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn prompt_of(puzzle: &str) -> String {
    objects(&run("prompt", puzzle).exits(0).out)[0]["prompt"].as_str().unwrap().into()
}

fn stored() -> impl Iterator<Item = (&'static str, &'static str)> {
    STORED[2..].split("\n$ ").map(|entry| entry.split_once('\n').unwrap())
}

fn marks() -> String {
    let places =
        |cell: char| ('1'..='9').map(move |digit| if ['.', digit].contains(&cell) { digit } else { '.' });
    EASY.chars().flat_map(places).collect()
}

#[test]
fn the_wording_never_changes() {
    assert!(stored().count() > 10);
    for (puzzle, prompt) in stored() {
        assert_eq!(prompt_of(puzzle), prompt.trim_end(), "{puzzle}");
    }
}

#[test]
fn the_order_of_the_rules_does_not_show() {
    let first = prompt_of(".Cage~3~R1C2~R1C1.AntiKing.Thermo~R5C5~R5C6.Cage~9~R2C1~R2C2");
    assert_eq!(prompt_of(".Thermo~R5C5~R5C6.Cage~9~R2C1~R2C2.Cage~3~R1C1~R1C2.AntiKing"), first);
}

#[test]
fn each_record_of_a_batch_gets_its_own_prompt() {
    let puzzles = [THERMO, ".Shape~4x4.AntiKing", EASY, &format!("{EASY} rules=diagonal"), EASY];
    let rows = objects(&run("prompt --size any", &puzzles.join("\n")).exits(0).out);
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["prompt"])), puzzles.map(prompt_of).each_ref());
}

#[test]
fn prompted_records_are_scored_from_every_format() {
    for options in
        ["--size 9", "--size 25 --clues 500", "--size 6 --rules killer,diagonal", "--rules antiking"]
    {
        let folder = Folder::new();
        folder.run(&format!("generate -n 3 --seed 1 {options} -o made.csv"), "").exits(0);
        let replies = objects(&folder.run("solve made.csv --to jsonl", "").out);
        let replies = replies.iter().map(|row| format!("{}\n", json!({"response": row["solution"]})));
        folder.write("replies.jsonl", String::from_iter(replies));
        let typed = cfg!(feature = "parquet").then_some("parquet");
        for format in ["csv", "tsv", "jsonl", "json"].into_iter().chain(typed) {
            folder.run(&format!("prompt made.csv -o out.{format}"), "").exits(0);
            folder
                .run(&format!("score out.{format} --predictions replies.jsonl --stats-json s.json"), "")
                .exits(0);
            assert_eq!(folder.json("s.json")["valid_answers"], 3, "{options} {format}");
        }
    }
}

#[test]
fn a_classic_prompt_alone_has_its_puzzle() {
    for options in ["--size 4", "--size 9", "--size 16 --clues 200", "--size 36 --clues 1100"] {
        let made = &objects(&run(&format!("generate -n 1 --seed 1 {options} --to jsonl"), "").out)[0];
        let record =
            json!({"prompt": prompt_of(made["puzzle"].as_str().unwrap()), "response": made["solution"]});
        let scored = &objects(&run("score", &record.to_string()).exits(0).out)[0];
        assert_eq!(scored["puzzle"], made["puzzle"]);
        assert_eq!(scored["valid"], true);
    }
}

#[test]
fn a_prompt_with_clues_in_words_is_never_read_as_a_classic_puzzle() {
    for puzzle in [THERMO, ".Cage~3~R1C1~R1C2", ".Shape~5x5.AntiKing.~R1C1_2", &marks()] {
        let prompt = format!("Hello. {} Thank you.", prompt_of(puzzle));
        let chat = json!([
            {"role": "user", "content": format!("First solve {EASY}")},
            {"role": "user", "content": prompt},
            {"role": "assistant", "content": EASY_SOLVED},
        ]);
        for record in [json!({"prompt": prompt, "response": EASY_SOLVED}), json!({"messages": chat})] {
            run("score", &record.to_string()).exits(1).says("clues in words");
        }
        run("solve --extract", &format!("{}\n", json!({"prompt": prompt}))).says("clues in words");
    }
    run("solve", &prompt_of(&format!("{EASY} rules=diagonal"))).exits(2).says("clues in words");
}

#[test]
fn a_puzzle_that_has_lost_the_rules_of_its_prompt_gets_no_verdict() {
    let givens = "1...............";
    let prompt = prompt_of(&format!("{givens} rules=diagonal"));
    let record = json!({"puzzle": givens, "prompt": prompt, "response": "1234341223414123"});
    let scored = run("score", &record.to_string()).exits(1).says("the field 'prompt' may stand for rules");
    assert_eq!(objects(&scored.out)[0]["valid"], Value::Null);
}

#[test]
fn a_reply_cannot_pass_for_a_variants_prompt() {
    let reply = format!("{} <answer>1234341223414123</answer>", prompt_of(THERMO));
    let record = json!({"puzzle": "1...............", "response": reply});
    assert_eq!(objects(&run("score", &record.to_string()).exits(0).out)[0]["valid"], true);
}

#[test]
fn rules_that_cannot_be_read_leave_a_prompt_only_if_the_puzzle_is_settled() {
    let table = format!("puzzle,rules\n{EASY},Have fun.\n{},Digits rise.\n", ".".repeat(81));
    let rows = objects(&run("prompt --to jsonl", &table).exits(1).says(":3: unknown").out);
    assert_eq!(rows[0]["prompt"], prompt_of(EASY));
    assert_eq!(rows[1]["prompt"], Value::Null);
}

#[test]
fn a_shuffled_record_has_the_prompt_of_its_new_puzzle() {
    let in_numbers = |grid: &str| {
        let number = |cell: char| cell.to_digit(17).unwrap_or(0).to_string();
        Vec::from_iter(grid.trim().chars().map(number)).join(" ")
    };
    let large = run("generate -n 1 --seed 1 --size 25 --clues 500", "").out;
    for puzzle in [EASY, &large] {
        let shuffled = &objects(&run("shuffle --seed 1", &run("prompt", puzzle).out).exits(0).out)[0];
        assert_ne!(shuffled["prompt"], prompt_of(puzzle));
        assert_eq!(shuffled["prompt"], prompt_of(shuffled["puzzle"].as_str().unwrap()));
    }
    // JSON has such a puzzle in letters, while its prompt has the input's numbers.
    let numbers = in_numbers(&run("generate -n 1 --seed 1 --size 16 --clues 200", "").out);
    let shuffled = &objects(&run("shuffle --seed 1", &run("prompt", &numbers).out).exits(0).out)[0];
    assert_eq!(shuffled["prompt"], prompt_of(&in_numbers(shuffled["puzzle"].as_str().unwrap())));
}

#[test]
fn formats_without_room_for_prompts_are_refused() {
    for format in ["lines", "grid", "npy", "npz", "svg", "html"] {
        run(&format!("prompt --to {format}"), EASY).exits(2).says("cannot store prompts");
    }
}

#[test]
fn a_picture_has_the_sentences_of_the_prompt() {
    let mut compared = 0;
    for (puzzle, prompt) in stored() {
        let page = run("convert --to html", puzzle).exits(0).out;
        let statements =
            prompt.split("\n\n").skip(3).filter_map(|part| part.lines().next()?.split_once(": "));
        for (title, sentences) in statements.filter(|(title, _)| !["Row 1", "Candidates"].contains(title)) {
            let is_about_grid = title == "No digits are given";
            let first_sentence = sentences.split(". ").next().unwrap();
            assert!(is_about_grid || page.contains(title) && page.contains(first_sentence), "{title}");
            compared += 1;
        }
        assert!(!page.contains('~'), "{puzzle}");
    }
    assert!(compared > 40);
}

#[test]
fn rules_that_differ_look_different() {
    let whispers = (1..=25).map(|gap| format!(".Whisper~{gap}~R1C1~R1C2"));
    let page = run("convert --to html", &String::from_iter(whispers)).exits(0).out;
    let looks: Vec<&str> =
        page.split("Whisper lines (").skip(1).filter_map(|rest| rest.split(')').next()).collect();
    assert_eq!(std::collections::BTreeSet::from_iter(&looks).len(), 20);
    assert_eq!(looks.len(), 20);
    // Once the looks have run out, clues are listed.
    assert_eq!(page.matches("Clues: r1c1, r1c2.").count(), 5);
}

#[test]
fn a_picture_lists_the_clues_that_its_drawing_would_garble() {
    let page = |puzzle| run("convert --to html", puzzle).exits(0).out;
    assert!(page(".Thermo~R1C1~R1C5").contains("Clues: r1c1, r1c5."));
    assert!(page(".Cage~3~R1C1~R1C3").contains("Clues: total 3: r1c1, r1c3."));
    assert!(!page(".Thermo~R1C1~R2C2.Cage~3~R1C1~R1C2").contains("Clues"));
}
