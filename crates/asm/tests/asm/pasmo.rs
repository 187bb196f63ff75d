//! Debian's pasmo as the oracle.

use crate::syntax::SHARED;
use crate::{bytes, instructions};
use rand::prelude::*;
use std::fs;
use std::process::Command;

fn pasmo(source: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("main.asm", source), ("lib.asm", "two: db 2\n"), ("data.bin", "AB")] {
        fs::write(
            folder.path().join(name),
            format!("{text}{}", if name == "main.asm" { "\n" } else { "" }),
        )
        .unwrap();
    }
    let run =
        Command::new("pasmo").args(["main.asm", "out"]).current_dir(&folder).output().unwrap();
    assert!(run.status.success(), "{source}\n{}", String::from_utf8_lossy(&run.stderr));
    fs::read(folder.path().join("out")).unwrap()
}

#[test]
#[ignore = "needs pasmo"]
fn the_shared_syntax_is_pasmos() {
    for (source, expected) in SHARED {
        assert_eq!(pasmo(source), *expected, "{source}");
    }
}

#[test]
#[ignore = "needs pasmo"]
fn every_instruction_is_pasmos() {
    // pasmo lacks the indexed forms that copy their result, and two of the ports' instructions.
    let is_known = |code: &[u8]| match *code {
        [0xdd | 0xfd, 0xcb, _, opcode] => opcode & 7 == 6,
        _ => !matches!(code, [0xed, 0x70 | 0x71]),
    };
    let known =
        instructions::all().into_iter().filter(|(_, codes)| codes.iter().any(|it| is_known(it)));
    let source: String = known
        .map(|(text, _)| match text.to_lowercase().split_once(['$', '#', '0']) {
            Some((jump, _)) if jump.starts_with("jr") || jump.starts_with("djnz") => {
                format!(" {jump}$-9\n")
            }
            _ => format!(" {text}\n"),
        })
        .collect();
    assert_eq!(bytes(&source), pasmo(&source));
}

fn expression(random: &mut StdRng, depth: u32) -> String {
    let operators = "+ - * and or xor & | && || = != < > <= >= eq ne lt gt".split(' ');
    let mut text =
        ["", "", "", "-", "~", "!", "not ", "high ", "low "].choose(random).unwrap().to_string();
    for _ in 0..random.random_range(0..4) {
        let scale = ["", "", " / 3", " mod 7", " shl 2", " >> 3", " << 17", " shr 34"]
            .choose(random)
            .unwrap();
        text += &format!(
            "{}{scale} {} ",
            term(random, depth),
            operators.clone().choose(random).unwrap()
        );
    }
    text + &term(random, depth)
}

fn term(random: &mut StdRng, depth: u32) -> String {
    match random.random_range(0..4) {
        0 if depth > 0 => format!("({})", expression(random, depth - 1)),
        1 => random.random::<u16>().to_string(),
        _ => random.random_range(0..4).to_string(),
    }
}

#[test]
#[ignore = "needs pasmo"]
fn random_expressions_have_pasmos_values() {
    let mut random = StdRng::seed_from_u64(2);
    let lines: Vec<_> =
        (0..3000).map(|_| format!(" dw {}\n", expression(&mut random, 2))).collect();
    let (ours, theirs) = (bytes(&lines.concat()), pasmo(&lines.concat()));
    for (at, line) in lines.iter().enumerate() {
        assert_eq!(ours[at * 2..][..2], theirs[at * 2..][..2], "{line}");
    }
}
