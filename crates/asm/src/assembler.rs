//! The passes, and the state that one pass keeps.

use crate::assembly::{Assembly, Files, Line, Outcome, Place, Problem, SourceFile};
use crate::blocks::Macro;
use crate::lexer::lex;
use crate::symbols::Symbols;
use crate::token::{Name, TokenLine};
use std::collections::HashMap;
use std::rc::Rc;

const MEMORY: usize = 0x10000;
const MAX_PASSES: usize = 16;
const MAX_PROBLEMS: usize = 100;
const MAX_FILES: usize = 1000;
/// In tokens read and bytes written, in one pass. A full 64K of source takes a tenth of it.
const MAX_WORK: usize = 4_000_000;

/// The asking file, and the name that it gave.
type Request = (usize, String);

pub(crate) struct Assembler<'a> {
    host: &'a mut dyn Files,
    files: Vec<SourceFile>,
    lexed: Vec<Rc<[TokenLine]>>,
    included: HashMap<Request, Result<usize, String>>,
    binaries: HashMap<Request, Result<Rc<[u8]>, String>>,
    pub symbols: Symbols,
    pub pass: Pass,
    /// The value of `$`.
    pub here: u16,
}

#[derive(Default)]
pub(crate) struct Pass {
    is_first: bool,
    pub address: usize,
    pub macros: HashMap<Name, Rc<Macro>>,
    pub entry: Option<u16>,
    pub has_origin: bool,
    /// The line that the next bytes belong to, and its number.
    pub line: (Place, usize),
    pub depth: usize,
    pub has_ended: bool,
    /// How often a name had no value.
    pub misses: usize,
    has_given_up: bool,
    work: usize,
    bytes: Vec<u8>,
    lines: Vec<Line>,
    problems: Vec<Problem>,
}

/// Assembles `text`, which is the file called `name`.
pub fn assemble(name: &str, text: &str, files: &mut dyn Files) -> Assembly {
    let mut assembler = Assembler {
        host: files,
        files: Vec::new(),
        lexed: Vec::new(),
        included: HashMap::new(),
        binaries: HashMap::new(),
        symbols: Symbols::default(),
        pass: Pass::default(),
        here: 0,
    };
    assembler.add_file(SourceFile::new(name, text));
    for count in 1..=MAX_PASSES {
        assembler.symbols.start_pass();
        assembler.pass = Pass { is_first: count == 1, ..Pass::default() };
        assembler.run_file(0);
        match assembler.symbols.unsettled {
            _ if assembler.pass.has_given_up => break,
            None if count > 1 => break,
            Some(place) if count == MAX_PASSES => {
                let message = "this value never settles: it depends on itself";
                assembler.report(*Problem::error("asm-symbol", place, message));
            }
            _ => {}
        }
    }
    assembler.finish()
}

