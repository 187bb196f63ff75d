//! A piece of Z80 code whose addresses are yet to be settled.

use super::At;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Label {
    /// A name in the library's source.
    Routine(&'static str),
    /// One of the library's parts, and an offset in it.
    Part(usize, u16),
    /// By its index. One more stands for all that is past the last.
    Line(usize),
    EndOfLine(usize),
    After(At),
    Function(String),
    /// What the code knows of the variable with this stored name.
    Slot(Vec<u8>),
    /// Where the loop on this letter starts.
    Loop(u8),
    /// Constant bytes, which the linker lays down once.
    Data(Vec<u8>),
}

/// The instructions that take a word, by their opcodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    LoadBc = 0x01,
    LoadDe = 0x11,
    LoadHl = 0x21,
    /// `ld hl,(word)`
    FetchHl = 0x2a,
    JumpIfNotZero = 0xc2,
    Jump = 0xc3,
    JumpIfZero = 0xca,
    Call = 0xcd,
}

/// Other opcodes.
pub mod z80 {
    pub const LD_B: u8 = 0x06;
    pub const JR_Z: u8 = 0x28;
    pub const LD_L: u8 = 0x2e;
    pub const LD_A: u8 = 0x3e;
    pub const AND_A: u8 = 0xa7;
    pub const XOR_A: u8 = 0xaf;
    pub const POP_BC: u8 = 0xc1;
    pub const PUSH_BC: u8 = 0xc5;
    pub const RET: u8 = 0xc9;
    pub const RST_8: u8 = 0xcf;
    pub const POP_DE: u8 = 0xd1;
    pub const PUSH_DE: u8 = 0xd5;
    pub const POP_HL: u8 = 0xe1;
    pub const PUSH_HL: u8 = 0xe5;
    pub const JP_HL: u8 = 0xe9;
    pub const JP_IX: [u8; 2] = [0xdd, 0xe9];
    pub const POP_AF: u8 = 0xf1;
    pub const PUSH_AF: u8 = 0xf5;
    pub const SBC_HL_BC: [u8; 2] = [0xed, 0x42];
    pub const STORE_HL: u8 = 0x22;
    /// These take an offset.
    pub const INC_AT_IY: [u8; 2] = [0xfd, 0x34];
    pub const LD_AT_IY: [u8; 2] = [0xfd, 0x36];
}

#[derive(Clone, Debug, Default)]
pub struct Code {
    pub bytes: Vec<u8>,
    /// Offsets of words that are to hold a label's address.
    pub uses: Vec<(usize, Label)>,
    pub labels: Vec<(usize, Label)>,
}

impl Code {
    pub fn at(label: Label) -> Self {
        Self { labels: vec![(0, label)], ..Self::default() }
    }

    pub fn put(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend(bytes);
        self
    }

    pub fn word(&mut self, word: u16) -> &mut Self {
        self.put(&word.to_le_bytes())
    }

    pub fn address(&mut self, label: Label) -> &mut Self {
        self.uses.push((self.bytes.len(), label));
        self.word(0)
    }

    pub fn value(&mut self, op: Op, value: u16) -> &mut Self {
        self.put(&[op as u8]).word(value)
    }

    pub fn refer(&mut self, op: Op, label: Label) -> &mut Self {
        self.put(&[op as u8]).address(label)
    }

    pub fn call(&mut self, routine: &'static str) -> &mut Self {
        self.refer(Op::Call, Label::Routine(routine))
    }

    pub fn jump(&mut self, routine: &'static str) -> &mut Self {
        self.refer(Op::Jump, Label::Routine(routine))
    }

    pub fn define(&mut self, label: Label) -> &mut Self {
        self.labels.push((self.bytes.len(), label));
        self
    }

    pub fn append(&mut self, other: &Self) -> &mut Self {
        let start = self.bytes.len();
        let moved = |(at, label): &(usize, Label)| (start + at, label.clone());
        self.uses.extend(other.uses.iter().map(moved));
        self.labels.extend(other.labels.iter().map(moved));
        self.put(&other.bytes)
    }
}
