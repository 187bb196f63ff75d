//! Gives each input to the menu, a command, the keyboard's picture or the machine.

use super::Window;
use super::command::Command;
use super::input::{Button, Input, Move, Press, Source};
use typein_machine::KeyCap;
use typein_session::Session;
use typein_session::settings;

impl Window {
    pub(super) fn route(&mut self, input: Input, session: &mut Session) {
        self.touched_at = std::time::Instant::now();
        let in_menu = self.menu.page().is_some();
        let command = Command::of(input).filter(|_| !in_menu || input.as_move().is_none());
        match (input, command) {
            (Input::Exposed, _) => self.view.invalidate(),
            (Input::Release(source), _) => {
                // What is tapped during a pause must not all arrive at its end.
                if self.stands_still() {
                    self.controls.withdraw(source);
                }
                self.winding.take_if(|(own, _)| *own == source);
                self.controls.release(source);
            }
            (Input::FocusLost, _) => {
                self.winding = None;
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

    /// Ctrl+V is free on a machine with no CTRL key of its own.
    fn is_usual_paste(&self, input: Input, session: &Session) -> bool {
        matches!(
            input,
            Input::Press(Press { character: Some('v'), control: true, is_repeat: false, .. })
        ) && session.settings().choice(settings::KEYBOARD) == "character"
            && !self.model.keyboard.caps.iter().any(|cap| cap.name == "control")
    }

    fn send_to_menu(&mut self, input: Input, session: &mut Session) {
        let spot_at = |point| self.view.menu_layout().spot_at(self.menu.page()?, point);
        let selected = self.menu.page().map(|page| page.selected);
        let mut command = None;
        match (input, input.as_move()) {
            (_, Some(step)) => command = self.menu.step(step, session),
            (Input::Click(point), _) => {
                command = spot_at(point).and_then(|spot| self.menu.click(spot, session))
            }
            (Input::Press(Press { character: Some(letter), .. }), _) => self.menu.spell(letter),
            (Input::Wheel(notches), _) => self.menu.scroll(notches),
            (Input::PointerMoved(point), _) => {
                spot_at(point).into_iter().for_each(|spot| self.menu.hover(spot));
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
            (Input::Press(press), ..) => self.controls.press(press, session),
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
            self.controls.press_chord(source, chord);
        }
    }
}
