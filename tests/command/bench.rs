//! `bench`: what it times, and how it shows and compares results.

use serde_json::{Value, json};

use crate::Folder;
use crate::puzzles::*;

/// A result of release 0.1.0, which has no `work`.
const STORED: &str = include_str!("../stored/bench.json");

/// This puzzle has several solutions, and fewer if its diagonals have no repeats.
pub const SMALL: &str = "1...............";

/// Runs a short benchmark on one thread, and gives its JSON.
fn bench(folder: &Folder, arguments: &str) -> Value {
    folder.run(&format!("bench {arguments} --threads 1 --seconds 1 --json out.json"), "").exits(0);
    folder.json("out.json")
}

pub fn rows(results: &Value) -> &[Value] {
    results["results"].as_array().unwrap()
}

/// The stored result with one row for each rate and spread, on 1, 2 ... threads.
fn made_up(work: &str, figures: &[(f64, f64)]) -> Value {
    let mut results: Value = serde_json::from_str(STORED).unwrap();
    let template = results["results"][0].clone();
    let row = |(&(rate, spread), threads): (&(f64, f64), u32)| {
        let mut row = template.clone();
        row["work"] = work.into();
        row["threads"] = threads.into();
        row["puzzles_per_second"] = rate.into();
        row["spread"] = spread.into();
        row
    };
    results["results"] = figures.iter().zip(1..).map(row).collect();
    results
}

