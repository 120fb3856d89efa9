//! Letting the disk work while the solver does, so that a file's final sync has little left to wait for.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::thread::{self, JoinHandle};

/// How much is written before the disk is asked to start on it.
const SEND_STEP: u64 = 2 << 20;

/// How much is written before the disk is asked to empty its own cache too.
const SYNC_STEP: u64 = 16 << 20;

#[derive(Default)]
pub struct Writeback {
    unsent: Range<u64>,
    last_sync_at: u64,
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl Writeback {
    /// Notes that `file` has grown by `count` bytes. Only Linux is known to take writes during a sync.
    pub fn advance(&mut self, file: &File, count: usize) -> io::Result<()> {
        self.unsent.end += count as u64;
        let length = self.unsent.end;
        if !cfg!(target_os = "linux") || length - self.unsent.start < SEND_STEP {
            return Ok(());
        }
        // Linux takes this advice as a cue to write dirty pages. A failure shows in a sync.
        #[cfg(target_os = "linux")]
        let _ = rustix::fs::fadvise(
            file,
            self.unsent.start,
            std::num::NonZero::new(length - self.unsent.start),
            rustix::fs::Advice::DontNeed,
        );
        self.unsent.start = length;
        if length - self.last_sync_at >= SYNC_STEP
            && self.syncing.as_ref().is_none_or(JoinHandle::is_finished)
        {
            self.wait()?;
            self.last_sync_at = length;
            // Without a thread, the final sync does all the work.
            let spawn = |file: File| thread::Builder::new().spawn(move || file.sync_data());
            self.syncing = file.try_clone().and_then(spawn).ok();
        }
        Ok(())
    }

    /// The result of the sync under way. The system reports a failure once, so a later sync would miss it.
    pub fn wait(&mut self) -> io::Result<()> {
        self.syncing.take().map_or(Ok(()), |syncing| syncing.join().expect("a sync does not panic"))
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_sync_that_fails_in_the_background_is_reported() {
        let sync = |file: File| {
            let mut writeback = Writeback::default();
            writeback.advance(&file, SYNC_STEP as usize).unwrap();
            writeback.wait()
        };
        assert!(sync(tempfile::tempfile().unwrap()).is_ok());
        // This device cannot be synced.
        assert!(sync(File::open("/dev/null").unwrap()).is_err());
    }
}
