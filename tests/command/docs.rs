//! The manual's commands run, and its examples are read as it says.

use crate::{Folder, run};

pub fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(format!("{}/docs/{page}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n').map(String::from)).collect()
}

#[cfg(unix)]
#[test]
fn the_dataset_guide_runs() {
    let folder = Folder::new();
    folder.bash(&blocks("datasets.md", "sh").concat()).exits(0);
    assert_eq!(folder.json("audit.json")["failed"], 100);
    assert_eq!(folder.json("about.json")["distinct_classes"], 2500);
    assert_eq!(folder.names_in("sets"), ["test.parquet", "train.parquet", "val.parquet"]);
    assert_eq!(folder.json("between-sets.json")["duplicates"], 0);
    assert_eq!(folder.json("leaks.json")["duplicates"], 350);
    let train = folder.json("sets.json")["groups"]["train"]["puzzles"].as_u64().unwrap();
    assert_eq!(folder.json("augmented.json")["valid_answers"], 8 * train);
    assert_eq!(folder.json("hard.json")["written"], 2);
    assert_eq!(folder.json("same-grids.json")["duplicates"], 200);
    assert_eq!(folder.json("scores.json")["valid_answer_share"], 0.75);
    assert_eq!(folder.json("scores.json")["groups"]["easy"]["valid_answer_share"], 1.0);
    assert_eq!(folder.json("scores.json")["groups"]["hard"]["valid_answer_share"], 0.5);
    let by_rule = &folder.json("by-rule.json")["groups"];
    for (rules, share) in [("thermo", 1.0), ("arrow", 1.0), ("killer", 1.0), ("sandwich", 0.0)] {
        assert_eq!(by_rule[rules]["puzzles"], 20, "{rules}");
        assert_eq!(by_rule[rules]["valid_answer_share"], share, "{rules}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_parallel_recipe_starts_afresh_on_another_dataset() {
    use crate::puzzles::{EASY, HARD, HARD_SOLVED};

    let folder = Folder::new();
    if folder.bash("parallel --version").code != Some(0) {
        return eprintln!("skipped: GNU parallel is not installed");
    }
    for puzzle in [EASY, HARD] {
        folder.write("puzzles.csv", format!("1,{puzzle}\n"));
        folder.bash(&format!("export PARALLEL_HOME=$PWD\n{}", blocks("clusters.md", "sh")[0])).exits(0);
    }
    assert_eq!(folder.read("solved.csv"), format!("1,{HARD},{HARD_SOLVED},unique\n"));
}

/// The lines of a text, without the one that gives a run's speed.
fn steady_lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().filter(|line| !line.contains(" puzzles/s, ")).collect()
}

/// `cat` shows a file that the page supplies, unless a command has written it. A benchmark's figures vary.
#[cfg(unix)]
#[test]
fn each_worked_example_gives_its_output() {
    for page in ["commands.md", "../README.md"] {
        let folder = Folder::new();
        std::os::unix::fs::symlink(crate::puzzles::dataset_path(""), folder.path("datasets")).unwrap();
        for example in format!("\n{}", blocks(page, "console").concat()).split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            if let Some(name) = command.strip_prefix("cat ")
                && !folder.path(name).exists()
            {
                folder.write(name, format!("{shown}\n"));
            }
            let ran = folder.bash(&format!("set +o pipefail; exec 2>&1; {command} || test $? = 1")).exits(0);
            if !command.starts_with("gridmill bench") {
                assert_eq!(steady_lines(&ran.out), steady_lines(shown), "{command}");
            }
        }
    }
}

#[test]
fn each_layout_example_is_read_whole() {
    let examples = blocks("input.md", "text");
    assert!(examples.len() >= 8);
    for example in examples {
        let output = run("solve --to lines", &example).exits(0).out;
        let mut solutions: Vec<&str> = output.lines().collect();
        solutions.dedup();
        assert_eq!(solutions, [crate::puzzles::EASY_SOLVED], "{example}");
    }
}

#[cfg(unix)]
#[test]
fn each_variant_example_is_as_the_page_says() {
    Folder::new().bash(&blocks("variants.md", "sh").concat()).exits(0);
    for example in blocks("variants.md", "text") {
        run("solve", &example).exits(0).says("1 puzzle: 1 with a unique solution");
    }
    let grid: gridmill::Puzzle = blocks("variants.md", "grid")[0].replace([' ', '\n'], "").parse().unwrap();
    let page = include_str!("../../docs/variants.md");
    let rules = page.lines().filter_map(|line| line.strip_prefix("| `.")?.split('`').next());
    assert!(rules.clone().count() > 30);
    for rule in rules {
        assert!(grid.solves(&format!(".{rule}").parse().unwrap()), "{rule}");
    }
}

#[test]
fn every_subcommand_has_an_example_and_a_man_page() {
    let folder = Folder::new();
    folder.run("man pages", "").exits(0);
    let completions = run("completions bash", "").exits(0).out;
    for name in [
        "solve",
        "count",
        "check",
        "score",
        "describe",
        "convert",
        "prompt",
        "split",
        "canon",
        "dedup",
        "shuffle",
        "minimize",
        "neighbours",
        "rate",
        "explain",
        "generate",
        "bench",
        "completions",
        "man",
    ] {
        assert!(
            run(&format!("{name} --help"), "").exits(0).out.contains(&format!("\n  gridmill {name} ")),
            "{name}"
        );
        assert!(folder.read(&format!("pages/gridmill-{name}.1")).contains(".SH NAME"), "{name}");
        assert!(completions.contains(name), "{name}");
    }
    assert!(run("--help", "").exits(0).out.lines().all(|line| !line.ends_with(' ')), "a summary is missing");
    assert!(run("man", "").exits(0).out.contains(".TH gridmill 1"));
}
