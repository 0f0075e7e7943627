//! What a request must be like to be answered, and how one is refused.

use std::fmt::Display;
use std::time::Duration;

use axum::Json;
use axum::extract::{FromRequest, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde_json::json;
use tilewise::{Code, Error, Failure};
use tilewise_frontend::requests::plain;
use tokio::time::timeout;

/// Of a request's body.
pub const MAX_BYTES: usize = 16 << 10;

/// Of a request's head, where browsers put the cookies of every other server on this machine.
pub const MAX_HEAD_BYTES: usize = 64 << 10;

/// The fields of a head, however short they are.
pub const MAX_HEADERS: usize = 100;

/// For a request's head to arrive, and again for its body.
pub const READ_TIME: Duration = Duration::from_secs(5);

/// The page loads nothing from elsewhere, runs no inline code, and is no part of another page.
const RESPONSE_HEADERS: [(HeaderName, &str); 5] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// Why a request gets no answer.
pub struct Refusal {
    status: StatusCode,
    /// The stable word for the reason.
    code: &'static str,
    reason: String,
}

impl Refusal {
    /// For a fault of the request as such, or of the server.
    pub fn new(status: StatusCode, reason: impl Into<String>) -> Self {
        let code = match status {
            StatusCode::BAD_REQUEST | StatusCode::UNPROCESSABLE_ENTITY => Code::Malformed.word(),
            StatusCode::TOO_MANY_REQUESTS => "busy",
            _ => "refused",
        };
        Self { status, code, reason: reason.into() }
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        let error = failure.worded(plain);
        let is_a_limit = matches!(
            failure.code,
            Code::Budget | Code::TimeLimit | Code::MemoryLimit | Code::Interrupted
        );
        let status = match error {
            _ if is_a_limit => StatusCode::SERVICE_UNAVAILABLE,
            Error::Input(_) | Error::Options(_) => StatusCode::BAD_REQUEST,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self { status, code: failure.code.word(), reason: error.to_string() }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Failure::from(error).into()
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let malformed = [StatusCode::BAD_REQUEST, StatusCode::UNPROCESSABLE_ENTITY];
        let status = if malformed.contains(&self.status) { "invalid" } else { "refused" };
        let body = json!({ "status": status, "reason": self.reason, "code": self.code });
        (self.status, Json(body)).into_response()
    }
}

/// Listening on loopback keeps other machines out, but not other sites in the user's browser.
/// Their requests name their own host, if they made it resolve to this machine, or their origin.
pub async fn local_only(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match check_sender(request.headers(), port) {
        Ok(()) => next.run(request).await,
        Err(reason) => Refusal::new(StatusCode::FORBIDDEN, reason).into_response(),
    };
    let headers = RESPONSE_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}

fn check_sender(headers: &HeaderMap, port: u16) -> Result<(), String> {
    let mut hosts = headers.get_all(header::HOST).iter();
    let only_host = hosts.next().filter(|_| hosts.next().is_none());
    let host = only_host.and_then(|host| host.to_str().ok()).unwrap_or("").to_ascii_lowercase();
    let (name, named_port) = host.split_once(':').unwrap_or((&host, "80"));
    if !["127.0.0.1", "localhost"].contains(&name) || named_port != port.to_string() {
        return Err(format!("the Host must be 127.0.0.1:{port} or localhost:{port}"));
    }
    let own = format!("http://{host}");
    match headers.get_all(header::ORIGIN).iter().all(|origin| *origin == own) {
        true => Ok(()),
        false => Err(format!("the Origin must be {own}")),
    }
}

/// A JSON body that came in time. Its content type is one that another site cannot send unasked.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let Json(body) = in_time(Json::from_request(request, state)).await?.map_err(|fault| {
            unread(fault.status(), fault.body_text(), format_args!("{} KiB", MAX_BYTES >> 10))
        })?;
        Ok(Self(body))
    }
}

/// The body that `reading` gives, unless it comes too slowly.
pub async fn in_time<T>(reading: impl Future<Output = T>) -> Result<T, Refusal> {
    let too_slow = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request came too slowly");
    timeout(READ_TIME, reading).await.map_err(too_slow)
}

/// For a body that could not be read, perhaps since it is beyond its route's `limit`.
pub fn unread(status: StatusCode, reason: String, limit: impl Display) -> Refusal {
    let is_too_large = status == StatusCode::PAYLOAD_TOO_LARGE;
    Refusal::new(
        status,
        if is_too_large { format!("a request may hold up to {limit}") } else { reason },
    )
}
