//! Puts off Ctrl-C and the like for the moment in which stopping would leave a mess.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::{consts, flag, low_level};

const SIGNALS: &[c_int] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
];

/// A handler can't be taken away again, so it looks here to see whether to stop the program.
static MAY_STOP: AtomicBool = AtomicBool::new(true);
/// The last signal that arrived, or zero.
static ARRIVED: AtomicUsize = AtomicUsize::new(0);

/// While it lives, a signal to stop waits. It takes effect when this is dropped.
pub(super) struct DeferredSignals(());

impl DeferredSignals {
    pub(super) fn start() -> io::Result<Self> {
        MAY_STOP.store(false, SeqCst);
        let deferred = Self(());
        for &signal in SIGNALS {
            flag::register_usize(signal, &ARRIVED, signal as usize)?;
            flag::register_conditional_default(signal, &MAY_STOP)?;
        }
        Ok(deferred)
    }
}

impl Drop for DeferredSignals {
    fn drop(&mut self) {
        MAY_STOP.store(true, SeqCst);
        let signal = ARRIVED.swap(0, SeqCst);
        if signal != 0 {
            // It fails only for a signal that it does not know.
            let _ = low_level::emulate_default_handler(signal as c_int);
        }
    }
}
