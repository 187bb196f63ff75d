//! Expressions that give a number.

use super::emitter::{Emitted, Emitter, ForRom};
use crate::middle::code::{Label, Op, z80};
use crate::middle::ungrouped;
use typein_basic::tree::sinclair::*;
use typein_basic::tree::{Expr, ExprKind, Operator, Type};

type Bytes = [u8; 5];

const PI_BYTES: Bytes = [0x82, 0x49, 0x0f, 0xda, 0xa2];

fn small(value: u16) -> Bytes {
    let [low, high] = value.to_le_bytes();
    [0, 0, low, high, 0]
}

fn negated(bytes: Bytes) -> Bytes {
    match bytes {
        [0, 0, 0, 0, 0] => bytes,
        [0, sign, low, high, _] => {
            let [low, high] = u16::from_le_bytes([low, high]).wrapping_neg().to_le_bytes();
            [0, !sign, low, high, 0]
        }
        [exponent, a, b, c, d] => [exponent, a ^ 0x80, b, c, d],
    }
}

/// A small integer with its float after it, as `float_operand` takes it.
fn in_both_forms(bytes: Bytes) -> Vec<u8> {
    let [0, sign, low, high, _] = bytes else { return bytes.into() };
    let value = u16::from_le_bytes([low, high]);
    let size = if sign == 0 { value } else { value.wrapping_neg() };
    let Some(top) = size.checked_ilog2() else { return bytes.into() };
    let [first, second] = (size << (15 - top)).to_be_bytes();
    vec![0, sign, low, high, 0xff, 0x81 + top as u8, first & (sign | 0x7f), second, 0, 0]
}

/// Its value if it is a small integer that is not negative.
pub fn unsigned(bytes: Bytes) -> Option<u16> {
    if let [0, 0, low, high, 0] = bytes { Some(u16::from_le_bytes([low, high])) } else { None }
}

/// What the ROM would make of it, for a number or one of the usual ways to write one in fewer bytes.
pub fn constant(expr: &Expr) -> Option<Bytes> {
    let is_pi = |expr| constant(expr) == Some(PI_BYTES);
    match &ungrouped(expr).kind {
        ExprKind::Number(number) => {
            Some(number.bytes).filter(|&it| it[0] != 0 || unsigned(it).is_some())
        }
        ExprKind::Negate(inner) => constant(inner).map(negated),
        ExprKind::Not(inner) if is_pi(inner) => Some(small(0)),
        ExprKind::Function(function, operands) => match (function.token, &operands[..]) {
            (PI, _) => Some(PI_BYTES),
            (SGN, [inner]) if is_pi(inner) => Some(small(1)),
            (INT, [inner]) if is_pi(inner) => Some(small(3)),
            (CODE, [Expr { kind: ExprKind::String(text), .. }]) => {
                Some(small(text.first().map_or(0, |&code| code.into())))
            }
            (VAL, [Expr { kind: ExprKind::String(text), .. }])
                if text.iter().all(u8::is_ascii_digit) =>
            {
                str::from_utf8(text).ok()?.parse().ok().map(small)
            }
            _ => None,
        },
        _ => None,
    }
}

pub fn constant_word(expr: &Expr) -> Option<u16> {
    constant(expr).and_then(unsigned)
}

/// Whether its code leaves the zero flag set just when it is zero.
fn sets_flags(expr: &Expr) -> bool {
    match &ungrouped(expr).kind {
        ExprKind::Binary(operator, ..) => {
            operator.is_comparison() || matches!(operator, Operator::And | Operator::Or)
        }
        ExprKind::Not(_) => constant(expr).is_none(),
        _ => false,
    }
}

/// The routine for two numbers, and the one that reads the flags from comparing two strings.
fn routines(operator: Operator) -> Emitted<(&'static str, &'static str)> {
    Ok(match operator {
        Operator::Add => ("plus", ""),
        Operator::Subtract => ("minus", ""),
        Operator::Multiply => ("multiply", ""),
        Operator::Divide => ("divide", ""),
        Operator::Power => ("power", ""),
        Operator::And => ("both", ""),
        Operator::Or => ("either", ""),
        Operator::Equal => ("equal", "when_z"),
        Operator::NotEqual => ("unequal", "when_nz"),
        Operator::Less => ("less", "when_c"),
        Operator::LessOrEqual => ("at_most", "when_not_above"),
        Operator::Greater => ("greater", "when_above"),
        Operator::GreaterOrEqual => ("at_least", "when_nc"),
        _ => return Err(ForRom),
    })
}

