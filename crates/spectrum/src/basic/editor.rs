//! Puts text into the ROM's editor without typing it, and brings a machine to its prompt.

use super::{Wait, token};
use crate::board::Board;
use crate::rom::{flag, variable};
use crate::spectrum::Spectrum;
use typein_machine::Machine;

/// What the ROM keeps free between its work space and the stack.
const SPARE: usize = 80;
/// The 48K takes 87 frames to test its memory and reach the prompt.
const MAX_BOOT_FRAMES: u32 = 250;
pub(super) const ENTER: u8 = b'\r';

impl Spectrum {
    pub fn run_to_prompt(&mut self) -> bool {
        let is_known = match self.board.hardware.id.has_128k() {
            true => self.known.editor128.is_some(),
            false => self.known.editor,
        };
        is_known
            && (0..MAX_BOOT_FRAMES).any(|_| {
                if self.wait() == Some(Wait::Menu) {
                    self.choose_128_basic();
                }
                self.run_frame().at_prompt
            })
    }

    /// False, with nothing changed, if the editor is not waiting or has no room.
    pub fn insert_in_editor(&mut self, codes: &[u8]) -> bool {
        match self.wait() {
            Some(Wait::Command) if self.rom().editor128.is_some() => {
                self.insert_in_128_editor(codes)
            }
            Some(Wait::Command | Wait::Input) => insert(&mut self.board, self.cpu.sp, codes),
            _ => false,
        }
    }

    pub fn enter_line(&mut self, codes: &[u8]) -> bool {
        let entered = self.wait() == Some(Wait::Command) && self.insert_in_editor(codes);
        if entered {
            press(&mut self.board, ENTER);
        }
        entered
    }
}

/// Inserts `codes` at the cursor of the 48K's editor, which `INPUT` uses on every model.
fn insert(board: &mut Board, sp: u16, codes: &[u8]) -> bool {
    let cursor = board.memory.word(variable::K_CUR);
    let end = board.memory.word(variable::STKEND);
    let is_sane = (variable::RAMTOP..=end).contains(&cursor);
    if !is_sane || usize::from(end) + codes.len() + SPARE >= sp.into() {
        return false;
    }
    let rest = Vec::from_iter((cursor..=end).map(|address| board.memory.byte(address)));
    for (address, &byte) in (cursor..=u16::MAX).zip(codes.iter().chain(&rest)) {
        board.poke(address, byte);
    }
    for pointer in (variable::VARS..=variable::STKEND).step_by(2) {
        let address = board.memory.word(pointer);
        if address > cursor || pointer == variable::K_CUR {
            board.poke_word(pointer, address.wrapping_add(codes.len() as u16));
        }
    }
    set_key_mode(board, codes);
    true
}

/// The editor would do this as it showed the line. A program that reads `LAST_K` inherits the mode.
fn set_key_mode(board: &mut Board, codes: &[u8]) {
    let others = board.memory.byte(variable::FLAGS) & !flag::LETTER_MODE;
    match codes.iter().rfind(|code| !matches!(code, b'0'..=b'9' | b' ')) {
        Some(&(b':' | token::THEN)) => board.poke(variable::FLAGS, others),
        Some(_) => board.poke(variable::FLAGS, others | flag::LETTER_MODE),
        None => false,
    };
}

/// Does what the interrupt routine does when a key goes down.
pub(super) fn press(board: &mut Board, code: u8) {
    board.poke(variable::LAST_K, code);
    board.poke(variable::FLAGS, board.memory.byte(variable::FLAGS) | flag::NEW_KEY);
}
