use super::generate::Generator;
use super::{Computer, assert_none, rom, seed};
use crate::{analyzed, errors};
use rand::Rng;
use typein_media::ModelId::{self, Spectrum48K, Spectrum128K, SpectrumPlus2};

const PROG: usize = 23635;
const VARS: usize = 23627;

const GRAMMAR: &str = r#"
line -> <statement> | <statement> | <statement> : <line> | IF <n> THEN <line> | : <line> ;;
statement -> CLS | LET <nv> = <n> | LET <sv> = <s> | LET <nv> = <n> | PRINT <items> | PRINT
 | PRINT <items> | LPRINT <items> | INPUT <inputs> | FOR k = <n> TO <n> | NEXT k | RETURN
 | FOR k = <n> TO <n> STEP <n> | GO_TO <n> | GO_SUB <n> | DIM z ( <n> ) | DIM z $ ( <n> , <n> )
 | READ <nv> , <sv> | DATA <n> , <s> | RESTORE | RESTORE <n> | <optional> | <optional> <n>
 | <one> <n> | <two> <n> , <n> | PLOT <point> | DRAW <point> | DRAW <point> , <n> | <none>
 | CIRCLE <point> , <n> | DEF_FN k ( ) = <n> | DEF_FN k $ ( x , z $ ) = <s> | REM
 | DEF_FN b ( x ) = <n> | <tape> <s> <kind> | <tape> <s> | LIST # <n> | LIST # <n> , <n>
 | OPEN_# <n> , <s> | CLOSE_# <n> | MOVE <s> , <s> | ERASE <s> | FORMAT <s> | IF <n> THEN ;;
none -> STOP | NEW | CONTINUE | COPY | CAT ;;
optional -> RUN | RANDOMIZE | CLEAR | LIST | LLIST ;;
one -> PAUSE | BORDER | <colour> ;;
two -> POKE | BEEP | OUT ;;
colour -> INK | PAPER | FLASH | BRIGHT | INVERSE | OVER ;;
point -> <n> , <n> | <colour> <n> ; <point> | <colour> <n> , <point> ;;
tape -> SAVE | LOAD | VERIFY | MERGE ;;
kind -> CODE | CODE <n> | CODE <n> , <n> | SCREEN$ | LINE <n> | DATA z ( ) | DATA z $ ( ) ;;
items -> <item> | <item> <separator> <items> | <separator> <items> | <item> <separator> ;;
item -> <n> | <s> | AT <n> , <n> | TAB <n> | # <n> | <colour> <n> ;;
inputs -> <input> | <input> <separator> <inputs> | <separator> ;;
input -> <nv> | <sv> | LINE <sv> | "?" | ( <items> ) | <item> ;;
separator -> ; | , | ' ;;
nv -> x | xz1 | Kb | z ( <n> ) | z ( <n> , <n> ) ;;
sv -> z $ | z $ <slice> | z $ ( <n> , <n> TO ) | z $ ( <n> , ) | z $ ( <n> ) <slice> ;;
slice -> ( <n> ) | ( <n> TO <n> ) | ( TO <n> ) | ( <n> TO ) | ( TO ) | ( ) ;;
n -> 1 | <number> | <nv> | <nv> | <n> <operator> <n> | <s> <comparison> <s> | ( <n> ) | - <n>
 | + <n> | NOT <n> | <function> <n> | <measure> <s> | <constant> | FN k ( ) | FN b ( <n> , <s> )
 | POINT ( <n> , <n> ) | ATTR ( <n> , <n> ) ;;
constant -> PI | RND | BIN | BIN 101 | BIN 1111111111111111 | .5 | 2e3 | e | . ;;
s -> "" | "a""b:TO" | <sv> | <s> + <s> | <s> AND <n> | ( <s> ) <slice> | "xyz" <slice> | CHR$ <n>
 | STR$ <n> | VAL$ <s> | INKEY$ | INKEY$ # <n> | SCREEN$ ( <n> , <n> ) | FN k $ ( <n> ) ;;
