//! Ctrl-C and Ctrl-Break, which are all that Windows lets a console program outlive.

use std::io;

#[derive(Clone, Copy)]
pub struct Signal;

impl Signal {
    pub fn is_ctrl_c(self) -> bool {
        true
    }

    pub fn end_process(self) -> ! {
        std::process::exit(130)
    }
}

pub fn watch(mut heed: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(move || heed(Signal)).map_err(io::Error::other)
}
