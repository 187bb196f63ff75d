//! How much of memory the compiled program may take.

use super::image::PROG;
use super::refusal;
use super::survey::{Survey, is_string_name, stored_name};
use crate::middle::addresses::{Assignments, is_counted_from};
use crate::middle::{At, statements, ungrouped};
use crate::{Options, Problem};
use std::collections::HashMap;
use std::ops::Range;
use typein_basic::Diagnostic;
use typein_basic::tree::sinclair::{CLEAR, CODE, LOAD, PEEK, POKE, USR, VAL};
use typein_basic::tree::{Expr, ExprKind, Item, Statement, StatementKind, Type};

/// Just past RAMTOP, as the machine starts.
const TOP: usize = 65368;
const SCREEN: f64 = 16384.0;
/// Below this the ULA holds the CPU up.
const UNCONTENDED: usize = 32768;
/// PROG, NXTLIN and CH_ADD, which lead to the program's text.
const TEXT_POINTERS: [usize; 3] = [23635, 23637, 23645];
/// The other system variables that only the interpreter keeps. `check_system` has the same list.
const UNKEPT: [(Range<usize>, &str); 6] = [
    (23563..23565, "it reads DEFADD, which leads to the program's own text"),
    (23618..23620, "it reads the interpreter's last jump"),
    (23629..23631, "it reads DEST, which only the interpreter sets"),
    (23655..23656, READS_SCRATCH),
    (23666..23670, READS_SCRATCH),
    (23698..23728, READS_SCRATCH),
];
const VARS: u16 = 23627;
const STKEND: u16 = 23653;
/// VARS, E_LINE, WORKSP, STKBOT and STKEND, by which a program can find its variables.
const VARIABLE_POINTERS: [usize; 5] = [VARS as usize, 23641, 23649, 23651, STKEND as usize];
/// CHARS and UDG: each one's address, its usual low byte, and how far past it the shapes start.
const SHAPE_POINTERS: [(f64, f64, f64); 2] = [(23606.0, 0.0, 256.0), (23675.0, 88.0, 0.0)];

const LIES_ELSEWHERE: &str = "a compiled program lies elsewhere, and does not run from its text";
const READS_SCRATCH: &str = "it reads the interpreter's scratch bytes";
const READS_TEXT: &str = "it reads the program's own text";

/// Guesses at what a program needs as it runs.
const STACK_AND_WORKSPACE: usize = 900;
const STRING: usize = 48;
const UNKNOWN_ARRAYS: usize = 2048;
/// What must be free before any is spent on reaching the faster memory.
const SPARE: usize = 8192;

pub struct Memory<'a> {
    survey: &'a Survey<'a>,
    /// The lowest address that is spoken for, and the statement that speaks for it.
    ceiling: (usize, Option<At>),
    /// For each address that is read from `DATA`, the numbers there that it may be.
    guesses: Vec<(At, Vec<usize>)>,
    /// For variables and the stack.
    reserve: usize,
    /// Whether the text shows all the memory that the program uses.
    is_known: bool,
    finds_variables: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Read,
    Write,
    /// Nothing checks it as the program runs.
    Load,
    Clear,
}

/// The addresses that a statement names. `None` is one that only the tape knows.
fn addresses(statement: &Statement) -> Vec<(Use, Option<&Expr>)> {
    let mut found = match (statement.keyword.map(|it| it.token), statement.items()) {
        (Some(POKE), [Item::Value(address), _]) => vec![(Use::Write, Some(address))],
        (Some(CLEAR), [Item::Value(address)]) => vec![(Use::Clear, Some(address))],
        (Some(LOAD), [_, Item::Clause(kind, place)]) if kind.token == CODE => {
            vec![(Use::Load, place.first())]
        }
        _ => Vec::new(),
    };
    statement.walk(&mut |expr| {
        if let ExprKind::Function(function, operands) = &expr.kind
            && [PEEK, USR].contains(&function.token)
            && operands[0].ty == Type::Number
        {
            found.push((Use::Read, operands.first()));
        }
    });
    found
}

/// The arguments that its functions take for addresses, as `DEF FN p(a)=PEEK a+256*PEEK (a+1)` does.
fn passed_addresses<'a>(survey: &Survey, statement: &'a Statement) -> Vec<(Use, Option<&'a Expr>)> {
    let mut found = Vec::new();
    statement.walk(&mut |expr| {
        if let ExprKind::Call(name, arguments) = &expr.kind
            && let Some(definition) = survey.definition(&name.text)
            && let StatementKind::DefFn { parameters, .. } = &definition.kind
        {
            let read = addresses(definition);
            for (parameter, argument) in parameters.iter().zip(arguments) {
                if read.iter().filter_map(|it| it.1).any(|it| is_counted_from(it, parameter)) {
                    found.push((Use::Read, Some(argument)));
                }
            }
        }
    });
    found
}

