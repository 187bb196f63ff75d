use super::Parser;
use crate::code::span_of;
use crate::parser::Parse;
use crate::sinclair::keywords::*;
use crate::syntax::{Expr, ExprKind, Item, LineRef, LineUse, Name, StatementKind, Type, Variable};

impl Parser<'_> {
    pub fn statement(&mut self) -> Parse<StatementKind> {
        let command = match self.peek() {
            None | Some(b':') => return Ok(StatementKind::Empty),
            Some(command @ (SPECTRUM | PLAY)) if self.state.is_128 => command,
            Some(command) if is_command(command) => command,
            Some(_) => return Err(self.no_command()),
        };
        self.at += 1;
        if command == IF {
            return self.condition();
        }
        let kind = self.after_keyword(command)?;
        if self.is_at_statement_end() { Ok(kind) } else { Err(self.left_over()) }
    }

    fn after_keyword(&mut self, command: u8) -> Parse<StatementKind> {
        use StatementKind::*;
        Ok(match command {
            REM => Remark,
            LET => self.assignment()?,
            FOR => self.for_loop()?,
            NEXT => Next(vec![self.loop_variable()?]),
            GO_TO => GoTo(self.line_number(LineUse::Jump)?),
            GO_SUB => GoSub(self.line_number(LineUse::Call)?),
            RETURN => Return,
            RESTORE => Restore(self.optional(|it| it.line_number(LineUse::Restore))?),
            READ => Read(self.list_of(Self::variable)?),
            DATA => Data(self.list_of(Self::value)?),
            DIM => self.dimension()?,
            DEF_FN => self.definition()?,
            STOP | NEW | CONTINUE => Exit(Vec::new()),
            RUN => {
                let line = self.optional(|it| it.line_number(LineUse::Entry))?;
                Exit(line.map(Item::Line).into_iter().collect())
            }
            _ => Command(self.items(command)?),
        })
    }

    fn condition(&mut self) -> Parse<StatementKind> {
        let condition = self.number()?;
        self.expect(THEN).map_err(|error| self.no_then(error))?;
        Ok(StatementKind::If(condition))
    }

    fn assignment(&mut self) -> Parse<StatementKind> {
        let target = self.variable()?;
        self.expect(b'=')?;
        let value = self.typed(0, target.name.ty)?;
        Ok(StatementKind::Let(target, value))
    }

    fn loop_variable(&mut self) -> Parse<Name> {
        let start = self.at;
        let name = self.letter("a `FOR` variable")?;
        match name.ty {
            Type::String => Err(self.error_from(start, "a `FOR` variable must be a number")),
            _ => Ok(name),
        }
    }

    fn for_loop(&mut self) -> Parse<StatementKind> {
        let variable = self.loop_variable()?;
        self.expect(b'=')?;
        let from = self.number()?;
        self.expect(TO)?;
        let to = self.number()?;
        let step = self.after(STEP, Self::number)?.map(Box::new);
        Ok(StatementKind::For { variable, from, to, step })
    }

    fn dimension(&mut self) -> Parse<StatementKind> {
        let mut array = Variable::plain(self.array()?);
        self.subscripts(&mut array, false)?;
        Ok(StatementKind::Dim(vec![array]))
    }

    fn definition(&mut self) -> Parse<StatementKind> {
        let name = self.letter("a function")?;
        let parameters = self.in_brackets(|parser| parser.letter("a parameter"))?;
        self.expect(b'=')?;
        let body = self.typed(0, name.ty)?;
        Ok(StatementKind::DefFn { name, parameters, body })
    }

    /// A lone number is a constant, and so is the `VAL "100"` that saves three bytes.
    pub fn line_number(&mut self, usage: LineUse) -> Parse<LineRef> {
        let expr = self.number()?;
        let constant = match &expr.kind {
            ExprKind::Number(number) => Some((number.value, expr.span)),
            ExprKind::Function(keyword, operands)
                if let (VAL, [Expr { kind: ExprKind::String(_), .. }]) =
                    (keyword.token, &operands[..]) =>
            {
                let string = self.codes_at(self.at - 1);
                expr.constant().map(|value| (value, span_of(&string[1..string.len() - 1])))
            }
            _ => None,
        };
        let constant = constant.filter(|(value, _)| (0.0..65535.5).contains(value));
        let (number, span) = constant.map(|(value, span)| (value.round() as u16, span)).unzip();
        Ok(LineRef { usage, number, span: span.unwrap_or(expr.span), expr })
    }
}
