//! Rules belong to their record, whichever way it is read or written.

use serde_json::{Value, json};

use crate::puzzles::*;
use crate::{Folder, run};

/// A 4x4 puzzle with one solution, and one with several.
const SETTLED: &str = "1..4..1..3..4..3";
const SETTLED_SOLVED: &str = "1234341223414123";
const OPEN: &str = "....3....1..4...";
const OPEN_SOLUTIONS: [&str; 2] = ["1234341221434321", "1243341221344321"];

const PROSE: &str = "Digits rise along the line.";
const CAGES: &str = "ABCDAEEDFFGGFHGG";
const KILLER_SOLVED: &str = "3421123443122143";

fn jsonl(records: impl IntoIterator<Item = Value>) -> String {
    records.into_iter().map(|record| format!("{record}\n")).collect()
}

fn column(jsonl: &str, key: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[key].clone()).collect()
}

/// It has three solutions as a classic puzzle, and one with the diagonal rule.
const DIAGONAL: &str = "3.....4.....2...";
/// It has thirty solutions as a classic puzzle, and one in these regions.
const JIGSAW: &str = "........4...1.5.3......6....4....2.1";
const REGIONS: &str = "123333122334122444152466155466155566";

fn counts(input: &str) -> Vec<Value> {
    column(&run("count --to jsonl", input).exits(0).out, "count")
}

#[test]
fn a_folder_that_names_rules_gives_them_to_its_records() {
    let folder = Folder::new();
    folder.write("data/rules=diagonal/a.txt", format!("{DIAGONAL}\n"));
    assert_eq!(folder.run("count data", "").exits(0).out, "1\n");
    for format in ["lines", "csv", "jsonl"] {
        assert_eq!(
            counts(&folder.run(&format!("convert data --to {format}"), "").exits(0).out),
            [1],
            "{format}"
        );
    }
    folder.run("shuffle data --seed 1", "").exits(2);
}

#[test]
fn a_document_gives_its_rules_to_each_of_its_records() {
    for document in [
        json!({"rules": "diagonal", "puzzles": [DIAGONAL, DIAGONAL]}),
        json!({"about": {"rules": "diagonal"}, "data": [{"puzzle": DIAGONAL}, {"puzzle": DIAGONAL}]}),
        json!({"regions": REGIONS, "puzzles": [JIGSAW, JIGSAW]}),
    ] {
        assert_eq!(counts(&document.to_string()), [1, 1], "{document}");
    }
}

#[test]
fn a_title_that_names_rules_stops_the_run_unless_the_options_name_them_too() {
    let grids = "Grid 01\n1..4\n..1.\n.3..\n4..3\nGrid 02 rules=diagonal\n3...\n..4.\n....\n2...\n";
    for text in [grids.to_string(), format!("Rules: diagonal\n{DIAGONAL}\n")] {
        assert!(run("count", &text).exits(2).err.contains("--rules diagonal"), "{text}");
        assert!(run("count --rules diagonal --to lines", &text).exits(0).out.ends_with("1\n"), "{text}");
    }
}

#[test]
fn a_map_of_regions_is_noticed_however_late_or_deep_it_stands() {
    let classic = format!("{JIGSAW}\n").repeat(150);
    let table = format!("puzzle,jigsaw\n{}{JIGSAW},{REGIONS}\n", classic.replace('\n', ",\n"));
    for text in [format!("{classic}{JIGSAW} {REGIONS}\n"), table] {
        assert!(run("count --to lines", &text).exits(1).out.ends_with("\nmalformed\n"));
    }
    let nested = jsonl([json!({"task": {"puzzle": JIGSAW, "layout": REGIONS}})]);
    run("count", &nested).exits(2);
    assert_eq!(counts(&run("dedup --exact --regions task.layout --to lines", &nested).exits(0).out), [1]);
}

#[test]
fn the_name_of_a_set_is_no_part_of_a_constraint_string() {
    for variant in [".Shape~4x4.~R1C1_1.Skyscraper~R2~2~", ".Shape~4x4.Cage~3~R1C1~R1C2"] {
        let split = run("split --exact --seed 1 --shares 1=0.5,2=0.5", &format!("{variant}\n")).exits(0).out;
        assert_eq!(counts(&split), counts(variant), "{split}");
    }
}

#[test]
fn named_rules_are_written_with_each_puzzle_and_read_back() {
    let folder = Folder::new();
    let tagged = run("generate -n 5 --seed 1 --rules diagonal,antiking", "").exits(0).out;
    folder.write("bare.txt", tagged.replace(" rules=diagonal,antiking", ""));
    folder.write("headless.csv", tagged.replace(" rules=diagonal,antiking", ",7"));
    folder.write("half.txt", tagged.replace(",antiking", ""));
    folder.run("convert half.txt -o half.jsonl", "").exits(0);
    for (input, job) in [
        ("bare.txt", "convert"),
        ("headless.csv", "dedup --exact"),
        ("half.txt", "minimize --seed 1"),
        ("half.jsonl", "convert"),
    ] {
        for output in ["out.txt --to lines", "out.csv", "out.jsonl", "out.parquet"] {
            folder.run(&format!("{job} {input} --rules diagonal,antiking -o {output}"), "").exits(0);
            let name = output.split(' ').next().unwrap();
            let statuses =
                column(&folder.run(&format!("solve {name} --to jsonl"), "").exits(0).out, "status");
            assert_eq!(statuses, ["unique"; 5], "{job} {input} -o {output}");
        }
    }
}

