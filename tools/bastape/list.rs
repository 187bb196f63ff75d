use crate::input::Input;
use crate::terminal;
use anyhow::{anyhow, bail};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use typein_builder::Found;
use typein_media::{DiscName, Medium};

#[derive(clap::Args)]
pub struct Args {
    /// A tape, a disc, a snapshot, an AMSDOS or PLUS3DOS file, or a zip of one
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// The Nth BASIC program [default: the first that is no loader of bastape's; a disc's
    /// are counted from the one that it starts]
    #[arg(long, value_name = "N")]
    file: Option<NonZeroUsize>,
    /// The BASIC program of this name
    #[arg(long, conflicts_with = "file")]
    name: Option<String>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let input = Input::with_cpc_text(&args.path)?;
    let mut programs = match &input.media.content {
        Medium::Tape(tape) => Found::on_tape(tape),
        Medium::Disc(disc) => input.files_on(disc).map(|_| Found::on_disc(disc, &input.name))?,
        Medium::Snapshot(state) => Vec::from_iter(Found::in_state(state)),
        Medium::Rzx(rzx) => Vec::from_iter(Found::in_state(rzx.start())),
        _ => Vec::new(),
    };
    if let Some(wanted) = &args.name {
        programs.retain(|found| is_called(found, wanted));
        if programs.is_empty() {
            bail!(
                "{}: it has no BASIC program called {wanted}; `bastape info` lists its files",
                input.name
            );
        }
    }
    let name = &input.name;
    let damage =
        input.media.damage.as_ref().map(|damage| format!(": {damage}")).unwrap_or_default();
    let found = choose(&programs, args.file).map_err(|why| anyhow!("{name}: {why}{damage}"))?;
    terminal::print(&found.program.listing())?;
    if !found.intact {
        bail!("{name}: the program is damaged, so its listing may be wrong or cut short{damage}");
    } else if !damage.is_empty() {
        terminal::note(&format!("warning: {name}{damage}"));
    }
    Ok(())
}

/// As on a disc, `game` finds `GAME.BAS`.
fn is_called(found: &Found, wanted: &str) -> bool {
    let name = String::from_utf8_lossy(found.program.name.as_deref().unwrap_or_default());
    name.eq_ignore_ascii_case(wanted)
        || DiscName::parse(&name).is_some_and(|name| name.answers_to(wanted))
}

fn choose(programs: &[Found], number: Option<NonZeroUsize>) -> Result<&Found, String> {
    match (Found::main(programs), number) {
        (None, _) => Err("there is no BASIC program in it".into()),
        (Some(main), None) => Ok(main),
        (_, Some(number)) => programs.get(number.get() - 1).ok_or_else(|| {
            format!("there is no BASIC program {number}: the last is number {}", programs.len())
        }),
    }
}
