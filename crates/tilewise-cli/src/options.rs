//! Options that several commands share.

use std::error::Error;
use std::ffi::OsString;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilewise::{
    Goal, GoalTest, Metric, MoveOrder, Notation, Options, Pieces, ReadOptions, Reading, Size, Ties,
};
use tilewise_frontend::{bytes, duration};

use crate::arguments;
use crate::console::Console;
use crate::fatal::Fatal;
use crate::input;

#[derive(clap::Args)]
pub struct InputArgs {
    /// Boards written out, or files of boards. None, or -, reads standard input
    #[arg(value_name = "BOARD | FILE", value_parser = arguments::source())]
    sources: Vec<OsString>,

    #[command(flatten)]
    board: BoardArgs,

    #[command(flatten)]
    read: ReadArgs,
}

impl InputArgs {
    pub fn sources(&self) -> Vec<OsString> {
        input::rejoined(&self.sources, self.read.read.contains(&Reading::Pairs))
    }

    /// `notation` is that of scrambles.
    pub fn hints(
        &self,
        notation: Option<Notation>,
        console: &Console,
    ) -> Result<ReadOptions, Fatal> {
        self.read.hints(self.board.size, self.board.goal(console)?, notation)
    }
}

#[derive(clap::Args)]
pub struct ReadArgs {
    /// What the text cannot show, with commas between. pairs: a start, then its goal; list: every
    /// board is one to solve; columns: column by column; moves: scrambles from the goal; strict:
    /// integers only, one board a line
    #[arg(long, value_name = "R", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of::<Reading>(Reading::NAMES))]
    read: Vec<Reading>,
}

impl ReadArgs {
    pub fn hints(
        &self,
        size: Option<Size>,
        goal: Option<Goal>,
        notation: Option<Notation>,
    ) -> Result<ReadOptions, Fatal> {
        Ok(ReadOptions { size, goal, ways: self.read.clone(), notation }.checked()?)
    }
}

#[derive(clap::Args)]
pub struct BoardArgs {
    /// standard (1..N, then the blank), blank-first, snail, rows, columns, fringe, or a board or
    /// file, in which ? is any tile [default: standard]
    #[arg(long, value_name = "G", allow_hyphen_values = true)]
    goal: Option<OsString>,

    /// Columns by rows, such as 4x3. Needed only where the text does not show the shape
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
}

impl BoardArgs {
    /// The goal, if one is given.
    pub fn goal(&self, console: &Console) -> Result<Option<Goal>, Fatal> {
        self.goal.as_ref().map(|goal| input::goal(goal, self.size, console)).transpose()
    }

    /// What these say, for a command that reads no board.
    pub fn hints(&self, console: &Console) -> Result<ReadOptions, Fatal> {
        Ok(ReadOptions { size: self.size, goal: self.goal(console)?, ..ReadOptions::default() })
    }
}

#[derive(clap::Args)]
pub struct CostArgs {
    /// tiles: each cell slides by itself. Needed only where equal labels could be a rigid block
    #[arg(long, value_name = "P", ignore_case = true)]
    #[arg(value_parser = one_of::<Pieces>(Pieces::NAMES))]
    pieces: Option<Pieces>,

    /// What moves cost. single: 1 each; multi: 1 for tiles that are pushed together; heavy: the
    /// tile's number [default: single]
    #[arg(long, value_name = "M", ignore_case = true)]
    #[arg(value_parser = one_of::<Metric>(Metric::NAMES))]
    metric: Option<Metric>,

    /// What a move of tile 1 costs, of tile 2, and so on. It implies --metric heavy
    #[arg(long, value_name = "C,C,...", value_delimiter = ',')]
    tile_costs: Option<Vec<u32>>,
}

impl CostArgs {
    /// `options`, with these pieces, these costs and `goal`.
    pub fn options(&self, mut options: Options, goal: Option<Goal>) -> Options {
        (options.metric, options.tile_costs) = (self.metric, self.tile_costs.clone());
        (options.goal, options.pieces) = (goal.unwrap_or_default(), self.pieces);
        options
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Textbook searches")]
pub struct CourseArgs {
    /// The order in which children are visited, such as udlr [default: generated as dlru]
    #[arg(long, value_name = "O")]
    move_order: Option<MoveOrder>,

    /// When a board is tested for the goal [default: removed for astar and dijkstra; generated for
    /// bfs, dfs and greedy]
    #[arg(long, value_name = "T", ignore_case = true)]
    #[arg(value_parser = one_of::<GoalTest>(GoalTest::NAMES))]
    goal_test: Option<GoalTest>,

    /// For astar, dijkstra and greedy: which of equal boards goes first [default: newest]
    #[arg(long, value_name = "T", ignore_case = true)]
    #[arg(value_parser = one_of::<Ties>(Ties::NAMES))]
    ties: Option<Ties>,
}

impl CourseArgs {
    pub fn add_to(&self, options: &mut Options) {
        (options.move_order, options.goal_test, options.ties) =
            (self.move_order, self.goal_test, self.ties);
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// For each board, such as 500ms, 10s or 2m. Gives the best answer found by then
    #[arg(long, value_name = "T", value_parser = duration)]
    time_limit: Option<Duration>,

    #[command(flatten)]
    machine: MachineArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct MachineArgs {
    /// Such as 512MiB or 4GiB [default: most of the memory that is available]
    #[arg(long, value_name = "M", value_parser = bytes)]
    memory_limit: Option<u64>,

    /// [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct WorkArgs {
    /// For auto above 16 cells, beam, genetic and annealing: F times the default work. It is counted, not
    /// timed, and with it --time-limit only cuts the work short
    #[arg(long, value_name = "F")]
    pub effort: Option<f64>,

    /// For each board: stop after about N generated nodes
    #[arg(long, value_name = "N")]
    pub node_limit: Option<u64>,
}

impl LimitArgs {
    /// The default options, with these limits.
    pub fn options(&self) -> Options {
        let mut options = self.machine.options();
        options.time_limit = self.time_limit;
        options
    }
}

impl MachineArgs {
    /// The default options, with these limits.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.memory_limit = self.memory_limit;
        options.threads = self.threads;
        options
    }
}

/// Parses one of `names`, and lists them in the help and the shell completions.
pub fn one_of<T>(names: &[&'static str]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: FromStr<Err: Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names.iter().copied()).try_map(|name| name.parse())
}