operator -> + | - | * | / | ^ | AND | OR | <comparison> ;;
comparison -> = | < | > | <= | >= | <> ;;
function -> SIN | COS | TAN | ASN | ACS | ATN | LN | EXP | INT | SQR | SGN | ABS | PEEK | IN | USR ;;
measure -> LEN | CODE | VAL | USR ;;
"#;

const GRAMMAR_128: &str = r#"
line -> <statement> | <statement> | <statement> : <line> | IF <n> THEN <line> | <later> ;;
later -> SPECTRUM | PLAY <s> | PLAY <s> , <s> , <s> | CAT ! | ERASE ! <s> | <tape> ! <s> <kind>
 | <tape> ! <s> | FORMAT <s> ; <n> ;;
"#;

/// The keywords from token 0xa3 on, as the ROM spells them; the 48K lacks the first two.
fn keywords() -> Vec<String> {
    let rom = rom("48.rom");
    let words = rom[0x96..].split_inclusive(|byte| byte & 0x80 != 0).take(91);
    let words = words.map(|word| word.iter().map(|byte| char::from(byte & 0x7f)).collect());
    ["SPECTRUM".into(), "PLAY".into()].into_iter().chain(words).collect()
}

/// The words as a listing has them, and as the keyboard would have typed them.
fn text_and_codes(words: &[String], keywords: &[String]) -> (String, Vec<u8>) {
    let (mut text, mut codes) = ("10 ".to_owned(), b"10".to_vec());
    for word in words {
        match keywords.iter().position(|keyword| keyword == word) {
            Some(index) if !text.contains("REM") => {
                text += &format!(" {word} ");
                codes.push(0xa3 + index as u8);
            }
            _ => {
                text += word;
                codes.extend(word.bytes());
            }
        }
    }
    (text, codes)
}

/// Text cannot tell these from a keyword, or a keyword from these.
fn is_ambiguous(words: &[String]) -> bool {
    let joined = words.join(" ");
    words[0].starts_with(|first: char| first.is_ascii_digit())
        // Anywhere else, a listing takes these for names.
        || words.windows(2).any(|it| matches!(&it[1][..], "PLAY" | "SPECTRUM") && it[0] != ":" && it[0] != "THEN")
        || ["< >", "< =", "> ="].iter().any(|pair| joined.contains(pair))
        || words.windows(3).any(|it| {
            it[0] == "LET" && it[1].len() > 1 && it[1] == it[1].to_uppercase() && it[2] == "="
        })
}

/// The ROM leaves what was there before in the room that `DEF FN` keeps for its arguments.
fn clear_arguments(line: &mut [u8]) {
    let mut at = 4;
    while at < line.len() {
        if line[at] == 0x0e {
            if line[at - 1].is_ascii_alphabetic() || line[at - 1] == b'$' {
                line[at + 1..at + 6].fill(0);
            }
            at += 5;
        }
        at += 1;
    }
}

/// Also says whether the ROM took the line.
fn disagreement(fresh: &Computer, text: &str, codes: &[u8]) -> (Option<String>, bool) {
    let mut computer = fresh.copy();
    // The 128's editor takes letters, and drops one space on either side of a keyword.
    let letters =
        text.replace("  ", " ").replacen(" :", ":", usize::from(text.starts_with("10 :")));
    computer.enter(if fresh.1 == Spectrum48K { codes } else { letters.trim_end().as_bytes() });
    let mut stored = computer.between(PROG, VARS);
    clear_arguments(&mut stored);
    let compiled = analyzed(text, fresh.version()).compiled();
    let ours = if errors(&compiled).is_empty() { &compiled.program.lines[..] } else { &[] };
    let differs = (ours != stored)
        .then(|| format!("{text}\n  ROM {stored:02x?}\n  we  {ours:02x?} {:?}", errors(&compiled)));
    (differs, !stored.is_empty())
}

