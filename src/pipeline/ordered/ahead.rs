//! Keeping an iterator a bounded number of items ahead of its user.

use std::thread;

use crossbeam_channel::{bounded, unbounded};

use super::waking::{TASKS_PER_WAKE, receive_asleep, send_asleep};

/// Runs `items` on a thread of its own, which takes a ticket for every few. `consume` must see that they end.
pub(super) fn on_a_new_thread<T: Send, R>(
    mut items: impl Iterator<Item = T> + Send,
    lead: usize,
    consume: impl FnOnce(&mut dyn Iterator<Item = T>) -> R,
) -> R {
    let (queue, queued) = unbounded();
    let (take_ticket, tickets) = bounded(lead.div_ceil(TASKS_PER_WAKE));
    thread::scope(|threads| {
        let reader = threads.spawn(move || {
            for count in 0usize.. {
                // The ticket comes first, so that it is there to give back when its items have been used.
                if count.is_multiple_of(TASKS_PER_WAKE) {
                    send_asleep(&take_ticket, ());
                }
                let Some(item) = items.next() else { break };
                send_asleep(&queue, item);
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

#[cfg(test)]
mod tests {
    use std::iter;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_user_that_has_caught_up_does_not_shorten_the_lead() {
        let (used, lead) = (100 * TASKS_PER_WAKE, 2 * TASKS_PER_WAKE);
        let (report, made) = unbounded();
        let items = (0..2 * used).inspect(|&item| {
            thread::sleep(Duration::from_micros(50));
            report.send(item).unwrap();
        });
        on_a_new_thread(items, lead, |items| {
            assert!(items.take(used).eq(0..used));
            let made = iter::from_fn(|| made.recv_timeout(Duration::from_secs(60)).ok());
            assert!(made.take(used + lead).eq(0..used + lead));
        });
    }
}
