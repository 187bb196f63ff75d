//! The keywords by their tokens, and the other codes that have a meaning.

use crate::syntax::Keyword;
use crate::table::tokens;

pub const FIRST: u8 = 0xa5;

#[rustfmt::skip]
pub const SPELLINGS: [&str; 91] = [
    "RND", "INKEY$", "PI", "FN", "POINT", "SCREEN$", "ATTR", "AT", "TAB", "VAL$", "CODE",
    "VAL", "LEN", "SIN", "COS", "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT", "SQR", "SGN", "ABS",
    "PEEK", "IN", "USR", "STR$", "CHR$", "NOT", "BIN", "OR", "AND", "<=", ">=", "<>", "LINE",
    "THEN", "TO", "STEP", "DEF FN", "CAT", "FORMAT", "MOVE", "ERASE", "OPEN #", "CLOSE #", "MERGE",
    "VERIFY", "BEEP", "CIRCLE", "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "OUT",
    "LPRINT", "LLIST", "STOP", "READ", "DATA", "RESTORE", "NEW", "BORDER", "CONTINUE", "DIM", "REM",
    "FOR", "GO TO", "GO SUB", "INPUT", "LOAD", "LIST", "LET", "PAUSE", "NEXT", "POKE", "PRINT",
    "PLOT", "RUN", "SAVE", "RANDOMIZE", "IF", "CLS", "DRAW", "CLEAR", "RETURN", "COPY",
];

#[rustfmt::skip]
tokens! {
    RND = "RND", INKEY = "INKEY$", PI = "PI", FN = "FN", POINT = "POINT", SCREEN = "SCREEN$",
    ATTR = "ATTR", AT = "AT", TAB = "TAB", VAL_STRING = "VAL$", CODE = "CODE", VAL = "VAL",
    LEN = "LEN", SIN = "SIN", COS = "COS", TAN = "TAN", ASN = "ASN", ACS = "ACS", ATN = "ATN",
    LN = "LN", EXP = "EXP", INT = "INT", SQR = "SQR", SGN = "SGN", ABS = "ABS", PEEK = "PEEK",
    IN = "IN", USR = "USR", STR = "STR$", CHR = "CHR$", NOT = "NOT", BIN = "BIN", OR = "OR",
    AND = "AND", AT_MOST = "<=", AT_LEAST = ">=", UNEQUAL = "<>", LINE = "LINE", THEN = "THEN",
    TO = "TO", STEP = "STEP", DEF_FN = "DEF FN", CAT = "CAT", FORMAT = "FORMAT", MOVE = "MOVE",
    ERASE = "ERASE", OPEN = "OPEN #", CLOSE = "CLOSE #", MERGE = "MERGE", VERIFY = "VERIFY",
    BEEP = "BEEP", CIRCLE = "CIRCLE", INK = "INK", PAPER = "PAPER", FLASH = "FLASH",
    BRIGHT = "BRIGHT", INVERSE = "INVERSE", OVER = "OVER", OUT = "OUT", LPRINT = "LPRINT",
    LLIST = "LLIST", STOP = "STOP", READ = "READ", DATA = "DATA", RESTORE = "RESTORE", NEW = "NEW",
    BORDER = "BORDER", CONTINUE = "CONTINUE", DIM = "DIM", REM = "REM", FOR = "FOR",
    GO_TO = "GO TO", GO_SUB = "GO SUB", INPUT = "INPUT", LOAD = "LOAD", LIST = "LIST", LET = "LET",
    PAUSE = "PAUSE", NEXT = "NEXT", POKE = "POKE", PRINT = "PRINT", PLOT = "PLOT", RUN = "RUN",
    SAVE = "SAVE", RANDOMIZE = "RANDOMIZE", IF = "IF", CLS = "CLS", DRAW = "DRAW", CLEAR = "CLEAR",
    RETURN = "RETURN", COPY = "COPY",
}

/// The 128's two commands take the codes of the last two user-defined graphics.
pub const SPECTRUM: u8 = 0xa3;
pub const PLAY: u8 = 0xa4;
pub(super) const OF_128: [(&str, u8); 2] = [("SPECTRUM", SPECTRUM), ("PLAY", PLAY)];

/// As the keys show them. They are keywords only where a statement starts.
pub(super) const SHORT_FORMS: [(&str, u8); 3] =
    [("RAND", RANDOMIZE), ("CONT", CONTINUE), ("?", PRINT)];

pub const FIRST_BLOCK: u8 = 0x80;
pub const FIRST_GRAPHIC: u8 = 0x90;
pub const END_OF_LINE: u8 = 0x0d;
/// Stands before the five hidden bytes of a number.
pub const NUMBER_MARK: u8 = 0x0e;

/// How many of the bytes after a control code belong to it.
pub fn parameter_count(code: u8) -> usize {
    match code {
        0x10..=0x15 => 1,
        0x16 | 0x17 => 2,
        _ => 0,
    }
}

pub fn keyword(token: u8) -> Option<Keyword> {
    let of_128 = || OF_128.iter().find(|it| it.1 == token).map(|it| it.0);
    Some(Keyword { token, spelling: spelling(token).or_else(of_128)? })
}

pub fn spelling(token: u8) -> Option<&'static str> {
    token.checked_sub(FIRST).map(|index| SPELLINGS[usize::from(index)])
}

/// Every spelling that a listing may use, with its token.
pub fn all() -> impl Iterator<Item = (&'static str, u8)> + Clone {
    SPELLINGS.into_iter().zip(FIRST..=u8::MAX).chain([("RANDOMISE", RANDOMIZE)])
}

pub fn is_command(token: u8) -> bool {
    token >= DEF_FN
}
