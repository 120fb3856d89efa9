//! The clauses that have been learnt. A clause is a list of literals of which at least one must be true.
//!
//! A clause can force a literal only once all its others are false, so it is enough to watch its first two.

use super::assignment::Assignment;
use super::literal::{Conflict, Literal, Reason};

/// At most so many literals outlive a clean-up, which bounds the memory.
const MOST_KEPT_LITERALS: usize = 1 << 21;

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    len: u32,
    /// The number of guesses that its literals depended on when it was learnt. The fewer, the more useful it is.
    glue: u32,
    /// A dead end has needed it since the last clean-up.
    was_used: bool,
}

impl Clause {
    fn span(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

#[derive(Clone, Copy)]
struct Watcher {
    clause: u32,
    /// Another literal of the clause. While it is true, the clause need not be read.
    other: Literal,
}

#[derive(Default)]
pub(super) struct Clauses {
    list: Vec<Clause>,
    literals: Vec<Literal>,
    /// For each literal, the clauses to visit when it becomes false.
    watchers: Vec<Vec<Watcher>>,
}

impl Clauses {
    pub fn start(&mut self, variables: usize) {
        self.unwatch_all();
        self.list.clear();
        self.literals.clear();
        if self.watchers.len() < 2 * variables {
            self.watchers.resize_with(2 * variables, Vec::new);
        }
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn is_too_large(&self) -> bool {
        self.literals.len() > 2 * MOST_KEPT_LITERALS
    }

    /// Adds a clause and returns its number. Its second literal must be the last of the others to have become false.
    pub fn add(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let number = self.list.len() as u32;
        self.list.push(Clause {
            start: self.literals.len() as u32,
            len: literals.len() as u32,
            glue,
            was_used: true,
        });
        self.literals.extend_from_slice(literals);
        self.watch(number);
        number
    }

    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.literals[self.list[clause as usize].span()]
    }

    pub fn note_use(&mut self, clause: u32) {
        self.list[clause as usize].was_used = true;
    }

    fn watch(&mut self, clause: u32) {
        if let [first, second, ..] = *self.literals(clause) {
            self.watchers[first.index()].push(Watcher { clause, other: second });
            self.watchers[second.index()].push(Watcher { clause, other: first });
        }
    }

    fn unwatch_all(&mut self) {
        for clause in &self.list {
            for literal in self.literals[clause.span()].iter().take(2) {
                self.watchers[literal.index()].clear();
            }
        }
    }

    /// Visits the clauses that watch a literal which has become false.
    #[inline(always)]
    pub fn propagate(&mut self, falsified: Literal, assignment: &mut Assignment) -> Result<(), Conflict> {
        if self.watchers[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut watchers = std::mem::take(&mut self.watchers[falsified.index()]);
        let mut outcome = Ok(());
        watchers.retain_mut(|watcher| {
            if assignment.is_true(watcher.other) || outcome.is_err() {
                return true;
            }
            let literals = &mut self.literals[self.list[watcher.clause as usize].span()];
            let [first, second, rest @ ..] = literals else { return true };
            if *first == falsified {
                std::mem::swap(first, second);
            }
            watcher.other = *first;
            if assignment.is_true(*first) {
                return true;
            }
            if let Some(successor) = rest.iter_mut().find(|literal| !assignment.is_true(!**literal)) {
                std::mem::swap(second, successor);
                self.watchers[second.index()].push(*watcher);
                return false;
            }
            outcome = assignment.imply(*first, Reason::Clause(watcher.clause));
            true
        });
        self.watchers[falsified.index()] = watchers;
        outcome
    }

    /// Drops the less useful half. No true literal may have a clause as its reason, since the rest are renumbered.
    pub fn clean_up(&mut self) {
        /// A clause with no more glue than this is worth keeping even while it is not used.
        const LASTING_GLUE: u32 = 3;
        self.unwatch_all();
        self.list.sort_unstable_by_key(|clause| {
            (!clause.was_used && clause.glue > LASTING_GLUE, clause.glue, clause.len, clause.start)
        });
        self.list.truncate(self.list.len() / 2);
        let mut kept_literals = 0;
        self.list.retain(|clause| {
            kept_literals += clause.len as usize;
            kept_literals <= MOST_KEPT_LITERALS
        });

        self.list.sort_unstable_by_key(|clause| clause.start);
        let mut end = 0;
        for clause in &mut self.list {
            self.literals.copy_within(clause.span(), end as usize);
            *clause = Clause { start: end, was_used: false, ..*clause };
            end += clause.len;
        }
        self.literals.truncate(end as usize);
        for clause in 0..self.list.len() as u32 {
            self.watch(clause);
        }
    }
}
