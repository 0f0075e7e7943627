//! The routes that the page calls. Each takes and gives one JSON object.

use std::str::FromStr;
use std::sync::Arc;

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use tilewise::internal::{Failure, Hints, Message, check, ordinary, read_goal, read_single};
use tilewise::{Arrangement, Board, Error, Generation, Goal, Limit, Notation, Scrambler, Size};

use super::guard::{Body, Refusal};
use super::search::Searches;
use crate::json::Record;
use crate::wording::plain;

/// Larger boards could not be played on a phone.
const MAX_SIDE: usize = 16;

pub fn routes(searches: Searches) -> Router {
    Router::new()
        .route("/api/board", post(board))
        .route("/api/scramble", post(scramble))
        .route("/api/solve", post(solve))
        .with_state(Arc::new(searches))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardRequest {
    board: String,
    size: Option<String>,
    goal: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScrambleRequest {
    size: String,
    goal: Option<String>,
    distance: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SolveRequest {
    board: String,
    size: Option<String>,
    goal: Option<String>,
    method: Option<String>,
    heuristic: Option<String>,
    preset: Option<String>,
    seed: Option<u64>,
}

/// A board as the page needs it.
#[derive(Serialize)]
struct Position {
    status: &'static str,
    width: usize,
    height: usize,
    tiles: Vec<u32>,
    goal: String,
    goal_tiles: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'static str>,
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

async fn board(Body(request): Body<BoardRequest>) -> Result<Json<Position>, Refusal> {
    let (board, goal) = read(&request.board, request.size, request.goal)?;
    Ok(Json(position(&board, &goal)?))
}

async fn scramble(
    State(searches): State<Arc<Searches>>,
    Body(request): Body<ScrambleRequest>,
) -> Result<Json<Position>, Refusal> {
    let size = playable(request.size.parse()?)?;
    let goal = goal_of(request.goal, size)?;
    let board = match request.distance {
        Some(distance) => searches.scramble(size, goal.clone(), distance).await?,
        None => Scrambler::new(size, &goal, None)?.board(),
    };
    Ok(Json(position(&board, &goal)?))
}

async fn solve(
    State(searches): State<Arc<Searches>>,
    Body(request): Body<SolveRequest>,
) -> Result<Response, Refusal> {
    let (board, goal) = read(&request.board, request.size, request.goal)?;
    let mut options = searches.options();
    options.goal = goal;
    options.method = parsed(request.method)?.unwrap_or_default();
    options.heuristic = parsed(request.heuristic)?;
    options.genetic.preset = parsed(request.preset)?;
    options.seed = request.seed;
    check(&options)?;
    let time = searches.time_limit();
    let board = Arrangement::from(board);
    let (report, generations) = searches.solve(board.clone(), options).await?;
    let curve = generations.into_iter().map(Point::from).collect();
    // The player did not set the limit, and so does not know it.
    let word = &|message: &Message| match report.limit {
        Some(Limit::Time) => format!("the time limit of {time:?} was reached"),
        _ => plain(message),
    };
    let record =
        Record { answer: Ok((&board, &report)), notation: Notation::Blank, word, more: &[] };
    Ok(Json(Answer { record, curve }).into_response())
}

fn parsed<T: FromStr<Err = Error>>(text: Option<String>) -> Result<Option<T>, Error> {
    text.map(|text| text.parse()).transpose()
}

/// `size` gives the shape where the text does not, so a pasted board may differ from the page's.
/// For the same reason, a goal in the text goes before the page's.
fn read(text: &str, size: Option<String>, goal: Option<String>) -> Result<(Board, Goal), Failure> {
    let size: Option<Size> = parsed(size)?;
    // Only a size tells a column of tiles from size lines.
    let is_column = |size: &Size| {
        size.width() == 1
            && size.height() == text.split_whitespace().count()
            && size.height() == text.trim().lines().count()
    };
    let hints = Hints { size: size.filter(is_column), ..Hints::default() };
    let (pair, _) = read_single(hints.reader(text.as_bytes()).preferred_size(size), true)?;
    let (board, written) = ordinary(pair, "the page")?;
    let size = playable(board.size())?;
    Ok((board, written.map_or_else(|| goal_of(goal, size), |goal| Ok(goal.into()))?))
}

fn goal_of(text: Option<String>, size: Size) -> Result<Goal, Failure> {
    let Some(text) = text else { return Ok(Goal::Standard) };
    let (goal, _) = read_goal(&text, Some(size), true)?;
    ordinary((Goal::Standard.board(size)?.into(), Some(goal.clone())), "the page").map(|_| goal)
}

fn playable(size: Size) -> Result<Size, Error> {
    if size.width().max(size.height()) > MAX_SIDE {
        return Err(Error::Input(format!(
            "the page takes up to {MAX_SIDE} columns and {MAX_SIDE} rows, and this board is \
             {size}: use tilewise solve"
        )));
    }
    Ok(size)
}

fn position(board: &Board, goal: &Goal) -> Result<Position, Error> {
    let why = board.why_unsolvable(goal)?.as_ref().map(Failure::from);
    let (reason, code) = why.map(|why| (plain(&why.message), why.code.word())).unzip();
    Ok(Position {
        status: if reason.is_some() { "unsolvable" } else { "solvable" },
        width: board.size().width(),
        height: board.size().height(),
        tiles: board.tiles().to_vec(),
        goal: goal.to_string(),
        goal_tiles: goal.board(board.size())?.tiles().to_vec(),
        reason,
        code,
    })
}
