//! The page's own files, which are part of the program.

pub(super) struct File {
    pub path: &'static str,
    pub text: &'static str,
}

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[
            File { path: "/", text: include_str!("../page/index.html") },
            $(File { path: concat!("/", $name), text: include_str!(concat!("../page/", $name)) },)*
        ]
    };
}

pub(super) const FILES: &[File] = files![
    "icon.svg",
    "style.css",
    "workbench.css",
    "address.js",
    "alert.js",
    "api.js",
    "audit.js",
    "compare.js",
    "concordance.js",
    "decide.js",
    "decisions.js",
    "dom.js",
    "draws.js",
    "estimate.js",
    "exports.js",
    "figures.js",
    "filters.js",
    "input.js",
    "keywords.js",
    "leads.js",
    "lists.js",
    "main.js",
    "marks.js",
    "outline.js",
    "progress.js",
    "reader.js",
    "search.js",
    "tables.js",
    "text.js",
    "typing.js"
];

impl File {
    pub(super) fn content_type(&self) -> &'static str {
        match self.path.rsplit('.').next() {
            Some("svg") => "image/svg+xml",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            _ => "text/html; charset=utf-8",
        }
    }
}
