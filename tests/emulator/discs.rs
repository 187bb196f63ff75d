use crate::*;
use typein_media::{CpcFile, CpcFileKind, Disc, DiscFormat, Medium};

/// Writes a disc of programs that each print `I AM` and their name.
fn write_disc(sandbox: &Sandbox, image: &str, names: &[&str]) {
    let mut disc = Disc::blank(DiscFormat::Data);
    for name in names {
        let (text, dialect) =
            (format!("10 PRINT \"I AM {name}\""), typein_basic::Dialect::Locomotive);
        let program = typein_basic::compile(&text, dialect, &Default::default()).program.lines;
        disc.write_file(&CpcFile::new(name.as_bytes(), CpcFileKind::Basic, program)).unwrap();
    }
    sandbox.write(image, disc.to_dsk());
}

fn names_on(image: &[u8]) -> Vec<String> {
    let Medium::Disc(disc) = typein_media::read(image, "", None).unwrap().content else { panic!() };
    let mut names = Vec::from_iter(disc.files().iter().map(|file| file.name.to_string()));
    names.sort();
    names
}

fn copy_of(sandbox: &Sandbox) -> Option<Vec<u8>> {
    let entries = std::fs::read_dir(sandbox.data().join("discs")).ok()?.flatten();
    let is_disc = |path: &std::path::PathBuf| path.extension().is_some_and(|end| end == "dsk");
    std::fs::read(entries.map(|entry| entry.path()).find(is_disc)?).ok()
}

fn save(name: &str) -> [String; 2] {
    [format!("basic SAVE \"{name}\":PRINT \"DID \";\"{name}\""), format!("expect DID {name}")]
}

const CATALOGUE: [&str; 3] = ["basic CLS:CAT", "expect K free", "screen"];

#[test]
fn a_disc_starts_its_likeliest_program_or_the_one_asked_for() {
    let sandbox = Sandbox::default();
    write_disc(&sandbox, "games.dsk", &["ALPHA", "DISC", "OMEGA"]);
    for model in ["auto", "464", "664"] {
        let screen = CPC.run(&sandbox, &["games.dsk", "--model", model], &[]).success();
        assert!(screen.contains("I AM DISC"), "{screen}");
        assert_eq!(screen.contains("128K"), model == "auto", "{screen}");
    }
    assert!(
        CPC.run(&sandbox, &["games.dsk", "--run", "omega"], &[]).success().contains("I AM OMEGA")
    );
    CPC.run(&sandbox, &["games.dsk", "--run", "omgea"], &[])
        .assert_failed(1, &["`OMEGA`", "ALPHA.BAS"]);
    CPC.run(&sandbox, &["dealer", "--run", "x"], &[]).assert_failed(1, &["only a disc"]);
    ZX.run(&sandbox, &["games.dsk"], &[]).assert_failed(1, &["cpcemu"]);
}

#[test]
fn a_disc_in_doubt_names_its_programs_and_an_empty_one_shows_its_catalogue() {
    let sandbox = Sandbox::default();
    write_disc(&sandbox, "some.dsk", &["ALPHA", "OMEGA"]);
    CPC.run(&sandbox, &["some.dsk"], &[]).assert_failed(0, &["ALPHA.BAS", "--run", "OMEGA.BAS"]);
    write_disc(&sandbox, "empty.dsk", &[]);
    assert!(CPC.run(&sandbox, &["empty.dsk"], &[]).success().contains("178K free"));
}

#[test]
fn a_script_changes_discs_in_either_drive() {
    let sandbox = Sandbox::default();
    write_disc(&sandbox, "side one.dsk", &["ONE"]);
    write_disc(&sandbox, "two.dsk", &["TWO"]);
    let script = [
        "disc insert side one.dsk",
        "disc insert two.dsk b",
        "basic RUN\"one\"",
        "expect I AM ONE",
        "basic RUN\"b:two\"",
        "expect I AM TWO",
        "disc eject b",
        "basic RUN\"b:two\"",
        "expect disc missing",
    ];
    for arguments in [&[][..], &["--model", "464"], &["--model", "664"]] {
        CPC.run(&sandbox, arguments, &script).success();
    }
    let late = ["basic 10 REM mine", "disc insert two.dsk"];
    CPC.run(&sandbox, &[], &late).assert_failed(1, &["--disc-drive"]);
    CPC.run(&sandbox, &["--disc-drive"], &late).success();
    CPC.run(&sandbox, &[], &["disc insert dealer"]).assert_failed(1, &["not a disc"]);
    CPC.run(&sandbox, &[], &["disc eject c"]).assert_failed(2, &["disc insert FILE"]);
}

