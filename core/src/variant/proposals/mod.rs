//! Clues that are true of a solution, for a generator to choose from.
//!
//! Each variant proposes one clue at a time, in a place that no earlier clue has taken. So any of the proposals can
//! be drawn together, and no line crosses another or hides a mark. A seed's puzzles depend on all of this, which
//! therefore must not change.

mod canvas;
mod lines;
mod marks;
mod outside;

pub(crate) use canvas::{Canvas, Clue};

use super::whole::Variant;
use crate::random::Random;

/// Draws one more clue of a variant, unless there is no room for any.
pub(crate) fn propose(variant: Variant, canvas: &mut Canvas<'_>, random: &mut Random) -> Option<Clue> {
    match variant {
        Variant::Thermo => lines::THERMOMETERS.propose(canvas, random),
        Variant::Arrow => lines::ARROWS.propose(canvas, random),
        Variant::Whisper => lines::WHISPERS.propose(canvas, random),
        Variant::Renban => lines::RENBANS.propose(canvas, random),
        Variant::Kropki => marks::dot(canvas, random),
        Variant::Xv => marks::x_or_v(canvas, random),
        Variant::Sandwich => outside::sandwich(canvas, random),
        Variant::LittleKiller => outside::little_killer(canvas, random),
        _ => None,
    }
}
