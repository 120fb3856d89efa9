//! Inputs that are refused as a whole, with their cause.

use std::io::{Cursor, Read, Write};

use gridmill::{Column, Engine, Input, StreamOptions, Task};

use crate::puzzles::*;
use crate::{read, solve_with};

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, cause: &str) {
    let message = solve_with(text.as_ref(), &StreamOptions::default()).unwrap_err().to_string();
    assert!(message.starts_with("test"), "{message}");
    assert!(message.contains(cause), "{message}");
}

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn other_kinds_of_file_are_named() {
    assert_refused("quizzes,solutions\n4.30021E+78,8.64371E+80\n", "test:2: a spreadsheet");
    assert_refused("4,30021E+78;8,64371E+80\n4,01001E+79;3,46179E+80\n", "spreadsheet");
    assert_refused(format!("4.30021E+78,{EASY_SOLVED}\n"), "spreadsheet");
    assert_refused(format!("{:0<81}\n", "530070000600195").repeat(3), "spreadsheet");
    assert_refused("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", "Git LFS");
    assert_refused([EASY, HARD, MANY].join(" "), "several puzzles");
    assert_refused(b"FEA1\0\0", "first version of Feather");
    assert_refused(zip(&[("xl/workbook.xml", b"")]), "xlsx");
    assert_refused(b"\x7FELF\x02\x01\0\0\n\0", "binary");
}

#[test]
fn lost_leading_zeros_are_named() {
    let text = format!(
        "{}\n{}\n",
        EASY.replace('.', "0"),
        AGAINST_BRUTE_FORCE.replace('.', "0").trim_start_matches('0')
    );
    let (_, messages) = solve_with(text.as_bytes(), &StreamOptions::default()).unwrap();
    assert_eq!(messages, ["2: expected 81 cells, found 67; a spreadsheet may have dropped leading zeros"]);
}

#[test]
fn a_doubtful_column_is_never_guessed() {
    assert_refused(
        format!("left,\x1Bright\n{EASY},{HARD}\n"),
        "ambiguous: the puzzles could be in any of 1 'left', 2 '\\u{1b}right'",
    );
    assert_refused(format!("id,solution\n1,{EASY_SOLVED}\n"), "no column holds puzzles");
    let mut options = StreamOptions::default();
    options.read.column = Some(Column::Number(3));
    let error = solve_with(format!("id,puzzle\n1,{EASY}\n").as_bytes(), &options).unwrap_err();
    assert_eq!(error.to_string(), "test: there is no column 3; the columns are 1 'id', 2 'puzzle'");
}

#[test]
fn broken_quotes_never_swallow_rows() {
    assert_refused(format!("puzzle,note\n{EASY},a\n{EASY},\"b\n{HARD},c\n"), "test:3: a quote opens here");
    assert_refused(
        format!("puzzle,note\n{EASY},a\n{EASY},\"b\n{HARD},\"c\"\n"),
        "test:3: a quote opens here",
    );
}

#[test]
fn an_endless_record_is_refused_without_reading_on() {
    let table = format!("puzzle,note\n{}{EASY},\"", format!("{EASY},a\n").repeat(2000));
    let grids = "530070000\n".repeat(9000);
    for (start, filler, line) in
        [(String::new(), b'1', 1), (format!("{EASY}\n"), b'1', 2), (table, b'\n', 2002), (grids, b'1', 9001)]
    {
        let input = Input::reader("test", start.as_bytes().chain(std::io::repeat(filler)));
        let error = Engine::new()
            .stream(&Task::default(), [input], std::io::sink(), &StreamOptions::default(), |_| {})
            .unwrap_err();
        assert!(
            error.to_string().starts_with(&format!("test:{line}: a record is longer than 1 MiB")),
            "{error}"
        );
    }
}

#[test]
fn archives_are_unwrapped() {
    let (easy, hard) = (format!("{EASY}\n"), format!("{HARD}\n"));
    assert_eq!(read([gzip(easy.as_bytes()), gzip(hard.as_bytes())].concat()), [EASY, HARD]);
    assert_eq!(
        read(zip(&[("README.md", b"Hello"), ("__MACOSX/._a", b"\0"), ("a.gz", &gzip(hard.as_bytes()))])),
        [HARD]
    );

    let both = zip(&[("train.csv", easy.as_bytes()), ("test.csv", hard.as_bytes())]);
    assert_refused(&both, "any of these: train.csv, test.csv");
    let mut options = StreamOptions::default();
    options.read.member = Some("test.csv".into());
    assert_eq!(solve_with(&both, &options).unwrap().0, format!("{HARD_SOLVED}\n").as_bytes());
}

#[test]
fn a_damaged_archive_is_never_a_short_success() {
    let text = std::fs::read(dataset_path("hard.txt")).unwrap();
    for archive in [gzip(&text), zip(&[("a.txt", &text)]), zstd::encode_all(&text[..], 1).unwrap()] {
        for length in [6, 100, archive.len() / 2, archive.len() - 1] {
            assert_refused(&archive[..length], "truncated or corrupt");
        }
    }
    for mut archive in [gzip(&text), zip(&[("a.txt", &text)])] {
        let middle = archive.len() / 2;
        archive[middle] ^= 1;
        assert_refused(archive, "truncated or corrupt");
    }
}
