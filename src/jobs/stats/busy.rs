//! Where a run's time went.

use std::ops::AddAssign;
use std::time::Duration;

use serde_json::{Value, json};

/// The time that each stage of a run spent on its own work, and not waiting for another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BusyTime {
    /// Opening and cutting plain inputs, and waiting for pipes, all on one thread at a time.
    pub reading: Duration,
    /// Opening, decompressing and cutting compressed inputs, on one thread at a time.
    pub decompressing: Duration,
    /// All the workers together: they decode, run the job, encode and compress.
    pub working: Duration,
    /// The one thread that writes the output.
    pub writing: Duration,
}

impl AddAssign<&BusyTime> for BusyTime {
    fn add_assign(&mut self, other: &BusyTime) {
        self.reading += other.reading;
        self.decompressing += other.decompressing;
        self.working += other.working;
        self.writing += other.writing;
    }
}

impl BusyTime {
    pub(super) fn to_json(self) -> Value {
        json!({
            "reading": self.reading.as_secs_f64(),
            "decompressing": self.decompressing.as_secs_f64(),
            "working": self.working.as_secs_f64(),
            "writing": self.writing.as_secs_f64(),
        })
    }
}
