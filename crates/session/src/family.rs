//! What the models of one family have in common, beyond the hardware.

use typein_basic::Dialect;
use typein_machine::Family;

#[derive(Clone, Copy, Debug)]
pub struct FamilyInfo {
    pub id: Family,
    /// Its table in the settings file, and its folder of states.
    pub short_name: &'static str,
    /// What people call it.
    pub title: &'static str,
    pub command: &'static str,
    pub dialect: Dialect,
    pub tape_extension: &'static str,
    /// Of the snapshot format that holds the most.
    pub state_extension: &'static str,
    /// How many presses of its key stop a BASIC program. The CPC's first only pauses it.
    pub break_presses: u8,
}

const SPECTRUM: FamilyInfo = FamilyInfo {
    id: Family::Spectrum,
    short_name: "spectrum",
    title: "ZX Spectrum",
    command: "zxemu",
    dialect: Dialect::Sinclair,
    tape_extension: "tap",
    state_extension: "szx",
    break_presses: 1,
};

const CPC: FamilyInfo = FamilyInfo {
    id: Family::Cpc,
    short_name: "cpc",
    title: "Amstrad CPC",
    command: "cpcemu",
    dialect: Dialect::Locomotive,
    tape_extension: "cdt",
    state_extension: "sna",
    break_presses: 2,
};

pub const ALL: [FamilyInfo; 2] = [SPECTRUM, CPC];

pub fn info(family: Family) -> FamilyInfo {
    match family {
        Family::Spectrum => SPECTRUM,
        Family::Cpc => CPC,
    }
}

pub(crate) fn with_dialect(dialect: Dialect) -> Family {
    if dialect == CPC.dialect { CPC.id } else { SPECTRUM.id }
}

impl FamilyInfo {
    pub fn other(self) -> Self {
        if self.id == CPC.id { SPECTRUM } else { CPC }
    }

    /// The bundled games for this family.
    pub fn games(self) -> impl Iterator<Item = typein_games::Game> {
        typein_games::all().filter(move |game| game.tape.path.ends_with(self.tape_extension))
    }
}
