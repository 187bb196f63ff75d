//! Fuse's tools read what we write, and we read what they write.

use crate::*;

pub fn run(sandbox: &Sandbox, command: &str) -> String {
    let words: Vec<&str> = command.split(' ').collect();
    sandbox.run(words[0], &words[1..]).success()
}

/// With one space between words.
fn words_of(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn tape_in(sandbox: &Sandbox, name: &str) -> Tape {
    let Content::Tape(tape) = content(sandbox, name) else { panic!("{name} is no tape") };
    tape
}

#[test]
#[ignore = "needs fuse-emulator-utils"]
fn tapes_go_both_ways() {
    let sandbox = holding("ours.tap", tap(&spectrum_tape()));
    sandbox.write("ours.tzx", tzx(&spectrum_tape()));
    for name in ["ours.tap", "ours.tzx"] {
        assert_eq!(words_of(&run(&sandbox, &format!("listbasic {name}"))), "10 PRINT \"Test\"");
        assert_eq!(run(&sandbox, &format!("tzxlist {name}")).matches("(PASS)").count(), 4);
    }
    for command in [
        "tapeconv ours.tzx theirs.tap",
        "tapeconv ours.tap theirs.tzx",
        "tapeconv ours.tap theirs.csw",
        "tape2wav ours.tap theirs.wav",
    ] {
        run(&sandbox, command);
        let made = command.rsplit(' ').next().unwrap();
        assert_eq!(tap(&tape_in(&sandbox, made)), tap(&spectrum_tape()), "{command}");
    }
}

#[test]
#[ignore = "needs fuse-emulator-utils"]
fn our_wav_is_read_by_their_model_of_the_roms_loader() {
    let sandbox = holding("ours.wav", spectrum_tape().to_bytes(TapeFormat::Wav).unwrap());
    run(&sandbox, "audio2tape -r ours.wav theirs.tzx");
    assert_eq!(files(&sandbox, "theirs.tzx").len(), 2);
    assert_eq!(files(&sandbox, "theirs.tzx"), files(&sandbox, "ours.wav"));
}

#[test]
#[ignore = "needs fuse-emulator-utils"]
fn every_block_that_they_keep_comes_back_unchanged() {
    // They make a tone of a pause, and write a message's time in milliseconds.
    let data = Bits { bytes: vec![0xA5, 0xC0], last_bits: 3 };
    let symbols =
        [300, 600].map(|length| Symbol { polarity: Polarity::Edge, pulses: vec![length; 2] });
    let blocks = vec![
        Block::ArchiveInfo(vec![(0, b"Title".to_vec())]),
        Block::Hardware(vec![[0, 1, 0]]),
        Block::Select(vec![(2, b"here".to_vec())]),
        Block::GroupStart(b"group".to_vec()),
        Block::Turbo { timing: Timing::cpc(1000), data: data.clone(), pause_ms: 5 },
        Block::GroupEnd,
        Block::LoopStart(2),
        Block::Tone { length: 1000, count: 3 },
        Block::LoopEnd,
        Block::Jump(1),
        Block::Pulses(vec![300, 400]),
        Block::PureData { zero: 500, one: 1000, data: data.clone(), pause_ms: 0 },
        Block::Direct { sample_length: 79, samples: data, pause_ms: 2 },
        Block::Generalized(Box::new(Generalized {
            pilot_symbols: symbols.to_vec(),
            pilot: vec![(1, 500), (0, 1)],
            data_symbols: symbols.to_vec(),
            data_count: 9,
            data: vec![0x5A, 0x80],
            pause_ms: 4,
        })),
        Block::StopIf48K,
        Block::Text(b"text".to_vec()),
        Block::Message { seconds: 0, text: b"message".to_vec() },
        Block::Custom { name: *b"POKEs           ", data: vec![1, 2] },
    ];
    let ours = Tape { blocks };
    let sandbox = holding("ours.tzx", tzx(&ours));
    run(&sandbox, "tapeconv ours.tzx theirs.tzx");
    assert_eq!(tape_in(&sandbox, "theirs.tzx"), ours);
}

fn state() -> SpectrumSnapshot {
    let registers = Registers {
        af: 0x0102,
        bc: 0x0304,
        de: 0x0506,
        hl: 0x0708,
        af_alt: 0x090A,
        bc_alt: 0x0B0C,
        de_alt: 0x0D0E,
        hl_alt: 0x0F10,
        ix: 0x1112,
        iy: 0x1314,
        sp: 0x9516,
        pc: 0x8718,
        i: 0x19,
        r: 0x9A,
        iff1: true,
        iff2: true,
        im: 2,
        ..Registers::default()
    };
    let mut state =
        SpectrumSnapshot { registers, port_fe: 5, t_states: 40_000, ..Default::default() };
    state.ram[0x3000..0xA000].copy_from_slice(&pattern(0x7000));
    state.ram[0xB000..0xB003].fill(0xED);
    // As SNA will leave it.
    state.ram[0x5514..0x5516].copy_from_slice(&[0x18, 0x87]);
    state
}

#[test]
#[ignore = "needs fuse-emulator-utils"]
fn snapshots_go_both_ways() {
    let sandbox = Sandbox::default();
    let formats = ["sna", "z80", "szx"];
    for from in formats {
        let format = SnapshotFormat::from_extension(from).unwrap();
        sandbox
            .write(format!("ours.{from}"), Snapshot::Spectrum(state()).to_bytes(format).unwrap());
        let dump = words_of(&run(&sandbox, &format!("snapdump ours.{from}")));
        for wanted in [
            "PC: 0x8718 SP: 0x9516 AF: 0x0102 AF': 0x090A BC: 0x0304 BC': 0x0B0C DE: 0x0506",
            "DE': 0x0D0E HL: 0x0708 HL': 0x0F10 IX: 0x1112 IY: 0x1314 I: 0x19 R: 0x9A",
            "IFF1: 1 IFF2: 1 IM: 2",
        ] {
            assert!(dump.contains(wanted), "{from}: {dump}");
        }
        for to in formats {
            run(&sandbox, &format!("snapconv ours.{from} theirs.{to}"));
            let theirs = content(&sandbox, &format!("theirs.{to}"));
            let Content::Snapshot(Snapshot::Spectrum(theirs)) = theirs else {
                panic!("no snapshot")
            };
            assert_eq!(
                (theirs.registers, theirs.port_fe),
                (state().registers, 5),
                "{from} to {to}"
            );
            assert!(theirs.ram == state().ram, "{from} to {to}");
            assert!(theirs.t_states == 40_000 || [from, to].contains(&"sna"), "{from} to {to}");
        }
    }
}

#[test]
#[ignore = "needs fuse-emulator-utils"]
fn the_other_models_snapshots_go_both_ways() {
    let sandbox = Sandbox::default();
    for (model, name, formats) in [
        (ModelId::Spectrum16K, "Spectrum 16K", &["z80", "szx"][..]),
        (ModelId::Spectrum128K, "Spectrum 128K", &["z80", "szx", "sna"]),
        (ModelId::SpectrumPlus2, "Spectrum +2", &["z80", "szx"]),
    ] {
        let mut ours = SpectrumState::new(model);
        (ours.registers, ours.t_states) = (state().registers, 69_000);
        ours.joystick = Some(SpectrumJoystick::Kempston);
        ours.port_7ffd = if model.has_128k() { 0x1B } else { 0 };
        ours.ay = ours.ay.map(|_| AyState { selected: 7, registers: [9; 16] });
        for &bank in ours.fitted_banks() {
            ours.banks[bank][bank..][..999].copy_from_slice(&pattern(999));
        }
        for from in formats {
            let format = SnapshotFormat::from_extension(from).unwrap();
            let bytes = MachineState::Spectrum(ours.clone()).to_bytes(format).unwrap();
            sandbox.write(format!("ours.{from}"), bytes);
            let dump = words_of(&run(&sandbox, &format!("snapdump ours.{from}")));
            // They take a 128K's SNA for a Pentagon's.
            assert!(dump.contains(&format!("machine: {name} ")) || *from == "sna", "{dump}");
            // They cannot write a Z80 that has only a 16K's one bank.
            for to in formats.iter().filter(|&&to| model.has_128k() || to != "z80") {
                run(&sandbox, &format!("snapconv ours.{from} theirs.{to}"));
                let theirs = read(&sandbox.read(format!("theirs.{to}")), "", None).unwrap().content;
                let Medium::Snapshot(MachineState::Spectrum(mut theirs)) = theirs else { panic!() };
                if [from, to].contains(&&"sna") {
                    theirs.joystick = ours.joystick;
                    (theirs.ay, theirs.t_states, theirs.relative) = (ours.ay, ours.t_states, None);
                }
                assert!(theirs == ours, "{model}: {from} to {to}");
            }
        }
    }
}
