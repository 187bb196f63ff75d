//! The system variables, which all the ROMs share.

pub const KSTATE: u16 = 0x5C00;
pub const LAST_K: u16 = 0x5C08;
pub const CHARS: u16 = 0x5C36;
pub const ERR_NR: u16 = 0x5C3A;
pub const FLAGS: u16 = 0x5C3B;
pub const ERR_SP: u16 = 0x5C3D;
pub const PPC: u16 = 0x5C45;
pub const SUBPPC: u16 = 0x5C47;
pub const VARS: u16 = 0x5C4B;
pub const K_CUR: u16 = 0x5C5B;
pub const CH_ADD: u16 = 0x5C5D;
pub const STKEND: u16 = 0x5C65;
pub const FLAGX: u16 = 0x5C71;
pub const FRAMES: u16 = 0x5C78;
pub const RAMTOP: u16 = 0x5CB2;

/// What `PPC` holds during a direct command.
pub const DIRECT_COMMAND: u16 = 0xFFFE;

pub mod flag {
    /// In `FLAGS`: clear while letter keys give keywords.
    pub const LETTER_MODE: u8 = 0x08;
    pub const NEW_KEY: u8 = 0x20;
    /// In `FLAGS`: clear while a line's syntax is checked.
    pub const RUNNING: u8 = 0x80;
    /// In `FLAGX`.
    pub const INPUT_MODE: u8 = 0x20;
}
