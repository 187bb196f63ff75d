use crate::input::Input;
use crate::listings::model_parser;
use crate::output::{EXTENSIONS, Form};
use crate::page;
use crate::terminal::{self, WrongCall};
use anyhow::{Context, bail};
use std::io::Write;
use std::path::PathBuf;
use typein_files::{Limit, Outputs, PendingFile};
use typein_media::{
    Block, Disc, FileContent, FileFormat, MachineState, Medium, ModelId, SpectrumScreen, Tape,
    TapeFormat, printable,
};

#[derive(clap::Args)]
pub struct Args {
    /// A tape, a recording, a disc, an AMSDOS or PLUS3DOS file, a screen, a snapshot or a zip of one
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A tape (.tap, .tzx, .cdt, .wav), a disc (.dsk), a snapshot (.sna, .z80, .szx) or a web page that plays it (.html)
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The title of a web page [default: the input's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The machine in a web page [default: the one that an emulator would choose]
    #[arg(long, ignore_case = true, value_parser = model_parser())]
    model: Option<ModelId>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let output = args.output.display().to_string();
    let target = Form::of(&args.output)
        .ok_or_else(|| WrongCall(format!("{output}: its name must end in {EXTENSIONS}")))?;
    if typein_files::same_file(&args.input, &args.output) {
        bail!("{output}: this is the file that is being converted; choose another name");
    }
    let input = Input::open(&args.input)?;
    let converted = convert(&input, target, args)?;
    let mut file = PendingFile::create(&args.output)?;
    match converted {
        Converted::Tape(tape, format) => tape.write(format, &mut file).context(output.clone())?,
        Converted::Bytes(bytes) => {
            file.write_all(&bytes).with_context(|| format!("{output}: cannot write"))?
        }
    }
    // Asked last, so that a conversion that cannot be made at all says why.
    Outputs::default().claim(&args.output, target.kind())?;
    file.commit()?;
    if target == Form::Page {
        terminal::note(page::ROM_NOTE);
    }
    terminal::print(&format!("{}\n", printable(&output)))?;
    report_losses(&input, target)
}

enum Converted {
    /// A WAV is too big to be held in memory.
    Tape(Tape, TapeFormat),
    Bytes(Vec<u8>),
}

fn convert(input: &Input, target: Form, args: &Args) -> anyhow::Result<Converted> {
    let (name, path) = (&input.name, &args.input);
    let snapshot = |state: &MachineState, format| state.to_bytes(format).context(name.clone());
    Ok(match (&input.media.content, target) {
        (_, Form::Page) => Converted::Bytes(to_page(input, args)?),
        (Medium::Tape(tape), Form::Tape(format)) => {
            if format != TapeFormat::Tzx && !tape.blocks.iter().any(Block::is_audible) {
                bail!("{name}: this tape has no signal, only remarks and pauses");
            }
            Converted::Tape(tape.clone(), format)
        }
        (Medium::Tape(tape), Form::Disc) => Converted::Bytes(to_disc(input, tape)?.to_dsk()),
        (Medium::Disc(disc), Form::Disc) => Converted::Bytes(disc.to_dsk()),
        (Medium::Disc(disc), Form::Tape(format)) => {
            input.files_on(disc)?;
            Converted::Tape(disc.to_tape(name), format)
        }
        (Medium::Snapshot(MachineState::Spectrum(state)), Form::Tape(format))
            if input.media.format == FileFormat::Scr =>
        {
            let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
            let name = typein_media::file_stem(stem).unwrap_or("screen".into());
            let blocks = SpectrumScreen::shown_by(state).to_file(name.as_bytes()).to_blocks();
            Converted::Tape(blocks.into_iter().collect(), format)
        }
        (Medium::Snapshot(state), Form::Snapshot(format)) => {
            Converted::Bytes(snapshot(state, format)?)
        }
        (Medium::Rzx(rzx), Form::Snapshot(format)) => {
            Converted::Bytes(snapshot(rzx.start(), format)?)
        }
        (_, Form::Snapshot(_)) => bail!(
            "{name}: a tape or disc becomes a snapshot only by being loaded; use the emulator's `save-state`"
        ),
        (_, Form::Tape(_)) => bail!("{name}: a snapshot cannot be made into a tape"),
        (_, Form::Disc) => bail!("{name}: a snapshot cannot be made into a disc"),
    })
}

/// A recording goes in as the tape that it holds, which is far smaller.
fn to_page(input: &Input, args: &Args) -> anyhow::Result<Vec<u8>> {
    let bytes = match &input.media.content {
        Medium::Tape(tape) if input.media.format.is_recording() || input.media.zip.is_some() => {
            tape.to_bytes(TapeFormat::Tzx)?
        }
        _ => typein_files::read(&args.input, Limit::MEDIA)?,
    };
    let title = args.title.clone().unwrap_or_else(|| page::default_title(&args.input));
    let name = args.input.file_name().unwrap_or_default().to_string_lossy();
    page::of(&title, &name, &bytes, args.model)
}

fn to_disc(input: &Input, tape: &Tape) -> anyhow::Result<Disc> {
    let (disc, names) = Disc::from_tape(tape).context(input.name.clone())?;
    let files = tape.files();
    for (file, name) in files.iter().zip(names) {
        let old = file.content.name().unwrap_or_default();
        if !name.answers_to(&old) {
            terminal::note(&format!("note: {}: \"{old}\" is {name} on the disc", input.name));
        }
    }
    let loads_next = |content: &FileContent| {
        // LOAD, RUN or CHAIN, and then a name that is empty or only asks for no prompts.
        let data: Vec<u8> = content.data().iter().copied().filter(|&byte| byte != b' ').collect();
        let is_it = |part: &[u8]| {
            matches!(
                part,
                [0xA8 | 0xCA | 0x85, b'"', b'"' | 0, _]
                    | [0xA8 | 0xCA | 0x85, b'"', b'!', b'"' | 0]
            )
        };
        content.kind() == "BASIC" && data.windows(4).any(is_it)
    };
    if files.iter().any(|file| loads_next(&file.content)) {
        terminal::note(&format!(
            "note: {}: a program loads the next file without naming it, which works only on tape",
            input.name
        ));
    }
    Ok(disc)
}

/// Fails if the output has less in it than the original once had.
fn report_losses(input: &Input, target: Form) -> anyhow::Result<()> {
    input.report_damage()?;
    // Signal that was kept as pulses may be the rest of a file, for a loader of its own.
    let is_decoded =
        |tape: &Tape| !tape.blocks.iter().any(|block| matches!(block, Block::Csw { .. }));
    let may_lack_blocks = input.media.format.is_recording()
        && input.media.damage.is_none()
        && matches!(&input.media.content, Medium::Tape(tape) if is_decoded(tape));
    match (&input.media.content, target) {
        (Medium::Disc(disc), Form::Tape(_)) => {
            input.require_whole(disc.files().iter().map(|file| file.intact))
        }
        // A disc would hide a wrong checksum, and a recording with a block missing can be made again.
        (Medium::Tape(tape), _) if matches!(target, Form::Disc) || may_lack_blocks => {
            input.require_whole(tape.files().iter().map(|file| file.intact))
        }
        _ => Ok(()),
    }
}
