//! What a statement names: lines, variables and functions.

use super::{Expr, ExprKind, Item, LineRef, LineUse, Name, Statement, StatementKind, Variable};
use crate::diagnostic::Span;

#[derive(Clone, Copy, Debug)]
pub struct Reference<'a> {
    pub target: Target<'a>,
    pub access: Access,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Target<'a> {
    /// With no number if that is computed.
    Line(LineUse, Option<u16>),
    Variable(&'a Name),
    /// With the number of its arguments.
    Function(&'a Name, usize),
    /// One of the `DEF FN` that it is in.
    Parameter(&'a Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    /// It is assigned, dimensioned or defined.
    Write,
    /// An element or a slice is assigned.
    WritePart,
    /// The statement could not be parsed.
    Unknown,
}

/// One thing that a statement is directly made of.
#[derive(Clone, Copy)]
enum Part<'a> {
    Expr(&'a Expr),
    Name(&'a Name, Access),
    Line(&'a LineRef),
}

impl Statement {
    /// Every expression in it, the inner ones too.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.parts(&mut |part| match part {
            Part::Expr(expr) | Part::Line(LineRef { expr, .. }) => expr.walk(visit),
            Part::Name(..) => {}
        });
    }

    /// The variables, elements and slices that it reads or assigns, as written.
    pub fn variables(&self) -> Vec<Variable> {
        let counters = match &self.kind {
            StatementKind::For { variable, .. } => std::slice::from_ref(variable),
            StatementKind::Next(names) => names,
            _ => &[],
        };
        let mut found: Vec<_> = counters.iter().cloned().map(Variable::plain).collect();
        if !matches!(self.kind, StatementKind::Dim(_)) {
            self.for_each_variable(&mut |variable| found.push(variable.clone()));
        } else {
            self.walk(&mut |expr| found.extend(expr.variable().cloned()));
        }
        found
    }

    /// Those that may have subscripts: all but the counters of loops.
    pub(crate) fn for_each_variable<'a>(&'a self, visit: &mut dyn FnMut(&'a Variable)) {
        match &self.kind {
            StatementKind::Let(target, _) => visit(target),
            StatementKind::Read(all) | StatementKind::Dim(all) => all.iter().for_each(&mut *visit),
            _ => {}
        }
        for item in self.items() {
            if let Item::Target(target) = item {
                visit(target);
            }
        }
        self.walk(&mut |expr| expr.variable().into_iter().for_each(&mut *visit));
    }

    /// In the order of the text.
    pub fn references(&self) -> Vec<Reference<'_>> {
        let mut found = Vec::new();
        let mut parameters: &[Name] = &[];
        if let StatementKind::DefFn { name, parameters: own, .. } = &self.kind {
            parameters = own;
            let defined = |target, span| Reference { target, access: Access::Write, span };
            found.push(defined(Target::Function(name, own.len()), name.span));
            found.extend(own.iter().map(|it| defined(Target::Parameter(it), it.span)));
        }
        self.parts(&mut |part| match part {
            Part::Name(name, access) => {
                found.push(Reference { target: Target::Variable(name), access, span: name.span });
            }
            Part::Line(line) => {
                let target = Target::Line(line.usage, line.number);
                found.push(Reference { target, access: Access::Read, span: line.span });
                if line.number.is_none() {
                    line.expr.walk(&mut |expr| found.extend(reference(expr, &[])));
                }
            }
            Part::Expr(expr) => expr.walk(&mut |expr| found.extend(reference(expr, parameters))),
        });
        if self.is_error() {
            found.iter_mut().for_each(|it| it.access = Access::Unknown);
        }
        found
    }

    fn parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        use StatementKind::*;
        match &self.kind {
            Empty | Remark | Else | Wend | Return | Restore(None) | DefType(..) => {}
            Let(target, value) => {
                assigned(target, visit);
                visit(Part::Expr(value));
            }
            If(expr) | While(expr) | DefFn { body: expr, .. } => visit(Part::Expr(expr)),
            For { variable, from, to, step } => {
                visit(Part::Name(variable, Access::Write));
                [from, to].into_iter().chain(step.as_deref()).map(Part::Expr).for_each(visit);
            }
            Next(names) => names.iter().for_each(|name| visit(Part::Name(name, Access::Read))),
            GoTo(line) | GoSub(line) | Restore(Some(line)) => visit(Part::Line(line)),
            On(selector, lines) => {
                visit(Part::Expr(selector));
                lines.iter().map(Part::Line).for_each(visit);
            }
            Read(targets) => targets.iter().for_each(|target| assigned(target, visit)),
            Data(values) | Error(values) => values.iter().map(Part::Expr).for_each(visit),
            Dim(arrays) => {
                for array in arrays {
                    visit(Part::Name(&array.name, Access::Write));
                    array.expressions().map(Part::Expr).for_each(&mut *visit);
                }
            }
            Exit(items) | Command(items) => {
                let access = if self.spelling() == "LOAD" { Access::Write } else { Access::Read };
                items.iter().for_each(|item| item_parts(item, access, visit));
            }
        }
    }
}

fn assigned<'a>(target: &'a Variable, visit: &mut dyn FnMut(Part<'a>)) {
    let access = if target.subscripts.is_empty() { Access::Write } else { Access::WritePart };
    visit(Part::Name(&target.name, access));
    target.expressions().map(Part::Expr).for_each(visit);
}

fn item_parts<'a>(item: &'a Item, array_access: Access, visit: &mut dyn FnMut(Part<'a>)) {
    match item {
        Item::Omitted | Item::Separator(_) | Item::RamDisc | Item::FileType(_) => {}
        Item::Value(expr) | Item::Stream(expr) => visit(Part::Expr(expr)),
        Item::Clause(_, arguments) => arguments.iter().map(Part::Expr).for_each(visit),
        Item::Target(target) => assigned(target, visit),
        Item::Array(name) => visit(Part::Name(name, array_access)),
        Item::Line(line) => visit(Part::Line(line)),
        Item::Group(items) => items.iter().for_each(|item| item_parts(item, array_access, visit)),
    }
}

/// What the expression itself names, apart from those inside it.
fn reference<'a>(expr: &'a Expr, parameters: &[Name]) -> Option<Reference<'a>> {
    let named = |name: &'a Name| {
        let is_parameter = !name.is_array && parameters.iter().any(|it| it.text == name.text);
        if is_parameter { Target::Parameter(name) } else { Target::Variable(name) }
    };
    let (target, access, span) = match &expr.kind {
        ExprKind::Variable(it) => (named(&it.name), Access::Read, it.name.span),
        // Whatever is handed a variable's address may write to it.
        ExprKind::Address(it) => (named(&it.name), Access::Write, it.name.span),
        ExprKind::Call(name, arguments) => {
            (Target::Function(name, arguments.len()), Access::Read, expr.span)
        }
        ExprKind::LineNumber(line) => {
            (Target::Line(LineUse::Mention, Some(*line)), Access::Read, expr.span)
        }
        _ => return None,
    };
    Some(Reference { target, access, span })
}
