//! What both parsers need: a place among a stored line's pieces, and errors that point there.

use crate::code::{Code, bytes_of, span_of};
use crate::diagnostic::Span;
use crate::piece::Piece;
use crate::problem::{MAX_IN_A_LINE, Problem, as_number};
use crate::syntax::{Expr, ExprKind, Keyword, Statement, StatementKind, Type};

/// Deeper than the machines' editors allow, and shallow enough for a small stack.
const MAX_DEPTH: usize = 400;
/// A row of operators takes no stack to parse, but does to walk.
const MAX_HEIGHT: u16 = 1000;
/// A stored line's length is 16 bits.
const MAX_LINE_BYTES: usize = 0xFFFF;

/// Boxed, so that the recursion's frames stay small.
pub(crate) type Parse<T = ()> = Result<T, Box<Problem>>;

/// One line.
#[derive(Debug, Default)]
pub(crate) struct Parsed {
    pub statements: Vec<Statement>,
    pub problems: Vec<Problem>,
}

/// Each dialect adds its grammar, and the `State` that that needs.
pub(crate) struct Parser<'a, State> {
    codes: &'a [Code],
    pieces: Vec<Piece>,
    /// The token that ends a statement.
    colon: u8,
    /// A piece's bytes as a listing writes them.
    list: fn(&[u8]) -> String,
    pub at: usize,
    depth: usize,
    pub parsed: Parsed,
    pub state: State,
}

impl<'a, State> Parser<'a, State> {
    pub fn new(
        codes: &'a [Code],
        pieces: Vec<Piece>,
        colon: u8,
        list: fn(&[u8]) -> String,
        state: State,
    ) -> Self {
        Self { codes, pieces, colon, list, at: 0, depth: 0, parsed: Parsed::default(), state }
    }

    pub fn token_at(&self, index: usize) -> Option<u8> {
        self.pieces.get(index).map(|piece| piece.token)
    }

    pub fn peek(&self) -> Option<u8> {
        self.token_at(self.at)
    }

    pub fn previous(&self) -> Option<u8> {
        self.token_at(self.at.checked_sub(1)?)
    }

    pub fn is_at(&self, token: u8) -> bool {
        self.peek() == Some(token)
    }

    pub fn is_at_statement_end(&self) -> bool {
        self.peek().is_none_or(|token| token == self.colon)
    }

    pub fn take(&mut self, token: u8) -> bool {
        self.take_any(&[token]).is_some()
    }

    pub fn take_any(&mut self, tokens: &[u8]) -> Option<u8> {
        let found = self.peek().filter(|token| tokens.contains(token));
        self.at += usize::from(found.is_some());
        found
    }

    pub fn expect(&mut self, token: u8) -> Parse {
        if self.take(token) {
            return Ok(());
        }
        let wanted = (self.list)(&[token]);
        let error = self.expected(&format!("`{}`", wanted.trim()));
        Err(Box::new(error.suggest(&self.text_at(self.at), [wanted.trim()])))
    }

