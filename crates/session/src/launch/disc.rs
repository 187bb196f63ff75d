//! The command that starts a disc.

use crate::Loadable;
use anyhow::{Context, Result, bail};
use typein_media::{Disc, DiscName};
use typein_text::did_you_mean;

const CPM: &str = "|CPM";
const MAX_NAMES_SHOWN: usize = 12;

pub(super) struct Start {
    pub command: String,
    /// What to tell the user, if it is only a guess.
    pub doubt: Option<String>,
}

/// The names of what can be started, the likeliest first. `|CPM` may be one.
pub(crate) fn programs(disc: &Disc, file_name: &str) -> Vec<String> {
    let start = disc.start(file_name);
    let cpm = start.boots_cpm.then(|| CPM.to_owned());
    cpm.into_iter().chain(start.programs.iter().map(DiscName::to_string)).collect()
}

pub(super) fn start(
    disc: &Disc,
    file: &Loadable,
    asked: Option<&str>,
    remembered: Option<&str>,
) -> Result<Start> {
    let title = &file.title;
    let chosen = asked.map(|name| command_for(disc, name)).transpose();
    let chosen = chosen.with_context(|| title.clone())?;
    if let Some(command) = chosen.or_else(|| command_for(disc, remembered?).ok()) {
        return Ok(Start { command, doubt: None });
    }
    let (start, names) = (disc.start(&file.inner_name), programs(disc, &file.inner_name));
    let doubt = start.is_in_doubt.then(|| match &names[..] {
        [] => format!("{title} has no program that can be started, so here is its catalogue"),
        [first, others @ ..] => {
            format!("{title}: starting {first}; --run NAME starts another: {}", listed(others))
        }
    });
    Ok(Start { command: start.command().unwrap_or("CAT".to_owned()), doubt })
}

fn command_for(disc: &Disc, name: &str) -> Result<String> {
    let name = name.trim().trim_matches('"');
    let files: Vec<DiscName> = disc.files().iter().map(|file| file.name).collect();
    // A protected disc may show no catalogue, and still load the file.
    let is_unlisted = files.is_empty() && DiscName::parse(name).is_some();
    let is_listed = files.iter().any(|file| file.answers_to(name));
    if !is_listed && [CPM, "CPM"].iter().any(|cpm| cpm.eq_ignore_ascii_case(name)) {
        return Ok(CPM.to_owned());
    }
    if is_listed || is_unlisted {
        return Ok(format!("RUN\"{name}\""));
    }
    let names: Vec<String> = files.iter().map(DiscName::to_string).collect();
    let stems = names.iter().filter_map(|name| name.split('.').next());
    let hint = did_you_mean(name, stems.chain(names.iter().map(String::as_str)));
    bail!("the disc has no file `{}` among {}{hint}", name.escape_debug(), listed(&names))
}

fn listed(names: &[String]) -> String {
    match names.split_at_checked(MAX_NAMES_SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
