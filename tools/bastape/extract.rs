use crate::input::Input;
use crate::terminal;
use anyhow::bail;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use typein_media::{
    CpcFile, CpcFileKind, CpcScreen, Disc, FileContent, FileFormat, MachineState, Medium,
    SpectrumFile, SpectrumFileKind, SpectrumScreen, Tape, file_stem, printable,
};

/// The last 48 bytes of a CPC's screen are never shown, and are often left out.
const CPC_SCREEN_SIZES: std::ops::RangeInclusive<usize> = CpcScreen::SIZE - 49..=CpcScreen::SIZE;

#[derive(clap::Args)]
pub struct Args {
    /// A tape, a recording, a disc, a snapshot or a zip of one
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// The folder to write to; nothing in it is overwritten
    #[arg(short = 'd', long, value_name = "DIR", default_value = ".")]
    dir: PathBuf,
    /// Give CPC files the header that they have on a disc
    #[arg(long)]
    amsdos: bool,
    /// The mode in which to show a CPC's screens [default: as noted at &D7D0 in them, else 1]
    #[arg(long, value_parser = clap::value_parser!(u8).range(0..=2))]
    mode: Option<u8>,
    /// The colours of its pens, such as 0,26,6,18 [default: as noted from &D7D1, else as at power-on]
    #[arg(long, value_delimiter = ',', value_parser = clap::value_parser!(u8).range(0..=26))]
    inks: Vec<u8>,
}

/// The forms in which one file is written: an extension and the bytes.
type Forms = Vec<(String, Vec<u8>)>;

pub fn run(args: &Args) -> anyhow::Result<()> {
    let input = Input::open(&args.path)?;
    let mut folder = Folder { path: &args.dir, last_numbers: HashMap::new() };
    match &input.media.content {
        Medium::Tape(tape) => extract_tape(&input, tape, args, &mut folder),
        Medium::Disc(disc) => extract_disc(&input, disc, args, &mut folder),
        Medium::Snapshot(state) => {
            let stem = file_stem(args.path.file_stem().unwrap_or_default().as_encoded_bytes());
            folder.write(
                &stem.unwrap_or("snapshot".into()),
                &snapshot_forms(state, input.media.format),
            )
        }
        _ => Err(input.unsuitable("has no files in it; `bastape convert` gives its snapshot")),
    }
}

fn extract_tape(
    input: &Input,
    tape: &Tape,
    args: &Args,
    folder: &mut Folder,
) -> anyhow::Result<()> {
    let files = tape.files();
    for file in &files {
        let (stem, forms) = match &file.content {
            FileContent::Spectrum(file) => (file_stem(&file.name), spectrum_forms(file)),
            FileContent::Cpc(file) => {
                let is_text = file.kind == CpcFileKind::Ascii;
                with_own_extension(&file.name, cpc_forms(file, args), is_text)
            }
            FileContent::Headerless(data) => (None, code_forms(data)),
        };
        let stem = stem.unwrap_or_else(|| format!("block-{}", file.block + 1));
        folder.write(&stem, &forms)?;
        warn_unless(file.intact, input, &stem);
    }
    input.report_damage()?;
    if files.is_empty() {
        bail!("{}: there are no files on this tape", input.name);
    }
    input.require_whole(files.iter().map(|file| file.intact))
}

fn extract_disc(
    input: &Input,
    disc: &Disc,
    args: &Args,
    folder: &mut Folder,
) -> anyhow::Result<()> {
    let files = input.files_on(disc)?;
    for (number, file) in (1..).zip(&files) {
        let mut forms = cpc_forms(&file.content, args);
        if file.content.kind == CpcFileKind::Ascii && !file.is_text() {
            forms[0].0 = "bin".into();
        }
        // Without its header, a tokenized program would pass for a listing.
        let is_tokenized = file.content.kind == CpcFileKind::Basic && !args.amsdos;
        let (stem, forms) = match file.name.extension() {
            b"BAS" if is_tokenized => (file_stem(file.name.stem()), forms),
            _ => with_own_extension(&file.content.name, forms, !is_tokenized),
        };
        let stem = stem.unwrap_or_else(|| format!("file-{number}"));
        folder.write(&stem, &forms)?;
        warn_unless(file.intact, input, &stem);
    }
    input.require_whole(files.iter().map(|file| file.intact))
}

fn warn_unless(intact: bool, input: &Input, stem: &str) {
    if !intact {
        terminal::note(&format!("warning: {}: {stem} is damaged or incomplete", input.name));
    }
}

