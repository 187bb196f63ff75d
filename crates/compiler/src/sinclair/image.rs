//! The compiled program as it lies in memory.
//!
//! Line 0 comes first, then the author's lines, two bytes that end them for the ROM, the code with
//! its tables and the library, and last the few bytes that line 0 calls.

use super::emitter::Functions;
use super::memory::Memory;
use super::statement::SUBPPC;
use super::survey::{Survey, is_string_name, loads_program};
use crate::middle::code::{Code, Label, Op, z80};
use crate::middle::library::Library;
use crate::middle::link::Linked;
use std::collections::BTreeSet;
use std::sync::LazyLock;
use typein_basic::tree::sinclair::LOAD;
use typein_basic::{Autostart, Program};

pub const PROG: u16 = 23755;
/// `0 RANDOMIZE USR VAL "PEEK 23627+256*PEEK 23628-29"`: that far before the variables.
const LINE_0: &[u8] = b"\0\0\x1a\0\xf9\xc0\xb0\"\xbe23627+256*\xbe23628-29\"\r";
const ENTRY_SIZE: usize = 29;
pub const TEXT: u16 = PROG + LINE_0.len() as u16;
/// No line's number starts so, and no search for one goes past it.
const END_OF_LINES: [u8; 2] = [0xff, 0xff];

const PPC: u16 = 23621;
const MAKE_ROOM: u16 = 0x1655;
const OK: u8 = 0xff;
const RAMTOP_NO_GOOD: u8 = 0x15;
const LOOP_SIZE: usize = 10;

macro_rules! sources {
    ($($name:literal)*) => { concat!($(include_str!(concat!("../../runtime/", $name, ".asm"))),*) };
}

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    Library::new(sources! {
        "rom" "control" "loops" "interpret" "calculator" "variables" "arrays" "parameters" "data"
        "numbers" "compare" "rounding" "floats" "products" "series" "powers" "trigonometry" "random"
        "strings" "string_variables" "digits" "float_digits" "val"
        "print" "characters" "graphics" "curves" "keys" "memory"
    })
});

pub struct Image<'a> {
    survey: &'a Survey<'a>,
    linked: Linked<'static>,
    pub has_slots_enough: bool,
}

impl<'a> Image<'a> {
    /// With the code of the `chosen` lines. The others are interpreted.
    /// If it `is_roomy`, bytes are spent for speed on each line and in the library.
    pub fn new(
        survey: &'a Survey<'a>,
        memory: &Memory,
        lines: &[Option<Code>],
        functions: &Functions,
        chosen: &[usize],
        is_roomy: bool,
    ) -> Self {
        let mut compiled = vec![None; lines.len()];
        chosen.iter().for_each(|&index| compiled[index] = lines[index].as_ref());
        let mut used = BTreeSet::new();
        let mut open: Vec<&Code> = compiled.iter().flatten().copied().collect();
        let mut called = Code::default();
        while let Some(code) = open.pop() {
            for (_, label) in code.uses.iter().filter(|it| !matches!(it.1, Label::Routine(_))) {
                if let (true, Label::Function(name)) = (used.insert(label), label) {
                    called.append(functions.code(name));
                    open.push(functions.code(name));
                }
            }
        }
        let mut code = Code::default();
        code.jump("start");
        lay_lines(&mut code, survey, &compiled, &used, is_roomy);
        code.append(&called);
        lay_line_table(&mut code, survey, &compiled);
        code.define(Label::Routine("guarded_end"));
        code.value(Op::FetchHl, memory.guarded_end()).put(&[z80::RET]);
        if !is_roomy {
            code.define(Label::Routine("float_digits")).put(&[z80::RET]);
            code.define(Label::Routine("remembered")).put(&z80::JP_IX);
        }
        let has_slots_enough = lay_variables(&mut code, &used);
        Self { survey, linked: Linked::new(code, &LIBRARY), has_slots_enough }
    }

    /// Where the code is loaded.
    pub fn code_start(&self) -> u16 {
        Survey::address(self.survey.program.lines.len() + END_OF_LINES.len())
    }

    pub fn size(&self) -> usize {
        let text = LINE_0.len() + self.survey.program.lines.len() + END_OF_LINES.len();
        text + self.linked.size() + ENTRY_SIZE
    }

    pub fn library_size(&self) -> usize {
        self.linked.library_size
    }

