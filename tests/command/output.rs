//! No output spoils an input, another output or an earlier file.

use crate::Folder;
use crate::puzzles::*;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("in.txt", format!("{EASY}\n{HARD}\n"));
    folder.write("old.txt", "old");
    folder
}

#[test]
fn outputs_that_collide_are_refused_before_any_work() {
    for (command, cause) in [
        ("solve in.txt --shard 1/2 -o ./in.txt", "-o would overwrite this input"),
        ("solve in.txt -o /dev/stdout >> in.txt", "this input is also"),
        ("dedup old.txt --against in.txt -o in.txt", "-o would overwrite this input"),
        ("solve in.txt -o new.txt --stats-json ./new.txt", "would overwrite the output"),
        ("solve in.txt -o new.txt --stats-json link", "would overwrite the output"),
        ("solve in.txt --stats-json out.txt > out.txt", "would overwrite the output"),
        ("bench in.txt --json in.txt", "--json would overwrite this input"),
        ("bench --json new.txt --svg link", "would overwrite the output"),
        ("solve in.txt -o loop", "symbolic links"),
    ] {
        let folder = folder();
        folder.bash(&format!("ln -s new.txt link; ln -s loop loop; gridmill {command}")).exits(2).says(cause);
        assert_eq!(folder.read("in.txt"), format!("{EASY}\n{HARD}\n"), "{command}");
        assert!(!folder.path("new.txt").exists(), "{command}");
    }
}

#[test]
fn statistics_that_cannot_be_written_leave_the_earlier_output() {
    let folder = folder();
    folder.run("solve in.txt -o old.txt --stats-json /dev/full", "").exits(2).says("No space left");
    assert_eq!(folder.read("old.txt"), "old");
}

#[test]
fn a_replaced_file_keeps_its_owner_and_group() {
    // Root can hand the file to anyone. Others can at least pick another of their groups.
    let script = "chown 7:8 old.txt || chgrp $(id -G | tr ' ' '\\n' | tail -1) old.txt
        stat -c %u:%g old.txt; gridmill solve in.txt -o old.txt; stat -c %u:%g old.txt";
    let out = folder().bash(script).exits(0).out;
    let owners: Vec<&str> = out.lines().collect();
    assert_eq!(owners[1], owners[0]);
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let folder = folder();
    folder.write("many.txt", format!("{EASY}\n").repeat(20_000));
    let script = "mkfifo pipe; trap '' TERM; gridmill solve pipe -o old.txt &
        exec 3> pipe; cat many.txt >&3; kill -TERM $!; sleep 0.1; exec 3>&-; wait $!";
    folder.bash(script).exits(0);
    assert_eq!(folder.read("old.txt").lines().count(), 20_000);
}

#[test]
fn as_the_first_process_of_a_container_it_ends_with_143() {
    let folder = folder();
    if folder.bash("unshare -rpf true").code != Some(0) {
        return eprintln!("skipped: this system allows no process namespaces");
    }
    let script = "mkfifo pipe; unshare -rpf gridmill solve pipe &
        exec 3> pipe; kill -TERM $(cat /proc/$!/task/$!/children); wait $!";
    folder.bash(script).exits(143);
}
