//! Keeps glibc's allocator from using up a small address space.
//!
//! It reserves 64 MiB for each thread that allocates, even for one that only waits for a signal.
//! Under `ulimit -v` that can leave less for a board than a lower limit would.

/// In a larger address space the reserves hardly matter, and threads are faster with their own.
const SMALL_SPACE: libc::rlim_t = 1 << 30;

/// Call it before any thread is started.
#[allow(unsafe_code)]
pub fn fit_to_the_address_space() {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the first call only writes to `limit`, and the second takes only numbers.
    unsafe {
        libc::getrlimit(libc::RLIMIT_AS, &raw mut limit);
        if limit.rlim_cur < SMALL_SPACE {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}
