use super::Parser;
use crate::locomotive::keywords::{self, *};
use crate::locomotive::token::*;
use crate::parser::Parse;
use crate::problem::Problem;
use crate::syntax::{ExprKind, Item, LineRef, LineUse, Name, StatementKind, Variable};

impl Parser<'_> {
    pub fn statement(&mut self) -> Parse<StatementKind> {
        let (start, command) = (self.at, self.peek().unwrap_or_default());
        if command == LINE_NUMBER && matches!(self.previous(), Some(THEN | ELSE)) {
            let line = self.line_number(LineUse::Jump)?;
            return self.expect_end(GOTO).map(|()| StatementKind::GoTo(line));
        }
        self.at += usize::from(!is_name(command));
        let kind = match command {
            IF => return self.condition(),
            ELSE => return Ok(self.otherwise()),
            _ if is_name(command) => self.assignment(),
            _ => self.after_keyword(command),
        };
        kind.and_then(|kind| self.expect_end(command).map(|()| kind))
            .map_err(|error| self.explain(start, *error))
    }

    fn expect_end(&mut self, command: u8) -> Parse {
        if self.is_at_statement_end() {
            return Ok(());
        }
        let error = self.expected("the end of the statement");
        if self.state.is_11 || !matches!(command, GOTO | GOSUB) {
            return Err(error);
        }
        // BASIC 1.0 never looks past a jump's line number.
        let mut warning = Problem::warning("ignored", error.span(), "the CPC ignores this");
        (warning.diagnostic.help, warning.fix) = (error.diagnostic.help, error.fix);
        warning.add_to(&mut self.parsed.problems);
        self.skip_statement();
        Ok(())
    }

    fn condition(&mut self) -> Parse<StatementKind> {
        self.state.open_ifs += 1;
        let condition = self.number()?;
        if !self.is_at(GOTO) {
            self.expect(THEN).map_err(|error| self.no_then(*error))?;
        }
        Ok(StatementKind::If(condition))
    }

    fn otherwise(&mut self) -> StatementKind {
        if self.state.open_ifs > 0 {
            self.state.open_ifs -= 1;
            return StatementKind::Else;
        }
        let message = "this `ELSE` has no `IF`, so the rest of the line never runs";
        self.parsed.problems.push(Problem::warning("ignored", self.span_at(self.at - 1), message));
        self.skip_line();
        StatementKind::Else
    }

    fn after_keyword(&mut self, command: u8) -> Parse<StatementKind> {
        use StatementKind::*;
        Ok(match command {
            REM | APOSTROPHE => Remark,
            LET => self.assignment()?,
            FOR => self.for_loop()?,
            NEXT => Next(self.optional(|it| it.list_of(Self::name))?.unwrap_or_default()),
            WHILE => While(self.number()?),
            WEND => Wend,
            GOTO => GoTo(self.line_number(LineUse::Jump)?),
            GOSUB => GoSub(self.line_number(LineUse::Call)?),
            ON => self.on()?,
            RETURN => Return,
            RESTORE => Restore(self.optional(|it| it.line_number(LineUse::Restore))?),
            READ => Read(self.list_of(Self::variable)?),
            DATA => self.data(),
            DIM => Dim(self.list_of(Self::dimension)?),
            DEF => self.definition()?,
            DEFINT | DEFREAL | DEFSTR => self.initials(command)?,
            END | STOP | NEW => Exit(Vec::new()),
            RUN => Exit(Vec::from_iter(self.optional(Self::run)?)),
            RESUME => Exit(Vec::from_iter(self.optional(Self::resume)?)),
            CHAIN => Exit(self.chain()?),
            _ => Command(self.items(command)?),
        })
    }

    fn assignment(&mut self) -> Parse<StatementKind> {
        let target = self.variable()?;
        self.expect(EQUAL)?;
        let value = self.typed(0, target.name.ty)?;
        Ok(StatementKind::Let(target, value))
    }

    fn on(&mut self) -> Parse<StatementKind> {
        if let Some(error) = self.clause(ERROR) {
            self.expect(GOTO)?;
            let handler = Item::Line(self.line_number(LineUse::Entry)?);
            return Ok(StatementKind::Command(vec![error, handler]));
        }
        let selector = self.number()?;
        let usage = match self.take_any(&[GOTO, GOSUB]) {
            Some(GOTO) => LineUse::Jump,
            Some(_) => LineUse::Call,
            None => return Err(self.expected("`GOTO` or `GOSUB`")),
        };
        Ok(StatementKind::On(selector, self.list_of(|parser| parser.line_number(usage))?))
    }

    fn for_loop(&mut self) -> Parse<StatementKind> {
        let variable = self.name()?;
        self.expect(EQUAL)?;
        let from = self.number()?;
        self.expect(TO)?;
        let to = self.number()?;
        let step = self.after(STEP, Self::number)?.map(Box::new);
        Ok(StatementKind::For { variable, from, to, step })
    }

    fn dimension(&mut self) -> Parse<Variable> {
        let array = self.variable()?;
        if array.subscripts.is_empty() {
            self.expect(b'(')?;
        }
        Ok(array)
    }

    pub fn array(&mut self) -> Parse<Item> {
        Ok(Item::Array(Name { is_array: true, ..self.name()? }))
    }

    fn definition(&mut self) -> Parse<StatementKind> {
        self.expect(FN)?;
        let name = self.name()?;
        let parameters = self.bracketed_list(Self::name)?;
        self.expect(EQUAL)?;
        let body = self.typed(0, name.ty)?;
        Ok(StatementKind::DefFn { name, parameters, body })
    }

    fn run(&mut self) -> Parse<Item> {
        match self.peek() {
            Some(LINE_NUMBER | b'0') => self.line_number(LineUse::Entry).map(Item::Line),
            _ => self.string().map(Item::Value),
        }
    }

    fn resume(&mut self) -> Parse<Item> {
        if let Some(next) = self.clause(NEXT) {
            return Ok(next);
        } else if self.is_at(LINE_NUMBER) && self.is_followed_by_space(self.at) && !self.state.is_11
        {
            return Err(
                self.error_from(self.at, "the CPC takes no space after the line of `RESUME`")
            );
        }
        self.line_number(LineUse::Entry).map(Item::Line)
    }

    /// This keyword with no arguments, if it comes next.
    pub fn clause(&mut self, token: u8) -> Option<Item> {
        Some(Item::Clause(keywords::keyword(self.take_any(&[token])?)?, Vec::new()))
    }

    pub fn line_number(&mut self, usage: LineUse) -> Parse<LineRef> {
        let expr = self.is_at(LINE_NUMBER).then(|| self.literal()).transpose()?;
        match expr {
            Some(expr) if let ExprKind::LineNumber(number) = expr.kind => {
                Ok(LineRef { usage, number: Some(number), span: expr.span, expr })
            }
            _ => Err(self.no_line_number()),
        }
    }
}
