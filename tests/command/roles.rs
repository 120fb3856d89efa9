//! Names decide which field is a label and which is a reply, and nothing beside a puzzle is lost.

use serde_json::{Value, json};

use crate::puzzles::*;
use crate::{Folder, run};

fn verdicts(flags: &str, records: &[Value]) -> Vec<Value> {
    let input: String = records.iter().map(|record| format!("{record}\n")).collect();
    let scored = run(&format!("score --to jsonl{flags}"), &input).exits(0).out;
    scored.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["valid"].clone()).collect()
}

#[test]
fn two_fields_that_could_be_the_reply_stop_a_score() {
    let chat = json!([{"role": "user", "content": EASY}, {"role": "assistant", "content": EASY_SOLVED}]);
    for record in [
        json!({"puzzle": EASY, "output": EASY_SOLVED, "model_response": "No idea."}),
        json!({"puzzle": EASY, "completion": EASY_SOLVED, "prediction": null}),
        json!({"puzzle": EASY, "completion": EASY_SOLVED, "result": {"response": "No idea."}}),
        json!({"puzzle": EASY, "output": EASY_SOLVED, "text": "No idea."}),
        json!({"puzzle": EASY, "output": EASY_SOLVED, "gpt4": EASY_SOLVED}),
        json!({"messages": chat, "prediction": "No idea."}),
    ] {
        run("score", &record.to_string()).exits(2).says("ambiguous").says("--answer");
    }
}

#[test]
fn a_label_or_a_thought_is_never_scored_as_the_reply() {
    for record in [
        json!({"puzzle": EASY, "gt_output": EASY_SOLVED, "model_out": "No idea."}),
        json!({"puzzle": EASY, "ideal_response": EASY_SOLVED, "response": "No idea."}),
        json!({"puzzle": EASY, "response": format!("<reasoning>{EASY_SOLVED}</reasoning> No idea.")}),
        json!({"puzzle": EASY, "response": format!("Thinking...\n{EASY_SOLVED}\n...done thinking.\nNo idea.")}),
    ] {
        assert_eq!(verdicts("", std::slice::from_ref(&record)), [false], "{record}");
    }
    let parts =
        json!([{"part_kind": "thinking", "content": "Hmm."}, {"part_kind": "text", "content": EASY_SOLVED}]);
    assert_eq!(verdicts("", &[json!({"puzzle": EASY, "response": {"parts": parts}})]), [true]);
}

#[test]
fn predictions_whose_ids_are_in_another_order_are_not_paired_by_row() {
    let folder = Folder::new();
    folder.write("in.csv", format!("id,puzzle\n1,{EASY}\n2,{EASY}\n"));
    folder.write("replies.csv", format!("id,response\n2,No idea.\n1,{EASY_SOLVED}\n"));
    folder.run("score in.csv --predictions replies.csv", "").exits(2).says("--on");
    folder.run("score in.csv --predictions replies.csv --on id", "").exits(0);
}

#[test]
fn a_label_on_only_a_few_lines_is_checked_and_shuffled() {
    let wrong = format!("{}97", &EASY_SOLVED[..79]);
    run("check", &format!("{EASY}\n{EASY}\n{EASY} {wrong}\n"))
        .exits(1)
        .says(":3: malformed: the solution beside");
    run("check", &format!("{EASY}\n{EASY}\n{EASY} {EASY_SOLVED}\n")).exits(0);
    let shuffled =
        run("shuffle --seed 1 --to csv", &format!("{EASY}\n{EASY}\n{EASY} {EASY_SOLVED}\n")).exits(0).out;
    let (puzzle, label) = shuffled.lines().last().unwrap().split_once(',').unwrap();
    assert_eq!(run("solve", puzzle).exits(0).out.trim(), label);
}

