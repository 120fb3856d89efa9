//! Running a [`Solver`](crate::Solver) inside a larger program: stopping it, and lending it threads.

mod cancel;
mod helpers;

pub use cancel::{Cancel, Cancelled};
pub use helpers::{Helpers, Task};
