use super::token;
use crate::memory::{Memory, RAM_START};
use crate::rom::basic48::{IN_EDITOR, IN_WAIT_KEY, INPUT_AD, KEY_INPUT, PAST_PAUSE_HALT, WAIT_KEY};
use crate::rom::editor128::{EDITOR_FLAGS, MENU_SHOWN};
use crate::rom::{Known, flag, variable};
use typein_z80::Z80;

/// A `PAUSE` with more frames to go is meant to be cut short; a shorter one only sets the pace.
const LONG_PAUSE: u16 = 250;

/// A wait for the key that the ROM's interrupt routine reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Command,
    Input,
    /// One of the 128K's menus.
    Menu,
    /// "scroll?", "Start tape", or machine code that does likewise.
    AnyKey,
    /// A `PAUSE` that is there to wait for a key.
    Pause,
    /// A `PAUSE` that is there to pass time, which a key would end all the same.
    Delay,
}

impl Wait {
    /// What the CPU waits for, if it is caught waiting.
    pub fn of(cpu: &Z80, memory: &Memory, rom: Known) -> Option<Self> {
        if key_is_pending(memory) || !cpu.iff1 {
            None
        } else if cpu.pc >= RAM_START {
            let is_known = rom.editor || rom.editor128.is_some();
            (is_known && polls_flags(cpu.pc, memory)).then_some(Self::AnyKey)
        } else if let Some(rom) = rom.editor128 {
            let [under_report, in_editor] = rom.key_loops.each_ref().map(|at| at.contains(&cpu.pc));
            let in_menu = in_editor && memory.byte(EDITOR_FLAGS) & MENU_SHOWN != 0;
            (under_report || in_editor).then_some(if in_menu { Self::Menu } else { Self::Command })
        } else {
            Self::in_48_basic(cpu, memory).filter(|_| rom.editor)
        }
    }

    fn in_48_basic(cpu: &Z80, memory: &Memory) -> Option<Self> {
        let stacked = |depth| memory.stacked(cpu.sp, depth);
        let depth = match cpu.pc {
            PAST_PAUSE_HALT => return Some(Self::of_pause(cpu.bc, memory)),
            pc if WAIT_KEY.contains(&pc) => 0,
            pc if KEY_INPUT.contains(&pc) || INPUT_AD.iter().any(|code| code.contains(&pc)) => {
                match (0..3).find(|&depth| stacked(depth) == IN_WAIT_KEY) {
                    Some(depth) => depth + 1,
                    None => return KEY_INPUT.contains(&pc).then_some(Self::AnyKey),
                }
            }
            _ => return None,
        };
        Some(match stacked(depth) {
            IN_EDITOR if memory.byte(variable::FLAGX) & flag::INPUT_MODE == 0 => Self::Command,
            IN_EDITOR => Self::Input,
            _ => Self::AnyKey,
        })
    }

    fn of_pause(frames_left: u16, memory: &Memory) -> Self {
        let ahead: [u8; 32] = memory.array(memory.word(variable::CH_ADD));
        let wants_key = !(1..=LONG_PAUSE).contains(&frames_left) || ahead.contains(&token::INKEY);
        if wants_key { Self::Pause } else { Self::Delay }
    }
}

pub fn key_is_pending(memory: &Memory) -> bool {
    memory.byte(variable::FLAGS) & flag::NEW_KEY != 0
}

/// Whether the code around `pc` tests the bit that says that there is a new key.
fn polls_flags(pc: u16, memory: &Memory) -> bool {
    let code: [u8; 32] = memory.array(pc.wrapping_sub(16));
    let has = |bytes: &[u8]| code.windows(bytes.len()).any(|window| window == bytes);
    let (by_iy, by_hl, by_a, by_mask) =
        ([0xFD, 0xCB, 0x01, 0x6E], [0xCB, 0x6E], [0xCB, 0x6F], [0xE6, flag::NEW_KEY]);
    has(&by_iy)
        || has(&variable::FLAGS.to_le_bytes()) && (has(&by_hl) || has(&by_a) || has(&by_mask))
}
