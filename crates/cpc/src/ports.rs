//! The I/O map. Each chip answers to one or two address lines, so one access can reach several.

use crate::board::{Board, Trap};
use crate::bus::SystemBus;
use crate::drives::DiscInterface;
use crate::ppi::Port;

const NOT_GATE_ARRAY: u16 = 0x8000;
const NOT_CRTC: u16 = 0x4000;
const NOT_ROM_SELECT: u16 = 0x2000;
const NOT_PRINTER: u16 = 0x1000;
const NOT_PPI: u16 = 0x0800;
const NOT_DISC: u16 = 0x0480;
/// Where the manual puts the disc controller's two registers.
const DISC_CONTROLLER: u16 = 0xFB7E;

const RESET_INTERRUPT: u8 = 0x10;
const CONFIGURES_RAM: u8 = 0xC0;
const PRINTER_IDLE: u8 = 0x7F;

/// Port B's fixed inputs: an Amstrad, at 50 Hz, with no expansion and no printer ready.
const LINKS: u8 = 0x7E;
/// The disc interface pulls this one low.
const NO_EXPANSION: u8 = 0x20;

// Port C.
const KEYBOARD_ROW: u8 = 0x0F;
const MOTOR: u8 = 0x10;
const TAPE_OUT: u8 = 0x20;
const AY_FUNCTION: u8 = 0xC0;
const AY_READ: u8 = 0x40;
const AY_WRITE: u8 = 0x80;
const AY_SELECT: u8 = 0xC0;

/// What the firmware leaves in port C while it reads or writes a record, so as to see ESC.
const DURING_RECORD: u8 = AY_READ | MOTOR | 8;
/// The control words that clear and set the motor's bit.
const MOTOR_COMMANDS: [u8; 2] = [8, 9];

/// Whether this port of the PPI answers, and nothing else does whatever the low byte is.
#[inline(always)]
pub fn is_only(ppi_port: Port, port: u16) -> bool {
    let others = NOT_CRTC | NOT_DISC & 0xFF00;
    port & (others | NOT_PPI | 0x0300) == others | (ppi_port as u16) << 8
}

impl SystemBus<'_> {
    #[inline(never)]
    pub fn write_port(&mut self, now: u64, port: u16, value: u8) {
        if port & NOT_GATE_ARRAY == 0 {
            if value >= CONFIGURES_RAM {
                self.configure_ram(value);
            } else if port & NOT_CRTC != 0 {
                self.write_gate_array(now, value);
            }
        }
        if port & NOT_CRTC == 0 {
            self.write_crtc(now, port, value);
        }
        if port & NOT_ROM_SELECT == 0 {
            self.map.select_upper_rom(value);
        }
        if port & NOT_PRINTER == 0 && value == PRINTER_IDLE {
            self.board.trap = Some(Trap::PrinterIdle);
        }
        if port & NOT_PPI == 0 {
            self.board.write_ppi(now, port, value);
        }
        if port & NOT_DISC == 0
            && let Some(interface) = self.disc_interface(port)
        {
            interface.write(now, port, value);
        }
    }

    /// Where two chips answer, either can pull a line low.
    #[inline(never)]
    pub fn read_port(&mut self, now: u64, port: u16) -> u8 {
        let mut value = 0xFF;
        if port & NOT_PPI == 0 {
            value &= match port >> 8 & 3 {
                0 => self.board.read_port_a(),
                1 => self.read_port_b(now),
                2 => self.board.ppi.pins(Port::C, 0xFF),
                _ => 0xFF,
            };
        }
        if port & NOT_DISC == 0
            && let Some(interface) = self.disc_interface(port)
        {
            value &= interface.read(now, port);
        }
        if port & NOT_CRTC == 0 {
            self.catch_up(now);
            match port >> 8 & 3 {
                2 => value &= self.board.video.crtc.status(),
                3 => value &= self.board.video.crtc.read(),
                // The CRTC cannot tell IN from OUT, and takes whatever is on the bus.
                _ => self.write_crtc(now, port, value),
            }
        }
        value
    }

    fn disc_interface(&mut self, port: u16) -> Option<&mut DiscInterface> {
        self.board.usage.disc |= port & !1 == DISC_CONTROLLER;
        self.board.disc_interface.as_mut()
    }

    /// It is a chip beside the gate array that does this, and it pays no heed to the CRTC's line.
    fn configure_ram(&mut self, value: u8) {
        let usage = &mut self.board.usage;
        usage.paging_writes = usage.paging_writes.saturating_add(1);
        usage.banks |= 1 << (value & 7);
        self.map.configure_ram(value);
    }

    #[inline]
    fn write_gate_array(&mut self, now: u64, value: u8) {
        let gate_array = &mut self.board.video.gate_array;
        match value >> 6 {
            0 => gate_array.select_pen(value),
            1 if gate_array.inks[usize::from(gate_array.pen)] == value & 31 => {}
            1 => self.board.video.set_ink(self.board.timebase.real(now) / 4, value & 31),
            _ => self.configure(now, value),
        }
    }

    /// The firmware does this all the time to switch ROMs, which is nothing to the video.
    #[inline]
    fn configure(&mut self, now: u64, value: u8) {
        if value & (RESET_INTERRUPT | 3) != self.board.video.gate_array.next_mode {
            self.catch_up(now);
            self.board.video.gate_array.next_mode = value & 3;
            if value & RESET_INTERRUPT != 0 {
                self.board.video.gate_array.reset_interrupt();
            }
        }
        self.map.switch_roms(value);
        if self.board.trap_firmware_calls && self.map.is_rom(0) {
            self.board.trap = Some(Trap::LowerRomIn);
        }
    }

    fn write_crtc(&mut self, now: u64, port: u16, value: u8) {
        match port >> 8 & 3 {
            0 => self.board.video.crtc.select(value),
            1 => {
                self.catch_up(now);
                self.board.video.write_crtc(value);
                self.board.follow_start_address();
                if self.board.video.crtc.selected_moves_syncs() {
                    self.board.next_event = 0;
                }
            }
            _ => {}
        }
    }

    fn read_port_b(&mut self, now: u64) -> u8 {
        let (board, ram) = self.board_and_ram();
        let vsync = board.video.vsync_at(ram, &board.timebase, board.timebase.real(now) / 4);
        let signal = board.cassette.read(now, &mut board.sound);
        if board.cassette.has_just_been_polled() {
            board.trap = Some(Trap::Polling);
        }
        let links = if board.disc_interface.is_some() { LINKS & !NO_EXPANSION } else { LINKS };
        board.ppi.pins(Port::B, u8::from(signal) << 7 | links | u8::from(vsync))
    }
}

