//! A case for each rule that guesses a notation.

use std::cell::Cell;

use gridmill_core::grid::Form;
use gridmill_core::text::{Mark, Notation};
use gridmill_core::{Puzzle, Shape};

use super::{Trial, guess_notation};
use crate::record::ReadOptions;

const PUZZLE: &str = "..43..2.9..5..9..1.7..6..43..6..2.8719...74...5..83...6.....1.5..35.869..4291.3..";
const TINY: &str = "1..4..1..3..4..3";

fn read(texts: &[&[u8]], notation: &Notation) -> Trial {
    Trial { puzzles: texts.iter().filter_map(|text| notation.whole(text)).collect(), records: texts.len() }
}

fn guess_with(texts: &[&str], options: &ReadOptions) -> Option<Notation> {
    let texts: Vec<&[u8]> = texts.iter().map(|text| text.as_bytes()).collect();
    guess_notation(&texts, options, |notation| read(&texts, notation)).map(|guess| guess.notation)
}

fn guess(texts: &[&str]) -> Option<Notation> {
    guess_with(texts, &ReadOptions::default())
}

/// A 16x16 puzzle of which only the first cells are given.
fn large(start: &str) -> String {
    format!("{start:.<256}")
}

#[test]
fn classic_puzzles_are_read_only_once() {
    let texts = [PUZZLE.as_bytes()];
    let trials = Cell::new(0);
    guess_notation(&texts, &ReadOptions::default(), |notation| {
        trials.set(trials.get() + 1);
        read(&texts, notation)
    });
    assert_eq!(trials.get(), 1);
}

#[test]
fn another_size_must_explain_half_the_records() {
    assert_eq!(guess(&[TINY, "a"]).unwrap().forms(), [Form::TINY]);
    assert_eq!(guess(&[TINY, "a", "b"]), None);
    assert_eq!(guess(&[PUZZLE, "a", "b"]).unwrap().forms(), [Form::CLASSIC]);
}

#[test]
fn sizes_are_mixed_from_two_puzzles_of_another_size() {
    assert!(!guess(&[PUZZLE, PUZZLE, PUZZLE, TINY]).unwrap().is_mixed());
    assert!(guess(&[PUZZLE, PUZZLE, PUZZLE, TINY, TINY]).unwrap().is_mixed());
}

#[test]
fn a_grid_full_of_conflicts_counts_only_as_a_wrong_answer() {
    let judging = ReadOptions { expects_wrong_answers: true, ..ReadOptions::default() };
    assert_eq!(guess(&["4444333322224444"]), None);
    assert!(guess_with(&["4444333322224444"], &judging).is_some());
    assert_eq!(guess_with(&["44..33..22......"], &judging), None);
}

#[test]
fn one_hot_flags_are_no_grid() {
    assert_eq!(guess(&[&format!("{:0<64}", "1")]), None);
}

#[test]
fn a_mark_in_a_single_cell_is_damage_and_no_blank() {
    assert_eq!(guess(&[&PUZZLE.replace('.', "?")]).unwrap().blank, Some(Mark::new(b"?")));
    assert_eq!(guess(&[&PUZZLE.replace('.', " ")]).unwrap().blank, Some(Mark::SPACE));
    assert_eq!(guess(&["123434122143432?"]), None);
}

#[test]
fn a_digit_that_is_too_large_is_no_blank() {
    assert_eq!(guess(&[&TINY.replace('.', "7")]), None);
}

#[test]
fn a_zero_is_a_digit_only_in_other_sizes() {
    assert_eq!(guess(&[&large("0123456789ABCDEF")]).unwrap().value(b'0'), Some(1));
    assert_eq!(guess(&[&PUZZLE.replace('9', "0")]).unwrap().value(b'0'), Some(0));
}

#[test]
fn letters_are_tried_if_digits_find_nothing() {
    assert_eq!(guess(&["A..D..A..C..D..C"]).unwrap().value(b'D'), Some(4));
}

#[test]
fn large_digits_are_written_as_the_sample_writes_them() {
    assert_eq!(guess(&[&large("123456789abcdefg")]).unwrap().symbol(16), b'g');
    let numbers = guess(&[&format!("16 12{}", " .".repeat(254))]).unwrap();
    assert!(numbers.writes_numbers(numbers.form().shape));
}

#[test]
fn a_few_zeros_among_dots_are_no_blanks() {
    let puzzle = large("123456789ABCDEFG");
    assert_eq!(guess(&[&puzzle]).unwrap().value(b'0'), None);
    assert_eq!(guess(&[&puzzle.replace('.', "0")]).unwrap().value(b'0'), Some(0));
}

#[test]
fn boxes_are_tall_if_only_those_give_solutions() {
    let wide = Shape::of_side(6).unwrap();
    let shape_of = |text| guess(&[text]).unwrap().form().shape;
    assert_eq!(shape_of("12345645612323156456423131264564531."), wide);
    assert_eq!(shape_of("14253625361436142541526352634163415."), wide.transposed());
}

#[test]
fn pencil_marks_need_several_open_cells() {
    let kept = |open_cells: usize| {
        let puzzle =
            Puzzle::from_marks(std::array::from_fn(|cell| if cell < open_cells { 0b11 } else { 0b1 }));
        let mut trial = Trial { puzzles: vec![puzzle], records: 1 };
        trial.keep_puzzles_of(&Notation::new(vec![Form::MARKS], Notation::default().alphabet));
        trial.puzzles.len()
    };
    assert_eq!(kept(3), 0);
    assert_eq!(kept(4), 1);
}
