//! `oldbailey download`, always with `--url` and a server of the test's own.

use std::io::{self, BufRead, BufReader, Cursor, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;

use zip::CompressionMethod::Stored;
use zip::write::SimpleFileOptions;

use crate::support::{Home, PROGRAM, Run, listen, trial};

fn read_request(client: &mut impl Read) -> String {
    let lines = BufReader::new(client).lines().map_while(Result::ok);
    lines.take_while(|line| !line.is_empty()).collect()
}

fn answer(mut client: impl Read + Write, head: &str, body: &[u8]) -> io::Result<()> {
    read_request(&mut client);
    write!(client, "HTTP/1.1 {head}\r\nConnection: close\r\n\r\n")?;
    client.write_all(body)?;
    client.flush()
}

fn answer_with_corpus(client: impl Read + Write) -> io::Result<()> {
    let zip = corpus(1);
    answer(
        client,
        &format!("200 OK\r\nContent-Length: {}", zip.len()),
        &zip,
    )
}

fn url_of(server: SocketAddr) -> String {
    format!("http://{server}/corpus.zip")
}

/// The address of a server that answers one request.
fn serve(head: String, body: Vec<u8>) -> String {
    url_of(listen(move |client| answer(client, &head, &body)))
}

/// The address of a server that has a corpus of one paper.
pub(crate) fn serve_corpus() -> String {
    url_of(listen(answer_with_corpus))
}

/// Fetches a corpus of one paper, with these environment variables and no others about proxies.
fn download_with(home: &Home, url: &str, variables: &[(&str, &str)]) -> Run {
    let mut command = home.command(PROGRAM);
    for name in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"] {
        command.env_remove(name).env_remove(name.to_lowercase());
    }
    command.envs(variables.iter().copied());
    command.args(["download", "--papers", "1", "--url", url]);
    command.output().unwrap().into()
}

fn serve_whole(body: Vec<u8>) -> String {
    serve(format!("200 OK\r\nContent-Length: {}", body.len()), body)
}

