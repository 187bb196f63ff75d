//! From a program to a listing that builds back to the same bytes.

use crate::analysis::{Config, Tokenized, analyze};
use crate::dialect::Version;
use crate::hex::to_hex;
use crate::language::StoredLine;
use crate::listing::Autostart;
use crate::program::Program;
use std::collections::HashMap;

const HEX_BYTES_PER_ROW: usize = 32;

impl Program {
    pub fn listing(&self) -> String {
        let config = Config::new(self.version());
        let language = config.version.language();
        let (lines, tail) = language.split(&self.lines);
        let mut body = exact_rows(&config, &lines);
        if tail != language.rules().tail || lines.is_empty() {
            body += &hex_rows("tail", tail);
        }
        body += &self.variable_rows();
        let head = self.head(config.version, lines.first().map(|line| line.number));
        let refused = analyze(&format!("{head}{body}"), &config).has_errors();
        format!("{head}{}{body}", if refused { "#! check off\n" } else { "" })
    }

    fn head(&self, version: Version, first_line: Option<u16>) -> String {
        let mut head = format!("#! dialect {}\n", self.dialect);
        if version != Version::first(self.dialect) {
            head += &format!("#! model {}\n", version.model());
        }
        if let Some(name) = &self.name {
            let name = self.dialect.text(name).replace('"', "\\{34}");
            let is_plain = !name.is_empty() && !name.contains([' ', '#']);
            head += &if is_plain {
                format!("#! name {name}\n")
            } else {
                format!("#! name \"{name}\"\n")
            };
        }
        match self.autostart {
            Some(Autostart::Off) => head += "#! autostart off\n",
            Some(Autostart::Line(line)) if Some(line) != first_line => {
                head += &format!("#! autostart {line}\n");
            }
            _ => {}
        }
        head
    }

    fn variable_rows(&self) -> String {
        if self.variables.is_empty() {
            return String::new();
        }
        let shown =
            self.dialect.language().saved_variables(&self.variables).into_iter().map(|entry| {
                let variable = entry.variable();
                let more = if variable.value.chars().count() > 60 { "..." } else { "" };
                format!("# {} = {:.60}{more}\n", variable.name, variable.value)
            });
        format!("\n# Saved with the program:\n{}", shown.collect::<String>())
            + &hex_rows("variables", &self.variables)
    }
}

/// Each line as text, with its bytes above it if the text alone would build to other ones.
fn exact_rows(config: &Config, lines: &[StoredLine]) -> String {
    let language = config.version.language();
    let row = |line: &StoredLine| match language.row(line.body) {
        text if text.is_empty() => format!("{}\n", line.number),
        text => format!("{} {text}\n", line.number),
    };
    let rows: Vec<String> = lines.iter().map(row).collect();
    let rebuilt = Tokenized::new(&rows.concat(), config);
    let starts = rebuilt.listing.lines.iter().map(|line| line.number_span.range().start);
    let bodies: HashMap<_, _> = starts.zip(&rebuilt.bodies).collect();
    let (mut text, mut start) = (String::new(), 0);
    for (line, row) in lines.iter().zip(&rows) {
        let body = bodies.get(&start).filter(|body| !body.is_blank());
        if body.is_none_or(|body| language.frame(line.number, &body.bytes()) != line.whole) {
            text += &format!("#! stored {}\n", to_hex(line.whole));
        }
        text += row;
        start += row.len();
    }
    text
}

fn hex_rows(directive: &str, bytes: &[u8]) -> String {
    if bytes.is_empty() {
        return format!("#! {directive}\n");
    }
    bytes.chunks(HEX_BYTES_PER_ROW).map(|row| format!("#! {directive} {}\n", to_hex(row))).collect()
}
