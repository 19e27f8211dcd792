//! The Ordinary's Accounts.

use std::path::Path;

use oldbailey_corpus::{DocumentReader, Origin};

use crate::support::{Folder, brief, ids, paper, trials, zip};

const ACCOUNT: &[u8] = b"<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>
<TEI.2><div0 type=\"ordinarysAccount\" id=\"OA17050310\"><interp type=\"date\" value=\"17050310\"/>
<p><persName>Job Reed</persName> owed \xa35.</p><p>He wept.</p></div0></TEI.2>";

const TRIAL_READ: &str = "t1||A kettle.";
const ACCOUNT_READ: &str = "OA17050310||Job Reed owed £5.\nHe wept.";

/// The corpus unpacked in `corpus`, and zipped in `corpus.zip`.
fn corpus() -> Folder {
    let trial = paper(&[("t1", "17050228", "A kettle.")]);
    let members = [
        ("corpus/ordinarysAccounts/OA17050310.xml", ACCOUNT),
        ("corpus/sessionsPapers/17050228.xml", trial.as_bytes()),
    ];
    let folder = Folder::new();
    for (name, contents) in members {
        folder.add(name, contents);
    }
    folder.add("corpus.zip", zip(&members));
    folder
}

fn read(reader: &DocumentReader, path: &Path) -> Vec<String> {
    brief(&reader.read(&[path]).unwrap().documents)
}

#[test]
fn accounts_beside_the_papers_are_read_when_asked_for() {
    let folder = corpus();
    let asking = DocumentReader {
        accounts: true,
        ..DocumentReader::default()
    };
    for name in ["corpus", "corpus.zip"] {
        let path = folder.path().join(name);
        assert_eq!(read(&DocumentReader::default(), &path), [TRIAL_READ]);
        assert_eq!(read(&asking, &path), [TRIAL_READ, ACCOUNT_READ]);
    }
}

#[test]
fn naming_an_account_or_its_folder_is_asking() {
    let folder = corpus();
    let accounts = folder.path().join("corpus/ordinarysAccounts");
    folder.add("corpus/ordinarysAccounts/licence.txt", "Free to read.");
    let reader = DocumentReader::default();
    assert_eq!(read(&reader, &accounts), [ACCOUNT_READ]);

    let collection = reader.read(&[accounts.join("OA17050310.xml")]).unwrap();
    let account = &collection.documents[0];
    assert_eq!(account.origin, Origin::Account);
    assert_eq!(account.date.as_ref().unwrap().to_string(), "1705-03-10");
    assert!(
        account
            .link
            .as_ref()
            .unwrap()
            .ends_with("/record/OA17050310")
    );
}

#[test]
fn accounts_are_neither_trials_nor_examples() {
    let folder = corpus();
    let corpus = folder.path().join("corpus");
    assert_eq!(
        ids(&trials(&[&corpus, &corpus.join("ordinarysAccounts")])),
        ["t1"]
    );
    let learning = DocumentReader {
        accounts: true,
        label: Some("offence".into()),
        ..DocumentReader::default()
    };
    assert_eq!(read(&learning, &corpus), [TRIAL_READ]);
}
