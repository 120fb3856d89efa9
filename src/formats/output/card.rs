//! Finished drawings, on their way from a worker to the page. The module `draw` makes them and lays them out.

use maud::Markup;

/// A drawing whose top left corner is at 0, 0.
pub(crate) struct Picture {
    pub width: i32,
    pub height: i32,
    pub body: Markup,
}

/// A rule in words, to stand under the grid.
pub(crate) struct KeyEntry {
    pub text: String,
    /// A short sample of the rule's line.
    pub swatch: Option<Markup>,
}

/// Everything that is drawn for one record.
#[derive(Default)]
pub(crate) struct Card {
    /// The puzzle, with any answer that is being judged. A malformed record has no picture.
    pub puzzle: Option<Picture>,
    pub solution: Option<Picture>,
    pub key: Vec<KeyEntry>,
    pub caption: Vec<String>,
    pub steps: Vec<StepPicture>,
}

/// One step on the way to a puzzle's solution.
pub(crate) struct StepPicture {
    pub picture: Picture,
    pub title: String,
    pub sentence: String,
}