/// A file's stem and forms. If `keeps_it` and its name has an extension, its own bytes get that one.
fn with_own_extension(name: &[u8], mut forms: Forms, keeps_it: bool) -> (Option<String>, Forms) {
    let whole = file_stem(name);
    let is_extension = |text: &str| {
        let is_taken = forms[1..].iter().any(|(other, _)| other.eq_ignore_ascii_case(text));
        text.len() <= 3 && text.chars().all(char::is_alphanumeric) && !is_taken
    };
    match whole.as_deref().and_then(|whole| whole.rsplit_once('.')) {
        Some((stem, extension)) if keeps_it && is_extension(extension) => {
            forms[0].0 = extension.into();
            (Some(stem.into()), forms)
        }
        _ => (whole, forms),
    }
}

fn spectrum_forms(file: &SpectrumFile) -> Forms {
    match file.kind {
        SpectrumFileKind::Program { .. } => vec![("prg".into(), file.data.clone())],
        SpectrumFileKind::Code { .. } => code_forms(&file.data),
        _ => vec![("dat".into(), file.data.clone())],
    }
}

/// A screen is known by its size, as it is often saved from some other address.
fn code_forms(data: &[u8]) -> Forms {
    match SpectrumScreen::from_bytes(data) {
        Some(screen) => vec![("scr".into(), data.to_vec()), ("png".into(), screen.to_png())],
        None => vec![("bin".into(), data.to_vec())],
    }
}

fn cpc_forms(file: &CpcFile, args: &Args) -> Forms {
    let bytes = if args.amsdos { file.to_amsdos() } else { file.data.clone() };
    let fills_screen =
        file.address == CpcScreen::ADDRESS && CPC_SCREEN_SIZES.contains(&file.data.len());
    match file.kind {
        CpcFileKind::Basic => vec![("prg".into(), bytes)],
        CpcFileKind::Ascii => vec![("txt".into(), bytes)],
        CpcFileKind::Binary if !fills_screen => vec![("bin".into(), bytes)],
        CpcFileKind::Binary | CpcFileKind::Screen => {
            let mut screen = CpcScreen::from_bytes(&file.data);
            screen.mode = args.mode.unwrap_or(screen.mode);
            if !args.inks.is_empty() {
                screen.inks.clone_from(&args.inks);
            }
            vec![("scr".into(), bytes), ("png".into(), screen.to_png())]
        }
    }
}

/// A 48K's RAM is in the order of its addresses, and a 128K's in the order of its banks.
fn snapshot_forms(state: &MachineState, format: FileFormat) -> Forms {
    match state {
        MachineState::Spectrum(state) => {
            let ram = state.fitted_banks().iter().flat_map(|&bank| &state.banks[bank]).copied();
            let ram = (format != FileFormat::Scr).then(|| ("bin".into(), ram.collect()));
            ram.into_iter()
                .chain([("png".into(), SpectrumScreen::shown_by(state).to_png())])
                .collect()
        }
        MachineState::Cpc(state) => {
            let extra = state.extra_ram.as_ref().map_or(&[][..], |extra| &extra[..]);
            vec![("bin".into(), [&state.ram[..], extra].concat())]
        }
    }
}

struct Folder<'a> {
    path: &'a Path,
    /// Of each name so far, lest a tape full of one name try them all again each time.
    last_numbers: HashMap<String, usize>,
}

impl Folder<'_> {
    /// Under the first of `stem`, `stem-2` and so on that is free for every form.
    fn write(&mut self, stem: &str, forms: &Forms) -> anyhow::Result<()> {
        typein_files::create_folder(self.path)?;
        let number = self.last_numbers.entry(format!("{stem}.{}", forms[0].0)).or_default();
        let paths = loop {
            *number += 1;
            let suffix = if *number == 1 { String::new() } else { format!("-{number}") };
            let path = |extension| self.path.join(format!("{stem}{suffix}.{extension}"));
            let paths: Vec<PathBuf> = forms.iter().map(|(extension, _)| path(extension)).collect();
            if paths.iter().all(|path| path.symlink_metadata().is_err()) {
                break paths;
            }
        };
        for (path, (_, bytes)) in paths.iter().zip(forms) {
            typein_files::write(path, bytes)?;
            terminal::print(&format!("{}\n", printable(&path.display().to_string())))?;
        }
        Ok(())
    }
}
