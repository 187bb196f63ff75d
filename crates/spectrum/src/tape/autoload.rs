//! Works out what a person would type to load a tape, and enters it.

use super::survey::{self, Data, File};
use crate::basic::token::{CLEAR, CODE, LOAD, SCREEN};
use crate::basic::{self, Wait};
use crate::memory::RAM_START;
use crate::rom::variable;
use crate::spectrum::Spectrum;
use crate::video::layout;
use std::ops::Range;
use typein_machine::{Machine, Stop, TapeSpeed};

const LOAD_ANY: [u8; 3] = [LOAD, b'"', b'"'];
/// Enough for any real tape; a longer command would take the editor seconds to show.
const MAX_FILES: usize = 12;
/// BASIC's variables and the command itself lie here, so `CLEAR` cannot go below its end.
const BASIC_AREA: Range<usize> = 0x5C00..24_300;
/// How far below `RAMTOP` the machine stack may reach during a load.
const STACK_DEPTH: usize = 128;
/// Many times what an instant load of [`MAX_FILES`] takes.
const MAX_TRIAL_FRAMES: u64 = 300;
/// Data that is run as if it were code has mostly crashed by then.
const CRASH_FRAMES: u32 = 50;

/// Each block of code in turn, and then the first program.
#[derive(Default)]
struct Plan {
    clear: Option<usize>,
    code: Vec<File>,
    has_program: bool,
    /// The headers to wind past, since loading them would end the command.
    skipped: Vec<usize>,
}

impl Spectrum {
    pub fn autoload(&mut self) {
        if self.deck().tape().is_none() || self.wait() != Some(Wait::Command) {
            return;
        }
        let mut plan = Plan::of(survey::files(self.deck()));
        let ramtop = usize::from(self.board.memory.word(variable::RAMTOP));
        let stack = ramtop.saturating_sub(STACK_DEPTH)..ramtop + 1;
        if (plan.covers(&stack) || plan.covers(&BASIC_AREA)) && !self.starts_by(&plan) {
            plan.protect_basic(&stack);
        }
        self.follow(&plan);
    }

    fn follow(&mut self, plan: &Plan) {
        if self.enter_line(&plan.command()) {
            self.tape_control.blocks_to_skip.clone_from(&plan.skipped);
        }
    }

    /// Tries it on a copy: whether control passes straight to the loaded code, or to a program.
    /// Code may cover the stack or BASIC's variables on purpose, so as to start itself.
    fn starts_by(&self, plan: &Plan) -> bool {
        let mut copy = Box::new(self.clone());
        copy.set_tape_speed(TapeSpeed::Instant);
        copy.follow(plan);
        let end = copy.clock() + MAX_TRIAL_FRAMES * u64::from(copy.board.timing.frame);
        while copy.clock() < end && copy.usage().resets == self.usage().resets {
            let stop = copy.run(copy.clock() + 1, None);
            let pc = copy.cpu.pc;
            if !copy.is_in_firmware() {
                let is_loaded = plan.covers(&(pc.into()..usize::from(pc) + 1));
                (0..CRASH_FRAMES).for_each(|_| _ = copy.run_frame());
                return is_loaded && copy.usage().resets == self.usage().resets;
            } else if copy.rom().interpreter().is_some_and(|rom| pc == rom.statement_counted)
                && basic::is_running_program(&copy.board.memory)
            {
                return true;
            } else if matches!(stop, Stop::Frame(frame) if frame.at_prompt) {
                break;
            }
        }
        false
    }
}

impl Plan {
    fn of(files: Vec<File>) -> Self {
        let has_data = |file: &File| file.data != Data::Missing;
        let has_program = files.iter().any(|file| file.code.is_none() && has_data(file));
        if !files.iter().any(has_data) {
            // Nothing will load, so let the ROM show what there is.
            let code = Vec::from_iter(files.into_iter().take(1).filter(|file| file.code.is_some()));
            return Self { code, ..Self::default() };
        }
        let mut plan = Self { has_program, ..Self::default() };
        for file in files {
            // `LOAD ""` alone would never meet the damage, but with no program it must be reported.
            let spoils_program = has_program && file.code.is_some() && file.data == Data::Damaged;
            if !has_data(&file) || spoils_program {
                plan.skipped.push(file.header_block);
            } else if file.code.is_some() && plan.code.len() < MAX_FILES {
                plan.code.push(file);
            }
        }
        plan
    }

    fn spans(&self) -> impl Iterator<Item = &Range<usize>> {
        self.code.iter().filter_map(|file| file.code.as_ref())
    }

    fn covers(&self, area: &Range<usize>) -> bool {
        self.spans().any(|span| overlap(span, area))
    }

    /// Moves the stack out of the way, and leaves out code that would keep a program from loading.
    fn protect_basic(&mut self, stack: &Range<usize>) {
        if self.has_program {
            let is_fatal =
                |file: &mut File| file.code.iter().any(|span| overlap(span, &BASIC_AREA));
            self.skipped.extend(self.code.extract_if(.., is_fatal).map(|file| file.header_block));
        }
        let lowest = self.spans().map(|span| span.start).filter(|&at| at >= BASIC_AREA.end).min();
        self.clear = lowest.filter(|_| self.covers(stack)).map(|start| start - 1);
    }

    fn command(&self) -> Vec<u8> {
        let screen = usize::from(RAM_START)..usize::from(RAM_START) + layout::END;
        let load_code =
            |span| [&LOAD_ANY[..], &[if span == &screen { SCREEN } else { CODE }]].concat();
        let clear = self.clear.map(|address| [&[CLEAR], address.to_string().as_bytes()].concat());
        let program = (self.has_program || self.code.is_empty()).then(|| LOAD_ANY.to_vec());
        let statements = clear.into_iter().chain(self.spans().map(load_code)).chain(program);
        Vec::from_iter(statements).join(&b':')
    }
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}
