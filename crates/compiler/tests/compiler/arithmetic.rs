//! Each operator and function against the ROM's, on numbers of every form.

use crate::rig::{GO_TO_0, Run, SCRATCH, compiled, difference, program};
use rand::prelude::*;
use typein_basic::Program;
use typein_compiler::Options;

const OF_TWO: &str = "x+y x-y x*y x/y INT_(x/y) x<y x<=y x>y x>=y x=y x<>y x_AND_y x_OR_y ABS_x^y \
    SIN_x-SIN_y+COS_x-SIN_x SQR_ABS_x-LN_ABS_x+SQR_ABS_y+LN_ABS_x";
const OF_ONE: &str = "-x INT_x ABS_x SGN_x NOT_x SIN_x COS_x TAN_x ATN_x ASN_x ACS_x EXP_x LN_x SQR_x \
    CODE_CHR$_x LEN_STR$_x VAL_STR$_x";

/// Rich in the patterns at which carries and rounding go wrong.
fn number(random: &mut StdRng, near: [u8; 5]) -> [u8; 5] {
    let mut bytes = [0; 5].map(|_| match random.random() {
        true => random.random(),
        false => *[0, 0, 0, 1, 0x7f, 0x80, 0xff, 0xff].choose(random).unwrap(),
    });
    match random.random_range(0..12) {
        0..3 => return [0, if bytes[1] > 0xc0 { 0xff } else { 0 }, bytes[2], bytes[3], 0],
        3 => bytes[0] = bytes[0].max(1),
        4 if near[0] != 0 => {
            return [near[0], near[1] ^ bytes[1] & 0x80, near[2], near[3], bytes[4]];
        }
        5..7 => bytes[0] = random.random_range(0x60..0xa4),
        7..9 => bytes[0] = random.random_range(0x7e..0x93),
        _ => bytes[0] = random.random_range(0x7c..0x84),
    }
    bytes
}

/// Works out `expression` for many x and y. After an error it goes on to the next, by `GO TO`.
fn compare(expression: &str, seed: u64, count: usize) {
    let listing = format!(
        "10 IF NOT PEEK {SCRATCH} THEN POKE {SCRATCH},1: DIM r({count}): LET i=0\n\
         20 LET i=i+1: IF i>{count} THEN STOP\n\
         30 LET x=a(i): LET y=b(i): LET r(i)={expression}: GO TO 20"
    );
    let mut random = StdRng::seed_from_u64(seed);
    let firsts: Vec<_> = (0..count).map(|_| number(&mut random, [0; 5])).collect();
    let seconds: Vec<_> = firsts.iter().map(|&first| number(&mut random, first)).collect();
    let array = |letter: u8, numbers: &[[u8; 5]]| {
        let (size, count) = ((3 + 5 * count as u16).to_le_bytes(), (count as u16).to_le_bytes());
        [&[letter][..], &size, &[1], &count, &numbers.concat()].concat()
    };
    let variables = [array(0x81, &firsts), array(0x82, &seconds)].concat();
    let program = Program { variables, ..program(&listing) };
    let mut runs = [Run::new(&program), Run::new(&compiled(&program, &Options::default()).program)];
    loop {
        runs = runs.map(|run| run.finish(100_000, &[]));
        let differs = difference(&runs[0], &runs[1]);
        assert!(differs.is_none(), "{expression}, seed {seed}: {}", differs.unwrap());
        if runs[0].report().starts_with('9') {
            break;
        }
        runs.iter_mut().for_each(|run| run.enter(GO_TO_0));
    }
}

fn compare_all(seed: u64, count: usize) {
    for expression in OF_TWO.split_whitespace().chain(OF_ONE.split_whitespace()) {
        let is_basic = expression.len() == 3 && expression.contains(['+', '-', '*', '/']);
        compare(&expression.replace('_', " "), seed, if is_basic { 8 * count } else { count });
    }
}

#[test]
fn every_operator_and_function_gives_the_roms_bits() {
    compare_all(0, 20);
}

#[test]
#[ignore = "slow"]
fn they_do_for_many_more_numbers() {
    let seeds = std::env::var("TYPEIN_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    (1..=seeds).for_each(|seed| compare_all(seed, 150));
}

#[test]
#[ignore = "slow"]
fn rnd_goes_through_the_roms_whole_sequence() {
    let program = program("10 LET s=0: FOR i=0 TO 65535: LET s=s+RND*i: NEXT i");
    let compiled = compiled(&program, &Options::default()).program;
    let [expected, found] = [program, compiled].map(|it| Run::new(&it).finish(200_000, &[]));
    assert_eq!((difference(&expected, &found), expected.report().as_str()), (None, "0 10:4"));
}
