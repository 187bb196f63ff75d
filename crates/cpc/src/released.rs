//! The first release's snapshot, which has room only for a 464.

use typein_media::{CpcSnapshot, CpcState, ModelId, Snapshot};

pub fn snapshot(mut state: CpcState) -> Snapshot {
    (state.model, state.extra_ram, state.drives) = (ModelId::Cpc464, None, None);
    Snapshot::Cpc(CpcSnapshot::try_from(state).expect("it is a plain 464's"))
}
