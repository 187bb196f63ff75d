//! The machines that are emulated.

use std::fmt;

/// Which of the two lines of machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Spectrum,
    Cpc,
}

/// One model of either family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ModelId {
    Spectrum16K,
    Spectrum48K,
    Spectrum128K,
    SpectrumPlus2,
    Cpc464,
    Cpc664,
    Cpc6128,
}

impl ModelId {
    pub const ALL: &'static [Self] = &[
        Self::Spectrum16K,
        Self::Spectrum48K,
        Self::Spectrum128K,
        Self::SpectrumPlus2,
        Self::Cpc464,
        Self::Cpc664,
        Self::Cpc6128,
    ];

    /// The model that is used when nothing asks for another: the 48K or the 464.
    pub const fn default_of(family: Family) -> Self {
        match family {
            Family::Spectrum => Self::Spectrum48K,
            Family::Cpc => Self::Cpc464,
        }
    }

    /// From its [`name`](Self::name), in either case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|model| model.name().eq_ignore_ascii_case(name))
    }

    /// What `--model` calls it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Spectrum16K => "16k",
            Self::Spectrum48K => "48k",
            Self::Spectrum128K => "128k",
            Self::SpectrumPlus2 => "plus2",
            Self::Cpc464 => "464",
            Self::Cpc664 => "664",
            Self::Cpc6128 => "6128",
        }
    }

    /// What people call it. This is also how it is displayed.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Spectrum16K => "ZX Spectrum 16K",
            Self::Spectrum48K => "ZX Spectrum 48K",
            Self::Spectrum128K => "ZX Spectrum 128K",
            Self::SpectrumPlus2 => "ZX Spectrum +2",
            Self::Cpc464 => "Amstrad CPC 464",
            Self::Cpc664 => "Amstrad CPC 664",
            Self::Cpc6128 => "Amstrad CPC 6128",
        }
    }

    pub const fn family(self) -> Family {
        match self {
            Self::Cpc464 | Self::Cpc664 | Self::Cpc6128 => Family::Cpc,
            _ => Family::Spectrum,
        }
    }

    /// Whether it has 128K of RAM, and pages it.
    pub const fn has_128k(self) -> bool {
        matches!(self, Self::Spectrum128K | Self::SpectrumPlus2 | Self::Cpc6128)
    }
}

impl fmt::Display for ModelId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.title())
    }
}
