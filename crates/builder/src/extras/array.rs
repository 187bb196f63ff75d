//! Arrays for the Spectrum's `LOAD "" DATA`: each line of a text file is a row.

use super::Context;
use crate::arguments::Arguments;
use crate::output::File;
use typein_basic::{Diagnostic, Dialect, Span, sinclair_number};
use typein_media::{SpectrumFile, SpectrumFileKind};

/// The rows, each as its elements' bytes.
type Rows = Vec<Vec<u8>>;

const NUMBER_SIZE: usize = 5;

pub fn read(context: &mut Context, arguments: &Arguments) -> Result<File, Diagnostic> {
    context.only_for(Dialect::Sinclair, arguments, "`#! text` makes a file for OPENIN")?;
    let (letter, of_strings) = variable(arguments)?;
    let source = context.inputs.text(&arguments.file)?;
    let mut problems = Vec::new();
    let text = source.text.as_str();
    let (kind, rows, element_size) = if of_strings {
        let encode = |line| context.notation.encode(text, Span::of(line, text));
        let rows =
            text.lines().filter_map(|line| encode(line).map_err(|it| problems.push(it)).ok());
        (SpectrumFileKind::CharacterArray { variable: 0xc0 | letter }, rows.collect(), 1)
    } else {
        let rows = numbers(text, &mut problems);
        (SpectrumFileKind::NumberArray { variable: 0x80 | letter }, rows, NUMBER_SIZE)
    };
    let is_faulty = !problems.is_empty();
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

fn numbers(text: &str, problems: &mut Vec<Diagnostic>) -> Rows {
    let mut rows = Rows::new();
    for line in text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
        let mut row = Vec::new();
        for item in line.split([',', ' ', '\t']).filter(|item| !item.is_empty()) {
            row.extend(sinclair_number(item).unwrap_or_else(|| {
                let message = format!("`{item:.20}` is not a number that the Spectrum can hold");
                problems.push(Diagnostic::error("data", Span::of(item, text), message));
                [0; NUMBER_SIZE]
            }));
        }
        if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
            let (own, first) = (row.len() / NUMBER_SIZE, first.len() / NUMBER_SIZE);
            let message = format!("this row has {own} numbers, and the first has {first}");
            problems.push(Diagnostic::error("data", Span::of(line, text), message));
        }
        rows.push(row);
    }
    rows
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
