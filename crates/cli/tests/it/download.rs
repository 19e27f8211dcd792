//! `oldbailey download`, always with `--url` and a server of the test's own.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;

use zip::CompressionMethod::Stored;
use zip::write::SimpleFileOptions;

use crate::support::{Home, trial};

/// The address of a server that answers one request.
fn serve(head: String, body: Vec<u8>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/corpus.zip", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut client, _) = listener.accept()?;
        BufReader::new(&client)
            .lines()
            .map_while(Result::ok)
            .find(String::is_empty);
        write!(client, "HTTP/1.1 {head}\r\nConnection: close\r\n\r\n")?;
        client.write_all(&body)
    });
    url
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
