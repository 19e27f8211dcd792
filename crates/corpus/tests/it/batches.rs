//! Reading in batches, and ids that stay the same however the papers are read.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use oldbailey_corpus::{Document, DocumentReader, Error, Progress, TrialReader, decade_of};

use crate::support::{Folder, brief, paper, zip};

/// A paper that starts with its own date, as the real ones do.
fn dated_paper(date: &str, trials: &[(&str, &str, &str)]) -> String {
    let start = format!(r#"<TEI.2><div0><interp type="date" value="{date}"/>"#);
    let paper = paper(trials).replace("<TEI.2>", &start);
    paper.replace("</TEI.2>", "</div0></TEI.2>")
}

/// A paper for each of 60 years, with 50 trials each.
fn many_papers() -> Folder {
    let folder = Folder::new();
    for year in 1700..1760 {
        let date = format!("{year}0115");
        let ids: Vec<String> = (1..=50).map(|number| format!("t{date}-{number}")).collect();
        let trials: Vec<_> = ids.iter().map(|id| (&**id, &*date, "A kettle.")).collect();
        folder.add(&format!("{date}.xml"), dated_paper(&date, &trials));
    }
    folder
}

/// Reads on one thread, so that a batch has the same few papers on any machine.
fn in_batches(reader: &DocumentReader, path: &Path, mut take: impl FnMut(Vec<Document>) + Send) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    pool.unwrap().install(|| {
        let inputs = reader.open(&[path]).unwrap();
        let rest = inputs.read_in_batches(|batch| {
            take(batch);
            Ok::<(), Error>(())
        });
        assert_eq!(rest.unwrap().documents, []);
    });
}

#[track_caller]
fn read_both_ways(reader: &DocumentReader, path: &Path) -> Vec<Document> {
    let mut documents = Vec::new();
    in_batches(reader, path, |batch| documents.extend(batch));
    assert!(documents == reader.read(&[path]).unwrap().documents);
    documents
}

#[test]
fn the_first_batch_comes_before_the_last_paper_is_read() {
    let folder = many_papers();
    let papers_read = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&papers_read);
    let reader = DocumentReader {
        progress: Progress::new(move |read, _| counter.store(read, Relaxed)),
        ..DocumentReader::default()
    };
    let mut read_by_then = Vec::new();
    in_batches(&reader, folder.path(), |_| {
        read_by_then.push(papers_read.load(Relaxed))
    });
    assert!(read_by_then[0] < 60, "{read_by_then:?}");
}

#[test]
fn batches_have_the_order_and_ids_of_one_reading_however_odd_the_papers() {
    let folder = many_papers();
    let reader = DocumentReader::default();
    assert_eq!(read_both_ways(&reader, folder.path()).len(), 3000);

    let copy = [("t17000115-1", "17000115", "A kettle.")];
    let namesake = [("t17000115-2", "17400115", "A spoon.")];
    let misdated = [("a", "16990115", "Early."), ("b", "17990115", "Late.")];
    folder.add("17400115a.xml", dated_paper("17400115", &namesake));
    folder.add("17500115a.xml", dated_paper("17500115", &misdated));
    assert_eq!(read_both_ways(&reader, folder.path()).len(), 3003);

    folder.add("copy.xml", dated_paper("17000115", &copy));
    folder.add("undated.xml", paper(&[("c", "16800115", "First.")]));
    let documents = read_both_ways(&reader, folder.path());
    assert_eq!((documents.len(), &*documents[0].id), (3004, "c"));
}

#[test]
fn a_table_comes_as_a_batch_too() {
    let folder = Folder::new();
    let table = folder.add("letters.csv", "id,text\na,Send coal\na,Send coal\n");
    let documents = read_both_ways(&DocumentReader::default(), &table);
    assert_eq!(brief(&documents), ["a||Send coal"]);
}