impl Board {
    /// Port B was read at `last`, and will be after each `lap`. Lets up to `max_reads` of those pass,
    /// as long as they give the same byte and come before `until`. Returns how many.
    #[inline]
    pub fn repeat_port_b(&mut self, last: u64, lap: u64, max_reads: u32, until: u64) -> u32 {
        let vsync = self.timebase.cpu(self.video.vsync_holds_until() * 4);
        let (edge, untrapped) = self.cassette.steady_reads();
        let room = until.min(vsync).min(edge).saturating_sub(last + 1);
        let reads = (room / lap).min(max_reads.min(untrapped).into());
        self.cassette.skip_reads(reads as u32, last + reads * lap);
        reads as u32
    }

    fn write_ppi(&mut self, now: u64, port: u16, value: u8) {
        self.has_reported_row = false;
        match port >> 8 & 3 {
            0 => self.ppi.write(Port::A, value),
            1 => self.ppi.write(Port::B, value),
            2 => self.ppi.write(Port::C, value),
            _ => self.ppi.write_control(value),
        }
        if matches!((port >> 8 & 3, value), (2, DURING_RECORD))
            || (port >> 8 & 3 == 3 && MOTOR_COMMANDS.contains(&value))
        {
            self.trap = Some(Trap::TapeControl);
        }
        self.drive_tape(now);
        let data = self.ppi.pins(Port::A, 0xFF);
        match self.port_c() & AY_FUNCTION {
            AY_SELECT => self.sound.ay.select(data),
            AY_WRITE => self.sound.write(now, data),
            _ => {}
        }
    }

    pub fn drive_tape(&mut self, now: u64) {
        let lines = self.port_c();
        self.cassette.drive(now, lines & MOTOR != 0, lines & TAPE_OUT != 0, &mut self.sound);
    }

    /// A line that the PPI does not drive switches nothing on.
    fn port_c(&self) -> u8 {
        self.ppi.pins(Port::C, 0)
    }

    fn read_port_a(&mut self) -> u8 {
        let lines = self.port_c();
        let is_keyboard = lines & AY_FUNCTION == AY_READ && self.sound.ay.port_is_selected();
        if is_keyboard && !std::mem::replace(&mut self.has_reported_row, true) {
            self.trap = Some(Trap::ReadKeys(lines & KEYBOARD_ROW));
        }
        self.port_a()
    }

    #[inline]
    pub fn port_a(&self) -> u8 {
        let lines = self.port_c();
        let from_ay = || self.sound.ay.read(self.keys.row(lines & KEYBOARD_ROW));
        self.ppi.pins(Port::A, if lines & AY_FUNCTION == AY_READ { from_ay() } else { 0xFF })
    }
}
