//! What a tape was built from.

use crate::{Inspector, Listing};
use std::path::Path;
use std::sync::Arc;
use typein_asm::Assembly;
use typein_basic::tree::{Line, StatementKind, parse_program};
use typein_basic::{Analysis, Dialect, Version};

/// A line's number and length.
const LINE_HEADER: usize = 4;
/// On a Spectrum, five bytes follow it.
const NUMBER_MARK: u8 = 0x0E;

#[derive(Debug)]
pub struct Sources {
    pub listing: Arc<Listing>,
    pub assemblies: Vec<Assembly>,
    pub is_compiled: bool,
    /// The listing's program, as it is stored.
    program: Vec<u8>,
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
        Self { listing, assemblies, is_compiled, program: analysis.compiled().program.lines }
    }

    /// The listing of the program in memory: its source if it has one, and else made from its
    /// bytes. The flag says that it is another program altogether, such as the source's loader.
    pub fn listing_for(sources: Option<&Self>, inspector: &Inspector) -> (Arc<Listing>, bool) {
        let (program, version) = (inspector.view(|view| view.program()), inspector.version());
        let shared = sources.map(|it| (&it.listing, it.lines_in(&program.lines, version)));
        match shared {
            Some((listing, count)) if count == listing.lines().len() => (listing.clone(), false),
            _ => {
                let is_other = shared.is_some_and(|(_, count)| count == 0);
                (Arc::new(Listing::of_program(program, version)), is_other)
            }
        }
    }

    /// How many of the listing's lines a stored program has.
    fn lines_in(&self, program: &[u8], version: Version) -> usize {
        let mut stored = lasting_parts(program, version);
        stored.sort_unstable();
        let own = lasting_parts(&self.program, version);
        own.iter().filter(|line| stored.binary_search(line).is_ok()).count()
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

/// Each line's number and statements, with zeros for the bytes that a run may change: a remark,
/// where programs keep data, and the values that a Spectrum keeps in a `DEF FN`.
fn lasting_parts(program: &[u8], version: Version) -> Vec<(u16, Vec<u8>)> {
    let (mut rest, is_sinclair) = (program, version.dialect() == Dialect::Sinclair);
    let lasting = |line: &Line| {
        let (&[a, b, c, d], after) = rest.split_first_chunk::<LINE_HEADER>()?;
        let length = match is_sinclair {
            true => u16::from_le_bytes([c, d]).into(),
            false => usize::from(u16::from_le_bytes([a, b])).checked_sub(LINE_HEADER)?,
        };
        let mut body = after.get(..length)?.to_vec();
        rest = &after[length..];
        for statement in &line.statements {
            let Some(bytes) = body.get_mut(statement.bytes.clone()) else { continue };
            if let StatementKind::Remark = statement.kind {
                bytes.fill(0);
            } else if is_sinclair && statement.spelling() == "DEF FN" {
                for at in 0..bytes.len() {
                    if bytes[at] == NUMBER_MARK {
                        bytes.iter_mut().skip(at + 1).take(5).for_each(|byte| *byte = 0);
                    }
                }
            }
        }
        Some((line.number, body))
    };
    parse_program(version, program).lines.iter().map_while(lasting).collect()
}

fn asm_line<'a>(assembly: &'a Assembly, line: &typein_asm::Line) -> AsmLine<'a> {
    let file = &assembly.files()[line.place.file];
    let start = file.text[..line.place.span.range().start].rfind('\n').map_or(0, |at| at + 1);
    let text = file.text[start..].lines().next().unwrap_or_default();
    AsmLine { file: &file.name, row: line.number, text, address: line.address }
}
