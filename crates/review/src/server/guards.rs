//! Who may ask the server for anything, and how much they may send.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use tower_http::set_header::SetResponseHeaderLayer;
use tower_http::timeout::RequestBodyDeadlineLayer;

use crate::desk::Desk;

/// Far above the longest note that the page accepts.
const MAX_BODY_BYTES: usize = 1 << 20;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);

const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

const SECURITY_HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// Puts every guard around all of `router`'s answers, its refusals included.
pub(super) fn guard(router: Router, desk: Arc<Desk>) -> Router {
    let mut router = router
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(desk, check_sender))
        .layer(RequestBodyDeadlineLayer::new(BODY_TIMEOUT));
    for (name, value) in SECURITY_HEADERS {
        router = router.layer(SetResponseHeaderLayer::overriding(
            HeaderName::from_static(name),
            HeaderValue::from_static(value),
        ));
    }
    router
}

async fn check_sender(State(desk): State<Arc<Desk>>, request: Request, next: Next) -> Response {
    if !is_from_own_page(&request) {
        let message = "Only this server's own page may use it.";
        return refuse(request, StatusCode::FORBIDDEN, message).await;
    }
    // A tab that was left open names the project that it was opened on.
    if header(&request, "x-project").is_some_and(|identity| identity != desk.identity()) {
        let message = "The server now has another project or other texts open. Reload the page.";
        return refuse(request, StatusCode::BAD_REQUEST, message).await;
    }
    next.run(request).await
}

/// Reads the body first. Otherwise the connection is dropped, and the sender may miss the message.
async fn refuse(request: Request, status: StatusCode, message: &'static str) -> Response {
    _ = to_bytes(request.into_body(), MAX_BODY_BYTES).await;
    (status, message).into_response()
}

/// `Host` stops a site that points its own name at this machine; the other two stop a site that
/// sends requests here.
fn is_from_own_page(request: &Request) -> bool {
    let host = header(request, "host").unwrap_or_default();
    let is_same_origin =
        header(request, "origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    let is_from_no_other_site = matches!(
        header(request, "sec-fetch-site"),
        None | Some("same-origin" | "none")
    );
    // Another site may link to the page itself, which holds nothing of the project.
    let is_the_page = request.uri().path().ends_with('/');
    is_loopback(host) && is_same_origin && (is_from_no_other_site || is_the_page)
}

/// Any port will do, since a tunnel may change it.
fn is_loopback(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    LOOPBACK_NAMES.contains(&name)
}

fn header<'a>(request: &'a Request, name: &str) -> Option<&'a str> {
    let value = request.headers().get(name)?;
    Some(value.to_str().unwrap_or_default())
}
