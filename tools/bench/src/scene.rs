//! A machine in the middle of some work, from where every emulator goes on.

use anyhow::{Context, bail};
use typein_machine::{Machine, ModelId};
use typein_media::{Snapshot, SnapshotFormat};

use crate::frames::{self, FRAMES};
use crate::peer_spectrum::{self, PeerSpectrum};
use crate::race::{Entrant, Race};

pub struct Scene {
    pub work: &'static str,
    pub machine: Box<dyn Machine>,
    /// How long the work is.
    pub frames: u32,
}

/// A best speed, and the 64K that the run ended with.
pub type Outcome = Option<(f64, Vec<u8>)>;

impl Scene {
    pub fn new(work: &'static str, machine: Box<dyn Machine>) -> Self {
        Self { work, machine, frames: FRAMES }
    }

    pub fn peer(&self) -> anyhow::Result<impl Fn() -> PeerSpectrum> {
        let Snapshot::Spectrum(snapshot) = self.machine.snapshot() else { bail!("not a Spectrum") };
        let (rom, tape) = (frames::rom("48.rom")?, self.machine.deck().tape());
        let tape = tape.filter(|_| !self.machine.deck().at_end());
        Ok(move || PeerSpectrum::new(&rom, &snapshot, tape.map(|tape| &**tape)))
    }

    /// The extension and the bytes of a snapshot file.
    pub fn to_file(&self) -> anyhow::Result<(&'static str, Vec<u8>)> {
        let extension = if self.machine.model_id() == ModelId::Cpc464 { "sna" } else { "szx" };
        let format = SnapshotFormat::from_extension(extension).context("no such format")?;
        Ok((extension, self.machine.state().to_bytes(format)?))
    }

    /// Ours on this work, and spectrusty on `theirs`, which is the same where it can be.
    pub fn race(&self, race: &Race, theirs: &Scene) -> anyhow::Result<[Outcome; 2]> {
        let (peer, mut our_end, mut their_end) = (theirs.peer()?, None, None);
        let [our_speed, their_speed] = race.run(
            "frames/s",
            [
                Entrant {
                    name: "typein",
                    work: self.work,
                    run: &mut || {
                        let machine = our_end.insert(self.machine.checkpoint());
                        Ok(frames::rate_over(self.frames, &mut **machine))
                    },
                },
                Entrant {
                    name: peer_spectrum::NAME,
                    work: theirs.work,
                    run: &mut || Ok(their_end.insert(peer()).frame_rate(theirs.frames)),
                },
            ],
        )?;
        let ours = our_speed.zip(our_end.map(|machine| machine.memory().to_vec()));
        let other = their_speed.zip(their_end.map(|peer| peer.memory().to_vec()));
        if let (Some((_, ours)), Some((_, other))) = (&ours, &other)
            && self.work == theirs.work
        {
            // A few do, for spectrusty ends its frames 69 T-states sooner.
            println!("their memories ended with {} bytes different\n", differing(ours, other));
        }
        Ok([ours, other])
    }
}

pub fn differing(ours: &[u8], theirs: &[u8]) -> usize {
    ours.iter().zip(theirs).filter(|(a, b)| a != b).count()
}
