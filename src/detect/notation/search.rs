//! Trying sizes, alphabets and blanks on a sample, the likeliest first.

use std::cell::OnceCell;
use std::cmp::Reverse;

use gridmill_core::grid::Form;
use gridmill_core::text::{Mark, Notation};
use gridmill_core::{Alphabet, Puzzle, Shape};

use super::guess::{Guess, Trial};
use super::spelling::with_boxes_and_spelling;
use crate::cells::{is_half_or_more, likeliest_blank};
use crate::record::ReadOptions;

/// An unusual blank is looked for in so many bytes of each text.
const BYTES_FOR_BLANK: usize = 8 << 10;

/// So many puzzles of other sizes make an input mixed. A single one may be damaged.
const FEWEST_OF_OTHER_SIZES: usize = 2;

/// A mark is a puzzle's blank if it stands in so many cells. In a single cell, it is likelier to be damage.
const FEWEST_BLANKS: usize = 2;

/// The notation that makes the most sense of some texts, if any does. `read` reads them in a given one.
pub(crate) fn guess_notation(
    texts: &[&[u8]],
    options: &ReadOptions,
    read: impl Fn(&Notation) -> Trial,
) -> Option<Guess> {
    let guesser = Guesser { texts, options, read: &read, likeliest_blank: OnceCell::new() };
    let best = if options.any_size { guesser.in_any_size() } else { guesser.in_best_size() }?;
    Some(with_boxes_and_spelling(best, texts, options))
}

struct Guesser<'a> {
    texts: &'a [&'a [u8]],
    options: &'a ReadOptions,
    read: &'a dyn Fn(&Notation) -> Trial,
    /// It is looked for only if the usual blanks do not fit.
    likeliest_blank: OnceCell<Option<Mark>>,
}

