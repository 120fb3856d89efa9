//! Text as people write it, and the archives that it comes in.

use std::io::{Read, Write};

use gridmill::{Engine, Input, Shuffle, StreamOptions, Task};

use crate::files::{drawn, each, rows, spelt, zip};
use crate::puzzles::*;
use crate::run::{assert_refusal, check, shuffle, solve};
use crate::{pairs, puzzles_of};

#[test]
fn grids_whose_blank_changes_further_down_are_malformed_and_no_titles() {
    for blank in ["-", "?", "o", "#", "·", "+", "e", " ", "-1"] {
        let text = each(&pairs(200), "\n", |number, pair| {
            drawn(&pair.puzzle, if number < 120 { "0" } else { blank }, " ")
        });
        let counts = solve(text).unwrap().stats.counts;
        assert_eq!(counts.unique, 120, "{blank}");
        // A row of nothing but such blanks is a rule or empty, so the rest need not divide into 80 grids.
        assert!((75..=80).contains(&counts.malformed), "{blank}: {counts:?}");
    }
}

#[test]
fn a_markdown_fence_is_no_record() {
    for body in [
        format!("{EASY}\n"),
        format!("id,puzzle\n1,{EASY}\n"),
        format!("{{\"puzzle\":\"{EASY}\"}}\n"),
        format!("{{\n\"a\": [\n\"{EASY}\"\n]}}\n"),
    ] {
        assert_eq!(solve(format!("```text\n{body}```\n")).unwrap().puzzles(), [EASY], "{body}");
    }
    assert_eq!(solve(format!("{HARD}\n```{EASY}```\n")).unwrap().puzzles(), [HARD, EASY]);
}

#[test]
fn one_stray_mark_is_no_blank() {
    for damaged in [EASY.replacen('.', "?", 1), EASY.replacen('5', "#", 1), EASY_SOLVED.replacen('4', "?", 1)]
    {
        assert_eq!(
            solve(format!("{damaged}\n{HARD_SOLVED}\n")).unwrap().puzzles(),
            ["malformed", HARD_SOLVED]
        );
    }
    assert_eq!(solve(format!("#{EASY}\n{HARD}\n")).unwrap().puzzles(), [HARD]);
}

#[test]
fn a_grid_without_its_solution_shifts_no_later_pair() {
    let pairs = pairs(2000);
    let text = each(&pairs, "\n", |number, pair| match number {
        700 => drawn(&pair.puzzle, ".", " "),
        _ => drawn(&pair.puzzle, ".", " ") + "\n" + &drawn(&pair.solution, ".", " "),
    });
    assert_eq!(solve(&text).unwrap().puzzles(), puzzles_of(&pairs));
    assert_eq!(check(&text).unwrap().puzzles(), [pairs[700].puzzle.clone()]);
}

#[test]
fn only_the_puzzle_section_of_an_sdk_file_is_read() {
    let sections = |puzzle, state| {
        format!(
            "[Puzzle]\n{}[State]\n{}[PencilMarks]\n12,3,,,456\n",
            drawn(puzzle, ".", ""),
            drawn(state, ".", "")
        )
    };
    let text = format!("#A Someone\n{}{}", sections(EASY, TWO_WAYS), sections(HARD, HARD_SOLVED));
    assert_eq!(solve(text).unwrap().puzzles(), [EASY, HARD]);
}

#[test]
fn a_lost_value_among_titled_lines_is_no_title() {
    let text = each(&pairs(300), "", |number, pair| {
        format!("Grid {number}\n{}\n", if number == 250 { "N/A" } else { &pair.puzzle })
    });
    assert_eq!(solve(text).unwrap().puzzles()[250], "malformed");
}

#[test]
fn sparse_puzzles_are_not_taken_for_rounded_numbers() {
    for clues in [12, 15] {
        let text = each(&pairs(30), "\n", |_, pair| format!("{:0<81}", &pair.solution[..clues]));
        assert_eq!(solve(text).unwrap().stats.counts.multiple, 30);
    }
}

#[test]
fn grids_between_bars_are_written_so_that_they_read_back() {
    let barred = rows(EASY, |_, row| format!("|{}|\n", spelt(row, " ", "|"))).concat();
    let as_lines = shuffle(EASY).unwrap();
    assert_eq!(solve(shuffle(barred).unwrap().output).unwrap().puzzles(), [as_lines.text().trim()]);
}

#[test]
fn a_file_that_shrinks_is_an_error() {
    for record in [drawn(EASY, "0", " ") + "\n", format!("{EASY}\n")] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, record.repeat(20_000)).unwrap();
        let shrink = |_: gridmill::Event<'_>| file.as_file().set_len(record.len() as u64 * 10_000).unwrap();
        let result = Engine::new().with_threads(1).stream(
            &Task::default(),
            [Input::file(file.path())],
            std::io::sink(),
            &StreamOptions::default(),
            shrink,
        );
        assert!(result.unwrap_err().to_string().contains("shrank"));
    }
}

