//! Ctrl-C: remove the unfinished files, say how far the run got, and leave at once.

use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// The records whose output has been written.
pub static RECORDS_DONE: AtomicU64 = AtomicU64::new(0);

/// The files to remove. While this is held, a signal waits.
pub fn temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    static FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    watch();
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Handles signals from now on.
pub fn watch() {
    static STARTED: Once = Once::new();
    STARTED.call_once(start_watcher);
}

/// Signals get a thread of their own, since the others may be blocked on a pipe.
#[cfg(unix)]
fn start_watcher() {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

    // Catching SIGXFSZ turns a file size limit into an ordinary write error.
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ]) else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) else { return };
        let files = temporary_files();
        let discarded = files.iter().filter(|path| std::fs::remove_file(path).is_ok()).count();
        let records = indicatif::HumanCount(RECORDS_DONE.load(std::sync::atomic::Ordering::Relaxed));
        if std::io::IsTerminal::is_terminal(&std::io::stderr()) {
            super::say("");
        }
        let fate = if discarded > 0 { "; the unfinished file was discarded" } else { "" };
        super::say(format_args!("interrupted after {records} records{fate}"));
        // Dying of the signal, and not just exiting, also stops a shell loop around the command.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    });
}

#[cfg(not(unix))]
fn start_watcher() {}
