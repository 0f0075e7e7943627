//! The routes that the page calls.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::post;
use tilewise_frontend::requests::page::{Analyse, Board, Coach, Request, Scramble, Solve};
use tilewise_frontend::requests::page::{Evolve, Generation, Steps};

use super::guard::{Body, Refusal};
use super::scan;
use super::search::Searches;

pub fn routes(searches: Searches) -> Router {
    Router::new()
        .route("/api/board", post(answer::<Board>))
        .route("/api/scramble", post(answer::<Scramble>))
        .route("/api/solve", post(answer::<Solve>))
        .route("/api/analyse", post(answer::<Analyse>))
        .route("/api/coach", post(answer::<Coach>))
        .route("/api/steps", post(answer::<Steps>))
        .route("/api/evolve", post(answer::<Evolve>))
        .route("/api/generation", post(answer::<Generation>))
        .route("/api/scan", scan::route())
        .with_state(Arc::new(searches))
}

async fn answer<R: Request>(
    State(searches): State<Arc<Searches>>,
    Body(request): Body<R>,
) -> Result<impl IntoResponse, Refusal> {
    Ok(([(header::CONTENT_TYPE, "application/json")], searches.answer(request).await?))
}
