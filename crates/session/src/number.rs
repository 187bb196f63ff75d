use anyhow::{Result, anyhow};

/// A whole number up to `max`, in decimal or as `0x..`. `what` names it in the error.
pub(crate) fn parse<T>(text: &str, what: &str, max: T) -> Result<T>
where
    T: TryFrom<u64> + Into<u64> + Copy,
{
    let number = match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => text.parse(),
    };
    let number = number.ok().filter(|&number| number <= max.into());
    number.and_then(|number| T::try_from(number).ok()).ok_or_else(|| {
        anyhow!("{what} must be a number from 0 to {}, not `{}`", max.into(), text.escape_debug())
    })
}