impl Assembler<'_> {
    fn add_file(&mut self, file: SourceFile) -> usize {
        self.files.iter().position(|known| known.name == file.name).unwrap_or_else(|| {
            let index = self.files.len();
            self.lexed.push(lex(&file.text, index, &mut self.symbols.names).into());
            self.files.push(file);
            index
        })
    }

    pub(crate) fn lines_of(&self, file: usize) -> Rc<[TokenLine]> {
        self.lexed[file].clone()
    }

    fn may_open(&self) -> Result<(), String> {
        let is_few = self.included.len() + self.binaries.len() < MAX_FILES;
        is_few.then_some(()).ok_or_else(|| format!("more than {MAX_FILES} files are named"))
    }

    /// Each file is asked for once, so that every pass sees the same.
    pub(crate) fn source(&mut self, name: String, place: Place) -> Outcome<usize> {
        let request = (place.file, name);
        let known = self.included.get(&request).cloned().unwrap_or_else(|| {
            self.may_open()?;
            let file = self.host.text(&request.1, &self.files[place.file].name);
            let index = file.map(|file| self.add_file(file));
            self.included.insert(request, index.clone());
            index
        });
        known.map_err(|why| Problem::error("asm-file", place, why))
    }

    pub(crate) fn binary_file(&mut self, name: String, place: Place) -> Outcome<Rc<[u8]>> {
        let request = (place.file, name);
        let known = self.binaries.get(&request).cloned().unwrap_or_else(|| {
            self.may_open()?;
            let bytes = self.host.bytes(&request.1, &self.files[place.file].name).map(Rc::from);
            self.binaries.insert(request, bytes.clone());
            bytes
        });
        known.map_err(|why| Problem::error("asm-file", place, why))
    }

    /// Counts work done, and says whether to go on.
    pub(crate) fn spend(&mut self, work: usize) -> bool {
        self.pass.work += work;
        if self.pass.work > MAX_WORK {
            self.give_up("this expands to more than the assembler will read");
        }
        !self.pass.has_ended
    }

    pub(crate) fn give_up(&mut self, why: &str) {
        if !self.pass.has_given_up {
            self.pass.problems.push(*Problem::error("asm-limit", self.pass.line.0, why));
        }
        (self.pass.has_given_up, self.pass.has_ended) = (true, true);
    }

    pub(crate) fn report(&mut self, mut problem: Problem) {
        let (line, problems) = (self.pass.line.0, &mut self.pass.problems);
        let diagnostic = &mut problem.diagnostic;
        let is_within = diagnostic.span.is_none_or(|span| line.span.to(span) == line.span);
        if line.file == problem.file && !is_within {
            diagnostic.related.get_or_insert((line.span, "while expanding this"));
        }
        let is_same = |known: &Problem| {
            (known.file, known.diagnostic.span, known.diagnostic.severity)
                == (problem.file, problem.diagnostic.span, problem.diagnostic.severity)
        };
        // Warnings leave room for an error.
        let room = if problem.diagnostic.is_error() { MAX_PROBLEMS } else { MAX_PROBLEMS / 2 };
        if problems.len() < room && !problems.iter().any(is_same) {
            problems.push(problem);
        }
    }

    pub(crate) fn report_undefined(&mut self, name: Name, place: Place) {
        const MAX_SUGGESTIONS: usize = 10;
        self.pass.misses += 1;
        if !self.pass.is_first {
            let suggests = self.pass.problems.len() < MAX_SUGGESTIONS;
            self.spend(if suggests { self.symbols.len() } else { 0 });
            self.report(*self.symbols.undefined(name, place, suggests));
        }
    }

    pub(crate) fn emit(&mut self, bytes: &[u8], place: Place) -> Outcome {
        if bytes.is_empty() || !self.spend(bytes.len()) {
            return Ok(());
        }
        let pass = &mut self.pass;
        let (start, end) = (pass.address, pass.address + bytes.len());
        pass.address = end;
        if end > MEMORY {
            let is_first = start <= MEMORY;
            let problem = Problem::range(place, "this goes past the end of memory, at 65535");
            return if is_first { Err(problem) } else { Ok(()) };
        }
        pass.bytes.resize(MEMORY, 0);
        pass.bytes[start..end].copy_from_slice(bytes);
        let (place, number) = pass.line;
        match pass.lines.last_mut() {
            Some(last)
                if last.place == place && usize::from(last.address) + last.length == start =>
            {
                last.length += bytes.len();
            }
            _ => {
                pass.lines.push(Line { address: start as u16, length: bytes.len(), place, number })
            }
        }
        Ok(())
    }

    pub(crate) fn set_origin(&mut self, address: u16) {
        self.pass.address = address.into();
        self.pass.has_origin |= self.pass.lines.is_empty();
    }

    fn finish(self) -> Assembly {
        let Pass { bytes, lines, problems, entry, has_origin, .. } = self.pass;
        let origin = lines.iter().map(|line| line.address).min().unwrap_or(0);
        let end = lines.iter().map(|line| usize::from(line.address) + line.length).max();
        let bytes = bytes[origin.into()..end.unwrap_or(0)].to_vec();
        let (symbols, files) = (self.symbols.list(), self.files);
        let assembly =
            Assembly { origin, bytes, has_origin, entry, symbols, lines, files, problems };
        if assembly.has_errors() { Assembly { bytes: Vec::new(), ..assembly } } else { assembly }
    }
}
