//! The parts of a notation that change no puzzle's cells: which way up the boxes are, and how large digits are written.

use gridmill_core::text::{Notation, words};
use gridmill_core::{Alphabet, Puzzle, Shape, Solver, Status};

use super::guess::Guess;
use crate::cells::Share;
use crate::record::ReadOptions;

/// So many puzzles are solved to tell which way up the boxes are.
const PUZZLES_FOR_BOXES: usize = 20;

/// With more dots than this for each zero, the dots are the blanks and the zeros are digits of another alphabet.
const DOTS_FOR_EACH_ZERO: usize = 8;

/// Completes the notation of the best guess.
pub(super) fn with_boxes_and_spelling(mut guess: Guess, texts: &[&[u8]], options: &ReadOptions) -> Guess {
    let mut forms = guess.notation.forms().to_vec();
    if options.shape.is_none() {
        let sound: Vec<&Puzzle> = guess.sound().collect();
        forms.iter_mut().for_each(|form| form.shape = likely_boxes(&sound, form.shape));
    }
    let may_have_letters =
        forms.iter().any(|form| form.side() > 9) || guess.alphabet.first_number().is_none();
    if options.alphabet.is_some() || !may_have_letters {
        guess.notation = Notation::new(forms, guess.alphabet).with_blank(guess.notation.blank);
        return guess;
    }
    let symbols = Symbols::count(texts, &guess.notation);
    guess.notation = Notation::new(forms, symbols.spell(guess.alphabet)).with_blank(guess.notation.blank);
    // Read as blanks, such zeros would be dropped in silence.
    if !guess.notation.is_mixed() && symbols.dots > DOTS_FOR_EACH_ZERO * symbols.zeros {
        guess.notation = guess.notation.without_blanks(b"0");
    }
    guess
}

/// The boxes for grids with the side of a shape. They are taller than wide if most of some puzzles have solutions with
/// such boxes, and fewer have with the usual ones.
pub(crate) fn likely_boxes(puzzles: &[&Puzzle], shape: Shape) -> Shape {
    let wide = if shape.box_rows() > shape.box_columns() { shape.transposed() } else { shape };
    let tall = wide.transposed();
    if tall == wide {
        return wide;
    }
    // An empty grid, such as a killer's, has solutions with any boxes.
    let is_evidence = |puzzle: &&&Puzzle| puzzle.shape().side() == wide.side() && puzzle.clues() > 0;
    let puzzles = || puzzles.iter().filter(is_evidence).take(PUZZLES_FOR_BOXES);
    let unsolvable = |shape: Shape| {
        let status = |puzzle: &&Puzzle| Solver::new().likely_status(&Puzzle::of_cells(shape, puzzle.cells()));
        puzzles().map(status).filter(|&status| status == Some(Status::Unsolvable)).count()
    };
    let unsolvable_as_tall = unsolvable(tall);
    let fits_tall = !Share::HALF.is_reached(unsolvable_as_tall, puzzles().count());
    if fits_tall && unsolvable_as_tall < unsolvable(wide) { tall } else { wide }
}

/// How often a sample writes its cells in each way.
#[derive(Default)]
struct Symbols {
    lower_case: usize,
    upper_case: usize,
    /// Words such as `12` and `12.0`.
    numbers: usize,
    dots: usize,
    zeros: usize,
}

impl Symbols {
    fn count(texts: &[&[u8]], notation: &Notation) -> Symbols {
        let mut symbols = Symbols::default();
        for word in texts.iter().flat_map(|text| words(text)) {
            symbols.numbers += usize::from(matches!(word, [b'1', b'0'..=b'9'] | [b'1', _, b'.', b'0']));
            if word.iter().any(|&byte| notation.value(byte).is_none()) {
                continue;
            }
            for &byte in word {
                match byte {
                    b'.' => symbols.dots += 1,
                    b'0' => symbols.zeros += 1,
                    b'a'..=b'z' if notation.is_digit(byte) => symbols.lower_case += 1,
                    b'A'..=b'Z' if notation.is_digit(byte) => symbols.upper_case += 1,
                    _ => {}
                }
            }
        }
        symbols
    }

    /// Makes an alphabet write its large digits in the way that is most common.
    fn spell(&self, alphabet: Alphabet) -> Alphabet {
        if self.numbers > self.lower_case + self.upper_case && alphabet.first_number().is_some() {
            alphabet.as_numbers(true)
        } else if self.lower_case > self.upper_case {
            alphabet.in_lower_case()
        } else {
            alphabet
        }
    }
}
