//! A small invented collection with a theme in it, and a server to read it on.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use oldbailey_corpus::Document;
use oldbailey_review::{Desk, Error, Key, Label, Port, Server};
use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) const DOCUMENTS: usize = 200;

/// Every tenth document is about drink, but only half of those say "drunk".
pub(crate) fn is_about_drink(id: &str) -> bool {
    id.ends_with('0')
}

/// The crate's `Material`, with documents that a test can still change.
#[derive(Clone, Default)]
pub(crate) struct Material {
    pub documents: Vec<Document>,
    pub description: String,
    pub inputs: Vec<String>,
    pub invented: bool,
    pub credit: Option<String>,
}

impl From<Material> for oldbailey_review::Material {
    fn from(material: Material) -> Self {
        Self {
            documents: material.documents.into(),
            description: material.description,
            inputs: material.inputs,
            invented: material.invented,
            credit: material.credit,
        }
    }
}

pub(crate) fn material() -> Material {
    const GOODS: [&str; 7] = [
        "coat", "watch", "spoon", "saddle", "bonnet", "kettle", "shawl",
    ];
    const PLACES: [&str; 3] = ["yard", "shop", "lane"];
    let document = |n: usize| {
        let evidence = match n % 20 {
            0 => "He was drunk on gin, and staggered out of the tavern.",
            10 => "He was full of gin, and staggered out of the tavern.",
            _ => "He was at his work, and walked out of the gate.",
        };
        Document {
            id: format!("d{n}"),
            text: format!(
                "A {} went from the {}—£{n}.\n{evidence}",
                GOODS[n % 7],
                PLACES[n % 3]
            ),
            date: Some(jiff::civil::date(1820 + (n / 10) as i16, 3, 1).into()),
            link: Some(format!("https://example.org/d{n}")),
            ..Document::default()
        }
    };
    Material {
        documents: (0..DOCUMENTS).map(document).collect(),
        description: "invented for the tests".into(),
        credit: Some("Free to all".into()),
        ..Material::default()
    }
}

pub(crate) fn label(id: &str, relevant: bool) -> Label {
    Label {
        id: id.into(),
        relevant: Some(relevant),
        note: String::new(),
    }
}

/// A file of `fixtures/review`.
pub(crate) fn fixture(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/review");
    fs::read(folder.join(name)).unwrap()
}

/// A folder with a place for one project.
pub(crate) struct Study(TempDir);

impl Study {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With a copy of a fixture as its project.
    pub(crate) fn from_fixture(name: &str) -> Self {
        let study = Self::new();
        fs::write(study.project(), fixture(name)).unwrap();
        study
    }

    /// The names in its folder, sorted.
    pub(crate) fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.folder()).unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub(crate) fn folder(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn project(&self) -> PathBuf {
        self.folder().join("drink.review")
    }

    pub(crate) fn desk(&self) -> Result<Desk, Error> {
        self.open(material())
    }

    pub(crate) fn open(&self, material: Material) -> Result<Desk, Error> {
        Desk::open(&self.project(), material.into(), 0)
    }

    pub(crate) fn serve_on(&self, material: Material) -> Reader {
        Reader::at(self.open(material).unwrap(), 0)
    }

    pub(crate) fn serve(&self) -> Reader {
        Reader::at(self.desk().unwrap(), 0)
    }
}

/// The servers share a key, as one user's do.
pub(crate) static KEY: LazyLock<Key> = LazyLock::new(|| Key::random().unwrap());

/// A server, and the requests that the page makes of it.
pub(crate) struct Reader {
    server: Server,
    agent: ureq::Agent,
}

impl Reader {
    pub(crate) fn at(desk: Desk, port: u16) -> Self {
        let agent = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .build();
        Self {
            server: Server::start_with_key(desk, Port::bind(port).unwrap(), KEY.clone()).unwrap(),
            agent: agent.into(),
        }
    }

    pub(crate) fn url(&self) -> String {
        self.server.url()
    }

    pub(crate) fn port(&self) -> u16 {
        let url: ureq::http::Uri = self.url().parse().unwrap();
        url.port_u16().unwrap()
    }

    /// The path of the page, which has the key in it.
    pub(crate) fn path(&self) -> String {
        let url: ureq::http::Uri = self.url().parse().unwrap();
        url.path().to_owned()
    }

    /// A POST if there is a body, else a GET. Returns the status and the reply.
    pub(crate) fn send(&self, path: &str, headers: &[(&str, &str)], body: &str) -> (u16, String) {
        let method = if body.is_empty() { "GET" } else { "POST" };
        let mut request = ureq::http::Request::builder()
            .method(method)
            .uri(self.url() + path);
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        let mut reply = self.agent.run(request.body(body).unwrap()).unwrap();
        (
            reply.status().as_u16(),
            reply.body_mut().read_to_string().unwrap(),
        )
    }

