//! Between byte offsets and an editor's places.

/// Both from 0. The column counts UTF-16 units, as editors and browsers do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// A text whose lines end in `\n`.
#[derive(Clone, Debug)]
pub struct LineIndex {
    text: String,
    starts: Vec<usize>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let after_ends = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { text: text.to_owned(), starts: std::iter::once(0).chain(after_ends).collect() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_at(offset);
        let column = self.text[self.starts[line]..offset].encode_utf16().count();
        Position { line: line as u32, column: column as u32 }
    }

    /// A place past the end of its line, or of the text, is that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.text.len() };
        let (row, mut units) = (self.row(position.line as usize), 0);
        let past = row.find(|character: char| {
            units += character.len_utf16();
            units > position.column as usize
        });
        start + past.unwrap_or(row.len())
    }

    pub(crate) fn line_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    pub(crate) fn start_of(&self, line: usize) -> usize {
        self.starts[line]
    }

    /// Without its line end.
    pub(crate) fn row(&self, line: usize) -> &str {
        self.text[self.starts[line]..].split('\n').next().unwrap_or_default()
    }
}
