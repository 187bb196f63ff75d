//! Numbers in a line, and the hidden five-byte forms that follow them.

use super::float::Number;
use super::keywords::{BIN, DEF_FN, END_OF_LINE, NUMBER_MARK, REM, parameter_count};
use crate::code::{Code, skip_spaces, span_of, string_end, typed_at};
use crate::diagnostic::Span;
use crate::problem::Problem;

const TEN: Number = Number::Small(10);
const TOO_BIG: &str = "this number is too big: the Spectrum's end at 1.7e38";

/// Reads as the ROM does, which lets spaces into a fraction but not into a whole part.
struct Reader<'a> {
    codes: &'a [Code],
    at: usize,
    /// Just past the last character that was part of the number.
    end: usize,
}

impl Reader<'_> {
    fn take(&mut self, test: impl Fn(u8) -> bool) -> Option<u8> {
        let byte = typed_at(self.codes, self.at).filter(|&byte| test(byte))?;
        self.at += 1;
        self.end = self.at;
        Some(byte)
    }

    fn take_and_skip(&mut self, wanted: &[u8]) -> Option<u8> {
        let byte = self.take(|byte| wanted.contains(&byte))?;
        self.at = skip_spaces(self.codes, self.at);
        Some(byte)
    }

    fn at_digit(&self) -> bool {
        typed_at(self.codes, self.at).is_some_and(|byte| byte.is_ascii_digit())
    }

    fn binary(&mut self) -> Result<Number, &'static str> {
        self.end = self.at + 1;
        self.at = skip_spaces(self.codes, self.end);
        let mut value = Some(0u16);
        while let Some(digit) = self.take_and_skip(b"01") {
            value = value.and_then(|it| it.checked_mul(2)).map(|it| it | u16::from(digit - b'0'));
        }
        value.map(Number::Small).ok_or("this number is too big: `BIN` takes at most 16 bits")
    }

    fn whole(&mut self) -> Option<Number> {
        let mut value = Some(Number::Small(0));
        while let Some(digit) = self.take(|byte| byte.is_ascii_digit()) {
            value = value.and_then(|it| digit_value(digit).add(it.multiply(TEN)?));
        }
        value
    }

    fn decimal(&mut self) -> Result<Number, &'static str> {
        let has_whole_part = self.at_digit();
        let mut value = self.whole();
        if self.take_and_skip(b".").is_some() {
            if !has_whole_part && !self.at_digit() {
                return Err("a `.` needs a digit before or after it");
            }
            let mut place = Some(Number::Small(1));
            while let Some(digit) = self.take_and_skip(b"0123456789") {
                place = place.and_then(|it| it.divide(TEN));
                value = value.and_then(|it| it.add(digit_value(digit).multiply(place?)?));
            }
        }
        if self.take_and_skip(b"eE").is_some() {
            let downwards = self.take_and_skip(b"+-") == Some(b'-');
            if !self.at_digit() {
                return Err("this number's exponent has no digits");
            }
            let Some(Number::Small(power @ ..128)) = self.whole() else { return Err(TOO_BIG) };
            value = value.and_then(|it| scale(it, power, downwards));
        }
        value.ok_or(TOO_BIG)
    }
}

fn digit_value(digit: u8) -> Number {
    Number::Small((digit - b'0').into())
}

fn scale(mut value: Number, mut power: u16, downwards: bool) -> Option<Number> {
    let mut factor = TEN;
    loop {
        if power & 1 == 1 {
            value = if downwards { value.divide(factor)? } else { value.multiply(factor)? };
        }
        power >>= 1;
        if power == 0 {
            return Some(value);
        }
        factor = factor.multiply(factor)?;
    }
}

/// The hidden form of the number that starts at `index`, and the index past its digits.
fn read(codes: &[Code], index: usize) -> (Result<[u8; 5], &'static str>, usize) {
    let mut reader = Reader { codes, at: index, end: index };
    let number = if codes[index].byte == BIN { reader.binary() } else { reader.decimal() };
    (number.map(Number::bytes), reader.end)
}

