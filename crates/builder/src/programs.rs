//! The way back: the BASIC programs on a tape or in a snapshot.

use crate::output::unpadded;
use crate::{cpc_text, loader};
use typein_basic::{Autostart, Config, Dialect, Memory, MemoryView, Program};
use typein_media::{
    CpcFileKind, Disc, DiscFile, FileContent, MachineState, SpectrumFileKind, Tape, TapeFile,
};

#[derive(Clone, Debug)]
pub struct Found {
    pub program: Program,
    /// All of it was there, with the right checksums.
    pub intact: bool,
    /// It was made by `#! loading-screen` or `#! graphics`.
    pub is_loader: bool,
}

impl Found {
    fn new(program: Program) -> Self {
        Self { is_loader: loader::is_loader(&program), program, intact: true }
    }

    /// In their order.
    pub fn on_tape(tape: &Tape) -> Vec<Self> {
        let found =
            |file: TapeFile| Some(Self { intact: file.intact, ..Self::in_file(file.content)? });
        tape.files().into_iter().filter_map(found).collect()
    }

    /// From the one that a disc of that name starts.
    pub fn on_disc(disc: &Disc, name: &str) -> Vec<Self> {
        let (mut files, first) = (disc.files(), disc.start(name).programs.first().copied());
        files.sort_by_key(|file| Some(file.name) != first);
        let found = |file: DiscFile| {
            Some(Self { intact: file.intact, ..Self::in_file(FileContent::Cpc(file.content))? })
        };
        files.into_iter().filter(DiscFile::is_basic).filter_map(found).collect()
    }

    /// The first that is more than a loader of ours, or else the first.
    pub fn main(programs: &[Self]) -> Option<&Self> {
        programs.iter().find(|found| !found.is_loader).or(programs.first())
    }

    /// A file that is known to be whole.
    #[doc(hidden)]
    pub fn in_file(content: FileContent) -> Option<Self> {
        Some(Self::new(in_file(content)?))
    }

    pub fn in_state(state: &MachineState) -> Option<Self> {
        Some(in_memory(state)).filter(Program::has_lines).map(Self::new)
    }
}

fn in_file(content: FileContent) -> Option<Program> {
    match content {
        FileContent::Spectrum(mut file) => {
            let SpectrumFileKind::Program { autostart, program_length } = file.kind else {
                return None;
            };
            let variables = file.data.split_off(file.data.len().min(program_length.into()));
            Some(Program {
                dialect: Dialect::Sinclair,
                name: Some(unpadded(&file.name, b' ').to_vec()),
                autostart: Some(autostart.map_or(Autostart::Off, Autostart::Line)),
                lines: file.data,
                variables,
            })
        }
        FileContent::Cpc(file) if file.kind == CpcFileKind::Basic => Some(Program {
            dialect: Dialect::Locomotive,
            name: Some(unpadded(&file.name, 0).to_vec()),
            autostart: None,
            lines: file.data,
            variables: Vec::new(),
        }),
        FileContent::Cpc(file) if file.kind == CpcFileKind::Ascii => Some(Program {
            name: Some(unpadded(&file.name, 0).to_vec()),
            ..saved_as_text(&file.data)?
        }),
        _ => None,
    }
}

/// What `SAVE "name",A` wrote, if every line is a number and then a statement.
fn saved_as_text(data: &[u8]) -> Option<Program> {
    let text = cpc_text::listing(&cpc_text::lines(data)?);
    let mut config = Config::new(typein_basic::guess_version(&text, Dialect::Locomotive));
    config.no_check = true;
    let compiled = typein_basic::analyze(&text, &config).compiled();
    compiled.diagnostics.is_empty().then_some(compiled.program)
}

fn in_memory(state: &MachineState) -> Program {
    let version = crate::listing::version_of(state.model());
    match state {
        MachineState::Spectrum(state) => {
            let memory: Memory = std::array::from_fn(|at| state.peek(at as u16).unwrap_or(0));
            MemoryView::new(version, &memory).program()
        }
        MachineState::Cpc(state) => MemoryView::new(version, &state.ram).program(),
    }
}
