//! Follows a paper's elements, and sends each to the trial that holds it.

use quick_xml::events::BytesStart;

use super::draft::Draft;
use super::element::{Element, Role};
use super::parsed::{Options, Parsed};
use super::tag::{has_type, open_in_trial, value};
use crate::prose::Prose;
use crate::{Problem, Trial, limits};

const ROOTS: [&str; 7] = ["TEI.2", "TEI", "teiCorpus", "text", "body", "div0", "div1"];

#[derive(Default)]
pub(super) struct Paper {
    options: Options,
    has_root: bool,
    invented: bool,
    open: Vec<Element>,
    /// The open divisions. Only the innermost takes text, and only if it is a trial or an account.
    divisions: Vec<Option<Draft>>,
    started: usize,
    finished: Vec<Parsed>,
    /// The last trial's text buffer.
    spare: Prose,
}

impl Paper {
    pub(super) fn new(options: Options) -> Self {
        Self {
            options,
            ..Self::default()
        }
    }

    pub(super) fn has_root(&self) -> bool {
        self.has_root
    }

    pub(super) fn is_closed(&self) -> bool {
        self.open.is_empty()
    }

    /// The trials in the order in which they start. A nested one finishes before its parent.
    pub(super) fn into_trials(mut self) -> Vec<Parsed> {
        self.finished.sort_by_key(|parsed| parsed.place);
        self.finished
    }

    /// Whether `xml` starts with one of the common tags that would mean nothing here.
    pub(super) fn is_needless(&self, xml: &[u8]) -> bool {
        (xml.starts_with(b"<interp ") && self.ignores_facts())
            || (xml.starts_with(b"<join ") && !self.options.details)
    }

    /// Most `interp` elements describe witnesses, of whom only the printed name is kept.
    fn ignores_facts(&self) -> bool {
        matches!(
            self.open.last(),
            Some(Element::Person(Role::Other) | Element::Unwanted)
        )
    }

    pub(super) fn open(&mut self, tag: &BytesStart) -> Result<(), Problem> {
        let name = tag.name().0;
        if self.open.is_empty() {
            if !ROOTS.contains(&name) {
                return Err(Problem::NotAPaper(name.to_owned()));
            }
            self.has_root = true;
        } else if self.open.len() == limits::NESTING {
            return Err(Problem::TooDeep);
        }

        let ignores_facts = self.ignores_facts();
        let element = match (name, self.divisions.last_mut()) {
            ("interp", _) if ignores_facts => Element::Other,
            ("div1", _) => self.open_division(tag)?,
            ("div0", _) if self.options.accounts && has_type(tag, "ordinarysAccount")? => {
                self.open_draft(tag, true)?
            }
            (_, Some(Some(draft))) => open_in_trial(draft, tag)?,
            ("interp", None) => {
                self.invented |= has_type(tag, "collection")? && value(tag, "value")? == "INVENTED";
                Element::Other
            }
            _ => Element::Other,
        };
        self.open.push(element);
        Ok(())
    }

    pub(super) fn close(&mut self) -> Result<(), Problem> {
        match (self.open.pop(), self.divisions.last_mut()) {
            (Some(Element::Division), _) => {
                if let Some(Some(draft)) = self.divisions.pop() {
                    self.finished.push(draft.finish(&mut self.spare)?);
                }
            }
            (Some(element), Some(Some(draft))) => draft.close(element),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn text(&mut self, text: &str) -> Result<(), Problem> {
        if self.is_closed() && !text.trim().is_empty() {
            return Err(Problem::NotXml);
        }
        self.text_within(text);
        Ok(())
    }

    /// The same, for text that is known to be within an element.
    pub(super) fn text_within(&mut self, text: &str) {
        if let Some(Some(draft)) = self.divisions.last_mut() {
            draft.text(text);
        }
    }

    fn open_division(&mut self, tag: &BytesStart) -> Result<Element, Problem> {
        if let Some(Some(outer)) = self.divisions.last_mut() {
            outer.end_paragraph();
        }
        if value(tag, "type")?.eq_ignore_ascii_case("trialAccount") {
            return self.open_draft(tag, false);
        }
        self.divisions.push(None);
        Ok(Element::Division)
    }

    fn open_draft(&mut self, tag: &BytesStart, is_account: bool) -> Result<Element, Problem> {
        let id = value(tag, "id")?;
        if id.is_empty() {
            return Err(Problem::TrialLacks("id"));
        }
        let start = Parsed {
            trial: Trial {
                record: id.clone(),
                id,
                invented: self.invented,
                ..Trial::default()
            },
            place: self.started,
            is_account,
        };
        self.started += 1;
        let draft = Draft::new(start, std::mem::take(&mut self.spare), self.options);
        self.divisions.push(Some(draft));
        Ok(Element::Division)
    }
}
