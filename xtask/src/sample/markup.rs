//! The Proceedings' XML elements.

use oldbailey_corpus::Term;

/// Ids need only be distinct within a trial.
pub(super) fn join(result: &str, targets: &str) -> String {
    format!(r#"<join result="{result}" targets="{targets}"/>"#)
}

pub(super) fn interp(kind: &str, value: &str) -> String {
    format!(r#"<interp type="{kind}" value="{value}"/>"#)
}

/// An offence, verdict or punishment: its tags, then its words.
pub(super) fn described(kind: &str, term: &Term, words: &str) -> String {
    let mut tags = interp(&format!("{kind}Category"), term.category());
    if let Some(subcategory) = term.subcategory() {
        tags += &interp(&format!("{kind}Subcategory"), subcategory);
    }
    format!(r#"<rs id="{kind}" type="{kind}Description">{tags}{words}</rs>"#)
}
