//! The arguments of the commands and functions that take a plain list of them.

use crate::syntax::Type;

/// A row of the tables below.
pub struct Signature {
    /// A keyword, or two.
    pub name: &'static str,
    /// The first may be a [`WINDOW`], which can be left out. Commas stand between them all.
    pub required: &'static [Parameter],
    pub optional: &'static [Parameter],
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub ty: Type,
    /// The whole numbers that the ROM takes, where it does not take all.
    pub range: Option<(i32, i32)>,
    /// It is written after `#`.
    pub is_stream: bool,
    /// It may be left out if a comma follows.
    pub is_skippable: bool,
}

const ANY: Parameter =
    Parameter { ty: Type::Any, range: None, is_stream: false, is_skippable: false };
const STRING: Parameter = Parameter { ty: Type::String, ..ANY };
const NUMBER: Parameter = Parameter { ty: Type::Number, ..ANY };
pub const INTEGER: Parameter = range(-32768, 32767);
const ADDRESS: Parameter = range(-32768, 65535);
const BYTE: Parameter = range(0, 255);
const POSITIVE: Parameter = range(1, 255);
const FLAG: Parameter = range(0, 1);
const INK: Parameter = range(0, 15);
const COLOUR: Parameter = range(0, 31);
const KEY: Parameter = range(0, 79);
const NIBBLE: Parameter = skippable(range(0, 15));
pub const WINDOW: Parameter = Parameter { is_stream: true, ..range(0, 7) };
pub const STREAM: Parameter = Parameter { is_stream: true, ..range(0, 9) };

const fn range(min: i32, max: i32) -> Parameter {
    Parameter { range: Some((min, max)), ..NUMBER }
}

const fn skippable(parameter: Parameter) -> Parameter {
    Parameter { is_skippable: true, ..parameter }
}

const fn row(
    name: &'static str,
    required: &'static [Parameter],
    optional: &'static [Parameter],
) -> Signature {
    Signature { name, required, optional }
}

#[rustfmt::skip]
static COMMANDS: &[Signature] = &[
    row("BORDER",       &[COLOUR], &[COLOUR]),
    row("CLG",          &[], &[INK]),
    row("CLS",          &[WINDOW], &[]),
    row("DRAW",         &[INTEGER, INTEGER], &[INK]),
    row("DRAWR",        &[INTEGER, INTEGER], &[INK]),
    row("ERROR",        &[POSITIVE], &[]),
    row("INK",          &[INK, COLOUR], &[COLOUR]),
    row("KEY",          &[BYTE, STRING], &[]),
    row("KEY DEF",      &[KEY, FLAG], &[BYTE, BYTE, BYTE]),
    row("LOAD",         &[STRING], &[ADDRESS]),
    row("LOCATE",       &[WINDOW, POSITIVE, POSITIVE], &[]),
    row("MEMORY",       &[ADDRESS], &[]),
    row("MERGE",        &[STRING], &[]),
    row("MODE",         &[range(0, 2)], &[]),
    row("MOVE",         &[INTEGER, INTEGER], &[]),
    row("MOVER",        &[INTEGER, INTEGER], &[]),
    row("OPENIN",       &[STRING], &[]),
    row("OPENOUT",      &[STRING], &[]),
    row("OUT",          &[ADDRESS, BYTE], &[]),
    row("PAPER",        &[WINDOW, INK], &[]),
    row("PEN",          &[WINDOW, INK], &[]),
    row("PLOT",         &[INTEGER, INTEGER], &[INK]),
    row("PLOTR",        &[INTEGER, INTEGER], &[INK]),
    row("POKE",         &[ADDRESS, BYTE], &[]),
    row("RANDOMIZE",    &[], &[NUMBER]),
    row("RELEASE",      &[range(0, 7)], &[]),
    row("SOUND",        &[BYTE, range(0, 4095)],
                        &[INTEGER, NIBBLE, NIBBLE, NIBBLE, range(0, 31)]),
    row("SPEED INK",    &[POSITIVE, POSITIVE], &[]),
    row("SPEED KEY",    &[POSITIVE, POSITIVE], &[]),
    row("SPEED WRITE",  &[FLAG], &[]),
    row("SYMBOL",       &[BYTE, BYTE], &[BYTE; 7]),
    row("SYMBOL AFTER", &[range(0, 256)], &[]),
    row("TAG",          &[WINDOW], &[]),
    row("TAGOFF",       &[WINDOW], &[]),
    row("WAIT",         &[ADDRESS, BYTE], &[BYTE]),
    row("WIDTH",        &[POSITIVE], &[]),
    row("WINDOW",       &[WINDOW, POSITIVE, POSITIVE, POSITIVE, POSITIVE], &[]),
    row("WINDOW SWAP",  &[range(0, 7)], &[range(0, 7)]),
    row("ZONE",         &[POSITIVE], &[]),
];

