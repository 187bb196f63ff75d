//! Snapshots of the models other than the 48K and the 464, and RZX recordings.

use crate::samples::*;
use typein_media::*;

const FORMATS: [SnapshotFormat; 3] =
    [SnapshotFormat::Sna, SnapshotFormat::Z80, SnapshotFormat::Szx];

pub fn spectrum(model: ModelId, port_7ffd: u8) -> SpectrumState {
    let mut state = SpectrumState::new(model);
    (state.registers, state.port_7ffd) = (Registers { iff1: true, ..registers() }, port_7ffd);
    for &bank in state.fitted_banks() {
        state.banks[bank][..99].copy_from_slice(&noise(bank as u32 + 1, 99));
    }
    state
}

fn file(state: &SpectrumState, format: SnapshotFormat) -> Vec<u8> {
    MachineState::Spectrum(state.clone()).to_bytes(format).unwrap()
}

fn state_in(bytes: &[u8]) -> (MachineState, Vec<String>) {
    let media = read(bytes, "", None).unwrap();
    let Medium::Snapshot(state) = media.content else { panic!("no snapshot") };
    assert_eq!(media.model, Some(state.model()));
    (state, media.notes)
}

fn with(mut bytes: Vec<u8>, changes: &[(usize, u8)]) -> Vec<u8> {
    changes.iter().for_each(|&(at, byte)| bytes[at] = byte);
    bytes
}

#[test]
fn z80_and_szx_keep_each_models_banks_paging_sound_and_time() {
    for &model in ModelId::ALL.iter().filter(|model| model.family() == Family::Spectrum) {
        let mut state = spectrum(model, if model.has_128k() { 0x3B } else { 0 });
        state.ay = Some(AyState { selected: 7, registers: std::array::from_fn(|at| at as u8 + 1) });
        state.t_states = state.frame_length() - 1;
        for format in [SnapshotFormat::Z80, SnapshotFormat::Szx] {
            let wanted = (MachineState::Spectrum(state.clone()), Vec::new());
            assert!(state_in(&file(&state, format)) == wanted, "{model} {format:?}");
        }
    }
}

#[test]
fn a_128k_sna_stores_bank_2_or_5_twice_when_it_is_paged_in() {
    for (bank, size) in [(0, 131_103), (7, 131_103), (2, 147_487), (5, 147_487)] {
        let state = spectrum(ModelId::Spectrum128K, 0x10 | bank);
        let bytes = file(&state, SnapshotFormat::Sna);
        assert_eq!(
            (bytes.len(), &bytes[49_179..49_183]),
            (size, &[0x18, 0x87, 0x10 | bank, 0][..])
        );
        assert!(state_in(&bytes).0 == MachineState::Spectrum(state));
    }
}

#[test]
fn a_near_relative_runs_where_its_paging_allows() {
    let szx = |model, port_7ffd, port_1ffd, pc| {
        let mut state = spectrum(ModelId::Spectrum128K, port_7ffd);
        state.registers.pc = pc;
        let bytes = file(&state, SnapshotFormat::Szx);
        let ports = bytes.windows(4).position(|tag| tag == b"SPCR").unwrap() + 8;
        with(bytes, &[(6, model), (ports + 2, port_1ffd)])
    };
    for (bytes, model, name) in [
        (szx(4, 0x10, 4, 0x38), ModelId::SpectrumPlus2, "+2A"),
        (szx(5, 0, 0, 0x8000), ModelId::SpectrumPlus2, "+3"),
        (szx(7, 0, 1, 0x38), ModelId::Spectrum128K, "Pentagon"),
    ] {
        let (state, notes) = state_in(&bytes);
        assert!(state.model() == model && notes[0].contains(name), "{notes:?}");
        // A saved state must go on ignoring the ports that its stand-in would take amiss.
        for format in [SnapshotFormat::Szx, SnapshotFormat::Z80] {
            assert_eq!(state_in(&state.to_bytes(format).unwrap()).1, notes);
        }
    }
    assert!(read_error(&szx(5, 0x10, 5, 0x8000), "").contains("+3 with RAM in place of its ROM"));
    assert!(read_error(&szx(5, 0, 4, 0x38), "").contains("+3 running one of its own ROMs"));
    let (MachineState::Spectrum(mut in_editor), _) = state_in(&szx(5, 0, 0, 0x8000)) else {
        panic!()
    };
    in_editor.registers.pc = 0x38;
    assert!(state_in(&file(&in_editor, SnapshotFormat::Szx)).1.is_empty());
    assert!(read_error(&szx(10, 0, 0, 0), "").contains("Scorpion"));
}

#[test]
fn a_rom_of_its_own_or_interface_1_gets_a_note() {
    let [_, z80, szx] = FORMATS.map(|format| file(&spectrum(ModelId::Spectrum48K, 0), format));
    let rom_page = [&[0xFF, 0xFF, 0][..], &[1; 0x4000]].concat();
    for (bytes, wanted) in [
        (with(z80.clone(), &[(34, 1)]), "with Interface 1"),
        (with(z80.clone(), &[(34, 1), (36, 0xFF), (33, 0x17)]), "inside the ROM of Interface 1"),
        ([&z80[..86], &rom_page, &z80[86..]].concat(), "its own ROM"),
        ([z80, rom_page].concat(), "its own ROM"),
        ([szx.clone(), chunk(b"IF1\0", &[1, 0, 1])].concat(), "with Interface 1"),
        ([szx, chunk(b"ROM\0", &[0; 6])].concat(), "its own ROM"),
    ] {
        assert!(state_in(&bytes).1[0].contains(wanted), "{wanted}");
    }
}

