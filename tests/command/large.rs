//! Grids over 16x16, and the bound on the effort that one record may take.

use serde_json::Value;

use crate::{Folder, run};

fn generated(side: usize, clues: usize) -> String {
    run(&format!("generate -n 2 --seed 1 --size {side} --clues {clues} --to lines"), "").exits(0).out
}

/// A 25x25 puzzle with about 45% of its cells given, which is where such grids are hardest.
fn hard_puzzle() -> String {
    let full = generated(25, 625);
    let given = |(cell, word)| if (cell * cell + 7 * cell) % 101 < 45 { word } else { "." };
    Vec::from_iter(full.lines().next().unwrap().split(' ').enumerate().map(given)).join(" ")
}

fn statuses(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["status"].clone()).collect()
}

#[test]
fn large_grids_read_back_from_every_format() {
    let folder = Folder::new();
    for (side, clues, flags) in
        [(25, 400, ""), (36, 900, ""), (18, 200, " --size 18"), (27, 480, " --size 27")]
    {
        let puzzles = generated(side, clues);
        folder.write("in.txt", &puzzles);
        let solutions = folder.run(&format!("solve in.txt{flags}"), "").exits(0).out;
        for output in [
            "csv",
            "tsv",
            "jsonl",
            "json",
            "parquet",
            "arrow",
            "npy",
            "npz",
            "txt --to grid",
            "txt --to pretty",
        ] {
            let name = format!("out.{}", output.split(' ').next().unwrap());
            folder.run(&format!("convert in.txt{flags} -o out.{output}"), "").exits(0);
            let solved = folder.run(&format!("solve {name}{flags} --to lines"), "").exits(0).out;
            assert_eq!(solved, solutions, "{side} as {output}");

            folder.run(&format!("shuffle {name}{flags} --seed 1 -o shuffled.{output}"), "").exits(0);
            folder
                .run(&format!("check {}{flags}", name.replace("out", "shuffled")), "")
                .exits(0)
                .says("2 with a unique solution");
        }
    }
}

#[test]
fn a_25x25_grid_is_recognised_in_letters() {
    let numbers = generated(25, 400);
    let solutions = run("solve", &numbers).exits(0).out;
    for symbols in ["ABCDEFGHIJKLMNOPQRSTUVWXY", "123456789ABCDEFGHIJKLMNOP"] {
        let symbol =
            |word: &str| word.parse::<usize>().map_or('.', |digit| symbols.as_bytes()[digit - 1].into());
        let spell = |text: &str| {
            String::from_iter(text.lines().map(|line| String::from_iter(line.split(' ').map(symbol)) + "\n"))
        };
        assert_eq!(run("solve", &spell(&numbers)).exits(0).out, spell(&solutions), "{symbols}");
    }
}

#[test]
fn large_grids_mix_with_others_under_any_size() {
    let parts = [generated(9, 30), generated(25, 400), generated(16, 120), generated(36, 900)];
    let solutions = parts.each_ref().map(|part| run("solve", part).exits(0).out).concat();
    let solutions = run("convert --size any --alphabet 1-9A-G", &solutions).exits(0).out;
    for format in ["lines", "csv", "jsonl", "grid"] {
        let written = run(&format!("convert --size any --to {format}"), &parts.concat()).exits(0).out;
        assert_eq!(
            run("solve --size any --alphabet 1-9A-G --to lines", &written).exits(0).out,
            solutions,
            "{format}"
        );
        let shuffled = run("shuffle --size any --seed 1", &written).exits(0).out;
        run("check --size any", &shuffled).exits(0).says("8 with a unique solution");
    }
}

#[test]
fn a_size_that_is_not_recognised_is_named_in_the_advice() {
    run("solve", &generated(18, 200)).says("--size 18");
}

#[test]
fn thirty_six_small_puzzles_are_not_one_large_one() {
    let folder = Folder::new();
    for name in ["small.txt", "small.npy"] {
        folder.run(&format!("generate -n 36 --seed 1 --size 6 -o {name}"), "").exits(0);
        folder.run(&format!("solve {name}"), "").exits(0).says("36 with a unique solution");
    }
}

#[test]
fn a_large_grid_cannot_have_variant_rules() {
    let puzzles = generated(25, 400);
    run("solve --rules diagonal", &puzzles).exits(2).says("up to 16x16");
    run("solve", &puzzles.replace('\n', " rules=diagonal\n")).exits(2).says("up to 16x16");
    run("generate -n 1 --size 25 --rules killer", "").exits(2).says("up to 16x16");
}

#[test]
fn a_record_past_its_effort_is_unknown_in_its_place_at_any_thread_count() {
    let easy = generated(25, 500);
    let input = format!("{easy}{}\n{easy}", hard_puzzle());
    for job in ["solve", "count --list --limit 1"] {
        for threads in [1, 3] {
            let ran = run(&format!("{job} --effort 1 --to jsonl -j{threads}"), &input)
                .exits(1)
                .says("<stdin>:3: unknown");
            assert_eq!(statuses(&ran.out), ["unique", "unique", "unknown", "unique", "unique"], "{job}");
        }
    }
    let folder = Folder::new();
    folder.run("solve --effort 1 --stats-json stats.json", &input).exits(1);
    let stats: Value = serde_json::from_slice(&std::fs::read(folder.path("stats.json")).unwrap()).unwrap();
    assert_eq!([&stats["unknown"], &stats["effort"]], [1, 1]);
    assert_eq!(run("count --effort 1", &input).exits(1).out, "1\n1\nunknown\n1\n1\n");
    for job in ["check", "describe", "dedup --exact --by solution"] {
        run(&format!("{job} --effort 1"), &input).exits(1).says("<stdin>:3: unknown");
    }
    assert_eq!(statuses(&run("solve --effort unlimited --to jsonl", &input).exits(0).out)[2], "multiple");
}
