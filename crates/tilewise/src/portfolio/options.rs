//! What the caller can choose: the goal, the method and the limits.

use std::path::PathBuf;
use std::time::Duration;

use crate::engine::genetic;
use crate::model::choice::choice;
use crate::{Goal, GoalTest, Heuristic, Metric, MoveOrder, Pieces, Ties};

choice! {
    /// A way to look for a solution.
    #[derive(Default)]
    Method, "method":
    /// The fastest way to the best answer: proven shortest up to 16 cells, very short above.
    #[default]
    Auto = "auto",
    /// A*: best first by g + h.
    Astar = "astar",
    /// Best first by g alone. It also parses from `ucs`, for uniform-cost search.
    Dijkstra = "dijkstra" | "ucs",
    /// Breadth first.
    Bfs = "bfs",
    /// Depth first.
    Dfs = "dfs",
    /// Best first by h alone.
    Greedy = "greedy",
    /// Iterative-deepening A*.
    Ida = "ida",
    /// Beam search.
    Beam = "beam",
    /// A genetic algorithm.
    Genetic = "genetic",
    /// Row by row and column by column, for boards of any size.
    Constructive = "constructive",
    /// Iterative deepening, without a heuristic.
    Ids = "ids",
    /// Breadth first, from the start and from the goal.
    Bidirectional = "bidirectional",
    /// Always the move that lowers h most, until none does.
    HillClimbing = "hill-climbing",
    /// Simulated annealing: random moves, of which those that raise h are taken ever more seldom.
    Annealing = "annealing",
}

/// The goal, the method and the limits. Start from the default and set what you need.
///
/// An option that does not apply to the method is an error, never ignored.
///
/// ```
/// use tilewise::{Goal, Method, Options};
///
/// let mut options = Options::default();
/// options.goal = Goal::Snail;
/// options.method = Method::Astar;
/// assert!(options.check().is_ok());
/// options.seed = Some(1);
/// assert!(options.check().is_err());
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The arrangement to reach.
    pub goal: Goal,
    /// What slides. A start must agree with it: see [`Arrangement::made_of`](crate::Arrangement::made_of).
    /// Without it, tiles that could as well be rigid blocks are refused.
    pub pieces: Option<Pieces>,
    /// What a solution costs. The default is its number of single-tile moves, or for blocks and
    /// cars [`Metric::Piece`].
    pub metric: Option<Metric>,
    /// What a move of tile 1 costs, of tile 2, and so on: from 1 to 1,000,000. It implies
    /// [`Metric::Heavy`].
    pub tile_costs: Option<Vec<u32>>,
    /// The way to search.
    pub method: Method,
    /// For `Astar`, `Greedy`, `Ida` and the local searches. The default is the Manhattan distance.
    pub heuristic: Option<Heuristic>,
    /// For `Astar` and `Ida`: accept an answer up to this many times the shortest length.
    pub weight: Option<f64>,
    /// For the textbook searches: the order in which children are visited.
    pub move_order: Option<MoveOrder>,
    /// For the searches with a queue. The default is `Removed` for `Astar` and `Dijkstra`, and
    /// `Generated` for `Bfs`, `Dfs` and `Greedy`.
    pub goal_test: Option<GoalTest>,
    /// For `Astar`, `Dijkstra` and `Greedy`.
    pub ties: Option<Ties>,
    /// For the textbook searches: also generate the move that undoes the last one.
    pub undo_moves: bool,
    /// For the textbook searches, up to 100 cells: record the search in [`Report::tree`](crate::Report::tree).
    pub tree: bool,
    /// The same for its expansions with the open and closed lists, in [`Report::steps`](crate::Report::steps).
    pub steps: bool,
    /// Prove the answer shortest, however long that takes.
    pub optimal: bool,
    /// For each board, building tables included; a batch loads stored tables on its own time. The
    /// best answer found by then is returned.
    pub time_limit: Option<Duration>,
    /// For `Auto` above 16 cells, `Beam`, `Genetic` and `Annealing`: this many times the default work. The work
    /// is counted, not timed, and with it a time limit only cuts the work short.
    pub effort: Option<f64>,
    /// For each board: stop after about this many generated nodes.
    pub node_limit: Option<u64>,
    /// In bytes. The default, and the ceiling, follow the memory that is really available.
    pub memory_limit: Option<u64>,
    /// The default is one for each core.
    pub threads: Option<usize>,
    /// For `Genetic` and `Annealing`. Without it a seed is drawn and reported.
    pub seed: Option<u64>,
    /// For `Genetic`: the preset, operators and parameters.
    pub genetic: genetic::Settings,
    /// For `Beam`: the boards kept at each depth. The default follows the board's size.
    pub beam_width: Option<usize>,
    /// A file that keeps the finished answers, and for `Auto` with `optimal` the proof in progress.
    /// The same boards with the same options go on from there. With `optimal` the limits may differ.
    pub checkpoint: Option<PathBuf>,
    /// Use plain code where vector instructions would be faster. The answers are the same.
    pub no_vectors: bool,
}
