//! An expression that a user has typed, as the ROM stores it.

use anyhow::{Result, bail, ensure};
use typein_basic::tree::{Item, Statement, StatementKind, Type};
use typein_basic::{Config, Version, analyze};

const LINE_HEADER: usize = 4;
/// The CPC's buffer for a direct command is a little longer.
const MAX_STORED: usize = 280;

#[derive(Clone, Debug)]
pub struct Expression {
    /// `None` if it is sure to be a number.
    pub(crate) plain: Option<Vec<u8>>,
    /// Inside `STR$`. `None` if it is sure to be a string.
    pub(crate) as_text: Option<Vec<u8>>,
}

impl Expression {
    /// `symbols` are the values of `@names`.
    pub fn parse(text: &str, version: Version, symbols: &[(String, u16)]) -> Result<Self> {
        let printed = |text: &str| -> Result<_> {
            let (statement, stored) = stored(&format!("PRINT {text}"), version, symbols)?;
            let [Item::Value(value)] = statement.items() else {
                bail!("`{}` is not one expression", text.escape_debug())
            };
            Ok((value.ty, stored[1..].trim_ascii_start().to_vec()))
        };
        let (ty, plain) = printed(text)?;
        let as_text = (ty != Type::String).then(|| printed(&format!("STR$({text})")));
        let as_text = as_text.transpose()?.map(|(_, stored)| stored);
        Ok(Self { plain: (ty != Type::Number).then_some(plain), as_text })
    }

    pub fn is_string(&self) -> bool {
        self.as_text.is_none()
    }
}

/// The stored `LET` for `name=value`, and whether it may be a string's.
pub(crate) fn assignment(
    text: &str,
    version: Version,
    symbols: &[(String, u16)],
) -> Result<(Vec<u8>, bool)> {
    let (statement, stored) = stored(&format!("LET {text}"), version, symbols)?;
    let StatementKind::Let(target, value) = &statement.kind else {
        bail!("`{}` is not NAME=VALUE", text.escape_debug())
    };
    Ok((stored, target.name.ty == Type::String || value.ty == Type::String))
}

fn stored(text: &str, version: Version, symbols: &[(String, u16)]) -> Result<(Statement, Vec<u8>)> {
    ensure!(!text.contains(['\n', '\r']), "an expression takes one line");
    let mut config = Config::new(version);
    config.symbols = symbols.to_vec();
    let analysis = analyze(&format!("1 {}", text.trim_end()), &config);
    if let Some(problem) = analysis.problems().iter().find(|problem| problem.diagnostic.is_error())
    {
        bail!("{}", problem.diagnostic.message);
    }
    let statements = Vec::from_iter(analysis.tree().statements());
    let [statement] = statements[..] else { bail!("an expression has no `:` or remark in it") };
    let lines = analysis.compiled().program.lines;
    let range = LINE_HEADER + statement.bytes.start..LINE_HEADER + statement.bytes.end;
    ensure!(range.len() <= MAX_STORED, "this expression is too long");
    Ok((statement.clone(), lines[range].to_vec()))
}
