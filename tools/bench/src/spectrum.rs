//! The Spectrum 48K beside spectrusty, and the 128K beside the 48K.

use typein_machine::ModelId;

use crate::frames;
use crate::race::{Race, Ratio, ratio};
use crate::scene::Scene;

pub const BUSY: &str = "48K, busy BASIC";
const CHURN: &str = "48K, attribute churn";

/// `10 FOR i=0 TO 255: PLOT OVER 1;i,88+80*SIN (i/20): PRINT AT 0,0;i: NEXT i: GO TO 10`, then `RUN`.
const BUSY_LINES: [&[u8]; 2] =
    [b"10\xEBi=0\xCC255:\xF6\xDE1;i,88+80*\xB2(i/20):\xF5\xAC0,0;i:\xF3i:\xEC10", b"\xF7"];

/// Changes every attribute, about three times a frame, and the border and the beeper at each row.
#[rustfmt::skip]
const CHURN_CODE: [u8; 25] = [
    0x1C,             // screen: INC E
    0x21, 0x00, 0x58, //         LD HL,$5800
    0x16, 24,         //         LD D,24
    0x79,             // row:    LD A,C
    0xC6, 0x11,       //         ADD A,$11
    0xE6, 0x17,       //         AND $17
    0x4F,             //         LD C,A
    0xD3, 0xFE,       //         OUT ($FE),A
    0x06, 32,         //         LD B,32
    0x73,             // cell:   LD (HL),E
    0x23,             //         INC HL
    0x10, 0xFC,       //         DJNZ cell
    0x15,             //         DEC D
    0x20, 0xEF,       //         JR NZ,row
    0x18, 0xE7,       //         JR screen
];

/// `RANDOMIZE USR 32768`
const CALL_CHURN: &[u8] = b"\xF9\xC032768";

pub fn busy() -> anyhow::Result<Scene> {
    scene(BUSY, [], &BUSY_LINES)
}

pub fn churn() -> anyhow::Result<Scene> {
    // With ink and paper in every cell, every pixel has to be worked out.
    let pattern = (0x4000..0x5800_u16).map(|address| (address, (address % 251 + 1) as u8));
    scene(CHURN, pattern.chain((0x8000..).zip(CHURN_CODE)), &[CALL_CHURN])
}

fn scene(
    work: &'static str,
    pokes: impl IntoIterator<Item = (u16, u8)>,
    lines: &[&[u8]],
) -> anyhow::Result<Scene> {
    let mut machine = frames::boot(ModelId::Spectrum48K)?;
    pokes.into_iter().for_each(|(address, byte)| _ = machine.poke(address, byte));
    frames::start(&mut *machine, lines)?;
    Ok(Scene::new(work, machine))
}

pub fn measure(race: &Race) -> anyhow::Result<Vec<Ratio>> {
    let mut ratios = Vec::new();
    for (name, work, scene) in
        [("spectrum-busy", BUSY, busy as fn() -> _), ("spectrum-churn", CHURN, churn)]
    {
        if race.wants(work) {
            let scene = scene()?;
            let [ours, theirs] = scene.race(race, &scene)?.map(|outcome| Some(outcome?.0));
            ratios.push(ratio(name, ours, theirs));
        }
    }
    let models = [(ModelId::Spectrum128K, "128K, busy BASIC"), (ModelId::Spectrum48K, BUSY)];
    ratios.push(frames::race_models(race, "spectrum-128k", &BUSY_LINES, models)?);
    Ok(ratios)
}
