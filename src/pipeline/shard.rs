//! One of several equal shares of a job.

use std::ops::Range;
use std::str::FromStr;

/// Share `I` of `N`, written `I/N`. The outputs of shares 1 to `N`, joined, are the whole job's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

/// Text that is not `I/N` with `I` from 1 to `N`.
#[derive(Clone, Debug, thiserror::Error)]
#[error("expected I/N with I from 1 to N, such as 3/8")]
#[non_exhaustive]
pub struct InvalidShard;

impl Shard {
    /// Share `number` of `count`, counted from 1.
    pub fn new(number: u64, count: u64) -> Result<Shard, InvalidShard> {
        if (1..=count).contains(&number) { Ok(Shard { number, count }) } else { Err(InvalidShard) }
    }

    /// This shard's part of `total` things. The first thing is always the first shard's.
    pub fn share(self, total: u64) -> Range<u64> {
        let cut = |shards: u64| (u128::from(total) * u128::from(shards)).div_ceil(self.count.into()) as u64;
        cut(self.number - 1)..cut(self.number)
    }

    pub(crate) fn is_first(self) -> bool {
        self.number == 1
    }

    pub(crate) fn is_last(self) -> bool {
        self.number == self.count
    }
}

impl FromStr for Shard {
    type Err = InvalidShard;

    fn from_str(text: &str) -> Result<Shard, InvalidShard> {
        let (number, count) = text.split_once('/').ok_or(InvalidShard)?;
        Shard::new(number.parse().map_err(|_| InvalidShard)?, count.parse().map_err(|_| InvalidShard)?)
    }
}
