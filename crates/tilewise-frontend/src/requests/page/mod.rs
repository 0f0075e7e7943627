//! The page's requests. Each takes and gives one JSON object.

mod posed;
mod shown;

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tilewise::genetic::Preset;
use tilewise::{Arrangement, Code, Failure, Limit, Message, Method, Notation, Options, Pieces};

use super::position::{goal_of, playable, position, read};
use super::{Host, plain, text};
use crate::json::Record;
use crate::options::{Chosen, job};
use posed::Posed;
use shown::{ShownGeneration, ShownSearch};

/// The most time for one search, unless the host says otherwise.
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// A search whose steps are shown stops after so many nodes. A* on any 3×3 board needs fewer.
const MOST_NODES: u64 = 1_000_000;

/// The largest population of the lesson, whose every individual goes into an answer.
const MOST_INDIVIDUALS: usize = 1000;

pub trait Request: DeserializeOwned + Send + 'static {
    /// Whether the answer may take a search.
    fn searches(&self) -> bool {
        true
    }

    fn answer(self, host: Host) -> Result<String, Failure>;
}

/// The answer to the request of this `name`.
pub fn answer(name: &str, request: &str, host: Host) -> Result<String, Failure> {
    fn with<R: Request>(request: &str, host: Host) -> Result<String, Failure> {
        let malformed = |error: serde_json::Error| Failure::new(Code::Malformed, error.to_string());
        serde_json::from_str::<R>(request).map_err(malformed)?.answer(host)
    }
    match name {
        "board" => with::<Board>(request, host),
        "scramble" => with::<Scramble>(request, host),
        "solve" => with::<Solve>(request, host),
        "analyse" => with::<Analyse>(request, host),
        "coach" => with::<Coach>(request, host),
        "steps" => with::<Steps>(request, host),
        "evolve" => with::<Evolve>(request, host),
        "generation" => with::<Generation>(request, host),
        _ => Err(Failure::new(Code::Internal, format!("the page has no request {name}"))),
    }
}

pub type Board = Posed<{ job::IS_SOLVABLE }>;
pub type Solve = Posed<{ job::SOLVE }>;

#[derive(Deserialize)]
pub struct Analyse {
    moves: Option<String>,
    #[serde(flatten)]
    posed: Posed<{ job::ANALYSE }>,
}

#[derive(Deserialize)]
pub struct Coach {
    plan: Option<String>,
    moves: Option<String>,
    #[serde(flatten)]
    posed: Posed<{ job::COACH }>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scramble {
    size: String,
    goal: Option<String>,
    distance: Option<usize>,
    metric: Option<String>,
    pieces: Option<String>,
    /// The blocks or cars to arrange.
    board: Option<String>,
}

#[derive(Deserialize)]
pub struct Steps(Solve);

/// A run of the classic genetic algorithm.
#[derive(Deserialize)]
pub struct Evolve {
    seed: u64,
    population: Option<usize>,
    elite: Option<usize>,
    crossover_rate: Option<f64>,
    mutation_rate: Option<f64>,
    selection: Option<String>,
    #[serde(flatten)]
    posed: Board,
}

#[derive(Deserialize)]
pub struct Generation {
    generation: u64,
    #[serde(flatten)]
    run: Evolve,
}

impl Request for Board {
    fn searches(&self) -> bool {
        false
    }

    fn answer(self, host: Host) -> Result<String, Failure> {
        let (board, options) = self.pose(host)?;
        position(&board, &options.goal)
    }
}

impl Request for Scramble {
    fn searches(&self) -> bool {
        self.distance.is_some()
    }

