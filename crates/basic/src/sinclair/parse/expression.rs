use super::{NAME, NUMBER, Parser, STRING};
use crate::code::bytes_of;
use crate::parser::Parse;
use crate::problem::Problem;
use crate::sinclair::float;
use crate::sinclair::keywords::{self, *};
use crate::syntax::{Expr, ExprKind, Keyword, Number, Operator, Type, Variable};

/// The ROM's priorities for what stands before one operand.
const NOT_PRIORITY: u8 = 4;
const NEGATION_PRIORITY: u8 = 9;
const FUNCTION_PRIORITY: u8 = 16;

/// With the ROM's priority.
fn operator(token: u8) -> Option<(Operator, u8)> {
    Some(match token {
        OR => (Operator::Or, 2),
        AND => (Operator::And, 3),
        b'=' => (Operator::Equal, 5),
        b'<' => (Operator::Less, 5),
        b'>' => (Operator::Greater, 5),
        AT_MOST => (Operator::LessOrEqual, 5),
        AT_LEAST => (Operator::GreaterOrEqual, 5),
        UNEQUAL => (Operator::NotEqual, 5),
        b'+' => (Operator::Add, 6),
        b'-' => (Operator::Subtract, 6),
        b'*' => (Operator::Multiply, 8),
        b'/' => (Operator::Divide, 8),
        b'^' => (Operator::Power, 10),
        _ => return None,
    })
}

