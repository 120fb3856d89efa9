//! The forms in which people have their puzzles: lists of cages, links, drawn grids and folders of tables.

use serde_json::{Value, json};

use crate::puzzles::EASY;
use crate::{Folder, run};

const CAGES: [(&[usize], u32); 8] = [
    (&[0, 4], 4),
    (&[1], 4),
    (&[2], 2),
    (&[3, 7], 5),
    (&[5, 6], 5),
    (&[8, 9, 12], 9),
    (&[10, 11, 14, 15], 10),
    (&[13], 1),
];
const KILLER_SOLVED: &str = "3421123443122143\n";

/// A 4x4 puzzle, packed by lz-string's port to Python.
const PAYLOAD: &str = "N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc54BGVNCImAOwQBcMqBfZYHv3lwC6yQv3GCRYwTL5SBC8UJEg2ACxgYAtgHstMNpvygyEZjDD48IAEoAmAMI0Qqew7svbjgMwhlwriA=";
const UNPACKED: &str = ".Shape~4x4.~R1C1_1.Thermo~R2C1~R2C2~R2C3";

fn cages(cell: fn(usize, usize) -> Value, total: &str) -> Vec<Value> {
    let cells = |cells: &[usize]| cells.iter().map(|index| cell(index / 4, index % 4)).collect::<Value>();
    CAGES.iter().map(|&(own, sum)| json!({"id": "a", "cells": cells(own), total: sum})).collect()
}

fn pairs() -> Vec<Value> {
    cages(|row, column| json!([row, column]), "sum")
}

fn solved(input: impl ToString) -> String {
    run("solve --to lines", &input.to_string()).exits(0).out
}

#[test]
fn listed_cages_are_read_with_any_kind_of_cell_and_with_or_without_givens() {
    for cages in [
        pairs(),
        cages(|row, column| json!([row + 1, column + 1]), "total"),
        cages(|row, column| json!({"row": row, "col": column}), "value"),
        cages(|row, column| json!({"r": row + 1, "c": column + 1}), "target_sum"),
        cages(|row, column| json!(format!("r{}c{}", row + 1, column + 1)), "sum"),
    ] {
        for record in [
            json!({"cages": cages}),
            json!({"cages": cages[..7]}),
            json!({"level": {"killerCages": cages}}),
            json!({"board": vec![[0; 4]; 4], "killer_cages": cages}),
        ] {
            assert_eq!(solved(&record), KILLER_SOLVED, "{record}");
            assert_eq!(solved(format!("{record:#}")), KILLER_SOLVED, "{record}");
            assert_eq!(solved(json!({"levels": [record, record]})), KILLER_SOLVED.repeat(2), "{record}");
        }
    }
}

#[test]
fn a_data_frame_may_have_listed_cages_as_its_only_puzzles() {
    let frame = json!({"id": {"0": 7, "1": 8}, "cages": {"0": pairs(), "1": pairs()}});
    assert_eq!(solved(frame), KILLER_SOLVED.repeat(2));
}

#[test]
fn a_large_grid_of_aligned_numbers_may_have_spaces_for_blanks() {
    let drawn = |blank: &str, bar: &str| -> String {
        let cell = |row: usize, column: usize| match (row * 7 + column * column) % 3 {
            0 => format!("{blank:>2}"),
            _ => format!("{:>2}", (row * 5 + row / 5 + column) % 25 + 1),
        };
        let part = |row, start| Vec::from_iter((start..start + 5).map(|column| cell(row, column))).join(" ");
        (0..25).map(|row| [0, 5, 10, 15, 20].map(|start| part(row, start)).join(bar) + "\n").collect()
    };
    let cells = |text: &str| run("convert --to npy", text).exits(0).out;
    for bar in [" ", " | ", " │ "] {
        assert_eq!(cells(&drawn("", bar)), cells(&drawn(".", bar)), "{bar}");
        assert_eq!(cells(&run("convert", &drawn("", bar)).exits(0).out), cells(&drawn(".", bar)), "{bar}");
    }
}

