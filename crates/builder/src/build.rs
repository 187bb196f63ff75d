//! From a listing's bytes to all that is made of it.

use crate::extras::{Assemblies, Context, Layout};
use crate::inputs::Inputs;
use crate::listing::Listing;
use crate::output::Screen;
use crate::target::Target;
use crate::{InZip, Report, Resolver, SourceMap, WithBundled, listing, output};
use std::path::{Path, PathBuf};
use typein_asm::Assembly;
use typein_basic::{Autostart, Config, Diagnostic, Dialect};
use typein_media::{Media, Medium, ModelId, Tape};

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
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Product {
    pub tape: Tape,
    pub dialect: Dialect,
    /// The model that the options or `#! model` ask for.
    pub model: Option<ModelId>,
    /// The listing's program, as the machine stores it.
    pub program: Vec<u8>,
    /// By the program and its saved variables.
    pub bytes_used: usize,
    /// What the machine has left for variables once the program has loaded.
    pub bytes_free: usize,
    pub source_map: SourceMap,
    /// One for each `#! asm`, with its symbols and its table of lines.
    pub assemblies: Vec<Assembly>,
    screens: Vec<Screen>,
}

impl Product {
    /// Each picture as the machine will show it, as a PNG, in the order of the directives.
    pub fn pictures(&self) -> Vec<Vec<u8>> {
        self.screens.iter().map(Screen::to_png).collect()
    }
}

impl Outcome {
    fn refusal(path: &Path, report: Report) -> Self {
        Self { product: None, report, notes: Vec::new(), files: vec![path.to_owned()] }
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
            content: Medium::Listing(text),
            zip: Some(zip),
            path_in_zip: Some(name),
            ..
        }) => {
            let resolver = WithBundled(InZip::new(path, zip, &name));
            let outcome = build_plain(&path.join(name), &text, &resolver, options);
            Outcome { files: vec![path.to_owned()], ..outcome }
        }
        Ok(Media { content: Medium::Listing(text), .. }) => {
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
    let Listing { text, dialect, model, version } = match listing::read(path, bytes, options) {
        Ok(read) => read,
        Err(report) => return Outcome::refusal(path, report),
    };
    let mut inputs = Inputs::new(path, resolver);
    let assemblies = Assemblies::of(&text, &mut inputs);
    let mut config = Config::new(version);
    (config.autostart, config.no_check) = (options.autostart, options.no_check);
    config.symbols = assemblies.symbols();
    let mut compiled = typein_basic::analyze(&text, &config).compiled();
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
    let layout = Layout::read(&compiled.directives, context);
    let target = Target::new(dialect, model.or(options.default_model));
    let bytes_used = compiled.program.lines.len() + compiled.program.variables.len();
    if !report.has_errors() && !options.no_check {
        report.extend(target.check_size(bytes_used));
    }
    let product = (!report.has_errors()).then(|| Product {
        tape: output::tape(&layout, &compiled.program, &name),
        dialect,
        model,
        program: compiled.program.lines,
        bytes_used,
        bytes_free: target.room().saturating_sub(bytes_used),
        source_map: SourceMap::new(path, report.listing(), compiled.lines),
        assemblies: assemblies.into_vec(),
        screens,
    });
    Outcome { product, report, notes: inputs.notes, files: inputs.paths }
}
