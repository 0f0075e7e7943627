//! The arguments of a command that takes one board and moves on it.

use std::ffi::OsString;
use std::io::Read;

use tilewise::Arrangement;
use tilewise_frontend::options::{Chosen, Jobs};

use crate::console::Console;
use crate::fatal::Fatal;
use crate::options::Flags;
use crate::{arguments, input};

const NOTATION: &str = "blank: the way the blank goes; tile: the way tiles go; numbers: the tiles to \
    push; cells: from and to, as in 5-4; pieces: G:dl, for blocks and cars [default: blank, or \
    numbers or cells if the moves start so]";

#[derive(clap::Args)]
#[command(mut_arg("notation", |arg| arg.help_heading(None).help(NOTATION)))]
pub struct PlayedArgs<const JOB: Jobs> {
    /// A board written out, or a file that holds one
    #[arg(value_name = "BOARD", value_parser = arguments::source())]
    source: OsString,

    /// The moves, as letters, words, arrows, tiles or cells, or a file such as moves.txt. - reads
    /// them from standard input
    moves: String,

    #[command(flatten)]
    flags: Flags<JOB>,
}

impl<const JOB: Jobs> PlayedArgs<JOB> {
    /// The board, the text of the moves, and the options with the board's own goal if it has one.
    pub fn read(&self, console: &Console) -> Result<(Arrangement, impl Read, Chosen), Fatal> {
        let moves = input::moves(&self.moves, std::slice::from_ref(&self.source))?;
        let mut chosen = self.flags.read(console)?;
        let (board, goal) = input::board(&self.source, &chosen.hints, console)?;
        chosen.options.goal = goal.unwrap_or(chosen.options.goal);
        Ok((board, moves, chosen))
    }
}
