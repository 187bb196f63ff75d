//! Standard output and standard error, which may be closed or left unread at any time.
//!
//! A write to a full pipe cannot be interrupted, so each stream has a thread, and the caller stops
//! waiting for it once a signal has asked for the end.

use crate::signals;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use typein_session::{Level, Notice};

const SIGNAL_POLL: Duration = Duration::from_millis(400);

static OUTPUT: LazyLock<Mutex<Stream>> = LazyLock::new(|| Stream::start(io::stdout()));
static ERRORS: LazyLock<Mutex<Stream>> = LazyLock::new(|| Stream::start(io::stderr()));

/// While it is set, it takes all that is meant for either stream.
static CAPTURED: Mutex<Option<Vec<u8>>> = Mutex::new(None);

struct Stream {
    requests: Sender<Vec<u8>>,
    outcomes: Receiver<io::Result<()>>,
    is_stuck: bool,
}

impl Stream {
    fn start(mut stream: impl Write + Send + 'static) -> Mutex<Self> {
        let ((requests, queue), (done, outcomes)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        std::thread::spawn(move || {
            let mut write = |bytes: &[u8]| stream.write_all(bytes).and_then(|()| stream.flush());
            queue.into_iter().try_for_each(|bytes| done.send(write(&bytes)))
        });
        Mutex::new(Self { requests, outcomes, is_stuck: false })
    }

    fn write(stream: &Mutex<Self>, bytes: &[u8]) -> io::Result<()> {
        if let Some(captured) = captured().as_mut() {
            captured.extend(bytes);
            return Ok(());
        }
        let mut stream = stream.lock().unwrap_or_else(PoisonError::into_inner);
        let is_sent = !stream.is_stuck && stream.requests.send(bytes.to_vec()).is_ok();
        while is_sent && !stream.is_stuck {
            match stream.outcomes.recv_timeout(SIGNAL_POLL) {
                Ok(outcome) => return outcome,
                Err(RecvTimeoutError::Timeout) if signals::status().is_none() => {}
                Err(_) => stream.is_stuck = true,
            }
        }
        Err(io::ErrorKind::BrokenPipe.into())
    }
}

/// For a server, whose standard output is not for people.
pub(crate) fn capture(is_on: bool) {
    *captured() = is_on.then(Vec::new);
}

pub(crate) fn take_captured() -> String {
    String::from_utf8_lossy(&captured().as_mut().map(std::mem::take).unwrap_or_default()).into()
}

fn captured() -> MutexGuard<'static, Option<Vec<u8>>> {
    CAPTURED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn print(text: impl AsRef<[u8]>) -> io::Result<()> {
    Stream::write(&OUTPUT, text.as_ref())
}

/// Writes a line to standard error. Names from files cannot put control codes on the terminal.
pub(crate) fn log(text: &str) {
    let lines = text.trim_end().lines().map(|line| typein_media::printable(line) + "\n");
    // With standard error gone, there is nobody left to tell.
    let _ = Stream::write(&ERRORS, lines.collect::<String>().as_bytes());
}

/// Writes a notice to standard error, if it belongs there.
pub(crate) fn log_notice(notice: &Notice) {
    match notice.level {
        Level::Confirmation => {}
        Level::Error if !notice.text.starts_with("error") => {
            log(&format!("error: {}", notice.text))
        }
        _ => log(&notice.text),
    }
}
