//! Bytes in and out: opening an input, unwrapping it, cutting it at lines, and compressing.

mod compress;
mod counted;
mod decompress;
mod file_range;
mod frames;
mod input;
mod lines;
mod pipe;
mod stream;
mod unzip;

pub use compress::Compression;
pub(crate) use counted::Counted;
pub(crate) use decompress::Reader;
pub(crate) use file_range::FileRange;
pub use input::Input;
pub(crate) use input::Member;
pub(crate) use lines::{MAX_RECORD, count_lines, ends_line, line_end, lines, next_line, whole_lines};
pub(crate) use stream::Stream;
pub(crate) use unzip::Archive;
