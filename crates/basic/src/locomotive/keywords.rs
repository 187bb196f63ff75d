//! The keywords, by their tokens.

use crate::syntax::Keyword;
use crate::table::tokens;

pub const FIRST: u8 = 0x80;
/// Stands before a function's token.
pub const FUNCTION: u8 = 0xff;

/// From 0x80 on. A space stands for any number of them.
#[rustfmt::skip]
pub const SPELLINGS: [&str; 127] = [
    "AFTER", "AUTO", "BORDER", "CALL", "CAT", "CHAIN", "CLEAR", "CLG", "CLOSEIN", "CLOSEOUT", "CLS",
    "CONT", "DATA", "DEF", "DEFINT", "DEFREAL", "DEFSTR", "DEG", "DELETE", "DIM", "DRAW", "DRAWR",
    "EDIT", "ELSE", "END", "ENT", "ENV", "ERASE", "ERROR", "EVERY", "FOR", "GOSUB", "GOTO", "IF",
    "INK", "INPUT", "KEY", "LET", "LINE", "LIST", "LOAD", "LOCATE", "MEMORY", "MERGE", "MID$",
    "MODE", "MOVE", "MOVER", "NEXT", "NEW", "ON", "ON BREAK", "ON ERROR GOTO 0", "ON SQ", "OPENIN",
    "OPENOUT", "ORIGIN", "OUT", "PAPER", "PEN", "PLOT", "PLOTR", "POKE", "PRINT", "'", "RAD",
    "RANDOMIZE", "READ", "RELEASE", "REM", "RENUM", "RESTORE", "RESUME", "RETURN", "RUN", "SAVE",
    "SOUND", "SPEED", "STOP", "SYMBOL", "TAG", "TAGOFF", "TROFF", "TRON", "WAIT", "WEND", "WHILE",
    "WIDTH", "WINDOW", "WRITE", "ZONE", "DI", "EI", "FILL", "GRAPHICS", "MASK", "FRAME", "CURSOR",
    "", "ERL", "FN", "SPC", "STEP", "SWAP", "", "", "TAB", "THEN", "TO", "USING", ">", "=", ">=",
    "<", "<>", "<=", "+", "-", "*", "/", "^", "\\", "AND", "MOD", "OR", "XOR", "NOT",
];

#[rustfmt::skip]
tokens! {
    AFTER = "AFTER", AUTO = "AUTO", CALL = "CALL", CAT = "CAT", CHAIN = "CHAIN", CLEAR = "CLEAR",
    CLOSEIN = "CLOSEIN", CLOSEOUT = "CLOSEOUT", CONT = "CONT", DATA = "DATA", DEF = "DEF",
    DEFINT = "DEFINT", DEFREAL = "DEFREAL", DEFSTR = "DEFSTR", DEG = "DEG", DELETE = "DELETE",
    DIM = "DIM", EDIT = "EDIT", ELSE = "ELSE", END = "END", ENT = "ENT", ENV = "ENV",
    ERASE = "ERASE", ERROR = "ERROR", EVERY = "EVERY", FOR = "FOR", GOSUB = "GOSUB", GOTO = "GOTO",
    IF = "IF", INPUT = "INPUT", LET = "LET", LINE = "LINE", LIST = "LIST", MERGE = "MERGE",
    MID = "MID$", NEXT = "NEXT", NEW = "NEW", ON = "ON", ON_BREAK = "ON BREAK",
    ON_ERROR_OFF = "ON ERROR GOTO 0", ON_SQ = "ON SQ", ORIGIN = "ORIGIN", PRINT = "PRINT",
    APOSTROPHE = "'", RAD = "RAD", READ = "READ", REM = "REM", RENUM = "RENUM", RESTORE = "RESTORE",
    RESUME = "RESUME", RETURN = "RETURN", RUN = "RUN", SAVE = "SAVE", SPEED = "SPEED",
    STOP = "STOP", TROFF = "TROFF", TRON = "TRON", WEND = "WEND", WHILE = "WHILE", WRITE = "WRITE",
    DI = "DI", EI = "EI", FILL = "FILL", GRAPHICS = "GRAPHICS", CURSOR = "CURSOR", ERL = "ERL",
    FN = "FN", SPC = "SPC", STEP = "STEP", TAB = "TAB", THEN = "THEN", TO = "TO", USING = "USING",
    GREATER = ">", EQUAL = "=", AT_LEAST = ">=", LESS = "<", UNEQUAL = "<>", AT_MOST = "<=",
    PLUS = "+", MINUS = "-", TIMES = "*", DIVIDE = "/", POWER = "^", WHOLE_DIVIDE = "\\",
    AND = "AND", MOD = "MOD", OR = "OR", XOR = "XOR", NOT = "NOT",
}

