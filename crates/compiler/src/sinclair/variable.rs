//! Variables, elements and slices, to read and to assign.

use super::emitter::{Emitted, Emitter, ForRom};
use super::number::{constant, constant_word};
use super::survey::stored_name;
use crate::middle::code::{Label, Op, z80};
use crate::middle::ungrouped;
use typein_basic::tree::{Expr, ExprKind, Name, Operator, Subscript, Type, Variable};

fn index(subscript: &Subscript) -> Emitted<&Expr> {
    if let Subscript::Index(index) = subscript { Ok(index) } else { Err(ForRom) }
}

/// Whether it has no effect, and can fail only with `Variable not found`.
pub fn is_harmless(expr: &Expr) -> bool {
    match &ungrouped(expr).kind {
        ExprKind::Variable(variable) => variable.subscripts.is_empty(),
        ExprKind::Binary(Operator::Add | Operator::Subtract, left, right) => {
            is_harmless(left) && constant_word(right).is_some()
        }
        _ => constant(expr).is_some(),
    }
}

impl Emitter<'_> {
    /// Loads a variable's slot, for the call that must come next.
    pub fn slot(&mut self, name: &Name) -> Emitted {
        if let Some(address) = self.parameter(name) {
            self.code.value(Op::LoadHl, address);
            return Ok(());
        }
        // The ROM takes `hi score` for `hi` if it meets that first.
        let written = self.survey.text(name.span);
        let is_other = |space: usize| {
            let letters = written[..space].iter().filter(|&&byte| byte != b' ').count();
            let text = name.text[..letters].to_owned();
            letters > 1 && self.survey.names.contains(&stored_name(&Name { text, ..name.clone() }))
        };
        if (0..written.len()).any(|at| written[at] == b' ' && is_other(at)) {
            return Err(ForRom);
        }
        self.code.refer(Op::FetchHl, Label::Slot(stored_name(name)));
        Ok(())
    }

    /// Gives in HL the address of a numeric array's element.
    pub fn element(&mut self, variable: &Variable) -> Emitted {
        self.find_element(variable, "element")
    }

    /// Gives its value in X.
    pub fn load_element(&mut self, variable: &Variable) -> Emitted {
        self.find_element(variable, "load_element")?;
        if variable.subscripts.len() > 1 {
            self.call("load_at");
        }
        Ok(())
    }

    fn find_element(&mut self, variable: &Variable, in_one_dimension: &'static str) -> Emitted {
        let Variable { name, subscripts, .. } = variable;
        let (last, others) = subscripts.split_last().ok_or(ForRom)?;
        let last = index(last)?;
        if others.is_empty() {
            if !is_harmless(last) {
                self.slot(name)?;
                self.call("exists");
            }
            self.number(last)?;
            return self.slot(name).map(|()| self.call(in_one_dimension));
        }
        self.slot(name)?;
        self.call("array");
        self.subscripts(others, "subscript")?;
        self.word(last).map(|()| self.call("last_subscript"))
    }

    fn subscripts(&mut self, subscripts: &[Subscript], routine: &'static str) -> Emitted {
        subscripts.iter().try_for_each(|it| self.word(index(it)?).map(|()| self.call(routine)))
    }

    /// Gives a string variable, or the part of it that is named, in DE and BC.
    pub fn string_variable(
        &mut self,
        Variable { name, subscripts, slices, .. }: &Variable,
    ) -> Emitted {
        let is_parameter = self.parameter(name).is_some();
        let ranks = if is_parameter { Vec::new() } else { self.survey.ranks(name) };
        self.slot(name)?;
        match subscripts.split_last() {
            Some((last, others)) if !ranks.is_empty() => {
                self.call("string_array");
                self.subscripts(others, "string_subscript")?;
                if let Subscript::Index(last) = last {
                    self.word(last)?;
                    self.call("last_string_subscript");
                } else if !others.is_empty() && (ranks == [subscripts.len()] || ranks == [0]) {
                    self.call("row");
                    self.slice(last)?;
                } else {
                    return Err(ForRom);
                }
            }
            Some((_, [_, ..])) => return Err(ForRom),
            last => {
                self.call(if is_parameter { "load_parameter" } else { "string" });
                last.map_or(Ok(()), |(last, _)| self.slice(last))?;
            }
        }
        slices.iter().try_for_each(|part| self.slice(part))
    }

    /// The ROM finds the place first, and then works out the `value`.
    pub fn assign(
        &mut self,
        target: &Variable,
        value: impl FnOnce(&mut Self) -> Emitted,
    ) -> Emitted {
        let name = &target.name;
        match (name.ty == Type::String, target.subscripts.is_empty()) {
            (false, true) => {
                value(self)?;
                self.slot(name)?;
                self.call("store");
            }
            (false, false) => {
                self.element(target)?;
                self.code.put(&[z80::PUSH_HL]);
                value(self)?;
                self.code.put(&[z80::POP_HL]).call("store_at");
            }
            (true, true) if self.survey.ranks(name).is_empty() => {
                value(self)?;
                self.code.refer(Op::LoadHl, Label::Slot(stored_name(name))).call("let_string");
                self.traits.uses_workspace = true;
            }
            (true, true) => return Err(ForRom),
            (true, false) => {
                self.string_variable(target)?;
                self.push_string();
                value(self)?;
                self.call("overwrite");
                self.traits.uses_workspace = true;
            }
        }
        Ok(())
    }
}
