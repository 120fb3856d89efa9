//! The writer's end of a run: bytes, running counts, and events for the caller.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Instant;

use super::busy::BusyTime;
use super::event::Event;
use super::piece::Piece;
use super::recycler::Recycler;
use super::shard::Shard;
use crate::error::{Error, Refusal};
use crate::formats::{Encoder, Joiner};
use crate::io::Compression;
use crate::rating::Rating;
use crate::record::Counts;

/// A column with more values than this is an id, and not a way to group records.
const MOST_GROUPS: usize = 100_000;

pub(crate) struct Writer<'a> {
    output: &'a mut dyn Write,
    pub observe: &'a mut dyn FnMut(Event<'_>),
    /// Until there is one, pieces are counted and not written.
    joiner: Option<Box<dyn Joiner>>,
    pub counts: Counts,
    pub busy: BusyTime,
    pub groups: BTreeMap<String, Counts>,
    pub ratings: BTreeMap<Rating, u64>,
    /// The bytes of the inputs that are finished.
    pub input_bytes: u64,
}

impl<'a> Writer<'a> {
    pub fn new(output: &'a mut dyn Write, observe: &'a mut dyn FnMut(Event<'_>)) -> Writer<'a> {
        Writer {
            output,
            observe,
            joiner: None,
            counts: Counts::default(),
            busy: BusyTime::default(),
            groups: BTreeMap::new(),
            ratings: BTreeMap::new(),
            input_bytes: 0,
        }
    }

    /// Writes the header, unless an earlier shard does.
    pub fn begin(
        &mut self,
        encoder: &dyn Encoder,
        compression: Option<Compression>,
        shard: Option<Shard>,
    ) -> Result<(), Error> {
        self.start_joining(encoder, compression, shard.is_some_and(|shard| !shard.is_first()))
    }

    /// Begins an output that will have no records. It has a header only if a valid file needs one.
    pub fn begin_empty(
        &mut self,
        encoder: &dyn Encoder,
        compression: Option<Compression>,
    ) -> Result<(), Error> {
        self.start_joining(encoder, compression, true)
    }

    fn start_joining(
        &mut self,
        encoder: &dyn Encoder,
        compression: Option<Compression>,
        continues: bool,
    ) -> Result<(), Error> {
        self.joiner = Some(encoder.joiner(compression, continues).map_err(Error::Write)?);
        self.with_joiner(|joiner, output| joiner.begin(output))
    }

    /// Writes a piece, and reports progress: `read` bytes of the current input are done.
    pub fn write(
        &mut self,
        file: &str,
        piece: &mut Piece,
        read: u64,
        buffers: &Recycler<Vec<u8>>,
    ) -> Result<(), Error> {
        for table in &piece.encoded.tables {
            (self.observe)(Event::Table { file, table });
        }
        if piece.encoded.size() > 0 {
            self.with_joiner(|joiner, output| joiner.join(&mut piece.encoded, output))?;
        }
        if piece.encoded.bytes.capacity() > 0 {
            piece.encoded.bytes.clear();
            buffers.return_to(piece.owner, std::mem::take(&mut piece.encoded.bytes));
        }
        self.counts += &piece.counts;
        self.busy += &piece.busy;
        for (group, counts) in std::mem::take(&mut piece.groups) {
            *self.groups.entry(group).or_default() += &counts;
        }
        for (&rating, count) in &piece.ratings {
            *self.ratings.entry(rating).or_default() += count;
        }
        if self.groups.len() > MOST_GROUPS {
            return Err(Error::refused(file, None, Refusal::TooManyGroups(MOST_GROUPS)));
        }
        (self.observe)(Event::Progress { counts: &self.counts, input_bytes: self.input_bytes + read });
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        self.with_joiner(|joiner, output| joiner.finish(output))
    }

    fn with_joiner(
        &mut self,
        step: impl FnOnce(&mut dyn Joiner, &mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let Some(joiner) = &mut self.joiner else { return Ok(()) };
        let started = Instant::now();
        step(&mut **joiner, self.output).and_then(|()| self.output.flush()).map_err(Error::Write)?;
        self.busy.writing += started.elapsed();
        Ok(())
    }
}
