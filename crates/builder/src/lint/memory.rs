//! Code that would load over something that is in use.

use super::loads::{Address, Load, address, values};
use super::{Medium, extent};
use crate::output::File;
use std::ops::Range;
use typein_basic::tree::{Statement, StatementKind, Tree};
use typein_basic::{Autostart, Diagnostic, Dialect};

/// The CPC's firmware keeps its stack just below the screen.
const CPC_STACK: Range<usize> = 0xbff0..0xc000;
/// The CPC's `LOAD` takes a buffer of this size from below `HIMEM`. Code may load into the buffer,
/// which BASIC then never gives back.
const CPC_BUFFER: usize = 0x1000;
/// The Spectrum's returns from `LOAD` lie between these distances below `RAMTOP`.
const SPECTRUM_STACK: Range<usize> = 3..7;
/// A Spectrum line's number, length and `REM`.
const BEFORE_REMARK: usize = 5;

pub fn check(tree: &Tree, load: &Load, file: &File, medium: &Medium) -> Option<Diagnostic> {
    let (own, length) = extent(file)?;
    let start = usize::from(match load.address {
        Address::Own => own,
        Address::Given(address) => address,
        Address::Computed => return None,
    });
    let code = start..start + length;
    let covers = |other: Range<usize>| code.start < other.end && other.start < code.end;
    let warning = |what: &str| {
        let message = format!("this loads {length} bytes at {start}, {what}");
        Diagnostic::warning("overlap", load.span, message)
    };
    let first = medium.target.program_address();
    let end = first + medium.program.lines.len();
    let tops = tops(tree, load, medium);
    let all_tops = |is_bad: &dyn Fn(usize) -> bool| tops.iter().all(|top| top.is_some_and(is_bad));
    let below = start.saturating_sub(1);
    match medium.target.dialect {
        Dialect::Sinclair if fills_a_remark(tree, &code, first) => None,
        _ if covers(first..end) => {
            Some(warning(&format!("over the program, which lies from {first} to {}", end - 1)))
        }
        Dialect::Sinclair => {
            let stack = |top: usize| {
                top.saturating_sub(SPECTRUM_STACK.end)..top.saturating_sub(SPECTRUM_STACK.start)
            };
            let help = format!("put `CLEAR {below}` before it");
            all_tops(&|top| covers(stack(top))).then(|| warning("over the stack").help(help))
        }
        Dialect::Locomotive if covers(CPC_STACK) => Some(warning("over the stack")),
        Dialect::Locomotive => {
            let lowest = end + CPC_BUFFER;
            let is_full = |top: usize| top < lowest || covers(first..top + 1 - CPC_BUFFER);
            let help = match below < lowest {
                true => format!("`LOAD` needs 4K above the program, so load it above {lowest}"),
                false => format!("put `MEMORY {below}` before it"),
            };
            all_tops(&is_full).then(|| warning("and stops with `Memory full`").help(help))
        }
    }
}

/// What `RAMTOP` or `HIMEM` may be when `load` runs. `None` is a value that is computed.
fn tops(tree: &Tree, load: &Load, medium: &Medium) -> Vec<Option<usize>> {
    let keyword = if medium.target.dialect == Dialect::Sinclair { "CLEAR" } else { "MEMORY" };
    let top = |it: &Statement| {
        let value = values(it).next().filter(|_| it.spelling() == keyword)?;
        Some(address(value).map(usize::from))
    };
    let usual = Some(medium.target.top());
    let starts_at_top = match medium.program.autostart {
        Some(Autostart::Line(line)) => tree.lines.first().is_some_and(|first| line <= first.number),
        _ => true,
    };
    let before = tree.statements().take(load.index);
    if starts_at_top && before.clone().all(Statement::runs_straight_on) {
        return vec![before.filter_map(top).last().unwrap_or(usual)];
    }
    let all: Vec<_> = tree.statements().filter_map(top).collect();
    if all.is_empty() { vec![usual] } else { all }
}

/// A first line of `REM` and filler is a usual home for code.
fn fills_a_remark(tree: &Tree, code: &Range<usize>, program: usize) -> bool {
    tree.statements().next().is_some_and(|first| {
        matches!(first.kind, StatementKind::Remark)
            && code.start >= program + BEFORE_REMARK
            && code.end < program + BEFORE_REMARK + first.bytes.end
    })
}
