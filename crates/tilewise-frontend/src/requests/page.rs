//! The page's requests. Each takes and gives one JSON object.

use std::str::FromStr;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tilewise::internal::{check, solve};
use tilewise::{
    Arrangement, Code, Error, Failure, Generation, Limit, Message, Method, Notation, Options,
    ReadOptions,
};

use super::position::{goal_of, playable, position, read};
use super::{Host, plain, text};
use crate::json::Record;

/// The most time for one search, unless the host says otherwise.
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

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
        _ => Err(Failure::new(Code::Internal, format!("the page has no request {name}"))),
    }
}

/// Requests that have a board, with its size and goal, before their own fields. Flattening a
/// struct of those three would let unknown fields pass.
macro_rules! about_a_board {
    ($($name:ident { $($field:ident: $type:ty),* })+) => {$(
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            board: String,
            size: Option<String>,
            goal: Option<String>,
            $($field: Option<$type>,)*
        }

        impl $name {
            /// The board, and the host's options with its goal.
            fn pose(&self, host: Host) -> Result<(Arrangement, Options), Failure> {
                let (board, goal) = read(&self.board, parsed(&self.size)?, self.goal.as_deref())?;
                let mut options = host.options.clone();
                options.goal = goal;
                Ok((board, options))
            }
        }
    )+};
}

about_a_board! {
    Board {}
    Solve { metric: String, method: String, heuristic: String, preset: String, seed: u64 }
    Analyse { metric: String, moves: String }
    Coach { metric: String, plan: String, moves: String }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scramble {
    size: String,
    goal: Option<String>,
    distance: Option<usize>,
}

fn parsed<T: FromStr<Err = Error>>(text: &Option<String>) -> Result<Option<T>, Error> {
    text.as_deref().map(str::parse).transpose()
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
        let (size, mut options) = (playable(self.size.parse()?)?, host.options.clone());
        options.goal = goal_of(self.goal.as_deref(), Some(size))?;
        let hints = ReadOptions { goal: Some(options.goal.clone()), ..ReadOptions::default() };
        let size = playable(hints.usual_size().unwrap_or(size))?;
        position(&host.scramble(size, (self.distance, None), &options)?, &options.goal)
    }
}

impl Request for Solve {
    fn answer(self, host: Host) -> Result<String, Failure> {
        let (board, mut options) = self.pose(host)?;
        options.metric = parsed(&self.metric)?;
        options.method = parsed(&self.method)?.unwrap_or_default();
        options.heuristic = parsed(&self.heuristic)?;
        options.genetic.preset = parsed(&self.preset)?;
        options.seed = self.seed;
        check(&options)?;
        // Without an effort, these would take the time limit as time to spend.
        options.effort =
            matches!(options.method, Method::Auto | Method::Beam | Method::Genetic).then_some(1.0);
        let report = solve(host.solver, &board, &options, host.observer)?;
        // The player did not set the limit, and so does not know it.
        let word = &|message: &Message| match report.limit.zip(options.time_limit) {
            Some((Limit::Time, time)) => format!("the time limit of {time:?} was reached"),
            _ => plain(message),
        };
        let (answer, notation) = (Ok((&board, &report)), Notation::for_puzzle(&board, None)?);
        let curve = report.history.iter().cloned().map(Point::from).collect();
        Ok(text(&Answer { record: Record { answer, notation, word, more: &[] }, curve }))
    }
}

impl Request for Analyse {
    fn answer(self, host: Host) -> Result<String, Failure> {
        let (board, mut options) = self.pose(host)?;
        options.metric = parsed(&self.metric)?;
        host.analyse((&board, &options), (self.moves.as_deref(), None), None, (plain, &[]))
    }
}

impl Request for Coach {
    fn answer(self, host: Host) -> Result<String, Failure> {
        let (board, mut options) = self.pose(host)?;
        options.metric = parsed(&self.metric)?;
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
}

#[derive(Serialize)]
struct Point {
    generation: u64,
    best_fitness: f64,
    mean_fitness: f64,
}

impl From<Generation> for Point {
    fn from(Generation { number, best_fitness, mean_fitness, .. }: Generation) -> Self {
        Self { generation: number, best_fitness, mean_fitness }
    }
}
