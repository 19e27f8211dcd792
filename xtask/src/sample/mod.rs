//! The invented sample corpus: three decades of sessions papers from a seeded generator.

mod markup;
mod offences;
mod phrases;
mod random;
mod trial;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

const SEED: u64 = 1674;

/// The later 1830s get the most trials, to stand in for the period of Turkel's experiments.
const SESSIONS: [Session; 18] = [
    Session::new(1820_0412, 80),
    Session::new(1822_0911, 70),
    Session::new(1824_0218, 70),
    Session::new(1826_0622, 70),
    Session::new(1828_0110, 70),
    Session::new(1829_1029, 70),
    Session::new(1831_0407, 50),
    Session::new(1833_0905, 50),
    Session::new(1834_1124, 100),
    Session::new(1835_0706, 100),
    Session::new(1836_0229, 100),
    Session::new(1837_1023, 100),
    Session::new(1838_0514, 100),
    Session::new(1839_1216, 90),
    Session::new(1841_0301, 100),
    Session::new(1843_0821, 100),
    Session::new(1846_0105, 90),
    Session::new(1849_0611, 90),
];

struct Session {
    /// Its first day, as `YYYYMMDD`.
    date: u32,
    trials: usize,
}

impl Session {
    const fn new(date: u32, trials: usize) -> Self {
        Self { date, trials }
    }

    fn paper(&self, rng: &mut Rng) -> String {
        let date = self.date;
        let mut trials = String::new();
        for number in 1..=self.trials {
            trials += &trial::write(rng, date, number);
        }
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented by `cargo xtask sample`. None of these people or trials existed. -->
<TEI.2><text><body>
<div0 type="sessionsPaper" id="{date}">
<interp type="collection" value="INVENTED"/>
<div1 type="frontMatter" id="f{date}"><p>INVENTED PROCEEDINGS, FOR TESTS AND FIRST STEPS.</p></div1>
{trials}</div0>
</body></text></TEI.2>
"#
        )
    }
}

/// Each paper's file name and contents.
fn papers() -> BTreeMap<String, String> {
    let mut rng = Rng::with_seed(SEED);
    let mut papers = BTreeMap::new();
    for session in &SESSIONS {
        papers.insert(format!("{}.xml", session.date), session.paper(&mut rng));
    }
    papers
}

/// The papers that `folder` holds now.
fn papers_in(folder: &Path) -> Result<BTreeMap<String, String>> {
    let mut papers = BTreeMap::new();
    let entries = fs::read_dir(folder);
    for entry in entries.with_context(|| format!("cannot list {}", folder.display()))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.ends_with(".xml") {
            papers.insert(name, fs::read_to_string(entry.path())?);
        }
    }
    Ok(papers)
}

pub(crate) fn write(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    for name in papers_in(folder)?.keys() {
        fs::remove_file(folder.join(name))?;
    }
    for (name, xml) in papers() {
        fs::write(folder.join(name), xml)?;
    }
    println!("wrote {} papers to {}", SESSIONS.len(), folder.display());
    Ok(())
}

pub(crate) fn check(folder: &Path) -> Result<()> {
    let is_current = papers_in(folder)? == papers();
    ensure!(
        is_current,
        "{} is not what the generator gives; run `cargo xtask sample`",
        folder.display()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_committed_sample_is_what_the_generator_gives() {
        check(&crate::folders::sample_folder()).unwrap();
    }

    #[test]
    fn the_sample_stays_small() {
        assert!(papers().values().map(String::len).sum::<usize>() <= 3_000_000);
    }

    #[test]
    fn a_changed_paper_fails_the_check_until_it_is_written_again() {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path()).unwrap();
        fs::write(folder.path().join("18200412.xml"), "changed").unwrap();
        assert!(check(folder.path()).is_err());
        write(folder.path()).unwrap();
        check(folder.path()).unwrap();
    }
}