fn compare_lines(model: ModelId, count: usize, seed: u64) {
    let (fresh, keywords) = (Computer::new(model), keywords());
    let mut generator =
        Generator::new(&[GRAMMAR_128, GRAMMAR][usize::from(model == Spectrum48K)..], seed);
    let lines = std::iter::repeat_with(|| generator.line()).filter(|words| !is_ambiguous(words));
    let lines = lines.map(|words| text_and_codes(&words, &keywords));
    // A fault in the 128's editor turns `a>b1` into `ab>1`.
    let is_moved = |pair: &[u8]| b"<>".contains(&pair[0]) && pair[1].is_ascii_alphabetic();
    let lines =
        lines.filter(|it| model == Spectrum48K || !it.1.windows(2).any(is_moved)).take(count);
    let (differences, taken): (Vec<_>, Vec<_>) =
        lines.map(|(text, codes)| disagreement(&fresh, &text, &codes)).unzip();
    assert_none(&differences.into_iter().flatten().collect::<Vec<_>>());
    let taken = taken.iter().filter(|&&taken| taken).count();
    assert!((count / 4..count * 3 / 4).contains(&taken), "the ROM took {taken} of {count}");
}

fn compare_numbers(model: ModelId, count: usize, seed: u64) {
    let (fresh, keywords) = (Computer::new(model), keywords());
    let mut generator = Generator::new(&[GRAMMAR], seed);
    let (mut differences, mut compared) = (Vec::new(), 0);
    for _ in 0..count / 4 {
        let numbers = match generator.chance.random() {
            true => vec![generator.extreme_number()],
            false => (0..10).map(|_| generator.number()).collect(),
        };
        let (text, codes) = text_and_codes(&["DATA".into(), numbers.join(",")], &keywords);
        let (difference, taken) = disagreement(&fresh, &text, &codes);
        differences.extend(difference);
        compared += if taken { numbers.len() } else { 0 };
    }
    assert_none(&differences);
    assert!(compared >= count, "the ROM took only {compared} numbers");
}

#[test]
fn lines_get_the_roms_bytes_and_verdict() {
    compare_lines(Spectrum48K, 300, seed(1));
    compare_lines(Spectrum128K, 100, seed(1));
}

#[test]
fn numbers_get_the_roms_bytes() {
    compare_numbers(Spectrum48K, 500, seed(1));
    compare_numbers(Spectrum128K, 50, seed(1));
}

#[test]
#[ignore = "takes a while"]
fn thousands_of_lines_and_numbers_agree_with_the_rom() {
    for (model, count) in [(Spectrum48K, 3000), (Spectrum128K, 1000), (SpectrumPlus2, 300)] {
        compare_lines(model, count, seed(2));
        compare_numbers(model, count, seed(2));
    }
}

#[test]
fn the_limits_and_oddities_of_a_line_are_the_roms() {
    let (fresh, keywords) = (Computer::new(Spectrum48K), keywords());
    let repeated = |first: &str, word: &str, count, last: &str| {
        let words = format!("{first} {} {last}", format!("{word} ").repeat(count));
        words.split_whitespace().map(String::from).collect::<Vec<_>>()
    };
    for (words, is_taken) in [
        (repeated("PRINT xz (", "z$", 1, "* 2"), true),
        (repeated("PRINT z ( 1 ) (", "CHR$ 1", 1, ""), true),
        (repeated("PRINT xz (", "1", 1, ""), false),
        (repeated("PRINT xz (", "z$", 1, ")"), false),
        (repeated("PRINT PI (", "z$", 1, ""), false),
        (repeated("", ":", 126, "CLS"), true),
        (repeated("", ":", 127, "CLS"), false),
        (repeated("", "IF x THEN", 126, "CLS"), true),
        (repeated("", "IF x THEN", 127, "CLS"), false),
        (repeated("DIM z (", "x ,", 254, "x )"), true),
        (repeated("DIM z (", "x ,", 255, "x )"), false),
    ] {
        let (text, codes) = text_and_codes(&words, &keywords);
        assert_eq!(disagreement(&fresh, &text, &codes), (None, is_taken));
    }
}