    pub(crate) fn try_ask(&self, path: &str, request: Value) -> Result<Value, (u16, String)> {
        let headers = [("content-type", "application/json")];
        match self.send(&format!("api/{path}"), &headers, &request.to_string()) {
            (200, reply) => Ok(serde_json::from_str(&reply).unwrap()),
            refusal => Err(refusal),
        }
    }

    #[track_caller]
    pub(crate) fn ask(&self, path: &str, request: Value) -> Value {
        self.try_ask(path, request).unwrap()
    }

    pub(crate) fn show(&self, id: &str) -> Value {
        self.ask("show", json!({"id": id, "source": {"kind": "ranking"}}))
    }

    /// Opens a document and decides.
    pub(crate) fn mark(&self, id: &str, verdict: &str) -> Value {
        let (seen, source) = (&self.show(id)["verdict"], json!({"kind": "ranking"}));
        self.ask(
            "decide",
            json!({"id": id, "verdict": verdict, "seen": seen, "source": source}),
        )
    }

    /// Marks the first such words in a document, which makes it relevant.
    pub(crate) fn quote(&self, id: &str, words: &str) -> Value {
        let shown = self.show(id);
        let (selection, source) = (selection(&shown, words), json!({"kind": "ranking"}));
        self.ask(
            "mark",
            json!({"id": id, "selection": selection, "seen": shown["verdict"], "source": source}),
        )
    }

    /// Waits for the ranking to take in every label and mark.
    pub(crate) fn ranked(&self) {
        self.ask("first", json!({"kind": "ranking"}));
    }

    /// Sends `action`, such as `undo`, about the decision that stands on a document.
    pub(crate) fn take_back(&self, action: &str, id: &str) -> Value {
        let name = json!({"id": id, "decision": self.show(id)["decision"]});
        self.ask(action, name)
    }

    /// Replaces a document's note.
    pub(crate) fn write_note(&self, id: &str, text: &str) {
        let seen = &self.show(id)["note"];
        self.ask("note", json!({"id": id, "text": text, "seen": seen}));
    }

    /// Judges up to `most` documents from `source` truly, and returns them as they were shown.
    pub(crate) fn read(&self, source: &Value, most: usize) -> Vec<Value> {
        let mut next = self.ask("first", source.clone());
        let mut shown = Vec::new();
        while let Some(id) = next["id"].as_str().filter(|_| shown.len() < most) {
            let verdict = if is_about_drink(id) {
                "relevant"
            } else {
                "irrelevant"
            };
            let request =
                json!({"id": id, "verdict": verdict, "seen": next["verdict"], "source": source});
            shown.push(std::mem::replace(
                &mut next,
                self.ask("decide", request)["next"].take(),
            ));
        }
        shown
    }

    pub(crate) fn progress(&self) -> Value {
        self.ask("progress", json!({}))
    }

    pub(crate) fn audits(&self) -> Value {
        self.ask("audits", json!({}))
    }

    pub(crate) fn exported(&self) -> Rows {
        rows(self.send("export.csv", &[], "").1.as_bytes())
    }
}

/// An export's cells, by id and then by column.
pub(crate) type Rows = BTreeMap<String, BTreeMap<String, String>>;

pub(crate) fn rows(export: &[u8]) -> Rows {
    let mut table = csv::Reader::from_reader(export);
    let rows = table
        .deserialize::<BTreeMap<String, String>>()
        .map(Result::unwrap);
    rows.map(|row| (row["id"].clone(), row)).collect()
}

/// A shown text, without its highlights.
pub(crate) fn text_of(shown: &Value) -> String {
    let runs = shown["text"].as_array().unwrap();
    runs.iter().map(|run| run[0].as_str().unwrap()).collect()
}

/// The words that the page would find at a span of a shown text.
pub(crate) fn words_at(shown: &Value, span: &Value) -> String {
    let units: Vec<u16> = text_of(shown).encode_utf16().collect();
    let [start, end] = ["start", "end"].map(|name| span[name].as_u64().unwrap() as usize);
    String::from_utf16(&units[start..end]).unwrap()
}

/// What the page would send for the first such words of a shown text.
pub(crate) fn selection(shown: &Value, words: &str) -> Value {
    let text = text_of(shown);
    let start = text[..text.find(words).unwrap()].encode_utf16().count();
    let end = start + words.encode_utf16().count();
    json!({"span": {"start": start, "end": end}, "digest": shown["digest"]})
}

/// The runs of a shown text that have this highlight.
pub(crate) fn highlighted<'a>(shown: &'a Value, mark: &str) -> Vec<&'a str> {
    let runs = shown["text"].as_array().unwrap().iter();
    runs.filter(|run| run[1] == mark)
        .map(|run| run[0].as_str().unwrap())
        .collect()
}
