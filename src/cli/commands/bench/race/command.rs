//! A solver's command, and running it once without a shell.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, bail, ensure};
use gridmill::{Kernel, Mode};
use wait_timeout::ChildExt;

use crate::cli::commands::bench::plan::Plan;
use crate::cli::commands::bench::row::GRIDMILL;
use crate::cli::commands::bench::workload::{Workload, temporary_file};

const INPUT: &str = "{input}";
const THREADS: &str = "{threads}";

/// A solver is stopped once it has written this many times its input, and these spare bytes too.
const MOST_GROWTH: u64 = 20;
const SPARE_BYTES: u64 = 16 << 20;

/// How often a running solver's time and output are looked at. Its exit is noticed at once.
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

const LONGEST_MESSAGE: usize = 200;

#[derive(Clone)]
pub struct Contestant {
    pub name: String,
    /// Only gridmill has a kernel.
    pub kernel: Option<Kernel>,
    /// The program, and any arguments that are passed as they are.
    program: Vec<OsString>,
    /// The arguments in which `{input}` and `{threads}` are replaced.
    arguments: Vec<String>,
}

pub struct Ran {
    pub seconds: f64,
    pub output: Vec<u8>,
}

impl FromStr for Contestant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Contestant> {
        let form = "expected NAME=COMMAND, such as 'mine=./solver {input}'";
        let (name, command) = text.split_once('=').context(form)?;
        let name = name.trim();
        ensure!(!name.is_empty(), form);
        ensure!(name != GRIDMILL, "the name '{GRIDMILL}' is taken by this build; choose another");
        let words = shlex::split(command).context("the command has a quote that is not closed")?;
        let (program, arguments) = words.split_first().context(form)?;
        Ok(Contestant {
            name: name.into(),
            kernel: None,
            program: vec![program.into()],
            arguments: arguments.to_vec(),
        })
    }
}

impl Contestant {
    /// This build's `gridmill solve`.
    pub fn gridmill(plan: &Plan, workload: &Workload, kernel: Kernel) -> Result<Contestant> {
        let mut command =
            format!("solve {INPUT} -q -j {THREADS} --kernel {} --effort {}", kernel.name(), plan.effort);
        match workload.read_options().shape {
            Some(shape) => command += &format!(" --box {shape}"),
            None => command += " --size any",
        }
        if plan.mode == Mode::First {
            command += " --first";
        }
        Ok(Contestant {
            name: GRIDMILL.into(),
            kernel: Some(kernel),
            program: own_program()?,
            arguments: command.split(' ').map(String::from).collect(),
        })
    }

    pub fn takes_threads(&self) -> bool {
        self.mentions(THREADS)
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.arguments.iter().any(|word| word.contains(placeholder))
    }

    /// Runs the command on a line file, which is its standard input if it has no `{input}`.
    pub fn run(&self, input: &Path, threads: usize, timeout: Duration) -> Result<Ran> {
        let fill = |word: &String| {
            word.replace(THREADS, &threads.to_string()).replace(INPUT, &input.to_string_lossy())
        };
        // Files need no reader, which would take a core from the solver.
        let output = temporary_file()?;
        let messages = temporary_file()?;
        let mut command = Command::new(&self.program[0]);
        command.args(&self.program[1..]).args(self.arguments.iter().map(fill));
        command.stdin(if self.mentions(INPUT) { Stdio::null() } else { File::open(input)?.into() });
        command.stdout(output.reopen()?).stderr(messages.reopen()?);
        let most_bytes = input.metadata()?.len() * MOST_GROWTH + SPARE_BYTES;

        let started = Instant::now();
        let mut child =
            command.spawn().with_context(|| format!("cannot start '{}'", self.program[0].display()))?;
        let outcome = watch(&mut child, timeout, [output.as_file(), messages.as_file()], most_bytes);
        let seconds = started.elapsed().as_secs_f64();
        if outcome.is_err() {
            child.kill()?;
            child.wait()?;
        }
        let status = outcome?;
        ensure!(status.success(), "it ended with {status}{}", last_message(messages.path()));
        Ok(Ran { seconds, output: std::fs::read(output.path())? })
    }
}

/// Waits for a solver to exit, and fails if it takes too long or writes too much.
fn watch(child: &mut Child, timeout: Duration, outputs: [&File; 2], most_bytes: u64) -> Result<ExitStatus> {
    let started = Instant::now();
    loop {
        if let Some(status) = child.wait_timeout(WATCH_INTERVAL)? {
            return Ok(status);
        }
        if started.elapsed() >= timeout {
            bail!("it was stopped after {} s; allow more with --timeout", timeout.as_secs());
        }
        for output in outputs {
            ensure!(
                output.metadata()?.len() <= most_bytes,
                "it was stopped, since it wrote far more than answers"
            );
        }
    }
}

/// The last line of a solver's standard error, as the end of a sentence.
fn last_message(path: &Path) -> String {
    let bytes = std::fs::read(path).unwrap_or_default();
    match String::from_utf8_lossy(&bytes).trim().lines().last() {
        Some(line) => format!(", saying: {}", line.chars().take(LONGEST_MESSAGE).collect::<String>()),
        None => String::new(),
    }
}

/// Whether each run of this build has to start Python first.
pub fn is_started_by_python() -> Result<bool> {
    Ok(own_program()?.len() > 1)
}

/// The words that start this command again. In the Python package, they are an interpreter and a script.
fn own_program() -> Result<Vec<OsString>> {
    let words: Vec<OsString> = std::env::args_os().collect();
    match words.iter().position(|word| word == "bench") {
        Some(count @ 2..) => Ok(words[..count].to_vec()),
        _ => Ok(vec![std::env::current_exe().context("cannot find gridmill's own program")?.into()]),
    }
}
