//! The debugger's script commands, as they are written.

use crate::breakpoints::Request;
use crate::goal::Motion;
use crate::program::{number, parse_address};
use crate::reverse::Wanted;
use anyhow::{Context, Result};
use typein_inspect::Place;

const DEFAULT_INSTRUCTIONS: u16 = 10;
const DEFAULT_LINES: u16 = 20;

pub(super) const USAGE: &[&str] = &[
    "break LINE[:STATEMENT]|@LABEL [if EXPRESSION]",
    "break-at [BANK:]ADDRESS [if EXPRESSION]",
    "watch-var NAME [if EXPRESSION]",
    "watch-mem [BANK:]ADDRESS [LEN]",
    "watch-read ADDRESS [LEN]",
    "watch-in PORT",
    "watch-out PORT",
    "breakpoints",
    "delete [N]",
    "stop-on-error on|off",
    "continue",
    "step",
    "next",
    "out",
    "stepi",
    "nexti",
    "back",
    "backi",
    "reverse-continue",
    "where",
    "loops",
    "list [LINE]",
    "print EXPRESSION",
    "set NAME=VALUE",
    "regs [PAIR VALUE]",
    "disasm [ADDRESS] [N]",
    "symbols FILE",
    "profile [N]",
];

#[derive(Clone, Debug)]
pub(super) enum Command {
    Add(Request, Option<String>),
    Breakpoints,
    Delete(Option<u32>),
    StopOnError(bool),
    Run(Motion),
    Back(Wanted),
    Where,
    Loops,
    List(Option<u16>),
    Print(String),
    Set(String),
    Registers,
    SetRegister(String, String),
    Disassemble(Option<String>, u16),
    Symbols(String),
    Profile(u16),
}

impl Command {
    /// `name` is one of those in [`USAGE`].
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let text = text.trim();
        let command = match name {
            "print" | "set" | "symbols" if text.is_empty() => None,
            "print" => Some(Self::Print(text.into())),
            "set" => text.contains('=').then(|| Self::Set(text.into())),
            "symbols" => Some(Self::Symbols(text.into())),
            _ => {
                let (text, condition) = split_condition(text);
                let words = text.split_whitespace().take_while(|word| !word.starts_with('#'));
                let words = Vec::from_iter(words);
                match request(name, &words)? {
                    Some(request) => Some(Self::Add(request, condition.map(str::to_owned))),
                    None => Self::with_words(name, &words)?.filter(|_| condition.is_none()),
                }
            }
        };
        let usage = USAGE.iter().find(|usage| usage.split(' ').next() == Some(name));
        command.with_context(|| format!("this command is written `{}`", usage.unwrap_or(&name)))
    }

    fn with_words(name: &str, words: &[&str]) -> Result<Option<Self>> {
        let count =
            |at: usize, default| words.get(at).map_or(Ok(default), |it| number(it, "the count"));
        Ok(Some(match (name, words) {
            ("breakpoints", []) => Self::Breakpoints,
            ("delete", []) => Self::Delete(None),
            ("delete", [id]) => Self::Delete(Some(number(id, "a breakpoint")?.into())),
            ("stop-on-error", [switch @ ("on" | "off")]) => Self::StopOnError(*switch == "on"),
            ("continue", []) => Self::Run(Motion::Continue),
            ("step", []) => Self::Run(Motion::Step),
            ("next", []) => Self::Run(Motion::Next),
            ("out", []) => Self::Run(Motion::Out),
            ("stepi", []) => Self::Run(Motion::Instruction),
            ("nexti", []) => Self::Run(Motion::NextInstruction),
            ("back", []) => Self::Back(Wanted::Statement),
            ("backi", []) => Self::Back(Wanted::Instruction),
            ("reverse-continue", []) => Self::Back(Wanted::Breakpoint),
            ("where", []) => Self::Where,
            ("loops", []) => Self::Loops,
            ("list", []) => Self::List(None),
            ("list", [line]) => Self::List(Some(number(line, "a line")?)),
            ("regs", []) => Self::Registers,
            ("regs", [name, value]) => Self::SetRegister((*name).into(), address(value)?),
            ("disasm", [] | [_] | [_, _]) => {
                let start = words.first().filter(|start| !start.eq_ignore_ascii_case("pc"));
                Self::Disassemble(
                    start.map(|it| address(it)).transpose()?,
                    count(1, DEFAULT_INSTRUCTIONS)?,
                )
            }
            ("profile", [] | [_]) => Self::Profile(count(0, DEFAULT_LINES)?),
            _ => return Ok(None),
        }))
    }
}

fn request(name: &str, words: &[&str]) -> Result<Option<Request>> {
    let length = || words.get(1).map_or(Ok(1), |length| number(length, "the length"));
    Ok(Some(match (name, words) {
        ("break", [place]) => statement(place)?,
        ("break-at", [start]) => Request::Code(address(start)?),
        ("watch-var", [_, ..]) => Request::Variable(words.join(" ")),
        ("watch-mem", [start] | [start, _]) => Request::Memory(address(start)?, length()?),
        ("watch-read", [start] | [start, _]) => Request::Read(address(start)?, length()?),
        ("watch-in" | "watch-out", [port]) => {
            Request::Port { port: number(port, "a port")?, is_output: name == "watch-out" }
        }
        _ => return Ok(None),
    }))
}

/// `LINE[:STATEMENT]` or `@label`.
pub(crate) fn statement(text: &str) -> Result<Request> {
    if let Some(label) = text.strip_prefix('@') {
        return Ok(Request::Label(label.trim_end_matches(':').into()));
    }
    let (line, statement) = text.split_once(':').unwrap_or((text, "1"));
    let place = line.parse().ok().zip(statement.parse().ok().filter(|&number| number > 0));
    let (line, statement) = place.with_context(|| {
        format!("a place is like 70, 70:2 or @label, not `{}`", text.escape_debug())
    })?;
    Ok(Request::Statement(Place { line, statement }))
}

/// Its symbols are looked up once there is a program.
fn address(text: &str) -> Result<String> {
    parse_address(text, |_| Ok(0)).map(|_| text.to_owned())
}

/// At the first `if` that stands alone, before any comment.
fn split_condition(text: &str) -> (&str, Option<&str>) {
    let mut words = text.split_whitespace().take_while(|word| !word.starts_with('#'));
    let Some(word) = words.find(|word| word.eq_ignore_ascii_case("if")) else {
        return (text, None);
    };
    let range = typein_basic::Span::of(word, text).range();
    match text[range.end..].trim() {
        "" => (text, None),
        condition => (&text[..range.start], Some(condition)),
    }
}
