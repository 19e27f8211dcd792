//! One small collection in every kind of input, both sound and with each flaw that a flag mends.

use serde_json::{Map, Value};

use crate::support::{Home, workbook};

/// What is wrong with the inputs. Each has a folder, which command lines call `DIR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flaw {
    Sound,
    Latin1,
    /// Only the tables of labels are not UTF-8.
    Latin1Labels,
    /// The document to explain is one of the Ordinary's Accounts, and no trial.
    InAccounts,
    BadFile,
    Headerless,
    StrayQuote,
    TwoSheets,
    /// Each input is named as another kind, or a folder of texts has a paper in it.
    Misnamed,
}

impl Flaw {
    pub(super) const ALL: [Self; 9] = [
        Self::Sound,
        Self::Latin1,
        Self::Latin1Labels,
        Self::InAccounts,
        Self::BadFile,
        Self::Headerless,
        Self::StrayQuote,
        Self::TwoSheets,
        Self::Misnamed,
    ];

    /// What the input that is usually called `name` is called in this flaw's folder.
    pub(super) fn name_for(self, name: &str) -> String {
        match (self, name) {
            (Self::Misnamed, "docs.xlsx") => "docs.ods".to_owned(),
            (Self::Misnamed, _) => format!("{name}.xlsx"),
            _ => name.to_owned(),
        }
    }
}

const HEADER: &str = "id,key,date,offence,category,title,text";
const YEARS: [usize; 3] = [1825, 1835, 1845];
const RECORDS_A_YEAR: usize = 30;

/// The documents that the labels are about are murders of 1835, which no case leaves out.
const LABELS: &str = "id,relevant,note\nd30,yes,café\nd33,no,\n";
const MORE_LABELS: &str = "id,relevant\nd36,yes\nd39,yes\n";

const ACCOUNT: &str = r#"<TEI.2><div0 type="ordinarysAccount" id="d61">
    <interp type="date" value="17350105"/><p>chisel lamp</p></div0></TEI.2>"#;

struct Record {
    number: usize,
    year: usize,
    category: &'static str,
    offence: &'static str,
    title: String,
    text: String,
}

/// Few words, which only lean toward a label, so that any change to a learner changes its mistakes.
fn records() -> Vec<Record> {
    const WORDS: &str = "window door lamp spoon chisel cellar shawl boots ladder candle parlour \
                         kitchen garden surgeon wound knife quarrel blood poker staircase";
    let words: Vec<&str> = WORDS.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut records = Vec::new();
    for number in 0..YEARS.len() * RECORDS_A_YEAR {
        let (category, offence, likely) = match number % 3 {
            0 => ("kill", "murder", &words[2..]),
            _ => ("theft", "burglary", &words[..18]),
        };
        let mut draw = |count| -> Vec<&str> {
            let places = (0..count).map(|_| random.usize(..likely.len()));
            places.map(|place| likely[place]).collect()
        };
        records.push(Record {
            number,
            year: YEARS[number / RECORDS_A_YEAR],
            category,
            offence,
            title: draw(4).join(" "),
            text: draw(9).join(" ") + " café",
        });
    }
    records
}

fn paper(records: &[Record]) -> String {
    let mut paper = String::from("<TEI.2>");
    for record in records {
        paper += &format!(
            r#"<div1 type="trialAccount" id="d{}"><interp type="date" value="{}0105"/><p>
            <join result="criminalCharge" targets="d o v"/><persName id="d" type="defendantName"></persName>
            <rs id="v" type="verdictDescription"><interp type="verdictCategory" value="notGuilty"/></rs>
            <rs id="o" type="offenceDescription"><interp type="offenceCategory" value="{}"/>
            <interp type="offenceSubcategory" value="{}"/>{}</rs> {}</p></div1>"#,
            record.number, record.year, record.category, record.offence, record.title, record.text
        );
    }
    paper + "</TEI.2>"
}

/// Lines with commas between their cells, under [`HEADER`].
fn rows(records: &[Record]) -> Vec<String> {
    let mut rows = Vec::new();
    for record in records {
        let Record {
            number,
            year,
            category,
            offence,
            title,
            text,
        } = record;
        rows.push(format!(
            "d{number},k{number},{year}-01-05,{category}/{offence},{category},{title},{text}"
        ));
    }
    // One row is another's twin by its key alone, and one has R's word for a blank as its label.
    rows.push(rows[0].replacen("d0", "twin", 1));
    rows.push("blank,blank,1835-01-05,NA,NA,lamp,door".to_owned());
    rows
}

