//! What there is to say of an error, or of a reset, once it has happened.

use crate::{Expression, Inspector, Listing, Place, Position, Sources, Trail, excerpt};
use typein_basic::tree::{ExprKind, Statement, Subscript, Variable};
use typein_machine::Machine;

const MAX_VALUES: usize = 16;
const MAX_VALUE_WIDTH: usize = 100;
const MAX_CALLERS: usize = 12;
/// A second look would not see what these gave the program.
const FLEETING: [&str; 8] = ["RND", "INKEY", "INKEY$", "IN", "INP", "JOY", "TIME", "USR"];

/// The rows that follow an error's report: the statement, its variables and its callers. Each
/// starts with a line feed. The machine has just given the report, or is about to. `started` gives
/// the statement that started last.
pub fn explain_error(
    machine: &dyn Machine,
    sources: Option<&Sources>,
    started: impl FnOnce() -> Option<Position>,
) -> String {
    let mut copy = machine.checkpoint();
    let Ok(mut inspector) = Inspector::new(copy.as_mut()) else { return String::new() };
    let Some(position) = inspector.failure() else { return String::new() };
    let listing = Sources::listing_for(sources, &inspector).0;
    let place = inspector.place_under_way(&listing, position, started);
    let mut rows = underlined(&listing, place);
    rows.extend(
        listing.statement(place).into_iter().flat_map(|it| values(&inspector, &listing, it)),
    );
    let callers = Vec::from_iter(inspector.callers(true).into_iter().map(|it| listing.place(it)));
    rows.extend(chain(&listing, &callers));
    indented(&rows)
}

/// A whole message, from the trail that led to the machine's cold start.
pub fn explain_reset(mut trail: Trail, sources: Option<&Sources>) -> String {
    let (mut text, mut rows) = (String::from("the machine was reset"), Vec::new());
    if let Some(address) = trail.code {
        text += &format!("; machine code was last seen at {address} (0x{address:04X})");
    }
    if let Some(line) = trail.own_code.and_then(|address| sources?.asm_line_at(address)) {
        let lead = if trail.own_code == trail.code { "" } else { "it had left its source at " };
        let source = excerpt(line.text.trim(), 0..0).0;
        rows.push(format!("{lead}{}:{}: {source}", line.file, line.row));
    }
    if let Some(machine) = trail.program.as_mut().filter(|_| !trail.has_ended)
        && let Ok(mut inspector) = Inspector::new(machine.as_mut())
        && let Some(position) = trail.started.or_else(|| inspector.position())
    {
        let listing = Sources::listing_for(sources, &inspector).0;
        let place = inspector.place_under_way(&listing, position, || trail.started);
        if listing.statement(place).is_some() {
            text += &format!("; BASIC was at {}", named(&listing, place));
            rows.extend(underlined(&listing, place));
        }
    }
    text + &indented(&rows)
}

/// A variable's value as it would be written: a string has quotes, which an array's has already.
pub fn quoted(value: &str, is_string: bool) -> String {
    if is_string { format!("\"{}\"", value.replace('"', "\"\"")) } else { value.to_owned() }
}

fn indented(rows: &[String]) -> String {
    rows.iter().map(|row| format!("\n  {row}")).collect()
}

fn named(listing: &Listing, place: Place) -> String {
    listing.file_and_row(place).map_or(place.to_string(), |file| format!("{place} ({file})"))
}

fn underlined(listing: &Listing, place: Place) -> Vec<String> {
    let rows = listing.excerpt(place).map(|(row, marks)| [row, marks]);
    rows.into_iter().flatten().map(|row| format!("  {row}")).collect()
}

fn values(inspector: &Inspector, listing: &Listing, statement: &Statement) -> Vec<String> {
    let mut variables = statement.variables();
    variables.sort_by_key(|variable| variable.span);
    let all = inspector.view(|view| view.variables());
    let whole = |variable: &Variable| {
        let name = &variable.name;
        let written = listing.text_of(name.span).trim();
        let brackets = format!("{}()", name.text);
        let is_array = name.is_array || all.iter().all(|it| it.name != name.text);
        let array = all.iter().find(|it| is_array && it.name == brackets);
        match (array, inspector.view(|view| view.variable(&name.text))) {
            (Some(array), _) => format!("{written}() = {}", array.value),
            (None, Some(value)) => {
                format!("{written} = {}", quoted(&value, name.text.ends_with('$')))
            }
            (None, None) => format!("{written} has not been set"),
        }
    };
    let part = |variable: &Variable| {
        let text = listing.text_of(variable.span).trim();
        let expression = Expression::parse(text, inspector.version(), listing.symbols()).ok()?;
        let (value, is_string) = inspector.evaluate(&expression).ok()?;
        Some(format!("{text} = {}", quoted(&value, is_string)))
    };
    let mut rows = Vec::new();
    for variable in &variables {
        let is_part = !variable.subscripts.is_empty() && !is_fleeting(variable);
        let part = is_part.then(|| part(variable)).flatten();
        let whole = (part.is_none() || !variable.name.is_array).then(|| whole(variable));
        for row in part.into_iter().chain(whole) {
            let more = if row.chars().count() > MAX_VALUE_WIDTH { "..." } else { "" };
            let row = format!("{row:.MAX_VALUE_WIDTH$}{more}");
            if !rows.contains(&row) && rows.len() < MAX_VALUES {
                rows.push(row);
            }
        }
    }
    rows
}

fn is_fleeting(variable: &Variable) -> bool {
    let mut is_fleeting = false;
    for subscript in variable.subscripts.iter().chain(&variable.slices) {
        let bounds = match subscript {
            Subscript::Index(index) => [Some(index), None],
            Subscript::Range(from, to) => [from.as_ref(), to.as_ref()],
        };
        for bound in bounds.into_iter().flatten() {
            bound.walk(&mut |it| {
                is_fleeting |= matches!(&it.kind,
                    ExprKind::Function(keyword, _) if FLEETING.contains(&keyword.spelling));
            });
        }
    }
    is_fleeting
}

/// A caller that is there many times is given once, with its count: that is how a leak looks.
fn chain(listing: &Listing, callers: &[Place]) -> Vec<String> {
    let mut counted: Vec<(Place, usize)> = Vec::new();
    for &caller in callers {
        match counted.iter_mut().find(|(place, _)| *place == caller) {
            Some((_, count)) => *count += 1,
            None => counted.push((caller, 1)),
        }
    }
    let mut rows = Vec::new();
    for &(place, count) in counted.iter().take(MAX_CALLERS) {
        let times = if count > 1 { format!(", {count} times with no RETURN") } else { "".into() };
        rows.push(format!("called from {}{times}", named(listing, place)));
        rows.extend(underlined(listing, place));
    }
    if counted.len() > MAX_CALLERS {
        rows.push(format!("and from {} more places", counted.len() - MAX_CALLERS));
    }
    rows
}
