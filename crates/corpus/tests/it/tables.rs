//! Tables as people save them, and tables that must be refused.

use oldbailey_corpus::{DocumentReader, Table, TableOptions, limits};

use crate::support::{Folder, assert_says, brief, labelled, read, workbook};

const CLEAN: &str = "id,label,text\na,café,one two\nb,,three\n";
const EXPECTED: [&str; 2] = ["a|café|one two", "b||three"];

#[test]
fn every_way_of_saving_gives_the_clean_files_documents() {
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}")
        .replace(',', "\t")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let csv = [
        CLEAN.to_owned(),
        format!("\u{feff}{CLEAN}"),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN.replace("id,label,text", "ID, Label\u{a0},\"TEXT\""),
        CLEAN.replace('\n', "\n\n,,\n"),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.replace('é', "e\u{301}"),
        CLEAN.replace("one two", " \"one two\" "),
        CLEAN.replace("b,", "id,label,text\nb,"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("\"My letters, 12 inch\nSaved on,Monday,\n\n{CLEAN}"),
    ];
    let json = "{\"ID\":\"a\",\"label\":\" café\",\"text\":\"one two\",\"x\":{}}\r\n\n{\"text\":\"three\",\"id\":\"b\",\"label\":null}";
    let others = [
        ("t.txt", utf16),
        ("t.TSV", CLEAN.replace(',', "\t").into()),
        ("t.jsonl", json.into()),
        ("unnamed", json.into()),
        (
            "t.xlsx",
            workbook(&[
                ("Notes", "about,this"),
                ("Data", &format!("A title\n\n{CLEAN}")),
            ]),
        ),
        ("misnamed.csv", workbook(&[("Data", CLEAN)])),
    ];
    for (name, bytes) in csv
        .into_iter()
        .map(|text| ("t.csv", text.into_bytes()))
        .chain(others)
    {
        let documents = read(&labelled(), name, &bytes).map(|documents| brief(&documents));
        assert_eq!(
            documents,
            Ok(EXPECTED.map(String::from).into()),
            "{name}: {}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn quoted_cells_hold_separators_marks_and_line_breaks() {
    let csv = "label,text\r\nx,\"a, \"\"b\"\"\r\nc\"\r\ny,a 5\" nail\r\nz, \"Stop\" he said\r\n";
    let expected = ["1|x|a, \"b\"\nc", "2|y|a 5\" nail", "3|z|\"Stop\" he said"];
    assert_eq!(brief(&read(&labelled(), "t.csv", csv).unwrap()), expected);
}

#[test]
fn a_table_of_one_column_keeps_its_commas() {
    let documents = read(
        &Default::default(),
        "t.csv",
        "text\nyes, and; no\n\"a\nb\"\n",
    )
    .unwrap();
    assert_eq!(brief(&documents), ["1||yes, and; no", "2||a\nb"]);
}

#[test]
fn tsv_is_quoted_only_if_all_of_it_parses_so() {
    let texts = |tsv: &str, quoting| {
        let mut reader = labelled();
        reader.table = TableOptions {
            columns: vec!["label".into(), "text".into()],
            quoting,
            ..reader.table
        };
        read(&reader, "t.tsv", tsv)
            .unwrap()
            .into_iter()
            .map(|d| d.text)
            .collect::<Vec<_>>()
    };
    let excel = "x\t\"two\nlines\"\ny\t\"said \"\"no\"\"\"\n";
    assert_eq!(texts(excel, None), ["two\nlines", "said \"no\""]);
    assert_eq!(texts("x\t\"whole\"\n", Some(false)), ["\"whole\""]);
    // The line that settles it comes long after the first buffer.
    let late = format!(
        "x\t\"whole\"\n{}y\t\"Stop\" he said\n",
        "x\tfiller\n".repeat(100_000)
    );
    let late = texts(&late, None);
    assert_eq!((late.len(), late[0].as_str()), (100_002, "\"whole\""));
}

#[test]
fn the_message_names_the_line_and_cause() {
    for (name, contents, message) in [
        (
            "t.csv",
            &b"label,text\nx,\"a\nb\"\ny,\xa35\n"[..],
            "t.csv, line 4: the bytes are not UTF-8",
        ),
        (
            "t.csv",
            b"A title\nkind;body\nx;y\n",
            "no column `text`; the columns are `kind`, `body`",
        ),
        (
            "t.csv",
            b"kind,text\nx,y\n",
            "no column `label`; the columns are `kind`, `text`",
        ),
        (
            "t.csv",
            b"label,text\nx,a\ny,\"open\nz,b\n",
            "t.csv, line 3: a quotation mark opens",
        ),
        (
            "t.csv",
            b"label,text\ny,\"open\nz,\"b\"\n",
            "t.csv, line 2: a quotation mark opens",
        ),
        (
            "t.csv",
            b"label,text\nx,a,b\n",
            "line 2: the row has 3 cells but the table has 2 columns",
        ),
        (
            "t.csv",
            b"label,text\nx,two\nlines\n",
            "line 3: the row ends before the column `text`",
        ),
        (
            "t.csv",
            b"label,text,Text\nx,a,b\n",
            "more than one column is called `text`",
        ),
        ("t.csv", b"\n\n", "t.csv: the file is empty"),
        (
            "t.csv",
            b"label,text\nHam,a\nham,b\n",
            "`Ham` and `ham` (in t.csv, line 3) differ only in letter case",
        ),
        (
            "t.csv",
            b"id,label,text\n7,x,a\n7,x,b\n",
            "`7` is used twice: in t.csv, line 2 and in t.csv, line 3",
        ),
        (
            "t.jsonl",
            b"{\"text\":\"a\"}\n{\"text\":",
            "t.jsonl, line 2: EOF while parsing",
        ),
        (
            "t.jsonl",
            b"{\"body\":\"a\"}",
            "line 1: there is no column `text`; the columns are `body`",
        ),
        ("t.jsonl", b"{\"text\":\"a\"}", "there is no column `label`"),
        (
            "t.jsonl",
            b"{\"text\":{}}",
            "`text` must be text, a number or a list",
        ),
        (
            "t.jsonl",
            b"{\"text\":\"a\",\"text\":\"b\"}",
            "more than one column is called `text`",
        ),
        (
            "t.json",
            b"[\"a\"]",
            "JSON must be an object on each line, or one array of objects",
        ),
        ("t.xlsx", b"PK\x03\x04", "not a readable xlsx workbook"),
        ("t.xls", b"", "save it as xlsx or CSV"),
    ] {
        assert_says(&read(&labelled(), name, contents).unwrap_err(), message);
    }
}

#[test]
fn a_cell_that_says_text_is_not_a_header() {
    let message = read(
        &Default::default(),
        "t.csv",
        "body,kind\nhello,text\nbye,mail\n",
    )
    .unwrap_err();
    assert_says(&message, "the columns are `body`, `kind`");
}

#[test]
fn a_named_encoding_is_decoded() {
    let mut reader = labelled();
    reader.table.encoding = "windows-1252".parse().unwrap();
    assert_eq!(
        brief(&read(&reader, "t.csv", b"label,text\nx,\xa35\n").unwrap()),
        ["1|x|£5"]
    );
}

#[test]
fn a_workbook_with_two_tables_needs_a_sheet() {
    let book = workbook(&[("Old", CLEAN), ("New", "id,label,text\n12.0,1,five")]);
    let mut reader = labelled();
    assert_says(
        &read(&reader, "t.xlsx", &book).unwrap_err(),
        "which sheet to read: `Old`, `New`",
    );
    reader.table.sheet = Some("new".into());
    assert_eq!(
        brief(&read(&reader, "t.xlsx", &book).unwrap()),
        ["12|1|five"]
    );
}

#[test]
fn rows_are_limited() {
    let long = "x".repeat(limits::DOCUMENT_BYTES as usize + (1 << 20));
    let deep = format!(
        "{{\"text\":{}{}}}",
        "[".repeat(100_000),
        "]".repeat(100_000)
    );
    for (name, contents, message) in [
        (
            "t.csv",
            format!("label,text\nx,{long}"),
            "line 2: the row is larger than the limit of 64 MiB",
        ),
        (
            "t.csv",
            format!("label,text\nx,\"\n{long}"),
            "line 2: a quotation mark opens",
        ),
        (
            "t.csv",
            format!("label,text\nx{}", ",".repeat(limits::COLUMNS)),
            "limit of 65536 columns",
        ),
        ("t.jsonl", deep, "`text` must be text"),
    ] {
        assert_says(&read(&labelled(), name, contents).unwrap_err(), message);
    }
}

#[test]
fn any_columns_can_be_read_with_their_lines() {
    let folder = Folder::new();
    let path = folder.add("t.csv", "note,id,relevant\n\"two\nlines\",'-5,yes\n\n,b\n");
    let mut table = Table::open(
        &path,
        &["id", "relevant"],
        &["note", "absent"],
        &TableOptions::default(),
    )
    .unwrap();
    let mut rows = Vec::new();
    while let Some(row) = table.next_row().unwrap() {
        rows.push(format!(
            "{}: {}",
            row.line(),
            [0, 1, 2, 3].map(|column| row.get(column)).join("|")
        ));
    }
    assert_eq!(rows, ["2: -5|yes|two\nlines|", "5: b|||"]);
}

#[test]
fn a_workbooks_dates_reach_back_before_1900() {
    let book = workbook(&[("Data", "id,label,text,date\na,x,y,-23735\nb,x,y,36526.5")]);
    let dates = read(&labelled(), "t.xlsx", book)
        .unwrap()
        .into_iter()
        .map(|d| d.date.unwrap().to_string());
    assert_eq!(dates.collect::<Vec<_>>(), ["1835-01-05", "2000-01-01"]);
}

#[test]
fn text_in_a_column_with_no_name_is_refused_with_its_rows() {
    let rows = "label,text,,\nx,we rowed, and sang,\ny,we slept,,\nx,one,two,three\n";
    for (name, bytes) in [
        ("t.csv", rows.into()),
        ("t.xlsx", workbook(&[("Data", rows)])),
    ] {
        assert_says(
            &read(&labelled(), name, bytes).unwrap_err(),
            "line 2: column C has no name, and unnamed columns hold text on line(s) 2, 4;",
        );
    }
    let numbered = ",label,text\n0,x,we rowed\n";
    assert_eq!(
        brief(&read(&labelled(), "t.csv", numbered).unwrap()),
        ["1|x|we rowed"]
    );
}

#[test]
fn a_missing_column_is_reported_with_the_real_header() {
    for rows in [
        ",title,summary\n0,Oars,We rowed\n",
        "My list\ntitle,summary\nOars,We, too\na,b\n",
    ] {
        for (name, bytes) in [
            ("t.csv", rows.into()),
            ("t.xlsx", workbook(&[("Data", rows)])),
        ] {
            let message = read(&labelled(), name, bytes).unwrap_err();
            assert!(message.ends_with("are `title`, `summary`"), "{message}");
        }
    }
}

#[test]
fn a_remark_among_the_rows_is_quoted() {
    assert_says(
        &read(
            &labelled(),
            "t.csv",
            "label,text\nx,a\nstill to read\ny,b\n",
        )
        .unwrap_err(),
        "line 3: the row ends before the column `text`, and has only `still to read`; delete it",
    );
}

#[test]
fn too_few_or_too_many_column_names_are_counted() {
    let quoted = b"\"7\",\"Oars\",\"We rowed; we sang.\"\n\"8\",\"Sails\",\"We slept.\"\n";
    let tabbed = b"7\tOars\tWe rowed, and sang.\n8\tSails\tWe slept.\n";
    let book = workbook(&[("Data", "7,Oars,We rowed\n8,Sails,We slept")]);
    for (name, bytes) in [("t.csv", &quoted[..]), ("t.txt", tabbed), ("t.xlsx", &book)] {
        let with = |columns: &str| {
            let mut reader = DocumentReader::default();
            reader.table.columns = columns.split(',').map(String::from).collect();
            read(&reader, name, bytes)
        };
        for (columns, count) in [("text", 1), ("label,text", 2), ("text,a,b,id", 4)] {
            let cause = format!("{count} column name(s) were given, but the rows have 3 cell(s)");
            assert_says(&with(columns).unwrap_err(), &cause);
        }
        assert_eq!(brief(&with("id,text,").unwrap()), ["7||Oars", "8||Sails"]);
    }
}

#[test]
fn a_row_keeps_its_columns_when_asked() {
    let rows = ",text,Author,Shelf\n0,We rowed,Ann Oakcott,";
    let json = r#"{"text": "We rowed", "Author": "Ann Oakcott", "Shelf": null}"#;
    let reader = DocumentReader {
        keep_fields: true,
        ..DocumentReader::default()
    };
    for (name, bytes) in [
        ("t.csv", rows.into()),
        ("t.xlsx", workbook(&[("Data", rows)])),
        ("t.jsonl", json.into()),
    ] {
        let fields = &read(&reader, name, &bytes).unwrap()[0].fields;
        let fields: Vec<_> = fields.iter().map(|it| [&it.name, &it.value]).collect();
        assert_eq!(fields, [["text", "We rowed"], ["Author", "Ann Oakcott"]]);
        assert_eq!(
            read(&Default::default(), name, bytes).unwrap()[0].fields,
            []
        );
    }
    let with_object = r#"{"text": "We rowed", "quotes": {"boats": ["rowed"]}}"#;
    let fields = &read(&reader, "t.jsonl", with_object).unwrap()[0].fields;
    assert_eq!(fields[1].value, r#"{"boats": ["rowed"]}"#);

    let with_list = r#"{"text": "We rowed", "towns": ["Cork", "Bray"], "to": "New\nRoss"}"#;
    let fields = &read(&reader, "t.jsonl", with_list).unwrap()[0].fields;
    assert_eq!(Vec::from_iter(fields[1].items()), ["Cork", "Bray"]);
    assert_eq!(Vec::from_iter(fields[2].items()), ["New\nRoss"]);
}
