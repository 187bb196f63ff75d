use crate::{
    Debuggee, Deck, Drives, Event, Frame, Joystick, Keys, Model, Picture, Playback, Profile,
    Sample, Stop, TextScreen, Usage,
};
use typein_media::{MachineState, ModelId, Rzx, Snapshot};

/// A whole computer as a value: deterministic, with no thread, file or host time inside.
///
/// Input is set between runs and holds for the next one.
pub trait Machine: Send {
    fn model(&self) -> &'static Model;

    /// As the power switch does. The tape, its position and the options stay.
    fn reset(&mut self);

    /// Sets one of [`Model::options`] to one of its values; anything else is ignored.
    fn set_option(&mut self, name: &str, value: &str);

    /// A copy that continues exactly as this one does. It is small enough to keep hundreds for
    /// rewinding, as it leaves out the picture, which its next frame draws anew.
    fn checkpoint(&self) -> Box<dyn Machine>;

    fn run_frame(&mut self) -> Frame;

    /// What the monitor showed in the last frame.
    fn picture(&self) -> &Picture;

    /// The picture's [`changed`](Picture::changed), without the cost of painting it.
    #[doc(hidden)]
    fn picture_has_changed(&self) -> bool {
        self.picture().changed
    }

    /// What the speaker played in the last frame, at [`SAMPLE_RATE`](crate::SAMPLE_RATE).
    fn sound(&self) -> &[Sample];

    /// Video memory, read as characters.
    fn text(&self) -> TextScreen;

    /// What has happened since the last call.
    fn take_events(&mut self) -> Vec<Event>;

    fn set_keys(&mut self, keys: Keys);

    fn set_joystick(&mut self, joystick: Joystick);

    /// Adds `line`, in the machine's own codes, to what the waiting line editor holds, so that
    /// only ENTER is left to press. False, with nothing changed, if the editor is not waiting,
    /// the line does not fit, or the ROM is not one that the machine knows.
    fn fill_editor(&mut self, line: &[u8]) -> bool;

    /// All 64K, with RAM in place of any ROM that has RAM beneath it.
    fn memory(&self) -> Box<[u8; 0x10000]>;

    /// Writes to RAM. False where there is none.
    fn poke(&mut self, address: u16, byte: u8) -> bool;

    fn deck(&self) -> &Deck;

    fn deck_mut(&mut self) -> &mut Deck;

    fn set_tape_speed(&mut self, speed: TapeSpeed);

    /// Runs a machine that has just been reset up to its prompt, then sets the clock that
    /// `RANDOMIZE` reads from `seed`. False if the ROM is not one that the machine knows.
    fn boot(&mut self, seed: u64) -> bool;

    /// At the prompt, enters the command that loads and starts the tape in the deck.
    fn start_loading(&mut self);

    /// As much as a 48K's or a 464's snapshot can hold. See [`state`](Self::state).
    fn snapshot(&self) -> Snapshot;

    /// False, with nothing changed, if the snapshot is of the other machine.
    fn restore(&mut self, snapshot: &Snapshot) -> bool;

    /// Starts to count BASIC lines, which changes no result. The count starts anew whenever a
    /// program is loaded, so that a loader's lines are not taken for the game's.
    fn start_profile(&mut self);

    fn profile(&self) -> Option<&Profile>;

    fn model_id(&self) -> ModelId {
        ModelId::default_of(self.model().family)
    }

    /// The CPU's T-states since power-on. Resets and restored states leave it running.
    fn time(&self) -> u64 {
        0
    }

    /// Runs to the end of the frame, or of the first instruction that ends at or after `time`, if
    /// that is sooner. So `time() + 1` runs one instruction, unless a frame's end is due first.
    ///
    /// Where a run stops changes no result, and [`run_frame`](Self::run_frame) finishes a frame
    /// that was stopped. Until then, the picture is partly the last frame's.
    fn run_until(&mut self, _time: u64) -> Stop {
        Stop::Frame(self.run_frame())
    }

    /// From the next frame the CPU runs `times` as fast, up to [`MAX_CPU_SPEED`], while frames,
    /// interrupts and the AY keep their time. Tapes still load and save. False if it cannot.
    fn set_cpu_speed(&mut self, times: u32) -> bool {
        times == 1
    }

    /// A snapshot that holds all of any model.
    fn state(&self) -> MachineState {
        self.snapshot().into()
    }

    /// False, with nothing changed, if this model cannot hold the state.
    fn set_state(&mut self, state: &MachineState) -> bool {
        Snapshot::try_from(state.clone()).is_ok_and(|snapshot| self.restore(&snapshot))
    }

    /// Writes to a 16K bank of RAM, whether or not it is paged in. Only the low 14 bits of
    /// `address` count. Returns the byte that was there, or `None` if there is no such bank.
    fn poke_bank(&mut self, _bank: u8, _address: u16, _byte: u8) -> Option<u8> {
        None
    }

    /// At the prompt, enters a whole command, in the machine's own codes, with its ENTER. False,
    /// with nothing changed, where [`fill_editor`](Self::fill_editor) would be.
    fn enter_command(&mut self, _command: &[u8]) -> bool {
        false
    }

    #[doc(hidden)]
    fn usage(&self) -> Usage {
        Usage::default()
    }

    /// Fits a disc interface with the ROM that [`ModelSpec::drive_rom`](crate::ModelSpec) names.
    /// It is due before [`boot`](Self::boot). False if the model takes none, or not this ROM.
    fn attach_drives(&mut self, _rom: &[u8]) -> bool {
        false
    }

    fn drives(&self) -> Option<&dyn Drives> {
        None
    }

    fn drives_mut(&mut self) -> Option<&mut dyn Drives> {
        None
    }

    /// Takes up the recording's first state, then takes all input from it until it ends, goes out
    /// of step, or the machine is reset or given a state. False, with nothing changed, if this
    /// model cannot play it.
    fn play_recording(&mut self, _recording: &Rzx) -> bool {
        false
    }

    /// `None` if no recording has been played since the last reset or restored state.
    fn playback(&self) -> Option<Playback> {
        None
    }

    #[doc(hidden)]
    fn debuggee(&mut self) -> Option<&mut dyn Debuggee> {
        None
    }
}

/// The most that [`Machine::set_cpu_speed`] takes.
pub const MAX_CPU_SPEED: u32 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TapeSpeed {
    /// The ROM's routines are trapped; other loaders get true pulses.
    #[default]
    Instant,
    /// True pulses, in silence.
    Fast,
    /// True pulses, with their sound.
    Real,
}
