//! What each flag needs in order to have an effect. A flag that is not here needs nothing.

use oldbailey_classifier::Learner;
use oldbailey_corpus::InputKind::{Delimited, Json, Papers, TextFolder, Workbook};

use super::need::{Kinds, Need};
use crate::learning::ProtocolName::{Folds, Online, Reading, Transfer};

/// The first need that is not met is the one that the user is told of.
pub(super) fn needs_of(flag: &str) -> &'static [Need] {
    match flag {
        // To pass over one input in silence would mislead, so these must hold for every input.
        "decades" | "from" | "to" => &[Need::EveryInput(DATED)],
        "offences" => &[Need::EveryInput(WITH_OFFENCES)],
        "hide" => &[
            Need::EveryInput(MARKED_UP),
            Need::Training,
            Need::FlagIn {
                command: "tabulate",
                flag: "where",
            },
        ],

        "accounts" => &[READS_NO_LABELS, Need::SomeInput(WITH_ACCOUNTS)],
        "input-format" | "where" | "no-cache" => &[Need::Documents],
        "encoding" => &[Need::Documents, Need::EncodedText],
        "skip-bad-files" => &[Need::SomeInput(MANY_FILES)],
        "text-column" | "id-column" => &[Need::SomeInput(TABLES)],
        "columns" => &[Need::SomeInput(WITH_HEADERS)],
        "quoting" => &[Need::SomeInput(DELIMITED)],
        "sheet" => &[Need::SomeInput(WORKBOOKS)],
        "label-separator" | "labels-as-written" => &[READS_LABELS, Need::SomeInput(TABLES)],

        "alpha" => &[NOT_READING, Need::Learner(Learner::uses_alpha)],
        "prior" => &[NOT_READING, Need::Learner(Learner::uses_prior)],
        "seed" => &[
            Need::Documents,
            Need::Chance,
            Need::FlagIn {
                command: "estimate",
                flag: "draw",
            },
        ],
        "folds" => &[Need::Protocol(&[Folds]), Need::Training],
        "starts" | "marks" => &[Need::Protocol(&[Reading])],
        "sweep" => &[NOT_READING],
        "learning-curve" => &[NOT_READING, Need::Learner(Learner::reads_text)],
        "mistakes" => &[Need::Protocol(&[Folds])],

        "positive" => &[Need::Flag("threshold")],
        "port" => &[Need::Documents],
        "labels" => &[Need::Documents, Need::Labels],
        "labels-encoding" => &[Need::Documents, Need::Flag("labels"), Need::TextLabels],

        "plan" => &[Need::NoFlag(&["draw", "sample"])],
        "draw" | "periods" => &[Need::NoFlag(&["sample"])],
        "figure" => &[Need::FlagIn {
            command: "estimate",
            flag: "sample",
        }],
        "unit" => &[Need::SomeInput(WITH_CHARGES)],
        "finds" => &[Need::Flag("labels"), Need::NoFlag(&["compare"])],
        "compare" => &[Need::Flag("labels"), Need::SomeInput(WITH_OFFENCES)],
        _ => &[],
    }
}

const NOT_READING: Need = Need::Protocol(&[Folds, Online, Transfer]);
const READS_LABELS: Need = Need::Command(LABELLED_COMMANDS);
const READS_NO_LABELS: Need = Need::OtherCommand {
    than: LABELLED_COMMANDS,
    why: "the Ordinary's Accounts have no labels to learn",
};
const LABELLED_COMMANDS: &[&str] = &["train", "evaluate"];

const DATED: Kinds = Kinds {
    kinds: &[Papers, Delimited, Workbook, Json],
    why: "only trials, and tables with a `date` column, have dates",
};
const WITH_OFFENCES: Kinds = Kinds {
    kinds: &[Papers],
    why: "offences are read only from sessions papers",
};
const WITH_CHARGES: Kinds = Kinds {
    kinds: &[Papers],
    why: "only trials have defendants and charges to count",
};
const MARKED_UP: Kinds = Kinds {
    kinds: &[Papers],
    why: "only sessions papers mark the charge and the names, though `oldbailey trials --hide` \
          writes a table without them",
};
const WITH_ACCOUNTS: Kinds = Kinds {
    kinds: &[Papers],
    why: "the Ordinary's Accounts come only with sessions papers",
};
const MANY_FILES: Kinds = Kinds {
    kinds: &[Papers, TextFolder],
    why: "only sessions papers, and the text files in a folder, can be skipped",
};
const TABLES: Kinds = Kinds {
    kinds: &[Delimited, Workbook, Json],
    why: "only tables have columns",
};
const WITH_HEADERS: Kinds = Kinds {
    kinds: &[Delimited, Workbook],
    why: "only CSV, TSV and workbooks can lack a header",
};
const DELIMITED: Kinds = Kinds {
    kinds: &[Delimited],
    why: "only CSV and TSV have quoted cells",
};
const WORKBOOKS: Kinds = Kinds {
    kinds: &[Workbook],
    why: "only workbooks have sheets",
};
