//! Chains: what follows from taking a candidate as true or as false.
//!
//! `propagate` follows one assumption and leaves a `trace`. `statics` and `forcing` draw conclusions from
//! traces, `findings` keeps the simplest, and `proof` puts them into words.

mod clashes;
mod finding;
mod findings;
pub(super) mod forcing;
mod proof;
mod propagate;
mod rounds;
pub(super) mod statics;
mod trace;
