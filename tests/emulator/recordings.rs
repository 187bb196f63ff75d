use crate::*;

/// An RZX of a program that reads a port for ever, three fetches a lap, into address 0x9000. Each
/// frame is that many laps, and the bytes that were read.
fn recording(frames: &[(u16, &[u8])]) -> Vec<u8> {
    let mut sna = vec![0; 27 + 0xc000];
    sna[23..26].copy_from_slice(&[0xfe, 0x7f, 1]);
    let code = [0x00, 0x80, 0xdb, 0xfe, 0x32, 0x00, 0x90, 0x18, 0xf9];
    sna[27 + 0x3ffe..][..code.len()].copy_from_slice(&code);
    let number = |number: usize| (number as u32).to_le_bytes();
    let block = |id: u8, body: &[u8]| [&[id][..], &number(body.len() + 5), body].concat();
    let frame = |&(laps, inputs): &(u16, &[u8])| {
        [&(3 * laps).to_le_bytes()[..], &(inputs.len() as u16).to_le_bytes(), inputs].concat()
    };
    let snapshot = [&number(0)[..], b"sna\0", &number(sna.len()), &sna].concat();
    let body = Vec::from_iter(frames.iter().flat_map(frame));
    let input = [&number(frames.len())[..], &[0; 9], &body].concat();
    [&b"RZX!\0\x0d\0\0\0\0"[..], &block(0x30, &snapshot), &block(0x80, &input)].concat()
}

#[test]
fn a_recording_exits_with_0_in_step_and_names_the_frame_where_it_is_not() {
    let sandbox = Sandbox::default();
    let mut frames: Vec<(u16, &[u8])> = vec![(2, &[1, 0x5a]); 4000];
    sandbox.write("good.rzx", recording(&frames));
    ZX.run(&sandbox, &["good.rzx"], &[]).assert_failed(0, &["in step", "4000"]);
    assert_eq!(ZX.run(&sandbox, &["good.rzx"], &["wait 3", "peek 0x9000"]).success(), "5a\n");
    let elsewhere = ZX.run(&sandbox, &["good.rzx", "--model", "128k"], &["wait 1"]);
    elsewhere.assert_failed(0, &["recorded on the ZX Spectrum 48K"]);
    frames[3456] = (2, &[1]);
    sandbox.write("bad.rzx", recording(&frames));
    ZX.run(&sandbox, &["bad.rzx"], &[]).assert_failed(1, &["bad.rzx", "frame 3456"]);
    ZX.run(&sandbox, &["bad.rzx", "--frames", "5000"], &[]).assert_failed(1, &["frame 3456"]);
    CPC.run(&sandbox, &["good.rzx"], &[]).assert_failed(1, &["zxemu"]);
}
