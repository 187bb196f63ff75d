//! From a file to a new machine that has started it. The running machine is not touched, so it can
//! go on if this fails.

mod clashes;
mod disc;
mod tape;
mod trial;

pub(crate) use disc::programs as disc_programs;
pub(crate) use trial::{bigger_model, wants_more};

use crate::computer::Computer;
use crate::discs::{self, Inserted};
use crate::loadable::Content;
use crate::record::Record;
use crate::{Host, Level, Loadable, Notice, OpenOptions, Setup, settings};
use anyhow::{Result, bail, ensure};
use typein_machine::{Drive, ModelId};
use typein_media::MachineState;

/// The names under which the user's choices for a file are remembered.
pub(crate) const CHOSEN_MODEL: &str = "model";
pub(crate) const CHOSEN_PROGRAM: &str = "run";

pub(crate) struct Launch {
    pub computer: Computer,
    pub disc: Option<Inserted>,
    pub notices: Vec<Notice>,
    /// The command that loads the file has been entered.
    pub is_loading: bool,
    /// The user picked the model, so no other is to be offered.
    pub model_is_chosen: bool,
    /// The disc has no clear program to start.
    pub is_in_doubt: bool,
    /// The tape has BASIC for a bigger model, which it may yet come to.
    pub has_later_keywords: bool,
}

struct Launcher<'a> {
    host: &'a dyn Host,
    setup: &'a Setup,
    options: &'a OpenOptions,
    /// From the options, or else from what the user chose for this file before.
    chosen: Option<ModelId>,
    /// From the settings.
    preferred: Option<ModelId>,
    default: ModelId,
}

pub(crate) fn launch(
    host: &dyn Host,
    setup: &Setup,
    file: Option<&Loadable>,
    options: &OpenOptions,
) -> Result<Launch> {
    let family = file.and_then(Loadable::family).or(options.model.map(ModelId::family));
    let family = family.unwrap_or(setup.settings.family());
    let choices = file.map(|file| Record::load(host, &file.choices_key())).unwrap_or_default();
    let remembered = choices.text(CHOSEN_MODEL).and_then(ModelId::from_name);
    let launcher = Launcher {
        host,
        setup,
        options,
        chosen: options.model.or(remembered.filter(|model| model.family() == family)),
        preferred: ModelId::from_name(setup.settings.for_family(family)?.choice(settings::MODEL)),
        default: ModelId::default_of(family),
    };
    let has_disc = file.is_some_and(Loadable::is_disc);
    ensure!(has_disc || options.run.is_none(), "only a disc has files to choose one to run from");
    let Some(file) = file else { return launcher.at_prompt(launcher.model_for(None), false) };
    if let Some(model) = options.model.filter(|model| model.family() != family) {
        bail!("{}: this is not for the {model}", file.title);
    }
    let moved = options.start_at.as_deref().map(|place| file.starting_at(place)).transpose()?;
    let mut launch = match &moved.as_ref().unwrap_or(file).content {
        Content::Tape(tape) => launcher.tape(file, tape)?,
        Content::Disc(_) => launcher.disc(file, choices.text(CHOSEN_PROGRAM))?,
        Content::Snapshot(state) => launcher.snapshot(file, state)?,
        Content::Recording(recording) => {
            let mut launch = launcher.at_prompt(recording.start().model(), false)?;
            launch.model_is_chosen = true;
            let machine = launch.computer.edit();
            machine.set_cpu_speed(1);
            let model = machine.model_id();
            ensure!(
                machine.play_recording(recording),
                "{}: the {model} cannot play it",
                file.title
            );
            if options.model.is_some_and(|asked| asked != model) {
                launch.note(format!(
                    "{} was recorded on the {model}, so it plays on that",
                    file.title
                ));
            }
            launch
        }
    };
    launch.notices.splice(0..0, file.notices.iter().cloned());
    Ok(launch)
}

impl Launcher<'_> {
    /// A file that asks for a 128K is content with the user's preferred one.
    fn model_for(&self, wanted: Option<ModelId>) -> ModelId {
        let will_do = |own: &ModelId| wanted.is_none_or(|it| it.has_128k() && own.has_128k());
        self.chosen.or(self.preferred.filter(will_do)).or(wanted).unwrap_or(self.default)
    }

    fn at_prompt(&self, model: ModelId, needs_drives: bool) -> Result<Launch> {
        Ok(self.with(Computer::new(self.host, self.setup, model, needs_drives)?))
    }

    fn with(&self, computer: Computer) -> Launch {
        Launch {
            computer,
            disc: None,
            notices: Vec::new(),
            is_loading: false,
            model_is_chosen: self.chosen.or(self.preferred).is_some(),
            is_in_doubt: false,
            has_later_keywords: false,
        }
    }

    fn disc(&self, file: &Loadable, remembered: Option<&str>) -> Result<Launch> {
        let mut launch = self.at_prompt(self.model_for(file.model), true)?;
        let (inserted, note) = discs::open(self.host, file)?;
        let start = disc::start(&inserted.disc, file, self.options.run.as_deref(), remembered)?;
        launch.notices.extend(note);
        launch.computer.drives_mut()?.insert(Drive::A, inserted.disc.clone());
        launch.disc = Some(inserted);
        if self.may_autoload(&mut launch, "the disc is in the drive") {
            launch.is_loading = launch.computer.edit().enter_command(start.command.as_bytes());
            launch.is_in_doubt = start.doubt.is_some();
            start.doubt.into_iter().for_each(|doubt| launch.note(doubt));
        }
        Ok(launch)
    }

    /// A snapshot runs on its own model, unless the user asks for one that can hold it too.
    fn snapshot(&self, file: &Loadable, state: &MachineState) -> Result<Launch> {
        let (title, own) = (&file.title, state.model());
        let asked = self.options.model.filter(|&model| model != own);
        if let Some(Ok(computer)) =
            asked.map(|it| Computer::holding(self.host, self.setup, it, state))
        {
            return Ok(self.with(computer));
        }
        let mut launch = self.with(Computer::holding(self.host, self.setup, own, state)?);
        if let Some(asked) = asked {
            let fits = asked.has_128k() || !own.has_128k();
            ensure!(
                fits,
                "{title}: this is a snapshot of the {own}, which the {asked} cannot hold"
            );
            launch.note(format!("{title} is a snapshot of the {own}, so it runs on that"));
        }
        launch.model_is_chosen = true;
        Ok(launch)
    }

    fn may_autoload(&self, launch: &mut Launch, instead: &str) -> bool {
        if !self.options.no_autoload && !launch.computer.rom_is_known {
            launch.note(format!("this ROM is not one that can be told to load: {instead}"));
        }
        !self.options.no_autoload && launch.computer.rom_is_known
    }
}

impl Launch {
    fn note(&mut self, text: String) {
        self.notices.push(Notice::new(Level::Note, text));
    }
}
