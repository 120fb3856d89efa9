//! Scoring a model's replies as they were logged.

use serde_json::{Value, json};

use crate::puzzles::*;
use crate::{Folder, run};

const SMALL: &str = "1..4..1..3..4..3";
const SMALL_SOLVED: &str = "1234341223414123";

fn jsonl(rows: impl IntoIterator<Item = Value>) -> String {
    rows.into_iter().map(|row| format!("{row}\n")).collect()
}

/// One key of each row that `score` writes.
fn scored(key: &str, options: &str, input: &str) -> Vec<Value> {
    let output = run(format!("score --to jsonl {options}").trim_end(), input).exits(0).out;
    output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[key].clone()).collect()
}

fn extracted(options: &str, reply: &str) -> Value {
    scored("extracted", options, &jsonl([json!({"puzzle": EASY, "response": reply})])).remove(0)
}

#[test]
fn nothing_but_an_answer_earns_credit() {
    for reply in [
        format!("<think>{EASY_SOLVED}</think>I cannot."),
        format!("{EASY_SOLVED}</think>I cannot."),
        format!("<think>So far {EASY_SOLVED}"),
        format!("{EASY_SOLVED} <answer>None.</answer>"),
        format!("<answer>{EASY_SOLVED}</answer> No: \\boxed{{0}}"),
        format!("<answer>{EASY_SOLVED}1</answer>"),
        format!("You gave me {EASY}."),
        String::new(),
    ] {
        assert_eq!(extracted("--answer response", &reply), Value::Null, "{reply}");
    }
}

#[test]
fn strict_takes_only_a_marked_answer() {
    assert_eq!(extracted("--strict", EASY_SOLVED), Value::Null);
    assert_eq!(extracted("--strict", &format!("\\boxed{{\\text{{{EASY_SOLVED}}}}}")), EASY_SOLVED);
}

#[test]
fn an_answer_is_found_far_from_the_end() {
    for filler in ["1", "|", "<answer", "<a ", "\\a{", "_", "1 2\n"] {
        assert_eq!(
            extracted("", &format!("It is {EASY_SOLVED} then\n{}", filler.repeat(50_000))),
            EASY_SOLVED,
            "{filler}"
        );
    }
}

#[test]
fn a_checklist_after_the_answer_is_no_grid() {
    let checks: String = (1..=9).map(|row| format!("Row {row}: 1,2,3,4,5,6,7,8,9\n")).collect();
    assert_eq!(extracted("", &format!("{EASY_SOLVED}\nLet me check.\n{checks}")), EASY_SOLVED);
}

#[test]
fn a_whole_response_gives_its_message() {
    let (prompt, text) = (format!("Solve this:\n7 steps\n{EASY}"), format!("\\boxed{{{EASY_SOLVED}}}"));
    let request = json!({"contents": [{"role": "user", "parts": [{"text": prompt}]}]});
    let with_role = json!({"candidates": [{"content": {"role": "model", "parts": [{"text": text}]}}], "draft": HARD_SOLVED});
    for response in [with_role, json!([{"text": text}])] {
        let log = jsonl([json!({"request": request, "modelResponse": response})]).repeat(2);
        assert_eq!(scored("valid", "--strict --answer modelResponse", &log), [true; 2]);
    }
    assert_eq!(scored("valid", "", &jsonl([json!({"puzzle": EASY, "modelResponse": text})])), [true]);
}

#[test]
fn any_solution_is_valid_and_sizes_may_be_mixed() {
    let listed = run("count --list", TWO_WAYS).out;
    let pairs = listed.lines().map(|solution| (TWO_WAYS, solution)).chain([(SMALL, SMALL_SOLVED); 2]);
    let rows = pairs.map(|(puzzle, solution)| json!({"prompt": format!("Solve {puzzle}"), "output": format!("So {solution}.")}));
    assert_eq!(scored("valid", "", &jsonl(rows)), [true; 4]);
}

