//! Workers read their own chunks of large files, and the output is as if one thread had read them all.

use gridmill::{
    DedupOptions, Engine, Error, Event, Format, Grid, Input, Refusal, ShuffleOptions, Stats, StreamOptions,
    Task,
};

use crate::files::npy;
use crate::puzzles::*;

/// Two megabytes of rows. With `note`, one in the middle has a field of many lines.
fn table(note: &str) -> String {
    let puzzles = Engine::new().shuffle(&dataset("easy.csv")[..600], 40, 1).unwrap();
    let row = |index: usize| {
        format!(
            "{index},{},{}\n",
            puzzles[index * 7 % puzzles.len()],
            if index == 15_000 { note } else { "" }
        )
    };
    format!("id,puzzle,note\n{}", (0..24_000).map(row).collect::<String>())
}

/// The output, followed by the lines of the malformed records.
fn run(task: &Task, input: Input<'_>, threads: usize) -> Result<(Vec<u8>, Stats), Error> {
    let (mut output, mut faults, mut options) = (Vec::new(), String::new(), StreamOptions::default());
    options.write.format = Some(Format::Jsonl);
    let observe = |event: Event<'_>| {
        if let Event::Malformed { line, .. } = event {
            faults += &format!("{line}\n");
        }
    };
    let stats = Engine::new().with_threads(threads).stream(task, [input], &mut output, &options, observe)?;
    Ok(([output, faults.into()].concat(), stats))
}

fn run_file(task: &Task, bytes: &[u8]) -> Result<(Vec<u8>, Stats), Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    run(task, Input::file(file.path()), 3)
}

#[track_caller]
fn assert_reads_as(bytes: &[u8], text: impl AsRef<[u8]>) {
    for task in
        [Task::default(), Task::Shuffle(ShuffleOptions::default()), Task::Dedup(DedupOptions::default())]
    {
        let (expected, streamed) = run(&task, Input::reader("", text.as_ref()), 1).unwrap();
        let (output, stats) = run_file(&task, bytes).unwrap();
        assert_eq!(stats.counts.puzzles, streamed.counts.puzzles, "{task:?}");
        assert!(output == expected, "{task:?}");
    }
}

fn frames<'a>(parts: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    parts.flat_map(|part| zstd::bulk::compress(part, 1).unwrap()).collect()
}

fn frames_of_lines(text: &str) -> Vec<u8> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    frames(lines.chunks(1500).map(<[&str]>::concat).collect::<Vec<_>>().iter().map(String::as_bytes))
}

#[test]
fn a_cut_inside_quotes_changes_nothing_in_any_job() {
    let text = table(&format!("\"{}\"", "a line of a long note\n".repeat(30_000)));
    assert_reads_as(text.as_bytes(), &text);
    assert_reads_as(&frames_of_lines(&text), &text);
}

#[test]
fn zstd_frames_may_end_anywhere() {
    let text = table("");
    assert_reads_as(&frames_of_lines(text.trim_end()), text.trim_end());
    assert_reads_as(&frames(text.as_bytes().chunks(100_001)), &text);
}

#[test]
fn frames_that_do_not_state_their_size_may_follow_those_that_do() {
    let text = table("");
    let (start, rest) = text.split_at(text.find("\n20000,").unwrap() + 1);
    assert_reads_as(&[frames_of_lines(start), zstd::encode_all(rest.as_bytes(), 1).unwrap()].concat(), &text);
}

#[test]
fn frames_that_are_cut_off_or_damaged_stop_the_run() {
    let mut packed = frames_of_lines(&table(""));
    let late = packed.len() * 9 / 10;
    let error = run_file(&Task::default(), &packed[..late]).unwrap_err().to_string();
    assert!(error.contains("zstd data is truncated or corrupt"), "{error}");
    packed[late..].fill(0xFF);
    let error = run_file(&Task::default(), &packed).unwrap_err().to_string();
    assert!(error.contains("zstd data is truncated or corrupt"), "{error}");
}

/// Grids of nine lines, each with what `edit` makes of it.
fn drawn(puzzles: &[Grid], edit: impl Fn(usize, String) -> String) -> String {
    let draw = |(index, puzzle): (usize, &Grid)| {
        edit(index, puzzle.to_ascii().chunks(9).map(|row| format!("{}\n", row.escape_ascii())).collect())
    };
    puzzles.iter().enumerate().map(draw).collect()
}

