//! Running tasks on a pool and taking their results in order, in bounded memory.
//!
//! Each task starts with a slot for one piece, and the writer goes through the slots in that order. Tasks
//! also run in that order, so the one that the writer waits for is always running. They start only a few
//! ahead of the writer, which bounds the memory.

mod ahead;
mod waking;

use std::iter;

use crossbeam_channel::{Receiver, TryRecvError, bounded};
use rayon::ThreadPool;

use self::waking::{TASKS_PER_WAKE, WriterAlarm, send_asleep};
use crate::cancel::Cancel;

/// The thread that asks for tasks.
#[derive(Clone, Copy)]
pub(crate) enum Feeder {
    /// For tasks that are made in a moment. One thread fewer has to be woken.
    Writer,
    /// A thread of its own, for tasks that take time to make, or that may have to be waited for.
    Reader,
}

/// Runs `work` on each task from `next`, and gives the pieces to `write` in order, on this thread.
///
/// `work` returns its last piece, and may send earlier ones. With no pool, all runs on this thread.
/// The first error sets `cancel` and is returned.
pub(crate) fn run<Task: Send, Piece: Send, E>(
    pool: Option<&ThreadPool>,
    cancel: &Cancel,
    feeder: Feeder,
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

    // Each thread has a task to work on and one to come, even when it is time to wake the feeder.
    let lead = 2 * pool.current_num_threads() + TASKS_PER_WAKE;
    let (work, alarm) = (&work, &WriterAlarm::for_this_thread());
    pool.in_place_scope_fifo(|scope| {
        let tasks = iter::from_fn(|| if cancel.is_cancelled() { None } else { next() });
        let slots = tasks.map(|task| {
            let (slot, receiver) = bounded(1);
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
            receiver
        });
        match feeder {
            Feeder::Writer => write_in_order(ahead::on_this_thread(slots, lead), alarm, cancel, write),
            Feeder::Reader => {
                ahead::on_a_new_thread(slots, lead, |slots| write_in_order(slots, alarm, cancel, write))
            }
        }
    })
}

fn write_in_order<Piece, E>(
    slots: impl Iterator<Item = Receiver<(Piece, bool)>>,
    alarm: &WriterAlarm,
    cancel: &Cancel,
    mut write: impl FnMut(Piece) -> Result<(), E>,
) -> Result<(), E> {
    let _stop_the_others = CancelOnDrop(cancel);
    for slot in slots {
        loop {
            match slot.try_recv() {
                Ok((piece, is_last)) => {
                    write(piece)?;
                    if is_last {
                        break;
                    }
                }
                Err(TryRecvError::Empty) => alarm.wait(),
                // A worker has panicked. The pool passes that on, once everything has stopped.
                Err(TryRecvError::Disconnected) => return Ok(()),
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
    use std::thread;
    use std::time::Duration;

    use super::*;

    const FEEDERS: [Feeder; 2] = [Feeder::Writer, Feeder::Reader];

    fn pool() -> ThreadPool {
        rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap()
    }

    #[test]
    fn a_panic_stops_the_output_before_the_lost_piece() {
        for feeder in FEEDERS {
            let (mut tasks, mut written) = (0.., Vec::new());
            let work =
                |task: u32, _: &mut dyn FnMut(u32)| if task == 20 { panic!("on purpose") } else { task };
            let write = |piece| {
                written.push(piece);
                Ok::<(), ()>(())
            };
            let result = catch_unwind(AssertUnwindSafe(|| {
                run(Some(&pool()), &Cancel::new(), feeder, || tasks.next(), work, write)
            }));
            assert!(result.is_err());
            assert_eq!(written, (0..20).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_panic_in_the_feeder_frees_workers_that_have_more_to_send() {
        for feeder in FEEDERS {
            let mut tasks = (0..).inspect(|&task| assert_ne!(task, 20, "on purpose"));
            let result = catch_unwind(AssertUnwindSafe(|| {
                run(Some(&pool()), &Cancel::new(), feeder, || tasks.next(), six_pieces, |_| Ok::<(), ()>(()))
            }));
            assert!(result.is_err());
        }
    }

    #[test]
    fn the_feeder_stays_close_to_a_slow_writer() {
        for feeder in FEEDERS {
            let (read, mut farthest_ahead) = (AtomicUsize::new(0), 0);
            let next = || Some(read.fetch_add(1, Ordering::Relaxed)).filter(|&task| task < 100);
            let write = |piece: usize| {
                thread::sleep(Duration::from_millis(1));
                farthest_ahead = farthest_ahead.max(read.load(Ordering::Relaxed) - piece);
                Ok::<(), ()>(())
            };
            run(Some(&pool()), &Cancel::new(), feeder, next, |task, _| task, write).unwrap();
            assert!(farthest_ahead <= 13, "{farthest_ahead}");
        }
    }

    #[test]
    fn a_failed_write_frees_workers_that_have_more_to_send() {
        for (pool, feeder) in
            [(None, Feeder::Writer), (Some(&pool()), Feeder::Writer), (Some(&pool()), Feeder::Reader)]
        {
            let mut tasks = 0..;
            let write = |piece| if piece < 7 { Ok(()) } else { Err(piece) };
            assert_eq!(run(pool, &Cancel::new(), feeder, || tasks.next(), six_pieces, write), Err(7));
        }
    }

    fn six_pieces(task: u32, send: &mut dyn FnMut(u32)) -> u32 {
        (0..5).for_each(|_| send(task));
        task
    }
}