impl Guesser<'_> {
    fn in_any_size(&self) -> Option<Guess> {
        let mut guess = self.in_best_alphabet(&self.options.mixed_sizes());
        // Large grids in letters have an alphabet of their own, so they cannot be mixed with others.
        if !guess.explains_all() {
            let large = self.options.large_sizes().map(|form| self.in_best_alphabet(&[form]));
            guess = large.filter(|large| !large.is_large_without_large_digits()).fold(guess, better);
        }
        if guess.puzzles().is_empty() { None } else { Some(guess) }
    }

    fn in_best_size(&self) -> Option<Guess> {
        let named_shape = self.options.named_shape();
        let mut forms = match named_shape {
            Some(shape) => vec![Form::plain(shape)],
            None => self.options.every_size().into_iter().chain(self.options.large_sizes()).collect(),
        };
        if forms[0].is_classic() {
            forms.push(Form::MARKS);
        }
        let mut guesses = Vec::new();
        for form in forms {
            let guess = self.in_best_alphabet(&[form]);
            if form.is_classic() && guess.explains_all() {
                return Some(guess);
            }
            let may_be_smaller_grids = named_shape.is_none() && guess.is_large_without_large_digits();
            if !guess.puzzles().is_empty() && !may_be_smaller_grids {
                guesses.push(guess);
            }
        }
        guesses.sort_by_key(|guess| Reverse(guess.score));
        if named_shape.is_some() {
            return guesses.into_iter().next();
        }
        let mixed = self.in_mixed_sizes(guesses.first());
        mixed.into_iter().chain(guesses).find(|guess| guess.is_believable(self.options))
    }

    /// The guess that sizes are mixed, if it finds clearly more puzzles than any one size does.
    fn in_mixed_sizes(&self, best: Option<&Guess>) -> Option<Guess> {
        if best.is_some_and(Guess::explains_all) {
            return None;
        }
        let alphabet = best.map(|best| best.alphabet).or(self.options.alphabet);
        let mixed = self.with_best_blank(&self.options.every_size(), alphabet.unwrap_or(Alphabet::FROM_ONE));
        let sides = sides_of_real_puzzles(&mixed);
        let of_one_size =
            Shape::usual().map(|shape| sides.iter().filter(|&&side| side == shape.side()).count());
        let of_best_guess = best.map_or(0, |best| sides_of_real_puzzles(best).len());
        let most_of_one_size = of_one_size.fold(of_best_guess, usize::max);
        (sides.len() >= most_of_one_size + FEWEST_OF_OTHER_SIZES).then_some(mixed)
    }

    fn in_best_alphabet(&self, forms: &[Form]) -> Guess {
        let mut best = self.with_best_blank(forms, self.options.alphabet.unwrap_or(Alphabet::FROM_ONE));
        if self.options.alphabet.is_some() || forms[0].has_marks {
            return best;
        }
        // In a 9x9 grid, a zero is a blank unless the user says otherwise.
        if forms[0].side() != 9 {
            best = better(best, self.with_best_blank(forms, Alphabet::FROM_ZERO));
        }
        if forms[0].shape.is_large() {
            let long = [Alphabet::LONG_FROM_ONE, Alphabet::LONG_LETTERS];
            let fitting = long.into_iter().filter(|alphabet| alphabet.check_side(forms[0].side()).is_ok());
            return fitting.map(|alphabet| self.with_best_blank(forms, alphabet)).fold(best, better);
        }
        if best.puzzles().is_empty() {
            best = better(best, self.with_best_blank(forms, Alphabet::LETTERS));
        }
        best
    }

    fn with_best_blank(&self, forms: &[Form], alphabet: Alphabet) -> Guess {
        let usual = Notation::new(forms.to_vec(), alphabet);
        let trial = self.read_in(&usual);
        match self.with_unusual_blank(&usual, &trial) {
            Some(notation) => {
                let trial = self.read_in(&notation);
                Guess::new(notation, alphabet, trial)
            }
            None => Guess::new(usual, alphabet, trial),
        }
    }

    /// An unusual mark is the blank if more puzzles have it for all their blanks than have the usual ones.
    fn with_unusual_blank(&self, usual: &Notation, trial: &Trial) -> Option<Notation> {
        let with_usual_blanks = trial.count(|puzzle| !puzzle.is_full());
        if is_half_or_more(with_usual_blanks, trial.records) {
            return None;
        }
        let has_blanks = |puzzle: &Puzzle| puzzle.clues() + FEWEST_BLANKS <= puzzle.cells().len();
        let likeliest = self.likeliest_blank().filter(|mark| may_be_new_blank(mark, usual));
        for mark in likeliest.into_iter().chain([Mark::SPACE]) {
            let notation = usual.clone().with_blank(Some(mark));
            if self.read_in(&notation.clone().without_usual_blanks()).count(has_blanks) > with_usual_blanks {
                return Some(notation);
            }
        }
        None
    }

    fn likeliest_blank(&self) -> Option<Mark> {
        *self.likeliest_blank.get_or_init(|| {
            let starts: Vec<&[u8]> =
                self.texts.iter().map(|text| &text[..text.len().min(BYTES_FOR_BLANK)]).collect();
            likeliest_blank(&starts)
        })
    }

    fn read_in(&self, notation: &Notation) -> Trial {
        let mut trial = (self.read)(notation);
        trial.keep_puzzles_of(notation);
        trial
    }
}

/// The guess with the higher score, or the first if the scores are equal.
fn better(first: Guess, second: Guess) -> Guess {
    if second.score > first.score { second } else { first }
}

/// The side of each puzzle that is sound and has clues.
fn sides_of_real_puzzles(guess: &Guess) -> Vec<usize> {
    guess.sound().filter(|puzzle| puzzle.clues() > 0).map(|puzzle| puzzle.shape().side()).collect()
}

/// Whether a mark has no meaning yet. As a blank, a digit of another alphabet would be dropped in silence.
fn may_be_new_blank(mark: &Mark, notation: &Notation) -> bool {
    let &[byte] = mark.as_bytes() else { return true };
    let radix = notation.form().side().clamp(9, 35) as u32 + 1;
    notation.value(byte).is_none() && !char::from(byte).is_digit(radix)
}
