//! Output is the same however the work is divided: by threads, kernels, ranges or shards.

use std::path::Path;

use gridmill::*;

use crate::files::{cells, npy};
use crate::puzzles::*;

/// The output, and each malformed record's line.
fn run(
    engine: &Engine,
    task: &Task,
    input: Input<'_>,
    options: &StreamOptions,
) -> Result<(Vec<u8>, Vec<u64>), Error> {
    let (mut output, mut lines) = (Vec::new(), Vec::new());
    engine.stream(task, [input], &mut output, options, |event| {
        if let Event::Malformed { line, .. } = event {
            lines.push(line);
        }
    })?;
    Ok((output, lines))
}

fn tasks() -> Vec<Task> {
    let (mut count, mut shuffle) = (CountOptions::default(), ShuffleOptions::default());
    (count.limit, shuffle.copies) = (20, 2);
    let mut list = count.clone();
    list.list = true;
    vec![
        Task::default(),
        Task::Count(count),
        Task::Count(list),
        Task::Check(CheckOptions::default()),
        Task::Canon,
        Task::Shuffle(shuffle),
        Task::Minimize(MinimizeOptions::default()),
    ]
}

/// A table with records of every status, and no final newline.
fn table(rows: usize, newline: &str, note: impl Fn(usize) -> &'static str) -> String {
    let puzzles = dataset("minimal.txt");
    let row = |row: usize| match row % 300 {
        7 => format!("{newline}{row},oops,{}", note(row)),
        8 => format!("{newline}{row},{MANY},{}", note(row)),
        9 => format!("{newline}{newline}{row},{CONFLICTING},{}", note(row)),
        _ => format!("{newline}{row},{},{}", puzzles[row % 700], note(row)),
    };
    (0..rows).map(row).fold("id,puzzle,note".into(), |text, row| text + &row)
}

fn with_file<T>(text: impl AsRef<[u8]>, work: impl FnOnce(&Path) -> T) -> T {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    work(file.path())
}

#[test]
fn threads_and_kernels_change_nothing() {
    // Quoted line breaks start only after the sample, so that ranges are cut inside them.
    let text = table(1500, "\r\n", |row| if row < 800 { "plain" } else { "\"a\n\n\n\n\n\n\n\n,\"\"\nb\"" });
    let options = StreamOptions::default();
    for task in tasks().iter().chain([&Task::Dedup(DedupOptions::default())]) {
        let expected =
            run(&Engine::new().with_threads(1), task, Input::reader("", text.as_bytes()), &options).unwrap();
        assert_eq!(expected.1.len(), 5);
        for (kernel, threads) in Kernel::available().into_iter().zip([7, 1, 2, 64]) {
            let engine = Engine::new().with_threads(threads).with_kernel(kernel);
            let found = with_file(&text, |path| run(&engine, task, Input::file(path), &options).unwrap());
            assert!(found == expected, "{task:?} on {kernel} with {threads} threads");
        }
    }
}

#[test]
fn shards_join_into_the_whole() {
    let engine = Engine::new();
    let array = npy("|u1", false, "(9, 81)", [EASY, HARD, CONFLICTING].repeat(3).into_iter().flat_map(cells));
    let texts = [
        (table(900, "\r\n", |_| "\"a,b\""), None, 7),
        (table(12, "\r", |_| ""), Some(Format::Jsonl), 40),
        (table(3, "\r\n", |_| ""), Some(Format::Lines), 330),
        (format!("# title\n\n{EASY}\nbad\n{HARD}\n"), Some(Format::Csv), 5),
        (format!("\n\n\n{EASY}\n{HARD}\n"), Some(Format::Grid), 100),
    ];
    let texts = texts.map(|(text, format, shards)| (text.into_bytes(), format, shards));
    for (text, format, shards) in texts.into_iter().chain([(array, Some(Format::Csv), 4)]) {
        let mut options = StreamOptions::default();
        options.write.format = format;
        for task in
            tasks().iter().filter(|task| format != Some(Format::Grid) || !matches!(task, Task::Check(_)))
        {
            with_file(&text, |path| {
                options.shard = None;
                let whole = run(&engine, task, Input::file(path), &options).unwrap();
                let mut joined = (Vec::new(), Vec::new());
                for number in 1..=shards {
                    options.shard = Some(Shard::new(number, shards).unwrap());
                    let (output, lines) = run(&engine, task, Input::file(path), &options).unwrap();
                    joined.0.extend(output);
                    joined.1.extend(lines);
                }
                assert!(joined == whole, "{task:?} to {format:?} in {shards} shards");
            });
        }
    }
}

