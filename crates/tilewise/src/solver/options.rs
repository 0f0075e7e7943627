//! What the caller can choose, and which choices go together.

use std::path::PathBuf;
use std::time::Duration;

use crate::choice::choice;
use crate::{Error, Goal, Heuristic, genetic};

choice! {
    /// A way to look for a solution.
    #[derive(Default)]
    Method, "method":
    /// The fastest way to the best answer: proven shortest up to 16 cells, very short above.
    #[default]
    Auto = "auto",
    /// A*: best first by g + h.
    Astar = "astar",
    /// Best first by g alone.
    Dijkstra = "dijkstra",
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
    /// The way to search.
    pub method: Method,
    /// For `Astar`, `Greedy` and `Ida`. The default is the Manhattan distance.
    pub heuristic: Option<Heuristic>,
    /// For `Astar` and `Ida`: accept an answer up to this many times the shortest length.
    pub weight: Option<f64>,
    /// Prove the answer shortest, however long that takes.
    pub optimal: bool,
    /// For each board, building tables included. The best answer found by then is returned.
    pub time_limit: Option<Duration>,
    /// In bytes. The default, and the ceiling, follow the memory that is really available.
    pub memory_limit: Option<u64>,
    /// The default is one for each core.
    pub threads: Option<usize>,
    /// For `Genetic`. Without it a seed is drawn and reported.
    pub seed: Option<u64>,
    /// For `Genetic`: the preset, operators and parameters.
    pub genetic: genetic::Settings,
    /// For `Beam`: the boards kept at each depth. The default follows the board's size.
    pub beam_width: Option<usize>,
    /// For `Auto` with `optimal`: a file in which the proof is saved, and from which it resumes.
    pub checkpoint: Option<PathBuf>,
    /// Use plain code where vector instructions would be faster. The answers are the same.
    pub no_vectors: bool,
}

/// More threads than this are refused as a mistake.
const MAX_THREADS: usize = 4096;

/// Refuses the option called `flag` with any method but these.
pub fn only_for(methods: &[Method], flag: &str, options: &Options) -> Result<(), Error> {
    if methods.contains(&options.method) {
        return Ok(());
    }
    let names: Vec<String> = methods.iter().map(Method::to_string).collect();
    let (method, names) = (options.method, names.join(", "));
    Err(Error::Options(format!("{flag} does not apply to the method {method}, only to {names}")))
}

impl Options {
    /// Fails if the options are senseless or do not go together. Solving checks this too.
    pub fn check(&self) -> Result<(), Error> {
        use Method::{Astar, Auto, Beam, Bfs, Dijkstra, Genetic, Greedy, Ida};
        let uses: [(bool, &str, &[Method]); 7] = [
            (self.heuristic.is_some(), "--heuristic", &[Astar, Greedy, Ida]),
            (self.weight.is_some(), "--weight", &[Astar, Ida]),
            (self.optimal, "--optimal", &[Auto, Astar, Dijkstra, Bfs, Ida]),
            (self.seed.is_some(), "--seed", &[Genetic]),
            (
                self.genetic != Default::default(),
                "--preset, like every genetic option,",
                &[Genetic],
            ),
            (self.beam_width.is_some(), "--beam-width", &[Beam]),
            (self.checkpoint.is_some(), "--checkpoint", &[Auto]),
        ];
        for (given, option, methods) in uses {
            if given {
                only_for(methods, option, self)?;
            }
        }
        let weight = self.weight.unwrap_or(1.0);
        let admissible = self.heuristic.as_ref().is_none_or(Heuristic::is_admissible);
        let faults = [
            (!(1.0..=1000.0).contains(&weight), "--weight must be from 1 to 1000"),
            (self.optimal && weight > 1.0, "--optimal cannot go with a --weight above 1"),
            (self.optimal && !admissible, "--optimal needs a heuristic that never overestimates"),
            (self.checkpoint.is_some() && !self.optimal, "--checkpoint needs --optimal"),
            (self.time_limit == Some(Duration::ZERO), "--time-limit must be more than zero"),
            (self.memory_limit == Some(0), "--memory-limit must be more than zero"),
            (self.beam_width == Some(0), "--beam-width must be at least 1"),
            (
                !(1..=MAX_THREADS).contains(&self.threads.unwrap_or(1)),
                "--threads must be from 1 to 4096",
            ),
        ];
        match faults.iter().find(|(fault, _)| *fault) {
            Some((_, message)) => Err(Error::Options((*message).to_owned())),
            None => self.genetic.check(),
        }
    }
}
