use gridmill::{Format, Task};
use serde_json::json;

use crate::files::{each, nested};
use crate::puzzles::*;
use crate::run::{assert_refusal, check, run, solve};
use crate::{pairs, puzzles_of};

#[test]
fn a_missing_puzzle_is_malformed_and_never_another_field() {
    let lines = [
        json!({"puzzle": EASY, "solution": EASY_SOLVED}),
        json!({"puzzle": null, "solution": EASY_SOLVED}),
        json!({"solution": HARD_SOLVED}),
    ];
    let ran = solve(lines.map(|line| format!("{line}\n")).concat()).unwrap();
    assert_eq!(ran.puzzles(), [EASY, "malformed", "malformed"]);
    assert_eq!(ran.messages, ["2: the puzzle is missing", "3: the puzzle is missing"]);
}

#[test]
fn other_fields_come_out_intact() {
    let line = format!(
        r#"{{"n": 1.50e300, "quiz": "{EASY}", "tags": [1, {{"a": "é\n"}}], "status": 3, "input_status": 4}}"#
    );
    let expected = format!(
        r#"{{"puzzle":"{EASY}","solution":"{EASY_SOLVED}","status":"unique","n":1.50e300,"tags":[1, {{"a": "é\n"}}],"input_input_status":3,"input_status":4}}"#
    );
    assert_eq!(solve(line).unwrap().text().trim(), expected);
    let from_table =
        solve(format!("note,puzzle,note,\n\"a \"\"b\"\"\",{EASY},007,x\n")).unwrap().objects().remove(0);
    assert_eq!(
        [&from_table["note"], &from_table["column_3"], &from_table["column_4"]],
        ["a \"b\"", "007", "x"]
    );
}

#[test]
fn a_key_that_the_first_records_lack_is_kept_or_stops_a_table() {
    let text = each(&pairs(200), "\n", |number, pair| match number {
        150 => json!({"puzzle": pair.puzzle, "late": 1}).to_string(),
        _ => json!({"puzzle": pair.puzzle}).to_string(),
    });
    assert_eq!(solve(&text).unwrap().objects()[150]["late"], 1);
    assert_refusal(
        run(&Task::default(), &text, |options| options.write.format = Some(Format::Csv)),
        "test:151: this record has the field 'late', but the first records do not",
    );
}

#[test]
fn a_document_s_faults_have_their_lines() {
    let document = serde_json::to_string_pretty(&json!([{"puzzle": EASY}, {"puzzle": &HARD[1..]}])).unwrap();
    assert_eq!(solve(&document).unwrap().messages, ["5: expected 81 cells, found 80"]);
    assert_refusal(solve(document.replace("},", "}")), "test:5: this input is not valid JSON");
    assert_refusal(solve(&document[..document.len() - 1]), "this input is not valid JSON");
}

#[test]
fn a_document_longer_than_a_record_streams() {
    let pairs = pairs(1000);
    let records =
        each(&pairs, ",", |_, pair| json!({"puzzle": pair.puzzle, "note": "é".repeat(700)}).to_string());
    for document in [format!("[{records}]"), format!(r#"{{"rows": [{records}], "version": 1}}"#)] {
        assert_eq!(solve(document).unwrap().puzzles(), puzzles_of(&pairs));
    }
    assert_refusal(
        solve(json!([{"puzzle": EASY, "note": "a".repeat(1 << 20)}]).to_string()),
        "longer than 1 MiB",
    );
    assert_refusal(solve(format!("[{{\"a\": {}", "[".repeat(100_000))), "recursion limit");
}

#[test]
fn several_collections_need_a_key() {
    let document = json!({"train": [{"puzzle": EASY}], "test": [{"puzzle": HARD}]}).to_string();
    assert_refusal(solve(&document), "train, test [Member]");
    assert_eq!(
        run(&Task::default(), &document, |options| options.read.member = Some("test".into()))
            .unwrap()
            .puzzles(),
        [HARD]
    );
}

#[test]
fn columns_are_read_side_by_side() {
    let lists = json!({"ids": [7, 8], "puzzles": [EASY, HARD], "solutions": [EASY_SOLVED, EASY_SOLVED]});
    let failed = check(lists.to_string()).unwrap().objects();
    assert_eq!(failed.iter().map(|row| &row["ids"]).collect::<Vec<_>>(), [8]);
    let astray = json!({"puzzle": {"0": EASY, "1": HARD}, "solution": {"1": HARD_SOLVED, "0": EASY_SOLVED}});
    assert_refusal(check(astray.to_string()), "same order");
}

#[test]
fn a_single_object_is_one_record() {
    let object = format!(
        r#"{{"puzzle": {}, "steps": ["{TWO_WAYS}"], "solution": "{EASY_SOLVED}"}}"#,
        nested(EASY, "null")
    );
    for text in [object.replace(", ", ",\n"), object] {
        assert_eq!(solve(text).unwrap().puzzles(), [EASY]);
    }
}

#[test]
fn an_array_is_written_whole_even_when_it_is_empty() {
    let written = |text: &str| {
        run(&Task::default(), text, |options| options.write.format = Some(Format::Json)).unwrap().output
    };
    let parse = |bytes: Vec<u8>| serde_json::from_slice::<serde_json::Value>(&bytes).unwrap();
    assert_eq!(parse(written("")), json!([]));
    assert_eq!(parse(written(&format!("{EASY}\n").repeat(20_000))).as_array().unwrap().len(), 20_000);
}
