use crate::{build, bytes, problem};
use typein_asm::read_symbols;

/// Sources that pasmo takes too, with the bytes that it gives.
pub const SHARED: &[(&str, &[u8])] = &[
    (
        " db 10,$10,#10,&10,&h10,0x10,10h,%10,10b,17q,&o17,1$0",
        &[10, 16, 16, 16, 16, 16, 16, 2, 2, 15, 15, 10],
    ),
    (r#" db "a"+1,'it''s',"\n\x41\101\"",'';"#, b"bit's\nAA\""),
    (" db 1<<2+1,2+3*4,high 258+256,6 xor 3 or 1,1=1,!5,0 ? 1 : 2", &[5, 14, 2, 5, 255, 0, 2]),
    (" db 1<<16,1<<32,1<<33,128>>16,128>>33", &[0, 1, 2, 0, 64]),
    (" db -1+2\n ld a,(ix-1+2)", &[253, 0xdd, 0x7e, 253]),
    (" db 0 && nowhere/0,defined x\nx equ 1\n db defined x", &[0, 0, 255]),
    (" org 3\n dw $,later\nlater ds 2,7\n org 1\n db 9", &[9, 0, 3, 0, 7, 0, 7, 7]),
    ("n defl 1\n rept 3\n db n\nn defl n*2\n endm", &[1, 2, 4]),
    (" rept 3,k,5,2\n db k\n endm\n irp x,b,c\n inc x\n endm", &[5, 7, 9, 4, 12]),
    (
        "wait macro n\n local go\n ld b,n\ngo djnz go\n endm\n wait 1\n wait 2",
        &[6, 1, 16, 254, 6, 2, 16, 254],
    ),
    (
        " macro all,x\n rept 2\n db x\n endm\n .shift\n if nul x\n exitm\n endif\n db x\n endm\n all 1\n all 2,3",
        &[1, 1, 2, 2, 3],
    ),
    ("mk macro x\nat##x db 1\n endm\n nop\n mk one\n db atone", &[0, 1, 1]),
    (" if 0\n if 1\n ld 1,2\n else\n db 1\n endif\n else\n db 2\n endif", &[2]),
    (" proc\n local x\nx db x\n endp\n proc\n local x\nx db x\n endp", &[0, 1]),
    ("one: nop\n.x nop\nother: db .x", &[0, 0, 1]),
    (" db two\n include lib.asm\n incbin \"data.bin\"\n end\n db 1", &[1, 2, 65, 66]),
    ("10 Go: LD A,[HL] ; it's\n20 EX AF,AF' ; it's\n ld b,(1+2)*3", &[0x7e, 8, 6, 9]),
    ("align nop\ndup: db align,dup", &[0, 0, 1]),
];

#[test]
fn the_shared_syntax_gives_pasmos_bytes() {
    for (source, expected) in SHARED {
        assert_eq!(bytes(source), *expected, "{source}");
        assert_eq!(bytes(&source.replace('\n', "\r\n")), *expected);
    }
}

/// With `--syntax=a`, and with as many passes as a source needs.
#[test]
fn the_habits_of_sjasmplus_are_taken_too() {
    for (source, expected) in [
        (
            "one:\n.x djnz .x\nnext:\n nop\n.x djnz .x\n db one.x,next.x",
            &[16, 254, 0, 16, 254, 0, 3][..],
        ),
        (" macro w n\n.x djnz .x+n\n endm\n w 0\n w 1", &[16, 254, 16, 255]),
        ("n = 1\n dup 2\n db n\nn = n+1\n edup\n align 4,9", &[1, 2, 9, 9]),
        (" ifndef x\n db 7%4,7&3,2*-1,1==1,0b11 // c\n endif", &[3, 3, 254, 255, 3]),
        (
            " add b\n sub a,b\n in f,(c)\n sli b\n ld a,(1+2)*3",
            &[0x80, 0x90, 0xed, 0x70, 0xcb, 0x30, 0x3e, 9],
        ),
        (" db x\nx equ y\ny equ size\n ds size\nsize equ 1", &[1, 0]),
    ] {
        assert_eq!(bytes(source), expected, "{source}");
    }
}

#[test]
fn a_problem_names_its_cause_and_its_place() {
    for (source, message, at) in [
        (" jp strat\nstart:", "`strat` is not defined", "strat"),
        ("x: nop\nx: nop", "`x` is defined twice", "x"),
        (" lld a,1", "`lld` is no instruction or macro", "lld"),
        ("go: prnt 1", "`prnt` is no instruction or macro", "prnt"),
        ("hl: nop", "`hl` is reserved, so it cannot be a label", "hl"),
        (" jr $+200", "a jump of 198 bytes is out of reach", "jr $+200"),
        (" ld a,(ix-129)", "an offset of -129 is out of reach", "-129"),
        (" db \"abc", "this string has no closing quote", "\"abc"),
        (" db 12x", "not a number", "12x"),
        (" db 1/0", "division by zero", "/"),
        (" db 1,", "expected a value after this", ","),
        (" if 1\n nop", "this has no `endif`", "if"),
        (" rept 2\n nop", "this has no `endm`", "rept"),
        (" include gone.asm", "no gone.asm", "gone.asm"),
        (" include bad.asm", "`q` is not defined", "q"),
        (" org 65535\n dw 1", "this goes past the end of memory, at 65535", "1"),
        (" .error too big", "too big", ".error"),
        (" ds x+1\nx:", "this value never settles: it depends on itself", "x"),
        (" db -1+2", "this minus sign covers the whole sum, as in pasmo: `-1+2` is -3", "-1+2"),
    ] {
        assert_eq!(problem(source), (message.into(), at.into()), "{source}");
    }
    let help = build(" jp strat\nstart:").problems()[0].diagnostic.help.clone();
    assert_eq!(help.as_deref(), Some("did you mean `start`?"));
    for circular in ["x equ x", "x equ y\ny equ x"] {
        assert!(build(circular).has_errors(), "{circular}");
    }
}

#[test]
fn a_misspelt_name_is_one_problem() {
    for line in ["jr strat", "djnz strat", "db 8/strat"] {
        let assembly = build(&format!(" org 40000\nstart: {line}"));
        let messages = Vec::from_iter(assembly.problems().iter().map(|it| &it.diagnostic.message));
        assert_eq!(messages, ["`strat` is not defined"], "{line}");
    }
}

#[test]
fn the_debugger_is_told_the_symbols_and_each_address_s_line() {
    let source = "size equ 2\n org 100\npair macro\n nop\n nop\n endm\ngo: pair\n.in include lib.asm\n end go";
    let assembly = build(source);
    let symbols: Vec<_> =
        assembly.symbols().iter().map(|it| (&*it.name, it.value, it.is_label)).collect();
    assert_eq!(
        symbols,
        [("size", 2, false), ("go", 100, true), ("go.in", 102, true), ("two", 102, true)]
    );
    let line = |address| assembly.line_at(address).map(|line| (line.place.file, line.number));
    assert_eq!(
        [99, 100, 101, 102, 103].map(line),
        [None, Some((0, 7)), Some((0, 7)), Some((1, 1)), None]
    );
    assert_eq!((assembly.entry(), assembly.has_origin()), (Some(100), true));
}

#[test]
fn other_assemblers_symbol_files_are_read() {
    // In the formats that each tool writes.
    for (tool, text, value, is_label) in [
        ("pasmo", "start\t\tEQU 08005H", 0x8005, true),
        ("sjasmplus", "start: EQU 0x00008005", 0x8005, true),
        ("sjasmplus", "02:0005 start", 0x8005, true),
        ("sjasmplus", "05:2000 start", 0x6000, true),
        ("sjasmplus", "03:0020 start", 0xC020, true),
        ("sjasmplus", ":0D6B start", 0x0D6B, true),
        ("z88dk", "start = $8005 ; addr, public, , main, code_user, main.asm:3", 0x8005, true),
        ("z88dk", "start = $0007 ; const, local, , main, , main.asm:1", 7, false),
        ("rasm", "start #8005 B0 L", 0x8005, true),
        ("rasm", "start #7 B0 A", 7, false),
        ("rasm", "0:1200 start", 0x1200, true),
        ("rasm, for WinAPE", "start #1200", 0x1200, true),
        ("WLA DX", "; this file was created with wlalink\n00:1200 start", 0x1200, true),
        ("WLA DX", "[labels]\n00:1200 start\n[source files]\n0001 abcdef01 a.s", 0x1200, true),
        ("WLA DX", "[definitions]\n00000007 start", 7, false),
        ("ZX BASIC", "8005: start", 0x8005, true),
        ("SDCC", "DEF start 0x8005", 0x8005, true),
    ] {
        let symbols = read_symbols(&format!("; symbols\n{text}\r\n"));
        let found: Vec<_> = symbols.iter().map(|it| (&*it.name, it.value, it.is_label)).collect();
        assert_eq!(found, [("start", value, is_label)], "{tool}: {text}");
    }
    assert_eq!(read_symbols("10 PRINT \"hello\"\nadd a,b\nsome plain words"), []);
}