/// The lines of a table with one space between words.
pub fn squeezed(table: &str) -> Vec<String> {
    table.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

#[test]
fn bench_reports_every_case_in_each_form() {
    let folder = Folder::new();
    folder.write("set.txt", format!("{SMALL}\n?\n{SMALL}\n"));
    let ran = folder.run("bench set.txt --threads 300 --kernel portable --seconds 1 --json out.json", "");
    let table = ran.exits(0).says("outnumber").says("set.txt:2: malformed").says("are left out").out;
    assert!(table.contains("uniqueness proved"), "{table}");
    assert_eq!(table.matches("set.txt: portable").count(), 2, "{table}");
    assert!(table.lines().all(|line| line.chars().count() <= 80), "{table}");

    let json = folder.json("out.json");
    assert_eq!(json["version"], 1);
    for key in ["date", "os", "compiler", "cpu_id"] {
        assert_ne!(json[key].as_str().unwrap(), "", "{key}");
    }
    assert_eq!(json["results"][0]["speedup"], 1.0);
    assert_eq!(json["results"][3]["stage"], "pipeline");

    let row = &json["results"][1];
    let figure = |value: &Value| value.as_f64().unwrap();
    let rate = |sample: &Value| figure(&sample["puzzles"]) / figure(&sample["seconds"]);
    let mut rates: Vec<f64> = row["samples"].as_array().unwrap().iter().map(rate).collect();
    rates.sort_by(f64::total_cmp);
    let median = (rates[(rates.len() - 1) / 2] + rates[rates.len() / 2]) / 2.0;
    assert!((median / figure(&row["puzzles_per_second"]) - 1.0).abs() < 1e-9);
    let serial = figure(&row["serial_fraction"]);
    let speedup_by_amdahl = 1.0 / (serial + (1.0 - serial) / 300.0);
    assert!((speedup_by_amdahl / figure(&row["speedup"]) - 1.0).abs() < 1e-9);
    assert_eq!(row["bottleneck"], "cores");

    let stored: Value = serde_json::from_str(STORED).unwrap();
    for (old, new) in [(&stored, &json), (&stored["results"][0], row)] {
        for key in old.as_object().unwrap().keys() {
            assert!(new.get(key).is_some(), "the key {key} is lost");
        }
    }
}

#[test]
fn bench_needs_no_files() {
    let json = bench(&Folder::new(), "--first");
    let sets: Vec<&Value> = rows(&json).iter().step_by(2).map(|row| &row["set"]).collect();
    assert_eq!(sets, ["easy", "minimal", "hard", "16x16", "25x25", "killer"]);
    assert_eq!(json["uniqueness_proved"], false);
}

#[test]
fn bench_sweeps_threads_for_every_job() {
    let folder = Folder::new();
    folder.write("set.txt", format!("{EASY}\n{TWO_WAYS}\n{CONFLICTING}\n"));
    std::thread::scope(|scope| {
        for job in ["check", "count", "rate", "canon", "dedup", "shuffle", "generate"] {
            let folder = &folder;
            let file = if job == "generate" { "" } else { " set.txt" };
            scope.spawn(move || {
                folder
                    .run(&format!("bench --job {job} --threads 2 --seconds 1 --json {job}.json{file}"), "")
                    .exits(0);
                let json = folder.json(&format!("{job}.json"));
                assert_eq!(json["job"], job);
                assert_eq!(json["results"][3]["threads"], 2);
            });
        }
    });
}

#[test]
fn bench_refuses_flags_that_it_would_ignore() {
    let folder = Folder::new();
    folder.write("set.txt", SMALL);
    for (arguments, message) in [
        ("--job generate set.txt", "reads no files"),
        ("--job canon --first", "--first"),
        ("--job rate set.txt", "classic 9x9 puzzles only"),
        ("--job count --versus a=b", "--versus"),
        ("--versus a=b --versus a=c", "two solvers named 'a'"),
        ("--versus solver", "NAME=COMMAND"),
        ("--rules diagonal", "FILE"),
        ("--compare a.json --seed 2", "cannot be used with"),
        ("--markdown --json -", "need a file"),
    ] {
        folder.run(&format!("bench {arguments}"), "").exits(2).says(message);
    }
}

#[test]
fn the_work_follows_the_job_and_the_puzzles_but_not_the_time_or_the_layout() {
    let folder = Folder::new();
    folder.write("set.txt", SMALL);
    folder.write("data/set.csv", format!("other,own\n2...............,{SMALL}\n"));
    let work = |arguments: &str| bench(&folder, arguments)["results"][0]["work"].to_string();
    let plain = work("set.txt");

    folder.run("bench data --column own --threads 2 --seconds 2 --json long.json", "").exits(0);
    for row in rows(&folder.json("long.json")) {
        assert_eq!(row["work"].to_string(), plain);
    }
    let mut all = vec![plain];
    for change in
        ["--seed 2", "--first", "--job count", "--rules diagonal", "--rules antiknight", "--effort 9"]
    {
        let own = work(&format!("set.txt {change}"));
        assert!(!all.contains(&own), "{change}");
        all.push(own);
    }
}

#[test]
fn no_output_overwrites_a_file_that_is_read() {
    let folder = Folder::new();
    folder.write("data/set.txt", SMALL);
    folder.write("old.json", STORED);
    for (arguments, message) in [
        ("data/set.txt --json data/set.txt", "would overwrite"),
        ("data/set.txt --svg ./data/set.txt", "would overwrite"),
        ("data --json data/set.txt", "is read as part of"),
        ("data/*.txt --svg data/set.txt", "is read as part of"),
        ("--compare old.json --svg old.json", "would overwrite"),
        ("--compare old.json --json old.json", "cannot be used with"),
        ("--compare old.json --markdown old.json", "cannot be used with"),
    ] {
        folder.run(&format!("bench {arguments}"), "").exits(2).says(message);
    }
    assert_eq!(folder.read("data/set.txt"), SMALL);
    assert_eq!(folder.read("old.json"), STORED);
}

#[test]
fn markdown_is_a_switch_that_prints_the_table_with_its_warnings() {
    let folder = Folder::new();
    let puzzles = format!("{SMALL}\n?\n{SMALL}\n");
    folder.write("set.txt", &puzzles);
    let report = folder.run("bench --markdown set.txt --threads 300 --seconds 1", "").exits(0).out;
    for text in ["| set.txt: ", "- warning: 300 threads outnumber", "- warning: set.txt: malformed records"] {
        assert!(report.contains(text), "{report}");
    }
    assert_eq!(folder.read("set.txt"), puzzles);
}

#[test]
fn sets_with_the_same_file_name_are_told_apart_by_their_folders() {
    let folder = Folder::new();
    folder.write("data/x/p.txt", SMALL);
    folder.write("data/y/p.txt", SMALL);
    let json = bench(&folder, "data/x/p.txt data/y/p.txt");
    let sets: Vec<&Value> = rows(&json).iter().step_by(2).map(|row| &row["set"]).collect();
    assert_eq!(sets, ["x/p.txt", "y/p.txt"]);
}

#[test]
fn a_variant_is_timed_under_its_rules() {
    let folder = Folder::new();
    // This puzzle takes guesses as a classic one, and its givens already break the rule.
    folder.write("set.txt", HARD);
    let guesses = |arguments| bench(&folder, arguments)["results"][0]["guesses_per_puzzle"].as_f64().unwrap();
    assert!(guesses("set.txt") > 1.0);
    assert_eq!(guesses("set.txt --rules nonconsecutive"), 0.0);
}

#[test]
fn a_ratio_has_the_uncertainty_of_both_rates_and_a_mark_if_it_is_noise() {
    let folder = Folder::new();
    folder.write("a.json", made_up("w", &[(1000.0, 0.03), (2000.0, 0.03)]).to_string());
    let mut faster = made_up("w", &[(2000.0, 0.04), (2100.0, 0.04), (3000.0, 0.04)]);
    for row in faster["results"].as_array_mut().unwrap() {
        row["kernel"] = "avx512".into();
    }
    folder.write("b.json", faster.to_string());
    folder.write("c.json", made_up("x", &[(500.0, 0.01)]).to_string());
    let table = folder.run("bench --compare a.json b.json c.json", "").exits(0).out;
    // Spreads of 3% and 4% make one of 5%, which is a standard deviation of 7.4%.
    let expected = [
        "threads a.json b.json ratio c.json ratio",
        "hard.txt: avx2 / avx512 / avx2 solver",
        "1 1,000 2,000 2.00 ±0.15 500 other work",
        "2 2,000 2,100 1.05 ±0.08~",
        "3 3,000",
    ];
    assert!(squeezed(&table).windows(5).any(|lines| lines == expected), "{table}");
}

#[test]
fn a_result_of_the_first_release_opens_and_gets_no_ratio() {
    let folder = Folder::new();
    folder.write("old.json", STORED);
    folder.write("new.json", made_up("w", &[(1000.0, 0.01)]).to_string());
    let table = folder.run("bench --compare old.json new.json --svg both.svg", "").exits(0).out;
    assert!(squeezed(&table).contains(&"1 338,954 1,000 work unknown".into()), "{table}");
    assert!(squeezed(&table).contains(&"2 596,431".into()), "{table}");
    let chart = folder.read("both.svg");
    for text in ["old.json", "new.json", "thousand puzzles/s", "not known to be the same work"] {
        assert!(chart.contains(text), "{text}");
    }
}

#[test]
fn a_file_that_is_no_benchmark_is_refused_with_the_cause() {
    let folder = Folder::new();
    for (text, cause) in [
        ("[1,".into(), "line 1"),
        (json!({"version": 2}).to_string(), "its version is 2"),
        (json!({"version": 1, "puzzles": 5}).to_string(), "missing field"),
        (made_up("w", &[]).to_string(), "no results"),
        (made_up("w", &[(0.0, 0.0)]).to_string(), "result 1 has an impossible rate"),
    ] {
        folder.write("a.json", text);
        folder.run("bench --compare a.json --svg a.svg", "").exits(2).says("a.json: ").says(cause);
    }
}

#[test]
fn names_stay_text_and_long_ones_fit() {
    let folder = Folder::new();
    let mut results = made_up("w", &[(999e6, 0.5)]);
    results["results"][0]["set"] = format!("<b>|*&\u{1b}{}", "x".repeat(200)).into();
    let name = format!("{}.json", "y".repeat(100));
    folder.write(&name, results.to_string());
    for files in [name.clone(), format!("{name} {name} {name}")] {
        let table = folder.run(&format!("bench --compare {files} --svg a.svg"), "").exits(0).out;
        assert!(table.lines().all(|line| line.chars().count() <= 80), "{table}");
        assert!(table.contains(r"<b>|*&\u{1b}"), "{table}");
        assert!(folder.read("a.svg").contains(r"&lt;b&gt;|*&amp;\u{1b}"));
        let markdown = folder.run(&format!("bench --compare {files} --markdown"), "").exits(0).out;
        assert!(markdown.contains(r"| \<b\>\|\*\&\\u{1b}"));
    }
}
