//! An audit's result, as a sentence to quote.

use std::fmt;

use oldbailey_themes::RecallBound;

use super::subject::Subject;
use crate::numbers::{counted, grouped};

/// What an audit has shown. It displays as a paragraph that can be quoted as it stands.
#[derive(Clone, Copy, Debug)]
pub struct AuditStatement<'a> {
    /// What it was drawn from.
    pub subject: &'a Subject,
    /// How many documents that was, and how many of them were unread.
    pub documents: usize,
    /// See [`documents`](Self::documents).
    pub unread: usize,
    /// How many were drawn.
    pub drawn: usize,
    /// How many of those were called relevant.
    pub relevant: usize,
    /// How many of those have no decision, or had one before the draw that has been withdrawn.
    pub unknown: usize,
    /// What that proves.
    pub bound: RecallBound,
    /// How many audits the project has drawn.
    pub audits: usize,
}

impl fmt::Display for AuditStatement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = self.subject.noun();
        write!(
            f,
            "A search of {}{} had found {} relevant. Of a simple random sample of {} from the {} then \
             unread, {} proved relevant",
            counted(self.documents, noun),
            self.subject.aside(),
            grouped(self.bound.found),
            grouped(self.drawn),
            grouped(self.unread),
            grouped(self.relevant),
        )?;
        if self.unknown > 0 {
            write!(
                f,
                "; {} without a decision counted as relevant too",
                grouped(self.unknown)
            )?;
        }
        write!(
            f,
            ". With 95% confidence, the search had therefore missed at most {}, and found at least {}% \
             of all the relevant {noun}s (an exact hypergeometric bound",
            grouped(self.bound.missed),
            self.bound.percent(),
        )?;
        if self.audits > 1 {
            write!(
                f,
                ", which allows for all {} audits that were drawn",
                self.audits
            )?;
        }
        f.write_str(").")?;
        if self.subject.is_invented {
            write!(f, " {}", crate::names::INVENTED)?;
        }
        Ok(())
    }
}
