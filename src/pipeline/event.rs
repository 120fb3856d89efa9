//! What a run tells its caller as it goes.

use gridmill_core::{Best, Status};

use crate::error::{Fault, Setting};
use crate::formats::Table;
use crate::jobs::Notice;
use crate::record::{Counts, Layout};

/// Something that a run tells its caller. Events come in input order, on the calling thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// More records have been written.
    #[non_exhaustive]
    Progress {
        /// The counts so far.
        counts: &'a Counts,
        /// The bytes of the inputs that have been read, before decompression.
        input_bytes: u64,
    },
    /// The search for the next puzzle to be generated has come nearer.
    #[non_exhaustive]
    Nearer {
        /// The nearest puzzle so far.
        best: Best,
    },
    /// Results, in a run whose format is [`Format::Memory`](crate::Format::Memory).
    #[non_exhaustive]
    Table {
        /// The input's name, which is empty for generated puzzles.
        file: &'a str,
        /// The next rows.
        table: &'a Table,
    },
    /// A record could not be read as a puzzle.
    #[non_exhaustive]
    Malformed {
        /// The input's name.
        file: &'a str,
        /// The record's first line, counted from 1.
        line: u64,
        /// What is wrong with it.
        fault: Fault,
    },
    /// A puzzle has no solution or several, where the job needs one or the format cannot say so.
    #[non_exhaustive]
    NotUnique {
        /// The input's name.
        file: &'a str,
        /// The record's first line, counted from 1.
        line: u64,
        /// What it has instead.
        status: Status,
    },
    /// A puzzle needs more than the engine's [`Effort`](crate::Effort), so it is [`Status::Unknown`].
    #[non_exhaustive]
    PastEffort {
        /// The input's name.
        file: &'a str,
        /// The record's first line, counted from 1.
        line: u64,
    },
    /// A puzzle may have rules that cannot be read, so it is [`Status::Unknown`] and the job has no result for it.
    #[non_exhaustive]
    Unknown {
        /// The input's name.
        file: &'a str,
        /// The record's first line, counted from 1.
        line: u64,
        /// The field that may hold rules which gridmill cannot read.
        field: &'a str,
    },
    /// Lines of text above the first record were taken for titles, and are not in the output.
    #[non_exhaustive]
    Titles {
        /// The input's name.
        file: &'a str,
        /// How many lines.
        lines: usize,
    },
    /// The count above an input's puzzles is not their number. All of them were read.
    #[non_exhaustive]
    WrongCount {
        /// The input's name.
        file: &'a str,
        /// The count.
        announced: u64,
        /// The number of records.
        found: u64,
    },
    /// An option has no effect on an input, which was read without it.
    #[non_exhaustive]
    UnusedOption {
        /// The input's name.
        file: &'a str,
        /// The option.
        setting: Setting,
        /// The input's layout.
        layout: Layout,
    },
    /// Some predictions have keys that no puzzle has.
    #[non_exhaustive]
    Unmatched {
        /// The name of their file.
        file: &'a str,
        /// The key of each.
        keys: &'a [String],
    },
    /// A shuffle copies these fields unchanged, apart from any grids in their prose. A field that describes cells,
    /// such as a hint, no longer fits its puzzle.
    #[non_exhaustive]
    CopiedFields {
        /// The input's name.
        file: &'a str,
        /// The name of each, or else its number from 1.
        names: &'a [String],
    },
}

impl<'a> Event<'a> {
    pub(crate) fn of_notice(notice: Notice<'a>) -> Event<'a> {
        match notice {
            Notice::Unmatched { file, keys } => Event::Unmatched { file, keys },
        }
    }
}
