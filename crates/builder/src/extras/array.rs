//! Arrays for the Spectrum's `LOAD "" DATA`: each line of a text file is a row.

mod table;

use super::Context;
use crate::arguments::Arguments;
use crate::output::File;
use typein_basic::{Diagnostic, Dialect, Notation, Span, Word, sinclair_number};
use typein_media::{SpectrumFile, SpectrumFileKind};

/// The rows, each as its elements' bytes.
type Rows = Vec<Vec<u8>>;

const NUMBER_SIZE: usize = size_of::<table::Number>();

pub fn read(context: &mut Context, arguments: &Arguments) -> Result<File, Diagnostic> {
    context.only_for(Dialect::Sinclair, arguments, "`#! text` makes a file for OPENIN")?;
    let (letter, of_strings) = variable(arguments)?;
    let source = context.inputs.text(&arguments.file)?;
    let mut problems = Vec::new();
    let text = source.text.as_str();
    let extension = source.path.extension().unwrap_or_default();
    let is_sheet = ["csv", "tsv"].iter().any(|sheet| extension.eq_ignore_ascii_case(sheet));
    let settings = settings(arguments, is_sheet)?;
    let (kind, rows, element_size) = if of_strings {
        let encode = |line| string(line, text, is_sheet, context.notation);
        let rows = text
            .lines()
            .skip(settings.skip)
            .filter_map(|line| encode(line).map_err(|it| problems.push(it)).ok());
        (SpectrumFileKind::CharacterArray { variable: 0xc0 | letter }, rows.collect(), 1)
    } else {
        let rows =
            table::read(text, settings, &mut problems).iter().map(|row| row.concat()).collect();
        (SpectrumFileKind::NumberArray { variable: 0x80 | letter }, rows, NUMBER_SIZE)
    };
    let is_faulty = problems.iter().any(Diagnostic::is_error);
    context.report.add_file(source, problems);
    let data = if is_faulty { Ok(Vec::new()) } else { pack(&rows, element_size) };
    let data = data.map_err(|cause| arguments.bad_file(cause))?;
    Ok(File::Spectrum(SpectrumFile::new(&context.name(arguments)?, kind, data)))
}

fn variable(arguments: &Arguments) -> Result<(u8, bool), Diagnostic> {
    let Some(word) = arguments.get("array") else { return Ok((1, false)) };
    match word.text.trim_end_matches("()").as_bytes() {
        [letter, suffix @ ..] if letter.is_ascii_alphabetic() && matches!(suffix, [] | b"$") => {
            Ok((letter & 0x1f, !suffix.is_empty()))
        }
        _ => Err(Diagnostic::error("directive", word.span, "an array is named like `a` or `a$`")),
    }
}

fn settings(arguments: &Arguments, is_sheet: bool) -> Result<table::Settings, Diagnostic> {
    let number = |word: &Word| {
        let refuse = || Diagnostic::error("directive", word.span, "`empty` takes a number");
        sinclair_number(&word.text).ok_or_else(refuse)
    };
    Ok(table::Settings {
        is_sheet,
        decimal_comma: arguments.choice("decimal", &[("comma", true), ("point", false)])?,
        empty: arguments.get("empty").map(number).transpose()?,
        skip: arguments.number("skip", u16::MAX)?.unwrap_or(0).into(),
    })
}

/// A spreadsheet puts a string in quotes if it has a comma or a quote, which it doubles.
fn string(
    line: &str,
    text: &str,
    is_sheet: bool,
    notation: &Notation,
) -> Result<Vec<u8>, Diagnostic> {
    let inner = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let parts = match inner.filter(|inner| is_sheet && !inner.replace("\"\"", "").contains('"')) {
        Some(inner) => inner.split("\"\"").collect(),
        None => vec![line],
    };
    let encode = |part| notation.encode(text, Span::of(part, text));
    Ok(parts.into_iter().map(encode).collect::<Result<Vec<_>, _>>()?.join(&b'"'))
}

/// The dimensions, then the rows, with short strings filled out by spaces.
fn pack(rows: &Rows, element_size: usize) -> Result<Vec<u8>, String> {
    let width =
        rows.iter().map(Vec::len).max().filter(|&width| width > 0).ok_or("the file is empty")?;
    let (size, room) = (width * rows.len(), Dialect::Sinclair.room());
    if size > room {
        return Err(format!("the array takes {size} bytes, and the Spectrum has room for {room}"));
    }
    let sizes = match [rows.len(), width / element_size] {
        [1, count] | [count, 1] if element_size == NUMBER_SIZE => vec![count],
        both => both.to_vec(),
    };
    let mut data = vec![sizes.len() as u8];
    data.extend(sizes.iter().flat_map(|&size| (size as u16).to_le_bytes()));
    for row in rows {
        data.extend(row.iter().copied().chain(std::iter::repeat(b' ')).take(width));
    }
    Ok(data)
}
