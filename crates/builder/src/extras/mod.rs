//! The directives that put further files on the tape or disc.

mod array;
mod asm;
mod code;
pub mod graphics;
mod screen;
mod text;
mod words;

pub use asm::Assemblies;

use crate::arguments::Arguments;
use crate::inputs::Inputs;
use crate::loader::Loader;
use crate::output::{self, File, Screen};
use crate::report::Report;
use code::Code;
use std::path::Path;
use typein_basic::{DIRECTIVES, Diagnostic, Dialect, Directive, Notation, Span};

/// The speeds of `SPEED WRITE 0` and `SPEED WRITE 1`.
const SLOW_BAUD: u32 = 1000;
const FAST_BAUD: u32 = 2000;
/// Far more than fits on a cassette; it bounds the work that a listing can ask for.
const MAX_DIRECTIVES: usize = 256;

type Reader = fn(&mut Context, &Arguments) -> Result<File, Diagnostic>;

const FILES: [(&str, Reader); 6] = [
    ("screen", screen::plain),
    ("code", code::read),
    ("asm", asm::read),
    ("data", array::read),
    ("text", text::read),
    ("words", words::read),
];

/// What surrounds the program. Each file has the span of its directive.
pub struct Layout {
    pub before: Vec<(File, Span)>,
    pub loader: Loader,
    pub after: Vec<(File, Span)>,
    pub baud: u32,
}

pub struct Context<'a, 'r> {
    pub dialect: Dialect,
    pub notation: &'a Notation,
    pub assemblies: &'a Assemblies,
    pub inputs: &'a mut Inputs<'r>,
    pub report: &'a mut Report,
    /// Every picture that has been read.
    pub screens: &'a mut Vec<Screen>,
}

impl Layout {
    pub fn read(directives: &[Directive], mut context: Context) -> Self {
        let mut layout =
            Self { before: vec![], loader: Loader::default(), after: vec![], baud: FAST_BAUD };
        for directive in directives.iter().take(MAX_DIRECTIVES) {
            let outcome = layout.apply(directive, &mut context);
            context.report.extend(outcome.err());
        }
        context.report.extend(directives.get(MAX_DIRECTIVES).map(|directive| {
            let message = format!("too many files: the limit for a tape is {MAX_DIRECTIVES}");
            Diagnostic::error("limit", directive.span(), message)
        }));
        layout
    }

    fn apply(&mut self, directive: &Directive, context: &mut Context) -> Result<(), Diagnostic> {
        let name = directive.name.text.as_str();
        let refuse = |message: String| Diagnostic::error("directive", directive.name.span, message);
        match name {
            "loading-screen" if self.loader.picture.is_some() => {
                return Err(refuse("a tape has only one loading screen".into()));
            }
            "loading-screen" => {
                let arguments = Arguments::read(directive)?;
                self.loader.picture = Some(screen::loading(context, &arguments)?);
            }
            "graphics" => {
                let arguments = Arguments::read(directive)?;
                graphics::read(context, &arguments, &mut self.loader.graphics)?;
            }
            // These put nothing on the tape, and are read elsewhere.
            "model" | "compile" => {}
            "baud" => {
                self.baud = match (&directive.words[..], context.dialect) {
                    (_, Dialect::Sinclair) => {
                        return Err(refuse("the Spectrum has one tape speed".into()));
                    }
                    ([word], _) if let Some(baud @ (SLOW_BAUD | FAST_BAUD)) = word.number() => baud,
                    _ => return Err(directive.misused("1000|2000")),
                };
            }
            _ => {
                let (_, read) = FILES.iter().find(|it| it.0 == name).ok_or_else(|| {
                    let known = crate::DIRECTIVES.iter().map(|it| it.name).chain(DIRECTIVES);
                    refuse(format!("there is no directive `{name}`")).suggest(name, known)
                })?;
                let arguments = Arguments::read(directive)?;
                let file = (read(context, &arguments)?, directive.span());
                if arguments.has("before") { &mut self.before } else { &mut self.after }.push(file);
            }
        }
        Ok(())
    }
}

impl Context<'_, '_> {
    /// From `name=`, else the file's own.
    fn name(&mut self, arguments: &Arguments) -> Result<Vec<u8>, Diagnostic> {
        let Some(word) = arguments.get("name") else {
            return Ok(output::name_after(Path::new(&arguments.file.text), self.notation));
        };
        let name = output::encode_name(&word.text, Some(word.span), self.notation)?;
        self.report.extend(output::warn_if_cut(&name, Some(word.span), self.dialect));
        Ok(name)
    }

    fn only_for(
        &self,
        dialect: Dialect,
        arguments: &Arguments,
        instead: &str,
    ) -> Result<(), Diagnostic> {
        if self.dialect == dialect {
            return Ok(());
        }
        let message = format!("this directive is only for the {}", dialect.machine());
        Err(Diagnostic::error("directive", arguments.span(), message).help(instead))
    }

    /// `at=` and `entry=` overrule what the code itself says.
    fn code_file(
        &mut self,
        arguments: &Arguments,
        code: impl Into<Code>,
    ) -> Result<File, Diagnostic> {
        let Code { data, address, entry } = code.into();
        let address = arguments.number("at", u16::MAX)?.or(address);
        let address = address.ok_or_else(|| arguments.missing("at"))?;
        let entry = arguments.number("entry", u16::MAX)?.or(entry).unwrap_or(0);
        let to_the_top = (u16::MAX - address).saturating_add(1).min(65_533);
        let room = arguments.number("room", u16::MAX)?.unwrap_or(to_the_top).min(to_the_top);
        if data.len() > room.into() {
            let size = data.len();
            return Err(arguments.bad_file(format!(
                "it takes {size} bytes, and there is room for {room} at {address}"
            )));
        }
        Ok(File::code(self.dialect, &self.name(arguments)?, address, entry, data))
    }
}
