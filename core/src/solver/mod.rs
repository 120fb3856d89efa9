//! The solvers, and the choice between them. `docs/kernel.md` is the guide.
//!
//! `lanes` searches many classic 9x9 puzzles at once, and `general` searches one puzzle of another size, of pencil
//! marks or with variant rules. `solved` gives each puzzle to one of them. The few that trap those, and all grids over
//! 16x16, go to `learning`.

// Plain index loops unroll into straight vector code. Iterator adapters and their closures are
// compiled without the kernel's instructions unless they happen to be inlined.
#![allow(clippy::needless_range_loop)]

mod answer;
mod batch;
mod candidates;
mod count;
mod effort;
mod found;
mod general;
mod kernel;
mod lanes;
mod learning;
mod list;
mod models;
mod one;
mod rescue;
mod smallest;
mod solved;
mod tiers;
mod together;

pub use answer::{Answer, Mode, Status};
pub use batch::Solver;
pub(crate) use effort::OutOfEffort;
pub use effort::{Effort, InvalidEffort};
pub use kernel::{Kernel, UnknownKernel};
pub(crate) use lanes::Exclusion;
pub(crate) use one::Work;
pub use solved::{Outcome, Solved};
