//! Expressions that give a string.

use super::emitter::{Emitted, Emitter, ForRom};
use super::survey::Survey;
use super::variable::is_harmless;
use crate::middle::code::{Label, Op, z80};
use crate::middle::ungrouped;
use typein_basic::tree::sinclair::{CHR, INKEY, SCREEN, STR, VAL_STRING};
use typein_basic::tree::{Expr, ExprKind, Operator, Subscript};

impl Emitter<'_> {
    /// Gives it in DE and BC.
    pub fn string(&mut self, expr: &Expr) -> Emitted {
        let expr = ungrouped(expr);
        match &expr.kind {
            ExprKind::String(text) => {
                if text.contains(&b'"') {
                    self.code.refer(Op::LoadDe, Label::Data(text.clone()));
                } else if !text.is_empty() {
                    self.code.value(Op::LoadDe, Survey::address(expr.span.range().start + 1));
                }
                self.code.value(Op::LoadBc, text.len() as u16);
            }
            ExprKind::Variable(variable) => self.string_variable(variable)?,
            ExprKind::Slice(whole, part) => {
                self.string(whole)?;
                self.slice(part)?;
            }
            ExprKind::Binary(Operator::Add, left, right) => {
                self.two_strings(left, right)?;
                self.traits.uses_workspace = true;
                self.call("join");
            }
            ExprKind::Binary(Operator::And, left, right) => {
                self.string(left)?;
                self.push_string();
                self.second(|it| it.number(right))?;
                self.call("string_and");
            }
            ExprKind::Function(function, operands) => {
                self.string_builtin(function.token, operands, expr)?
            }
            ExprKind::Call(name, arguments) => self.function(name, arguments)?,
            _ => return Err(ForRom),
        }
        Ok(())
    }

    /// The left one waits on the stack.
    pub fn two_strings(&mut self, left: &Expr, right: &Expr) -> Emitted {
        self.string(left)?;
        self.push_string();
        self.second(|it| it.string(right))
    }

    fn string_builtin(&mut self, token: u8, operands: &[Expr], whole: &Expr) -> Emitted {
        let routine = match (token, operands) {
            (CHR, [code]) => self.number(code).map(|()| "chr")?,
            (STR, [number]) => {
                self.number(number)?;
                if self.leak_matters()? { "str_or_restart" } else { "str" }
            }
            (VAL_STRING, [text]) => self.before_val(text).map(|()| "val_string")?,
            // The ROM's always leaves a second copy of its result.
            (SCREEN, [row, column]) if !self.leak_matters()? => {
                self.pair(row, column).map(|()| "screen")?
            }
            (INKEY, []) => {
                self.code.value(Op::LoadHl, Survey::address(whole.span.range().end));
                "inkey"
            }
            (INKEY, [stream]) => {
                self.number(stream)?;
                self.traits.has_acted = true;
                "inkey_stream"
            }
            _ => return Err(ForRom),
        };
        self.traits.uses_workspace = true;
        self.call(routine);
        Ok(())
    }

    /// `VAL` can do whatever an expression can.
    pub fn before_val(&mut self, text: &Expr) -> Emitted {
        self.string(text)?;
        if self.leak_matters()? {
            self.call("check_val");
        }
        let traits = &mut self.traits;
        (traits.has_acted, traits.uses_workspace, traits.sees_parameters) = (true, true, true);
        Ok(())
    }

    /// Of the string in DE and BC.
    pub fn slice(&mut self, part: &Subscript) -> Emitted {
        if let Subscript::Range(None, None) = part {
            return Ok(());
        }
        self.push_string();
        match part {
            Subscript::Index(index) => self.word(index).map(|()| self.call("character")),
            // How other BASICs' MID$ is usually put.
            Subscript::Range(Some(from), Some(to))
                if is_harmless(from)
                    && self.survey.text(from.span) == self.survey.text(to.span) =>
            {
                self.word(from).map(|()| self.call("character"))
            }
            Subscript::Range(from, to) => {
                match from {
                    Some(from) => self.word(from)?,
                    None => _ = self.code.value(Op::LoadDe, 1),
                }
                self.code.put(&[z80::PUSH_DE]);
                let routine = match to {
                    Some(to) => self.word(to).map(|()| "slice")?,
                    None => "slice_to_end",
                };
                self.call(routine);
                Ok(())
            }
        }
    }
}
