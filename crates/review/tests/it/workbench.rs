//! Filters, samples, tables and a second reader, as the page asks for them.

use base64::prelude::{BASE64_STANDARD, Engine};
use oldbailey_review::Project;
use serde_json::{Value, json};

use crate::study::{Reader, Study, rows};

/// Ten found, of which one is in every other year from 1820.
fn with_finds(study: &Study) -> Reader {
    let reader = study.serve();
    reader.read(&json!({"kind": "search", "query": "drunk"}), 10);
    reader
}

fn within(mut request: Value) -> Value {
    request["filters"] = json!({"from": "1830", "to": "1834"});
    request
}

#[test]
fn filters_hold_for_every_view() {
    let study = Study::new();
    let reader = with_finds(&study);
    let progress = reader.ask("progress", within(json!({})));
    assert_eq!(
        ["documents", "found", "elsewhere"].map(|it| &progress[it]),
        [50, 3, 7]
    );
    assert_eq!(
        reader.ask("search", within(json!({"query": "gin"})))["total"],
        5
    );
    let suggested = reader.ask("first", within(json!({"kind": "ranking"})));
    assert!(["d110", "d130"].contains(&suggested["id"].as_str().unwrap()));
    let table = reader.ask(
        "table",
        within(json!({"by": ["decade"], "unit": "trials", "of": "finds"})),
    );
    assert_eq!(
        table["caption"],
        "3 documents (invented for the tests, 1830 to 1834)."
    );

    reader.ask("audit", within(json!({"size": 47, "number": 1})));
    assert_eq!(reader.read(&json!({"kind": "draw"}), 99).len(), 47);
    let audit = &reader.audits()[0];
    assert_eq!(
        ["documents", "found", "missed"].map(|it| &audit[it]),
        [50, 3, 2]
    );

    let nothing = reader.try_ask("progress", json!({"filters": {"from": "1900"}}));
    assert!(
        nothing
            .unwrap_err()
            .1
            .contains("No document meets these filters")
    );
}

#[test]
fn a_sample_is_recorded_read_without_hints_and_follows_todays_labels() {
    let study = Study::new();
    let reader = with_finds(&study);
    let draw = |size: usize, earlier: usize| {
        reader.try_ask(
            "sample",
            json!({"periods": "decade", "size": size, "earlier_draws": earlier}),
        )
    };
    assert!(draw(3, 0).unwrap_err().1.contains("too few"));
    draw(20, 0).unwrap();
    assert_eq!(draw(20, 0).unwrap_err().0, 409);
    draw(190, 1).unwrap();

    let restarted = study.serve();
    let shown = restarted.read(&json!({"kind": "draw", "draw": 1}), 999);
    assert!(shown.len() == 190 && shown.iter().all(|it| it["passage"].is_null()));
    assert_eq!(restarted.exported()["d10"]["chosen"], "sample");
    let all = || restarted.ask("estimates", json!({}))[1]["rows"][2].take();
    assert_eq!(
        ["low", "estimate", "high"].map(|it| all()[it].take()),
        [20; 3]
    );
    restarted.take_back("withdraw", "d0");
    assert_eq!(["low", "high"].map(|it| all()[it].take()), [19, 20]);

    let samples = Project::open(&study.project()).unwrap().samples().unwrap();
    assert!(
        samples[0]
            .report()
            .method()
            .contains("sample 1 of the 2 drawn in the project")
    );
    assert_eq!(restarted.ask("plan", json!({"size": 1}))["number"], 1);
}

#[test]
fn a_second_readers_labels_wait_until_every_disagreement_is_settled() {
    let study = Study::new();
    let reader = with_finds(&study);
    let table = "id,relevant,note\nd0,no,sober\nd20,no,\nd40,yes,\nd10,yes,\n";
    let mut file = json!({"name": "second.csv", "bytes": BASE64_STANDARD.encode(table)});
    let comparison = reader.ask("compare", file.clone());
    assert_eq!(comparison["disagreements"].as_array().unwrap().len(), 2);
    assert_eq!(comparison["disagreements"][0]["their_note"], "sober");

    let before = reader.exported();
    file["settlements"] = json!({"d0": "theirs"});
    assert!(
        reader
            .try_ask("settle", file.clone())
            .unwrap_err()
            .1
            .contains("\"d20\" is relevant")
    );
    assert_eq!(reader.exported(), before);

    file["settlements"]["d20"] = "mine".into();
    assert_eq!(reader.ask("settle", file.clone()), 2);
    let after = reader.exported();
    assert_eq!(
        ["d0", "d20", "d10"].map(|id| &after[id]["relevant"]),
        ["no", "yes", "yes"]
    );
    file["settlements"] = json!({});
    assert_eq!(reader.ask("settle", file), 0, "what is settled stays so");

    let bad =
        json!({"name": "../bad.csv", "bytes": BASE64_STANDARD.encode("id,relevant\nd0,perhaps\n")});
    assert!(
        reader
            .try_ask("compare", bad)
            .unwrap_err()
            .1
            .starts_with("../bad.csv, line 2")
    );
}

#[test]
fn a_concordance_is_saved_in_the_order_of_the_page() {
    let study = Study::new();
    let reader = study.serve();
    let request = json!({"query": "gin", "sort": "left"}).to_string();
    let (_, csv) = reader.send(
        "api/concordance",
        &[("content-type", "application/json")],
        &request,
    );
    assert_eq!(rows(csv.as_bytes()).len(), 20);
    assert!(
        csv.lines()
            .skip(1)
            .take(10)
            .all(|line| line.contains("full of")),
        "{csv}"
    );
}
