//! The warnings that need both the program and the files that go with it. Each is given only where
//! the ROM is sure to fail, so whatever is worked out as the program runs is passed over.

mod loads;
mod memory;

use crate::extras::Layout;
use crate::output::{self, File};
use crate::target::Target;
use loads::{Load, Wanted};
use typein_basic::tree::Tree;
use typein_basic::{Diagnostic, Dialect, Program, Span};
use typein_media::{CpcFileKind, DiscName, SpectrumFileKind};

pub struct Medium<'a> {
    pub target: Target,
    pub program: &'a Program,
    pub name: &'a [u8],
    pub layout: &'a Layout,
    pub is_disc: bool,
}

pub fn check(tree: &Tree, medium: &Medium) -> Vec<Diagnostic> {
    let own = output::program(medium.program, medium.name);
    let picture = medium.layout.loader.picture.as_ref().map(|it| it.screen.to_file(medium.name));
    let further = || medium.layout.after.iter().chain(&medium.layout.before).map(|it| &it.0);
    let files: Vec<&File> = further().chain([&own]).chain(&picture).collect();
    let loads = loads::all(tree, medium.target.dialect);
    let saved = loads::saved_names(tree);
    let mut warnings = Vec::from_iter(forgotten_symbols(tree, medium));
    let nameless = saved.iter().filter(|(name, _)| name.as_ref().is_some_and(Vec::is_empty));
    warnings.extend(nameless.filter(|_| medium.is_disc).map(|&(_, span)| needs_a_name(span)));
    for (index, load) in loads.iter().enumerate() {
        let Some(name) = &load.name else { continue };
        let file = match name.is_empty() {
            true if medium.is_disc => None,
            true => next_file(&loads[..=index], &loads[index + 1..], medium.layout),
            false => files.iter().copied().find(|file| medium.answers(file, load, name)),
        };
        let may_be_saved =
            saved.iter().any(|(it, _)| it.as_ref().is_none_or(|it| it.eq_ignore_ascii_case(name)));
        match file {
            Some(file) => warnings.extend(memory::check(tree, load, file, medium)),
            None if name.is_empty() && !medium.is_disc => {}
            None if !name.is_empty() && may_be_saved => {}
            None => warnings.push(medium.missing(load, name, &files)),
        }
    }
    warnings
}

/// `#! asm` code that nothing in the program could load. `sources` are the spans of those
/// directives, each with whether the listing names its labels.
pub fn unloaded_code(tree: &Tree, medium: &Medium, sources: &[(Span, bool)]) -> Vec<Diagnostic> {
    let loads = loads::all(tree, medium.target.dialect);
    let may_load = |load: &Load, file: &File| match load.name.as_deref() {
        None | Some([]) => suits(file, load.wanted),
        Some(name) => medium.answers(file, load, name),
    };
    let unloaded = |(file, span): &(File, Span)| {
        let &(_, is_named) = sources.iter().find(|(own, _)| own == span)?;
        // What the listing does not call may be for other code, or another program, to load.
        let is_needed = is_named || loads.is_empty();
        (is_needed && !loads.iter().any(|load| may_load(load, file))).then_some(())?;
        let (name, below) = (medium.target.dialect.text(file.name()), extent(file)?.0.max(1) - 1);
        let cure = match medium.target.dialect {
            Dialect::Sinclair => format!("CLEAR {below}: LOAD \"{name}\" CODE"),
            Dialect::Locomotive => format!("MEMORY {below}:LOAD \"!{name}\""),
        };
        let warning = Diagnostic::warning("not-loaded", *span, "the program never loads this code");
        Some(warning.help(format!("start it with `{cure}`")))
    };
    medium.layout.after.iter().filter_map(unloaded).collect()
}

fn needs_a_name(span: Span) -> Diagnostic {
    Diagnostic::warning("missing-file", span, "on a disc this needs a name, or is a `Bad command`")
}

/// What the last of `so_far` finds with no name, if the loads and the files pair off in order.
fn next_file<'a>(so_far: &[Load], later: &[Load], layout: &'a Layout) -> Option<&'a File> {
    let all = so_far.iter().chain(later);
    let pair_off = all.clone().count() == layout.after.len()
        && all.zip(&layout.after).all(|(load, (file, _))| suits(file, load.wanted));
    pair_off.then(|| &layout.after[so_far.len() - 1].0)
}

/// A Spectrum passes over files of other kinds.
fn suits(file: &File, wanted: Wanted) -> bool {
    let File::Spectrum(file) = file else { return true };
    match file.kind {
        SpectrumFileKind::Program { .. } => wanted == Wanted::Program,
        SpectrumFileKind::Code { .. } => wanted == Wanted::Code,
        SpectrumFileKind::NumberArray { .. } => wanted == Wanted::Numbers,
        SpectrumFileKind::CharacterArray { .. } => wanted == Wanted::Strings,
    }
}

impl Medium<'_> {
    fn answers(&self, file: &File, load: &Load, name: &[u8]) -> bool {
        let cut = |length: usize| &name[..name.len().min(length)];
        match file {
            File::Spectrum(_) => {
                suits(file, load.wanted) && file.name() == output::unpadded(cut(10), b' ')
            }
            File::Cpc(file) if self.is_disc => {
                DiscName::of(file).answers_to(String::from_utf8_lossy(name).trim())
            }
            File::Cpc(_) => file.name().eq_ignore_ascii_case(cut(16)),
        }
    }

    fn missing(&self, load: &Load, name: &[u8], files: &[&File]) -> Diagnostic {
        let dialect = self.target.dialect;
        let (text, medium) = (dialect.text(name), if self.is_disc { "disc" } else { "tape" });
        let warning = |message| Diagnostic::warning("missing-file", load.span, message);
        if name.is_empty() {
            return needs_a_name(load.span);
        }
        let kind = match (dialect, load.wanted) {
            (Dialect::Locomotive, _) => "file",
            (_, Wanted::Program) => "program",
            (_, Wanted::Numbers) => "number array",
            (_, Wanted::Strings) => "string array",
            _ => "code",
        };
        let suitable = files.iter().filter(|file| suits(file, load.wanted));
        let names: Vec<String> = suitable.map(|file| self.name_of(file)).collect();
        let warning = warning(format!("there is no {kind} called `{text}` on the {medium}"));
        let help =
            "if it is not to come from elsewhere, a directive such as `#! code` puts it there";
        warning.help(help).suggest(&text, names.iter().map(String::as_str))
    }

    fn name_of(&self, file: &File) -> String {
        match file {
            File::Cpc(file) if self.is_disc => DiscName::of(file).to_string(),
            _ => self.target.dialect.text(file.name()),
        }
    }
}

/// The address and length of a file that loads straight into memory.
pub fn extent(file: &File) -> Option<(u16, usize)> {
    match file {
        File::Spectrum(file) => match file.kind {
            SpectrumFileKind::Code { address } => Some((address, file.data.len())),
            _ => None,
        },
        File::Cpc(file) => {
            (file.kind == CpcFileKind::Binary).then_some((file.address, file.data.len()))
        }
    }
}

fn forgotten_symbols(tree: &Tree, medium: &Medium) -> Option<Diagnostic> {
    let statement =
        tree.statements().find(|it| it.spelling() == "SYMBOL" && it.has_keyword("AFTER"));
    let span = statement.filter(|_| !medium.layout.loader.graphics.is_empty())?.span;
    let warning =
        Diagnostic::warning("graphics", span, "this wipes out what `#! graphics` has defined");
    Some(warning.help("leave it out: the loader makes room from the lowest `first=` on"))
}
