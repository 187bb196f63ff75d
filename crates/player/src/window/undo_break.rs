//! Esc is the menu's Back key and also BREAK, so a game is easily stopped by mistake. The machine is
//! copied at each Esc: going back to that leaves no report on the screen, as `CONTINUE` would.

use typein_machine::{Keys, Machine};
use typein_session::Session;
use typein_session::input::{BREAK_FRAMES, Key};

/// A program that is still running this long after an Esc has not been stopped by it.
const WATCHED_FRAMES: u64 = 200;
/// Long enough for a BREAK to reach the prompt.
const SETTLING_FRAMES: u32 = 30;

#[derive(Default)]
pub(super) struct UndoBreak(Option<Saved>);

struct Saved {
    machine: Box<dyn Machine>,
    frame: u64,
    state_changes: u64,
    /// The frame of the last Esc.
    pressed_at: u64,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Watching,
    /// A CPC's BASIC waits for a second Esc, or for another key to go on.
    Paused,
    Stopped,
}

impl UndoBreak {
    /// What to tell the user, if there is a BREAK to undo.
    pub fn offer(&self) -> Option<&'static str> {
        match self.0.as_ref()?.state {
            State::Watching => None,
            State::Paused => Some("Esc paused the program; F5 goes on"),
            State::Stopped => Some("Esc stopped the program; F5 goes on"),
        }
    }

    /// For each key that is sent to the machine, but for the modifiers.
    pub fn note_key(&mut self, key: Key, session: &Session) {
        let frame = session.frame_count();
        match (&mut self.0, key) {
            (Some(saved), Key::Escape) => saved.pressed_at = frame,
            (None, Key::Escape) if !session.last_frame().at_prompt => {
                let machine = session.machine().checkpoint();
                let (state_changes, state) = (session.state_changes(), State::Watching);
                self.0 = Some(Saved { machine, frame, state_changes, pressed_at: frame, state });
            }
            // A line that has been entered is work, which must not be undone.
            (_, Key::Enter | Key::NumPadEnter) => self.0 = None,
            (Some(Saved { state: State::Paused, .. }), _) => self.0 = None,
            _ => {}
        }
    }

    pub fn end_frame(&mut self, session: &Session) {
        let Some(saved) = &mut self.0 else { return };
        let waited = session.frame_count().saturating_sub(saved.pressed_at);
        let mut is_over = !session.typist().is_idle();
        if saved.state != State::Stopped && session.last_frame().at_prompt {
            saved.state = State::Stopped;
            is_over |= reaches_prompt(saved.machine.as_ref(), Keys::NONE);
        } else if saved.state == State::Watching {
            is_over |= waited > WATCHED_FRAMES;
            if waited == u64::from(SETTLING_FRAMES) && is_paused(session) {
                saved.state = State::Paused;
            }
        }
        self.0.take_if(|_| is_over);
    }

    pub fn forget(&mut self) {
        self.0 = None;
    }

    /// As after a rewind, or a watched listing's restart.
    pub fn forget_if_stale(&mut self, session: &Session) {
        self.0.take_if(|saved| saved.state_changes != session.state_changes());
    }

    /// False if nothing is on offer.
    pub fn undo(&mut self, session: &mut Session) -> bool {
        self.forget_if_stale(session);
        let saved = self.0.take_if(|saved| saved.state != State::Watching);
        saved.map(|saved| session.return_to(saved.machine, saved.frame, false)).is_some()
    }
}

fn is_paused(session: &Session) -> bool {
    let escape = session.keyboard().named("escape").unwrap_or_default();
    session.family().break_presses > 1 && reaches_prompt(session.machine(), escape)
}

/// Tries a tap of `keys` on a copy.
fn reaches_prompt(machine: &dyn Machine, keys: Keys) -> bool {
    let mut copy = machine.checkpoint();
    (0..SETTLING_FRAMES).any(|frame| {
        let is_down = (BREAK_FRAMES / 2..BREAK_FRAMES).contains(&frame);
        copy.set_keys(if is_down { keys } else { Keys::NONE });
        copy.run_frame().at_prompt
    })
}
