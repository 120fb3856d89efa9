//! Any bytes give either a printable error or exactly one output record for each input record.
//! The first two bytes pick the options, and the rest is the input.
#![no_main]

use gridmill::{
    CheckOptions, Column, Engine, Event, Format, Input, Layout, ShuffleOptions, StreamOptions, Task,
};
use serde::de::IgnoredAny;

const FORMATS: [Format; 6] =
    [Format::Jsonl, Format::Json, Format::Tsv, Format::Grid, Format::Lines, Format::Npy];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [first, second, text @ ..] = data else { return };
    let mut choices = usize::from(u16::from_le_bytes([*first, *second]));
    let mut pick = |count: usize| {
        let choice = choices % count;
        choices /= count;
        choice
    };
    let format = FORMATS[pick(FORMATS.len())];
    let mut options = StreamOptions::default();
    options.write.format = Some(format);
    options.read.layout = Layout::ALL.get(pick(3 * Layout::ALL.len())).copied();
    options.read.column = (pick(4) == 3).then_some(Column::Number(2));
    options.read.extract = pick(3) == 2;
    options.read.token_offset = u8::from(pick(4) == 3);
    let task = match pick(4) {
        2 => Task::Shuffle(ShuffleOptions::default()),
        3 => Task::Check(CheckOptions::default()),
        _ => Task::default(),
    };

    let lines = text.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64 + 1;
    let is_plain = text.is_ascii() && !text.starts_with(b"PK") && !text.starts_with(b"BZh");
    let observe = |event: Event<'_>| {
        if let Event::Malformed { line, fault, .. } = event {
            assert!(!fault.to_string().contains(char::is_control));
            assert!(!is_plain || line <= lines);
        }
    };
    let mut output = Vec::new();
    let counts = match Engine::new().with_threads(1).stream(
        &task,
        [Input::reader("", text)],
        &mut output,
        &options,
        observe,
    ) {
        Ok(stats) => stats.counts,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };

    assert_eq!(counts.written, if matches!(task, Task::Check(_)) { counts.failed } else { counts.puzzles });
    let written = counts.written as usize;
    match format {
        Format::Jsonl => {
            let objects = serde_json::Deserializer::from_slice(&output).into_iter::<IgnoredAny>();
            assert_eq!(objects.map(Result::unwrap).count(), written);
        }
        Format::Json => {
            assert_eq!(serde_json::from_slice::<Vec<IgnoredAny>>(&output).unwrap().len(), written);
        }
        Format::Lines => assert_eq!(output.iter().filter(|&&byte| byte == b'\n').count(), written),
        Format::Tsv => {
            let mut reader = csv::ReaderBuilder::new()
                .delimiter(b'\t')
                .has_headers(false)
                .flexible(true)
                .from_reader(&output[..]);
            let rows = reader.byte_records().count();
            assert!(rows == written || rows == written + 1, "{rows} rows for {written} records");
        }
        _ => {}
    }
});
