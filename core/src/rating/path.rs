//! The rater's path: take the first step of the first stage that has one, and start again from the top.

use super::chains::{forcing, statics};
use super::difficulty::{Difficulty, Explanation, Outline, Unrated};
use super::geometry::Candidates;
use super::patterns::{exclusion, fish, grave, locked, loops, sets, singles, wings};
use super::position::Position;
use super::scale::{Rating, Technique};
use super::step::{Deduction, Effect, Search, Stage, Step};
use crate::grid::Grid;
use crate::solver::Solver;

/// The stages in the order in which they are tried, each with its lowest rated technique.
const STAGES: &[(Technique, Stage)] = &[
    (Technique::LastCell, singles::last_cell),
    (Technique::HiddenSingle, singles::hidden),
    (Technique::DirectPointing, locked::direct),
    (Technique::DirectHiddenPair, sets::direct_hidden::<2>),
    (Technique::NakedSingle, singles::naked),
    (Technique::DirectHiddenTriple, sets::direct_hidden::<3>),
    (Technique::Pointing, locked::removing),
    (Technique::NakedPair, sets::naked::<2>),
    (Technique::XWing, fish::fish::<2>),
    (Technique::HiddenPair, sets::hidden::<2>),
    (Technique::NakedTriple, sets::naked::<3>),
    (Technique::Swordfish, fish::fish::<3>),
    (Technique::HiddenTriple, sets::hidden::<3>),
    (Technique::XyWing, wings::wing::<2>),
    (Technique::XyzWing, wings::wing::<3>),
    (Technique::UniqueRectangle, loops::loops),
    (Technique::NakedQuad, sets::naked::<4>),
    (Technique::Jellyfish, fish::fish::<4>),
    (Technique::HiddenQuad, sets::hidden::<4>),
    (Technique::BivalueGrave, grave::grave),
    (Technique::AlignedPairExclusion, exclusion::pair),
    (Technique::XCycle, statics::chains),
    (Technique::AlignedTripletExclusion, exclusion::triplet),
    (Technique::Nishio, forcing::nishio),
    (Technique::MultipleChain, forcing::multiple),
    (Technique::DynamicChain, forcing::dynamic::<0>),
    (Technique::DynamicChainPlus, forcing::dynamic::<1>),
    (Technique::NestedStaticChain, forcing::dynamic::<2>),
    (Technique::NestedMultipleChain, forcing::dynamic::<3>),
    (Technique::NestedDynamicChain, forcing::dynamic::<4>),
    (Technique::TwiceNestedChain, forcing::dynamic::<5>),
];

#[derive(Clone)]
pub(super) struct Path {
    position: Position,
    /// For each stage, the candidates when it last found nothing.
    fruitless: [Option<Candidates>; STAGES.len()],
    difficulty: Difficulty,
    has_placed: bool,
    /// A bit for each technique that has been used.
    used: u64,
    open_at_hardest: u32,
    /// The steps so far, if they are wanted.
    steps: Option<Vec<Step>>,
}

impl Path {
    pub fn new(puzzle: &Grid, explains: bool) -> Path {
        let (position, steps) = (Position::new(puzzle), explains.then(Vec::new));
        Path {
            position,
            fruitless: [None; _],
            difficulty: Difficulty::default(),
            has_placed: false,
            used: 0,
            open_at_hardest: 0,
            steps,
        }
    }

    /// Takes the steps that are rated `max` or less. Gives `false` if it stops only because the stages from
    /// `pause` on are needed.
    pub fn advance(&mut self, solver: &Solver, max: Rating, pause: Rating) -> bool {
        let mut found = Vec::new();
        while self.position.unsolved != 0 && !solver.is_cancelled() {
            for (&(technique, stage), fruitless) in STAGES.iter().zip(&mut self.fruitless) {
                if technique.lowest_rating() > max || technique.lowest_rating() >= pause {
                    return technique.lowest_rating() > max;
                }
                let explains = self.steps.is_some();
                let mut search = Search {
                    position: &self.position,
                    solver,
                    explains,
                    wants_all: false,
                    fruitless: fruitless.as_ref(),
                    found,
                };
                let has_found = stage(&mut search).is_break();
                found = search.found;
                if has_found {
                    break;
                }
                *fruitless = Some(self.position.candidates);
            }
            let Some(deduction) = found.pop().filter(|deduction: &Deduction| deduction.rating <= max) else {
                break;
            };
            self.take(&deduction);
        }
        true
    }

