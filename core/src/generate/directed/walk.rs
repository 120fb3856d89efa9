//! One search for one puzzle.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};

use super::aim::{Aim, Best, Distance};
use crate::generate::additions::{new_clues, with_each};
use crate::generate::error::GenerateError;
use crate::generate::fill::full_grid;
use crate::generate::minimize::Chain;
use crate::generate::pattern::Pattern;
use crate::generate::request::{GenerateOptions, in_turn};
use crate::generate::symmetry::{Orbits, Symmetry};
use crate::grid::{CELLS, Grid};
use crate::random::{Purpose, Random, draw_for};
use crate::solver::{Answer, Mode, Solver};

/// The random puzzles that a walk starts from.
const STARTS: usize = 16;

/// The clues that a step tries to move, and the puzzles that it keeps of those that this gives.
const MOST_MOVED: usize = 24;
const MOST_KEPT: usize = 64;

/// A walk starts afresh after so many steps without a gain. Each start allows a quarter more.
const FIRST_PATIENCE: u32 = 64;

/// The puzzles that wait to be gone on from.
const MOST_WAITING: usize = 20_000;

/// A search is given up after so many steps that bring it no nearer.
const MOST_IDLE_STEPS: u32 = 50_000;

/// So many walks that all end in known puzzles show that there are few others.
const MOST_REPEATS: u64 = 30;

struct Walk<'a> {
    aim: Aim<'a>,
    /// A pattern's cells always have clues, so its symmetry needs no care.
    symmetry: Symmetry,
    removable: Orbits,
    random: Random,
    /// A hash of each canonical form that has been met.
    seen: HashSet<u64>,
    /// Ties go by a random number.
    waiting: BTreeSet<(Distance, u32, Grid)>,
}

impl Solver {
    /// Searches for the puzzle with a number in a seed's sequence, and gives it with its solution. `report` hears
    /// of each gain. The first `series` is 0, and a later one gives another puzzle in its place.
    ///
    /// [`Solver::generate`] calls this, and then [`Solver::replace_repeats`], if [`GenerateOptions::is_directed`].
    /// Call them yourself to show progress, or to search on several threads.
    pub fn walk(
        &self,
        options: &GenerateOptions,
        number: u64,
        series: u64,
        report: &mut dyn FnMut(Best),
    ) -> Result<(Grid, Grid), GenerateError> {
        let clues = options.pattern.map(Pattern::clues).or(in_turn(&options.clue_counts()?, number));
        let symmetry = if options.pattern.is_some() { Symmetry::None } else { options.symmetry };
        let mut removable = symmetry.orbits();
        for cell in (0..CELLS).filter(|&cell| options.pattern.is_some_and(|pattern| pattern.has(cell))) {
            removable.sizes[cell] = None;
        }
        let mut walk = Walk {
            aim: Aim { solver: self, options, clues },
            symmetry,
            removable,
            random: Random::new(options.seed, Purpose::Walk, [number, series]),
            seen: HashSet::new(),
            waiting: BTreeSet::new(),
        };
        let puzzle = walk.run(report)?;
        Ok((puzzle, self.solve(&puzzle).solution().copied().ok_or(GenerateError::Cancelled)?))
    }

    /// Searches again for each puzzle of [`Solver::walk`] that is equivalent to an earlier one. `forms` holds the
    /// canonical forms of the puzzles before `first_number`, and gains those of `made`.
    pub fn replace_repeats(
        &self,
        options: &GenerateOptions,
        first_number: u64,
        made: &mut [(Grid, Grid)],
        forms: &mut HashSet<Grid>,
    ) -> Result<(), GenerateError> {
        for (own, number) in made.iter_mut().zip(first_number..) {
            let mut series = 1..MOST_REPEATS;
            while !forms.insert(self.canon(&[own.0])[0]) {
                let too_few = || {
                    GenerateError::Options(format!(
                        "the request is out of reach: the search finds only {} different puzzles of this \
                         kind; ask for fewer",
                        forms.len()
                    ))
                };
                *own = self.walk(options, number, series.next().ok_or_else(too_few)?, &mut |_| {})?;
            }
        }
        Ok(())
    }
}

