//! Which columns are the puzzle and the answer, and records that contradict the first ones.

use gridmill::{Column, DedupOptions, Format, Layout, Task};

use crate::files::{Pair, drawn, each, nested};
use crate::puzzles::grid;
use crate::run::{assert_refusal, check, run, shuffle, solve};
use crate::{pairs, puzzles_of};

fn table(header: &str, pairs: &[Pair], row: impl Fn(usize, &Pair) -> String) -> String {
    format!("{header}\n{}\n", each(pairs, "\n", row))
}

#[test]
fn a_run_says_what_it_read() {
    let text = table("Exported\n# note\nboard,truth,remark", &pairs(5), |_, pair| {
        format!("{},{},hard", pair.puzzle, pair.solution)
    });
    let stats = check(crate::files::zip(&[("README.md", b"Hi"), ("a.csv", text.as_bytes())])).unwrap().stats;
    let json: serde_json::Value = serde_json::from_str(&stats.to_json()).unwrap();
    let expected = serde_json::json!([{
        "name": "test", "layout": "csv", "puzzle_column": "board", "answer_column": "truth",
        "puzzle_rule": "blanks", "answer_rule": "fills in the puzzle",
        "member": "a.csv", "skipped_lines": 1, "against": false, "predictions": false,
        "size": 9, "box": "3x3", "alphabet": "1-9", "pencil_marks": false, "rules": [], "variants": false,
    }]);
    assert_eq!(json["inputs"], expected);

    let titled =
        each(&pairs(1000), "", |number, pair| format!("Grid {number}\n{}", drawn(&pair.puzzle, "0", "")));
    let input = &solve(titled).unwrap().stats.inputs[0];
    assert_eq!(
        (input.layout, input.puzzle_column.as_deref(), input.skipped_lines),
        (Layout::Grid, None, 1000)
    );
}