    /// One or more, with commas between them.
    pub fn list_of<T>(&mut self, item: impl Fn(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.take(b',') {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// What `item` reads, if `token` comes first.
    pub fn after<T>(
        &mut self,
        token: u8,
        item: impl FnOnce(&mut Self) -> Parse<T>,
    ) -> Parse<Option<T>> {
        self.take(token).then(|| item(self)).transpose()
    }

    /// What `item` reads, unless the statement ends here.
    pub fn optional<T>(&mut self, item: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<Option<T>> {
        (!self.is_at_statement_end()).then(|| item(self)).transpose()
    }

    pub fn skip_statement(&mut self) {
        while !self.is_at_statement_end() {
            self.at += 1;
        }
    }

    pub fn skip_line(&mut self) {
        self.at = self.pieces.len();
    }

    pub fn codes_at(&self, index: usize) -> &'a [Code] {
        self.pieces.get(index).map_or(&[], |piece| &self.codes[piece.range.clone()])
    }

    pub fn is_followed_by_space(&self, index: usize) -> bool {
        let next = self.pieces.get(index).and_then(|piece| self.codes.get(piece.range.end));
        next.is_some_and(|code| code.byte == b' ')
    }

    pub fn text_at(&self, index: usize) -> String {
        (self.list)(&bytes_of(self.codes_at(index))).trim().to_owned()
    }

    /// Of the piece at `index`, or just past the last piece.
    pub fn span_at(&self, index: usize) -> Span {
        match self.codes_at(index) {
            [] => span_of(self.codes_at(self.pieces.len().saturating_sub(1))).after(),
            codes => span_of(codes),
        }
    }

    /// Of all the pieces from `start` up to here.
    pub fn span_from(&self, start: usize) -> Span {
        self.span_at(start).to(self.span_at(self.at.saturating_sub(1).max(start)))
    }

    pub fn error_from(&self, start: usize, message: impl Into<String>) -> Box<Problem> {
        Box::new(Problem::syntax(self.span_from(start), message))
    }

    pub fn expected(&self, what: &str) -> Box<Problem> {
        let found = match self.peek() {
            None => "the end of the line".into(),
            Some(b'"') => "a string".into(),
            Some(_) => format!("`{:.30}`", self.text_at(self.at)),
        };
        let error = self.error_from(self.at, format!("expected {what}, found {found}"));
        match self.misread_number() {
            Some(number) => {
                let span = self.span_at(self.at - 1).to(error.span());
                Box::new(error.misread(span, &number))
            }
            None => error,
        }
    }

    /// What was meant by `1O0`, which is a number and then a name.
    fn misread_number(&self) -> Option<String> {
        let before = self.at.checked_sub(1)?;
        let touches = self.span_at(before).after() == self.span_at(self.at).before();
        as_number(&(self.text_at(before) + &self.text_at(self.at))).filter(|_| touches)
    }

    /// The expression that the pieces from `start` up to here make.
    pub fn node(&self, start: usize, kind: ExprKind, ty: Type) -> Parse<Expr> {
        let expr = Expr::new(kind, ty, self.span_from(start));
        if expr.height > MAX_HEIGHT {
            return Err(self.too_complex(start, &format!("has over {MAX_HEIGHT} operators")));
        }
        Ok(expr)
    }

    /// The limit is the tree's and not the machine's, so a line that can be stored still is.
    #[cold]
    fn too_complex(&self, start: usize, what: &str) -> Box<Problem> {
        if self.codes.len() > MAX_LINE_BYTES {
            return self.error_from(start, format!("this {what}"));
        }
        let message = format!("this {what}, so the statement is stored unchecked");
        Box::new(Problem::warning("unchecked", self.span_from(start), message))
    }

    /// Keeps the statement that the pieces from `start` up to here make.
    pub fn push(&mut self, start: usize, keyword: Option<Keyword>, kind: StatementKind) {
        let first = self.pieces.get(start).map_or(self.codes.len(), |piece| piece.range.start);
        let (span, end) = match self.at > start {
            true => (self.span_from(start), self.pieces[self.at - 1].range.end),
            false => (self.span_at(start).before(), first),
        };
        self.parsed.statements.push(Statement { kind, keyword, span, bytes: first..end });
    }

    /// Keeps an error, and passes over the statement that began at `start`, or its part up to
    /// `then`. `salvage` gives what each of its pieces is by itself.
    pub fn recover(
        &mut self,
        start: usize,
        error: Problem,
        then: u8,
        salvage: impl Fn(&mut Self) -> Option<Expr>,
    ) -> StatementKind {
        self.parsed.problems.push(error);
        let is_hopeless = self.parsed.problems.len() >= MAX_IN_A_LINE;
        let mut parts = Vec::new();
        (self.at, self.depth) = (start, 0);
        while let Some(token) = self.peek().filter(|&token| is_hopeless || token != self.colon) {
            let piece = self.at;
            parts.extend(salvage(self));
            self.at = self.at.max(piece + 1);
            if token == then && !is_hopeless {
                break;
            }
        }
        StatementKind::Error(parts)
    }

    /// Reads one level further in.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.too_complex(self.at, "is nested too deeply"));
        }
        self.depth += 1;
        let outcome = read(self);
        self.depth -= 1;
        outcome
    }
}
