//! The CPC as the player sees it.

use crate::cpc::Cpc;
use crate::keyboard::KEYBOARD;
use crate::video::Tube;
use crate::video::crtc::CrtcType;
use crate::{CPU_HZ, firmware, text};
use typein_machine::{
    Deck, Event, Family, Frame, HardwareOption, Joystick, Keys, Machine, Model, ModelId, ModelSpec,
    Picture, Profile, Sample, TapeSpeed, TextScreen, clock_from_seed,
};
use typein_media::Snapshot;

/// Several times what the ROM takes to reach its prompt.
const MOST_BOOT_FRAMES: u32 = 250;

/// The Amstrad CPC 464.
pub static MODEL: Model = Model {
    family: Family::Cpc,
    name: "Amstrad CPC 464",
    cpu_hz: CPU_HZ,
    keyboard: KEYBOARD,
    options: &[
        HardwareOption {
            name: "crtc",
            help: "The type of video chip; some demos need one or the other",
            values: &["0", "1"],
        },
        HardwareOption { name: "monitor", help: "The monitor", values: &["colour", "green"] },
    ],
    power_on: |rom| Some(Box::new(Cpc::new(rom)?)),
};

pub static MODELS: &[ModelSpec] =
    &[ModelSpec::new(ModelId::Cpc464, &MODEL, &["cpc464.rom"], (768, 544))];

impl Machine for Cpc {
    fn model(&self) -> &'static Model {
        &MODEL
    }

    fn reset(&mut self) {
        self.power_cycle();
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let video = &mut self.board.video;
        match (name, value) {
            ("crtc", "0") => video.crtc.kind = CrtcType::Hitachi,
            ("crtc", "1") => video.crtc.kind = CrtcType::Umc,
            ("monitor", "colour") => video.tube = Tube::Colour,
            ("monitor", "green") => video.tube = Tube::Green,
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
        self.board.sound.samples()
    }

    fn text(&self) -> TextScreen {
        text::read(&self.board.memory, &self.board.video)
    }

    fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn set_keys(&mut self, keys: Keys) {
        self.press(keys);
    }

    fn set_joystick(&mut self, joystick: Joystick) {
        self.board.keys.set_joystick(joystick);
    }

    fn fill_editor(&mut self, line: &[u8]) -> bool {
        self.append_to_line(line)
    }

    fn memory(&self) -> Box<[u8; 0x10000]> {
        Box::new(*self.board.memory.ram())
    }

    fn poke(&mut self, address: u16, byte: u8) -> bool {
        self.board.memory.set_byte(address, byte);
        true
    }

    fn deck(&self) -> &Deck {
        &self.board.cassette.deck
    }

    fn deck_mut(&mut self) -> &mut Deck {
        &mut self.board.cassette.deck
    }

    fn set_tape_speed(&mut self, speed: TapeSpeed) {
        self.board.cassette.speed = speed;
    }

    fn boot(&mut self, seed: u64) -> bool {
        let ready = self.known.basic && (0..MOST_BOOT_FRAMES).any(|_| self.frame().at_prompt);
        if ready {
            self.board.memory.set_word(firmware::CLOCK, clock_from_seed(seed));
        }
        ready
    }

    fn start_loading(&mut self) {
        self.enter_command(b"RUN\"\"");
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::Cpc(self.to_snapshot())
    }

    fn restore(&mut self, snapshot: &Snapshot) -> bool {
        let Snapshot::Cpc(snapshot) = snapshot else { return false };
        self.load_snapshot(snapshot);
        true
    }

    fn start_profile(&mut self) {
        self.watch_lines();
    }

    fn profile(&self) -> Option<&Profile> {
        self.profile.as_ref()
    }
}