#[test]
fn columns_that_swap_further_down_are_malformed() {
    let pairs = pairs(1000);
    let ordered = |number, pair: &Pair| {
        if number < 990 {
            [&pair.puzzle, &pair.solution].map(String::clone)
        } else {
            [&pair.solution, &pair.puzzle].map(String::clone)
        }
    };
    for text in [
        table("a,b", &pairs, |number, pair| ordered(number, pair).join(",")),
        each(&pairs, "\n", |number, pair| ordered(number, pair).join(" ")),
        each(&pairs, "\n", |number, pair| {
            format!(r#"{{"a": "{}"}}"#, ordered(number, pair).join(r#"", "b": ""#))
        }),
    ] {
        let ran = solve(text).unwrap();
        assert_eq!(ran.stats.counts.malformed, 10);
        assert!(
            ran.messages[0].ends_with("a solution in the place where the first records have their puzzle")
        );
    }
}

#[test]
fn a_label_column_that_starts_empty_is_shuffled_and_never_left_unscored() {
    let label = |number, pair: &Pair| if number < 150 { String::new() } else { pair.solution.clone() };
    let text =
        table("puzzle,y", &pairs(200), |number, pair| format!("{},{}", pair.puzzle, label(number, pair)));
    for row in shuffle(&text).unwrap().text().lines().skip(151) {
        assert!(grid(&row[82..]).solves(&grid(&row[..81])), "{row}");
    }
    let unscored = check(&text).unwrap();
    assert_eq!(unscored.stats.counts.malformed, 50);
    assert!(unscored.messages[0].contains("[Answer]"));
    let named =
        run(&Task::Check(Default::default()), &text, |options| options.read.answer = Some(Column::Number(2)));
    assert_eq!(named.unwrap().stats.counts.valid_answers, 50);
}

#[test]
fn a_mostly_garbled_answer_column_is_scored() {
    for (name, good) in [("model_answer", 5), ("model_answer", 1000), ("completion", 5), ("Model Output", 30)]
    {
        let answer = |number: usize, pair: &Pair| {
            if number % good == 1 && good < 1000 { pair.solution.clone() } else { "I cannot".into() }
        };
        let text = table(&format!("puzzle,{name}"), &pairs(60), |number, pair| {
            format!("{},{}", pair.puzzle, answer(number, pair))
        });
        let counts = check(text).unwrap().stats.counts;
        assert_eq!((counts.answers, counts.valid_answers), (60, 60 / good as u64), "{name}");
    }
}

#[test]
fn a_flag_or_a_prompt_is_no_answer() {
    let text =
        table("puzzle,solved,prompt", &pairs(20), |_, pair| format!("{0},True,Solve {0} now", pair.puzzle));
    assert_eq!(check(&text).unwrap().stats.counts.answers, 0);
    for row in shuffle(&text).unwrap().text().lines().skip(1) {
        assert_eq!(row, format!("{0},True,Solve {0} now", &row[..81]));
    }
}

#[test]
fn grids_in_prose_are_read_only_when_asked_for() {
    let pairs = pairs(30);
    let styles: [fn(&str) -> String; 7] = [
        |grid| format!("```\n{}```", drawn(grid, "0", " ")),
        |grid| format!("Solve this 9x9 grid in 3 steps:\n{}Use 1 to 9.", drawn(grid, "?", " ")),
        |grid| format!("First I tried {}.\n<answer>{grid}</answer>", "1".repeat(81)),
        |grid| format!("Here it is: {}. Done in 45 steps.", nested(grid, "0")),
        |grid| crate::files::rows(grid, |index, row| format!("Row {}: {row}\n", index + 1)).concat(),
        |grid| format!("So:\n{}", drawn(grid, "_", " | ").replace('\n', " |\n|---|---|\n| ")),
        |grid| format!("The answer is **{}**.\n", grid.replace('.', "0")),
    ];
    for style in styles {
        let text = table("id,prompt,reply", &pairs, |number, pair| {
            format!("{number},\"{}\",\"{}\"", style(&pair.puzzle), style(&pair.solution))
        });
        assert_refusal(solve(&text), "[Extract]");
        assert_eq!(
            run(&Task::default(), &text, |options| options.read.extract = true).unwrap().puzzles(),
            puzzles_of(&pairs)
        );
        let scored = run(&Task::Check(Default::default()), &text, |options| options.read.extract = true);
        assert_eq!(scored.unwrap().stats.counts.valid_answers, 30, "{}", style(&pairs[0].puzzle));
    }
}

#[test]
fn an_against_file_has_its_own_schema() {
    let pairs = pairs(60);
    let train = table("grid,other", &pairs[..50], |_, pair| format!("{},{}", pair.puzzle, pair.solution));
    let file = tempfile::NamedTempFile::new().unwrap();
    let leaks = |test: String, column: &str, against_column: Option<&str>| {
        std::fs::write(&file, test).unwrap();
        let mut dedup = DedupOptions::default();
        dedup.against.push(file.path().into());
        dedup.against_column = against_column.map(|name| name.parse().unwrap());
        run(&Task::Dedup(dedup), &train, |options| options.read.column = column.parse().ok())
    };
    let reversed =
        || table("grid,question", &pairs[45..], |_, pair| format!("{},{}", pair.solution, pair.puzzle));
    assert_eq!(leaks(reversed(), "grid", None).unwrap().stats.counts.duplicates, 5);
    assert_eq!(leaks(reversed(), "1", None).unwrap().stats.counts.duplicates, 5);
    let two =
        || table("a,b", &pairs[45..], |number, pair| format!("{},{}", pairs[number].puzzle, pair.puzzle));
    assert_refusal(leaks(two(), "grid", None), "[AgainstColumn]");
    assert_eq!(leaks(two(), "grid", Some("b")).unwrap().stats.counts.duplicates, 5);
}

#[test]
fn an_option_that_cannot_be_obeyed_is_reported() {
    let ran = run(&Task::default(), &pairs(1)[0].puzzle, |options| {
        options.read.layout = Some(Layout::Lines);
        options.read.column = Some(Column::Number(1));
        options.read.delimiter = Some(b';');
        options.read.member = Some("a.csv".into());
        options.read.token_offset = 1;
    });
    let flags: Vec<String> =
        ran.unwrap().messages.iter().map(|message| message.split(' ').next().unwrap().into()).collect();
    assert_eq!(flags, ["Column", "Delimiter", "TokenOffset", "Member"]);
    assert_refusal(
        run(&Task::default(), "1\n", |options| options.read.layout = Some(Layout::Npy)),
        "not in the layout that was named",
    );
}

#[test]
fn every_row_and_every_group_gets_its_scores() {
    let text = table("level,puzzle,prediction", &pairs(3), |number, pair| {
        format!(
            "{},{},{}",
            ["easy", "hard", "hard"][number],
            pair.puzzle,
            if number < 2 { &pair.solution } else { "" }
        )
    });
    let mut all = gridmill::CheckOptions::default();
    all.all = true;
    let ran = run(&Task::Check(all), text, |options| {
        options.read.group_by = "level".parse().ok();
        options.write.format = Some(Format::Csv);
    });
    let ran = ran.unwrap();
    let scores: Vec<&str> = ran.text().lines().map(|row| row.splitn(4, ',').last().unwrap()).collect();
    let givens: Vec<usize> = pairs(3).iter().map(|pair| grid(&pair.puzzle).clues()).collect();
    assert_eq!(scores[0], "valid,blanks,blanks_correct,givens,givens_kept,reasons");
    assert_eq!(scores[1], format!("true,{0},{0},{1},{1},", 81 - givens[0], givens[0]));
    assert_eq!(
        scores[3],
        format!("false,{},0,{},0,answer_incomplete+answer_changes_givens", 81 - givens[2], givens[2])
    );
    let groups: Vec<_> = ran
        .stats
        .groups
        .iter()
        .map(|(name, counts)| (name.as_str(), counts.answers, counts.valid_answers))
        .collect();
    assert_eq!(groups, [("easy", 1, 1), ("hard", 2, 1)]);
}
