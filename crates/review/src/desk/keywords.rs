//! The words that set the finds apart.

use oldbailey_report::theme::KeywordsReport;
use oldbailey_themes::KeywordSource;
use serde::{Deserialize, Serialize};

use super::Desk;
use super::shown_sheet::ShownSheet;
use crate::error::Error;
use crate::session::Scope;

const MOST_KEYWORDS: usize = 100;

#[derive(Deserialize)]
pub(crate) struct KeywordsRequest {
    passages: bool,
}

#[derive(Serialize)]
pub(crate) struct ShownKeywords {
    caption: String,
    #[serde(flatten)]
    sheet: ShownSheet,
}

impl Desk {
    pub(crate) fn keywords(
        &self,
        scope: &Scope,
        request: KeywordsRequest,
    ) -> Result<ShownKeywords, Error> {
        let source = if request.passages {
            KeywordSource::Passages
        } else {
            KeywordSource::WholeTexts
        };
        let among = scope.positions.iter().copied();
        let mut keywords = self
            .ranker
            .keywords(&self.judgements(scope)?, source, among)?;
        keywords.keywords.truncate(MOST_KEYWORDS);
        let report = KeywordsReport {
            keywords: &keywords,
            subject: &scope.subject,
        };
        Ok(ShownKeywords {
            caption: report.caption(),
            sheet: ShownSheet::of(&report.sheet()),
        })
    }
}
