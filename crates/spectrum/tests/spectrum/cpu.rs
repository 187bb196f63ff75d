//! Each bus gets a CPU compiled for it alone, so the Spectrum's is compared with the one on flat RAM,
//! which is the one that the public vectors check.

use crate::rig::{Rig, noise};
use typein_machine::{ModelId, cpu_from_registers, registers_of_cpu};
use typein_media::{MachineState, Registers};
use typein_z80::FlatRam;

const PREFIXES: [&[u8]; 7] =
    [&[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB, 0x05], &[0xFD, 0xCB, 0xF9]];

/// The top two bits of every address that an instruction uses, and the bank at 0xC000. Each takes
/// its own way through the bus.
const PAGES: [(u16, u8); 3] = [(0x4000, 0), (0x8000, 0), (0xC000, 4)];

fn registers(seed: u32, page: u16) -> Registers {
    let bytes = noise(seed, 32);
    let word = |index: usize| u16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);
    let address = |index| page + 0x100 + word(index) % 0x3E00;
    Registers {
        af: word(0),
        af_alt: word(1),
        // As a port, this is one that nothing answers.
        bc: address(2) | 0x83,
        de: address(3),
        hl: address(4),
        bc_alt: word(5),
        de_alt: word(6),
        hl_alt: word(7),
        ix: address(8),
        iy: address(9),
        sp: address(10),
        pc: address(11),
        memptr: word(12),
        i: bytes[26],
        r: bytes[27],
        ..Registers::default()
    }
}

#[test]
fn every_opcode_does_what_it_does_on_flat_ram() {
    let (mut rig, mut flat) = (Rig::of(ModelId::Spectrum128K), FlatRam::default());
    let mut state = rig.state();
    state.banks.as_flattened_mut().copy_from_slice(&noise(0, 0x2_0000));
    state.t_states = 100;
    let codes = PREFIXES.iter().flat_map(|prefix| (0..=255).map(move |opcode| (prefix, opcode)));
    let cases = codes.flat_map(|code| PAGES.map(|page| (code, page)));
    let mut wrong = Vec::new();
    for (seed, ((prefix, opcode), (page, bank))) in (1..).zip(cases) {
        if prefix.len() < 3 && matches!(opcode, 0xDD | 0xFD) {
            continue;
        }
        (state.registers, state.port_7ffd) = (registers(seed, page), bank);
        let operand = [0x87, (page >> 8) as u8 | 0x21];
        let code = [prefix, &[opcode][..], &operand, &operand[1..]].concat();
        (state.registers.pc..).zip(&code).for_each(|(address, &byte)| state.poke(address, byte));
        rig.set_state(&MachineState::Spectrum(state.clone()));
        flat.bytes.copy_from_slice(&*rig.memory());

        let mut cpu = cpu_from_registers(&state.registers);
        cpu.step(&mut flat, 0);
        rig.step();
        if rig.state().registers != registers_of_cpu(&cpu) || *rig.memory() != flat.bytes {
            wrong.push(format!("{code:02X?} at {page:04X}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