/// Labels in every year and of both offences, among them one for the document that may be an account.
fn labels_of_many(records: &[Record]) -> String {
    let mut labels = "id,relevant,quote,note\nd61,yes,,café\n".to_owned();
    for record in &records[..61] {
        let number = record.number;
        if record.offence == "murder" && !number.is_multiple_of(4) {
            labels += &format!("d{number},yes,{},\n", record.text);
        } else if number.is_multiple_of(5) {
            labels += &format!("d{number},no,,\n");
        }
    }
    labels
}

fn json_lines(rows: &[String]) -> String {
    let mut lines = String::new();
    for row in rows {
        let names = HEADER.split(',').map(String::from);
        let object: Map<String, Value> = names.zip(row.split(',').map(Value::from)).collect();
        lines += &format!("{}\n", Value::from(object));
    }
    lines
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

fn write_inputs(home: &Home, flaw: Flaw) {
    let records = records();
    let rows = rows(&records);
    let table = match flaw {
        Flaw::Headerless => rows.join("\n"),
        _ => format!("{HEADER}\n{}", rows.join("\n")),
    };
    let csv = match flaw {
        Flaw::StrayQuote => table.replace(",lamp,door", ",lamp,\"door"),
        _ => table.clone(),
    };
    let sheets = match flaw {
        Flaw::TwoSheets => vec![table.as_str(); 2],
        _ => vec![table.as_str()],
    };
    let lines: Vec<&str> = records.iter().map(|record| record.text.as_str()).collect();

    let add = |name: &str, bytes: Vec<u8>| home.add(&format!("{flaw:?}/{name}"), bytes);
    let add_text = |name: &str, text: &str| match flaw {
        Flaw::Latin1 => add(name, latin1(text)),
        Flaw::Latin1Labels if text.starts_with("id,relevant") => add(name, latin1(text)),
        _ => add(name, text.into()),
    };
    add_text(&flaw.name_for("docs.csv"), &csv);
    add(&flaw.name_for("docs.xlsx"), workbook(&sheets));
    add_text(&flaw.name_for("docs.jsonl"), &json_lines(&rows));
    add_text(&flaw.name_for("lines.txt"), &lines.join("\n"));
    add_text(&flaw.name_for("letter.txt"), "window door café");
    let texts = flaw.name_for("texts");
    for record in &records[..RECORDS_A_YEAR] {
        let name = format!("{texts}/{}/{}.txt", record.category, record.number);
        add_text(&name, &record.text);
    }
    if flaw == Flaw::Misnamed {
        add_text(&flaw.name_for("papers"), &paper(&records));
        add_text(&format!("{texts}/paper.xml"), "<TEI.2><div1");
    } else if flaw == Flaw::InAccounts {
        add_text("papers/all.xml", &paper(&records).replace("d61", "another"));
        add_text("papers/ordinarysAccounts/d61.xml", ACCOUNT);
    } else {
        add_text("papers/all.xml", &paper(&records));
    }
    if flaw == Flaw::BadFile {
        add_text("papers/bad.xml", "<TEI.2><div1");
        add("texts/kill/bad.txt", b"caf\xe9".into());
    }
    add_text("labels.csv", LABELS);
    add_text("quoted.csv", &labels_of_many(&records));
    add_text("more.csv", MORE_LABELS);
    add("labels.xlsx", workbook(&[LABELS]));
}

/// A folder with the inputs of every flaw, and in `start` the files that each run begins with.
pub(super) fn write_all() -> Home {
    let home = Home::new();
    for flaw in Flaw::ALL {
        write_inputs(&home, flaw);
    }
    std::fs::create_dir(home.path().join("start")).unwrap();
    for (name, learner, id) in [("first", "nbsvm", "d30"), ("second", "multinomial", "d36")] {
        home.run_line(&format!(
            "train Sound/docs.csv --label offence --learner {learner} --model start/{name}.model"
        ))
        .ok();
        let project = format!("start/{name}.review");
        home.begin_project(&project, "Sound/docs.csv", &[(id, true)]);
    }
    for (name, size) in [("sampled", 20), ("resampled", 30)] {
        let project = format!("start/{name}.review");
        home.begin_project(&project, "Sound/docs.csv", &[("d30", true)]);
        home.run_line(&format!(
            "estimate Sound/docs.csv --labels {project} --draw {size} --format csv"
        ))
        .ok();
    }
    home
}
