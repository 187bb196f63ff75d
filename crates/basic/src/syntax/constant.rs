//! The values of expressions that do not depend on the run.

use super::{Expr, ExprKind, Name, Operator};
use std::cmp::Ordering;

impl Expr {
    /// Its value, if it is a number that is made of constants. The ROM's last bit may differ.
    pub fn constant(&self) -> Option<f64> {
        self.value(&|_| None)
    }

    /// Its value, given those of the plain variables that are `known`.
    pub(crate) fn value(&self, known: &dyn Fn(&Name) -> Option<f64>) -> Option<f64> {
        let value = match &self.kind {
            ExprKind::Number(number) => number.value,
            ExprKind::Variable(it) if it.subscripts.is_empty() => known(&it.name)?,
            ExprKind::Group(inner) => inner.value(known)?,
            ExprKind::Negate(inner) => -inner.value(known)?,
            ExprKind::Binary(operator, left, right) => {
                let operate: fn(f64, f64) -> f64 = match operator {
                    Operator::Add => |a, b| a + b,
                    Operator::Subtract => |a, b| a - b,
                    Operator::Multiply => |a, b| a * b,
                    Operator::Divide => |a, b| a / b,
                    _ => return None,
                };
                operate(left.value(known)?, right.value(known)?)
            }
            ExprKind::Function(keyword, arguments) if keyword.spelling == "VAL" => {
                let ExprKind::String(digits) = &arguments.first()?.kind else { return None };
                str::from_utf8(digits).ok()?.parse().ok()?
            }
            _ => return None,
        };
        value.is_finite().then_some(value)
    }
}

impl Operator {
    /// Whether a comparison is true of operands that stand in this order.
    pub(crate) fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
            _ => order.is_ne(),
        }
    }
}
