//! Two readers' disagreements as a table.

use oldbailey_themes::{Comparison, opening};

use crate::rows::Sheet;

/// A comparison, to be shown.
#[derive(Clone, Copy, Debug)]
pub struct ComparisonReport<'a>(pub &'a Comparison);

impl<'a> ComparisonReport<'a> {
    /// `first` and `second` are the two readers' answers, and `quotation` is from the one who said yes.
    pub const COLUMNS: [&'static str; 9] = [
        "id",
        "first",
        "second",
        "quotation",
        "first_note",
        "second_note",
        "date",
        "link",
        "opening",
    ];

    /// A row for each disagreement.
    pub fn sheet(self) -> Sheet<'a> {
        let mut sheet = Sheet::new(&Self::COLUMNS);
        for disputed in &self.0.disputed {
            let (answers, find) = if disputed.is_firsts_find {
                (["yes", "no"], &disputed.first)
            } else {
                (["no", "yes"], &disputed.second)
            };
            let document = &find.document;
            sheet.rows.push(vec![
                (&document.id).into(),
                answers[0].into(),
                answers[1].into(),
                find.quotations.join("\n").into(),
                (&disputed.first.note).into(),
                (&disputed.second.note).into(),
                document.date.as_ref().map(ToString::to_string).into(),
                document.link.as_ref().into(),
                opening(&document.text).into(),
            ]);
        }
        sheet
    }
}
