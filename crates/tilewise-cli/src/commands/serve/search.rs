//! Searches for the page: few at once, each within the limits, and none for a client that left.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use axum::http::StatusCode;
use tilewise::internal::{Failure, check, solve};
use tilewise::{
    Arrangement, Board, Error, Event, Generation, Goal, Method, Observer, Options, Report, Size,
    Solver,
};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;

use super::guard::Refusal;
use crate::console::{Console, lock};
use crate::sample::Sample;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const DEFAULT_MEMORY: u64 = 1 << 30;
const MAX_SEARCHES: usize = 2;

/// How long a request waits for its turn: enough for a cancelled search to end.
const QUEUE_TIME: Duration = Duration::from_secs(1);

pub struct Searches {
    solver: Solver,
    /// The limits.
    options: Options,
    places: Arc<Semaphore>,
    console: &'static Console,
}

impl Searches {
    pub fn new(mut options: Options, console: &'static Console) -> Result<Self, Failure> {
        check(&options)?;
        options.memory_limit.get_or_insert(DEFAULT_MEMORY);
        options.time_limit.get_or_insert(DEFAULT_TIME);
        let places = Arc::new(Semaphore::new(MAX_SEARCHES));
        Ok(Self { solver: tilewise_settings::solver(), options, places, console })
    }

    pub fn time_limit(&self) -> Duration {
        self.options.time_limit.unwrap_or(DEFAULT_TIME)
    }

    /// The options that a request starts from.
    pub fn options(&self) -> Options {
        self.options.clone()
    }

    pub async fn solve(
        self: Arc<Self>,
        board: Arrangement,
        mut options: Options,
    ) -> Result<(Report, Vec<Generation>), Refusal> {
        // Without an effort, these would take the time limit as time to spend.
        options.effort =
            matches!(options.method, Method::Auto | Method::Beam | Method::Genetic).then_some(1.0);
        self.run(move |searches, watch| {
            let report = solve(&searches.solver, &board, &options, watch)?;
            Ok((report, lock(&watch.curve).generations.clone()))
        })
        .await
    }

    /// A board that is proven exactly `distance` moves from the goal.
    pub async fn scramble(
        self: Arc<Self>,
        size: Size,
        goal: Goal,
        distance: usize,
    ) -> Result<Board, Refusal> {
        let mut options = self.options();
        options.goal = goal;
        let found = self.run(move |searches, watch| {
            let mut boards = searches.solver.scramble(size, distance, None, &options, watch)?;
            Ok(boards.next().and_then(Result::ok))
        });
        found.await?.ok_or_else(|| {
            let reason = format!("no board {distance} moves away was found within the limits");
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, reason)
        })
    }

    /// Runs `work` on a thread of its own. Dropping the future, as the server does when the client
    /// closes its connection, cancels it.
    async fn run<T: Send + 'static>(
        self: Arc<Self>,
        work: impl FnOnce(&Self, &Watch<T>) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Refusal> {
        let Ok(place) = timeout(QUEUE_TIME, Arc::clone(&self.places).acquire_owned()).await else {
            let reason = format!("the server is busy with {MAX_SEARCHES} searches: try again soon");
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, reason));
        };
        let (client, answer) = oneshot::channel();
        let watch = Watch { client, curve: Mutex::default(), console: self.console };
        let spawned = thread::Builder::new().spawn(move || {
            let result = work(&self, &watch);
            drop(place);
            let _ = watch.client.send(result);
        });
        spawned.map_err(|cause| Error::System(format!("cannot start a search: {cause}")))?;
        Ok(answer.await.map_err(|_| Error::Internal("the search gave no answer".into()))??)
    }
}

struct Watch<T> {
    client: oneshot::Sender<Result<T, Failure>>,
    curve: Mutex<Sample>,
    console: &'static Console,
}

impl<T: Send> Observer for Watch<T> {
    fn event(&self, event: &Event<'_>) {
        match event {
            Event::Generation(generation) => lock(&self.curve).add(generation.clone()),
            Event::Note(_) => self.console.event(event),
            _ => {}
        }
    }

    fn cancelled(&self) -> bool {
        self.client.is_closed()
    }

    fn wants_generations(&self) -> bool {
        true
    }
}
