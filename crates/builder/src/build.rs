//! From a listing's bytes to all that is made of it.

use crate::extras::{Assemblies, Context, Layout};
use crate::inputs::Inputs;
use crate::lint::{self, Medium};
use crate::listing::Listing;
use crate::output::Screen;
use crate::target::Target;
use crate::{InZip, Report, Resolver, SourceMap, WithBundled, compile, disc, listing, output};
use std::path::{Path, PathBuf};
use typein_asm::Assembly;
use typein_basic::{Analysis, Autostart, Diagnostic, Dialect};
use typein_media::{Disc, Family, Media, ModelId, Tape};

/// What overrules or fills in for a listing's directives. Start from the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BuildOptions {
    /// Overrules the listing.
    pub dialect: Option<Dialect>,
    /// For a listing that has no directive, whatever its keywords.
    pub default_dialect: Option<Dialect>,
    /// For a listing that has no directive, and whose keywords are not clearly the other dialect's.
    pub dialect_hint: Option<Dialect>,
    /// Overrules the listing.
    pub model: Option<ModelId>,
    /// Whose BASIC a listing of its family is in, if it names no model.
    pub default_model: Option<ModelId>,
    pub name: Option<String>,
    pub autostart: Option<Autostart>,
    /// Store whatever can be stored.
    pub no_check: bool,
    /// Sort the lines, let a later one replace an earlier, and let a bare number delete.
    pub as_typed: bool,
    /// Make the smallest program that behaves the same.
    pub crunch: bool,
    /// Hold the listing to ten lines of this many characters.
    pub ten_liner: Option<usize>,
    /// Make a disc too, and check the listing against that instead of the tape.
    pub disc: bool,
    /// A statement of a later BASIC is an error, and does not choose the model that has it.
    #[doc(hidden)]
    pub keep_model: bool,
    /// Compile to machine code, as `#! compile` does.
    pub compile: bool,
    /// When compiling, leave the loops that only pass time to the interpreter.
    pub keep_pace: bool,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` if the report has an error.
    pub product: Option<Product>,
    pub report: Report,
    /// What the user should be told and need not mend, as sentences that are safe on a terminal.
    pub notes: Vec<String>,
    /// Every file that was read or looked for, the listing first: those to watch, and not to write.
    pub files: Vec<PathBuf>,
    /// With the assembler's labels. `None` if the file is no listing, or its dialect is not known.
    #[doc(hidden)]
    pub analysis: Option<Analysis>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Product {
    pub tape: Tape,
    /// If the options ask for one.
    pub disc: Option<Disc>,
    pub dialect: Dialect,
    /// The model that the options or `#! model` ask for, or that the listing's BASIC needs.
    pub model: Option<ModelId>,
    /// The listing's program, as the machine stores it when it is not compiled.
    pub program: Vec<u8>,
    /// By the program and its saved variables.
    pub bytes_used: usize,
    /// What the machine has left for variables once the program has loaded.
    pub bytes_free: usize,
    pub source_map: SourceMap,
    /// One for each `#! asm`, with its symbols and its table of lines.
    pub assemblies: Vec<Assembly>,
    /// What went into it, if it is compiled.
    #[doc(hidden)]
    pub compiled: Option<typein_compiler::Sizes>,
    screens: Vec<Screen>,
}

impl Product {
    /// The model to run it on: its own, or else the first that has its BASIC.
    pub fn machine(&self) -> ModelId {
        let family = if self.dialect == Dialect::Sinclair { Family::Spectrum } else { Family::Cpc };
        self.model.unwrap_or(ModelId::default_of(family))
    }

    /// Each picture as the machine will show it, as a PNG, in the order of the directives.
    #[doc(hidden)]
    pub fn pictures(&self) -> Vec<Vec<u8>> {
        self.screens.iter().map(Screen::to_png).collect()
    }
}

impl Outcome {
    fn refusal(path: &Path, report: Report) -> Self {
        Self {
            product: None,
            report,
            notes: Vec::new(),
            files: vec![path.to_owned()],
            analysis: None,
        }
    }

    fn unreadable(path: &Path, cause: String) -> Self {
        let problem = Diagnostic::error("file", None, cause);
        Self::refusal(path, Report::new(path, String::new(), vec![problem]))
    }
}

/// Builds the listing, or the zip of one, at `path`. The files that it names are found beside it.
#[cfg(feature = "fs")]
pub fn build_file(path: &Path, options: &BuildOptions) -> Outcome {
    match typein_files::read(path, typein_files::Limit::LISTING) {
        Ok(bytes) => build_listing(path, &bytes, &WithBundled(crate::Folder::of(path)), options),
        Err(cause) => Outcome::unreadable(path, crate::resolver::cause_alone(path, &cause)),
    }
}

