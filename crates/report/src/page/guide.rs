//! The page's explanations: of the method, the measures, the corpus and its licence.

use maud::{Html, html};
use oldbailey_eval::Protocol;

use super::parts::Section;
use crate::learners::is_yardstick;
use crate::measure::Measure;
use crate::run::Run;
use crate::words::listed;

pub(super) fn how_to_read(run: &Run) -> Section {
    let body = html! {
        .pair {
            div {
                h3 { "What a learner is" }
                (learners(run))
                h3 { "How they were tested" }
                (testing(run.matrix.protocol))
                h3 #charge { "The charge, and hiding it" }
                (hiding(run))
            }
            div {
                h3 #measures { "The measures" }
                (measures(run))
            }
        }
    };
    Section {
        id: "guide",
        title: "How to read this".into(),
        body,
    }
}

fn learners(run: &Run) -> Html {
    let mut yardsticks = run.matrix.learners.clone();
    yardsticks.retain(|name| is_yardstick(name));
    html! {
        p {
            "A learner is a method of working out, from examples, which words go with an offence. \
             Nobody gives it rules or keywords. It is asked one question at a time, such as “is \
             this a burglary?”, and its answers are compared with the tags. "
            @if !yardsticks.is_empty() {
                "A yardstick (here " (listed(&yardsticks)) ") never reads the text, and shows what \
                 can be scored without learning anything."
            }
        }
        p {
            "The experiments follow William J. Turkel’s “A Naive Bayesian in the Old Bailey” ("
            em { "Digital History Hacks" } ", 2008). " em { "Naive Bayes" } " counts how often \
             each word occurs with the offence and without it, and weighs a new trial’s words as \
             if each were a separate piece of evidence."
        }
    }
}

fn testing(protocol: Protocol) -> Html {
    html! {
        p {
            @match protocol {
                Protocol::Folds(folds) => {
                    "Each period’s trials were shuffled and dealt into " (folds) " parts, or \
                     folds. Each part in turn was classified by a learner trained on the others, \
                     so no trial was judged by a learner that knew its tags."
                }
                Protocol::Online => {
                    "Each learner went through a period’s trials in date order, giving its answer \
                     before being told the right one. It starts by knowing nothing, and its early \
                     mistakes count."
                }
                Protocol::Transfer => {
                    "Each learner was trained on one decade and tested on the next, which is the \
                     one shown. A fall in its score suggests that the law, the reporting or the \
                     language changed between the two."
                }
            }
        }
        p {
            "A " em { "hit" } " is a trial that has the offence and was picked out; a "
            em { "miss" } " has it and was passed over. A " em { "false positive" }
            " was picked out but lacks it, and a " em { "correct negative" }
            " was rightly passed over. The tags are taken as the truth, though they too have slips."
        }
    }
}

fn hiding(run: &Run) -> Html {
    let hide = run.provenance.hide;
    html! {
        p {
            "A trial opens with its charge, which often names the offence outright. "
            @if hide.charge {
                strong { "In this run the charge was hidden" } " (" code { "--hide charge" }
                "), so the learners had only the rest of the report. That is"
            } @else {
                strong { "In this run it was left in the text" } ", so a high score shows \
                 chiefly that a learner can recognise its wording. With " code { "--hide charge" }
                " learners have only the rest of the report. That is"
            }
            " a harder test, and a fairer guide to finding a theme of your own, which the charge \
             will seldom mention."
            @if hide.names {
                " People’s names were hidden (" code { "--hide names" } "), so that no learner \
                 could lean on a constable or a surgeon who appears in trial after trial."
            }
        }
    }
}

fn measures(run: &Run) -> Html {
    html! {
        dl.glossary {
            @for measure in Measure::MENU { dt { (measure.name()) } dd { (measure.meaning()) } }
            dt { "Errors" }
            dd {
                "Misses plus false positives. The ranking adds up the counts of all the cells, so \
                 common offences weigh most; but in mean average precision every cell weighs the \
                 same."
            }
            @if run.shows_top_label() {
                dt { "Top category right, top offence right" }
                dd {
                    "Made to name just one for each trial, how often the learner named one that \
                     the trial has."
                }
            }
        }
    }
}

pub(super) fn cautions() -> Html {
    html! {
        aside.cautions {
            h4 { "A score that moves need not mean that language did" }
            p.note { "These cautions concern the real Proceedings as a whole." }
            p {
                b { "Offences are legal categories, and they change. " }
                "Grand larceny ends in the 1820s and simple larceny begins there, then falls from \
                 9,084 trials in the 1840s to 2,133 in the 1850s."
            }
            p {
                b { "Coverage is uneven. " }
                "The 1700s hold only 812 trials, and the 1670s and 1910s are partial decades."
            }
            p {
                b { "Reports grow longer. " }
                "They average under 200 words before 1730 and over 800 after 1870."
            }
            p {
                b { "Rare offences are harder to learn. " }
                "So read every score beside the offence’s share of the trials."
            }
        }
    }
}

pub(super) fn credit(run: &Run) -> Html {
    html! {
        p.credit {
            @if run.provenance.invented {
                "The trials quoted are invented. They are not from the Old Bailey Proceedings."
            } @else {
                "Trial text and offence tags: "
                a href="https://www.oldbaileyonline.org/" { "Old Bailey Proceedings Online" }
                ", by Tim Hitchcock, Robert Shoemaker, Clive Emsley, Sharon Howard and Jamie \
                 McLaughlin (doi 10.15131/shef.data.4775434), under the "
                a href="https://creativecommons.org/licenses/by-nc/4.0/" { "CC BY-NC 4.0" }
                " licence, for non-commercial use."
            }
        }
    }
}

pub(super) fn colophon(run: &Run) -> Html {
    let provenance = run.provenance;
    html! {
        p.credit {
            "Made by oldbailey " (provenance.version) " from the corpus with fingerprint "
            code { (provenance.fingerprint) } ". "
            span.hint { "This page is one file, and works offline." }
        }
    }
}