impl Emitter<'_> {
    /// If the number is in memory as it stands, gives that in HL, for the call that must come next.
    fn operand(&mut self, expr: &Expr) -> Emitted<bool> {
        match (constant(expr), &ungrouped(expr).kind) {
            (Some(bytes), _) => _ = self.code.refer(Op::LoadHl, Label::Data(bytes.into())),
            (_, ExprKind::Variable(it)) if it.subscripts.is_empty() => self.slot(&it.name)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Gives it in X.
    pub fn number(&mut self, expr: &Expr) -> Emitted {
        if let Some(value) = constant_word(expr) {
            self.code.value(Op::LoadDe, value).call("small");
            return Ok(());
        } else if self.operand(expr)? {
            self.call("load");
            return Ok(());
        }
        match &ungrouped(expr).kind {
            ExprKind::Variable(variable) => self.load_element(variable),
            ExprKind::Negate(inner) => self.number(inner).map(|()| self.call("negate")),
            ExprKind::Not(inner) => self.number(inner).map(|()| self.call("is_zero")),
            &ExprKind::Binary(operator, ref left, ref right) if left.ty == Type::String => {
                self.two_strings(left, right)?;
                self.code.call("compare").call(routines(operator)?.1);
                Ok(())
            }
            &ExprKind::Binary(operator, ref left, ref right) => {
                let commutes = matches!(operator, Operator::Add | Operator::Multiply);
                match commutes && constant(left).is_some() {
                    true => self.binary(routines(operator)?.0, right, left, true),
                    false => self.binary(routines(operator)?.0, left, right, false),
                }
            }
            ExprKind::Function(function, operands) => self.builtin(function.token, operands),
            ExprKind::Call(name, arguments) => self.function(name, arguments),
            _ => Err(ForRom),
        }
    }

    /// If they were exchanged, the ROM has `right` waiting while it works out `left`.
    fn binary(
        &mut self,
        routine: &'static str,
        left: &Expr,
        right: &Expr,
        were_exchanged: bool,
    ) -> Emitted {
        if were_exchanged {
            self.second(|it| it.number(left))?
        } else {
            self.number(left)?
        }
        if let Some(bytes) = constant(right).filter(|_| routine != "power") {
            // A constant needs no looking for. The ROM subtracts by adding the negative.
            let (routine, bytes) = match routine {
                "plus" if bytes == small(1) => {
                    self.call("increment");
                    return Ok(());
                }
                "plus" => ("add_at", bytes),
                "minus" => ("add_at", negated(bytes)),
                "multiply" => ("multiply_at", bytes),
                "greater" => ("greater_at", bytes),
                "less" => ("less_at", bytes),
                "equal" => ("equal_at", bytes),
                _ => (routine, bytes),
            };
            self.code.refer(Op::LoadHl, Label::Data(in_both_forms(bytes))).call(routine);
            return Ok(());
        }
        if !self.operand(right)? {
            self.push_number();
            if let ExprKind::Variable(variable) = &ungrouped(right).kind {
                self.second(|it| it.element(variable))?;
                self.code.put(&[z80::POP_BC, z80::POP_DE, z80::POP_AF]);
            } else {
                self.second(|it| it.number(right))?;
                self.call("pop_left");
            }
        }
        self.call(routine);
        Ok(())
    }

    fn builtin(&mut self, token: u8, operands: &[Expr]) -> Emitted {
        let routine = match (token, operands) {
            (RND, _) => "rnd",
            (ATTR, [row, column]) => self.pair(row, column).map(|()| "attr")?,
            (POINT, [x, y]) => self.pair(x, y).map(|()| "point")?,
            // `Memory` has checked a constant address.
            (PEEK, [address]) if address.constant().is_some() => {
                self.word(address).map(|()| "peek_known")?
            }
            (PEEK, [address]) => self.word(address).map(|()| "peek")?,
            (IN, [port]) => self.word(port).map(|()| "port_in")?,
            (INT, [inner])
                if let ExprKind::Binary(Operator::Divide, left, right) = &ungrouped(inner).kind =>
            {
                return self.binary("int_divide", left, right, false);
            }
            (VAL, [text]) => self.before_val(text).map(|()| "val")?,
            (_, [operand]) => {
                self.value(operand)?;
                match token {
                    CODE => "code",
                    LEN => "len",
                    SIN => "sin",
                    COS => "cos",
                    TAN => "tan",
                    ASN => "asn",
                    ACS => "acs",
                    ATN => "atn",
                    LN => "ln",
                    EXP => "exp",
                    INT => "int",
                    SQR => "sqr",
                    SGN => "sgn",
                    ABS => "abs",
                    USR if operand.ty == Type::String => "usr_string",
                    USR => "usr",
                    _ => return Err(ForRom),
                }
            }
            _ => return Err(ForRom),
        };
        self.traits.has_acted |= matches!(routine, "rnd" | "usr");
        self.traits.runs_machine_code |= routine == "usr";
        self.traits.sees_parameters |= routine == "usr";
        self.call(routine);
        Ok(())
    }

    /// Sets the zero flag if it is false.
    pub fn condition(&mut self, expr: &Expr) -> Emitted {
        self.number(expr)?;
        if !sets_flags(expr) {
            self.call("test");
        }
        Ok(())
    }

    /// By `of_operand` if it is in memory, and otherwise by `of_x`.
    fn converted(&mut self, expr: &Expr, of_operand: &'static str, of_x: &'static str) -> Emitted {
        let routine =
            if self.operand(expr)? { of_operand } else { self.number(expr).map(|()| of_x)? };
        self.call(routine);
        Ok(())
    }

    /// Gives it in DE, or stops with `Integer out of range`.
    pub fn word(&mut self, expr: &Expr) -> Emitted {
        match constant_word(expr) {
            Some(value) => _ = self.code.value(Op::LoadDe, value),
            None => self.converted(expr, "load_word", "word")?,
        }
        Ok(())
    }

    /// Gives it in HL, as `signed_byte` does.
    pub fn signed_byte(&mut self, expr: &Expr) -> Emitted {
        match constant_word(expr) {
            Some(value @ ..256) => _ = self.code.value(Op::LoadHl, value),
            _ => self.converted(expr, "load_signed_byte", "signed_byte")?,
        }
        Ok(())
    }

    /// Gives two of those in DE and HL.
    pub fn pair(&mut self, first: &Expr, second: &Expr) -> Emitted {
        if let Some(value @ ..256) = constant_word(first) {
            self.second(|it| it.signed_byte(second))?;
            self.code.value(Op::LoadDe, value);
        } else {
            self.signed_byte(first)?;
            self.code.put(&[z80::PUSH_HL]);
            self.second(|it| it.signed_byte(second))?;
            self.code.put(&[z80::POP_DE]);
        }
        Ok(())
    }
}
