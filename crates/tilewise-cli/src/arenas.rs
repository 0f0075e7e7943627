//! Keeps glibc's allocator from holding memory that the program does not use.
//!
//! It reserves 64 MiB for each thread that allocates, even for one that only waits for a signal.
//! Under `ulimit -v` that can leave less for a board than a lower limit would. It also learns to keep
//! blocks of up to 32 MiB for the thread that freed them, so that what reading a huge board took would
//! stay in use while another thread solves it.

/// In a larger address space the reserves hardly matter, and threads are faster with their own.
const SMALL_SPACE: libc::rlim_t = 1 << 30;

/// A larger block goes back to the system when it is freed.
const LARGEST_KEPT_BLOCK: libc::c_int = 1 << 20;

/// So many free bytes may stay at the end of an arena.
const MOST_KEPT_BYTES: libc::c_int = 2 << 20;

/// Call it before any thread is started.
#[allow(unsafe_code)]
pub fn configure() {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the first call only writes to `limit`, and the others take only numbers.
    unsafe {
        libc::getrlimit(libc::RLIMIT_AS, &raw mut limit);
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_KEPT_BLOCK);
        libc::mallopt(libc::M_TRIM_THRESHOLD, MOST_KEPT_BYTES);
        if limit.rlim_cur < SMALL_SPACE {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}

/// Gives the system the free pages inside the arenas, which the rows of a huge board leave behind.
#[allow(unsafe_code)]
pub fn release_free_pages() {
    // SAFETY: the call takes only a number, and any thread may make it.
    unsafe { libc::malloc_trim(0) };
}
