//! No files of a crate import each other in a circle.
//!
//! A file imports another if it names something that the other defines, in a `use` line or in a
//! path. Re-exports are followed to the defining file. `mod x;` and `pub use` are not imports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The segments of a path, such as `["crate", "naive", "Counts"]`.
type Segments = Vec<String>;

/// The paths that one file mentions.
#[derive(Default)]
struct SourceFile {
    imports: Vec<Segments>,
    /// What each name that a `use` brings in stands for.
    aliases: BTreeMap<String, Segments>,
}

impl SourceFile {
    fn parse(source: &str) -> Self {
        let without_tests = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let mut file = Self::default();
        file.scan(without_tests.parse().unwrap());
        file
    }

    fn scan(&mut self, code: TokenStream) {
        let tokens = Vec::from_iter(code);
        let mut rest = &tokens[..];
        let mut is_public = false;
        while let Some(token) = rest.first() {
            let mut length = 1;
            match token {
                TokenTree::Ident(word) if word == "use" && !is_mark(&rest[1], '<') => {
                    length = rest.iter().position(|token| is_mark(token, ';')).unwrap();
                    self.scan_use(Vec::new(), &rest[1..length], is_public);
                }
                TokenTree::Ident(word) => {
                    is_public = word == "pub";
                    let path = leading_path(rest);
                    length = 3 * path.len() - 2;
                    if path.len() > 1 {
                        self.imports.push(path);
                    }
                }
                TokenTree::Group(group) => self.scan(group.stream()),
                _ => is_public = false,
            }
            rest = &rest[length..];
        }
    }

    fn scan_use(&mut self, mut path: Segments, tree: &[TokenTree], is_reexport: bool) {
        path.extend(leading_path(tree));
        let name = match tree.last() {
            None => return,
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
                let branches = Vec::from_iter(group.stream());
                for branch in branches.split(|token| is_mark(token, ',')) {
                    self.scan_use(path.clone(), branch, is_reexport);
                }
                return;
            }
            Some(last) => last.to_string(),
        };
        if !is_reexport {
            self.imports.push(path.clone());
        }
        self.aliases.insert(name, path);
    }
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

/// The `a::b::c` with which `tokens` start.
fn leading_path(mut tokens: &[TokenTree]) -> Segments {
    let mut path = Vec::new();
    while let [TokenTree::Ident(word), rest @ ..] = tokens {
        path.push(word.to_string());
        match rest {
            [a, b, rest @ ..] if is_mark(a, ':') && is_mark(b, ':') => tokens = rest,
            _ => break,
        }
    }
    path
}

/// A crate's files, by module path. The root's is `crate`.
#[derive(Default)]
struct Crate {
    files: BTreeMap<String, SourceFile>,
}

impl Crate {
    fn add(&mut self, module: &str, source: &str) {
        self.files.insert(module.into(), SourceFile::parse(source));
    }

    fn add_folder(&mut self, module: &str, folder: &Path) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let child = format!("{module}::{name}");
            if path.is_dir() {
                self.add_folder(&child, &path);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let source = fs::read_to_string(&path).unwrap();
                match name {
                    "main" if folder.join("lib.rs").exists() => {}
                    "lib" | "main" | "mod" => self.add(module, &source),
                    _ => self.add(&child, &source),
                }
            }
        }
    }

    /// The module that defines what `path` means in `start`, unless another crate does.
    fn resolve(&self, start: &str, path: &[String]) -> Option<String> {
        let mut module = start.to_owned();
        for (place, segment) in path.iter().enumerate() {
            let child = format!("{module}::{segment}");
            match segment.as_str() {
                "crate" => module = "crate".into(),
                "self" => {}
                "super" => module.truncate(module.rfind("::")?),
                _ if self.files.contains_key(&child) => module = child,
                _ if place == 0 => return None,
                _ => {
                    return match self.files[&module].aliases.get(segment) {
                        Some(original) => self.resolve(&module, original),
                        None => Some(module),
                    };
                }
            }
        }
        Some(module)
    }

    fn imports_of(&self, module: &str) -> BTreeSet<String> {
        let paths = self.files[module].imports.iter();
        paths
            .filter_map(|path| self.resolve(module, path))
            .filter(|imported| imported != module)
            .collect()
    }

    /// At least one circle from each tangle, written as `a -> b -> a`.
    fn circles(&self) -> Vec<String> {
        let mut search = Search::default();
        for module in self.files.keys() {
            search.visit(self, module);
        }
        search.circles
    }
}

/// A depth-first search of the imports.
#[derive(Default)]
struct Search {
    trail: Vec<String>,
    visited: BTreeSet<String>,
    circles: Vec<String>,
}

impl Search {
    fn visit(&mut self, files: &Crate, module: &str) {
        if let Some(start) = self.trail.iter().position(|earlier| earlier == module) {
            let trail = self.trail[start..].join(" -> ");
            self.circles.push(format!("{trail} -> {module}"));
            return;
        }
        if !self.visited.insert(module.into()) {
            return;
        }
        self.trail.push(module.into());
        for imported in files.imports_of(module) {
            self.visit(files, &imported);
        }
        self.trail.pop();
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut folders = vec![xtask.to_owned(), xtask.join("browser")];
    for entry in fs::read_dir(xtask.join("../crates")).unwrap() {
        folders.push(entry.unwrap().path());
    }
    let mut found = String::new();
    for folder in folders {
        let mut files = Crate::default();
        files.add_folder("crate", &folder.join("src"));
        for circle in files.circles() {
            found += &format!("{}: {circle}\n", folder.file_name().unwrap().display());
        }
    }
    assert!(found.is_empty(), "these files form circles:\n{found}");
}

#[test]
fn a_circle_is_found_through_a_re_export_but_not_through_a_comment() {
    let circles = |source_of_b: &str| {
        let mut files = Crate::default();
        files.add("crate", "mod a; mod b; pub use a::A; pub(crate) use b::B;");
        files.add("crate::a", "use crate::{b::{self}, B}; pub struct A;");
        files.add("crate::b", source_of_b);
        files.circles()
    };
    for source in ["use super::A as Other;", "fn new() { crate::A::new(); }"] {
        assert_eq!(circles(source), ["crate::a -> crate::b -> crate::a"]);
    }
    assert!(circles("/// See [`crate::A`].\npub struct B;").is_empty());
}
