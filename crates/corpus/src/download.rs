//! Fetches the official corpus, and checks it before putting it in place.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use ureq::tls::TlsConfig;
use zip::ZipArchive;

use crate::papers::source::{base_name, papers_in};
use crate::{Problem, limits};

/// Where release 7.2 is published, in the order in which to try them.
pub const ADDRESSES: [&str; 2] = [
    "https://ndownloader.figshare.com/files/7979134",
    "https://www.dhi.ac.uk/san/data/oldbailey/oldbailey.zip",
];

/// The number of sessions papers in release 7.2.
pub const PAPERS: usize = 2163;

/// The corpus's licence, and how to cite it.
pub const CREDIT: &str = "\
The Old Bailey Proceedings Online is licensed CC BY-NC 4.0: credit it, and make no commercial use of it.
Cite it as: Tim Hitchcock, Robert Shoemaker, Clive Emsley, Sharon Howard and Jamie McLaughlin,
Old Bailey Proceedings Online, release 7.2, doi 10.15131/shef.data.4775434.";

/// How long a server may say nothing.
const PATIENCE: Duration = Duration::from_secs(60);

/// Why a download was not kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DownloadError {
    /// The server could not be reached, refused, or stopped part of the way.
    #[error("the transfer failed: {0}")]
    Transfer(String),
    /// What arrived is not a whole zip.
    #[error(transparent)]
    Damaged(#[from] Problem),
    /// The zip is whole, but lacks some of the corpus.
    #[error("the zip has {found} sessions papers, not {expected}")]
    Incomplete {
        /// The papers that it has.
        found: usize,
        /// The papers that it should have.
        expected: usize,
    },
    /// The file could not be written. Another address would not help.
    #[error("the download cannot be saved: {0}")]
    Save(io::Error),
}

/// Downloads the zip at `url` to `path`, calling `progress(bytes, total)` as it arrives.
///
/// `path` changes only once the zip has passed [`verify`], and nothing else is left behind.
pub fn fetch(
    url: &str,
    path: &Path,
    papers: usize,
    mut progress: impl FnMut(u64, Option<u64>),
) -> Result<(), DownloadError> {
    use DownloadError::{Save, Transfer};

    fs::create_dir_all(path.parent().unwrap_or(path)).map_err(Save)?;
    let mut file = AtomicWriteFile::options()
        .read(true)
        .open(path)
        .map_err(Save)?;
    let body = agent()
        .get(url)
        .call()
        .map_err(|error| Transfer(error.to_string()))?
        .into_body();
    let total = body.content_length();
    let (mut body, mut buffer, mut received) = (body.into_reader(), vec![0; 1 << 16], 0);
    loop {
        let limit = limits::DOWNLOAD_BYTES;
        if received.max(total.unwrap_or(0)) > limit {
            return Err(Problem::TooLarge {
                what: "the download",
                limit,
            }
            .into());
        }
        let read = body
            .read(&mut buffer)
            .map_err(|error| Transfer(error.to_string()))?;
        if read == 0 {
            break;
        }
        file.write_all(&buffer[..read]).map_err(Save)?;
        received += read as u64;
        progress(received, total);
    }
    verify(file.as_file(), papers)?;
    file.commit().map_err(Save)
}

/// Checks every member of a zip against its CRC, and that at least `papers` are sessions papers.
pub fn verify(zip: &File, papers: usize) -> Result<(), DownloadError> {
    let mut archive =
        ZipArchive::new(BufReader::with_capacity(1 << 16, zip)).map_err(Problem::from)?;
    let members = papers_in(&mut archive)?;
    let found = members
        .iter()
        .map(|(name, _)| base_name(name))
        .collect::<foldhash::HashSet<_>>()
        .len();
    if found < papers {
        return Err(DownloadError::Incomplete {
            found,
            expected: papers,
        });
    }
    for index in 0..archive.len() {
        let limit = limits::PAPER_BYTES;
        let mut member = archive
            .by_index(index)
            .map_err(Problem::from)?
            .take(limit + 1);
        if io::copy(&mut member, &mut io::sink())
            .map_err(|error| Problem::Zip(error.to_string()))?
            > limit
        {
            return Err(Problem::TooLarge {
                what: "a member of the zip",
                limit,
            }
            .into());
        }
    }
    Ok(())
}

fn agent() -> ureq::Agent {
    #[allow(
        deprecated,
        reason = "it builds far faster, and a public file needs no post-quantum secrecy"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    ureq::Agent::config_builder()
        .tls_config(
            TlsConfig::builder()
                .unversioned_rustls_crypto_provider(provider)
                .build(),
        )
        .user_agent(concat!("oldbailey/", env!("CARGO_PKG_VERSION")))
        .timeout_resolve(Some(PATIENCE))
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE))
        .build()
        .into()
}
