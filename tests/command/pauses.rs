//! A pipe that pauses gets its answers, and the same ones as a file.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::puzzles::*;
use crate::{GRIDMILL, Ran, run};

/// Sends the rest only once some output has come, so a run that waits for more input never ends.
fn paused(arguments: &str, first: &[u8], rest: &[u8]) -> Ran {
    let mut command = Command::new("timeout");
    command.args(["60", GRIDMILL]).args(arguments.split(' '));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut input, mut start) = (child.stdin.take().unwrap(), [0]);
    input.write_all(first).unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut start).unwrap();
    input.write_all(rest).unwrap();
    drop(input);
    let mut output = child.wait_with_output().unwrap();
    output.stdout.insert(0, start[0]);
    output.into()
}

#[test]
fn whatever_is_complete_is_answered_during_a_pause() {
    let drawn = |grid: &str| {
        (0..9).map(|row| format!("{}\n", &grid[row * 9..][..9])).collect::<String>().into_bytes()
    };
    let line = format!("{EASY}\n");
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(line.as_bytes()).unwrap();
    let object = format!("{{\"puzzle\": \"{EASY}\"}}\n").into_bytes();
    for record in [
        drawn(MANY),
        drawn(CONFLICTING),
        gzip.finish().unwrap(),
        zstd::encode_all(line.as_bytes(), 1).unwrap(),
        object,
    ] {
        assert_eq!(paused("solve --to lines", &record, &record).exits(0).out.lines().count(), 2);
    }
}

#[test]
fn a_schema_that_the_full_sample_contradicts_stops_the_run() {
    let (first, rest) = (format!("puzzle,notes\n{EASY},\n"), format!("{HARD},{EASY_SOLVED}\n").repeat(5));
    paused("check", first.as_bytes(), rest.as_bytes()).exits(2).says("--answer notes");
    for job in ["solve", "check --answer notes"] {
        assert_eq!(
            paused(job, first.as_bytes(), rest.as_bytes()).out,
            run(job, &format!("{first}{rest}")).out
        );
    }
}
