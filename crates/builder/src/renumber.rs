use crate::{BuildOptions, Report, cpc_text, listing};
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
    let masked = cpc_text::lines_with_codes(bytes).map(|lines| cpc_text::masked(&lines));
    let plain = masked.as_deref().unwrap_or(bytes);
    let old = Decoded::of(plain);
    let read = listing::read(path, plain, options).map(|it| it.dialect).or_else(|doubt| {
        // It does not matter which dialect it is if both give the same.
        let [sinclair, locomotive] = [Dialect::Sinclair, Dialect::Locomotive]
            .map(|dialect| typein_basic::renumber(&old.text, dialect, start, step).text);
        let is_declared = !matches!(typein_basic::declared_dialect(&old.text), Ok(None));
        let is_same = sinclair.is_some() && sinclair == locomotive;
        if is_same && !is_declared { Ok(Dialect::Sinclair) } else { Err(doubt) }
    });
    let dialect = match read {
        Ok(dialect) => dialect,
        Err(report) => return (None, report),
    };
    let renumbered = typein_basic::renumber(&old.text, dialect, start, step);
    let file = renumbered.text.map(|new| splice(bytes, &old, &new));
    (file, Report::new(path, old.text, renumbered.diagnostics))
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
