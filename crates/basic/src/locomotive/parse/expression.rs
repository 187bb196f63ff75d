use super::Parser;
use crate::code::bytes_of;
use crate::locomotive::keywords::{self, *};
use crate::locomotive::token::*;
use crate::locomotive::{number, signatures};
use crate::parser::Parse;
use crate::problem::Problem;
use crate::syntax::{Expr, ExprKind, Keyword, Operator, Type};
use crate::values::word;

const NOT_PRIORITY: u8 = 8;
const NEGATION_PRIORITY: u8 = 20;

/// With the ROM's priority.
fn operator(token: u8) -> Option<(Operator, u8)> {
    Some(match token {
        XOR => (Operator::Xor, 2),
        OR => (Operator::Or, 4),
        AND => (Operator::And, 6),
        GREATER => (Operator::Greater, 10),
        EQUAL => (Operator::Equal, 10),
        AT_LEAST => (Operator::GreaterOrEqual, 10),
        LESS => (Operator::Less, 10),
        UNEQUAL => (Operator::NotEqual, 10),
        AT_MOST => (Operator::LessOrEqual, 10),
        PLUS => (Operator::Add, 12),
        MINUS => (Operator::Subtract, 12),
        MOD => (Operator::Modulo, 14),
        WHOLE_DIVIDE => (Operator::IntegerDivide, 16),
        TIMES => (Operator::Multiply, 18),
        DIVIDE => (Operator::Divide, 18),
        POWER => (Operator::Power, 22),
        _ => return None,
    })
}

