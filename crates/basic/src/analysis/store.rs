//! A listing's lines put together as a program.

use super::config::Config;
use super::tokenized::Tokenized;
use crate::diagnostic::{Diagnostic, Span};
use crate::listing::{Autostart, Line};
use crate::problem::Problem;
use crate::program::Program;

impl Tokenized {
    /// The program, and the lines that are in it.
    pub fn store(
        &self,
        config: &Config,
        problems: &mut Vec<Problem>,
    ) -> (Program, Vec<(u16, Span)>) {
        let (language, settings, text) = (self.language(), &self.settings, &self.text);
        let (mut bytes, mut lines) = (Vec::new(), Vec::new());
        for (line, body) in self.lines() {
            if let Some(stored) = self.as_stored(line, problems) {
                bytes.extend(stored);
            } else if body.is_blank() {
                let message = format!("line {} is empty, so it is not stored", line.number);
                problems.push(Problem::warning("empty-line", line.span(), message));
                continue;
            } else {
                bytes.extend(language.frame(line.number, &body.bytes()));
            }
            lines.push((line.number, line.span()));
        }
        bytes.extend(settings.tail.as_deref().unwrap_or(language.rules().tail));

        let notation = &settings.notation;
        let name = settings.name.and_then(|name| or_report(notation.encode(text, name), problems));
        let mut variables = settings.variables.clone();
        for &span in &self.listing.saved_variables {
            let variable = language.header_variable(text, span, notation);
            variables.extend(or_report(variable, problems).unwrap_or_default());
        }
        let first_line = lines.first().map_or(Autostart::Off, |&(line, _)| Autostart::Line(line));
        let directed = settings.autostart.map(|(start, _)| start);
        let autostart = config.autostart.or(directed).unwrap_or(first_line);
        let autostart = language.rules().has_autostart.then_some(autostart);
        let dialect = self.version.dialect();
        (Program { dialect, name, autostart, lines: bytes, variables }, lines)
    }

    /// The bytes that `#! stored` gives for a line, for as long as nobody has edited the line.
    pub fn as_stored(&self, line: &Line, problems: &mut Vec<Problem>) -> Option<Vec<u8>> {
        let language = self.language();
        let bytes = or_report(line.stored.as_ref()?.bytes(), problems)?;
        let stored = language.first_line(&bytes).filter(|it| it.whole.len() == bytes.len())?;
        let written: String = line.body.iter().map(|piece| &self.text[piece.range()]).collect();
        (language.row(stored.body).trim() == written.trim())
            .then(|| language.renumbered(&bytes, line.number))
    }
}

fn or_report<T>(outcome: Result<T, Diagnostic>, problems: &mut Vec<Problem>) -> Option<T> {
    outcome.map_err(|error| problems.push(error.into())).ok()
}
