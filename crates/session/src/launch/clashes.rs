//! What a program would lose without paging, where all the banks of one window are the same RAM.

use typein_machine::Machine;
use typein_media::MachineState;

const BANK: usize = 0x4000;
/// The 128K's editor keeps its own data in the top of bank 7.
const EDITOR: usize = 0x2b00;
/// A bit for each of the CPC's RAM configurations that use another window than &4000.
const OTHER_WINDOWS: u8 = 0b1110;

/// At how many addresses two banks hold different data. A zero is taken for unused.
pub(super) fn count(machine: &dyn Machine) -> usize {
    match machine.state() {
        MachineState::Spectrum(state) => {
            let mut banks = [0, 1, 3, 4, 6, 7].map(|bank| &state.banks[bank][..]);
            banks[5] = &banks[5][..EDITOR];
            among(&banks)
        }
        MachineState::Cpc(state) => {
            let extra = state.extra_ram.as_deref().map_or(&[][..], |ram| ram);
            if machine.usage().banks & OTHER_WINDOWS != 0 {
                return extra.iter().filter(|&&byte| byte != 0).count();
            }
            among(&Vec::from_iter(extra.chunks(BANK).chain([&state.ram[BANK..2 * BANK]])))
        }
    }
}

fn among(banks: &[&[u8]]) -> usize {
    let clashes = |&at: &usize| {
        let mut used = banks.iter().filter_map(|bank| bank.get(at)).filter(|&&byte| byte != 0);
        used.next().is_some_and(|first| used.any(|other| other != first))
    };
    (0..BANK).filter(clashes).count()
}
