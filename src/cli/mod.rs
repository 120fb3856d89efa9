//! The command line: arguments, messages and files. The work itself is the library's.

mod collisions;
mod commands;
mod console;
mod destination;
mod interrupt;
mod options;
mod report;
mod session;
mod stream;
mod summary;

pub use commands::Gridmill;
pub use console::{is_closed_pipe, say};
pub use session::Outcome;
