use crate::puzzles::*;
use crate::{Folder, run};

fn mixed() -> String {
    format!("{EASY}\n{TWO_WAYS}\n{CONFLICTING}\n123\n")
}

#[test]
fn each_format_gives_one_record_for_each_input() {
    let solve = |flags: &str| {
        run(&format!("solve --smallest {flags}"), &mixed())
            .exits(1)
            .says("<stdin>:4: malformed: expected 81 cells, found 3")
            .out
    };
    assert_eq!(solve("-q"), format!("{EASY_SOLVED}\n{EASY_SOLVED} multiple\nunsolvable\nmalformed\n"));
    assert_eq!(
        solve("--to csv"),
        format!(
            "puzzle,solution,status\n{EASY},{EASY_SOLVED},unique\n{TWO_WAYS},{EASY_SOLVED},multiple\n\
             {CONFLICTING},,unsolvable\n123,,malformed\n"
        )
    );
    assert_eq!(
        solve("--to jsonl --keep unsolvable,malformed --guesses"),
        format!(
            "{{\"puzzle\":\"{CONFLICTING}\",\"solution\":null,\"status\":\"unsolvable\",\"guesses\":0}}\n\
             {{\"puzzle\":null,\"solution\":null,\"status\":\"malformed\",\"guesses\":null,\"error\":\"expected 81 cells, found 3\"}}\n"
        )
    );
    assert_eq!(solve("--keep multiple --guesses"), format!("{EASY_SOLVED} multiple 1\n"));
    assert!(solve("--to pretty").starts_with("+-------+-------+-------+\n| 5 3 4 | 6 7 8 | 9 1 2 |\n"));
}

#[test]
fn first_says_solved() {
    assert!(run("solve --first --to csv", TWO_WAYS).exits(0).out.ends_with(",solved\n"));
    run("solve --first --keep unique", EASY).exits(2).says("no record has that status with --first");
}

#[test]
fn the_summary_and_the_json_agree() {
    let folder = Folder::new();
    let ran = folder.run("solve -j3 --kernel portable --stats-json stats.json", &mixed());
    ran.says("4 puzzles: 1 with a unique solution, 1 with multiple solutions, 1 unsolvable, 1 malformed\n")
        .says("3 threads, portable kernel");
    let stats = folder.json("stats.json");
    for (key, value) in [
        ("version", 1),
        ("puzzles", 4),
        ("unique", 1),
        ("multiple", 1),
        ("unsolvable", 1),
        ("malformed", 1),
        ("threads", 3),
        ("bytes", 250),
    ] {
        assert_eq!(stats[key], value, "{key}");
    }
    assert_eq!(stats["kernel"], "portable");
    assert!(stats["seconds"].as_f64().unwrap() > 0.0);
    assert_eq!(run("solve -q", EASY).exits(0).err, "");
}

#[test]
fn only_the_first_few_faults_get_a_message() {
    let ran = run("solve -q", &format!("{EASY}\n{}", "?\n".repeat(25)))
        .exits(1)
        .says("15 more; in all, 25 records are malformed");
    assert_eq!(ran.err.lines().count(), 11);
}

#[test]
fn a_judge_gets_the_grid_alone() {
    let spaced = |text: &str| -> String {
        text.replace('.', "0")
            .chars()
            .enumerate()
            .flat_map(|(cell, digit)| [digit, if cell % 9 == 8 { '\n' } else { ' ' }])
            .collect()
    };
    let ran = run("solve --smallest -q", &format!("2\n{}", spaced(TWO_WAYS))).exits(0);
    assert_eq!(
        ran.says("<stdin>:2: multiple").says("says 2 puzzles, but there are 1").out,
        spaced(EASY_SOLVED)
    );
}

#[test]
fn several_inputs_share_one_header() {
    let folder = Folder::new();
    folder.write("a.csv", format!("id,puzzle\n1,{EASY}\n"));
    folder.write("b.csv", format!("ID;Puzzle\n2,5;{HARD}\n"));
    folder.write("c.csv", format!("puzzle,id\n{HARD},3\n"));
    let ran = folder.run("solve a.csv - b.csv", "").exits(0);
    assert_eq!(
        ran.out,
        format!(
            "id,puzzle,solution,status\n1,{EASY},{EASY_SOLVED},unique\n\"2,5\",{HARD},{HARD_SOLVED},unique\n"
        )
    );
    assert!(
        folder
            .run("solve a.csv c.csv", "")
            .exits(0)
            .out
            .ends_with(&format!("3,{HARD},{HARD_SOLVED},unique\n"))
    );
    assert_eq!(folder.run("solve a.csv c.csv --to lines", "").exits(0).out.lines().count(), 2);
}

#[test]
fn the_output_name_sets_format_and_compression() {
    let folder = Folder::new();
    folder.run("solve -o out.tsv", EASY).exits(0);
    assert_eq!(folder.read("out.tsv"), format!("puzzle\tsolution\tstatus\n{EASY}\t{EASY_SOLVED}\tunique\n"));
    folder.run("solve -o out.jsonl.zst", EASY).exits(0);
    assert!(
        zstd::decode_all(std::fs::File::open(folder.path("out.jsonl.zst")).unwrap())
            .unwrap()
            .starts_with(b"{\"puzzle\"")
    );
    folder.run("solve -o empty.gz", "").exits(0);
    assert!(std::fs::read(folder.path("empty.gz")).unwrap().starts_with(b"\x1F\x8B"));
    folder.run("solve -o out.xlsx", EASY).exits(2).says("cannot write .xlsx");
}

#[test]
fn usage_errors_exit_with_2() {
    run("solve --kernel nope", "").exits(2).says("portable");
    run("solve -j0", "").exits(2);
    run("solve missing.txt", "").exits(2).says("missing.txt");
    run("solve .", "").exits(2).says("no files");
    run("solve --shard 3/2", "").exits(2).says("I from 1 to N");
    run("solve --shard 1/2", EASY).exits(2).says("is not a plain file");
    run("shuffle --shard 1/2", EASY).exits(2).says("--shard needs --seed");
    run("dedup --shard 1/2", EASY).exits(2).says("all the records together");
}

#[test]
fn a_puzzle_s_guesses_do_not_depend_on_its_neighbours() {
    let dense = "8.........95.......76.........426798...571243...893165......916....3.487....1.532";
    let puzzles = [HARD, dense, EASY, HARD, dense];
    let expected = puzzles.map(|puzzle| gridmill::solve(&grid(puzzle)).guesses());
    let solved = run("solve --guesses", &puzzles.join("\n")).out;
    let written: Vec<u32> =
        solved.lines().map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect();
    assert_eq!(written, expected);
}
