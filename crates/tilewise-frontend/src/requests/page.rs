//! The page's requests. Each takes and gives one JSON object.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tilewise::{
    Arrangement, Code, Failure, Generation, Limit, Message, Method, Notation, Options, ReadOptions,
};

use super::position::{goal_of, playable, position, read};
use super::values::Argument;
use super::{Host, plain, text};
use crate::json::Record;
use crate::options::{Chosen, Declaration, Given, Jobs, TABLE, job};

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

/// A board with its size and goal, and the options that the table gives the route of the `JOB`.
#[derive(Deserialize)]
pub struct Posed<const JOB: Jobs> {
    board: String,
    size: Option<String>,
    goal: Option<String>,
    #[serde(flatten)]
    options: RouteOptions<JOB>,
}

/// It takes all the fields that are left, and refuses an unknown one.
#[derive(Deserialize)]
#[serde(try_from = "Map<String, Value>")]
struct RouteOptions<const JOB: Jobs>(Vec<(&'static Declaration, Value)>);

impl<const JOB: Jobs> TryFrom<Map<String, Value>> for RouteOptions<JOB> {
    type Error = String;

    fn try_from(fields: Map<String, Value>) -> Result<Self, String> {
        let known = |(name, value): (String, Value)| {
            let option = TABLE.iter().find(|it| it.name == name && it.scope.routes & JOB != 0);
            Ok((option.ok_or_else(|| format!("unknown field `{name}`"))?, value))
        };
        fields.into_iter().map(known).collect::<Result<_, _>>().map(Self)
    }
}

impl<const JOB: Jobs> Posed<JOB> {
    /// The board, and the host's options with its goal and the request's own.
    fn pose(&self, host: Host) -> Result<(Arrangement, Options), Failure> {
        let size = self.size.as_deref().map(str::parse).transpose()?;
        let (board, goal) = read(&self.board, size, self.goal.as_deref())?;
        let mut chosen = Chosen { options: host.options.clone(), ..Chosen::default() };
        for (option, value) in &self.options.0 {
            Argument { name: option.name, value }.set(&option.kind, &mut chosen)?;
        }
        Ok((board, chosen.with_goal(Some(goal))?.options))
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
        let describe = |board| position(&board, &options.goal);
        host.scramble(size, (self.distance.map(|it| it..=it), None), 1, &options, describe)?
            .remove(0)
    }
}

impl Request for Solve {
    fn answer(self, host: Host) -> Result<String, Failure> {
        let (board, mut options) = self.pose(host)?;
        options.check()?;
        // Without an effort, these would take the time limit as time to spend.
        options.effort =
            matches!(options.method, Method::Auto | Method::Beam | Method::Genetic).then_some(1.0);
        let report = host.solver.solve_observed(&board, &options, host.observer)?;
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
