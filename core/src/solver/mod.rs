//! The solver: each SIMD lane runs a depth-first search on its own puzzle.
//!
//! `intake` settles what the rules alone can. For the rest, `search` drives rounds of `sweep` (propagate), `choose`
//! (pick guesses) and `trail` (guess and backtrack) over a `board`, which `transfer` fills and empties.
//! `docs/kernel.md` is the guide. `general` is a second solver, for other sizes, pencil marks and variants. Nothing
//! here does I/O.

// Plain index loops unroll into straight vector code. Iterator adapters and their closures are
// compiled without the kernel's instructions unless they happen to be inlined.
#![allow(clippy::needless_range_loop)]

mod answer;
mod batch;
mod board;
mod choose;
mod count;
mod extra;
mod feed;
mod general;
mod goal;
mod intake;
mod kernel;
mod lanes;
mod list;
mod native;
mod rescue;
mod search;
mod smallest;
mod solved;
mod sweep;
mod together;
mod trail;
mod transfer;
mod twin;

pub use answer::{Answer, Mode, Status};
pub use batch::Solver;
pub(crate) use goal::Exclusion;
pub use kernel::{Kernel, UnknownKernel};
pub use solved::{Outcome, Solved};
