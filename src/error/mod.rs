//! What goes wrong, as types. None names a flag: the command and Python each word an `Advice` in their own way.

mod advice;
mod fault;
mod refusal;
mod run;

pub use advice::{Advice, Setting};
pub(crate) use fault::Cause;
pub use fault::Fault;
pub use refusal::{Loss, Refusal};
pub use run::{Error, Printable};
