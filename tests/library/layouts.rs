//! Every layout gives the same records as its clean form, and damage spoils only its own record.

use gridmill::{Column, Format, Layout, StreamOptions};
use proptest::prelude::*;

use crate::puzzles::*;
use crate::{read, seeded, solve_to, solve_with};

fn joined(puzzle: &str, separator: &str) -> String {
    puzzle.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

fn rows(puzzle: &str, row: impl Fn(usize, &str) -> String) -> String {
    (0..9).map(|index| row(index, &puzzle[index * 9..][..9]) + "\n").collect()
}

fn zeros(puzzle: &str) -> String {
    puzzle.replace('.', "0")
}

/// As NumPy prints a 9x9 array.
fn matrix(puzzle: &str) -> String {
    let cells = zeros(puzzle).into_bytes();
    let rows: Vec<String> = cells.chunks(9).map(|row| joined(&String::from_utf8_lossy(row), " ")).collect();
    format!("[[{}]]", rows.join("]\n ["))
}

fn boxed(index: usize, row: &str) -> String {
    let rule = if index == 3 || index == 6 { "---+---+---\n" } else { "" };
    format!("{rule}{}|{}|{}", &row[..3], &row[3..6], &row[6..])
}

/// What stands above the records, and how each is written, given its number and solution.
type Writer = (&'static str, fn(usize, &str, &str) -> String);

const LINES_AND_TABLES: &[Writer] = &[
    ("", |_, puzzle, _| format!("{puzzle}\n")),
    ("# a comment, with \"a quote\n\n", |_, puzzle, _| format!("  {}  \n\n", zeros(puzzle))),
    ("Hard puzzles, 2024-01-01\n==========\n", |_, puzzle, _| format!("{puzzle} ED=9.8/1.5 \"name\n")),
    ("12\n", |_, puzzle, _| format!("{}\n", puzzle.replace('.', "_"))),
    ("", |number, puzzle, _| format!("{number} {}\n", puzzle.replace('.', "-"))),
    ("", |number, puzzle, _| {
        format!(
            "{:032x} {} 7.2\n",
            (number as u128 + 1).wrapping_mul(u128::MAX / 7),
            puzzle.replace('.', "x")
        )
    }),
    ("", |_, puzzle, solution| format!("{}:1:{solution}\n", puzzle.replace('.', "*"))),
    ("", |_, puzzle, solution| format!("{solution} {puzzle}\n")),
    ("", |_, puzzle, _| format!("{}\n", joined(&zeros(puzzle), " "))),
    ("", |_, puzzle, _| format!("[{}]\n", joined(&zeros(puzzle), ", "))),
    ("", |_, puzzle, _| format!("{{\"puzzle\": \"{puzzle}\"}}\n")),
    ("", |_, puzzle, _| {
        format!("{}.000000000000000000e+00\n", joined(&zeros(puzzle), ".000000000000000000e+00 "))
    }),
    ("", |_, puzzle, _| {
        format!("{}.000000000000000000e+00\n", joined(&zeros(puzzle), ".000000000000000000e+00,"))
    }),
    ("puzzle\n", |_, puzzle, _| format!("\"{puzzle}\"\n")),
    ("", |_, puzzle, solution| format!("{solution},{puzzle}\n")),
    ("Solution ; QUIZZES \n", |_, puzzle, solution| format!("{solution} ; {} \n;\n", zeros(puzzle))),
    (",question,answer\n", |number, puzzle, solution| format!("{number},{puzzle},{solution},\n")),
    ("Export,,\n,,\nid,clues,note\n", |number, puzzle, _| {
        format!("#{number},{puzzle},\"a, \"\"b\"\"\nc\"\n")
    }),
    ("sep=|\n\"a\"|\"b\"\n", |_, puzzle, solution| format!("\"{puzzle}\"|\"{solution}\"\n")),
    ("0\t1\n", |_, puzzle, solution| format!("=\"{}\"\t'{solution}\n", zeros(puzzle))),
    ("", |_, puzzle, _| format!("{}\n", joined(puzzle, ",").replace('.', ""))),
    ("", |number, puzzle, solution| {
        format!("{};{};{}\n", number + 10, joined(&zeros(puzzle), ";"), joined(solution, ";"))
    }),
    ("grid,rating\n", |_, puzzle, _| format!("\"[[{}]]\",1.5\n", joined(&zeros(puzzle), ", "))),
    (",puzzle,solution\n", |number, puzzle, solution| {
        format!("{number},\"{}\",\"{}\"\n", matrix(puzzle), matrix(solution))
    }),
];

const GRIDS: &[Writer] = &[
    ("", |_, puzzle, _| rows(&zeros(puzzle), |_, row| joined(row, " "))),
    ("", |_, puzzle, _| rows(&zeros(puzzle), |_, row| joined(row, ".0 ") + ".0")),
    ("3\n", |_, puzzle, _| rows(&zeros(puzzle), |_, row| row.into())),
    ("", |number, puzzle, _| format!("Grid {number:02}\n{}", rows(&zeros(puzzle), |_, row| row.into()))),
    ("[Puzzle]\n", |_, puzzle, _| rows(puzzle, boxed) + "\n"),
    ("", |_, puzzle, _| {
        rows(puzzle, |index, row| format!("{row}{}", if index % 3 == 2 { "\n" } else { "" }))
    }),
    ("", |_, puzzle, _| rows(puzzle, |_, row| format!("{row}\n"))),
    ("", |_, puzzle, _| rows(&puzzle.replace('.', "-"), |_, row| joined(row, " ")) + "\n"),
    ("", |_, puzzle, _| rows(&zeros(puzzle), |_, row| joined(row, ",") + ",") + ",,,,,,,,,\n"),
    ("", |_, puzzle, _| rows(puzzle, |_, row| joined(row, ",").replace('.', "")) + "\n"),
    ("", |_, puzzle, _| rows(puzzle, |_, row| joined(row, "\t").replace('.', ""))),
];

fn write((top, record): Writer, puzzles: &[String]) -> String {
    let solution = |puzzle| gridmill::solve(&grid(puzzle)).solution().unwrap().to_string();
    puzzles
        .iter()
        .enumerate()
        .fold(top.into(), |text, (number, puzzle)| text + &record(number, puzzle, &solution(puzzle)))
}

fn some_puzzles(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<String>> {
    let all: Vec<String> = dataset("minimal.txt").iter().map(ToString::to_string).collect();
    (0..10_000usize, count).prop_map(move |(first, count)| all[first..first + count].to_vec())
}

fn encode(text: &str, encoding: u8) -> Vec<u8> {
    let marked = format!("\u{FEFF}{text}");
    match encoding {
        0 => marked.into(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        3 => zstd::encode_all(text.as_bytes(), 1).unwrap(),
        _ => text.into(),
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_layout_reads_as_its_clean_form(
        puzzles in prop_oneof![4 => some_puzzles(1..20), 1 => some_puzzles(900..1000)],
        newline in prop::sample::select(&["\n", "\r\n", "\r"][..]),
        ends_in_newline: bool,
        encoding in 0..8u8,
    ) {
        for &writer in LINES_AND_TABLES.iter().chain(GRIDS) {
            let text = write(writer, &puzzles);
            let text = if ends_in_newline { &text } else { text.trim_end_matches('\n') }.replace('\n', newline);
            prop_assert!(read(encode(&text, encoding)) == puzzles, "{}", &text[..text.len().min(600)]);
        }
    }

    #[test]
    fn a_damaged_puzzle_keeps_its_place(puzzles in some_puzzles(4..12), victim in 0..4usize, cell in 10..70usize) {
        for &(top, record) in LINES_AND_TABLES {
            for damage in ["", "?", "77"] {
                let mut text = top.to_string();
                for (number, puzzle) in puzzles.iter().enumerate() {
                    let solution = gridmill::solve(&grid(puzzle)).solution().unwrap().to_string();
                    let damaged = format!("{}{damage}{}", &puzzle[..cell], &puzzle[cell + 1..]);
                    text += &record(number, if number == victim { &damaged } else { puzzle }, &solution);
                }
                let mut expected = puzzles.clone();
                expected[victim] = "malformed".into();
                prop_assert!(read(&text) == expected, "{text}");
            }
        }
    }

    #[test]
    fn a_bad_row_spoils_one_grid_or_stops_the_run(puzzles in some_puzzles(3..30), victim in 0..3usize, row in 0..9usize, damage in 0..3) {
        for gap in ["", "\n", "Grid\n"] {
            let mut text = String::new();
            for (number, puzzle) in puzzles.iter().enumerate() {
                text += gap;
                for (index, line) in rows(&zeros(puzzle), |_, row| joined(row, " ")).lines().enumerate() {
                    text += &match damage {
                        _ if (number, index) != (victim, row) => format!("{line}\n"),
                        0 => String::new(),
                        1 => format!("{}\n", &line[2..]),
                        _ => format!("{line}\n{line}\n"),
                    };
                }
            }
            if gap.is_empty() && damage != 1 {
                let error = solve_with(text.as_bytes(), &StreamOptions::default()).unwrap_err().to_string();
                prop_assert!(error.contains("a row is missing or extra"), "{error}");
                continue;
            }
            let mut expected = puzzles.clone();
            expected[victim] = "malformed".into();
            prop_assert_eq!(read(&text), expected, "{}", text);
        }
    }
}

/// Pieces of puzzles, punctuation and random bytes, in any order.
fn jumbles() -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        prop::collection::vec(any::<u8>(), 0..6),
        "[\n\r,;\t|\"# 0.x-]{1,12}".prop_map(String::into_bytes),
        prop::sample::select(&[EASY, EASY_SOLVED, "puzzle", "530070000\n", "\n"][..]).prop_map(Vec::from),
    ];
    prop::collection::vec(piece, 0..25).prop_map(|pieces| pieces.concat())
}

fn writing(format: Format) -> StreamOptions {
    let mut options = StreamOptions::default();
    options.write.format = Some(format);
    options
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn arbitrary_bytes_give_plain_messages_and_no_panic(bytes in jumbles()) {
        for format in [Format::Lines, Format::Csv, Format::Grid] {
            match solve_with(&bytes, &writing(format)) {
                Ok((_, messages)) => prop_assert!(!messages.concat().contains(char::is_control), "{messages:?}"),
                Err(error) => {
                    let message = error.to_string();
                    prop_assert!(message.starts_with("test"), "{message}");
                    prop_assert!(!message.contains(char::is_control), "{message:?}");
                }
            }
        }
    }

    /// The lines before the jumble fill the sample, so every line of it is a record, a comment or empty.
    #[test]
    fn arbitrary_bytes_give_one_line_for_each_record(bytes in jumbles()) {
        const LINES_BEFORE: usize = 900;
        let is_record = |line: &&[u8]| !line.trim_ascii().is_empty();
        // A line with a hash may be a comment, and bytes beyond printable ASCII may be padding.
        let is_plain = |byte: &u8| *byte != b'#' && (byte.is_ascii_graphic() || b" \t\r\n".contains(byte));
        let jumble: Vec<u8> = bytes.into_iter().filter(is_plain).filter(|byte| !b"])}`".contains(byte)).collect();
        let records = jumble.split(|byte| b"\r\n".contains(byte)).filter(is_record).count();
        let text = [format!("{EASY}\n").repeat(LINES_BEFORE).as_bytes(), &jumble, b"\n", HARD.as_bytes()].concat();

        let (output, messages) = solve_with(&text, &writing(Format::Lines)).unwrap();
        let output = String::from_utf8(output).unwrap();
        let lines: Vec<&str> = output.lines().collect();
        prop_assert_eq!(lines.len(), LINES_BEFORE + records + 1);
        prop_assert_eq!(lines.last(), Some(&HARD_SOLVED));
        prop_assert_eq!(lines.iter().filter(|&&line| line == "malformed").count(), messages.len());
    }
}

#[test]
fn a_table_passes_through_and_its_new_columns_line_up() {
    let input =
        format!("id;Solution;puzzle;note\r\n1;;{EASY};\"a;\r\nb\"\r\n2;;{HARD}\r\n3;;12;x;extra;\r\n");
    let expected = format!(
        "id;Solution;puzzle;note;gridmill_solution;status\n1;;{EASY};\"a;\r\nb\";{EASY_SOLVED};unique\n\
         2;;{HARD};;{HARD_SOLVED};unique\n3;;12;x;;malformed;extra\n"
    );
    assert_eq!(solve_to(None, input), expected);

    let latin1 = [b"caf\xE9,", EASY.as_bytes(), b"\n"].concat();
    assert!(solve_with(&latin1, &StreamOptions::default()).unwrap().0.starts_with(&latin1[..86]));
    assert_eq!(
        solve_to(Some(Format::Csv), format!("{EASY}\ta, b\n")),
        format!("{EASY},\"a, b\",{EASY_SOLVED},unique\n")
    );
    assert_eq!(solve_to(None, "puzzle,rating\n"), "puzzle,rating,solution,status\n");
}

#[test]
fn an_empty_field_is_no_blank_where_blanks_are_written() {
    assert_eq!(read(joined(&zeros(EASY), ",").replacen("7", "", 1)), ["malformed"]);
    assert_eq!(read(rows(&zeros(EASY), |_, row| joined(row, ",")).replacen("7", "", 1)), ["malformed"]);
}

#[test]
fn a_damaged_first_record_is_no_title_or_header() {
    assert_eq!(read(format!("530070000600195 easy\n{HARD} hard\n")), ["malformed", HARD]);
    assert_eq!(read(format!("1,N/A,27\n2,{HARD},21\n")), ["malformed", HARD]);
    let numbers: Vec<String> = (1..=81).map(|number| number.to_string()).collect();
    assert_eq!(read(format!("id,{}\n1,{}\n", numbers.join(","), joined(&zeros(HARD), ","))), [HARD]);
}

#[test]
fn a_spreadsheet_error_is_a_lost_value_and_no_comment() {
    let cells = joined(&zeros(HARD), ",");
    for error in ["#N/A", "#DIV/0!", "#NAME?", "#ЗНАЧ!"] {
        for (top, bad, good) in [
            ("", error.to_string(), HARD.to_string()),
            ("puzzle\n", error.to_string(), HARD.to_string()),
            ("", format!("{error},{EASY_SOLVED}"), format!("{HARD},{HARD_SOLVED}")),
            ("puzzle;rating\n", format!("{error};1"), format!("{HARD};2")),
            ("", format!("{error}{}", &cells[1..]), cells.clone()),
        ] {
            let text = format!("{top}{bad}\n{good}\n#Note!\n# WOW!\n{bad}\n{good}\n");
            assert_eq!(read(&text), ["malformed", HARD, "malformed", HARD], "{text}");
        }
    }
}

#[test]
fn a_line_stays_text_in_a_table() {
    let output = solve_to(Some(Format::Csv), format!("{}\n=1+\"2\",3\n", zeros(EASY)));
    assert_eq!(
        output,
        format!(
            "puzzle,solution,status\n{},{EASY_SOLVED},unique\n\"'=1+\"\"2\"\",3\",,malformed\n",
            zeros(EASY)
        )
    );
}

#[test]
fn a_solution_never_stands_in_for_its_puzzle() {
    assert_eq!(read(format!("puzzle,solution\n,{EASY_SOLVED}\n")), ["malformed"]);
    assert_eq!(read(format!("{},{EASY_SOLVED}\n", &EASY[1..])), ["malformed"]);
    assert_eq!(read(format!("oops,{EASY_SOLVED}\n{HARD},{HARD_SOLVED}\n")), ["malformed", HARD]);
    assert_eq!(read(format!("solution,puzzle\n{HARD_SOLVED},{EASY_SOLVED}\n")), [EASY_SOLVED]);
}

#[test]
fn grids_come_out_spaced_as_they_came() {
    for separator in [" ", "", ","] {
        let draw = |puzzle: &str| rows(&zeros(puzzle), |_, row| joined(row, separator));
        let expected = format!("{}\nunsolvable\n\n{}", draw(EASY_SOLVED), draw(HARD_SOLVED));
        let output = solve_to(None, [EASY, CONFLICTING, HARD].map(draw).concat());
        assert_eq!(output, expected);
        assert_eq!(read(output), [EASY_SOLVED, "malformed", HARD_SOLVED]);
    }
    assert_eq!(read(solve_to(Some(Format::Pretty), format!("{EASY}\n{HARD}\n"))), [EASY_SOLVED, HARD_SOLVED]);
}

#[test]
fn messages_give_the_first_line_of_the_record() {
    let messages = |text: String| solve_with(text.as_bytes(), &StreamOptions::default()).unwrap().1;
    assert_eq!(
        messages(format!("Title\r\n\r\n{EASY}\r\n# note\r\n{}\r\n", &EASY[2..])),
        ["5: expected 81 cells, found 79"]
    );
    assert_eq!(messages(format!("puzzle,note\n{EASY},\"a\nb\"\n,c\n")), ["4: the puzzle is missing"]);
    let grids = rows(EASY, boxed) + "\n" + &rows(HARD, boxed)[12..];
    assert_eq!(messages(grids), ["13: expected a grid of 9 rows, found 8"]);
    assert_eq!(messages(EASY.replace("195", "1\x1B5")), ["1: cell 14 is '\\x1b', not a digit or a blank"]);
}

#[test]
fn options_override_detection() {
    let solve = |text: String, change: fn(&mut StreamOptions)| {
        let mut options = StreamOptions::default();
        options.write.format = Some(Format::Lines);
        change(&mut options);
        String::from_utf8(solve_with(text.as_bytes(), &options).unwrap().0).unwrap()
    };
    let two_columns = || format!("a, B \n{EASY},{HARD}\n");
    let solved = format!("{HARD_SOLVED}\n");
    assert_eq!(solve(two_columns(), |options| options.read.column = Some(Column::Name("b".into()))), solved);
    assert_eq!(solve(two_columns(), |options| options.read.column = Some(Column::Number(2))), solved);
    assert_eq!(
        solve(format!("{HARD},{EASY}\n"), |options| options.read.layout = Some(Layout::Lines)),
        solved
    );
    assert_eq!(
        solve(format!("a~puzzle\n{EASY}~{HARD}\n"), |options| options.read.delimiter = Some(b'~')),
        solved
    );
    assert_eq!(
        solve("530070000\n".into(), |options| options.read.layout = Some(Layout::Grid)),
        "malformed\n"
    );
}

#[test]
fn an_input_with_no_records_gives_no_output() {
    for text in ["", "\n\n", "\u{FEFF}", "# nothing\n", "0\n"] {
        assert_eq!(solve_to(Some(Format::Csv), text), "", "{text:?}");
    }
}
