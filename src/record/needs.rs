//! What a run wants of each record besides its puzzle.

/// What a job and its output need from the reader.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs {
    pub answers: WantedAnswers,
    pub cells: AnswerCells,
    pub remarks: Remarks,
}

/// Which of a record's fields is looked for as its answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum WantedAnswers {
    #[default]
    None,
    /// The label is wanted if there is one. Of several, the first will do.
    AnyLabel,
    /// The label is written as the solution, so two fields that could be the label are a reason to refuse the input.
    OnlyLabel,
    /// A label or a reply will do, as long as just one field could be the answer.
    LabelOrReply,
    /// The answer is judged, so a reply must not be mistaken for a label.
    ToCheck,
    /// Every grid that goes with the puzzle is found, so that all can be rearranged alike.
    ToRearrange,
    /// The text of a model's replies is wanted, and the puzzle may be inside a prompt.
    Replies,
    /// The puzzle may be inside a prompt, and the replies are in another file.
    RepliesElsewhere,
    /// The record is a prediction: it has replies, and need not have a puzzle.
    Predictions,
}

/// What is done with the cells of a record's answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum AnswerCells {
    #[default]
    Skipped,
    /// They are not added to the batch, but the output shows them, so they must be readable.
    Shown,
    /// They are added to the batch.
    Kept,
}

/// Whether the text around a line's grids is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Remarks {
    #[default]
    Dropped,
    Kept,
}

impl Needs {
    /// Finds the answers, and leaves their cells alone.
    pub fn finding(answers: WantedAnswers) -> Needs {
        Needs { answers, ..Needs::default() }
    }

    /// Finds the answers, and adds their cells to the batch.
    pub fn reading(answers: WantedAnswers) -> Needs {
        Needs::finding(answers).keeping_answers()
    }

    #[must_use]
    pub fn keeping_answers(self) -> Needs {
        Needs { cells: AnswerCells::Kept, ..self }
    }

    #[inline]
    pub fn keeps_answers(self) -> bool {
        self.cells == AnswerCells::Kept
    }

    pub fn keeps_remarks(self) -> bool {
        self.remarks == Remarks::Kept
    }

    /// Whether only a label can be the answer.
    pub fn wants_labels(self) -> bool {
        matches!(self.answers, WantedAnswers::AnyLabel | WantedAnswers::OnlyLabel)
    }

    pub fn rearranges(self) -> bool {
        self.answers == WantedAnswers::ToRearrange
    }

    /// Whether a label that cannot be read makes its record malformed, since it could not be rearranged.
    pub fn requires_readable_labels(self) -> bool {
        self.rearranges() && self.cells != AnswerCells::Skipped
    }

    pub fn judges(self) -> bool {
        self.answers == WantedAnswers::ToCheck || self.scores()
    }

    /// Whether replies are scored, so that grids may be in prose whatever the options say.
    #[inline]
    pub fn scores(self) -> bool {
        self.reads_replies() || self.answers == WantedAnswers::RepliesElsewhere
    }

    #[inline]
    pub fn reads_replies(self) -> bool {
        matches!(self.answers, WantedAnswers::Replies | WantedAnswers::Predictions)
    }

    /// Whether the record is a prediction, or a puzzle that gets one from another file.
    pub fn pairs_predictions(self) -> bool {
        matches!(self.answers, WantedAnswers::RepliesElsewhere | WantedAnswers::Predictions)
    }

    #[inline]
    pub fn reads_predictions(self) -> bool {
        self.answers == WantedAnswers::Predictions
    }
}
