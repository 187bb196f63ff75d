//! Keyword tables.

use crate::code::{Code, spelt_at, typed_at};

/// Names each token after its place in `SPELLINGS`, so that no number is written twice.
macro_rules! tokens {
    ($($name:ident = $spelling:literal),* $(,)?) => {
        $(pub const $name: u8 = FIRST + crate::table::position(&SPELLINGS, $spelling);)*
    };
}
pub(crate) use tokens;

/// Where `spelling` is in `table`; it does not compile if it is not there.
pub const fn position(table: &[&str], spelling: &str) -> u8 {
    let mut index = 0;
    while !table[index].as_bytes().eq_ignore_ascii_case(spelling.as_bytes()) {
        index += 1;
    }
    index as u8
}

/// Keywords by their first character, the longest first.
pub struct Index<T>(Vec<Vec<(&'static str, T)>>);

impl<T: Copy> Index<T> {
    pub fn new(keywords: impl Iterator<Item = (&'static str, T)>) -> Self {
        let mut by_initial = vec![Vec::new(); 256];
        for (spelling, token) in keywords {
            by_initial[usize::from(spelling.as_bytes()[0])].push((spelling, token));
        }
        for keywords in &mut by_initial {
            keywords.sort_by_key(|(spelling, _)| std::cmp::Reverse(spelling.len()));
        }
        Self(by_initial)
    }

    /// The longest keyword that is typed at `index`, and the index past it.
    pub fn at(&self, codes: &[Code], index: usize) -> Option<(T, usize)> {
        let initial = typed_at(codes, index)?.to_ascii_uppercase();
        let mut keywords = self.0[usize::from(initial)].iter();
        keywords.find_map(|&(spelling, token)| Some((token, spelt_at(codes, index, spelling)?)))
    }
}
