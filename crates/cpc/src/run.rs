//! Runs the CPU from one event to the next, until the monitor's beam flies back.
//!
//! All that a run decides, it decides at an event or a trap. A stop between them does nothing, and
//! so changes no result.

use crate::board::Trap;
use crate::bus::SystemBus;
use crate::cpc::Cpc;
use typein_machine::{Frame, Stop, Tracer};

/// How many instructions may pass before the CPU takes the interrupt that ends a frame.
const MAX_STEPS_TO_INTERRUPT: u8 = 2;

#[derive(Clone, Copy)]
pub struct FrameInProgress {
    /// In real T-states.
    pub start: u64,
    /// Once the beam has flown back, how many more instructions the frame may take.
    steps_left: Option<u8>,
}

/// Where a run must stop.
pub struct Run<'a> {
    pub until: u64,
    /// A debugged run goes by single instructions.
    pub tracer: Option<Tracer<'a>>,
}

impl Run<'_> {
    pub fn until(time: u64) -> Self {
        Self { until: time, tracer: None }
    }

    /// For what a trap reads on the CPU's behalf,
    pub fn note_read(&mut self, address: u16, value: u8) {
        self.tracer.iter_mut().for_each(|tracer| tracer.note_read(address, value));
    }

    /// and for what it writes.
    pub fn note_write(&mut self, address: u16, value: u8) {
        self.tracer.iter_mut().for_each(|tracer| tracer.note_write(address, value));
    }
}

impl Cpc {
    pub fn run(&mut self, mut run: Run) -> Stop {
        let mut frame = match self.frame {
            Some(frame) => {
                self.board.video.resume_frame();
                frame
            }
            None if self.now >= run.until => return Stop::Time,
            None => self.start_frame(),
        };
        let stop = loop {
            let deadline = match frame.steps_left {
                // A frame ends with an interrupt. Just inside it there is no `HALT`, `EI` or odd
                // T-state pending, none of which a snapshot could hold.
                Some(steps) if steps == 0 || !self.is_interrupt_pending() => {
                    return Stop::Frame(self.end_frame(frame));
                }
                _ if self.now >= run.until => break Stop::Time,
                Some(steps) => {
                    frame.steps_left = Some(steps - 1);
                    self.now + 1
                }
                None => self.board.next_event.min(run.until),
            };
            self.now =
                SystemBus::with(&mut self.memory, &mut self.board, |bus| match &mut run.tracer {
                    None => self.cpu.run(bus, self.now, deadline),
                    Some(tracer) => tracer.step(&mut self.cpu, bus, self.now),
                });
            if let Some(trap) = self.board.trap.take() {
                self.handle_trap(trap, &mut run);
            }
            if self.now >= self.board.next_event {
                self.handle_event();
                if self.board.video.frame_done() {
                    frame.steps_left.get_or_insert(MAX_STEPS_TO_INTERRUPT);
                }
            }
            if let Some(stop) = run.tracer.as_mut().and_then(|it| self.check_breakpoints(it)) {
                break stop;
            }
        };
        self.frame = Some(frame);
        stop
    }

    fn is_interrupt_pending(&self) -> bool {
        self.cpu.iff1 && self.board.video.gate_array.interrupt.is_some()
    }

    fn start_frame(&mut self) -> FrameInProgress {
        if self.cpu_speed != self.board.timebase.speed() {
            self.board.set_cpu_speed(self.cpu_speed, self.now);
        }
        self.board.start_frame();
        self.start_key_frame();
        self.board.schedule(self.memory.ram_mut(), self.now);
        FrameInProgress { start: self.board.timebase.real(self.now), steps_left: None }
    }

    fn end_frame(&mut self, frame: FrameInProgress) -> Frame {
        self.frame = None;
        self.board.catch_up_fully(self.memory.ram_mut(), self.now);
        self.board.video.end_frame();
        let used_tape = self.end_tape_frame();
        let made_sound = self.board.sound.end_frame(self.now);
        if let Some(interface) = &mut self.board.disc_interface {
            interface.end_frame(self.now, made_sound);
        }
        if let Some(profile) = &mut self.profile {
            profile.charge(self.now);
        }
        Frame {
            t_states: (self.board.timebase.real(self.now) - frame.start) as u32,
            // Loaders look for ESC all the time.
            looked_for_key: self.key_watch.looked && !used_tape,
            at_prompt: self.is_at_prompt(),
            read_joystick: false,
            used_tape,
        }
    }

    fn handle_event(&mut self) {
        self.board.schedule(self.memory.ram_mut(), self.now);
        self.cut_tape_delay();
    }

    fn handle_trap(&mut self, trap: Trap, run: &mut Run) {
        match trap {
            Trap::Wrote(address) => match self.firmware.keys {
                Some(keys) if address == keys.buffer_count => self.on_key_buffer(keys, run),
                _ => self.on_basic_write(address),
            },
            Trap::LowerRomIn => self.on_firmware_call(),
            Trap::ReadKeys(row) => self.on_key_scan(row),
            Trap::TapeControl => self.on_tape_control(run),
            Trap::Polling => self.on_polling(),
            // The one at power-on does not count.
            Trap::PrinterIdle if self.is_in_rom_at(self.firmware.rom.in_cold_start) => {
                if std::mem::replace(&mut self.has_started, true) {
                    let usage = &mut self.board.usage;
                    usage.resets = usage.resets.saturating_add(1);
                }
            }
            Trap::PrinterIdle => {}
        }
    }
}
