//! The arguments of a command that takes one board and moves on it.

use std::ffi::OsString;
use std::io::Read;

use tilewise::{Arrangement, Notation, Options};

use crate::console::Console;
use crate::fatal::Fatal;
use crate::options::{BoardArgs, CostArgs, ReadArgs, one_of};
use crate::{arguments, input};

#[derive(clap::Args)]
pub struct PlayedArgs {
    /// A board written out, or a file that holds one
    #[arg(value_name = "BOARD", value_parser = arguments::source())]
    source: OsString,

    /// The moves, as letters, words, arrows, tiles or cells, or a file such as moves.txt. - reads
    /// them from standard input
    moves: String,

    #[command(flatten)]
    board: BoardArgs,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    costs: CostArgs,

    /// blank: the way the blank goes; tile: the way tiles go; numbers: the tiles to push; cells:
    /// from and to, as in 5-4 [default: blank, or numbers or cells if the moves start so]
    #[arg(long, value_name = "N", ignore_case = true)]
    #[arg(value_parser = one_of::<Notation>(Notation::NAMES))]
    pub notation: Option<Notation>,
}

impl PlayedArgs {
    /// The board, the text of the moves, and `options` with the goal and the costs.
    pub fn read(
        &self,
        options: Options,
        console: &Console,
    ) -> Result<(Arrangement, impl Read, Options), Fatal> {
        let moves = input::moves(&self.moves, std::slice::from_ref(&self.source))?;
        let hints = self.read.hints(self.board.size, self.board.goal(console)?, self.notation)?;
        let (board, goal) = input::board(&self.source, &hints, console)?;
        Ok((board, moves, self.costs.options(options, goal.or(hints.goal))))
    }
}
