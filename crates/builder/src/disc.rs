//! A CPC's files on a disc, where `RUN"name` starts the program.

use crate::extras::Layout;
use crate::output::{self, File};
use typein_basic::{Diagnostic, Dialect, Program, Span};
use typein_media::{CpcFile, Disc, DiscFormat, DiscName};

/// `RUN` finds the loader, as `NAME.BAS`, and tries neither of these.
const PICTURE: &str = "PIC";
const PROGRAM: &str = "PRG";

pub fn build(
    layout: &Layout,
    own: &Program,
    name: &[u8],
    problems: &mut Vec<Diagnostic>,
) -> Option<Disc> {
    let File::Cpc(program) = output::program(own, name) else {
        let error = Diagnostic::error("disc", None, "only a CPC's program can be put on a disc");
        problems.push(error.help("for the Spectrum, write a .tap or a .tzx"));
        return None;
    };
    let first = name_of(&program, None, problems);
    let stem = String::from_utf8_lossy(first.stem()).into_owned();
    let [picture_name, program_name] = [PICTURE, PROGRAM].map(|it| format!("{stem}.{it}"));
    let mut files = match layout.loader.program(Dialect::Locomotive, [&picture_name, &program_name])
    {
        None => vec![(File::Cpc(program), None)],
        Some(loader) => {
            let picture = layout.loader.picture.as_ref();
            let picture = picture.map(|it| it.screen.to_file(picture_name.as_bytes()));
            let parts = [Some(output::program(&loader, name)), picture];
            let last = output::program(own, program_name.as_bytes());
            parts.into_iter().flatten().chain([last]).map(|file| (file, None)).collect()
        }
    };
    let others = layout.before.iter().chain(&layout.after);
    files.extend(others.map(|(file, span)| (file.clone(), Some(*span))));

    let mut disc = Disc::blank(DiscFormat::Data);
    for (file, span) in files {
        let File::Cpc(file) = file else { continue };
        let name =
            if span.is_some() { name_of(&file, span, problems) } else { DiscName::of(&file) };
        // Asked for a name with no extension, AMSDOS takes the first of none, BAS and BIN.
        if span.is_some() && !file.name.contains(&b'.') && name.answers_to(&stem) {
            let message = format!("on a disc, `{stem}` would mean both this file and the program");
            problems.push(Diagnostic::error("disc", span, message).help("give it another `name=`"));
        } else if let Err(cause) = disc.write_file_as(name, &file) {
            problems.push(Diagnostic::error("disc", span, cause.to_string()));
        }
    }
    Some(disc)
}

/// With a warning if the name that it has on tape does not find it.
fn name_of(file: &CpcFile, span: Option<Span>, problems: &mut Vec<Diagnostic>) -> DiscName {
    let on_tape = Dialect::Locomotive.text(output::unpadded(&file.name, 0));
    let name = DiscName::of(file);
    if !name.answers_to(&on_tape) {
        let message = format!("on the disc, `{on_tape}` is called `{name}`");
        let help = "a disc's names have up to eight letters or digits, a dot and three more";
        problems.push(Diagnostic::warning("long-name", span, message).help(help));
    }
    name
}
