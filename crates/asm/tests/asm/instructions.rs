use crate::{build, bytes};
use std::collections::BTreeMap;
use typein_z80::disassemble;

/// Every instruction as the disassembler writes it, with each of its encodings.
pub fn all() -> BTreeMap<String, Vec<Vec<u8>>> {
    let prefixes: [&[u8]; 7] =
        [&[], &[0xcb], &[0xed], &[0xdd], &[0xfd], &[0xdd, 0xcb, 5], &[0xfd, 0xcb, 0xfb]];
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for (prefix, opcode) in prefixes.iter().flat_map(|&it| (0..=255).map(move |op| (it, op))) {
        let code = [prefix, &[opcode, 0x12, 0x34, 0x56]].concat();
        let instruction = disassemble(0, *code.first_chunk().unwrap());
        let code = code[..instruction.length.into()].to_vec();
        all.entry(instruction.to_string()).or_default().push(code);
    }
    all
}

#[test]
fn every_instruction_that_the_disassembler_knows_assembles_to_its_bytes() {
    let all = all();
    assert!(all.len() > 1100, "{}", all.len());
    for (text, encodings) in all {
        let code = bytes(&format!(" {text}"));
        assert!(encodings.contains(&code), "{text}: {code:02x?}, not one of {encodings:02x?}");
    }
}

#[test]
fn what_the_z80_lacks_is_refused() {
    let lacking = "ld (hl),(hl)|ld h,ixl|ld ixh,iyl|ld ixh,(ix+1)|ld (hl),ixh|ld (ix+1),(iy+1)|\
        ld ixl,h|add ix,hl|add hl,ix|add ix,iy|adc hl,ix|jr po,0|push sp|pop a|ld af,1|rst 1|im 3|\
        bit 8,a|rlc ixh|bit 0,(ix+1),b|ex de,ix|ld bc,de|jp (ix+1)|inc 1|nop a|ld a|in a,1|ld b,(de)";
    for text in lacking.split('|') {
        assert!(build(&format!(" {text}")).has_errors(), "{text}");
    }
}
