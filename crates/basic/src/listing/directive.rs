use crate::diagnostic::{Diagnostic, Span};
use crate::hex::from_hex;
use crate::problem::Problem;

/// A line such as `#! code font.bin at=64000`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directive {
    /// In lower case.
    pub name: Word,
    pub words: Vec<Word>,
}

/// What lies between spaces, less any quotes that hold it together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

const QUOTES: [char; 3] = ['"', '“', '”'];

impl Directive {
    pub(crate) fn read(row: &str, text: &str) -> Option<Self> {
        // `#!/usr/bin/env zxemu` is the shell's business.
        let mut rest = row.strip_prefix("#!").filter(|rest| !rest.starts_with('/'))?.trim_start();
        let mut words = Vec::new();
        while !rest.is_empty() && rest != "#" && !rest.starts_with("# ") {
            let mut quoted = false;
            let end = rest.find(|character: char| {
                quoted ^= QUOTES.contains(&character);
                !quoted && character.is_whitespace()
            });
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            words.push(Word { text: word.replace(QUOTES, ""), span: Span::of(word, text) });
            rest = after.trim_start();
        }
        let mut words = words.into_iter();
        let mut name = words.next()?;
        name.text.make_ascii_lowercase();
        Some(Self { name, words: words.collect() })
    }

    pub fn span(&self) -> Span {
        self.words.last().map_or(self.name.span, |last| self.name.span.to(last.span))
    }

    /// An error that shows how the directive is written.
    pub fn misused(&self, usage: &str) -> Diagnostic {
        let name = &self.name.text;
        Diagnostic::error("directive", self.span(), format!("this is not how `#! {name}` is used"))
            .help(format!("write `#! {name} {usage}`"))
    }

    /// Its words as pairs of hexadecimal digits.
    pub(crate) fn bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        let words: Option<Vec<_>> = self.words.iter().map(|word| from_hex(&word.text)).collect();
        words.map(|words| words.concat()).ok_or_else(|| self.misused("HEX"))
    }
}

impl Word {
    /// A number in decimal, or in hexadecimal after `0x`, `&` or `$`.
    pub fn number(&self) -> Option<u32> {
        match ["0x", "&", "$"].iter().find_map(|mark| self.text.strip_prefix(mark)) {
            Some(digits) => u32::from_str_radix(digits, 16).ok(),
            None => self.text.parse().ok(),
        }
    }
}

/// The warning for a comment that is a directive to txt2bas, or one of ours without its `!`.
pub(super) fn foreign(row: &str, span: Span) -> Option<Problem> {
    let (name, rest) = row[1..].split_once(char::is_whitespace).unwrap_or((&row[1..], ""));
    let (name, rest) = (name.to_ascii_lowercase(), rest.trim());
    let is_numbers = rest.bytes().all(|byte| byte.is_ascii_digit() || b", ".contains(&byte));
    let is_word = !rest.is_empty() && !rest.contains(char::is_whitespace);
    let warning = || {
        let message = format!("`#{name}` is a comment here, so it has no effect");
        Problem::warning("directive", span, message)
    };
    let ours = match name.as_str() {
        "autostart" if rest.is_empty() => {
            return Some(
                warning().help("write `#! autostart LINE`; the default is the first line"),
            );
        }
        "autoline" if is_numbers => {
            return Some(warning().help("lines that have no numbers are numbered in tens"));
        }
        "autostart" if is_numbers => "autostart",
        "program" if is_word || rest.starts_with('"') => "name",
        "dialect" | "model" | "name" if is_word => &name,
        _ => return None,
    };
    let directive = format!("#! {ours} {rest}");
    Some(warning().help(format!("write `{directive}`")).fix(span, directive))
}
