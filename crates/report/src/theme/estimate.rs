//! How common a theme was: the table, the figure and the paragraph on method. Also the forecast of them.

use oldbailey_themes::{Estimate, PeriodEstimate, SamplePlan};

use super::subject::{Subject, draw};
use crate::numbers::{counted, grouped, percent};
use crate::plot::{Measured, Quantity, Series};
use crate::rows::Sheet;

/// A forecast also allows for this many times the relevant documents that the ranking expects.
const COMMONER: f64 = 3.0;

/// How many samples have been drawn, as far as anything has recorded that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draws {
    /// By a project.
    Recorded {
        /// Which of them this is, from 1.
        number: usize,
        /// How many samples the project has drawn.
        samples: usize,
        /// How many audits it has drawn besides.
        audits: usize,
    },
    /// By nothing that is at hand.
    Unrecorded {
        /// The seed of this one.
        seed: u64,
        /// Which of a project's samples it was, if one did record it.
        number: Option<usize>,
    },
}

/// An estimate, to be shown.
#[derive(Clone, Copy, Debug)]
pub struct EstimateReport<'a> {
    /// The estimate.
    pub estimate: &'a Estimate,
    /// What the sample was drawn from.
    pub subject: &'a Subject,
    /// Whether other samples were drawn.
    pub draws: Draws,
}

impl<'a> EstimateReport<'a> {
    /// `estimate`, `low` and `high` are numbers of documents.
    pub const COLUMNS: [&'static str; 11] = [
        "period",
        "documents",
        "found",
        "estimate",
        "low",
        "high",
        "share",
        "share_low",
        "share_high",
        "drawn",
        "read",
    ];

    /// A row for each period, and one for all.
    pub fn sheet(self) -> Sheet<'a> {
        let mut sheet = Sheet::new(&Self::COLUMNS);
        for row in self.estimate.rows() {
            let [share, share_low, share_high] = row.shares();
            sheet.rows.push(vec![
                (&row.period).into(),
                row.documents.into(),
                row.found.into(),
                (row.estimate.round() as usize).into(),
                row.low.into(),
                row.high.into(),
                share.into(),
                share_low.into(),
                share_high.into(),
                row.drawn.into(),
                row.read.into(),
            ]);
        }
        sheet
    }

    /// The share in each period with its interval, as SVG.
    pub fn figure(self) -> String {
        let (all, noun) = (&self.estimate.all, self.subject.noun());
        let caption = format!(
            "From a stratified random sample of {} of {}{}.",
            grouped(all.drawn),
            counted(all.documents, noun),
            self.subject.aside(),
        );
        let mut chart = self.subject.chart(
            "How common the theme was".to_owned(),
            caption,
            Quantity::Shares,
        );
        chart.heading = format!("Estimated share of {noun}s, with 95% confidence intervals");
        chart.notes.push(format!("In all: {}.", self.result()));
        chart.notes.extend(self.unread());
        let mut values = Vec::new();
        for period in &self.estimate.periods {
            let [value, low, high] = period.shares();
            let interval = Some([low, high]);
            values.push(Some(Measured { value, interval }));
            chart.categories.push(period.period.clone());
        }
        let name = String::new();
        chart.series.push(Series { name, values });
        draw(chart, true)
    }

    /// As in `512 trials, or 0.7% (95% confidence interval 310 to 980, or 0.4% to 1.3%)`.
    pub fn result(self) -> String {
        let all = &self.estimate.all;
        let [share, low, high] = all.shares().map(|it| percent(Some(it)));
        format!(
            "{}, or {share} (95% confidence interval {} to {}, or {low} to {high})",
            counted(all.estimate.round() as usize, self.subject.noun()),
            grouped(all.low),
            grouped(all.high),
        )
    }

    /// A paragraph that can be pasted into an article.
    pub fn method(self) -> String {
        let (all, noun) = (&self.estimate.all, self.subject.noun());
        let mut sentences = vec![format!(
            "The frequency of the theme among {}{} was estimated from a stratified random sample.",
            counted(all.documents, noun),
            self.subject.aside(),
        )];
        if all.read_before > 0 {
            sentences.push(format!(
                "Before the draw, {} had been read and {} found relevant; these are counted as they stand.",
                counted(all.read_before, noun),
                grouped(all.found_before),
            ));
        }
        let by_period = match self.estimate.periods.len() {
            1 => String::new(),
            periods => format!("within each of {periods} periods "),
        };
        let strata = if all.strata == 1 { "stratum" } else { "strata" };
        let classifier = match all.found_before {
            0 => "",
            _ => " and from what the reading so far had taught a text classifier",
        };
        sentences.push(format!(
            "The {} unread were divided {by_period}by how likely each seemed to be relevant, from its \
             length{classifier}. That gave {} {strata}, from which {} were drawn at random and shown \
             without hints.",
            grouped(all.documents - all.read_before),
            grouped(all.strata),
            grouped(all.drawn),
        ));
        sentences.push(format!(
            "Of the {} that were read, {} proved relevant. Weighting each by the inverse of its chance of \
             being drawn gives an estimate of {}.",
            grouped(all.read),
            grouped(all.found - all.found_before),
            self.result(),
        ));
        sentences.extend(self.unread());
        sentences.push(
            "The intervals come from the sum of the strata's beta-binomial distributions. They rest on \
             the random draw and not on the accuracy of those guesses, and they take the reader's judgements \
             to be right."
                .to_owned(),
        );
        sentences.push(self.draws.in_words());
        if self.subject.is_invented {
            sentences.push(crate::names::INVENTED.to_owned());
        }
        sentences.join(" ")
    }

    fn unread(self) -> Option<String> {
        let all = &self.estimate.all;
        let unknown = all.drawn - all.read + all.withdrawn;
        (unknown > 0).then(|| {
            format!(
                "The {} left without a decision counted as irrelevant for the lower limit and as relevant \
                 for the upper.",
                counted(unknown, self.subject.noun())
            )
        })
    }
}

