//! Who may ask the server for what.

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{CONTENT_DISPOSITION, CONTENT_TYPE, HeaderValue};
use hyper::http::request::Parts;
use hyper::{Method, Response, StatusCode};
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::{Desk, Error};

pub(crate) type Reply = Response<Full<Bytes>>;

const JSON: &str = "application/json";
const SCRIPT: &str = "text/javascript; charset=utf-8";

const FILES: [(&str, &str, &str); 10] = [
    (
        "/",
        "text/html; charset=utf-8",
        include_str!("page/index.html"),
    ),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
    (
        "/style.css",
        "text/css; charset=utf-8",
        include_str!("page/style.css"),
    ),
    ("/api.js", SCRIPT, include_str!("page/api.js")),
    ("/audit.js", SCRIPT, include_str!("page/audit.js")),
    ("/dom.js", SCRIPT, include_str!("page/dom.js")),
    ("/lists.js", SCRIPT, include_str!("page/lists.js")),
    ("/main.js", SCRIPT, include_str!("page/main.js")),
    ("/progress.js", SCRIPT, include_str!("page/progress.js")),
    ("/reader.js", SCRIPT, include_str!("page/reader.js")),
];

const SAFEGUARDS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub(crate) fn respond(desk: &Desk, head: &Parts, body: &[u8]) -> Reply {
    if !is_from_own_page(head) {
        return refusal(
            StatusCode::FORBIDDEN,
            "Only this server's own page may use it.",
        );
    }
    route(desk, head, body).unwrap_or_else(|error| {
        let status = match error {
            Error::Overtaken(_) => StatusCode::CONFLICT,
            Error::Refused(_) | Error::UnknownId(_) => StatusCode::BAD_REQUEST,
            _ => {
                tracing::error!("{error}");
                StatusCode::INTERNAL_SERVER_ERROR
            }
        };
        refusal(status, &error.to_string())
    })
}

fn header<'a>(head: &'a Parts, name: &str) -> Option<&'a str> {
    head.headers
        .get(name)
        .map(|value| value.to_str().unwrap_or_default())
}

/// `Host` stops a site that points its own name at this machine; the other two stop a site that
/// sends requests here. Any port will do, since a tunnel may change it.
fn is_from_own_page(head: &Parts) -> bool {
    let host = header(head, "host").unwrap_or_default();
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_local = matches!(name, "127.0.0.1" | "localhost") && port.parse::<u16>().is_ok();
    let is_same_origin =
        header(head, "origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    // Another site may link to the page, which holds nothing of the project.
    let is_unprompted = head.uri.path() == "/"
        || matches!(
            header(head, "sec-fetch-site"),
            None | Some("same-origin" | "none")
        );
    is_local && is_same_origin && is_unprompted
}

fn route(desk: &Desk, head: &Parts, body: &[u8]) -> Result<Reply, Error> {
    let path = head.uri.path();
    let missing = || Ok(refusal(StatusCode::NOT_FOUND, "There is no such page."));
    if head.method == Method::GET {
        return match FILES.iter().find(|(name, ..)| *name == path) {
            Some(&(_, kind, content)) => Ok(reply(kind, content)),
            None if path == "/export.csv" => export(desk),
            None => missing(),
        };
    }
    // A form on another site cannot send JSON, even from a browser too old to name its origin.
    let is_json = header(head, "content-type").is_some_and(|kind| kind.starts_with(JSON));
    if head.method != Method::POST || !is_json {
        return Err(Error::Refused(
            "A request must be a POST of JSON.".to_owned(),
        ));
    }
    if let Some(expected) = header(head, "x-project")
        && expected != desk.identity()?
    {
        let message = "The server now has another project open. Reload the page.";
        return Err(Error::Refused(message.to_owned()));
    }
    match path {
        "/api/welcome" => call(body, |IgnoredAny| desk.welcome()),
        "/api/first" => call(body, |source| desk.first(source)),
        "/api/show" => call(body, |request| desk.show(request)),
        "/api/decide" => call(body, |request| desk.decide(request)),
        "/api/undo" => call(body, |request| desk.undo(request)),
        "/api/note" => call(body, |request| desk.annotate(request)),
        "/api/search" => call(body, |request| desk.search(request)),
        "/api/history" => call(body, |request| desk.history(request)),
        "/api/progress" => call(body, |IgnoredAny| desk.progress()),
        "/api/plan" => call(body, |request| desk.plan(request)),
        "/api/audit" => call(body, |request| desk.start_audit(request)),
        _ => missing(),
    }
}

fn call<Q: DeserializeOwned, A: Serialize>(
    body: &[u8],
    handle: impl FnOnce(Q) -> Result<A, Error>,
) -> Result<Reply, Error> {
    let malformed = |error| Error::Refused(format!("The request is malformed: {error}"));
    let answer = handle(serde_json::from_slice(body).map_err(malformed)?)?;
    let json = serde_json::to_vec(&answer).map_err(|error| Error::Server(error.into()))?;
    Ok(reply(JSON, json))
}

fn export(desk: &Desk) -> Result<Reply, Error> {
    let mut reply = reply("text/csv; charset=utf-8", desk.export()?);
    reply
        .headers_mut()
        .insert(CONTENT_DISPOSITION, HeaderValue::from_static("attachment"));
    Ok(reply)
}

pub(crate) fn refusal(status: StatusCode, message: &str) -> Reply {
    let mut reply = reply("text/plain; charset=utf-8", message.to_owned());
    *reply.status_mut() = status;
    reply
}

fn reply(kind: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Response::new(Full::new(body.into()));
    reply
        .headers_mut()
        .insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    for (name, value) in SAFEGUARDS {
        reply
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    reply
}
