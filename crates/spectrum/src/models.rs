//! One description for each model.

use crate::keyboard::KEYBOARD;
use crate::spectrum::Spectrum;
use crate::timing::{TIMING_48K, TIMING_128K, Timing};
use crate::video::layout::{HEIGHT, WIDTH};
use typein_machine::{Family, HardwareOption, Machine, Model, ModelId, ModelSpec};

/// Each model of the Spectrum.
pub static MODELS: &[ModelSpec] =
    &[SPECTRUM_16K.spec(), SPECTRUM_48K.spec(), SPECTRUM_128K.spec(), PLUS_2.spec()];

/// The ZX Spectrum 48K.
pub static MODEL: Model = model(ModelId::Spectrum48K, |roms| SPECTRUM_48K.power_on(roms));

#[derive(Debug)]
pub struct Hardware {
    pub id: ModelId,
    pub model: &'static Model,
    /// The last is 48 BASIC.
    pub roms: &'static [&'static str],
    /// Its banks of RAM, by their numbers on the 128K.
    pub banks: &'static [u8],
}

static SPECTRUM_16K: Hardware = Hardware {
    id: ModelId::Spectrum16K,
    model: &model(ModelId::Spectrum16K, |roms| SPECTRUM_16K.power_on(roms)),
    roms: &["48.rom"],
    banks: &[5],
};

static SPECTRUM_48K: Hardware =
    Hardware { id: ModelId::Spectrum48K, model: &MODEL, roms: &["48.rom"], banks: &[5, 2, 0] };

static SPECTRUM_128K: Hardware = Hardware {
    id: ModelId::Spectrum128K,
    model: &model(ModelId::Spectrum128K, |roms| SPECTRUM_128K.power_on(roms)),
    roms: &["128-0.rom", "128-1.rom"],
    banks: &[0, 1, 2, 3, 4, 5, 6, 7],
};

static PLUS_2: Hardware = Hardware {
    id: ModelId::SpectrumPlus2,
    model: &model(ModelId::SpectrumPlus2, |roms| PLUS_2.power_on(roms)),
    roms: &["plus2-0.rom", "plus2-1.rom"],
    banks: SPECTRUM_128K.banks,
};

const ISSUE: HardwareOption = HardwareOption {
    name: "issue",
    help: "The circuit board; a few early games read the keyboard only on issue 2",
    values: &["3", "2"],
};

const JOYSTICK: HardwareOption = HardwareOption {
    name: "joystick",
    help: "The joystick interface; sinclair is keys 6 to 0, and sinclair2 keys 1 to 5",
    values: &["kempston", "sinclair", "sinclair2", "cursor", "none"],
};

const AY: HardwareOption = HardwareOption {
    name: "ay",
    help: "An add-on sound chip for the 16K or 48K, at the 128K's ports",
    values: &["off", "on"],
};

const fn model(id: ModelId, power_on: fn(&[u8]) -> Option<Box<dyn Machine>>) -> Model {
    Model {
        family: Family::Spectrum,
        name: id.title(),
        cpu_hz: timing(id).cpu_hz,
        keyboard: KEYBOARD,
        options: if id.has_128k() { &[JOYSTICK] } else { &[ISSUE, JOYSTICK, AY] },
        power_on,
    }
}

const fn timing(id: ModelId) -> &'static Timing {
    if id.has_128k() { &TIMING_128K } else { &TIMING_48K }
}

impl Hardware {
    pub fn timing(&self) -> &'static Timing {
        timing(self.id)
    }

    const fn spec(&self) -> ModelSpec {
        ModelSpec::new(self.id, self.model, self.roms, (WIDTH, HEIGHT))
    }

    fn power_on(&'static self, roms: &[u8]) -> Option<Box<dyn Machine>> {
        Some(Box::new(Spectrum::new(self, roms)?))
    }
}
