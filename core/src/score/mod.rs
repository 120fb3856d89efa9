//! Auditing puzzles and their answers, and finding the answer in a model's reply.
//!
//! [`Reply`] finds an answer, and [`Puzzles::score`](crate::Puzzles::score) judges it.

mod audit;
mod markup;
mod reply;
mod thinking;

pub use audit::{Audit, CheckOptions, Reason, Reasons};
pub use reply::Reply;
pub use thinking::opens_thinking;
