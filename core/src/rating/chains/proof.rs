//! A chain in words.

use std::fmt;
use std::rc::Rc;

use super::finding::{Branch, Conclusion, Finding};
use super::propagate::Rules;
use super::trace::{Cause, Claim, Numbered, Scope, Trace};
use crate::rating::words::{cell_name, house_name};

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}{}",
            cell_name(self.candidate.cell()),
            if self.is_true { "=" } else { "<>" },
            self.candidate.digit()
        )
    }
}

fn last_in(scope: Scope) -> String {
    match scope {
        Scope::Cell => "its last candidate".into(),
        Scope::House(house) => format!("its last place in {}", house_name(house.into())),
    }
}

pub(super) fn in_words(board: &Numbered<'_>, rules: &Rules<'_>, finding: &Finding) -> String {
    let start = finding.branches[0].trace.nodes[0].claim;
    let path = |branches: &[Branch]| path(board, rules, branches);
    let each = || finding.branches.chunks(1).map(path).collect::<Vec<_>>().join("; ");
    match (&finding.conclusion, &finding.branches[..], finding.split) {
        (&Conclusion::Cycle(candidate, scope, _), branches, _) => {
            let last = Claim { candidate, is_true: false };
            format!(
                "{}, {last}, {start} ({}): a cycle, in which either every = holds, or every <> is an =",
                path(branches),
                last_in(scope)
            )
        }
        (_, _, Some(Scope::Cell)) => {
            format!("whichever digit {} takes: {}", cell_name(start.candidate.cell()), each())
        }
        (_, _, Some(Scope::House(house))) => {
            format!("wherever {} goes in {}: {}", start.candidate.digit(), house_name(house.into()), each())
        }
        (_, [first, second], _) if !Rc::ptr_eq(&first.trace, &second.trace) => {
            format!("either way: {}", each())
        }
        (_, branches, _) => format!("{}, which is a contradiction", path(branches)),
    }
}

/// The nodes that some ends of one trace depend on, in the order in which they were reached.
fn path(board: &Numbered<'_>, rules: &Rules<'_>, branches: &[Branch]) -> String {
    let mut trace: Rc<Trace> = Rc::clone(&branches[0].trace);
    if !trace.helpers.is_empty() {
        // Putting helpers into words is slow, so it is done for the chosen traces alone.
        trace = Rules { explains: true, ..*rules }.trace(board, trace.nodes[0].claim);
    }
    let mut nodes = Vec::new();
    branches.iter().for_each(|branch| trace.for_each_ancestor(board, branch.end, |node| nodes.push(node)));
    nodes.sort_unstable();
    nodes.dedup();
    let describe = |&node: &usize| match (trace.nodes[node].claim, trace.nodes[node].cause) {
        (claim, Cause::Assumed | Cause::Seen(_)) => claim.to_string(),
        (claim, Cause::Last(scope)) => format!("{claim} ({})", last_in(scope)),
        (claim, Cause::Helper(helper)) => format!("{claim} [{}]", trace.helpers[usize::from(helper)].reason),
    };
    match &nodes.iter().map(describe).collect::<Vec<_>>()[..] {
        [assumption, later @ ..] if !later.is_empty() => {
            format!("if {assumption}, then {}", later.join(", "))
        }
        alone => format!("{} itself", alone.concat()),
    }
}
