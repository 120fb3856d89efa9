//! Tracing a dead end back to a few literals that cannot all be true, which gives a clause to learn.

use super::assignment::Assignment;
use super::cells::Cells;
use super::clauses::Clauses;
use super::literal::{Conflict, Literal, Reason, Variable};
use super::propagators::Explanation;
use crate::grid::bits;
use crate::variant::Model;

/// How far back a literal's reasons are followed to show that a clause can do without it.
const DEEPEST_TRACE: u32 = 64;

/// All that is needed to work out the literals behind a reason.
#[derive(Clone, Copy)]
pub(super) struct Reasons<'a> {
    pub assignment: &'a Assignment,
    pub clauses: &'a Clauses,
    pub cells: &'a Cells,
    pub model: Option<&'a Model>,
}

impl Reasons<'_> {
    /// Adds the true literals that force `forced`, or that break a rule if there is none.
    #[inline(always)]
    fn explain(self, forced: Option<Literal>, reason: Reason, out: &mut Vec<Literal>) {
        let Reasons { assignment, clauses, cells, model } = self;
        match reason {
            Reason::Assumed => {}
            Reason::Placement(placed) => out.push(Literal::placed(placed)),
            Reason::LastPlace(group) => {
                let group = &assignment.groups.list[group as usize];
                let others = bits(group.all & !group.open);
                out.extend(others.map(|bit| Literal::removed(assignment.groups.member(group, bit))));
            }
            Reason::Clause(clause) => {
                out.extend(
                    clauses.literals(clause).iter().filter(|&&own| Some(own) != forced).map(|&own| !own),
                );
            }
            Reason::Propagator { index, seen } => {
                let model = model.expect("only a model has propagators");
                Explanation { model, cells, assignment, index, seen }.add_to(forced, out);
            }
        }
    }

    /// The placement that caused a removal, or else the literal itself. Many removals share one placement, so clauses
    /// that name the placement are much shorter.
    #[inline(always)]
    fn origin(self, literal: Literal) -> Literal {
        match self.assignment.cause(literal).reason {
            Reason::Placement(placed) => Literal::placed(placed),
            _ => literal,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mark {
    #[default]
    Unmet,
    /// The dead end depends on it, or it follows from literals that the clause has.
    Covered,
    /// It does not follow from the clause's literals.
    Uncovered,
}

/// What a dead end teaches, and the room for working that out.
#[derive(Default)]
pub(super) struct Analysis {
    /// The clause. Its first literal is the only one that became false after the last guess.
    pub clause: Vec<Literal>,
    /// The variables and the clauses that the dead end depends on.
    pub involved: Vec<Variable>,
    pub used_clauses: Vec<u32>,
    /// For each level, whether the clause has a literal of it.
    has_level: Vec<bool>,
    marks: Vec<Mark>,
    marked: Vec<Variable>,
    /// A stack of the literals behind the reasons that are being followed.
    pending: Vec<Literal>,
}

impl Analysis {
    pub fn start(&mut self, variables: usize) {
        self.marks.resize(variables, Mark::Unmet);
    }

    /// Fills in the clause, and returns its glue: the number of levels that its literals have.
    pub fn learn_from(&mut self, conflict: Conflict, reasons: Reasons<'_>) -> u32 {
        self.trace_to_one_literal(conflict, reasons);
        self.involved.clone_from(&self.marked);

        let level_of = |literal: &Literal| reasons.assignment.cause(*literal).level as usize;
        self.has_level.clear();
        self.has_level.resize(reasons.assignment.level() as usize + 1, false);
        for literal in &self.clause {
            self.has_level[level_of(literal)] = true;
        }
        self.drop_implied_literals(reasons);
        for variable in self.marked.drain(..) {
            self.marks[variable as usize] = Mark::Unmet;
        }
        if let Some(latest) = (1..self.clause.len()).max_by_key(|&index| level_of(&self.clause[index])) {
            self.clause.swap(1, latest);
        }
        self.has_level.iter().filter(|&&has_level| has_level).count() as u32
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable() as usize] = mark;
        self.marked.push(literal.variable());
    }

    fn mark_of(&self, literal: Literal) -> Mark {
        self.marks[literal.variable() as usize]
    }

    /// Replaces the latest of the dead end's literals by its reasons, until only one is later than the last guess.
    fn trace_to_one_literal(&mut self, conflict: Conflict, reasons: Reasons<'_>) {
        let assignment = reasons.assignment;
        self.clause.clear();
        self.clause.push(Literal::default());
        self.used_clauses.clear();
        self.pending.extend(conflict.wanted.map(|wanted| !wanted));

        let mut forced = conflict.wanted;
        let mut reason = conflict.reason;
        let mut newest_first = assignment.trail.iter().rev();
        let mut since_last_guess = 0;
        loop {
            if let Reason::Clause(clause) = reason {
                self.used_clauses.push(clause);
            }
            reasons.explain(forced, reason, &mut self.pending);
            while let Some(literal) = self.pending.pop() {
                let literal = reasons.origin(literal);
                let level = assignment.cause(literal).level;
                if level == 0 || self.mark_of(literal) != Mark::Unmet {
                    continue;
                }
                self.mark(literal, Mark::Covered);
                if level == assignment.level() {
                    since_last_guess += 1;
                } else {
                    self.clause.push(!literal);
                }
            }
            let is_marked = |literal: &&Literal| self.mark_of(**literal) != Mark::Unmet;
            let latest = *newest_first.find(is_marked).expect("a dead end depends on the last guess");
            since_last_guess -= 1;
            if since_last_guess == 0 {
                self.clause[0] = !latest;
                return;
            }
            forced = Some(latest);
            reason = assignment.cause(latest).reason;
        }
    }

    fn drop_implied_literals(&mut self, reasons: Reasons<'_>) {
        let mut kept = 1;
        for index in 1..self.clause.len() {
            let literal = self.clause[index];
            if !self.are_reasons_covered(!literal, reasons, 0) {
                self.clause[kept] = literal;
                kept += 1;
            }
        }
        self.clause.truncate(kept);
    }

    /// Whether a true literal follows from those that the clause has.
    fn are_reasons_covered(&mut self, literal: Literal, reasons: Reasons<'_>, depth: u32) -> bool {
        let cause = reasons.assignment.cause(literal);
        if cause.reason == Reason::Assumed || !self.has_level[cause.level as usize] || depth > DEEPEST_TRACE {
            return false;
        }
        let start = self.pending.len();
        reasons.explain(Some(literal), cause.reason, &mut self.pending);
        let are_covered = (start..self.pending.len()).all(|index| {
            let behind = reasons.origin(self.pending[index]);
            if reasons.assignment.cause(behind).level == 0 {
                return true;
            }
            if self.mark_of(behind) == Mark::Unmet {
                let is_covered = self.are_reasons_covered(behind, reasons, depth + 1);
                self.mark(behind, if is_covered { Mark::Covered } else { Mark::Uncovered });
            }
            self.mark_of(behind) == Mark::Covered
        });
        self.pending.truncate(start);
        are_covered
    }
}
