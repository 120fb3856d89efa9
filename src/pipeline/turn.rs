//! Steps that the tasks of a run must take in order, and the running totals that they hand on.

use crossbeam_channel::{Receiver, Sender, bounded};

/// Tasks that take their turns in the order in which they joined. This is the end at which the next one joins.
pub(super) struct Queue(Receiver<Vec<u64>>);

impl Queue {
    pub fn starting_at(totals: Vec<u64>) -> Queue {
        let (first, receiver) = bounded(1);
        let _ = first.send(totals);
        Queue(receiver)
    }

    pub fn join(&mut self) -> Turn {
        let (next, receiver) = bounded(1);
        let previous = std::mem::replace(&mut self.0, receiver);
        Turn { previous: Some(previous), totals: None, next: Some(next) }
    }
}

/// A task's place in a queue.
pub(super) struct Turn {
    previous: Option<Receiver<Vec<u64>>>,
    totals: Option<Vec<u64>>,
    next: Option<Sender<Vec<u64>>>,
}

impl Turn {
    /// Waits for the turn. Gives no totals if an earlier task has closed the queue.
    pub fn wait(&mut self) -> Option<&mut [u64]> {
        if let Some(previous) = self.previous.take() {
            self.totals = previous.recv().ok();
        }
        self.totals.as_deref_mut()
    }

    /// Lets the next task go. `to_come` is what this one has yet to add to the totals.
    pub fn pass(&mut self, to_come: &[u64]) {
        let Some(next) = self.next.take() else { return };
        let Some(mut totals) = self.wait().map(|totals| totals.to_vec()) else { return };
        for (total, more) in totals.iter_mut().zip(to_come) {
            *total += more;
        }
        // This fails only if the run is over.
        let _ = next.send(totals);
    }

    /// No later task gets a turn.
    pub fn close_queue(&mut self) {
        self.next = None;
    }
}
