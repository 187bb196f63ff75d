//! `PRINT`, and the colours that other statements share with it.

use super::emitter::{Emitted, Emitter, ForRom};
use super::number::{constant_word, unsigned};
use super::survey::Survey;
use crate::middle::code::{Op, z80};
use typein_basic::tree::sinclair::{AT, INK, OVER, TAB};
use typein_basic::tree::{Expr, ExprKind, Item, Type};

const INK_CONTROL: u8 = 16;
/// From this many constant items, it is shorter to print them from the text, and little slower.
const MIN_RUN: usize = 3;

/// Whether `print_text` can read it.
fn is_written_out(item: &Item) -> bool {
    let is_byte = |expr: &Expr| matches!(expr.kind, ExprKind::Number(it) if unsigned(it.bytes).is_some_and(|it| it < 256));
    match item {
        Item::Separator(_) => true,
        Item::Value(Expr { kind: ExprKind::String(text), .. }) => !text.contains(&b'"'),
        Item::Clause(_, operands) => operands.iter().all(is_byte),
        _ => false,
    }
}

impl Emitter<'_> {
    pub fn print(&mut self, mut items: &[Item]) -> Emitted {
        let ends_line = !matches!(items.last(), Some(Item::Separator(_)));
        while let Some(first) = items.first() {
            let length =
                items.iter().take(u8::MAX.into()).take_while(|it| is_written_out(it)).count();
            let count =
                items[..length].iter().filter(|it| !matches!(it, Item::Separator(b';'))).count();
            match self.start_of(first) {
                Some(start) if count >= MIN_RUN => {
                    self.code.value(Op::LoadHl, Survey::address(start));
                    self.code.put(&[z80::LD_B, count as u8]).call("print_text");
                    items = &items[length..];
                }
                _ => {
                    self.print_item(first)?;
                    items = &items[1..];
                }
            }
            self.traits.has_acted = true;
        }
        if ends_line {
            self.call("new_line");
        }
        Ok(())
    }

    fn start_of(&self, item: &Item) -> Option<usize> {
        match item {
            Item::Value(expr) => Some(expr.span.range().start),
            Item::Clause(keyword, operands) => {
                let before = &self.survey.program.lines[..operands.first()?.span.range().start];
                before.iter().rposition(|&byte| byte == keyword.token)
            }
            _ => None,
        }
    }

    pub fn print_item(&mut self, item: &Item) -> Emitted {
        let routine = match item {
            Item::Separator(b',') => "comma",
            Item::Separator(b'\'') => "new_line",
            Item::Separator(_) => return Ok(()),
            Item::Stream(stream) => self.number(stream).map(|()| "open_stream")?,
            Item::Value(text) if text.ty == Type::String => {
                self.string(text).map(|()| "print_string")?
            }
            Item::Value(number) => self.number(number).map(|()| "print_number")?,
            Item::Clause(keyword, operands) => match (keyword.token, &operands[..]) {
                (AT, [row, column]) => self.pair(row, column).map(|()| "print_at")?,
                (TAB, [column]) => self.word(column).map(|()| "tab")?,
                (token @ INK..=OVER, [value]) => return self.colour(token, value),
                _ => return Err(ForRom),
            },
            _ => return Err(ForRom),
        };
        self.call(routine);
        Ok(())
    }

    pub fn colour(&mut self, token: u8, value: &Expr) -> Emitted {
        let control = token - INK + INK_CONTROL;
        if let Some(value @ ..256) = constant_word(value) {
            self.code.value(Op::LoadDe, value << 8 | u16::from(control)).call("send_colour");
        } else {
            self.number(value)?;
            self.code.put(&[z80::LD_L, control]).call("colour");
        }
        Ok(())
    }
}
