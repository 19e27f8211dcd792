//! `oldbailey estimate`

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use oldbailey_index::Collection;
use oldbailey_report::rows::{Cell, Sheet};
use oldbailey_report::theme::{Draws, EstimateReport, Forecast, Subject};
use oldbailey_review::{Project, record_sample};
use oldbailey_themes::{Judgement, Ranker, Sample, SampleSheet, SamplingFrame, opening};

use crate::context::Context;
use crate::failure::Usage;
use crate::flags::Job;
use crate::input::{DocumentArgs, LabelArgs, LabelTables, Selection, material};
use crate::output::{FigureArgs, Format, Output, OutputArgs, layouts};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  oldbailey estimate --from 1780 --to 1839 --labels finds.csv --plan 500
  oldbailey estimate --from 1780 --to 1839 --labels finds.csv --draw 500 --out sample.xlsx
  oldbailey estimate --from 1780 --to 1839 --labels finds.csv --sample sample.xlsx --figure share.svg
  oldbailey estimate --sample drink.review

Between the second and the third, read each document of the sample, and fill in `relevant`.";

const USUAL_SIZE: usize = 300;

/// Say how common a theme was, with 95% intervals, from a random sample that you read
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    labels: LabelArgs,

    /// Only say how wide the intervals are likely to be after N reads [default: 300]
    #[arg(long, value_name = "N")]
    plan: Option<usize>,

    /// Draw N unread documents, and write them to --out; a project among --labels records the draw
    #[arg(long, value_name = "N")]
    draw: Option<usize>,

    /// Give the estimate from a sample that you have filled in, or from a project's newest
    #[arg(long, value_name = "FILE")]
    sample: Option<PathBuf>,

    /// decade, year, '20 years', 1780-1799/1800-1839, a column of your own table, or none
    /// [default: decade, if there are dates]
    #[arg(long, alias = "by", value_name = "PERIODS")]
    periods: Option<String>,

    /// The seed of the draw
    #[arg(long, default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    documents: DocumentArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    figure: FigureArgs,
}

impl Args {
    pub(crate) fn job(&self) -> Job {
        const PROJECT: &str =
            "with a project as --sample, which has all that is needed; leave it out";
        Job {
            reads_nothing: self.sampling_project().map(|_| PROJECT),
            ..self.labels.job()
        }
    }

    fn sampling_project(&self) -> Option<&Path> {
        self.sample
            .as_deref()
            .filter(|path| Project::is_project(path))
    }

    fn labelling_projects(&self) -> impl Iterator<Item = &PathBuf> {
        self.labels
            .files
            .iter()
            .filter(|path| Project::is_project(path))
    }

    pub(crate) fn run(self, context: &Context) -> Result<()> {
        if let Some(project) = self.sampling_project() {
            return self.estimate_from_project(project);
        }
        let mut inputs = self.labels.with_inputs(&self.documents.input, context)?;
        inputs.extend(self.sample.clone());
        let output = self.output.open(&inputs)?;
        match &self.sample {
            Some(sample) => self.estimate_from_table(sample, output, &inputs, context),
            None => self.plan_or_draw(output, context),
        }
    }

    fn plan_or_draw(&self, output: Output, context: &Context) -> Result<()> {
        let unreadable = "--draw writes a table to fill in; give --out with a .csv or .xlsx file";
        ensure!(
            self.draw.is_none() || output.format != Format::Table,
            Usage(unreadable.to_owned())
        );
        let tables = self.labels.read(&self.documents.input)?;
        let selection = Selection::open(&self.documents, !tables.tables.is_empty(), context)?;
        let frame = self.frame(
            &selection.collection,
            &selection.labels(&tables)?.judgements(),
        )?;
        let plan = frame.plan(self.draw.or(self.plan).unwrap_or(USUAL_SIZE))?;
        let forecast = Forecast::new(&plan);
        if self.draw.is_none() {
            output.write_sheet(&forecast.sheet())?;
            terminal::note(forecast.advice(&selection.subject));
            terminal::note(format_args!(
                "To draw it, give --draw {} --out FILE.",
                forecast.size()
            ));
            return Ok(());
        }

        let sample = plan.draw(self.seed);
        // The draw is recorded before anyone can see it.
        let mut number = None;
        for project in self.labelling_projects() {
            let material = material(selection.collection.clone(), &self.documents.input, context)?;
            let recorded = record_sample(project, material, &sample);
            let failure = || format!("cannot record the draw in {}", project.display());
            number.get_or_insert(recorded.with_context(failure)?);
        }
        output.write_sheet(&self.sheet_of(&sample, number, &selection)?)?;
        terminal::note(forecast.advice(&selection.subject));
        terminal::note(
            "Read every row, fill in `relevant`, and give the file to --sample with the same input and conditions.",
        );
        Ok(())
    }