impl Draws {
    fn in_words(self) -> String {
        let program = concat!("oldbailey ", env!("CARGO_PKG_VERSION"));
        match self {
            Self::Unrecorded {
                number: Some(number),
                ..
            } => format!(
                "It was sample {number} of a project kept by {program}, whose record of later draws is not at hand."
            ),
            Self::Unrecorded { seed, number: None } => format!(
                "The sample was drawn by {program} with the seed {seed}; no record is at hand of any other draws."
            ),
            Self::Recorded {
                number,
                samples,
                audits,
            } => {
                let which = match samples {
                    1 => "the only sample".to_owned(),
                    _ => format!("sample {number} of the {samples}"),
                };
                let besides = match audits {
                    0 => String::new(),
                    _ => format!(", besides {} of recall", counted(audits, "audit")),
                };
                format!(
                    "By the record that {program} keeps, this was {which} drawn in the project{besides}."
                )
            }
        }
    }
}

/// How wide a plan's intervals are likely to be.
#[derive(Clone, Debug)]
pub struct Forecast {
    expected: Estimate,
    if_commoner: Estimate,
}

impl Forecast {
    /// The widths are in documents, from the low end of an interval to its high end.
    pub const COLUMNS: [&'static str; 8] = [
        "period",
        "documents",
        "found",
        "to_read",
        "width",
        "width_if_commoner",
        "share_width",
        "share_width_if_commoner",
    ];

    /// The forecast for a plan.
    pub fn new(plan: &SamplePlan) -> Self {
        Self {
            expected: plan.forecast(1.0),
            if_commoner: plan.forecast(COMMONER),
        }
    }

    /// How many documents would be drawn.
    pub fn size(&self) -> usize {
        self.expected.all.drawn
    }

    /// A row for each period, and one for all.
    pub fn sheet(&self) -> Sheet<'_> {
        let mut sheet = Sheet::new(&Self::COLUMNS);
        for (expected, commoner) in self.expected.rows().zip(self.if_commoner.rows()) {
            let widths = widths(expected, commoner);
            let shares = widths.map(|width| expected.share_of(width as f64));
            sheet.rows.push(vec![
                (&expected.period).into(),
                expected.documents.into(),
                expected.found_before.into(),
                expected.drawn.into(),
                widths[0].into(),
                widths[1].into(),
                shares[0].into(),
                shares[1].into(),
            ]);
        }
        sheet
    }

    /// What the reading would buy, in a sentence or two.
    pub fn advice(&self, subject: &Subject) -> String {
        let all = &self.expected.all;
        let [narrow, wide] = widths(all, &self.if_commoner.all);
        let noun = subject.noun();
        if wide == 0 {
            return format!(
                "That is all {} unread, so the answer will be exact.",
                grouped(all.drawn)
            );
        }
        let mut advice = format!(
            "After {}, the interval for all {} is likely to be about {} {noun}s wide ({} of them), or {} \
             if the theme is three times as common among the unread as it now seems.",
            counted(all.drawn, "read"),
            counted(all.documents, noun),
            grouped(narrow),
            percent(Some(all.share_of(narrow as f64))),
            grouped(wide),
        );
        if narrow as f64 > all.estimate {
            advice += " That is wide for so rare a theme: it will give an upper limit more than a number. \
                       Read more, or narrow the documents.";
        }
        advice
    }
}

fn widths(expected: &PeriodEstimate, commoner: &PeriodEstimate) -> [usize; 2] {
    let width = expected.high - expected.low;
    [width, width.max(commoner.high - commoner.low)]
}
