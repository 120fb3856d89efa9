//! Where a run's bytes go: to one writer, or to a file for each part.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::sync::Arc;

use super::shard::Shard;
use crate::formats::{Encoded, Encoder, Joiner};
use crate::io::Compression;

/// A part's number has six digits, so that the names sort as the numbers do.
const MOST_PARTS: u64 = 1_000_000;

type Create<'a> = Box<dyn FnMut(&str) -> io::Result<Box<dyn Write + 'a>> + 'a>;

/// Where a run's bytes go. Any writer is one.
pub struct Sink<'a> {
    create: Create<'a>,
    pub(crate) has_parts: bool,
    pub(crate) rows_per_file: Option<NonZeroU64>,
}

impl<'a> Sink<'a> {
    /// Several files, each whole. `create` gets each one's name, such as `part-000000.csv`, and its writer is
    /// flushed and dropped when the part is complete. A split gives `train.csv` or `train-000000.csv`.
    pub fn parts<W: Write + 'a>(
        rows_per_file: Option<NonZeroU64>,
        mut create: impl FnMut(&str) -> io::Result<W> + 'a,
    ) -> Sink<'a> {
        Sink { create: Box::new(move |name| Ok(Box::new(create(name)?))), has_parts: true, rows_per_file }
    }

    /// Whether this output is to be appended to that of an earlier shard, which has the header.
    pub(crate) fn follows_earlier_shard(&self, shard: Option<Shard>) -> bool {
        !self.has_parts && shard.is_some_and(|shard| !shard.is_first())
    }
}

impl<'a, W: Write + 'a> From<W> for Sink<'a> {
    fn from(writer: W) -> Sink<'a> {
        let mut writer = Some(writer);
        let once = move |_: &str| writer.take().ok_or_else(|| io::Error::other("a writer takes one file"));
        Sink { has_parts: false, ..Sink::parts(None, once) }
    }
}

/// One file of the output: the set that it belongs to, and its number there.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Part {
    pub set: usize,
    pub number: u64,
}

/// How the files of a run are made.
pub(crate) struct FileKind {
    pub encoder: Arc<dyn Encoder>,
    pub compression: Option<Compression>,
    pub ending: &'static str,
    /// The sets that a job deals its rows into, if it does. The last is for malformed records.
    pub sets: Vec<String>,
    /// The start of the output is left out, since an earlier shard writes it or there are no records.
    pub continues: bool,
}

/// The files that are being written: one for each set.
pub(super) struct Files<'a> {
    sink: Sink<'a>,
    kind: FileKind,
    open: Vec<Option<OpenFile<'a>>>,
}

struct OpenFile<'a> {
    number: u64,
    joiner: Box<dyn Joiner>,
    output: Box<dyn Write + 'a>,
}

impl<'a> Files<'a> {
    /// Starts a file for each set, even if it will get no rows. The set of malformed records gets one only if needed.
    pub fn begin(sink: Sink<'a>, kind: FileKind) -> io::Result<Files<'a>> {
        let sets = kind.sets.len();
        let mut files = Files { sink, kind, open: (0..sets.max(1)).map(|_| None).collect() };
        for set in 0..sets.saturating_sub(1).max(1) {
            files.file_of(Part { set, number: 0 })?;
        }
        Ok(files)
    }

    pub fn join(&mut self, part: Part, piece: &mut Encoded) -> io::Result<()> {
        let OpenFile { joiner, output, .. } = self.file_of(part)?;
        joiner.join(piece, output)?;
        output.flush()
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.open.drain(..).flatten().try_for_each(OpenFile::finish)
    }

    fn file_of(&mut self, part: Part) -> io::Result<&mut OpenFile<'a>> {
        let file = match self.open[part.set].take() {
            Some(file) if file.number == part.number => file,
            earlier => {
                if let Some(earlier) = earlier {
                    earlier.finish()?;
                }
                self.create(part)?
            }
        };
        Ok(self.open[part.set].insert(file))
    }

    fn create(&mut self, part: Part) -> io::Result<OpenFile<'a>> {
        if part.number >= MOST_PARTS {
            return Err(io::Error::other(
                "the output would have over a million files; put more rows in each",
            ));
        }
        let FileKind { encoder, compression, ending, sets, continues } = &self.kind;
        let stem = match sets.get(part.set) {
            Some(set) if self.sink.rows_per_file.is_none() => set.clone(),
            set => format!("{}-{:06}", set.map_or("part", String::as_str), part.number),
        };
        let name = format!("{stem}.{ending}{}", compression.map_or("", Compression::ending));
        let mut joiner = encoder.joiner(*compression, *continues)?;
        let mut output = (self.sink.create)(&name)?;
        joiner.begin(&mut output)?;
        output.flush()?;
        Ok(OpenFile { number: part.number, joiner, output })
    }
}

impl OpenFile<'_> {
    fn finish(mut self) -> io::Result<()> {
        self.joiner.finish(&mut self.output)?;
        self.output.flush()
    }
}