fn many_puzzles() -> Vec<Grid> {
    Engine::new().shuffle(&dataset("easy.csv")[..400], 40, 1).unwrap()
}

#[test]
fn damaged_grids_are_cut_rightly_with_gaps_and_without() {
    let text = drawn(&many_puzzles(), |index, rows| {
        let is_gapless = (3000..13_000).contains(&index);
        let rows = match index % 1001 {
            1000 if is_gapless => &rows[1..],
            1000 => &rows[10..],
            _ => &rows,
        };
        format!("{rows}{}", if is_gapless { "" } else { "\n" })
    });
    assert_reads_as(text.as_bytes(), &text);
    assert_eq!(run_file(&Task::default(), text.as_bytes()).unwrap().1.counts.malformed, 15);
}

#[test]
fn a_lost_row_among_grids_with_no_gaps_stops_the_run_near_its_line() {
    let text = drawn(&many_puzzles(), |index, rows| rows[if index == 9000 { 10 } else { 0 }..].into());
    for outcome in [
        run_file(&Task::default(), text.as_bytes()),
        run(&Task::default(), Input::reader("", text.as_bytes()), 1),
    ] {
        let Err(Error::Refused { line: Some(line), cause: Refusal::ShiftedRows, .. }) = outcome else {
            panic!("{outcome:?}")
        };
        assert!((81_001..81_030).contains(&line), "{line}");
    }
}

#[test]
fn a_row_that_is_lost_and_one_that_is_doubled_do_not_cancel_out() {
    let text = drawn(&many_puzzles()[..200], |index, rows| match index {
        50 => rows[10..].into(),
        90 => format!("{}{rows}", &rows[..10]),
        _ => rows,
    });
    assert!(
        run_file(&Task::default(), text.as_bytes())
            .unwrap_err()
            .to_string()
            .contains("a row is missing or extra")
    );
}

fn json_array(gap: &str, record: impl Fn(usize, &Grid) -> String) -> String {
    let records: Vec<String> =
        many_puzzles().iter().enumerate().map(|(index, puzzle)| record(index, puzzle)).collect();
    format!("[{}]\n", records.join(gap))
}

fn json_record(index: usize, puzzle: &Grid) -> String {
    let puzzle = if index % 3001 == 3000 { "bad".into() } else { puzzle.to_string() };
    format!("{{\"id\":{index},\n \"puzzle\":\"{puzzle}\"}}")
}

#[test]
fn a_json_array_is_cut_between_its_members() {
    for text in [json_array(",\n", json_record), json_array(",", |_, puzzle| format!("\"{puzzle}\""))] {
        assert_reads_as(text.as_bytes(), &text);
        assert_reads_as(text.repeat(2).as_bytes(), text.repeat(2));
    }
}

#[test]
fn a_cut_inside_a_json_member_changes_nothing() {
    let inner = vec!["{\"id\":0}"; 60_000].join(",\n");
    let text = json_array(",\n", |index, puzzle| match index {
        7000 => format!("{{\"id\":[{inner}],\"puzzle\":\"{puzzle}\"}}"),
        _ => json_record(index, puzzle),
    });
    assert_reads_as(text.as_bytes(), &text);
}

