//! The making of one statement's code, or of one function's.
//!
//! Everything is worked out in the ROM's order, so the first error is the ROM's too. The registers
//! are as `runtime/rom.asm` says.

use super::survey::Survey;
use crate::middle::code::{Code, Label, Op, z80};
use std::collections::HashMap;
use typein_basic::tree::sinclair::NUMBER_MARK;
use typein_basic::tree::{Expr, Name, StatementKind, Type};

/// Only the ROM can be trusted to do this as the ROM does.
#[derive(Debug)]
pub struct ForRom;

pub type Emitted<T = ()> = Result<T, ForRom>;

/// What some code does beside giving its value.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    /// It has done what must not be done twice, so the ROM cannot start the statement anew.
    pub has_acted: bool,
    pub uses_workspace: bool,
    pub may_restart: bool,
    pub runs_machine_code: bool,
    /// In the ROM it can leave something on the calculator's stack.
    pub leaks: bool,
    /// It can read a function's parameters by their names, as `VAL` does.
    pub sees_parameters: bool,
}

/// By name. `None` is one for the ROM, or one that is being made and so calls itself.
#[derive(Default)]
pub struct Functions(HashMap<String, Option<(Code, Traits)>>);

impl Functions {
    pub fn code(&self, name: &str) -> &Code {
        &self.0[name].as_ref().expect("only a function that compiled is called").0
    }
}

pub struct Emitter<'a> {
    pub survey: &'a Survey<'a>,
    functions: &'a mut Functions,
    pub code: Code,
    pub traits: Traits,
    /// Those of the function being made.
    parameters: &'a [Name],
    /// How many operands the ROM would have on the calculator's stack.
    waiting: usize,
}

impl<'a> Emitter<'a> {
    pub fn new(survey: &'a Survey<'a>, functions: &'a mut Functions) -> Self {
        let (code, traits) = Default::default();
        Self { survey, functions, code, traits, parameters: &[], waiting: 0 }
    }

    pub fn call(&mut self, routine: &'static str) {
        self.code.call(routine);
    }

    pub fn push_number(&mut self) {
        self.code.put(&[z80::PUSH_AF, z80::PUSH_DE, z80::PUSH_BC]);
    }

    pub fn push_string(&mut self) {
        self.code.put(&[z80::PUSH_DE, z80::PUSH_BC]);
    }

    pub fn value(&mut self, expr: &Expr) -> Emitted {
        if expr.ty == Type::String { self.string(expr) } else { self.number(expr) }
    }

    /// Emits something while an operand waits for it.
    pub fn second<T>(&mut self, emit: impl FnOnce(&mut Self) -> Emitted<T>) -> Emitted<T> {
        self.waiting += 1;
        let emitted = emit(self);
        self.waiting -= 1;
        emitted
    }

    /// For a function that can leave something on the calculator's stack. Says whether that would
    /// matter, in which case the code must be ready to hand the statement to the ROM.
    pub fn leak_matters(&mut self) -> Emitted<bool> {
        self.traits.leaks = true;
        let matters = self.waiting > 0;
        self.traits.may_restart |= matters;
        if matters && self.traits.has_acted { Err(ForRom) } else { Ok(matters) }
    }

    /// Where the value of the parameter of that name is kept: in the `DEF FN`, as by the ROM.
    pub fn parameter(&self, name: &Name) -> Option<u16> {
        let parameter = self.parameters.iter().find(|it| !name.is_array && it.text == name.text)?;
        Some(room_of(parameter))
    }

    /// `FN`
    pub fn function(&mut self, name: &Name, arguments: &[Expr]) -> Emitted {
        let definition = self.survey.definition(&name.text).map(|statement| &statement.kind);
        let Some(StatementKind::DefFn { parameters, body, .. }) = definition else {
            return Err(ForRom);
        };
        let has_room = |it: &Name| self.survey.program.lines[it.span.range().end] == NUMBER_MARK;
        if !parameters.iter().map(|it| it.ty).eq(arguments.iter().map(|it| it.ty))
            || !parameters.iter().all(has_room)
        {
            return Err(ForRom);
        }
        if !self.functions.0.contains_key(&name.text) {
            self.functions.0.insert(name.text.clone(), None);
            let made = self.define(name, parameters, body).ok();
            self.functions.0.insert(name.text.clone(), made);
        }
        let traits = self.functions.0[&name.text].as_ref().ok_or(ForRom)?.1;
        if traits.leaks && self.leak_matters()? {
            return Err(ForRom);
        }
        for (parameter, argument) in parameters.iter().zip(arguments) {
            self.value(argument)?;
            self.code.value(Op::LoadHl, room_of(parameter));
            self.call(if parameter.ty == Type::String { "store_parameter" } else { "store_at" });
        }
        self.code.refer(Op::Call, Label::Function(name.text.clone()));
        self.traits.has_acted |= traits.has_acted;
        self.traits.uses_workspace |= traits.uses_workspace;
        self.traits.runs_machine_code |= traits.runs_machine_code;
        Ok(())
    }

    fn define(
        &mut self,
        name: &Name,
        parameters: &'a [Name],
        body: &Expr,
    ) -> Emitted<(Code, Traits)> {
        let mut inner = Emitter { parameters, ..Emitter::new(self.survey, self.functions) };
        inner.value(body)?;
        let Emitter { code: value, traits, .. } = inner;
        if traits.may_restart {
            return Err(ForRom);
        }
        let mut code = Code::at(Label::Function(name.text.clone()));
        if traits.sees_parameters {
            // DEFADD points at the first parameter, or else at the closing bracket.
            let text = &self.survey.program.lines[..body.span.range().start];
            let close = || text.iter().rposition(|&byte| byte == b')').unwrap_or_default();
            let first = parameters.first().map_or_else(close, |it| it.span.range().start);
            code.value(Op::LoadHl, Survey::address(first)).call("enter_function");
            code.append(&value).jump("leave_function");
        } else {
            code.append(&value).put(&[z80::RET]);
        }
        Ok((code, traits))
    }
}

fn room_of(parameter: &Name) -> u16 {
    Survey::address(parameter.span.range().end + 1)
}
