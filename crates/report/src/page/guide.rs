//! The page's explanations: of the method, the measures, the corpus and its licence.

use maud::{Markup, html};
use oldbailey_eval::Protocol;

use super::Section;
use crate::Report;
use crate::measure::Measure;

pub(super) fn how_to_read(report: &Report) -> Section {
    let body = html! {
        .pair {
            div {
                h3 { "What a learner is" }
                (learners())
                h3 { "How they were tested" }
                (testing(report.matrix.protocol))
                h3 #charge { "The charge, and hiding it" }
                (hiding(&report.provenance.hidden))
            }
            div {
                h3 #measures { "The measures" }
                (measures())
            }
        }
        @if report.featured_history().is_none() { (cautions(report)) }
    };
    Section {
        id: "guide",
        title: "How to read this",
        body,
    }
}

fn learners() -> Markup {
    html! {
        p {
            "A learner is a method of working out, from examples, which words go with an offence. \
             Nobody gives it rules or keywords. It is asked one question at a time, such as “is \
             this a burglary?”, and its answers are compared with the tags. "
            code { "yes" } ", " code { "no" } " and " code { "coinflip" }
            " never read the text: they show what can be scored without learning anything."
        }
        p {
            "The experiments follow William J. Turkel’s “A Naive Bayesian in the Old Bailey” ("
            em { "Digital History Hacks" } ", 2008). " em { "Naive Bayes" } " counts how often \
             each word occurs with the offence and without it, and weighs a new trial’s words as \
             if each were a separate piece of evidence."
        }
    }
}

fn testing(protocol: Protocol) -> Markup {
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

fn hiding(hidden: &[String]) -> Markup {
    let hid = |part: &str| hidden.iter().any(|hidden| hidden == part);
    html! {
        p {
            "A trial opens with its charge, which often names the offence outright. "
            @if hid("charge") {
                strong { "In this run the charge was hidden" } " (" code { "--hide charge" }
                "), so the learners had only the rest of the report. That is"
            } @else {
                strong { "In this run the learners could read it" } ", so a high score shows \
                 chiefly that they can recognise its wording. With " code { "--hide charge" }
                " they have only the rest of the report. That is"
            }
            " a harder test, and a fairer guide to finding a theme of your own, which the charge \
             will seldom mention."
            @if hid("names") {
                " People’s names were hidden (" code { "--hide names" } "), so that no learner \
                 could lean on a constable or a surgeon who appears in trial after trial."
            }
        }
    }
}

fn measures() -> Markup {
    html! {
        dl.glossary {
            @for measure in Measure::MENU { dt { (measure.name()) } dd { (measure.meaning()) } }
            dt { "Errors" }
            dd {
                "Misses plus false positives. The ranking adds up the counts of all the cells, so \
                 common offences weigh most; but in mean average precision every cell weighs the \
                 same."
            }
            dt { "Top category right, top offence right" }
            dd {
                "Made to name just one for each trial, how often the learner named one that the \
                 trial has."
            }
        }
    }
}

pub(super) fn cautions(report: &Report) -> Markup {
    html! {
        aside.cautions {
            h4 { "A score that moves need not mean that language did" }
            @if report.provenance.invented { p { "These cautions concern the real Proceedings." } }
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

pub(super) fn credit(report: &Report) -> Markup {
    html! {
        p.credit {
            @if report.provenance.invented {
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

pub(super) fn colophon(report: &Report) -> Markup {
    let provenance = report.provenance;
    html! {
        p.credit {
            "Made by oldbailey " (provenance.version) " from the corpus with fingerprint "
            code { (provenance.fingerprint) } ". This page is one file, and works offline."
        }
    }
}
