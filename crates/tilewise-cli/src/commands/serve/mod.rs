//! `tilewise serve`: the page, and the few routes that it calls.
//!
//! One thread answers all connections, and each search gets a thread of its own. A connection
//! carries a single request, so one timeout bounds all that a client can hold.

mod api;
mod assets;
mod guard;
mod scan;
mod search;

use std::io::{self, ErrorKind};
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tilewise_frontend::options::job;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::options::Flags;
use guard::{MAX_BYTES, READ_TIME, Refusal};
use search::Searches;

const DEFAULT_PORT: u16 = 8015;

/// Further connections wait in the system's queue.
const MAX_CONNECTIONS: usize = 64;

const EXAMPLES: &str = "\
Examples:
  tilewise serve
  tilewise serve --port 9000 --time-limit 1m";

/// Serve a page to play and solve on, for this machine only
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time_limit", |arg| arg.help("For each search, such as 30s [default: 10s]")))]
#[command(mut_arg("memory_limit", |arg| arg.help("For each search, such as 4GiB [default: 1GiB]")))]
pub struct Args {
    /// On 127.0.0.1; 0 takes any free one [default: 8015, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    #[command(flatten)]
    limits: Flags<{ job::SERVE }>,
}

pub fn run(args: Args, console: &'static Console) -> Result<Exit, Fatal> {
    let searches = Searches::new(args.limits.read(console)?.options, console)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|cause| Fatal::system("cannot start the server", &cause))?;
    runtime.block_on(async {
        let (listener, port) = listen(args.port).await.map_err(|cause| {
            let port = args.port.unwrap_or(DEFAULT_PORT);
            Fatal::system(format_args!("cannot listen on port {port}"), &cause)
        })?;
        console.line(format_args!("http://127.0.0.1:{port}/"));
        console.say("Open that address in a browser. Ctrl-C stops the server.");
        // Time to read the head and the body, to search, and to write the answer.
        let lifetime = searches.time_limit().saturating_add(4 * READ_TIME);
        accept(listener, routes(searches, port), lifetime).await
    })
}

async fn listen(wanted: Option<u16>) -> io::Result<(TcpListener, u16)> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match bind(wanted.unwrap_or(DEFAULT_PORT)).await {
        Err(cause) if wanted.is_none() && cause.kind() == ErrorKind::AddrInUse => bind(0).await?,
        bound => bound?,
    };
    let port = listener.local_addr()?.port();
    Ok((listener, port))
}

fn routes(searches: Searches, port: u16) -> Router {
    assets::routes()
        .merge(api::routes(searches))
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is nothing at this address"))
        .layer(DefaultBodyLimit::max(MAX_BYTES))
        .layer(axum::middleware::from_fn_with_state(port, guard::local_only))
}

async fn accept(listener: TcpListener, routes: Router, lifetime: Duration) -> ! {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(READ_TIME);
    http.keep_alive(false).max_header_size(guard::MAX_HEAD_BYTES).max_headers(guard::MAX_HEADERS);
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    loop {
        let place = Arc::clone(&places).acquire_owned().await;
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely out of file descriptors, which connections give back as they end.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        let service = TowerToHyperService::new(routes.clone());
        let connection = http.serve_connection(TokioIo::new(stream), service);
        tokio::spawn(async move {
            // A connection that fails concerns only its client.
            let _ = timeout(lifetime, connection).await;
            drop(place);
        });
    }
}
