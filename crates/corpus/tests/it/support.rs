//! Small inputs, made to order.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use oldbailey_corpus::{Document, DocumentReader, Trial, TrialReader};
use zip::write::SimpleFileOptions;

pub(crate) fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../fixtures")
        .join(path)
}

/// A folder that lasts as long as this value.
pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn add(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// An error's message, without this folder's path.
    pub(crate) fn message(&self, error: impl ToString) -> String {
        error.to_string().replace(
            &format!("{}{}", self.path().display(), std::path::MAIN_SEPARATOR),
            "",
        )
    }
}

/// A paper with a trial for each id, date and body.
pub(crate) fn paper(trials: &[(&str, &str, &str)]) -> String {
    let trial = |(id, date, body): &(&str, &str, &str)| {
        format!(
            "<div1 type=\"trialAccount\" id=\"{id}\"><interp type=\"date\" value=\"{date}\"/>\n<p>{body}</p></div1>\n"
        )
    };
    format!(
        "<TEI.2>\n{}</TEI.2>\n",
        trials.iter().map(trial).collect::<String>()
    )
}

pub(crate) fn zip(members: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in members {
        writer
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        writer.write_all(contents.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A workbook from each sheet's name and rows, with commas between cells. Digits make numbers,
/// and in the fourth column dates.
pub(crate) fn workbook<'a>(sheets: &[(&'a str, &str)]) -> Vec<u8> {
    let cell = |row: usize, (column, text): (usize, &str)| {
        let place = format!("{}{}", char::from(b'A' + column as u8), row + 1);
        match text.parse::<f64>() {
            Ok(_) if column == 3 => format!(r#"<c r="{place}" s="1"><v>{text}</v></c>"#),
            Ok(_) => format!(r#"<c r="{place}"><v>{text}</v></c>"#),
            Err(_) => format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        }
    };
    let row = |(row, line): (usize, &str)| {
        let cells: String = line
            .split(',')
            .enumerate()
            .map(|found| cell(row, found))
            .collect();
        format!(r#"<row r="{}">{cells}</row>"#, row + 1)
    };
    let sheet = |&(name, rows): &(&'a str, &str)| {
        let rows: String = rows.lines().enumerate().map(row).collect();
        (name, format!("<sheetData>{rows}</sheetData>"))
    };
    let sheets: Vec<_> = sheets.iter().map(sheet).collect();
    workbook_of(&sheets, "dd/mm/yyyy", "")
}

/// A workbook from each sheet's name and XML, the number format of style 1, and its properties.
pub(crate) fn workbook_of(sheets: &[(&str, String)], format: &str, properties: &str) -> Vec<u8> {
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut names, mut links, mut members) = (String::new(), String::new(), Vec::new());
    for (n, (name, xml)) in sheets.iter().enumerate() {
        names += &format!(r#"<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{n}" Type="{kinds}/worksheet" Target="worksheets/{n}.xml"/>"#
        );
        members.push((
            format!("xl/worksheets/{n}.xml"),
            format!("<worksheet>{xml}</worksheet>"),
        ));
    }
    let root =
        format!(r#"<Relationship Id="r" Type="{kinds}/officeDocument" Target="xl/workbook.xml"/>"#);
    let styles = format!(
        r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="{format}"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>"#
    );
    members.extend([
        ("xl/styles.xml".into(), styles),
        (
            "_rels/.rels".into(),
            format!("<Relationships>{root}</Relationships>"),
        ),
        (
            "xl/workbook.xml".into(),
            format!(
                r#"<workbook xmlns:r="{kinds}">{properties}<sheets>{names}</sheets></workbook>"#
            ),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{links}</Relationships>"),
        ),
    ]);
    zip(&members
        .iter()
        .map(|(name, xml)| (name.as_str(), xml))
        .collect::<Vec<_>>())
}

pub(crate) fn trials(inputs: &[impl AsRef<Path>]) -> Vec<Trial> {
    TrialReader::default().read(inputs).unwrap().trials
}

pub(crate) fn ids(trials: &[Trial]) -> Vec<&str> {
    trials.iter().map(|trial| trial.id.as_str()).collect()
}

/// A reader that takes labels from the column `label`.
pub(crate) fn labelled() -> DocumentReader {
    DocumentReader {
        label: Some("label".into()),
        ..DocumentReader::default()
    }
}

/// The documents of one file, or the message that refuses it.
pub(crate) fn read(
    reader: &DocumentReader,
    name: &str,
    contents: impl AsRef<[u8]>,
) -> Result<Vec<Document>, String> {
    let folder = Folder::new();
    let collection = reader.read(&[folder.add(name, contents)]);
    collection
        .map(|collection| collection.documents)
        .map_err(|error| folder.message(error))
}

/// Each document as `id|labels|text`.
pub(crate) fn brief(documents: &[Document]) -> Vec<String> {
    documents
        .iter()
        .map(|d| format!("{}|{}|{}", d.id, d.labels.join("+"), d.text))
        .collect()
}

#[track_caller]
pub(crate) fn assert_says(message: &str, expected: &str) {
    assert!(
        message.contains(expected),
        "expected {expected:?} in {message:?}"
    );
}
