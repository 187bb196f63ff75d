//! A CPC at its prompt, with someone at the keys.

use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use std::ops::{Deref, DerefMut};
use std::sync::{LazyLock, Mutex};
use typein_cpc::{MODEL, MODELS};
use typein_firmware::Rom;
use typein_machine::{Drive, Event, Frame, Keys, Machine, TapeSpeed};
use typein_media::{Block, CpcState, Disc, MachineState, Medium, SnapshotFormat, Tape};

/// Five minutes.
const MAX_FRAMES: u32 = 15_000;

pub static ROM: LazyLock<Vec<u8>> =
    LazyLock::new(|| typein_firmware::obtain(Rom::Cpc464, |_| {}).unwrap());

/// A model as it was sold, or a 464 with a drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setup {
    Cpc464,
    Cpc664,
    Cpc6128,
    Cpc464WithDrive,
}

impl Setup {
    pub const ALL: [Self; 4] = [Self::Cpc464, Self::Cpc664, Self::Cpc6128, Self::Cpc464WithDrive];
    /// One for each ROM.
    pub const MODELS: [Self; 3] = [Self::Cpc464, Self::Cpc664, Self::Cpc6128];
    pub const WITH_DRIVES: [Self; 3] = [Self::Cpc664, Self::Cpc6128, Self::Cpc464WithDrive];

    pub fn switch_on(self) -> Box<dyn Machine> {
        let rom = |name: &str| typein_firmware::obtain_named(name, |_| {}).unwrap();
        let model = &MODELS[self as usize % 3];
        let roms: Vec<_> = model.roms.iter().copied().map(rom).collect();
        let mut machine = model.switch_on(&roms).unwrap();
        if self == Self::Cpc464WithDrive {
            assert!(machine.attach_drives(&rom(model.drive_rom.unwrap())));
        }
        machine
    }
}

static AT_PROMPT: LazyLock<Mutex<[Box<dyn Machine>; 4]>> = LazyLock::new(|| {
    Mutex::new(Setup::ALL.map(|setup| {
        let mut machine = setup.switch_on();
        assert!(machine.boot(0), "{}", machine.text());
        machine
    }))
});

/// Seeded, so that a failure comes back.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(464);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub struct Rig(pub Box<dyn Machine>);

impl Deref for Rig {
    type Target = dyn Machine;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.0
    }
}

pub fn key(name: &str) -> Keys {
    MODEL.keyboard.named(name).unwrap()
}

impl Rig {
    pub fn new() -> Self {
        Self::of(Setup::Cpc464)
    }

    pub fn of(setup: Setup) -> Self {
        Self(AT_PROMPT.lock().unwrap()[setup as usize].checkpoint())
    }

    pub fn with_disc(setup: Setup, disc: Disc) -> Self {
        let mut rig = Self::of(setup);
        rig.drives_mut().unwrap().insert(Drive::A, disc);
        rig
    }

    /// With files going to tape, whether or not there are drives.
    pub fn using_tape(setup: Setup, tape: &Tape, speed: TapeSpeed) -> Self {
        let mut rig = Self::of(setup);
        if rig.drives().is_some() {
            rig.run("|TAPE");
        }
        rig.set_tape_speed(speed);
        rig.deck_mut().insert(tape.clone());
        rig
    }

    pub fn with_tape(tape: &Tape, speed: TapeSpeed) -> Self {
        Self::using_tape(Setup::Cpc464, tape, speed)
    }

    /// Enters each line, and waits for the prompt after all but the last.
    pub fn enter(&mut self, lines: &str) -> &mut Self {
        for line in lines.lines() {
            self.ready();
            assert!(self.fill_editor(line.trim().as_bytes()), "{line}");
            self.tap(key("enter"));
        }
        self
    }

    /// Enters each line, and waits for the prompt.
    pub fn run(&mut self, lines: &str) -> &mut Self {
        self.enter(lines).ready();
        self
    }

    /// Returns the frames that it took.
    pub fn ready(&mut self) -> u32 {
        self.until("the prompt", |_, frame| frame.at_prompt)
    }

    pub fn expect(&mut self, text: &str) -> u32 {
        self.until(text, |machine, _| machine.text().contains(text))
    }

    pub fn until(&mut self, what: &str, mut done: impl FnMut(&dyn Machine, Frame) -> bool) -> u32 {
        let frames = (1..=MAX_FRAMES).find(|_| {
            let frame = self.run_frame();
            done(&*self.0, frame)
        });
        frames.unwrap_or_else(|| panic!("waited in vain for {what}:\n{}", self.text()))
    }

    pub fn frames(&mut self, count: usize) -> Vec<Frame> {
        (0..count).map(|_| self.run_frame()).collect()
    }

    /// As a host's typist does: once the program looks, and until it has looked again.
    pub fn tap(&mut self, keys: Keys) {
        let keyboard = &MODEL.keyboard;
        self.until("a look at the keys", |_, frame| frame.looked_for_key);
        self.set_keys(keys);
        (0..keyboard.repeat_frames - 5).any(|_| self.run_frame().looked_for_key);
        self.frames(keyboard.hold_frames as usize - 1);
        self.set_keys(Keys::NONE);
        self.frames(keyboard.same_key_gap_frames as usize - 1);
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().flat_map(MODEL.keyboard.chords).for_each(|keys| self.tap(keys));
    }

    pub fn put(&mut self, address: u16, bytes: &[u8]) {
        (address..).zip(bytes).for_each(|(address, &byte)| assert!(self.poke(address, byte)));
    }

    pub fn peek(&self, address: usize, length: usize) -> Vec<u8> {
        self.memory()[address..][..length].to_vec()
    }

    pub fn lines(&self) -> Vec<String> {
        self.text().lines().map(|line| line.trim_end().to_owned()).collect()
    }

    pub fn state(&self) -> CpcState {
        let MachineState::Cpc(state) = self.0.state() else { panic!("not a CPC") };
        state
    }

    /// Another machine of the same kind, given this one's state by way of a file.
    pub fn pass_state_to(&self, other: &mut Self) {
        let file = self.0.state().to_bytes(SnapshotFormat::Sna).unwrap();
        let content = typein_media::read(&file, "state.sna", None).unwrap().content;
        let Medium::Snapshot(state) = content else { panic!("not a snapshot") };
        assert!(other.set_state(&state));
    }

    /// What a command prints on a clear screen, without the prompt.
    pub fn output(&mut self, command: &str) -> String {
        let lines = self.run(&format!("CLS:{command}")).lines();
        let printed = lines.iter().take_while(|line| *line != "Ready");
        printed.map(|line| line.trim()).collect::<Vec<_>>().join("\n").trim().to_owned()
    }

    pub fn errors(&mut self) -> Vec<(String, u16)> {
        let error = |event| match event {
            Event::BasicError { report, line } => Some((report, line)),
            _ => None,
        };
        self.take_events().into_iter().filter_map(error).collect()
    }

    pub fn saved(&mut self) -> Vec<Block> {
        let block = |event| if let Event::Saved(block) = event { Some(block) } else { None };
        self.take_events().into_iter().filter_map(block).collect()
    }
}
