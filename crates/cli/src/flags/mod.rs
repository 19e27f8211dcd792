//! Refuses a flag that would have no effect. `rules.rs` says what each flag needs.

mod job;
mod need;
mod rules;

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};
use oldbailey_corpus::Inputs;

pub(crate) use self::job::Job;
use self::need::Facts;
use self::rules::needs_of;
use crate::failure::Usage;

/// The flags that the user typed, and the job that they were typed for.
pub(crate) struct GivenFlags {
    command: String,
    /// Their long names, without the dashes.
    names: Vec<String>,
    job: Job,
}

impl GivenFlags {
    /// `matches` must have been parsed by `program`. A default or a variable is not given.
    pub(crate) fn new(program: &Command, matches: &ArgMatches, job: Job) -> Self {
        let (command, matches) = matches.subcommand().expect("clap requires a command");
        let definition = program.find_subcommand(command).expect("clap found it");
        let mut names = Vec::new();
        for argument in definition.get_arguments() {
            // Clap's own flags, such as --help, have no place among the matches.
            let id = argument.get_id().as_str();
            let is_given = matches.try_contains_id(id).is_ok()
                && matches.value_source(id) == Some(ValueSource::CommandLine);
            if is_given && let Some(name) = argument.get_long() {
                names.push(name.to_owned());
            }
        }
        Self {
            command: command.to_owned(),
            names,
            job,
        }
    }

    /// Checks all that can be known before any input is opened.
    pub(crate) fn check(&self) -> Result<(), Usage> {
        self.check_with(None)
    }

    /// Checks the flags against the kinds of input, before any document is read.
    pub(crate) fn check_inputs(&self, inputs: &Inputs) -> Result<(), Usage> {
        self.check_with(Some(inputs))
    }

    fn check_with(&self, inputs: Option<&Inputs>) -> Result<(), Usage> {
        let facts = Facts {
            command: &self.command,
            given: &self.names,
            job: &self.job,
            inputs,
        };
        let mut refusals = Vec::new();
        for name in &self.names {
            if let Some(reason) = needs_of(name).iter().find_map(|need| need.unmet(&facts)) {
                refusals.push(format!("--{name} has no effect {reason}"));
            }
        }
        if refusals.is_empty() {
            return Ok(());
        }
        Err(Usage(refusals.join("\nerror: ")))
    }
}

/// Takes out of a command's help the flags that it accepts only to say why they do nothing there.
pub(crate) fn hide_useless(command: Command) -> Command {
    let name = command.get_name().to_owned();
    command.mut_args(|argument| {
        let needs = needs_of(argument.get_long().unwrap_or_default());
        if needs.iter().any(|need| need.is_never_met_by(&name)) {
            return argument.hide(true);
        }
        argument
    })
}
