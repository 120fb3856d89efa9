//! An `.iss` file, which is one constraint string however many lines it has.

use std::io::{self, Read};

use gridmill_core::text::trim;

use crate::error::Refusal;
use crate::io::{MAX_RECORD, Stream, lines};

/// Leaves the stream with one line, which has all the text but the comments.
pub(crate) fn join_into_one(stream: &mut Stream<'_>) -> io::Result<()> {
    let mut text = Vec::new();
    stream.by_ref().take(MAX_RECORD as u64 + 1).read_to_end(&mut text)?;
    if text.len() > MAX_RECORD {
        return Err(Refusal::TooLong.into());
    }
    let parts = lines(&text).map(|(_, line)| trim(line)).filter(|line| !line.starts_with(b"#"));
    stream.put_back(parts.flatten().copied().collect(), true);
    stream.file = None;
    Ok(())
}
