//! The command, as a user runs it.

mod bench;
mod dataset;
mod describe;
mod directed;
mod docs;
#[cfg(target_os = "linux")]
mod faults;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod folders;
mod large;
mod merging;
mod messages;
#[cfg(target_os = "linux")]
mod output;
#[cfg(target_os = "linux")]
mod pauses;
mod pictures;
mod prompt;
#[path = "../support/puzzles.rs"]
mod puzzles;
#[cfg(unix)]
mod races;
mod rate;
mod reading;
mod roles;
mod rules;
#[cfg(target_os = "linux")]
mod safety;
mod score;
mod solve;
mod split;
mod variants;

use std::fs;
use std::path::PathBuf;
use std::process::Output;

const GRIDMILL: &str = env!("CARGO_BIN_EXE_gridmill");

/// A scratch directory to run in.
struct Folder(tempfile::TempDir);

#[derive(Debug)]
struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Ran { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "{self:?}");
        self
    }

    #[track_caller]
    fn says(self, message: &str) -> Ran {
        assert!(self.err.contains(message), "no {message:?} in {self:?}");
        self
    }
}

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    fn run(&self, arguments: &str, input: &str) -> Ran {
        let mut command = assert_cmd::Command::new(GRIDMILL);
        command.current_dir(&self.0).args(arguments.split(' ')).write_stdin(input).output().unwrap().into()
    }

    /// Runs a script with `gridmill` on the path.
    #[cfg(unix)]
    fn bash(&self, script: &str) -> Ran {
        let path = format!(
            "{}:{}",
            PathBuf::from(GRIDMILL).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let mut bash = std::process::Command::new("bash");
        bash.current_dir(&self.0)
            .env("PATH", path)
            .args(["-euo", "pipefail", "-c", script])
            .output()
            .unwrap()
            .into()
    }
}

fn run(arguments: &str, input: &str) -> Ran {
    Folder::new().run(arguments, input)
}