    fn take(&mut self, deduction: &Deduction) {
        self.count(deduction.rating, Some(deduction.technique));
        self.used |= 1 << deduction.technique as u8;
        match &deduction.effect {
            &Effect::Places(candidate) => self.position.place(candidate),
            Effect::Removes(removals) => removals.iter().for_each(|candidate| self.position.flip(candidate)),
        }
        self.has_placed |= matches!(deduction.effect, Effect::Places(_));
        if let Some(steps) = &mut self.steps {
            let (placement, removals) = match &deduction.effect {
                &Effect::Places(candidate) => (Some(candidate), Vec::new()),
                Effect::Removes(removals) => (None, removals.iter().collect()),
            };
            let text = format!("{}, so {}.", deduction.reason, deduction.effect);
            steps.push(Step {
                technique: deduction.technique,
                rating: deduction.rating,
                placement,
                removals,
                text,
            });
        }
    }

    fn count(&mut self, rating: Rating, technique: Option<Technique>) {
        let Difficulty { er, ep, ed, .. } = self.difficulty;
        if rating > er {
            let (ep, ed) = (
                if self.has_placed { ep } else { rating },
                if ed == Rating::default() { rating } else { ed },
            );
            self.difficulty = Difficulty { er: rating, ep, ed, technique };
            self.open_at_hardest = self.position.unsolved.count_ones();
        }
    }

    pub fn outline(self, max: Rating, technique: Option<Technique>) -> Outline {
        let open = self.position.unsolved.count_ones();
        Outline {
            uses_technique: technique.is_some_and(|own| self.used >> own as u8 & 1 == 1),
            open_at_hardest: if open > 0 { open } else { self.open_at_hardest },
            difficulty: self.finish(max).difficulty,
        }
    }

    pub fn finish(mut self, max: Rating) -> Explanation {
        if self.position.unsolved != 0 {
            self.count(Rating::HIGHEST, None);
        }
        let difficulty = if self.difficulty.er > max { Err(Unrated::AboveMax) } else { Ok(self.difficulty) };
        Explanation { difficulty, steps: self.steps.unwrap_or_default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rating::Candidate;

    /// On a path, direct pointing comes first and nearly always places the same digit.
    #[test]
    fn direct_claiming_places_the_digit_that_a_line_leaves() {
        let mut position = Position::new(&Grid::EMPTY);
        // In row 1, a 1 can only go in box 1. In row 2, it can go there or in r2c9.
        (3..9).chain(12..17).for_each(|cell| position.flip(Candidate::new(cell, 0)));
        let mut search = Search {
            position: &position,
            solver: &Solver::new(),
            explains: false,
            wants_all: true,
            fruitless: None,
            found: Vec::new(),
        };
        let _ = locked::direct(&mut search);
        let claiming = search.found.iter().find(|deduction| deduction.technique == Technique::DirectClaiming);
        assert_eq!(claiming.unwrap().effect.to_string(), "r2c9=1");
    }

    /// Puzzles that need these stages take minutes, so each is tried on a position that an easier one would do.
    #[test]
    fn each_level_of_nesting_finds_only_true_steps() {
        let puzzle: Grid =
            "....62..9..47.85...87...........6.7...2.....4..6...91....25.....1.3..4..9.....3.."
                .parse()
                .unwrap();
        let (solver, mut path) = (Solver::new(), Path::new(&puzzle, false));
        let solution = *solver.solve(&puzzle).solution().unwrap();
        path.advance(&solver, Technique::AlignedPairExclusion.lowest_rating(), Rating::HIGHEST);
        let is_true = |candidate: Candidate| solution.cells()[candidate.cell()] == candidate.digit();
        for &(technique, stage) in &STAGES[STAGES.len() - 5..] {
            let mut search = Search {
                position: &path.position,
                solver: &solver,
                explains: true,
                wants_all: true,
                fruitless: None,
                found: Vec::new(),
            };
            let _ = stage(&mut search);
            let uses_helper =
                |deduction: &Deduction| deduction.technique == technique && deduction.reason.contains('[');
            assert!(search.found.iter().any(uses_helper), "{technique}");
            for deduction in search.found {
                match deduction.effect {
                    Effect::Places(candidate) => assert!(is_true(candidate), "{}", deduction.reason),
                    Effect::Removes(removals) => {
                        assert!(!removals.iter().any(is_true), "{}", deduction.reason)
                    }
                }
            }
        }
    }
}
