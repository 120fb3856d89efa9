//! Ctrl-C: remove the unfinished files, say how far the run got, and leave at once.

use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};

/// The records whose output has been written.
pub static RECORDS_DONE: AtomicU64 = AtomicU64::new(0);

/// Given the number of records done, words the advice on how to get them again once their file has been discarded.
pub static REMEDY: OnceLock<Box<dyn Fn(u64) -> String + Send + Sync>> = OnceLock::new();

/// The files and folders to remove. While this is held, a signal waits.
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
    use super::console::say;
    use signal_hook::consts::{
        SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ,
    };

    // Catching SIGXFSZ turns a file size limit into an ordinary write error.
    let ignored = ignored_signals().unwrap_or(0);
    let fatal = [SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ];
    let wanted = fatal.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0);
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) else { return };
        let files = temporary_files();
        let discarded = files
            .iter()
            .filter(|path| std::fs::remove_file(path).or_else(|_| std::fs::remove_dir_all(path)).is_ok())
            .count();
        let records = indicatif::HumanCount(RECORDS_DONE.load(std::sync::atomic::Ordering::Relaxed));
        if std::io::IsTerminal::is_terminal(&std::io::stderr()) {
            say("");
        }
        let fate = if discarded > 0 { "; the unfinished file was discarded" } else { "" };
        say(format_args!("interrupted after {records} records{fate}"));
        if discarded > 0
            && records.0 > 0
            && let Some(remedy) = REMEDY.get()
        {
            say(remedy(records.0));
        }
        if is_first_process() {
            std::process::exit(128 + signal);
        }
        // Dying of the signal, and not just exiting, also stops a shell loop around the command.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    });
}

/// The signals that the parent chose to ignore, as a shell does for a job in the background.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

/// The first process of a container cannot die of a signal, and gets none that it does not handle.
pub fn is_first_process() -> bool {
    std::process::id() == 1
}

#[cfg(not(unix))]
fn start_watcher() {}
