use crate::*;

fn save(emulator: Emulator, name: &str) -> Vec<String> {
    let answer = (emulator == ZX).then(|| "press enter".to_owned());
    let commands = [
        format!("basic 10 PRINT \"I AM {name}\""),
        format!("basic SAVE \"{name}\": PRINT \"FIN\";\"ISHED\""),
    ];
    commands.into_iter().chain(answer).chain(["expect FINISHED".to_owned()]).collect()
}

fn run_saving(emulator: Emulator, sandbox: &Sandbox, arguments: &[&str], name: &str) -> Outcome {
    let script = save(emulator, name);
    emulator.run(sandbox, arguments, &script.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn saves_are_added_to_the_named_tape_and_load_again() {
    for (emulator, tape) in [(ZX, "mine.tap"), (ZX, "mine.tzx"), (CPC, "mine.cdt")] {
        let sandbox = Sandbox::default();
        run_saving(emulator, &sandbox, &["--save-tape", tape], "ONE").success();
        run_saving(emulator, &sandbox, &["--save-tape", tape, "--tape-speed", "fast"], "TWO")
            .success();
        assert!(
            sandbox.run(BASTAPE, &["list", tape, "--file", "1"]).success().contains("I AM ONE")
        );
        assert!(
            sandbox.run(BASTAPE, &["list", tape, "--file", "2"]).success().contains("I AM TWO")
        );
        let run: &[&str] = if emulator == ZX { &["expect 0 OK", "basic RUN"] } else { &[] };
        let script = [run, &["expect I AM ONE"]].concat();
        emulator.run(&sandbox, &[tape, "--tape-speed", "fast"], &script).success();
    }
}

#[test]
fn by_default_each_run_saves_to_a_new_file_and_names_it() {
    for emulator in BOTH {
        let sandbox = emulator.with_listing(&["10 PRINT 1"]);
        let tape = emulator.build(&sandbox);
        let inserted = sandbox.read(&tape);
        let runs = ["ONE", "TWO"]
            .map(|name| run_saving(emulator, &sandbox, &[&tape, "--no-autoload"], name));
        let saved = std::fs::read_dir(sandbox.data().join("tapes")).unwrap();
        let saved: Vec<_> =
            saved.map(|entry| entry.unwrap().path().display().to_string()).collect();
        assert_eq!(saved.len(), 2);
        assert!(saved.iter().all(|path| runs.iter().any(|run| run.stderr.contains(path))));
        assert_eq!(sandbox.read(&tape), inserted);
    }
}

#[test]
fn a_save_tape_that_gets_inserted_is_left_alone() {
    let sandbox = Sandbox::default();
    run_saving(ZX, &sandbox, &["--save-tape", "mine.tap"], "ONE").success();
    let before = sandbox.read("mine.tap");
    let outcome = run_saving(
        ZX,
        &sandbox,
        &["--save-tape", "mine.tap", "--do", "tape insert mine.tap"],
        "TWO",
    );
    outcome.assert_failed(0, &[sandbox.data().to_str().unwrap()]);
    assert_eq!(sandbox.read("mine.tap"), before);
}

#[test]
fn a_file_that_is_no_tape_is_not_saved_over() {
    let sandbox = Sandbox::default();
    sandbox.write("notes.tap", "my notes\n");
    run_saving(ZX, &sandbox, &["--save-tape", "notes.tap"], "ONE").assert_failed(1, &["notes.tap"]);
    assert_eq!(sandbox.read("notes.tap"), b"my notes\n");
}

/// A limit on the size of files stands in for a full disk, and kills unless its signal is ignored.
#[cfg(unix)]
#[test]
fn a_kill_or_a_full_disk_leaves_the_earlier_file_whole() {
    for (prelude, status) in [("", None), ("trap '' XFSZ;", Some(1))] {
        let sandbox = Sandbox::default();
        run_saving(ZX, &sandbox, &["--save-tape", "mine.tap"], "ONE").success();
        ZX.run(&sandbox, &[], &["save-state mine.sna"]).success();
        let (tape, state) = (sandbox.read("mine.tap"), sandbox.read("mine.sna"));
        let save_code = [
            "--do",
            "basic SAVE \"big\" CODE 0,16384",
            "--do",
            "press enter",
            "--do",
            "expect 0 OK",
        ];
        for script in [&save_code[..], &["--do", "wait 9", "--do", "save-state mine.sna"]] {
            let limited = format!("{prelude} ulimit -f 8; exec \"$@\"");
            let call = [
                &["-c", &limited, "sh", ZX.program, "--headless", "--save-tape", "mine.tap"],
                script,
            ]
            .concat();
            assert_eq!(sandbox.run("sh", &call).status, status);
        }
        assert!(sandbox.read("mine.tap").starts_with(&tape));
        sandbox.run(BASTAPE, &["info", "mine.tap"]).success();
        assert_eq!(sandbox.read("mine.sna"), state);
    }
}

fn files_on(sandbox: &Sandbox, tape: &str) -> Vec<typein_media::TapeFile> {
    let media = typein_media::read(&sandbox.read(tape), tape, None).unwrap();
    let typein_media::Medium::Tape(tape) = media.content else { panic!("{tape} is no tape") };
    tape.files()
}

#[test]
fn two_runs_on_one_tape_keep_every_file_whole() {
    let cpc = "10 FOR i=1 TO 10:SAVE \"!x\",B,&4000,5000:NEXT:PRINT \"DONE\"";
    let zx = "10 FOR i=1 TO 10: POKE 23736,181: SAVE \"x\" CODE 0,5000: NEXT i: PRINT \"DONE\"";
    for (emulator, line) in [(ZX, zx), (CPC, cpc)] {
        let (sandbox, tape) = (emulator.with_listing(&[line]), format!("both.{}", emulator.tape));
        let start = || {
            let command = emulator.headless(&sandbox, &["game.bas", "--save-tape", &tape]);
            Running::start(command, &["expect DONE"])
        };
        assert_eq!([start(), start()].map(Running::finish), [Some(0); 2]);
        let files = files_on(&sandbox, &tape);
        assert_eq!(files.len(), 20);
        assert!(files.iter().all(|file| file.intact && file.content.data().len() == 5000));
    }
}

#[test]
fn a_tape_that_would_pass_six_hours_goes_on_in_another() {
    let line = "10 FOR i=1 TO 120: POKE 23736,181: SAVE \"x\" CODE 0,40000: NEXT i: PRINT \"DONE\"";
    let sandbox = ZX.with_listing(&[line]);
    let outcome = ZX.run(&sandbox, &["game.bas", "--save-tape", "long.tap"], &["expect DONE"]);
    outcome.assert_failed(0, &["long-2.tap"]);
    let files = ["long.tap", "long-2.tap"].map(|tape| files_on(&sandbox, tape)).concat();
    assert!(files.len() == 120 && files.iter().all(|file| file.intact));
}