/// The other ways of typing some of them.
const ALSO: [(&str, u8); 8] = [
    ("GO TO", GOTO),
    ("GO SUB", GOSUB),
    ("ON ERROR GO TO 0", ON_ERROR_OFF),
    ("?", PRINT),
    ("> =", AT_LEAST),
    ("= >", AT_LEAST),
    ("< >", UNEQUAL),
    ("< =", AT_MOST),
];

/// BASIC 1.0 has this too, but finds `=` first.
const ALSO_IN_11: (&str, u8) = ("= <", AT_MOST);

#[rustfmt::skip]
const FUNCTIONS: [(u8, &str); 55] = [
    (0x00, "ABS"), (0x01, "ASC"), (0x02, "ATN"), (0x03, "CHR$"), (0x04, "CINT"), (0x05, "COS"),
    (0x06, "CREAL"), (0x07, "EXP"), (0x08, "FIX"), (0x09, "FRE"), (0x0a, "INKEY"), (0x0b, "INP"),
    (0x0c, "INT"), (0x0d, "JOY"), (0x0e, "LEN"), (0x0f, "LOG"), (0x10, "LOG10"), (0x11, "LOWER$"),
    (0x12, "PEEK"), (0x13, "REMAIN"), (0x14, "SGN"), (0x15, "SIN"), (0x16, "SPACE$"), (0x17, "SQ"),
    (0x18, "SQR"), (0x19, "STR$"), (0x1a, "TAN"), (0x1b, "UNT"), (0x1c, "UPPER$"), (0x1d, "VAL"),
    (0x40, "EOF"), (0x41, "ERR"), (0x42, "HIMEM"), (0x43, "INKEY$"), (0x44, "PI"), (0x45, "RND"),
    (0x46, "TIME"), (0x47, "XPOS"), (0x48, "YPOS"), (0x49, "DERR"), (0x71, "BIN$"), (0x72, "DEC$"),
    (0x73, "HEX$"), (0x74, "INSTR"), (0x75, "LEFT$"), (0x76, "MAX"), (0x77, "MIN"), (0x78, "POS"),
    (0x79, "RIGHT$"), (0x7a, "ROUND"), (0x7b, "STRING$"), (0x7c, "TEST"), (0x7d, "TESTR"),
    (0x7e, "COPYCHR$"), (0x7f, "VPOS"),
];

/// The functions that need no brackets.
pub const FIRST_BARE_FUNCTION: u8 = 0x40;
pub const LAST_BARE_FUNCTION: u8 = 0x49;

/// Whether BASIC 1.1 added it: `FILL` to `CURSOR`, `DERR` and `COPYCHR$`.
pub fn is_later(token: u8) -> bool {
    matches!(token, FILL..=CURSOR | 0x49 | 0x7e)
}

/// Every way of typing a keyword, with its token: below 0x80 for a function.
pub fn all(is_11: bool) -> impl Iterator<Item = (&'static str, u8)> + Clone {
    let functions = FUNCTIONS.iter().map(|&(token, spelling)| (spelling, token));
    let all = SPELLINGS.iter().copied().zip(FIRST..).chain(ALSO).chain(functions);
    all.filter(move |it| !it.0.is_empty() && (is_11 || !is_later(it.1)))
        .chain(is_11.then_some(ALSO_IN_11))
}

pub fn keyword(token: u8) -> Option<Keyword> {
    let spelling = *SPELLINGS.get(usize::from(token.checked_sub(FIRST)?))?;
    (!spelling.is_empty()).then_some(Keyword { token, spelling })
}

/// By the token after [`FUNCTION`].
pub fn function(token: u8) -> Option<Keyword> {
    FUNCTIONS.iter().find(|it| it.0 == token).map(|&(token, spelling)| Keyword { token, spelling })
}
