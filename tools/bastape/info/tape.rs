use super::{describe, machine_name, print_lines, properties};
use crate::input::Input;
use crate::terminal;
use serde_json::{Value, json};
use typein_media::{Block, Family, FileFormat, ModelId, TAPE_HZ, Tape, TapeFile, Timeline};

pub fn print(input: &Input, tape: &Tape, timeline: &Timeline) -> anyhow::Result<()> {
    let machine = tape.family().map(|family| format!(" for the {}", machine_name(family)));
    let mut lines = vec![
        format!("{}: {}{}", input.name, format_name(input, tape), machine.unwrap_or_default()),
        format!("Playing time: {}", clock(timeline.total)),
    ];
    lines.extend(input.media.model.map(|model| format!("Needs: {model}")));
    lines.extend(input.media.better_model.map(|model| format!("Does more on: {model}")));
    lines.extend([String::new(), format!("Block    Start  {:16}  Checksum  Contents", "Kind")]);
    for (index, block) in tape.blocks.iter().enumerate() {
        let start = timeline.starts[index].map_or("never".into(), clock);
        let (kind, checksum) = (block.kind(), checksum(block).unwrap_or_default());
        lines.push(format!(
            "{:5}  {start:>7}  {kind:16}  {checksum:8}  {}",
            index + 1,
            block.summary()
        ));
    }
    let files = tape.files();
    if !files.is_empty() {
        lines.extend([String::new(), format!("Block  {:16}  {:15}  Bytes", "File", "Type")]);
    }
    for file in &files {
        let name = file.content.name().unwrap_or_default();
        let (kind, size) = (file.content.kind(), file.content.data().len());
        lines.push(format!(
            "{:5}  {name:16}  {kind:15}  {size:5}  {}",
            file.block + 1,
            describe(properties(&file.content), file.intact)
        ));
    }
    print_lines(&lines)
}

/// An item a line, so that a tape of very many blocks is never held as one tree.
pub fn print_as_json(input: &Input, tape: &Tape, timeline: &Timeline) -> anyhow::Result<()> {
    fn list(items: impl Iterator<Item = Value>) -> String {
        format!("[{}\n  ]", items.map(|item| format!("\n    {item}")).collect::<Vec<_>>().join(","))
    }
    let blocks = tape.blocks.iter().enumerate().map(|(index, block)| {
        json!({
            "number": index + 1,
            "kind": block.kind(),
            "contents": block.summary(),
            "bytes": block.data().map(<[u8]>::len),
            "checksum": checksum(block),
            "start": timeline.starts[index].map(seconds),
            "seconds": seconds(timeline.lengths[index]),
        })
    });
    let damage = input.media.damage.as_ref().map(|damage| {
        json!({ "block": damage.block + 1, "offset": damage.offset, "cause": damage.cause })
    });
    let fields = [
        ("format", json!(format_name(input, tape)).to_string()),
        ("machine", json!(tape.family().map(machine_name)).to_string()),
        ("model", json!(input.media.model.map(ModelId::name)).to_string()),
        ("seconds", json!(seconds(timeline.total)).to_string()),
        ("damage", json!(damage).to_string()),
        ("blocks", list(blocks)),
        ("files", list(tape.files().iter().map(file_json))),
    ];
    let fields = fields.map(|(name, value)| format!("  \"{name}\": {value}"));
    terminal::print(&format!("{{\n{}\n}}\n", fields.join(",\n")))
}

fn file_json(file: &TapeFile) -> Value {
    let mut object = json!({
        "block": file.block + 1,
        "name": file.content.name(),
        "type": file.content.kind(),
        "bytes": file.content.data().len(),
        "intact": file.intact,
    });
    properties(&file.content).into_iter().for_each(|(name, value)| object[name] = value);
    object
}

fn format_name(input: &Input, tape: &Tape) -> &'static str {
    match (input.media.format, tape.family()) {
        (FileFormat::Tzx, Some(Family::Cpc)) => "CDT",
        (format, _) => format.name(),
    }
}

fn checksum(block: &Block) -> Option<&'static str> {
    block.checksum_holds().map(|holds| if holds { "ok" } else { "bad" })
}

fn seconds(t_states: u64) -> f64 {
    (t_states as f64 * 1000.0 / f64::from(TAPE_HZ)).round() / 1000.0
}

/// Minutes and seconds, to a tenth.
fn clock(t_states: u64) -> String {
    let tenths = (seconds(t_states) * 10.0).round() as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
