//! A Spectrum on the bench, and someone to type on it.

use std::ops::{Deref, DerefMut};
use std::sync::{LazyLock, Mutex};
use typein_firmware::Rom;
use typein_machine::{Frame, Keys, Machine, ModelId, ModelSpec, TapeSpeed};
use typein_media::{Block, MachineState, Registers, SpectrumState, Tape};
use typein_spectrum::{MODEL, MODELS};

pub const FRAME: u32 = 69_888;
pub const SPEEDS: [TapeSpeed; 3] = [TapeSpeed::Instant, TapeSpeed::Fast, TapeSpeed::Real];

pub static ROM: LazyLock<Vec<u8>> =
    LazyLock::new(|| typein_firmware::obtain(Rom::Spectrum48, |_| {}).unwrap());

pub const MODELS_128K: [ModelId; 2] = [ModelId::Spectrum128K, ModelId::SpectrumPlus2];

pub fn all_models() -> impl Iterator<Item = ModelId> {
    MODELS.iter().map(|spec| spec.id)
}

pub fn roms(model: ModelId) -> Vec<Vec<u8>> {
    let obtain = |name: &&str| typein_firmware::obtain_named(name, |_| {}).unwrap();
    spec(model).roms.iter().map(obtain).collect()
}

fn spec(model: ModelId) -> &'static ModelSpec {
    MODELS.iter().find(|spec| spec.id == model).unwrap()
}

static BOOTED: LazyLock<Mutex<Vec<Rig>>> = LazyLock::new(|| {
    let mut rigs = Vec::from_iter(all_models().map(Rig::switched_on));
    rigs.iter_mut().for_each(|rig| assert!(rig.boot(0)));
    Mutex::new(rigs)
});

pub struct Rig {
    machine: Box<dyn Machine>,
    pub last: Frame,
}

impl Deref for Rig {
    type Target = dyn Machine;

    fn deref(&self) -> &Self::Target {
        &*self.machine
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.machine
    }
}

impl From<Box<dyn Machine>> for Rig {
    fn from(machine: Box<dyn Machine>) -> Self {
        Self { machine, last: Frame::default() }
    }
}

impl Rig {
    /// A 48K at the prompt.
    pub fn new() -> Self {
        Self::of(ModelId::Spectrum48K)
    }

    pub fn of(model: ModelId) -> Self {
        BOOTED.lock().unwrap().iter().find(|rig| rig.model_id() == model).unwrap().copy()
    }

    pub fn switched_on(model: ModelId) -> Self {
        spec(model).switch_on(&roms(model)).unwrap().into()
    }

    pub fn copy(&self) -> Self {
        self.checkpoint().into()
    }

    /// With these lines entered and `RUN` given.
    pub fn running(listing: &str) -> Self {
        let mut rig = Self::new();
        rig.run_listing(listing);
        rig
    }

    pub fn run_listing(&mut self, listing: &str) {
        listing.lines().chain(["RUN"]).for_each(|line| self.enter(line.trim()));
    }

    pub fn frame(&mut self) -> Frame {
        self.last = self.machine.run_frame();
        self.last
    }

    /// One instruction.
    pub fn step(&mut self) {
        self.machine.run_until(self.machine.time() + 1);
    }