    fn frame(&self, collection: &Collection, judgements: &[Judgement]) -> Result<SamplingFrame> {
        let has_dates = collection.variable_names()?.iter().any(|it| it == "decade");
        let periods = self
            .periods
            .as_deref()
            .unwrap_or(if has_dates { "decade" } else { "none" });
        let labels = Judgement::by_position(judgements, collection.len());
        let frame =
            |ranking| SamplingFrame::of(collection, 0..collection.len(), periods, &labels, ranking);
        // A mistake in the periods should not wait for the ranker.
        let unranked = frame(None)?;
        if !judgements.iter().any(|it| it.is_relevant) {
            return Ok(unranked);
        }
        let ranking = Ranker::of(collection, 0)?.rank_with(judgements, None)?;
        Ok(frame(Some(&ranking))?)
    }

    fn sheet_of(
        &self,
        sample: &Sample<usize>,
        number: Option<usize>,
        selection: &Selection,
    ) -> Result<Sheet<'static>> {
        let previews = selection.collection.previews()?;
        let design = SampleSheet {
            sample: sample.renamed(|&position| previews[position].id.clone()),
            description: selection.subject.description.clone(),
            seed: self.seed,
            number,
        };
        let mut sheet = Sheet::new(&layouts::SAMPLE);
        for (&position, design) in sample
            .drawn()
            .zip(design.design_cells(&selection.collection)?)
        {
            let document = selection.collection.document(position)?;
            sheet.rows.push(vec![
                document.id.into(),
                Cell::Empty,
                Cell::Empty,
                Cell::Empty,
                document.date.as_ref().map(ToString::to_string).into(),
                document.link.into(),
                opening(&document.text).into(),
                design.into(),
            ]);
        }
        Ok(sheet)
    }

    fn estimate_from_table(
        &self,
        path: &Path,
        output: Output,
        inputs: &[PathBuf],
        context: &Context,
    ) -> Result<()> {
        let input = &self.documents.input;
        let figure = self.figure.open(&output.destination, inputs)?;
        let LabelTables { mut tables } = self.labels.read(input)?;
        let mut filled_in = self
            .labels
            .read_files(&[path.to_owned()], input)?
            .tables
            .remove(0);
        let selection = Selection::open(&self.documents, !tables.is_empty(), context)?;
        let sheet = SampleSheet::read(&mut filled_in, &selection.collection)?;
        tables.push(filled_in);

        let estimate = sheet.estimate(selection.labels(&LabelTables { tables })?.labels());
        let report = EstimateReport {
            estimate: &estimate,
            subject: &Subject {
                description: sheet.description.clone(),
                ..selection.subject
            },
            draws: self.draws(&sheet)?,
        };
        output.write_sheet(&report.sheet())?;
        figure.write(|| report.figure())?;
        terminal::note(report.method());
        Ok(())
    }

    /// Only the project that recorded a draw knows how many others there have been.
    fn draws(&self, sheet: &SampleSheet) -> Result<Draws> {
        let SampleSheet { seed, number, .. } = *sheet;
        for project in self.labelling_projects() {
            let samples = Project::open(project)?.samples()?;
            let numbered = number.and_then(|number| samples.get(number.checked_sub(1)?));
            if let Some(sample) = numbered.filter(|it| it.drew(sheet.sample.drawn())) {
                return Ok(sample.report().draws);
            }
        }
        Ok(Draws::Unrecorded { seed, number })
    }

    fn estimate_from_project(&self, project: &Path) -> Result<()> {
        let inputs = [&self.documents.input.inputs[..], &[project.to_owned()]].concat();
        let output = self.output.open(&inputs)?;
        let figure = self.figure.open(&output.destination, &inputs)?;
        let newest = Project::open(project)?.samples()?.pop().with_context(|| {
            format!(
                "{} has no sample; draw one on its page, or with --draw",
                project.display()
            )
        })?;
        if !self.documents.input.inputs.is_empty() {
            terminal::note(
                "note: INPUT is not read; the project knows what the sample was drawn from",
            );
        }
        output.write_sheet(&newest.report().sheet())?;
        figure.write(|| newest.report().figure())?;
        terminal::note(newest.report().method());
        Ok(())
    }
}
