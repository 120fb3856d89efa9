//! Where to guess, decided for every lane at once.
//!
//! A good guess sets off many deductions whether it is right or wrong. The best predictor of that is
//! a *pivot*: a digit with just two places in a box, in different rows and different columns.
//! Either side of such a guess places the digit, and clears it from a row and a column.

mod light;
mod split;
mod thorough;

use fearless_simd::Simd;
pub(super) use split::Split;
pub(super) use thorough::Scores;

use super::board::Board;

/// Picks an undecided cell in each lane. It reads no stored triads, which lanes that have just arrived lack.
#[inline(always)]
pub(super) fn choose<S: Simd, const THOROUGH: bool>(
    simd: S,
    board: &Board<S>,
    favours_small: bool,
    scores: &mut Scores<S>,
) -> Split<S> {
    match THOROUGH {
        true => thorough::choose(simd, board, scores),
        false => light::choose(simd, board, favours_small),
    }
}