fn corpus(papers: usize) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for n in 0..papers {
        let options = SimpleFileOptions::default().compression_method(Stored);
        zip.start_file(format!("wrap/sessionsPapers/{n}.xml"), options)
            .unwrap();
        zip.write_all(trial(&format!("t{n}"), "words").as_bytes())
            .unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn the_next_address_is_tried_and_its_zip_becomes_the_default_corpus() {
    let home = Home::new();
    let gone = serve("404 Not Found".into(), Vec::new());
    let moved = serve(
        format!("302 Found\r\nLocation: {}", serve_whole(corpus(2163))),
        Vec::new(),
    );
    let path = home
        .run(&["download", "--url", &gone, "--url", &moved])
        .says(0, "404")
        .says(0, "CC BY-NC 4.0")
        .ok();
    assert_eq!(std::fs::read(path.trim_end()).unwrap(), corpus(2163));
    home.run(&["trials"]).says(0, "2163 of 2163 trials");
}

#[test]
fn a_bad_download_never_replaces_a_good_one() {
    let (home, whole) = (Home::new(), corpus(2163));
    home.add("oldbailey/oldbailey.zip", "earlier");
    let half = whole[..whole.len() / 2].to_vec();
    let mut flipped = whole.clone();
    flipped[whole
        .windows(5)
        .rposition(|bytes| bytes == b"words")
        .unwrap()] ^= 1;
    for (url, message) in [
        (
            serve(
                format!("200 OK\r\nContent-Length: {}", whole.len()),
                half.clone(),
            ),
            "the transfer failed",
        ),
        (serve("200 OK".into(), half), "the zip is damaged"),
        (serve_whole(flipped), "the zip is damaged"),
        (
            serve_whole(b"<html>Please sign in</html>".into()),
            "a web page, not a zip",
        ),
        (
            serve("202 Accepted\r\nContent-Length: 0".into(), Vec::new()),
            "answered 202 Accepted and sent no file",
        ),
        (serve_whole(b"{}".into()), "a file that is not a zip"),
        (serve_whole(corpus(2162)), "2162 sessions papers, not 2163"),
        (
            serve("200 OK\r\nContent-Length: 99999999999".into(), Vec::new()),
            "larger than the limit",
        ),
    ] {
        assert_eq!(
            home.run(&["download", "--url", &url])
                .says(1, message)
                .stdout,
            ""
        );
        assert_eq!(home.read("oldbailey/oldbailey.zip"), "earlier");
        assert_eq!(home.list("oldbailey"), ["oldbailey.zip"]);
    }
}

#[test]
fn a_smaller_zip_can_be_asked_for() {
    let home = Home::new();
    let url = serve_whole(corpus(3));
    assert_eq!(
        home.run(&[
            "download", "--url", &url, "--papers", "3", "--out", "few.zip"
        ])
        .ok(),
        "few.zip\n"
    );
    home.run(&["trials", "few.zip"]).says(0, "3 of 3 trials");
}

#[test]
fn out_must_be_a_place_for_a_zip() {
    let home = Home::new();
    let download = |out: &str| {
        let url = serve_corpus();
        home.run_line(&format!("download --papers 1 --url {url} --out {out}"))
    };
    download("-").says(2, "must name a file or a folder");
    download("corpus.csv").says(2, "end the name with .zip");
    home.add("half.zip", &corpus(1)[..40]);
    download("half.zip").ok();
    assert_eq!(home.bytes("half.zip"), corpus(1));
    download("new/").ok();
    assert_eq!(home.list("new"), ["oldbailey.zip"]);
}

/// Does SOCKS 5's handshake, and then answers in the server's place.
fn socks_proxy(mut client: TcpStream) -> io::Result<()> {
    let mut greeting = [0; 2];
    client.read_exact(&mut greeting)?;
    client.read_exact(&mut vec![0; greeting[1].into()])?;
    client.write_all(&[5, 0])?;
    client.read_exact(&mut [0; 10])?;
    client.write_all(&[5, 0, 0, 1, 127, 0, 0, 1, 0, 0])?;
    answer_with_corpus(client)
}

/// Answers in the server's place, through a tunnel if it is asked for one.
fn http_proxy(mut client: TcpStream) -> io::Result<()> {
    let mut first_letter = [0];
    client.peek(&mut first_letter)?;
    if first_letter == *b"C" {
        read_request(&mut client);
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
    }
    answer_with_corpus(client)
}

#[test]
fn the_systems_proxy_is_used() {
    for (name, proxy) in [
        ("ALL_PROXY", format!("socks5://{}", listen(socks_proxy))),
        ("http_proxy", format!("http://{}", listen(http_proxy))),
    ] {
        let home = Home::new();
        let without_proxy = serve("403 Forbidden".into(), Vec::new());
        download_with(&home, &without_proxy, &[(name, &proxy)]).ok();
        assert_eq!(home.bytes("oldbailey/oldbailey.zip"), corpus(1));
    }
}

#[test]
fn a_proxy_that_fails_is_named_without_its_password() {
    let refusing = listen(|client| answer(client, "407 Proxy Authentication Required", b""));
    let hanging_up = listen(|_| Ok(()));
    for (scheme, address) in [("http", refusing), ("socks5", hanging_up)] {
        let proxy = format!("{scheme}://reader:secret@{address}");
        let run = download_with(&Home::new(), &serve_corpus(), &[("ALL_PROXY", &proxy)])
            .says(1, &format!("through the proxy {address} failed"))
            .says(1, "$HTTPS_PROXY");
        assert!(!run.stderr.contains("secret") && !run.stderr.contains("try again"));
    }
}

/// Only on Linux can a test add to the system's certificates.
#[cfg(target_os = "linux")]
#[test]
fn a_certificate_is_trusted_if_the_system_trusts_it() {
    let certificate = |name: &str| {
        let mut parameters = rcgen::CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
        let subject = &mut parameters.distinguished_name;
        subject.push(rcgen::DnType::CommonName, name);
        let signing_key = rcgen::KeyPair::generate().unwrap();
        let cert = parameters.self_signed(&signing_key).unwrap();
        rcgen::CertifiedKey { cert, signing_key }
    };
    let university = certificate("University");
    let home = Home::new();
    home.add("university.pem", university.cert.pem());
    home.add("other.pem", certificate("Other").cert.pem());
    home.add("no-certificates/.keep", "");

    let key = rustls::pki_types::PrivatePkcs8KeyDer::from(university.signing_key.serialize_der());
    #[allow(
        deprecated,
        reason = "it is the provider that the program is built with"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![university.cert.der().clone()], key.into())
        .unwrap();
    let download_trusting = |file: &str| {
        let connection = rustls::ServerConnection::new(Arc::new(config.clone())).unwrap();
        let server =
            listen(|client| answer_with_corpus(rustls::StreamOwned::new(connection, client)));
        let trusted = [("SSL_CERT_FILE", file), ("SSL_CERT_DIR", "no-certificates")];
        download_with(&home, &format!("https://{server}/corpus.zip"), &trusted)
    };
    download_trusting("other.pem")
        .says(1, "certificate is not trusted: its issuer is unknown")
        .says(1, "its own certificate authority");
    download_trusting("university.pem").ok();
    assert_eq!(home.bytes("oldbailey/oldbailey.zip"), corpus(1));
}
