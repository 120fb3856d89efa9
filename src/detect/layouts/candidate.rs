//! What one layout makes of a sample.

use crate::detect::notation::Guess;
use crate::error::Refusal;
use crate::formats::text::reading::Reading;

pub(super) struct Candidate {
    /// How the text is read, or why it is refused, if this layout is chosen.
    pub reading: Result<Reading, Refusal>,
    /// The puzzles that this layout finds.
    pub guess: Option<Guess>,
    /// No other layout need be tried: an option implies this one, or the others would trip on the text's structure.
    pub is_certain: bool,
}
