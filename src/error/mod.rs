//! What goes wrong, as types. None names a flag: the command and Python each word an `Advice` in their own way.

mod advice;
mod fault;
mod loss;
mod refusal;
mod run;

pub use advice::{Advice, Setting};
pub(crate) use fault::Cause;
pub use fault::Fault;
pub use loss::Loss;
pub use refusal::Refusal;
pub use run::{Error, Printable};
