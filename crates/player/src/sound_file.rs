use anyhow::{Context, Result};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use typein_files::{GrowingFile, shown};
use typein_machine::{SAMPLE_RATE, Sample};
use typein_media::WavWriter;

/// About half a second, which is all that an abrupt end can lose.
const FRAMES_A_WRITE: u32 = 25;

/// A stereo WAV that grows as the machine runs, and can be played at any moment.
pub(crate) struct SoundFile {
    path: PathBuf,
    wav: WavWriter<Buffered>,
    unwritten_frames: u32,
}

/// Gathers writes, and turns each flush into one append, or one patch of the header.
struct Buffered {
    path: PathBuf,
    /// Made by the first flush, so that it never lacks its header.
    file: Option<GrowingFile>,
    bytes: Vec<u8>,
    is_at_header: bool,
}

impl SoundFile {
    pub fn create(path: &Path) -> Result<Self> {
        let path = path.to_owned();
        let out =
            Buffered { path: path.clone(), file: None, bytes: Vec::new(), is_at_header: false };
        let wav = WavWriter::new(out, SAMPLE_RATE, 2, None)?;
        let mut sound = Self { path, wav, unwritten_frames: 0 };
        sound.flush().map(|()| sound)
    }

    pub fn append(&mut self, samples: &[Sample]) -> Result<()> {
        if let Err(error) = self.wav.write(samples.as_flattened()) {
            return self.flush().and(Err(error).with_context(|| shown(&self.path)));
        }
        self.unwritten_frames += 1;
        if self.unwritten_frames >= FRAMES_A_WRITE { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.unwritten_frames = 0;
        Ok(self.wav.update_header()?)
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        Ok(self.wav.into_inner().file.map_or(Ok(()), GrowingFile::finish)?)
    }
}

impl Write for Buffered {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = match &mut self.file {
            None => {
                GrowingFile::create(&self.path, &self.bytes, None).map(|it| self.file = Some(it))
            }
            Some(file) if self.is_at_header => file.patch(0, &self.bytes),
            Some(file) => file.append(&self.bytes),
        };
        self.bytes.clear();
        written.map_err(io::Error::other)
    }
}

/// The writer only ever goes to the start, and back to the end.
impl Seek for Buffered {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.flush()?;
        self.is_at_header = to == SeekFrom::Start(0);
        Ok(if let SeekFrom::Start(offset) = to { offset } else { 0 })
    }
}
