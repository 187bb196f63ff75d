//! The whole machine, and its frame.

use crate::basic::{Profiler, Report, Wait};
use crate::board::Board;
use crate::idle::IdleSearch;
use crate::keyboard::KeyPolling;
use crate::memory::Memory;
use crate::models::Hardware;
use crate::rom::Known;
use crate::tape::{Microphone, SaveTrap, TapeControl};
use crate::timing::CpuSpeed;
use typein_machine::{Event, Frame, Playback, Stop, TapeSpeed, Tracer, Usage};
use typein_z80::Z80;

#[derive(Clone)]
pub struct Spectrum {
    pub cpu: Z80,
    pub board: Board,
    /// The CPU's time within the frame. Between frames, by how much the last instruction overran.
    pub now: u32,
    pub known: Known,
    pub tape_speed: TapeSpeed,
    /// From the next frame on.
    pub cpu_speed: CpuSpeed,
    pub profiler: Option<Profiler>,
    pub events: Vec<Event>,
    pub key_polling: KeyPolling,
    pub tape_control: TapeControl,
    pub save_trap: SaveTrap,
    pub idle_search: IdleSearch,
    /// How the last recording ended.
    pub playback: Option<Playback>,
    /// The next cold start is the power switch's, and not a program's.
    pub just_switched_on: bool,
    /// The time at which `now` was 0, wrapping if that was before power-on.
    frame_start: u64,
    in_frame: bool,
}

impl Spectrum {
    /// `None` if the ROMs have the wrong size.
    pub fn new(hardware: &'static Hardware, roms: &[u8]) -> Option<Self> {
        let memory = Memory::new(hardware, roms)?;
        Some(Self {
            cpu: Z80::default(),
            known: Known::recognise(&memory),
            board: Board::new(hardware, memory),
            now: 0,
            tape_speed: TapeSpeed::default(),
            cpu_speed: CpuSpeed::NORMAL,
            profiler: None,
            events: Vec::new(),
            key_polling: KeyPolling::default(),
            tape_control: TapeControl::default(),
            save_trap: SaveTrap::default(),
            idle_search: IdleSearch::default(),
            playback: None,
            just_switched_on: true,
            frame_start: 0,
            in_frame: false,
        })
    }

    /// Carries on from another state, once that is in memory, at the ULA's time `t_states`.
    pub fn restart(&mut self, cpu: Z80, ula_port: u8, t_states: u32) {
        let time = self.clock();
        if let Some(profiler) = &mut self.profiler {
            profiler.profile.stop(time);
        }
        self.board.set_speed(self.cpu_speed);
        (self.cpu, self.now, self.in_frame) = (cpu, t_states * self.cpu_speed.0, false);
        self.frame_start = time.wrapping_sub(self.now.into());
        self.board.video.restart(ula_port & 7);
        self.board.audio.restart(ula_port, self.now);
        (self.board.usage, self.board.relative) = (Usage::default(), None);
        self.end_replay(None);
        self.key_polling = KeyPolling::default();
        self.save_trap = SaveTrap::default();
        self.idle_search = IdleSearch::default();
        self.tape_control.blocks_to_skip.clear();
        self.just_switched_on = self.cpu.pc == 0;
    }

    /// The CPU's T-states since power-on.
    pub fn clock(&self) -> u64 {
        self.frame_start.wrapping_add(self.now.into())
    }

    /// What is known of the ROM that is paged in.
    pub fn rom(&self) -> Known {
        self.known.paged_in(&self.board.memory)
    }

    pub fn wait(&self) -> Option<Wait> {
        Wait::of(&self.cpu, &self.board.memory, self.rom())
    }

