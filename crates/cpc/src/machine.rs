//! The CPC as a host sees it.

use crate::cpc::Cpc;
use crate::memory::PAGE;
use crate::run::Run;
use crate::video::Tube;
use crate::video::crtc::CrtcType;
use crate::{released, text};
use typein_machine::{
    Debuggee, Deck, Drives, Event, Frame, Joystick, Keys, MAX_CPU_SPEED, Machine, Model, ModelId,
    Picture, Profile, Sample, Stop, TapeSpeed, TextScreen, Usage, clock_from_seed,
};
use typein_media::{MachineState, Snapshot};

/// Several times what the ROM takes to reach its prompt.
const MAX_BOOT_FRAMES: u32 = 250;

impl Machine for Cpc {
    fn model(&self) -> &'static Model {
        self.hardware.model
    }

    fn model_id(&self) -> ModelId {
        self.hardware.id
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
        loop {
            if let Stop::Frame(frame) = self.run_until(u64::MAX) {
                return frame;
            }
        }
    }

    fn run_until(&mut self, time: u64) -> Stop {
        self.run(Run::until(time))
    }

    fn time(&self) -> u64 {
        self.now
    }

    fn set_cpu_speed(&mut self, times: u32) -> bool {
        let is_possible = (1..=MAX_CPU_SPEED).contains(&times);
        if is_possible {
            self.cpu_speed = times;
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
        self.board.sound.samples()
    }

    fn text(&self) -> TextScreen {
        text::read(&self.memory, &self.board.video, self.firmware.rom)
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

    fn enter_command(&mut self, command: &[u8]) -> bool {
        self.enter_line(command)
    }

    fn memory(&self) -> Box<[u8; 0x10000]> {
        let mut memory = Box::new([0; _]);
        for (start, page) in (0..=0xC000).step_by(PAGE).zip(memory.chunks_mut(PAGE)) {
            page.copy_from_slice(
                &self.memory.all_ram()[self.memory.map.for_write(start)..][..PAGE],
            );
        }
        memory
    }

    fn poke(&mut self, address: u16, byte: u8) -> bool {
        self.memory.set_byte(address, byte);
        true
    }

    fn poke_bank(&mut self, bank: u8, address: u16, byte: u8) -> Option<u8> {
        let page = self.memory.all_ram_mut().chunks_mut(PAGE).nth(bank.into())?;
        Some(std::mem::replace(&mut page[usize::from(address) % PAGE], byte))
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
        let ready = self.firmware.basic.is_some()
            && (0..MAX_BOOT_FRAMES).any(|_| self.run_frame().at_prompt);
        if ready {
            self.memory.set_word(self.firmware.rom.clock, clock_from_seed(seed));
            self.board.usage = Usage::default();
        }
        ready
    }

    fn start_loading(&mut self) {
        let has_drives = self.board.disc_interface.is_some();
        self.enter_line(if has_drives { b"|TAPE:RUN\"\"" } else { b"RUN\"\"" });
    }

    fn snapshot(&self) -> Snapshot {
        released::snapshot(self.to_state())
    }

    fn restore(&mut self, snapshot: &Snapshot) -> bool {
        self.set_state(&snapshot.clone().into())
    }

    fn state(&self) -> MachineState {
        MachineState::Cpc(self.to_state())
    }

    fn set_state(&mut self, state: &MachineState) -> bool {
        matches!(state, MachineState::Cpc(state) if self.load_state(state))
    }

    fn start_profile(&mut self) {
        self.watch_lines();
    }

    fn profile(&self) -> Option<&Profile> {
        self.profile.as_ref()
    }

    fn usage(&self) -> Usage {
        self.board.usage
    }

    fn attach_drives(&mut self, rom: &[u8]) -> bool {
        self.fit_disc_interface(rom)
    }

    fn drives(&self) -> Option<&dyn Drives> {
        Some(self.board.disc_interface.as_ref()?)
    }

    fn drives_mut(&mut self) -> Option<&mut dyn Drives> {
        Some(self.board.disc_interface.as_mut()?)
    }

    fn debuggee(&mut self) -> Option<&mut dyn Debuggee> {
        Some(self)
    }
}
