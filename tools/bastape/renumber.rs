use crate::listings::{self, Reading};
use crate::terminal::{self, Reported};
use std::io::IsTerminal;
use std::path::PathBuf;
use typein_builder::{Folder, Style, build_listing, renumber_listing};
use typein_files::{Kind, Limit, Outputs, same_file};
use typein_media::printable;

#[derive(clap::Args)]
pub struct Args {
    listing: PathBuf,
    /// The first line's number
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    start: u16,
    /// The gap between lines
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    step: u16,
    /// Where to write the listing, which may be the same file [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (listing, options) = (&args.listing, args.reading.options());
    let bytes = typein_files::read(listing, Limit::LISTING)?;
    // Naming the listing itself is how one asks for it to be changed in place.
    if let Some(path) = args.output.as_ref().filter(|path| !same_file(path, listing)) {
        let mut outputs = Outputs::default();
        for input in build_listing(listing, &bytes, &Folder::of(listing), &options).files {
            outputs.input(&input)?;
        }
        outputs.claim(path, Kind::Listing)?;
    }
    let (file, report) =
        renumber_listing(listing, &bytes, &Folder::of(listing), args.start, args.step, &options);
    // Standard output may be taken by the listing.
    match args.reading.style() {
        Style::Json if args.output.is_none() => listings::show(&report, Style::Short)?,
        style => listings::show(&report, style)?,
    }
    let file = file.ok_or(Reported)?;
    match &args.output {
        Some(path) => Ok(typein_files::write(path, &file)?),
        None if std::io::stdout().is_terminal() => {
            let text = typein_files::decode_text(&file).replace('\t', " ");
            terminal::print(&text.lines().map(|line| printable(line) + "\n").collect::<String>())
        }
        None => terminal::print_bytes(&file),
    }
}