#[test]
fn a_cpc_sna_keeps_the_model_the_second_64k_and_the_drives() {
    for (number, model) in (0..).zip([ModelId::Cpc464, ModelId::Cpc664, ModelId::Cpc6128]) {
        let mut state = CpcState::from(cpc_state());
        let mut drives = DriveState::default();
        (drives.motor_on, drives.cylinders, drives.controller) = (true, [39, 2], vec![1, 2, 3]);
        (state.model, state.drives, state.ram_configuration) = (model, Some(drives), 4);
        state.extra_ram = Some(Box::new([0; _]));
        state.extra_ram.as_mut().unwrap()[1] = number;
        let state = MachineState::Cpc(state);
        let bytes = state.to_bytes(SnapshotFormat::Sna).unwrap();
        assert_eq!([0x41, 0x6B, 0x6D, 0x1_0101].map(|at| bytes[at]), [4, 128, number, number]);
        assert_eq!(bytes[0x9C..0x9F], [1, 39, 2]);
        assert!(state_in(&bytes).0 == state, "{model}");
    }
}

#[test]
fn a_cpc_snas_memory_tells_what_its_header_does_not() {
    let cpc = |bytes: &[u8]| match state_in(bytes) {
        (MachineState::Cpc(state), notes) => (state, notes),
        _ => panic!("a Spectrum's"),
    };
    let jumpblock = [(0x10, 1), (0xBC00, 0xCF), (0xBC01, 0x5C), (0xBC02, 0x9B)];
    assert_eq!(cpc(&with(cpc_file(), &jumpblock)).0.model, ModelId::Cpc6128);
    let mut with_amsdos = cpc_file();
    with_amsdos[0xBD77..][..9].copy_from_slice(&[0xDF, 0x8B, 0xA8].repeat(3));
    assert!(cpc(&with_amsdos).0.drives.is_some() && cpc(&cpc_file()).0.drives.is_none());
    let bank = [&[7][..], &[0xE5, 255, 0].repeat(257)].concat();
    let (state, notes) = cpc(&[cpc_file(), chunk(b"MEM1", &bank), chunk(b"MEM2", &bank)].concat());
    assert!(state.extra_ram.unwrap()[0] == 7 && notes[0].contains("more than 128K"));
}

fn rzx_block(id: u8, parts: &[&[u8]]) -> Vec<u8> {
    [&[id][..], &(parts.concat().len() as u32 + 5).to_le_bytes(), &parts.concat()].concat()
}

fn rzx_input(count: u8, flags: u8, frames: &[u8]) -> Vec<u8> {
    rzx_block(0x80, &[&[count, 0, 0, 0, 0, 9, 0, 0, 0, flags, 0, 0, 0], frames])
}

const RZX_HEADER: &[u8] = b"RZX!\0\x0D\0\0\0\0";

/// Three frames from a 128K's snapshot, and then a fourth in a block of its own.
pub fn rzx() -> Vec<u8> {
    let snapshot = file(&spectrum(ModelId::Spectrum128K, 3), SnapshotFormat::Z80);
    let length = (snapshot.len() as u32).to_le_bytes();
    let frames = [0x10, 0x27, 2, 0, 0xBF, 0xFE, 5, 0, 0xFF, 0xFF, 6, 0, 0, 0];
    let blocks = [
        rzx_block(0x10, &[&[0; 24]]),
        rzx_block(0x30, &[b"\x02\0\0\0Z80\0", &length, &zlib(&snapshot)]),
        rzx_input(3, 2, &zlib(&frames)),
        rzx_input(1, 0, &[7, 0, 1, 0, 0x1F]),
    ];
    [RZX_HEADER, &blocks.concat()].concat()
}

#[test]
fn an_rzx_gives_its_snapshot_and_each_frames_inputs() {
    let media = read(&rzx(), "", None).unwrap();
    let Medium::Rzx(rzx) = media.content else { panic!("no RZX") };
    assert!(*rzx.start() == MachineState::Spectrum(spectrum(ModelId::Spectrum128K, 3)));
    assert_eq!((media.model, rzx.frame_count()), (Some(ModelId::Spectrum128K), 4));
    let [first, second] = rzx.parts() else { panic!("two parts") };
    let frames = (0..4).filter_map(|at| first.frame(at)).chain(second.frame(0));
    let frames: Vec<(u16, &[u8])> = frames.map(|frame| (frame.fetches, frame.inputs)).collect();
    assert_eq!(frames, [(10_000, &[0xBF, 0xFE][..]), (5, &[0xBF, 0xFE]), (6, &[]), (7, &[0x1F])]);
    assert!(first.t_states == 9 && second.state.is_none());
}

#[test]
fn an_rzx_that_cannot_be_played_says_why() {
    let whole = rzx();
    for (bytes, wanted) in [
        (whole[..whole.len() - 1].to_vec(), "cut short"),
        ([whole.clone(), rzx_input(2, 0, &[1, 0, 0, 0])].concat(), "cut short"),
        ([whole.clone(), rzx_input(1, 1, &[1, 0, 0, 0])].concat(), "encrypted"),
        ([RZX_HEADER, &rzx_input(1, 0, &[1, 0, 0, 0])].concat(), "does not hold the snapshot"),
        (RZX_HEADER.to_vec(), "no frames"),
    ] {
        assert!(read_error(&bytes, "").contains(wanted), "{wanted}");
    }
}