#[test]
fn a_label_is_never_taken_for_the_reply() {
    let table =
        format!("puzzle,solution,completion_tokens,completion\n{EASY},{EASY_SOLVED},81,\"No,\nsorry\"\n");
    assert_eq!(scored("valid", "", &table), [false]);
    run("check", &table).exits(2).says("`score`");
    run("check --answer solution", &table).exits(0);
    run("score", &format!("puzzle,solution\n{EASY},{EASY_SOLVED}\n")).exits(2).says("--answer");
    run("score", &format!("puzzle,expected_output\n{EASY},{EASY_SOLVED}\n")).exits(2);
    run("score", &format!("{EASY} {EASY_SOLVED}\n")).exits(2);
}

#[test]
fn a_chat_gives_its_last_puzzle_and_the_last_reply_to_it() {
    let message = |role: &str, content: Value| json!({"role": role, "content": content});
    let example = [
        message("system", json!(format!("Like {MANY}"))),
        message("user", json!(HARD)),
        message("assistant", json!(HARD_SOLVED)),
    ];
    let asked = [&example[..], &[message("user", json!(format!("Now {EASY}")))]].concat();
    let parts = json!([{"type": "text", "text": EASY_SOLVED}, {"type": "thinking", "thinking": HARD_SOLVED}]);
    let retry = [
        message("assistant", json!(HARD_SOLVED)),
        message("user", json!("Try again.")),
        message("assistant", parts),
        message("user", json!("Right.")),
    ];
    let chats = jsonl([json!({"messages": ([&asked[..], &retry].concat())}), json!({"messages": asked})]);
    assert_eq!(scored("puzzle", "", &chats), [EASY, EASY]);
    assert_eq!(scored("extracted", "", &chats), [json!(EASY_SOLVED), Value::Null]);
    assert_eq!(scored("valid", "", chats.lines().next().unwrap()), [true]);
    run("check --extract", &chats).exits(1).says("50.00% valid");
}

#[test]
fn predictions_are_paired_by_row() {
    let folder = Folder::new();
    folder.write("test.txt", format!("{EASY}\n{HARD}\n{EASY}\n"));
    folder.write("lines.txt", format!("{EASY_SOLVED}\nunsolvable\n{EASY_SOLVED}\n"));
    folder.write("table.csv", format!("id,grid\n1,{EASY_SOLVED}\n2,\n3,{EASY_SOLVED}\n"));
    folder.run("solve lines.txt -o array.npy", "").exits(1);
    for file in ["lines.txt", "table.csv", "array.npy"] {
        folder
            .run(&format!("score test.txt --predictions {file}"), "")
            .exits(0)
            .says("66.66% valid")
            .says("1 with no grid");
    }
    folder.run("score --predictions lines.txt", EASY).exits(2).says("1 puzzles but 3 predictions");
    folder.run("score test.txt --predictions lines.txt -o lines.txt", "").exits(2);
}

#[test]
fn predictions_are_paired_by_key_across_many_chunks() {
    let folder = Folder::new();
    let rows: String = (0..6000).map(|id| format!("{id},{}\n", [EASY, HARD][id % 2])).collect();
    folder.write("test.csv", format!("id,puzzle\n{rows}"));
    let prediction = |id: usize| json!({"custom_id": id, "response": format!("It is {}", [EASY_SOLVED, HARD_SOLVED][id % 2])});
    folder.write("out.jsonl", jsonl((1000..6002).rev().map(prediction)));
    let command =
        "score test.csv -j3 --predictions out.jsonl --on id=custom_id --pass-at 1 --stats-json s.json";
    folder.run(command, "").exits(0).says("no puzzle has the key of 2 predictions, such as '6000', '6001'");
    let stats = folder.json("s.json");
    assert_eq!(
        ["answers", "valid_answers", "unpredicted", "unmatched"].map(|key| &stats[key]),
        [6000, 5000, 1000, 2]
    );
    assert_eq!(stats["pass_at"]["1"], 5.0 / 6.0);
}

