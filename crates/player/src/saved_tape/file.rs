//! A tape file that blocks are added to, perhaps by several runs at once.

use anyhow::{Context, Result, bail, ensure};
use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};
use typein_files::{FileError, Limit, Lock, shown};
use typein_machine::Family;
use typein_media::{Block, FileFormat, Medium, Tape, TapeAppender, TapeFormat, WriteError};
use typein_session::family;

#[derive(Debug)]
pub(super) struct TapeFile {
    pub path: PathBuf,
    pub family: Family,
    /// What it held when it was last read or written. That keeps its bytes, so that blocks of kinds
    /// that we do not know survive.
    bytes: Vec<u8>,
    format: TapeFormat,
    appender: TapeAppender,
}

impl TapeFile {
    /// Refuses a file that could not be added to. One that is not there is made by the first block.
    pub fn open(path: &Path, family: Family) -> Result<Self> {
        let _lock = path.is_file().then(|| Lock::acquire(path)).transpose()?;
        Self::holding(path, family, read(path)?)
    }

    /// False, with nothing written, if the tape would then be too long to be read again.
    pub fn append(&mut self, blocks: &[Block]) -> Result<bool> {
        let is_device = self.path.exists() && !self.path.is_file();
        let _lock = (!is_device).then(|| Lock::acquire(&self.path)).transpose()?;
        let length = self.path.metadata().map_or(0, |file| file.len());
        if !is_device && length != self.bytes.len() as u64 {
            self.catch_up()?;
        }
        let mut appender = self.appender.clone();
        let more = match appender.append(blocks) {
            Err(WriteError::TooLong(_)) => return Ok(false),
            more => more.with_context(|| shown(&self.path))?,
        };
        if (self.bytes.len() + more.len()) as u64 > Limit::MEDIA.bytes {
            return Ok(false);
        }
        if is_device {
            typein_files::write(&self.path, &more)?;
        } else if self.bytes.is_empty() || !self.append_in_place(&more) {
            typein_files::write(&self.path, &[&self.bytes[..], &more].concat())?;
        }
        self.bytes.extend(more);
        self.appender = appender;
        Ok(true)
    }

    /// One write, which is undone if it falls short. The caller then writes the file whole, and
    /// learns the cause.
    fn append_in_place(&self, more: &[u8]) -> bool {
        let Ok(mut file) = OpenOptions::new().append(true).open(&self.path) else { return false };
        let is_whole = file.write(more).is_ok_and(|count| count == more.len());
        let is_done = is_whole && file.sync_data().is_ok();
        if !is_done {
            let file = OpenOptions::new().write(true).open(&self.path);
            let _ = file.and_then(|file| file.set_len(self.bytes.len() as u64));
        }
        is_done
    }

    /// Another run has changed the file. If it only added blocks, only those are parsed.
    fn catch_up(&mut self) -> Result<()> {
        let bytes = read(&self.path)?;
        let added = bytes.strip_prefix(&self.bytes[..]).filter(|_| !self.bytes.is_empty());
        let head = Tape::default().to_bytes(self.format)?;
        let tail = added.and_then(|added| parse(&[&head, added].concat(), &self.path, self.family));
        match tail.map(|(tape, _)| self.appender.append(&tape.blocks)) {
            Some(Ok(_)) => self.bytes = bytes,
            _ => *self = Self::holding(&self.path, self.family, bytes)?,
        }
        Ok(())
    }

    fn holding(path: &Path, family: Family, bytes: Vec<u8>) -> Result<Self> {
        let (tape, format) = match parse(&bytes, path, family) {
            _ if bytes.is_empty() => (Tape::default(), format_of_new_file(path, family)?),
            Some(parsed) => parsed,
            None => bail!(
                "{}: this is not a whole tape of this machine that can be added to; name a new file",
                shown(path)
            ),
        };
        let appender = TapeAppender::new(format, &tape).context("a WAV cannot be added to")?;
        Ok(Self { path: path.to_owned(), family, bytes, format, appender })
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    if path.exists() && !path.is_file() && !path.is_dir() {
        return Ok(Vec::new());
    }
    match typein_files::read(path, Limit::MEDIA) {
        Err(FileError::Missing(_)) => Ok(Vec::new()),
        outcome => Ok(outcome?),
    }
}

/// `None` unless it is a plain, whole TAP or TZX for this family.
fn parse(bytes: &[u8], path: &Path, family: Family) -> Option<(Tape, TapeFormat)> {
    let media = typein_media::read(bytes, &path.to_string_lossy(), None).ok()?;
    let is_fit = media.damage.as_ref().is_none_or(|damage| !damage.ends_the_tape)
        && media.zip.is_none()
        && !bytes.starts_with(b"\x1f\x8b")
        && media.content.family().is_none_or(|own| own == family);
    match (media.content, media.format) {
        (Medium::Tape(tape), FileFormat::Tap) if is_fit => Some((tape, TapeFormat::Tap)),
        (Medium::Tape(tape), FileFormat::Tzx) if is_fit => Some((tape, TapeFormat::Tzx)),
        _ => None,
    }
}

fn format_of_new_file(path: &Path, family: Family) -> Result<TapeFormat> {
    let named = TapeFormat::from_extension(&path.extension().unwrap_or_default().to_string_lossy());
    let usual = if family == Family::Spectrum { TapeFormat::Tap } else { TapeFormat::Tzx };
    let format = named.unwrap_or(usual);
    ensure!(
        format == usual || format == TapeFormat::Tzx,
        "{}: save to a .{} file, which `bastape convert` turns into other formats",
        shown(path),
        family::info(family).tape_extension
    );
    Ok(format)
}
