//! Carries out commands.

use super::command::Command;
use super::input::Source;
use super::key_picture::KeyPicture;
use super::menu::{PageId, age, setting_label};
use super::view::{self, Size};
use super::{Seek, Window, capture, recent, window_size};
use anyhow::{Context, Result, ensure};
use std::time::Duration;
use typein_session::settings::{self, Kind, Value};
use typein_session::{Loadable, OpenOptions, Session};

/// A level that starts at nothing, such as the volume, is turned in this many steps.
const MAX_STEPS: u32 = 10;
/// A factor, such as the CPU's speed, goes up in ones to this, and then doubles.
const MAX_COUNTED: u32 = 8;

impl Window {
    /// `source` is what was pressed to ask for it.
    pub(super) fn run_command(
        &mut self,
        command: Command,
        source: Option<Source>,
        session: &mut Session,
    ) {
        self.take_notices(session);
        if command.changes_machine() {
            self.undo_break.forget();
        }
        match self.execute(command.clone(), source, session) {
            Ok(()) if command.leaves_menu_open() => self.menu.refresh(session),
            Ok(()) => self.finish_command(&command, session),
            Err(error) => session.report(&error),
        }
        self.picture_is_dirty = true;
        self.view.invalidate();
    }

    fn finish_command(&mut self, command: &Command, session: &mut Session) {
        self.menu.close();
        if !command.replaces_machine() {
            return;
        }
        self.banner.clear();
        if matches!(command, Command::Load(_)) {
            return self.controls.drop_waiting();
        }
        self.controls.reset();
        self.is_paused = false;
        if matches!(
            command,
            Command::Open(_) | Command::Play(_) | Command::PlayCompiled(_) | Command::SwitchOn(_)
        ) {
            self.offer_resume(session);
        }
        self.ask_about_disc(session);
    }

    /// Lists its programs if it is not clear which to start, unless it has been played before.
    pub(super) fn ask_about_disc(&mut self, session: &mut Session) {
        if session.take_disc_doubt() && !self.banner.offers_resume() {
            self.open_menu(PageId::DiscPrograms, session);
        }
    }

    /// The game starts all the same, and any key goes to it.
    pub(super) fn offer_resume(&mut self, session: &Session) {
        let last = session.resume_states().into_iter().next().flatten();
        if let Some(state) = last.filter(|state| state.played != Some(Duration::ZERO)) {
            self.banner.offer_resume(&age(&state));
        }
    }

    fn execute(
        &mut self,
        command: Command,
        source: Option<Source>,
        session: &mut Session,
    ) -> Result<()> {
        match command {
            Command::Menu if self.menu.page().is_some() => self.menu.close(),
            Command::Menu => self.open_menu(PageId::Main, session),
            Command::Keyboard => self.toggle_keyboard()?,
            Command::Save(slot) => session.save_slot(slot)?,
            Command::Load(slot) => session.load_slot(slot)?,
            Command::Resume(index) => {
                ensure!(!session.resume_states().is_empty(), "there is no earlier run to resume");
                session.resume_from(index)?;
            }
            Command::SaveSnapshot(path) => {
                session.save_state(&path)?;
                session.note(format!("saved {}", typein_files::shown(&path)));
                recent::add_file(&path);
            }
            Command::Pause if !self.is_paused && self.undo_break.undo(session) => {
                self.controls.release_all();
                self.controls.drop_waiting();
            }
            Command::Pause => self.is_paused = !self.is_paused,
            Command::Rewind => {
                ensure!(
                    session.settings().is_on(settings::REWIND),
                    "rewind is switched off in the settings"
                );
                self.controls.drop_waiting();
                self.seek = source.map(|source| (source, Seek::Rewind));
            }
            Command::FastForward => self.seek = source.map(|source| (source, Seek::FastForward)),
            Command::SwapArrows => self.controls.swap_arrows(session),
            Command::MapJoystick(keys) => session.set_joystick_keys(keys)?,
            Command::Adjust { name, up } => self.adjust(name, up, session)?,
            Command::Screenshot => capture::screenshot(session)?,
            Command::Record => match self.recording.take() {
                Some(recording) => session.note(recording.finish()?),
                None => self.recording = Some(capture::Recording::start(session)?),
            },
            Command::Copy => self.clipboard.copy_screen(session)?,
            Command::Paste => self.clipboard.paste(session)?,
            Command::Open(path) => session.open(&path).map(|()| recent::add_file(&path))?,
            Command::Play(name) => session.open_bundled(name)?,
            Command::PlayCompiled(name) => {
                session.start(Loadable::compiled_game(name)?, OpenOptions::default())?
            }
            Command::Restart => session.restart()?,
            Command::SwitchOn(model) => session.switch_on(model)?,
            Command::UseModel(model) => session.switch_model(model)?,
            Command::RunFromDisc(name) => session.run_from_disc(&name)?,
            Command::InsertDisc(path, drive) => {
                session.insert_disc(&path, drive)?;
                recent::set_folder_of(&path);
            }
            Command::Eject(drive) => {
                session.eject_disc(drive)?;
            }
            Command::SaveDisc(path, drive) => {
                session.save_disc(&path, drive).map(|()| recent::add_file(&path))?
            }
            Command::Insert(path) => {
                session.insert_tape(&path)?;
                recent::set_folder_of(&path);
            }
            Command::PlayOrStopTape => play_or_stop_tape(session)?,
            Command::WindTo(block) => {
                session.loaded_deck()?.wind_to(block);
                session.confirm(format!("Wound to block {}", block + 1));
            }
            Command::Cheat(trainer) | Command::Poke(trainer) => {
                session.check_trainer(&trainer)?;
                session.cheat(&trainer);
                session.confirm(format!("Poked: {}", trainer.name));
            }
            Command::TakeOffer => {
                let model = session.offered_model().context("no other model is on offer")?;
                session.switch_model(model)?;
            }
            Command::Reset => {
                session.reset();
                session.confirm("Reset");
            }
            Command::Quit => session.quit(),
        }
        Ok(())
    }

