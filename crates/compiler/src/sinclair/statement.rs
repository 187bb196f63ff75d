//! Lines and their statements.

use super::emitter::{Emitted, Emitter, ForRom, Functions};
use super::number::constant_word;
use super::survey::{Survey, loads_program};
use crate::middle::code::{Code, Label, Op, z80};
use crate::middle::loops::next_of;
use crate::middle::{At, line_index};
use typein_basic::tree::sinclair::*;
use typein_basic::tree::{Expr, Item, LineRef, Name, Statement, StatementKind, Tree, Type};

/// SUBPPC's offset from IY.
pub const SUBPPC: u8 = 13;
const DATADD: u16 = 23639;
const FOR_WITHOUT_NEXT: u8 = 0x11;
/// The ROM has its own ideas about greater line numbers.
const MAX_LINE: u16 = 0x3fff;

/// The index of the line that a jump reaches, if that is known.
fn destination(tree: &Tree, to: &LineRef) -> Option<usize> {
    constant_word(&to.expr)
        .filter(|&number| number <= MAX_LINE)
        .map(|number| line_index(tree, number))
}

/// Where a `GO TO` in line `from` goes, if it can neither fail, nor loop, nor end the program.
fn forward_jump(tree: &Tree, from: usize, statement: &Statement) -> Option<usize> {
    let StatementKind::GoTo(to) = &statement.kind else { return None };
    destination(tree, to).filter(|&line| from < line && line < tree.lines.len())
}

fn does_nothing(statement: &Statement) -> bool {
    use StatementKind::*;
    matches!(statement.kind, Empty | Remark | Data(_) | DefFn { .. })
}

/// All but the start of the line, which tells the ROM's variables of it. There is none if the line
/// does nothing, and no report can name it.
pub fn line(survey: &Survey, functions: &mut Functions, index: usize) -> Code {
    let (tree, line) = (survey.tree, &survey.tree.lines[index]);
    let is_last = index + 1 == tree.lines.len();
    let mut code = Code::default();
    if !is_last && line.statements.iter().all(does_nothing) {
        return code;
    }
    // SUBPPC is kept right wherever a report could show it.
    let mut told = 1;
    let mut tell = |code: &mut Code, number: usize| {
        match number - std::mem::replace(&mut told, number) {
            0 => code,
            1 => code.put(&z80::INC_AT_IY).put(&[SUBPPC]),
            _ => code.put(&z80::LD_AT_IY).put(&[SUBPPC, number as u8]),
        };
    };
    for (number, statement) in
        line.statements.iter().enumerate().filter(|(_, it)| !does_nothing(it))
    {
        let at = At { line: index, statement: number };
        if let Some(to) = forward_jump(tree, index, statement) {
            code.refer(Op::Jump, Label::Line(to));
            continue;
        }
        tell(&mut code, number + 1);
        let mut emitter = Emitter::new(survey, functions);
        if emitter.statement(at, statement).is_err() {
            by_rom(&mut code, statement);
            continue;
        }
        if emitter.traits.may_restart {
            code.call("may_restart");
        }
        if emitter.traits.uses_workspace {
            code.call("clear_workspace");
        }
        code.append(&emitter.code);
        if let StatementKind::If(_) = statement.kind {
            match &line.statements[number + 1..] {
                [only] if let Some(to) = forward_jump(tree, index, only) => {
                    code.refer(Op::JumpIfNotZero, Label::Line(to));
                    code.define(Label::EndOfLine(index));
                    return code;
                }
                _ => code.refer(Op::JumpIfZero, Label::EndOfLine(index)),
            };
        } else if emitter.traits.runs_machine_code {
            code.call("check_jump");
        }
    }
    if is_last {
        tell(&mut code, line.statements.len());
    }
    code.define(Label::EndOfLine(index));
    code
}

fn by_rom(code: &mut Code, statement: &Statement) {
    // These need more of the interpreter than `by_rom` sets up.
    if matches!(statement.kind, StatementKind::If(_) | StatementKind::For { .. })
        || loads_program(statement)
    {
        code.jump("interpret_rest");
    } else {
        code.value(Op::LoadHl, Survey::address(statement.span.range().start)).call("by_rom");
    }
}

