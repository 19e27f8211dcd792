//! The log on standard error: warnings always, and under `-v` the time that each stage takes.

use std::fmt;
use std::io;
use std::time::Instant;

use tracing::span::{Attributes, Id};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::format::{DefaultFields, Writer};
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields, FormattedFields};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use tracing_subscriber::registry::LookupSpan;
use tracing_subscriber::util::SubscriberInitExt;

use crate::terminal::note;

/// Shows the libraries' warnings, and with `verbosity` their other events and their spans.
pub(crate) fn log_to_stderr(verbosity: u8) {
    let start = Instant::now();
    let level = [Level::WARN, Level::INFO, Level::DEBUG].get(usize::from(verbosity));
    let logger = tracing_subscriber::fmt()
        .with_max_level(level.copied().unwrap_or(Level::TRACE))
        .with_writer(io::stderr)
        .log_internal_errors(false)
        .event_format(LogLine { start });
    // A program that calls `run` keeps a subscriber of its own.
    let _ = logger.finish().with(StageTimes { start }).try_init();
}

/// A warning looks like the program's own; other events say when they happened.
struct LogLine {
    start: Instant,
}

impl<S, N> FormatEvent<S, N> for LogLine
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(
        &self,
        context: &FmtContext<'_, S, N>,
        mut line: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        let mut fields = String::new();
        context.format_fields(Writer::new(&mut fields), event)?;
        match *event.metadata().level() {
            Level::ERROR | Level::WARN => write!(line, "warning: ")?,
            _ => write!(line, "{:7.3}s  ", self.start.elapsed().as_secs_f64())?,
        }
        writeln!(line, "{}", oldbailey_report::for_terminal(&fields))
    }
}

/// Writes a line as each span closes, such as `0.412s  tokenise took 0.310s`.
struct StageTimes {
    start: Instant,
}

/// When a span began.
struct Began(Instant);

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for StageTimes {
    fn on_new_span(&self, _: &Attributes<'_>, id: &Id, context: Context<'_, S>) {
        let span = context.span(id).expect("a new span is registered");
        span.extensions_mut().insert(Began(Instant::now()));
    }

    fn on_close(&self, id: Id, context: Context<'_, S>) {
        let span = context.span(&id).expect("a closing span is registered");
        let extensions = span.extensions();
        let Began(began) = extensions.get().expect("every span has a beginning");
        let fields = extensions.get::<FormattedFields<DefaultFields>>();
        let stage = format!("{} {}", span.name(), fields.map_or("", |it| it.as_str()));
        note(format_args!(
            "{:7.3}s  {} took {:.3}s",
            self.start.elapsed().as_secs_f64(),
            stage.trim_end(),
            began.elapsed().as_secs_f64()
        ));
    }
}
