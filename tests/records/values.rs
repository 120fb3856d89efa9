//! A value comes out as it went in, or the run stops. `python/tests/test_values.py` tries every type of Arrow's.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::builder::{Int32Builder, MapBuilder, StringBuilder};
use arrow_array::*;
use arrow_schema::{DataType, Field, Schema};
use gridmill::{Engine, Error, Format, Input, StreamOptions, Task};
use serde_json::json;

use crate::files::{cells, zip};
use crate::puzzles::*;
use crate::run::{assert_refusal, check, run, solve};

const SMALL: &str = "1..4..1..3..4..3";

fn beside_puzzle(value: impl Array + 'static) -> RecordBatch {
    let puzzle: ArrayRef = Arc::new(StringArray::from(vec![SMALL]));
    RecordBatch::try_from_iter([("puzzle", puzzle), ("x", Arc::new(value))]).unwrap()
}

fn in_memory(rows: RecordBatch) -> Input<'static> {
    Input::arrow("rows", vec![rows])
}

fn converted<'a>(inputs: impl IntoIterator<Item = Input<'a>>, format: Format) -> Result<Vec<u8>, Error> {
    let mut options = StreamOptions::default();
    options.write.format = Some(format);
    let mut output = Vec::new();
    Engine::new().with_threads(1).stream(&Task::Convert, inputs, &mut output, &options, |_| {})?;
    Ok(output)
}

