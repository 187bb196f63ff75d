//! Standard output and standard error, which may be closed at any time.

use std::io::{self, Write};
use typein_session::{Level, Notice};

pub(crate) fn print(text: &str) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes())?;
    output.flush()
}

/// Writes a line to standard error. Names from files cannot put control codes on the terminal.
pub(crate) fn log(text: &str) {
    let lines: Vec<String> = text.trim_end().lines().map(typein_media::printable).collect();
    // With standard error gone, there is nobody left to tell.
    let _ = writeln!(io::stderr().lock(), "{}", lines.join("\n"));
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
