//! Papers that must be refused, and the limits.

use std::fs::File;

use oldbailey_corpus::{TrialReader, limits};

use crate::support::{Folder, assert_says, ids, paper, zip};

fn refusal(name: &str, contents: impl AsRef<[u8]>) -> String {
    let folder = Folder::new();
    folder.message(
        TrialReader::default()
            .read(&[folder.add(name, contents)])
            .unwrap_err(),
    )
}

fn with_body(body: &str) -> String {
    paper(&[("a", "18350105", body)])
}

#[test]
fn the_message_gives_the_file_line_and_cause() {
    let whole = with_body("some words");
    let cut = |before: &str| whole[..whole.find(before).unwrap()].to_owned();
    for (xml, message) in [
        (cut("words"), "p.xml, line 3: the file is cut off"),
        (cut("value="), "p.xml, line 2: the file is cut off"),
        (String::new(), "p.xml, line 1: this is not XML"),
        (
            "Dear Sir,\nno markup here".into(),
            "p.xml, line 1: this is not XML",
        ),
        (
            "<html><p>Not found</p></html>".into(),
            "its outermost element is <html>",
        ),
        (with_body("<hi>open"), "p.xml, line 3: the XML is damaged"),
        (with_body("Dodd & Son"), "p.xml, line 3: the XML is damaged"),
        (
            paper(&[("", "18350105", "x")]),
            "p.xml, line 2: a trial has no id",
        ),
        (
            paper(&[("a", "18350231", "x")]),
            "p.xml, line 2: `18350231` is not a date",
        ),
        (whole.replace("\"date\"", "\"year\""), "a trial has no date"),
    ] {
        assert_says(&refusal("p.xml", xml), message);
    }
}

#[test]
fn other_encodings_are_refused_until_they_are_named() {
    let latin: Vec<u8> = with_body("£5").chars().map(|c| c as u8).collect();
    assert_eq!(
        refusal("p.xml", &latin),
        "p.xml, line 3: the bytes are not UTF-8 text"
    );
    let reader = TrialReader {
        encoding: "windows-1252".parse().unwrap(),
        ..TrialReader::default()
    };
    assert_eq!(
        reader
            .read(&[Folder::new().add("p.xml", latin)])
            .unwrap()
            .trials[0]
            .text,
        "£5"
    );
}

#[test]
fn no_entity_is_expanded() {
    for definition in [r#""expanded""#, r#"SYSTEM "other.txt""#] {
        let xml = format!(
            "<!DOCTYPE TEI.2 [<!ENTITY e {definition}>]>{}",
            with_body("&e;")
        );
        assert_says(
            &refusal("p.xml", xml),
            "the entity &e; is not one of XML's own",
        );
    }
}

#[test]
fn nesting_is_limited() {
    let nested = |depth: usize| with_body(&("<hi>".repeat(depth) + &"</hi>".repeat(depth)));
    assert!(
        TrialReader::default()
            .read(&[Folder::new().add("p.xml", nested(limits::NESTING - 3))])
            .is_ok()
    );
    assert_says(
        &refusal("p.xml", nested(limits::NESTING - 2)),
        "nested deeper than the limit of 256",
    );
}

#[test]
fn size_is_limited_on_disk_and_in_a_zip() {
    let folder = Folder::new();
    let path = folder.add("p.xml", "");
    File::create(&path)
        .unwrap()
        .set_len(limits::PAPER_BYTES + 1)
        .unwrap();
    let message = folder.message(TrialReader::default().read(&[path]).unwrap_err());
    assert_eq!(
        message,
        "p.xml: the file is larger than the limit of 256 MiB"
    );

    let mut zip = zip(&[("p.xml", with_body("x"))]);
    let in_directory = zip
        .windows(4)
        .rposition(|bytes| bytes == b"PK\x01\x02")
        .unwrap()
        + 24;
    for unpacked_size in [22, in_directory] {
        zip[unpacked_size..][..4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    }
    assert_says(
        &refusal("c.zip", zip),
        "c.zip: p.xml: the file is larger than the limit",
    );
}

#[test]
fn inputs_without_papers_say_so() {
    assert_says(
        &refusal("c.zip", zip(&[("licence.txt", "x")])),
        "c.zip holds no sessions papers",
    );
    assert_says(&refusal("c.zip", "not a zip"), "c.zip: the zip is damaged");
    assert_says(&refusal("c.tar.xz", "x"), "unpack it first");
    let empty = TrialReader::default()
        .read(&[Folder::new().path()])
        .unwrap_err();
    assert_says(&empty.to_string(), "holds no sessions papers");
}

#[test]
fn the_first_bad_file_stops_the_run_unless_bad_files_are_skipped() {
    let folder = Folder::new();
    folder.add("a.xml", with_body("x"));
    folder.add(
        "b.xml",
        paper(&[("lost", "18350105", "x")]).replace("</TEI.2>", ""),
    );
    folder.add("c.xml", "prose");
    assert_says(
        &folder.message(TrialReader::default().read(&[folder.path()]).unwrap_err()),
        "b.xml",
    );

    let reader = TrialReader {
        skip_bad_files: true,
        ..TrialReader::default()
    };
    let corpus = reader.read(&[folder.path()]).unwrap();
    assert_eq!(ids(&corpus.trials), ["a"]);
    let skipped: Vec<String> = corpus
        .skipped
        .iter()
        .map(|bad| folder.message(&bad.path))
        .collect();
    assert_eq!(skipped, ["b.xml", "c.xml"]);
    assert!(reader.read(&[folder.path().join("mistyped")]).is_err());
}

#[test]
fn a_declared_encoding_holds_unless_another_is_named() {
    let declared =
        |name: &str| format!("<?xml version='1.0' encoding='{name}'?>{}", with_body("£5"));
    let latin = |xml: String| xml.chars().map(|c| c as u8).collect::<Vec<u8>>();
    for (bytes, named) in [
        (latin(declared("ISO-8859-1")), None),
        (declared("UTF-16").into(), None),
        (declared("ISO-8859-1").into(), Some("utf-8")),
        (latin(declared("UTF-8")), Some("windows-1252")),
    ] {
        let reader = TrialReader {
            encoding: named.map(|name| name.parse().unwrap()).unwrap_or_default(),
            ..TrialReader::default()
        };
        let corpus = reader.read(&[Folder::new().add("p.xml", bytes)]).unwrap();
        assert_eq!(corpus.trials[0].text, "£5");
    }
    assert_says(
        &refusal("p.xml", declared("runes")),
        "declares the encoding `runes`",
    );
}

#[test]
fn a_zip_within_a_zip_is_named() {
    let inner = zip(&[("p.xml", with_body("x"))]);
    assert_says(
        &refusal(
            "all.zip",
            zip(&[("papers.zip", inner), ("guide.pdf", Vec::new())]),
        ),
        "all.zip: it holds another zip, `papers.zip`; unpack it",
    );
}
