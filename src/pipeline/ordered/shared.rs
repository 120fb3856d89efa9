//! A writer that also reads, and that runs a task itself whenever it has nothing to write.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crossbeam_channel::{Receiver, Sender, bounded, select};
use rayon::ThreadPool;

use super::waking::{receive_asleep, send_asleep};
use super::{CancelOnDrop, Outlet};
use crate::cancel::Cancel;

pub(super) fn run<Task: Send, Piece: Send, E>(
    pool: &ThreadPool,
    cancel: &Cancel,
    lead: usize,
    tasks: impl Iterator<Item = Task>,
    work: &(impl Fn(Task, &mut dyn Outlet<Piece>) -> Piece + Sync),
    mut write: impl FnMut(Piece) -> Result<(), E>,
) -> Result<(), E> {
    let queue = &Queue::new(pool.current_num_threads() - 1);
    let help = move || {
        while let Some((task, slot)) = queue.take_or_leave() {
            let last = work(task, &mut |piece| send_asleep(&slot, (piece, false)));
            send_asleep(&slot, (last, true));
        }
    };
    let mut tasks = tasks.fuse();
    pool.in_place_scope(|scope| {
        let mut writer = Writer { slots: VecDeque::new(), write: &mut write, result: Ok(()), cancel };
        let _stop_the_others = CancelOnDrop(cancel);
        loop {
            for task in tasks.by_ref().take(lead - writer.slots.len()) {
                let (slot, receiver) = bounded(1);
                writer.slots.push_back(receiver);
                queue.add((task, slot), || scope.spawn(move |_| help()));
            }
            let Some(first) = writer.slots.front() else { return writer.result };
            match first.is_empty().then(|| queue.take()).flatten() {
                Some((task, slot)) => {
                    let mut outlet = OwnOutlet { writer: &mut writer, slot };
                    let last = work(task, &mut outlet);
                    outlet.put((last, true));
                }
                None => writer.write(receive_asleep(first)),
            }
        }
    })
}

/// The tasks that have not started.
struct Queue<T>(Mutex<Waiting<T>>);

struct Waiting<T> {
    tasks: VecDeque<T>,
    /// How many more of the pool's threads may help.
    vacancies: usize,
}

impl<T> Queue<T> {
    fn new(helpers: usize) -> Queue<T> {
        Queue(Mutex::new(Waiting { tasks: VecDeque::new(), vacancies: helpers }))
    }

    fn add(&self, task: T, start_helper: impl FnOnce()) {
        let mut waiting = self.lock();
        waiting.tasks.push_back(task);
        if waiting.vacancies > 0 {
            waiting.vacancies -= 1;
            drop(waiting);
            start_helper();
        }
    }

    fn take(&self) -> Option<T> {
        self.lock().tasks.pop_front()
    }

    /// A helper that finds no task goes back to the pool.
    fn take_or_leave(&self) -> Option<T> {
        let mut waiting = self.lock();
        waiting.vacancies += usize::from(waiting.tasks.is_empty());
        waiting.tasks.pop_front()
    }

    fn lock(&self) -> MutexGuard<'_, Waiting<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Writer<'a, Piece, E> {
    slots: VecDeque<Receiver<(Piece, bool)>>,
    write: &'a mut dyn FnMut(Piece) -> Result<(), E>,
    result: Result<(), E>,
    cancel: &'a Cancel,
}

impl<Piece, E> Writer<'_, Piece, E> {
    /// Writes what the first slot gave. It gives nothing if its worker has panicked, which the pool passes on.
    fn write(&mut self, message: Option<(Piece, bool)>) {
        let Some((piece, is_last)) = message else { return self.stop() };
        self.result = (self.write)(piece);
        if self.result.is_err() {
            self.stop();
        } else if is_last {
            self.slots.pop_front();
        }
    }

    fn stop(&mut self) {
        self.cancel.cancel();
        self.slots.clear();
    }
}

/// For a task on the writer's thread. Where another would wait, it writes, since no other thread can.
struct OwnOutlet<'a, 'run, Piece, E> {
    writer: &'a mut Writer<'run, Piece, E>,
    slot: Sender<(Piece, bool)>,
}

impl<Piece, E> OwnOutlet<'_, '_, Piece, E> {
    fn put(&mut self, message: (Piece, bool)) {
        while let Some(first) = self.writer.slots.front().filter(|_| self.slot.is_full()) {
            self.writer.write(receive_asleep(first));
        }
        send_asleep(&self.slot, message);
    }
}

impl<Piece, E> Outlet<Piece> for OwnOutlet<'_, '_, Piece, E> {
    fn send(&mut self, piece: Piece) {
        self.put((piece, false));
    }

    fn wait_for(&mut self, signal: &Receiver<()>) {
        while let Some(first) = self.writer.slots.front() {
            let message = select! {
                recv(signal) -> _ => return,
                recv(first) -> message => message.ok(),
            };
            self.writer.write(message);
        }
        let _ = signal.recv();
    }
}