#[test]
fn an_id_depends_on_neither_the_dates_nor_what_is_hidden() {
    let folder = many_papers();
    let namesakes = [
        ("t17000115-1", "17600115", "<persName>Ann</persName> ran."),
        ("t17000115-1", "17600115", "Ann ran."),
        ("t17000115-1", "17600115", "<persName>Job</persName> ran."),
    ];
    folder.add("17600115.xml", dated_paper("17600115", &namesakes));
    let mut reader = DocumentReader::default();
    reader.dates.decades = vec![1760];
    reader.hide.names = true;
    let expected = ["t17000115-1~2||ran.", "t17000115-1~3||ran."];
    assert_eq!(brief(&read_both_ways(&reader, folder.path())), expected);
    let stream = reader.stream(&[folder.path()]).unwrap();
    assert_eq!(
        brief(&stream.map(Result::unwrap).collect::<Vec<_>>()),
        expected
    );
}

#[test]
fn papers_name_the_files_that_hold_them() {
    let folder = Folder::new();
    let xml = paper(&[("t1", "18350105", "A kettle.")]);
    let loose = folder.add("a.xml", &xml);
    let zipped = folder.add("b.zip", zip(&[("1.xml", &xml), ("2.xml", &xml)]));
    let files = || {
        let inputs = DocumentReader::default()
            .open(&[folder.path(), &loose])
            .unwrap();
        let files = inputs.iter().next().unwrap().paper_files()?;
        Some(files.into_iter().map(Path::to_owned).collect::<Vec<_>>())
    };
    assert_eq!(files(), Some(vec![loose.clone(), zipped]));
    folder.add("c.zip", "damaged");
    assert_eq!(files(), None);
}

#[test]
fn decades_have_the_trials_that_a_whole_reading_gives() {
    let folder = Folder::new();
    for year in 1780..1830 {
        let date = format!("{year}0105");
        let trials = [(&*format!("t{year}"), &*date, "one"), ("t", &date, &date)];
        folder.add(&format!("{year}.xml"), dated_paper(&date, &trials));
    }
    // A late paper with an early trial, and one that can't be skimmed.
    folder.add(
        "1831.xml",
        dated_paper("18310105", &[("stray", "17850105", "two")]),
    );
    folder.add("1832.xml", paper(&[("a&amp;b", "17950105", "three")]));

    for decades in [vec![], vec![1790, 1820]] {
        let mut reader = TrialReader::default();
        reader.dates.decades = decades;
        let mut whole = reader.read(&[folder.path()]).unwrap().trials;
        whole.sort_by_key(|trial| decade_of(trial.date));
        let wanted = whole.chunk_by(|a, b| decade_of(a.date) == decade_of(b.date));
        let read = reader.decades(&[folder.path()]).unwrap();
        let read: Vec<_> = read.map(|decade| decade.unwrap().trials).collect();
        assert_eq!(read, Vec::from_iter(wanted));
    }
}

#[test]
fn texts_are_the_same_whether_they_are_held_or_read_again() {
    let folder = Folder::new();
    let table = [folder.add("a.csv", "id,text\na,gin\nb,rum\na,gin\nc,ale\n")];
    let read = |most_bytes| {
        let inputs = DocumentReader::default().open(&table).unwrap();
        inputs.read_apart(most_bytes).unwrap()
    };
    for most_bytes in [0, 5, 100] {
        let (read, texts) = read(most_bytes);
        assert_eq!(read.documents.len(), 3);
        assert_eq!(
            Vec::from_iter(texts.map(Result::unwrap)),
            ["gin", "rum", "ale"]
        );
    }

    let letters = [folder.path().join("letters")];
    let write = |text| (0..2000).for_each(|it| _ = folder.add(&format!("letters/{it}.txt"), text));
    write("gin");
    let inputs = DocumentReader::default().open(&letters).unwrap();
    let (_, mut texts) = inputs.read_apart(0).unwrap();
    write("rum");
    assert!(texts.any(|text| matches!(text, Err(Error::Changed))));
}
