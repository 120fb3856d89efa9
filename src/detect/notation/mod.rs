//! Deciding the size, boxes, alphabet and blank of some texts, by reading them in each way that might fit.

use std::cell::LazyCell;

use gridmill_core::grid::relations::has_conflict_in_lines;
use gridmill_core::grid::{CELLS, Form};
use gridmill_core::text::{Mark, Notation, words};
use gridmill_core::{Alphabet, Puzzle, Shape, Solver, Status};

use crate::cells::likeliest_blank;
use crate::record::options::ReadOptions;

/// The puzzles that are solved to tell which way up the boxes are.
const PUZZLES_FOR_BOXES: usize = 20;

/// The bytes of each text in which an unusual blank is looked for.
const MARK_SAMPLE: usize = 8 << 10;

/// One puzzle of another size may be a damaged one. So many make an input mixed.
const FEWEST_OF_OTHER_SIZES: usize = 2;

/// With fewer cells that have several candidates, a grid is a plain one that is damaged.
const FEWEST_OPEN_CELLS: usize = 4;

/// What reading a sample in one notation gives.
#[derive(Clone, Default)]
pub(crate) struct Trial {
    /// At most one from each record.
    pub puzzles: Vec<Puzzle>,
    pub records: usize,
}

#[derive(Clone)]
pub(crate) struct Guess {
    pub notation: Notation,
    /// The alphabet before it was cut to size.
    alphabet: Alphabet,
    trial: Trial,
    /// The clues that make sense, and then the cells that are readable at all.
    pub score: (usize, usize),
}

impl Guess {
    fn new(notation: Notation, alphabet: Alphabet, mut trial: Trial) -> Guess {
        let open_cells = |marks: &[u16; CELLS]| marks.iter().filter(|set| !set.is_power_of_two()).count();
        trial.puzzles.retain(|puzzle| {
            let is_damaged =
                puzzle.marks().is_some_and(|marks| (1..FEWEST_OPEN_CELLS).contains(&open_cells(marks)));
            notation.forms().contains(&puzzle.form()) && !is_damaged
        });
        let mut guess = Guess { notation, alphabet, trial, score: (0, 0) };
        let clues = guess.sound().map(|puzzle| puzzle.marks().map_or(puzzle.clues(), |_| CELLS)).sum();
        guess.score = (clues, guess.trial.puzzles.iter().map(|puzzle| puzzle.cells().len()).sum());
        guess
    }

    pub fn puzzles(&self) -> &[Puzzle] {
        &self.trial.puzzles
    }

    /// Those without a conflict, wherever the boxes are.
    fn sound(&self) -> impl Iterator<Item = &Puzzle> {
        self.puzzles().iter().filter(|puzzle| !has_conflict_in_lines(puzzle.shape(), puzzle.cells()))
    }

    fn count(&self, test: impl Fn(&Puzzle) -> bool) -> usize {
        self.puzzles().iter().filter(|puzzle| test(puzzle)).count()
    }

    fn explains_all(&self) -> bool {
        self.puzzles().len() >= self.trial.records.max(1) && self.sound().count() * 2 >= self.trial.records
    }

    /// Ids, times and one-hot cells can have the length of a grid, so any size but 9x9 must explain most records.
    fn is_believable(&self, options: &ReadOptions) -> bool {
        let is_zero_or_one = |&digit: &u8| digit == 0 || self.notation.number_of(digit) <= 1;
        // The one-hot cells of a 4x4 puzzle are as many as an 8x8 one has, and may be too few for a conflict.
        let is_flags = |puzzle: &Puzzle| {
            puzzle.clues() > 0
                && puzzle.cells().iter().all(is_zero_or_one)
                && (puzzle.shape().side() == 8 || puzzle.has_conflict())
        };
        let readable = self.count(|puzzle| !is_flags(puzzle));
        self.notation.forms() == [Form::CLASSIC]
            || (readable * 2 >= self.trial.records.max(1) && self.has_plausible_grid(options))
    }

