//! Standard input, and whether more of it has arrived.
//!
//! A text that is piped in whole should read as its file does, but a writer who waits for each
//! answer must get it. So the reader looks ahead only for as long as that takes no waiting.

use std::io::{self, Read};

use tilewise::Arrival;

/// Standard input, and what tells whether a read from it would return at once.
#[cfg(unix)]
pub fn standard_input() -> (Box<dyn Read + Send>, Option<Arrival>) {
    use std::fs::File;
    use std::os::fd::AsFd;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    /// The time that a writer gets for its next line or for closing the pipe, until it has once
    /// taken longer.
    const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };

    // The buffer of `io::Stdin` would hide input from `poll`.
    let Ok(own) = io::stdin().as_fd().try_clone_to_owned() else {
        return (Box::new(io::stdin()), None);
    };
    let has_paused = AtomicBool::new(false);
    let arrival = move || {
        let (input, wait) =
            (io::stdin(), if has_paused.load(Relaxed) { Timespec::default() } else { PATIENCE });
        let has_arrived = poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&wait)) == Ok(1);
        has_paused.fetch_or(!has_arrived, Relaxed);
        has_arrived
    };
    (Box::new(File::from(own)), Some(Box::new(arrival)))
}

/// Standard input, of which this system does not tell whether more has arrived.
#[cfg(not(unix))]
pub fn standard_input() -> (Box<dyn Read + Send>, Option<Arrival>) {
    (Box::new(io::stdin()), None)
}