/// Builds a listing in any encoding. `path` is only shown, and gives the program its name.
///
/// `bytes` may also be a gzip or a zip. A zipped listing reads its own zip, and never `resolver`.
pub fn build_listing(
    path: &Path,
    bytes: &[u8],
    resolver: &dyn Resolver,
    options: &BuildOptions,
) -> Outcome {
    if !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\x1f\x8b") {
        return build_plain(path, bytes, resolver, options);
    }
    match typein_media::read(bytes, &path.to_string_lossy(), None) {
        Ok(Media {
            content: typein_media::Medium::Listing(text),
            zip: Some(zip),
            path_in_zip: Some(name),
            ..
        }) => {
            let resolver = WithBundled(InZip::new(path, zip, &name));
            let outcome = build_plain(&path.join(name), &text, &resolver, options);
            Outcome { files: vec![path.to_owned()], ..outcome }
        }
        Ok(Media { content: typein_media::Medium::Listing(text), .. }) => {
            build_plain(path, &text, resolver, options)
        }
        Ok(_) => build_plain(path, bytes, resolver, options),
        Err(cause) => Outcome::unreadable(path, cause.to_string()),
    }
}

fn build_plain(
    path: &Path,
    bytes: &[u8],
    resolver: &dyn Resolver,
    options: &BuildOptions,
) -> Outcome {
    let mut listing = match listing::read(path, bytes, options) {
        Ok(listing) => listing,
        Err(report) => return Outcome::refusal(path, report),
    };
    let mut inputs = Inputs::new(path, resolver);
    let assemblies = Assemblies::of(&listing.text, &mut inputs);
    let analysis = listing.analyze(options, &assemblies);
    let Listing { text, dialect, model, .. } = listing;
    let mut compiled = analysis.compiled();
    let mut diagnostics = std::mem::take(&mut compiled.diagnostics);
    diagnostics.retain(|diagnostic| diagnostic.code != "label" || assemblies.are_sound());
    diagnostics.extend(assemblies.clashes(&text));
    let mut report = Report::new(path, text, diagnostics);
    let name = output::program_name(&compiled, path, options.name.as_deref(), &mut report);
    let mut screens = Vec::new();
    let context = Context {
        dialect,
        notation: &compiled.notation,
        assemblies: &assemblies,
        inputs: &mut inputs,
        report: &mut report,
        screens: &mut screens,
    };
    let (layout, program) = (Layout::read(&compiled.directives, context), compiled.program);

    let target = Target::new(dialect, model.or(options.default_model), options.disc);
    let bytes_used = program.lines.len() + program.variables.len();
    let (mut problems, mut disc) = (Vec::new(), None);
    if !report.has_errors() && options.disc {
        disc = disc::build(&layout, &program, &name, &mut problems);
    }
    let medium =
        Medium { target, program: &program, name: &name, layout: &layout, is_disc: options.disc };
    // A slip in one line hides no warning on another; a file that is missing would cause false ones.
    let is_whole =
        report.iter().all(|it| !it.diagnostic.is_error() || it.diagnostic.code == "syntax");
    if is_whole && is_checked(report.listing().text(), options) {
        problems.extend(target.check_size(bytes_used).into_iter().filter(|_| !report.has_errors()));
        problems.extend(lint::check(analysis.tree(), &medium));
        let sources = assemblies.uses(analysis.text());
        problems.extend(lint::unloaded_code(analysis.tree(), &medium, &sources));
        // A listing from elsewhere says nothing of its files, and is often one part of a set.
        if typein_basic::directives(analysis.text()).next().is_none() {
            let missing = problems.extract_if(.., |it| it.code == "missing-file" && !options.disc);
            missing.for_each(|it| inputs.note(&it.message));
        }
    }
    report.extend(problems);
    let machine_code = compile::options(&compiled.directives, options, &mut report)
        .filter(|_| !report.has_errors())
        .and_then(|options| compile::compile(options, &medium, analysis.tree(), &mut report));
    let sizes = machine_code.as_ref().map(|it| it.sizes);
    let on_tape = machine_code.as_ref().map_or(&program, |it| &it.program);
    let bytes_used = on_tape.lines.len() + on_tape.variables.len();
    let product = (!report.has_errors()).then(|| Product {
        tape: output::tape(&layout, on_tape, &name),
        disc,
        dialect,
        model,
        program: program.lines.clone(),
        bytes_used,
        bytes_free: target.free(bytes_used + sizes.map_or(0, |it| it.padding)),
        compiled: sizes,
        source_map: SourceMap::new(path, report.listing(), compiled.lines),
        assemblies: assemblies.into_vec(),
        screens,
    });
    Outcome { product, report, notes: inputs.notes, files: inputs.paths, analysis: Some(analysis) }
}

fn is_checked(text: &str, options: &BuildOptions) -> bool {
    let last = typein_basic::directives(text).filter(|it| it.name.text == "check").last();
    !options.no_check && last.is_none_or(|it| it.words.iter().all(|word| word.text != "off"))
}
