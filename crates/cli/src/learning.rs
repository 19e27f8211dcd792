//! The arguments and steps that the commands which train share.

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use oldbailey_classifier::{Labels, Learner, Prior, Settings};
use oldbailey_corpus::{Collection, Document};
use oldbailey_eval::Simulation;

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

#[derive(Args, Clone, Debug)]
pub(crate) struct SettingsArgs {
    /// Smoothing, for multinomial, bernoulli and complement
    #[arg(
        long,
        default_value_t = 1.0,
        allow_negative_numbers = true,
        help_heading = "Learning"
    )]
    alpha: f64,

    /// Each class's prior, for multinomial and bernoulli: its share of the training, or the same
    #[arg(long, default_value = "empirical", value_parser = prior(), ignore_case = true, help_heading = "Learning")]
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

/// How learners are tested.
#[derive(Args, Clone, Debug)]
pub(crate) struct TestArgs {
    /// How many folds to deal the documents into
    #[arg(long, default_value_t = 10, value_name = "N", value_parser = value_parser!(u16).range(2..=1000), help_heading = "Learning")]
    pub(crate) folds: u16,

    /// With --protocol reading: random starts for each label
    #[arg(long, default_value_t = 5, value_name = "N", value_parser = value_parser!(u16).range(1..), help_heading = "Learning")]
    starts: u16,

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
        })
    }
}

/// The documents that have a label, and their labels.
pub(crate) fn labelled(collection: Collection) -> Result<(Vec<Document>, Labels)> {
    let Collection {
        mut documents,
        label_sets,
        ..
    } = collection;
    let all = documents.len();
    documents.retain(|document| document.is_labelled);
    if documents.len() < all {
        terminal::note(format_args!(
            "note: {} of {all} documents have no label, and are left out",
            all - documents.len()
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
    Ok((documents, labels))
}
