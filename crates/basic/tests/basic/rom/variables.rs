//! Variables and programs, read from the memory of a machine that has run them.

use super::Computer;
use crate::bytes;
use typein_basic::Dialect;
use typein_media::ModelId::{self, *};

const SPECTRUMS: [ModelId; 4] = [Spectrum16K, Spectrum48K, Spectrum128K, SpectrumPlus2];
const CPCS: [ModelId; 3] = [Cpc464, Cpc664, Cpc6128];

fn run(model: ModelId, listing: &str) -> Computer {
    let mut computer = Computer::new(model);
    listing.lines().chain(["RUN"]).for_each(|line| computer.type_line(line.trim()));
    assert_eq!(computer.report(), None);
    computer
}

#[track_caller]
fn assert_values(computer: &Computer, expected: &[(&str, Option<&str>)]) {
    for &(name, value) in expected {
        assert_eq!(
            computer.read(|it| it.variable(name)).as_deref(),
            value,
            "{}: {name}",
            computer.1
        );
    }
}

fn names(computer: &Computer) -> Vec<String> {
    computer.read(|it| it.variables()).into_iter().map(|it| it.name).collect()
}

#[test]
fn every_kind_of_sinclair_variable_is_read() {
    SPECTRUMS.into_iter().for_each(read_sinclair);
}

fn read_sinclair(model: ModelId) {
    let computer = run(
        model,
        r#"10 LET a=-5: LET Big Total1=4e9: LET s$="say ""£""": FOR i=1 TO 3: NEXT i
           20 DIM m(2,3): LET m(2,1)=.25: DIM n$(2,3): LET n$(2)="ab": DIM f$(4): LET f$="xy""#,
    );
    let expected = [
        ("A", Some("-5")),
        ("big total1", Some("4000000000")),
        ("s$", Some("say \"£\"")),
        ("s$(6)", Some("£")),
        ("i", Some("4")),
        ("m(2,1)", Some("0.25")),
        ("m", Some("[[0, 0, 0], [0.25, 0, 0]]")),
        ("N$(2)", Some("ab ")),
        ("n$(2,2)", Some("b")),
        ("f$", Some("xy  ")),
        ("m(3,1)", None),
        ("m(0,1)", None),
        ("q", None),
    ];
    assert_values(&computer, &expected);
    let all = ["a", "bigtotal1", "s$", "i", "m()", "n$()", "f$"];
    assert_eq!(names(&computer), all);
    assert_eq!(computer.read(|it| it.line_numbers()), [10, 20]);
}

#[test]
fn every_kind_of_locomotive_variable_is_read() {
    CPCS.into_iter().for_each(read_locomotive);
}

fn read_locomotive(model: ModelId) {
    let computer = run(
        model,
        r#"10 DEFINT k:DEFSTR t:DEF FNf(x)=x:a=-5:Big.Total1=4e9:s$="£"+"5":k=7:k!=.5:n%=-2:t="x"
           20 DIM m(1,2),w$(1),c%(1,1,2):m(1,0)=.25:m(0,2)=3:w$(1)="ab":c%(1,0,2)=9"#,
    );
    let expected = [
        ("A", Some("-5")),
        ("a!", Some("-5")),
        ("big.total1", Some("4000000000")),
        ("s$", Some("£5")),
        ("k", Some("7")),
        ("k%", Some("7")),
        ("k!", Some("0.5")),
        ("n", Some("-2")),
        ("t", Some("x")),
        ("m(1,0)", Some("0.25")),
        ("m()", Some("[[0, 0, 3], [0.25, 0, 0]]")),
        ("w$", Some(r#"["", "ab"]"#)),
        ("c(1,0,2)", Some("9")),
        ("m(2,0)", None),
        ("f", None),
    ];
    assert_values(&computer, &expected);
    let all = ["a", "big.total1", "s$", "k%", "k", "n%", "t$", "m()", "w$()", "c%()"];
    assert_eq!(names(&computer), all);
    assert_eq!(computer.read(|it| it.line_numbers()), [10, 20]);
}

#[test]
fn fractions_are_shown_as_each_rom_prints_them() {
    let numbers = [
        "1/3",
        "-2/3",
        ".5",
        ".05",
        ".001",
        "1/30",
        "1/3000",
        ".00001",
        ".000001",
        "1.5e-7",
        "1e-9",
        "1e-10",
        "12345.678",
        "1234567.5",
        "99999999.5",
        "123456789.5",
        "PI*1e20",
        "-1e30",
    ];
    for model in [Spectrum48K, Cpc464, Cpc6128] {
        let listing = (1..).zip(numbers).map(|(n, it)| format!("{n} LET a{n}={it}: PRINT a{n}\n"));
        let computer = run(model, &listing.collect::<String>().replacen("LET", "CLS: LET", 1));
        let printed: Vec<_> =
            computer.0.text().lines().take(numbers.len()).map(|it| it.trim().to_owned()).collect();
        let shown: Vec<_> =
            computer.read(|it| it.variables()).into_iter().map(|it| it.value).collect();
        assert_eq!(shown, printed, "{model}");
    }
}

#[test]
fn a_cpc_program_that_has_run_is_listed_as_it_was_typed() {
    let listing = "10 DEFINT k:k=1:total=k:GOSUB 30\n20 IF k THEN 40\n30 RETURN\n40 END\n";
    let typed = bytes(listing, Dialect::Locomotive);
    for model in CPCS {
        let computer = run(model, listing);
        assert_ne!(computer.0.memory()[0x170..][..typed.len()], typed);
        assert_eq!(computer.read(|it| it.program()).lines, typed);
    }
}
