//! The arguments of commands that read any documents, not only trials.

use std::io::IsTerminal;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use oldbailey_corpus::{
    Document, DocumentReader, DocumentStream, Documents, Input, InputFormat, InputKind, Inputs,
    Progress, TableOptions,
};
use oldbailey_index::{Collection, Opened};

use super::args::{InputArgs, choose};
use super::notes::{announce, nothing_found, show_progress};
use crate::context::Context;
use crate::failure::{LoneText, Usage};
use crate::terminal;

type Texts = Box<dyn Iterator<Item = Result<String>>>;

/// [`InputArgs`], and the flags for tables and plain text.
#[derive(Args, Clone, Debug)]
pub(crate) struct DocumentArgs {
    #[command(flatten)]
    pub(crate) input: InputArgs,

    /// Also read the Ordinary's Accounts that are in the zip or the folder of papers
    #[arg(long, conflicts_with = "offences", help_heading = "Input")]
    accounts: bool,

    /// The column with the text; give it again to join several [default: text]
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    text_column: Vec<String>,

    /// The column with the ids [default: id, else the row number]
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    id_column: Option<String>,

    /// The columns of a file that has no header, such as label,text
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        help_heading = "Tables"
    )]
    columns: Vec<String>,

    /// Whether quotation marks enclose cells [default: in CSV yes; in TSV if it parses that way]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), help_heading = "Tables")]
    #[arg(hide_possible_values = true)]
    quoting: Option<bool>,

    /// What separates several labels in one cell, such as ';'
    #[arg(long, value_name = "CHAR", help_heading = "Tables")]
    label_separator: Option<char>,

    /// Take each label as it is written, even NA, 1.0 or one that looks like several
    #[arg(long, help_heading = "Tables")]
    labels_as_written: bool,

    /// The workbook's sheet, if several have the columns
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    sheet: Option<String>,

    /// What the input is, if its name and start don't tell; lines is a document a line, and text a
    /// document a file
    #[arg(long, value_name = "FORMAT", value_parser = input_format(), ignore_case = true, help_heading = "Input")]
    input_format: Option<InputFormat>,
}

fn input_format() -> impl TypedValueParser<Value = InputFormat> {
    PossibleValuesParser::new([
        "xml", "csv", "tsv", "xlsx", "jsonl", "json", "lines", "text",
    ])
    .try_map(|name| name.parse())
}

impl DocumentArgs {
    /// The documents of the wanted dates, of which there is at least one.
    pub(crate) fn all_of_the_dates(&self, context: &Context) -> Result<Collection> {
        let inputs = self.open(context, None, show_progress())?;
        self.announce_text_files(&inputs);
        Ok(self.open_collection(inputs)?.collection)
    }

    /// All the documents, whatever their dates and whatever the other flags choose.
    pub(super) fn everything(&self, context: &Context) -> Result<Collection> {
        let mut undated = self.clone();
        undated.input.decades.clear();
        (undated.input.from, undated.input.to) = (None, None);
        Ok(undated
            .open_collection(undated.open_many(context, None)?)?
            .collection)
    }

    /// The documents that `--where` and `--offences` choose, of which there is at least one.
    pub(crate) fn collection(&self, context: &Context) -> Result<Collection> {
        let opened = self.open_collection(self.open_many(context, None)?)?;
        choose(&opened.collection, &self.input.filter())
    }

    /// The documents that `--where` chooses, all in memory, with the labels that `label` names.
    /// `--offences` chooses the labels that trials keep.
    pub(crate) fn labelled(&self, context: &Context, label: &str) -> Result<Documents> {
        self.read_labelled(self.open_many(context, Some(label))?)
    }

    /// The same, with the other columns of a table.
    pub(crate) fn labelled_with_fields(&self, context: &Context, label: &str) -> Result<Documents> {
        let inputs = self.open_many(context, Some(label))?;
        let reader = DocumentReader {
            keep_fields: true,
            ..inputs.reader().clone()
        };
        self.read_labelled(inputs.with_reader(reader))
    }

    /// The [`labelled`](Self::labelled) documents without their texts, which come one by one.
    pub(crate) fn labelled_apart(
        &self,
        context: &Context,
        label: &str,
    ) -> Result<(Documents, Texts)> {
        const MOST_BYTES_HELD: usize = 256 << 20;
        let inputs = self.open_many(context, Some(label))?;
        if self.needs_index(&inputs)? {
            let Opened {
                collection,
                mut reading,
            } = self.open_chosen(inputs)?;
            reading.documents = collection.all_details()?.to_vec();
            let texts = (0..collection.len()).map(move |it| Ok(collection.text(it)?));
            return Ok((reading, Box::new(texts)));
        }
        let span = tracing::info_span!("read");
        let (read, texts) = span.in_scope(|| inputs.read_apart(MOST_BYTES_HELD))?;
        Ok((self.announced(read)?, Box::new(texts.map(|text| Ok(text?)))))
    }

    fn read_labelled(&self, inputs: Inputs) -> Result<Documents> {
        if self.needs_index(&inputs)? {
            let Opened {
                collection,
                mut reading,
            } = self.open_chosen(inputs)?;
            reading.documents = collection.documents()?;
            return Ok(reading);
        }
        self.announced(tracing::info_span!("read").in_scope(|| inputs.read())?)
    }

    /// An index is no use with nothing to search for and nothing to keep.
    fn needs_index(&self, inputs: &Inputs) -> Result<bool> {
        Ok(!self.input.condition().is_empty() || self.input.cache_for(inputs)?.is_some())
    }

