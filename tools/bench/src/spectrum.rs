//! The Spectrum 48K beside spectrusty, and the 128K beside the 48K.

use anyhow::bail;
use typein_machine::{Machine, ModelId};
use typein_media::{Snapshot, SpectrumSnapshot};

use crate::frames;
use crate::peer_spectrum::{self, PeerSpectrum};
use crate::race::{Entrant, Race, Ratio, ratio};

pub const BUSY: &str = "48K, busy BASIC";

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

/// A Spectrum in the middle of a program, from where both emulators go on.
pub struct Scene {
    rom: Vec<u8>,
    machine: Box<dyn Machine>,
    snapshot: SpectrumSnapshot,
}

impl Scene {
    pub fn busy() -> anyhow::Result<Self> {
        Self::new([], &BUSY_LINES)
    }

    fn churn() -> anyhow::Result<Self> {
        // With ink and paper in every cell, every pixel has to be worked out.
        let pattern = (0x4000..0x5800_u16).map(|address| (address, (address % 251 + 1) as u8));
        Self::new(pattern.chain((0x8000..).zip(CHURN_CODE)), &[CALL_CHURN])
    }

    fn new(pokes: impl IntoIterator<Item = (u16, u8)>, lines: &[&[u8]]) -> anyhow::Result<Self> {
        let rom = frames::rom("48.rom")?;
        let mut machine = frames::boot(ModelId::Spectrum48K)?;
        pokes.into_iter().for_each(|(address, byte)| _ = machine.poke(address, byte));
        frames::start(&mut *machine, lines)?;
        let Snapshot::Spectrum(snapshot) = machine.snapshot() else { bail!("not a Spectrum") };
        Ok(Self { rom, machine, snapshot })
    }

    pub fn peer(&self) -> PeerSpectrum {
        PeerSpectrum::new(&self.rom, &self.snapshot)
    }

    fn race(&self, race: &Race, name: &'static str, work: &'static str) -> anyhow::Result<Ratio> {
        let (mut our_end, mut their_end) = (None, None);
        let [ours, theirs] = race.run(
            "frames/s",
            [
                Entrant {
                    name: "typein",
                    work,
                    run: &mut || {
                        frames::frame_rate(&mut **our_end.insert(self.machine.checkpoint()))
                    },
                },
                Entrant {
                    name: peer_spectrum::NAME,
                    work,
                    run: &mut || their_end.insert(self.peer()).frame_rate(),
                },
            ],
        );
        if let Some((ours, theirs)) = our_end.zip(their_end) {
            // A few do, for spectrusty ends its frames 69 T-states sooner.
            let ours = ours.memory();
            let differing = ours.iter().zip(theirs.memory()).filter(|(a, b)| a != b).count();
            println!("their memories ended with {differing} bytes different\n");
        }
        Ok(ratio(name, ours, theirs))
    }
}

pub fn measure(race: &Race) -> anyhow::Result<Vec<Ratio>> {
    let models = [(ModelId::Spectrum128K, "128K, busy BASIC"), (ModelId::Spectrum48K, BUSY)];
    Ok(vec![
        Scene::busy()?.race(race, "spectrum-busy", BUSY)?,
        Scene::churn()?.race(race, "spectrum-churn", "48K, attribute churn")?,
        frames::race_models(race, "spectrum-128k", &BUSY_LINES, models)?,
    ])
}
