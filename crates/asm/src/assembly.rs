//! What the assembler is given, and what it gives back.

use typein_basic::{Diagnostic, Span};

/// Supplies the files that a source names. `from` is the name of the file that asks, and an error
/// is a sentence for the user.
pub trait Files {
    /// For `include`. The result's name is what `from` will be for the files that it names.
    fn text(&mut self, name: &str, from: &str) -> Result<SourceFile, String>;

    /// For `incbin`.
    fn bytes(&mut self, name: &str, from: &str) -> Result<Vec<u8>, String>;
}

/// For a source that must stand alone.
#[derive(Clone, Copy, Debug)]
pub struct NoFiles;

impl Files for NoFiles {
    fn text(&mut self, name: &str, _: &str) -> Result<SourceFile, String> {
        Err(format!("there is no file `{name}`"))
    }

    fn bytes(&mut self, name: &str, _: &str) -> Result<Vec<u8>, String> {
        Err(format!("there is no file `{name}`"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

impl SourceFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// A stretch of one source file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// An index into [`Assembly::files`].
    pub file: usize,
    pub span: Span,
}

impl Place {
    /// Up to the end of `other`, unless a macro has brought the two together from afar.
    pub(crate) fn to(self, other: Self) -> Self {
        const MAX_WIDTH: usize = 200;
        let width = other.span.range().end.checked_sub(self.span.range().start);
        match width {
            Some(..=MAX_WIDTH) if self.file == other.file => {
                Self { span: self.span.to(other.span), ..self }
            }
            _ => self,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The index into [`Assembly::files`] of the file that the diagnostic's spans lie in.
    pub file: usize,
    pub diagnostic: Diagnostic,
}

impl Problem {
    pub(crate) fn error(code: &'static str, place: Place, message: impl Into<String>) -> Box<Self> {
        let diagnostic = Diagnostic::error(code, place.span, message);
        Box::new(Self { file: place.file, diagnostic })
    }

    pub(crate) fn syntax(place: Place, message: impl Into<String>) -> Box<Self> {
        Self::error("asm-syntax", place, message)
    }

    pub(crate) fn range(place: Place, message: impl Into<String>) -> Box<Self> {
        Self::error("asm-range", place, message)
    }

    pub(crate) fn warning(code: &'static str, place: Place, message: impl Into<String>) -> Self {
        Self { file: place.file, diagnostic: Diagnostic::warning(code, place.span, message) }
    }
}

pub(crate) type Outcome<T = ()> = Result<T, Box<Problem>>;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// A local label is `parent.local`.
    pub name: String,
    pub value: u16,
    /// Whether it marks a place in the code; otherwise it is a constant.
    pub is_label: bool,
    /// Where it is defined, unless it comes from a symbol file.
    pub place: Option<Place>,
}

/// The bytes that one source line gave. Those of a macro belong to the line that uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    pub address: u16,
    pub length: usize,
    pub place: Place,
    /// Counted from 1.
    pub number: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assembly {
    pub(crate) origin: u16,
    pub(crate) bytes: Vec<u8>,
    pub(crate) has_origin: bool,
    pub(crate) entry: Option<u16>,
    pub(crate) symbols: Vec<Symbol>,
    pub(crate) lines: Vec<Line>,
    pub(crate) files: Vec<SourceFile>,
    pub(crate) problems: Vec<Problem>,
}

impl Assembly {
    /// The lowest address that was written.
    pub fn origin(&self) -> u16 {
        self.origin
    }

    /// From the lowest address written to the highest, with zeros in the gaps. Empty after an error.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether an `org` came before the first byte.
    pub fn has_origin(&self) -> bool {
        self.has_origin
    }

    /// The address after `end`.
    pub fn entry(&self) -> Option<u16> {
        self.entry
    }

    /// In the order of their definitions. Those that are local to a macro or a `proc` are left out.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    pub fn symbol(&self, name: &str) -> Option<u16> {
        self.symbols.iter().find(|symbol| symbol.name == name).map(|symbol| symbol.value)
    }

    /// In the order in which they were assembled.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The line that gave the byte at `address`.
    pub fn line_at(&self, address: u16) -> Option<&Line> {
        let holds = |line: &&Line| {
            address.checked_sub(line.address).is_some_and(|at| usize::from(at) < line.length)
        };
        self.lines.iter().rfind(holds)
    }

    /// The main source, then those that it included.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(|problem| problem.diagnostic.is_error())
    }
}
