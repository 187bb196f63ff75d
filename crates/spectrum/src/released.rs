//! The first release's snapshot, which has room only for a 48K.

use typein_media::{ModelId, Snapshot, SpectrumState};

/// The 48K that the CPU sees.
pub fn snapshot(mut state: SpectrumState) -> Snapshot {
    state.banks[0] = state.banks[state.paged_banks()[2]];
    state.model = ModelId::Spectrum48K;
    Snapshot::Spectrum(state.try_into().unwrap_or_default())
}
