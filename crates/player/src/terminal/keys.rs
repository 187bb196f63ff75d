//! A terminal tells of presses but not of releases, so each press is a tap.

use anyhow::Result;
use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use typein_machine::{Joystick, Keys};
use typein_session::Session;
use typein_session::input::{BREAK_FRAMES, Held};

/// For how many of the frames in which the program reads it a tap holds the joystick.
const STICK_FRAMES: u32 = 4;

#[derive(Debug, Default)]
pub(super) struct Taps {
    held: Held,
    stick_frames_left: u32,
    break_frames_left: u32,
}

impl Taps {
    pub fn press(&mut self, key: KeyEvent, session: &mut Session) -> Result<()> {
        let keyboard = session.keyboard();
        let named = |name: &str| keyboard.named(name).unwrap_or(Keys::NONE);
        // Windows reports AltGr as CTRL and ALT together.
        let control =
            key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
        match key.code {
            _ if key.kind == KeyEventKind::Release => {}
            KeyCode::F(10) => session.quit(),
            KeyCode::Char('c') if control => session.quit(),
            KeyCode::F(5) if key.modifiers.contains(KeyModifiers::SHIFT) => {
                session.offered_model().map_or(Ok(()), |model| session.switch_model(model))?;
            }
            KeyCode::F(2) => session.save_slot(1)?,
            KeyCode::F(3) => session.load_slot(1)?,
            KeyCode::Esc => {
                session.typist_mut().cancel();
                (self.held.keys, self.break_frames_left) = (named("break"), BREAK_FRAMES);
            }
            code if session.arrows_are_joystick() && stick(code) != Joystick::default() => {
                (self.held.joystick, self.stick_frames_left) = (stick(code), STICK_FRAMES);
            }
            KeyCode::Char(letter) if control => {
                session.typist_mut().tap(named("control") | named(&letter.to_string()));
            }
            KeyCode::Char(character) => session.typist_mut().type_text(&character.to_string()),
            code => {
                let shift = code == KeyCode::BackTab || key.modifiers.contains(KeyModifiers::SHIFT);
                let shift = if shift { named("shift") } else { Keys::NONE };
                if let Some(keys) = name(code).and_then(|name| keyboard.named(name)) {
                    session.typist_mut().tap(keys | shift);
                }
            }
        }
        session.hold(self.held);
        Ok(())
    }

    pub fn end_frame(&mut self, session: &mut Session) {
        let frame = session.last_frame();
        if frame.read_joystick || frame.looked_for_key {
            self.stick_frames_left = self.stick_frames_left.saturating_sub(1);
        }
        self.break_frames_left = self.break_frames_left.saturating_sub(1);
        if self.stick_frames_left == 0 {
            self.held.joystick = Joystick::default();
        }
        if self.break_frames_left == 0 {
            self.held.keys = Keys::NONE;
        }
        session.hold(self.held);
    }
}

fn stick(code: KeyCode) -> Joystick {
    Joystick {
        up: code == KeyCode::Up,
        down: code == KeyCode::Down,
        left: code == KeyCode::Left,
        right: code == KeyCode::Right,
        fire: code == KeyCode::Tab,
        second_fire: false,
    }
}

fn name(code: KeyCode) -> Option<&'static str> {
    Some(match code {
        KeyCode::Enter => "enter",
        KeyCode::Backspace => "backspace",
        KeyCode::Delete => "delete",
        KeyCode::Tab | KeyCode::BackTab => "tab",
        KeyCode::Up => "up",
        KeyCode::Down => "down",
        KeyCode::Left => "left",
        KeyCode::Right => "right",
        _ => return None,
    })
}
