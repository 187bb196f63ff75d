//! Jumps that lead nowhere, and lines that no jump leads to.

use super::graph::Graph;
use crate::diagnostic::Span;
use crate::language::Rules;
use crate::problem::Problem;
use crate::survey::Survey;
use crate::syntax::{Line, LineUse, Statement, StatementKind, Target};

pub fn check(graph: &Graph, rules: &Rules, reached: Option<&[bool]>) -> Vec<Problem> {
    let survey = graph.survey;
    let named = survey.references.iter().filter_map(|reference| match reference.target {
        Target::Line(usage, Some(line)) if usage != LineUse::Mention => {
            Some((line, Some(reference.span)))
        }
        _ => None,
    });
    let named = named.chain(survey.entries.iter().copied());
    let mut warnings: Vec<_> =
        named.filter_map(|(line, span)| missing(survey, rules, line, span)).collect();
    warnings.extend(reached.iter().flat_map(|reached| unreached(graph, rules, reached)));
    warnings
}

fn missing(survey: &Survey, rules: &Rules, number: u16, span: Option<Span>) -> Option<Problem> {
    let next = survey.lines().get(survey.landing(number)).map(|line| line.number);
    // These are the usual ways to say "from the top".
    if next == Some(number) || number <= 1 && rules.jumps_to_next_line {
        return None;
    }
    let warning = Problem::warning("missing-line", span, format!("there is no line {number}"));
    Some(match next {
        _ if !rules.jumps_to_next_line => {
            warning.help("this stops with `Line does not exist` when it is run")
        }
        Some(next) => {
            let machine = rules.charset.machine;
            let warning = warning.help(format!("the {machine} will go on from line {next}"));
            span.iter().fold(warning, |warning, &span| warning.fix(span, next.to_string()))
        }
        None => warning.help("this is past the last line"),
    })
}

/// Whether something is lost if the statement never runs.
fn matters(statement: &Statement, line: &Line, rules: &Rules) -> bool {
    use StatementKind::*;
    match &statement.kind {
        Empty | Remark | Data(_) | Else | Error(_) => false,
        // A loop's end must be there even if every pass leaves the loop before it.
        Next(_) | Wend => false,
        // These are written out of habit, or as a guard.
        Return => false,
        GoTo(target) => target.number != Some(line.number),
        Exit(_) => !matches!(statement.spelling(), "END" | "STOP"),
        DefFn { .. } => rules.runs_definitions,
        _ => true,
    }
}

/// One warning for each run of lines.
fn unreached(graph: &Graph, rules: &Rules, reached: &[bool]) -> Vec<Problem> {
    let is_reached =
        |line| reached[graph.line_start(line)..graph.line_start(line + 1)].contains(&true);
    let lines: Vec<(usize, &Line)> = graph.survey.lines().iter().enumerate().collect();
    let runs = lines.split(|&(index, _)| is_reached(index)).filter_map(|run| {
        let lines = run.iter().map(|&(_, line)| line);
        let mut lost =
            lines.filter(|line| line.statements.iter().any(|it| matters(it, line, rules)));
        let first = lost.next()?;
        let message = match lost.next_back() {
            Some(last) => format!("nothing reaches lines {} to {}", first.number, last.number),
            None => format!("nothing reaches line {}", first.number),
        };
        let entry = format!("entry {}", first.number);
        let help = format!("if it is started by hand, say so with `#! {entry}`");
        Some(Problem::warning("unreachable", first.span, message).help(help).add_directive(&entry))
    });
    runs.collect()
}