#[test]
fn writes_go_to_a_copy_that_is_found_again_and_can_be_named() {
    let sandbox = Sandbox::default();
    write_disc(&sandbox, "mine.dsk", &["OLD"]);
    let image = sandbox.read("mine.dsk");
    let [command, answer] = save("NEW");
    let killed = Running::start(CPC.headless(&sandbox, &["mine.dsk"]), &[&command, &answer]);
    wait_until("the copy", || copy_of(&sandbox).is_some_and(|copy| names_on(&copy).len() == 2));
    drop(killed);
    let again = CPC.run(
        &sandbox,
        &["mine.dsk", "--run", "new"],
        &["expect I AM OLD", "disc save named.dsk"],
    );
    again.assert_failed(0, &["its copy"]);
    assert_eq!(names_on(&sandbox.read("named.dsk")), ["NEW.BAS", "OLD.BAS"]);
    assert!(sandbox.read("mine.dsk") == image);
    sandbox.write("notes.dsk", "my notes");
    CPC.run(&sandbox, &["mine.dsk"], &["disc save notes.dsk"]).assert_failed(1, &["notes.dsk"]);
    let [command, answer] = save("LAST");
    CPC.run(&sandbox, &["mine.dsk"], &["disc save mine.dsk", &command, &answer]).success();
    assert!(sandbox.read("mine.dsk") == sandbox.read("named.dsk"));
    CPC.run(&sandbox, &["mine.dsk", "--run", "last"], &["expect I AM"]).success();
}

#[test]
fn a_state_brings_back_its_disc_and_later_writes_are_not_lost() {
    let sandbox = Sandbox::default();
    write_disc(&sandbox, "mine.dsk", &["OLD"]);
    let ([later, later_done], [other, other_done]) = (save("LATER"), save("OTHER"));
    let script = ["expect I AM", "wait 150", "save-state early.sna", &later, &later_done];
    let script = [&script[..], &["load-state early.sna"], &CATALOGUE].concat();
    let screen = CPC.run(&sandbox, &["mine.dsk"], &script).success();
    assert!(screen.contains("OLD") && !screen.contains("LATER"), "{screen}");
    assert_eq!(names_on(&copy_of(&sandbox).unwrap()), ["LATER.BAS", "OLD.BAS"]);
    let outcome = CPC.run(&sandbox, &["early.sna"], &[&other, &other_done]);
    assert_eq!(names_on(&copy_of(&sandbox).unwrap()), ["OLD.BAS", "OTHER.BAS"]);
    let aside = outcome.stderr.lines().find_map(|line| line.split_once("now in ")).unwrap().1;
    assert_eq!(names_on(&sandbox.read(aside)), ["LATER.BAS", "OLD.BAS"]);
}

#[test]
fn inserting_a_zip_again_turns_the_disc_over_and_each_side_keeps_its_writes() {
    let sandbox = Sandbox::default();
    write_disc(&sandbox, "side 1.dsk", &["FRONT"]);
    write_disc(&sandbox, "side 2.dsk", &["BACK"]);
    let [front, back] = ["side 1.dsk", "side 2.dsk"].map(|name| sandbox.read(name));
    write_zip(&sandbox, "game.zip", &[("side 1.dsk", &front), ("side 2.dsk", &back)]);
    let (turn, [command, answer]) = ("disc insert game.zip", save("NOTE"));
    CPC.run(&sandbox, &["game.zip"], &["expect I AM FRONT", turn, &command, &answer]).success();
    let script = [
        "disc insert game.zip b",
        "disc save b.dsk b",
        "disc eject b",
        turn,
        turn,
        "disc save a.dsk",
    ];
    CPC.run(&sandbox, &["game.zip"], &script).success();
    assert_eq!(names_on(&sandbox.read("a.dsk")), ["FRONT.BAS"]);
    assert_eq!(names_on(&sandbox.read("b.dsk")), ["BACK.BAS", "NOTE.BAS"]);
}
