//! Keeps a daemon thread from aborting the process when the interpreter exits.
//!
//! Before Python 3.14, a thread that asks for the GIL during finalization is ended with
//! `pthread_exit`. glibc does that by unwinding the stack, which aborts the process if the Python
//! code was called from Rust: a heuristic, a generator of boards, a logging handler. So a thread
//! that has been in this module sleeps for ever instead, as every thread does from Python 3.14 on.

/// Call this on each thread before running Python code or releasing the GIL on it.
pub fn guard_thread() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::register();
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
mod glibc {
    use std::ffi::{c_int, c_void};

    /// Room for a `struct _pthread_cleanup_buffer`: three pointers and an `int`.
    type Buffer = [usize; 4];

    unsafe extern "C" {
        fn _pthread_cleanup_push(
            buffer: *mut Buffer,
            handler: extern "C" fn(*mut c_void),
            argument: *mut c_void,
        );
        fn _pthread_cleanup_pop(buffer: *mut Buffer, execute: c_int);
    }

    /// A cleanup handler of this thread. glibc runs one when the unwinding has passed its buffer.
    /// This buffer is on the heap, so that is before the first frame is unwound.
    struct Handler(*mut Buffer);

    impl Handler {
        fn new() -> Self {
            let buffer = Box::into_raw(Box::default());
            // SAFETY: the buffer is large enough, and stays in place until `drop` has unlinked it.
            unsafe { _pthread_cleanup_push(buffer, sleep_if_finalizing, std::ptr::null_mut()) };
            Self(buffer)
        }
    }

    impl Drop for Handler {
        fn drop(&mut self) {
            // SAFETY: `new` made the box and linked it, on this same thread.
            unsafe {
                _pthread_cleanup_pop(self.0, 0);
                drop(Box::from_raw(self.0));
            }
        }
    }

    extern "C" fn sleep_if_finalizing(_: *mut c_void) {
        // SAFETY: any thread may ask this at any time, without the GIL.
        if unsafe { pyo3::ffi::Py_IsInitialized() } == 0 {
            loop {
                std::thread::sleep(std::time::Duration::MAX);
            }
        }
    }

    pub fn register() {
        thread_local!(static HANDLER: Handler = Handler::new());
        // This fails only on a thread that is already ending.
        let _ = HANDLER.try_with(|_| ());
    }
}
