//! The benchmark's inputs, cut from the corpus and written into the current folder.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use oldbailey_corpus::{Trial, TrialReader};
use serde_json::json;
use zip::write::SimpleFileOptions;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Set {
    Models,
    Commands,
    Scale,
    Year,
    TenfoldPapers,
}

/// A label and a text.
pub(super) type Labelled<'a> = (&'a str, &'a str);

pub(super) fn by_category(trials: &[Trial]) -> Vec<Labelled<'_>> {
    trials
        .iter()
        .filter_map(|it| Some((*it.categories().first()?, it.text.as_str())))
        .collect()
}

pub(crate) fn write(set: Set, corpus: &Path) -> Result<()> {
    let read = || TrialReader::default().read(&[corpus]).map(|it| it.trials);
    match set {
        Set::Year => copy_papers(corpus, "1825", 1, "year"),
        Set::TenfoldPapers => copy_papers(corpus, "", 10, "tenfold-papers"),
        Set::Models => for_models(by_category(&read()?)),
        Set::Commands => {
            let trials = read()?;
            copy_papers(corpus, "1745", 1, "small-papers")?;
            zip_papers(corpus)?;
            let from = |year| trials.partition_point(|trial| trial.date.year() < year);
            let forties = by_category(&trials[from(1840)..from(1850)]);
            every_format("small", &forties[..forties.len().min(200)])?;
            every_format("large", &forties)?;
            unusual_shapes(&by_category(&trials[from(1840)..]))
        }
        Set::Scale => {
            let trials = read()?;
            let rows = by_category(&trials);
            table("once.csv", b',', rows.iter().copied())?;
            let copies =
                (0..10).flat_map(|copy| rows.iter().map(move |it| (it.0, respelled(it.1, copy))));
            table("tenfold.csv", b',', copies)
        }
    }
}

fn table(
    name: &str,
    delimiter: u8,
    rows: impl Iterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
) -> Result<()> {
    let mut file = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .from_path(name)?;
    file.write_record(["id", "label", "text"])?;
    for ((label, text), id) in rows.zip(1..) {
        file.write_record([&id.to_string(), label.as_ref(), text.as_ref()])?;
    }
    Ok(file.flush()?)
}

fn for_models(mut rows: Vec<Labelled<'_>>) -> Result<()> {
    fastrand::Rng::with_seed(0).shuffle(&mut rows);
    let (train, unseen) = rows.split_at(rows.len().min(100_000));
    table("train.csv", b',', train.iter().copied())?;
    table(
        "test.csv",
        b',',
        unseen.iter().chain(train).take(train.len()).copied(),
    )?;
    table("unseen.csv", b',', unseen.iter().map(|row| (row.0, "")))?;
    for_fasttext("train.txt", train)?;
    for_fasttext("unseen.txt", unseen)
}

/// fastText splits at white space only, so it is given the words that the others find.
fn for_fasttext(name: &str, rows: &[Labelled<'_>]) -> Result<()> {
    let mut file = BufWriter::new(File::create(name)?);
    for (label, text) in rows {
        writeln!(
            file,
            "__label__{label} {}",
            text.to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), " ")
        )?;
    }
    Ok(file.flush()?)
}

/// Puts the papers whose names start with `year` in a new folder. Each further copy has ids of its own.
fn copy_papers(corpus: &Path, year: &str, copies: usize, folder: &str) -> Result<()> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(corpus)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.starts_with(year) || !name.ends_with(".xml") {
            continue;
        }
        let xml = fs::read_to_string(corpus.join(&name))?;
        fs::write(Path::new(folder).join(&name), &xml)?;
        for copy in 1..copies {
            let start = r#"type="trialAccount" id=""#;
            let renamed = xml.replace(start, &format!("{start}{copy}"));
            fs::write(
                Path::new(folder).join(name.replace('.', &format!("-{copy}."))),
                renamed,
            )?;
        }
    }
    Ok(())
}

fn zip_papers(corpus: &Path) -> Result<()> {
    let mut zip = zip::ZipWriter::new(BufWriter::new(File::create("corpus.zip")?));
    for entry in fs::read_dir(corpus)? {
        let entry = entry?;
        let (name, bytes) = (
            entry.file_name().to_string_lossy().into_owned(),
            fs::read(entry.path())?,
        );
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_level(Some(3)),
        )?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.flush()?)
}

fn every_format(name: &str, rows: &[Labelled<'_>]) -> Result<()> {
    const LONGEST_CELL: usize = 32_767;
    table(&format!("{name}.csv"), b',', rows.iter().copied())?;
    table(&format!("{name}.tsv"), b'\t', rows.iter().copied())?;
    let lines: Vec<_> = rows
        .iter()
        .map(|it| json!({ "text": it.1 }).to_string())
        .collect();
    fs::write(format!("{name}.jsonl"), lines.join("\n"))?;
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let texts = rows
        .iter()
        .map(|it| &it.1[..it.1.floor_char_boundary(LONGEST_CELL)]);
    workbook
        .add_worksheet()
        .write_column(0, 0, ["text"].into_iter().chain(texts))?;
    Ok(workbook.save(format!("{name}.xlsx"))?)
}

fn unusual_shapes(rows: &[Labelled<'_>]) -> Result<()> {
    let snippets = || {
        let lines = rows
            .iter()
            .flat_map(|&(label, text)| text.lines().map(move |line| (label, line)));
        lines.map(|(label, line)| (label, &line[..line.floor_char_boundary(120)]))
    };
    table("short.csv", b',', snippets().take(500_000))?;
    let joined = |part: &[Labelled<'_>]| part.iter().map(|it| it.1).collect::<Vec<_>>().join("\n");
    table(
        "long.csv",
        b',',
        ["even", "odd"]
            .into_iter()
            .cycle()
            .zip(rows.chunks(1000).take(20).map(joined)),
    )?;
    let runs = rows
        .iter()
        .take(20_000)
        .enumerate()
        .map(|(at, row)| (format!("run {}", at / 40), row.1));
    table("labels500.csv", b',', runs)?;
    for ((label, text), number) in snippets().zip(0..200_000) {
        let folder = Path::new("files").join(label);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(format!("{number}.txt")), text)?;
    }
    Ok(())
}

/// Each copy after the first spells its longest words its own way, so the vocabulary keeps growing.
fn respelled(text: &str, copy: u8) -> String {
    let mut new = String::with_capacity(text.len() + 64);
    for word in text.split_inclusive(' ') {
        if copy > 0 && word.len() > 10 {
            new.push((b'a' + copy).into());
        }
        new.push_str(word);
    }
    new
}
