//! Running tasks on a pool and taking their results in order, in bounded memory.
//!
//! Each task starts with a slot for one piece, and the writer goes through a queue of the slots. Tasks also
//! run in that order, so the one that the writer waits for is always running. The queue is short, which bounds
//! the memory.

use std::thread;

use crossbeam_channel::{Receiver, bounded};
use gridmill_core::Cancel;
use rayon::ThreadPool;

/// Runs `work` on each task from `next`, and gives the pieces to `write` in order, on this thread.
///
/// `work` returns its last piece, and may send earlier ones. With no pool, all runs on this thread.
/// The first error sets `cancel` and is returned.
pub(crate) fn run<Task: Send, Piece: Send, E>(
    pool: Option<&ThreadPool>,
    cancel: &Cancel,
    mut next: impl FnMut() -> Option<Task> + Send,
    work: impl Fn(Task, &mut dyn FnMut(Piece)) -> Piece + Sync,
    write: impl FnMut(Piece) -> Result<(), E>,
) -> Result<(), E> {
    let Some(pool) = pool else { return run_on_this_thread(cancel, next, work, write) };

    let (queue, slots) = bounded(3 * pool.current_num_threads());
    let work = &work;
    pool.in_place_scope_fifo(|workers| {
        let read = move || {
            while !cancel.is_cancelled()
                && let Some(task) = next()
            {
                let (slot, receiver) = bounded(1);
                // Sending fails only when the writer has stopped, and then nothing is wanted.
                if queue.send(receiver).is_err() {
                    break;
                }
                workers.spawn_fifo(move |_| {
                    let last = work(task, &mut |piece| drop(slot.send(Sent { piece, is_last: false })));
                    drop(slot.send(Sent { piece: last, is_last: true }));
                });
            }
        };
        thread::scope(|threads| {
            let reader = threads.spawn(read);
            let result = write_in_order(slots, cancel, write);
            // The scope would wait only for the reader's work, and not for its thread to end.
            reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            result
        })
    })
}

fn run_on_this_thread<Task, Piece, E>(
    cancel: &Cancel,
    mut next: impl FnMut() -> Option<Task>,
    work: impl Fn(Task, &mut dyn FnMut(Piece)) -> Piece,
    mut write: impl FnMut(Piece) -> Result<(), E>,
) -> Result<(), E> {
    let mut result = Ok(());
    while result.is_ok()
        && let Some(task) = next()
    {
        let mut send = |piece| {
            if result.is_ok() {
                result = write(piece).inspect_err(|_| cancel.cancel());
            }
        };
        let last = work(task, &mut send);
        send(last);
    }
    result
}

/// A piece in its task's slot.
struct Sent<Piece> {
    piece: Piece,
    is_last: bool,
}

fn write_in_order<Piece, E>(
    slots: Receiver<Receiver<Sent<Piece>>>,
    cancel: &Cancel,
    mut write: impl FnMut(Piece) -> Result<(), E>,
) -> Result<(), E> {
    let _stop_the_others = CancelOnDrop(cancel);
    for slot in slots {
        loop {
            // A slot that closes early is that of a worker that has panicked. The pool passes that on.
            let Ok(Sent { piece, is_last }) = slot.recv() else { return Ok(()) };
            write(piece)?;
            if is_last {
                break;
            }
        }
    }
    Ok(())
}

struct CancelOnDrop<'a>(&'a Cancel);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    use super::*;
    use crate::pipeline::turn::{Queue, Turn};

    fn pool() -> ThreadPool {
        rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap()
    }

    fn six_pieces(task: u32, send: &mut dyn FnMut(u32)) -> u32 {
        (0..5).for_each(|_| send(task));
        task
    }

    #[test]
    fn a_panic_stops_the_output_before_the_lost_piece() {
        let mut tasks = 0..;
        let mut written = Vec::new();
        let work = |task: u32, _: &mut dyn FnMut(u32)| if task == 20 { panic!("on purpose") } else { task };
        let write = |piece| {
            written.push(piece);
            Ok::<(), ()>(())
        };
        let result = catch_unwind(AssertUnwindSafe(|| {
            run(Some(&pool()), &Cancel::new(), || tasks.next(), work, write)
        }));
        assert!(result.is_err());
        assert_eq!(written, Vec::from_iter(0..20));
    }

    #[test]
    fn a_task_may_wait_for_an_earlier_one_that_has_pieces_to_send() {
        let mut numbers = 0..500;
        let mut queue = Queue::starting_at(Vec::new());
        let mut written = Vec::new();
        let next = || numbers.next().map(|number| (number, queue.join()));
        let work = |(number, mut turn): (u32, Turn), send: &mut dyn FnMut(u32)| {
            turn.wait();
            six_pieces(number, send)
        };
        let write = |piece| {
            written.push(piece);
            Ok::<(), ()>(())
        };
        run(Some(&pool()), &Cancel::new(), next, work, write).unwrap();
        assert!(written.into_iter().eq((0..500).flat_map(|number| [number; 6])));
    }

    #[test]
    fn a_panic_in_the_reader_frees_workers_that_have_more_to_send() {
        let mut tasks = (0..).inspect(|&task| assert_ne!(task, 20, "on purpose"));
        let result = catch_unwind(AssertUnwindSafe(|| {
            run(Some(&pool()), &Cancel::new(), || tasks.next(), six_pieces, |_| Ok::<(), ()>(()))
        }));
        assert!(result.is_err());
    }

    #[test]
    fn the_reader_stays_close_to_a_slow_writer() {
        let read = AtomicUsize::new(0);
        let mut farthest_ahead = 0;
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
        for pool in [None, Some(&pool())] {
            let mut tasks = 0..;
            let write = |piece| if piece < 7 { Ok(()) } else { Err(piece) };
            assert_eq!(run(pool, &Cancel::new(), || tasks.next(), six_pieces, write), Err(7));
        }
    }
}
