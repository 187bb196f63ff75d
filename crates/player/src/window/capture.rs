//! Screenshots and recordings, each in a new file.

use super::stem;
use anyhow::{Context, Result};
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;
use typein_files::{GrowingFile, shown};
use typein_machine::{Picture, Rgb};
use typein_session::Session;
use typein_session::screenshot::{self, components};

/// A recording ends by itself at this size.
const MAX_BYTES: usize = 64 << 20;
/// GIF's unit of time. Viewers slow down a frame of less than two.
const TICK: Duration = Duration::from_millis(10);
const MIN_TICKS: u128 = 2;
/// A picture that stands still is written again this often, so that an abrupt end loses little.
const MAX_TICKS: u128 = 200;
const TRAILER: u8 = 0x3b;

pub(super) fn screenshot(session: &mut Session) -> Result<()> {
    let path = typein_files::unused_path(&folder()?, &stem(session), "png");
    typein_files::write(&path, &screenshot::png(&session.picture_now())?)?;
    session.note(format!("saved {}", path.display()));
    Ok(())
}

fn folder() -> Result<PathBuf> {
    let folder = typein_files::data_folder()?.join("pictures");
    typein_files::create_folder(&folder)?;
    Ok(folder)
}

/// A GIF that can be shown at any moment.
pub(super) struct Recording {
    path: PathBuf,
    file: GrowingFile,
    size: usize,
    writer: GifWriter,
    failure: Option<anyhow::Error>,
}

impl Recording {
    pub fn start(session: &Session) -> Result<Self> {
        let path = typein_files::unused_path(&folder()?, &stem(session), "gif");
        let mut writer = GifWriter::new(&session.picture_now())?;
        // A GIF with no frame is no GIF.
        writer.write_pending()?;
        let file = GrowingFile::create(&path, &writer.take_bytes(), Some(TRAILER))?;
        Ok(Self { path, file, size: 0, writer, failure: None })
    }

    /// False once it can take no more.
    pub fn add(&mut self, picture: &Picture, length: Duration) -> bool {
        if picture.pixels.len() != self.writer.picture.pixels.len() {
            return false;
        }
        let added = self.writer.add(picture, length);
        let bytes = self.writer.take_bytes();
        self.size += bytes.len();
        self.failure = added.and_then(|()| Ok(self.file.append(&bytes)?)).err();
        self.failure.is_none() && self.size < MAX_BYTES
    }

    /// Returns a sentence that names the file.
    pub fn finish(mut self) -> Result<String> {
        self.failure.map_or(Ok(()), Err)?;
        let bytes = self.writer.finish()?;
        self.file.append(bytes.strip_suffix(&[TRAILER]).unwrap_or(&bytes))?;
        self.file.finish()?;
        Ok(format!("saved {}", shown(&self.path)))
    }
}

/// An animated GIF in which each frame holds only the part that changed.
struct GifWriter {
    encoder: gif::Encoder<Vec<u8>>,
    picture: Picture,
    /// Written once it is known how long it lasts.
    pending: gif::Frame<'static>,
    time: Duration,
    ticks_written: u128,
}

impl GifWriter {
    fn new(picture: &Picture) -> Result<Self> {
        let mut encoder = gif::Encoder::new(
            Vec::new(),
            picture.width as u16,
            picture.shown_height() as u16,
            &[],
        )?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let pending = crop(picture, 0..picture.width, 0..picture.height);
        Ok(Self {
            encoder,
            picture: picture.clone(),
            pending,
            time: Duration::ZERO,
            ticks_written: 0,
        })
    }

    fn add(&mut self, picture: &Picture, length: Duration) -> Result<()> {
        if self.ticks_pending() >= MIN_TICKS
            && let Some((columns, rows)) = difference(&self.picture, picture)
        {
            self.write_pending()?;
            self.pending = crop(picture, columns, rows);
            self.picture.pixels.copy_from_slice(&picture.pixels);
        } else if self.ticks_pending() >= MAX_TICKS {
            self.write_pending()?;
            self.pending = crop(&self.picture, 0..1, 0..1);
        }
        self.time += length;
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<u8>> {
        self.write_pending()?;
        self.encoder.into_inner().context("cannot finish the recording")
    }

    fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(self.encoder.get_mut())
    }

