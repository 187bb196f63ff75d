use crate::{Family, Keyboard, Machine};
use std::ops::Deref;
use typein_media::ModelId;

/// All that is known of a model before one is switched on. It also reads as its [`Model`].
#[derive(Debug)]
#[non_exhaustive]
pub struct ModelSpec {
    pub id: ModelId,
    /// The names of its ROM files, in the order that [`switch_on`](Self::switch_on) takes them.
    pub roms: &'static [&'static str],
    /// For a model that was sold without a drive but can have one, the ROM file that
    /// [`Machine::attach_drives`] takes.
    pub drive_rom: Option<&'static str>,
    /// The width and height of its picture as shown, with square pixels.
    pub picture_size: (usize, usize),
    pub model: &'static Model,
}

impl ModelSpec {
    #[doc(hidden)]
    pub const fn new(
        id: ModelId,
        model: &'static Model,
        roms: &'static [&'static str],
        picture_size: (usize, usize),
    ) -> Self {
        Self { id, roms, drive_rom: None, picture_size, model }
    }

    #[doc(hidden)]
    pub const fn with_drive_rom(self, name: &'static str) -> Self {
        Self { drive_rom: Some(name), ..self }
    }

    /// Takes the contents of [`roms`](Self::roms). `None` if they have the wrong size.
    pub fn switch_on(&self, roms: &[impl AsRef<[u8]>]) -> Option<Box<dyn Machine>> {
        (self.model.power_on)(&Vec::from_iter(roms.iter().map(AsRef::as_ref)).concat())
    }
}

impl Deref for ModelSpec {
    type Target = Model;

    fn deref(&self) -> &Model {
        self.model
    }
}

/// The part of a [`ModelSpec`] that a running machine tells.
#[derive(Debug)]
pub struct Model {
    pub family: Family,
    /// Such as `ZX Spectrum 48K`.
    pub name: &'static str,
    pub cpu_hz: u32,
    pub keyboard: Keyboard,
    pub options: &'static [HardwareOption],
    /// Switches a machine on, with all its ROMs end to end. `None` if they have the wrong size.
    pub power_on: fn(rom: &[u8]) -> Option<Box<dyn Machine>>,
}

/// A way in which real machines differed. It becomes a command-line option, a setting and a line
/// of the menu.
#[derive(Debug)]
pub struct HardwareOption {
    /// Such as `crtc`.
    pub name: &'static str,
    pub help: &'static str,
    /// The first is the default.
    pub values: &'static [&'static str],
}
