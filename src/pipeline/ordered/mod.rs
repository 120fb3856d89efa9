//! Running tasks on a pool and taking their results in order, in bounded memory.
//!
//! Each task starts with a slot for one piece, and the writer goes through the slots in that order. Tasks
//! also run in that order, so the one that the writer waits for is always running. They start only a few
//! ahead of the writer, which bounds the memory.

mod ahead;
mod separate;
mod shared;
mod waking;

use std::iter;

use crossbeam_channel::Receiver;
use rayon::ThreadPool;

use self::waking::TASKS_PER_WAKE;
use crate::cancel::Cancel;

/// Whether reading, working and writing have threads of their own.
#[derive(Clone, Copy)]
pub(crate) enum Roles {
    /// A reader asks for tasks, the pool works, and the calling thread writes.
    Separate,
    /// The calling thread reads, writes and stands in for one worker, so no thread has to be woken. Tasks must
    /// be quick to make and to run, since output waits for both.
    Shared,
}

/// A running task's way to the writer.
pub(crate) trait Outlet<Piece> {
    fn send(&mut self, piece: Piece);

    /// Waits until an earlier task drops its end of `signal`. That task may first have pieces to send.
    fn wait_for(&mut self, signal: &Receiver<()>) {
        let _ = signal.recv();
    }
}

impl<Piece, Sink: FnMut(Piece)> Outlet<Piece> for Sink {
    fn send(&mut self, piece: Piece) {
        self(piece);
    }
}

/// Runs `work` on each task from `next`, and gives the pieces to `write` in order, on this thread.
///
/// `work` returns its last piece, and may send earlier ones. With no pool, all runs on this thread.
/// The first error sets `cancel` and is returned.
pub(crate) fn run<Task: Send, Piece: Send, E>(
    pool: Option<&ThreadPool>,
    cancel: &Cancel,
    roles: Roles,
    mut next: impl FnMut() -> Option<Task> + Send,
    work: impl Fn(Task, &mut dyn Outlet<Piece>) -> Piece + Sync,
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

    // Each thread has a task to work on and one to come, even when it is time to wake the reader.
    let lead = 2 * pool.current_num_threads() + TASKS_PER_WAKE;
    let tasks = iter::from_fn(|| if cancel.is_cancelled() { None } else { next() });
    match roles {
        Roles::Separate => separate::run(pool, cancel, lead, tasks, &work, write),
        Roles::Shared => shared::run(pool, cancel, lead, tasks, &work, write),
    }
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
    use crate::pipeline::turn::Turn;

    const ROLES: [Roles; 2] = [Roles::Separate, Roles::Shared];

    fn pool() -> ThreadPool {
        rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap()
    }

    #[test]
    fn a_panic_stops_the_output_before_the_lost_piece() {
        for roles in ROLES {
            let (mut tasks, mut written) = (0.., Vec::new());
            let work =
                |task: u32, _: &mut dyn Outlet<u32>| if task == 20 { panic!("on purpose") } else { task };
            let write = |piece| {
                written.push(piece);
                Ok::<(), ()>(())
            };
            let result = catch_unwind(AssertUnwindSafe(|| {
                run(Some(&pool()), &Cancel::new(), roles, || tasks.next(), work, write)
            }));
            assert!(result.is_err());
            let fewest = match roles {
                Roles::Separate => 20,
                // The writer itself may panic, with up to nine earlier tasks of its lead unwritten.
                Roles::Shared => 11,
            };
            assert!((fewest..=20).contains(&written.len()), "{written:?}");
            assert!(written.iter().copied().eq(0..written.len() as u32), "{written:?}");
        }
    }

    #[test]
    fn a_task_may_wait_for_an_earlier_one_that_has_pieces_to_send() {
        for roles in ROLES {
            let (mut numbers, mut last_turn, mut written) = (0..500, None, Vec::new());
            let next = || numbers.next().map(|number| (number, Turn::after(&mut last_turn)));
            let work = |(number, mut turn): (u32, Turn), outlet: &mut dyn Outlet<u32>| {
                turn.wait(outlet);
                six_pieces(number, outlet)
            };
            let write = |piece| {
                written.push(piece);
                Ok::<(), ()>(())
            };
            run(Some(&pool()), &Cancel::new(), roles, next, work, write).unwrap();
            assert!(written.into_iter().eq((0..500).flat_map(|number| [number; 6])));
        }
    }

    #[test]
    fn no_more_tasks_run_at_once_than_the_pool_has_threads() {
        for roles in ROLES {
            let (mut tasks, running) = (0..100, AtomicUsize::new(0));
            let work = |_, _: &mut dyn Outlet<usize>| {
                running.fetch_add(1, Ordering::Relaxed);
                thread::sleep(Duration::from_millis(1));
                running.fetch_sub(1, Ordering::Relaxed)
            };
            let write = |at_once| if at_once <= 3 { Ok(()) } else { Err(at_once) };
            assert_eq!(run(Some(&pool()), &Cancel::new(), roles, || tasks.next(), work, write), Ok(()));
        }
    }

    #[test]
    fn a_panic_in_the_reader_frees_workers_that_have_more_to_send() {
        for roles in ROLES {
            let mut tasks = (0..).inspect(|&task| assert_ne!(task, 20, "on purpose"));
            let result = catch_unwind(AssertUnwindSafe(|| {
                run(Some(&pool()), &Cancel::new(), roles, || tasks.next(), six_pieces, |_| Ok::<(), ()>(()))
            }));
            assert!(result.is_err());
        }
    }

    #[test]
    fn the_reader_stays_close_to_a_slow_writer() {
        for roles in ROLES {
            let (read, mut farthest_ahead) = (AtomicUsize::new(0), 0);
            let next = || Some(read.fetch_add(1, Ordering::Relaxed)).filter(|&task| task < 100);
            let write = |piece: usize| {
                thread::sleep(Duration::from_millis(1));
                farthest_ahead = farthest_ahead.max(read.load(Ordering::Relaxed) - piece);
                Ok::<(), ()>(())
            };
            run(Some(&pool()), &Cancel::new(), roles, next, |task, _| task, write).unwrap();
            assert!(farthest_ahead <= 13, "{farthest_ahead}");
        }
    }

    #[test]
    fn a_failed_write_frees_workers_that_have_more_to_send() {
        for (pool, roles) in
            [(None, Roles::Shared), (Some(&pool()), Roles::Shared), (Some(&pool()), Roles::Separate)]
        {
            let mut tasks = 0..;
            let write = |piece| if piece < 7 { Ok(()) } else { Err(piece) };
            assert_eq!(run(pool, &Cancel::new(), roles, || tasks.next(), six_pieces, write), Err(7));
        }
    }

    fn six_pieces(task: u32, outlet: &mut dyn Outlet<u32>) -> u32 {
        (0..5).for_each(|_| outlet.send(task));
        task
    }
}
