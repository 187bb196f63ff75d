//! Reads the lines' numbers, and gives one to each line that has none.

use super::Line;
use crate::diagnostic::Span;
use crate::language::Language;
use crate::problem::{LINE_NUMBER, Problem};
use std::collections::{BTreeMap, HashMap};

const STEPS: [usize; 4] = [10, 5, 2, 1];
const AS_TYPED: &str =
    "`--as-typed` takes the lines as the machine would if they were typed in turn";

pub(super) fn number(
    lines: &mut [Line],
    has_labels: bool,
    text: &str,
    language: &dyn Language,
    problems: &mut Vec<Problem>,
) {
    for line in lines.iter_mut().filter(|line| line.is_numbered()) {
        read_number(line, text, language, problems);
        line.has_number = true;
    }
    if has_labels || !lines.iter().any(Line::is_numbered) {
        fill_gaps(lines, language, problems);
    }
}

/// The errors for lines that could not be stored as they stand.
pub(super) fn check(lines: &[Line], text: &str, problems: &mut Vec<Problem>) {
    check_order(lines, problems);
    problems.extend(lines.iter().filter(|line| !line.has_number).map(|line| no_number(line, text)));
}

fn no_number(line: &Line, text: &str) -> Problem {
    let error = Problem::error("no-number", line.span(), "this line has no number");
    match leaves_no_trace(line, text) {
        true => {
            error.help("start it with `#` to make it a comment, or give `--as-typed`").insert("# ")
        }
        false => error.help("give it one, or join it to the line above by ending that with `\\`"),
    }
}

/// Whether it is a remark or a command that, typed with no number, leaves the program as it is.
/// Any other such row is more likely the rest of the line above.
fn leaves_no_trace(line: &Line, text: &str) -> bool {
    let body = text[line.body[0].range()].trim_end().to_ascii_uppercase();
    let word = body.split(|it: char| !it.is_alphanumeric()).next().unwrap_or_default();
    body.starts_with(['\'', '’', '‘']) || word == "REM" || body == "RUN" || body == "LIST"
}

/// The lines that the machine would hold once all had been typed, and the first that it drops.
pub(super) fn as_typed(
    lines: Vec<Line>,
    text: &str,
    problems: &mut Vec<Problem>,
) -> (Vec<Line>, Option<Span>) {
    let (mut held, mut dropped) = (BTreeMap::new(), None);
    for line in lines {
        if !line.has_number {
            problems.extend((!leaves_no_trace(&line, text)).then(|| no_number(&line, text)));
        } else if line.body.iter().all(|piece| text[piece.range()].trim().is_empty()) {
            held.remove(&line.number);
            dropped = dropped.or(Some(line.number_span));
        } else {
            dropped = dropped.or(held.insert(line.number, line).map(|old| old.number_span));
        }
    }
    (held.into_values().collect(), dropped)
}

fn read_number(line: &mut Line, text: &str, language: &dyn Language, problems: &mut Vec<Problem>) {
    let digits = &text[line.number_span.range()];
    let number = digits.parse::<u16>().ok();
    let (highest, machine) = (language.rules().max_line, language.machine());
    line.number = number.unwrap_or(u16::MAX);
    if number.is_none_or(|number| number == 0 || number > highest) {
        let code = if number.is_some() { LINE_NUMBER } else { "limit" };
        let fault = if number == Some(0) { "too low" } else { "too high" };
        let message =
            format!("line number {digits:.20} is {fault}: the {machine}'s run from 1 to {highest}");
        let error = Problem::error(code, line.number_span, message);
        let help = "it cannot be typed, but `--no-check` or `#! check off` stores it";
        problems.push(if number.is_some() { error.help(help) } else { error });
    }
}

fn check_order(lines: &[Line], problems: &mut Vec<Problem>) {
    let mut seen = HashMap::new();
    let mut previous: Option<&Line> = None;
    for line in lines.iter().filter(|line| line.is_numbered()) {
        let error = |message| {
            Problem::error(LINE_NUMBER, line.number_span, message)
                .help(AS_TYPED)
                .add_directive("as-typed")
        };
        if let Some(first) = seen.insert(line.number, line.number_span) {
            let message = format!("line number {} is repeated", line.number);
            problems.push(error(message).related(first, "it is also used here"));
        } else if let Some(above) = previous.filter(|above| above.number > line.number) {
            let message =
                format!("line {} is out of order: it comes after {}", line.number, above.number);
            problems.push(error(message).related(above.number_span, "the line before it"));
        }
        previous = Some(line);
    }
}

/// Numbers each run of bare lines by the widest step that fits below the next numbered line.
fn fill_gaps(lines: &mut [Line], language: &dyn Language, problems: &mut Vec<Problem>) {
    let mut start = 0;
    while start < lines.len() {
        let count = lines[start..].iter().take_while(|line| !line.is_numbered()).count();
        let floor = start.checked_sub(1).map_or(0, |above| usize::from(lines[above].number));
        let below = lines.get(start + count).map(|line| line.number.saturating_sub(1));
        let ceiling = usize::from(below.unwrap_or(language.rules().max_line));
        let step = STEPS.into_iter().find(|step| floor + count * step <= ceiling);
        if step.is_none() && count > 0 {
            let message = format!(
                "{count} lines do not fit between line numbers {floor} and {}",
                ceiling + 1
            );
            problems.push(Problem::error("limit", lines[start].span(), message));
        }
        for (line, place) in lines[start..start + count].iter_mut().zip(1..) {
            line.number = u16::try_from(floor + place * step.unwrap_or(1)).unwrap_or(u16::MAX);
            line.has_number = true;
        }
        start += count + 1;
    }
}
