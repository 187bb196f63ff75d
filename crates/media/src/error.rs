use crate::TooLong;

/// Why a file cannot be used at all. The caller puts the file's name in front.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("this is not a tape, a disc, a snapshot or a BASIC listing")]
    Unknown,
    /// A file of a kind that we know but do not read, and what to do about it.
    #[error("this is {what}; {advice}")]
    Unsupported { what: &'static str, advice: &'static str },
    #[error("this is for the {0}, which is not supported")]
    OtherModel(String),
    #[error("this {format} file is damaged at offset {offset}: {cause}")]
    Damaged { format: &'static str, offset: usize, cause: String },
    /// The damage leaves nothing to play.
    #[error(transparent)]
    Ruined(Damage),
    #[error("the tape has no blocks")]
    Blank,
    #[error("no tape signal was found in this recording")]
    NoSignal,
    #[error("too big: the limit for a tape or snapshot is 64 MiB, also after unpacking")]
    TooBig,
    #[error("too big: the limit for a listing is 4 MiB")]
    ListingTooBig,
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error("cannot unpack it: {0}")]
    BadArchive(String),
    #[error("the zip holds no tape, disc, snapshot or BASIC listing")]
    NothingInZip,
    #[error("{name}: {cause}")]
    InZip { name: String, cause: Box<ReadError> },
}

/// A fault in a tape that can be played as far as that.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("block {}, at offset {offset}, is damaged: {cause}", block + 1)]
pub struct Damage {
    /// Counted from 0, and shown counted from 1.
    pub block: usize,
    /// Where the block starts in the file.
    pub offset: usize,
    pub cause: String,
    /// The rest of the file could not be read, as opposed to a wrong checksum.
    pub ends_the_tape: bool,
}

/// Why something cannot be written in the format that was asked for.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("TAP is for the Spectrum, and this is a CPC's tape; write it as .cdt")]
    CpcAsTap,
    #[error(
        "TAP holds only data at the ROM's speed, which block {} is not; write it as .tzx",
        .0 + 1
    )]
    NotForTap(usize),
    #[error("block {} is too big for {format}", block + 1)]
    BlockTooBig { block: usize, format: &'static str },
    #[error("the WAV would be past the limit of 1 GiB")]
    WavTooBig,
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error("a CPC's state can be written only as .sna")]
    CpcNeedsSna,
    #[error("SNA keeps PC on the stack, which is now in the ROM; write it as .szx or .z80")]
    StackInRom,
    #[error("cannot write: {0}")]
    Io(#[from] std::io::Error),
}
