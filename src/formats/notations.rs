//! Deciding an input's size, boxes and alphabet, by reading its sample in each way that might fit.

use std::cell::LazyCell;

use crate::puzzle::relations::has_conflict_in_lines;
use crate::puzzle::{Alphabet, CLASSIC, Form, Notation, Shape, SizedGrid, Usage};
use crate::record::{Batch, Refusal, Request, SAMPLE_RECORDS};
use crate::solver::{Solver, Status};

/// The puzzles that are solved to tell which way up the boxes are.
const PUZZLES_FOR_BOXES: usize = 20;

/// A format's way to read an input, and the sample's records when read so.
pub(super) struct Trial<T> {
    pub reading: T,
    pub batch: Batch,
}

impl<T> Trial<T> {
    fn records(&self) -> usize {
        self.batch.len().min(SAMPLE_RECORDS)
    }

    fn puzzles(&self) -> impl Iterator<Item = SizedGrid> {
        self.batch
            .readable()
            .take_while(|&record| record < SAMPLE_RECORDS)
            .map(|record| self.batch.sized_puzzle(record))
    }

    /// Those without a conflict, wherever the boxes are.
    fn sound_puzzles(&self) -> impl Iterator<Item = SizedGrid> {
        self.puzzles().filter(|puzzle| !has_conflict_in_lines(puzzle.shape(), puzzle.cells()))
    }

    pub fn is_mostly_readable(&self) -> bool {
        self.puzzles().count() * 2 >= self.records().max(1)
    }

    fn is_mostly_sound(&self) -> bool {
        self.sound_puzzles().count() * 2 >= self.records().max(1)
    }

    /// The clues that make sense, and then the cells that are readable at all.
    fn score(&self) -> (usize, usize) {
        let clues = |puzzle: SizedGrid| puzzle.marks().map_or(puzzle.clues(), |marks| marks.len());
        (self.sound_puzzles().map(clues).sum(), self.puzzles().count() * self.batch.form.shape.cells())
    }
}

/// Gives the best trial. `text` has the sample's words, and `attempt` reads it in the request's notation.
pub(super) fn choose_notation<T>(
    text: &[u8],
    request: &Request,
    attempt: impl Fn(&Request) -> Result<Trial<T>, Refusal>,
) -> Result<Trial<T>, Refusal> {
    let attempt = |notation: &Notation| attempt(&Request { notation: *notation, ..request.clone() });
    let usual = request.options.notation().map_err(Refusal::new)?;
    let usage = Usage::of(text);
    let likely = LazyCell::new(|| likely_notations(&usage, request));
    let is_plainly_classic = usual.is_classic && usage.coverage(&usual) * 2 >= usage.characters();
    let is_classic_likely = is_plainly_classic || likely.iter().any(|notation| notation.is_classic);
    let classic = match is_classic_likely.then(|| attempt(&CLASSIC)) {
        Some(Ok(trial)) if trial.is_mostly_sound() => return Ok(trial),
        Some(Err(cause)) if cause.has_puzzles => return Err(cause),
        other => other,
    };
    let is_classic_readable = matches!(&classic, Some(Ok(trial)) if trial.is_mostly_readable());

    let (mut fitting, mut refusal) = (Vec::new(), None);
    for &notation in likely.iter().filter(|notation| !notation.is_classic) {
        match attempt(&notation) {
            Ok(trial) if trial.is_mostly_sound() || trial.is_mostly_readable() && !is_classic_readable => {
                fitting.push((trial.score(), notation, trial));
            }
            Err(cause) if cause.has_puzzles => refusal = refusal.or(Some(cause)),
            _ => {}
        }
    }
    fitting.sort_by_key(|&(score, ..)| std::cmp::Reverse(score));
    let classic_score = classic.iter().flatten().map(Trial::score).next().unwrap_or_default();
    let mut fitting = fitting.into_iter().filter(|&(score, ..)| score > classic_score);
    let Some((score, notation, trial)) = fitting.next() else {
        let fallback = classic.unwrap_or_else(|| attempt(&usual));
        let has_puzzles = fallback.as_ref().is_ok_and(|trial| trial.score().1 > 0);
        return refusal.filter(|_| !has_puzzles).map_or(fallback, Err);
    };
    let is_close = |other: (usize, usize)| other.0 * 2 >= score.0 && other.1 * 2 >= score.1;
    if let Some((_, rival, other)) =
        fitting.find(|(other, rival, _)| rival.side() != notation.side() && is_close(*other))
    {
        let choice =
            |side: usize, trial: &Trial<T>| format!("{} of {side}x{side} (--size {side})", trial.batch.len());
        let (first, second) = (choice(notation.side(), &trial), choice(rival.side(), &other));
        return Err(Refusal::new(format!(
            "the size is ambiguous: its first puzzles can be read as {first}, or as {second}"
        )));
    }
    match request.options.shape.is_none() && has_tall_boxes(&trial) {
        true => attempt(&notation.with_shape(notation.shape().transposed())),
        false => Ok(trial),
    }
}

/// The notations that the options allow and the words do not rule out.
fn likely_notations(usage: &Usage<'_>, request: &Request) -> Vec<Notation> {
    let options = &request.options;
    let shapes: Vec<Shape> =
        options.named_shape().map_or_else(|| Shape::usual().collect(), |shape| vec![shape]);
    let alphabets = options.alphabet.as_ref().map_or(&Alphabet::USUAL[..], std::slice::from_ref);
    let mut notations = Vec::new();
    for &shape in &shapes {
        // In a 9x9 grid, a zero is a blank unless the user says otherwise.
        let is_allowed = |alphabet: &&Alphabet| {
            alphabet.check_side(shape.side()).is_ok()
                && (options.alphabet.is_some()
                    || shape != Shape::CLASSIC
                    || **alphabet != Alphabet::FROM_ZERO)
        };
        notations.extend(
            alphabets
                .iter()
                .filter(is_allowed)
                .map(|&alphabet| Notation::new(Form { shape, has_marks: false }, alphabet)),
        );
    }
    if notations.iter().any(|notation| notation.is_classic) {
        notations.push(Notation::new(Form::MARKS, Alphabet::FROM_ONE));
    }
    let covered: Vec<usize> = notations.iter().map(|notation| usage.coverage(notation)).collect();
    let most = covered.iter().copied().max().unwrap_or(0);
    let likely =
        notations.into_iter().zip(covered).filter(|&(_, covered)| covered > 0 && covered * 4 >= most);
    likely
        .map(|(notation, _)| if options.alphabet.is_some() { notation } else { usage.adapt(&notation) })
        .collect()
}

/// Whether most puzzles have solutions with boxes that are taller than wide, and fewer with the usual ones.
fn has_tall_boxes<T>(trial: &Trial<T>) -> bool {
    let wide = trial.batch.form.shape;
    let puzzles = || trial.sound_puzzles().take(PUZZLES_FOR_BOXES);
    let misfits = |shape: Shape| {
        let status =
            |puzzle: SizedGrid| Solver::new().likely_status(&SizedGrid::of_cells(shape, puzzle.cells()));
        puzzles().map(status).filter(|&status| status == Some(Status::Unsolvable)).count()
    };
    wide != wide.transposed() && {
        let (as_wide, as_tall) = (misfits(wide), misfits(wide.transposed()));
        as_tall < as_wide && as_tall * 2 < puzzles().count()
    }
}
