//! What a TZX says about the machines that it runs on.

use crate::{Block, Family, ModelId, Tape};

const COMPUTER: u8 = 0;
/// The kind and the ID of the 128K's sound chip.
const AY: [u8; 2] = [3, 0];

/// How a tape gets on with a piece of hardware.
const RUNS: u8 = 0;
const USES: u8 = 1;
const RUNS_WITHOUT_USING: u8 = 2;
const DOES_NOT_RUN: u8 = 3;

const SPECTRUM_16K: u8 = 0x00;
/// The 48K or Plus, the issue 1 48K, and the CPC 464.
const DEFAULTS: [u8; 3] = [0x01, 0x02, 0x15];

/// The bigger machines, best first, with the model that runs their tapes.
const BIGGER: [(u8, ModelId); 7] = [
    (0x03, ModelId::Spectrum128K),
    (0x04, ModelId::SpectrumPlus2),
    (0x17, ModelId::Cpc6128),
    (0x16, ModelId::Cpc664),
    (0x0E, ModelId::Spectrum128K),
    (0x05, ModelId::SpectrumPlus2),
    (0x08, ModelId::Spectrum128K),
];

#[derive(Default)]
pub(super) struct Wishes {
    pub model: Option<ModelId>,
    pub better_model: Option<ModelId>,
    /// If it is for a machine that is not emulated.
    pub note: Option<String>,
}

pub(super) fn wishes(tape: &Tape) -> Wishes {
    let lists = tape.blocks.iter().filter_map(|block| match block {
        Block::Hardware(list) => Some(list),
        _ => None,
    });
    let entries: Vec<[u8; 3]> = lists.flatten().copied().collect();
    if entries.is_empty() {
        return Wishes::default();
    }
    let says = |id: u8, hows: &[u8]| hows.iter().any(|&how| entries.contains(&[COMPUTER, id, how]));
    let family = tape.family();
    let is_of_family = |model: ModelId| family.is_none_or(|family| family == model.family());
    let bigger =
        |hows: &[u8]| BIGGER.into_iter().find(|&(id, model)| is_of_family(model) && says(id, hows));
    let at_all = [RUNS, USES, RUNS_WITHOUT_USING];
    let runs_on_default = DEFAULTS.iter().any(|&id| says(id, &at_all));
    // Many tapes fail on an issue 1 alone.
    let fails_on_default =
        !runs_on_default && [0x01, 0x15].iter().any(|&id| says(id, &[DOES_NOT_RUN]));
    let runs_on_16k = says(SPECTRUM_16K, &at_all);
    let wanted = match (fails_on_default, runs_on_default || runs_on_16k) {
        (true, true) => Some((SPECTRUM_16K, ModelId::Spectrum16K)),
        (true, false) => bigger(&at_all).or_else(|| {
            let id = if says(0x15, &[DOES_NOT_RUN]) { 0x17 } else { 0x03 };
            let is_ruled_out = says(id, &[DOES_NOT_RUN]);
            BIGGER.into_iter().find(|&(at, model)| at == id && is_of_family(model) && !is_ruled_out)
        }),
        (false, false) => bigger(&[RUNS, USES]),
        (false, true) => None,
    };
    let uses_ay = entries.contains(&[AY[0], AY[1], USES]) && family != Some(Family::Cpc);
    let better_model = bigger(&[USES]).map(|(_, model)| model);
    let better_model = better_model.or(uses_ay.then_some(ModelId::Spectrum128K));
    let named = |id: u8| Some(format!("the tape says that it is for the {}", other_machine(id)?));
    let note = match wanted {
        Some((id, model)) => named(id).map(|start| format!("{start}; the {model} stands in")),
        None if runs_on_default || runs_on_16k || bigger(&at_all).is_some() => None,
        None => (0..=u8::MAX)
            .filter(|&id| says(id, &[RUNS, USES]))
            .find_map(named)
            .map(|start| format!("{start}, which is not emulated")),
    };
    let model = wanted.map(|(_, model)| model);
    Wishes { model, better_model: better_model.filter(|_| model.is_none()), note }
}

fn other_machine(id: u8) -> Option<&'static str> {
    Some(match id {
        0x05 => "ZX Spectrum +2A or +3",
        0x06 => "Timex TC2048",
        0x07 => "Timex TS2068",
        0x08 => "Pentagon 128",
        0x09 => "SAM Coupé",
        0x0C => "ZX80",
        0x0D => "ZX81",
        0x0E => "Spanish ZX Spectrum 128K",
        0x18 => "Amstrad 464 Plus",
        0x19 => "Amstrad 6128 Plus",
        0x1A => "Jupiter Ace",
        0x1B => "Enterprise",
        0x1C => "Commodore 64",
        _ => return None,
    })
}
