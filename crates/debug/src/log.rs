//! The message of a breakpoint that prints, and does not stop.

use crate::program::Program;
use anyhow::{Context, Result};
use typein_inspect::{Expression, Inspector};
use typein_session::Session;

#[derive(Clone, Debug)]
pub(crate) struct Log {
    /// With expressions in braces.
    text: String,
    /// Each run of plain text, and the expression after it.
    parts: Vec<(String, Option<Expression>)>,
}

impl Log {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), parts: Vec::new() }
    }

    /// Due after each build, as labels and symbols move.
    pub fn arm(&mut self, program: &Program, session: &Session) -> Result<()> {
        let mut rest = self.text.as_str();
        self.parts.clear();
        while let Some((plain, after)) = rest.split_once('{') {
            let (expression, after) = after.split_once('}').context("a `{` has no `}`")?;
            self.parts.push((plain.into(), Some(program.expression(expression, session)?)));
            rest = after;
        }
        self.parts.push((rest.into(), None));
        Ok(())
    }

    /// One line. An expression that fails gives BASIC's report.
    pub fn message(&self, inspector: &Inspector) -> String {
        let value = |expression| match inspector.evaluate(expression) {
            Ok((value, _)) => value,
            Err(report) => format!("<{report}>"),
        };
        let parts = self.parts.iter().map(|(plain, expression)| {
            plain.clone() + &expression.as_ref().map(value).unwrap_or_default()
        });
        parts.collect::<String>() + "\n"
    }
}
