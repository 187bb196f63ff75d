//! A listing's text and dialect.

use crate::extras::Assemblies;
use crate::resolver::MAX_FILE_SIZE;
use crate::{BuildOptions, Report, cpc_text};
use std::path::Path;
use typein_basic::{Analysis, Config, Diagnostic, Dialect, Span, Version};
use typein_media::{Family, ModelId};

pub struct Listing {
    pub text: String,
    pub dialect: Dialect,
    /// The one that an option or the directive asks for.
    pub model: Option<ModelId>,
    pub version: Version,
}

impl Listing {
    /// Takes a later model, if that is allowed and the listing has statements that need it.
    pub fn analyze(&mut self, options: &BuildOptions, assemblies: &Assemblies) -> Analysis {
        let mut config = Config::new(self.version);
        (config.autostart, config.no_check) = (options.autostart, options.no_check);
        (config.as_typed, config.crunch) = (options.as_typed, options.crunch);
        config.ten_liner = options.ten_liner;
        config.symbols = assemblies.symbols();
        let analysis = typein_basic::analyze(&self.text, &config);
        let may_change = !options.keep_model && self.model.is_none();
        if !(may_change && analysis.has_errors() && self.version == Version::first(self.dialect)) {
            return analysis;
        }
        config.version = typein_basic::guess_version(&self.text, self.dialect);
        if config.version == self.version {
            return analysis;
        }
        self.version = config.version;
        self.model = ModelId::from_name(self.version.model());
        typein_basic::analyze(&self.text, &config)
    }
}

pub fn read(path: &Path, bytes: &[u8], options: &BuildOptions) -> Result<Listing, Report> {
    let text = decode(bytes, options);
    match check_is_text(bytes, &text).and_then(|()| choose_machine(&text, options)) {
        Ok((dialect, model)) => {
            let running = options.default_model.filter(|&it| dialect_of(it) == dialect);
            let version = model.or(running).map(version_of);
            Ok(Listing {
                text,
                dialect,
                model,
                version: version.unwrap_or(Version::first(dialect)),
            })
        }
        Err(problem) => Err(Report::new(path, text, vec![problem])),
    }
}

fn decode(bytes: &[u8], options: &BuildOptions) -> String {
    let saved = cpc_text::lines_with_codes(bytes).map(|lines| cpc_text::listing(&lines));
    let is_cpcs = |text: &String| {
        choose_machine(text, options).map_or(true, |(dialect, _)| dialect == Dialect::Locomotive)
    };
    saved.filter(is_cpcs).unwrap_or_else(|| typein_files::decode_text(bytes))
}

pub fn version_of(model: ModelId) -> Version {
    Version::of_model(model.name()).unwrap_or(Version::first(dialect_of(model)))
}

fn dialect_of(model: ModelId) -> Dialect {
    match model.family() {
        Family::Spectrum => Dialect::Sinclair,
        Family::Cpc => Dialect::Locomotive,
    }
}

/// What `#! model` says, and where.
fn declared_model(text: &str) -> Result<Option<(ModelId, Span)>, Diagnostic> {
    let mut directives = typein_basic::directives(text).filter(|it| it.name.text == "model");
    let Some(directive) = directives.next() else { return Ok(None) };
    if let Some(second) = directives.next() {
        return Err(Diagnostic::error("directive", second.span(), "a listing has only one model"));
    }
    let names = ModelId::ALL.iter().map(|model| model.name()).collect::<Vec<_>>().join("|");
    let [word] = &directive.words[..] else { return Err(directive.misused(&names)) };
    let model = ModelId::from_name(&word.text).ok_or_else(|| Diagnostic {
        message: format!("there is no model `{}`", word.text),
        ..directive.misused(&names)
    })?;
    Ok(Some((model, word.span)))
}

fn choose_machine(
    text: &str,
    options: &BuildOptions,
) -> Result<(Dialect, Option<ModelId>), Diagnostic> {
    let declared = declared_model(text)?;
    let model = options.model.or(declared.map(|(model, _)| model));
    let given = match options.dialect {
        None => typein_basic::declared_dialect(text)?,
        given => given,
    };
    if let Some((model, dialect)) = model.zip(given).filter(|it| dialect_of(it.0) != it.1) {
        let span = declared.filter(|_| options.model.is_none()).map(|(_, span)| span);
        let message =
            format!("this is for the {}, and the model is the {model}", dialect.machine());
        return Err(Diagnostic::error("dialect", span, message));
    }
    let known = given.or(model.map(dialect_of)).or(options.default_dialect);
    let dialect = known.or_else(|| typein_basic::guess_dialect(text, options.dialect_hint));
    let is_compiled =
        || options.compile || typein_basic::directives(text).any(|it| it.name.text == "compile");
    let dialect = dialect.or_else(|| is_compiled().then_some(Dialect::Sinclair));
    dialect.map(|dialect| (dialect, model)).ok_or_else(|| {
        Diagnostic::error(
            "dialect",
            None,
            "cannot tell whether this is for the Spectrum or the CPC",
        )
        .help("give `--dialect sinclair` or `--dialect locomotive`, or add a `#! dialect` line")
    })
}

fn check_is_text(bytes: &[u8], text: &str) -> Result<(), Diagnostic> {
    let refuse = |message: &str| Diagnostic::error("file", None, message);
    if bytes.len() > MAX_FILE_SIZE {
        Err(refuse(&format!("too big: the limit for a listing is {} MiB", MAX_FILE_SIZE >> 20)))
    } else if text.trim().is_empty() {
        Err(refuse("the file is empty"))
    } else if text.contains('\0') {
        Err(refuse("this is not a BASIC listing: it is not text")
            .help("`bastape list` gives the listing of a tape, a snapshot or an AMSDOS file"))
    } else {
        Ok(())
    }
}

/// Whether `bytes` are text that reads as a BASIC listing: it has a directive, a label or a
/// numbered line, or else the keywords of one of the dialects.
pub fn is_listing(bytes: &[u8]) -> bool {
    let text = decode(bytes, &BuildOptions::default());
    let is_telling = |row: &str| {
        let rest = row.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered = rest.len() < row.len()
            && rest
                .trim_start()
                .starts_with(|c: char| c.is_ascii_alphabetic() || "'?|".contains(c));
        is_numbered || row.starts_with("#! ") || row.starts_with('@') && row.contains(':')
    };
    check_is_text(bytes, &text).is_ok()
        && (text.lines().map(str::trim_start).any(is_telling)
            || typein_basic::guess_dialect(&text, None).is_some())
}
