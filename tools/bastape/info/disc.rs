use super::{describe, machine_name, print_json, print_lines, properties};
use crate::input::Input;
use serde_json::{Value, json};
use typein_media::{Disc, DiscFile, DiscFormat, Family, FileContent, Sector};

pub fn print(input: &Input, disc: &Disc) -> anyhow::Result<()> {
    let sides = if disc.sides() == 1 { "one side" } else { "two sides" };
    let counts = sector_counts(disc).into_iter().filter(|(_, count)| *count > 0);
    let counts: String = counts.map(|(what, count)| format!(", {count} {what}")).collect();
    let file_system = disc.format().zip(disc.free_kilobytes()).map_or_else(
        || "none that AMSDOS can read".to_owned(),
        |(format, free)| format!("{} format, {free}K free", format.name()),
    );
    let mut lines = vec![
        format!(
            "{}: {} for the {}",
            input.name,
            input.media.format.name(),
            machine_name(Family::Cpc)
        ),
        format!("Tracks: {} on {sides}{counts}", disc.cylinders()),
        format!("File system: {file_system}"),
    ];
    let start = disc.start(&input.name);
    let how = if start.is_in_doubt { "May start with" } else { "Starts with" };
    lines.extend(start.command().map(|command| format!("{how}: {command}")));
    let files = disc.files();
    if !files.is_empty() {
        lines.extend([String::new(), format!("{:12}  {:6}  {:>6}", "File", "Type", "Bytes")]);
    }
    lines.extend(files.iter().map(|file| {
        let details = describe(disc_properties(file), file.intact);
        format!("{:12}  {:6}  {:6}  {details}", file.name, kind(file), file.content.data.len())
    }));
    print_lines(&lines)
}

pub fn print_as_json(input: &Input, disc: &Disc) -> anyhow::Result<()> {
    let file_json = |file: DiscFile| {
        let mut object = json!({
            "name": file.name.to_string(),
            "type": kind(&file),
            "bytes": file.content.data.len(),
            "intact": file.intact,
        });
        disc_properties(&file).into_iter().for_each(|(name, value)| object[name] = value);
        object
    };
    let start = disc.start(&input.name);
    let mut object = json!({
        "format": input.media.format.name(),
        "machine": machine_name(Family::Cpc),
        "tracks": disc.cylinders(),
        "sides": disc.sides(),
        "file_system": disc.format().map(DiscFormat::name),
        "free_kilobytes": disc.free_kilobytes(),
        "start": start.command(),
        "start_in_doubt": start.is_in_doubt,
        "files": disc.files().into_iter().map(file_json).collect::<Value>(),
    });
    for (what, count) in sector_counts(disc) {
        object[what.replace(' ', "_")] = json!(count);
    }
    print_json(&object)
}

fn sector_counts(disc: &Disc) -> [(&'static str, usize); 4] {
    let tracks = (0..disc.cylinders()).flat_map(|at| [0, 1].map(|side| disc.track(at, side)));
    let sectors = tracks.flatten().flat_map(|track| &track.sectors);
    let count =
        |is_one: fn(&Sector) -> bool| sectors.clone().filter(|&sector| is_one(sector)).count();
    [
        ("sectors", count(|_| true)),
        ("marked deleted", count(Sector::is_deleted)),
        ("with errors", count(Sector::has_error)),
        ("weak", count(|sector| sector.copies() > 1)),
    ]
}

fn kind(file: &DiscFile) -> &'static str {
    match FileContent::Cpc(file.content.clone()).kind() {
        "ASCII" if !file.is_text() => "data",
        kind => kind,
    }
}

fn disc_properties(file: &DiscFile) -> Vec<(&'static str, Value)> {
    let mut all = properties(&FileContent::Cpc(file.content.clone()));
    all.extend((file.user > 0).then(|| ("user", json!(file.user))));
    all.extend(file.read_only.then_some(("read-only", json!(true))));
    all.extend(file.hidden.then_some(("hidden", json!(true))));
    all
}
