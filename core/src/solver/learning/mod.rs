//! The last search that a puzzle meets: one that learns a clause from each dead end, as SAT solvers do.
//!
//! It is scalar and slow for each guess, but no contradiction has to be found twice. It takes grids of every size and
//! rules of every kind. `docs/kernel.md` explains the method.

mod analysis;
mod assignment;
mod cells;
mod clauses;
mod groups;
mod literal;
mod memory;
mod order;
mod propagators;
mod schedule;
mod search;
mod symmetry;

pub(super) use search::Learner;