    /// Runs to the end of the frame, to `time`, or to what the `tracer` stops for.
    pub fn run(&mut self, time: u64, mut tracer: Option<&mut Tracer>) -> Stop {
        self.board.video.outdate_picture();
        loop {
            let left_in_frame = self.left_in_frame();
            if self.in_frame && left_in_frame == 0 {
                return Stop::Frame(self.end_frame());
            }
            let left = time.saturating_sub(self.clock()).min(left_in_frame.into());
            if !self.in_frame && time > self.clock() {
                self.begin_frame();
                continue;
            } else if left == 0 {
                return Stop::Time;
            }
            match tracer.as_deref_mut() {
                Some(tracer) => {
                    if let Some(stop) = self.run_debugged(left, tracer) {
                        return stop;
                    }
                }
                None if self.board.replay.is_some() => self.run_cpu(left, None),
                None => match self.idle_search.due.saturating_sub(self.clock()) {
                    0 => self.search_for_idle_loop(left as u32),
                    until_search => self.run_cpu(left.min(until_search), None),
                },
            }
        }
    }

    /// Runs for `t_states`, or to the first trap.
    pub fn run_cpu(&mut self, t_states: u64, tracer: Option<&mut Tracer>) {
        let now = u64::from(self.now);
        self.now = self.cpu.run(&mut self.board, now, now + t_states) as u32;
        self.end_run(tracer);
    }

    /// Sees to what the bus has left for later.
    pub fn end_run(&mut self, tracer: Option<&mut Tracer>) {
        self.board.settle_writes();
        if let Some(trap) = self.board.traps.pending.take() {
            self.handle_trap(trap, tracer);
        }
    }

    /// How long the CPU may run without passing the frame's end.
    pub fn left_in_frame(&self) -> u32 {
        match &self.board.replay {
            Some(replay) => replay.safe_t_states(),
            None => self.board.frame_length().saturating_sub(self.now),
        }
    }

    fn begin_frame(&mut self) {
        self.in_frame = true;
        if self.board.speed != self.cpu_speed {
            self.board.set_speed(self.cpu_speed);
        }
        self.board.video.begin_frame();
        self.key_polling.begin_frame(&self.board.memory);
        self.tape_control.begin_frame(&self.board.audio.deck);
    }

    fn end_frame(&mut self) -> Frame {
        // A recording's frame is as long as its instructions took.
        let length = if self.board.replay.is_some() { self.now } else { self.board.frame_length() };
        self.board.video.end_frame(self.board.memory.screen());
        self.board.audio.end_frame(self.now, length);
        self.follow_basic();
        let wait = self.wait();
        let loading = self.tape_control.end_frame(&self.cpu, &mut self.board, &mut self.events);
        let saving = self.follow_saving(length);
        let frame = Frame {
            t_states: self.board.timing.frame,
            looked_for_key: self.key_polling.end_frame(&self.board, wait),
            at_prompt: wait == Some(Wait::Command),
            read_joystick: self.board.traps.joystick_read,
            used_tape: loading || saving,
        };
        self.board.traps.end_frame(length);
        self.now -= length;
        self.frame_start = self.frame_start.wrapping_add(length.into());
        self.in_frame = false;
        self.next_recorded_frame();
        frame
    }

    /// Returns whether the ROM was saving.
    fn follow_saving(&mut self, frame_length: u32) -> bool {
        let by_rom = self.save_trap.end_frame(&self.cpu);
        let microphone = &mut self.board.audio.microphone;
        if by_rom {
            *microphone = Microphone::default();
        }
        self.events.extend(microphone.end_frame(frame_length).into_iter().map(Event::Saved));
        by_rom
    }

    fn follow_basic(&mut self) {
        let (memory, time) = (&self.board.memory, self.clock());
        let report = self.rom().interpreter().and_then(|rom| Report::due(&self.cpu, memory, rom));
        if let Some(profiler) = &mut self.profiler {
            profiler.end_frame(report.is_some(), time);
        }
        let has_failed = report.as_ref().is_some_and(Report::is_command_error);
        self.events.extend(report.and_then(|report| report.event(memory)));
        self.board.usage.command_errors += u32::from(has_failed);
    }
}
