//! What a column's name suggests. Names are matched by their words, so `Puzzle String` counts.

pub(super) const PUZZLE: &[&str] = &["puzzle", "quiz", "quizze", "question", "problem"];
pub(super) const PERHAPS_PUZZLE: &[&str] =
    &["sudoku", "grid", "board", "clue", "given", "input", "mission", "x"];
pub(super) const ANSWER: &[&str] = &["solution", "answer", "solved", "prediction", "predicted", "pred"];
pub(super) const PERHAPS_ANSWER: &[&str] = &["target", "label", "output", "result", "y"];
pub(super) const INDEX: &[&str] = &["id", "index", "unnamed", "no", "number"];

/// A name that ends in one of these, such as `model_answer`, is that of an attempt, however poor.
const ATTEMPT: &[&str] = &["answer", "prediction", "pred"];

fn singular_words(name: &str) -> impl DoubleEndedIterator<Item = String> {
    let words = name.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| word.strip_suffix(['s', 'S']).unwrap_or(word).to_ascii_lowercase())
}

pub(super) fn has_word(name: &str, known: &[&str]) -> bool {
    singular_words(name).any(|word| known.contains(&word.as_str()))
}

/// Whether the name is one word, unlike `puzzle_id` or `solution_count`.
pub(super) fn is_one_word(name: &str) -> bool {
    name.chars().all(char::is_alphabetic)
}

pub(super) fn names_an_attempt(name: &str) -> bool {
    singular_words(name).next_back().is_some_and(|word| ATTEMPT.contains(&word.as_str()))
}

/// Whether a name is clearly that of a column of puzzles or answers.
pub(crate) fn names_grids(name: &str) -> bool {
    has_word(name, PUZZLE) || has_word(name, ANSWER)
}
