use crate::console::Console;
use crate::failure::{Exit, Failure};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _console: &'static Console) -> Result<Exit, Failure> {
    Err(Failure::usage("this command is not available yet"))
}
