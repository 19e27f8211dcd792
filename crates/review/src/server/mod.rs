//! HTTP on the loopback address.

mod files;
mod guards;
mod key;
mod routes;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use axum_server::accept::NoDelayAcceptor;
use hyper_util::rt::TokioTimer;
use tokio::sync::oneshot;

pub use self::key::Key;
use crate::desk::Desk;
use crate::error::Error;

const MAX_HEAD_BYTES: usize = 1 << 16;
/// How long a connection may take over a request's head, or lie idle.
const HEAD_TIMEOUT: Duration = Duration::from_secs(30);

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
    key: Key,
    /// Dropping this ends the thread.
    running: Option<oneshot::Sender<Infallible>>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Starts serving, on a thread of its own, at an address with a new [`Key`].
    pub fn start(desk: Desk, port: Port) -> Result<Self, Error> {
        Self::start_with_key(desk, port, Key::random().map_err(Error::Server)?)
    }

    /// The same, with the key of an earlier server, whose open tabs can then carry on.
    pub fn start_with_key(desk: Desk, port: Port, key: Key) -> Result<Self, Error> {
        Self::spawn(desk, port.0, key).map_err(Error::Server)
    }

    fn spawn(desk: Desk, listener: TcpListener, key: Key) -> io::Result<Self> {
        let address = listener.local_addr()?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let _in_runtime = runtime.enter();

        // Unlike `axum::serve`, this server can limit a request's head. With Nagle's delay, the
        // tail of a reply could wait 40 ms for an acknowledgement.
        let mut server = axum_server::from_tcp(listener)?
            .acceptor(NoDelayAcceptor)
            .http1_only();
        server
            .http_builder()
            .http1()
            .timer(TokioTimer::new())
            .header_read_timeout(HEAD_TIMEOUT)
            .max_buf_size(MAX_HEAD_BYTES);
        let desk = Arc::new(desk);
        let app = guards::guard(routes::router(Arc::clone(&desk), &key), desk);
        runtime.spawn(server.serve(app.into_make_service()));

        let (running, stopped) = oneshot::channel();
        let thread = thread::Builder::new().spawn(move || _ = runtime.block_on(stopped))?;
        Ok(Self {
            address,
            key,
            running: Some(running),
            thread: Some(thread),
        })
    }

    /// The address to open in a browser. Whoever has it can read the documents and change the project.
    pub fn url(&self) -> String {
        format!("http://{}{}", self.address, self.key.path())
    }

    /// Serves until the process ends. That is safe at any moment: nothing is left to be saved.
    pub fn wait(mut self) {
        self.join();
    }

    fn join(&mut self) {
        if let Some(thread) = self.thread.take()
            && thread.join().is_err()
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