#[test]
fn invalid_json_far_into_an_array_is_reported_at_its_line() {
    let text = json_array(",\n", json_record);
    for (damaged, expected) in [
        (text.replace("\"id\":9000,", "\"id\":9000"), ":18002: this input is not valid JSON"),
        (text.replace("]\n", ""), ":32000: this input is not valid JSON: it ends too soon"),
    ] {
        let error = run_file(&Task::default(), damaged.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn an_array_s_rows_are_read_by_the_workers_in_either_order() {
    let puzzles = many_puzzles();
    let cell = |row: usize, cell: usize| if row == 9000 { 12 } else { puzzles[row].cells()[cell] };
    let by_row = npy("|u1", false, "(16000, 81)", (0..16_000 * 81).map(|at| cell(at / 81, at % 81)));
    let by_cell = npy("|u1", true, "(16000, 81)", (0..16_000 * 81).map(|at| cell(at % 16_000, at / 16_000)));
    assert_reads_as(&by_cell, &by_row);
    assert_reads_as(&by_row, &by_cell);
    assert!(run_file(&Task::default(), &by_row).unwrap().0.ends_with(b"}\n9001\n"));
    for array in [by_row, by_cell] {
        let error = run_file(&Task::default(), &array[..array.len() - 1]).unwrap_err().to_string();
        assert!(error.contains("truncated"), "{error}");
        let error = run_file(&Task::default(), &[&array[..], &[0]].concat()).unwrap_err().to_string();
        assert!(error.contains("more data follows"), "{error}");
    }
}

#[test]
fn busy_time_goes_to_the_stages_that_ran() {
    let text = table("");
    let plain = run_file(&Task::default(), text.as_bytes()).unwrap().1;
    assert!(plain.busy.decompressing.is_zero());
    assert!(!plain.busy.working.is_zero());
    let packed = run_file(&Task::default(), &zstd::encode_all(text.as_bytes(), 1).unwrap()).unwrap().1;
    let json: serde_json::Value = serde_json::from_str(&packed.to_json()).unwrap();
    assert_eq!(json["busy_seconds"]["decompressing"], packed.busy.decompressing.as_secs_f64());
    assert!(!packed.busy.decompressing.is_zero());
}

#[test]
fn lines_in_a_json_array_may_end_in_any_way() {
    let text = json_array(",\n", json_record);
    for ending in ["\r", "\r\n"] {
        assert_reads_as(text.replace('\n', ending).as_bytes(), &text);
    }
}

#[test]
fn what_follows_a_json_array_s_last_member_is_checked() {
    let array = json_array(",\n", json_record);
    let two_arrays = format!("\u{FEFF}{array}\n{array}\n");
    assert_reads_as(two_arrays.as_bytes(), &two_arrays);
    let with_last_comma = format!("{},]", array.trim_end().strip_suffix(']').unwrap());
    let error = run_file(&Task::default(), with_last_comma.as_bytes()).unwrap_err();
    assert!(error.to_string().contains("this input is not valid JSON"), "{error}");
}

#[cfg(feature = "parquet")]
#[test]
fn arrow_batches_of_any_size_keep_their_order() {
    use std::sync::Arc;

    use arrow_array::types::Int8Type;
    use arrow_array::{ArrayRef, DictionaryArray, RecordBatch, StringArray};
    use arrow_ipc::writer::{FileWriter, StreamWriter};

    let puzzles = Engine::new().shuffle(&dataset("easy.csv")[..600], 20, 1).unwrap();
    let level = |row: usize| ["easy", "hard"][row % 3 % 2];
    let texts: StringArray = puzzles.iter().map(|puzzle| Some(puzzle.to_string())).collect();
    let levels: DictionaryArray<Int8Type> = (0..puzzles.len()).map(level).collect();
    let columns = [("puzzle", Arc::new(texts) as ArrayRef), ("level", Arc::new(levels))];
    let rows = RecordBatch::try_from_iter(columns).unwrap();

    let mut file = FileWriter::try_new(Vec::new(), &rows.schema()).unwrap();
    let mut stream = StreamWriter::try_new(Vec::new(), &rows.schema()).unwrap();
    for bounds in [0, 0, 1, 60, 60, 9000, 9001, 12_000].windows(2) {
        let batch = rows.slice(bounds[0], bounds[1] - bounds[0]);
        file.write(&batch).unwrap();
        stream.write(&batch).unwrap();
    }
    let lines = puzzles.iter().enumerate().map(|(row, puzzle)| format!("{puzzle},{}\n", level(row)));
    let table = format!("puzzle,level\n{}", lines.collect::<String>());
    assert_reads_as(&file.into_inner().unwrap(), &table);
    assert_reads_as(&stream.into_inner().unwrap(), &table);
}

#[test]
fn a_key_that_a_record_repeats_gives_one_value_in_a_table() {
    let text = format!(r#"{{"puzzle": "{EASY}", "id": 7, "id": 7}}"#);
    let table = crate::solve_to(Some(Format::Csv), text);
    assert_eq!(table.lines().nth(1).unwrap(), format!("{EASY},7,{EASY_SOLVED},unique"));
}
