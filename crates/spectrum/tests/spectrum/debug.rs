//! Breakpoints stop where they should, and change no result.

use crate::rig::{Dice, Rig, all_models};
use crate::state::busy_rigs;
use crate::tape::{code, loading};
use typein_machine::{Bank, Breakpoint, Hit, ModelId, Stop, TapeSpeed};

const HALT: u8 = 0x76;

fn at(address: u16) -> Breakpoint {
    Breakpoint::Code { address, bank: None }
}

/// What `look` sees at each stop in so many frames.
fn stops<T>(
    rig: &mut Rig,
    breakpoints: &[Breakpoint],
    frames: u32,
    look: impl Fn(&mut Rig, Hit) -> T,
) -> Vec<T> {
    let mut seen = Vec::new();
    for _ in 0..frames {
        while let Stop::Breakpoint(hits) =
            rig.debuggee().unwrap().run_to_breakpoint(breakpoints, u64::MAX)
        {
            seen.extend(hits.into_iter().map(|hit| look(rig, hit)));
        }
    }
    seen
}

fn pc(rig: &mut Rig) -> u16 {
    rig.debuggee().unwrap().cpu().pc
}

#[test]
fn code_memory_and_ports_stop_at_their_instructions() {
    let mut rig = Rig::new();
    #[rustfmt::skip]
    let code = [
        0x3E, 5, 0x32, 0x00, 0x90, // LD A,5; LD (0x9000),A
        0x3A, 0x00, 0x90,          // LD A,(0x9000)
        0xD3, 0xFE, 0xDB, 0x1F,    // OUT (0xFE),A; IN A,(0x1F)
        HALT,
    ];
    rig.start(0x8000, &code, 1000, |_| {});
    let breakpoints = [
        at(0x8005),
        Breakpoint::Write(0x8FFF..=0x9000),
        Breakpoint::Read(0x9000..=0x9000),
        Breakpoint::Output { port: 0xFE, mask: 0xFF },
        Breakpoint::Input { port: 0x1F, mask: 0xFF },
        at(0x800D),
    ];
    let seen = stops(&mut rig, &breakpoints, 2, |rig, hit| {
        (hit.index, hit.address, hit.value, pc(rig), rig.debuggee().unwrap().beam().t_state)
    });
    let wanted = [
        (1, 0x9000, 5, 0x8005, 1020),
        (0, 0x8005, 0, 0x8005, 1020),
        (2, 0x9000, 5, 0x8008, 1033),
        (3, 0x05FE, 5, 0x800A, 1044),
        (4, 0x051F, 0, 0x800C, 1055),
    ];
    assert_eq!(seen, wanted);
}

#[test]
fn a_breakpoint_may_name_its_bank() {
    let mut rig = Rig::of(ModelId::Spectrum128K);
    // For banks 1 and 3: LD A,bank; OUT (0xFD),A; CALL 0xC000
    let call = |bank| [0x3E, bank, 0xD3, 0xFD, 0xCD, 0x00, 0xC0];
    rig.start(0x8000, &[&call(1)[..], &call(3), &[HALT]].concat(), 100, |cpu| cpu.sp = 0x9000);
    [1, 3].into_iter().for_each(|bank| _ = rig.poke_bank(bank, 0, 0xC9));
    let breakpoints = [Breakpoint::Code { address: 0xC000, bank: Some(Bank::Ram(3)) }];
    let seen = stops(&mut rig, &breakpoints, 1, |rig, _| rig.debuggee().unwrap().bank_at(0xC000));
    assert_eq!(seen, [Bank::Ram(3)]);
    let debuggee = rig.debuggee().unwrap();
    let banks = [Bank::Ram(1), Bank::Rom(0), Bank::Rom(1), Bank::Rom(2)];
    assert_eq!(
        banks.map(|bank| debuggee.peek_bank(bank, 1)),
        [Some(0), Some(0x01), Some(0xAF), None]
    );
}

#[test]
fn an_interrupt_does_not_make_one_pass_into_two() {
    let mut rig = Rig::new();
    // EI; then INC HL and JR, with the ROM's interrupt routine.
    rig.start(0x8000, &[0xFB, 0x23, 0x18, 0xFD], 100, |_| {});
    let seen = stops(&mut rig, &[at(0x8001)], 12, |rig, _| rig.debuggee().unwrap().cpu().hl);
    assert!(seen.len() > 40_000 && seen.into_iter().zip(0..).all(|(hl, lap)| hl == lap));
}

