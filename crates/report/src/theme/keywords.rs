//! The finds' keywords as a table.

use oldbailey_themes::{KeywordSource, Keywords};

use super::subject::Subject;
use crate::numbers::counted;
use crate::rows::Sheet;

/// A list of keywords, to be shown.
#[derive(Clone, Copy, Debug)]
pub struct KeywordsReport<'a> {
    /// The list.
    pub keywords: &'a Keywords,
    /// The documents.
    pub subject: &'a Subject,
}

impl<'a> KeywordsReport<'a> {
    /// The last two are the same in every row, so that a row has all that its statistics come from.
    pub const COLUMNS: [&'static str; 8] = [
        "words",
        "finds",
        "in_finds",
        "in_others",
        "log_likelihood",
        "log_ratio",
        "words_in_finds",
        "words_in_others",
    ];

    /// A row for each keyword.
    pub fn sheet(self) -> Sheet<'a> {
        let mut sheet = Sheet::new(&Self::COLUMNS);
        for keyword in &self.keywords.keywords {
            sheet.rows.push(vec![
                (&keyword.words).into(),
                keyword.finds.into(),
                keyword.in_finds.into(),
                keyword.in_others.into(),
                keyword.log_likelihood.into(),
                keyword.log_ratio.into(),
                self.keywords.words_in_finds.into(),
                self.keywords.words_in_others.into(),
            ]);
        }
        sheet
    }

    /// What was compared with what.
    pub fn caption(self) -> String {
        let Self { keywords, subject } = self;
        let part = match keywords.source {
            KeywordSource::WholeTexts => "",
            KeywordSource::Passages => "the marked passages of ",
        };
        let mut caption = format!(
            "{} in {part}{}, against {} in {}{}.",
            counted(keywords.words_in_finds, "word"),
            counted(keywords.finds, "find"),
            counted(keywords.words_in_others, "word"),
            counted(keywords.others, &format!("other {}", subject.noun())),
            subject.aside(),
        );
        if keywords.keywords.is_empty() {
            caption += " No word stands out yet; that takes a few more finds.";
        }
        caption
    }
}
