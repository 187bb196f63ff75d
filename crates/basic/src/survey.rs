//! A whole program as the lints see it.

use crate::diagnostic::Span;
use crate::syntax::{Line, Name, Reference, Statement, StatementKind, Tree};
use std::borrow::Cow;
use std::collections::HashSet;

pub(crate) struct Survey<'a> {
    pub tree: &'a Tree,
    pub references: Vec<Reference<'a>>,
    /// The line that it starts at, if that is not its first.
    pub start: Option<u16>,
    /// Where else it is started than at its first line, and what says so.
    pub entries: Vec<(u16, Option<Span>)>,
    /// The keys of the variables that are saved with it.
    pub saved: Vec<String>,
    /// Each initial with a suffix that it has by default somewhere.
    defaults: HashSet<(u8, char)>,
    /// By their tokens, the keywords that open its statements and clauses.
    keywords: [&'static str; 256],
}

impl<'a> Survey<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let (mut defaults, mut keywords) = (HashSet::new(), [""; 256]);
        for statement in tree.statements() {
            statement.keywords().for_each(|it| keywords[usize::from(it.token)] = it.spelling);
            if let StatementKind::DefType(suffix, initials) = &statement.kind {
                defaults.extend(initials.iter().cloned().flatten().map(|it| (it, *suffix)));
            }
        }
        let references = tree.statements().flat_map(Statement::references).collect();
        Self {
            tree,
            references,
            start: None,
            entries: Vec::new(),
            saved: Vec::new(),
            defaults,
            keywords,
        }
    }

    pub fn lines(&self) -> &'a [Line] {
        &self.tree.lines
    }

    pub fn is_saved(&self, key: &str) -> bool {
        self.saved.iter().any(|it| it == key)
    }

    pub fn uses(&self, keyword: &str) -> bool {
        self.keywords.contains(&keyword)
    }

    /// Whether it may go on after an error, which it may then cause on purpose.
    pub fn traps_errors(&self) -> bool {
        self.uses("ERROR")
            && self.tree.statements().any(|it| it.spelling() == "ON" && it.has_keyword("ERROR"))
    }

    /// The same for all spellings of one variable: the name without any suffix that it may do
    /// without, and with `()` if it is an array's.
    pub fn key<'n>(&self, name: &'n Name) -> Cow<'n, str> {
        let initial = name.text.bytes().next().unwrap_or_default();
        let is_default =
            |it| it == '!' || "%$".contains(it) && self.defaults.contains(&(initial, it));
        let key = Cow::from(name.text.trim_end_matches(is_default));
        if name.is_array { key + "()" } else { key }
    }

    pub fn has_line(&self, number: u16) -> bool {
        self.lines().get(self.landing(number)).is_some_and(|line| line.number == number)
    }

    /// The index of the first line that has this number or a higher one.
    pub fn landing(&self, number: u16) -> usize {
        self.lines().partition_point(|line| line.number < number)
    }
}