#[test]
fn basic_stops_before_each_statement_and_at_an_error() {
    for model in all_models() {
        let mut rig = Rig::of(model);
        rig.enter("10 FOR i=1 TO 2: GO SUB 30: NEXT i");
        rig.enter("20 IF i THEN PRINT VAL \"1+\"");
        rig.enter("30 RETURN");
        rig.enter("RUN");
        let seen = stops(&mut rig, &[Breakpoint::Statement, Breakpoint::Error], 60, |rig, hit| {
            let statement = rig.debuggee().unwrap().statement().unwrap();
            format!("{}{}:{}", ["", "!"][hit.index], statement.line, statement.number.unwrap())
        });
        assert_eq!(seen.join(" "), "10:1 10:2 30:1 10:3 10:2 30:1 10:3 20:1 20:2 !20:2", "{model}");
        rig.enter("PRINT PRINT");
        assert!(
            stops(&mut rig, &[Breakpoint::Error], 30, |_, _| ()).is_empty(),
            "a slip in the editor"
        );
    }
}

#[test]
fn an_instant_load_or_save_jumps_over_no_breakpoint() {
    const BYTE_STORED: u16 = 0x05AE;
    let tape = code(40_000, &[1, 2, 3, 4]);
    // True pulses meet it for each byte, and a short cut for each block.
    for (speed, frames, count) in [(TapeSpeed::Fast, 600, 17 + 4), (TapeSpeed::Instant, 20, 2)] {
        let (mut debugged, mut plain) = (loading(speed, &tape), loading(speed, &tape));
        let seen = stops(&mut debugged, &[at(BYTE_STORED)], frames, |_, hit| hit.address);
        assert_eq!(seen, vec![BYTE_STORED; count]);
        (0..frames).for_each(|_| _ = plain.frame());
        assert!(debugged.state() == plain.state());
    }
    for (address, value) in [(40_001, 2), (40_003, 4)] {
        let watch = [Breakpoint::Write(address..=address)];
        assert_eq!(
            stops(&mut loading(TapeSpeed::Instant, &tape), &watch, 20, |_, hit| hit.value),
            [value]
        );
    }

    const BYTE_FETCHED: u16 = 0x0502;
    for breakpoint in [at(BYTE_FETCHED), Breakpoint::Read(0x9001..=0x9001)] {
        let mut rig = Rig::new();
        // CALL SA-BYTES
        rig.start(0x8000, &[0xCD, 0xC2, 0x04, 0xF3, HALT], 100, |cpu| {
            (cpu.af, cpu.ix, cpu.de) = (0xFF00, 0x9001, 1)
        });
        assert_eq!(stops(&mut rig, &[breakpoint], 150, |_, _| ()).len(), 1);
    }
}

#[test]
fn stopping_at_random_breakpoints_changes_no_result() {
    let mut dice = Dice(2);
    let instant = loading(TapeSpeed::Instant, &code(0x4000, &dice.bytes(3000)));
    for (case, mut plain) in busy_rigs().into_iter().chain([instant]).enumerate() {
        let (mut debugged, mut count) = (plain.copy(), 0);
        for _ in 0..12 {
            let address = 0x4000 + dice.below(0x2000) as u16;
            let choices = [
                at(0x0038),
                at(0x05AE),
                at(0x0700 + dice.below(0x3000) as u16),
                Breakpoint::Write(address..=address + 100),
                Breakpoint::Read(0x5C00..=0x5C3F),
                Breakpoint::Output { port: 0, mask: 0 },
                Breakpoint::Input { port: 0, mask: 1 },
                Breakpoint::Statement,
            ];
            let breakpoints = Vec::from_iter(choices.into_iter().filter(|_| dice.below(3) == 0));
            count += stops(&mut debugged, &breakpoints, 1, |_, _| ()).len();
            plain.frame();
            assert!(
                debugged.state() == plain.state() && debugged.time() == plain.time(),
                "case {case}"
            );
            assert!(debugged.picture().pixels == plain.picture().pixels, "case {case}");
            assert!(debugged.sound() == plain.sound(), "case {case}");
        }
        assert!(count > 0, "case {case}");
    }
}
