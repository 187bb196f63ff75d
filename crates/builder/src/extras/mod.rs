//! The directives that put further files on the tape.

mod array;
mod screen;
mod text;
mod words;

use crate::arguments::Arguments;
use crate::inputs::Inputs;
use crate::output::{self, File};
use crate::report::Report;
use std::path::Path;
use typein_basic::{Compiled, DIRECTIVES, Diagnostic, Dialect, Directive, Notation};

/// The speeds of `SPEED WRITE 0` and `SPEED WRITE 1`.
const SLOW_BAUD: u32 = 1000;
const FAST_BAUD: u32 = 2000;
/// Far more than fits on a cassette; it bounds the work that a listing can ask for.
const MAX_DIRECTIVES: usize = 256;

type Reader = fn(&mut Context, &Arguments) -> Result<File, Diagnostic>;

const FILES: [(&str, &str, Reader); 5] = [
    ("screen", "FILE [name=NAME] [mode=0] [inks=0,26] [before]", screen::plain),
    ("code", "FILE at=ADDRESS [entry=ADDRESS] [name=NAME] [before]", code),
    ("data", "FILE [array=a$] [name=NAME] [before]", array::read),
    ("text", "FILE [name=NAME] [before]", text::read),
    (
        "words",
        "FILE at=ADDRESS [length=5] [answers=FILE] [alphabet=LETTERS] [layout=split] [room=BYTES] [name=NAME] [before]",
        words::read,
    ),
];

/// What surrounds the program.
pub struct Layout {
    pub before: Vec<File>,
    /// The loader and its picture.
    pub loading: Vec<File>,
    pub after: Vec<File>,
    pub baud: u32,
}

struct Context<'a, 'r> {
    dialect: Dialect,
    notation: &'a Notation,
    program_name: &'a [u8],
    inputs: &'a mut Inputs<'r>,
    report: &'a mut Report,
}

pub fn read(
    compiled: &Compiled,
    program_name: &[u8],
    inputs: &mut Inputs,
    report: &mut Report,
) -> Layout {
    let (dialect, notation) = (compiled.program.dialect, &compiled.notation);
    let mut context = Context { dialect, notation, program_name, inputs, report };
    let mut layout = Layout { before: vec![], loading: vec![], after: vec![], baud: FAST_BAUD };
    for directive in compiled.directives.iter().take(MAX_DIRECTIVES) {
        let outcome = layout.apply(directive, &mut context);
        context.report.extend(outcome.err());
    }
    context.report.extend(compiled.directives.get(MAX_DIRECTIVES).map(|directive| {
        let message = format!("too many files: the limit for a tape is {MAX_DIRECTIVES}");
        Diagnostic::error("limit", directive.span(), message)
    }));
    layout
}

impl Layout {
    fn apply(&mut self, directive: &Directive, context: &mut Context) -> Result<(), Diagnostic> {
        let name = directive.name.text.as_str();
        let refuse = |message: String| Diagnostic::error("directive", directive.name.span, message);
        match name {
            "loading-screen" if !self.loading.is_empty() => {
                return Err(refuse("a tape has only one loading screen".into()));
            }
            "loading-screen" => {
                let usage = "FILE [border=0] [mode=0] [inks=0,26]";
                self.loading = screen::loading(context, &Arguments::read(directive, usage)?)?;
            }
            "model" => {}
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
                let (_, usage, read) = FILES.iter().find(|it| it.0 == name).ok_or_else(|| {
                    let own =
                        FILES.iter().map(|it| it.0).chain(["loading-screen", "baud", "model"]);
                    refuse(format!("there is no directive `{name}`"))
                        .suggest(name, own.chain(DIRECTIVES))
                })?;
                let arguments = Arguments::read(directive, usage)?;
                let file = read(context, &arguments)?;
                if arguments.before { &mut self.before } else { &mut self.after }.push(file);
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

    /// Bytes that load at the address that `at=` gives.
    fn code_file(&mut self, arguments: &Arguments, data: Vec<u8>) -> Result<File, Diagnostic> {
        let address = arguments.number("at", u16::MAX)?.ok_or_else(|| arguments.missing("at"))?;
        let entry = arguments.number("entry", u16::MAX)?.unwrap_or(0);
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

fn code(context: &mut Context, arguments: &Arguments) -> Result<File, Diagnostic> {
    let data = context.inputs.bytes(&arguments.file)?;
    if data.is_empty() {
        return Err(arguments.bad_file("the file is empty"));
    }
    context.code_file(arguments, data)
}