#[test]
fn what_cannot_be_cut_is_refused() {
    let shard = |text: &str, number| {
        let mut options = StreamOptions::default();
        options.shard = Some(Shard::new(number, 2).unwrap());
        with_file(text, |path| run(&Engine::new(), &Task::default(), Input::file(path), &options))
            .unwrap_err()
            .to_string()
    };
    assert!(shard(&"530070000\n".repeat(9), 1).contains("is not a plain file"));
    assert!(shard(&table(5, "\n", |_| "\"a\nb\""), 2).contains("line breaks inside quotes"));
    let late = format!("{}\n1,{EASY},\"{}\"\n", table(900, "\n", |_| ""), "\n".repeat(200_000));
    assert!(shard(&late, 1).contains("ends inside quotes"));
}

#[test]
fn compressed_output_is_the_plain_output_in_less_room() {
    let solve = |compression, threads| {
        let mut options = StreamOptions::default();
        (options.write.compression, options.write.format) = (compression, Some(Format::Grid));
        run(
            &Engine::new().with_threads(threads),
            &Task::default(),
            Input::file(dataset_path("easy.csv")),
            &options,
        )
        .unwrap()
        .0
    };
    let (gzip, zstd) = (solve(Some(Compression::Gzip), 3), solve(Some(Compression::Zstd), 3));
    assert!(gzip == solve(Some(Compression::Gzip), 1));
    let plain = solve(None, 2);
    assert!(gzip.len() < plain.len() / 2 && zstd.len() < plain.len() / 2);
    assert!(zstd::decode_all(&zstd[..]).unwrap() == plain);
    assert!(
        std::io::read_to_string(flate2::read::MultiGzDecoder::new(&gzip[..])).unwrap().as_bytes() == plain
    );
}

#[cfg(feature = "parquet")]
#[test]
fn row_groups_that_are_decoded_ahead_keep_their_order() {
    let (mut shuffle, mut as_parquet) = (ShuffleOptions::default(), StreamOptions::default());
    (shuffle.copies, as_parquet.write.format) = (40, Some(Format::Parquet));
    let easy = Input::file(dataset_path("easy.csv"));
    let (file, _) = run(&Engine::new(), &Task::Shuffle(shuffle), easy, &as_parquet).unwrap();
    let solve = |threads| {
        let engine = Engine::new().with_threads(threads);
        run(&engine, &Task::default(), Input::reader("", &file[..]), &StreamOptions::default()).unwrap().0
    };
    let alone = solve(1);
    assert_eq!(alone.iter().filter(|&&byte| byte == b'\n').count(), 1 + 40 * 5000);
    assert!(solve(7) == alone);
}

#[test]
fn many_short_lines_keep_their_places() {
    let text = format!("{EASY}\n{}{HARD}\n", "?\n".repeat(200_000));
    let (output, lines) = run(
        &Engine::new().with_threads(3),
        &tasks()[5],
        Input::reader("", text.as_bytes()),
        &StreamOptions::default(),
    )
    .unwrap();
    assert!(lines.into_iter().eq(2..200_002));
    let last = Shuffle::new(0, 200_001, 1).apply(&grid(HARD));
    assert!(output.ends_with(format!("{last}\n").as_bytes()));
}