/// For a function that needs no brackets: its operand's type and its own.
fn function_types(token: u8) -> Option<(Type, Type)> {
    Some(match token {
        VAL_STRING => (Type::String, Type::String),
        CODE | VAL | LEN => (Type::String, Type::Number),
        SIN..=IN => (Type::Number, Type::Number),
        USR => (Type::Any, Type::Number),
        STR | CHR => (Type::Number, Type::String),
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

    pub fn two_numbers(&mut self) -> Parse<Vec<Expr>> {
        let first = self.number()?;
        self.expect(b',')?;
        Ok(vec![first, self.number()?])
    }

    pub fn typed(&mut self, above: u8, wanted: Type) -> Parse<Expr> {
        let found = self.expression(above);
        match &found {
            Ok(expr) if !expr.ty.suits(wanted) => Err(mismatch(expr, wanted)),
            _ => found,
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
        let takes_strings =
            operator.is_comparison() || matches!(operator, Operator::Add | Operator::And);
        if left.ty == Type::String && !takes_strings {
            return Err(mismatch(&left, Type::Number));
        }
        self.at += 1;
        let wanted = if operator == Operator::And { Type::Number } else { left.ty };
        let right = self.nested(|parser| parser.typed(priority, wanted))?;
        let ty = if operator.is_comparison() { Type::Number } else { left.ty };
        self.node(start, ExprKind::Binary(operator, left.into(), right.into()), ty)
    }

    fn operand(&mut self) -> Parse<Expr> {
        while self.take(b'+') {}
        let start = self.at;
        let operand = match self.peek().unwrap_or_default() {
            b'-' => return self.prefix(NEGATION_PRIORITY, ExprKind::Negate),
            NOT => return self.prefix(NOT_PRIORITY, ExprKind::Not),
            NAME => return self.nested(Self::variable_operand),
            b'(' => self.group(),
            NUMBER | STRING => self.literal(),
            FN => self.nested(Self::call),
            _ => self.nested(Self::function),
        };
        self.sliced(start, operand)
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

    fn sliced(&mut self, start: usize, operand: Parse<Expr>) -> Parse<Expr> {
        let mut operand = operand?;
        while operand.ty == Type::String && self.take(b'(') {
            let slice = self.nested(Self::slice)?;
            operand =
                self.node(start, ExprKind::Slice(operand.into(), slice.into()), Type::String)?;
        }
        Ok(operand)
    }

    pub fn literal(&mut self) -> Parse<Expr> {
        let (start, mut bytes) = (self.at, bytes_of(self.codes_at(self.at)));
        if self.take(NUMBER) {
            let Some(&[NUMBER_MARK, ref bytes @ ..]) = bytes.last_chunk::<6>() else {
                return Err(self.error_from(start, "these digits have no hidden number after them"));
            };
            let number = Number { value: float::value(*bytes), bytes: *bytes };
            return self.node(start, ExprKind::Number(number), Type::Number);
        }
        self.at += 1;
        // The quotes that stay are the third, the fifth and so on.
        let mut quotes = 0;
        bytes.retain(|&byte| {
            quotes += usize::from(byte == STRING);
            byte != STRING || quotes > 1 && quotes % 2 == 1
        });
        if quotes % 2 == 1 {
            let error = self.error_from(start, "this string has no closing quote");
            return Err(Box::new(error.fix(self.span_at(start).after(), "\"")));
        }
        self.node(start, ExprKind::String(bytes), Type::String)
    }

    fn function(&mut self) -> Parse<Expr> {
        let is_function = |keyword: &Keyword| {
            matches!(keyword.token, RND..=ATTR) || function_types(keyword.token).is_some()
        };
        let Some(keyword) = self.peek().and_then(keywords::keyword).filter(is_function) else {
            return Err(self.expected("a number, a string or a variable"));
        };
        let start = self.at;
        self.at += 1;
        let (arguments, ty) = match keyword.token {
            token if let Some((takes, gives)) = function_types(token) => {
                (vec![self.typed(FUNCTION_PRIORITY, takes)?], gives)
            }
            INKEY if self.take(b'#') => {
                (vec![self.typed(FUNCTION_PRIORITY, Type::Number)?], Type::String)
            }
            INKEY => (Vec::new(), Type::String),
            RND | PI => (Vec::new(), Type::Number),
            token => {
                self.expect(b'(')?;
                let place = self.two_numbers()?;
                self.expect(b')')?;
                (place, if token == SCREEN { Type::String } else { Type::Number })
            }
        };
        self.node(start, ExprKind::Function(keyword, arguments), ty)
    }

    fn call(&mut self) -> Parse<Expr> {
        let start = self.at;
        self.at += 1;
        let name = self.letter("a function")?;
        let (arguments, ty) = (self.in_brackets(Self::value)?, name.ty);
        self.node(start, ExprKind::Call(name.into(), arguments), ty)
    }

    /// A list that may be empty.
    pub fn in_brackets<T>(&mut self, item: fn(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        self.expect(b'(')?;
        let items = if self.is_at(b')') { Vec::new() } else { self.list_of(item)? };
        self.expect(b')').map(|()| items)
    }

    /// After a long name or a number array's element, the ROM takes a `(` for an operator that
    /// wants a string, as it has left something else in the register for the priority.
    fn variable_operand(&mut self) -> Parse<Expr> {
        let start = self.at;
        let is_odd = self.state.is_unbalanced && self.token_at(start + 1) == Some(b'(');
        let variable = Box::new(match is_odd && self.codes_at(start).len() > 1 {
            true => Variable::plain(self.name("a variable")?),
            false => self.variable()?,
        });
        if is_odd && self.is_at(b'(') {
            self.stray_bracket()?;
        }
        let ty = variable.name.ty;
        self.node(start, ExprKind::Variable(variable), ty)
    }

    fn stray_bracket(&mut self) -> Parse {
        let message = "the Spectrum's editor lets this `(` through, but it cannot be run";
        let warning = Problem::warning("bracket", self.span_at(self.at), message);
        self.at += 1;
        self.typed(FUNCTION_PRIORITY, Type::String)?;
        self.parsed.problems.push(warning);
        Ok(())
    }
}

fn mismatch(found: &Expr, wanted: Type) -> Box<Problem> {
    Box::new(Problem::syntax(found.span, wanted.mismatch()))
}