#[test]
fn samples_give_pass_at_k_from_a_list_or_from_repeated_keys() {
    let folder = Folder::new();
    let samples = [(EASY, [EASY_SOLVED, "No.", "No.", "No."]), (HARD, ["No."; 4])];
    let in_lists = samples.map(|(puzzle, texts)| json!({"level": puzzle.len(), "puzzle": puzzle, "samples": texts.map(|text| json!({"text": text}))}));
    let in_rows = samples
        .iter()
        .flat_map(|(puzzle, texts)| texts.map(|text| json!({"level": 81, "puzzle": puzzle, "reply": text})));
    folder.write("lists.jsonl", jsonl(in_lists));
    folder.write("rows.jsonl", jsonl(in_rows));
    for input in ["lists.jsonl --answer samples.*.text", "rows.jsonl --on puzzle"] {
        let ran = folder
            .run(&format!("score {input} --pass-at 1,2,4 --group-by level --stats-json s.json"), "")
            .exits(0);
        assert_eq!(ran.out.lines().count(), 8);
        let stats = folder.json("s.json");
        assert_eq!(stats["pass_at"], json!({"1": 0.125, "2": 0.25, "4": 0.5}));
        assert_eq!(stats["groups"]["81"]["pass_at"], stats["pass_at"]);
        folder.run(&format!("score {input} --pass-at 5"), "").exits(2).says("one puzzle has only 4");
    }
}

#[test]
fn rows_without_a_key_are_not_samples_of_one_puzzle() {
    let table = format!("id,puzzle,reply\n1,{EASY},No.\n,{EASY},{EASY_SOLVED}\n,{HARD},No.\n,{HARD},No.\n");
    run("score --on id --pass-at 1", &table).exits(0).says("pass@1 25.00%");
}

#[test]
fn a_missing_answer_keeps_its_place_in_lines() {
    let output = run("score --to lines", &format!("puzzle,reply\n{EASY},No.\n")).exits(0).out;
    assert_eq!(output.split(' ').take(3).collect::<Vec<_>>(), [EASY, "none", "false"]);
}

#[test]
fn a_word_in_the_next_text_block_does_not_hide_a_grid() {
    for texts in
        [["1234341223414123", "done"], ["My answer is", "1234341223414123"], ["12343412", "23414123"]]
    {
        let blocks = texts.map(|text| serde_json::json!({"type": "text", "text": text}));
        let record = serde_json::json!({"puzzle": "1..4..1..3..4..3", "response": blocks});
        assert!(run("score", &record.to_string()).out.contains(r#""valid":true"#), "{texts:?}");
    }
}

#[test]
fn a_batch_s_replies_in_another_order_are_not_paired_by_row() {
    let folder = Folder::new();
    folder.write("eval.csv", format!("id,puzzle\na,{EASY}\nb,{HARD}\n"));
    let reply = |id, grid| serde_json::json!({"id": "batch_1", "custom_id": id, "response": grid});
    folder.write("batch.jsonl", format!("{}\n{}\n", reply("b", HARD_SOLVED), reply("a", EASY_SOLVED)));
    folder.run("score eval.csv --predictions batch.jsonl", "").exits(2).says("--on");
    folder.run("score eval.csv --predictions batch.jsonl --on custom_id", "").exits(2).says("PUZZLE_COLUMN=");
}

#[test]
fn predictions_in_tokens_are_not_scored_as_digits() {
    let folder = Folder::new();
    folder.write("eval.csv", format!("puzzle\n{EASY}\n{HARD}\n"));
    folder.run("solve eval.csv --token-offset 1 -o tokens.npy", "").exits(0);
    for flags in ["", " --answer 1"] {
        let command = format!("score eval.csv --predictions tokens.npy{flags}");
        folder.run(&command, "").exits(2).says("--token-offset 1");
    }
    let scored = folder.run("score eval.csv --predictions tokens.npy --token-offset 1", "").exits(0);
    assert!(scored.err.contains("100.00% valid") && !scored.err.contains("warning"), "{}", scored.err);
}
