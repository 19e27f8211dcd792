//! Adds every flag of every command to every command line that works without it.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;

use super::cases::{CASES, Case, Scenario, scenarios};
use super::inputs::{self, Flaw};
use super::outcome::{Outcome, observe};

/// Failures that show a flag at work, as when it leaves out the one document that was asked for.
const STOPS: [&str; 10] = [
    "documents meets",
    "no document has the id",
    "the input has no documents",
    "there is no corpus to read",
    "does not start with this row's opening",
    "the opening is that of",
    "quotation is not in",
    "no finds to count",
    "judged by both readers",
    "no address gave the whole corpus",
];

/// A flag of a command, as clap defines it.
struct Flag {
    name: String,
    case: &'static Case,
    /// Whether the command's help offers it.
    is_offered: bool,
}

fn flags_of(command: &str) -> Vec<Flag> {
    let program = oldbailey::command();
    let own = program.find_subcommand(command).unwrap().get_arguments();
    let mut flags = Vec::new();
    for argument in own.chain(program.get_arguments()) {
        let Some(long) = argument.get_long() else {
            continue;
        };
        let name = format!("--{long}");
        let case = Case::find(command, &name);
        flags.push(Flag {
            case: case.unwrap_or_else(|| panic!("{command} {name} needs a line in CASES")),
            name,
            is_offered: !argument.is_hide_set(),
        });
    }
    flags
}

/// The scenario's words, with `flag` added or put in place of its own value for that flag.
fn command_line(scenario: &Scenario, flag: &[&str], flaw: Flaw, inputs: &Path) -> Vec<String> {
    let mut words: Vec<&str> = scenario.line.split(' ').collect();
    match words.iter().position(|word| flag.first() == Some(word)) {
        Some(place) => words[place..][..flag.len()].copy_from_slice(flag),
        None => words.extend(flag),
    }
    let input = format!("DIR/{}", flaw.name_for(scenario.input.name));
    let folder = inputs.join(format!("{flaw:?}"));
    let expand = |word: &str| {
        let word = word.replace("INPUT", &input);
        let word = word.replace("FORMAT", scenario.input.format);
        word.replace("DIR", &folder.to_string_lossy())
    };
    words.into_iter().map(expand).collect()
}

/// Whether the flag had an effect or was refused, or else what is wrong.
fn judge(flag: &Flag, without: &Outcome, with: &Outcome) -> Result<bool, String> {
    match with.code {
        Some(0) if with == without => Err("it is accepted and ignored".to_owned()),
        Some(0) => Ok(true),
        Some(1) if without.code == Some(0) && STOPS.iter().any(|it| with.stderr.contains(it)) => {
            Ok(true)
        }
        Some(2) if !with.stdout.is_empty() || !with.files.is_empty() => {
            Err("something is written before the refusal".to_owned())
        }
        Some(2) if with.stderr.contains(&flag.name) && !with.stderr.contains("Usage:") => Ok(false),
        code => Err(format!("exit code {code:?}: {}", with.stderr)),
    }
}

#[derive(Default)]
struct Findings {
    faults: Vec<String>,
    /// The flags that had an effect.
    effective: Vec<String>,
}

fn try_flags(scenario: &Scenario, flags: &[Flag], inputs: &Path) -> Findings {
    let line = |flag: &[&str], flaw| command_line(scenario, flag, flaw, inputs);
    let run = |flag: &[&str], flaw| observe(&line(flag, flaw), &inputs.join("start"));
    let name = scenario.line.replace("INPUT", scenario.input.name);
    let plain = run(&[], Flaw::Sound);
    let mut findings = Findings::default();
    if plain.code != Some(0) || plain != run(&[], Flaw::Sound) {
        let fault = format!("{name} must work, and be repeatable: {}", plain.stderr);
        findings.faults.push(fault);
        return findings;
    }

    let mut baselines = BTreeMap::from([(Flaw::Sound, plain)]);
    for flag in flags {
        let (words, flaw) = (flag.case.words(), flag.case.flaw);
        let is_exempt =
            flag.case.other_check.is_some() || flag.case.exempt_input == Some(scenario.input.name);
        if is_exempt || line(&words, flaw) == line(&[], flaw) {
            continue;
        }
        let without = baselines.entry(flaw).or_insert_with(|| run(&[], flaw));
        match judge(flag, without, &run(&words, flaw)) {
            Ok(true) => findings.effective.push(flag.name.clone()),
            Ok(false) => {}
            Err(fault) => findings
                .faults
                .push(format!("{name} + {}: {fault}", words.join(" "))),
        }
    }
    findings
}

#[test]
fn every_flag_has_its_effect_or_stops_the_run() {
    let inputs = inputs::write_all();
    let mut faults = Vec::new();
    for command in oldbailey::command().get_subcommands() {
        let command = command.get_name();
        let flags = flags_of(command);
        let mut scenarios = scenarios();
        scenarios.retain(|scenario| scenario.line.split(' ').next() == Some(command));
        assert!(!scenarios.is_empty(), "{command} needs a scenario");
        let findings: Vec<Findings> = scenarios
            .par_iter()
            .map(|scenario| try_flags(scenario, &flags, inputs.path()))
            .collect();

        // To refuse everything would otherwise pass.
        for flag in flags.iter().filter(|flag| flag.case.other_check.is_none()) {
            let works = findings.iter().any(|it| it.effective.contains(&flag.name));
            if flag.is_offered && !flag.case.is_always_refused && !works {
                faults.push(format!("{command} {} never has an effect", flag.name));
            }
        }
        faults.extend(findings.into_iter().flat_map(|it| it.faults));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));

    for check in CASES.iter().filter_map(|case| case.other_check) {
        check();
    }
}
