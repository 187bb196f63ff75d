//! What a run did last, which the ROM's records do not always show. It comes from a replay.

use crate::{Inspector, Position, Sources};
use typein_machine::{Frame, Machine, Stop};

const NOP: u8 = 0;

/// Follows BASIC, and perhaps the CPU, up to a time or up to a reset.
#[derive(Default)]
pub struct Trail {
    /// The statement that started last.
    pub started: Option<Position>,
    /// BASIC has come to its prompt since.
    pub has_ended: bool,
    /// A copy from before any crash, with the program that the statement is in.
    pub(crate) program: Option<Box<dyn Machine>>,
    program_end: u16,
    /// The last instruction outside the firmware since then, and the last that has a source.
    pub(crate) code: Option<u16>,
    pub(crate) own_code: Option<u16>,
    /// How many resets there will have been, if it is to follow the CPU to one.
    resets: Option<u32>,
    /// For each address, whether it has a source. A search at each instruction would take seconds.
    has_source: Vec<bool>,
}

impl Trail {
    /// One that also follows the CPU, until the machine has been reset so many times.
    pub fn to_reset(resets: u32, sources: Option<&Sources>) -> Self {
        let mut has_source = vec![false; 0x10000];
        for line in sources.iter().flat_map(|it| &it.assemblies).flat_map(|it| it.lines()) {
            has_source[line.address.into()..]
                .iter_mut()
                .take(line.length)
                .for_each(|it| *it = true);
        }
        Self { resets: Some(resets), has_source, ..Self::default() }
    }

    /// Whether a longer replay would have no more to tell.
    pub fn is_complete(&self) -> bool {
        self.started.is_some() || self.has_ended && self.resets.is_some()
    }

    /// Runs the machine to the end of its frame, or else to `time`.
    pub fn follow(&mut self, machine: &mut dyn Machine, time: u64) -> Option<Frame> {
        let mut inspector = Inspector::new(machine).ok()?;
        let breakpoints = Vec::from_iter(inspector.statement_breakpoints());
        self.program.get_or_insert_with(|| inspector.machine().checkpoint());
        loop {
            let now = inspector.machine().time();
            let until = match self.resets {
                Some(resets) if inspector.machine().usage().resets >= resets => return None,
                Some(_) => {
                    self.note_code(&mut inspector);
                    time.min(now + 1)
                }
                None => time,
            };
            match inspector.debuggee().run_to_breakpoint(&breakpoints, until) {
                Stop::Breakpoint(_) => self.note_statement(&mut inspector),
                Stop::Frame(frame) => {
                    if frame.at_prompt {
                        (self.has_ended, self.code, self.own_code) = (true, None, None);
                    }
                    return Some(frame);
                }
                _ if inspector.machine().time() >= time => return None,
                _ => {}
            }
        }
    }

    fn note_statement(&mut self, inspector: &mut Inspector) {
        let Some(position) = inspector.position() else { return };
        (self.started, self.has_ended) = (Some(position), false);
        (self.code, self.own_code) = (None, None);
        let end = inspector.program_end();
        if std::mem::replace(&mut self.program_end, end) != end {
            self.program = Some(inspector.machine().checkpoint());
        }
    }

    /// A CPU that runs wild slides through empty memory, which tells nothing.
    fn note_code(&mut self, inspector: &mut Inspector) {
        let cpu = inspector.debuggee().cpu();
        let (pc, is_ready) = (cpu.pc, !cpu.halted && cpu.prefix.is_none());
        if is_ready && inspector.is_in_user_code() && inspector.debuggee().peek(pc) != NOP {
            self.code = Some(pc);
            if self.has_source[usize::from(pc)] {
                self.own_code = Some(pc);
            }
        }
    }
}