#[test]
fn a_label_that_only_late_records_have_is_not_dropped_in_silence() {
    let early = format!("{}\n", json!({"puzzle": EASY})).repeat(150);
    let input = format!("{early}{}\n", json!({"puzzle": EASY, "solution": EASY_SOLVED}));
    Folder::new().run("convert -o out.npz", &input).says("--answer");
    run("describe", &input).exits(1).says("--answer");
}

#[test]
fn a_label_among_predictions_is_scored_only_if_it_is_named() {
    let folder = Folder::new();
    folder.write("labels.csv", format!("id,ground_truth\n1,{EASY_SOLVED}\n"));
    folder.run("score --predictions labels.csv", EASY).exits(2).says("there are no replies to score");
    folder.run("score --predictions labels.csv --answer ground_truth", EASY).exits(0).says("100.00% valid");
}

#[test]
fn thinking_is_never_the_answer() {
    let idea = format!("Perhaps {EASY_SOLVED} works");
    let replies = [
        json!([{"type": "reasoning", "summary": [{"type": "summary_text", "text": idea}]}]),
        json!([{"type": "thinking", "thinking": idea}, {"type": "text", "text": "I give up."}]),
        json!({"role": "assistant", "content": [{"type": "reasoning", "text": idea}]}),
        json!({"role": "assistant", "channel": "analysis", "content": idea}),
        json!({"parts": [{"text": idea, "thought": true}, {"text": "I give up."}]}),
        json!({"reasoning_content": idea, "content": "I give up."}),
        json!(format!("[THINK]{idea}[/THINK]I give up.")),
        json!(format!("<|channel|>analysis<|message|>{idea}<|end|><|channel|>final<|message|>I give up.")),
        json!(format!("analysis{idea}assistantfinalI give up.")),
    ];
    for reply in replies {
        assert_eq!(verdicts("", &[json!({"puzzle": EASY, "response": reply})]), [false], "{reply}");
    }
}

#[test]
fn a_prompt_may_open_the_thinking() {
    let replies = [format!("Perhaps {EASY_SOLVED}, but wait"), format!("Hm.</think>{EASY_SOLVED}")];
    let records =
        replies.map(|reply| json!({"puzzle": EASY, "prompt": "Solve it.\n<think>\n", "response": reply}));
    assert_eq!(verdicts("", &records), [false, true]);
}

#[test]
fn a_reply_is_all_of_its_text_blocks() {
    let text = |text: &str| json!({"type": "text", "text": text});
    let replies = [
        json!([{"type": "thinking", "thinking": "Hm."}, text(EASY_SOLVED)]),
        json!([text(EASY_SOLVED), text(" That is all.")]),
        json!([text("Attempt 2"), {"type": "tool_use", "input": {}}, text(&EASY_SOLVED[..40]), text(&EASY_SOLVED[40..])]),
    ];
    assert_eq!(verdicts("", &replies.map(|reply| json!({"puzzle": EASY, "response": reply}))), [true; 3]);
}

#[test]
fn the_puzzle_of_a_worked_solution_is_its_first_step() {
    let step = |done: usize| format!("{}{}", &EASY_SOLVED[..done], &EASY[done..]);
    let text =
        format!("For example {HARD}. Now {EASY}, then {}, or {}, and so {EASY_SOLVED}.", step(60), step(30));
    assert_eq!(
        run("convert --extract --to lines", &json!({"text": text}).to_string()).exits(0).out,
        format!("{EASY}\n")
    );
}

#[test]
fn replies_are_never_paired_with_another_puzzle() {
    let folder = Folder::new();
    let replies = format!("id,puzzle,response\n1,{HARD},{HARD_SOLVED}\n1,{EASY},{EASY_SOLVED}\n");
    folder.write("replies.csv", &replies);
    folder
        .run("score --on id --pass-at 1", &replies)
        .exits(2)
        .says(":3: two different puzzles have the key '1'");
    folder
        .run("score --predictions replies.csv", &format!("{EASY}\n{HARD}\n"))
        .exits(2)
        .says("names another puzzle");
    folder
        .run("score --predictions replies.csv", &format!("{HARD}\n{EASY}\n"))
        .exits(0)
        .says("100.00% valid");
}

