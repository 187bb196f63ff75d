//! Word lists, packed for a binary search with `PEEK`. `docs/listings.md` gives the layout.

mod hashed;
mod split;

use super::Context;
use crate::arguments::Arguments;
use crate::output::File;
use crate::report::MAX_SHOWN;
use std::collections::BTreeMap;
use typein_basic::{Diagnostic, Span, Word};

/// Three letters in this base fit in two bytes.
const BASE: usize = 40;
const LETTERS_PER_GROUP: usize = 3;
const HEADER_SIZE: usize = 48;
const MAX_WORD_LENGTH: u16 = 30;

/// Each word, as its letters' places in the alphabet, and whether it is marked as an answer.
type Words = BTreeMap<Vec<u8>, bool>;

pub fn read(context: &mut Context, arguments: &Arguments) -> Result<File, Diagnostic> {
    let (alphabet, codes) = alphabet(context, arguments)?;
    let length = arguments.number("length", MAX_WORD_LENGTH)?.map(usize::from);
    let mut list = List { alphabet, length, words: Words::new(), is_faulty: false };
    list.add_file(context, &arguments.file, false)?;
    if let Some(answers) = arguments.get("answers") {
        list.add_file(context, answers, true)?;
    }
    if list.words.is_empty() && !list.is_faulty {
        return Err(arguments.bad_file("there are no words in it"));
    }
    if let Some(more) = arguments.get("more") {
        list.add_non_answers(context, more)?;
    }
    let data = match arguments.get("layout") {
        None => pack(&list.words, &codes),
        Some(word) if ["split", "compact"].contains(&word.text.as_str()) => {
            let hashed = hashed::pack(&list.words, &codes).filter(|_| word.text == "compact");
            let smaller = |split| hashed.into_iter().chain([split]).min_by_key(Vec::len);
            split::pack(&list.words, &codes).and_then(smaller).ok_or_else(|| {
                Diagnostic::error(
                    "directive",
                    word.span,
                    "this layout is for words of 3 to 9 letters",
                )
            })?
        }
        Some(word) => {
            return Err(Diagnostic::error(
                "directive",
                word.span,
                "`layout` can only be `split` or `compact`",
            ));
        }
    };
    context.code_file(arguments, data)
}

/// The letters in lower case, and the machine's code for each.
fn alphabet(context: &Context, arguments: &Arguments) -> Result<(Vec<char>, Vec<u8>), Diagnostic> {
    let Some(word) = arguments.get("alphabet") else {
        return Ok((('a'..='z').collect(), (b'a'..=b'z').collect()));
    };
    let refuse = |message: String| Diagnostic::error("directive", word.span, message);
    let letters: Vec<char> = word.text.chars().map(lower_case).collect();
    if !(1..=BASE).contains(&letters.len()) {
        return Err(refuse(format!("an alphabet has from 1 to {BASE} letters")));
    }
    let code = |(index, &letter): (usize, &char)| match context.notation.code(letter) {
        _ if letters[..index].contains(&letter) => {
            Err(refuse(format!("`{letter}` is there twice")))
        }
        Some(code) => Ok(code),
        None => Err(refuse(format!("the {} has no `{letter}`", context.dialect.machine()))
            .help(format!("give it a code, as in `#! character {letter} 123`"))),
    };
    let codes = letters.iter().enumerate().map(code).collect::<Result<_, _>>()?;
    Ok((letters, codes))
}

fn lower_case(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

struct List {
    alphabet: Vec<char>,
    /// The first word's, unless it was given.
    length: Option<usize>,
    words: Words,
    is_faulty: bool,
}

impl List {
    fn add_file(
        &mut self,
        context: &mut Context,
        file: &Word,
        answers: bool,
    ) -> Result<(), Diagnostic> {
        let source = context.inputs.text(file)?;
        let mut problems = Vec::new();
        for line in source.text.lines().map(str::trim) {
            let word = line.trim_end_matches('*').trim_end();
            if word.is_empty() || word.starts_with('#') || problems.len() > MAX_SHOWN {
                continue;
            }
            match self.spell(word) {
                Ok(places) => *self.words.entry(places).or_default() |= answers || word != line,
                Err(why) => {
                    let message = format!("the word `{word:.40}` {why}");
                    problems.push(Diagnostic::error("word", Span::of(word, &source.text), message));
                }
            }
        }
        self.is_faulty |= !problems.is_empty();
        context.report.add_file(source, problems);
        Ok(())
    }

    /// Adds words, and leaves the answers as they were.
    fn add_non_answers(&mut self, context: &mut Context, file: &Word) -> Result<(), Diagnostic> {
        let before = self.words.clone();
        let none_is_marked = !before.values().any(|&marked| marked);
        self.add_file(context, file, false)?;
        let needs_marks = none_is_marked && self.words.len() > before.len();
        for (word, marked) in &mut self.words {
            *marked = before.get(word).is_some_and(|&was_marked| was_marked || needs_marks);
        }
        Ok(())
    }

    fn spell(&mut self, word: &str) -> Result<Vec<u8>, String> {
        let place = |letter| {
            let place = self.alphabet.iter().position(|&own| own == lower_case(letter));
            place
                .map(|it| it as u8)
                .ok_or_else(|| format!("has `{letter}`, which is not in the alphabet"))
        };
        let places: Vec<u8> = word.chars().map(place).collect::<Result<_, _>>()?;
        let length = *self.length.get_or_insert(places.len().min(MAX_WORD_LENGTH.into()));
        if places.len() != length {
            return Err(format!(
                "has {} letters, and this list's words have {length}",
                places.len()
            ));
        }
        Ok(places)
    }
}

fn pack(words: &Words, codes: &[u8]) -> Vec<u8> {
    let none_is_marked = !words.values().any(|&marked| marked);
    let answers = words.values().zip(0..=u16::MAX).filter(|&(&marked, _)| marked || none_is_marked);
    let answers: Vec<u16> = answers.map(|(_, index)| index).collect();
    let length = words.keys().next().map_or(0, Vec::len);
    let mut data = Vec::new();
    data.extend(
        [words.len(), answers.len()].iter().flat_map(|&count| (count as u16).to_le_bytes()),
    );
    data.extend(
        [length, 2 * length.div_ceil(LETTERS_PER_GROUP), codes.len(), 0].map(|it| it as u8),
    );
    data.extend(codes);
    data.resize(HEADER_SIZE, 0);
    for group in words.keys().flat_map(|word| word.chunks(LETTERS_PER_GROUP)) {
        let places = group.iter().chain(&[0, 0]).take(LETTERS_PER_GROUP);
        data.extend(
            places.fold(0, |sum, &place| sum * BASE as u16 + u16::from(place)).to_be_bytes(),
        );
    }
    data.extend(answers.iter().flat_map(|index| index.to_le_bytes()));
    data
}
