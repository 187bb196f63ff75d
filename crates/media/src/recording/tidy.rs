//! From the timing that was heard to the one that the firmware meant.

use crate::files::is_near;
use crate::{Block, Timing};

pub(super) fn to_block(heard: Timing, bytes: Vec<u8>) -> Block {
    // The CPC shortens its zeros and lengthens its ones, by more the faster it writes.
    if is_near(heard.one.into(), heard.pilot.into(), 25) {
        let block = Block::piloted(cpc_timing(heard), bytes.clone().into(), 0);
        if block.cpc_record().is_some_and(|record| record.is_intact()) {
            return block;
        }
    }
    Block::piloted(tidy(heard, bytes[0]), bytes.into(), 0)
}

/// The timing that the firmware meant, if `heard` is that on a deck that runs fast or slow.
fn tidy(heard: Timing, first_byte: u8) -> Timing {
    let rom = Timing::spectrum(first_byte);
    let (pilot, bits) = (u32::from(heard.pilot), u32::from(heard.zero) + u32::from(heard.one));
    let bits_at_rom_speed = bits * u32::from(rom.pilot) / pilot.max(1);
    if is_near(pilot, rom.pilot.into(), 20)
        && is_near(bits_at_rom_speed, 3 * u32::from(rom.zero), 10)
    {
        // A longer tone than usual is there for a reason.
        let is_longer = heard.pilot_count > rom.pilot_count + 200;
        Timing { pilot_count: if is_longer { heard.pilot_count } else { rom.pilot_count }, ..rom }
    } else if is_near(2 * bits, 3 * pilot, 10) && is_near(heard.one.into(), pilot, 10) {
        cpc_timing(heard)
    } else {
        heard
    }
}

fn cpc_timing(heard: Timing) -> Timing {
    let zero = heard.pilot / 2;
    let pilot_count = heard.pilot_count.max(Timing::cpc(1000).pilot_count);
    Timing { pilot: 2 * zero, pilot_count, sync: [zero; 2], zero, one: 2 * zero }
}
