//! Tapes and snapshots, through the commands.

mod convert;
mod discs;
mod extract;
mod fuse_utils;
mod info;
mod limits;
mod loading;

use typein_media::*;
use typein_testkit::{Outcome, Sandbox};

/// `10 PRINT "Test"`
const PROGRAM: &[u8] = b"\0\x0A\x08\0\xF5\"Test\"\r";

fn bastape(sandbox: &Sandbox, arguments: &[&str]) -> Outcome {
    sandbox.run(env!("CARGO_BIN_EXE_bastape"), arguments)
}

fn pattern(size: usize) -> Vec<u8> {
    (0..size).map(|at| (at * 37 + at / 256) as u8).collect()
}

fn code(name: &[u8], address: u16, data: Vec<u8>) -> [Block; 2] {
    SpectrumFile::new(name, SpectrumFileKind::Code { address }, data).to_blocks()
}

/// A program and 100 bytes of code.
fn spectrum_tape() -> Tape {
    let kind = SpectrumFileKind::Program { autostart: Some(10), program_length: 12 };
    let program = SpectrumFile::new(b"hello", kind, PROGRAM.to_vec());
    program.to_blocks().into_iter().chain(code(b"bytes", 40_000, pattern(100))).collect()
}

/// One binary file of two blocks.
fn cpc_tape() -> Tape {
    let file = CpcFile::new(b"BYTES", CpcFileKind::Binary, pattern(2100));
    CpcFile { address: 0x4000, ..file }.to_blocks(Timing::cpc(2000)).into_iter().collect()
}

fn tap(tape: &Tape) -> Vec<u8> {
    tape.to_bytes(TapeFormat::Tap).unwrap()
}

fn tzx(tape: &Tape) -> Vec<u8> {
    tape.to_bytes(TapeFormat::Tzx).unwrap()
}

fn holding(name: &str, bytes: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write(name, bytes);
    sandbox
}

fn names_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn content(sandbox: &Sandbox, name: &str) -> Content {
    open(&sandbox.read(name), name).unwrap().content
}

fn files(sandbox: &Sandbox, name: &str) -> Vec<(FileContent, bool)> {
    let Content::Tape(tape) = content(sandbox, name) else { panic!("{name} is no tape") };
    tape.files().into_iter().map(|file| (file.content, file.intact)).collect()
}
