//! Inputs with different columns, and converting between formats.

use crate::puzzles::*;
use crate::{Folder, run};

fn spread(grid: &str) -> String {
    grid.chars().map(String::from).collect::<Vec<_>>().join(",")
}

#[test]
fn puzzles_and_solutions_line_up_under_the_first_names() {
    let folder = Folder::new();
    folder.write("a.csv", format!("quizzes,solutions,Source\n{EASY},{EASY_SOLVED},-a\n"));
    folder.write(
        "b.jsonl",
        format!(r#"{{"source":"=b","answer":"{HARD_SOLVED}","quizzes":3,"question":"{HARD}"}}"#),
    );
    folder.write("c.txt", format!("{EASY} {EASY_SOLVED}\n"));
    folder.write("d.csv", format!("{}\n", spread(HARD)));
    let expected = format!(
        "quizzes,solutions,Source,input_quizzes\n{EASY},{EASY_SOLVED},-a,\n{HARD},{HARD_SOLVED},'=b,3\n{EASY},{EASY_SOLVED},,\n{HARD},,,\n"
    );
    assert_eq!(folder.run("convert a.csv b.jsonl c.txt d.csv", "").exits(0).out, expected);
    assert_eq!(folder.run("convert a.csv - c.txt d.csv", &folder.read("b.jsonl")).exits(0).out, expected);
}

#[test]
fn a_shuffle_of_merged_inputs_keeps_each_solution_with_its_puzzle() {
    let folder = Folder::new();
    folder.write("a.txt", format!("{EASY} {EASY_SOLVED}\n"));
    folder.write("b.jsonl", format!(r#"{{"task":{{"board":"{HARD}"}},"label":"{HARD_SOLVED}"}}"#));
    folder.run("convert b.jsonl -o c.parquet", "").exits(0);
    for output in ["out.csv", "out.parquet"] {
        folder.run(&format!("shuffle --seed 1 --copies 2 a.txt b.jsonl c.parquet -o {output}"), "").exits(0);
        folder.run(&format!("check {output} --column puzzle"), "").exits(0).says("6 answers: 100.00% valid");
    }
}

#[test]
fn a_row_with_extra_fields_keeps_them_when_merged() {
    let ran =
        run("solve --with-filename", &format!("id,puzzle\n1,{EASY}\n2,{EASY}\n3,{EASY},more\n")).exits(0);
    assert!(ran.out.ends_with(&format!("3,{EASY},<stdin>,{EASY_SOLVED},unique,more\n")), "{}", ran.out);
}

#[test]
fn json_comes_back_from_typed_formats_with_the_same_values() {
    let record = |number: usize| {
        let odd = ["1", "\"one\"", "[1]", "{\"a\":1}", "18446744073709551615"][number / 200 % 5];
        let late = if number == 900 { "true" } else { "null" };
        format!(
            r#"{{"board":"{EASY}","meta":{{"tags":[{number},null],"text":"é\n"}},"score":{number}.5,"odd":{odd},"late":{late}}}"#
        )
    };
    let whole: String = (0..1000).map(|number| record(number) + "\n").collect();
    for name in ["out.parquet", "out.arrow", "out.arrows"] {
        let folder = Folder::new();
        folder.run(&format!("convert -o {name}"), &whole.replace(",\"late\":null", "")).exits(0);
        assert!(folder.run(&format!("convert {name} --to jsonl"), "").exits(0).out == whole, "{name}");
    }
}

#[test]
fn convert_keeps_what_lines_have_beside_their_puzzles() {
    let zeros = EASY.replace('.', "0");
    let converted = run("convert --to csv", &format!("{zeros} {EASY_SOLVED} from Wikipedia\n")).exits(0).out;
    assert_eq!(converted, format!("puzzle,solution,remark\n{zeros},{EASY_SOLVED},from Wikipedia\n"));
    run("convert --to csv", &format!("{}{HARD} late\n", format!("{EASY}\n").repeat(1000)))
        .exits(2)
        .says("'remark'");
}

#[test]
fn an_archive_of_arrays_has_the_solutions_too() {
    let folder = Folder::new();
    for job in ["convert", "dedup", "shuffle --seed 1", "solve"] {
        folder.run(&format!("{job} -o out.npz"), &format!("quiz,answer\n{EASY},{EASY_SOLVED}\n")).exits(0);
        folder.run("check out.npz", "").exits(0).says("1 answer: 100.00% valid");
    }
}

#[test]
fn shuffle_can_keep_the_original_at_any_size() {
    for puzzle in [EASY, "1..4..1..3..4..3"] {
        let copies = run("shuffle --seed 1 --copies 2", puzzle).out;
        assert_eq!(
            run("shuffle --seed 1 --copies 2 --keep-original", puzzle).out,
            format!("{puzzle}\n{copies}")
        );
    }
}
