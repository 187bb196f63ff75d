//! A disc's files on a tape, and a tape's on a disc.

use super::{Disc, DiscError, DiscFile, DiscFormat, DiscName};
use crate::formats::amsdos::TAPE_BAUD;
use crate::{CpcFile, FileContent, Tape, Timing};

impl Disc {
    /// Its files, with the program that it starts first and each followed by those that it loads.
    /// A tape does not guess extensions, so each has the name by which it is loaded. `path` is as
    /// for [`start`](Self::start).
    pub fn to_tape(&self, path: &str) -> Tape {
        let mut left = self.files();
        let first = self.start(path).programs.first().copied();
        left.sort_by_key(|file| (file.user, Some(file.name) != first));
        let mut ordered = Vec::new();
        while !left.is_empty() {
            let file = left.remove(0);
            take_with_parts(file, &mut left, &mut ordered);
        }
        ordered.iter().flat_map(|file| file.to_blocks(Timing::cpc(TAPE_BAUD))).collect()
    }

    /// A disc in the data format with a tape's files, and the name that each was given, which has
    /// a number at its end if an earlier file has the same one.
    pub fn from_tape(tape: &Tape) -> Result<(Self, Vec<DiscName>), DiscError> {
        let (mut disc, mut names) = (Self::blank(DiscFormat::Data), Vec::new());
        let files = tape.files();
        if !files.iter().any(|file| matches!(file.content, FileContent::Cpc(_))) {
            return Err(DiscError::NoCpcFiles);
        }
        let is_signal = |block: &crate::Block| block.is_audible() && block.data().is_none();
        if let Some(block) = tape.blocks.iter().position(is_signal) {
            return Err(DiscError::NotAFile(block));
        }
        for found in files {
            let FileContent::Cpc(file) = found.content else {
                return Err(DiscError::NotAFile(found.block));
            };
            let name = free_name(DiscName::of(&file), &names);
            disc.write_file_as(name, &file)?;
            names.push(name);
        }
        Ok((disc, names))
    }
}

fn take_with_parts(file: DiscFile, left: &mut Vec<DiscFile>, ordered: &mut Vec<CpcFile>) {
    let strings = file.strings();
    ordered.push(file.content);
    for text in strings {
        // AMSDOS tries no extension, then BAS, then BIN.
        let answering = (0..left.len()).filter(|&at| left[at].name.answers_to(&text));
        if let Some(at) = answering.min_by_key(|&at| (left[at].user, left[at].name)) {
            let mut part = left.remove(at);
            part.content.name = CpcFile::new(text.as_bytes(), part.content.kind, Vec::new()).name;
            take_with_parts(part, left, ordered);
        }
    }
}

fn free_name(wanted: DiscName, taken: &[DiscName]) -> DiscName {
    let numbered = (2..=taken.len() + 1).map(|number| {
        let (stem, digits) = (wanted.stem(), number.to_string());
        let stem = [&stem[..stem.len().min(8 - digits.len())], digits.as_bytes()].concat();
        DiscName::from_parts(&stem, wanted.extension())
    });
    [wanted].into_iter().chain(numbered).find(|name| !taken.contains(name)).unwrap_or(wanted)
}
