//! Which puzzles to generate, and the requests that are known to be hopeless.

use std::ops::RangeInclusive;

use super::error::GenerateError;
use super::pattern::Pattern;
use super::symmetry::Symmetry;
use crate::grid::Shape;
use crate::rating::{Rating, Technique};
use crate::text::Alphabet;
use crate::variant::Variant;

/// One attempt in about 20,000 ends at 20 clues, and each clue fewer is hundreds of times rarer.
const FEWEST_CLUES_BY_CHANCE: usize = 20;

/// About one random minimal puzzle in 7,000 is rated so, and higher ones are far rarer.
pub(super) const HIGHEST_RATING_BY_CHANCE: Rating = Rating(91);

const HIGHEST_KNOWN_RATING: Rating = Rating(119);

/// Each step then fills a house, and only 21 of the 27 are independent.
const FEWEST_CLUES_FOR_LAST_CELL: usize = 60;

/// Which puzzles to generate. Every one has exactly one solution.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The seed of the random numbers. With equal options, a seed always gives the same puzzles.
    pub seed: u64,
    /// This many clues. Puzzles take each count of the range in turn that the symmetry allows. By default,
    /// clues are removed until none can be.
    pub clues: Option<RangeInclusive<usize>>,
    /// The symmetry of the pattern of clues, and of any cages and regions. Clues are removed in symmetric groups.
    pub symmetry: Symmetry,
    /// Only puzzles that cost this version's solver at least this many guesses.
    pub min_guesses: u32,
    /// The size. Any but 9x9 is for streams and [`Puzzles::generate`](crate::Puzzles::generate), and has no
    /// `min_guesses`.
    pub shape: Shape,
    /// The symbols that a stream writes. The default is `1-9A-G`.
    pub alphabet: Option<Alphabet>,
    /// Only puzzles whose rating lies in this range. They must be 9x9.
    pub rating: Option<RangeInclusive<Rating>>,
    /// Only puzzles whose hardest step uses this technique. They must be 9x9.
    pub technique: Option<Technique>,
    /// Clues in exactly these cells. The puzzles must be 9x9, and need not be minimal.
    pub pattern: Option<Pattern>,
    /// Variant rules, in any mix, for streams and [`Puzzles::generate`](crate::Puzzles::generate). A puzzle with clues
    /// of its own, such as cages or thermometers, has as few givens as those need, and `clues` adds more.
    pub rules: Vec<Variant>,
}

impl GenerateOptions {
    fn is_classic(&self) -> bool {
        self.shape == Shape::CLASSIC && !self.has_rules()
    }

    /// Whether the puzzles are to be variants.
    pub fn has_rules(&self) -> bool {
        self.rules.iter().any(|&variant| variant != Variant::Classic)
    }

    /// Whether the puzzles are to have lines, marks or numbers outside the grid.
    pub fn has_drawn_clues(&self) -> bool {
        self.rules.iter().any(|variant| variant.has_drawn_clues())
    }

    /// Whether such puzzles are too rare to draw at random, so that [`Solver::walk`](crate::Solver::walk) searches
    /// for them.
    pub fn is_directed(&self) -> bool {
        let has_few_clues = self.clues.as_ref().is_some_and(|clues| *clues.start() < FEWEST_CLUES_BY_CHANCE);
        let is_hard = self.rating.as_ref().is_some_and(|range| *range.start() > HIGHEST_RATING_BY_CHANCE);
        self.is_classic() && (has_few_clues || is_hard || self.technique.is_some() || self.pattern.is_some())
    }

    /// Whether puzzles are picked by their rating or their technique.
    pub fn is_rated(&self) -> bool {
        self.rating.is_some() || self.technique.is_some()
    }

