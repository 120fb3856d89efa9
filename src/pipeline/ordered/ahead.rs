//! Keeping an iterator a bounded number of items ahead of its user.

use std::collections::VecDeque;
use std::{iter, thread};

use crossbeam_channel::{bounded, unbounded};

use super::waking::{TASKS_PER_WAKE, receive_asleep, send_asleep};

pub(super) fn on_this_thread<T>(items: impl Iterator<Item = T>, lead: usize) -> impl Iterator<Item = T> {
    let (mut items, mut queue) = (items.fuse(), VecDeque::with_capacity(lead));
    iter::from_fn(move || {
        queue.extend(items.by_ref().take(lead - queue.len()));
        queue.pop_front()
    })
}

/// Runs `items` on a thread of its own, which takes a ticket for every few. `consume` must see that they end.
pub(super) fn on_a_new_thread<T: Send, R>(
    items: impl Iterator<Item = T> + Send,
    lead: usize,
    consume: impl FnOnce(&mut dyn Iterator<Item = T>) -> R,
) -> R {
    let (queue, queued) = unbounded();
    let (take_ticket, tickets) = bounded(lead.div_ceil(TASKS_PER_WAKE) - 1);
    thread::scope(|threads| {
        let reader = threads.spawn(move || {
            for (item, count) in items.zip(1usize..) {
                send_asleep(&queue, item);
                if count.is_multiple_of(TASKS_PER_WAKE) {
                    send_asleep(&take_ticket, ());
                }
            }
        });
        let mut taken = (1usize..).map_while(move |count| {
            let item = receive_asleep(&queued)?;
            if count.is_multiple_of(TASKS_PER_WAKE) {
                let _ = tickets.try_recv();
            }
            Some(item)
        });
        let result = consume(&mut taken);
        drop(taken);
        // The scope would wait only for the reader's work, and not for its thread to end.
        reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        result
    })
}
