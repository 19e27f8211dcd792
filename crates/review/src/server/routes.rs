//! What each address answers.

use std::error::Error as _;
use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use tower_http::timeout::TimeoutError;

use super::Key;
use super::files::FILES;
use crate::desk::Desk;
use crate::error::Error;
use crate::session::{Filters, Scope};

type Route = MethodRouter<Arc<Desk>>;

/// The other reader's file comes in base 64, which makes it a third longer.
const MAX_UPLOAD_BYTES: usize = 64 << 20;

const WITHOUT_KEY: &str = "Open the whole address that `oldbailey review` printed. It ends in a key, \
                           which keeps other accounts on this computer out.";

pub(super) fn router(desk: Arc<Desk>, key: &Key) -> Router {
    Router::new()
        .route("/", get(WITHOUT_KEY))
        .nest(&key.path(), page_and_answers())
        .fallback((StatusCode::NOT_FOUND, WITHOUT_KEY))
        .with_state(desk)
}

fn page_and_answers() -> Router<Arc<Desk>> {
    let upload = |route: Route| route.layer(DefaultBodyLimit::max(MAX_UPLOAD_BYTES));
    let mut router = Router::new();
    for file in FILES {
        router = router.route(
            file.path,
            get(([(CONTENT_TYPE, file.content_type())], file.text)),
        );
    }
    router
        .route("/export.csv", get(export))
        .route("/api/welcome", call(|desk, IgnoredAny| desk.welcome()))
        .route("/api/choices", call(|desk, IgnoredAny| desk.choices()))
        .route("/api/first", call_within(Desk::first))
        .route("/api/show", call_within(Desk::show))
        .route("/api/decide", call_within(Desk::decide))
        .route("/api/undo", call(Desk::undo))
        .route("/api/redo", call(Desk::redo))
        .route("/api/withdraw", call(Desk::withdraw))
        .route("/api/mark", call(Desk::mark))
        .route("/api/unmark", call(Desk::unmark))
        .route("/api/restore", call(Desk::restore))
        .route("/api/status", call(Desk::status))
        .route("/api/last-decided", call(Desk::last_decided))
        .route("/api/note", call(Desk::annotate))
        .route("/api/search", call_within(Desk::search))
        .route("/api/spread", call_within(Desk::spread))
        .route("/api/history", call(Desk::history))
        .route(
            "/api/progress",
            call_within(|desk, scope, IgnoredAny| desk.progress(scope)),
        )
        .route("/api/leads", call(|desk, IgnoredAny| desk.leads()))
        .route(
            "/api/audits",
            call_within(|desk, scope, IgnoredAny| desk.audits(scope)),
        )
        .route("/api/plan", call_within(Desk::plan))
        .route("/api/audit", call_within(Desk::draw_audit))
        .route("/api/estimates", call(|desk, IgnoredAny| desk.estimates()))
        .route("/api/forecast", call_within(Desk::forecast))
        .route("/api/sample", call_within(Desk::draw_sample))
        .route("/api/table", call_within(Desk::table))
        .route("/api/cell", call_within(Desk::cell))
        .route("/api/keywords", call_within(Desk::keywords))
        .route("/api/finds", download(Desk::export_finds))
        .route("/api/concordance", download(Desk::export_concordance))
        .route("/api/compare", upload(call(Desk::compare)))
        .route("/api/settle", upload(call(Desk::settle)))
}

/// A request, with the filters of the tab that sends it.
#[derive(Deserialize)]
struct Filtered<Request> {
    #[serde(default)]
    filters: Filters,
    #[serde(flatten)]
    request: Request,
}

/// Answers with one of the desk's methods, in JSON.
fn call<Request, Answer>(method: fn(&Desk, Request) -> Result<Answer, Error>) -> Route
where
    Request: DeserializeOwned + Send + 'static,
    Answer: Serialize + 'static,
{
    answer(move |desk, request| method(desk, request).map(Json))
}

/// The same, for a method that keeps to the documents which meet the tab's filters.
fn call_within<Request, Answer>(
    method: fn(&Desk, &Scope, Request) -> Result<Answer, Error>,
) -> Route
where
    Request: DeserializeOwned + Send + 'static,
    Answer: Serialize + 'static,
{
    answer(move |desk, Filtered { filters, request }| {
        method(desk, &*desk.scope(filters)?, request).map(Json)
    })
}

/// The same, for a method that gives a file.
fn download<Request>(method: fn(&Desk, &Scope, Request) -> Result<Vec<u8>, Error>) -> Route
where
    Request: DeserializeOwned + Send + 'static,
{
    answer(move |desk, Filtered { filters, request }| method(desk, &*desk.scope(filters)?, request))
}

/// Answers a POST of JSON. A form on another site cannot send JSON, even from a browser too old to
/// name its origin.
fn answer<Request, Answer>(
    work: impl Fn(&Desk, Request) -> Result<Answer, Error> + Copy + Send + Sync + 'static,
) -> Route
where
    Request: DeserializeOwned + Send + 'static,
    Answer: IntoResponse + 'static,
{
    post(
        move |State(desk): State<Arc<Desk>>, body: Result<Json<Request>, JsonRejection>| async move {
            match body {
                Ok(Json(request)) => respond(move || work(&desk, request)).await,
                Err(rejection) => refuse_body(&rejection),
            }
        },
    )
}

async fn export(State(desk): State<Arc<Desk>>) -> Response {
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8"),
        (CONTENT_DISPOSITION, "attachment"),
    ];
    respond(move || Ok((headers, desk.export()?))).await
}

/// Does the work on another thread, since it may wait for the disk or for a ranking.
async fn respond<Answer: IntoResponse>(
    work: impl FnOnce() -> Result<Answer, Error> + Send + 'static,
) -> Response {
    let outcome = tokio::task::spawn_blocking(|| match work() {
        Ok(answer) => answer.into_response(),
        Err(error) => refuse(&error),
    });
    outcome
        .await
        .unwrap_or_else(|panic| refuse(&Error::Server(panic.into())))
}

fn refuse(error: &Error) -> Response {
    let status = match error {
        Error::Overtaken(_) => StatusCode::CONFLICT,
        Error::Refused(_) | Error::UnknownId(_) => StatusCode::BAD_REQUEST,
        _ => {
            tracing::error!("{error}");
            StatusCode::INTERNAL_SERVER_ERROR
        }
    };
    (status, error.to_string()).into_response()
}

fn refuse_body(rejection: &JsonRejection) -> Response {
    let mut causes = std::iter::successors(rejection.source(), |&cause| cause.source());
    if causes.any(|cause| cause.is::<TimeoutError>()) {
        let message = "The request took too long to arrive.";
        return (StatusCode::REQUEST_TIMEOUT, message).into_response();
    }
    if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE {
        let message = "The request is larger than 1 MiB, or its file is larger than 47 MiB.";
        return (rejection.status(), message).into_response();
    }
    let message = format!("The request is malformed: {}", rejection.body_text());
    refuse(&Error::Refused(message))
}
