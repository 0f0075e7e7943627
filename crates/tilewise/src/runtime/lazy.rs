//! Values that are computed once for the whole process, without a lock.
//!
//! A child of `fork` has only the thread that forked. If another thread was inside a `LazyLock`, a
//! `OnceLock` or a `Mutex` at that moment, the child would wait for it for ever. So no `static` may
//! hold one of those. Here each thread that finds no value computes it, and the first to finish
//! stores it. A value that is too costly for that belongs in the `Solver`.

use std::ops::Deref;

pub(crate) use once_cell::race::OnceBox;

/// A value that is computed when it is first used.
pub struct Lazy<T> {
    value: OnceBox<T>,
    compute: fn() -> T,
}

impl<T> Lazy<T> {
    pub(crate) const fn new(compute: fn() -> T) -> Self {
        Self { value: OnceBox::new(), compute }
    }
}

impl<T> Deref for Lazy<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value.get_or_init(|| Box::new((self.compute)()))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::thread;

    use super::Lazy;

    #[test]
    fn a_thread_that_never_finishes_holds_up_no_other() {
        static CALLS: AtomicUsize = AtomicUsize::new(0);
        static VALUE: Lazy<usize> = Lazy::new(|| match CALLS.fetch_add(1, Relaxed) {
            0 => loop {
                thread::park();
            },
            earlier => earlier,
        });
        thread::spawn(|| *VALUE);
        while CALLS.load(Relaxed) == 0 {
            thread::yield_now();
        }
        assert_eq!([*VALUE, *VALUE], [1, 1]);
    }
}
