//! JSON as other programs write it.

use crate::support::{assert_says, brief, labelled, read};

#[test]
fn an_array_or_indented_objects_are_rows() {
    let (one, two) = (
        r#"{"text":"a\tb","label":"x"}"#,
        "{\n \"text\": \"c\",\n \"label\": 1\n}",
    );
    for json in [
        format!("{one}\n{two}"),
        format!("[{one},{two}]"),
        format!("\u{feff}[\r\n  {one},\r\n  {two}\r\n]\r\n"),
    ] {
        for name in ["t.json", "unnamed"] {
            assert_eq!(
                brief(&read(&labelled(), name, &json).unwrap()),
                ["1|x|a\tb", "2|1|c"]
            );
        }
    }
}

#[test]
fn an_object_may_cross_the_end_of_the_buffer_anywhere() {
    let object = r#"{"id":-1.5e3,"text":"é\u00e9","label":true}"#;
    for shift in 0..object.len() + 30 {
        let blank_lines = "\n".repeat((1 << 18) - shift);
        let json = format!(r#"[{{"text":"a"}},{blank_lines}{object}]"#);
        let documents = read(&labelled(), "t.json", json).unwrap();
        assert_eq!(brief(&documents[1..]), ["-1.5e3|true|éé"]);
    }
}

#[test]
fn numbers_that_are_ids_stay_as_written() {
    let ids = [
        "123456789012345678901",
        "123456789012345678902",
        "1.1",
        "1.10",
        "2.0",
        "2",
    ];
    let json = ids.map(|id| format!(r#"{{"id":{id},"text":"a","label":1.0}}"#));
    let documents = read(&labelled(), "t.jsonl", json.join("\n")).unwrap();
    assert_eq!(brief(&documents), ids.map(|id| format!("{id}|1|a")));
}

#[test]
fn other_shapes_are_refused_for_what_they_are() {
    for (json, message) in [
        (
            &br#"{"items": [{"text": "a"}]}"#[..],
            "the documents are nested under `items`",
        ),
        (
            br#"{"took": 2, "hits": {"hits": [{"_source": {"xml": "<div1/>"}}]}}"#,
            "save each record's `_source.xml` as an .xml file",
        ),
        (
            br#"[{"text": "a", "label": 1},"#,
            "ends before its array is closed",
        ),
        (
            b"\n{\"text\": \"a\", \"label\": NaN}",
            "line 2: `NaN` must be written `null`",
        ),
        (
            b"{\"text\": \"a\",\n\"label\": \"\xa3\"}",
            "line 2: the bytes are not UTF-8",
        ),
        (
            br#"[{"text": "a"}, {"text" "b"}]"#,
            "expected `:`, in object 2",
        ),
    ] {
        assert_says(&read(&labelled(), "t.json", json).unwrap_err(), message);
    }
}
