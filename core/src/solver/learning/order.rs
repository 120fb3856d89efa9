//! What to guess next: the candidate that recent dead ends have involved most, with the value that it had at best.

use super::assignment::Assignment;
use super::literal::{Literal, Variable};

/// Each dead end counts so many times as much as the one before, so old ones fade.
const GROWTH: f32 = 1.2;

/// All activities are scaled down when one passes this, long before a float overflows.
const MOST_ACTIVITY: f32 = 1e20;

/// Stands for the place of a candidate that is not in the heap.
const ABSENT: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Order {
    activities: Vec<f32>,
    /// What the current dead end adds to the activity of each candidate that it involves.
    reward: f32,
    /// A binary heap, with the most active candidate first. It has every open candidate, and some others.
    heap: Vec<Variable>,
    places: Vec<u32>,
    /// Each candidate's literal in the longest trail that had no dead end, and that trail's length.
    best: Vec<Literal>,
    best_len: usize,
}

impl Order {
    pub fn start(&mut self, variables: usize) {
        let all = 0..variables as Variable;
        self.activities.clear();
        self.activities.resize(variables, 0.0);
        self.reward = 1.0;
        self.heap.clear();
        self.heap.extend(all.clone());
        self.places.clone_from(&self.heap);
        self.best.clear();
        self.best.extend(all.map(Literal::placed));
        self.best_len = 0;
    }

    /// The next guess, unless no candidate is open.
    pub fn choose(&mut self, assignment: &Assignment) -> Option<Literal> {
        while let Some(variable) = self.pop() {
            if assignment.is_open(variable) {
                return Some(self.best[variable as usize]);
            }
        }
        None
    }

    /// Remembers a trail that has no dead end, if it is the longest.
    pub fn note_trail(&mut self, trail: &[Literal]) {
        if trail.len() > self.best_len {
            self.best_len = trail.len();
            for &literal in trail {
                self.best[literal.variable() as usize] = literal;
            }
        }
    }

    /// Lets shorter trails count again, so that the search does not cling to one that leads nowhere.
    pub fn forget_best_len(&mut self) {
        self.best_len = 0;
    }

    pub fn reward(&mut self, variable: Variable) {
        self.activities[variable as usize] += self.reward;
        let place = self.places[variable as usize];
        if place != ABSENT {
            self.sift_up(variable, place as usize);
        }
    }

    pub fn end_dead_end(&mut self) {
        self.reward *= GROWTH;
        if self.reward > MOST_ACTIVITY {
            self.reward /= MOST_ACTIVITY;
            for activity in &mut self.activities {
                *activity /= MOST_ACTIVITY;
            }
        }
    }

    #[inline(always)]
    pub fn reopen(&mut self, variable: Variable) {
        if self.places[variable as usize] == ABSENT {
            self.heap.push(variable);
            self.sift_up(variable, self.heap.len() - 1);
        }
    }

    fn activity_at(&self, place: usize) -> f32 {
        self.activities[self.heap[place] as usize]
    }

    fn put(&mut self, variable: Variable, place: usize) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }

    fn sift_up(&mut self, variable: Variable, mut place: usize) {
        while place > 0 && self.activity_at((place - 1) / 2) < self.activities[variable as usize] {
            let parent = (place - 1) / 2;
            self.put(self.heap[parent], place);
            place = parent;
        }
        self.put(variable, place);
    }

    fn pop(&mut self) -> Option<Variable> {
        let top = *self.heap.first()?;
        let last = self.heap.pop()?;
        let mut place = 0;
        while 2 * place + 1 < self.heap.len() {
            let left = 2 * place + 1;
            let is_right_higher =
                left + 1 < self.heap.len() && self.activity_at(left + 1) > self.activity_at(left);
            let child = left + usize::from(is_right_higher);
            if self.activity_at(child) <= self.activities[last as usize] {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        if last != top {
            self.put(last, place);
        }
        self.places[top as usize] = ABSENT;
        Some(top)
    }
}
