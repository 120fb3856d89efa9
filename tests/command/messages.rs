//! What the help, the summary and the messages tell a user.

use crate::puzzles::{EASY, EASY_SOLVED, HARD, HARD_SOLVED};
use crate::{Folder, run};

/// A subcommand's help on one line, so that its wrapping does not matter.
fn help(subcommand: &str) -> String {
    let text = run(&format!("{subcommand} --help"), "").exits(0).out;
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_help_opens_with_the_summary_from_the_list_of_subcommands() {
    let list = help("--help");
    for name in
        ["solve", "check", "score", "describe", "split", "dedup", "rate", "explain", "generate", "bench"]
    {
        let help = help(name);
        let (summary, _) = help.split_once(" Usage:").unwrap();
        assert!(list.contains(&format!(" {name} {summary} ")), "{name}: {summary}");
    }
}

#[test]
fn the_help_of_generate_speaks_of_no_input() {
    let help = help("generate");
    assert!(help.contains("Make variants with these rules"), "{help}");
    for word in ["input", "record", "`any`"] {
        assert!(!help.contains(word), "{word} in {help}");
    }
}

#[test]
fn a_refusal_to_compare_by_class_names_the_flag_that_works() {
    let large = run("generate -n 2 --size 8 --seed 1", "").exits(0).out;
    let variants = run("generate -n 2 --rules diagonal --seed 1", "").exits(0).out;
    for puzzles in [large, variants] {
        for job in ["dedup", "split --seed 1"] {
            run(job, &puzzles).exits(2).says("pass --exact");
            run(&format!("{job} --exact"), &puzzles).exits(0);
        }
    }
}

#[test]
fn a_group_of_scores_has_no_count_of_written_rows() {
    let table = format!("puzzle,reply,model\n{EASY},{EASY_SOLVED},a\n{HARD},{HARD_SOLVED},b\n");
    run("score --group-by model", &table).exits(0).says("'a': 1 puzzle: 1 with a unique solution; 1 answer");
}

#[test]
fn shuffle_does_not_call_a_transformed_label_copied() {
    let table =
        format!("puzzle,solution,label,hint\n{EASY},{EASY_SOLVED},{EASY_SOLVED},r1c3 is a naked single\n");
    let ran = run("shuffle --seed 1", &table).exits(0).says("no longer fit: 'hint'\n");
    assert!(!ran.out.contains(EASY_SOLVED), "{ran:?}");
}

#[test]
fn describe_tells_missing_labels_from_wrong_ones() {
    let rows = format!("{EASY},{EASY_SOLVED}\n").repeat(5);
    let table = format!("puzzle,solution\n{rows}{HARD},{EASY_SOLVED}\n{HARD},\n{EASY},\n");
    let description = run("describe --sample 0", &table).exits(0).out;
    assert!(description.contains("labels     5 valid, 1 wrong, 2 missing or unreadable\n"), "{description}");
}

#[test]
fn a_request_that_is_out_of_reach_is_advised_only_on_its_own_options() {
    run("generate -n 1 --rules diagonal --clues 3 --seed 1", "")
        .exits(2)
        .says("ask for more clues, or other rules\n");
}

#[test]
fn labels_in_digits_beside_puzzles_in_letters_are_refused() {
    let letter = |cell: char| match cell.to_digit(10) {
        Some(digit @ 1..) => char::from(b'A' + digit as u8 - 1),
        _ => '.',
    };
    let puzzle: String = EASY.chars().map(letter).collect();
    let numbers: Vec<u32> = EASY_SOLVED.chars().filter_map(|cell| cell.to_digit(10)).collect();
    let table = format!("puzzle,solution\n{puzzle},{EASY_SOLVED}\n");
    let json = format!("{{\"puzzle\":\"{puzzle}\",\"solution\":{numbers:?}}}\n");
    for input in [table, json] {
        run("check", &input).exits(2).says("column 2 'solution' are written in digits");
        run("shuffle --seed 1", &input).exits(2).says("written in digits");
        run("solve", &input).exits(0);
    }
}

#[cfg(feature = "parquet")]
#[test]
fn a_column_of_128_bit_integers_is_not_called_corrupt() {
    use arrow_schema::{DataType, Field, Schema};

    let stream_with = |integers: DataType| {
        let schema = Schema::new(vec![Field::new("id", integers, true)]);
        arrow_ipc::writer::StreamWriter::try_new(Vec::new(), &schema).unwrap().into_inner().unwrap()
    };
    // The `arrow` crate cannot write this type. Two streams differ only in the byte that gives the width.
    let mut stream = stream_with(DataType::Int64);
    let width = stream.iter().zip(stream_with(DataType::Int32)).position(|(&a, b)| a != b).unwrap();
    stream[width] = 128;
    let folder = Folder::new();
    folder.write("in.arrows", stream);
    folder
        .run("solve in.arrows", "")
        .exits(2)
        .says("in.arrows: the Arrow file has a column of 128-bit integers");
}

/// Root may read any folder, so as root the command runs without that privilege.
#[cfg(target_os = "linux")]
#[test]
fn an_unreadable_folder_is_named_with_the_cause() {
    let folder = Folder::new();
    folder.write("data/locked/in.txt", EASY);
    let script = "chmod 000 data/locked; trap 'chmod 755 data/locked' EXIT
        if [ $(id -u) = 0 ]; then set -- setpriv --bounding-set=-all --inh-caps=-all; fi
        \"$@\" gridmill solve data";
    folder.bash(script).exits(2).says("data/locked: Permission denied");
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_that_has_found_nothing_shows_no_estimate() {
    let script = "TERM=xterm script -qec 'stty cols 120; \
        timeout --foreground 1 gridmill generate -n 1 --rating 11.9 --seed 1 -o out.txt' /dev/null || true";
    let screen = Folder::new().bash(script).out;
    assert!(screen.contains("0 puzzles"), "{screen}");
    assert!(!screen.contains("left"), "{screen}");
}

#[cfg(feature = "parquet")]
#[test]
fn progress_through_parquet_is_counted_in_the_bytes_of_the_file() {
    use gridmill::{Engine, Event, Input, StreamOptions, Task};

    let folder = Folder::new();
    folder.run("convert -o in.parquet", &format!("{EASY}\n").repeat(20_000)).exits(0);
    let length = folder.path("in.parquet").metadata().unwrap().len() as f64;
    let mut shares = Vec::new();
    let observe = |event: Event<'_>| {
        if let Event::Progress { counts, input_bytes, .. } = event {
            shares.push((input_bytes as f64 / length, counts.puzzles as f64 / 20_000.0));
        }
    };
    let input = Input::file(folder.path("in.parquet"));
    Engine::new().stream(&Task::default(), [input], Vec::new(), &StreamOptions::default(), observe).unwrap();
    assert!(shares.len() > 1);
    for (of_bytes, of_rows) in shares {
        assert!(of_bytes <= of_rows + 0.01, "{of_bytes} of the bytes, but {of_rows} of the rows");
        assert!(of_bytes >= of_rows - 0.25, "{of_bytes} of the bytes, but {of_rows} of the rows");
    }
}
