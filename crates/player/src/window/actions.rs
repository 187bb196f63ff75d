//! Carries out commands.

use super::command::Command;
use super::input::Source;
use super::key_picture::KeyPicture;
use super::menu::setting_label;
use super::view::{self, Size};
use super::{Winding, Window, capture, window_size};
use anyhow::{Context, Result, ensure};
use typein_session::Session;
use typein_session::settings::{self, Kind, Value};

/// A level that starts at nothing, such as the volume, is turned in this many steps.
const MAX_STEPS: u32 = 10;

impl Window {
    /// `source` is what was pressed to ask for it.
    pub(super) fn run_command(
        &mut self,
        command: Command,
        source: Option<Source>,
        session: &mut Session,
    ) {
        let leaves_menu_open = command.leaves_menu_open();
        match self.carry_out(command, source, session) {
            Ok(()) if leaves_menu_open => self.menu.refresh(session),
            Ok(()) => self.menu.close(),
            Err(error) => session.report(&error),
        }
        self.picture_may_differ = true;
        self.view.invalidate();
    }

    fn carry_out(
        &mut self,
        command: Command,
        source: Option<Source>,
        session: &mut Session,
    ) -> Result<()> {
        match command {
            Command::Menu => self.toggle_menu(session),
            Command::Keyboard => self.toggle_keyboard()?,
            Command::Save(slot) => session.save_slot(slot)?,
            Command::Load(slot) => {
                session.load_slot(slot).map(|()| self.controls.drop_waiting())?
            }
            Command::Pause => self.is_paused = !self.is_paused,
            Command::Rewind => {
                ensure!(
                    session.settings().is_on(settings::REWIND),
                    "rewind is switched off in the settings"
                );
                self.controls.drop_waiting();
                self.winding = source.map(|source| (source, Winding::Back));
            }
            Command::FastForward => self.winding = source.map(|source| (source, Winding::Forward)),
            Command::SwapArrows => self.controls.swap_arrows(session),
            Command::Adjust { name, up } => self.adjust(name, up, session)?,
            Command::Screenshot => capture::screenshot(session)?,
            Command::Record => match self.recording.take() {
                Some(recording) => session.note(recording.finish()?),
                None => self.recording = Some(capture::Recording::start(session)?),
            },
            Command::Copy => self.clipboard.copy_screen(session)?,
            Command::Paste => self.clipboard.paste(session)?,
            Command::Open(path) => {
                session.open(&path)?;
                self.reset_input();
            }
            Command::Play(tape) => {
                session.open_bundled(tape)?;
                self.reset_input();
            }
            Command::Insert(path) => session.insert_tape(&path)?,
            Command::PlayOrStopTape => play_or_stop_tape(session)?,
            Command::WindTo(block) => {
                session.loaded_deck()?.wind_to(block);
                session.confirm(format!("Wound to block {}", block + 1));
            }
            Command::Cheat(trainer) => {
                session.cheat(&trainer);
                session.confirm(format!("Poked: {}", trainer.name));
            }
            Command::TakeOffer => {
                session
                    .switch_model(session.offered_model().context("no other model is on offer")?)?;
                self.reset_input();
            }
            Command::Reset => {
                session.reset();
                session.confirm("Reset");
                self.reset_input();
            }
            Command::Quit => session.quit(),
        }
        Ok(())
    }

    fn reset_input(&mut self) {
        self.controls.reset();
        self.is_paused = false;
    }

    fn toggle_menu(&mut self, session: &Session) {
        if self.menu.page().is_some() {
            return self.menu.close();
        }
        self.controls.release_all();
        self.winding = None;
        self.banner.drop_hint();
        self.menu.open(session);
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
            .map(|(setting, value)| turned(&setting.kind, value, up))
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
fn turned(kind: &Kind, value: Value, up: bool) -> Value {
    match (kind, value) {
        (Kind::Number(range), Value::Number(number)) => {
            let step = if *range.start() == 0 { range.end().div_ceil(MAX_STEPS) } else { 1 };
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
