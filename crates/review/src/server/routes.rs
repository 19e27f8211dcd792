//! What each address answers.

use std::error::Error as _;
use std::sync::Arc;

use axum::extract::State;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use tower_http::timeout::TimeoutError;

use crate::desk::Desk;
use crate::error::Error;

type Route = MethodRouter<Arc<Desk>>;

pub(super) fn router(desk: Arc<Desk>) -> Router {
    let page = |text| file("text/html; charset=utf-8", text);
    let picture = |text| file("image/svg+xml", text);
    let style = |text| file("text/css; charset=utf-8", text);
    let script = |text| file("text/javascript; charset=utf-8", text);
    Router::new()
        .route("/", page(include_str!("../page/index.html")))
        .route("/icon.svg", picture(include_str!("../page/icon.svg")))
        .route("/style.css", style(include_str!("../page/style.css")))
        .route("/alert.js", script(include_str!("../page/alert.js")))
        .route("/api.js", script(include_str!("../page/api.js")))
        .route("/audit.js", script(include_str!("../page/audit.js")))
        .route(
            "/concordance.js",
            script(include_str!("../page/concordance.js")),
        )
        .route("/decide.js", script(include_str!("../page/decide.js")))
        .route("/dom.js", script(include_str!("../page/dom.js")))
        .route("/input.js", script(include_str!("../page/input.js")))
        .route("/leads.js", script(include_str!("../page/leads.js")))
        .route("/lists.js", script(include_str!("../page/lists.js")))
        .route("/main.js", script(include_str!("../page/main.js")))
        .route("/marks.js", script(include_str!("../page/marks.js")))
        .route("/outline.js", script(include_str!("../page/outline.js")))
        .route("/progress.js", script(include_str!("../page/progress.js")))
        .route("/reader.js", script(include_str!("../page/reader.js")))
        .route("/text.js", script(include_str!("../page/text.js")))
        .route("/typing.js", script(include_str!("../page/typing.js")))
        .route("/export.csv", get(export))
        .route("/api/welcome", call(|desk, IgnoredAny| desk.welcome()))
        .route("/api/first", call(Desk::first))
        .route("/api/show", call(Desk::show))
        .route("/api/decide", call(Desk::decide))
        .route("/api/undo", call(Desk::undo))
        .route("/api/redo", call(Desk::redo))
        .route("/api/withdraw", call(Desk::withdraw))
        .route("/api/mark", call(Desk::mark))
        .route("/api/unmark", call(Desk::unmark))
        .route("/api/restore", call(Desk::restore))
        .route("/api/status", call(Desk::status))
        .route("/api/last-decided", call(Desk::last_decided))
        .route("/api/note", call(Desk::annotate))
        .route("/api/search", call(Desk::search))
        .route("/api/history", call(Desk::history))
        .route("/api/progress", call(|desk, IgnoredAny| desk.progress()))
        .route("/api/leads", call(|desk, IgnoredAny| desk.leads()))
        .route("/api/plan", call(Desk::plan))
        .route("/api/audit", call(Desk::draw_audit))
        .fallback((StatusCode::NOT_FOUND, "There is no such page."))
        .with_state(desk)
}

fn file(content_type: &'static str, text: &'static str) -> Route {
    get(([(CONTENT_TYPE, content_type)], text))
}

/// Answers a POST of JSON with one of the desk's methods. A form on another site cannot send JSON,
/// even from a browser too old to name its origin.
fn call<Request, Answer>(method: fn(&Desk, Request) -> Result<Answer, Error>) -> Route
where
    Request: DeserializeOwned + Send + 'static,
    Answer: Serialize + 'static,
{
    post(
        move |State(desk): State<Arc<Desk>>, body: Result<Json<Request>, JsonRejection>| async move {
            match body {
                Ok(Json(request)) => respond(move || method(&desk, request).map(Json)).await,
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
        return (rejection.status(), "The request is larger than 1 MiB.").into_response();
    }
    let message = format!("The request is malformed: {}", rejection.body_text());
    refuse(&Error::Refused(message))
}
