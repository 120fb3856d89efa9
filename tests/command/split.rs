//! Dealing puzzles into sets.

use crate::puzzles::*;
use crate::{Folder, run};

fn sides(flags: &str, puzzles: &str) -> Vec<String> {
    let written = run(&format!("split {flags}"), puzzles).exits(0).out;
    written.lines().map(|line| line.rsplit(' ').next().unwrap().into()).collect()
}

#[test]
fn equivalent_puzzles_share_a_side_and_sides_have_their_shares() {
    let puzzles = run("generate -n 2000 --seed 1", "").out;
    let own = sides("--seed 1", &puzzles);
    assert_eq!(
        own,
        sides("--seed 1 --shares test=10%,train=80%,val=10%", &run("shuffle --seed 2", &puzzles).out)
    );
    let count = |name: &str| own.iter().filter(|side| *side == name).count();
    assert!(count("train").abs_diff(1600) < 60 && count("test").abs_diff(200) < 45, "{}", count("train"));
    assert_ne!(own, sides("--seed 2", &puzzles));
    assert_ne!(own, sides("--seed 1 --exact", &puzzles));
}

#[test]
fn by_solution_keeps_the_puzzles_of_one_grid_together() {
    let [fewer, more] =
        [30, 40].map(|clues| run(&format!("generate -n 50 --seed 1 --clues {clues}"), "").out);
    assert_eq!(sides("--seed 1 --by solution", &fewer), sides("--seed 1 --by solution", &more));
    assert_ne!(sides("--seed 1", &fewer), sides("--seed 1", &more));
}

/// The draws were worked out apart from gridmill, by the recipe in the manual.
#[test]
fn a_seed_keeps_its_sides() {
    let shares: Vec<String> = (0..100).map(|set| format!("{set:02}=1")).collect();
    let flags = format!("--exact --seed 7 --shares {}", shares.join(","));
    assert_eq!(sides(&flags, &format!("{EASY}\n{HARD}\n")), ["25", "37"]);
}

#[test]
fn a_folder_gets_a_file_for_each_set_and_one_for_malformed_records() {
    let folder = Folder::new();
    folder.run("split --seed 1 -o sets/", &format!("id,puzzle\n1,{EASY}\n2,oops\n3,{EASY}\n")).exits(1);
    assert_eq!(folder.names_in("sets"), ["malformed.csv", "test.csv", "train.csv", "val.csv"]);
    assert_eq!(folder.read("sets/malformed.csv"), "id,puzzle\n2,oops\n");

    let easy = dataset_path("easy.csv");
    folder.run(&format!("split {easy} --seed 1 -o whole/"), "").exits(0);
    folder.run(&format!("split {easy} --seed 1 -o parts/ --rows-per-file 70 -j3"), "").exits(0);
    assert_eq!(folder.read("parts/train-000001.csv").lines().count(), 71);
    assert!(folder.run("convert parts/train-*", "").out == folder.read("whole/train.csv"));
}

#[test]
fn shares_that_look_like_a_slip_are_refused() {
    for (shares, cause) in [
        ("a=0.8,b=0.1", "add up to 0.9"),
        ("a=0.5,A=0.5", "taken"),
        ("../a=1", "letters"),
        ("a=1,b=0", "over 0"),
    ] {
        run(&format!("split --seed 1 --shares {shares}"), EASY).exits(2).says(cause);
    }
}
