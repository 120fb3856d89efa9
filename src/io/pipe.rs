//! Pipes and terminals, whose writer may pause to wait for answers.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

/// Reading gives `WouldBlock` during a pause. Decompressors pass that on, and can be read again.
#[derive(Clone)]
pub(super) struct Pipe(pub Arc<File>);

impl Pipe {
    /// Waits until there is something to read, and says whether there is.
    #[cfg(unix)]
    pub fn wait(&self, patience: Duration) -> bool {
        use rustix::event::{PollFd, PollFlags, poll};
        let polled = poll(&mut [PollFd::new(&self.0, PollFlags::IN)], patience.try_into().ok().as_ref());
        !matches!(polled, Ok(0) | Err(rustix::io::Errno::INTR))
    }

    #[cfg(not(unix))]
    pub fn wait(&self, _: Duration) -> bool {
        true
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.wait(Duration::ZERO) { self.0.read(buffer) } else { Err(io::ErrorKind::WouldBlock.into()) }
    }
}
