//! The ROM calculator's sums on numbers that are not negative, with its roundings.

use crate::decimal::{self, Decimal};

/// One of the two five-byte forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Small(u16),
    /// `mantissa / 2^32 * 2^(exponent - 128)`, with the mantissa's top bit set.
    Float {
        exponent: i32,
        mantissa: u32,
    },
}

const ZERO: Number = Number::Small(0);
const TOP_BIT: u32 = 1 << 31;

impl Number {
    pub fn bytes(self) -> [u8; 5] {
        match self {
            Self::Small(value) => [0, 0, value as u8, (value >> 8) as u8, 0],
            Self::Float { exponent, mantissa } => {
                let [a, b, c, d] = (mantissa & !TOP_BIT).to_be_bytes();
                [exponent as u8, a, b, c, d]
            }
        }
    }

    /// Exponent and mantissa; both are 0 for zero.
    fn parts(self) -> (i32, u64) {
        match self {
            ZERO => (0, 0),
            Self::Small(value) => {
                let shift = u32::from(value).leading_zeros();
                (160 - shift as i32, u64::from(value) << shift)
            }
            Self::Float { exponent, mantissa } => (exponent, mantissa.into()),
        }
    }

    /// `None`, here and below, is "Number too big".
    pub fn add(self, other: Self) -> Option<Self> {
        if let (Self::Small(a), Self::Small(b)) = (self, other)
            && let Some(sum) = a.checked_add(b)
        {
            return Some(Self::Small(sum));
        }
        let (a, b) = (self.parts(), other.parts());
        let ((exponent, larger), (lesser_exponent, lesser)) = (a.max(b), a.min(b));
        let sum = larger + shift_rounding(lesser, exponent - lesser_exponent);
        let carry = (sum >> 32) as i32;
        let mantissa = shift_rounding(sum, carry) as u32;
        (exponent + carry < 256).then_some(Self::Float { exponent: exponent + carry, mantissa })
    }

    pub fn multiply(self, other: Self) -> Option<Self> {
        match (self, other) {
            (ZERO, _) | (_, ZERO) => Some(ZERO),
            (Self::Small(a), Self::Small(b)) if a.checked_mul(b).is_some() => {
                Some(Self::Small(a * b))
            }
            _ => {
                let (a, b) = (self.parts(), other.parts());
                normalise(a.0 + b.0 - 128, a.1 * b.1)
            }
        }
    }

    /// The ROM never works out the quotient's 34th bit, so half of all quotients round down.
    pub fn divide(self, other: Self) -> Option<Self> {
        if self == ZERO {
            return Some(ZERO);
        }
        let (a, b) = (self.parts(), other.parts());
        normalise(a.0 - b.0 + 129, (a.1 << 32).checked_div(b.1)? << 31)
    }
}

fn shift_rounding(value: u64, places: i32) -> u64 {
    match places {
        0 => value,
        1..=32 => ((value >> (places - 1)) + 1) >> 1,
        _ => 0,
    }
}

/// From 64 bits of which one of the top two is set.
fn normalise(exponent: i32, wide: u64) -> Option<Number> {
    let shift = wide.leading_zeros();
    let (exponent, wide) = (exponent - shift as i32, wide << shift);
    let (exponent, mantissa) = match exponent {
        ..0 => return Some(ZERO),
        0 => (1, TOP_BIT),
        _ => match u32::try_from(shift_rounding(wide, 32)) {
            Ok(mantissa) => (exponent, mantissa),
            Err(_) => (exponent + 1, TOP_BIT),
        },
    };
    (exponent < 256).then_some(Number::Float { exponent, mantissa })
}

/// The value of either five-byte form, which may be negative.
pub fn value(bytes: [u8; 5]) -> f64 {
    match bytes {
        [0, 0, low, high, _] => u16::from_le_bytes([low, high]).into(),
        [0, _, low, high, _] => f64::from(u16::from_le_bytes([low, high])) - 65536.0,
        [exponent, mantissa @ ..] => decimal::float(exponent, u32::from_be_bytes(mantissa)),
    }
}

/// As `PRINT` shows a number, but a whole one in full.
pub fn show(value: f64) -> String {
    decimal::show(value, |size| {
        let decimal = Decimal::new(size, 8);
        match decimal.point {
            0..=8 => decimal.fixed(),
            -4..0 => decimal.fixed()[1..].to_owned(),
            _ => decimal.scientific(1),
        }
    })
}
