//! Many papers: order, repeats, zips, dates and hiding.

use std::sync::{Arc, Mutex};

use oldbailey_corpus::{Dates, Progress, Trial, TrialReader};

use crate::support::{Folder, fixture, ids, paper, trials, zip};

#[test]
fn order_and_fingerprint_do_not_depend_on_how_files_are_given() {
    let papers = [
        ("z.xml", paper(&[("early", "17000101", "one")])),
        (
            "a.xml",
            paper(&[("same", "18350105", "two"), ("b", "18350105", "three")]),
        ),
        ("b.XML", paper(&[("same", "18350105", "four")])),
    ];
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let mut files: Vec<_> = papers
        .iter()
        .map(|(name, xml)| folder.add(name, xml))
        .collect();
    files.reverse();
    let members = [
        ("wrap/sessionsPapers/b.XML", papers[2].1.as_str()),
        ("wrap\\sessionsPapers\\z.xml", &papers[0].1),
        ("wrap/sessionsPapers/a.xml", &papers[1].1),
        ("__MACOSX/wrap/._a.xml", "junk"),
        ("wrap/ordinarysAccounts/OA1.xml", "junk"),
        ("wrap/licence.txt", "junk"),
    ];
    let zip = elsewhere.add("corpus.zip", zip(&members));

    let expected = TrialReader::default().read(&[folder.path()]).unwrap();
    assert_eq!(ids(&expected.trials), ["early", "same", "b", "same~2"]);
    for inputs in [files, vec![zip.clone()], vec![zip, folder.path().into()]] {
        let corpus = TrialReader::default().read(&inputs).unwrap();
        assert_eq!(corpus.trials, expected.trials);
        assert_eq!(corpus.fingerprint(), expected.fingerprint());
    }
    folder.add("z.xml", paper(&[("early", "17000101", "changed")]));
    assert_ne!(
        TrialReader::default()
            .read(&[folder.path()])
            .unwrap()
            .fingerprint(),
        expected.fingerprint()
    );
}

#[test]
fn a_suffix_never_takes_another_trials_id() {
    let xml = paper(&[
        ("a~2", "18350105", "x"),
        ("a", "18350105", "y"),
        ("a", "18350105", "z"),
    ]);
    assert_eq!(
        ids(&trials(&[Folder::new().add("p.xml", xml)])),
        ["a~2", "a", "a~3"]
    );
}

#[test]
fn streaming_gives_the_same_trials_once_each() {
    let sample = fixture("sample");
    let stream = TrialReader::default().stream(&[&sample, &sample]).unwrap();
    assert_eq!(
        stream.collect::<Result<Vec<Trial>, _>>().unwrap(),
        trials(&[sample])
    );
}

#[test]
fn the_sample_says_that_it_is_invented() {
    let corpus = TrialReader::default().read(&[fixture("sample")]).unwrap();
    assert!(corpus.is_invented());
    assert!(
        corpus
            .trials
            .iter()
            .all(|trial| trial.text.capacity() == trial.text.len())
    );
    assert!(!trials(&[Folder::new().add("p.xml", paper(&[("a", "18350105", "x")]))])[0].invented);
}

#[test]
fn dates_come_from_the_trials_and_not_from_file_names() {
    let folder = Folder::new();
    folder.add(
        "17000101.xml",
        paper(&[("old", "17000101", "x"), ("misfiled", "18350105", "x")]),
    );
    folder.add("renamed.xml", paper(&[("renamed", "18391231", "x")]));
    folder.add("18350105.xml", paper(&[("late", "18400101", "x")]));
    let unusual = paper(&[("unusual", "18300101", "x"), ("other", "17000102", "x")]);
    folder.add(
        "17000102.xml",
        unusual.replace(
            r#"type="date" value="18300101""#,
            "value='1830-01-01' type='date'",
        ),
    );
    let reader = TrialReader {
        dates: Dates {
            decades: vec![1830],
            ..Dates::default()
        },
        ..TrialReader::default()
    };
    assert_eq!(
        ids(&reader.read(&[folder.path()]).unwrap().trials),
        ["unusual", "misfiled", "renamed"]
    );

    // What was cut off might have been wanted.
    folder.add(
        "cut.xml",
        paper(&[("cut", "17000101", "x")]).replace("</TEI.2>", ""),
    );
    assert!(reader.read(&[folder.path()]).is_err());
}

#[test]
fn hidden_spans_leave_a_word_break() {
    let body = r#"<persName type="defendantName">Ann</persName> (<rs type="alias">Nan</rs>) tried for<rs type="offenceDescription"><interp type="offenceCategory" value="Kill"/> slaying <persName>Eli</persName></rs>today"#;
    let folder = Folder::new();
    let path = folder.add(
        "p.xml",
        paper(&[
            ("a", "18350105", body),
            ("a", "18350105", &body.replace("Eli", "Job")),
        ]),
    );
    for (hide, text) in [
        ("none", "Ann (Nan) tried for slaying Elitoday"),
        ("charge", "Ann (Nan) tried for today"),
        ("names", "( ) tried for slaying today"),
        ("charge,names", "( ) tried for today"),
    ] {
        let reader = TrialReader {
            hide: hide.parse().unwrap(),
            ..TrialReader::default()
        };
        assert_eq!(reader.hide.to_string(), hide);
        let trials = reader.read(&[&path]).unwrap().trials;
        assert_eq!(
            (trials[0].text.as_str(), &trials[0].offences[..]),
            (text, &["kill/other".into()][..])
        );
        assert_eq!(
            trials.len(),
            2,
            "trials that differ only in what is hidden are still two"
        );
    }
}

#[test]
fn papers_as_editors_save_them_give_the_same_trial() {
    let clean = paper(&[("café", "18350105", "one\ntwo £3")]);
    let utf16: Vec<u8> = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let folder = Folder::new();
    let expected = trials(&[folder.add("p.xml", &clean)]);
    for saved in [
        format!("\u{feff}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('"', "'").into(),
        clean.replace("trialAccount", "TrialAccount ").into(),
        clean.replace("café", " cafe\u{301} ").into(),
        clean
            .replace("two", "<![CDATA[two]]><!-- a remark -->")
            .into(),
        format!("<!DOCTYPE TEI.2 SYSTEM \"tei2.dtd\">\n{clean}").into(),
        utf16,
    ] {
        assert_eq!(trials(&[folder.add("p.xml", saved)]), expected);
    }
}

#[test]
fn progress_counts_every_paper() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&reports);
    let progress = Progress::new(move |read, total| log.lock().unwrap().push((read, total)));
    let corpus = TrialReader {
        progress,
        ..TrialReader::default()
    }
    .read(&[fixture("sample")])
    .unwrap();
    let mut reports = reports.lock().unwrap().clone();
    reports.sort_unstable();
    assert_eq!(
        reports,
        (1..=corpus.papers)
            .map(|read| (read, corpus.papers))
            .collect::<Vec<_>>()
    );
}
