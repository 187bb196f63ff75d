//! The statements that read and write files.

use typein_basic::tree::{Expr, ExprKind, Item, Statement, Tree};
use typein_basic::{Dialect, Span};

const SCREEN_ADDRESS: u16 = 0x4000;

/// On the CPC, `Code` is whatever `LOAD` finds, and `Program` is what anything else opens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Program,
    Code,
    Numbers,
    Strings,
}

#[derive(Clone, Copy)]
pub enum Address {
    /// The one in the file's header.
    Own,
    Given(u16),
    Computed,
}

pub struct Load {
    /// Among the program's statements.
    pub index: usize,
    pub span: Span,
    /// `None` if it is computed.
    pub name: Option<Vec<u8>>,
    pub wanted: Wanted,
    pub address: Address,
}

pub fn all(tree: &Tree, dialect: Dialect) -> Vec<Load> {
    let each = tree.statements().enumerate();
    each.filter_map(|(index, statement)| load(index, statement, dialect)).collect()
}

fn load(index: usize, statement: &Statement, dialect: Dialect) -> Option<Load> {
    let items = statement.items();
    let is_load = match statement.spelling() {
        "LOAD" | "MERGE" => !matches!(items.first(), Some(Item::RamDisc)),
        "RUN" | "CHAIN" | "OPENIN" => dialect == Dialect::Locomotive,
        _ => false,
    };
    let name = values(statement).next().filter(|_| is_load)?;
    let given = |expr: Option<&Expr>| {
        expr.map_or(Address::Own, |it| address(it).map_or(Address::Computed, Address::Given))
    };
    let (wanted, address) = match items.last()? {
        _ if dialect == Dialect::Locomotive && statement.spelling() == "LOAD" => {
            (Wanted::Code, given(values(statement).nth(1)))
        }
        Item::Clause(keyword, arguments) if keyword.spelling == "CODE" => {
            (Wanted::Code, given(arguments.first()))
        }
        Item::Clause(keyword, _) if keyword.spelling == "SCREEN$" => {
            (Wanted::Code, Address::Given(SCREEN_ADDRESS))
        }
        Item::Array(array) if array.text.ends_with('$') => (Wanted::Strings, Address::Computed),
        Item::Array(_) => (Wanted::Numbers, Address::Computed),
        _ => (Wanted::Program, Address::Computed),
    };
    let name = literal(name).map(|name| match dialect {
        Dialect::Locomotive => unmarked(name),
        Dialect::Sinclair => name.to_vec(),
    });
    Some(Load { index, span: statement.span, name, wanted, address })
}

/// What the program may itself put on a tape. `None` is a name that is computed.
pub fn saved_names(tree: &Tree) -> Vec<(Option<Vec<u8>>, Span)> {
    let saves = tree.statements().filter(|it| matches!(it.spelling(), "SAVE" | "OPENOUT"));
    saves
        .filter_map(|it| values(it).next())
        .map(|name| (literal(name).map(unmarked), name.span))
        .collect()
}

pub fn values(statement: &Statement) -> impl Iterator<Item = &Expr> {
    statement.items().iter().filter_map(|item| match item {
        Item::Value(expr) => Some(expr),
        _ => None,
    })
}

/// The CPC writes the upper half of memory as negative numbers too.
pub fn address(expr: &Expr) -> Option<u16> {
    expr.constant().filter(|it| (-32768.0..65536.0).contains(it)).map(|it| it.round() as i32 as u16)
}

fn literal(expr: &Expr) -> Option<&[u8]> {
    match &expr.kind {
        ExprKind::String(codes) => Some(codes),
        _ => None,
    }
}

/// Without the `!` that silences the CPC's messages.
fn unmarked(name: &[u8]) -> Vec<u8> {
    name.strip_prefix(b"!").unwrap_or(name).to_vec()
}
