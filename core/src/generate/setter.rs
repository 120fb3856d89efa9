//! Setting a variant whose puzzles have clues of their own, such as cages, lines or dots.
//!
//! The setter makes a list of hints that are true of the solution: a few givens, then the clues that the variants
//! propose in turn, and then the other givens. It takes hints from the top of the list until the puzzle has one
//! solution. Then it goes back through them, and drops each one that is redundant.

use super::cages::random_cages;
use super::symmetry::Symmetry;
use crate::grid::Puzzle;
use crate::random::Random;
use crate::solver::{OutOfEffort, Work};
use crate::variant::Variant;
use crate::variant::proposals::{Canvas, Clue, propose};

/// How often a killer's cages are drawn before another solution is tried.
const DRAWS_OF_CAGES: usize = 64;

/// What is added to a puzzle or dropped from it at once. That is all that the symmetry ties together.
#[derive(Clone)]
enum Hint {
    Givens(Vec<usize>),
    Clues(Variant, Vec<Clue>),
}

impl Hint {
    fn variant(&self) -> Option<Variant> {
        match self {
            Hint::Givens(_) => None,
            Hint::Clues(variant, _) => Some(*variant),
        }
    }
}

/// The percentage of a 9x9 grid's cells that are given before any clue of a variant. With fewer, a puzzle has more
/// clues, but one with weak clues can take minutes to prove.
fn first_givens_percent(variant: Variant) -> usize {
    match variant {
        Variant::LittleKiller => 16,
        Variant::Renban => 8,
        Variant::Arrow | Variant::Sandwich => 5,
        Variant::Kropki | Variant::Killer => 4,
        _ => 0,
    }
}

/// A larger grid starts with so many percent more for each further row.
const MORE_GIVENS_FOR_A_ROW: usize = 4;

pub(super) struct Setter<'a> {
    pub work: &'a Work<'a>,
    /// The full grid, under any regions and any rules that hold for the whole grid.
    pub solution: &'a Puzzle,
    pub symmetry: Symmetry,
}

