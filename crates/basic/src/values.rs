//! Variables as they lie in a machine's memory.

/// All of a machine's 64K.
pub type Memory = [u8; 0x10000];

/// A variable or an array. Numbers are as BASIC prints them, but whole ones in full; a string
/// has no quotes. An array is named like `m()`, and its value is like `[[1, 2], [3, 4]]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Number(String),
    Text {
        codes: Vec<u8>,
        show: fn(&[u8]) -> String,
        /// One more index picks one of its characters.
        is_indexed: bool,
    },
}

/// A variable, which is an array with no dimensions.
#[derive(Debug)]
pub(crate) struct Entry {
    /// In lower case, with any `$` or `%`.
    pub name: String,
    pub sizes: Vec<usize>,
    lowest_index: usize,
    /// The last index runs fastest.
    values: Vec<Value>,
}

impl Entry {
    pub fn single(name: String, value: Value) -> Self {
        Self { name, sizes: Vec::new(), lowest_index: 0, values: vec![value] }
    }

    /// `None` if the sizes and the values disagree.
    pub fn array(
        name: String,
        sizes: Vec<usize>,
        lowest_index: usize,
        values: Vec<Value>,
    ) -> Option<Self> {
        let count = sizes.iter().try_fold(1usize, |count, &size| count.checked_mul(size))?;
        (count > 0 && count == values.len()).then_some(Self { name, sizes, lowest_index, values })
    }

    pub fn variable(&self) -> Variable {
        let brackets = if self.sizes.is_empty() { "" } else { "()" };
        Variable {
            name: format!("{}{brackets}", self.name),
            value: self.part(&[]).unwrap_or_default(),
        }
    }

    /// The element, row or whole that `indices` pick.
    pub fn part(&self, indices: &[usize]) -> Option<String> {
        let mut values = &self.values[..];
        for (index, size) in indices.iter().zip(&self.sizes) {
            values =
                values.chunks(values.len() / size).nth(index.checked_sub(self.lowest_index)?)?;
        }
        match (self.sizes.get(indices.len()..), &values[0]) {
            (Some([]), Value::Text { codes, show, .. }) => Some(show(codes)),
            (Some(sizes), _) => Some(nested(values, sizes)),
            (None, Value::Text { codes, show, is_indexed: true }) => {
                let [place] = indices[self.sizes.len()..] else { return None };
                Some(show(codes.get(place.checked_sub(1)?..place)?))
            }
            (None, _) => None,
        }
    }
}

fn nested(values: &[Value], sizes: &[usize]) -> String {
    match (sizes.split_first(), &values[0]) {
        (None, Value::Number(text)) => text.clone(),
        (None, Value::Text { codes, show, .. }) => {
            format!("\"{}\"", show(codes).replace('"', "\"\""))
        }
        (Some((size, inner)), _) => {
            let rows: Vec<_> =
                values.chunks(values.len() / size).map(|row| nested(row, inner)).collect();
            format!("[{}]", rows.join(", "))
        }
    }
}

pub(crate) fn word(bytes: &[u8], at: usize) -> usize {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

/// Empty if the pointers make no sense, as when machine code has taken their place.
pub(crate) fn slice(memory: &Memory, start: usize, end: usize) -> &[u8] {
    memory.get(start..end).unwrap_or_default()
}

pub(crate) fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Option<&'a [u8]> {
    bytes.split_off(..count)
}
