//! The things that a flag can need, and what to say when one is lacking.

use oldbailey_classifier::Learner;
use oldbailey_corpus::{Input, InputKind, Inputs};

use super::job::Job;
use crate::learning::ProtocolName;

pub(super) enum Need {
    /// One of these commands.
    Command(&'static [&'static str]),
    /// Any command but these.
    OtherCommand {
        than: &'static [&'static str],
        why: &'static str,
    },
    /// This other flag.
    Flag(&'static str),
    /// This other flag, but only in this command.
    FlagIn {
        command: &'static str,
        flag: &'static str,
    },
    /// None of these other flags.
    NoFlag(&'static [&'static str]),
    /// A use for labels.
    Labels,
    /// Documents to read. The two needs that follow include it.
    Documents,
    /// At least one input of these kinds.
    SomeInput(Kinds),
    /// No input of any other kind.
    EveryInput(Kinds),
    /// An input or a table of labels that is text, as a workbook is not.
    EncodedText,
    /// A table of labels that is text.
    TextLabels,
    /// One of these protocols, if the command has any.
    Protocol(&'static [ProtocolName]),
    /// A learner that passes this test, if the command has a choice of them.
    Learner(fn(Learner) -> bool),
    /// Something that learns from the texts.
    Training,
    /// Something that is shuffled or guessed.
    Chance,
}

/// The kinds of input that a flag applies to.
pub(super) struct Kinds {
    pub(super) kinds: &'static [InputKind],
    /// Why it applies to no others.
    pub(super) why: &'static str,
}

/// All that is known of a run.
pub(super) struct Facts<'a> {
    pub(super) command: &'a str,
    pub(super) given: &'a [String],
    pub(super) job: &'a Job,
    /// `None` until they have been opened. No need of them is lacking until then.
    pub(super) inputs: Option<&'a Inputs>,
}

impl Need {
    pub(super) fn is_never_met_by(&self, command: &str) -> bool {
        match self {
            Self::Command(commands) => !commands.contains(&command),
            Self::OtherCommand { than, .. } => than.contains(&command),
            _ => false,
        }
    }

    /// If it is not met, why not and what to do. This reads on from "has no effect".
    pub(super) fn unmet(&self, facts: &Facts) -> Option<String> {
        match self {
            Self::Command(commands) => self.is_never_met_by(facts.command).then(|| {
                let (command, others) = (facts.command, commands.join(" and "));
                format!("in {command}, only in {others}; leave it out")
            }),
            Self::OtherCommand { why, .. } => self
                .is_never_met_by(facts.command)
                .then(|| format!("in {}: {why}; leave it out", facts.command)),
            Self::Flag(other) => (!facts.is_given(other))
                .then(|| format!("without --{other}; give that too, or leave it out")),
            Self::FlagIn { command, flag } => Self::Flag(flag)
                .unmet(facts)
                .filter(|_| facts.command == *command),
            Self::NoFlag(others) => {
                let other = others.iter().find(|other| facts.is_given(other))?;
                Some(format!("with --{other}; leave out one of them"))
            }
            Self::Labels => facts.job.ignores_labels.map(str::to_owned),
            Self::Documents => facts.lacks_documents(),
            Self::SomeInput(kinds) => facts.lacks_documents().or_else(|| facts.lacks_any(kinds)),
            Self::EveryInput(kinds) => facts.lacks_documents().or_else(|| facts.has_other(kinds)),
            Self::EncodedText => facts.lacks_encoded_text(),
            Self::TextLabels => (!facts.job.has_text_labels).then(|| {
                "on a workbook or a project, which knows its own encoding; leave it out".to_owned()
            }),
            Self::Protocol(protocols) => facts.lacks_protocol(protocols),
            Self::Learner(suits) => facts.lacks_learner(*suits),
            Self::Training => facts.lacks_training(),
            Self::Chance => facts.lacks_chance(),
        }
    }
}

impl Facts<'_> {
    fn is_given(&self, flag: &str) -> bool {
        self.given.iter().any(|given| given == flag)
    }

    fn lacks_documents(&self) -> Option<String> {
        self.job.reads_nothing.map(str::to_owned)
    }

    fn lacks_any(&self, wanted: &Kinds) -> Option<String> {
        let inputs = self.inputs?;
        if inputs.iter().any(|it| wanted.kinds.contains(&it.kind())) {
            return None;
        }
        let input = on_input(inputs.iter().next()?);
        let others = match inputs.iter().count() {
            1 => "",
            _ => ", nor on the other inputs",
        };
        Some(format!("{input}{others}: {}; leave it out", wanted.why))
    }

    fn has_other(&self, wanted: &Kinds) -> Option<String> {
        let mut inputs = self.inputs?.iter();
        let input = on_input(inputs.find(|it| !wanted.kinds.contains(&it.kind()))?);
        Some(format!(
            "{input}: {}; leave out the flag or that input",
            wanted.why
        ))
    }

    fn lacks_encoded_text(&self) -> Option<String> {
        let inputs = self.inputs?;
        let is_for_labels = self.job.has_text_labels && !self.is_given("labels-encoding");
        if is_for_labels || inputs.iter().any(|it| it.kind() != InputKind::Workbook) {
            return None;
        }
        let input = on_input(inputs.iter().next()?);
        Some(format!("{input}: it knows its own encoding; leave it out"))
    }

    fn lacks_protocol(&self, wanted: &[ProtocolName]) -> Option<String> {
        let protocol = self.job.protocol.filter(|it| !wanted.contains(it))?;
        Some(format!(
            "under --protocol {protocol}; leave it out, or give --protocol {}",
            wanted[0]
        ))
    }

    fn lacks_learner(&self, suits: fn(Learner) -> bool) -> Option<String> {
        let chosen = self.job.learners.as_ref()?;
        if chosen.iter().copied().any(suits) {
            return None;
        }
        let chosen: Vec<String> = chosen.iter().map(Learner::to_string).collect();
        // The baselines are no use to `train`, and nobody would choose one for the sake of a flag.
        let is_online = self.job.protocol == Some(ProtocolName::Online);
        let can_run = |it: Learner| it.reads_text() && (!is_online || it.check_online().is_ok());
        let suitable = Learner::names(|learner| suits(learner) && can_run(learner));
        if suitable.is_empty() {
            return Some(format!("on {}; leave it out", chosen.join(", ")));
        }
        Some(format!(
            "on {}; leave it out, or choose a learner that uses it: {suitable}",
            chosen.join(", ")
        ))
    }

    fn lacks_training(&self) -> Option<String> {
        // These have learners of their own.
        if self.job.protocol == Some(ProtocolName::Reading) || self.is_given("sweep") {
            return None;
        }
        self.lacks_learner(Learner::reads_text)
    }

    fn lacks_chance(&self) -> Option<String> {
        let unseeded = self.lacks_learner(Learner::uses_seed)?;
        match self.job.protocol {
            // The seed deals the folds, or chooses the starts.
            Some(ProtocolName::Folds | ProtocolName::Reading) => self.lacks_training(),
            Some(protocol) => Some(format!("under --protocol {protocol} {unseeded}")),
            None => Some(unseeded),
        }
    }
}

fn on_input(input: &Input) -> String {
    format!("on {}, which is read as {}", input.name(), input.kind())
}
