use crate::listings::Reading;
use crate::output::{self, EXTENSIONS, Form};
use crate::page;
use crate::terminal::{self, Reported, WrongCall};
use anyhow::{bail, ensure};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use typein_basic::{Autostart, Dialect};
use typein_builder::{Product, Style};
use typein_files::{Kind, Outputs, shown};
use typein_media::TapeFormat;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "LISTING")]
    listings: Vec<PathBuf>,
    /// A tape (.tap, .tzx, .cdt, .wav), a disc (.dsk), a snapshot (.sna, .z80, .szx) or a web page that plays it (.html); for several listings, a folder [default: the listing's name, in the working folder]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The program's name on the tape
    #[arg(long)]
    name: Option<String>,
    /// The line at which a Spectrum program starts, or `off` [default: its first]
    #[arg(long, value_name = "LINE")]
    autostart: Option<Autostart>,
    /// Store whatever can be stored: bad syntax, line 0, lines out of order
    #[arg(long)]
    no_check: bool,
    /// Compile Sinclair BASIC to machine code that gives the same results, as `#! compile` does
    #[arg(long)]
    compile: bool,
    /// When compiling, leave the loops that only pass time to the interpreter
    #[arg(long)]
    keep_pace: bool,
    /// Make the smallest program that behaves the same: no remarks, joined lines, short names and numbers
    #[arg(long)]
    crunch: bool,
    /// Tell the bytes used and free, even when standard error is no terminal
    #[arg(long)]
    size: bool,
    /// Also write the listing's picture as the machine shows it; further ones get -2, -3 and so on
    #[arg(long, value_name = "PNG")]
    preview: Option<PathBuf>,
    /// The title of a web page [default: the listing's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    reading: Reading,
}

enum Destination<'a> {
    File(&'a Path, Form),
    Folder(&'a Path),
}

struct Built<'a> {
    listing: &'a Path,
    product: Product,
    path: PathBuf,
    form: Form,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let destination = Destination::of(args)?;
    let mut outputs = Outputs::default();
    let all = build_all(args, &destination, &mut outputs)?;
    if let (Destination::Folder(folder), [_, ..]) = (destination, &all[..]) {
        typein_files::create_folder(folder)?;
    }
    // All are claimed before any is written, so that a refusal changes nothing.
    let previews = args.preview.as_ref().map_or(Ok(Vec::new()), |path| previews(path, &all))?;
    all.iter().try_for_each(|built| outputs.claim(&built.path, built.form.kind()))?;
    previews.iter().try_for_each(|(path, _)| outputs.claim(path, Kind::Png))?;

    let mut told = Ok(());
    for built in &all {
        let title = args.title.clone().unwrap_or_else(|| page::default_title(built.listing));
        built.form.write(&built.product, &title, &built.path)?;
        told = told.and(tell(built, args));
    }
    for (path, png) in &previews {
        typein_files::write(path, png)?;
        terminal::note(&format!("note: the picture is in {}", shown(path)));
    }
    if all.len() == args.listings.len() { told } else { Err(Reported.into()) }
}

/// Those that have no errors. The files of the others are inputs too.
fn build_all<'a>(
    args: &'a Args,
    destination: &Destination,
    outputs: &mut Outputs,
) -> anyhow::Result<Vec<Built<'a>>> {
    let mut options = args.reading.options();
    options.crunch = args.crunch;
    options.name.clone_from(&args.name);
    (options.autostart, options.no_check) = (args.autostart, args.no_check);
    (options.compile, options.keep_pace) = (args.compile, args.keep_pace);
    if let Destination::File(path, form) = destination {
        options.disc = *form == Form::Disc;
        options.default_dialect = output::dialect_of(path);
    }
    let mut all: Vec<Built> = Vec::new();
    for listing in &args.listings {
        let outcome = args.reading.build(listing, &options)?;
        outcome.files.iter().try_for_each(|input| outputs.input(input))?;
        let Some(product) = outcome.product else { continue };
        let (path, form) = destination.file(listing, product.dialect);
        if let Some(other) = all.iter().find(|other| other.path == path) {
            let (first, second) = (shown(other.listing), shown(listing));
            bail!("{first} and {second} would both be written to {}", shown(&path));
        }
        all.push(Built { listing, product, path, form });
    }
    Ok(all)
}

fn previews(path: &Path, all: &[Built]) -> anyhow::Result<Vec<(PathBuf, Vec<u8>)>> {
    let pictures: Vec<_> = all.iter().flat_map(|built| built.product.pictures()).collect();
    ensure!(all.is_empty() || !pictures.is_empty(), "there is no picture for --preview to show");
    let numbered = |number: usize| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}.png"));
        if number == 1 { path.to_owned() } else { path.with_file_name(name) }
    };
    Ok((1..).map(numbered).zip(pictures).collect())
}

/// Scripts read both streams, so the size goes only to a person, or where it is asked for.
fn tell(Built { product, path, .. }: &Built, args: &Args) -> anyhow::Result<()> {
    let (used, free) = (product.bytes_used, product.bytes_free);
    if args.reading.style() == Style::Json {
        let object =
            serde_json::json!({ "tape": path.to_string_lossy(), "used": used, "free": free });
        return terminal::print_json(&object.to_string());
    }
    terminal::print(&format!("{}\n", shown(path)))?;
    product.compiled.iter().for_each(|sizes| terminal::note(&sizes.to_string()));
    if args.size || product.compiled.is_some() || std::io::stderr().is_terminal() {
        terminal::note(&format!("{used} bytes used, {free} bytes free"));
    }
    Ok(())
}

impl<'a> Destination<'a> {
    fn of(args: &'a Args) -> Result<Self, WrongCall> {
        let Some(path) = &args.output else { return Ok(Self::Folder(Path::new(""))) };
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let refuse = |why: &str| Err(WrongCall(format!("{}: {why}", shown(path))));
        match (Form::of(path), args.listings.len()) {
            _ if is_folder => Ok(Self::Folder(path)),
            (Some(form), 1) => Ok(Self::File(path, form)),
            (None, 1) => refuse(&format!("the output's name must end in {EXTENSIONS}")),
            (Some(_), _) => refuse("for several listings, the output is a folder"),
            (None, _) => Ok(Self::Folder(path)),
        }
    }

    fn file(&self, listing: &Path, dialect: Dialect) -> (PathBuf, Form) {
        let (extension, format) = match dialect {
            Dialect::Sinclair => ("tap", TapeFormat::Tap),
            Dialect::Locomotive => ("cdt", TapeFormat::Tzx),
        };
        match *self {
            Self::File(path, form) => (path.into(), form),
            Self::Folder(folder) => {
                let path = folder.join(listing.file_name().unwrap_or_default());
                (path.with_extension(extension), Form::Tape(format))
            }
        }
    }
}
