//! Runs a program both ways on the real ROM, and compares all that it can leave behind.

use std::cell::LazyCell;
use std::ops::Range;
use typein_basic::{Config, Program, Version, analyze};
use typein_compiler::{Compiled, Options, compile};
use typein_firmware::Rom;
use typein_machine::Machine;
use typein_media::Snapshot;

const PROG: usize = 23755;
const LAST_K: u16 = 23560;
const FLAGS: u16 = 23611;
const VARS: usize = 23627;
const DATADD: usize = 23639;
const E_LINE: usize = 23641;
const ERR_SP: usize = 23613;
const RAMTOP: usize = 23730;
/// K_CUR, WORKSP, STKBOT and STKEND.
const PAST_E_LINE: [usize; 4] = [23643, 23649, 23651, 23653];
/// The ROM waits here before it prints a report.
const AT_REPORT: u16 = 0x1304;
pub const GO_TO_0: &[u8] = b"\xec0";
/// Where a test's program may POKE.
pub const SCRATCH: usize = 60000;

const COMPARED: [(&str, Range<usize>); 14] = [
    ("screen", 16384..23296),
    ("printer buffer", 23296..23552),
    ("streams", 23568..23606),
    ("CHARS", 23606..23608),
    ("report", 23610..23611),
    ("line, statement and border", 23621..23625),
    ("channel", 23633..23635),
    ("lower screen's size", 23659..23660),
    ("SEED", 23670..23672),
    ("UDG and COORDS", 23675..23679),
    ("print positions", 23679..23692),
    ("scroll count and colours", 23692..23698),
    ("scratch", SCRATCH..SCRATCH + 256),
    ("graphics", 65368..65536),
];

thread_local! {
    static BOOTED: LazyCell<Box<dyn Machine>> = LazyCell::new(|| {
        let rom = typein_firmware::original(Rom::Spectrum48, |_| {}).unwrap();
        let mut machine = (typein_spectrum::MODEL.power_on)(&rom).unwrap();
        assert!(machine.boot(0));
        machine
    });
}

pub fn program(listing: &str) -> Program {
    let analysis = analyze(listing, &Config::new(Version::Sinclair48));
    let errors: Vec<_> = analysis.problems().iter().filter(|it| it.diagnostic.is_error()).collect();
    assert!(errors.is_empty(), "{listing}\n{errors:#?}");
    analysis.compiled().program
}

pub fn compiled(program: &Program, options: &Options) -> Compiled {
    let outcome = compile(program, options);
    outcome.compiled.unwrap_or_else(|| panic!("{}\n{:#?}", program.listing(), outcome.problems))
}

/// For the interpreter alone, with its text and variables where they lie once it is compiled.
pub fn moved(compiled: &Compiled) -> Program {
    const REM: u8 = 0xea;
    let mut program = compiled.program.clone();
    program.lines[4] = REM;
    program.lines.resize(program.lines.len() + compiled.sizes.padding, 0);
    program
}

pub struct Run {
    pub machine: Box<dyn Machine>,
    pub frames: u32,
    /// It gave a report or asks `scroll?`; otherwise it is still going.
    pub has_stopped: bool,
    has_answered: bool,
}

impl Run {
    /// Puts the program in memory as `LOAD` would, and starts it with its variables.
    pub fn new(program: &Program) -> Self {
        let mut machine = BOOTED.with(|booted| booted.checkpoint());
        let mut poke = |start: usize, bytes: &[u8]| {
            bytes.iter().zip(start..).for_each(|(&byte, at)| _ = machine.poke(at as u16, byte));
        };
        let end = PROG + program.lines.len();
        poke(PROG, &[&program.lines[..], &program.variables, &[0x80, 13, 0x80]].concat());
        poke(VARS, &(end as u16).to_le_bytes());
        let end = end + program.variables.len();
        let pointers = [E_LINE].into_iter().chain(PAST_E_LINE).zip([1, 1, 3, 3, 3]);
        pointers
            .for_each(|(pointer, offset)| poke(pointer, &((end + offset) as u16).to_le_bytes()));
        assert!(machine.enter_command(GO_TO_0));
        Self { machine, frames: 0, has_stopped: false, has_answered: false }
    }

