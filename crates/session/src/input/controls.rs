//! Works the machine's keys and joystick from the user's.

use super::key_queue::{KeyQueue, Polling, PressKind};
use super::{Button, Held, Key, Press, Source, mapping};
use crate::{Session, settings};
use typein_machine::{Family, Joystick, Keyboard, Keys};

/// The joystick's switches, held as if they were keys.
const UP: Keys = Keys::single(0);
const DOWN: Keys = Keys::single(1);
const LEFT: Keys = Keys::single(2);
const RIGHT: Keys = Keys::single(3);
const FIRE: Keys = Keys::single(4);
const SECOND_FIRE: Keys = Keys::single(5);
const SWITCH: PressKind = PressKind::Direct { shifts: Keys::NONE };

const JOYSTICK_HINT: &str = "Joystick: the arrows, and Space or Alt to fire";

/// For hosts that report both presses and releases. It follows the session to another machine.
pub struct Controls {
    keyboard: &'static Keyboard,
    family: Family,
    keys: KeyQueue,
    stick: KeyQueue,
    /// The shifts that are held, and those that were pressed since the last frame.
    shifts: Vec<(Source, Keys)>,
    fresh_shifts: Keys,
    /// Whether the arrows are the joystick, if the user has said so for this program.
    arrows: Option<bool>,
    has_hinted: bool,
}

impl Controls {
    pub fn new(keyboard: &'static Keyboard, family: Family) -> Self {
        Self {
            keyboard,
            family,
            keys: KeyQueue::new(keyboard, family),
            stick: KeyQueue::new(keyboard, family),
            shifts: Vec::new(),
            fresh_shifts: Keys::NONE,
            arrows: None,
            has_hinted: false,
        }
    }

    pub fn press(&mut self, press: Press, session: &mut Session) {
        self.follow_machine(session);
        let Press { source, key, is_repeat, .. } = press;
        if is_repeat {
            return;
        }
        if let Some(shift) = mapping::shift(self.keyboard, key) {
            self.shifts.push((source, shift));
            self.fresh_shifts |= shift;
            return;
        }
        let is_joystick = match key {
            Key::LeftAlt => true,
            // A game that is played with keys has its own use for Space.
            Key::Space if session.joystick_keys().is_some() => false,
            _ => self.arrows_are_joystick(session),
        };
        if let Some(switch) = switch_of(key).filter(|_| is_joystick) {
            self.stick.press(Some(source), switch, SWITCH);
            // A program that reads both would take it for two presses. Any other may want Space.
            if key != Key::Space || session.reads_joystick() {
                return;
            }
        }
        if key == Key::Escape {
            session.typist_mut().cancel();
            return self.keys.interrupt(source);
        }
        let by_position = session.settings().choice(settings::KEYBOARD) == "position";
        if let Some(keys) = mapping::by_position(self.keyboard, key).filter(|_| by_position) {
            let shifts = self.held_shifts();
            return self.keys.press(Some(source), keys, PressKind::Direct { shifts });
        }
        match &mapping::by_character(self.keyboard, press)[..] {
            [] => self.report_missing_key(press, session),
            &[chord] => self.press_chord(source, chord),
            chords => {
                chords.iter().for_each(|&chord| self.keys.press(None, chord, PressKind::Typed))
            }
        }
    }

    pub fn press_chord(&mut self, source: Source, chord: Keys) {
        self.keys.press(Some(source), chord, PressKind::Typed);
    }

    pub fn press_button(&mut self, button: Button) {
        let source = Source::Pad(button);
        let named = |name| self.keyboard.named(name).unwrap_or_default();
        let switch = match button {
            Button::Up => UP,
            Button::Down => DOWN,
            Button::Left => LEFT,
            Button::Right => RIGHT,
            Button::South => FIRE,
            Button::East => SECOND_FIRE,
            Button::West => return self.press_chord(source, named("space")),
            Button::Select => return self.press_chord(source, named("enter")),
            _ => return,
        };
        self.stick.press(Some(source), switch, SWITCH);
    }

