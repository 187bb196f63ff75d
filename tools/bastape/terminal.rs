//! Standard output, standard error and the exit status.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

/// A failure whose diagnostics have already been shown.
#[derive(Debug, thiserror::Error)]
#[error("see above")]
pub struct Reported;

/// Options that make no sense together, or a value that clap cannot judge.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongCall(pub String);

pub fn has_colour() -> bool {
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Writes a result. A reader that has gone away, as `head` does, is no failure.
pub fn print(text: &str) -> anyhow::Result<()> {
    print_bytes(text.as_bytes())
}

/// Lines of JSON, with the controls escaped that JSON allows and a terminal would act on.
pub fn print_json(lines: &str) -> anyhow::Result<()> {
    let escape = |character: char| match character.to_string() {
        text if character == '\n' || typein_media::printable(&text) == text => text,
        _ => format!("\\u{:04x}", u32::from(character)),
    };
    print(&(lines.chars().map(escape).collect::<String>() + "\n"))
}

pub fn print_bytes(bytes: &[u8]) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot write to standard output: {cause}")
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error; there is nowhere to report a failure of that.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn fail(error: &anyhow::Error) -> ExitCode {
    if !error.is::<Reported>() {
        note(&format!("error: {}", typein_media::printable(&format!("{error:#}"))));
    }
    ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
}
