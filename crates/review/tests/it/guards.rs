//! What the server refuses.

use serde_json::json;

use crate::study::Study;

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
    assert_eq!(reader.send("api/undo", &[], "").0, 404);
    assert_eq!(reader.progress()["read"], 0);

    let own = [
        JSON,
        ("host", "localhost:9000"),
        ("origin", "http://localhost:9000"),
    ];
    assert_eq!(reader.send("api/decide", &own, DECISION).0, 200);
}

#[test]
fn a_tab_left_open_cannot_write_into_another_project() {
    let (study, other) = (Study::new(), Study::new());
    let identity = study.serve().ask("welcome", json!({}))["identity"].take();
    let headers = [JSON, ("x-project", identity.as_str().unwrap())];
    let (status, message) = other.serve().send("api/decide", &headers, DECISION);
    assert!(
        status == 400 && message.contains("another project"),
        "{message}"
    );
    assert_eq!(study.serve().send("api/decide", &headers, DECISION).0, 200);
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
    for query in ["", "*", "\"", "\u{0}", "—"] {
        assert_eq!(
            reader.ask("search", json!({"query": query, "offset": 9_999}))["items"],
            json!([])
        );
    }
}
