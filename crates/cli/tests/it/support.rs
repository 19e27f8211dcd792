//! Runs the program in a folder of its own, which is also its home.

use std::fs;
use std::io::{self, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use oldbailey_corpus::DocumentReader;
use oldbailey_review::{Desk, Label, Material};

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_oldbailey");

/// A path under `fixtures/`.
pub(crate) fn fixture(path: &str) -> String {
    format!("{}/../../fixtures/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub(crate) struct Home {
    folder: tempfile::TempDir,
    /// Apart from the folder, in which tests look for litter.
    cache: tempfile::TempDir,
    state: tempfile::TempDir,
}

impl Home {
    pub(crate) fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            cache: tempfile::tempdir().unwrap(),
            state: tempfile::tempdir().unwrap(),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn cache(&self) -> &Path {
        self.cache.path()
    }

    pub(crate) fn add(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub(crate) fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    /// The names in one of its folders, sorted.
    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path().join(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Makes a review project on `input`, with these ids marked relevant or not.
    pub(crate) fn begin_project(&self, name: &str, input: &str, marks: &[(&str, bool)]) {
        let collection = DocumentReader::default().read(&[self.path().join(input)]);
        let material = Material {
            documents: collection.unwrap().documents.into(),
            ..Material::default()
        };
        let mut labels = Vec::new();
        for &(id, relevant) in marks {
            labels.push(Label {
                id: id.to_owned(),
                relevant: Some(relevant),
                ..Label::default()
            });
        }
        let desk = Desk::open(&self.path().join(name), material, 0).unwrap();
        desk.import(&labels).unwrap();
    }

    /// `program`, with no corpus, proxy or data folder but this one.
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path())
            .env_remove("OLDBAILEY_CORPUS")
            .env("OLDBAILEY_CACHE", self.cache())
            .env("XDG_STATE_HOME", self.state.path())
            .env_remove("OLDBAILEY_CACHE_GB")
            .env("NO_PROXY", "*");
        command.envs(["HOME", "XDG_DATA_HOME", "APPDATA"].map(|name| (name, self.path())));
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Run {
        self.command(PROGRAM).args(args).output().unwrap().into()
    }

    /// Runs a command line whose arguments have no spaces in them.
    pub(crate) fn run_line(&self, line: &str) -> Run {
        self.run(&line.split_whitespace().collect::<Vec<_>>())
    }

    /// Runs a shell script, in which the program is `$OLDBAILEY`.
    #[cfg(unix)]
    pub(crate) fn shell(&self, script: &str) -> Run {
        let mut shell = self.command("sh");
        shell.env("OLDBAILEY", PROGRAM).args(["-ec", script]);
        shell.output().unwrap().into()
    }

    /// Runs it with `input` on standard input.
    pub(crate) fn pipe(&self, input: impl AsRef<[u8]>, args: &[&str]) -> Run {
        let mut child = self
            .command(PROGRAM)
            .args(args)
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        std::thread::scope(|scope| {
            // The program may refuse the input before it has read all of it.
            scope.spawn(move || stdin.write_all(input).is_ok());
            child.wait_with_output().unwrap().into()
        })
    }
}

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// Checks the exit code, and that standard error says `message`.
    #[track_caller]
    pub(crate) fn says(self, code: i32, message: &str) -> Self {
        assert!(
            self.code == Some(code) && self.stderr.contains(message),
            "expected {code}, {message:?}: {self:?}"
        );
        self
    }
}

/// A release 9 file with one trial.
pub(crate) fn trial(id: &str, text: &str) -> String {
    format!(
        r#"<div1 type="trialAccount" id="{id}"><interp type="date" value="18350105"/><p>{text}</p></div1>"#
    )
}

/// A workbook with a sheet for each of `sheets`, whose rows are lines with commas between cells.
pub(crate) fn workbook(sheets: &[&str]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for rows in sheets {
        let sheet = workbook.add_worksheet();
        for (row, line) in (0..).zip(rows.lines()) {
            for (column, cell) in (0..).zip(line.split(',')) {
                sheet.write_string(row, column, cell).unwrap();
            }
        }
    }
    workbook.save_to_buffer().unwrap()
}

/// The address of a server on this computer that hands its first connection to `answer`.
pub(crate) fn listen(
    answer: impl FnOnce(TcpStream) -> io::Result<()> + Send + 'static,
) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || answer(listener.accept()?.0));
    address
}

pub(crate) fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}
