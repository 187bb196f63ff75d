use super::tzx_read::SIGNATURE;
use crate::tape::{MAX_LENGTH, csw_runs};
use crate::{Block, Generalized, Symbol, Tape, WriteError};

const VERSION: [u8; 2] = [1, 20];
const PLAIN_RUNS: u8 = 1;

pub(super) fn write(tape: &Tape) -> Result<Vec<u8>, WriteError> {
    if tape.length_without_loops() > MAX_LENGTH {
        tape.timeline()?;
    }
    Ok([SIGNATURE, &VERSION, &write_blocks(&tape.blocks)?].concat())
}

pub(super) fn write_blocks(blocks: &[Block]) -> Result<Vec<u8>, WriteError> {
    let mut out = Out::default();
    for (number, block) in blocks.iter().enumerate() {
        if write_block(&mut out, block).overflowed {
            return Err(WriteError::BlockTooBig { block: number, format: "TZX" });
        }
    }
    Ok(out.written)
}

fn write_block<'a>(out: &'a mut Out, block: &Block) -> &'a mut Out {
    match block {
        Block::Standard { data, pause_ms } => out.byte(0x10).words(&[*pause_ms]).counted(2, data),
        Block::Turbo { timing, data, pause_ms } => {
            out.byte(0x11).words(&[timing.pilot]).words(&timing.sync);
            out.words(&[timing.zero, timing.one, timing.pilot_count]);
            out.byte(data.last_bits).words(&[*pause_ms]).counted(3, &data.bytes)
        }
        Block::Tone { length, count } => out.byte(0x12).words(&[*length, *count]),
        Block::Pulses(lengths) => out.byte(0x13).number(1, lengths.len()).words(lengths),
        Block::PureData { zero, one, data, pause_ms } => {
            out.byte(0x14).words(&[*zero, *one]);
            out.byte(data.last_bits).words(&[*pause_ms]).counted(3, &data.bytes)
        }
        Block::Direct { sample_length, samples, pause_ms } => {
            out.byte(0x15).words(&[*sample_length, *pause_ms]);
            out.byte(samples.last_bits).counted(3, &samples.bytes)
        }
        Block::Csw { sample_rate, runs, pause_ms } => out.byte(0x18).sized(4, |body| {
            body.words(&[*pause_ms]).number(3, *sample_rate as usize).byte(PLAIN_RUNS);
            body.number(4, csw_runs(runs).count()).bytes(runs)
        }),
        Block::Generalized(block) => out.byte(0x19).sized(4, |body| write_generalized(body, block)),
        Block::Pause(pause_ms) => out.byte(0x20).words(&[*pause_ms]),
        Block::GroupStart(name) => out.byte(0x21).counted(1, name),
        Block::GroupEnd => out.byte(0x22),
        Block::Jump(offset) => out.byte(0x23).offset(*offset),
        Block::LoopStart(count) => out.byte(0x24).words(&[*count]),
        Block::LoopEnd => out.byte(0x25),
        Block::Call(offsets) => {
            out.byte(0x26).number(2, offsets.len());
            offsets.iter().fold(out, |out, offset| out.offset(*offset))
        }
        Block::Return => out.byte(0x27),
        Block::Select(places) => out.byte(0x28).sized(2, |body| {
            body.number(1, places.len());
            places.iter().fold(body, |body, (offset, text)| body.offset(*offset).counted(1, text))
        }),
        Block::StopIf48K => out.byte(0x2A).counted(4, &[]),
        Block::Level(high) => out.byte(0x2B).counted(4, &[(*high).into()]),
        Block::Text(text) => out.byte(0x30).counted(1, text),
        Block::Message { seconds, text } => out.byte(0x31).byte(*seconds).counted(1, text),
        Block::ArchiveInfo(fields) => out.byte(0x32).sized(2, |body| {
            body.number(1, fields.len());
            fields.iter().fold(body, |body, (field, text)| body.byte(*field).counted(1, text))
        }),
        Block::Hardware(list) => out.byte(0x33).number(1, list.len()).bytes(list.as_flattened()),
        Block::Custom { name, data } => out.byte(0x35).bytes(name).counted(4, data),
        Block::Other { id, body } => out.byte(*id).bytes(body),
    }
}

fn write_generalized<'a>(out: &'a mut Out, block: &Generalized) -> &'a mut Out {
    let width = |symbols: &[Symbol]| symbols.iter().map(|s| s.pulses.len()).max().unwrap_or(0);
    let describe = |out: &mut Out, uses: usize, symbols: &[Symbol]| {
        let size = if symbols.len() == 256 { 0 } else { symbols.len() };
        out.number(4, uses).number(1, width(symbols)).number(1, size);
    };
    let define = |out: &mut Out, uses: usize, symbols: &[Symbol]| {
        for symbol in symbols.iter().filter(|_| uses > 0) {
            let padding = vec![0; width(symbols) - symbol.pulses.len()];
            out.byte(symbol.polarity as u8).words(&symbol.pulses).words(&padding);
        }
    };
    out.words(&[block.pause_ms]);
    describe(out, block.pilot.len(), &block.pilot_symbols);
    describe(out, block.data_count as usize, &block.data_symbols);
    define(out, block.pilot.len(), &block.pilot_symbols);
    for &(symbol, times) in &block.pilot {
        out.byte(symbol).words(&[times]);
    }
    define(out, block.data_count as usize, &block.data_symbols);
    out.bytes(&block.data)
}

#[derive(Default)]
struct Out {
    written: Vec<u8>,
    /// A number did not fit its field.
    overflowed: bool,
}

impl Out {
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.written.extend(bytes);
        self
    }

    fn byte(&mut self, byte: u8) -> &mut Self {
        self.bytes(&[byte])
    }

    fn words(&mut self, words: &[u16]) -> &mut Self {
        words.iter().fold(self, |out, word| out.bytes(&word.to_le_bytes()))
    }

    fn offset(&mut self, offset: i16) -> &mut Self {
        self.bytes(&offset.to_le_bytes())
    }

    fn number(&mut self, width: usize, number: usize) -> &mut Self {
        self.overflowed |= number as u64 >> (8 * width) != 0;
        self.bytes(&number.to_le_bytes()[..width])
    }

    fn counted(&mut self, width: usize, bytes: &[u8]) -> &mut Self {
        self.number(width, bytes.len()).bytes(bytes)
    }

    fn sized(&mut self, width: usize, fill: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let mut body = Self::default();
        self.overflowed |= fill(&mut body).overflowed;
        self.counted(width, &body.written)
    }
}
