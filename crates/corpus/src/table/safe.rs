//! Keeps text from becoming a formula in a spreadsheet, in a way that reading undoes.

use std::borrow::Cow;

/// Apostrophes already there count too, or `'=` could not be told from a guarded `=`.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'')
        .starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// `text` as it should go into a CSV cell: with an apostrophe before a leading `=`, `+`, `-`, `@`,
/// tab or carriage return. [`Table`](crate::Table) takes that apostrophe off again.
///
/// ```
/// use oldbailey_corpus::spreadsheet_safe;
/// assert_eq!(spreadsheet_safe("=1+1"), "'=1+1");
/// assert_eq!(spreadsheet_safe("'Tis"), "'Tis");
/// ```
pub fn spreadsheet_safe(text: &str) -> Cow<'_, str> {
    if needs_guard(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

pub(super) fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| needs_guard(text))
        .unwrap_or(cell)
}
