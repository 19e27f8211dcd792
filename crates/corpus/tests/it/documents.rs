//! Ids, labels, dates and links, from each kind of input.

use oldbailey_corpus::{Dates, DocumentReader, InputFormat, InputKind, Origin};

use crate::support::{Folder, assert_says, brief, fixture, labelled, read, trials};

#[test]
fn text_columns_join_in_the_order_given() {
    let text_columns = vec!["Subject".into(), "body".into()];
    let reader = DocumentReader {
        text_columns,
        id_column: Some("ref no".into()),
        ..Default::default()
    };
    let documents = read(
        &reader,
        "t.csv",
        "body,Ref_No,subject\nsecond,r1,first\nalone,,\n",
    )
    .unwrap();
    assert_eq!(brief(&documents), ["r1||first\nsecond", "2||alone"]);
}

#[test]
fn row_numbers_of_several_tables_do_not_collide() {
    let folder = Folder::new();
    let inputs = [
        folder.add("b.csv", "text\nx\n"),
        folder.add("a.jsonl", r#"{"text":"y"}"#),
    ];
    let documents = DocumentReader::default().read(&inputs).unwrap().documents;
    assert_eq!(
        folder.message(brief(&documents).join(" ")),
        "b.csv:1||x a.jsonl:1||y"
    );
}

#[test]
fn arrays_and_separated_cells_are_sets_of_labels() {
    let folder = Folder::new();
    let json = folder.add("t.jsonl", r#"{"text":"x","label":["a"," b","a",1.0]}"#);
    let csv = folder.add("t.csv", "text,label\nx,a; b;a;1\n");
    let separated = DocumentReader {
        label_separator: Some(';'),
        ..labelled()
    };
    for collection in [
        labelled().read(&[json]).unwrap(),
        separated.read(&[&csv]).unwrap(),
    ] {
        assert!(collection.label_sets);
        assert_eq!(brief(&collection.documents), ["1|a+b+1|x"]);
    }
    assert!(!labelled().read(&[csv]).unwrap().label_sets);
}

#[test]
fn a_blank_label_is_unknown_and_an_empty_set_is_none() {
    let folder = Folder::new();
    let json = r#"{"text":"x","label":["a"]} {"text":"y","label":null} {"text":"z","label":[]}"#;
    let json = folder.add("t.jsonl", json.replace(' ', "\n"));
    let csv = folder.add("t.csv", "text,label\nx,a\ny,\nz,/\n");
    let reader = DocumentReader {
        label_separator: Some('/'),
        ..labelled()
    };
    for path in [json, csv] {
        let documents = reader.read(&[path]).unwrap().documents;
        let known: Vec<_> = documents
            .iter()
            .map(|it| (it.is_labelled, it.labels.len()))
            .collect();
        assert_eq!(known, [(true, 1), (false, 0), (true, 0)]);
    }
}

#[test]
fn subfolders_are_labels_and_paths_are_ids() {
    let folder = Folder::new();
    for (name, text) in [
        ("spam/2003/1.txt", "\u{feff}buy\r\nnow\r\n"),
        ("ham/b.TXT", "hello"),
        ("ham/0001.9f3a", "mail"),
        ("loose.md", "unlabelled"),
        ("ham/.DS_Store", "x"),
        ("ham/photo.jpg", "x"),
    ] {
        folder.add(name, text);
    }
    let expected = [
        "ham/0001.9f3a|ham|mail",
        "ham/b.TXT|ham|hello",
        "loose.md||unlabelled",
        "spam/2003/1.txt|spam|buy\nnow",
    ];
    assert_eq!(
        brief(&labelled().read(&[folder.path()]).unwrap().documents),
        expected
    );

    folder.add("ham/latin.txt", b"fine\n\xa35");
    assert_says(
        &labelled().read(&[folder.path()]).unwrap_err().to_string(),
        "latin.txt, line 2: the bytes",
    );
    let collection = DocumentReader {
        skip_bad_files: true,
        ..labelled()
    }
    .read(&[folder.path()])
    .unwrap();
    assert_eq!(
        (collection.documents.len(), collection.skipped.len()),
        (4, 1)
    );
}

#[test]
fn a_large_folder_streams_in_order() {
    let folder = Folder::new();
    let texts: Vec<String> = (0..300).map(|n| format!("{n:03}")).collect();
    texts
        .iter()
        .for_each(|text| drop(folder.add(&format!("{text}.txt"), text)));
    let stream = DocumentReader::default().stream(&[folder.path()]).unwrap();
    assert_eq!(
        stream
            .map(|document| document.unwrap().text)
            .collect::<Vec<_>>(),
        texts
    );
}

#[test]
fn a_text_file_is_one_document_unless_lines_are_asked_for() {
    let letter = "Dear Sir, hello\n\nYours, Ann\n";
    let mut reader = DocumentReader::default();
    assert_eq!(
        read(&reader, "letter.txt", letter).unwrap()[0].text,
        letter.trim()
    );
    reader.table.format = Some(InputFormat::Lines);
    assert_eq!(
        brief(&read(&reader, "letter.txt", letter).unwrap()),
        ["1||Dear Sir, hello", "3||Yours, Ann"]
    );
}

#[test]
fn trials_are_labelled_by_offence_or_category() {
    let traps = [
        fixture("traps/two-offences.xml"),
        fixture("traps/no-text.xml"),
    ];
    let labels = |label: Option<&str>, offences: &[&str]| {
        let offences = offences.iter().map(|&name| name.into()).collect();
        let reader = DocumentReader {
            label: label.map(Into::into),
            offences,
            ..Default::default()
        };
        let documents = reader
            .read(&traps)
            .map_err(|error| error.to_string())?
            .documents;
        Ok::<_, String>(
            documents
                .iter()
                .map(|d| d.labels.join("+"))
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(
        labels(Some("offence"), &[]).unwrap(),
        ["theft/simpleLarceny", "deception/fraud+theft/embezzlement"]
    );
    assert_eq!(
        labels(Some("Category"), &[]).unwrap(),
        ["theft", "deception+theft"]
    );
    assert_eq!(
        labels(Some("offence"), &["fraud"]).unwrap(),
        ["", "deception/fraud"]
    );
    assert_eq!(labels(None, &["fraud"]).unwrap().len(), 1);
    assert_says(
        &labels(Some("topic"), &[]).unwrap_err(),
        "labelled by `offence` or `category`",
    );
}

#[test]
fn trials_keep_their_dates_and_links_and_count_once() {
    let sample = fixture("sample");
    let collection = DocumentReader::default()
        .read(&[sample.join("18490611.xml"), sample.clone()])
        .unwrap();
    assert!(collection.invented && collection.label_sets);
    let found = collection
        .documents
        .into_iter()
        .map(|d| (d.link.unwrap(), d.date.unwrap(), d.text));
    assert!(
        found.eq(trials(&[sample])
            .into_iter()
            .map(|t| (t.link(), t.date.into(), t.text)))
    );
}

#[test]
fn tables_give_dates_and_only_web_links() {
    let csv = "text,Date,url\na,3 May 1835,https://example.org/a\nb,1841,javascript:alert(1)\n";
    let documents = read(&Default::default(), "t.csv", csv).unwrap();
    assert_eq!(
        documents[0].date,
        Some(jiff::civil::date(1835, 5, 3).into())
    );
    assert_eq!(
        [documents[0].link.as_deref(), documents[1].link.as_deref()],
        [Some("https://example.org/a"), None]
    );

    let reader = DocumentReader {
        dates: Dates {
            decades: vec![1840],
            ..Dates::default()
        },
        ..Default::default()
    };
    assert_eq!(brief(&read(&reader, "t.csv", csv).unwrap()), ["2||b"]);
    assert_says(
        &read(&reader, "t.csv", "text,date\na,1/2/1841\n").unwrap_err(),
        "line 2: `1/2/1841` could have",
    );
    assert_says(
        &read(&reader, "t.csv", "text\na\n").unwrap_err(),
        "being chosen by date",
    );
}

#[test]
fn each_input_has_a_kind_and_each_document_an_origin() {
    let folder = Folder::new();
    folder.add("letters/aunt.txt", "Dear niece");
    let paths = [
        fixture("traps/age.xml"),
        folder.add("t.csv", "id,text\na,with an id\n,without one\n"),
        folder.add("note.txt", "A note."),
        folder.path().join("letters"),
    ];
    let inputs = DocumentReader::default().open(&paths).unwrap();
    use InputKind::{Delimited, Papers, TextFile, TextFolder};
    assert_eq!(inputs.kinds(), [Papers, Delimited, TextFile, TextFolder]);

    let documents = inputs.read().unwrap().documents;
    let origins: Vec<Origin> = documents.iter().map(|it| it.origin).collect();
    use Origin::{Named, Numbered, Trial};
    assert_eq!(origins, [Trial, Named, Numbered, Named, Named]);
}

#[test]
fn a_date_gains_no_precision() {
    for (written, shown) in [
        ("1847", Some("1847")),
        ("1847.0", Some("1847")),
        ("1847.5", Some("1847.5")),
        (r#""1846-11""#, Some("1846-11")),
        (r#""1847-8""#, Some("1847-8")),
        (r#""1701/02""#, Some("1701/02")),
        (r#""1847/3""#, Some("1847-03")),
        (r#""NA""#, None),
    ] {
        let json = format!(r#"{{"text": "a", "date": {written}}}"#);
        let date = read(&Default::default(), "t.jsonl", json)
            .unwrap()
            .remove(0)
            .date;
        assert_eq!(date.map(|date| date.to_string()).as_deref(), shown);
    }
}

#[test]
fn a_date_that_straddles_a_boundary_is_refused() {
    let chosen = |from: &str, to: &str, decades: &[i16]| {
        let dates = Dates {
            from: from.parse().ok(),
            to: to.parse().ok(),
            decades: decades.to_vec(),
        };
        let reader = DocumentReader {
            dates,
            ..Default::default()
        };
        read(&reader, "t.csv", "text,date\na,1847\n").map(|documents| documents.len())
    };
    assert_eq!(chosen("1847-01-01", "1847-12-31", &[1840]), Ok(1));
    assert_eq!(chosen("1848-01-01", "", &[]), Ok(0));
    assert_eq!(chosen("", "1846-12-31", &[]), Ok(0));
    assert_eq!(chosen("1847-06-01", "", &[1850]), Ok(0));
    for (from, to) in [
        ("1847-06-01", ""),
        ("", "1847-06-30"),
        ("1847-06-01", "1847-06-30"),
    ] {
        assert_says(
            &chosen(from, to, &[]).unwrap_err(),
            "line 2: the date 1847 is not precise enough",
        );
    }
}

#[test]
fn a_catalogue_in_xml_does_not_make_a_folder_of_texts_papers() {
    let folder = Folder::new();
    folder.add("boats/a.txt", "We rowed");
    folder.add("catalogue.xml", "<catalogue><item/></catalogue>");
    folder.add("header.xml", "<TEI><teiHeader/></TEI>");
    let documents = labelled().read(&[folder.path()]).unwrap().documents;
    assert_eq!(brief(&documents), ["boats/a.txt|boats|We rowed"]);

    let papers = DocumentReader::default().read(&[fixture("traps/clutter")]);
    assert_eq!(papers.unwrap().documents[0].id, "clutter");
}

#[test]
fn a_folder_with_no_texts_says_what_it_has() {
    for (name, message) in [
        (
            "boats/a.docx",
            "a.docx: this kind of document is not read; save it as plain text",
        ),
        (
            "letters.csv",
            "letters.csv: a folder is read as sessions papers or as text files; give tables",
        ),
        ("a.jpg", "holds no sessions papers (.xml) or text files"),
    ] {
        let folder = Folder::new();
        folder.add(name, "x");
        assert_says(
            &labelled().read(&[folder.path()]).unwrap_err().to_string(),
            message,
        );
    }
}
