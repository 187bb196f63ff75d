//! A listing's characters as the machine's codes, each knowing where it was written.

use crate::diagnostic::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Code {
    pub byte: u8,
    /// It is stored as it stands: it is part of no keyword or number, and opens no string.
    pub literal: bool,
    pub span: Span,
}

impl Code {
    pub fn typed(byte: u8, span: Span) -> Self {
        Self { byte, literal: false, span }
    }

    pub fn literal(byte: u8, span: Span) -> Self {
        Self { byte, literal: true, span }
    }
}

/// The byte at `index`, if it was typed as an ordinary character.
pub(crate) fn typed_at(codes: &[Code], index: usize) -> Option<u8> {
    codes.get(index).filter(|code| !code.literal).map(|code| code.byte)
}

/// The first index from `index` on that holds no typed character for which `test` is true.
pub(crate) fn skip_while(codes: &[Code], mut index: usize, test: impl Fn(u8) -> bool) -> usize {
    while typed_at(codes, index).is_some_and(&test) {
        index += 1;
    }
    index
}

pub(crate) fn skip_spaces(codes: &[Code], index: usize) -> usize {
    skip_while(codes, index, |byte| byte == b' ')
}

/// The index just past `spelling`, if it is typed at `index` in either case. A space in it stands
/// for any number of spaces.
pub(crate) fn spelt_at(codes: &[Code], mut index: usize, spelling: &str) -> Option<usize> {
    for wanted in spelling.bytes() {
        if wanted == b' ' {
            index = skip_spaces(codes, index);
        } else if typed_at(codes, index)?.to_ascii_uppercase() == wanted {
            index += 1;
        } else {
            return None;
        }
    }
    Some(index)
}

/// The index just past the string that opens at `index`, or the end if nothing closes it.
pub(crate) fn string_end(codes: &[Code], index: usize) -> usize {
    let closes = (index + 1..codes.len()).find(|&at| typed_at(codes, at) == Some(b'"'));
    closes.map_or(codes.len(), |at| at + 1)
}

pub(crate) fn span_of(codes: &[Code]) -> Span {
    codes.first().zip(codes.last()).map_or_else(Span::default, |(a, z)| a.span.to(z.span))
}

pub(crate) fn text_of(codes: &[Code]) -> String {
    codes.iter().map(|code| char::from(code.byte)).collect()
}

pub(crate) fn bytes_of(codes: &[Code]) -> Vec<u8> {
    codes.iter().map(|code| code.byte).collect()
}
