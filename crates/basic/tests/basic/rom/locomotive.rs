use super::generate::Generator;
use super::{Computer, assert_none, seed};
use crate::analyzed;
use rand::Rng;
use rand::seq::IndexedRandom;
use typein_media::ModelId::{self, Cpc464, Cpc664, Cpc6128};

/// Values are kept small and positive, so that few lines stop at another error first.
const GRAMMAR: &str = r###"
line -> <statement> | <statement> | <statement> : <line> | <statement> ' it | <flow> | <rare> ;;
statement -> CLS | <nv> = <n> | LET <sv> = <s> | <sv> = <s> | PRINT <items> | ? <items> | PRINT
 | PRINT # 1 , <items> | PRINT USING "##" ; <n> , <n> | WRITE <n> ; <s> | WRITE # 1 | <none>
 | <one> <n> | <two> <n> , <n> | <three> <n> , <n> | <three> <n> , <n> , <n> | CLS # <n> | CLG <n>
 | PEN <n> | PAPER # 1 , <n> | LOCATE <n> , <n> | LOCATE # <n> , <n> , <n> | BORDER <n> , <n>
 | WINDOW 1 , 9 , 1 , <n> | WINDOW SWAP 1 , <n> | ORIGIN <n> , <n> | ORIGIN 1 , 1 , 1 , 9 , 1 , <n>
 | SOUND 1 , <n> | SOUND 1 , 1 , 1 , , , , <n> | ENV 1 , <n> , 1 , 1 | ENV 1 , = 1 , <n> | ENT 1
 | ENT 1 , = 1 , 1 , 1 , 1 , <n> | SYMBOL 250 , <n> , <n> | SYMBOL AFTER 200 | KEY 1 , <s>
 | KEY DEF 1 , 1 , <n> | SPEED INK <n> , <n> | SPEED WRITE 1 | TAG # 1 | TAGOFF | RANDOMIZE <n>
 | DIM y ( <n> ) , y$ [ 2 , <n> ] | DIM w ( 1 ) : ERASE w | DEFINT i-k , m | DEFREAL x
 | FOR k = 1 TO <n> : NEXT | FOR k% = <n> TO 2 STEP 1 : NEXT k% | WHILE 0 > 1 : WEND | RESTORE
 | RESTORE 20 | READ <nv> , <sv> | z$ = "abc" : MID$ ( z$ , 1 , <n> ) = <s> | POKE 9000 , <n>
 | AFTER 99 , 1 GOSUB 20 | EVERY 99 GOSUB 20 | ON_BREAK STOP | ON_BREAK GOSUB 20 | ON 0 GOTO 20 , 20
 | ON_ERROR_GOTO_0 | ON_SQ ( 1 ) GOSUB 20 | DEF FN q ( x ) = <n> : x = FN q ( 1 ) | DATA 1,"a:b",c d ;;
flow -> IF 1 THEN <line> | IF <n> THEN 20 ELSE 20 | IF 0 THEN CLS ELSE <line> | IF 1 GOTO 20
 | GO_TO 20 | GOSUB 20 | ON 2 GOSUB 20 , 20 | IF ERL = 20 THEN END | REM it | END | STOP | RUN 20 ;;
rare -> LIST 20 | LIST 10 - 20 , # 1 | LIST - 20 | DELETE 20 - | RENUM 5 , , 5 | RENUM | EDIT 20
 | AUTO 30 , 5 | INPUT "a" ; x , z$ | LINE INPUT # 0 , ; z$ | RESUME NEXT | RESUME 20 | ERROR 5
 | SAVE "!" , B , 1 , 1 | SAVE "!" , A | LOAD "!" , 9000 | CHAIN MERGE "!" , 10 , DELETE 20
 | OPENOUT "!" | RUN "!" | |DISC , @ x | CALL &BD19 , <n> | ON ERROR GOTO 20 ;;
