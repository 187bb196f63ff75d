//! Which statement may follow which.

use crate::diagnostic::Span;
use crate::survey::Survey;
use crate::syntax::{ExprKind, Item, LineRef, LineUse, Statement, StatementKind, Target};
use std::collections::BTreeMap;

/// The statements in their order. The index past the last stands for the program's end.
pub struct Graph<'a> {
    pub survey: &'a Survey<'a>,
    pub nodes: Vec<Node<'a>>,
    /// Each line's first node, and then the end.
    line_starts: Vec<usize>,
    /// The first node of each subroutine, with the first call to it.
    pub subroutines: BTreeMap<usize, Span>,
}

pub struct Node<'a> {
    pub statement: &'a Statement,
    /// The index of its line.
    pub line: usize,
    /// Where a false `IF` goes on, or a loop that is not entered.
    pub skip: Option<usize>,
}

impl<'a> Graph<'a> {
    pub fn new(survey: &'a Survey) -> Self {
        let (mut nodes, mut line_starts) = (Vec::<Node>::new(), Vec::new());
        let (mut fors, mut whiles) = (Vec::new(), Vec::new());
        for (index, line) in survey.lines().iter().enumerate() {
            line_starts.push(nodes.len());
            let (next_line, mut ifs) = (nodes.len() + line.statements.len(), Vec::new());
            for statement in &line.statements {
                let (here, mut skip) = (nodes.len(), None);
                let mut close = |opened: Option<usize>| {
                    opened.into_iter().for_each(|it| nodes[it].skip = Some(here + 1));
                };
                match &statement.kind {
                    _ if statement.spelling() == "IF" => {
                        ifs.push(here);
                        skip = Some(next_line);
                    }
                    StatementKind::Else => close(ifs.pop()),
                    StatementKind::While(_) => whiles.push(here),
                    StatementKind::Wend => close(whiles.pop()),
                    StatementKind::For { variable, .. } => fors.push((here, survey.key(variable))),
                    StatementKind::Next(names) if names.is_empty() => {
                        close(fors.pop().map(|it| it.0));
                    }
                    StatementKind::Next(names) => {
                        for key in names.iter().map(|name| survey.key(name)) {
                            fors.extract_if(.., |it| it.1 == key).for_each(|it| close(Some(it.0)));
                        }
                    }
                    _ => {}
                }
                nodes.push(Node { statement, line: index, skip });
            }
        }
        line_starts.push(nodes.len());
        let calls = survey.references.iter().rev().filter_map(|it| match it.target {
            Target::Line(LineUse::Call, Some(line)) if survey.has_line(line) => {
                Some((line_starts[survey.landing(line)], it.span))
            }
            _ => None,
        });
        let subroutines = calls.filter(|call| call.0 < nodes.len()).collect();
        Self { survey, nodes, line_starts, subroutines }
    }

    pub fn start(&self) -> usize {
        self.survey.start.map_or(0, |line| self.landing(line))
    }

    pub fn line_start(&self, line: usize) -> usize {
        self.line_starts[line]
    }

    /// Where a jump to this line number goes on.
    pub fn landing(&self, number: u16) -> usize {
        self.line_starts[self.survey.landing(number)]
    }

    /// What follows a node that makes no jump.
    pub fn next(&self, node: usize) -> Option<usize> {
        match self.nodes[node].statement.kind {
            StatementKind::GoTo(_) | StatementKind::Return | StatementKind::Exit(_) => None,
            StatementKind::Else => Some(self.line_starts[self.nodes[node].line + 1]),
            _ => Some(node + 1),
        }
    }

    /// The lines that a node may pass control to.
    pub fn jumps(&self, node: usize) -> Vec<&'a LineRef> {
        let statement = self.nodes[node].statement;
        let mut lines: Vec<&LineRef> = match &statement.kind {
            StatementKind::GoTo(line) | StatementKind::GoSub(line) => vec![line],
            StatementKind::On(_, lines) => lines.iter().collect(),
            _ => Vec::new(),
        };
        lines.extend(statement.items().iter().filter_map(|item| match item {
            Item::Line(line) if line.usage != LineUse::Mention => Some(line),
            _ => None,
        }));
        lines
    }

    /// Which nodes can run; `None` if a computed jump may lead to any.
    pub fn reached(&self) -> Option<Vec<bool>> {
        let mut reached = vec![false; self.nodes.len()];
        let entries = self.survey.entries.iter().map(|&(line, _)| self.landing(line));
        let mut pending: Vec<usize> = entries.chain([0]).collect();
        while let Some(node) = pending.pop() {
            if reached.get_mut(node).is_none_or(|reached| std::mem::replace(reached, true)) {
                continue;
            }
            pending.extend(self.next(node).into_iter().chain(self.nodes[node].skip));
            for line in self.jumps(node) {
                pending.push(self.landing(line.number?));
            }
            // Any number in a statement that has an error may have been meant for a jump.
            if let StatementKind::Error(parts) = &self.nodes[node].statement.kind {
                pending.extend(parts.iter().filter_map(|part| match part.kind {
                    ExprKind::Number(number) => Some(self.landing(number.value as u16)),
                    ExprKind::LineNumber(line) => Some(self.landing(line)),
                    _ => None,
                }));
            }
        }
        Some(reached)
    }
}
