//! The Spectrum as a host sees it.

use crate::basic::Profiler;
use crate::keyboard::JoystickInterface;
use crate::memory::PAGE;
use crate::rom::variable;
use crate::spectrum::Spectrum;
use crate::text;
use crate::timing::CpuSpeed;
use typein_machine::{
    Bank, Debuggee, Deck, Event, Frame, Joystick, Keys, MAX_CPU_SPEED, Machine, Model, ModelId,
    Picture, Playback, Profile, Sample, Stop, TapeSpeed, TextScreen, Usage, clock_from_seed,
};
use typein_media::{AyState, MachineState, Rzx, Snapshot};
use typein_z80::Z80;

impl Machine for Spectrum {
    fn model(&self) -> &'static Model {
        self.board.hardware.model
    }

    fn model_id(&self) -> ModelId {
        self.board.hardware.id
    }

    fn reset(&mut self) {
        self.board.memory.clear();
        self.restart(Z80::default(), 0, 0);
    }

    fn set_option(&mut self, name: &str, value: &str) {
        if !self.model().options.iter().any(|option| option.name == name) {
            return;
        }
        let (controls, audio) = (&mut self.board.controls, &mut self.board.audio);
        match (name, value) {
            ("issue", "2" | "3") => audio.issue_2 = value == "2",
            ("ay", "on") if !audio.has_ay() => audio.set_ay(Some(AyState::default())),
            ("ay", "off") => audio.set_ay(None),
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
        loop {
            if let Stop::Frame(frame) = self.run(u64::MAX, None) {
                return frame;
            }
        }
    }

    fn run_until(&mut self, time: u64) -> Stop {
        self.run(time, None)
    }

    fn time(&self) -> u64 {
        self.clock()
    }

    fn set_cpu_speed(&mut self, times: u32) -> bool {
        let is_possible = (1..=MAX_CPU_SPEED).contains(&times);
        if is_possible {
            self.cpu_speed = CpuSpeed(times);
        }
        is_possible
    }

    fn picture(&self) -> &Picture {
        self.board.video.picture()
    }

    fn picture_has_changed(&self) -> bool {
        self.board.video.has_changed()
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
        self.insert_in_editor(line)
    }

    fn enter_command(&mut self, command: &[u8]) -> bool {
        self.enter_line(command)
    }

    fn memory(&self) -> Box<[u8; 0x10000]> {
        let mut bytes = Box::new([0xFF; _]);
        for (start, slot) in (0..=u16::MAX).step_by(PAGE).zip(bytes.as_chunks_mut().0) {
            if let Some(page) = self.board.memory.bank(self.program_bank_at(start)) {
                *slot = *page;
            }
        }
        bytes
    }

    fn poke(&mut self, address: u16, byte: u8) -> bool {
        let Bank::Ram(bank) = self.program_bank_at(address) else { return false };
        self.poke_bank(bank, address, byte).is_some()
    }

    fn poke_bank(&mut self, bank: u8, address: u16, byte: u8) -> Option<u8> {
        self.board.poke_bank(bank, address, byte)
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
        let ready = self.run_to_prompt();
        if ready {
            self.board.poke_word(variable::FRAMES, clock_from_seed(seed));
        }
        ready
    }

    fn start_loading(&mut self) {
        self.autoload();
    }

    fn snapshot(&self) -> Snapshot {
        crate::released::snapshot(self.to_state())
    }

    fn restore(&mut self, snapshot: &Snapshot) -> bool {
        self.set_state(&snapshot.clone().into())
    }

    fn state(&self) -> MachineState {
        MachineState::Spectrum(self.to_state())
    }

    fn set_state(&mut self, state: &MachineState) -> bool {
        self.can_hold(state).map(|state| self.load_state(state, state.t_states)).is_some()
    }

    fn usage(&self) -> Usage {
        self.board.usage
    }

    fn play_recording(&mut self, recording: &Rzx) -> bool {
        self.start_replay(recording)
    }

    fn playback(&self) -> Option<Playback> {
        self.board.replay.as_ref().map(|replay| replay.progress()).or(self.playback)
    }

    fn debuggee(&mut self) -> Option<&mut dyn Debuggee> {
        Some(self)
    }

    fn start_profile(&mut self) {
        self.profiler = Some(Profiler::default());
        if self.known.basic {
            self.board.watch_variables();
        }
    }

    fn profile(&self) -> Option<&Profile> {
        self.profiler.as_ref().map(|profiler| &profiler.profile)
    }
}