/// What BASIC 1.1 added or changed.
#[rustfmt::skip]
static COMMANDS_11: &[Signature] = &[
    row("CLEAR INPUT",    &[], &[]),
    row("CURSOR",         &[WINDOW, skippable(FLAG)], &[FLAG]),
    row("DRAW",           &[INTEGER, INTEGER], &[skippable(INK), range(0, 3)]),
    row("DRAWR",          &[INTEGER, INTEGER], &[skippable(INK), range(0, 3)]),
    row("FILL",           &[INK], &[]),
    row("FRAME",          &[], &[]),
    row("GRAPHICS PAPER", &[INK], &[]),
    row("GRAPHICS PEN",   &[skippable(INK)], &[FLAG]),
    row("MASK",           &[skippable(BYTE)], &[FLAG]),
    row("MOVE",           &[INTEGER, INTEGER], &[skippable(INK), range(0, 3)]),
    row("MOVER",          &[INTEGER, INTEGER], &[skippable(INK), range(0, 3)]),
    row("ON BREAK CONT",  &[], &[]),
    row("PEN",            &[WINDOW, skippable(INK)], &[FLAG]),
    row("PLOT",           &[INTEGER, INTEGER], &[skippable(INK), range(0, 3)]),
    row("PLOTR",          &[INTEGER, INTEGER], &[skippable(INK), range(0, 3)]),
];

/// The arguments stand in brackets. Any other function below token 0x40 takes one number.
#[rustfmt::skip]
static FUNCTIONS: &[Signature] = &[
    row("ASC",      &[STRING], &[]),
    row("BIN$",     &[ADDRESS], &[range(0, 16)]),
    row("CHR$",     &[BYTE], &[]),
    row("CINT",     &[INTEGER], &[]),
    row("COPYCHR$", &[WINDOW], &[]),
    row("DEC$",     &[NUMBER, STRING], &[]),
    row("FRE",      &[ANY], &[]),
    row("HEX$",     &[ADDRESS], &[range(0, 16)]),
    row("INKEY",    &[KEY], &[]),
    row("INP",      &[ADDRESS], &[]),
    row("JOY",      &[FLAG], &[]),
    row("LEFT$",    &[STRING, BYTE], &[]),
    row("LEN",      &[STRING], &[]),
    row("LOWER$",   &[STRING], &[]),
    row("MID$",     &[STRING, POSITIVE], &[BYTE]),
    row("PEEK",     &[ADDRESS], &[]),
    row("POS",      &[STREAM], &[]),
    row("REMAIN",   &[range(0, 3)], &[]),
    row("RIGHT$",   &[STRING, BYTE], &[]),
    row("ROUND",    &[NUMBER], &[NUMBER]),
    row("SPACE$",   &[BYTE], &[]),
    row("STRING$",  &[BYTE, ANY], &[]),
    row("TEST",     &[INTEGER, INTEGER], &[]),
    row("TESTR",    &[INTEGER, INTEGER], &[]),
    row("UNT",      &[ADDRESS], &[]),
    row("UPPER$",   &[STRING], &[]),
    row("VAL",      &[STRING], &[]),
    row("VPOS",     &[WINDOW], &[]),
];

static OF_ONE_NUMBER: Signature = row("", &[NUMBER], &[]);

/// `second` is the keyword after the first, for such as `KEY DEF`, or else nothing.
pub fn command(first: &str, second: &str, is_11: bool) -> Option<&'static Signature> {
    let is_it = |row: &&Signature| match row.name.strip_prefix(first) {
        Some("") => second.is_empty(),
        rest => rest.and_then(|rest| rest.strip_prefix(' ')) == Some(second),
    };
    let later = if is_11 { COMMANDS_11 } else { &[] };
    later.iter().chain(COMMANDS).find(is_it)
}

/// The first arguments of a command that has a grammar of its own.
pub fn leading(command: &str) -> &'static [Parameter] {
    match command {
        "AFTER" | "EVERY" => const { &[range(0, 32767), range(0, 3)] },
        "CALL" => &[ADDRESS],
        "ENT" => const { &[range(-15, 15)] },
        "ENV" => const { &[range(1, 15)] },
        "ON SQ" => const { &[range(1, 4)] },
        "ORIGIN" => &[INTEGER; 6],
        _ => &[],
    }
}

pub fn function(name: &str) -> &'static Signature {
    FUNCTIONS.iter().find(|row| row.name == name).unwrap_or(&OF_ONE_NUMBER)
}

impl Signature {
    pub fn parameters(&self) -> impl Iterator<Item = &'static Parameter> {
        self.required.iter().chain(self.optional)
    }
}
