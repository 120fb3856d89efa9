//! Proposing the marks that stand between two neighbours.

use super::canvas::{Canvas, Clue};
use crate::random::Random;
use crate::variant::kinds::{BLACK_DOT, V, WHITE_DOT, X};
use crate::variant::rule::Kind;

pub(super) fn dot(canvas: &mut Canvas<'_>, random: &mut Random) -> Option<Clue> {
    // Either dot suits a 1 beside a 2, so they take turns at coming first.
    let mut marks = [
        Mark { kind: &WHITE_DOT, fits: |a, b| a.abs_diff(b) == 1 },
        Mark { kind: &BLACK_DOT, fits: |a, b| a.max(b) == 2 * a.min(b) },
    ];
    random.shuffle(&mut marks);
    propose(&marks, canvas, random)
}

pub(super) fn x_or_v(canvas: &mut Canvas<'_>, random: &mut Random) -> Option<Clue> {
    let marks = [Mark { kind: &X, fits: |a, b| a + b == 10 }, Mark { kind: &V, fits: |a, b| a + b == 5 }];
    propose(&marks, canvas, random)
}

struct Mark {
    kind: &'static Kind,
    fits: fn(i32, i32) -> bool,
}

/// Puts a mark on one of the free edges that any of some marks fits.
fn propose(marks: &[Mark], canvas: &mut Canvas<'_>, random: &mut Random) -> Option<Clue> {
    let mut choices = Vec::new();
    for (a, b) in canvas.grid.neighbours() {
        let fits = |mark: &&Mark| (mark.fits)(canvas.solution.at(a), canvas.solution.at(b));
        if let Some(mark) = marks.iter().find(fits)
            && canvas.is_free(canvas.between(a, b))
        {
            choices.push((mark.kind, [a, b]));
        }
    }
    let &(kind, [a, b]) = choices.get(random.below(choices.len()))?;
    canvas.take(canvas.between(a, b));
    Some(Clue { kind, number: None, cells: vec![a, b] })
}