    /// A text of the right length can be read as a grid by chance, but then it is full of conflicts. So are a weak
    /// model's answers, which differ from puzzles in having few blanks.
    fn has_plausible_grid(&self, options: &ReadOptions) -> bool {
        let is_answer = |puzzle: &Puzzle| puzzle.clues() * 4 >= puzzle.cells().len() * 3;
        self.notation.forms() == [Form::MARKS]
            || self.sound().next().is_some()
            || (options.expects_wrong_answers && self.puzzles().iter().any(is_answer))
    }
}

/// The notation that makes the most sense of some texts, if any does. `read` reads them in a given one.
pub(crate) fn guess_notation(
    texts: &[&[u8]],
    options: &ReadOptions,
    read: impl Fn(&Notation) -> Trial,
) -> Option<Guess> {
    let mark = LazyCell::new(|| {
        likeliest_blank(&Vec::from_iter(texts.iter().map(|text| &text[..text.len().min(MARK_SAMPLE)])))
    });
    let attempt = |forms: &[Form], alphabet: Alphabet| with_best_blank(forms, alphabet, || *mark, &read);
    let in_best_alphabet = |forms: &[Form]| {
        let mut best = attempt(forms, options.alphabet.unwrap_or(Alphabet::FROM_ONE));
        for alphabet in [Alphabet::FROM_ZERO, Alphabet::LETTERS] {
            // In a 9x9 grid, a zero is a blank unless the user says otherwise.
            let is_possible =
                if alphabet == Alphabet::LETTERS { best.puzzles().is_empty() } else { forms[0].side() != 9 };
            if is_possible && options.alphabet.is_none() && !forms[0].has_marks {
                let other = attempt(forms, alphabet);
                best = if other.score > best.score { other } else { best };
            }
        }
        best
    };
    if options.any_size {
        let guess = in_best_alphabet(&options.every_size());
        return (!guess.puzzles().is_empty()).then(|| finished(guess, texts, options));
    }

    let mut forms =
        options.named_shape().map_or_else(|| options.every_size(), |shape| vec![Form::plain(shape)]);
    if forms[0].is_classic() {
        forms.push(Form::MARKS);
    }
    let mut guesses = Vec::new();
    for form in forms {
        let guess = in_best_alphabet(&[form]);
        if form.is_classic() && guess.explains_all() {
            return Some(finished(guess, texts, options));
        }
        guesses.push(guess);
    }
    guesses.retain(|guess| !guess.puzzles().is_empty());
    guesses.sort_by_key(|guess| std::cmp::Reverse(guess.score));
    if options.named_shape().is_none() && !guesses.first().is_some_and(Guess::explains_all) {
        let alphabet = guesses.first().map(|best| best.alphabet).or(options.alphabet);
        let mixed = attempt(&options.every_size(), alphabet.unwrap_or(Alphabet::FROM_ONE));
        let proper = |guess: &Guess| {
            guess.sound().filter(|puzzle| puzzle.clues() > 0).map(Puzzle::shape).collect::<Vec<Shape>>()
        };
        let shapes = proper(&mixed);
        let of_one_size =
            Shape::usual().map(|usual| shapes.iter().filter(|shape| shape.side() == usual.side()).count());
        if of_one_size
            .chain(guesses.first().map(|best| proper(best).len()))
            .all(|most| shapes.len() >= most + FEWEST_OF_OTHER_SIZES)
        {
            guesses.insert(0, mixed);
        }
    }
    let best =
        guesses.into_iter().find(|guess| guess.is_believable(options) || options.named_shape().is_some())?;
    Some(finished(best, texts, options))
}