impl Walk<'_> {
    fn run(&mut self, report: &mut dyn FnMut(Best)) -> Result<Grid, GenerateError> {
        let (mut nearest, mut best, mut idle_steps) = (Distance::FARTHEST, Best::default(), 0);
        // These are about the walk since it last started afresh.
        let (mut nearest_since, mut patience) = (Distance::FARTHEST, FIRST_PATIENCE);
        let mut steps_left = patience;
        while idle_steps < MOST_IDLE_STEPS {
            if self.aim.solver.is_cancelled() {
                return Err(GenerateError::Cancelled);
            }
            idle_steps += 1;
            if steps_left == 0 {
                self.waiting.clear();
                self.seen.clear();
                patience += patience / 4;
                (nearest_since, steps_left) = (Distance::FARTHEST, patience);
            }
            steps_left -= 1;
            let Some((distance, _, puzzle)) = self.waiting.pop_first() else {
                let starts = (0..STARTS).map(|_| full_grid(&mut self.random)).collect();
                self.admit(starts);
                continue;
            };
            if distance == Distance::NONE {
                return Ok(puzzle);
            }
            let mut rating = None;
            if distance < nearest_since && distance.spare_clues == 0 && self.aim.is_hard() {
                match self.aim.judge(&puzzle) {
                    (Ordering::Equal, _) => return Ok(puzzle),
                    (Ordering::Greater, _) => continue,
                    (Ordering::Less, own) => rating = own,
                }
            }
            if distance < nearest_since {
                (nearest_since, steps_left) = (distance, patience);
            }
            if distance < nearest || rating > best.rating {
                (nearest, idle_steps) = (nearest.min(distance), 0);
                best = Best { clues: puzzle.clues(), rating: rating.max(best.rating) };
                report(best);
            }
            self.step_from(&puzzle);
        }
        let rated = best.rating.map_or(String::new(), |rating| format!(" and is rated {rating}"));
        Err(GenerateError::Options(format!(
            "the request is out of reach: the search made no progress in {MOST_IDLE_STEPS} steps, and its \
             best puzzle has {} clues{rated}",
            best.clues
        )))
    }

    /// Takes out a clue or its whole orbit, and puts in any other that leaves one solution.
    fn step_from(&mut self, puzzle: &Grid) {
        let mut cells: Vec<usize> = (0..CELLS).filter(|&cell| puzzle.0[cell] != 0).collect();
        self.random.shuffle(&mut cells);
        let without = |&cell: &usize| {
            let count = if self.symmetry.leads_orbit(9, cell) { CELLS } else { 1 };
            self.symmetry.orbit(9, cell).take(count).fold(*puzzle, |rest, cell| rest.with(cell, 0))
        };
        let rests: Vec<Grid> = cells.iter().take(MOST_MOVED).map(without).collect();
        let clues = self.aim.solver.additions(&rests, |index| new_clues(&rests[index], puzzle));
        let each = rests.into_iter().zip(clues).flat_map(|(rest, clues)| with_each(rest, clues));
        let mut neighbours: Vec<Grid> = each.map(|(_, neighbour)| neighbour).collect();
        self.random.shuffle(&mut neighbours);
        neighbours.truncate(MOST_KEPT);
        self.admit(neighbours);
    }

    /// Gives each puzzle the clues that its pattern or symmetry asks for, and removes those that are not needed.
    fn admit(&mut self, puzzles: Vec<Grid>) {
        let Aim { solver, options, clues } = self.aim;
        let (mut answers, mut chains) = (vec![Answer::default(); puzzles.len()], Vec::new());
        solver.solve_batch(&puzzles, Mode::First, &mut answers);
        for (puzzle, solution) in puzzles.iter().zip(answers.iter().filter_map(Answer::solution)) {
            let is_clue = |cell: usize| {
                options.pattern.is_some_and(|pattern| pattern.has(cell))
                    || self.symmetry.orbit(9, cell).any(|other| puzzle.0[other] != 0)
            };
            let filled = Grid(std::array::from_fn(|cell| if is_clue(cell) { solution.0[cell] } else { 0 }));
            if filled.clues() >= clues.unwrap_or(0) {
                chains.push(Chain::new(&filled, solution, clues.unwrap_or(0), &mut self.random));
            }
        }
        solver.remove_clues(&mut chains, &self.removable);
        let forms = solver.canon(&Vec::from_iter(chains.iter().map(|chain| *chain.puzzle())));
        for (chain, form) in chains.iter().zip(forms) {
            if self.seen.insert(draw_for(0, &form.0)) {
                let [tie] = self.random.draws();
                let distance = self.aim.distance(chain.puzzle(), &chain.solution);
                self.waiting.insert((distance, tie, *chain.puzzle()));
                if distance == Distance::NONE {
                    return;
                }
            }
        }
        while self.waiting.len() > MOST_WAITING {
            self.waiting.pop_last();
        }
    }
}
