//! The signals that ask the process to end, and how it then ends.
//!
//! Each platform gives `watch`, which calls back on an ordinary thread, and the `Signal` that it
//! passes. Where `watch` fails, a signal still ends the process, only without the best answer.

#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod windows;

#[cfg(unix)]
pub use unix::{Signal, watch};
#[cfg(not(unix))]
pub use windows::{Signal, watch};
