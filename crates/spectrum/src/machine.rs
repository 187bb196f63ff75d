//! The Spectrum as the player sees it.

use crate::basic::{Profiler, Wait, editor};
use crate::keyboard::{JoystickInterface, KEYBOARD};
use crate::rom::variable;
use crate::spectrum::Spectrum;
use crate::tape::command;
use crate::text;
use crate::timing::CPU_HZ;
use crate::video::layout;
use typein_machine::{
    Deck, Event, Family, Frame, HardwareOption, Joystick, Keys, Machine, Model, ModelId, ModelSpec,
    Picture, Profile, Sample, TapeSpeed, TextScreen, clock_from_seed,
};
use typein_media::Snapshot;
use typein_z80::Z80;

/// The ROM takes 87 frames to test the memory and reach its prompt.
const MOST_BOOT_FRAMES: u32 = 250;

/// The ZX Spectrum 48K.
pub static MODEL: Model = Model {
    family: Family::Spectrum,
    name: "ZX Spectrum 48K",
    cpu_hz: CPU_HZ,
    keyboard: KEYBOARD,
    options: &[
        HardwareOption {
            name: "issue",
            help: "The circuit board; a few early games read the keyboard only on issue 2",
            values: &["3", "2"],
        },
        HardwareOption {
            name: "joystick",
            help: "The joystick interface; sinclair is keys 6 to 0, and sinclair2 keys 1 to 5",
            values: &["kempston", "sinclair", "sinclair2", "cursor", "none"],
        },
    ],
    power_on: |rom| Some(Box::new(Spectrum::new(rom)?)),
};

/// Each model of the Spectrum.
pub static MODELS: &[ModelSpec] =
    &[ModelSpec::new(ModelId::Spectrum48K, &MODEL, &["48.rom"], (layout::WIDTH, layout::HEIGHT))];

impl Machine for Spectrum {
    fn model(&self) -> &'static Model {
        &MODEL
    }

    fn reset(&mut self) {
        self.board.memory.ram_mut().fill(0);
        self.restart(Z80::default(), 0, 0);
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let controls = &mut self.board.controls;
        match (name, value) {
            ("issue", "2" | "3") => self.board.audio.issue_2 = value == "2",
            ("joystick", "kempston") => controls.set_interface(JoystickInterface::Kempston),
            ("joystick", "sinclair") => controls.set_interface(JoystickInterface::Sinclair),
            ("joystick", "sinclair2") => controls.set_interface(JoystickInterface::SinclairSecond),
            ("joystick", "cursor") => controls.set_interface(JoystickInterface::Cursor),
            ("joystick", "none") => controls.set_interface(JoystickInterface::None),
            _ => {}
        }
    }

    fn checkpoint(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn run_frame(&mut self) -> Frame {
        self.frame()
    }

    fn picture(&self) -> &Picture {
        self.board.video.picture()
    }

    fn sound(&self) -> &[Sample] {
        self.board.audio.samples()
    }

    fn text(&self) -> TextScreen {
        text::read(&self.board.memory, &self.board.video)
    }

    fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn set_keys(&mut self, keys: Keys) {
        self.board.controls.set_keys(keys);
    }

    fn set_joystick(&mut self, joystick: Joystick) {
        self.board.controls.set_joystick(joystick);
    }

    fn fill_editor(&mut self, line: &[u8]) -> bool {
        matches!(self.wait(), Some(Wait::Command | Wait::Input))
            && editor::insert(&mut self.board, self.cpu.sp, line)
    }

    fn memory(&self) -> Box<[u8; 0x10000]> {
        Box::new(self.board.memory.0)
    }

    fn poke(&mut self, address: u16, byte: u8) -> bool {
        self.board.poke(address, byte)
    }

    fn deck(&self) -> &Deck {
        &self.board.audio.deck
    }

    fn deck_mut(&mut self) -> &mut Deck {
        &mut self.board.audio.deck
    }

    fn set_tape_speed(&mut self, speed: TapeSpeed) {
        self.tape_speed = speed;
        self.board.audio.tape_is_audible = speed == TapeSpeed::Real;
    }

    fn boot(&mut self, seed: u64) -> bool {
        let ready = self.known.editor && (0..MOST_BOOT_FRAMES).any(|_| self.frame().at_prompt);
        if ready {
            self.board.poke_word(variable::FRAMES, clock_from_seed(seed));
        }
        ready
    }

    fn start_loading(&mut self) {
        let Some(tape) = self.deck().tape() else { return };
        let ramtop = self.board.memory.word(variable::RAMTOP);
        let command = command::for_tape(tape, self.deck().block(), ramtop);
        if self.wait() == Some(Wait::Command) && self.fill_editor(&command) {
            editor::press_enter(&mut self.board);
        }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::Spectrum(self.to_snapshot())
    }

    fn restore(&mut self, snapshot: &Snapshot) -> bool {
        let Snapshot::Spectrum(snapshot) = snapshot else { return false };
        self.load_snapshot(snapshot);
        true
    }

    fn start_profile(&mut self) {
        self.profiler = Some(Profiler::default());
        if self.known.basic {
            self.board.watch.include_variables();
        }
    }

    fn profile(&self) -> Option<&Profile> {
        self.profiler.as_ref().map(|profiler| &profiler.profile)
    }
}
