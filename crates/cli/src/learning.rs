//! The arguments and steps that the commands which train share.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};
use oldbailey_classifier::{Labels, Learner, Prior, Settings};
use oldbailey_corpus::{Document, Documents, opening_words};
use oldbailey_eval::{Marking, Simulation};

use crate::failure::Usage;
use crate::terminal;

/// A list of learners, as one argument.
#[derive(Clone, Debug)]
pub(crate) struct Learners(pub(crate) Vec<Learner>);

impl std::str::FromStr for Learners {
    type Err = oldbailey_classifier::Error;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        Learner::parse_list(list).map(Self)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum ProtocolName {
    /// Cross-validation within each period
    #[default]
    Folds,
    /// In date order, classify each trial and then learn from it; not for nbsvm
    Online,
    /// Train on one decade and test on the next
    Transfer,
    /// Replay the loop of `oldbailey review`, and count the wasted reads
    Reading,
}

impl fmt::Display for ProtocolName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.to_possible_value().ok_or(fmt::Error)?;
        f.write_str(value.get_name())
    }
}

#[derive(Args, Clone, Debug)]
pub(crate) struct SettingsArgs {
    #[arg(
        long,
        help = format!("Smoothing, for {}", Learner::names(Learner::uses_alpha)),
        default_value_t = 1.0,
        allow_negative_numbers = true,
        help_heading = "Learning"
    )]
    alpha: f64,

    #[arg(
        long,
        help = format!(
            "Each class's prior, for {}: its share of the training, or the same",
            Learner::names(Learner::uses_prior)
        ),
        default_value = "empirical",
        value_parser = prior(),
        ignore_case = true,
        help_heading = "Learning"
    )]
    prior: Prior,

    /// Decides every shuffle and guess
    #[arg(long, default_value_t = 0, help_heading = "Learning")]
    seed: u64,
}

fn prior() -> impl TypedValueParser<Value = Prior> {
    PossibleValuesParser::new(["empirical", "uniform"]).map(|name| {
        if name.eq_ignore_ascii_case("uniform") {
            Prior::Uniform
        } else {
            Prior::Empirical
        }
    })
}

impl SettingsArgs {
    pub(crate) fn settings(&self) -> Result<Settings> {
        let settings = Settings {
            alpha: self.alpha,
            prior: self.prior,
            seed: self.seed,
        };
        settings.check().map_err(|error| Usage(error.to_string()))?;
        Ok(settings)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Marks {
    /// The first of the document's `quotes` for the label
    Quotes,
    /// Nothing, whatever `quotes` there are
    None,
    /// Whichever passage the ranker offers
    Offered,
}

/// How learners are tested.
#[derive(Args, Clone, Debug)]
pub(crate) struct TestArgs {
    /// With --protocol folds: how many folds to deal the documents into
    #[arg(long, default_value_t = 10, value_name = "N", value_parser = value_parser!(u16).range(2..=1000), help_heading = "Learning")]
    pub(crate) folds: u16,

    /// With --protocol reading: random starts for each label
    #[arg(long, default_value_t = 5, value_name = "N", value_parser = value_parser!(u16).range(1..), help_heading = "Learning")]
    starts: u16,

    /// With --protocol reading: what the reader marks in a relevant document [default: the first of
    /// its `quotes`, if it has any]
    #[arg(
        long,
        value_name = "WHAT",
        ignore_case = true,
        help_heading = "Learning"
    )]
    pub(crate) marks: Option<Marks>,

    #[command(flatten)]
    pub(crate) settings: SettingsArgs,
}

impl TestArgs {
    /// The replay of the reading loop, which has its own learner.
    pub(crate) fn simulation(&self, learners: Option<&Learners>) -> Result<Simulation> {
        ensure!(
            learners.is_none_or(|it| it.0 == [Learner::NbSvm]),
            Usage("only nbsvm runs under --protocol reading; leave out --learners".into())
        );
        Ok(Simulation {
            starts: self.starts.into(),
            seed: self.settings.seed,
            marking: match self.marks {
                None | Some(Marks::Quotes) => Marking::Quotes,
                Some(Marks::None) => Marking::Nothing,
                Some(Marks::Offered) => Marking::Offered,
            },
        })
    }

    /// `--marks quotes` is a promise that there are some.
    pub(crate) fn check_quotes(&self, documents: &[Document]) -> Result<()> {
        ensure!(
            self.marks != Some(Marks::Quotes) || oldbailey_eval::has_quotes(documents),
            Usage(
                "--marks quotes has no effect, since no document has `quotes`; leave it out".into()
            )
        );
        Ok(())
    }
}

/// The documents that have a label, and their labels, which are listed for the user to check.
pub(crate) fn labelled(collection: Documents) -> Result<(Vec<Document>, Labels)> {
    let Documents {
        mut documents,
        label_sets,
        missing_labels,
        ..
    } = collection;
    let all = documents.len();
    documents.retain(|document| document.is_labelled);
    let unlabelled = all - documents.len();
    if unlabelled > 0 {
        terminal::note(format_args!(
            "note: {unlabelled} of {all} documents have no label, and are left out{}",
            kinds_of_blank(unlabelled, &missing_labels)
        ));
    }
    let labels = if label_sets {
        Labels::sets(
            documents
                .iter()
                .map(|it| it.labels.iter().map(String::as_str)),
        )
    } else {
        Labels::classes(documents.iter().map(|it| it.labels[0].as_str()))
    }?;
    labels.check_learnable()?;
    terminal::note(format_args!("Labels: {}", label_counts(&labels)));
    Ok((documents, labels))
}

/// How many of the unlabelled documents had each word for a blank, if any had one.
fn kinds_of_blank(unlabelled: usize, words: &BTreeMap<String, usize>) -> String {
    if words.is_empty() {
        return String::new();
    }
    let mut kinds = Vec::new();
    let blank = unlabelled.saturating_sub(words.values().sum());
    if blank > 0 {
        kinds.push(format!("{blank} blank"));
    }
    for (word, count) in words {
        kinds.push(format!("{count} `{word}`"));
    }
    format!(
        " ({}); if that is a class, give --labels-as-written",
        kinds.join(", ")
    )
}

/// The labels with their counts, commonest first. A long list keeps both its ends, since a slip
/// is among the rarest.
fn label_counts(labels: &Labels) -> String {
    const AT_EACH_END: usize = 10;
    let counts = labels.counts(0..labels.documents());
    let mut order: Vec<usize> = (0..counts.len()).collect();
    order.sort_by_key(|&label| Reverse(counts[label]));
    let mut entries = Vec::new();
    for label in order {
        let name = opening_words(&labels.names()[label], 60);
        entries.push(format!("{name} ({})", counts[label]));
    }
    if entries.len() > 2 * AT_EACH_END + 1 {
        let middle = AT_EACH_END..entries.len() - AT_EACH_END;
        let gap = format!("… {} more …", middle.len());
        entries.splice(middle, [gap]);
    }
    entries.join(", ")
}
