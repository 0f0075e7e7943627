//! SIGINT, SIGTERM and SIGHUP.

use std::io::{self, IsTerminal};
use std::mem::MaybeUninit;
use std::sync::mpsc;
use std::{process, ptr, thread};

use libc::{SIGHUP, SIGINT, SIGTERM, c_int, siginfo_t};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;
use signal_hook::low_level::emulate_default_handler;

#[derive(Clone, Copy)]
pub struct Signal {
    number: c_int,
    is_from_terminal: bool,
}

impl Signal {
    fn new(info: &siginfo_t) -> Self {
        // Linux shows that a key was pressed, even if every stream is redirected.
        #[cfg(target_os = "linux")]
        let is_from_terminal = info.si_code == libc::SI_KERNEL || has_terminal();
        #[cfg(not(target_os = "linux"))]
        let is_from_terminal = has_terminal();
        Self { number: info.si_signo, is_from_terminal }
    }

    pub fn is_ctrl_c(self) -> bool {
        self.number == SIGINT
    }

    /// Dies by the signal, since a shell goes on with its loop after a program that merely exits.
    /// A program that sends SIGINT gets the exit code that a shell would show.
    pub fn end_process(self) -> ! {
        // The first process of a container cannot be killed by its own signal.
        if (self.is_from_terminal || !self.is_ctrl_c()) && process::id() != 1 {
            let _ = emulate_default_handler(self.number);
        }
        process::exit(128 + self.number)
    }
}

/// Leaves alone the signals that the parent had us ignore, as `nohup` and a script's `&` do.
pub fn watch(mut heed: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    // The thread comes first: a handler cannot be taken back, and without it would swallow signals.
    let (sender, handlers) = mpsc::channel::<SignalsInfo<WithRawSiginfo>>();
    thread::Builder::new().stack_size(128 << 10).spawn(move || {
        if let Ok(mut signals) = handlers.recv() {
            signals.forever().for_each(|info| heed(Signal::new(&info)));
        }
    })?;
    let heeded = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&number| !is_ignored(number));
    sender.send(SignalsInfo::new(heeded)?).map_err(|_| io::ErrorKind::BrokenPipe.into())
}

fn has_terminal() -> bool {
    io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal()
}

#[allow(unsafe_code)]
fn is_ignored(number: c_int) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: without a new action the call only writes the present one to `action`, for which
    // zeros are valid too.
    unsafe {
        libc::sigaction(number, ptr::null(), action.as_mut_ptr());
        action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}