    pub fn release(&mut self, source: Source) {
        self.release_where(|other| other == source);
    }

    /// Lets go as if it had not been pressed, if the machine has not yet seen it.
    pub fn withdraw(&mut self, source: Source) {
        self.keys.withdraw(source);
        self.stick.withdraw(source);
    }

    /// Lets go of everything. Taps that wait are still typed.
    pub fn release_all(&mut self) {
        self.release_where(|_| true);
    }

    /// Forgets the taps that wait.
    pub fn drop_waiting(&mut self) {
        self.keys.drop_waiting();
        self.stick.drop_waiting();
    }

    /// For another program.
    pub fn reset(&mut self) {
        *self = Self::new(self.keyboard, self.family);
    }

    pub fn swap_arrows(&mut self, session: &mut Session) {
        let are_joystick = !self.arrows_are_joystick(session);
        self.arrows = Some(are_joystick);
        session.confirm(if are_joystick {
            JOYSTICK_HINT
        } else {
            "The arrows are the cursor keys"
        });
    }

    /// Follows each frame, and sets what is held in the next.
    pub fn end_frame(&mut self, session: &mut Session) {
        self.follow_machine(session);
        let frame = session.last_frame();
        let mapping = session.joystick_keys();
        let reads_joystick = session.reads_joystick() && mapping.is_none();
        if reads_joystick && self.arrows_are_joystick(session) && !self.has_hinted {
            session.confirm(JOYSTICK_HINT);
            self.has_hinted = true;
        }
        let must_wait = !session.typist().is_idle() || session.is_unthrottled();
        let polling =
            Polling { looked: frame.looked_for_key, is_editing: frame.at_prompt, must_wait };
        let mut keys = self.keys.next_keys(polling);
        let fresh_shifts = std::mem::take(&mut self.fresh_shifts);
        // A character brings its own shifts: the user's would make BREAK of a space.
        if !self.keys.is_typing() && !self.keys.has_backlog() && !must_wait {
            keys |= self.held_shifts() | fresh_shifts;
        }
        let looked = if reads_joystick { frame.read_joystick } else { frame.looked_for_key };
        let switches = self.stick.next_keys(Polling { looked, ..polling });
        let closed = [UP, DOWN, LEFT, RIGHT, FIRE, SECOND_FIRE].map(|it| switches.overlaps(it));
        let [up, down, left, right, fire, second_fire] = closed;
        session.hold(match mapping {
            Some(own) => {
                Held { keys: keys | own.pressed(closed, self.keyboard), ..Held::default() }
            }
            None => Held { keys, joystick: Joystick { up, down, left, right, fire, second_fire } },
        });
    }

    #[cfg(test)]
    pub(super) fn has_backlog(&self) -> bool {
        self.keys.has_backlog() || self.stick.has_backlog()
    }

    fn follow_machine(&mut self, session: &Session) {
        if session.family().id != self.family {
            *self = Self::new(session.keyboard(), session.family().id);
        }
    }

    fn release_where(&mut self, is_released: impl Fn(Source) -> bool) {
        self.keys.release(&is_released);
        self.stick.release(&is_released);
        self.shifts.retain(|&(source, _)| !is_released(source));
    }

    fn held_shifts(&self) -> Keys {
        self.shifts.iter().fold(Keys::NONE, |all, &(_, shift)| all | shift)
    }

    fn arrows_are_joystick(&self, session: &Session) -> bool {
        self.arrows.unwrap_or_else(|| session.arrows_are_joystick())
    }

    fn report_missing_key(&self, press: Press, session: &mut Session) {
        if let Some(character) = press.character.filter(|_| !press.control) {
            session.confirm(format!("The {} has no key for {character}", session.family().title));
        }
    }
}

fn switch_of(key: Key) -> Option<Keys> {
    match key {
        Key::Up => Some(UP),
        Key::Down => Some(DOWN),
        Key::Left => Some(LEFT),
        Key::Right => Some(RIGHT),
        Key::Space | Key::LeftAlt | Key::MacOption => Some(FIRE),
        _ => None,
    }
}
