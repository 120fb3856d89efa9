//! Steps that the tasks of a run must take in order.

use crossbeam_channel::{Receiver, Sender, bounded};

/// A task's place in the line.
#[derive(Default)]
pub(super) struct Turn {
    previous: Option<Receiver<()>>,
    /// Dropping this lets the next task go.
    own: Option<Sender<()>>,
}

impl Turn {
    /// The turn after `last`, which it replaces.
    pub fn after(last: &mut Option<Receiver<()>>) -> Turn {
        let (own, receiver) = bounded(1);
        Turn { previous: last.replace(receiver), own: Some(own) }
    }

    pub fn wait(&mut self) {
        if let Some(previous) = self.previous.take() {
            let _ = previous.recv();
        }
    }

    pub fn pass(&mut self) {
        debug_assert!(self.previous.is_none(), "a turn is passed on only after it has come");
        self.own = None;
    }
}
