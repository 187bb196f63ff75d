//! The firmware's sums on real numbers that are not negative, with its roundings.

use crate::decimal::{self, Decimal};

const TOP_BIT: u32 = 1 << 31;
/// The highest power of ten in the firmware's table, and the last that a mantissa holds exactly.
const HIGHEST_POWER: u32 = 13;

/// A zero has exponent 0, and keeps whatever its mantissa last held.
#[derive(Clone, Copy, Debug)]
pub struct Real {
    exponent: i32,
    /// As stored: the top bit is the sign.
    mantissa: u32,
}

impl Real {
    pub fn from_whole(value: u64) -> Self {
        if value == 0 {
            // The firmware leaves the exponent that it started from in the mantissa's top byte.
            return Self { exponent: 0, mantissa: 0x2800_0000 };
        }
        let shift = value.leading_zeros();
        Self::rounded(192 - shift as i32, value << shift >> 31)
    }

    /// From 33 bits, the last of which rounds.
    fn rounded(exponent: i32, wide: u64) -> Self {
        match u32::try_from((wide + 1) >> 1) {
            Ok(mantissa) => Self { exponent, mantissa: mantissa & !TOP_BIT },
            Err(_) => Self { exponent: exponent + 1, mantissa: 0 },
        }
    }

    pub fn bytes(self) -> [u8; 5] {
        let [a, b, c, d] = self.mantissa.to_le_bytes();
        [a, b, c, d, self.exponent as u8]
    }

    /// Times ten to the `power`; `None` is "Overflow".
    pub fn scaled(mut self, power: i32) -> Option<Self> {
        let mut left = power.unsigned_abs();
        while left > 0 && self.exponent > 0 {
            let step = left.min(HIGHEST_POWER);
            let factor = Self::from_whole(10u64.pow(step));
            self = if power > 0 { self.multiply(factor) } else { self.divide(factor) };
            if self.exponent > 255 {
                return None;
            }
            left -= step;
        }
        Some(self)
    }

    fn size(self) -> u64 {
        (self.mantissa | TOP_BIT).into()
    }

    fn multiply(self, other: Self) -> Self {
        let product = self.size() * other.size();
        let shift = product.leading_zeros();
        Self::rounded(self.exponent + other.exponent - 128 - shift as i32, product << shift >> 31)
    }

    fn divide(self, other: Self) -> Self {
        let exponent = self.exponent - other.exponent + 129;
        if exponent <= 0 {
            return Self { exponent: 0, ..self };
        }
        let shift = u32::from(self.size() < other.size());
        let quotient = (u128::from(self.size()) << (32 + shift)) / u128::from(other.size());
        Self::rounded(exponent - shift as i32, quotient as u64)
    }
}

pub fn value(bytes: [u8; 5]) -> f64 {
    match bytes {
        [.., 0] => 0.0,
        [mantissa @ .., exponent] => decimal::float(exponent, u32::from_le_bytes(mantissa)),
    }
}

/// As `PRINT` shows a number, but a whole one in full and with no spaces around it.
pub fn show(value: f64) -> String {
    decimal::show(value, |size| {
        let decimal = Decimal::new(size, 9);
        let places = decimal.digits.len() as i32 - decimal.point;
        if decimal.point <= 9 && (decimal.point > 0 || places <= 9) {
            decimal.fixed()
        } else {
            Decimal::new(size, 6).scientific(2)
        }
    })
}