    fn open_chosen(&self, inputs: Inputs) -> Result<Opened> {
        let mut opened = self.open_collection(inputs)?;
        opened.collection = choose(&opened.collection, &self.input.condition())?;
        Ok(opened)
    }

    fn announced(&self, read: Documents) -> Result<Documents> {
        announce(&read.skipped, read.invented);
        announce_merged_rows(&read);
        ensure!(
            !read.documents.is_empty(),
            nothing_found("documents", &self.input.dates()?)
        );
        Ok(read)
    }

    /// The documents one by one, unlabelled. They come in input order as they are read, unless
    /// `--where` has to see them all first.
    pub(crate) fn one_by_one(
        &self,
        context: &Context,
    ) -> Result<Box<dyn Iterator<Item = Result<Document>>>> {
        if self.input.condition().is_empty() {
            return Ok(Box::new(self.stream(context)?));
        }
        let chosen = choose(&self.all_of_the_dates(context)?, &self.input.filter())?;
        let positions = 0..chosen.len();
        Ok(Box::new(positions.map(move |it| Ok(chosen.document(it)?))))
    }

    fn open_collection(&self, inputs: Inputs) -> Result<Opened> {
        let opened = self.input.open_collection(inputs, "documents")?;
        announce_merged_rows(&opened.reading);
        ensure!(
            !self.accounts || opened.collection.has_accounts(),
            no_accounts()
        );
        Ok(opened)
    }

    /// The inputs of a command that makes no sense for a lone text.
    fn open_many(&self, context: &Context, label: Option<&str>) -> Result<Inputs> {
        let inputs = self.open(context, label, show_progress())?;
        if let [only] = inputs.iter().collect::<Vec<_>>()[..] {
            ensure!(only.kind() != InputKind::TextFile, LoneText(only.name()));
        }
        self.announce_text_files(&inputs);
        Ok(inputs)
    }

    fn stream(&self, context: &Context) -> Result<Streamed> {
        // A bar would be drawn among the results.
        let progress = if std::io::stdout().is_terminal() {
            Progress::default()
        } else {
            show_progress()
        };
        let inputs = self.open(context, None, progress)?;
        self.announce_text_files(&inputs);
        let reader = DocumentReader {
            offences: self.input.offences.clone(),
            ..inputs.reader().clone()
        };
        let stream = inputs.with_reader(reader).stream()?;
        let dates = self.input.dates()?;
        Ok(Streamed {
            stream,
            if_empty: (!dates.is_all()).then(|| nothing_found("documents", &dates)),
            announced_sample: false,
        })
    }

    /// The inputs with their kinds known, and no document read yet. All reading starts here.
    fn open(&self, context: &Context, label: Option<&str>, progress: Progress) -> Result<Inputs> {
        let reader = self.reader(label, progress)?;
        let inputs = reader.open(&self.input.paths(context)?)?;
        context.flags.check_inputs(&inputs)?;
        // A stream could tell only after its results had been written.
        let may_have_accounts = inputs.iter().any(Input::has_accounts_folder);
        ensure!(!self.accounts || may_have_accounts, no_accounts());
        Ok(inputs)
    }

    /// A file in a format that is not known is read as plain text, which its owner may not expect.
    fn announce_text_files(&self, inputs: &Inputs) {
        let kind = InputKind::TextFile;
        let mut files = inputs.iter().filter(|input| input.kind() == kind);
        let (None, Some(first)) = (self.input_format, files.next()) else {
            return;
        };
        let subject = match files.count() {
            0 => format!("{} is", first.name()),
            more => format!("{} and {more} more file(s) are each", first.name()),
        };
        terminal::note(format_args!(
            "note: {subject} read as {kind}; --input-format names another way"
        ));
    }

    fn reader(&self, label: Option<&str>, progress: Progress) -> Result<DocumentReader> {
        Ok(DocumentReader {
            label: label.map(str::to_owned),
            label_separator: self.label_separator,
            labels_as_written: self.labels_as_written,
            text_columns: self.text_column.clone(),
            id_column: self.id_column.clone(),
            table: TableOptions {
                format: self.input_format,
                columns: self.columns.clone(),
                encoding: self.input.encoding.unwrap_or_default(),
                quoting: self.quoting,
                sheet: self.sheet.clone(),
            },
            accounts: self.accounts,
            // Without labels to choose, offences are part of a query.
            offences: label.map_or_else(Vec::new, |_| self.input.offences.clone()),
            progress,
            ..self.input.reader()?
        })
    }
}

fn no_accounts() -> Usage {
    let why = "--accounts has no effect, since the input has none of the Ordinary's Accounts for \
               these dates; give the zip, or the folder that has ordinarysAccounts in it";
    Usage(why.to_owned())
}

fn announce_merged_rows(read: &Documents) {
    if read.merged_rows > 0 {
        terminal::note(format_args!(
            "note: {} row(s) repeat an earlier row's id and text, and are the same document",
            read.merged_rows
        ));
    }
}

/// Documents as they are read. Skipped files are reported along the way.
struct Streamed {
    stream: DocumentStream,
    /// The complaint to make if the dates leave no document at all.
    if_empty: Option<String>,
    announced_sample: bool,
}

impl Iterator for Streamed {
    type Item = Result<Document>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.stream.next();
        let is_news =
            self.stream.invented() && !std::mem::replace(&mut self.announced_sample, true);
        announce(&self.stream.take_skipped(), is_news);
        let if_empty = self.if_empty.take();
        match next {
            Some(document) => Some(document.map_err(Into::into)),
            None => if_empty.map(|complaint| Err(anyhow::Error::msg(complaint))),
        }
    }
}
