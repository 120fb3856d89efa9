//! Running tasks on a pool and taking their results in order, in bounded memory.
//!
//! For each task the reader makes a one-slot channel and queues its receiver for the writer. The
//! queue's order is the output's. Tasks start in order, so the one that the writer waits for is always
//! running. The reader takes a ticket for every few tasks, and the tickets bound the tasks in flight.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, Thread};
use std::time::Duration;

use crossbeam_channel::{Receiver, Select, Sender, TryRecvError, bounded, unbounded};
use rayon::ThreadPool;

use crate::cancel::Cancel;

/// Waking the reader or the writer costs a worker its core for a moment, so each takes this many tasks at a time.
const TASKS_PER_TICKET: usize = 4;

/// The longest that a piece waits for company before the writer looks for it unasked.
const WRITER_NAP: Duration = Duration::from_millis(10);

/// Runs `work` on each task from `next`, and gives the pieces to `write` in order.
///
/// `work` returns its last piece, and may send earlier ones. With no pool, all runs on this thread.
/// The first error sets `cancel` and is returned.
pub(crate) fn run<Task: Send, Piece: Send, E>(
    pool: Option<&ThreadPool>,
    cancel: &Cancel,
    mut next: impl FnMut() -> Option<Task> + Send,
    work: impl Fn(Task, &mut dyn FnMut(Piece)) -> Piece + Sync,
    mut write: impl FnMut(Piece) -> Result<(), E>,
) -> Result<(), E> {
    let Some(pool) = pool else {
        let mut result = Ok(());
        while result.is_ok() {
            let Some(task) = next() else { break };
            let mut send = |piece| {
                if result.is_ok() {
                    result = write(piece).inspect_err(|_| cancel.cancel());
                }
            };
            let last = work(task, &mut send);
            send(last);
        }
        return result;
    };

    let (queue, slots) = unbounded();
    // Each thread has a task to work on and one to come, even while the reader waits for a ticket.
    let (take_ticket, tickets) = bounded((2 * pool.current_num_threads()).div_ceil(TASKS_PER_TICKET) + 1);
    let (work, alarm) = (&work, &WriterAlarm::for_this_thread());
    thread::scope(|threads| {
        let reader = threads.spawn(move || {
            pool.in_place_scope_fifo(|scope| {
                for number in 0usize.. {
                    if number.is_multiple_of(TASKS_PER_TICKET) {
                        send_asleep(&take_ticket, ());
                    }
                    if cancel.is_cancelled() {
                        break;
                    }
                    let Some(task) = next() else { break };
                    let (slot, receiver) = bounded(1);
                    send_asleep(&queue, receiver);
                    alarm.task_is_queued();
                    scope.spawn_fifo(move |_| {
                        alarm.task_starts();
                        let last = work(task, &mut |piece| {
                            send_asleep(&slot, (piece, false));
                            alarm.ring();
                        });
                        send_asleep(&slot, (last, true));
                        alarm.task_ends();
                    });
                }
            });
        });
        let result = write_in_order(Slots { slots, tickets, taken: 0, cancel }, write);
        // The scope would wait only for the reader's work, and not for its thread to end.
        reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        result
    })
}

fn write_in_order<Piece, E>(
    slots: Slots<'_, Receiver<(Piece, bool)>>,
    mut write: impl FnMut(Piece) -> Result<(), E>,
) -> Result<(), E> {
    for slot in slots {
        loop {
            match slot.try_recv() {
                Ok((piece, is_last)) => {
                    write(piece)?;
                    if is_last {
                        break;
                    }
                }
                Err(TryRecvError::Empty) => thread::park_timeout(WRITER_NAP),
                // A worker has panicked. The reader passes that on, once everything has stopped.
                Err(TryRecvError::Disconnected) => return Ok(()),
            }
        }
    }
    Ok(())
}

/// Wakes the writer when a few tasks have ended, or a worker has run out of them.
struct WriterAlarm {
    writer: Thread,
    unstarted: AtomicUsize,
    ended: AtomicUsize,
}

