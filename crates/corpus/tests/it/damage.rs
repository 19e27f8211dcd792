//! Seeded property tests: random and damaged input gives the right result or an error, never a panic.

use oldbailey_corpus::{DateRange, Dates, TrialReader, spreadsheet_safe};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::{Folder, fixture, labelled, paper, read, trials, workbook, zip};

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1834),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn trap() -> impl Strategy<Value = Vec<u8>> {
    let names = vec![
        "age",
        "editorial-note",
        "nested-matter",
        "release-9",
        "shared-id",
        "entities",
    ];
    select(names).prop_map(|name| std::fs::read(fixture(&format!("traps/{name}.xml"))).unwrap())
}

/// Places to overwrite, and what with: mostly bytes that mean something to a parser.
fn edits() -> impl Strategy<Value = Vec<(Index, u8)>> {
    vec(
        (
            any::<Index>(),
            prop_oneof![select(&b"<>/&\"',;\t\r\n[]{}\\0"[..]), any::<u8>()],
        ),
        1..4,
    )
}

fn edited(mut bytes: Vec<u8>, edits: &[(Index, u8)]) -> Vec<u8> {
    edits
        .iter()
        .for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
    bytes
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn white_space_collapses_as_a_plain_split_would(pieces in vec("[ab£]{0,20}| {1,20}|[\n\t\r]|<lb/>", 0..30)) {
        let body = pieces.concat();
        let expected = body.replace("<lb/>", "").split_whitespace().collect::<Vec<_>>().join(" ");
        let xml = paper(&[("a", "18350105", &body)]);
        prop_assert_eq!(&trials(&[Folder::new().add("p.xml", xml)])[0].text, &expected);
    }

    #[test]
    fn a_paper_cut_anywhere_is_refused(xml in trap(), end: Index) {
        let cut = &xml[..end.index(xml.trim_ascii_end().len())];
        prop_assert!(TrialReader::default().read(&[Folder::new().add("p.xml", cut)]).is_err());
    }

    #[test]
    fn choosing_dates_never_loses_a_trial_of_a_damaged_paper(xml in trap(), edits in edits(), decade in select(vec![1700, 1830])) {
        let folder = Folder::new();
        let path = [folder.add("p.xml", edited(xml, &edits))];
        let dates = Dates { decades: vec![decade], ..Dates::default() };
        let chosen = TrialReader { dates: dates.clone(), ..TrialReader::default() }.read(&path);
        if let Ok(all) = TrialReader::default().read(&path) {
            let wanted = all.trials.iter().filter(|trial| dates.contains(trial.date));
            prop_assert_eq!(chosen.unwrap().trials.len(), wanted.count());
        }
    }

    #[test]
    fn a_damaged_zip_gives_the_same_trials_or_an_error(xml in trap(), edits in edits()) {
        let folder = Folder::new();
        let whole = zip(&[("a.xml", xml), ("b.xml", paper(&[("b", "18360105", "x")]).into())]);
        let expected = trials(&[folder.add("whole.zip", &whole)]);
        if let Ok(corpus) = TrialReader::default().read(&[folder.add("c.zip", edited(whole, &edits))]) {
            prop_assert_eq!(corpus.trials, expected);
        }
    }

    #[test]
    fn a_damaged_table_keeps_its_other_rows_or_names_its_file(kind in 0..4usize, edits in edits()) {
        let rows = |row: &str| (0..12).map(|n| row.replace('#', &n.to_string())).collect::<String>();
        let (name, bytes) = [
            ("t.csv", format!("label,text\n{}", rows("x,\"row #, quoted\"\n")).into_bytes()),
            ("t.tsv", format!("label\ttext\n{}", rows("x\trow #\n")).into_bytes()),
            ("t.jsonl", rows("{\"label\":[\"x\"],\"text\":\"row #\"}\n").into_bytes()),
            ("t.xlsx", workbook(&[("Data", &format!("label,text\n{}", rows("x,row #\n")))])),
        ][kind].clone();
        match read(&labelled(), name, edited(bytes, &edits)) {
            Ok(documents) => prop_assert!(documents.len() + edits.len() >= 12),
            Err(message) => prop_assert!(message.contains(name), "{}", message),
        }
    }

    #[test]
    fn what_the_csv_crate_writes_is_read_back(
        texts in vec("['=+@-]{0,2}[a£\",;\t\n' ]{0,12}z", 1..20),
        separator in select(&b",;\t"[..]),
        padding in 0..300_000usize,
    ) {
        // The long first row moves the others across the end of the read buffer.
        let texts = [vec!["x".repeat(if padding % 2 == 0 { 262_144 - padding % 200 } else { 1 })], texts].concat();
        let mut writer = csv::WriterBuilder::new().delimiter(separator).terminator(csv::Terminator::CRLF).from_writer(Vec::new());
        writer.write_record(["label", "text"]).unwrap();
        texts.iter().for_each(|text| writer.write_record(["x", &spreadsheet_safe(text)]).unwrap());
        let documents = read(&labelled(), "t.csv", writer.into_inner().unwrap()).unwrap();
        let found: Vec<&str> = documents.iter().map(|document| document.text.as_str()).collect();
        prop_assert!(found == texts.iter().map(|text| text.trim()).collect::<Vec<_>>(), "{:?}", &found[1..]);
    }

    #[test]
    fn a_date_that_parses_is_in_order(text in "([0-9]{1,4}|[0-9]{8}|nov|s|é|[-/.: T]){0,6}") {
        prop_assert!(text.parse::<DateRange>().map_or(true, |range| range.first <= range.last));
    }
}