impl Emitter<'_> {
    fn statement(&mut self, at: At, statement: &Statement) -> Emitted {
        match &statement.kind {
            StatementKind::Let(target, value) => self.assign(target, |it| it.value(value))?,
            StatementKind::If(condition) => self.condition(condition)?,
            StatementKind::For { variable, from, to, step } => {
                self.for_loop(at, variable, from, to, step.as_deref())?;
            }
            StatementKind::Next(names) => {
                self.code.refer(Op::LoadDe, loop_of(&names[0]));
                self.slot(&names[0])?;
                self.code.call("next").define(Label::After(at));
            }
            StatementKind::GoTo(to) => self.go_to(to)?,
            StatementKind::GoSub(to) => self.go_sub(to)?,
            StatementKind::Return => _ = self.code.jump("return"),
            StatementKind::Restore(Some(to)) => self.restore(to)?,
            StatementKind::Read(targets) => {
                self.traits.uses_workspace = true;
                for target in targets {
                    let read =
                        if target.name.ty == Type::String { "read_string" } else { "read_number" };
                    self.assign(target, |it| {
                        it.call(read);
                        Ok(())
                    })?;
                    self.traits.has_acted = true;
                }
            }
            StatementKind::Command(items) => {
                self.command(statement.keyword.ok_or(ForRom)?.token, items)?
            }
            _ => return Err(ForRom),
        }
        Ok(())
    }

    fn go_to(&mut self, to: &LineRef) -> Emitted {
        match constant_word(&to.expr).zip(destination(self.survey.tree, to)) {
            Some((number, line)) => {
                self.code.value(Op::LoadHl, number).call("check_break");
                self.code.refer(Op::Jump, Label::Line(line));
            }
            None => {
                self.number(&to.expr)?;
                self.code.call("target").put(&[z80::JP_HL]);
            }
        }
        Ok(())
    }

    fn go_sub(&mut self, to: &LineRef) -> Emitted {
        match destination(self.survey.tree, to) {
            Some(line) => _ = self.code.refer(Op::LoadHl, Label::Line(line)).call("go_sub"),
            None => self.number(&to.expr).map(|()| self.call("go_sub_x"))?,
        }
        Ok(())
    }

    fn restore(&mut self, to: &LineRef) -> Emitted {
        let tree = self.survey.tree;
        match destination(tree, to).and_then(|line| tree.lines.get(line)) {
            Some(line) => {
                self.code
                    .value(Op::LoadHl, Survey::address(line.span.range().start).wrapping_sub(1));
                self.code.put(&[z80::STORE_HL]).word(DATADD);
            }
            None => self.word(&to.expr).map(|()| self.call("restore"))?,
        }
        Ok(())
    }

    fn for_loop(
        &mut self,
        at: At,
        variable: &Name,
        from: &Expr,
        to: &Expr,
        step: Option<&Expr>,
    ) -> Emitted {
        self.number(from)?;
        self.push_number();
        self.second(|it| it.number(to))?;
        self.push_number();
        match step {
            Some(step) => self.second(|it| it.number(step))?,
            None => _ = self.code.value(Op::LoadDe, 1).call("small"),
        }
        self.slot(variable)?;
        self.call("for");
        let is_upward = step.is_none_or(|step| constant_word(step).is_some());
        if !(is_upward
            && constant_word(from).zip(constant_word(to)).is_some_and(|(from, to)| from <= to))
        {
            let skip = self.skip(at, variable)?;
            self.code.put(&[z80::JR_Z, skip.bytes.len() as u8]).append(&skip);
        }
        self.code.refer(Op::LoadHl, loop_of(variable)).call("mark");
        Ok(())
    }

    /// For a loop with no laps: goes on after the first `NEXT` of its variable.
    fn skip(&self, at: At, variable: &Name) -> Emitted<Code> {
        let tree = self.survey.tree;
        let next = next_of(tree, at, variable);
        if !self.survey.can_search(at.line..=next.map_or(tree.lines.len() - 1, |next| next.line)) {
            return Err(ForRom);
        }
        let mut code = Code::default();
        match next {
            Some(next) => {
                let (line, statement) = next.place(tree);
                code.value(Op::LoadHl, line).put(&[z80::LD_A, statement as u8]).call("skip_loop");
                code.refer(Op::Jump, Label::After(next))
            }
            None => code.put(&[z80::RST_8, FOR_WITHOUT_NEXT]),
        };
        Ok(code)
    }

    fn command(&mut self, token: u8, items: &[Item]) -> Emitted {
        let routine = match (token, items) {
            (PRINT | LPRINT, _) => {
                self.call(if token == PRINT { "open_screen" } else { "open_printer" });
                return self.print(items);
            }
            (INK..=OVER, [Item::Value(value)]) => {
                self.call("screen_colours");
                self.colour(token, value).map(|()| "keep_colours")?
            }
            (BORDER, [Item::Value(colour)]) => self.number(colour).map(|()| "border")?,
            (POKE | OUT, [Item::Value(address), Item::Value(value)]) => {
                match constant_word(address) {
                    Some(address) => _ = self.code.value(Op::LoadDe, address).put(&[z80::XOR_A]),
                    None => self.number(address).map(|()| self.call("address"))?,
                }
                self.code.put(&[z80::PUSH_AF, z80::PUSH_DE]);
                self.second(|it| it.signed_byte(value))?;
                if token == POKE { "poke" } else { "port_out" }
            }
            (CLS, []) => "cls",
            (PLOT | DRAW | CIRCLE, _) => self.drawing(token, items)?,
            _ => return Err(ForRom),
        };
        self.call(routine);
        Ok(())
    }

    /// Gives the routine that is to finish it.
    fn drawing(&mut self, token: u8, items: &[Item]) -> Emitted<&'static str> {
        let colours = items.iter().take_while(|it| matches!(it, Item::Clause(..))).count();
        self.call("begin_drawing");
        for colour in &items[..colours] {
            self.print_item(colour)?;
            self.traits.has_acted = true;
        }
        match (token, &items[colours..]) {
            (PLOT, [Item::Value(x), Item::Value(y)]) => self.pair(x, y).map(|()| "plot"),
            (DRAW, [Item::Value(x), Item::Value(y)]) => self.pair(x, y).map(|()| "draw"),
            (DRAW | CIRCLE, [Item::Value(x), Item::Value(y), Item::Value(last)]) => {
                self.number(x)?;
                self.push_number();
                self.second(|it| it.number(y))?;
                self.push_number();
                self.second(|it| it.number(last))?;
                Ok(if token == DRAW { "arc" } else { "circle" })
            }
            _ => Err(ForRom),
        }
    }
}

fn loop_of(variable: &Name) -> Label {
    Label::Loop(variable.text.as_bytes()[0])
}