impl Setter<'_> {
    /// Covers the grid with cages that leave one solution without any givens. Gives nothing if it finds no such cages.
    pub fn set_killer(&self, random: &mut Random) -> Result<Option<Puzzle>, OutOfEffort> {
        for _ in 0..DRAWS_OF_CAGES {
            let puzzle = self.puzzle_of(&self.cages(random));
            if !self.work.has_several_solutions(&puzzle)? {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }

    /// Sets a puzzle that has clues of each variant, and starts from at most `most_givens`. Gives nothing if a variant
    /// finds no room for a clue, or if the puzzle would not need its clues.
    pub fn set(
        &self,
        variants: &[Variant],
        most_givens: usize,
        random: &mut Random,
    ) -> Result<Option<Puzzle>, OutOfEffort> {
        let Some(clues) = self.clues_in_turn(variants, random) else { return Ok(None) };
        let mut hints: Vec<Hint> = self.orbits(random).into_iter().map(Hint::Givens).collect();
        let first = self.first_givens(variants).min(most_givens) / self.symmetry.usual_orbit();
        hints.splice(first..first, clues);
        hints.truncate(self.hints_needed(&hints, first + variants.len())?);

        for index in (0..hints.len()).rev() {
            let hint = hints.remove(index);
            // Each variant that was asked for keeps a clue.
            let is_last_of_its_variant =
                hint.variant().is_some() && !hints.iter().any(|other| other.variant() == hint.variant());
            if is_last_of_its_variant || self.is_needed(&hint, &hints)? {
                hints.insert(index, hint);
            }
        }
        let puzzle = self.puzzle_of(&hints);
        Ok(self.needs_its_clues(&puzzle)?.then_some(puzzle))
    }

    /// Adds givens until a puzzle has `count`, if the symmetry allows that. Those that would make the puzzle's clues
    /// needless come last.
    pub fn add_givens(
        &self,
        puzzle: &mut Puzzle,
        count: usize,
        random: &mut Random,
    ) -> Result<(), OutOfEffort> {
        let orbits = self.orbits(random);
        for must_need_clues in [true, false] {
            for orbit in &orbits {
                let mut easier = puzzle.clone();
                self.give(orbit, &mut easier);
                let is_step = easier.clues() > puzzle.clues() && self.can_reach(&easier, count, &orbits);
                if is_step && (!must_need_clues || self.needs_its_clues(&easier)?) {
                    *puzzle = easier;
                }
            }
        }
        Ok(())
    }

    /// Whether whole orbits can bring a puzzle to so many givens.
    fn can_reach(&self, puzzle: &Puzzle, count: usize, orbits: &[Vec<usize>]) -> bool {
        let single_blanks =
            orbits.iter().filter(|orbit| orbit.len() == 1 && puzzle.cells()[orbit[0]] == 0).count();
        count
            .checked_sub(puzzle.clues())
            .is_some_and(|more| more % self.symmetry.usual_orbit() <= single_blanks)
    }

    fn needs_its_clues(&self, puzzle: &Puzzle) -> Result<bool, OutOfEffort> {
        self.work.has_several_solutions(&puzzle.clone().under(self.solution.rules().cloned()))
    }

    /// Whether a puzzle that has one solution with a hint has several with only the others.
    fn is_needed(&self, hint: &Hint, others: &[Hint]) -> Result<bool, OutOfEffort> {
        let mut puzzle = self.puzzle_of(others);
        let Hint::Givens(cells) = hint else { return self.work.has_several_solutions(&puzzle) };
        // Any other solution differs in one of these cells, which makes for a shorter search.
        self.give(cells, &mut puzzle);
        for &cell in cells {
            if !self.work.is_redundant(&puzzle, cell)? {
                return Ok(true);
            }
            puzzle.cells_mut()[cell] = 0;
        }
        Ok(false)
    }

    /// How many of the first hints leave one solution, but at least `fewest`. All of them together do.
    fn hints_needed(&self, hints: &[Hint], mut fewest: usize) -> Result<usize, OutOfEffort> {
        let mut most = hints.len();
        while fewest < most {
            let middle = fewest.midpoint(most);
            if self.work.has_several_solutions(&self.puzzle_of(&hints[..middle]))? {
                fewest = middle + 1;
            } else {
                most = middle;
            }
        }
        Ok(most)
    }

    /// The number of givens that come before the clues.
    fn first_givens(&self, variants: &[Variant]) -> usize {
        let shape = self.solution.shape();
        let percent = variants.iter().copied().map(first_givens_percent).sum::<usize>() / variants.len();
        shape.cells() * (percent + MORE_GIVENS_FOR_A_ROW * shape.side().saturating_sub(9)) / 100
    }

    /// All the clues that the variants have room for, with one of each in every round. There are none if a variant
    /// has no clue at all.
    fn clues_in_turn(&self, variants: &[Variant], random: &mut Random) -> Option<Vec<Hint>> {
        let mut canvas = Canvas::new(self.solution.shape().geometry(), self.solution.cells());
        let mut cages = if variants.contains(&Variant::Killer) { self.cages(random) } else { Vec::new() };
        random.shuffle(&mut cages);
        let mut next = |variant| match variant {
            Variant::Killer => cages.pop(),
            _ => Some(Hint::Clues(variant, vec![propose(variant, &mut canvas, random)?])),
        };
        let mut round: Vec<Hint> = variants.iter().map(|&variant| next(variant)).collect::<Option<_>>()?;
        let mut clues = Vec::new();
        while !round.is_empty() {
            let next_round = round.iter().filter_map(|hint| next(hint.variant()?)).collect();
            clues.append(&mut round);
            round = next_round;
        }
        Some(clues)
    }

    fn cages(&self, random: &mut Random) -> Vec<Hint> {
        let cages = random_cages(self.solution, self.symmetry, random).unwrap_or_default();
        cages.into_iter().map(|cages| Hint::Clues(Variant::Killer, cages)).collect()
    }

    /// The groups of cells that the symmetry ties together, in a random order.
    fn orbits(&self, random: &mut Random) -> Vec<Vec<usize>> {
        let side = self.solution.shape().side();
        let leaders = (0..side * side).filter(|&cell| self.symmetry.leads_orbit(side, cell));
        let mut orbits: Vec<Vec<usize>> =
            leaders.map(|cell| self.symmetry.orbit(side, cell).collect()).collect();
        random.shuffle(&mut orbits);
        orbits
    }

    fn give(&self, cells: &[usize], puzzle: &mut Puzzle) {
        for &cell in cells {
            puzzle.cells_mut()[cell] = self.solution.cells()[cell];
        }
    }

    /// The puzzle that has just these hints.
    fn puzzle_of(&self, hints: &[Hint]) -> Puzzle {
        let mut puzzle = Puzzle::empty(self.solution.shape());
        let mut rules = self.solution.rules_to_change();
        for hint in hints {
            match hint {
                Hint::Givens(cells) => self.give(cells, &mut puzzle),
                Hint::Clues(_, clues) => clues.iter().for_each(|clue| clue.add_to(&mut rules)),
            }
        }
        puzzle.with_all(rules)
    }
}