/// Whether it has the likes of `VAL "PEEK 23637"`, which saves bytes and hides from the tree.
fn peeks_in_quotes(statement: &Statement, addresses: impl Iterator<Item = usize> + Clone) -> bool {
    let peeks = |text: &[u8], at: usize| {
        let peek = [&[PEEK], at.to_string().as_bytes()].concat();
        text.windows(peek.len()).any(|window| window == peek)
    };
    let mut is_found = false;
    statement.walk(&mut |expr| {
        if let ExprKind::Function(function, operands) = &expr.kind
            && let (VAL, [Expr { kind: ExprKind::String(text), .. }]) =
                (function.token, &operands[..])
        {
            is_found |= addresses.clone().any(|address| peeks(text, address));
        }
    });
    is_found
}

/// Whether it can only be an address, so that whatever is added to it is an offset.
fn is_base(term: &Expr) -> bool {
    matches!(&term.kind, ExprKind::Function(it, _) if it.token == USR)
        || term.constant().is_some_and(|it| it >= SCREEN)
}

impl<'a> Memory<'a> {
    /// Also refuses each statement that reaches into the program's text.
    pub fn new(survey: &'a Survey<'a>, options: &Options, problems: &mut Vec<Problem>) -> Self {
        let ceiling = (options.ceiling.map_or(TOP, usize::from).min(TOP), None);
        let reserve = STACK_AND_WORKSPACE;
        let mut memory = Self {
            survey,
            ceiling,
            guesses: Vec::new(),
            reserve,
            is_known: true,
            finds_variables: false,
        };
        let assignments = Assignments::new(survey.tree);
        for (at, statement) in statements(survey.tree) {
            let claim = |(usage, address)| memory.claim(at, usage, address, &assignments).err();
            let text = (TEXT_POINTERS.map(|pointer| pointer..pointer + 2))
                .map(|pointer| (pointer, READS_TEXT));
            let mut unkept = text.into_iter().chain(UNKEPT);
            let hidden = unkept.find(|it| peeks_in_quotes(statement, it.0.clone())).map(|it| it.1);
            let passed = passed_addresses(survey, statement);
            let mut named = addresses(statement).into_iter().chain(passed);
            if let Some(what) = named.find_map(claim).or(hidden) {
                problems.push(refusal::at(survey.tree, at, what, LIES_ELSEWHERE));
            }
            memory.finds_variables |= peeks_in_quotes(statement, VARIABLE_POINTERS.into_iter());
        }
        memory.claim_shapes(&assignments, problems);
        memory.reserve +=
            memory.variables(&assignments) + options.arrays + survey.program.variables.len();
        memory
    }

