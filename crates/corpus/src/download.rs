//! Fetches the official corpus, and checks it.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::sync::Arc;
use std::time::Duration;

use ureq::http::{StatusCode, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};
use zip::ZipArchive;

use crate::papers::source::{base_name, papers_in};
use crate::walk::Accounts;
use crate::{BYTE_ORDER_MARK, Problem, limits};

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
    /// The server's certificate is not one that the system trusts.
    #[error("the server's certificate is not trusted: {0}")]
    Certificate(String),
    /// The system's proxy could not be reached, or did not let the request through.
    #[error("the transfer through the proxy {proxy} failed: {cause}")]
    Proxy {
        /// Its host and port.
        proxy: String,
        /// What went wrong.
        cause: String,
    },
    /// The answer has nothing in it, as when a site admits only browsers.
    #[error("the server answered {0} and sent no file")]
    Empty(String),
    /// The answer is a page, such as one that asks the user to sign in.
    #[error("the server sent a web page, not a zip")]
    WebPage,
    /// The answer is some other kind of file.
    #[error("the server sent a file that is not a zip")]
    NotAZip,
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

/// Downloads the zip at `url` into `file` and [verifies](verify) it, calling
/// `progress(bytes, total)` as it arrives. `file` must be empty, and open for reading too.
///
/// It uses the system's certificates and proxy.
pub fn fetch(
    url: &str,
    file: &File,
    papers: usize,
    progress: impl FnMut(u64, Option<u64>),
) -> Result<(), DownloadError> {
    let agent = agent();
    let response = agent
        .get(url)
        .call()
        .map_err(|error| find_cause(&error, proxy_for(&agent, url)))?;
    let status = response.status();
    receive(response.into_body(), file, progress)?;
    check_start(file, status)?;
    verify(file, papers)
}

fn receive(
    body: Body,
    mut file: &File,
    mut progress: impl FnMut(u64, Option<u64>),
) -> Result<(), DownloadError> {
    let total = body.content_length();
    let mut body = body.into_reader();
    let mut buffer = vec![0; 1 << 16];
    let mut received = 0;
    loop {
        if received.max(total.unwrap_or(0)) > limits::DOWNLOAD_BYTES {
            return Err(DownloadError::Damaged(Problem::TooLarge {
                what: "the download",
                limit: limits::DOWNLOAD_BYTES,
            }));
        }
        let read = body
            .read(&mut buffer)
            .map_err(|error| DownloadError::Transfer(error.to_string()))?;
        if read == 0 {
            return Ok(());
        }
        file.write_all(&buffer[..read])
            .map_err(DownloadError::Save)?;
        received += read as u64;
        progress(received, total);
    }
}

/// Says what arrived if it is no zip at all, which the zip reader would only call damaged.
fn check_start(mut file: &File, status: StatusCode) -> Result<(), DownloadError> {
    let mut start = Vec::new();
    file.rewind()
        .and_then(|()| file.take(1024).read_to_end(&mut start))
        .map_err(DownloadError::Save)?;
    if start.starts_with(b"PK") {
        Ok(())
    } else if start.trim_ascii().is_empty() {
        Err(DownloadError::Empty(status.to_string()))
    } else if String::from_utf8_lossy(&start)
        .trim_start_matches(BYTE_ORDER_MARK)
        .trim_start()
        .starts_with('<')
    {
        Err(DownloadError::WebPage)
    } else {
        Err(DownloadError::NotAZip)
    }
}

/// The host and port of the proxy that `url` goes through. Its password is left out.
fn proxy_for(agent: &Agent, url: &str) -> Option<String> {
    let proxy = agent.config().proxy()?;
    let uri: Uri = url.parse().ok()?;
    (!proxy.is_no_proxy(&uri)).then(|| format!("{}:{}", proxy.host(), proxy.port()))
}

fn find_cause(error: &ureq::Error, proxy: Option<String>) -> DownloadError {
    let tls_error = match error {
        ureq::Error::Rustls(error) => Some(error),
        ureq::Error::Io(error) => error.get_ref().and_then(|inner| inner.downcast_ref()),
        _ => None,
    };
    if let Some(rustls::Error::InvalidCertificate(problem)) = tls_error {
        return DownloadError::Certificate(match problem {
            rustls::CertificateError::UnknownIssuer => "its issuer is unknown".to_owned(),
            other => other.to_string(),
        });
    }
    let is_servers_answer = matches!(
        error,
        ureq::Error::StatusCode(status) if *status != StatusCode::PROXY_AUTHENTICATION_REQUIRED
    );
    let cause = error.to_string();
    match proxy {
        Some(proxy) if !is_servers_answer => DownloadError::Proxy { proxy, cause },
        _ => DownloadError::Transfer(cause),
    }
}

/// Checks every member of a zip against its CRC, and that at least `papers` are sessions papers.
pub fn verify(zip: &File, papers: usize) -> Result<(), DownloadError> {
    let mut archive =
        ZipArchive::new(BufReader::with_capacity(1 << 16, zip)).map_err(Problem::from)?;
    let members = papers_in(&mut archive, Accounts::PassedOver)?;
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

fn agent() -> Agent {
    #[allow(
        deprecated,
        reason = "it builds far faster, and a public file needs no post-quantum secrecy"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    Agent::config_builder()
        .tls_config(
            TlsConfig::builder()
                .root_certs(RootCerts::PlatformVerifier)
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
