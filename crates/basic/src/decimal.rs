//! Five-byte numbers as decimal text.

/// Both machines keep the sign in place of the mantissa's top bit, which is always set.
pub fn float(exponent: u8, mantissa: u32) -> f64 {
    let size = f64::from(mantissa | 1 << 31) * 2f64.powi(i32::from(exponent) - 160);
    if mantissa >> 31 == 1 { -size } else { size }
}

/// A positive number as `0.digits * 10^point`, with no zero at either end of the digits.
pub struct Decimal {
    pub digits: String,
    pub point: i32,
}

impl Decimal {
    pub fn new(value: f64, max_digits: usize) -> Self {
        // The machines round a half upwards, and Rust to the even digit.
        let text = format!("{:.*e}", max_digits - 1, value.abs().next_up());
        let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let digits = digits.replace('.', "").trim_end_matches('0').to_owned();
        Self { digits, point: exponent.parse().unwrap_or(0) + 1 }
    }

    /// Such as `1200`, `1.5` or `0.05`.
    pub fn fixed(&self) -> String {
        let (digits, places) = (&self.digits, self.point.unsigned_abs() as usize);
        match digits.split_at_checked(places) {
            _ if self.point <= 0 => format!("0.{}{digits}", "0".repeat(places)),
            Some((whole, fraction)) if !fraction.is_empty() => format!("{whole}.{fraction}"),
            _ => format!("{digits:0<places$}"),
        }
    }

    /// Such as `1.2E+12`, with at least `width` digits of exponent.
    pub fn scientific(&self, width: usize) -> String {
        let mantissa = Self { digits: self.digits.clone(), point: 1 }.fixed();
        format!("{mantissa}E{:+0width$}", self.point - 1, width = width + 1)
    }
}

/// A whole number in full, as far as a mantissa can count; any other as `print` gives its size.
pub fn show(value: f64, print: impl Fn(f64) -> String) -> String {
    match value {
        0.0 => "0".into(),
        _ if value.fract() == 0.0 && value.abs() < 1e15 => format!("{value:.0}"),
        ..0.0 => format!("-{}", print(-value)),
        _ => print(value),
    }
}
