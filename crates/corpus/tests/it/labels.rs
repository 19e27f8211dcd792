//! Label cells as people and programs fill them.

use oldbailey_corpus::{DocumentReader, Documents};

use crate::support::{Folder, assert_says, brief, labelled, read};

/// A table with these label cells and a text of its own in each row.
fn table(cells: &[&str]) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["label", "text"]).unwrap();
    for (row, cell) in cells.iter().enumerate() {
        writer.write_record([*cell, &row.to_string()]).unwrap();
    }
    writer.into_inner().unwrap()
}

fn collect(reader: &DocumentReader, csv: impl AsRef<[u8]>) -> Documents {
    reader.read(&[Folder::new().add("t.csv", csv)]).unwrap()
}

/// Each document's labels joined by `+`, or `?` if they are not known.
fn labels(collection: &Documents) -> Vec<String> {
    let mut labels = Vec::new();
    for document in &collection.documents {
        labels.push(match document.is_labelled {
            true => document.labels.join("+"),
            false => "?".to_owned(),
        });
    }
    labels
}

fn as_written() -> DocumentReader {
    DocumentReader {
        labels_as_written: true,
        ..labelled()
    }
}

#[test]
fn words_for_a_blank_are_blank_and_counted() {
    let cells = ["NA", "NA", "#N/A", "NaN", "<NA>", "", "None", "Na"];
    let collection = collect(&labelled(), table(&cells));
    assert_eq!(
        labels(&collection),
        ["?", "?", "?", "?", "?", "?", "None", "Na"]
    );
    assert_eq!(collection.missing_labels["NA"], 2);
    assert_eq!(collection.missing_labels.len(), 4);
    assert_eq!(
        labels(&collect(&as_written(), table(&["NA", "EU", ""]))),
        ["NA", "EU", "?"]
    );
}

#[test]
fn a_whole_number_is_one_label_however_it_ends() {
    let collection = collect(&labelled(), table(&["1", "1.0", "-1.00", "1.1", "1.10"]));
    assert_eq!(labels(&collection), ["1", "1", "-1", "1.1", "1.10"]);
}

#[test]
fn lists_in_json_and_python_are_sets() {
    let cells = [
        r#"["oars", "ship's boat"]"#,
        "['sails', 'oars']",
        "[]",
        "[1, 2.0]",
        "[torn]",
    ];
    let collection = collect(&labelled(), table(&cells));
    assert_eq!(
        labels(&collection),
        ["oars+ship's boat", "sails+oars", "", "1+2", "[torn]"]
    );
    assert!(collection.label_sets);
}

#[test]
fn a_stray_label_is_named() {
    for (cells, message) in [
        (
            &["oars", "oars#sails"][..],
            "`oars#sails` (in t.csv, line 3) seems to be several labels with `#`",
        ),
        (&["sails; oars", "oars"], "several labels with `;`"),
        (&["oars", "sails", "oars, sails"], "several labels with `,`"),
        (
            &["1", "0", "TRUE"],
            "`1` and `TRUE` (in t.csv, line 4) seem to mean the same",
        ),
        (&["7", "8", "07"], "`7` and `07`"),
        (
            &["oars", "c(\"oars\", \"sails\")"],
            "line 3: the label `c(\"oars\", \"sails\")` seems to be a list",
        ),
        (&["['oars' 'sails']"], "seems to be a list"),
        (&["oars", "#REF!"], "a formula that failed"),
    ] {
        assert_says(
            &read(&labelled(), "t.csv", table(cells)).unwrap_err(),
            message,
        );
        assert_eq!(labels(&collect(&as_written(), table(cells))), cells);
    }
}

#[test]
fn marks_within_real_classes_are_left_alone() {
    let cells = [
        "C",
        "C#",
        "C++",
        "theft",
        "theft, petty",
        "guilty",
        "guilty/lesserOffence",
        "1",
        "yes",
    ];
    assert_eq!(labels(&collect(&labelled(), table(&cells))), cells);
}

#[test]
fn a_header_under_named_columns_is_not_a_class() {
    let mut reader = labelled();
    reader.table.columns = vec!["label".into(), "text".into()];
    let rows = "oars,a\nsails,b\noars,c\nsails,d\n";
    assert_says(
        &read(&reader, "t.csv", format!("kind,body\n{rows}")).unwrap_err(),
        "t.csv, line 1 seems to be a header: no other row has its label, `kind`",
    );
    for csv in [rows.to_owned(), format!("label,text\n{rows}")] {
        assert_eq!(collect(&reader, csv).documents.len(), 4);
    }
}

#[test]
fn rows_with_one_id_and_text_are_one_document() {
    let csv = "id,label,text\n1,oars,a\n2,,b\n1,sails,a\n2,oars,b\n1,oars,a\n";
    let collection = collect(&labelled(), csv);
    assert_eq!(brief(&collection.documents), ["1|oars+sails|a", "2|oars|b"]);
    assert_eq!((collection.label_sets, collection.merged_rows), (true, 3));
    assert_eq!(collect(&DocumentReader::default(), csv).documents.len(), 2);
    assert!(!collect(&labelled(), "id,label,text\n1,oars,a\n1,oars,a\n").label_sets);

    assert_says(
        &read(&labelled(), "t.csv", "id,label,text\n1,yes,a\n1,no,a\n").unwrap_err(),
        "`1` is labelled `yes` in t.csv, line 2 but `no` in t.csv, line 3",
    );
}

#[test]
fn a_label_that_was_typed_another_way_is_named() {
    for slip in [
        "sea coal.",
        "ｓｅａ coal",
        "sea_coal",
        "Sea-coal",
        "sea  coal",
        "sea coal\u{200b}",
    ] {
        let csv = table(&["sea coal", "peat", slip]);
        let message = read(&labelled(), "t.csv", &csv).unwrap_err();
        assert_says(
            &message,
            &format!("`{slip}` (in t.csv, line 4) seem to mean the same"),
        );
        assert_eq!(collect(&as_written(), &csv).documents[2].labels, [slip]);
    }
    let distinct = ["A", "A-", "A+", "1", "-1", ".", ":", "C", "C#"];
    assert_eq!(collect(&labelled(), table(&distinct)).documents.len(), 9);
}
