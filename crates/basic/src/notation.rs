//! How a listing writes the machine's characters.

use crate::code::{Code, bytes_of};
use crate::diagnostic::{Diagnostic, Span};
use crate::problem::Problem;
use std::collections::HashMap;

/// The kind of error for a character that the machine lacks.
pub(crate) const NO_CHARACTER: &str = "character";

/// A machine's characters, with one set of escapes.
#[derive(Debug)]
pub(crate) struct Charset {
    pub machine: &'static str,
    /// The code of a character that is not in ASCII.
    pub code: fn(char) -> Option<u8>,
    /// Codes as a listing writes them inside a string.
    pub text: fn(&[u8]) -> String,
    /// The character that opens an escape, and the escape that a text starts with.
    pub escape_mark: char,
    pub escape: fn(&str) -> Option<Escape>,
}

/// How one listing writes the machine's characters.
#[derive(Clone, Debug)]
pub struct Notation {
    pub(crate) charset: &'static Charset,
    /// What `#! character` has added.
    pub(crate) own: HashMap<char, u8>,
}

/// What an escape stands for, and how many bytes of text it takes.
pub(crate) type Escape = (Result<Vec<u8>, String>, usize);

impl Notation {
    pub(crate) fn with(charset: &'static Charset) -> Self {
        Self { charset, own: HashMap::new() }
    }

    /// The machine's code for one character.
    pub fn code(&self, character: char) -> Option<u8> {
        self.own.get(&character).copied().or_else(|| match character {
            ' '..='~' => Some(character as u8),
            _ => (self.charset.code)(character),
        })
    }

    /// The machine's codes for a stretch of `text`, escapes included.
    pub fn encode(&self, text: &str, span: Span) -> Result<Vec<u8>, Diagnostic> {
        let (mut codes, mut problems) = (Vec::new(), Vec::new());
        self.read(text, span, &mut codes, &mut problems);
        match problems.into_iter().next() {
            Some(problem) => Err(problem.diagnostic),
            None => Ok(bytes_of(&codes)),
        }
    }

    pub(crate) fn read(
        &self,
        text: &str,
        span: Span,
        codes: &mut Vec<Code>,
        problems: &mut Vec<Problem>,
    ) {
        let std::ops::Range { start: mut at, end } = span.range();
        while let Some(character) = text[at..end].chars().next() {
            let is_mark = character == self.charset.escape_mark;
            // Nearly every character takes this way.
            if !is_mark && matches!(character, ' '..='~') && self.own.is_empty() {
                codes.push(Code::typed(character as u8, Span::new(at..at + 1)));
                at += 1;
                continue;
            }
            let escape = if is_mark { (self.charset.escape)(&text[at..end]) } else { None };
            let length = escape.as_ref().map_or(character.len_utf8(), |&(_, length)| length);
            let span = Span::new(at..at + length);
            at += length;
            match escape {
                Some((Ok(bytes), _)) => {
                    codes.extend(bytes.into_iter().map(|byte| Code::literal(byte, span)));
                }
                Some((Err(why), _)) => Problem::error("notation", span, why).add_to(problems),
                None => self.read_character(character, span, codes, problems),
            }
        }
    }

    fn read_character(
        &self,
        character: char,
        span: Span,
        codes: &mut Vec<Code>,
        problems: &mut Vec<Problem>,
    ) {
        if let Some(byte) = self.code(character) {
            codes.push(Code::typed(byte, span));
        } else if let Some(plain) = typewriter_form(character) {
            codes.extend(plain.bytes().map(|byte| Code::typed(byte, span)));
        } else {
            let (machine, number) = (self.charset.machine, u32::from(character));
            let message = format!("the {machine} has no character `{character}` (U+{number:04X})");
            let help = "write a code as `\\{200}`, or give the character one with `#! character`";
            Problem::error(NO_CHARACTER, span, message).help(help).add_to(problems);
            codes.extend(without_accent(character).bytes().map(|byte| Code::literal(byte, span)));
        }
    }
}

/// What was typed before a web page or a word processor prettified it.
pub(crate) fn typewriter_form(character: char) -> Option<&'static str> {
    Some(match character {
        '“' | '”' | '„' | '″' => "\"",
        '‘' | '’' | '′' => "'",
        '‐'..='—' | '−' => "-",
        '…' => "...",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "<>",
        _ if is_invisible(character) => "",
        _ if character.is_whitespace() => " ",
        _ => return None,
    })
}

/// What a remark stores in place of a character that the machine lacks.
fn without_accent(character: char) -> String {
    #[rustfmt::skip]
    const LETTERS: [(&str, &str); 20] = [
        ("àáâãäåāăąª", "a"), ("æ", "ae"), ("çćč", "c"), ("ðďđ", "d"), ("èéêëēęě", "e"), ("ğ", "g"),
        ("ìíîïīı", "i"), ("łľ", "l"), ("ñńň", "n"), ("òóôõöøőº", "o"), ("œ", "oe"), ("ř", "r"),
        ("śşšș", "s"), ("ß", "ss"), ("ţťț", "t"), ("þ", "th"), ("ùúûüūůű", "u"), ("ýÿ", "y"),
        ("źżž", "z"),
        // An accent may also follow its letter as a character of its own.
        ("\u{300}\u{301}\u{302}\u{303}\u{308}\u{30a}\u{30c}\u{327}", ""),
    ];
    let small = character.to_lowercase().next().unwrap_or(character);
    let plain = LETTERS.iter().find(|it| it.0.contains(small)).map_or("?", |it| it.1);
    if small == character { plain.to_owned() } else { plain.to_uppercase() }
}

pub(crate) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}
