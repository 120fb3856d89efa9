//! An `.iss` file, which is one constraint string however many lines it has.

use std::io::{self, Read};

use gridmill_core::text::trim;

use crate::error::Refusal;
use crate::io::{MAX_RECORD, Stream, lines};

/// Only the name tells such a file from one with a short puzzle on each line. It may be compressed, as in `a.iss.gz`.
pub(crate) fn is_one_string(name: &str) -> bool {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name).to_ascii_lowercase();
    let name =
        [".gz", ".zst", ".xz", ".bz2"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
    name.ends_with(".iss")
}

/// Leaves the stream with one line, which has all the text but the comments.
pub(crate) fn join_into_one(stream: &mut Stream<'_>) -> io::Result<()> {
    let mut text = Vec::new();
    if stream.by_ref().take(MAX_RECORD as u64 + 1).read_to_end(&mut text)? > MAX_RECORD {
        return Err(Refusal::TooLong.into());
    }
    let parts = lines(&text).map(|(_, line)| trim(line)).filter(|line| !line.starts_with(b"#"));
    stream.put_back(parts.flatten().copied().collect(), true);
    stream.file = None;
    Ok(())
}
