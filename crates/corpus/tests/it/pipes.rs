//! Input with no name to tell its format, which can be read only once.

use std::io::Write;
use std::os::fd::AsRawFd;

use oldbailey_corpus::DocumentReader;

use crate::support::{assert_says, brief, paper, workbook};

fn piped(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let ((pipe, mut writer), bytes) = (std::io::pipe().unwrap(), bytes.as_ref().to_vec());
    std::thread::spawn(move || writer.write_all(&bytes));
    let collection = DocumentReader::default().read(&[format!("/dev/fd/{}", pipe.as_raw_fd())]);
    collection
        .map(|collection| brief(&collection.documents))
        .map_err(|error| error.to_string())
}

#[test]
fn the_first_lines_tell_the_format() {
    for bytes in [
        b"id,text\na,hello\n".to_vec(),
        b"A title\r\n\r\nID; Text\r\na; hello\r\n".into(),
        b"id\ttext\na\t\"hello\"".into(),
        br#"{"id": "a", "text": "hello"}"#.into(),
        paper(&[("a", "18350105", "hello")]).into(),
        workbook(&[("Data", "id,text\na,hello")]),
    ] {
        assert_eq!(
            piped(&bytes).unwrap(),
            ["a||hello"],
            "{}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn prose_is_a_document_a_line() {
    for prose in [
        "You have won",
        "text",
        "Call, text, or write",
        "\"Stop",
        "{sigh} no",
        "Hi, Ann\nHo, Job",
        "a\ntext\nb",
    ] {
        let lines = prose
            .lines()
            .zip(1..)
            .map(|(line, number)| format!("{number}||{line}"));
        assert_eq!(piped(prose).unwrap(), lines.collect::<Vec<_>>());
    }
}

#[test]
fn a_table_with_other_columns_is_not_taken_for_prose() {
    assert_says(
        &piped("id,body\na,hello\n").unwrap_err(),
        "the columns are `id`, `body`",
    );
    assert_says(
        &piped("ham\tsee you at noon then\nspam\twin\n").unwrap_err(),
        "no column `text`",
    );
}

#[test]
fn a_long_tsv_is_judged_whole() {
    let documents = piped(format!(
        "id\ttext\n\t\"whole\"\n{}\t\"Stop\" he said\n",
        "\tfiller\n".repeat(100_000)
    ))
    .unwrap();
    assert_eq!(
        (documents.len(), documents[0].as_str()),
        (100_002, "1||\"whole\"")
    );
}