    /// Why a pattern or a technique cannot be had together with the other options.
    fn conflict(&self) -> Option<String> {
        if self.has_rules() && self.shape.is_large() {
            return Some(format!(
                "variant rules work up to 16x16, and these puzzles are {0}x{0}",
                self.shape.side()
            ));
        }
        if !self.is_classic() && (self.pattern.is_some() || self.technique.is_some()) {
            return Some("a pattern or a technique can be asked for only with classic 9x9 puzzles".into());
        }
        if self.is_directed() && self.min_guesses > 0 {
            return Some(
                "a minimum of guesses cannot be combined with a pattern, a technique, very few clues or a \
                 very high rating"
                    .into(),
            );
        }
        if let Some(cause) = self.pattern.and_then(|pattern| pattern.conflict(&self.clues, self.symmetry)) {
            return Some(cause);
        }
        let (technique, own) = self.technique.map(|technique| (technique, technique.ratings()))?;
        let fewest_clues =
            self.pattern.map(Pattern::clues).or(self.clues.as_ref().map(|clues| *clues.start()));
        if technique == Technique::DirectClaiming {
            return Some(format!(
                "no puzzle needs {technique}, since direct_pointing places the same digit first"
            ));
        }
        if technique == Technique::LastCell && fewest_clues.unwrap_or(0) < FEWEST_CLUES_FOR_LAST_CELL {
            return Some(format!(
                "{technique} alone solves no puzzle with under {FEWEST_CLUES_FOR_LAST_CELL} clues; ask \
                 for more clues"
            ));
        }
        let range =
            self.rating.as_ref().filter(|range| range.start() > own.end() || range.end() < own.start())?;
        Some(format!(
            "no step of {technique} is rated {}-{}; change the range of ratings, or leave it out",
            range.start(),
            range.end()
        ))
    }

    /// The numbers of clues that puzzles take in turn, or none if any number will do. It fails if the options are
    /// known to be hopeless.
    pub fn clue_counts(&self) -> Result<Vec<usize>, GenerateError> {
        let (side, cells) = (self.shape.side(), self.shape.cells());
        let is_variant = self.has_rules();
        if let Some(cause) = self.conflict() {
            return Err(GenerateError::Options(cause));
        }
        if is_variant && (self.min_guesses > 0 || self.rating.is_some()) {
            return Err(GenerateError::Options(
                "a rating, a level or a minimum of guesses cannot be asked for with variants".into(),
            ));
        }
        if side != 9 && self.min_guesses > 0 {
            return Err(GenerateError::Options(
                "a minimum of guesses can be asked for only with 9x9 puzzles".into(),
            ));
        }
        match &self.rating {
            Some(_) if side != 9 => {
                return Err(GenerateError::Options(
                    "a rating or a level can be asked for only with 9x9 puzzles".into(),
                ));
            }
            Some(range) => refuse_empty_range(range)?,
            None => {}
        }
        // The first three are proved. Otherwise, two digits without a clue could be swapped.
        let fewest_possible = match side {
            _ if is_variant => 0,
            4 => 4,
            6 => 8,
            9 => 17,
            _ => side - 1,
        };
        let Some((fewest, most)) = self.clues.clone().map(RangeInclusive::into_inner) else {
            return Ok(Vec::new());
        };
        let counts: Vec<usize> =
            (fewest..=most.min(cells)).filter(|&clues| self.symmetry.allows(side, clues)).collect();
        Err(GenerateError::Options(if most < fewest {
            format!("the range of clues {fewest}-{most} runs backwards")
        } else if most > cells {
            format!("a puzzle with {most} clues is impossible: a grid has {cells} cells")
        } else if fewest < fewest_possible {
            format!(
                "a puzzle with {fewest} clues is impossible: a unique solution needs at least \
                 {fewest_possible}"
            )
        } else if counts.is_empty() {
            format!("a puzzle with {fewest} clues is impossible with {} symmetry", self.symmetry)
        } else {
            return Ok(counts);
        }))
    }
}

fn refuse_empty_range(range: &RangeInclusive<Rating>) -> Result<(), GenerateError> {
    let (lowest, highest) = (range.start(), range.end());
    let cause = match (lowest.tenths()..=highest.tenths()).map(Rating).find(|rating| rating.is_on_scale()) {
        _ if lowest > highest => "runs backwards",
        None => "contains no rating that the scale uses",
        Some(first) if first > HIGHEST_KNOWN_RATING => "is above 11.9, the highest of any known puzzle",
        Some(_) => return Ok(()),
    };
    Err(GenerateError::Options(format!("the range of ratings {lowest}-{highest} {cause}")))
}

/// The number of clues for the puzzle with a number.
pub(super) fn in_turn(counts: &[usize], number: u64) -> Option<usize> {
    number.checked_rem(counts.len() as u64).map(|turn| counts[turn as usize])
}
