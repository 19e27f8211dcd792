//! What the elements within a trial mean.

/// What an open element means, and so what its end tag must undo.
#[derive(Clone, Copy)]
pub(super) enum Element {
    Division,
    Paragraph,
    Note,
    Person(Role),
    Description(Topic),
    Occupation,
    /// A description of which only the printed words are wanted.
    Unwanted,
    Other,
}

/// A named person's part in a trial.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Defendant,
    Victim,
    /// A witness, a judge, an alias, or anyone else of whom only the printed name matters.
    Other,
}

/// What an `rs` can describe with a category and a subcategory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Offence,
    Verdict,
    Sentence,
}

/// The kinds of `interp` that say something about a trial.
#[derive(Clone, Copy)]
pub(super) enum Fact {
    Date,
    Category(Topic),
    Subcategory(Topic),
    Given,
    Surname,
    Gender,
    Age,
    Occupation,
}

impl Fact {
    pub(super) fn named(kind: &str) -> Option<Self> {
        Some(match kind {
            "date" => Self::Date,
            "offenceCategory" => Self::Category(Topic::Offence),
            "offenceSubcategory" => Self::Subcategory(Topic::Offence),
            "verdictCategory" => Self::Category(Topic::Verdict),
            "verdictSubcategory" => Self::Subcategory(Topic::Verdict),
            "punishmentCategory" => Self::Category(Topic::Sentence),
            "punishmentSubcategory" => Self::Subcategory(Topic::Sentence),
            "given" => Self::Given,
            "surname" => Self::Surname,
            "gender" => Self::Gender,
            "age" => Self::Age,
            "occupation" => Self::Occupation,
            _ => return None,
        })
    }
}

/// The kinds of `join` that are kept. Each names other elements by their ids.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum JoinKind {
    /// A defendant, an offence and a verdict.
    Charge,
    /// A defendant and a sentence.
    Sentence,
    /// An offence and a victim.
    Victim,
    /// A person and an occupation.
    Occupation,
}

impl JoinKind {
    pub(super) fn named(result: &str) -> Option<Self> {
        Some(match result {
            "criminalCharge" => Self::Charge,
            "defendantPunishment" => Self::Sentence,
            "offenceVictim" => Self::Victim,
            "persNameOccupation" => Self::Occupation,
            _ => return None,
        })
    }
}
