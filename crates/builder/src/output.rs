//! The files that go on the tape, and their names.

use crate::extras::Layout;
use crate::report::Report;
use std::path::Path;
use typein_basic::{Autostart, Compiled, Diagnostic, Dialect, Notation, Program, Span};
use typein_media::{
    Block, CpcFile, CpcFileKind, CpcScreen, SpectrumFile, SpectrumFileKind, SpectrumScreen, Tape,
    Timing,
};

#[derive(Clone)]
pub enum File {
    Spectrum(SpectrumFile),
    Cpc(CpcFile),
}

#[derive(Clone, Debug)]
pub enum Screen {
    Spectrum(SpectrumScreen),
    Cpc(CpcScreen),
}

impl Screen {
    pub fn to_file(&self, name: &[u8]) -> File {
        match self {
            Self::Spectrum(screen) => File::Spectrum(screen.to_file(name)),
            Self::Cpc(screen) => File::Cpc(screen.to_file(name)),
        }
    }

    pub fn to_png(&self) -> Vec<u8> {
        match self {
            Self::Spectrum(screen) => screen.to_png(),
            Self::Cpc(screen) => screen.to_png(),
        }
    }
}

pub fn unpadded(name: &[u8], filler: u8) -> &[u8] {
    &name[..name.iter().rposition(|&byte| byte != filler).map_or(0, |last| last + 1)]
}

impl File {
    pub fn name(&self) -> &[u8] {
        match self {
            Self::Spectrum(file) => unpadded(&file.name, b' '),
            Self::Cpc(file) => unpadded(&file.name, 0),
        }
    }

    pub fn to_blocks(&self, baud: u32) -> Vec<Block> {
        match self {
            Self::Spectrum(file) => file.to_blocks().into(),
            Self::Cpc(file) => file.to_blocks(Timing::cpc(baud)),
        }
    }

    pub fn code(dialect: Dialect, name: &[u8], address: u16, entry: u16, data: Vec<u8>) -> Self {
        match dialect {
            Dialect::Sinclair => {
                Self::Spectrum(SpectrumFile::new(name, SpectrumFileKind::Code { address }, data))
            }
            Dialect::Locomotive => Self::Cpc(CpcFile {
                address,
                entry,
                ..CpcFile::new(name, CpcFileKind::Binary, data)
            }),
        }
    }
}

pub fn tape(layout: &Layout, own: &Program, name: &[u8]) -> Tape {
    // The loader and its picture take the program's name.
    let loader = layout.loader.program(own.dialect, ["", ""]).map(|it| program(&it, name));
    let picture = layout.loader.picture.as_ref().map(|it| it.screen.to_file(name));
    let middle: Vec<File> = loader.into_iter().chain(picture).chain([program(own, name)]).collect();
    let [before, after] = [&layout.before, &layout.after].map(|all| all.iter().map(|it| &it.0));
    before.chain(&middle).chain(after).flat_map(|file| file.to_blocks(layout.baud)).collect()
}

pub fn program(program: &Program, name: &[u8]) -> File {
    let data = [&program.lines[..], &program.variables].concat();
    match program.dialect {
        Dialect::Sinclair => {
            let autostart = match program.autostart {
                Some(Autostart::Line(line)) => Some(line),
                _ => None,
            };
            let program_length = program.lines.len() as u16;
            let kind = SpectrumFileKind::Program { autostart, program_length };
            File::Spectrum(SpectrumFile::new(name, kind, data))
        }
        Dialect::Locomotive => File::Cpc(CpcFile::new(name, CpcFileKind::Basic, data)),
    }
}

/// From the option, else the directive, else the listing's own name.
pub fn program_name(
    compiled: &Compiled,
    path: &Path,
    option: Option<&str>,
    report: &mut Report,
) -> Vec<u8> {
    let notation = &compiled.notation;
    let given = option.map(|name| encode_name(name, None, notation));
    match given.or(compiled.program.name.clone().map(Ok)) {
        Some(Ok(name)) => {
            report.extend(warn_if_cut(&name, None, compiled.program.dialect));
            name
        }
        Some(Err(problem)) => {
            report.extend([problem]);
            Vec::new()
        }
        None => name_after(path, notation),
    }
}

/// A name that was asked for, in the machine's codes.
pub fn encode_name(
    name: &str,
    span: Option<Span>,
    notation: &Notation,
) -> Result<Vec<u8>, Diagnostic> {
    notation.encode(name, Span::of(name, name)).map_err(|problem| Diagnostic {
        message: format!("in the name `{name}`: {}", problem.message),
        span,
        ..problem
    })
}

pub fn warn_if_cut(name: &[u8], span: Option<Span>, dialect: Dialect) -> Option<Diagnostic> {
    let longest = if dialect == Dialect::Sinclair { 10 } else { 16 };
    (name.len() > longest).then(|| {
        let (whole, cut) = (dialect.text(name), dialect.text(&name[..longest]));
        let message =
            format!("the name `{whole}` is cut to `{cut}`: a tape holds {longest} characters");
        Diagnostic::warning("long-name", span, message)
    })
}

/// As much of a file's stem as the machine has characters for.
pub fn name_after(path: &Path, notation: &Notation) -> Vec<u8> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.chars().map(|character| notation.code(character).unwrap_or(b'_')).collect()
}
