//! What the machine's own `SAVE` has written: one stored tape for each family, which only grows.

use crate::host::PageHost;
use anyhow::{Context, Result, bail};
use typein_media::{Block, Family, Medium, Tape, TapeFormat};
use typein_session::Host;

fn key(family: Family) -> &'static str {
    if family == Family::Cpc { "tapes/saved.cdt" } else { "tapes/saved.tzx" }
}

pub fn load(host: &PageHost, family: Family) -> Result<Tape> {
    let Some(bytes) = host.load(key(family))? else { return Ok(Tape::default()) };
    let media = typein_media::read(&bytes, key(family), Some(family));
    match media.context("the tape of saved files cannot be read")?.content {
        Medium::Tape(tape) => Ok(tape),
        _ => bail!("the tape of saved files is no tape"),
    }
}

pub fn add(host: &PageHost, family: Family, blocks: Vec<Block>) -> Result<()> {
    let mut tape = load(host, family)?;
    blocks.into_iter().for_each(|block| tape.record(block));
    host.store(key(family), &tape.to_bytes(TapeFormat::Tzx)?)
}

/// In the format that the family's other emulators expect.
pub fn to_bytes(tape: &Tape, family: Family) -> Result<Vec<u8>> {
    Ok(tape.to_bytes(if family == Family::Cpc { TapeFormat::Tzx } else { TapeFormat::Tap })?)
}
