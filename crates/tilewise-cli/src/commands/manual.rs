//! `tilewise completions` and `tilewise manual`.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::Man;

use crate::Cli;
use crate::console::Console;
use crate::fatal::{Exit, Fatal};

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise completions bash > ~/.local/share/bash-completion/completions/tilewise
  tilewise completions fish > ~/.config/fish/completions/tilewise.fish")]
pub struct CompletionsArgs {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

pub fn completions(args: CompletionsArgs, console: &Console) -> Result<Exit, Fatal> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "tilewise", &mut script);
    console.print(|out| out.write_all(&script));
    Ok(Exit::Answered)
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise manual | man -l -
  tilewise manual > ~/.local/share/man/man1/tilewise.1")]
pub struct ManualArgs {}

pub fn manual(_args: ManualArgs, console: &Console) -> Result<Exit, Fatal> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    console.print(|out| {
        let page = Man::new(program.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_options_section(out)?;
        write_after_help(&program, out)?;
        write_subcommands(&program, out)?;
        page.render_version_section(out)
    });
    Ok(Exit::Answered)
}

/// One section for each subcommand, so that a single page holds everything.
fn write_subcommands(parent: &Command, out: &mut dyn Write) -> io::Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let name = command.get_bin_name().unwrap_or(command.get_name());
        writeln!(out, ".SH \"{}\"", name.to_uppercase())?;
        let (page, mut sections) = (Man::new(command.clone()), Vec::new());
        page.render_synopsis_section(&mut sections)?;
        page.render_description_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        out.write_all(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").as_bytes())?;
        write_after_help(command, out)?;
        write_subcommands(command, out)?;
    }
    Ok(())
}

/// The examples and tables that end the help, with their lines as they are.
fn write_after_help(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let Some(text) = command.get_after_help() else { return Ok(()) };
    let text = text.to_string().replace('\\', r"\e").replace('-', r"\-").replace('\'', r"\(aq");
    writeln!(out, ".PP\n.nf")?;
    text.lines().try_for_each(|line| writeln!(out, r"\&{line}"))?;
    writeln!(out, ".fi")
}
