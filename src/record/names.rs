//! What a column's name suggests. Names are matched by their words, so `Puzzle String` counts.

/// What a name suggests that its column holds. A later suggestion outranks an earlier one.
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

/// What logs call a model's output.
#[rustfmt::skip]
const REPLY_WORDS: &[&str] = &[
    "response", "resp", "reply", "replie", "completion", "output", "generation", "generated", "prediction",
    "predicted", "pred", "attempt",
];

/// A name with one of these is no reply's, whatever else it mentions. An example is `expected_output`.
#[rustfmt::skip]
const NOT_REPLY_WORDS: &[&str] = &[
    "expected", "target", "reference", "gold", "golden", "ideal", "gt", "correct", "true", "truth", "label",
    "reasoning", "thinking", "thought", "puzzle", "question", "prompt", "reward",
];

/// The names that datasets give to their solutions, unless a model is mentioned too.
#[rustfmt::skip]
const LABEL_WORDS: &[&str] = &[
    "solution", "solved", "answer", "expected", "target", "reference", "gold", "golden", "ideal", "gt", "correct",
    "true", "truth", "label",
];

/// Datasets for training call their labels by these names, and logs call their replies by them too.
const LABEL_OR_REPLY_WORDS: &[&str] = &["output", "completion"];

/// A field with such a name may hold a reply, but it may also hold a prompt or a label.
const TEXT_WORDS: &[&str] = &["text", "content", "message", "assistant", "answer", "guess", "sample"];

const PROMPT_WORDS: &[&str] = &["prompt", "message", "conversation", "request", "query"];
const THINKING_WORDS: &[&str] = &["reasoning", "thinking", "thought"];
const MODEL_WORDS: &[&str] = &["model", "llm"];

/// What a column's name says about its values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Name {
    pub suggests: Suggestion,
    /// It has only letters, unlike `puzzle_id` or `solution_count`.
    pub is_one_word: bool,
    /// Some word of it means a reply, as in `response.text`, `response_id` and `model_output`.
    pub mentions_reply: bool,
    /// Its last word means a reply, as in `model_output` but not in `response_id`.
    pub ends_in_reply: bool,
    /// It is the name of a dataset's solutions, as `solution` and `ground_truth` are. Such a field is never the reply.
    pub is_label: bool,
    /// It is a name such as `output`, which does not tell a label from a reply.
    pub is_label_or_reply: bool,
    /// It is a name such as `text`, which says only that the field has some.
    pub is_any_text: bool,
    pub is_thinking: bool,
    pub is_prompt: bool,
    pub is_system_prompt: bool,
}

impl Name {
    /// Reads a name. Of a path such as `answers.0.puzzle`, the last part that suggests anything counts.
    pub fn of(path: &str) -> Name {
        let suggests = path.rsplit('.').map(suggestion).find(|&suggests| suggests > Suggestion::Index);
        let words = words_of(&with_spaces_for_humps(path));
        let has = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
        let ends_in = |known: &[&str]| words.last().is_some_and(|last| known.contains(&last.as_str()));
        let is_models_answer = has(MODEL_WORDS) && ends_in(&["answer", "solution", "out"]);
        let mentions_reply = (has(REPLY_WORDS) || is_models_answer) && !has(NOT_REPLY_WORDS);
        Name {
            suggests: suggests.unwrap_or_else(|| suggestion(path)),
            is_one_word: path.chars().all(char::is_alphabetic),
            mentions_reply,
            ends_in_reply: is_models_answer || ends_in(REPLY_WORDS),
            is_label: has(LABEL_WORDS) && !mentions_reply,
            is_label_or_reply: has(LABEL_OR_REPLY_WORDS)
                && !has(MODEL_WORDS)
                && !has(&["predicted", "generated"]),
            is_any_text: ends_in(TEXT_WORDS),
            is_thinking: has(THINKING_WORDS),
            is_prompt: has(PROMPT_WORDS),
            is_system_prompt: has(&["system"]),
        }
    }

    /// Whether it can only be the name of a model's replies.
    pub fn is_reply(self) -> bool {
        self.mentions_reply && !self.is_label_or_reply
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

/// Turns `modelResponse` into `model Response`.
fn with_spaces_for_humps(name: &str) -> String {
    let mut spaced = String::with_capacity(name.len());
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    spaced
}

/// The words of a name, in lower case and without a final `s`.
fn words_of(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| word.strip_suffix(['s', 'S']).unwrap_or(word).to_ascii_lowercase()).collect()
}

fn suggestion(name: &str) -> Suggestion {
    let words = words_of(name);
    if words.last().is_some_and(|last| REPLY_ENDINGS.contains(&last.as_str())) {
        return Suggestion::Reply;
    }
    let is_met = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
    WORDS.iter().rfind(|(_, known)| is_met(known)).map_or(Suggestion::Nothing, |&(suggests, _)| suggests)
}
