//! Arrow rows in memory, which share their reader with Parquet and NumPy.

use std::sync::Arc;

use arrow_array::{ArrayRef, ListArray, RecordBatch, StringArray, StructArray, types::Int8Type};
use gridmill::{Engine, Format, Input, StreamOptions, Task};

use crate::files::{cells, npy, zip};
use crate::puzzles::*;
use crate::run::{check, run, shuffle, solve};

fn lists(grids: [&str; 2]) -> ArrayRef {
    let cells = |grid| Some(cells(grid).map(|cell| (cell > 0).then_some(cell as i8)));
    Arc::new(ListArray::from_iter_primitive::<Int8Type, _, _>(grids.map(cells)))
}

/// The grids are two levels down, one as a list and one as text.
fn nested_rows() -> RecordBatch {
    let inside = |fields: Vec<(&str, ArrayRef)>| Arc::new(StructArray::try_from(fields).unwrap()) as ArrayRef;
    let solutions = Arc::new(StringArray::from(vec![EASY_SOLVED, HARD_SOLVED]));
    let task = inside(vec![("board", lists([EASY, HARD])), ("solution", solutions)]);
    RecordBatch::try_from_iter([("extra", inside(vec![("task", task)]))]).unwrap()
}

fn written(task: &Task, format: Format) -> Vec<u8> {
    let (mut options, mut output) = (StreamOptions::default(), Vec::new());
    options.write.format = Some(format);
    Engine::new()
        .stream(task, [Input::arrow("", vec![nested_rows()])], &mut output, &options, |_| {})
        .unwrap();
    output
}

#[test]
fn grids_are_found_inside_structs() {
    assert_eq!(
        written(&Task::default(), Format::Lines),
        format!("{EASY_SOLVED}\n{HARD_SOLVED}\n").as_bytes()
    );
}

#[test]
fn grids_inside_structs_are_shuffled_in_place() {
    let expected = shuffle(format!("{EASY}\n{HARD}\n")).unwrap();
    for format in [Format::Csv].into_iter().chain(cfg!(feature = "parquet").then_some(Format::Parquet)) {
        let output = written(&Task::Shuffle(Default::default()), format);
        let read_back = run(&Task::default(), &output, |options| options.read.extract = true).unwrap();
        assert_eq!(read_back.puzzles(), Vec::from_iter(expected.text().lines()), "{format:?}");
        if format == Format::Parquet {
            assert_eq!(check(&output).unwrap().stats.counts.valid_answers, 2);
        }
    }
}

#[test]
fn a_padding_token_in_a_prediction_is_one_wrong_cell() {
    let tokens = |grid: &str| Vec::from_iter(cells(grid).map(|cell| cell + 1));
    let mut prediction = tokens(EASY_SOLVED);
    prediction[2] = 0;
    let (puzzle, prediction) =
        (npy("|u1", false, "(1, 81)", tokens(EASY)), npy("|u1", false, "(1, 81)", prediction));
    let archive = zip(&[("puzzle.npy", &puzzle), ("prediction.npy", &prediction)]);
    let counts = run(&Task::Check(Default::default()), archive, |options| options.read.token_offset = 1)
        .unwrap()
        .stats
        .counts;
    assert_eq!((counts.blanks, counts.blanks_correct), (51, 50));
}

#[test]
fn an_archive_s_strings_and_lists_pass_through() {
    let puzzles = npy("|u1", false, "(2, 81)", cells(EASY).chain(cells(HARD)));
    let names = npy(
        "<U2",
        false,
        "(2,)",
        ['é', '\0', 'a', 'b'].into_iter().flat_map(|letter| u32::from(letter).to_le_bytes()),
    );
    let sizes = npy(">i2", false, "(2, 2)", [0, 1, 1, 0, 0, 0, 255, 255]);
    let objects =
        solve(zip(&[("x.npy", &puzzles), ("name.npy", &names), ("sizes.npy", &sizes)])).unwrap().objects();
    assert_eq!(objects[0]["name"], "é");
    assert_eq!(objects[0]["sizes"], serde_json::json!([1, 256]));
}