    pub fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| _ = self.frame());
    }

    /// Returns how many frames it took.
    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) -> u32 {
        let frames = (1..=30_000).find(|_| {
            self.frame();
            done(self)
        });
        let Some(frames) = frames else { panic!("it never happened:\n{}", self.text()) };
        frames
    }

    #[track_caller]
    pub fn until_prompt(&mut self) -> u32 {
        self.until(|rig| rig.last.at_prompt)
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) {
        self.until(|rig| rig.text().contains(text));
    }

    pub fn line(&self, row: usize) -> String {
        self.text().lines().nth(row).unwrap().trim_end().to_owned()
    }

    /// Enters a line at the prompt, with its keywords spelt out.
    #[track_caller]
    pub fn enter(&mut self, line: &str) {
        self.wait(MODEL.keyboard.same_key_gap_frames);
        self.until(|rig| rig.last.at_prompt && rig.last.looked_for_key);
        assert!(self.fill_editor(&tokens(line)), "{line}");
        self.set_keys(key("enter"));
        self.frame();
        self.set_keys(Keys::NONE);
    }

    /// Types as fast as the `Keyboard`'s figures and `looked_for_key` say is safe.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) {
        let keyboard = &MODEL.keyboard;
        let mut previous = None;
        for keys in text.chars().flat_map(keyboard.chords) {
            let same = previous.is_none_or(|last: Keys| {
                last == keys || last.without(keyboard.modifiers).overlaps(keys)
            });
            self.wait(if same { keyboard.same_key_gap_frames } else { keyboard.gap_frames } - 1);
            self.until(|rig| rig.last.looked_for_key);
            self.set_keys(keys);
            let held = self.until(|rig| rig.last.looked_for_key);
            assert!(held < keyboard.repeat_frames);
            self.wait(keyboard.hold_frames - 1);
            self.set_keys(Keys::NONE);
            previous = Some(keys);
        }
    }

    pub fn put(&mut self, address: u16, bytes: &[u8]) {
        (address..=u16::MAX).zip(bytes).for_each(|(at, &byte)| assert!(self.poke(at, byte)));
    }

    pub fn bytes(&self, address: u16, length: usize) -> Vec<u8> {
        self.memory()[address.into()..][..length].to_vec()
    }

    pub fn insert(&mut self, blocks: impl IntoIterator<Item = Block>) {
        self.deck_mut().insert(blocks.into_iter().collect::<Tape>());
    }

    pub fn state(&self) -> SpectrumState {
        let MachineState::Spectrum(state) = self.machine.state() else { panic!("not a Spectrum") };
        state
    }

    pub fn change(&mut self, change: impl FnOnce(&mut SpectrumState)) {
        let mut state = self.state();
        change(&mut state);
        assert!(self.set_state(&MachineState::Spectrum(state)));
    }

    /// Has `code` start at `address` at exactly `time`, with interrupts off.
    pub fn start(
        &mut self,
        address: u16,
        code: &[u8],
        time: u32,
        set: impl FnOnce(&mut Registers),
    ) {
        self.change(|state| {
            state.t_states = time;
            // 48 BASIC and bank 0, as a program finds a 128K.
            state.port_7ffd = 0x10;
            state.registers =
                Registers { pc: address, sp: 0xFF00, iy: 0x5C3A, im: 1, ..Registers::default() };
            set(&mut state.registers);
        });
        self.put(address, code);
    }
}

pub fn key(names: &str) -> Keys {
    names.split('+').fold(Keys::NONE, |keys, name| keys | MODEL.keyboard.named(name).unwrap())
}

/// Swaps keywords for their codes in the ROM's table, and drops spaces, outside strings.
pub fn tokens(line: &str) -> Vec<u8> {
    const TABLE: usize = 0x96;
    let words = ROM[TABLE..].split_inclusive(|byte| *byte >= 0x80);
    let words = words.map(|word| word.iter().map(|byte| byte & 0x7F).collect::<Vec<_>>());
    let keywords: Vec<_> = (0xA5..=0xFF).zip(words).collect();
    let (mut codes, mut rest, mut quoted) = (Vec::new(), line.as_bytes(), false);
    while let [first, ..] = *rest {
        quoted ^= first == b'"';
        let found = keywords.iter().filter(|(_, word)| !quoted && rest.starts_with(word));
        let found = found.map(|(code, word)| (word.len(), *code)).max();
        let (length, code) = found.unwrap_or((1, first));
        codes.extend((quoted || code != b' ').then_some(code));
        rest = &rest[length..];
    }
    codes
}

/// Bytes that look random, and are the same for the same seed.
pub fn noise(seed: u32, length: usize) -> Vec<u8> {
    let next = |state: &u32| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    let states = std::iter::successors(Some(seed), next).skip(1);
    states.map(|state| (state >> 24) as u8).take(length).collect()
}

/// Seeded choices for the property tests.
pub struct Dice(pub u32);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((u64::from(self.0) * bound as u64) >> 32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn bytes(&mut self, length: usize) -> Vec<u8> {
        (0..length).map(|_| self.below(256) as u8).collect()
    }
}
