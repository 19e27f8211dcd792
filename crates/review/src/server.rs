//! HTTP on the loopback address: connections and size limits. `routes` gives the answers.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::oneshot;

use crate::routes::{self, Reply};
use crate::{Desk, Error};

/// Far above the longest note that the page accepts.
const MAX_BODY_BYTES: usize = 1 << 20;
const MAX_HEAD_BYTES: usize = 1 << 16;

/// A port on 127.0.0.1, held for a [`Server`]. Taking it first shows at once that it is free,
/// before a large corpus is read.
#[derive(Debug)]
pub struct Port(TcpListener);

impl Port {
    /// Takes this port, or any free one for 0.
    pub fn bind(port: u16) -> io::Result<Self> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(Self)
    }
}

/// Serves a [`Desk`]'s page until it is dropped.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    /// Dropping this ends the thread.
    running: Option<oneshot::Sender<Infallible>>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Starts serving, on a thread of its own.
    pub fn start(desk: Desk, port: Port) -> Result<Self, Error> {
        Self::spawn(Arc::new(desk), port.0).map_err(Error::Server)
    }

    fn spawn(desk: Arc<Desk>, listener: TcpListener) -> io::Result<Self> {
        let address = listener.local_addr()?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        runtime.spawn(accept(listener, desk));
        let (running, stopped) = oneshot::channel();
        let thread = thread::Builder::new().spawn(move || _ = runtime.block_on(stopped))?;
        Ok(Self {
            address,
            running: Some(running),
            thread: Some(thread),
        })
    }

    /// The address to open in a browser.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Serves until the process ends. That is safe at any moment: nothing is left to be saved.
    pub fn wait(mut self) {
        self.join();
    }

    fn join(&mut self) {
        if self
            .thread
            .take()
            .is_some_and(|thread| thread.join().is_err())
        {
            tracing::error!("the server stopped unexpectedly");
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.running = None;
        self.join();
    }
}

async fn accept(listener: tokio::net::TcpListener, desk: Arc<Desk>) {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                // Otherwise the tail of a reply can wait 40 ms for an acknowledgement.
                _ = stream.set_nodelay(true);
                let desk = Arc::clone(&desk);
                let service = service_fn(move |request| answer(Arc::clone(&desk), request));
                let mut http = http1::Builder::new();
                http.timer(TokioTimer::new()).max_buf_size(MAX_HEAD_BYTES);
                tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

async fn answer(desk: Arc<Desk>, request: Request<Incoming>) -> Result<Reply, Infallible> {
    let (head, body) = request.into_parts();
    let Ok(body) = Limited::new(body, MAX_BODY_BYTES).collect().await else {
        let message = "The request was cut off, or is larger than 1 MiB.";
        return Ok(routes::refusal(StatusCode::PAYLOAD_TOO_LARGE, message));
    };
    let work = move || routes::respond(&desk, &head, &body.to_bytes());
    Ok(tokio::task::spawn_blocking(work)
        .await
        .unwrap_or_else(|error| {
            routes::refusal(StatusCode::INTERNAL_SERVER_ERROR, &error.to_string())
        }))
}
