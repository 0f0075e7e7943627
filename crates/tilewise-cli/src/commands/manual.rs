//! `tilewise completions` and `tilewise manual`.

use clap::CommandFactory;

use crate::Cli;
use crate::console::Console;
use crate::failure::{Exit, Failure};

/// Print the completion script for a shell
#[derive(clap::Args)]
pub struct CompletionsArgs {
    shell: clap_complete::Shell,
}

pub fn completions(args: CompletionsArgs, console: &Console) -> Result<Exit, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "tilewise", &mut script);
    console.print(|out| out.write_all(&script));
    Ok(Exit::Answered)
}

/// Print the manual page
#[derive(clap::Args)]
pub struct ManualArgs {}

pub fn manual(_args: ManualArgs, console: &Console) -> Result<Exit, Failure> {
    console.print(|out| clap_mangen::Man::new(Cli::command()).render(out));
    Ok(Exit::Answered)
}