#[test]
fn labels_and_replies_are_merged_apart() {
    let folder = Folder::new();
    folder.write("replies.csv", format!("puzzle,model_answer\n{EASY},{HARD_SOLVED}\n"));
    folder.write("labels.csv", format!("puzzle,solution\n{HARD},{HARD_SOLVED}\n"));
    folder.write("headless.csv", format!("{HARD},{HARD_SOLVED}\n"));
    for (labels, name) in [("labels.csv", "solution"), ("headless.csv", "column_2")] {
        let expected = format!("puzzle,model_answer,{name}\n{EASY},{HARD_SOLVED},\n{HARD},,{HARD_SOLVED}\n");
        assert_eq!(folder.run(&format!("convert replies.csv {labels}"), "").exits(0).out, expected);
    }
}

#[test]
fn an_array_of_solutions_has_one_source_and_its_gaps_are_counted() {
    let solved = run("solve", &format!("quizzes,solutions\n{EASY},{EASY_SOLVED}\n{HARD},\n")).out;
    run("convert --to npz", &solved).exits(2).says("2 'solutions', 3 'solution'");
    run("convert --to npz -q --answer solutions", &solved).exits(0).says("zeros for 1 record");
}

#[test]
fn what_stands_beside_the_puzzle_of_a_line_follows_the_columns_of_any_job() {
    let line = format!("id7 {EASY} {EASY_SOLVED} 1.2\n");
    assert_eq!(
        run("solve --to csv", &line).exits(0).out,
        format!(
            "puzzle,solution,status,input_solution,remark\n{EASY},{EASY_SOLVED},unique,{EASY_SOLVED},id7 1.2\n"
        )
    );
    let shuffled = run("shuffle --seed 1 --to csv", &line).exits(0).out;
    assert!(shuffled.ends_with(",id7 1.2\n"), "{shuffled}");
    run("check", &shuffled).exits(0).says("100.00% valid");
    let late = format!("{}{line}", format!("{EASY}\n").repeat(1000));
    run("solve --to csv", &late).exits(2).says(":1001: this line has text beside its puzzle");
}

#[cfg(unix)]
#[test]
fn file_names_and_partition_values_are_no_formulas() {
    let folder = Folder::new();
    folder.write("=1/k==2/a.csv", format!("puzzle,own\n{EASY},=3\n"));
    let written = folder.run("convert =1 --with-filename", "").exits(0).out;
    assert_eq!(written, format!("puzzle,own,k,filename\n{EASY},=3,'=2,'=1/k==2/a.csv\n"));
}

#[test]
fn inputs_with_other_boxes_or_digits_do_not_share_a_file() {
    let folder = Folder::new();
    for (name, flags) in [("wide", "--size 6"), ("tall", "--box 3x2"), ("letters", "--size 6 --alphabet A-F")]
    {
        folder.run(&format!("generate -n 30 --seed 1 {flags} -o {name}.txt"), "").exits(0);
    }
    folder.run("convert wide.txt tall.txt", "").exits(2).says("has boxes of 3x2 and an earlier input has");
    folder
        .run("solve wide.txt letters.txt --to csv", "")
        .exits(2)
        .says("has digits A-F and an earlier input has");
    folder.run("count wide.txt tall.txt letters.txt", "").exits(0).says("90 with a unique solution");
}

#[test]
fn a_folder_reads_as_its_files_do() {
    let folder = Folder::new();
    let jigsaws = run("generate -n 5 --seed 1 --rules jigsaw --to csv", "").out.replace("regions", "shape");
    folder.write("parts/1.csv", format!("puzzle,solution,shape\n{EASY},{EASY_SOLVED},\n"));
    folder.write("parts/2.csv", jigsaws);
    folder.run("solve parts", "").exits(2).says("2.csv").says("--regions 3");
}
