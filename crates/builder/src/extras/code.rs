//! Machine code, or any other bytes, to be loaded at an address.

use super::Context;
use crate::arguments::Arguments;
use crate::output::File;
use typein_basic::Diagnostic;
use typein_media::{CpcFileKind, FileContent, FileFormat, Medium, SpectrumFileKind};

/// Bytes, and what is known of where they go.
#[derive(Default)]
pub struct Code {
    pub data: Vec<u8>,
    pub address: Option<u16>,
    pub entry: Option<u16>,
}

impl From<Vec<u8>> for Code {
    fn from(data: Vec<u8>) -> Self {
        Self { data, ..Self::default() }
    }
}

pub fn read(context: &mut Context, arguments: &Arguments) -> Result<File, Diagnostic> {
    let data = context.inputs.bytes(&arguments.file)?;
    if data.is_empty() {
        return Err(arguments.bad_file("the file is empty"));
    } else if arguments.has("contents") {
        let code = contents(&data).map_err(|cause| arguments.bad_file(cause))?;
        return context.code_file(arguments, code);
    }
    let warning = |what: &str| {
        let message = format!("{} {what}, and is stored as if it were code", arguments.file.text);
        Diagnostic::warning("not-code", arguments.file.span, message)
    };
    let take = "add `contents` to take the code from inside it, or `raw` if this is meant";
    context.report.extend(match unwrap(&data) {
        _ if arguments.has("raw") => None,
        Some((format @ (FileFormat::Tap | FileFormat::Tzx), _)) => {
            Some(warning(&format!("is a {} tape, headers and all", format.name())).help(take))
        }
        Some((format, _)) => {
            Some(warning(&format!("starts with its {} header", format.name())).help(take))
        }
        None => is_assembler(&data).then(|| {
            warning("is assembler source").help("`#! asm` assembles it; add `raw` if this is meant")
        }),
    });
    context.code_file(arguments, data)
}

/// The format and its files, if the bytes are a tape or have a disc file's header.
fn unwrap(bytes: &[u8]) -> Option<(FileFormat, Vec<typein_media::TapeFile>)> {
    use FileFormat::{Amsdos, Plus3Dos, Tap, Tzx};
    let media = typein_media::read(bytes, "", None).ok().filter(|media| media.zip.is_none())?;
    match (media.format, media.content) {
        (Amsdos | Plus3Dos | Tap | Tzx, Medium::Tape(tape)) => Some((media.format, tape.files())),
        _ => None,
    }
}

/// The one file of code inside.
pub fn contents(bytes: &[u8]) -> Result<Code, String> {
    let (_, files) = unwrap(bytes).ok_or("it has no AMSDOS or PLUS3DOS header, and is no tape")?;
    let is_intact = files.iter().all(|file| file.intact);
    let all = files.into_iter().filter_map(|file| match file.content {
        FileContent::Spectrum(file) => match file.kind {
            SpectrumFileKind::Code { address } => {
                Some(Code { data: file.data, address: Some(address), entry: None })
            }
            _ => None,
        },
        FileContent::Cpc(file) => matches!(file.kind, CpcFileKind::Binary | CpcFileKind::Screen)
            .then_some(Code {
                data: file.data,
                address: Some(file.address),
                entry: Some(file.entry),
            }),
        FileContent::Headerless(data) => Some(data.into()),
    });
    match <[Code; 1]>::try_from(all.collect::<Vec<_>>()) {
        _ if !is_intact => Err("it is damaged".into()),
        Ok([code]) => Ok(code),
        Err(all) if all.is_empty() => Err("there is no code in it".into()),
        Err(all) => {
            Err(format!("it holds {} files of code; `bastape extract` parts them", all.len()))
        }
    }
}

/// Text in which a good part of the lines have an instruction or a directive, after any label.
fn is_assembler(bytes: &[u8]) -> bool {
    const WORDS: &str = "ld ret jp jr call push pop inc dec djnz xor cp ldir di ei halt nop ex rst \
        add sub out org equ db dw ds defb defw defs defm include incbin";
    let text = typein_files::decode_text(bytes);
    let code = text.lines().map(|line| line.split(';').next().unwrap_or_default().trim());
    let lines: Vec<&str> = code.filter(|line| !line.is_empty() && !line.ends_with(':')).collect();
    let is_known = |word: &str| {
        WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word.trim_start_matches('.')))
    };
    let known = lines.iter().filter(|line| line.split_whitespace().take(2).any(is_known)).count();
    let is_text = !text.contains(|c: char| c.is_control() && !c.is_whitespace());
    is_text && known > 0 && 2 * known >= lines.len()
}
