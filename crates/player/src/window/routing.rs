//! Gives each input to the menu, a command, the keyboard's picture or the machine.

use super::Window;
use super::command::Command;
use super::input::{Button, Input, Move, Press, Source};
use typein_machine::KeyCap;
use typein_session::Session;
use typein_session::input::Key;
use typein_session::settings;

impl Window {
    pub(super) fn route(&mut self, input: Input, session: &mut Session) {
        self.last_input_at = std::time::Instant::now();
        if self.edit_entry(input, session) {
            return self.view.invalidate();
        }
        let in_menu = self.menu.page().is_some();
        let command = Command::of(input).filter(|_| !in_menu || input.as_move().is_none());
        let command = command.or_else(|| self.offer_taken_by(input).filter(|_| !in_menu));
        match (input, command) {
            (Input::Exposed, _) => self.view.invalidate(),
            (Input::Release(source), _) => {
                // What is tapped during a pause must not all arrive at its end.
                if self.is_stopped() {
                    self.controls.withdraw(source);
                }
                self.seek.take_if(|(own, _)| *own == source);
                self.controls.release(source);
            }
            (Input::FocusLost, _) => {
                self.seek = None;
                self.controls.release_all();
            }
            (_, Some(command)) => self.run_command(command, input.source(), session),
            _ if in_menu => self.send_to_menu(input, session),
            _ if self.is_usual_paste(input, session) => {
                self.run_command(Command::Paste, None, session)
            }
            _ => self.send_to_machine(input, session),
        }
    }

    /// An offer in the heading can also be clicked, and a pad's A undoes a BREAK.
    fn offer_taken_by(&self, input: Input) -> Option<Command> {
        let is_click = matches!(input, Input::Click(point) if self.view.is_on_heading(point));
        if self.undo_break.offer().is_some() {
            let is_fire = input == Input::Pad(Button::South) && self.keyboard.is_none();
            return (is_click || is_fire).then_some(Command::Pause);
        }
        (is_click && self.banner.offers_resume()).then_some(Command::Resume(0))
    }

    /// True if the menu is asking for text, and this has changed it.
    fn edit_entry(&mut self, input: Input, session: &mut Session) -> bool {
        let (Some(entry), Input::Press(press)) = (self.menu.entry(), input) else { return false };
        let is_paste = Command::of(input) == Some(Command::Paste)
            || (press.control && press.character == Some('v'));
        match press {
            _ if is_paste => match self.clipboard.text() {
                Ok(text) => entry.insert(text.trim()),
                Err(error) => session.report(&error),
            },
            Press { key: Key::Backspace | Key::Left, .. } => entry.delete(),
            Press { character: Some(character), control: false, .. } => {
                entry.insert(&character.to_string())
            }
            _ => return false,
        }
        self.menu.refresh(session);
        true
    }

    /// Ctrl+V is free on a machine with no CTRL key of its own.
    fn is_usual_paste(&self, input: Input, session: &Session) -> bool {
        matches!(
            input,
            Input::Press(Press { character: Some('v'), control: true, is_repeat: false, .. })
        ) && session.settings().choice(settings::KEYBOARD) == "character"
            && !self.model.keyboard.caps.iter().any(|cap| cap.name == "control")
    }

    fn send_to_menu(&mut self, input: Input, session: &mut Session) {
        let mut command = match input {
            Input::Press(Press { character: Some(character), is_repeat: false, .. }) => {
                self.menu.choose_key(character, session)
            }
            _ => None,
        };
        let hit_test = |point| self.view.menu_layout().hit_test(self.menu.page()?, point);
        let selected = self.menu.page().map(|page| page.selected);
        match (input, input.as_move()) {
            _ if command.is_some() => {}
            (_, Some(step)) => command = self.menu.step(step, session),
            (Input::Click(point), _) => {
                command = hit_test(point).and_then(|hit| self.menu.click(hit, session))
            }
            (Input::Press(Press { character: Some(letter), .. }), _) => {
                self.menu.type_ahead(letter)
            }
            (Input::Wheel(notches), _) => self.menu.scroll(notches),
            (Input::PointerMoved(point), _) => {
                hit_test(point).into_iter().for_each(|hit| self.menu.hover(hit));
                if selected == self.menu.page().map(|page| page.selected) {
                    return;
                }
            }
            _ => return,
        }
        self.view.invalidate();
        if let Some(command) = command {
            self.run_command(command, None, session);
        }
    }

    fn send_to_machine(&mut self, input: Input, session: &mut Session) {
        match (input, &mut self.keyboard, input.as_move()) {
            (Input::Press(press), ..) => {
                if !press.key.is_modifier() && !press.is_repeat {
                    self.banner.drop_resume_offer();
                    self.undo_break.note_key(press.key, session);
                }
                self.controls.press(press, session)
            }
            (Input::Click(point), Some(_), _) => {
                self.press_cap(self.view.keyboard_layout().cap_at(point), Source::Mouse)
            }
            (Input::Pad(Button::East), Some(_), _) => {
                self.run_command(Command::Keyboard, None, session)
            }
            (Input::Pad(button), Some(keyboard), Some(Move::Choose)) => {
                let cap = keyboard.cap_under_cursor();
                self.press_cap(Some(cap), Source::Pad(button));
            }
            (Input::Pad(_), Some(keyboard), Some(step)) => keyboard.move_cursor(step),
            (Input::Pad(button), ..) => self.controls.press_button(button),
            _ => {}
        }
    }

    fn press_cap(&mut self, cap: Option<&KeyCap>, source: Source) {
        if let Some(chord) = cap.and_then(|cap| self.keyboard.as_mut()?.press(cap)) {
            // Whoever clicks the machine's own keys is not playing on.
            self.undo_break.forget();
            self.controls.press_chord(source, chord);
        }
    }
}