#[test]
fn archives_are_read_as_other_tools_write_them() {
    let text = format!("{EASY}\n{HARD}\n");
    let all = |mut reader: Box<dyn Read + '_>| {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).unwrap();
        bytes
    };
    let xz = all(Box::new(liblzma::read::XzEncoder::new(text.as_bytes(), 1)));
    let bzip2 = all(Box::new(bzip2::read::BzEncoder::new(text.as_bytes(), bzip2::Compression::fast())));
    let gzip = all(Box::new(flate2::read::GzEncoder::new(text.as_bytes(), flate2::Compression::fast())));
    let mut long = zstd::Encoder::new(Vec::new(), 1).unwrap();
    long.window_log(30).unwrap();
    long.write_all(text.as_bytes()).unwrap();
    for archive in [xz, bzip2, [gzip, vec![0; 9]].concat(), long.finish().unwrap()] {
        assert_eq!(solve(archive.repeat(2)).unwrap().puzzles(), [EASY, HARD, EASY, HARD]);
        assert_refusal(solve(&archive[..archive.len() - 20]), "truncated or corrupt");
    }
    assert_eq!(solve(zip(&[("xl/puzzles.txt", text.as_bytes())])).unwrap().puzzles(), [EASY, HARD]);
}

#[test]
fn quoted_fields_are_read_whatever_they_hold() {
    let notes = ["plain", "", "a, b", "two\nlines", "\"\"quoted\"\"", "# no comment"];
    let body = each(&pairs(60), "", |number, pair| {
        format!("\"{}\",\"{}\",\"{}\"\n", notes[number % notes.len()], pair.puzzle, pair.solution)
    });
    let table = format!("note,puzzle,solution\n{body}\"last\",\"{}\",\"\"\n", &EASY[1..]);
    let ran = solve(&table).unwrap();
    assert_eq!(ran.puzzles()[..60], puzzles_of(&pairs(60)));
    assert_eq!(ran.messages, ["72: expected 81 cells, found 80"]);
    assert_eq!(check(&table).unwrap().stats.counts.failed, 1);
}

#[test]
fn a_row_of_single_cells_needs_every_delimiter() {
    let cells = |grid: &str| spelt(grid, "0", ",");
    let good = format!("{},{}\n", cells(EASY), cells(EASY_SOLVED));
    let mut bad: Vec<String> =
        (1..161).step_by(2).map(|comma| format!("{}1{}", &good[..comma], &good[comma + 1..])).collect();
    bad.push(format!("\"{}\",{}\n", cells(EASY), cells(EASY_SOLVED)));
    let table = good.repeat(200) + &bad.concat() + &good;
    let counts = check(table).unwrap().stats.counts;
    assert_eq!((counts.unique, counts.malformed, counts.failed), (201, 81, 81));
}

#[test]
fn a_shuffle_moves_only_the_cells_of_a_quoted_grid_or_a_list() {
    let shuffled = Shuffle::new(0, 0, 0).apply(&grid(EASY)).to_string();
    for (start, between, end) in [("\"", "", "\""), (" '", "", "' "), ("\"[", ", ", "]\""), ("", " ", "")] {
        for blank in [".", "0"] {
            let table = |grid: &str| format!("id,puzzle\n1,{start}{}{end}\n", spelt(grid, blank, between));
            assert_eq!(shuffle(table(EASY)).unwrap().text(), table(&shuffled));
        }
    }
}

#[test]
fn a_line_with_an_answer_may_have_remarks_but_no_third_grid() {
    let lines = [
        format!("{EASY}:1:{EASY_SOLVED}"),
        format!("{EASY} {HARD_SOLVED}"),
        format!("{EASY} {HARD} {EASY_SOLVED}"),
        format!("{EASY}7 {EASY_SOLVED}"),
    ];
    let text = format!("{EASY} {EASY_SOLVED}\n").repeat(20) + &lines.join("\n");
    let counts = check(text).unwrap().stats.counts;
    assert_eq!((counts.unique, counts.malformed, counts.failed), (22, 2, 3));
}

#[test]
fn a_cell_may_have_an_exponent_and_no_decimals() {
    for between in [",", ";", " "] {
        let row = |exponent: &str| spelt(EASY, "0", &format!("{exponent}{between}")) + exponent + "\n";
        let ran = solve([row("E+00"), row("e+00"), row("E+00"), row("E+01")].concat()).unwrap();
        assert_eq!(ran.puzzles(), [EASY, EASY, EASY, "malformed"], "{between}");
    }
}
