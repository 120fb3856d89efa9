//! Letting the reader and the writer sleep. Waking one costs a worker its core for a moment.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, Thread};
use std::time::Duration;

use crossbeam_channel::{Receiver, Select, Sender};

/// The reader and the writer each see to this many tasks at a time.
pub(super) const TASKS_PER_WAKE: usize = 4;

/// The longest that a piece waits for company before the writer looks for it unasked.
const WRITER_NAP: Duration = Duration::from_millis(10);

/// Wakes the writer when a few tasks have ended, or a worker has run out of them.
pub(super) struct WriterAlarm {
    writer: Thread,
    unstarted: AtomicUsize,
    ended: AtomicUsize,
}

impl WriterAlarm {
    pub fn for_this_thread() -> WriterAlarm {
        WriterAlarm { writer: thread::current(), unstarted: 0.into(), ended: 0.into() }
    }

    pub fn task_is_queued(&self) {
        self.unstarted.fetch_add(1, Ordering::Relaxed);
    }

    pub fn task_starts(&self) {
        self.unstarted.fetch_sub(1, Ordering::Relaxed);
    }

    pub fn task_ends(&self) {
        let ended = self.ended.fetch_add(1, Ordering::Relaxed) + 1;
        if ended.is_multiple_of(TASKS_PER_WAKE) || self.unstarted.load(Ordering::Relaxed) == 0 {
            self.ring();
        }
    }

    pub fn ring(&self) {
        self.writer.unpark();
    }

    /// Puts the writer to sleep. It may wake for no reason.
    pub fn wait(&self) {
        thread::park_timeout(WRITER_NAP);
    }
}

/// A plain `recv` yields before it sleeps, and on a busy machine each yield costs a time slice.
pub(super) fn receive_asleep<T>(receiver: &Receiver<T>) -> Option<T> {
    let mut select = Select::new();
    select.recv(receiver);
    select.select().recv(receiver).ok()
}

/// The same for `send`. That fails only when the writer has stopped, and then nothing is wanted.
pub(super) fn send_asleep<T>(sender: &Sender<T>, message: T) {
    let mut select = Select::new();
    select.send(sender);
    let _ = select.select().send(sender, message);
}
