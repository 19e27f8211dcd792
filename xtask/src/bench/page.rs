//! The review page in Chromium, and the commands that do the same, on inputs of three sizes.

use std::process::Command;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use oldbailey_browser::Browser;

use super::process::{Bench, Run};

const LABELS: usize = 2000;
const KEYS: usize = 11;

const VIEWS: [&str; 19] = [
    "search?q=tipsy",
    "search?q=watch",
    "search?q=watch&sort=left",
    "search?q=%22in liquor%22 offence:pocketpicking",
    "search?q=%22husband struck%22~5",
    "search?q=waistcoat~",
    "search?q=offence:murder gender:female",
    "search?q=the",
    "search?q=%22of the%22&sort=right",
    "tables?of=all&by=decade",
    "tables?of=all&unit=charges&by=decade&and=gender&then=verdict",
    "tables?of=all&by=year&and=offence-category",
    "tables?of=compared&by=outcome",
    "tables?of=finds&by=decade&from=1780&to=1839",
    "words",
    "words?of=passages&from=1780&to=1839",
    "decisions",
    "estimate",
    "audit",
];

const COMMANDS: [&str; 9] = [
    "search tipsy INPUT",
    "search watch INPUT",
    "rank INPUT --labels labels.csv --top 100",
    "tabulate INPUT --by decade,gender,verdict --unit charges",
    "tabulate INPUT --by outcome --compare --labels labels.csv",
    "keywords INPUT --labels labels.csv",
    "estimate INPUT --labels labels.csv --draw 300 --format csv",
    "export INPUT --labels labels.csv --format ris",
    "compare INPUT --labels labels.csv --with labels.csv",
];

/// In the page: resolves once the action under way is done and has been drawn.
const DRAWN: &str = "const drawn = async () => {
    while (document.body.ariaBusy === 'true') await new Promise((done) => setTimeout(done, 1));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
};";

pub(super) fn small_and_large(bench: &Bench) -> Result<()> {
    bench.prepare("year")?;
    time_all(bench, "year", 40, 3)?;
    time_all(bench, "CORPUS", LABELS, 3)
}

pub(super) fn at_scale(bench: &Bench) -> Result<()> {
    bench.prepare("tenfold-papers")?;
    time_all(bench, "tenfold-papers", LABELS, 1)
}

/// Each command's time is the median of so many `runs`.
fn time_all(bench: &Bench, input: &str, labels: usize, runs: usize) -> Result<()> {
    let print = |task: &str, run: Run| println!("  {task:<66} {run}");
    println!("  {input}, with {labels} labels");
    bench.ours("cache --clear")?;
    print(
        "the first search",
        bench.ours(&format!("search tipsy {input}"))?,
    );
    let line = format!("rank {input} --query 'tipsy sober' --top {labels} --format jsonl");
    let ranked = bench.ours(&line)?;
    write_labels(bench, &ranked)?;
    print("the first ranking", ranked);
    for line in COMMANDS {
        print(
            line,
            Run::median(runs, || bench.ours(&line.replace("INPUT", input)))?,
        );
    }

    let line =
        format!("oldbailey review {input} --port 0 --project {input}.review --labels labels.csv");
    let program = || std::env::current_exe().map(Command::new);
    bench.until_ready(program()?, &line)?;
    let run = bench.while_serving(program()?, &line, time_page)?;
    print("review: until ready, and its memory after all that", run);
    Ok(())
}

/// Calls the best matches for a theme relevant if their passages have its word.
fn write_labels(bench: &Bench, ranked: &Run) -> Result<()> {
    let mut labels = csv::Writer::from_path(bench.path("labels.csv"))?;
    labels.write_record(["id", "relevant", "quote"])?;
    for row in ranked.json_lines()? {
        let [id, passage] = ["id", "passage"].map(|name| row[name].as_str().unwrap_or_default());
        labels.write_record(if passage.contains("tipsy") {
            [id, "yes", passage]
        } else {
            [id, "no", ""]
        })?;
    }
    Ok(labels.flush()?)
}

fn time_page(address: &str) -> Result<()> {
    let browser = Browser::start();
    browser.open(address);
    browser.wait_until("document.body.ariaBusy === 'false'");
    let milliseconds = |action: &str| -> Result<f64> {
        // A reader takes a moment over each screen.
        thread::sleep(Duration::from_millis(1200));
        let script = format!(
            "(async () => {{ {DRAWN} const start = performance.now(); {action}; return performance.now() - start }})()"
        );
        let time = browser.eval(&script).as_f64().context("no time")?;
        let alert = browser.text("#alert-text");
        ensure!(alert.is_empty(), "{action}: {alert}");
        Ok(time)
    };

    let press = "document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'n', bubbles: true })); await drawn()";
    let ranking = "await fetch('api/first', { method: 'POST', headers: { 'content-type': 'application/json' },
                   body: JSON.stringify({ kind: 'ranking' }) })";
    for (name, action) in [
        ("a key, until the next trial is drawn", press.to_owned()),
        (
            "a key, until every passage has been scored again",
            format!("{press}; {ranking}"),
        ),
    ] {
        let mut times = (0..KEYS)
            .map(|_| milliseconds(&action))
            .collect::<Result<Vec<_>>>()?;
        times.sort_by(f64::total_cmp);
        println!(
            "  {name:<66} {:5.0} ms, and {:.0} at worst",
            times[KEYS / 2],
            times[KEYS - 1]
        );
    }
    for view in VIEWS {
        let go = format!(
            "history.pushState(null, '', '#{view}'); dispatchEvent(new Event('popstate')); await drawn()"
        );
        println!(
            "  {:<66} {:5.0} ms",
            view.replace("%22", "\""),
            milliseconds(&go)?
        );
    }
    Ok(())
}