    /// As it starts, the code has the ROM move it `padding` bytes up.
    pub fn program(&self, padding: u16) -> Program {
        let (source, start) = (self.survey.program, self.code_start() + padding);
        let code = self.linked.placed(start);
        // USR gives the entry its own address in BC, which is neither of these after an edit.
        let mut entry = Code::default();
        entry.value(Op::LoadHl, start + code.len() as u16).put(&[z80::AND_A]).put(&z80::SBC_HL_BC);
        entry.value(Op::JumpIfZero, start);
        entry.value(Op::LoadBc, padding).put(&[z80::AND_A]).put(&z80::SBC_HL_BC);
        entry.put(&[z80::JR_Z, 2, z80::RST_8, RAMTOP_NO_GOOD]);
        entry.value(Op::LoadHl, start).put(&[z80::PUSH_HL]);
        entry.value(Op::LoadHl, self.code_start()).value(Op::Jump, MAKE_ROOM);
        debug_assert_eq!(entry.bytes.len(), ENTRY_SIZE);
        Program {
            lines: [LINE_0, &source.lines, &END_OF_LINES, &code, &entry.bytes].concat(),
            autostart: first_line(source).map(|_| Autostart::Line(0)).or(source.autostart),
            ..source.clone()
        }
    }
}

fn first_line(program: &Program) -> Option<u16> {
    if let Some(Autostart::Line(line)) = program.autostart { Some(line) } else { None }
}

fn lay_lines(
    code: &mut Code,
    survey: &Survey,
    compiled: &[Option<&Code>],
    used: &BTreeSet<&Label>,
    is_roomy: bool,
) {
    for (index, line) in survey.tree.lines.iter().enumerate() {
        if let Some(own) = compiled[index] {
            code.define(Label::Line(index));
            if !own.labels.is_empty() {
                code.value(Op::LoadHl, line.number);
                match is_roomy {
                    true => {
                        code.put(&[z80::STORE_HL]).word(PPC).put(&z80::LD_AT_IY).put(&[SUBPPC, 1])
                    }
                    false => code.call("line"),
                };
            }
            code.append(own);
        } else if used.contains(&Label::Line(index)) || index > 0 && compiled[index - 1].is_some() {
            code.define(Label::Line(index));
            code.value(Op::LoadHl, Survey::address(line.span.range().start)).jump("interpret_line");
        }
    }
    code.put(&[z80::RET]);
    code.define(Label::Line(compiled.len())).put(&[z80::RST_8, OK]);
    for &label in used {
        if let Label::After(at) = label
            && compiled[at.line].is_none()
        {
            code.define(label.clone()).value(Op::FetchHl, PPC);
            code.put(&[z80::LD_A, at.statement as u8 + 2]).jump("go_to_statement");
        }
    }
}

fn lay_line_table(code: &mut Code, survey: &Survey, compiled: &[Option<&Code>]) {
    code.define(Label::Routine("lines")).word(compiled.len() as u16);
    for (index, line) in survey.tree.lines.iter().enumerate() {
        code.word(Survey::address(line.span.range().start));
        match compiled[index] {
            Some(_) => code.address(Label::Line(index)),
            None => code.word(0),
        };
    }
    code.word(Survey::address(survey.program.lines.len())).address(Label::Line(compiled.len()));
    code.define(Label::Routine("first_line")).word(first_line(survey.program).unwrap_or(0));
    let last_command = if survey.tree.statements().any(loads_program) { LOAD } else { 0 };
    code.define(Label::Routine("last_command")).put(&[last_command]);
}

/// False if there are more than a table can count.
fn lay_variables(code: &mut Code, used: &BTreeSet<&Label>) -> bool {
    let mut fits = true;
    for (table, of_strings) in [("number_slots", false), ("string_slots", true)] {
        let names = used.iter().filter_map(|label| match label {
            Label::Slot(name) if is_string_name(name) == of_strings => Some(name),
            _ => None,
        });
        let count = names.clone().count();
        fits &= count <= u8::MAX.into();
        code.define(Label::Routine(table)).put(&[count as u8]);
        for name in names {
            code.define(Label::Slot(name.clone())).word(0).address(Label::Data(name.clone()));
        }
    }
    let loops = used.iter().filter(|label| matches!(label, Label::Loop(_)));
    code.define(Label::Routine("loops")).put(&[loops.clone().count() as u8]);
    for &label in loops {
        code.define(label.clone()).put(&[0; LOOP_SIZE]);
    }
    fits
}
