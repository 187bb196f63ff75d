use crate::{BuildOptions, Report, listing};
use std::path::Path;
use typein_basic::Dialect;
use typein_files::Decoded;

/// The listing's file with new line numbers, unless the report has an error. No other byte of it
/// changes, whatever its encoding and line ends.
pub fn renumber_listing(
    path: &Path,
    bytes: &[u8],
    start: u16,
    step: u16,
    options: &BuildOptions,
) -> (Option<Vec<u8>>, Report) {
    let read =
        listing::read(path, bytes, options).map(|it| (it.text, it.dialect)).or_else(|doubt| {
            let text = typein_files::decode_text(bytes);
            // It does not matter which dialect it is if both give the same.
            let [sinclair, locomotive] = [Dialect::Sinclair, Dialect::Locomotive]
                .map(|dialect| typein_basic::renumber(&text, dialect, start, step).text);
            let is_declared = !matches!(typein_basic::declared_dialect(&text), Ok(None));
            if sinclair.is_some() && sinclair == locomotive && !is_declared {
                Ok((text, Dialect::Sinclair))
            } else {
                Err(doubt)
            }
        });
    let (text, dialect) = match read {
        Ok(read) => read,
        Err(report) => return (None, report),
    };
    let renumbered = typein_basic::renumber(&text, dialect, start, step);
    let file = renumbered.text.map(|new| splice(bytes, &Decoded::of(bytes), &new));
    (file, Report::new(path, text, renumbered.diagnostics))
}

/// Renumbering changes only digits and the spaces beside them. So between any two other
/// characters, what differs is written anew, and the rest is copied from the file.
fn splice(bytes: &[u8], old: &Decoded, new: &str) -> Vec<u8> {
    let is_changeable = |c: char| c.is_ascii_digit() || c == ' ';
    let (mut file, mut copied) = (Vec::with_capacity(bytes.len()), 0);
    let mut at = 0;
    for (was, is) in old.text.split(|c| !is_changeable(c)).zip(new.split(|c| !is_changeable(c))) {
        if was != is {
            file.extend(&bytes[copied..old.offset(at)]);
            file.extend(old.encode_ascii(is));
            copied = old.offset(at + was.len());
        }
        at += was.len() + 1;
    }
    [&file, &bytes[copied..]].concat()
}
