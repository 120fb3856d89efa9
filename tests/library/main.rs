//! The library, through its public interface.

mod cuts;
#[path = "../support/files.rs"]
mod files;
mod layouts;
#[path = "../support/puzzles.rs"]
mod puzzles;
mod refusals;
#[path = "../support/seeded.rs"]
mod seeded;
mod slices;
mod stream;

use gridmill::{Engine, Error, Event, Format, Input, StreamOptions, Task};
use seeded::seeded;

/// Solves some text, and returns the output and a message for each malformed record.
fn solve_with(text: &[u8], options: &StreamOptions) -> Result<(Vec<u8>, Vec<String>), Error> {
    let (mut output, mut messages) = (Vec::new(), Vec::new());
    let observe = |event: Event<'_>| {
        if let Event::Malformed { line, fault, .. } = event {
            messages.push(format!("{line}: {fault}"));
        }
    };
    Engine::new().with_threads(1).stream(
        &Task::default(),
        [Input::reader("test", text)],
        &mut output,
        options,
        observe,
    )?;
    Ok((output, messages))
}

fn solve_to(format: Option<Format>, text: impl AsRef<[u8]>) -> String {
    let mut options = StreamOptions::default();
    options.write.format = format;
    String::from_utf8_lossy(&solve_with(text.as_ref(), &options).unwrap().0).into()
}

/// The puzzle read from each record, or `malformed`.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    let puzzle = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["puzzle"]
            .as_str()
            .unwrap_or("malformed")
            .into()
    };
    solve_to(Some(Format::Jsonl), text).lines().map(puzzle).collect()
}
