//! The sizes past which input is refused. Each is far above anything in the real corpus.

/// Bytes in one sessions paper, on disk or unpacked from a zip. The largest real one has 3.6 MB.
pub const PAPER_BYTES: u64 = 256 << 20;

/// XML elements open at once. The real papers reach about a dozen.
pub const NESTING: usize = 256;
