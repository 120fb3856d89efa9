//! A shard's share of its inputs. Several inputs are shared out by their sizes, as if they were one.

use std::ops::Range;

use super::context::{Context, Opened};
use crate::error::{Error, Refusal};
use crate::formats::{Discard, Earlier, Source};
use crate::io::Input;
use crate::jobs::{Order, Skip};
use crate::pipeline::Shard;

/// How much of an input a run reads.
#[derive(Clone)]
pub(super) enum Share {
    All,
    /// The whole input belongs to an earlier shard.
    Earlier,
    /// The whole input belongs to a later shard.
    Later,
    /// Some bytes of a file that lies across the edge of the shard. A file that cannot be cut goes whole to the
    /// shard in which it starts.
    Bytes {
        file_size: u64,
        own: Range<u64>,
    },
    /// The shard's part of the only input.
    Cut(Shard),
}

/// Whether an input can be read only once. A missing file is left to be reported when it is opened.
fn is_stream(input: &Input<'_>) -> bool {
    input.again().is_none() && input.path().is_none_or(|path| path.exists())
}

pub(super) fn shares(shard: Option<Shard>, inputs: &[Input<'_>]) -> Result<Vec<Share>, Error> {
    let Some(shard) = shard else { return Ok(vec![Share::All; inputs.len()]) };
    if inputs.len() == 1 {
        return Ok(vec![Share::Cut(shard)]);
    }
    if let Some(stream) = inputs.iter().find(|input| is_stream(input)) {
        return Err(Error::refused(
            &stream.name,
            None,
            Refusal::CannotShard("this input is a pipe; save it to a file first"),
        ));
    }
    let size = |input: &Input<'_>| {
        input.path().and_then(|path| path.metadata().ok()).map_or(1, |file| file.len().max(1))
    };
    let sizes: Vec<u64> = inputs.iter().map(size).collect();
    let own = shard.share(sizes.iter().sum());
    let mut start = 0;
    let share = |size: u64| {
        let first = start;
        let end = start + size;
        start = end;
        if end <= own.start {
            Share::Earlier
        } else if first >= own.end {
            Share::Later
        } else if own.start <= first && end <= own.end {
            Share::All
        } else {
            Share::Bytes { file_size: size, own: own.start.max(first) - first..own.end.min(end) - first }
        }
    };
    Ok(sizes.into_iter().map(share).collect())
}

/// What is left of an input once it has been narrowed to its share.
pub(super) enum Narrowed {
    Nothing,
    /// `earlier` is the part of the input before the share, if the input has been cut.
    Records {
        earlier: Option<Box<dyn Earlier>>,
    },
}

impl Context<'_> {
    /// Narrows an input to its share. If the job numbers records, those before the share are added to
    /// `earlier_records`.
    pub fn narrow(
        &self,
        share: &Share,
        input: &mut Opened<'_>,
        earlier_records: &mut u64,
    ) -> Result<Narrowed, Error> {
        let Opened { name, source, .. } = input;
        let narrowed = match share {
            Share::All => return Ok(Narrowed::Records { earlier: None }),
            Share::Later => return Ok(Narrowed::Nothing),
            Share::Earlier => {
                *earlier_records += self.count_if_numbered(name, source)?;
                return Ok(Narrowed::Nothing);
            }
            Share::Cut(shard) => source.splitter.narrow(&|total| shard.share(total)),
            // A splitter may measure its input in rows, or in bytes without the header.
            Share::Bytes { file_size, own } => source.splitter.narrow(&|total| {
                let scaled =
                    |byte: u64| (u128::from(total) * u128::from(byte)).div_ceil((*file_size).into()) as u64;
                scaled(own.start)..scaled(own.end)
            }),
        };
        let narrowed = narrowed.map_err(|cause| Error::reading(name, cause));
        let cannot_be_cut = matches!(narrowed, Err(Error::Refused { cause: Refusal::CannotShard(_), .. }));
        if cannot_be_cut && let Share::Bytes { own, .. } = share {
            let whole = if own.start == 0 { Share::All } else { Share::Earlier };
            return self.narrow(&whole, input, earlier_records);
        }
        let earlier = narrowed?;
        *earlier_records += match earlier.splitter() {
            Some(splitter) => self.count_if_numbered(name, &mut source.with_splitter(splitter))?,
            None => earlier.lines().map_err(|cause| Error::reading(name, cause))?,
        };
        Ok(Narrowed::Records { earlier: Some(earlier) })
    }

    fn count_if_numbered(&self, name: &str, source: &mut Source<'_>) -> Result<u64, Error> {
        if self.plan.order != Order::Numbered {
            return Ok(0);
        }
        Ok(self.run_unwritten(&Skip, &Discard, name, source, &mut |_| {})?.counts.puzzles)
    }
}