    fn claim<'e>(
        &mut self,
        at: At,
        usage: Use,
        address: Option<&'e Expr>,
        assignments: &Assignments<'e>,
    ) -> Result<(), &'static str> {
        let terms =
            address.map(|address| assignments.terms(address, at, is_base)).unwrap_or_default();
        self.is_known &= usage == Use::Read || terms.iter().any(|it| is_base(it.expr));
        let is_exact = address
            .map(ungrouped)
            .is_some_and(|it| it.constant().is_some() || matches!(it.kind, ExprKind::Variable(_)));
        let text = usize::from(PROG)..usize::from(PROG) + self.survey.program.lines.len();
        let (mut guesses, mut refusal) = (Vec::new(), None);
        for term in terms {
            let Some(base) = term.expr.constant().filter(|&it| it >= SCREEN) else { continue };
            let base = base.round() as usize;
            let is_guess = term.is_guess && matches!(usage, Use::Read | Use::Write);
            let is_in = |pointer: usize| is_exact && (pointer..pointer + 2).contains(&base);
            let is_text = text.contains(&base) || TEXT_POINTERS.into_iter().any(is_in);
            let unkept = UNKEPT.into_iter().find(|it| is_exact && it.0.contains(&base));
            self.finds_variables |= usage == Use::Read && VARIABLE_POINTERS.contains(&base);
            let fault = match usage {
                Use::Clear => None,
                Use::Read => unkept.map(|it| it.1).or(is_text.then_some(READS_TEXT)),
                _ => is_text.then_some("it changes the program's own text"),
            };
            match fault {
                Some(_) if is_guess => refusal = fault,
                Some(what) => return Err(what),
                None if is_guess => guesses.extend(Some(base).filter(|&it| it <= u16::MAX.into())),
                None if base >= text.end => {
                    let ceiling = base + usize::from(usage == Use::Clear);
                    self.ceiling = self.ceiling.min((ceiling, Some(at)));
                }
                None => {}
            }
        }
        match refusal {
            Some(what) if guesses.is_empty() => return Err(what),
            _ => self.guesses.push((at, guesses)),
        }
        Ok(())
    }

    /// Keeps below the numbers in `DATA` that may be addresses. One that leaves too little room is
    /// more likely a checksum or a score, if another will do for the address. The program takes
    /// from `least` to `most` bytes.
    pub fn weigh_guesses(&mut self, least: usize, most: usize) {
        // One that sets RAMTOP has told where its own bytes go.
        let sets_ramtop =
            self.survey.tree.statements().any(|statement| {
                addresses(statement).iter().any(|(usage, _)| *usage == Use::Clear)
            });
        let size = if sets_ramtop { most.min(self.room()).max(least) } else { least };
        let taken = usize::from(PROG)..usize::from(PROG) + size + self.reserve;
        for (at, guesses) in &self.guesses {
            let is_doubted =
                |it: &usize| taken.contains(it) && guesses.iter().any(|it| !taken.contains(it));
            let lowest = guesses.iter().filter(|it| **it >= taken.start && !is_doubted(it)).min();
            if let Some(&lowest) = lowest {
                self.ceiling = self.ceiling.min((lowest, Some(*at)));
            }
        }
    }

    /// Keeps below a font or graphics that the program moves by `POKE`.
    fn claim_shapes(&mut self, assignments: &Assignments, problems: &mut Vec<Problem>) {
        let tree = self.survey.tree;
        let poked = |place: f64| {
            statements(tree).filter_map(move |(at, it)| match (it.keyword?.token, it.items()) {
                (POKE, [Item::Value(address), Item::Value(value)]) => {
                    (assignments.constant(address)? == place)
                        .then(|| (at, assignments.constant(value)))
                }
                _ => None,
            })
        };
        let text_end = usize::from(PROG) + self.survey.program.lines.len();
        for (pointer, usual, offset) in SHAPE_POINTERS {
            let low = poked(pointer).map(|(_, low)| low.unwrap_or(0.0)).reduce(f64::min);
            for (at, high) in poked(pointer + 1.0) {
                self.is_known &= high.is_some();
                let start =
                    high.map(|high| (256.0 * high + low.unwrap_or(usual) + offset) as usize);
                match start.filter(|&start| start >= PROG.into()) {
                    Some(start) if start < text_end => {
                        problems.push(refusal::at(tree, at, READS_TEXT, LIES_ELSEWHERE));
                    }
                    Some(start) => self.ceiling = self.ceiling.min((start, Some(at))),
                    None => {}
                }
            }
        }
    }

    /// The system variable that points past all that the program may not reach as it runs. Its
    /// variables have moved, so they are in bounds only if it asks where they are.
    pub fn guarded_end(&self) -> u16 {
        if self.finds_variables { VARS } else { STKEND }
    }

    fn variables(&mut self, assignments: &Assignments) -> usize {
        let mut sizes: HashMap<_, _> = (self.survey.names.iter())
            .map(|name| (name.clone(), name.len() + if is_string_name(name) { STRING } else { 8 }))
            .collect();
        let mut has_unknown = false;
        for statement in self.survey.tree.statements() {
            has_unknown |= statement.spelling() == "LOAD" && statement.has_keyword("DATA");
            let StatementKind::Dim(arrays) = &statement.kind else { continue };
            for array in arrays {
                let element = if array.name.ty == Type::String { 1.0 } else { 5.0 };
                let count: Option<f64> =
                    array.expressions().map(|it| assignments.constant(it)).product();
                has_unknown |= count.is_none();
                // One that can never be made stops the program in any case.
                let bytes =
                    count.map(|count| (count * element) as usize).filter(|&it| it < self.total());
                let size = sizes.entry(stored_name(&array.name)).or_default();
                *size = (*size).max(bytes.unwrap_or(0) + 4 + 2 * array.subscripts.len());
            }
        }
        self.is_known &= !has_unknown;
        sizes.values().sum::<usize>() + if has_unknown { UNKNOWN_ARRAYS } else { 0 }
    }

    /// All that there is, from the start of the program.
    pub fn total(&self) -> usize {
        self.ceiling.0.saturating_sub(PROG.into())
    }

    /// For the program itself.
    pub fn room(&self) -> usize {
        self.total().saturating_sub(self.reserve)
    }

    /// How far to move the code as it starts, so that it runs a fifth faster.
    pub fn padding(&self, code_start: u16, size: usize) -> u16 {
        let padding = UNCONTENDED.saturating_sub(code_start.into());
        if self.is_known && size + padding + SPARE <= self.room() { padding as u16 } else { 0 }
    }

    pub fn too_small(&self, size: usize) -> Problem {
        let (ceiling, at) = self.ceiling;
        let message = format!(
            "compiled, the program needs {} bytes, and there are {} below address {ceiling}",
            size + self.reserve,
            self.total()
        );
        let text = self.survey.program.lines.len();
        let help = format!(
            "its text takes {text}, the least of code {}, and its variables and stack about {}",
            size - text,
            self.reserve
        );
        let diagnostic = Diagnostic::error("too-big", None, message).help(help);
        Problem { place: at.map(|at| at.place(self.survey.tree)), diagnostic }
    }
}