    /// At the next prompt.
    pub fn enter(&mut self, command: &[u8]) {
        while !self.machine.enter_command(command) {
            self.machine.run_frame();
        }
    }

    /// Runs up to a report, for at most that many frames. Each `INPUT` is given the next answer.
    pub fn finish(mut self, frames: u32, answers: &[&str]) -> Self {
        let mut answers = answers.iter().cycle().peekable();
        self.has_stopped = false;
        for _ in 0..frames {
            let frame = self.machine.run_frame();
            self.frames += 1;
            let Snapshot::Spectrum(state) = self.machine.snapshot() else { unreachable!() };
            self.has_stopped = state.registers.pc == AT_REPORT;
            if frame.looked_for_key && !self.has_stopped {
                if answers.next_if(|answer| self.machine.fill_editor(answer.as_bytes())).is_some() {
                    self.press_enter();
                }
                self.has_stopped = self.screen().contains("scroll?");
            }
            if self.has_stopped {
                break;
            }
        }
        self
    }

    /// As the ROM's interrupt routine would tell of it, once the editor has shown its line.
    fn press_enter(&mut self) {
        self.has_answered = true;
        (0..3).for_each(|_| _ = self.machine.run_frame());
        let flags = self.machine.memory()[usize::from(FLAGS)];
        self.machine.poke(LAST_K, 13);
        self.machine.poke(FLAGS, flags | 0x20);
    }

    pub fn screen(&self) -> String {
        self.machine.text().to_string()
    }

    /// Such as `2 10:1`.
    pub fn report(&self) -> String {
        let memory = self.machine.memory();
        let code = char::from_digit(memory[23610].wrapping_add(1).into(), 36).unwrap_or('?');
        format!("{} {}:{}", code.to_ascii_uppercase(), word(&memory[..], 23621), memory[23623])
    }
}

fn word(memory: &[u8], at: usize) -> usize {
    u16::from_le_bytes([memory[at], memory[at + 1]]).into()
}

/// What differs between an interpreted run and a compiled one.
pub fn difference(interpreted: &Run, compiled: &Run) -> Option<String> {
    let parts = |run: &Run| {
        let memory = &run.machine.memory()[..];
        let line_0 = if word(memory, PROG) == 0 { 4 + word(memory, PROG + 2) } else { 0 };
        let data = word(memory, DATADD).saturating_sub(PROG - 1 + line_0);
        // Whether the editor last printed a space depends on just when the answer came.
        let flags = [memory[23611] & if run.has_answered { 2 } else { 3 }, memory[23612] & 1];
        let mut parts = vec![
            ("end", vec![run.has_stopped.into()]),
            ("variables", memory[word(memory, VARS)..word(memory, E_LINE)].to_vec()),
            ("GO SUB stack", memory[word(memory, ERR_SP)..word(memory, RAMTOP)].to_vec()),
            ("DATADD", data.to_le_bytes().into()),
            ("flags", flags.into()),
        ];
        parts.extend(COMPARED.map(|(name, range)| (name, memory[range].to_vec())));
        parts
    };
    let mut pairs = parts(interpreted).into_iter().zip(parts(compiled));
    let ((name, expected), (_, found)) = pairs.find(|(expected, found)| expected != found)?;
    let at = expected.iter().zip(&found).take_while(|(a, b)| a == b).count().saturating_sub(8);
    let near = |bytes: &[u8]| format!("{:02x?}", &bytes[at..bytes.len().min(at + 20)]);
    let (first, second) = (interpreted.report(), compiled.report());
    Some(format!(
        "{name} from byte {at}:\n{} {first}\n{} {second} compiled",
        near(&expected),
        near(&found)
    ))
}
