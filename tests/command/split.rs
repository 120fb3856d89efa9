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
fn the_puzzles_of_one_grid_share_a_side_unless_they_go_by_puzzle() {
    let [fewer, more] =
        [30, 40].map(|clues| run(&format!("generate -n 50 --seed 1 --clues {clues}"), "").out);
    assert_eq!(sides("--seed 1 --by solution", &fewer), sides("--seed 1 --by solution", &more));
    assert_eq!(sides("--seed 1", &fewer), sides("--seed 1 --by solution", &more));
    assert_ne!(sides("--seed 1 --by puzzle", &fewer), sides("--seed 1 --by puzzle", &more));
}

#[test]
fn smaller_puzzles_go_by_puzzle() {
    let puzzles = run("generate -n 200 --size 6 --seed 1", "").out;
    assert_eq!(sides("--seed 1", &puzzles), sides("--seed 1 --by puzzle", &puzzles));
}

#[test]
fn a_line_drawn_from_its_other_end_stays_on_its_side() {
    let line = |total: usize, cells: &str| format!(".Shape~4x4.Sum~{total}~R4C1~R4C2.Whisper~2~{cells}\n");
    let [forwards, backwards] = ["R1C1~R1C2~R1C3", "R1C3~R1C2~R1C1"]
        .map(|cells| String::from_iter((1..60).map(|total| line(total, cells))));
    assert_eq!(sides("--exact --seed 1", &forwards), sides("--exact --seed 1", &backwards));
}

#[test]
fn against_drops_the_puzzles_whose_solutions_leak_and_counts_them() {
    let folder = Folder::new();
    folder.run("generate -n 10 --seed 1 --clues 30 -o test.txt", "").exits(0);
    let [fewer, more] =
        [35, 40].map(|clues| run(&format!("generate -n 25 --seed 1 --clues {clues}"), "").out);
    folder.write("train.txt", format!("{fewer}{more}{more}"));
    for (flags, expected) in
        [("", [30, 45, 30]), (" --by solution", [15, 60, 30]), (" --by puzzle", [50, 25, 0])]
    {
        folder.run(&format!("dedup train.txt --against test.txt --stats-json s.json{flags}"), "").exits(0);
        let stats = folder.json("s.json");
        assert_eq!(
            ["written", "duplicates", "leaks"].map(|key| stats[key].as_u64().unwrap()),
            expected,
            "{flags}"
        );
    }
    let by_puzzle = "dedup train.txt --by puzzle --against copies.txt --stats-json s.json";
    folder.run("shuffle train.txt --seed 1 -o copies.txt", "").exits(0);
    folder.run(by_puzzle, "").exits(0);
    assert_eq!(folder.json("s.json")["leaks"], 75);
}

/// The draws were worked out apart from gridmill, by the recipe in the manual.
#[test]
fn a_seed_keeps_its_sides() {
    let shares: Vec<String> = (0..100).map(|set| format!("{set:02}=1")).collect();
    let flags = format!("--exact --by puzzle --seed 7 --shares {}", shares.join(","));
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
        ("a=0.5,A=0.5", "two sets have the name"),
        ("../a=1", "letters"),
        ("a=1,b=0", "more than 0"),
    ] {
        run(&format!("split --seed 1 --shares {shares}"), EASY).exits(2).says(cause);
    }
}
