//! How common the theme was: the samples so far, and what the next one would give.

use oldbailey_report::theme::Forecast;
use oldbailey_themes::{Ranking, SamplingFrame};
use serde::{Deserialize, Serialize};

use super::Desk;
use super::dates::day_in_words;
use super::shown_sheet::ShownSheet;
use crate::error::Error;
use crate::project::RecordedSample;
use crate::session::Scope;

#[derive(Deserialize)]
pub(crate) struct ForecastRequest {
    periods: String,
    size: usize,
}

#[derive(Serialize)]
pub(crate) struct ShownForecast {
    size: usize,
    advice: String,
    #[serde(flatten)]
    sheet: ShownSheet,
    earlier_draws: usize,
}

#[derive(Deserialize)]
pub(crate) struct SampleRequest {
    #[serde(flatten)]
    plan: ForecastRequest,
    /// As the forecast gave it.
    earlier_draws: usize,
}

#[derive(Serialize)]
pub(crate) struct ShownEstimate {
    draw: usize,
    date: String,
    result: String,
    method: String,
    svg: String,
    #[serde(flatten)]
    sheet: ShownSheet,
}

impl Desk {
    pub(crate) fn estimates(&self) -> Result<Vec<ShownEstimate>, Error> {
        self.with_view(|view| {
            let mut shown = Vec::new();
            for sample in RecordedSample::all(view.state) {
                let report = sample.report();
                shown.push(ShownEstimate {
                    draw: sample.draw,
                    date: day_in_words(view.state.draws[sample.draw].time),
                    result: report.result(),
                    method: report.method(),
                    svg: report.figure(),
                    sheet: ShownSheet::of(&report.sheet()),
                });
            }
            shown
        })
    }

    pub(crate) fn forecast(
        &self,
        scope: &Scope,
        request: ForecastRequest,
    ) -> Result<ShownForecast, Error> {
        let (labels, earlier_draws) =
            self.with_view(|view| (view.labels(), view.state.draws.len()))?;
        let learned = self.background.caught_up();
        let frame = self.frame(scope, &request.periods, &labels, learned.ranking.as_ref())?;
        let forecast = Forecast::new(&frame.plan(request.size)?);
        Ok(ShownForecast {
            size: forecast.size(),
            advice: forecast.advice(&scope.subject),
            sheet: ShownSheet::of(&forecast.sheet()),
            earlier_draws,
        })
    }

    pub(crate) fn draw_sample(&self, scope: &Scope, request: SampleRequest) -> Result<(), Error> {
        self.update_ranking()?;
        let learned = self.background.caught_up();
        let ForecastRequest { periods, size } = request.plan;
        self.session()
            .draw_sample(scope, request.earlier_draws, |labels| {
                let frame = self.frame(scope, &periods, labels, learned.ranking.as_ref())?;
                Ok(frame.plan(size)?.draw(fastrand::u64(..)))
            })
    }

    fn frame(
        &self,
        scope: &Scope,
        periods: &str,
        labels: &[Option<bool>],
        ranking: Option<&Ranking>,
    ) -> Result<SamplingFrame, Error> {
        let (collection, among) = (&self.catalogue.collection, scope.positions.iter().copied());
        Ok(SamplingFrame::of(
            collection, among, periods, labels, ranking,
        )?)
    }
}