    pub(super) fn open_menu(&mut self, id: PageId, session: &Session) {
        self.controls.release_all();
        self.seek = None;
        self.banner.drop_hint();
        self.menu.open(id, session);
    }

    /// The window grows to make room for it.
    fn toggle_keyboard(&mut self) -> Result<()> {
        let size = self.host.size();
        if let Some(shown) = self.keyboard.take() {
            return shown.size_before.map_or(Ok(()), |size| self.host.resize(size));
        }
        let size_before = (!self.host.is_fullscreen()).then_some(size);
        self.keyboard = Some(KeyPicture::new(&self.model.model.keyboard, size_before));
        self.host.resize(Size { height: size.height + view::keyboard_height(size), ..size })
    }

    fn adjust(&mut self, name: &'static str, up: bool, session: &mut Session) -> Result<()> {
        let found = session.settings().iter().find(|(setting, _)| setting.name == name);
        let value = found
            .map(|(setting, value)| stepped(&setting.kind, value, up))
            .context("no such setting")?;
        if self.menu.page().is_none() {
            session.confirm(format!("{}: {value}", setting_label(name)));
        }
        session.change_setting(name, value)?;
        match name {
            settings::FULLSCREEN => self.host.set_fullscreen(session.settings().is_on(name))?,
            settings::SCALE => {
                self.keyboard = None;
                self.host.resize(window_size(self.model, session.settings()))?;
            }
            settings::ARROWS | settings::KEYBOARD => self.controls.reset(),
            _ => {}
        }
        Ok(())
    }
}

fn play_or_stop_tape(session: &mut Session) -> Result<()> {
    let deck = session.loaded_deck()?;
    ensure!(!deck.at_end(), "the tape is at its end: rewind it first");
    let was_playing = deck.is_playing();
    if was_playing {
        deck.stop()
    } else {
        deck.play()
    }
    session.confirm(if was_playing { "Tape stopped" } else { "Tape playing" });
    Ok(())
}

/// The next value up or down. Choices go round; numbers stop at their ends.
fn stepped(kind: &Kind, value: Value, up: bool) -> Value {
    match (kind, value) {
        (Kind::Number(range), Value::Number(number)) => {
            let step = match *range.start() {
                0 => range.end().div_ceil(MAX_STEPS),
                _ if number + u32::from(up) <= MAX_COUNTED => 1,
                _ => number / if up { 1 } else { 2 },
            };
            let number = if up { number + step } else { number.saturating_sub(step) };
            Value::Number(number.clamp(*range.start(), *range.end()))
        }
        (Kind::Choice(choices), Value::Choice(choice)) => {
            let index = choices.iter().position(|&own| own == choice).unwrap_or(0);
            Value::Choice(choices[(index + if up { 1 } else { choices.len() - 1 }) % choices.len()])
        }
        _ => Value::Switch(value != Value::Switch(true)),
    }
}
