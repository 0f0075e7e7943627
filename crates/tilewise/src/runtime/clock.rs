//! The one place that reads the time, or waits for it to pass.

use std::time::Duration;

// The standard clock, except in WebAssembly, which has none and asks JavaScript.
use web_time::Instant;

/// Measures the time since it was started.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    #[inline]
    pub fn start() -> Self {
        Self(Instant::now())
    }

    #[inline]
    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }

    /// The time since the start or the last lap.
    pub fn lap(&mut self) -> Duration {
        let before = std::mem::replace(self, Self::start());
        self.0 - before.0
    }
}

/// Leaves the processor to others for a moment. WebAssembly has no other threads, and cannot sleep.
pub(super) fn doze() {
    if cfg!(not(target_family = "wasm")) {
        std::thread::sleep(Duration::from_millis(1));
    }
}
