//! `#! compile`: hands the program to the compiler, and finds its problems in the listing.

use crate::BuildOptions;
use crate::directives::usage;
use crate::lint::{Medium, extent};
use crate::output::File;
use crate::report::Report;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use typein_basic::tree::Tree;
use typein_basic::{Diagnostic, Directive};
use typein_compiler::{Compiled, Options, Problem};
use typein_media::{SpectrumFile, SpectrumFileKind};

/// `None` if the listing is not to be compiled.
pub fn options(
    directives: &[Directive],
    given: &BuildOptions,
    report: &mut Report,
) -> Option<Options> {
    let mut options = Options::default();
    options.keeps_pace = given.keep_pace;
    let own: Vec<_> = directives.iter().filter(|it| it.name.text == "compile").collect();
    for directive in &own {
        for word in &directive.words {
            match word.text.strip_prefix("except=").map(|list| list.split(',').map(lines).collect())
            {
                None if word.text == "keep-pace" => options.keeps_pace = true,
                Some(Some::<Vec<_>>(ranges)) => options.interpreted.extend(ranges),
                _ => report.extend([directive.misused(usage("compile").unwrap_or_default())]),
            }
        }
    }
    (given.compile || !own.is_empty()).then_some(options)
}

/// `100` or `100-200`.
fn lines(text: &str) -> Option<RangeInclusive<u16>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Some(first.parse().ok()?..=last.parse().ok()?).filter(|range| !range.is_empty())
}

/// Arrays of one name take each other's place.
fn bytes_of_arrays<'a>(files: impl Iterator<Item = &'a File>) -> usize {
    let mut sizes = HashMap::new();
    for file in files {
        let File::Spectrum(SpectrumFile { kind, data, .. }) = file else { continue };
        let name = match *kind {
            SpectrumFileKind::NumberArray { variable } => (variable, false),
            SpectrumFileKind::CharacterArray { variable } => (variable, true),
            _ => continue,
        };
        let size = sizes.entry(name).or_default();
        *size = data.len().max(*size);
    }
    sizes.values().sum()
}

pub fn compile(
    mut options: Options,
    medium: &Medium,
    tree: &Tree,
    report: &mut Report,
) -> Option<Compiled> {
    let files = medium.layout.before.iter().chain(&medium.layout.after);
    options.arrays = bytes_of_arrays(files.clone().map(|(file, _)| file));
    let starts = files.filter_map(|(file, _)| extent(file)).map(|(start, _)| start);
    let end = medium.target.program_address() + medium.program.lines.len();
    let top = medium.target.top() as u16 + 1;
    options.ceiling = starts.filter(|&start| usize::from(start) >= end).chain([top]).min();
    let outcome = typein_compiler::compile(medium.program, &options);
    let placed = |Problem { place, diagnostic, .. }| {
        let span = place.and_then(|(line, statement)| {
            let whole_line = || tree.line(line).map(|line| line.span);
            tree.statement(line, statement).map(|it| it.span).or_else(whole_line)
        });
        Diagnostic { span, ..diagnostic }
    };
    report.extend(outcome.problems.into_iter().map(placed));
    outcome.compiled
}
