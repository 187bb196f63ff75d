//! The firmware's line editor, while it waits for a key.

use super::Stack;
use crate::cpc::Cpc;

const NO_CHARACTER: u8 = 0xFF;

const STACK_BOTTOM: u16 = 0xBFFE;

impl Cpc {
    /// Where the editor's frame is, if it is the editor that `KM WAIT CHAR` returns to at `depth`.
    pub(super) fn find_editor_frame(&self, depth: u16) -> Option<u16> {
        let keys = self.firmware.keys?;
        let depth = depth + u16::from(self.stack().word(depth) == keys.in_editor_wait);
        (self.stack().word(depth) == keys.in_editor_loop).then(|| self.stack().address(depth))
    }

    /// The editor's frame, if it still waits and no key is on its way to it.
    fn waiting_editor(&self) -> Option<Stack<'_>> {
        let (memory, keys) = (&self.memory, self.firmware.keys?);
        let frame = Stack::new(memory, self.key_watch.editor_frame?);
        let waits = frame.word(0) == keys.in_editor_loop
            && self.cpu.sp < frame.address(0)
            && memory.byte(keys.buffer_count) <= 1
            && memory.byte(keys.returned_character) == NO_CHARACTER;
        waits.then_some(frame)
    }

    pub fn is_at_prompt(&self) -> bool {
        let Some(basic) = self.firmware.basic else { return false };
        self.waiting_editor().is_some()
            && basic.in_command_loop.contains(&self.memory.word(STACK_BOTTOM))
    }

    /// The text goes after the cursor, from where ENTER prints it.
    pub fn append_to_line(&mut self, text: &[u8]) -> bool {
        let Some(frame) = self.waiting_editor() else { return false };
        let ([length, position], length_at) = (frame.word(2).to_le_bytes(), frame.address(2));
        let end = frame.word(1).wrapping_add(length.wrapping_sub(position).into());
        let Ok(length) = u8::try_from(usize::from(length) + text.len()) else { return false };
        if text.contains(&0) {
            return false;
        }
        self.memory.set_bytes(end, &[text, &[0]].concat());
        self.memory.set_byte(length_at, length);
        true
    }

    pub fn enter_line(&mut self, command: &[u8]) -> bool {
        let Some(keys) = self.firmware.keys else { return false };
        let is_entered = self.is_at_prompt() && self.append_to_line(command);
        if is_entered {
            self.memory.set_byte(keys.returned_character, b'\r');
        }
        is_entered
    }
}
