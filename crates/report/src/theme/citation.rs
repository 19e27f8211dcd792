//! How a document is cited: in a footnote, and in RIS for a reference manager.

use oldbailey_corpus::{Document, Origin, Term, opening_words};
use oldbailey_themes::Find;

use super::terms::{offence_in_words, outcomes};
use crate::words::{capitalised, listed, printable};

const SOURCE: &str = "Old Bailey Proceedings Online";
const TITLE_CHARACTERS: usize = 80;

/// A footnote for a document. That of a trial has the form which the Old Bailey Proceedings Online
/// asks for, and that of a user's own is made of its `author`, `title`, date and link.
pub fn footnote(document: &Document) -> String {
    let days = document.date.as_ref().and_then(|date| date.days());
    let Some(days) = days.filter(|_| document.origin.is_old_bailey()) else {
        let date = document.date.as_ref().map(ToString::to_string);
        let parts = [
            column(document, "author"),
            Some(title(document)),
            date,
            document.link.clone(),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        return on_one_line(&format!("{} ({}).", parts.join(", "), document.id));
    };
    let source = if document.invented {
        "Invented sample, not a real source".to_owned()
    } else {
        format!(
            "{SOURCE} (www.oldbaileyonline.org, version {})",
            release(document)
        )
    };
    let (month, title, record) = (
        days.first.strftime("%B %Y"),
        title(document),
        record(document),
    );
    on_one_line(&match document.origin {
        Origin::Account => format!("{source}, {title}, {month} ({record})."),
        _ => format!("{source}, {month}, {title} ({record})."),
    })
}

/// The id by which the web site knows it, which two trials may share.
fn record(document: &Document) -> &str {
    let link = document
        .link
        .as_deref()
        .and_then(|link| link.rsplit_once('/'));
    link.map_or(&document.id, |(_, record)| record)
}

/// Release 9 comes as a file for each trial, named after it, and the download as a file for each sessions.
fn release(document: &Document) -> &'static str {
    let is_own_file = document
        .file
        .as_ref()
        .is_some_and(|file| file.contains(record(document)));
    if is_own_file && document.origin == Origin::Trial {
        "9.0"
    } else {
        "7.2"
    }
}

fn title(document: &Document) -> String {
    if document.origin == Origin::Account {
        return "Ordinary of Newgate's Account".to_owned();
    }
    let Some(case) = &document.case else {
        let opening = || format!("“{}”", opening_words(&document.text, TITLE_CHARACTERS));
        return column(document, "title").unwrap_or_else(opening);
    };
    let mut names: Vec<String> = case.defendants.iter().map(|it| it.name.clone()).collect();
    names.retain(|name| !name.is_empty());
    if names.is_empty() {
        return "trial of an unnamed defendant".to_owned();
    }
    format!("trial of {}", listed(&names))
}

fn column(document: &Document, name: &str) -> Option<String> {
    let cell = document
        .fields
        .iter()
        .find(|it| it.name.eq_ignore_ascii_case(name))?;
    Some(cell.value.clone())
}

/// A line break in a value would start a field of its own.
fn on_one_line(text: &str) -> String {
    oldbailey_corpus::on_one_line(&printable(text))
}

/// One reference in RIS. Zotero makes a case of a trial, with its quotations and note as notes.
pub(super) fn ris(find: &Find) -> String {
    let mut reference = String::new();
    let mut add = |tag: &str, value: &str| {
        let value = on_one_line(value);
        if !value.is_empty() || tag == "ER" {
            reference += &format!("{tag}  - {value}\r\n");
        }
    };
    let document = &find.document;
    add(
        "TY",
        if document.case.is_some() {
            "CASE"
        } else {
            "GEN"
        },
    );
    add("ID", &document.id);
    add("TI", &capitalised(&title(document)));
    add("AU", &column(document, "author").unwrap_or_default());
    if let Some(date) = &document.date {
        let days = date.days().filter(|it| it.first.year() == it.last.year());
        add(
            "PY",
            &days.map_or_else(|| date.to_string(), |it| it.first.year().to_string()),
        );
        if days.is_some() {
            add("DA", &date.to_string().replace('-', "/"));
        }
    }
    if let Some(case) = &document.case {
        add("PB", "Old Bailey");
        add("SV", record(document));
        for offence in case.offences.iter().map(Term::as_str) {
            add("KW", &offence_in_words(offence));
        }
        add("AB", &capitalised(&outcomes(case).join(". ")));
    }
    if document.origin.is_old_bailey() && !document.invented {
        add("DB", SOURCE);
    }
    // An invented trial's link leads nowhere, or else to a real trial.
    let link = document.link.as_deref().filter(|_| !document.invented);
    add("UR", link.unwrap_or_default());
    for quotation in &find.quotations {
        add("N1", &format!("“{quotation}”"));
    }
    add("N1", &find.note);
    add("N1", &footnote(document));
    add("ER", "");
    reference + "\r\n"
}