/// The hidden form that the ROM gives `digits`, if they are one number.
pub fn from_digits(digits: &[u8]) -> Option<[u8; 5]> {
    let codes: Vec<_> = digits.iter().map(|&byte| Code::typed(byte, Span::default())).collect();
    codes.first().filter(|first| starts_number(first))?;
    let (bytes, end) = read(&codes, 0);
    bytes.ok().filter(|_| end == codes.len())
}

/// The five bytes in which the Spectrum keeps a number, which may have a minus sign.
pub fn from_text(text: &str) -> Option<[u8; 5]> {
    let Some(size) = text.strip_prefix('-') else { return from_digits(text.as_bytes()) };
    Some(match from_digits(size.as_bytes())? {
        zero @ [0, 0, 0, 0, 0] => zero,
        [0, _, low, high, _] => {
            let [low, high] = u16::from_le_bytes([low, high]).wrapping_neg().to_le_bytes();
            [0, 0xff, low, high, 0]
        }
        [exponent, a, b, c, d] => [exponent, a | 0x80, b, c, d],
    })
}

fn starts_number(code: &Code) -> bool {
    !code.literal && matches!(code.byte, b'0'..=b'9' | b'.' | BIN)
}

/// The first index from `index` on that the ROM would not pass over as a space or a colour.
pub fn skip_unseen(codes: &[Code], mut index: usize) -> usize {
    while let Some(code) = codes.get(index)
        && code.byte <= b' '
        && ![END_OF_LINE, NUMBER_MARK].contains(&code.byte)
    {
        index += 1 + parameter_count(code.byte);
    }
    index.min(codes.len())
}

/// Adds what the ROM's syntax check adds, and drops the spaces that are only layout.
pub fn add_hidden(codes: &[Code], problems: &mut Vec<Problem>) -> Vec<Code> {
    let mut stored = Vec::with_capacity(codes.len() * 2);
    let (mut in_name, mut in_definition, mut in_parameters) = (false, false, false);
    let mut at = 0;
    while let Some(code) = codes.get(at) {
        let mut end = at + 1;
        let mut hidden = None;
        match code.byte {
            REM => end = codes.len(),
            NUMBER_MARK => end = codes.len().min(at + 6),
            b'"' if !code.literal => end = string_end(codes, at),
            ..=b' ' => {
                end = skip_unseen(codes, at).max(end);
                stored.extend(codes[at..end].iter().filter(|code| !is_layout(code)));
                at = end;
                continue;
            }
            _ if starts_number(code) && !(in_name && code.byte.is_ascii_digit()) => {
                let (bytes, digits_end) = read(codes, at);
                let span = span_of(&codes[at..digits_end]);
                if let Err(why) = bytes {
                    Problem::syntax(span, why).add_to(problems);
                }
                hidden = Some((bytes.unwrap_or_default(), span));
                end = skip_unseen(codes, digits_end);
            }
            letter if in_parameters && letter.is_ascii_alphabetic() => {
                let next = skip_spaces(codes, end);
                end = if typed_at(codes, next) == Some(b'$') { next + 1 } else { end };
                hidden = Some(([0; 5], span_of(&codes[at..end])));
            }
            DEF_FN => in_definition = true,
            b'(' => in_parameters = std::mem::take(&mut in_definition),
            b')' | b':' | b'=' => (in_definition, in_parameters) = (false, false),
            _ => {}
        }
        in_name = hidden.is_none() && code.byte.is_ascii_alphanumeric();
        stored.extend(codes[at..end].iter().filter(|code| hidden.is_none() || !is_layout(code)));
        if let Some((bytes, span)) = hidden
            && codes.get(end).is_none_or(|next| next.byte != NUMBER_MARK)
        {
            stored.push(Code::literal(NUMBER_MARK, span));
            stored.extend(bytes.map(|byte| Code::literal(byte, span)));
        }
        at = end;
    }
    stored
}

fn is_layout(code: &Code) -> bool {
    code.byte == b' ' && !code.literal
}

/// Drops the spaces outside strings and remarks.
pub fn without_spaces(codes: &[Code]) -> Vec<Code> {
    let (mut quoted, mut remark) = (false, false);
    let kept = codes.iter().filter(|code| {
        quoted ^= code.byte == b'"' && !code.literal;
        remark |= code.byte == REM && !quoted;
        quoted || remark || !is_layout(code)
    });
    kept.copied().collect()
}
