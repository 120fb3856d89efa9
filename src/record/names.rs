//! What a column's name suggests. Names are matched by their words, so `Puzzle String` counts.

/// A later one says more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Suggestion {
    #[default]
    Nothing,
    Index,
    PerhapsPuzzle,
    PerhapsLabel,
    Puzzle,
    Label,
    /// A model's attempt, however poor.
    Reply,
}

const WORDS: &[(Suggestion, &[&str])] = &[
    (Suggestion::Index, &["id", "index", "unnamed", "no", "number"]),
    (Suggestion::PerhapsPuzzle, &["sudoku", "grid", "board", "clue", "given", "input", "mission", "x"]),
    (Suggestion::PerhapsLabel, &["target", "label", "output", "result", "y"]),
    (Suggestion::Puzzle, &["puzzle", "quiz", "quizze", "question", "problem"]),
    (Suggestion::Label, &["solution", "answer", "solved", "prediction", "predicted", "pred"]),
];

/// A name that ends in one of these, such as `model_answer`, is that of a reply.
const REPLY_ENDINGS: &[&str] = &["answer", "prediction", "pred"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Name {
    pub suggests: Suggestion,
    /// Unlike `puzzle_id` or `solution_count`.
    pub is_one_word: bool,
}

impl Name {
    /// Of a path such as `answers.0.puzzle`, the last part that suggests anything counts.
    pub fn of(path: &str) -> Name {
        let suggests = path.rsplit('.').map(suggestion).find(|&suggests| suggests > Suggestion::Index);
        Name {
            suggests: suggests.unwrap_or(suggestion(path)),
            is_one_word: path.chars().all(char::is_alphabetic),
        }
    }

    pub fn is_answer(self) -> bool {
        self.suggests >= Suggestion::Label
    }

    pub fn may_be_answer(self) -> bool {
        self.is_answer() || self.suggests == Suggestion::PerhapsLabel
    }

    /// Whether it is clearly that of a column of puzzles or answers.
    pub fn is_grid(self) -> bool {
        self.suggests >= Suggestion::Puzzle
    }
}

fn suggestion(name: &str) -> Suggestion {
    let words = name.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    let words: Vec<String> =
        words.map(|word| word.strip_suffix(['s', 'S']).unwrap_or(word).to_ascii_lowercase()).collect();
    if words.last().is_some_and(|last| REPLY_ENDINGS.contains(&last.as_str())) {
        return Suggestion::Reply;
    }
    let is_met = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
    WORDS.iter().rfind(|(_, known)| is_met(known)).map_or(Suggestion::Nothing, |&(suggests, _)| suggests)
}
