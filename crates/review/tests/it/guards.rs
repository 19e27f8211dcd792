//! What the server refuses.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use oldbailey_review::{Key, Port, Server};
use serde_json::json;

use crate::study::{Reader, Study, material};

const JSON: (&str, &str) = ("content-type", "application/json");
const DECISION: &str = r#"{"id": "d0", "verdict": "relevant", "source": {"kind": "ranking"}}"#;

#[test]
fn another_site_can_neither_read_nor_change_the_project() {
    let study = Study::new();
    let reader = study.serve();
    let port = reader.port();
    for (name, value) in [
        ("host", format!("site.example:{port}")),
        ("host", format!("127.0.0.1.site.example:{port}")),
        ("host", format!("localhost:{port}@site.example")),
        ("host", format!("[::2]:{port}")),
        ("origin", "http://site.example".into()),
        ("origin", "null".into()),
        ("origin", format!("http://127.0.0.1:{}", port - 1)),
        ("sec-fetch-site", "cross-site".into()),
        ("sec-fetch-site", "same-site".into()),
    ] {
        assert_eq!(
            reader.send("export.csv", &[(name, &value)], "").0,
            403,
            "{value}"
        );
        assert_eq!(
            reader
                .send("api/decide", &[JSON, (name, &value)], DECISION)
                .0,
            403,
            "{value}"
        );
    }
    assert_eq!(
        reader
            .send("api/decide", &[("content-type", "text/plain")], DECISION)
            .0,
        400
    );
    assert_eq!(reader.send("api/undo", &[], "").0, 405);
    assert_eq!(reader.send("api/nothing", &[], "").0, 404);
    assert_eq!(reader.progress()["read"], 0);

    for host in ["localhost:9000", "[::1]:9000", "[::1]", "127.0.0.1"] {
        let origin = format!("http://{host}");
        let own = [JSON, ("host", host), ("origin", &origin)];
        assert_eq!(reader.send("api/decide", &own, DECISION).0, 200, "{host}");
    }
}

#[test]
fn a_tab_left_open_can_neither_change_nor_export_another_project() {
    let (study, other) = (Study::new(), Study::new());
    let identity = study.serve().ask("welcome", json!({}))["identity"].take();
    let headers = [JSON, ("x-project", identity.as_str().unwrap())];
    assert_eq!(study.serve().send("api/decide", &headers, DECISION).0, 200);

    // The tab has not seen what `d0` says now.
    let mut edited = material();
    edited.documents[0].text = "Another text".into();
    for reader in [other.serve(), study.serve_on(edited)] {
        for (path, body) in [("api/decide", DECISION), ("export.csv", "")] {
            let (status, message) = reader.send(path, &headers, body);
            assert!(status == 400 && message.contains("Reload"), "{message}");
        }
    }
}

/// Sends these bytes and no more, and returns all that the server says before it hangs up.
fn send_raw(reader: &Reader, request: &str) -> String {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, reader.port())).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    let mut reply = Vec::new();
    // Hanging up on unread bytes resets the connection, after the reply.
    _ = stream.read_to_end(&mut reply);
    String::from_utf8(reply).unwrap()
}

#[test]
fn nothing_is_read_or_changed_without_the_key() {
    let study = Study::new();
    let reader = study.serve();
    let send = |line: String, body: &str| {
        let head = "host: localhost\r\nconnection: close\r\ncontent-type: application/json";
        let length = body.len();
        let request =
            format!("{line} HTTP/1.1\r\n{head}\r\ncontent-length: {length}\r\n\r\n{body}");
        send_raw(&reader, &request)
    };
    let path = reader.path();
    let key = path.trim_matches('/');
    for start in [
        "/".to_owned(),
        format!("/{}/", &key[1..]),
        format!("/{key}0/"),
    ] {
        for reply in [
            send(format!("GET {start}export.csv"), ""),
            send(format!("POST {start}api/decide"), DECISION),
        ] {
            assert!(reply.starts_with("HTTP/1.1 404"), "{reply}");
        }
    }
    assert_eq!(reader.progress()["read"], 0);

    let front = send("GET /".to_owned(), "");
    assert!(front.contains("whole address") && !front.contains(key));
    let reply = send(format!("POST {path}api/decide"), DECISION);
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
}

#[test]
fn a_key_is_new_each_time_unless_it_is_kept() {
    let study = Study::new();
    let file = study.folder().join("state").join("key");
    let served = |key: Key| {
        let server = Server::start_with_key(study.desk().unwrap(), Port::bind(0).unwrap(), key);
        let url: ureq::http::Uri = server.unwrap().url().parse().unwrap();
        url.path().to_owned()
    };
    let [first, second] = [(); 2].map(|()| served(Key::random().unwrap()));
    assert_ne!(first, second);
    let [first, second] = [(); 2].map(|()| served(Key::kept_in(&file).unwrap()));
    assert_eq!(first, second);

    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(file.metadata().unwrap().mode() & 0o077, 0);
    }
    std::fs::write(&file, "").unwrap();
    assert!(Key::kept_in(&file).is_err());
}

#[test]
fn a_stalled_body_is_timed_out_and_a_huge_head_refused() {
    let study = Study::new();
    let reader = study.serve();
    let head = format!(
        "POST {}api/decide HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n",
        reader.path()
    );
    let reply = send_raw(&reader, &format!("{head}content-length: 99\r\n\r\n{{"));
    assert!(reply.starts_with("HTTP/1.1 408"), "{reply}");

    let reply = send_raw(&reader, &format!("{head}padding: {}", "x".repeat(70_000)));
    assert!(reply.starts_with("HTTP/1.1 431"), "{reply}");
}

#[test]
fn every_answer_has_the_security_headers() {
    let study = Study::new();
    let reader = study.serve();
    let (page, export) = (reader.path(), reader.path() + "export.csv");
    for (path, host, status) in [
        ("/", "localhost", 200),
        (page.as_str(), "localhost", 200),
        (export.as_str(), "localhost", 200),
        ("/nothing", "localhost", 404),
        ("/nothing", "site.example", 403),
    ] {
        let request = format!("GET {path} HTTP/1.1\r\nhost: {host}\r\nconnection: close\r\n\r\n");
        let reply = send_raw(&reader, &request);
        for part in [
            &format!("HTTP/1.1 {status}"),
            "content-security-policy: default-src 'none';",
            "cross-origin-resource-policy: same-origin",
            "x-content-type-options: nosniff",
            "referrer-policy: same-origin",
            "cache-control: no-store",
        ] {
            assert!(reply.contains(part), "{part} for {path}: {reply}");
        }
    }
}

#[test]
fn bad_requests_get_their_cause() {
    let study = Study::new();
    let reader = study.serve();
    for (body, status, cause) in [
        (
            DECISION.replace("d0", "d999"),
            400,
            "no document has the id \"d999\"",
        ),
        (
            DECISION.replace("relevant", "7"),
            400,
            "unknown variant `7`",
        ),
        ("[".repeat(100_000), 400, "malformed"),
        (" ".repeat((1 << 20) + 1), 413, "larger than 1 MiB"),
    ] {
        let refusal = reader.send("api/decide", &[JSON], &body);
        assert!(
            refusal.0 == status && refusal.1.contains(cause),
            "{refusal:?}"
        );
    }
    for query in ["", "\"", "\u{0}"] {
        let refusal = reader.try_ask("search", json!({"query": query, "offset": 0}));
        assert_eq!(refusal.unwrap_err().0, 400);
    }
    for query in ["*", "—"] {
        assert_eq!(
            reader.ask("search", json!({"query": query, "offset": 9_999}))["items"],
            json!([])
        );
    }
}
