//! What a tape was built from.

use crate::{Inspector, Listing};
use std::path::Path;
use std::sync::Arc;
use typein_asm::Assembly;
use typein_basic::Analysis;

#[derive(Debug)]
pub struct Sources {
    pub listing: Arc<Listing>,
    pub assemblies: Vec<Assembly>,
    pub is_compiled: bool,
}

/// The line of assembler source that gave some bytes.
#[derive(Clone, Copy, Debug)]
pub struct AsmLine<'a> {
    pub file: &'a str,
    /// From 1.
    pub row: usize,
    pub text: &'a str,
    pub address: u16,
}

impl Sources {
    pub fn new(
        path: &Path,
        analysis: &Analysis,
        assemblies: Vec<Assembly>,
        is_compiled: bool,
    ) -> Self {
        let listing = Arc::new(Listing::new(Some(path.to_owned()), analysis));
        Self { listing, assemblies, is_compiled }
    }

    /// The listing of the program in memory: its source if it has one, and else made from its
    /// bytes. The flag says that it is another program altogether, such as the source's loader.
    pub fn listing_for(sources: Option<&Self>, inspector: &Inspector) -> (Arc<Listing>, bool) {
        let (program, version) = (inspector.view(|view| view.program()), inspector.version());
        let shared = sources.map(|it| (&it.listing, it.listing.lines_in(&program, version)));
        match shared {
            Some((listing, count)) if count == listing.lines().len() => (listing.clone(), false),
            _ => {
                let is_other = shared.is_some_and(|(_, count)| count == 0);
                (Arc::new(Listing::of_program(program, version)), is_other)
            }
        }
    }

    /// Each that gave any bytes, in the order in which they were assembled.
    pub fn asm_lines(&self) -> impl Iterator<Item = AsmLine<'_>> {
        self.assemblies.iter().flat_map(|assembly| {
            let lines = assembly.lines().iter().filter(|line| line.length > 0);
            lines.map(move |line| asm_line(assembly, line))
        })
    }

    pub fn asm_line_at(&self, address: u16) -> Option<AsmLine<'_>> {
        self.assemblies.iter().find_map(|it| Some(asm_line(it, it.line_at(address)?)))
    }
}

fn asm_line<'a>(assembly: &'a Assembly, line: &typein_asm::Line) -> AsmLine<'a> {
    let file = &assembly.files()[line.place.file];
    let start = file.text[..line.place.span.range().start].rfind('\n').map_or(0, |at| at + 1);
    let text = file.text[start..].lines().next().unwrap_or_default();
    AsmLine { file: &file.name, row: line.number, text, address: line.address }
}