#[test]
fn a_table_may_hold_listed_cages_as_json_or_as_python_prints_them() {
    let list = json!(pairs()).to_string();
    let printed = list.replace('"', "'").replace(',', ", ");
    let tuples = printed.replace("[[", "[(").replace("], [", "), (").replace("]]", ")]");
    let arrays = tuples.replace('(', "array([").replace(')', "], dtype=int8)").replace("}, {", "}\n {");
    for text in [list.replace('"', "\"\""), printed, tuples, arrays] {
        assert_eq!(solved(format!("id,cages\n1,\"{text}\"\n")), KILLER_SOLVED, "{text}");
        assert_eq!(solved(format!("killerCages\n\"{text}\"\n")), KILLER_SOLVED, "{text}");
    }
}

#[test]
fn listed_cages_read_back_from_every_format_that_holds_rules() {
    let folder = Folder::new();
    folder.write("in.jsonl", json!({"id": 1, "cages": pairs()}).to_string());
    let typed: &[&str] = if cfg!(feature = "parquet") { &["parquet", "arrow"] } else { &[] };
    for ending in ["csv", "json", "txt"].iter().chain(typed) {
        folder.run(&format!("convert in.jsonl -o out.{ending}"), "").exits(0);
        assert_eq!(folder.run(&format!("solve out.{ending} --to lines"), "").out, KILLER_SOLVED, "{ending}");
    }
}

#[test]
fn listed_cages_that_leave_a_doubt_are_not_guessed_at() {
    let solve = |record: Value| run("solve", &record.to_string());
    let cage = |cells: Value| json!([{"cells": cells, "sum": 3}]);
    let empty = "0".repeat(16);
    solve(json!({"puzzle": empty, "cages": cage(json!([[1, 1], [1, 2]]))})).exits(1).says("from 0 or from 1");
    solve(json!({"puzzle": empty, "cages": cage(json!([[0, 3], [0, 4]]))})).exits(1).says("outside the grid");
    solve(json!({"cages": cage(json!([[0, 0], [0, 1]]))})).exits(2).says("size is not known");
    solve(json!({"cages": pairs(), "givens": [[0, 0, 3]]})).exits(2).says("not as a grid");
    for name in ["product_cages", "groups", "sums"] {
        solve(json!({"puzzle": empty, name: pairs()})).exits(1).says(&format!("unknown: the field '{name}'"));
    }
}

#[test]
fn a_late_killer_of_another_size_is_not_read_as_a_part_of_the_grid() {
    let large = json!({"cages": [{"cells": [[0, 0], [8, 8]], "sum": 3}]});
    let records = format!("{}{}\n", format!("{large}\n").repeat(100), json!({"cages": pairs()}));
    run("convert --to lines", &records).exits(1).says(":101: malformed: this looks like a 4x4 puzzle");
}

#[test]
fn a_payload_of_fpuzzles_is_read_wherever_it_stands() {
    let count = |input: String| run("count --to lines", &input).exits(0).out;
    let expected = count(UNPACKED.into());
    for start in ["https://sudokupad.app/fpuzzles", "beta.sudokupad.app/fpuz", "fpuzzles", ""] {
        let text = format!("{start}{PAYLOAD}");
        assert_eq!(count(text.clone()), expected, "{start}");
        assert_eq!(count(format!("id,link\n1,{text}\n")), expected, "{start}");
        assert_eq!(run(&format!("count {text}?setting-nogrid=1"), "").out, expected, "{start}");
    }
}

