//! The solvers, and the choice between them. `docs/kernel.md` is the guide.
//!
//! `lanes` searches many classic 9x9 puzzles at once, and hands the few that trap it to `rescue`. `general` searches
//! one puzzle of another size, of pencil marks or with variant rules. `solved` gives each puzzle to one of them.

// Plain index loops unroll into straight vector code. Iterator adapters and their closures are
// compiled without the kernel's instructions unless they happen to be inlined.
#![allow(clippy::needless_range_loop)]

mod answer;
mod batch;
mod count;
mod general;
mod kernel;
mod lanes;
mod list;
mod rescue;
mod smallest;
mod solved;
mod together;

pub use answer::{Answer, Mode, Status};
pub use batch::Solver;
pub use kernel::{Kernel, UnknownKernel};
pub(crate) use lanes::Exclusion;
pub use solved::{Outcome, Solved};
