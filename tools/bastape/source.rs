use crate::terminal;
use anyhow::{Context, bail};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Such as `warlock`
    game: String,
    /// Where to put the files [default: the working folder]
    #[arg(short, long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Replace files that have been changed
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let game = typein_games::find(args.game.trim_end_matches(".bas")).with_context(|| {
        let names: Vec<_> = typein_games::all().map(|game| game.name).collect();
        format!("there is no game `{}`; the games are {}", args.game, names.join(", "))
    })?;
    let folder = args.dir.clone().unwrap_or_default();
    let files: Vec<_> = game.sources().map(|file| (folder.join(file.path), file.bytes)).collect();
    // All are looked at before any is written, so that a refusal changes nothing.
    for (path, bytes) in &files {
        let is_same =
            || typein_files::read(path, typein_files::Limit::TEXT).is_ok_and(|old| old == *bytes);
        if !args.force && path.symlink_metadata().is_ok() && !is_same() {
            bail!(
                "{}: this would be overwritten; give another folder with -d, or --force",
                path.display()
            );
        }
    }
    for (path, bytes) in &files {
        if let Some(parent) = path.parent() {
            typein_files::create_folder(parent)?;
        }
        typein_files::write(path, bytes)?;
    }
    files
        .iter()
        .try_for_each(|(path, _)| terminal::print(&format!("{}\n", typein_files::shown(path))))
}
