//! Searches for the page: few at once, each within the limits, and none for a client that left.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use axum::http::StatusCode;
use tilewise::{Code, Error, Event, Failure, Observer, Options, Solver};
use tilewise_frontend::requests::Host;
use tilewise_frontend::requests::page::{DEFAULT_TIME, Request};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;

use super::guard::Refusal;
use crate::console::Console;

const DEFAULT_MEMORY: u64 = 1 << 30;
const MAX_SEARCHES: usize = 2;

/// How long a request waits for its turn: enough for a cancelled search to end.
const QUEUE_TIME: Duration = Duration::from_secs(1);

pub struct Searches {
    solver: Arc<Solver>,
    /// The limits.
    options: Options,
    places: Arc<Semaphore>,
    console: &'static Console,
}

impl Searches {
    pub fn new(mut options: Options, console: &'static Console) -> Result<Self, Failure> {
        options.check()?;
        options.memory_limit.get_or_insert(DEFAULT_MEMORY);
        options.time_limit.get_or_insert(DEFAULT_TIME);
        let places = Arc::new(Semaphore::new(MAX_SEARCHES));
        Ok(Self { solver: tilewise_frontend::solver().into(), options, places, console })
    }

    pub fn time_limit(&self) -> Duration {
        self.options.time_limit.unwrap_or(DEFAULT_TIME)
    }

    pub async fn answer(self: Arc<Self>, request: impl Request) -> Result<String, Refusal> {
        if !request.searches() {
            return Ok(request.answer(self.host(&()))?);
        }
        self.run(|host| request.answer(host)).await
    }

    /// The `work` gets a thread of its own. Dropping the future, as the server does when the client
    /// closes its connection, cancels a search.
    pub async fn run(
        self: Arc<Self>,
        work: impl FnOnce(Host) -> Result<String, Failure> + Send + 'static,
    ) -> Result<String, Refusal> {
        let Ok(place) = timeout(QUEUE_TIME, Arc::clone(&self.places).acquire_owned()).await else {
            let reason = format!("the server is busy with {MAX_SEARCHES} searches: try again soon");
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, reason));
        };
        let (client, answer) = oneshot::channel();
        let watch = Watch { client, console: self.console };
        let spawned = thread::Builder::new().spawn(move || {
            let result = work(self.host(&watch));
            drop(place);
            let _ = watch.client.send(result);
        });
        spawned
            .map_err(|cause| Error::new(Code::System, format!("cannot start a search: {cause}")))?;
        Ok(answer.await.map_err(|_| Error::new(Code::Internal, "the search gave no answer"))??)
    }

    fn host<'a>(&'a self, observer: &'a dyn Observer) -> Host<'a> {
        Host { solver: &self.solver, options: &self.options, observer }
    }
}

struct Watch {
    client: oneshot::Sender<Result<String, Failure>>,
    console: &'static Console,
}

impl Observer for Watch {
    fn event(&self, event: &Event<'_>) {
        if let Event::Note(_) = event {
            self.console.event(event);
        }
    }

    fn cancelled(&self) -> bool {
        self.client.is_closed()
    }
}