    fn answer(self, host: Host) -> Result<String, Failure> {
        let (size, written) = (Some(playable(self.size.parse()?)?), self.goal.as_deref());
        let pieces = self.pieces.as_deref().map(str::parse).transpose()?;
        let (board, goal) =
            self.board.map(|it| read(&it, size, written, pieces)).transpose()?.unzip();
        let goal = goal.map_or_else(|| goal_of(written, size, pieces), Ok)?;
        let mut chosen = Chosen { options: host.options.clone(), ..Chosen::default() };
        chosen.hints.pieces = pieces;
        chosen.options.metric = self.metric.as_deref().map(str::parse).transpose()?;
        chosen = chosen.with_goal(Some(goal))?;
        // A written goal has a size of its own.
        chosen.hints.size = chosen.hints.usual_size().or(size).map(playable).transpose()?;
        let describe = |board| position(&board, &chosen.options.goal);
        let wanted = (self.distance.map(|it| it..=it), 1, None);
        host.scramble((&chosen, board.as_ref()), wanted, describe)?.remove(0)
    }
}

impl Request for Solve {
    fn answer(self, host: Host) -> Result<String, Failure> {
        solve(self.pose(host)?, host)
    }
}

impl Request for Steps {
    fn answer(self, host: Host) -> Result<String, Failure> {
        let (board, mut options) = self.0.pose(host)?;
        (options.steps, options.node_limit) = (true, Some(MOST_NODES));
        solve((board, options), host)
    }
}

impl Evolve {
    fn pose(self, host: Host) -> Result<(Arrangement, Options), Failure> {
        if self.population > Some(MOST_INDIVIDUALS) {
            let cause = format!("the page takes a population of up to {MOST_INDIVIDUALS}");
            return Err(Failure::new(Code::TooLarge, cause));
        }
        let (board, mut options) = self.posed.pose(host)?;
        (options.method, options.seed) = (Method::Genetic, Some(self.seed));
        let settings = &mut options.genetic;
        settings.preset = Some(Preset::Classic);
        (settings.population, settings.elite) = (self.population, self.elite);
        (settings.crossover_rate, settings.mutation_rate) =
            (self.crossover_rate, self.mutation_rate);
        settings.selection = self.selection.as_deref().map(str::parse).transpose()?;
        Ok((board, options))
    }
}

impl Request for Evolve {
    fn answer(self, host: Host) -> Result<String, Failure> {
        solve(self.pose(host)?, host)
    }
}

impl Request for Generation {
    fn answer(self, host: Host) -> Result<String, Failure> {
        let ((start, options), number) = (self.run.pose(host)?, self.generation);
        let Some(board) = start.as_board() else {
            return Err(Failure::new(Code::Unsupported, "a generation needs an ordinary board"));
        };
        let wanted = number..number.saturating_add(1);
        let record = host.solver.record_generations(board, wanted, &options, host.observer)?;
        let (code, cause) = match (record.generations.first(), record.limit) {
            (Some(generation), None | Some(Limit::Work)) => {
                return Ok(text(&ShownGeneration::from(generation)));
            }
            (None, None | Some(Limit::Work)) => (Code::BadOption, "the run ends before"),
            _ => (Code::Budget, "a limit was reached on the way to"),
        };
        Err(Failure::new(code, format!("{cause} generation {number}")))
    }
}

/// The object of `solve --json`, with the history and the steps if there are any.
fn solve((board, mut options): (Arrangement, Options), host: Host) -> Result<String, Failure> {
    options.check()?;
    // Without an effort, these would take the time limit as time to spend.
    let spends_time = matches!(options.method, Method::Auto | Method::Beam | Method::Genetic);
    options.effort = (spends_time && board.kind_of_pieces() == Pieces::Tiles).then_some(1.0);
    let report = host.solver.solve_observed(&board, &options, host.observer)?;
    // The player did not set the limit, and so does not know it.
    let word = &|message: &Message| match report.limit.zip(options.time_limit) {
        Some((Limit::Time, time)) => format!("the time limit of {time:?} was reached"),
        _ => plain(message),
    };
    let (answer, notation) = (Ok((&board, &report)), Notation::for_puzzle(&board, None)?);
    let curve = report.history.iter().map(Point::from).collect();
    let search = report.steps.as_deref().map(ShownSearch::from);
    Ok(text(&Answer { record: Record { answer, notation, word, more: &[] }, curve, search }))
}

impl Request for Analyse {
    fn answer(self, host: Host) -> Result<String, Failure> {
        let (board, options) = self.posed.pose(host)?;
        host.analyse((&board, &options), (self.moves.as_deref(), None), None, (plain, &[]))
    }
}

impl Request for Coach {
    fn answer(self, host: Host) -> Result<String, Failure> {
        let (board, mut options) = self.posed.pose(host)?;
        // Without an effort, a coach would take the time limit as time to spend.
        options.effort = Some(tilewise::Coach::DEFAULT_EFFORT);
        let moves = self.moves.as_deref().unwrap_or_default();
        host.coach((&board, &options), (self.plan.as_deref(), moves), None)
    }
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    record: Record<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    curve: Vec<Point>,
    #[serde(flatten)]
    search: Option<ShownSearch<'a>>,
}

#[derive(Serialize)]
struct Point {
    generation: u64,
    best_fitness: f64,
    mean_fitness: f64,
}

impl From<&tilewise::Generation> for Point {
    fn from(row: &tilewise::Generation) -> Self {
        Self {
            generation: row.number,
            best_fitness: row.best_fitness,
            mean_fitness: row.mean_fitness,
        }
    }
}
