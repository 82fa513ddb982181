//! Delays Ctrl+C and similar signals while a file is half written, so that the partial file can be removed.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::failure::Failure;

/// While it is set, a signal ends the process at once.
static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The signal that has been held back, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Lets [`hold`] hold signals back, for the rest of the process.
pub(crate) fn install() -> io::Result<()> {
    // SIGHUP is caught only with a terminal. Without one, `nohup` may have set it to be ignored.
    #[cfg(unix)]
    let hang_up = io::IsTerminal::is_terminal(&io::stderr()).then_some(signal_hook::consts::SIGHUP);
    #[cfg(not(unix))]
    let hang_up = None;
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up) {
        flag::register_conditional_default(signal, IS_IDLE.clone())?;
        flag::register_usize(signal, PENDING.clone(), signal as usize)?;
    }
    Ok(())
}

/// Runs `work`, and only then lets a signal end the process. Long work calls [`check`] as it goes.
pub(crate) fn hold<T>(work: impl FnOnce() -> T) -> T {
    IS_IDLE.store(false, Ordering::SeqCst);
    let outcome = work();
    IS_IDLE.store(true, Ordering::SeqCst);
    if let signal @ 1.. = PENDING.load(Ordering::SeqCst) {
        _ = low_level::emulate_default_handler(signal as c_int);
    }
    outcome
}

/// Fails if a signal is being held back.
pub(crate) fn check() -> Result<(), Failure> {
    if PENDING.load(Ordering::SeqCst) == 0 { Ok(()) } else { Err(Failure::other("interrupted")) }
}
