//! Running one piece of work on several threads.

use std::panic::resume_unwind;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// One thread for each core, or one in all where the platform has no others.
pub(crate) fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on up to `threads` threads, the caller's among them, and returns each result.
///
/// The system may refuse a thread, under `ulimit -v` or in WebAssembly. So `work` should take its
/// jobs from a shared queue, and never wait for a fixed number of others.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let mut results = vec![work()];
        results.extend(others.into_iter().map(|t| t.join().unwrap_or_else(|p| resume_unwind(p))));
        results
    })
}

/// Locks `mutex`, even if a thread panicked while holding it: that panic reaches the caller anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
