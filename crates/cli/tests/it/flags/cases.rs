//! A value to try for each flag, and the command lines to try it on.

use oldbailey_classifier::Learner;

use super::checks;
use super::inputs::Flaw;

/// A new flag needs one line here. A line that starts with a command is for that command alone.
pub(super) const CASES: &[Case] = &[
    case("--accounts").mends(Flaw::InAccounts),
    case("--alpha 30"),
    case("--by offence"),
    case("--clear").unseen("the cache starts empty", checks::cache),
    case("--compare"),
    case("--context 3"),
    case("--columns id,key,date,offence,category,title,text").mends(Flaw::Headerless),
    case("--decades 1820,1830"),
    case("--draw 30"),
    case("--encoding windows-1252").mends(Flaw::Latin1),
    case("--export export.csv"),
    case("--figure figure.svg"),
    case("--finds"),
    case("--folds 2"),
    case("--force").unseen("with --url a download is always made", checks::force),
    case("--format tsv"),
    case("--from 1830"),
    case("explain --from 1846"),
    case("--gender female"),
    case("--hide charge"),
    case("classify --hide charge").only_repeats_the_model(),
    case("explain --hide charge").only_repeats_the_model(),
    case("--id nobody"),
    case("--id-column key"),
    case("--input-format FORMAT").mends(Flaw::Misnamed),
    case("--label category").except_on("texts", "subfolders are the labels, by any name"),
    case("explain --label kill/murder"),
    case("--label-separator /"),
    case("--labels DIR/more.csv"),
    case("--labels-as-written"),
    case("--labels-encoding windows-1252").mends(Flaw::Latin1Labels),
    case("--learner tfidf:2"),
    case("--learners tfidf:2"),
    case("--learning-curve 15"),
    case("--marks offered"),
    case("--mistakes mistakes.csv"),
    case("--model second.model"),
    case("--no-cache").unseen("results are the same without it", checks::cache),
    case("--offences murder"),
    case("--out out"),
    case("--papers 2"),
    case("--passages"),
    case("--periods none"),
    case("--plan 30"),
    case("--port 0").unseen("any free port will do", checks::port),
    case("--positive theft/burglary"),
    case("--prior uniform"),
    case("--project second.review"),
    case("--protocol reading"),
    case("--query surgeon"),
    case("--quoting no").mends(Flaw::StrayQuote),
    case("--sample resampled.review"),
    case("--seed 7"),
    case("--sheet Sheet2").mends(Flaw::TwoSheets),
    case("--skip-bad-files").mends(Flaw::BadFile),
    case("--sort left"),
    case("--starts 2"),
    case("--sweep 1,2"),
    case("--text-column title"),
    case("--threads 3").unseen("results are the same on any number", checks::threads),
    case("--threshold 0"),
    case("--to 1839"),
    case("--top 1"),
    case("--unit charges"),
    case("--url BROKEN_URL"),
    case("--verbose"),
    case("--verdict guilty"),
    // Few documents have these words together, and the lone letter is one.
    case("--where -\"window,door\"~2"),
    case("explain --where zebra"),
    case("--with DIR/more.csv"),
    case("--word chisel"),
];

pub(super) struct Case {
    line: &'static str,
    /// The inputs on which to try it.
    pub(super) flaw: Flaw,
    /// For a flag that changes no result by design, the test that it does its job.
    pub(super) other_check: Option<fn()>,
    /// An input on which it changes no result by design.
    pub(super) exempt_input: Option<&'static str>,
    pub(super) is_always_refused: bool,
}

const fn case(line: &'static str) -> Case {
    Case {
        line,
        flaw: Flaw::Sound,
        other_check: None,
        exempt_input: None,
        is_always_refused: false,
    }
}

impl Case {
    /// The case for one flag of one command.
    pub(super) fn find(command: &str, flag: &str) -> Option<&'static Self> {
        let starting_with = |start: &[&str]| {
            let matches = |case: &&Self| {
                let words = case.line.split(' ');
                words.take(start.len()).eq(start.iter().copied())
            };
            CASES.iter().find(matches)
        };
        starting_with(&[command, flag]).or_else(|| starting_with(&[flag]))
    }

    /// The flag, and its value if it takes one.
    pub(super) fn words(&self) -> Vec<&'static str> {
        let words = self.line.split(' ');
        words.skip_while(|word| !word.starts_with("--")).collect()
    }

    const fn mends(self, flaw: Flaw) -> Self {
        Self { flaw, ..self }
    }

    const fn unseen(self, _reason: &str, check: fn()) -> Self {
        Self {
            other_check: Some(check),
            ..self
        }
    }

    const fn except_on(self, input: &'static str, _reason: &str) -> Self {
        Self {
            exempt_input: Some(input),
            ..self
        }
    }

    /// The model says what is hidden, so any other value is refused.
    const fn only_repeats_the_model(self) -> Self {
        Self {
            is_always_refused: true,
            ..self
        }
    }
}

