//! What the whole program says about its lines, variables and functions.

use super::image::TEXT;
use crate::middle::{At, statements};
use std::collections::{BTreeSet, HashMap};
use typein_basic::tree::sinclair::{DEF_FN, END_OF_LINE, LOAD, NEXT, NUMBER_MARK, REM};
use typein_basic::tree::{Item, Name, Statement, StatementKind, Target, Tree, Type};
use typein_basic::{Program, Span};

pub struct Survey<'a> {
    pub program: &'a Program,
    pub tree: &'a Tree,
    /// For each line, whether the ROM reads it just as the tree has it.
    pub is_plain: Vec<bool>,
    /// For each line, whether the ROM's search for a `NEXT` or a `DEF FN` also does.
    is_searchable: Vec<bool>,
    /// Of every variable and array, as the ROM stores them.
    pub names: BTreeSet<Vec<u8>>,
    /// How many dimensions each string is ever given. 0 stands for an array from tape.
    ranks: HashMap<&'a str, BTreeSet<usize>>,
    definitions: HashMap<&'a str, (At, &'a Statement)>,
}

/// The first bytes of a variable in memory.
pub fn stored_name(name: &Name) -> Vec<u8> {
    let mut bytes = name.text.trim_end_matches('$').as_bytes().to_vec();
    let kind = match (name.ty, name.is_array, &mut bytes[..]) {
        (Type::String, ..) => 0x40,
        (_, true, _) => 0x80,
        (_, _, [_, .., last]) => {
            *last |= 0x80;
            0xa0
        }
        _ => 0x60,
    };
    bytes[0] = bytes[0] & 0x1f | kind;
    bytes
}

pub fn is_string_name(stored: &[u8]) -> bool {
    stored[0] & 0xe0 == 0x40
}

/// Whether it loads another program over this one.
pub fn loads_program(statement: &Statement) -> bool {
    statement.keyword.is_some_and(|it| it.token == LOAD) && statement.items().len() < 2
}

/// Splits off any remark, unless the line has control codes or brackets that the ROM may read in
/// more than one way.
fn remark_of(mut body: &[u8]) -> Option<&[u8]> {
    let (mut is_quoted, mut depth) = (false, 0);
    while let Some((&byte, rest)) = body.split_first() {
        body = rest;
        match byte {
            b'"' => is_quoted = !is_quoted,
            NUMBER_MARK | END_OF_LINE if is_quoted => return None,
            _ if is_quoted => {}
            REM => break,
            NUMBER_MARK => body = body.get(5..)?,
            b'(' => depth += 1,
            b')' => depth -= 1,
            ..b' ' => return None,
            _ => {}
        }
    }
    (depth == 0).then_some(body)
}

impl<'a> Survey<'a> {
    pub fn new(program: &'a Program, tree: &'a Tree) -> Self {
        let mut survey = Self {
            program,
            tree,
            is_plain: Vec::new(),
            is_searchable: Vec::new(),
            names: BTreeSet::new(),
            ranks: HashMap::new(),
            definitions: HashMap::new(),
        };
        for (index, line) in tree.lines.iter().enumerate() {
            let remark = remark_of(survey.body(index));
            let remark = remark.filter(|_| !line.statements.iter().any(Statement::is_error));
            let misleads = |byte: &u8| [NUMBER_MARK, END_OF_LINE, NEXT, DEF_FN].contains(byte);
            survey.is_plain.push(remark.is_some());
            survey.is_searchable.push(remark.is_some_and(|it| !it.iter().any(misleads)));
        }
        statements(tree).for_each(|(at, statement)| survey.note(at, statement));
        survey
    }

    fn note(&mut self, at: At, statement: &'a Statement) {
        for reference in statement.references() {
            if let Target::Variable(name) = reference.target {
                self.names.insert(stored_name(name));
            }
        }
        match &statement.kind {
            StatementKind::Dim(arrays) => {
                for array in arrays {
                    self.ranks.entry(&array.name.text).or_default().insert(array.subscripts.len());
                }
            }
            StatementKind::DefFn { name, .. } => {
                self.definitions.entry(&name.text).or_insert((at, statement));
            }
            _ => {
                if let Some(Item::Array(name)) = statement.items().last()
                    && statement.spelling() == "LOAD"
                {
                    self.ranks.entry(&name.text).or_default().insert(0);
                }
            }
        }
    }

    /// Without its number, its length and its end mark.
    pub fn body(&self, line: usize) -> &'a [u8] {
        let next = self.tree.lines.get(line + 1).map(|next| next.span.range().start);
        &self.program.lines
            [self.tree.lines[line].span.range().end..next.unwrap_or(self.program.lines.len()) - 1]
    }

    pub fn text(&self, span: Span) -> &'a [u8] {
        &self.program.lines[span.range()]
    }

    /// Where the byte at `offset` in the author's lines will be.
    pub fn address(offset: usize) -> u16 {
        TEXT.wrapping_add(offset as u16)
    }

    pub fn has_load(&self, line: usize) -> bool {
        self.tree.lines[line].statements.iter().any(|it| it.spelling() == "LOAD")
    }

    /// Whether the ROM's search through these lines finds only what the tree shows.
    pub fn can_search(&self, lines: std::ops::RangeInclusive<usize>) -> bool {
        self.is_searchable[lines].iter().all(|&is| is)
    }

    /// The `DEF FN` that the ROM would find.
    pub fn definition(&self, name: &str) -> Option<&'a Statement> {
        let &(at, statement) = self.definitions.get(name)?;
        self.can_search(0..=at.line).then_some(statement)
    }

    /// The numbers of dimensions, past one, that a string may have. 0 stands for any.
    pub fn ranks(&self, string: &Name) -> Vec<usize> {
        let is_saved = self.program.variables.contains(&(stored_name(string)[0] | 0x80));
        let given = self.ranks.get(&*string.text).into_iter().flatten().copied();
        given.filter(|&rank| rank != 1).chain(is_saved.then_some(0)).collect()
    }
}
