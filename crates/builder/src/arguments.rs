//! The words of a directive that names a file: `FILE key=value... flag...`.

use typein_basic::{Diagnostic, Directive, Span, Word};

pub struct Arguments {
    /// Empty if it may be left out, and is.
    pub file: Word,
    flags: Vec<String>,
    directive: Directive,
    usage: &'static str,
    options: Vec<(String, Word)>,
}

impl Arguments {
    pub fn read(directive: &Directive) -> Result<Self, Diagnostic> {
        let usage = crate::directives::usage(&directive.name.text).unwrap_or_default();
        let known: Vec<&str> =
            usage.split(' ').skip(1).map(|it| it.trim_matches(['[', ']'])).collect();
        let is_option = |word: &Word| word.text.contains('=') || known.contains(&&*word.text);
        let (file, rest) = match directive.words.split_first() {
            Some((file, rest)) if usage.starts_with("FILE") || !is_option(file) => {
                (file.clone(), rest)
            }
            _ if usage.starts_with("FILE") => return Err(directive.misused(usage)),
            _ => (Word { text: String::new(), span: directive.span() }, &directive.words[..]),
        };
        let (mut flags, mut options) = (Vec::new(), Vec::new());
        for word in rest {
            let takes =
                |key: &str| known.iter().any(|it| it.split_once('=').is_some_and(|it| it.0 == key));
            match word.text.split_once('=') {
                None if known.contains(&&*word.text) => flags.push(word.text.clone()),
                Some((key, value)) if takes(key) => {
                    options
                        .push((key.to_owned(), Word { text: value.to_owned(), span: word.span }));
                }
                _ => {
                    let message = format!("`{}` is no option of this directive", word.text);
                    let span = Some(word.span);
                    return Err(Diagnostic { message, span, ..directive.misused(usage) });
                }
            }
        }
        Ok(Self { file, flags, directive: directive.clone(), usage, options })
    }

    pub fn span(&self) -> Span {
        self.directive.span()
    }

    pub fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|own| own == flag)
    }

    /// What the option's word stands for.
    pub fn choice<T: Copy>(&self, key: &str, all: &[(&str, T)]) -> Result<Option<T>, Diagnostic> {
        let choose = |word: &Word| {
            all.iter().find(|(name, _)| *name == word.text).map(|&(_, value)| value).ok_or_else(
                || {
                    let names: Vec<&str> = all.iter().map(|&(name, _)| name).collect();
                    let message = format!("`{key}` takes `{}`", names.join("` or `"));
                    Diagnostic::error("directive", word.span, message)
                },
            )
        };
        self.get(key).map(choose).transpose()
    }

    pub fn get(&self, key: &str) -> Option<&Word> {
        self.options.iter().rev().find(|(own, _)| own == key).map(|(_, value)| value)
    }

    pub fn missing(&self, key: &str) -> Diagnostic {
        let message = format!("this directive needs `{key}=`");
        Diagnostic { message, ..self.directive.misused(self.usage) }
    }

    pub fn number(&self, key: &str, max: u16) -> Result<Option<u16>, Diagnostic> {
        self.get(key).map(|word| number(word, key, max)).transpose()
    }

    /// Numbers with commas between them.
    pub fn numbers(&self, key: &str, max: u8) -> Result<Option<Vec<u8>>, Diagnostic> {
        let list = |word: &Word| {
            let parts =
                word.text.split(',').map(|text| Word { text: text.into(), span: word.span });
            parts.map(|part| number(&part, key, max.into()).map(|it| it as u8)).collect()
        };
        self.get(key).map(list).transpose()
    }

    /// An error in what the named file holds.
    pub fn bad_file(&self, cause: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error("file", self.file.span, format!("{}: {cause}", self.file.text))
    }
}

fn number(word: &Word, key: &str, max: u16) -> Result<u16, Diagnostic> {
    word.number().filter(|&number| number <= max.into()).map(|number| number as u16).ok_or_else(
        || {
            Diagnostic::error(
                "directive",
                word.span,
                format!("`{key}` takes a number from 0 to {max}"),
            )
        },
    )
}
