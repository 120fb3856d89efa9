//! A reader, workers and a writer, each on threads of their own.

use crossbeam_channel::{Receiver, TryRecvError, bounded};
use rayon::ThreadPool;

use super::waking::{WriterAlarm, send_asleep};
use super::{CancelOnDrop, Outlet, ahead};
use crate::cancel::Cancel;

pub(super) fn run<Task: Send, Piece: Send, E>(
    pool: &ThreadPool,
    cancel: &Cancel,
    lead: usize,
    tasks: impl Iterator<Item = Task> + Send,
    work: &(impl Fn(Task, &mut dyn Outlet<Piece>) -> Piece + Sync),
    write: impl FnMut(Piece) -> Result<(), E>,
) -> Result<(), E> {
    let alarm = &WriterAlarm::for_this_thread();
    pool.in_place_scope_fifo(|scope| {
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
        ahead::on_a_new_thread(slots, lead, |slots| write_in_order(slots, alarm, cancel, write))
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
