//! One trial from the Proceedings.

use jiff::civil::Date;

use crate::text::keep_distinct;
use crate::{Case, Charge, Hide, Offence, Person, Sentence, Span, Verdict};

pub(crate) const RECORDS_ADDRESS: &str = "https://www.oldbaileyonline.org/record/";

/// One trial from the Proceedings.
///
/// A reader that [skips details](crate::TrialReader::skip_details) leaves out its spans, charges,
/// victims and occupations. One that reads [offences only](crate::TrialReader::offences_only) leaves
/// out more.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trial {
    /// Unique among the trials read together: [`record`](Self::record), with `~2`, `~3` and so on
    /// after it where different trials share one.
    pub id: String,
    /// The id as the file gives it.
    pub record: String,
    /// The name of the file that it was read from, without its folders.
    pub file: String,
    /// The first day of the sessions.
    pub date: Date,
    /// The printed words: one space between words, and one `\n` between paragraphs.
    pub text: String,
    /// Where the charge and the names are in the text, in order of their starts. A trial that was
    /// read with anything hidden has none.
    pub spans: Vec<Span>,
    /// The byte offsets in [`text`](Self::text), rising, at which hidden words were left out.
    pub gaps: Vec<usize>,
    /// Distinct offences in the order charged, such as `theft/simpleLarceny`.
    pub offences: Vec<Offence>,
    /// Distinct verdicts, such as `guilty` or `guilty/pleadedGuilty`.
    pub verdicts: Vec<Verdict>,
    /// Distinct sentences, such as `transport` or `corporal/whipping`.
    pub sentences: Vec<Sentence>,
    /// The people on trial.
    pub defendants: Vec<Person>,
    /// The people who were wronged.
    pub victims: Vec<Person>,
    /// Which defendant had which verdict on which offence.
    pub charges: Vec<Charge>,
    /// Whether its file declares it to be made up, as the sample corpus does.
    pub invented: bool,
}

impl Trial {
    /// The trial's page on the Old Bailey Proceedings Online.
    pub fn link(&self) -> String {
        format!("{RECORDS_ADDRESS}{}", self.record)
    }

    /// Leaves these parts out of its text. That uses up its spans, so it can be done only once.
    pub fn hide(&mut self, hide: Hide) {
        if !hide.is_nothing() {
            let spans = std::mem::take(&mut self.spans);
            let visible = hide.visible(&self.text, &spans);
            self.text = visible.text;
            self.gaps = visible.gaps;
        }
    }

    /// Its first words in at most `width` characters, for quoting, with `[…]` for hidden words.
    pub fn opening(&self, width: usize) -> String {
        let mut marked = String::new();
        let mut rest = 0;
        for &gap in &self.gaps {
            // A caller may have changed the text since it was read.
            let Some(words) = self.text.get(rest..gap) else {
                break;
            };
            marked.push_str(words);
            marked.push_str(" […] ");
            rest = gap;
        }
        marked.push_str(&self.text[rest..]);
        crate::opening_words(&marked, width)
    }

    /// A copy of its offences, verdicts, sentences, people and charges.
    pub fn case(&self) -> Case {
        Case {
            offences: self.offences.clone(),
            verdicts: self.verdicts.clone(),
            sentences: self.sentences.clone(),
            defendants: self.defendants.clone(),
            victims: self.victims.clone(),
            charges: self.charges.clone(),
        }
    }

    /// The distinct categories of its offences, such as `theft`.
    pub fn categories(&self) -> Vec<&str> {
        let mut categories = self.offences.iter().map(Offence::category).collect();
        keep_distinct(&mut categories);
        categories
    }

    /// Whether it has this offence, or any offence in this category.
    pub fn has_offence(&self, name: &str) -> bool {
        self.offences.iter().any(|it| it.falls_under(name))
    }

    /// Whether it has this verdict, or any verdict in this category.
    pub fn has_verdict(&self, name: &str) -> bool {
        self.verdicts.iter().any(|it| it.falls_under(name))
    }
}
