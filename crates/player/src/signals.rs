//! Turns a request to terminate into an orderly end, so that files are finished and the terminal
//! is restored.

use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::flag;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

/// As a shell reports a command that a signal has ended.
const SIGNALLED: u8 = 128;
const POLL: Duration = Duration::from_millis(250);
/// A run that has not begun to close by then is stuck, as on a pipe that nobody reads.
const TIME_TO_NOTICE: Duration = Duration::from_secs(2);
const TIME_TO_CLOSE: Duration = Duration::from_secs(8);

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_CLOSING: AtomicBool = AtomicBool::new(false);
static INTERRUPT_PAUSES: AtomicBool = AtomicBool::new(false);

pub(crate) fn catch() -> std::io::Result<()> {
    for &signal in TERM_SIGNALS.iter().chain(hang_up().as_slice()) {
        flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
    }
    std::thread::Builder::new().spawn(exit_if_stuck).map(drop)
}

/// The exit status for the signal that has asked for the end, if one has.
pub(crate) fn status() -> Option<u8> {
    let signal = u8::try_from(RECEIVED.load(Ordering::Relaxed)).ok();
    let pauses = |signal| i32::from(signal) == SIGINT && INTERRUPT_PAUSES.load(Ordering::Relaxed);
    signal.filter(|&signal| signal != 0 && !pauses(signal)).map(|signal| SIGNALLED + signal)
}

/// From now on, Ctrl+C does not end the run, and is left for [`take_interrupt`].
pub(crate) fn let_interrupt_pause() {
    INTERRUPT_PAUSES.store(true, Ordering::Relaxed);
}

pub(crate) fn take_interrupt() -> bool {
    INTERRUPT_PAUSES.load(Ordering::Relaxed)
        && RECEIVED
            .compare_exchange(SIGINT as usize, 0, Ordering::Relaxed, Ordering::Relaxed)
            .is_ok()
}

/// The run has ended, and is finishing its files.
pub(crate) fn note_closing() {
    IS_CLOSING.store(true, Ordering::Relaxed);
}

/// Every file is valid at all times, so this loses only the last moments.
fn exit_if_stuck() {
    let status = loop {
        match status() {
            Some(status) => break status,
            None => std::thread::sleep(POLL),
        }
    };
    std::thread::sleep(TIME_TO_NOTICE);
    if IS_CLOSING.load(Ordering::Relaxed) {
        std::thread::sleep(TIME_TO_CLOSE);
    }
    // A terminal that cannot be restored has gone.
    let _ = crossterm::terminal::disable_raw_mode();
    std::process::exit(status.into());
}

/// SIGHUP, unless it is being ignored, as under `nohup`.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    use std::io::IsTerminal;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let is_ignored = match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (SIGHUP - 1) & 1 != 0,
        // With no safe way to ask: `nohup` never leaves the output on a terminal.
        None => !std::io::stdout().is_terminal(),
    };
    (!is_ignored).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}
