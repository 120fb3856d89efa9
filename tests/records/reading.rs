//! A reading explains the whole record, or the run says that it cannot. Fields pass through whole.

use gridmill::{DedupOptions, Format, Task};
use serde_json::{Value, json};

use crate::files::{cells, drawn, each, nested, zip};
use crate::puzzles::*;
use crate::run::{Ran, assert_refusal, check, run, shuffle, solve};
use crate::{pairs, puzzles_of, sized_pairs};

fn lines<T: ToString>(rows: impl IntoIterator<Item = T>) -> String {
    rows.into_iter().map(|row| row.to_string() + "\n").collect()
}

fn extracted(text: &str) -> Ran {
    run(&Task::default(), text, |options| options.read.extract = true).unwrap()
}

fn mixed_sizes() -> Vec<String> {
    let sets = [4, 6, 9, 12].map(|side| sized_pairs(side, 3));
    (0..3).flat_map(|number| sets.iter().map(move |set| set[number].puzzle.clone())).collect()
}

#[test]
fn sizes_may_be_mixed_in_every_layout() {
    let mixed = mixed_sizes();
    for text in [
        lines(&mixed),
        format!("id,puzzle\n{}", lines(mixed.iter().map(|puzzle| format!("7,{puzzle}")))),
        lines(mixed.iter().map(|puzzle| format!(r#"{{"board": {}}}"#, nested(puzzle, "0")))),
        lines(mixed.iter().map(|puzzle| drawn(puzzle, ".", " "))),
    ] {
        let ran = solve(&text).unwrap();
        assert_eq!(ran.puzzles(), mixed, "{text}");
        assert_eq!(ran.stats.counts.unique, 12);
    }
}

#[test]
fn mixed_sizes_are_shuffled_and_scored_each_in_its_own() {
    let sets = [4, 6, 9].map(|side| sized_pairs(side, 3));
    let table = format!(
        "puzzle,solution\n{}",
        lines(sets.iter().flatten().map(|pair| format!("{},{}", pair.puzzle, pair.solution)))
    );
    let shuffled = shuffle(&table).unwrap();
    assert_ne!(shuffled.text(), table);
    assert_eq!(check(shuffled.text()).unwrap().stats.counts.valid_answers, 9);
}

#[test]
fn another_size_after_the_sample_needs_the_option() {
    let late = [puzzles_of(&pairs(150)), mixed_sizes()].concat();
    assert_eq!(solve(lines(&late)).unwrap().messages[0], "151: this looks like a 4x4 puzzle [Size any]");
    assert_eq!(
        run(&Task::default(), lines(&late), |options| options.read.any_size = true).unwrap().puzzles(),
        late
    );
}

#[test]
fn a_job_stops_at_the_first_size_that_it_cannot_work_on() {
    assert_refusal(run(&Task::Canon, lines(mixed_sizes()), |_| {}), "test:4: canon works on");
    assert_refusal(
        run(&Task::default(), lines(mixed_sizes()), |options| options.write.format = Some(Format::Npy)),
        "mixed sizes",
    );
}

#[test]
fn grids_are_found_at_any_depth() {
    let record = |puzzle| json!({"a": {"b": [{"c": {"d": {"e": {"board": puzzle}}}}]}});
    let ran = solve(lines([EASY, HARD].map(record))).unwrap();
    assert_eq!(ran.puzzles(), [EASY, HARD]);
    assert_eq!(ran.stats.inputs[0].puzzle_column.as_deref(), Some("a.b.0.c.d.e.board"));
}

#[test]
fn a_path_may_count_from_the_end_of_a_list() {
    let message = |content: &str| json!({"content": format!("So: {content}")});
    let chats = [
        vec![message(EASY), message(EASY_SOLVED)],
        vec![message(HARD), message(EASY_SOLVED), message(HARD_SOLVED)],
    ];
    let ran = run(
        &Task::Check(Default::default()),
        lines(chats.map(|chat| json!({"messages": chat}))),
        |options| {
            options.read.extract = true;
            options.read.column = "messages.0.content".parse().ok();
            options.read.answer = "messages.-1.content".parse().ok();
        },
    );
    assert_eq!(ran.unwrap().stats.counts.valid_answers, 2);
}

#[test]
fn a_map_and_a_frame_keep_their_ids() {
    let pairs = pairs(8);
    let by_id = |value: &dyn Fn(&str) -> Value| -> Value {
        pairs.iter().zip(0..).map(|(pair, id)| (format!("id{id}"), value(&pair.puzzle))).collect()
    };
    let split = json!({"columns": ["n", "quiz"], "index": Vec::from_iter((0..8).map(|id| format!("id{id}"))),
        "data": Vec::from_iter(pairs.iter().map(|pair| json!([1, pair.puzzle])))});
    for document in [
        by_id(&|puzzle| json!(puzzle)),
        by_id(&|puzzle| json!({"quiz": puzzle})),
        json!({"quiz": by_id(&|puzzle| json!(puzzle)), "level": by_id(&|_| json!(1))}),
        split,
    ] {
        let ran = solve(document.to_string()).unwrap();
        assert_eq!(ran.puzzles(), puzzles_of(&pairs), "{document}");
        assert_eq!(ran.objects()[7]["row_id"], "id7", "{document}");
    }
}

#[test]
fn cells_may_be_objects_and_move_whole() {
    let cell = |digit: u8| json!({"val": (digit > 0).then_some(digit), "fixed": digit > 0});
    let text = json!({"board": Vec::from_iter(cells(EASY).map(cell))}).to_string();
    assert_eq!(solve(&text).unwrap().puzzles(), [EASY]);
    let shuffled =
        run(&Task::Shuffle(Default::default()), &text, |options| options.write.format = Some(Format::Csv))
            .unwrap();
    assert_eq!(solve(shuffled.text()).unwrap().puzzles(), [shuffle(EASY).unwrap().text().trim()]);
    assert_eq!(shuffled.text().matches(r#"null,""fixed"":false"#).count(), 51);
}

#[test]
fn the_puzzle_in_prose_is_the_last_grid_with_blanks() {
    for prompt in [
        format!("Q: {EASY} A: {EASY_SOLVED}"),
        format!("Like {HARD}, solve\n{}Answer as\n{}", drawn(EASY, "_", " "), drawn(HARD_SOLVED, ".", " ")),
    ] {
        let ran = extracted(&json!({"prompt": prompt}).to_string());
        assert_eq!(ran.puzzles(), [EASY]);
        assert_eq!(ran.objects()[0]["prompt"], prompt);
    }
}

#[test]
fn a_score_or_a_time_never_outranks_a_prompt() {
    let record = |puzzle| json!({"score": 0.12341234123412, "time": "2024031212341234", "question": format!("Fill in:\n{}", drawn(puzzle, "_", " "))});
    let text = lines([EASY, HARD].map(record));
    assert_eq!(extracted(&text).puzzles(), [EASY, HARD]);
    assert_refusal(solve(&text), "'question' has its grids inside other text, such as a prompt [Extract]");
}

#[test]
fn quotes_may_follow_a_space() {
    let ran =
        solve(format!("id, note, puzzle\n1, \"a, \"\"b\"\"\", \"{EASY}\"\n2, 12\" wide, {HARD}\n")).unwrap();
    assert_eq!(ran.puzzles(), [EASY, HARD]);
    assert_eq!(ran.objects()[0]["note"], "a, \"b\"");
}

#[test]
fn flawed_json_gives_no_invented_puzzle() {
    for count in [1, 2, 3, 40] {
        let (pairs, expected) = (pairs(count), puzzles_of(&pairs(count)));
        let list = each(&pairs, ", ", |_, pair| nested(&pair.puzzle, "0"));
        for text in [
            format!("[{list},]"),
            format!("```json\n[{list}]\n```\n"),
            format!("x = [{list}];"),
            format!("[{list}"),
        ] {
            let found = solve(&text).map_or(Vec::new(), |ran| ran.puzzles());
            assert!(
                found == expected || found.iter().all(|puzzle| puzzle == "malformed"),
                "{found:?} in {text}"
            );
        }
    }
}

#[test]
fn rows_that_are_glued_together_are_malformed() {
    for (header, between) in [("", " "), ("", ","), ("puzzle,rating\n", ",")] {
        let text = each(&pairs(200), "", |number, pair| {
            format!("{}{between}7.2{}", pair.puzzle, if number == 150 { "" } else { "\n" })
        });
        let messages = solve(format!("{header}{text}")).unwrap().messages;
        assert_eq!(messages.len(), 1);
        assert!(messages[0].contains("a second puzzle"), "{messages:?}");
    }
}

#[test]
fn two_puzzles_on_every_line_are_refused() {
    assert_refusal(solve(format!("{EASY} {HARD}\n").repeat(3)), "several puzzles");
}

#[test]
fn a_stray_quote_swallows_no_rows() {
    let note = |number| match number {
        150 => "\"12 inch",
        160 => "a 7 inch\"",
        _ => "x",
    };
    let rows = each(&pairs(200), "\n", |number, pair| format!("{}\t{}", note(number), pair.puzzle));
    assert_refusal(solve(format!("note\tpuzzle\n{rows}")), "test:152: a quote opens here");
}

#[test]
fn one_hot_cells_are_no_larger_puzzle() {
    let one_hot = |puzzle: &str| {
        Vec::from_iter(cells(puzzle).flat_map(|cell| (1..=4).map(move |digit| u8::from(cell == digit))))
    };
    let text = lines(sized_pairs(4, 20).iter().map(|pair| json!({"x": one_hot(&pair.puzzle)})));
    assert!(solve(text).is_err());
}

#[test]
fn two_lists_of_different_puzzles_are_two_sets() {
    for document in [
        json!({"easy": [EASY, EASY], "hard": [HARD, HARD]}),
        json!({"puzzles": [EASY, EASY], "held_out": [HARD, HARD]}),
    ] {
        assert_refusal(solve(document.to_string()), "[Member]");
    }
}

#[test]
fn a_json_member_of_an_archive_is_data() {
    let json = json!([HARD]).to_string();
    assert_refusal(
        solve(zip(&[("test.txt", EASY.as_bytes()), ("train.json", json.as_bytes())])),
        "train.json",
    );
}

#[test]
fn an_unknown_layout_is_one_error() {
    assert_refusal(solve("set(1, 1, 5).\nset(1, 2, 3).\n".repeat(500)), "no puzzles were found");
    assert_refusal(solve("hello\n"), "no puzzles were found");
}

#[test]
fn json_gives_json_and_a_filter_passes_it_unchanged() {
    let records = format!("{{\"n\": 1.50, \"board\": {}}}\n", nested(EASY, "null"));
    let in_own_format =
        |task: Task, text: &str| run(&task, text, |options| options.write.format = None).unwrap();
    assert_eq!(in_own_format(Task::default(), &records).objects()[0]["n"], 1.5);
    assert_eq!(in_own_format(Task::Dedup(DedupOptions::default()), &records.repeat(2)).text(), records);
}

#[test]
fn a_shuffle_moves_a_mask_and_names_the_fields_that_it_copies() {
    let mask = |puzzle: &str| Vec::from_iter(cells(puzzle).map(|cell| u8::from(cell > 0)));
    let ran =
        shuffle(json!({"puzzle": EASY, "given": mask(EASY), "steps": [{"row": 1}]}).to_string()).unwrap();
    let record = &ran.objects()[0];
    assert_eq!(record["given"], json!(mask(&ran.puzzles()[0])));
    assert_eq!(record["steps"], json!([{"row": 1}]));
    assert_eq!(ran.messages, ["copied steps"]);
}

#[test]
fn a_stray_blank_line_inside_a_grid_changes_nothing() {
    for gap in ["", "\n"] {
        let text = each(&pairs(40), gap, |number, pair| {
            let mut rows = drawn(&pair.puzzle, "0", "");
            rows.insert_str(40, if number == 30 { "\n" } else { "" });
            rows
        });
        assert_eq!(solve(text).unwrap().puzzles(), puzzles_of(&pairs(40)));
    }
}

#[test]
fn a_path_into_a_list_makes_a_lone_chat_one_record() {
    let chat = json!({"messages": [{"content": format!("Solve {EASY}")}, {"content": EASY_SOLVED}]});
    let ran = run(&Task::default(), chat.to_string(), |options| {
        options.read.extract = true;
        options.read.column = Some("messages.0.content".parse().unwrap());
    });
    assert_eq!(ran.unwrap().puzzles(), [EASY]);
}

#[test]
fn a_zero_among_spaces_spoils_its_grid() {
    let grid = "|3 |24|\n|42| 1|\n|  |  |\n| 4| 3|\n\n";
    let ran = solve(grid.replacen('|', "0", 1) + &grid.repeat(6)).unwrap();
    assert_eq!(ran.puzzles()[..2], ["malformed", "3.2442.1.....4.3"]);
}
