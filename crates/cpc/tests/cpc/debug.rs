//! Breakpoints, and what a debugger can see.

use crate::bare::{Bare, LINE, ORIGIN};
use crate::rig::{Rig, Setup};
use crate::tape::{binary, pattern, tape};
use typein_machine::{Bank, Breakpoint, Hit, Stop, TapeSpeed};

/// The hits of each stop in so many frames, with what `look` saw there.
fn stops<T>(
    rig: &mut Rig,
    breakpoints: &[Breakpoint],
    mut frames: u32,
    look: impl Fn(&mut Rig, Hit) -> T,
) -> Vec<T> {
    let mut seen = vec![];
    while frames > 0 {
        match rig.debuggee().unwrap().run_to_breakpoint(breakpoints, u64::MAX) {
            Stop::Breakpoint(hits) => seen.extend(hits.into_iter().map(|hit| look(rig, hit))),
            _ => frames -= 1,
        }
    }
    seen
}

fn code(address: u16, bank: Option<Bank>) -> [Breakpoint; 1] {
    [Breakpoint::Code { address, bank }]
}

#[test]
fn each_statement_is_met_once_and_an_error_before_it_is_printed() {
    for setup in Setup::MODELS {
        let mut rig = Rig::of(setup);
        rig.run("10 FOR i=1 TO 2:GOSUB 30:NEXT\n20 ERROR 5\n30 RETURN");
        assert!(rig.enter_command(b"RUN"));
        let seen = stops(&mut rig, &[Breakpoint::Statement, Breakpoint::Error], 10, |rig, hit| {
            assert!(!rig.text().contains("Improper"));
            let statement = rig.debuggee().unwrap().statement().unwrap();
            (hit.index, statement.line, rig.peek(statement.address.into(), 1)[0])
        });
        // The tokens of FOR, GOSUB, RETURN, NEXT and ERROR.
        let lap = [(0, 10, 0x9F), (0, 30, 0xC9), (0, 10, 0xB0)];
        let expected = [&[(0, 10, 0x9E)][..], &lap, &lap, &[(0, 20, 0x9C), (1, 20, 0x9C)]];
        assert_eq!(seen, expected.concat(), "{setup:?}");
        assert_eq!(rig.debuggee().unwrap().statement(), None);
    }
}

#[test]
fn an_instruction_is_met_as_often_as_it_runs_whatever_the_interrupts() {
    // EI; loop: INC HL; JR loop
    let bare = Bare::new().memory(0x38, &[0xFB, 0xC9]).code(&[0xFB, 0x23, 0x18, 0xFD]);
    let counts = stops(&mut bare.run(0), &code(ORIGIN + 1, None), 2, |rig, _| {
        rig.debuggee().unwrap().cpu().hl
    });
    assert!(counts.len() > 6000 && counts.iter().copied().eq(0..counts.len() as u16));
}

#[test]
fn a_breakpoint_in_a_bank_waits_for_that_bank() {
    let call = |bare: Bare, configuration| bare.out(0x7F, configuration).op(0xCD, 0x4000);
    let mut rig = [0xC0, 0xC4, 0xC5].into_iter().fold(Bare::new(), call).run_on(Setup::Cpc6128, 0);
    [1, 4, 5].into_iter().for_each(|bank| _ = rig.poke_bank(bank, 0, 0xC9));
    let bank = |rig: &mut Rig, _| rig.debuggee().unwrap().bank_at(0x4000);
    let any = stops(&mut Rig(rig.checkpoint()), &code(0x4000, None), 1, bank);
    assert_eq!(any, [1, 4, 5].map(Bank::Ram));
    assert_eq!(stops(&mut rig, &code(0x4000, Some(Bank::Ram(4))), 1, bank), [Bank::Ram(4)]);
    let debuggee = rig.debuggee().unwrap();
    let banks = [Bank::Ram(4), Bank::Rom(0), Bank::Rom(7), Bank::Rom(3)];
    assert_eq!(
        banks.map(|it| debuggee.peek_bank(it, 0xC000)),
        [Some(0xC9), Some(0x80), Some(1), None]
    );
}

#[test]
fn a_port_breakpoint_tells_where_the_beam_is() {
    let mut rig = Bare::new().wait(10 * LINE + 3).out(0xEF, 42).run(0);
    let start = rig.debuggee().unwrap().beam();
    let port = [Breakpoint::Output { port: 0, mask: 0x1000 }];
    let [(hit, beam)] =
        stops(&mut rig, &port, 1, |rig, hit| (hit, rig.debuggee().unwrap().beam()))[..]
    else {
        panic!("one stop was due")
    };
    assert_eq!((hit.address, hit.value, beam.line - start.line), (0xEF2A, 42, 10));
    assert_eq!((beam.t_state.div_ceil(4), (beam.column - start.column).div_ceil(4)), (650, 10));
}

#[test]
fn no_lap_of_the_wait_for_a_key_is_skipped_past_a_breakpoint() {
    // `KM READ CHAR`, which the editor's wait calls about every 80 µs.
    let laps = stops(&mut Rig::new(), &code(0x1A42, Some(Bank::Rom(0))), 1, |_, _| ()).len();
    assert!((200..330).contains(&laps), "{laps}");
}

#[test]
fn an_instant_load_meets_watchpoints_and_the_breakpoints_in_the_code_that_it_skips() {
    let loading = |speed| {
        let code = tape(&[binary("code", 0x5000, pattern(3), 2000)]);
        let mut rig = Rig::with_tape(&code, speed);
        assert!(rig.enter_command(b"MEMORY &3FFF:LOAD\"!\""));
        rig
    };
    let watch = [Breakpoint::Write(0x5002..=0x5002)];
    let written = stops(&mut loading(TapeSpeed::Instant), &watch, 20, |_, hit| hit.value);
    assert_eq!(written, [pattern(3)[2]]);
    // The ROM stores each byte here: 64 of the header, then the data.
    let mut rig = loading(TapeSpeed::Fast);
    let bytes = stops(&mut rig, &code(0x28BC, None), 600, |rig, _| rig.debuggee().unwrap().cpu().a);
    assert_eq!((&bytes[..4], &bytes[64..]), (&b"code"[..], &pattern(3)[..]));
    let [mut debugged, mut plain] = [TapeSpeed::Instant; 2].map(loading);
    assert_eq!(stops(&mut debugged, &code(0x28BC, None), 20, |_, hit| hit.address), [0x28BC; 2]);
    (0..20).for_each(|_| _ = plain.run_frame());
    assert!(debugged.state() == plain.state());
}
