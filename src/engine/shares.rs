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
    /// It is an earlier shard's.
    Earlier,
    Later,
    /// Of so many bytes, these. If it cannot be cut, it goes to the shard in which it starts.
    Bytes(u64, Range<u64>),
    /// It is the only input.
    Cut(Shard),
}

pub(super) fn shares(shard: Option<Shard>, inputs: &[Input<'_>]) -> Result<Vec<Share>, Error> {
    let Some(shard) = shard else { return Ok(vec![Share::All; inputs.len()]) };
    if inputs.len() == 1 {
        return Ok(vec![Share::Cut(shard)]);
    }
    if let Some(stream) =
        inputs.iter().find(|input| input.again().is_none() && input.path().is_none_or(|path| path.exists()))
    {
        return Err(Error::refused(&stream.name, None, Refusal::CannotShard("needs files, and not a pipe")));
    }
    let size = |input: &Input<'_>| {
        input.path().and_then(|path| path.metadata().ok()).map_or(1, |file| file.len().max(1))
    };
    let sizes: Vec<u64> = inputs.iter().map(size).collect();
    let (own, mut start) = (shard.share(sizes.iter().sum()), 0);
    let share = |size: u64| {
        let (first, end) = (start, start + size);
        start = end;
        if end <= own.start {
            Share::Earlier
        } else if first >= own.end {
            Share::Later
        } else if own.start <= first && end <= own.end {
            Share::All
        } else {
            Share::Bytes(size, own.start.max(first) - first..own.end.min(end) - first)
        }
    };
    Ok(sizes.into_iter().map(share).collect())
}

/// What is left of an input once it has been narrowed to its share.
pub(super) enum Narrowed {
    Nothing,
    /// With what comes before it, if anything does.
    Records(Option<Box<dyn Earlier>>),
}

impl Context<'_> {
    /// Adds to `earlier_records` those that it passes over, if the job numbers them.
    pub fn narrow(
        &self,
        share: &Share,
        input: &mut Opened<'_>,
        earlier_records: &mut u64,
    ) -> Result<Narrowed, Error> {
        let Opened { name, source, .. } = input;
        let narrowed = match share {
            Share::All => return Ok(Narrowed::Records(None)),
            Share::Later => return Ok(Narrowed::Nothing),
            Share::Earlier => {
                *earlier_records += self.count_if_numbered(name, source)?;
                return Ok(Narrowed::Nothing);
            }
            Share::Cut(shard) => source.splitter.narrow(&|total| shard.share(total)),
            Share::Bytes(size, bytes) => source.splitter.narrow(&|total| {
                let scaled =
                    |byte: u64| (u128::from(total) * u128::from(byte)).div_ceil((*size).into()) as u64;
                scaled(bytes.start)..scaled(bytes.end)
            }),
        };
        let earlier = match (narrowed.map_err(|cause| Error::reading(name, cause)), share) {
            (Err(Error::Refused { cause: Refusal::CannotShard(_), .. }), Share::Bytes(_, bytes)) => {
                return self.narrow(
                    if bytes.start == 0 { &Share::All } else { &Share::Earlier },
                    input,
                    earlier_records,
                );
            }
            (narrowed, _) => narrowed?,
        };
        *earlier_records += match earlier.splitter() {
            Some(splitter) => self.count_if_numbered(name, &mut source.with_splitter(splitter))?,
            None => earlier.lines().map_err(|cause| Error::reading(name, cause))?,
        };
        Ok(Narrowed::Records(Some(earlier)))
    }

    fn count_if_numbered(&self, name: &str, source: &mut Source<'_>) -> Result<u64, Error> {
        if self.plan.order != Order::Numbered {
            return Ok(0);
        }
        Ok(self.run_unwritten(&Skip, &Discard, name, source, &mut |_| {})?.counts.puzzles)
    }
}
