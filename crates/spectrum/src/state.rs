//! The machine's state in the terms of the snapshot formats.

use crate::keyboard::JoystickInterface;
use crate::memory::PAGED_AS_48K;
use crate::spectrum::Spectrum;
use typein_machine::{Bank, ModelId, cpu_from_registers, registers_of_cpu};
use typein_media::{MachineState, SpectrumJoystick, SpectrumState};

const JOYSTICKS: [(JoystickInterface, SpectrumJoystick); 4] = [
    (JoystickInterface::Kempston, SpectrumJoystick::Kempston),
    (JoystickInterface::Sinclair, SpectrumJoystick::Sinclair1),
    (JoystickInterface::SinclairSecond, SpectrumJoystick::Sinclair2),
    (JoystickInterface::Cursor, SpectrumJoystick::Cursor),
];

impl Spectrum {
    pub fn to_state(&self) -> SpectrumState {
        let board = &self.board;
        let joystick = JOYSTICKS.iter().find(|(own, _)| *own == board.controls.interface());
        let mut state = SpectrumState::new(board.hardware.id);
        state.relative = board.relative;
        state.registers = registers_of_cpu(&self.cpu);
        state.port_7ffd = board.memory.paging();
        state.port_fe = board.video.border_colour() | board.audio.outputs();
        state.ay = board.audio.ay_state();
        state.t_states = board.speed.ula_time(self.now) % board.timing.frame;
        state.issue_2 = board.audio.issue_2;
        state.joystick = joystick.map(|&(_, joystick)| joystick);
        for (number, bank) in (0..).zip(state.banks.iter_mut()) {
            if let Some(page) = board.memory.bank(Bank::Ram(number)) {
                *bank = *page;
            }
        }
        state
    }

    /// A model holds the state of any that has no more RAM.
    pub fn can_hold<'a>(&self, state: &'a MachineState) -> Option<&'a SpectrumState> {
        let MachineState::Spectrum(state) = state else { return None };
        let own = self.board.hardware.id;
        (own.has_128k() || state.model == own || state.model == ModelId::Spectrum16K)
            .then_some(state)
    }

    pub fn load_state(&mut self, state: &SpectrumState, t_states: u32) {
        let board = &mut self.board;
        for (number, bank) in (0..).zip(state.banks.iter()) {
            if let Some(page) = board.memory.ram_mut(number) {
                *page = *bank;
            }
        }
        board.memory.set_paging(if state.model.has_128k() {
            state.port_7ffd
        } else {
            PAGED_AS_48K
        });
        let t_states = t_states % board.timing.frame;
        self.restart(cpu_from_registers(&state.registers), state.port_fe, t_states);
        self.board.relative = state.relative;
        // Most files cannot say that they need no special hardware, so the user's choice then stands.
        let board = &mut self.board;
        if state.ay.is_some() {
            board.audio.set_ay(state.ay);
        }
        board.audio.issue_2 |= state.issue_2 && !board.hardware.id.has_128k();
        let named = JOYSTICKS.iter().find(|(_, named)| Some(*named) == state.joystick);
        if let Some(&(interface, _)) = named
            && board.controls.interface() == JoystickInterface::default()
        {
            board.controls.set_interface(interface);
        }
    }
}
