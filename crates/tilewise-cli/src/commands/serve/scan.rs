//! The route that reads the board in an image. The image is neither stored nor passed on.
//!
//! An image must stay on its owner's machine. To a browser, a port that SSH forwards looks like any
//! other on loopback, so the page first asks the server whether it may send one.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tilewise::{Code, Failure};
use tilewise_frontend::requests;

use super::guard::{Refusal, in_time, unread};
use super::search::Searches;

/// The page sends up to two reduced images, each under 10 MB even if it does not compress.
const MOST_MIB: usize = 20;

/// Like JSON's, this is a type that another site cannot send unasked.
const CONTENT_TYPE: &str = "application/octet-stream";

/// The first line of the body. The image's file follows it, and then that of the original.
#[derive(Deserialize)]
struct Preface {
    original_bytes: Option<usize>,
    #[serde(flatten)]
    options: Map<String, Value>,
}

pub fn route() -> MethodRouter<Arc<Searches>> {
    let may_send = async || check_login().map(|()| Json(json!({})));
    get(may_send).post(scan).layer(DefaultBodyLimit::max(MOST_MIB << 20))
}

fn check_login() -> Result<(), Refusal> {
    if std::env::var_os("SSH_CONNECTION").is_none_or(|it| it.is_empty()) {
        return Ok(());
    }
    let reason = "tilewise serve was started over SSH, and no image is sent to another machine";
    Err(Refusal::new(StatusCode::FORBIDDEN, reason))
}

async fn scan(
    State(searches): State<Arc<Searches>>,
    request: Request,
) -> Result<impl IntoResponse, Refusal> {
    check_login()?;
    if request.headers().get(header::CONTENT_TYPE).is_none_or(|it| it != CONTENT_TYPE) {
        let reason = format!("the content type must be {CONTENT_TYPE}");
        return Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, reason));
    }
    let body = in_time(Bytes::from_request(request, &()))
        .await?
        .map_err(|it| unread(it.status(), it.body_text(), format_args!("{MOST_MIB} MiB")))?;
    Ok(([(header::CONTENT_TYPE, "application/json")], searches.run(move |_| answer(&body)).await?))
}

fn answer(body: &[u8]) -> Result<String, Failure> {
    let malformed = |cause: String| Failure::new(Code::Malformed, cause);
    let mut parts = body.splitn(2, |&byte| byte == b'\n');
    let (line, files) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let Preface { original_bytes, options } = serde_json::from_slice(line)
        .map_err(|error| malformed(format!("the first line must be a JSON object: {error}")))?;
    let image_bytes = files.len().checked_sub(original_bytes.unwrap_or(0));
    let too_short = || malformed("the body is shorter than original_bytes".into());
    let (image, original) = files.split_at(image_bytes.ok_or_else(too_short)?);
    requests::scan::answer(true, &options, image, original_bytes.map(|_| original))
}
