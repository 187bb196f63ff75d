//! Constants that the ROM refuses when it runs the statement.

use crate::lint::{out_of_range, stops_with};
use crate::problem::Problem;
use crate::sinclair::keywords::*;
use crate::sinclair::rom::{DF_SZ, PROGRAM};
use crate::survey::Survey;
use crate::syntax::{Expr, ExprKind, Item, Keyword, Operator, Statement, StatementKind};

type Range = (i32, i32);

const WORD: Range = (0, 65535);
/// For these the ROM passes over the sign.
const BYTE: Range = (-255, 255);
const HEIGHT: Range = (-175, 175);
const COLUMN: Range = (-31, 31);
const STREAM: Range = (0, 15);
const LAST_ROW: i32 = 21;

/// Those of a keyword's first arguments.
fn ranges(token: u8) -> &'static [Range] {
    match token {
        INK | PAPER => &[(0, 9)],
        FLASH | BRIGHT => &[(0, 8)],
        INVERSE | OVER => &[(0, 1)],
        BORDER => &[(0, 7)],
        BEEP => &[(0, 10), (-60, 69)],
        PAUSE | RANDOMIZE | CLEAR | TAB | PEEK | IN | USR => &[WORD],
        POKE | OUT => &[WORD, BYTE],
        PLOT | POINT | DRAW => &[BYTE, HEIGHT],
        CHR => &[(0, 255)],
        OPEN | CLOSE => &[STREAM],
        _ => &[],
    }
}

struct Checker {
    /// The program may give rows to the main screen, or send it elsewhere.
    frees_rows: bool,
    opens_streams: bool,
    warnings: Vec<Problem>,
}

pub fn check(survey: &Survey) -> Vec<Problem> {
    let frees_rows = survey.tree.statements().any(|it| {
        matches!(it.items(), [Item::Value(address), _] if it.spelling() == "POKE" && address.constant() == Some(DF_SZ as f64))
    });
    let mut checker =
        Checker { frees_rows, opens_streams: survey.uses("OPEN #"), warnings: Vec::new() };
    for statement in survey.tree.statements() {
        checker.statement(statement);
        statement.walk(&mut |expr| checker.expression(expr));
    }
    checker.warnings
}

impl Checker {
    fn statement(&mut self, statement: &Statement) {
        let (Some(keyword), StatementKind::Command(items)) = (statement.keyword, &statement.kind)
        else {
            return;
        };
        let values = Vec::from_iter(items.iter().filter_map(|item| match item {
            Item::Value(value) => Some(value),
            _ => None,
        }));
        // An arc's ends say little of where it runs.
        if keyword.token != DRAW || values.len() == 2 {
            self.arguments(keyword, values.iter().copied());
        }
        self.warnings.extend(match (keyword.token, &values[..]) {
            (CIRCLE, [x, y, radius]) => circle(x, y, radius),
            (CLEAR, [ramtop]) => clear(ramtop),
            _ => None,
        });
        let mut last_row = match keyword.token {
            PRINT if !self.opens_streams => LAST_ROW + i32::from(self.frees_rows),
            _ => BYTE.1,
        };
        for item in items {
            match item {
                Item::Stream(stream) => {
                    last_row = BYTE.1;
                    self.warnings.extend(out_of_range(stream, STREAM, "a stream"));
                }
                Item::Clause(Keyword { token: AT, .. }, place) => {
                    self.signless(&place[0], last_row, "a row");
                    self.signless(&place[1], COLUMN.1, "a column");
                }
                Item::Clause(keyword, arguments) => self.arguments(*keyword, arguments.iter()),
                _ => {}
            }
        }
    }

    fn signless(&mut self, value: &Expr, max: i32, what: &str) {
        let min = if value.constant() < Some(0.0) { -max } else { 0 };
        self.warnings.extend(out_of_range(value, (min, max), what));
    }

    fn arguments<'a>(&mut self, keyword: Keyword, arguments: impl Iterator<Item = &'a Expr>) {
        for (argument, &(min, max)) in arguments.zip(ranges(keyword.token)) {
            let is_byte_poked = matches!(keyword.token, POKE | OUT | DRAW);
            if min == -max && !is_byte_poked {
                self.signless(argument, max, &format!("this argument of `{}`", keyword.spelling));
            } else if matches!(keyword.token, FLASH | BRIGHT)
                && argument.constant().is_some_and(|it| (2.0..=7.0).contains(&it))
            {
                let message = format!("`{}` takes 0, 1 or 8", keyword.spelling);
                self.warnings.push(stops_with(
                    Problem::warning("range", argument.span, message),
                    "K Invalid colour",
                ));
            } else if argument.constant().is_some() {
                let what = format!("this argument of `{}`", keyword.spelling);
                self.warnings.extend(out_of_range(argument, (min, max), &what));
            }
        }
    }

    fn expression(&mut self, expr: &Expr) {
        let (operand, message, report) = match &expr.kind {
            ExprKind::Binary(Operator::Divide, _, divisor) if divisor.constant() == Some(0.0) => {
                (&**divisor, "this divides by zero", "6 Number too big")
            }
            ExprKind::Function(Keyword { token: USR, .. }, name) if is_no_graphic(&name[0]) => {
                (&name[0], "a graphic's name is one letter, from `a` to `u`", "A Invalid argument")
            }
            ExprKind::Function(keyword, arguments) => {
                let is_undefined = |value: f64| match keyword.token {
                    SQR => value < 0.0,
                    LN => value <= 0.0,
                    ASN | ACS => value.abs() > 1.001,
                    _ => false,
                };
                if !arguments.first().and_then(Expr::constant).is_some_and(is_undefined) {
                    return self.arguments(*keyword, arguments.iter());
                }
                (&arguments[0], "the function has no value for this", "A Invalid argument")
            }
            _ => return,
        };
        self.warnings.push(stops_with(Problem::warning("range", operand.span, message), report));
    }
}

fn circle(x: &Expr, y: &Expr, radius: &Expr) -> Option<Problem> {
    // The ROM draws a polygon, which may fall short of the circle.
    let reach = (radius.constant()?.abs() - 1.0).max(0.0);
    let sticks_out = |(centre, max): (&Expr, i32)| {
        centre
            .constant()
            .is_some_and(|it| it.abs() + reach >= f64::from(max + 1) || reach > it.abs() + 1.0)
    };
    [(x, BYTE.1), (y, HEIGHT.1)].into_iter().any(sticks_out).then(|| {
        let warning =
            Problem::warning("range", x.span.to(radius.span), "this circle runs off the screen");
        stops_with(warning, "B Integer out of range")
    })
}

/// `CLEAR 0` leaves `RAMTOP` where it is.
fn clear(ramtop: &Expr) -> Option<Problem> {
    (1.0..=PROGRAM as f64).contains(&ramtop.constant()?).then(|| {
        let message = format!("this leaves no room for the program, which starts at {PROGRAM}");
        stops_with(Problem::warning("range", ramtop.span, message), "M RAMTOP no good")
    })
}

fn is_no_graphic(name: &Expr) -> bool {
    let ExprKind::String(codes) = &name.kind else { return false };
    !matches!(codes[..], [b'a'..=b'u' | b'A'..=b'U' | FIRST_GRAPHIC..FIRST])
}