impl Parser<'_> {
    pub fn number(&mut self) -> Parse<Expr> {
        self.typed(0, Type::Number)
    }

    pub fn string(&mut self) -> Parse<Expr> {
        self.typed(0, Type::String)
    }

    pub fn value(&mut self) -> Parse<Expr> {
        self.expression(0)
    }

    pub fn typed(&mut self, above: u8, wanted: Type) -> Parse<Expr> {
        self.expression(above).inspect(|found| self.check_type(found, wanted))
    }

    /// A wrong type is no `Syntax error`, so it is only a warning.
    fn check_type(&mut self, found: &Expr, wanted: Type) {
        if !found.ty.suits(wanted) && self.parsed.problems.is_empty() {
            let warning = Problem::warning("type-mismatch", found.span, wanted.mismatch());
            self.parsed
                .problems
                .push(warning.help("this stops with `Type mismatch` when it is run"));
        }
    }

    /// Reads on while the operators' priorities are `above` that one.
    fn expression(&mut self, above: u8) -> Parse<Expr> {
        let start = self.at;
        let mut left = self.nested(Self::operand);
        while let Some((operator, priority)) = self.peek().and_then(operator)
            && priority > above
        {
            left = self.binary(start, left?, operator, priority);
            if left.is_err() {
                break;
            }
        }
        left
    }

    fn binary(
        &mut self,
        start: usize,
        left: Expr,
        operator: Operator,
        priority: u8,
    ) -> Parse<Expr> {
        let takes_strings = operator.is_comparison() || operator == Operator::Add;
        let wanted = if takes_strings { left.ty } else { Type::Number };
        self.check_type(&left, wanted);
        self.at += 1;
        let right = self.nested(|parser| parser.typed(priority, wanted))?;
        let ty = if operator.is_comparison() { Type::Number } else { wanted };
        self.node(start, ExprKind::Binary(operator, left.into(), right.into()), ty)
    }

    fn operand(&mut self) -> Parse<Expr> {
        while self.take(PLUS) {}
        match self.peek().unwrap_or_default() {
            b'"' | ZERO..=REAL => self.literal(),
            b'(' => self.group(),
            MINUS => self.prefix(NEGATION_PRIORITY, ExprKind::Negate),
            NOT => self.prefix(NOT_PRIORITY, ExprKind::Not),
            FUNCTION | MID | ERL => self.nested(Self::function),
            FN => self.nested(Self::call),
            token if token == b'@' || is_name(token) => self.nested(Self::variable_operand),
            _ => Err(self.no_operand()),
        }
    }

    pub fn literal(&mut self) -> Parse<Expr> {
        let (start, bytes) = (self.at, bytes_of(self.codes_at(self.at)));
        self.at += 1;
        let (kind, ty) = match &bytes[..] {
            [b'"', inner @ .., b'"'] | [b'"', inner @ ..] => {
                (ExprKind::String(inner.to_vec()), Type::String)
            }
            [LINE_NUMBER, ..] => (ExprKind::LineNumber(word(&bytes, 1) as u16), Type::Number),
            _ => (ExprKind::Number(number::stored(&bytes)), Type::Number),
        };
        self.node(start, kind, ty)
    }

    fn prefix(&mut self, priority: u8, kind: fn(Box<Expr>) -> ExprKind) -> Parse<Expr> {
        let start = self.at;
        self.at += 1;
        let operand = self.typed(priority, Type::Number)?;
        self.node(start, kind(operand.into()), Type::Number)
    }

    fn group(&mut self) -> Parse<Expr> {
        let start = self.at;
        self.at += 1;
        let inner = Box::new(self.value()?);
        self.expect(b')')?;
        let ty = inner.ty;
        self.node(start, ExprKind::Group(inner), ty)
    }

    fn function(&mut self) -> Parse<Expr> {
        let start = self.at;
        self.at += 1;
        let keyword = match self.codes_at(start) {
            [_, second] => keywords::function(second.byte),
            codes => keywords::keyword(codes[0].byte),
        };
        let keyword = keyword.ok_or_else(|| self.error_from(start, "there is no such function"))?;
        if !self.state.is_11 && is_later(keyword.token) {
            return Err(self.only_later(start, keyword.spelling));
        }
        let is_bare = matches!(keyword.token, FIRST_BARE_FUNCTION..=LAST_BARE_FUNCTION | ERL);
        let mut arguments = Vec::new();
        if !is_bare || keyword.spelling == "RND" && self.is_at(b'(') {
            self.expect(b'(')?;
            arguments = self.nested(|parser| parser.in_brackets(keyword))?;
            self.expect(b')')?;
        }
        let ty = match keyword.spelling {
            "MAX" | "MIN" => Type::Any,
            spelling if spelling.ends_with('$') => Type::String,
            _ => Type::Number,
        };
        self.node(start, ExprKind::Function(keyword, arguments), ty)
    }

    fn in_brackets(&mut self, function: Keyword) -> Parse<Vec<Expr>> {
        match function.spelling {
            "MAX" | "MIN" => return self.list_of(Self::value),
            "INSTR" => return self.search_arguments(),
            "DEC$" if !self.state.is_11 => self.second_bracket()?,
            _ => {}
        }
        self.function_arguments(signatures::function(function.spelling))
    }

    /// `INSTR` takes two strings, and before them a place if it is given one.
    fn search_arguments(&mut self) -> Parse<Vec<Expr>> {
        let mut arguments = vec![self.value()?];
        let first = arguments[0].ty;
        while match arguments.len() {
            1 => true,
            2 => first == Type::Number || first == Type::Any && self.is_at(b','),
            _ => false,
        } {
            self.expect(b',')?;
            arguments.push(self.string()?);
        }
        Ok(arguments)
    }

    fn call(&mut self) -> Parse<Expr> {
        let start = self.at;
        self.at += 1;
        let name = self.name()?;
        let (arguments, ty) = (self.bracketed_list(Self::value)?, name.ty);
        self.node(start, ExprKind::Call(name.into(), arguments), ty)
    }

    /// A list in brackets, or nothing at all.
    pub fn bracketed_list<T>(&mut self, item: fn(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        if !self.take(b'(') {
            return Ok(Vec::new());
        }
        let items = self.list_of(item)?;
        self.expect(b')').map(|()| items)
    }

    fn variable_operand(&mut self) -> Parse<Expr> {
        let (start, is_address) = (self.at, self.take(b'@'));
        let variable = Box::new(self.variable()?);
        let (ty, kind) = match is_address {
            true => (Type::Number, ExprKind::Address(variable)),
            false => (variable.name.ty, ExprKind::Variable(variable)),
        };
        self.node(start, kind, ty)
    }
}
