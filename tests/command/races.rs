//! `bench --versus`, with shell scripts for the other solvers.

use crate::Folder;
use crate::bench::{SMALL, rows, squeezed};
use crate::puzzles::CONFLICTING;

/// 4x4 puzzles with one solution, none and several.
const MIXED: &str = "1..4..1..3..4..3\n11..............\n1...............\n";

/// Races gridmill's own output after each filter. `{input}` is `$1` to a filter.
fn race(folder: &Folder, options: &str, filters: &[(&str, &str)]) -> crate::Ran {
    let mut command = format!("gridmill bench {options} --threads 1 --seconds 1 --json out.json");
    for (name, filter) in filters {
        folder.write(name, format!("gridmill solve -q \"$1\" | {filter}"));
        command += &format!(" --versus '{name}=sh {name} {{input}}'");
    }
    folder.bash(&command)
}

fn solvers(folder: &Folder) -> Vec<String> {
    rows(&folder.json("out.json")).iter().map(|row| row["solver"].as_str().unwrap().into()).collect()
}

#[test]
fn both_sides_get_the_same_puzzles_at_each_thread_count_that_they_take() {
    let folder = Folder::new();
    folder.write("set.txt", MIXED);
    let ran = folder.bash(
        "gridmill bench set.txt --threads 2 --seconds 1 --json out.json \
         --versus 'twin=gridmill solve -j {threads} \"{input}\"' --versus 'piped=gridmill solve -j 1'",
    );
    assert!(squeezed(&ran.exits(0).out).contains(&"threads twin gridmill lead".into()));
    assert_eq!(solvers(&folder), ["gridmill", "gridmill", "twin", "twin", "piped"]);
    let json = folder.json("out.json");
    let [_, own, _, twin, _] = rows(&json) else { panic!("{json}") };
    assert_eq!(own["stage"], "process");
    assert_eq!(own["work"], twin["work"]);
    assert_eq!(own["samples"][0]["puzzles"], twin["samples"][0]["puzzles"]);
}

#[test]
fn right_answers_pass_in_the_usual_styles() {
    let folder = Folder::new();
    folder.write("set.txt", MIXED);
    let filters = [
        ("beside", r#"paste -d, "$1" -"#),
        ("framed", "(echo Solving; cat -n; echo Done)"),
        ("terse", "sed 's/.*multiple/multiple/; s/unsolvable//'"),
    ];
    race(&folder, "set.txt", &filters).exits(0);
    assert_eq!(solvers(&folder), ["gridmill", "beside", "framed", "terse"]);
}

#[test]
fn a_solver_with_a_wrong_or_missing_answer_is_not_timed() {
    let folder = Folder::new();
    folder.write("set.txt", MIXED);
    let filters = [
        ("echo", r#"cat "$1""#),
        ("swapped", "tr 12 21"),
        ("silent", "grep -v unsolvable"),
        ("vague", "sed 's/.*[1-4]/multiple/'"),
        ("invents", "sed s/unsolvable/1234341223414123/"),
        ("extra", "(cat; echo 1234341223414123)"),
        ("tires", "if test -e ran; then sed '$d'; else touch ran; cat; fi"),
        ("right", "cat"),
    ];
    let ran = race(&folder, "set.txt", &filters).exits(1);
    ran.says("echo: its output has no answer").says("is a wrong answer").says("no puzzle is left");
    assert_eq!(solvers(&folder), ["gridmill", "right"]);
}

#[test]
fn every_run_gets_the_puzzles_whatever_earlier_runs_did_to_their_input() {
    let folder = Folder::new();
    folder.write("set.txt", "1..4..1..3..4..3\n");
    let filters = [
        ("overwrites", r#"cut -c-16 > solved; cat solved; cat solved > "$1""#),
        ("deletes", r#"cat; rm "$1""#),
        ("litters", r#"cat; test ! -e "$1.cache" && touch "$1.cache""#),
        ("watches", r#"cat; grep -qF . "$1""#),
    ];
    race(&folder, "set.txt", &filters).exits(0);
    assert_eq!(solvers(&folder), ["gridmill", "overwrites", "deletes", "litters", "watches"]);
}

#[test]
fn a_markdown_report_names_a_solver_that_failed() {
    let folder = Folder::new();
    folder.write("set.txt", MIXED);
    let report = race(&folder, "set.txt --markdown", &[("swapped", "tr 12 21")]).exits(1).out;
    assert!(report.contains("- warning: swapped failed on set.txt"), "{report}");
}

#[test]
fn a_race_by_the_standalone_program_has_no_warning_about_python() {
    let folder = Folder::new();
    folder.write("set.txt", MIXED);
    let command = "bench set.txt --threads 1 --seconds 1 --markdown --versus 'twin=gridmill solve'";
    let direct = folder.bash(&format!("gridmill {command}")).exits(0).out;
    assert!(!direct.contains("starting Python"), "{direct}");
}

#[test]
fn answers_are_held_to_the_rules_and_the_boxes() {
    let folder = Folder::new();
    folder.write("small.txt", SMALL);
    let filters = [("classic", r#"cut -c-16 "$1" | gridmill solve --smallest"#), ("right", "cat")];
    race(&folder, "small.txt --rules diagonal", &filters).exits(1).says("classic: line 1");
    assert_eq!(solvers(&folder), ["gridmill", "right"]);

    folder.write("six.txt", format!("1{}", ".".repeat(35)));
    let filters = [("wide", "cat"), ("tall", r#"gridmill solve --box 3x2 "$1""#)];
    race(&folder, "six.txt --box 3x2", &filters).exits(1).says("wide: line 1");
    assert_eq!(solvers(&folder), ["gridmill", "tall"]);
}

#[test]
fn a_solver_that_is_missing_fails_or_hangs_is_reported() {
    let folder = Folder::new();
    folder.write("set.txt", MIXED);
    let ran = folder.bash(
        "gridmill bench set.txt --threads 1 --seconds 1 --timeout 3 --json out.json --versus a=./missing \
         --versus 'b=sh -c \"echo broken >&2; exit 3\"' --versus 'c=sleep 600' --versus 'd=echo > made'",
    );
    ran.exits(1).says("a: cannot start").says("3, saying: broken").says("c: it was stopped after 3 s");
    assert_eq!(solvers(&folder), ["gridmill"]);
    assert!(!folder.path("made").exists(), "the command was given a shell");

    folder.write("none.txt", CONFLICTING);
    folder.run("bench none.txt --versus a=cat", "").exits(2).says("no puzzle has a solution");
}

#[test]
fn the_benchmarking_guide_runs() {
    let folder = Folder::new();
    folder.write("puzzles.txt", MIXED);
    let gridmill = crate::GRIDMILL;
    let quick = format!(
        "#!/bin/sh\ncase \"$*\" in *--compare*|solve*) ;; *) set -- \"$@\" --threads 1 --seconds 1;; esac\n\
         exec '{gridmill}' \"$@\"\n"
    );
    folder.write("old/gridmill", quick);
    folder.write("solver", "#!/bin/sh\nexec gridmill solve \"$1\"\n");
    let guide = crate::docs::blocks("benchmarking.md", "sh").concat();
    folder.bash(&format!("chmod +x old/gridmill solver\nPATH=$PWD/old:$PATH\n{guide}")).exits(0);
    assert!(folder.read("change.md").contains("| before.json | after.json | ratio |"));
    assert_eq!(folder.json("race.json")["results"][1]["solver"], "mine");
}
