use super::Keyword;
use crate::diagnostic::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    String,
    /// Either, or not known until it runs. No Sinclair expression has this type.
    Any,
}

/// Its shape follows the ROM's priorities.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
    /// The parser bounds this, so that a walk of the tree may recurse.
    pub(crate) height: u16,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(Number),
    /// The machine's codes, with a doubled quote made single. Also an item of the CPC's `DATA`.
    String(Vec<u8>),
    Variable(Box<Variable>),
    /// A part of a string that is not a variable.
    Slice(Box<Expr>, Box<Subscript>),
    /// In brackets.
    Group(Box<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// A built-in one, such as `PI`, `SIN x` or `POINT (x,y)`. `INKEY$#n` has one argument.
    Function(Keyword, Vec<Expr>),
    /// `FN`.
    Call(Box<Name>, Vec<Expr>),
    /// The CPC's `@`.
    Address(Box<Variable>),
    /// What the CPC stores as a line number, as after `GOTO` or `ERL=`.
    LineNumber(u16),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    /// Exactly what is stored, which need not be what the digits say.
    pub value: f64,
    /// The Spectrum's hidden form. On the CPC a real number, or an integer in the first two.
    pub bytes: [u8; 5],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    IntegerDivide,
    Modulo,
    Power,
    And,
    Or,
    Xor,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Debug)]
pub struct Name {
    /// In lower case, without spaces, and with any `$`, `%` or `!`.
    pub text: String,
    pub ty: Type,
    /// It names an array, as apart from a variable of that name. The Spectrum's strings and string
    /// arrays share their names, so for them this is false.
    pub is_array: bool,
    pub span: Span,
}

/// A variable, an element or a slice.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    /// What is in the first brackets; only the last can be a range. Whether `a$(1)` is an element
    /// or a character is known only when the Spectrum runs it.
    pub subscripts: Vec<Subscript>,
    /// What is in each further pair of brackets, after a Sinclair string.
    pub slices: Vec<Subscript>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Subscript {
    Index(Expr),
    /// `a TO b`, where either may be left out; nothing at all is a range with neither.
    Range(Option<Expr>, Option<Expr>),
}

impl Type {
    pub(crate) fn suits(self, wanted: Self) -> bool {
        self == wanted || self == Self::Any || wanted == Self::Any
    }

    /// Says that the other type was found.
    pub(crate) fn mismatch(self) -> &'static str {
        match self {
            Self::String => "expected a string, found a number",
            _ => "expected a number, found a string",
        }
    }
}

impl Operator {
    pub fn is_comparison(self) -> bool {
        use Operator::*;
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }
}

impl Name {
    /// Without its suffix.
    pub fn letters(&self) -> &str {
        self.text.trim_end_matches(['$', '%', '!'])
    }
}

impl Expr {
    pub(crate) fn new(kind: ExprKind, ty: Type, span: Span) -> Self {
        let mut expr = Self { kind, ty, span, height: 0 };
        let mut height = 0;
        expr.for_each_child(&mut |child| height = height.max(child.height));
        expr.height = height + 1;
        expr
    }

    /// A variable or a function with nothing but its name.
    pub(crate) fn named(name: Name, is_function: bool) -> Self {
        let (ty, span) = (name.ty, name.span);
        let kind = match is_function {
            true => ExprKind::Call(name.into(), Vec::new()),
            false => ExprKind::Variable(Variable::plain(name).into()),
        };
        Self::new(kind, ty, span)
    }

    pub(crate) fn variable(&self) -> Option<&Variable> {
        match &self.kind {
            ExprKind::Variable(variable) | ExprKind::Address(variable) => Some(variable),
            _ => None,
        }
    }

    /// From left to right.
    pub fn for_each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::String(_) | ExprKind::LineNumber(_) => {}
            ExprKind::Variable(variable) | ExprKind::Address(variable) => {
                variable.expressions().for_each(visit);
            }
            ExprKind::Slice(string, slice) => {
                visit(string);
                slice.expressions().for_each(visit);
            }
            ExprKind::Group(inner) | ExprKind::Negate(inner) | ExprKind::Not(inner) => visit(inner),
            ExprKind::Binary(_, left, right) => {
                visit(left);
                visit(right);
            }
            ExprKind::Function(_, arguments) | ExprKind::Call(_, arguments) => {
                arguments.iter().for_each(visit);
            }
        }
    }

    /// Itself, and then all that is inside it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.for_each_child(&mut |child| child.walk(visit));
    }
}

impl Variable {
    pub(crate) fn plain(name: Name) -> Self {
        Self { span: name.span, name, subscripts: Vec::new(), slices: Vec::new() }
    }

    /// Those in its brackets.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.subscripts.iter().chain(&self.slices).flat_map(Subscript::expressions)
    }
}

impl Subscript {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let both = match self {
            Self::Index(index) => [Some(index), None],
            Self::Range(from, to) => [from.as_ref(), to.as_ref()],
        };
        both.into_iter().flatten()
    }
}