/// The JSON of each record's last field, `x`.
fn values_of(input: Input<'_>) -> Vec<String> {
    let text = String::from_utf8(converted([input], Format::Jsonl).unwrap()).unwrap();
    let value = |line: &str| line.split_once(r#""x":"#).unwrap().1.strip_suffix('}').unwrap().into();
    text.lines().map(value).collect()
}

#[test]
fn floats_that_are_not_finite_are_written_as_python_writes_them() {
    for (float, word) in [(f64::INFINITY, "Infinity"), (f64::NEG_INFINITY, "-Infinity"), (f64::NAN, "NaN")] {
        assert_eq!(values_of(in_memory(beside_puzzle(Float64Array::from(vec![float])))), [word]);
    }
}

#[test]
fn bytes_are_written_as_their_text_or_else_in_hexadecimal() {
    for (bytes, json) in [(&b"abc"[..], r#""abc""#), (b"\xFF\0", r#""\\xff00""#), (br"\x0", r#""\\x5c7830""#)]
    {
        assert_eq!(values_of(in_memory(beside_puzzle(BinaryArray::from(vec![bytes])))), [json]);
    }
}

#[test]
fn a_map_s_integer_keys_are_strings_in_json() {
    let mut map = MapBuilder::new(None, Int32Builder::new(), StringBuilder::new());
    map.keys().append_value(1);
    map.values().append_value("a");
    map.append(true).unwrap();
    assert_eq!(values_of(in_memory(beside_puzzle(map.finish()))), [r#"{"1":"a"}"#]);
}

#[test]
fn a_time_that_text_cannot_show_stops_the_run_with_its_column() {
    let rows = beside_puzzle(TimestampMillisecondArray::from(vec![1 << 62]));
    let message = converted([in_memory(rows)], Format::Csv).unwrap_err().to_string();
    assert!(message.starts_with("rows:1: column 'x' cannot be written exactly"), "{message}");
}

#[test]
fn a_tensor_is_read_in_the_order_of_its_permutation() {
    let digits: Vec<u8> = cells(EASY).collect();
    let transposed = UInt8Array::from_iter_values((0..81).map(|cell| digits[cell % 9 * 9 + cell / 9]));
    let item = Arc::new(Field::new_list_field(DataType::UInt8, true));
    let tensors = FixedSizeListArray::new(item, 81, Arc::new(transposed), None);
    let metadata = HashMap::from([
        ("ARROW:extension:name".to_string(), "arrow.fixed_shape_tensor".to_string()),
        ("ARROW:extension:metadata".into(), r#"{"shape":[9,9],"permutation":[1,0]}"#.into()),
    ]);
    let field = Field::new("puzzle", tensors.data_type().clone(), true).with_metadata(metadata);
    let rows = RecordBatch::try_new(Arc::new(Schema::new(vec![field])), vec![Arc::new(tensors)]).unwrap();
    assert_eq!(solve(converted([in_memory(rows)], Format::Lines).unwrap()).unwrap().puzzles(), [EASY]);
}

#[cfg(feature = "parquet")]
mod typed_files {
    use arrow_array::types::{Int64Type, IntervalMonthDayNano};

    use super::*;

    fn json_lines(values: &[&str]) -> Input<'static> {
        let text: String = values.iter().map(|x| format!("{{\"puzzle\":\"{SMALL}\",\"x\":{x}}}\n")).collect();
        Input::reader("json", std::io::Cursor::new(text))
    }

    fn values_after_parquet(input: Input<'_>) -> Vec<String> {
        values_of(Input::reader("parquet", &converted([input], Format::Parquet).unwrap()[..]))
    }

    #[test]
    fn json_numbers_that_a_float_would_change_come_back_from_parquet() {
        for values in [
            ["9007199254740993", "1.5"],
            ["[1.5]", "[-9007199254740993]"],
            [r#"{"a":[0.5,9007199254740993]}"#, "null"],
            ["0.1234567890123456789012", "1.5"],
            ["1e-400", "1.5"],
            ["NaN", "-Infinity"],
        ] {
            assert_eq!(values_after_parquet(json_lines(&values)), values);
        }
    }

    #[test]
    fn json_numbers_that_a_float_keeps_become_floats() {
        assert_eq!(
            values_after_parquet(json_lines(&["2", "0.30000000000000004"])),
            ["2.0", "0.30000000000000004"]
        );
    }

    #[test]
    fn a_large_integer_is_not_merged_into_floats() {
        let large = (1 << 53) + 1;
        let list = ListArray::from_iter_primitive::<Int64Type, _, _>([Some([Some(large)])]);
        for (integers, floats) in [
            (in_memory(beside_puzzle(Int64Array::from(vec![large]))), "1.5"),
            (in_memory(beside_puzzle(list)), "[1.5]"),
            (json_lines(&["9007199254740993"]), "1.5"),
            (json_lines(&[r#"{"a":[9007199254740993]}"#]), r#"{"a":[1.5]}"#),
        ] {
            let message =
                converted([json_lines(&[floats]), integers], Format::Arrow).unwrap_err().to_string();
            assert!(message.contains("the number 9007199254740993 would change"), "{message}");
        }
    }

    #[test]
    fn an_interval_keeps_its_months_in_parquet() {
        let interval = IntervalMonthDayNanoArray::from(vec![IntervalMonthDayNano::new(14, 3, 5_000_000)]);
        assert_eq!(
            values_after_parquet(in_memory(beside_puzzle(interval))),
            [r#""14 mons 3 days 0.005000000 secs""#]
        );
    }
}

#[test]
fn a_map_s_key_and_a_record_s_own_row_id_are_both_kept() {
    for document in [
        json!({"0": {"row_id": 1, "puzzle": EASY}, "1": {"row_id": 2, "puzzle": HARD}}),
        json!({"row_id": {"0": 1, "1": 2}, "puzzle": {"0": EASY, "1": HARD}}),
        json!({"columns": ["row_id", "puzzle"], "index": ["0", "1"], "data": [[1, EASY], [2, HARD]]}),
    ] {
        let last = &solve(document.to_string()).unwrap().objects()[1];
        assert_eq!(last["row_id"], "1", "{document}");
        assert_eq!(last["input_row_id"], 2, "{document}");
    }
}

fn drawn(puzzles: &[&str]) -> String {
    let mut text = String::new();
    for (number, puzzle) in puzzles.iter().enumerate() {
        text += &format!("Puzzle {number}\n");
        for row in puzzle.as_bytes().chunks(puzzle.len().isqrt()) {
            text += &Vec::from_iter(row.iter().map(|&cell| char::from(cell).to_string())).join(" ");
            text += "\n";
        }
    }
    text
}

#[test]
fn smaller_grids_among_larger_ones_are_read() {
    let puzzles = [SMALL, EASY, SMALL, HARD];
    assert_eq!(solve(drawn(&puzzles)).unwrap().puzzles(), puzzles);
}

#[test]
fn a_lone_smaller_grid_is_malformed_wherever_it_stands() {
    for place in [0, 1, 40] {
        let mut puzzles = vec![EASY; 40];
        puzzles.insert(place, SMALL);
        let text = drawn(&puzzles);
        puzzles[place] = "malformed";
        assert_eq!(solve(text).unwrap().puzzles(), puzzles);
    }
}

#[test]
fn numbers_of_four_digits_above_grids_are_still_titles() {
    let text = drawn(&[EASY; 8]).replace("Puzzle ", "100");
    assert_eq!(solve(text).unwrap().puzzles(), [EASY; 8]);
}

#[test]
fn a_size_in_which_every_puzzle_conflicts_is_not_chosen() {
    assert_refusal(solve(format!("3x3k:zzzc,{},9_7a12b\n", "_aa_a__ab_".repeat(10))), "[Size any]");
}

#[test]
fn puzzles_that_all_conflict_are_read_in_a_size_that_is_named() {
    let ran = run(&Task::default(), "11..............\n", |options| options.read.size = Some(4)).unwrap();
    assert_eq!(ran.stats.counts.unsolvable, 1);
}

#[test]
fn one_sound_puzzle_vouches_for_its_size() {
    let ran = solve(format!("11..............\n22..............\n{SMALL}\n")).unwrap();
    assert_eq!(ran.stats.counts.unsolvable, 2);
}

#[test]
fn answers_that_all_conflict_are_found_beside_sound_puzzles() {
    let wrong = "1111222233334444";
    for record in
        [json!({"puzzle": SMALL, "prediction": wrong}), json!({"puzzle": SMALL, "run": {"answer": wrong}})]
    {
        assert_eq!(check(record.to_string()).unwrap().stats.counts.answers, 1, "{record}");
    }
}

#[test]
fn a_member_of_an_archive_is_not_skipped_for_a_name_like_a_note_s() {
    let archive =
        zip(&[("README.md", MANY.as_bytes()), ("_a.txt", EASY.as_bytes()), ("b.log", HARD.as_bytes())]);
    let ran = run(&Task::default(), archive, |options| options.read.member = Some("*".into())).unwrap();
    assert_eq!(ran.puzzles(), [EASY, HARD]);
}
