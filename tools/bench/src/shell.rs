//! Other programs, which the benchmark builds and times.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// What it prints. Its errors go to ours.
pub fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// The bytes that a script's `peek` printed.
pub fn peeked(line: &str) -> Result<Vec<u8>> {
    let bytes = line.trim().as_bytes().chunks(2);
    let bytes = bytes.map(|pair| Ok(u8::from_str_radix(str::from_utf8(pair)?, 16)?));
    let bytes = bytes.collect::<Result<Vec<_>>>()?;
    ensure!(bytes.len() == 0x1_0000, "`peek` printed {} bytes", bytes.len());
    Ok(bytes)
}
