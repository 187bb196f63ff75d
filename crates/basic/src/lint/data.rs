//! A `READ` that finds no `DATA`.
//!
//! The program is followed from its start, and from each `RESTORE`, for as long as its way does
//! not depend on anything unknown.

use super::graph::Graph;
use super::stops_with;
use crate::language::Rules;
use crate::problem::Problem;
use crate::syntax::{
    Access, Expr, ExprKind, LineRef, LineUse, Name, StatementKind, Target, Variable,
};
use std::borrow::Cow;
use std::collections::HashMap;

/// How many statements are followed in all.
const MAX_STEPS: usize = 60_000;

/// One way through the program.
struct Run<'a> {
    graph: &'a Graph<'a>,
    /// Each item of `DATA`, with its node.
    data: &'a [(usize, &'a Expr)],
    steps_left: &'a mut usize,
    /// The index of the next item, and of the one that this run began with.
    item: usize,
    first_item: usize,
    /// The variables that are known to hold these whole numbers.
    values: HashMap<Cow<'a, str>, f64>,
    loops: Vec<Loop<'a>>,
    returns: Vec<usize>,
    found: Option<Problem>,
}

struct Loop<'a> {
    variable: Cow<'a, str>,
    limit: f64,
    step: f64,
    body: usize,
}

pub fn check(graph: &Graph, rules: &Rules) -> Vec<Problem> {
    let statements = || graph.nodes.iter().map(|node| node.statement).enumerate();
    if statements().any(|it| it.1.is_error()) || !graph.survey.uses("READ") {
        return Vec::new();
    }
    let (mut data, mut starts) = (Vec::new(), vec![graph.start()]);
    for (node, statement) in statements() {
        match &statement.kind {
            StatementKind::Data(items) => data.extend(items.iter().map(|item| (node, item))),
            StatementKind::Restore(_) => starts.push(node),
            _ => {}
        }
    }
    // It may read what it loads, by setting the ROM's pointer.
    if data.is_empty() && graph.survey.uses("LOAD") {
        return Vec::new();
    }
    let (mut steps_left, mut warnings) = (MAX_STEPS, Vec::<Problem>::new());
    for start in starts {
        let mut run = Run::new(graph, &data, &mut steps_left);
        let mut node = Some(start);
        while let Some(here) = node.filter(|&it| it < graph.nodes.len()) {
            node = run.step(here);
        }
        let is_new = |found: &Problem| warnings.iter().all(|it| it.span() != found.span());
        warnings.extend(run.found.filter(is_new).map(|it| stops_with(it, rules.reports.no_data)));
    }
    if data.is_empty() && warnings.is_empty() {
        let first = statements().find(|it| it.1.spelling() == "READ");
        let warning =
            first.map(|it| Problem::warning("no-data", it.1.span, "there is no `DATA` to read"));
        warnings.extend(warning.map(|it| stops_with(it, rules.reports.no_data)));
    }
    warnings
}

