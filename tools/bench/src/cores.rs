//! The bare CPUs, on the start of zexdoc in flat RAM.

use anyhow::{Context, ensure};
use typein_z80::{FlatRam, Z80};
use z80emu::host::TsCounter;
use z80emu::{Cpu, Prefix, StkReg16, Z80NMOS};

use crate::iz80_files;
use crate::race::{Entrant, Race, Ratio, ratio, speed};

const T_STATES: u64 = 5_000_000_000;
const MEGA_T_STATES: f64 = T_STATES as f64 / 1e6;
const START: u16 = 0x100;

type Bytes = [u8; 0x1_0000];

#[derive(Debug, PartialEq)]
struct Registers {
    t_states: u64,
    /// AF, BC, DE and HL.
    pairs: [u16; 4],
    ix: u16,
    iy: u16,
    sp: u16,
    pc: u16,
    r: u8,
}

pub fn measure(race: &Race) -> anyhow::Result<Vec<Ratio>> {
    let mut ram = FlatRam::default();
    ram.load(START, &iz80_files::read("zexdoc.com").context("cannot find zexdoc in iz80")?);
    // CP/M's entry point returns at once, and is followed by the top of the stack.
    ram.load(5, &[0xC9, 0x00, 0xF0]);

    let (mut our_end, mut their_end) = (None, None);
    let work = "zexdoc";
    let [ours, theirs, _] = race.run(
        "MHz",
        [
            Entrant {
                name: "typein",
                work,
                run: &mut || Ok(speed(MEGA_T_STATES, || our_end = Some(run_ours(ram.clone())))),
            },
            Entrant {
                name: "z80emu 0.11",
                work,
                run: &mut || {
                    Ok(speed(MEGA_T_STATES, || their_end = Some(run_z80emu(Ram(ram.bytes)))))
                },
            },
            Entrant {
                name: "iz80 0.5.1",
                work,
                run: &mut || Ok(speed(MEGA_T_STATES, || run_iz80(Ram(ram.bytes)))),
            },
        ],
    )?;
    if let Some(((ours, our_ram), (theirs, their_ram))) = our_end.zip(their_end) {
        ensure!(ours == theirs, "typein ended with {ours:04X?}, but z80emu with {theirs:04X?}");
        ensure!(our_ram == their_ram, "typein and z80emu ended with different memory");
        println!("typein and z80emu ended in the same state, at T-state {}\n", ours.t_states);
    }
    Ok(vec![ratio("core", ours, theirs)])
}

#[inline(never)]
fn run_ours(mut ram: FlatRam) -> (Registers, Bytes) {
    let mut cpu = Z80 { pc: START, ..Z80::default() };
    let t_states = cpu.run(&mut ram, 0, T_STATES);
    let Z80 { bc, de, hl, ix, iy, sp, pc, r, .. } = cpu;
    (Registers { t_states, pairs: [cpu.af(), bc, de, hl], ix, iy, sp, pc, r }, ram.bytes)
}

#[inline(never)]
fn run_z80emu(mut ram: Ram) -> (Registers, Bytes) {
    use StkReg16::{AF, BC, DE, HL};
    let (mut cpu, mut clock) = (Z80NMOS::default(), TsCounter::<u64>::default());
    cpu.reset();
    cpu.set_pc(START);
    // Only a HALT breaks the run, and the end state would show that.
    _ = cpu.execute_with_limit(&mut ram, &mut clock, T_STATES);
    let registers = Registers {
        t_states: clock.0.0,
        pairs: [AF, BC, DE, HL].map(|pair| cpu.get_reg16(pair)),
        ix: cpu.get_index16(Prefix::Xdd),
        iy: cpu.get_index16(Prefix::Yfd),
        sp: cpu.get_sp(),
        pc: cpu.get_pc(),
        r: cpu.get_r(),
    };
    (registers, ram.0)
}

#[inline(never)]
fn run_iz80(mut ram: Ram) {
    let mut cpu = iz80::Cpu::new_z80();
    cpu.registers().set_pc(START);
    while cpu.cycle_count() < T_STATES && !cpu.is_halted() {
        cpu.execute_instruction(&mut ram);
    }
}

/// Flat RAM for the peers: as with ours, no access needs a bounds check.
struct Ram(Bytes);

impl z80emu::Memory for Ram {
    type Timestamp = u64;

    #[inline(always)]
    fn read_debug(&self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    #[inline(always)]
    fn write_mem(&mut self, address: u16, value: u8, _now: u64) {
        self.0[usize::from(address)] = value;
    }
}

impl z80emu::Io for Ram {
    type Timestamp = u64;
    type WrIoBreak = ();
    type RetiBreak = ();
}

impl iz80::Machine for Ram {
    fn peek(&mut self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.0[usize::from(address)] = value;
    }

    fn port_in(&mut self, _port: u16) -> u8 {
        0xFF
    }

    fn port_out(&mut self, _port: u16, _value: u8) {}
}
