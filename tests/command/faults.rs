//! Pipes, signals, full disks and outputs that name inputs.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use crate::puzzles::*;
use crate::{Folder, GRIDMILL, Ran};

fn spawn(folder: &Folder, arguments: &str) -> Child {
    // A shell's background job ignores Ctrl-C, and the tests may be one.
    let mut command = Command::new("env");
    command.current_dir(&folder.0).args(["--default-signal=HUP,INT", GRIDMILL]).args(arguments.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn folder_with_old_output() -> Folder {
    let folder = Folder::new();
    folder.write("out.txt", "old");
    folder
}

#[track_caller]
fn assert_only_old_output(folder: &Folder) {
    assert_eq!(folder.bash("ls -A; cat out.txt").out, "out.txt\nold");
}

#[test]
fn a_pipe_gets_each_answer_before_it_sends_more() {
    let grid = |text: &str| (0..9).map(|row| format!("{}\n", &text[row * 9..][..9])).collect::<String>();
    for threads in ["-j1", "-j2"] {
        for (question, lines, answer) in
            [(format!("{EASY}\n"), 1, EASY_SOLVED), (grid(EASY), 9, &EASY_SOLVED[72..])]
        {
            let folder = Folder::new();
            let mut child = spawn(&folder, &format!("solve -q {threads}"));
            let mut answers = BufReader::new(child.stdout.take().unwrap())
                .lines()
                .map(Result::unwrap)
                .filter(|line| !line.is_empty());
            for _ in 0..3 {
                child.stdin.as_ref().unwrap().write_all(question.as_bytes()).unwrap();
                assert_eq!(answers.nth(lines - 1).unwrap(), answer);
            }
            assert!(child.wait().unwrap().success());
        }
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for job in [
        "generate -n 1000000000 --seed 1",
        "count --list --limit 99999999999 empty.txt",
        "shuffle --seed 1 --copies 99999999999 empty.txt",
    ] {
        let folder = Folder::new();
        folder.write("empty.txt", ".".repeat(81));
        let ran = folder.bash(&format!("gridmill {job} | head -1")).exits(0);
        assert_eq!((ran.out.len(), ran.err.as_str()), (82, ""));
    }
}

#[test]
fn a_failed_write_is_an_error_and_keeps_the_old_file() {
    let (folder, input) = (folder_with_old_output(), dataset_path("minimal.txt"));
    folder.bash(&format!("gridmill solve '{input}' > /dev/full")).exits(2).says("No space left");
    folder
        .bash(&format!("ulimit -f 100; gridmill solve '{input}' -o out.txt"))
        .exits(2)
        .says("out.txt: File too large");
    folder
        .bash(&format!(
            "gzip < '{input}' > cut; truncate -s -9 cut; exec < cut; rm cut; gridmill solve -o out.txt"
        ))
        .exits(2)
        .says("truncated");
    assert_only_old_output(&folder);
}

#[test]
fn a_signal_keeps_the_old_file() {
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15), ("KILL", 9)] {
        let folder = folder_with_old_output();
        let mut child = spawn(&folder, "solve -o out.txt");
        // A pipe holds far less than this, so the run is well under way once it is taken.
        let mut input = child.stdin.take().unwrap();
        input.write_all(format!("{EASY}\n").repeat(50_000).as_bytes()).unwrap();
        folder.bash(&format!("kill -{name} {}", child.id())).exits(0);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.signal(), folder.read("out.txt").as_str()), (Some(number), "old"));
        if name != "KILL" {
            Ran::from(output).says("interrupted after");
            assert_only_old_output(&folder);
        }
    }
}

#[test]
fn an_input_named_as_the_output_is_read_first() {
    let folder = Folder::new();
    folder.write("in.txt", format!("1,{EASY}\n").repeat(10_000));
    folder.bash("gridmill solve in.txt >> in.txt").exits(2).says("also the standard output");
    folder.bash("gridmill solve --stats-json in.txt < in.txt").exits(2).says("would overwrite this input");
    let ran = folder.bash(
        "chmod 640 in.txt; ln -s in.txt link; gridmill solve in.txt -o link; test -L link; stat -c %a in.txt",
    );
    assert_eq!(ran.exits(0).out, "640\n");
    assert!(folder.read("in.txt") == format!("1,{EASY},{EASY_SOLVED},unique\n").repeat(10_000));
}

#[test]
fn a_fifo_is_written_and_not_replaced() {
    let ran = Folder::new()
        .bash(&format!("mkfifo out; cat out & echo {EASY} | gridmill solve -o out; wait; test -p out"));
    assert_eq!(ran.exits(0).out, format!("{EASY_SOLVED}\n"));
}

#[test]
fn memory_stays_flat_while_the_output_waits() {
    let folder = Folder::new();
    folder.write("big.txt", format!("{EASY}\n").repeat(1_000_000));
    let mut child = spawn(&folder, "solve -j2 --to jsonl big.txt");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    std::thread::sleep(std::time::Duration::from_millis(500));
    lines.nth(900_000).unwrap().unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    assert!(peak.trim_end_matches("kB").trim().parse::<u32>().unwrap() < 64 * 1024, "{peak}");
    assert_eq!(lines.count(), 99_999);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_terminal_gets_no_control_characters_from_the_input() {
    let folder = Folder::new();
    folder.write("in.csv", format!("puzzle,note\n{EASY},\x1B]0;title\x07\n\x1B[2J,\u{9B}31m\n"));
    let on_terminal = |flags: &str| {
        folder.bash(&format!("NO_COLOR= script -qec 'gridmill solve in.csv {flags}' /dev/null")).out
    };
    let shown = on_terminal("");
    assert!(shown.contains(EASY_SOLVED), "{shown:?}");
    assert!(!shown.contains(['\x1B', '\x07', '\u{9B}']), "{shown:?}");
    assert!(on_terminal("--to pretty").contains("| \x1B[1;36m5\x1B[0m \x1B[1;36m3\x1B[0m 4 |"));
}

#[test]
fn shards_under_gnu_parallel_survive_a_kill() {
    let folder = Folder::new();
    if folder.bash("parallel --version").code != Some(0) {
        assert!(std::env::var_os("CI").is_none(), "GNU parallel is not installed");
        return eprintln!("skipped: GNU parallel is not installed");
    }
    // While the file `doomed` exists, shard 3 is killed as soon as it has written something.
    folder.write(
        "shard.sh",
        "gridmill minimize in.csv --seed 1 -q -j1 --shard $1/4 -o part$1.csv &
         if [ $1 = 3 ] && rm doomed; then until [ -n \"$(find . -name '.gridmill-*' -size +0)\" ]; do :; done; kill -9 $!; fi
         wait $!",
    );
    let script = format!(
        "cp '{}' in.csv; touch doomed; export PARALLEL_HOME=$PWD
         if parallel -j1 --joblog log bash shard.sh ::: 1 2 3 4; then exit 3; fi
         test ! -e part3.csv
         parallel --resume-failed --joblog log bash shard.sh ::: 1 2 3 4
         gridmill minimize in.csv --seed 1 -q | cmp - <(cat part[1-4].csv)",
        dataset_path("easy.csv")
    );
    folder.bash(&script).exits(0);
}
