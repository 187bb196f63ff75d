//! A run-time library, cut into parts that can be placed anywhere.
//!
//! Its source starts each part with `org $+GAP`. It is assembled with a gap of 0 and with one of
//! 256, which moves the nth part by n pages. A byte that comes out n greater is then the high byte
//! of an address in the nth part.

use super::code::{Code, Label};
use std::collections::HashMap;
use typein_asm::{Assembly, NoFiles, assemble};

pub struct Library {
    /// One with no bytes only names something that the compiler supplies.
    pub parts: Vec<Code>,
    labels: HashMap<String, (usize, u16)>,
}

fn assembled(source: &str, gap: u16) -> Assembly {
    let assembly = assemble("runtime", &format!("GAP equ {gap}\n{source}"), &mut NoFiles);
    assert_eq!(assembly.problems(), [], "the run-time library must assemble");
    assembly
}

impl Library {
    pub fn new(source: &str) -> Self {
        let (close, apart) = (assembled(source, 0), assembled(source, 256));
        let part_of = |close: u16, apart: u16| usize::from((apart - close) >> 8);
        let labels = close.symbols().iter().zip(apart.symbols()).filter(|(it, _)| it.is_label);
        let labels: Vec<_> = labels.map(|(it, far)| (it, part_of(it.value, far.value))).collect();
        let mut starts = vec![u16::MAX; labels.last().map_or(0, |(_, part)| part + 1)];
        for (label, part) in &labels {
            starts[*part] = starts[*part].min(label.value);
        }
        let mut parts = vec![Code::default(); starts.len()];
        for (line, far) in close.lines().iter().zip(apart.lines()) {
            let part = &mut parts[part_of(line.address, far.address)];
            let bytes = &close.bytes()[usize::from(line.address - close.origin())..][..line.length];
            let moved = &apart.bytes()[usize::from(far.address - apart.origin())..];
            for at in (1..bytes.len()).filter(|&at| bytes[at] != moved[at]) {
                let target = usize::from(moved[at].wrapping_sub(bytes[at]));
                let offset = u16::from_le_bytes([bytes[at - 1], bytes[at]]) - starts[target];
                part.uses.push((part.bytes.len() + at - 1, Label::Part(target, offset)));
            }
            part.put(bytes);
        }
        let placed = |(label, part): (&typein_asm::Symbol, usize)| {
            (label.name.clone(), (part, label.value - starts[part]))
        };
        Self { parts, labels: labels.into_iter().map(placed).collect() }
    }

    /// The part that a label lies in, if it is the library's, and its offset there.
    pub fn find(&self, label: &Label) -> Option<(usize, u16)> {
        match *label {
            Label::Routine(name) => Some(self.labels[name]),
            Label::Part(part, offset) => Some((part, offset)),
            _ => None,
        }
    }
}
