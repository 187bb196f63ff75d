//! Assembler source. It is assembled ahead of the BASIC, which uses its labels.

use super::code::Code;
use super::{Context, MAX_DIRECTIVES};
use crate::arguments::Arguments;
use crate::inputs::{Inputs, Text};
use crate::output::File;
use std::collections::{HashMap, HashSet};
use typein_asm::{Assembly, Files, SourceFile};
use typein_basic::{Diagnostic, Span};

/// What became of each `#! asm`, by the span of its directive.
#[derive(Default)]
pub struct Assemblies(Vec<(Span, Result<Assembly, Diagnostic>)>);

impl Assemblies {
    pub fn of(listing: &str, inputs: &mut Inputs) -> Self {
        let directives = typein_basic::directives(listing).filter(|it| it.name.text == "asm");
        let each = directives.take(MAX_DIRECTIVES).map(|directive| {
            let arguments = Arguments::read(&directive);
            (directive.span(), arguments.and_then(|arguments| assemble(&arguments, inputs)))
        });
        Self(each.collect())
    }

    fn iter(&self) -> impl Iterator<Item = &Assembly> {
        self.0.iter().filter_map(|(_, assembly)| assembly.as_ref().ok())
    }

    pub fn symbols(&self) -> Vec<(String, u16)> {
        self.iter().flat_map(Assembly::symbols).map(|it| (it.name.clone(), it.value)).collect()
    }

    /// The span of each directive, and whether the listing names any of its labels.
    pub fn uses(&self, listing: &str) -> Vec<(Span, bool)> {
        let names = HashSet::<&str>::from_iter(at_names(listing).map(|(_, name, _)| name));
        let is_used = |assembly: &Assembly| {
            assembly.symbols().iter().any(|it| it.is_label && names.contains(it.name.as_str()))
        };
        self.0.iter().map(|(span, it)| (*span, it.as_ref().is_ok_and(is_used))).collect()
    }

    /// If not, some labels may be missing.
    pub fn are_sound(&self) -> bool {
        self.0.iter().all(|(_, it)| it.as_ref().is_ok_and(|assembly| !assembly.has_errors()))
    }

    /// Errors for the `@names` in the listing that have more than one meaning.
    pub fn clashes(&self, listing: &str) -> Vec<Diagnostic> {
        let mut values: HashMap<&str, Option<u16>> = HashMap::new();
        for symbol in self.iter().flat_map(Assembly::symbols) {
            let value = values.entry(&symbol.name).or_insert(Some(symbol.value));
            *value = value.filter(|&first| first == symbol.value);
        }
        let mut clashes = Vec::new();
        for (before, name, after) in at_names(listing) {
            let is_defined =
                after.starts_with(':') && before.bytes().all(|it| b"0123456789 \t".contains(&it));
            let place = match values.get(name) {
                Some(_) if is_defined => "both in the listing and in assembler source",
                Some(None) => "in two assembler sources",
                _ => continue,
            };
            let message = format!("the label `@{name}` is defined {place}");
            clashes.push(Diagnostic::error("label", Span::of(name, listing), message));
        }
        clashes
    }

    pub fn into_vec(self) -> Vec<Assembly> {
        self.0.into_iter().filter_map(|(_, assembly)| assembly.ok()).collect()
    }
}

/// Each `@name`, with what is before and after it in its row.
fn at_names(listing: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    let rows = listing.lines().filter(|row| !row.trim_start().starts_with('#'));
    rows.flat_map(|row| {
        row.match_indices('@').map(|(at, _)| {
            let (before, rest) = (&row[..at], &row[at + 1..]);
            let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_.".contains(c));
            let (name, after) = rest.split_at(end.unwrap_or(rest.len()));
            (before, name, after)
        })
    })
}

fn assemble(arguments: &Arguments, inputs: &mut Inputs) -> Result<Assembly, Diagnostic> {
    let name = &arguments.file.text;
    let mut files = Includes { inputs, names: HashMap::new() };
    let source = files.text(name, "");
    let source = source.map_err(|cause| Diagnostic::error("file", arguments.file.span, cause))?;
    let assembly = typein_asm::assemble(&source.name, &source.text, &mut files);
    match arguments.number("at", u16::MAX)? {
        Some(address) if !assembly.has_origin() => {
            let placed = format!(" org {address}\n include \"{}\"", name.replace('\\', "/"));
            Ok(typein_asm::assemble("", &placed, &mut files))
        }
        _ if assembly.has_errors() => Ok(assembly),
        Some(address) if address != assembly.origin() => Err(arguments
            .bad_file(format!("its `org` is {}, so it cannot run at {address}", assembly.origin()))
            .help("take out the `org`, or this directive's `at=`")),
        None if !assembly.has_origin() && !assembly.bytes().is_empty() => Err(arguments
            .bad_file("it has no `org`")
            .help("start it with `org ADDRESS`, or give this directive `at=ADDRESS`")),
        _ => Ok(assembly),
    }
}

pub fn read(context: &mut Context, arguments: &Arguments) -> Result<File, Diagnostic> {
    let found = context.assemblies.0.iter().find(|(span, _)| *span == arguments.span());
    let assembly = found.ok_or_else(|| arguments.bad_file("too many files"))?.1.as_ref();
    let assembly = assembly.map_err(Clone::clone)?;
    for (index, file) in assembly.files().iter().enumerate() {
        let own = assembly.problems().iter().filter(|problem| problem.file == index);
        let text = Text { path: file.name.clone().into(), text: file.text.clone() };
        context.report.add_file(text, own.map(|it| it.diagnostic.clone()).collect());
    }
    if assembly.bytes().is_empty() && !assembly.has_errors() {
        return Err(arguments.bad_file("it assembles to no bytes"));
    }
    let (data, address) = (assembly.bytes().to_vec(), Some(assembly.origin()));
    context.code_file(arguments, Code { data, address, entry: assembly.entry() })
}

/// The files that a source names, which are relative to it.
struct Includes<'a, 'r> {
    inputs: &'a mut Inputs<'r>,
    /// For each source's path, the name that the resolver knows it by.
    names: HashMap<String, String>,
}

impl Includes<'_, '_> {
    fn name(&self, name: &str, from: &str) -> String {
        let from = self.names.get(from).filter(|_| !name.starts_with('/'));
        let folder = from.map_or("", |from| from.trim_end_matches(|c| c != '/' && c != '\\'));
        format!("{folder}{name}")
    }
}

impl Files for Includes<'_, '_> {
    fn text(&mut self, name: &str, from: &str) -> Result<SourceFile, String> {
        let name = self.name(name, from);
        let text = typein_files::decode_text(&self.inputs.read(&name)?);
        let path = self.inputs.path(&name).to_string_lossy().into_owned();
        self.names.insert(path.clone(), name);
        Ok(SourceFile::new(path, text))
    }

    fn bytes(&mut self, name: &str, from: &str) -> Result<Vec<u8>, String> {
        let name = self.name(name, from);
        self.inputs.read(&name)
    }
}
