//! Running a task on some bytes, and keeping all that it says.

use gridmill::{Advice, Engine, Error, Event, Format, Input, Stats, StreamOptions, Task};
use serde_json::Value;

#[derive(Debug)]
pub struct Ran {
    pub output: Vec<u8>,
    /// A line for each malformed record, each unused option, and the fields that a shuffle copies.
    pub messages: Vec<String>,
    pub stats: Stats,
}

impl Ran {
    pub fn text(&self) -> &str {
        std::str::from_utf8(&self.output).unwrap()
    }

    pub fn objects(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(&line.replace("NaN", "null")).unwrap()).collect()
    }

    pub fn puzzles(&self) -> Vec<String> {
        self.objects().iter().map(|object| object["puzzle"].as_str().unwrap_or("malformed").into()).collect()
    }
}

/// The output is JSON Lines unless `change` says otherwise.
pub fn run(
    task: &Task,
    bytes: impl AsRef<[u8]>,
    change: impl FnOnce(&mut StreamOptions),
) -> Result<Ran, Error> {
    let (mut options, mut output, mut messages) = (StreamOptions::default(), Vec::new(), Vec::new());
    options.write.format = Some(Format::Jsonl);
    change(&mut options);
    let input = Input::reader("test", bytes.as_ref());
    let stats =
        Engine::new().with_threads(1).stream(task, [input], &mut output, &options, |event| match event {
            Event::Malformed { line, fault, .. } => {
                messages.push(format!("{line}: {fault}{}", advised(fault.advice())))
            }
            Event::UnusedOption { setting, .. } => messages.push(format!("{setting:?} is unused")),
            Event::CopiedFields { names, .. } => messages.push(format!("copied {}", names.join(", "))),
            _ => {}
        })?;
    Ok(Ran { output, messages, stats })
}

pub fn solve(bytes: impl AsRef<[u8]>) -> Result<Ran, Error> {
    run(&Task::default(), bytes, |_| {})
}

pub fn check(bytes: impl AsRef<[u8]>) -> Result<Ran, Error> {
    run(&Task::Check(Default::default()), bytes, |_| {})
}

/// Keeps the input's format.
pub fn shuffle(bytes: impl AsRef<[u8]>) -> Result<Ran, Error> {
    run(&Task::Shuffle(Default::default()), bytes, |options| options.write.format = None)
}

/// Such as ` [Size any]`.
fn advised(advice: Option<Advice>) -> String {
    let words = |advice: Advice| format!("{:?} {}", advice.setting, advice.value.unwrap_or_default());
    advice.map_or(String::new(), |advice| format!(" [{}]", words(advice).trim_end()))
}

#[track_caller]
pub fn assert_refusal(result: Result<Ran, Error>, cause: &str) {
    let error = result.map(|ran| ran.messages).unwrap_err();
    let message = format!("{error}{}", advised(error.advice()));
    assert!(message.contains(cause), "{message}");
}