none -> DEG | RAD | DI | EI | TROFF | CLOSEIN | CLOSEOUT | CLG | CLEAR ;;
one -> MODE | ZONE | WIDTH | RELEASE ;;
two -> MOVE | MOVER ;;
three -> PLOT | PLOTR | DRAW | DRAWR | INK ;;
items -> <item> | <item> ; <items> | <item> , | "a" <items> | ; <items> ;;
item -> <n> | <s> | TAB ( <n> ) | SPC ( <n> ) | <number> ;;
nv -> x | x% | Total.1 | b! | z ( 1 ) | z [ <n> ] ;;
sv -> z$ | name$ ( <n> ) ;;
n -> 1 | 2 | &1 | &x10 | &H2 | 1.5 | 1 + <nv> | <n> <operator> <n> | ( <n> ) | - - <n> | + <n>
 | NOT - 2 | 2 + ( <s> <comparison> <s> ) | <function> ( <n> ) | 1 + LEN ( <s> ) | ASC ( "a" ) \ 50
 | MAX ( <n> , 1 ) | MIN ( <n> ) | ROUND ( <n> , 1 ) | 1 + INSTR ( <s> , <s> ) | 1 + RND | PI \ 2
 | 1 + INSTR ( 1 , <s> , <s> ) | 1 + RND ( 1 ) | VPOS ( # 0 ) \ 9 + 1 | 1 + TEST ( <n> , <n> )
 | 1 + ERR | SGN ( @ x ) | SGN ( HIMEM + TIME + XPOS + FRE ( "" ) ) ;;
s -> "a" | "b:c'" | <sv> | <s> + <s> | ( <s> ) | CHR$ ( 65 ) | STR$ ( <n> ) | UPPER$ ( <s> )
 | LEFT$ ( <s> , <n> ) | MID$ ( <s> , <n> ) | MID$ ( <s> , 1 , <n> ) | STRING$ ( <n> , "a" )
 | HEX$ ( <n> ) | BIN$ ( <n> , 4 ) | INKEY$ | SPACE$ ( <n> ) | DEC$ ( ( <n> , "#" ) ;;
operator -> * | ^ | OR | MOD 3 + | / | XOR 0 OR | AND 1 OR ;;
comparison -> = | < | > | <= | >= | <> | => | <_> | >_= ;;
function -> ABS | CINT | CREAL | FIX | INT | SGN | SQR | UNT ;;
"###;

const GRAMMAR_11: &str = r###"
line -> <statement> | <statement> | <statement> : <line> | <statement> ' it | <flow> | <rare> | <later>
 | <later> : <line> ;;
later -> FRAME | CLEAR INPUT | ON_BREAK CONT | MASK <n> | MASK , 1 | MASK <n> , 1 | CURSOR 1 | CURSOR , 1
 | CURSOR # 1 , 0 , 0 | GRAPHICS PAPER <n> | GRAPHICS PEN <n> | GRAPHICS PEN , 1 | PEN , 1
 | PEN # 1 , <n> , 0 | <two> 1 , 1 , <n> | PLOT 1 , 1 , , <n> | DRAWR 1 , 1 , 1 , <n> | FILL 0
 | z$ = COPYCHR$ ( # 0 ) | x = DERR | z$ = DEC$ ( <n> , "#" ) | x = 1 =< 2 | x = 1 =_< 2 ;;
"###;

fn stored(computer: &Computer) -> Vec<u8> {
    let before_program = if computer.1 == Cpc464 { 0xae81 } else { 0xae64 };
    computer.between(before_program, before_program + 2)[1..].to_vec()
}

fn compare_bytes(computer: &mut Computer, text: &str) -> Option<String> {
    let codes = computer.version().editor_line(text).unwrap();
    computer.enter(&codes);
    let analysis = analyzed(text, computer.version());
    let (stored, ours) = (stored(computer), analysis.compiled().program.lines);
    // BASIC 1.1 stores no line that has a `.` where a line number may be.
    let is_refused =
        stored == [0, 0] && text.contains('.') && computer.1 != Cpc464 && analysis.has_errors();
    (stored != ours && !is_refused)
        .then(|| format!("{text}\n  ROM {stored:02x?}\n  we  {ours:02x?}"))
}

/// Runs the line. Also says whether that gave a verdict.
fn compare_verdict(computer: &mut Computer, text: &str) -> (Option<String>, bool) {
    computer.enter(b"20 END:DATA 1,2,3,4,5,6,7,8");
    computer.enter(b"1 x=1");
    computer.0.take_events();
    let finished = computer.enter_within(b"RUN", 30);
    let report = computer.report();
    let is_error = analyzed(text, computer.version()).has_errors();
    // After these, part of the line may not run; and bad DATA is a syntax error in its own line.
    let may_skip = [
        "IF", "GO", "END", "STOP", "RUN", "ELSE", "LIST", "DELETE", "RENUM", "EDIT", "AUTO",
        "WHILE", "FOR", "DEF", "READ", "ON",
    ];
    let may_skip = may_skip.iter().any(|word| text.to_uppercase().contains(word));
    let is_syntax = match report.as_deref() {
        Some(report) if report.contains("Syntax error") || report.contains("Operand missing") => {
            (!text.to_uppercase().contains("READ")).then_some(true)
        }
        None if finished && !may_skip => Some(false),
        _ => None,
    };
    let differs = is_syntax.is_some_and(|is_syntax| is_syntax != is_error);
    (
        differs.then(|| format!("{text}\n  ROM {report:?}, error here: {is_error}")),
        is_syntax.is_some(),
    )
}

/// Any case and any spacing, which now and then runs two words together.
fn typed(words: &[String], generator: &mut Generator) -> String {
    let mut text = "10 ".to_owned();
    for word in words {
        let joins_words =
            text.ends_with(char::is_alphanumeric) && word.starts_with(char::is_alphanumeric);
        let gaps = if joins_words && generator.chance.random_ratio(19, 20) {
            [" ", " ", "  "]
        } else {
            ["", "", " "]
        };
        text += gaps.choose(&mut generator.chance).unwrap();
        text +=
            &if generator.chance.random_ratio(1, 5) { word.to_lowercase() } else { word.clone() };
    }
    text
}

fn compare_lines(model: ModelId, count: usize, seed: u64) {
    let fresh = Computer::new(model);
    let mut generator =
        Generator::new(&[GRAMMAR_11, GRAMMAR][usize::from(model == Cpc464)..], seed);
    let (mut differences, mut verdicts, mut compared) = (Vec::new(), 0, 0);
    while compared < count {
        let text = typed(&generator.line(), &mut generator);
        if text.len() > 150 {
            continue;
        }
        let mut computer = fresh.copy();
        differences.extend(compare_bytes(&mut computer, &text));
        let (difference, has_verdict) = compare_verdict(&mut computer, &text);
        differences.extend(difference);
        verdicts += usize::from(has_verdict);
        compared += 1;
    }
    assert_none(&differences);
    assert!(verdicts > count / 2, "only {verdicts} of {count} lines got a verdict");
}

fn compare_numbers(model: ModelId, count: usize, seed: u64) {
    let fresh = Computer::new(model);
    let mut generator = Generator::new(&[GRAMMAR], seed);
    let differences = (0..count / 8).filter_map(|_| {
        let mut numbers: Vec<_> = (0..7).map(|_| generator.number()).collect();
        numbers.push(generator.extreme_number());
        compare_bytes(&mut fresh.copy(), &format!("10 ?{}", numbers.join(";")))
    });
    assert_none(&differences.collect::<Vec<_>>());
}

const WORD_SCRAPS: &str = "go to sub on error break sq fn a e E x h 0 1 9 65536 . & &h &x % $ ! # : , \
    ' \" | @ ? < = > - + ( \\ rem data defint else then run erl inkey log 10 mid$ pi fill derr £ { ~ _ \x07";
const NUMBER_SCRAPS: &str = "0 1 9 25 32768 . . e E + - & &x h ; goto";

/// Scraps in no order reach the lexer's states that no program does.
fn compare_scraps(model: ModelId, count: usize, seed: u64) {
    let fresh = Computer::new(model);
    let mut chance = Generator::new(&[], seed).chance;
    let differences =
        [WORD_SCRAPS, NUMBER_SCRAPS].iter().cycle().take(count).filter_map(|scraps| {
            let scraps: Vec<&str> = scraps.split(' ').chain([" "; 8]).collect();
            let line: String = (0..12).map(|_| *scraps.choose(&mut chance).unwrap()).collect();
            // `\{` opens an escape in a listing.
            compare_bytes(&mut fresh.copy(), &format!("10 :{}", line.replace("\\{", "{")))
        });
    assert_none(&differences.collect::<Vec<_>>());
}

#[test]
fn lines_get_the_roms_bytes_and_its_verdict_when_run() {
    for model in [Cpc464, Cpc6128] {
        compare_lines(model, 100, seed(1));
        compare_scraps(model, 100, seed(1));
    }
}

#[test]
fn numbers_get_the_roms_bytes() {
    compare_numbers(Cpc464, 400, seed(1));
    compare_numbers(Cpc6128, 400, seed(1));
}

#[test]
#[ignore = "takes a while"]
fn thousands_of_lines_and_numbers_agree_with_the_rom() {
    for (model, count) in [(Cpc464, 1500), (Cpc664, 500), (Cpc6128, 1500)] {
        compare_lines(model, count, seed(2));
        compare_scraps(model, count, seed(2));
        compare_numbers(model, 3 * count, seed(2));
    }
}