impl<'a> Run<'a> {
    fn new(graph: &'a Graph, data: &'a [(usize, &'a Expr)], steps_left: &'a mut usize) -> Self {
        let (values, loops, returns) = Default::default();
        Self {
            graph,
            data,
            steps_left,
            item: 0,
            first_item: 0,
            values,
            loops,
            returns,
            found: None,
        }
    }

    /// Gives the next node, unless the run ends here or its way is not known.
    fn step(&mut self, node: usize) -> Option<usize> {
        *self.steps_left = self.steps_left.checked_sub(1)?;
        let (statement, skip) = (self.graph.nodes[node].statement, self.graph.nodes[node].skip);
        match &statement.kind {
            StatementKind::Let(target, value) => self.assign(target, self.value(value)),
            StatementKind::Read(targets) => targets.iter().try_for_each(|it| self.read(it))?,
            StatementKind::Restore(line) => {
                let from = line.as_ref().map_or(Some(0), |line| self.landing(line))?;
                self.item = self.data.partition_point(|&(node, _)| node < from);
                self.first_item = self.item;
            }
            StatementKind::GoTo(line) => return self.landing(line),
            StatementKind::GoSub(line) => {
                self.returns.push(node + 1);
                return self.landing(line);
            }
            StatementKind::Return => return self.returns.pop(),
            StatementKind::If(condition) => {
                return match self.holds(condition) {
                    Some(true) => Some(node + 1),
                    Some(false) => skip,
                    None => {
                        self.pass_over(node, self.graph.line_start(self.graph.nodes[node].line + 1))
                    }
                };
            }
            StatementKind::While(_) => return self.pass_over(node, skip?),
            StatementKind::For { variable, from, to, step } => {
                let step = step.as_ref().map_or(Some(1.0), |step| self.value(step));
                let bounds = self.value(from).zip(self.value(to)).zip(step);
                if let Some(next) = self.pass_over(node, skip?) {
                    return Some(next);
                }
                let ((from, limit), step) = bounds?;
                let variable = self.graph.survey.key(variable);
                self.loops.retain(|open| open.variable != variable);
                self.values.insert(variable.clone(), from);
                self.loops.push(Loop { variable, limit, step, body: node + 1 });
                ((limit - from) * step.signum() >= 0.0).then_some(())?;
            }
            StatementKind::Next(names) if names.is_empty() => {
                return self.repeat(None)?.or(Some(node + 1));
            }
            StatementKind::Next(names) => {
                for name in names {
                    if let Some(body) = self.repeat(Some(name))? {
                        return Some(body);
                    }
                }
            }
            // One ROM's `CLEAR` also restores.
            _ if statement.spelling() == "CLEAR" && self.item == 0 => self.values.clear(),
            _ if self.is_inert(node, 0..0) && statement.spelling() != "WEND" => self.forget(node),
            _ => return None,
        }
        self.graph.next(node)
    }

    fn value(&self, expr: &Expr) -> Option<f64> {
        let known = |name: &Name| self.values.get(&self.graph.survey.key(name)).copied();
        expr.value(&known).filter(|value| value.fract() == 0.0)
    }

    fn holds(&self, condition: &Expr) -> Option<bool> {
        match &condition.kind {
            ExprKind::Binary(operator, left, right) if operator.is_comparison() => {
                Some(operator.holds(self.value(left)?.total_cmp(&(self.value(right)? + 0.0))))
            }
            _ => Some(self.value(condition)? != 0.0),
        }
    }

    fn landing(&self, line: &LineRef) -> Option<usize> {
        Some(self.graph.landing(line.number?))
    }

    fn assign(&mut self, target: &'a Variable, value: Option<f64>) {
        let key = self.graph.survey.key(&target.name);
        match value.filter(|_| target.subscripts.is_empty()) {
            // Adding zero turns a negative zero into the plain one.
            Some(value) => self.values.insert(key, value + 0.0),
            None => self.values.remove(&key),
        };
    }

    fn read(&mut self, target: &'a Variable) -> Option<()> {
        let Some((_, item)) = self.data.get(self.item) else {
            let message = match self.item - self.first_item {
                0 => "there is no `DATA` left to read".into(),
                count => {
                    format!("this reads item {} of the `DATA`, which has only {count}", count + 1)
                }
            };
            self.found = Some(Problem::warning("no-data", target.span, message));
            return None;
        };
        self.item += 1;
        let value = match &item.kind {
            ExprKind::String(text) => {
                str::from_utf8(text).ok().and_then(|it| it.parse::<i32>().ok()).map(f64::from)
            }
            _ => self.value(item),
        };
        self.assign(target, value);
        Some(())
    }

    /// Counts a loop on. Gives its body if it goes round again.
    fn repeat(&mut self, name: Option<&Name>) -> Option<Option<usize>> {
        let open = self.loops.last()?;
        name.is_none_or(|name| self.graph.survey.key(name) == open.variable).then_some(())?;
        let value = self.values.get_mut(&open.variable)?;
        *value += open.step;
        let body = ((open.limit - *value) * open.step.signum() >= 0.0).then_some(open.body);
        self.loops.truncate(self.loops.len() - usize::from(body.is_none()));
        Some(body)
    }

    /// Goes on at `end`, if nothing from `start` up to there bears on the `DATA` or leads
    /// elsewhere. A jump back is taken to be a wait, which ends some time.
    fn pass_over(&mut self, start: usize, end: usize) -> Option<usize> {
        let targets = (start..end).flat_map(|node| self.graph.jumps(node));
        let first = targets.filter_map(|line| self.landing(line)).fold(start, usize::min);
        *self.steps_left = self.steps_left.checked_sub(end - first)?;
        let is_own = |node: usize| match self.graph.nodes[node].statement.kind {
            StatementKind::Next(_) | StatementKind::Wend => {
                self.graph.nodes[first..node].iter().any(|it| it.skip == Some(node + 1))
            }
            _ => true,
        };
        ((first..end).all(|node| self.is_inert(node, first..end) && is_own(node))).then(|| {
            (first..end).for_each(|node| self.forget(node));
            end
        })
    }

    /// Whether a node leaves the `DATA` alone, and jumps only `within` these.
    fn is_inert(&self, node: usize, within: std::ops::Range<usize>) -> bool {
        use StatementKind::*;
        let statement = self.graph.nodes[node].statement;
        let stays = |line: &&LineRef| {
            line.usage == LineUse::Jump && self.landing(line).is_some_and(|it| within.contains(&it))
        };
        !matches!(statement.kind, Read(_) | Restore(_) | Return | Exit(_))
            && statement.spelling() != "CLEAR"
            && self.graph.jumps(node).iter().all(stays)
    }

    fn forget(&mut self, node: usize) {
        if self.values.is_empty() {
            return;
        }
        let statement = self.graph.nodes[node].statement;
        for reference in statement.references() {
            if let Target::Variable(name) = reference.target
                && reference.access != Access::Read
            {
                self.values.remove(&self.graph.survey.key(name));
            }
        }
    }
}