    fn ticks_pending(&self) -> u128 {
        ((self.time + TICK / 2).as_nanos() / TICK.as_nanos()).saturating_sub(self.ticks_written)
    }

    fn write_pending(&mut self) -> Result<()> {
        let ticks = self.ticks_pending().max(MIN_TICKS);
        self.ticks_written += ticks;
        self.pending.delay = ticks.try_into().unwrap_or(u16::MAX);
        Ok(self.encoder.write_frame(&self.pending)?)
    }
}

/// The columns and rows that hold all that differs.
fn difference(old: &Picture, new: &Picture) -> Option<(Range<usize>, Range<usize>)> {
    let rows =
        old.pixels.chunks_exact(old.width).zip(new.pixels.chunks_exact(new.width)).enumerate();
    let spans = rows.filter(|(_, (old, new))| old != new).filter_map(|(y, (old, new))| {
        let differs = |x: &usize| old[*x] != new[*x];
        Some(((0..old.len()).find(differs)?..(0..old.len()).rfind(differs)? + 1, y..y + 1))
    });
    spans.reduce(|(all, rows), (more, row)| {
        (all.start.min(more.start)..all.end.max(more.end), rows.start..row.end)
    })
}

/// Neither machine has more colours than a GIF's 256.
fn crop(picture: &Picture, columns: Range<usize>, rows: Range<usize>) -> gif::Frame<'static> {
    let mut colours: Vec<Rgb> = Vec::new();
    let mut index_of = |colour: &Rgb| {
        colours.iter().position(|own| own == colour).unwrap_or_else(|| {
            colours.push(*colour);
            colours.len() - 1
        }) as u8
    };
    let (top, height) = (rows.start * picture.row_repeat, rows.len() * picture.row_repeat);
    let pixels = picture.shown_rows().skip(top).take(height).flat_map(|row| &row[columns.clone()]);
    let buffer: Vec<u8> = pixels.map(&mut index_of).collect();
    gif::Frame {
        left: columns.start as u16,
        top: top as u16,
        width: columns.len() as u16,
        height: height as u16,
        palette: Some(colours.into_iter().take(256).flat_map(components).collect()),
        buffer: buffer.into(),
        dispose: gif::DisposalMethod::Keep,
        ..gif::Frame::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gif_holds_each_change_for_as_long_as_it_lasted() {
        let mut picture = Picture::black(8, 4, 2);
        let mut writer = GifWriter::new(&picture).unwrap();
        for frame in 0..1500 {
            picture.pixels[8 + 3] = if frame < 500 { 0 } else { 0xFF8000 };
            writer.add(&picture, Duration::from_micros(19_968)).unwrap();
        }
        let file = writer.finish().unwrap();
        let mut decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
        let frames: Vec<_> =
            std::iter::from_fn(|| decoder.read_next_frame().unwrap().cloned()).collect();
        let mut shapes: Vec<_> =
            frames.iter().map(|f| [f.left, f.top, f.width, f.height, f.delay]).collect();
        assert!(shapes.iter().all(|shape| shape[4] <= 201), "{shapes:?}");
        shapes.dedup_by(|repeat, shown| {
            let is_repeat = repeat[..4] == [0, 0, 1, 2];
            shown[4] += if is_repeat { repeat[4] } else { 0 };
            is_repeat
        });
        assert_eq!(shapes, [[0, 0, 8, 8, 998], [3, 2, 1, 2, 1997]]);
        assert_eq!(
            frames.iter().find(|f| f.left == 3).unwrap().palette.as_ref().unwrap()[..3],
            [0xFF, 0x80, 0]
        );
    }
}
