//! One description for each model.

use crate::CPU_HZ;
use crate::cpc::Cpc;
use crate::firmware::{CPC_464, CPC_664, CPC_6128, RomTable};
use crate::keyboard::KEYBOARD;
use crate::video::monitor::{HEIGHT, WIDTH};
use typein_machine::{Family, HardwareOption, Machine, Model, ModelId, ModelSpec};

const DISC_ROM: &str = "amsdos.rom";
const PICTURE_SIZE: (usize, usize) = (WIDTH, 2 * HEIGHT);

/// The 464, the 664 and the 6128.
pub static MODELS: &[ModelSpec] = &[
    ModelSpec::new(ModelId::Cpc464, &MODEL, &["cpc464.rom"], PICTURE_SIZE).with_drive_rom(DISC_ROM),
    ModelSpec::new(ModelId::Cpc664, &MODEL_664, &["cpc664.rom", DISC_ROM], PICTURE_SIZE),
    ModelSpec::new(ModelId::Cpc6128, &MODEL_6128, &["cpc6128.rom", DISC_ROM], PICTURE_SIZE),
];

/// The Amstrad CPC 464.
pub static MODEL: Model = model(ModelId::Cpc464, |roms| switch_on(&HARDWARE[0], roms));
static MODEL_664: Model = model(ModelId::Cpc664, |roms| switch_on(&HARDWARE[1], roms));
static MODEL_6128: Model = model(ModelId::Cpc6128, |roms| switch_on(&HARDWARE[2], roms));

/// How a model is built. Its id says how much RAM it has.
pub struct Hardware {
    pub id: ModelId,
    pub model: &'static Model,
    pub has_drives: bool,
    /// The ROM that it was sold with.
    pub rom: &'static RomTable,
}

static HARDWARE: [Hardware; 3] = [
    Hardware { id: ModelId::Cpc464, model: &MODEL, has_drives: false, rom: &CPC_464 },
    Hardware { id: ModelId::Cpc664, model: &MODEL_664, has_drives: true, rom: &CPC_664 },
    Hardware { id: ModelId::Cpc6128, model: &MODEL_6128, has_drives: true, rom: &CPC_6128 },
];

const fn model(id: ModelId, power_on: fn(&[u8]) -> Option<Box<dyn Machine>>) -> Model {
    Model {
        family: Family::Cpc,
        name: id.title(),
        cpu_hz: CPU_HZ,
        keyboard: KEYBOARD,
        options: &[
            HardwareOption {
                name: "crtc",
                help: "The type of video chip; some demos need one or the other",
                values: &["0", "1"],
            },
            HardwareOption { name: "monitor", help: "The monitor", values: &["colour", "green"] },
        ],
        power_on,
    }
}

fn switch_on(hardware: &'static Hardware, roms: &[u8]) -> Option<Box<dyn Machine>> {
    Some(Box::new(Cpc::new(hardware, roms)?))
}
