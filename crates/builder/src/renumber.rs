use crate::extras::Assemblies;
use crate::inputs::Inputs;
use crate::{BuildOptions, Report, Resolver, cpc_text, listing};
use std::path::Path;
use typein_basic::{Config, Dialect, Edit, Version, guess_version, renumber_edits};
use typein_files::Decoded;

/// The listing's file with new line numbers, unless the report has an error. No other byte of it
/// changes, whatever its encoding and line ends. `resolver` is asked only for assembler source.
pub fn renumber_listing(
    path: &Path,
    bytes: &[u8],
    resolver: &dyn Resolver,
    start: u16,
    step: u16,
    options: &BuildOptions,
) -> (Option<Vec<u8>>, Report) {
    let masked = cpc_text::lines_with_codes(bytes).map(|lines| cpc_text::masked(&lines));
    let plain = masked.as_deref().unwrap_or(bytes);
    let old = Decoded::of(plain);
    let symbols = Assemblies::of(&old.text, &mut Inputs::new(path, resolver)).symbols();
    let renumber = |version: Version| {
        let mut config = Config::new(version);
        config.as_typed = options.as_typed;
        config.symbols.clone_from(&symbols);
        renumber_edits(&old.text, &config, start, step)
    };
    let guessed = |dialect| renumber(guess_version(&old.text, dialect));
    let (edits, diagnostics) = match listing::read(path, plain, options) {
        Ok(listing) if listing.model.is_some() => renumber(listing.version),
        Ok(listing) => guessed(listing.dialect),
        Err(doubt) => {
            // It does not matter which dialect it is if both give the same.
            let [sinclair, locomotive] = [Dialect::Sinclair, Dialect::Locomotive].map(guessed);
            let is_declared = !matches!(typein_basic::declared_dialect(&old.text), Ok(None));
            if sinclair.0.is_none() || sinclair.0 != locomotive.0 || is_declared {
                return (None, doubt);
            }
            sinclair
        }
    };
    let file = edits.map(|edits| apply(&edits, bytes, &old));
    (file, Report::new(path, old.text, diagnostics))
}

/// The edits are in the order of their places, and write only ASCII.
fn apply(edits: &[Edit], bytes: &[u8], old: &Decoded) -> Vec<u8> {
    let (mut at, mut characters) = (0, 0);
    let mut offset = |to: usize| {
        characters += old.text[at..to].chars().count();
        at = to;
        old.offset(characters)
    };
    let (mut file, mut copied) = (Vec::with_capacity(bytes.len()), 0);
    for edit in edits {
        file.extend(&bytes[copied..offset(edit.span.range().start)]);
        file.extend(old.encode_ascii(&edit.text));
        copied = offset(edit.span.range().end);
    }
    [&file, &bytes[copied..]].concat()
}
