//! The real ROMs, in our emulators, as the judges of what a line means.

mod generate;
mod locomotive;
mod sinclair;
mod variables;
mod warnings;

use typein_basic::{MemoryView, Version};
use typein_machine::{Event, Keys, Machine};
use typein_media::ModelId;

fn rom(name: &str) -> Vec<u8> {
    typein_firmware::original_named(name, |_| {}).unwrap()
}

/// `TYPEIN_SEED` tries other programs than the usual ones.
fn seed(usual: u64) -> u64 {
    std::env::var("TYPEIN_SEED").map_or(usual, |seed| seed.parse().unwrap())
}

/// A machine at its prompt.
struct Computer(Box<dyn Machine>, ModelId);

impl Computer {
    fn new(model: ModelId) -> Self {
        let mut specs = typein_spectrum::MODELS.iter().chain(typein_cpc::MODELS);
        let spec = specs.find(|spec| spec.id == model).unwrap();
        let roms: Vec<_> = spec.roms.iter().map(|name| rom(name)).collect();
        let mut machine = spec.switch_on(&roms).unwrap();
        assert!(machine.boot(0));
        // The CPC takes no keys in its first moments.
        (0..20).for_each(|_| _ = machine.run_frame());
        Self(machine, model)
    }

    fn copy(&self) -> Self {
        Self(self.0.checkpoint(), self.1)
    }

    fn version(&self) -> Version {
        Version::of_model(self.1.name()).unwrap()
    }

    fn read<T>(&self, read: impl FnOnce(MemoryView) -> T) -> T {
        read(MemoryView::new(self.version(), &self.0.memory()))
    }

    fn type_line(&mut self, text: &str) {
        self.enter(&self.version().editor_line(text).unwrap());
    }

    /// False if the prompt is not back within `frames`.
    fn enter_within(&mut self, codes: &[u8], frames: u32) -> bool {
        let keyboard = &self.0.model().keyboard;
        assert!(self.0.fill_editor(codes), "{codes:02x?}\n{}", self.0.text());
        let enter = keyboard.named("enter").unwrap();
        for (keys, count) in
            [(enter, keyboard.hold_frames), (Keys::NONE, keyboard.same_key_gap_frames)]
        {
            self.0.set_keys(keys);
            (0..count).for_each(|_| _ = self.0.run_frame());
        }
        (0..frames).map(|_| self.0.run_frame()).any(|frame| frame.at_prompt && frame.looked_for_key)
    }

    fn enter(&mut self, codes: &[u8]) {
        assert!(self.enter_within(codes, 5000), "{codes:02x?}\n{}", self.0.text());
    }

    fn report(&mut self) -> Option<String> {
        self.0.take_events().into_iter().find_map(|event| match event {
            Event::BasicError { report, .. } => Some(report),
            _ => None,
        })
    }

    /// What lies between the addresses that two system variables hold.
    fn between(&self, start: usize, end: usize) -> Vec<u8> {
        let memory = self.0.memory();
        let word = |at: usize| usize::from(u16::from_le_bytes([memory[at], memory[at + 1]]));
        memory[word(start)..word(end)].to_vec()
    }
}

/// Fails with every disagreement at once.
fn assert_none(disagreements: &[String]) {
    let shown = disagreements[..disagreements.len().min(25)].join("\n");
    assert!(disagreements.is_empty(), "{} disagreements:\n{shown}", disagreements.len());
}