#[test]
fn rules_that_a_record_has_already_are_not_written_again() {
    let line = format!("{EASY} rules=diagonal\n");
    assert_eq!(run("convert --rules diagonal", &line).exits(0).out, line);
    let table = format!("puzzle,rules\n{EASY},diagonal\n");
    assert_eq!(run("convert --rules diagonal", &table).exits(0).out, table);
}

#[test]
fn a_constraint_string_keeps_named_rules_and_upright_boxes() {
    for flags in ["--rules killer,diagonal", "--rules killer --box 3x2"] {
        let made = run(&format!("generate -n 5 --seed 1 {flags}"), "").exits(0).out;
        run("solve", &made).exits(0).says("5 with a unique solution");
    }
}

#[test]
fn a_format_with_no_room_for_named_rules_says_so() {
    for format in ["grid", "npz"] {
        run(&format!("generate -n 2 --rules diagonal -q --to {format}"), "")
            .exits(0)
            .says("only the givens of 2 variant puzzles");
    }
}

#[test]
fn regions_that_an_option_named_get_a_column_of_their_own_name() {
    let jigsaws = run("generate -n 3 --seed 1 --rules jigsaw --to csv", "").out.replace("regions", "shape");
    let written = run("convert --regions shape --to jsonl", &jigsaws).exits(0).out;
    run("check", &written).exits(0).says("3 with a unique solution");
}

#[test]
fn rules_are_read_however_late_or_deep_they_stand() {
    let killer = json!({"cages": CAGES, "sums": [4, 4, 2, 5, 5, 9, 10, 1]});
    let flat = json!({"puzzle": ".".repeat(16), "cages": CAGES, "sums": killer["sums"]});
    let nested = json!({"puzzle": ".".repeat(16), "extra": {"task": killer}});
    let in_a_string = json!({"puzzle": ".".repeat(16), "extra": killer.to_string()});
    for record in [flat, nested, in_a_string] {
        for earlier in [0, 150] {
            let records =
                jsonl(vec![json!({"puzzle": SETTLED}); earlier].into_iter().chain([record.clone()]));
            let typed = Folder::new();
            typed.run("convert -o in.parquet", &records).exits(0);
            typed.write("in.jsonl", &records);
            for input in ["in.jsonl", "in.parquet"] {
                let solutions =
                    column(&typed.run(&format!("solve {input} --to jsonl"), "").exits(0).out, "solution");
                assert_eq!(solutions[earlier], KILLER_SOLVED, "{record} after {earlier} in {input}");
            }
        }
    }
}

#[test]
fn a_late_tag_stops_a_table_that_has_no_column_for_it() {
    let lines = format!("{}{EASY} rules=diagonal\n", format!("{EASY}\n").repeat(1000));
    run("solve --to csv", &lines).exits(2).says(":1001: this record names its rules differently");
    assert_eq!(column(&run("solve --to jsonl", &lines).exits(0).out, "rules")[1000], "diagonal");
}

#[test]
fn rules_that_cannot_be_read_leave_a_puzzle_unknown_unless_it_is_settled() {
    let fields = [
        json!({"rules": PROSE}),
        json!({"meta": {"ruleset": PROSE}}),
        json!({"visual_elements": [{"type": "lines"}]}),
        json!({"killerCages": [{"cells": [[0, 0], [0, 1]], "op": "*", "value": 2}]}),
        json!({"thermometer": [{"lines": [["R1C1", "R1C2"]]}]}),
        json!({"rules": "killer"}),
    ];
    for field in fields {
        let record = |puzzle: &str, label: Option<&str>| {
            let mut record = field.clone();
            record["puzzle"] = puzzle.into();
            record["solution"] = label.into();
            record
        };
        let records = jsonl([
            record(SETTLED, None),
            record(SETTLED, Some(SETTLED_SOLVED)),
            record(SETTLED, Some(KILLER_SOLVED)),
            record(OPEN, None),
        ]);
        let solved = run("solve --to jsonl", &records).exits(1).says(":4: unknown: the field").out;
        assert_eq!(column(&solved, "status"), ["unique", "unique", "unknown", "unknown"], "{field}");
        assert_eq!(column(&solved, "solution")[3], Value::Null);
        assert_eq!(run("count --to lines", &records).exits(1).out, "1\n1\nunknown\nunknown\n");
        let classic = run("solve --to jsonl --rules classic", &records).exits(0).out;
        assert_eq!(column(&classic, "status"), ["unique", "unique", "unique", "multiple"], "{field}");
    }
}