impl WriterAlarm {
    fn for_this_thread() -> WriterAlarm {
        WriterAlarm { writer: thread::current(), unstarted: 0.into(), ended: 0.into() }
    }

    fn task_is_queued(&self) {
        self.unstarted.fetch_add(1, Ordering::Relaxed);
    }

    fn task_starts(&self) {
        self.unstarted.fetch_sub(1, Ordering::Relaxed);
    }

    fn task_ends(&self) {
        let ended = self.ended.fetch_add(1, Ordering::Relaxed) + 1;
        if ended.is_multiple_of(TASKS_PER_TICKET) || self.unstarted.load(Ordering::Relaxed) == 0 {
            self.ring();
        }
    }

    fn ring(&self) {
        self.writer.unpark();
    }
}

/// A plain `recv` yields before it sleeps, and on a busy machine each yield costs a time slice.
fn receive_asleep<T>(receiver: &Receiver<T>) -> Option<T> {
    let mut select = Select::new();
    select.recv(receiver);
    select.select().recv(receiver).ok()
}

/// The same for `send`. That fails only when the writer has stopped, and then nothing is wanted.
fn send_asleep<T>(sender: &Sender<T>, message: T) {
    let mut select = Select::new();
    select.send(sender);
    let _ = select.select().send(sender, message);
}

/// The writer's end of the queue.
struct Slots<'a, Slot> {
    slots: Receiver<Slot>,
    tickets: Receiver<()>,
    taken: usize,
    cancel: &'a Cancel,
}

impl<Slot> Iterator for Slots<'_, Slot> {
    type Item = Slot;

    fn next(&mut self) -> Option<Slot> {
        let slot = receive_asleep(&self.slots)?;
        self.taken += 1;
        if self.taken.is_multiple_of(TASKS_PER_TICKET) {
            let _ = self.tickets.try_recv();
        }
        Some(slot)
    }
}

/// Stops the reader and frees blocked workers, however the writer ends.
impl<Slot> Drop for Slots<'_, Slot> {
    fn drop(&mut self) {
        self.cancel.cancel();
        self.for_each(drop);
    }
}

/// A task's place in a line, for the steps that tasks must take in order.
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
        self.wait();
        self.own = None;
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;

    fn pool() -> ThreadPool {
        rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap()
    }

    #[test]
    fn a_panic_stops_the_output_before_the_lost_piece() {
        let (mut tasks, mut written) = (0.., Vec::new());
        let work = |task: u32, _: &mut dyn FnMut(u32)| if task == 20 { panic!("on purpose") } else { task };
        let write = |piece| {
            written.push(piece);
            Ok::<(), ()>(())
        };
        let result = catch_unwind(AssertUnwindSafe(|| {
            run(Some(&pool()), &Cancel::new(), || tasks.next(), work, write)
        }));
        assert!(result.is_err());
        assert_eq!(written, (0..20).collect::<Vec<_>>());
    }

    #[test]
    fn the_reader_stays_close_to_a_slow_writer() {
        let (read, mut farthest_ahead) = (AtomicUsize::new(0), 0);
        let next = || Some(read.fetch_add(1, Ordering::Relaxed)).filter(|&task| task < 100);
        let write = |piece: usize| {
            thread::sleep(Duration::from_millis(1));
            farthest_ahead = farthest_ahead.max(read.load(Ordering::Relaxed) - piece);
            Ok::<(), ()>(())
        };
        run(Some(&pool()), &Cancel::new(), next, |task, _| task, write).unwrap();
        assert!(farthest_ahead <= 13, "{farthest_ahead}");
    }

    #[test]
    fn a_failed_write_frees_workers_that_have_more_to_send() {
        let work = |task: u32, send: &mut dyn FnMut(u32)| {
            (0..5).for_each(|_| send(task));
            task
        };
        for pool in [None, Some(&pool())] {
            let mut tasks = 0..;
            let write = |piece| if piece < 7 { Ok(()) } else { Err(piece) };
            assert_eq!(run(pool, &Cancel::new(), || tasks.next(), work, write), Err(7));
        }
    }
}