/// An unusual mark is the blank if more puzzles have it for all their blanks than have the usual ones.
fn with_best_blank(
    forms: &[Form],
    alphabet: Alphabet,
    likeliest: impl Fn() -> Option<Mark>,
    read: &impl Fn(&Notation) -> Trial,
) -> Guess {
    let attempt = |notation: Notation| {
        let trial = read(&notation);
        Guess::new(notation, alphabet, trial)
    };
    let usual = attempt(Notation::new(forms.to_vec(), alphabet));
    let with_usual_blanks = usual.count(|puzzle| !puzzle.is_full());
    if with_usual_blanks * 2 >= usual.trial.records.max(1) {
        return usual;
    }
    // A digit of another alphabet would be dropped in silence.
    let is_no_cell = |mark: &Mark| match *mark.as_bytes() {
        [byte] => {
            usual.notation.value(byte).is_none()
                && !char::from(byte).is_digit(forms[0].side().max(9) as u32 + 1)
        }
        _ => true,
    };
    for mark in likeliest().filter(is_no_cell).into_iter().chain([Mark::SPACE]) {
        let notation = usual.notation.clone().with_blank(Some(mark));
        // A mark that stands in a single cell is likelier to be damage.
        let has_blanks = |puzzle: &Puzzle| puzzle.clues() + 1 < puzzle.cells().len();
        if attempt(notation.clone().without_usual_blanks()).count(has_blanks) > with_usual_blanks {
            return attempt(notation);
        }
    }
    usual
}

/// Settles what changes no puzzle's cells: which way up the boxes are, and how large digits are written.
fn finished(guess: Guess, texts: &[&[u8]], options: &ReadOptions) -> Guess {
    let upright = |&form: &Form| match options.shape {
        None if has_tall_boxes(&guess, form.shape) => Form::plain(form.shape.transposed()),
        _ => form,
    };
    let forms: Vec<Form> = guess.notation.forms().iter().map(upright).collect();
    let has_letters_or_numbers =
        forms.iter().any(|form| form.side() > 9) || guess.alphabet.first_number().is_none();
    if options.alphabet.is_some() || !has_letters_or_numbers {
        return Guess {
            notation: Notation::new(forms, guess.alphabet).with_blank(guess.notation.blank),
            ..guess
        };
    }
    let is_cells = |word: &&[u8]| word.iter().all(|&byte| guess.notation.value(byte).is_some());
    let all_words = || texts.iter().flat_map(|text| words(text));
    let count = |test: &dyn Fn(u8) -> bool| {
        all_words().filter(is_cells).flatten().filter(|&&byte| test(byte)).count()
    };
    let lower = count(&|byte| byte.is_ascii_lowercase() && guess.notation.is_digit(byte));
    let upper = count(&|byte| byte.is_ascii_uppercase() && guess.notation.is_digit(byte));
    let numbers =
        all_words().filter(|word| matches!(word, [b'1', b'0'..=b'9'] | [b'1', _, b'.', b'0'])).count();
    let alphabet = match guess.alphabet {
        alphabet if numbers > lower + upper && alphabet.first_number().is_some() => alphabet.as_numbers(true),
        alphabet if lower > upper => alphabet.in_lower_case(),
        alphabet => alphabet,
    };
    let mut notation = Notation::new(forms, alphabet).with_blank(guess.notation.blank);
    // A few zeros among dots are digits of another alphabet, which must not be dropped in silence.
    if !notation.is_mixed() && count(&|byte| byte == b'.') > 8 * count(&|byte| byte == b'0') {
        notation = notation.without_blanks(b"0");
    }
    Guess { notation, ..guess }
}

/// Whether most puzzles have solutions with boxes that are taller than wide, and fewer with the usual ones.
fn has_tall_boxes(guess: &Guess, wide: Shape) -> bool {
    if wide == wide.transposed() {
        return false;
    }
    let puzzles = || guess.sound().filter(|puzzle| puzzle.shape() == wide).take(PUZZLES_FOR_BOXES);
    let misfits = |shape: Shape| {
        let status = |puzzle: &Puzzle| Solver::new().likely_status(&Puzzle::of_cells(shape, puzzle.cells()));
        puzzles().map(status).filter(|&status| status == Some(Status::Unsolvable)).count()
    };
    let as_tall = misfits(wide.transposed());
    as_tall * 2 < puzzles().count() && as_tall < misfits(wide)
}
