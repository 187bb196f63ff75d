//! The CPC. No crate emulates one, so spectrusty's busy Spectrum is the yardstick.

use typein_machine::ModelId;

use crate::frames::{self, FRAMES, frame_rate};
use crate::peer_spectrum;
use crate::race::{Entrant, Race, Ratio, ratio};
use crate::scene::Scene;
use crate::spectrum::{self, BUSY};

const BUSY_464: &str = "464, busy BASIC";

/// Channel 129 drops the last note, so that `SOUND` never waits.
const BUSY_LINES: [&[u8]; 2] = [
    b"10 FOR i=1 TO 100:MOVE 0,0:DRAW 6*i,399,1+i MOD 3:PRINT i;SIN(i):SOUND 129,50+i,50,7:NEXT:GOTO 10",
    b"RUN",
];

pub fn busy() -> anyhow::Result<Scene> {
    let mut machine = frames::boot(ModelId::Cpc464)?;
    frames::start(&mut *machine, &BUSY_LINES)?;
    Ok(Scene::new(BUSY_464, machine))
}

pub fn measure(race: &Race) -> anyhow::Result<Vec<Ratio>> {
    let ready = frames::boot(ModelId::Cpc464)?;
    let (busy, spectrum) = (busy()?.machine, spectrum::busy()?);
    let peer = spectrum.peer()?;
    let name = "typein";
    let [ready, busy, yardstick] = race.run(
        "frames/s",
        [
            Entrant { name, work: "464, Ready", run: &mut || frame_rate(&*ready) },
            Entrant { name, work: BUSY_464, run: &mut || frame_rate(&*busy) },
            Entrant {
                name: peer_spectrum::NAME,
                work: BUSY,
                run: &mut || Ok(peer().frame_rate(FRAMES)),
            },
        ],
    )?;
    let models = [(ModelId::Cpc6128, "6128, busy BASIC"), (ModelId::Cpc464, BUSY_464)];
    let big = frames::race_models(race, "cpc-6128", &BUSY_LINES, models)?;
    Ok(vec![ratio("cpc-ready", ready, yardstick), ratio("cpc-busy", busy, yardstick), big])
}
