//! Text for the CPC's `OPENIN`.

use super::Context;
use crate::arguments::Arguments;
use crate::output::File;
use typein_basic::{Diagnostic, Dialect, Span};
use typein_media::{CpcFile, CpcFileKind};

const MAX_STRING_LENGTH: usize = 255;

pub fn read(context: &mut Context, arguments: &Arguments) -> Result<File, Diagnostic> {
    context.only_for(
        Dialect::Locomotive,
        arguments,
        "`#! data` makes an array of a file's lines",
    )?;
    let source = context.inputs.text(&arguments.file)?;
    let (mut data, mut problems) = (Vec::new(), Vec::new());
    for line in source.text.lines() {
        let span = Span::of(line, &source.text);
        match context.notation.encode(&source.text, span) {
            Ok(codes) if codes.len() > MAX_STRING_LENGTH => {
                let message = format!(
                    "this line has {} characters, and a string holds {MAX_STRING_LENGTH}",
                    codes.len()
                );
                problems.push(Diagnostic::error("limit", span, message));
            }
            Ok(codes) => data.extend(codes.iter().chain(b"\r\n")),
            Err(problem) => problems.push(problem),
        }
    }
    let is_empty = source.text.is_empty();
    context.report.add_file(source, problems);
    if is_empty {
        return Err(arguments.bad_file("the file is empty"));
    }
    Ok(File::Cpc(CpcFile::new(&context.name(arguments)?, CpcFileKind::Ascii, data)))
}
