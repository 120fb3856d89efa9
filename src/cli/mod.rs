//! The command line: arguments, messages and files. The work itself is the library's.

mod advice;
mod collisions;
mod commands;
mod console;
mod description;
mod destination;
mod folder;
mod input_options;
mod inputs;
mod interrupt;
mod options;
mod progress;
mod readings;
mod report;
mod session;
mod stream;
mod summary;
mod wording;
mod writeback;

use std::ffi::OsString;

pub use destination::Draft;
use session::Outcome;

/// Runs the command, and gives its exit status. A usage error or `--help` ends the process.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    match commands::run(arguments) {
        Ok(Outcome::Clean) => 0,
        Ok(Outcome::BadRecords) => 1,
        // A shell gives this status to a command that SIGPIPE has ended.
        Ok(Outcome::Unfinished) => 141,
        Err(error) if console::is_closed_pipe(&error) => 0,
        Err(error) => {
            let remedy = advice::remedy(error.downcast_ref().and_then(gridmill::Error::advice));
            console::say(format_args!("error: {error:#}{remedy}"));
            2
        }
    }
}
