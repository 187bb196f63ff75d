mod disc;
mod snapshot;
mod tape;

use crate::input::Input;
use crate::terminal;
use serde_json::{Value, json};
use std::path::PathBuf;
use typein_media::{CpcFileKind, Family, FileContent, Medium, SpectrumFileKind};

#[derive(clap::Args)]
pub struct Args {
    /// A tape, a recording, a disc, a snapshot, an RZX or a zip of one
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// Print it as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let input = Input::open(&args.path)?;
    match (&input.media.content, args.json) {
        (Medium::Tape(tape), false) => tape::print(&input, tape, &tape.timeline()?)?,
        (Medium::Tape(tape), true) => tape::print_as_json(&input, tape, &tape.timeline()?)?,
        (Medium::Disc(disc), false) => disc::print(&input, disc)?,
        (Medium::Disc(disc), true) => disc::print_as_json(&input, disc)?,
        (Medium::Snapshot(state), json) => snapshot::print(&input, state, None, json)?,
        (Medium::Rzx(rzx), json) => {
            snapshot::print(&input, rzx.start(), Some(rzx.frame_count()), json)?
        }
        _ => return Err(input.unsuitable("cannot be described")),
    }
    input.report_damage()
}

fn print_lines(lines: &[String]) -> anyhow::Result<()> {
    terminal::print(&lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>())
}

fn print_json(object: &Value) -> anyhow::Result<()> {
    terminal::print(&format!("{object:#}\n"))
}

fn describe(properties: Vec<(&str, Value)>, intact: bool) -> String {
    let describe = |(name, value): (&str, Value)| match value {
        Value::Bool(_) => name.to_owned(),
        Value::String(text) => format!("{name} {text}"),
        number => format!("{name} {number}"),
    };
    let damaged = (!intact).then(|| "DAMAGED".to_owned());
    properties.into_iter().map(describe).chain(damaged).collect::<Vec<_>>().join(", ")
}

/// What its header says, beside its name, type and size.
fn properties(content: &FileContent) -> Vec<(&'static str, Value)> {
    let array = |variable: u8, suffix: &str| {
        let letter = Some(char::from(variable & 0x1F | 0x60)).filter(char::is_ascii_lowercase);
        Some(("variable", json!(format!("{}{suffix}()", letter.unwrap_or('?')))))
    };
    match content {
        FileContent::Spectrum(file) => Vec::from_iter(match file.kind {
            SpectrumFileKind::Program { autostart, .. } => {
                autostart.map(|line| ("autostart", json!(line)))
            }
            SpectrumFileKind::NumberArray { variable } => array(variable, ""),
            SpectrumFileKind::CharacterArray { variable } => array(variable, "$"),
            SpectrumFileKind::Code { address } => Some(("address", json!(address))),
        }),
        FileContent::Cpc(file) => {
            let is_code = matches!(file.kind, CpcFileKind::Binary | CpcFileKind::Screen);
            let properties = [
                is_code.then(|| ("address", json!(file.address))),
                (is_code && file.entry != 0).then(|| ("entry", json!(file.entry))),
                file.protected.then_some(("protected", json!(true))),
            ];
            properties.into_iter().flatten().collect()
        }
        FileContent::Headerless(_) => Vec::new(),
    }
}

fn machine_name(family: Family) -> &'static str {
    match family {
        Family::Spectrum => "ZX Spectrum",
        Family::Cpc => "Amstrad CPC",
    }
}
