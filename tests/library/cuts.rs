//! Workers read their own chunks of large files, and the output is as if one thread had read them all.

use gridmill::{DedupOptions, Engine, Error, Format, Input, ShuffleOptions, Stats, StreamOptions, Task};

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

fn run(task: &Task, input: Input<'_>, threads: usize) -> Result<(Vec<u8>, Stats), Error> {
    let (mut output, mut options) = (Vec::new(), StreamOptions::default());
    options.write.format = Some(Format::Jsonl);
    let stats = Engine::new().with_threads(threads).stream(task, [input], &mut output, &options, |_| {})?;
    Ok((output, stats))
}

fn run_file(task: &Task, bytes: &[u8]) -> Result<(Vec<u8>, Stats), Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    run(task, Input::file(file.path()), 3)
}

#[track_caller]
fn assert_reads_as(bytes: &[u8], text: &str) {
    for task in
        [Task::default(), Task::Shuffle(ShuffleOptions::default()), Task::Dedup(DedupOptions::default())]
    {
        let (expected, streamed) = run(&task, Input::reader("", text.as_bytes()), 1).unwrap();
        let (output, stats) = run_file(&task, bytes).unwrap();
        assert_eq!(stats.counts, streamed.counts, "{task:?}");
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

#[test]
fn grids_are_cut_where_they_stand_apart_and_streamed_where_they_do_not() {
    let draw = |(index, puzzle): (usize, &gridmill::Grid)| {
        let rows: String =
            puzzle.to_ascii().chunks(9).map(|row| format!("{}\n", row.escape_ascii())).collect();
        let rows = if index % 1001 == 1000 { &rows[10..] } else { &rows };
        format!("{rows}{}", if (9000..13_000).contains(&index) { "" } else { "\n" })
    };
    let puzzles = Engine::new().shuffle(&dataset("easy.csv")[..400], 40, 1).unwrap();
    let text: String = puzzles.iter().enumerate().map(draw).collect();
    assert_reads_as(text.as_bytes(), &text);
    assert_eq!(run_file(&Task::default(), text.as_bytes()).unwrap().1.counts.malformed, 15);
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