#[test]
fn what_cannot_be_read_is_named_in_a_file_in_a_field_and_as_an_argument() {
    let row = |row: usize| match row {
        0..6 | 15.. => "53..7....   6..195...",
        9..12 => "      8...6...3",
        _ => ".98....6.4..8.3..17..",
    };
    let samurai = Vec::from_iter((0..21).map(row)).join("\n");
    let square = Vec::from_iter(samurai.lines().map(|row| format!("{row:21}").replace(' ', ".")));
    for (text, name) in [
        ("https://sudokupad.app/abcdefghij".into(), "short SudokuPad link"),
        ("https://tinyurl.com/abcdefg".into(), "short link"),
        ("https://f-puzzles.com/?id=abcdefg".into(), "short link"),
        (format!("https://sudokupad.app/scl{PAYLOAD}"), "SudokuPad drawing"),
        (format!("ctc{PAYLOAD}"), "SudokuPad drawing"),
        (format!("https://sudokumaker.app/?puzzle={PAYLOAD}"), "SudokuMaker link"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VZb".into(), "Penpa link"),
        (square.join("\n"), "samurai"),
        (square.concat(), "samurai"),
        (samurai.clone(), "samurai"),
    ] {
        let mut runs = vec![
            run("solve", &text),
            run("solve", &json!({"id": 1, "url": text}).to_string()),
            run("solve", &format!("id,puzzle\n1,\"{text}\"\n")),
        ];
        if !text.contains(' ') {
            runs.push(run(&format!("solve {text}"), ""));
        }
        for ran in runs {
            assert_ne!(ran.says(name).code, Some(0), "{text}");
        }
    }
}

#[test]
fn a_short_link_beside_a_puzzle_is_only_its_source() {
    let link = "https://sudokupad.app/abcdefghij";
    assert_eq!(solved(format!("url,grid\n{link},{EASY}\n")), solved(EASY));
    assert_eq!(solved(format!("{link} {EASY}\n")), solved(EASY));
}

#[test]
fn a_grid_between_unicode_rules_may_have_spaces_for_blanks() {
    for (cells_in_part, rule) in [(1, "├───┼───┤"), (3, "╠═══════╬═══════╣")]
    {
        let mut drawn = String::new();
        for row in EASY.replace(['.', '0'], " ").as_bytes().chunks(9) {
            let spaced = |part: &[u8]| part.iter().map(|&cell| format!(" {}", char::from(cell))).collect();
            let parts: Vec<String> = row.chunks(cells_in_part).map(spaced).collect();
            drawn += &format!("{rule}\n║{} ║\n", parts.join(" │"));
        }
        assert_eq!(solved(format!("{drawn}\n").repeat(3)), solved(EASY).repeat(3), "{drawn}");
    }
}

#[test]
fn a_list_of_regions_under_a_name_that_says_nothing_is_refused() {
    let regions = [[0, 0, 0, 1], [0, 2, 1, 1], [2, 2, 3, 1], [2, 3, 3, 3]];
    let puzzle = "1..4..1..3..4..3";
    for layout in [json!(regions), json!(regions.concat())] {
        run("solve", &json!({"puzzle": puzzle, "layout": layout}).to_string()).exits(2).says("--regions 2");
        let late = format!("{}\n", json!({"puzzle": puzzle})).repeat(100);
        run("solve", &format!("{late}{}", json!({"puzzle": puzzle, "layout": layout})))
            .exits(1)
            .says("regions");
    }
    let boxes = [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3];
    assert_eq!(solved(json!({"puzzle": puzzle, "box_ids": boxes})), solved(puzzle));
}

#[test]
fn a_table_that_keeps_its_old_files_is_refused_by_name() {
    for (log, name) in
        [("_delta_log/0.json", "Delta Lake"), (".hoodie/a", "Hudi"), ("metadata/v1.metadata.json", "Iceberg")]
    {
        let folder = Folder::new();
        folder.write(&format!("table/{log}"), "{}");
        folder.write("table/data/part-0.parquet", EASY);
        for input in ["table", "table/data", "table/**/*.parquet", "."] {
            folder.run(&format!("solve {input}"), "").exits(2).says(name);
        }
    }
}

#[test]
fn a_folders_value_must_agree_with_the_files_own_column() {
    let folder = Folder::new();
    folder.write("same/id=7/a.csv", format!("id,puzzle\n7.0,{EASY}\n"));
    assert_eq!(folder.run("convert same", "").exits(0).out, format!("id,puzzle\n7.0,{EASY}\n"));
    folder.write("other/id=7/a.csv", format!("id,puzzle\n7,{EASY}\n8,{EASY}\n"));
    let message =
        "a.csv:3: a folder in this file's path gives 'id' the value '7', but this record has the value '8'";
    folder.run("convert other", "").exits(2).says(message);
}

#[test]
fn a_json_array_under_a_comment_is_refused_and_loses_no_record() {
    let records = json!([{"puzzle": EASY}, {"puzzle": EASY}]);
    for document in [records.to_string(), format!("{records:#}"), json!([EASY, EASY]).to_string()] {
        run("solve", &format!("# Two puzzles\n{document}\n")).exits(2).says("cannot have comments");
    }
}

#[test]
fn a_numbered_header_reads_back_with_the_names_that_were_added_to_it() {
    let table = run("solve", &format!("0,1\n{EASY},5\n")).exits(0).out;
    assert!(table.starts_with("0,1,solution,status\n"), "{table}");
    assert_eq!(solved(table), solved(EASY));
}

#[test]
fn variants_are_not_compared_with_grids_that_lack_their_rules() {
    let folder = Folder::new();
    folder.write("bare.txt", EASY);
    let tagged = format!("{EASY} rules=diagonal\n");
    let dedup =
        |flags: &str, input: &str| folder.run(&format!("dedup --exact --against bare.txt{flags}"), input);
    dedup("", &tagged).exits(2).says("to compare with have no rules");
    assert_eq!(dedup(" --rules diagonal", EASY).exits(0).out, "");
    assert_eq!(dedup(" --rules diagonal", &tagged).exits(0).out, "");
    assert!(dedup(" --rules classic", &tagged).exits(0).out.starts_with(EASY));
    folder.write("killer.csv", "cages,sums\nABCDAEEDFFGGFHGG,\"4,4,2,5,5,9,10,1\"\n");
    assert_eq!(dedup(" --against killer.csv", &json!({"cages": pairs()}).to_string()).exits(0).out, "");
}

#[cfg(feature = "parquet")]
#[test]
fn a_tensor_of_variable_shape_is_read_in_the_order_of_its_permutation() {
    use std::collections::HashMap;
    use std::sync::Arc;

    use arrow_array::types::Int32Type;
    use arrow_array::{Array, ArrayRef, FixedSizeListArray, ListArray, RecordBatch, StructArray};
    use arrow_schema::{Field, Schema};

    let digit = |cell: usize| char::from(EASY.as_bytes()[cell]).to_digit(10).unwrap_or(0) as i32;
    let transposed = (0..81).map(|cell| Some(digit(cell % 9 * 9 + cell / 9)));
    let data = ListArray::from_iter_primitive::<Int32Type, _, _>(vec![Some(transposed); 2]);
    let shapes = FixedSizeListArray::from_iter_primitive::<Int32Type, _, _>([Some([Some(9); 2]); 2], 2);
    let parts: Vec<(&str, ArrayRef)> = vec![("data", Arc::new(data)), ("shape", Arc::new(shapes))];
    let tensors = StructArray::try_from(parts).unwrap();
    let metadata = HashMap::from([
        ("ARROW:extension:name".to_string(), "arrow.variable_shape_tensor".to_string()),
        ("ARROW:extension:metadata".into(), r#"{"permutation":[1,0]}"#.into()),
    ]);
    let schema =
        Schema::new(vec![Field::new("puzzle", tensors.data_type().clone(), true).with_metadata(metadata)]);
    let mut writer = arrow_ipc::writer::StreamWriter::try_new(Vec::new(), &schema).unwrap();
    writer.write(&RecordBatch::try_new(Arc::new(schema), vec![Arc::new(tensors)]).unwrap()).unwrap();
    let folder = Folder::new();
    folder.write("a.arrow", writer.into_inner().unwrap());
    assert_eq!(folder.run("solve a.arrow --to lines", "").exits(0).out, solved(EASY).repeat(2));
}

#[test]
fn a_drawn_grid_with_spaces_for_blanks_needs_no_frame() {
    let puzzle = "...4...3..3.2...8.......1723.9..........8.....6.9...4......5..89.21....55.1..27..";
    let mut text = String::new();
    for (index, row) in puzzle.as_bytes().chunks(9).enumerate() {
        let part =
            |cells: &[u8]| Vec::from_iter(cells.iter().map(|&cell| char::from(cell).to_string())).join(" ");
        if index == 3 || index == 6 {
            text += "──────┼───────┼──────\n";
        }
        text += &(Vec::from_iter(row.chunks(3).map(part)).join(" │ ").replace('.', " ") + "\n");
    }
    assert_eq!(run("convert --to lines", &text).exits(0).out.trim_end(), puzzle);
}