#[test]
fn unread_rules_stay_with_a_puzzle_in_lines_and_keep_it_from_being_shuffled_or_dropped() {
    let records = jsonl([
        json!({"puzzle": OPEN, "rules": PROSE}),
        json!({"puzzle": OPEN, "rules": "Corners are odd."}),
    ]);
    let lines = run("convert --to lines", &records).exits(0).out;
    assert_eq!(run("solve", &lines).exits(1).out, "unknown\nunknown\n");
    assert_eq!(run("dedup --exact", &records).exits(0).out, records);
    run("shuffle --seed 1", &records).exits(2).says("the field 'rules'").says("--rules classic");
    run("shuffle --seed 1 --rules classic", &records).exits(0);
}

#[test]
fn a_reply_to_an_unknown_puzzle_is_judged_by_the_label_or_not_at_all() {
    let record = |reply: &str| json!({"puzzle": OPEN, "rules": PROSE, "solution": OPEN_SOLUTIONS[0], "response": reply});
    let scored = run("score --to jsonl", &jsonl(OPEN_SOLUTIONS.map(record))).exits(0).out;
    assert_eq!(column(&scored, "valid"), [true, false]);
    let unlabelled = jsonl([json!({"puzzle": OPEN, "rules": PROSE, "response": OPEN_SOLUTIONS[0]})]);
    let scored = run("score --to jsonl", &unlabelled).exits(1).says("1 with no verdict").out;
    assert_eq!(column(&scored, "valid"), [Value::Null]);
}

#[test]
fn a_reply_cannot_bring_rules_or_a_label_of_its_own() {
    let reply = json!({"rules": PROSE, "solution": KILLER_SOLVED});
    let scored =
        run("score --answer response --to jsonl", &jsonl([json!({"puzzle": SETTLED, "response": reply})]));
    assert_eq!(column(&scored.exits(0).out, "valid"), [false]);
}

#[test]
fn the_keys_of_fpuzzles_are_read_as_columns_too() {
    let cell =
        |symbol: char| symbol.to_digit(10).map_or(json!({}), |value| json!({"value": value, "given": true}));
    let rows: Vec<Vec<Value>> =
        (0..4).map(|row| SETTLED[4 * row..][..4].chars().map(cell).collect()).collect();
    let quoted = |value: Value| format!("\"{}\"", value.to_string().replace('"', "\"\""));
    let row =
        |line: [&str; 2]| format!("7,4,{},{}\n", quoted(json!(rows)), quoted(json!([{"lines": [line]}])));
    let table = format!("id,size,grid,thermometer\n{}{}", row(["R1C2", "R1C3"]), row(["R1C3", "R1C2"]));
    assert_eq!(run("solve --to lines", &table).exits(0).out, format!("{SETTLED_SOLVED}\nunsolvable\n"));
}

#[test]
fn an_iss_file_is_one_puzzle() {
    let folder = Folder::new();
    folder.write(
        "a.iss",
        "# By me\n.Shape~4x4\n.Thermo~R1C1~R1C2\n~R1C3~R1C4\n.Arrow~R2C1~R3C2~R3C1\n.~R2C2_4~R4C4_1\n",
    );
    folder.run("solve a.iss", "").exits(0).says("1 puzzle: 1 with a unique solution");
    folder.run("generate -n 2 -o b.iss", "").exits(2);
}

#[test]
fn a_map_of_regions_is_not_a_puzzle() {
    let (givens, regions) = ("........4...1.5.3......6....4....2.1", "123333122334122444152466155466155566");
    let drawn = |cells: &str| String::from_iter((0..6).map(|row| format!("{}\n", &cells[6 * row..][..6])));
    for text in [
        format!("{regions}\n{givens}\n"),
        format!("{givens} {regions}\n"),
        format!("{}\n{}", drawn(regions), drawn(givens)),
        format!("{}\n{}", drawn(givens), drawn(regions)),
    ] {
        run("solve --size 6", &text).exits(2).says("a map of a jigsaw's regions");
    }
    let late = format!("puzzle,shape\n{}{givens},{regions}\n", format!("{givens},\n").repeat(150));
    run("solve", &late).exits(1).says(":152: malformed: this looks like a map");
}

#[test]
fn a_cell_that_is_listed_twice_need_not_differ_from_itself() {
    for (rule, count) in [
        ("Cage~4~R1C1~R1C2~R1C2", "24"),
        ("AllDifferent~R1C1~R2C3~R1C1", "144"),
        ("Renban~R1C1~R1C2~R2C2~R2C1~R1C1", "288"),
        ("Thermo~R1C1~R1C1~R1C2", "144"),
    ] {
        assert_eq!(run("count", &format!(".Shape~4x4.{rule}")).exits(0).out.trim(), count, "{rule}");
    }
}

#[test]
fn only_a_line_that_means_the_same_backwards_is_a_duplicate_of_its_reverse() {
    for (kind, distinct) in [("Whisper~2", 1), ("Renban", 1), ("Between", 1), ("Thermo", 2), ("Arrow", 2)] {
        let lines = format!(".Shape~4x4.{kind}~R1C1~R1C2~R1C3\n.Shape~4x4.{kind}~R1C3~R1C2~R1C1\n");
        assert_eq!(run("dedup --exact", &lines).exits(0).out.lines().count(), distinct, "{kind}");
    }
}