/// An input, by its name in `DIR` and the `--input-format` that reads it.
#[derive(Clone, Copy)]
pub(super) struct Input {
    pub(super) name: &'static str,
    pub(super) format: &'static str,
}

const fn input(name: &'static str, format: &'static str) -> Input {
    Input { name, format }
}

const PAPERS: Input = input("papers", "xml");
const CSV: Input = input("docs.csv", "csv");
const XLSX: Input = input("docs.xlsx", "xlsx");
const JSON: Input = input("docs.jsonl", "jsonl");
const TEXTS: Input = input("texts", "text");
const LINES: Input = input("lines.txt", "lines");
const LETTER: Input = input("letter.txt", "text");

/// A command line that works, to which each flag is added in turn.
pub(super) struct Scenario {
    pub(super) line: String,
    /// What `INPUT` stands for.
    pub(super) input: Input,
}

/// Each command with each kind of input, learner and protocol that it takes, and in each mode.
pub(super) fn scenarios() -> Vec<Scenario> {
    let mut all = Vec::new();
    let mut add = |line: &str, inputs: &[Input]| {
        for &input in inputs {
            let mut line = line.to_owned();
            // Otherwise a flag such as --text-column would have it read as a table.
            if input.name.ends_with(".txt") {
                line += " --input-format FORMAT";
            }
            all.push(Scenario { line, input });
        }
    };
    let labelled = [PAPERS, CSV, XLSX, JSON, TEXTS];
    let collections = [PAPERS, CSV, XLSX, JSON, TEXTS, LINES];

    add("completions bash", &[CSV]);
    add("download --papers 1 --url CORPUS_URL", &[CSV]);
    add("cache", &[CSV]);
    add("search * INPUT", &collections);
    add("trials INPUT", &[PAPERS]);

    let train = "train INPUT --label offence --model new.model";
    let evaluate = "evaluate INPUT --label offence --format jsonl --folds 3";
    let experiments = "experiments INPUT --offences burglary";
    let reading = "--protocol reading --starts 1";
    add(train, &labelled);
    add(evaluate, &labelled);
    add("evaluate INPUT --label category", &[TEXTS]);
    add(&evaluate.replace("--folds 3", reading), &labelled);
    add(&format!("{experiments} {reading}"), &[PAPERS]);
    for &learner in Learner::ALL {
        if learner.reads_text() {
            add(&format!("{train} --learner {learner}"), &[CSV]);
        }
        let folds = if learner.reads_text() {
            " --folds 3"
        } else {
            ""
        };
        let learners = format!("--learners {learner}");
        let evaluate = evaluate.replace(" --folds 3", folds);
        add(&format!("{evaluate} {learners}"), &[PAPERS]);
        let experiments = format!("{experiments} {learners}");
        add(&format!("{experiments}{folds}"), &[PAPERS]);
        add(&format!("{experiments} --protocol transfer"), &[PAPERS]);
        if learner.check_online().is_ok() {
            add(&format!("{experiments} --protocol online"), &[PAPERS]);
        }
    }

    let classify = "classify INPUT --model first.model --format jsonl";
    add(classify, &collections);
    add(classify, &[LETTER]);
    add(&format!("{classify} --threshold 0.99"), &[CSV]);
    add("explain --model first.model", &[CSV]);
    let explain = "explain INPUT --model first.model";
    add(&format!("{explain} --id d61"), &[PAPERS, CSV, XLSX, JSON]);
    add(&format!("{explain} --id theft/1.txt"), &[TEXTS]);
    add(&format!("{explain} --id 2"), &[LINES]);

    add("rank INPUT --query chisel", &collections);
    add("rank INPUT --labels DIR/labels.csv", &[XLSX]);
    add("rank INPUT --labels DIR/labels.xlsx", &[XLSX]);
    add("rank INPUT --labels first.review", &[XLSX]);
    add("review INPUT --project new.review --port 0", &collections);
    let review = "review INPUT --project new.review --port 0 --labels DIR/labels.csv";
    add(review, &[CSV]);
    add("review --project first.review --export -", &[CSV]);

    let labels = "--labels DIR/quoted.csv";
    add("tabulate INPUT --by decade", &[PAPERS]);
    add("tabulate INPUT --by title --where chisel", &[CSV, XLSX]);
    add(
        &format!("tabulate INPUT --by decade --finds {labels} --where lamp"),
        &[PAPERS],
    );
    add(
        &format!("tabulate INPUT --by decade,theme {labels}"),
        &[PAPERS],
    );
    add(&format!("keywords INPUT {labels}"), &[PAPERS, CSV, XLSX]);
    add(
        &format!("export INPUT {labels} --format jsonl"),
        &[PAPERS, CSV, XLSX],
    );
    add(
        &format!("compare INPUT {labels} --with DIR/labels.csv"),
        &[PAPERS, CSV, XLSX],
    );
    add(&format!("estimate INPUT {labels}"), &[CSV]);
    add(
        &format!("estimate INPUT {labels} --draw 20 --format csv"),
        &[PAPERS, CSV, XLSX],
    );
    add("estimate --sample sampled.review", &[CSV]);
    all
}
