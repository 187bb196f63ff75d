use anyhow::{Context, Result, ensure};
use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use typein_files::PendingFile;
use typein_machine::{SAMPLE_RATE, Sample};

const SAMPLE_BYTES: u32 = size_of::<Sample>() as u32;
/// A WAV's lengths have 32 bits.
const MAX_DATA_BYTES: u32 = u32::MAX - 0x10_0000;

/// A stereo WAV that grows as the machine runs, and appears once it is finished.
pub(crate) struct SoundFile {
    path: PathBuf,
    file: BufWriter<PendingFile>,
    data_bytes: u32,
}

impl SoundFile {
    pub fn create(path: &Path) -> Result<Self> {
        let file = BufWriter::new(PendingFile::create(path)?);
        let mut sound = Self { path: path.to_owned(), file, data_bytes: 0 };
        sound.put(&header(MAX_DATA_BYTES))?;
        Ok(sound)
    }

    pub fn append(&mut self, samples: &[Sample]) -> Result<()> {
        ensure!(
            self.data_bytes < MAX_DATA_BYTES,
            "{}: a WAV holds no more than 4 GiB",
            self.path.display()
        );
        self.data_bytes += samples.len() as u32 * SAMPLE_BYTES;
        self.put(
            &samples.as_flattened().iter().flat_map(|side| side.to_le_bytes()).collect::<Vec<u8>>(),
        )
    }

    pub fn finish(mut self) -> Result<()> {
        // A pipe cannot be wound back, and keeps the open-ended header.
        if self.file.rewind().is_ok() {
            self.put(&header(self.data_bytes))?;
        }
        let file = self.file.into_inner().map_err(|failure| failure.into_error());
        Ok(file.with_context(|| cannot_write(&self.path))?.commit()?)
    }

    fn put(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("{}: cannot write", path.display())
}

fn header(data_bytes: u32) -> Vec<u8> {
    let (pcm, channels, bits): (u16, u16, u16) = (1, 2, 16);
    let format = [
        &pcm.to_le_bytes()[..],
        &channels.to_le_bytes(),
        &SAMPLE_RATE.to_le_bytes(),
        &(SAMPLE_RATE * SAMPLE_BYTES).to_le_bytes(),
        &(SAMPLE_BYTES as u16).to_le_bytes(),
        &bits.to_le_bytes(),
    ]
    .concat();
    let format_bytes = (format.len() as u32).to_le_bytes();
    let body =
        [&b"WAVEfmt "[..], &format_bytes, &format, b"data", &data_bytes.to_le_bytes()].concat();
    [&b"RIFF"[..], &(body.len() as u32 + data_bytes).to_le_bytes(), &body].concat()
}
