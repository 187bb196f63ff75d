//! What the release wrote, today's commands open. The release also gives the right answers.

use crate::*;
use typein_testkit::released;

impl Emulator {
    fn released(self) -> Self {
        Self { program: released(self.program), ..self }
    }
}

#[test]
#[ignore = "builds the release"]
fn a_seed_and_a_script_give_the_run_that_they_gave() {
    for emulator in BOTH {
        let sandbox = emulator.with_listing(&[emulator.get_key, "30 PRINT RND: GOTO 20"]);
        for file in [&[][..], &["game.bas"]] {
            let arguments = [file, &["--seed", "7"]].concat();
            let script = ["type 12", "wait 100", "screen", "peek 16384 49152"];
            let [then, now] = [emulator.released(), emulator]
                .map(|emulator| emulator.run(&sandbox, &arguments, &script).success());
            assert!(now == then, "{} {arguments:?}", emulator.program);
        }
    }
}

#[test]
#[ignore = "builds the release"]
fn its_states_go_on_as_they_did() {
    for emulator in BOTH {
        let count = "30 LET n=n+1: PRINT \"COUNT\";n+10;RND: GOTO 20";
        let sandbox = emulator.with_listing(&["10 LET n=0", emulator.get_key, count]);
        for format in emulator.states {
            let file = format!("state.{format}");
            let saving = ["type ab", "expect 12", "wait 20", &format!("save-state {file}")];
            emulator.released().run(&sandbox, &["game.bas"], &saving).success();
            let onward = ["type c", "expect 13", "wait 50", "vars", "screen", "peek 16384 49152"];
            let [then, now] = [emulator.released(), emulator]
                .map(|emulator| emulator.run(&sandbox, &[&file], &onward).success());
            assert_eq!(now, then, "{file}");
        }
    }
}

#[test]
#[ignore = "builds the release"]
fn what_it_kept_for_resuming_is_resumed() {
    let files = [
        (ZX, ["warlock", "speculator.tap", "adventure", "game.bas", "game.tap"].as_slice()),
        (CPC, &["dealer", "wqrdli.cdt", "game.bas", "game.cdt"]),
    ];
    for (emulator, files) in files {
        let sandbox = emulator.with_listing(&["10 PRINT 1", emulator.get_key]);
        sandbox.run(released(BASTAPE), &["build", "game.bas"]).success();
        // Video memory, which a fresh start would not hold.
        let spot = if emulator == ZX { "22527" } else { "65535" };
        for file in files {
            let mark = ["wait 1500", &format!("poke {spot} 0xA5")];
            emulator.released().run(&sandbox, &[file, "--resume"], &mark).success();
            let found = emulator.run(&sandbox, &[file, "--resume"], &[&format!("peek {spot}")]);
            assert_eq!(found.success().to_uppercase(), "A5\n", "{file}");
        }
    }
}

#[test]
#[ignore = "builds the release"]
fn its_saved_tapes_load_and_can_be_added_to() {
    for (emulator, tape) in [(ZX, "saved.tap"), (ZX, "saved.tzx"), (CPC, "saved.cdt")] {
        let sandbox = Sandbox::default();
        for (saver, name) in [(emulator.released(), "OLD"), (emulator, "NEW")] {
            let (line, save) =
                (format!("basic 10 PRINT \"{name}\";6*7"), format!("basic SAVE \"{name}\""));
            let script = [&line, &save, "wait 50", "press enter", "wait 1500"];
            saver.run(&sandbox, &["--save-tape", tape], &script).success();
        }
        let listed = |program| sandbox.run(program, &["info", tape]).success();
        for name in ["OLD", "NEW"] {
            assert!(listed(BASTAPE).contains(name) && listed(released(BASTAPE)).contains(name));
            let load = format!("basic LOAD \"{name}\"");
            let script = [&load, "wait 1500", "basic RUN", "timeout 100", "expect 42", "screen"];
            let screen = emulator.run(&sandbox, &[tape, "--no-autoload"], &script).success();
            assert!(screen.replace(' ', "").contains(&format!("{name}42")), "{screen}");
        }
    }
}

#[test]
#[ignore = "builds the release"]
fn the_tapes_that_its_bastape_built_run() {
    for (emulator, formats) in [(ZX, ["tap", "tzx", "wav"].as_slice()), (CPC, &["cdt", "wav"])] {
        let sandbox = emulator.with_listing(&["10 PRINT 1111*3"]);
        for format in formats {
            let tape = format!("built.{format}");
            sandbox.run(released(BASTAPE), &["build", "game.bas", "-o", &tape]).success();
            emulator.run(&sandbox, &[&tape], &["timeout 2000", "expect 3333"]).success();
        }
    }
}

#[test]
#[ignore = "builds the release"]
fn every_setting_that_it_knew_is_taken_without_a_word() {
    let shared = "tape-speed = \"fast\"\nscale = 8\nfullscreen = true\nscanlines = true\nvolume = 0\n\
        mute = true\nkeyboard = \"position\"\narrows = \"cursor\"\nrewind = false\n";
    let own = [
        ["issue = \"2\"\njoystick = \"none\"\n", "crtc = \"1\"\nmonitor = \"green\"\n"],
        ["issue = 2\njoystick = \"none\"\n", "crtc = 1\nmonitor = \"green\"\n"],
    ];
    let files = own.iter().flat_map(|[spectrum, cpc]| {
        let tables = format!("{shared}[spectrum]\n{spectrum}[cpc]\n{cpc}");
        [
            (ZX, format!("{shared}{spectrum}")),
            (CPC, format!("{shared}{cpc}")),
            (ZX, tables.clone()),
            (CPC, tables),
        ]
    });
    for (emulator, settings) in files {
        let sandbox = Sandbox::default();
        sandbox.write(sandbox.config().join("settings.toml"), &settings);
        let ports =
            if emulator == ZX { "basic OUT 254,8: PRINT IN 65278;IN 31" } else { "basic CLS" };
        let [then, now] = [emulator.released(), emulator].map(|emulator| {
            let script = [ports, "wait 50", "screen", "screenshot shot.png"];
            let outcome = emulator.run(&sandbox, &[], &script);
            assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""), "{settings}");
            let mut png = png::Decoder::new(std::io::Cursor::new(sandbox.read("shot.png")))
                .read_info()
                .unwrap();
            let mut pixels = vec![0; png.output_buffer_size().unwrap()];
            png.next_frame(&mut pixels).unwrap();
            (outcome, pixels)
        });
        assert_eq!(now.0, then.0, "{settings}");
        assert!(now.1 == then.1, "the pictures differ with:\n{settings}");
    }
}

#[test]
#[ignore = "builds the release"]
fn its_listings_build_alone_to_the_same_tapes() {
    for game in typein_games::all() {
        let (theirs, alone, listing) = (Sandbox::default(), Sandbox::default(), game.listing.path);
        theirs.run(released(BASTAPE), &["source", game.name]).success();
        theirs.run(released(BASTAPE), &["build", listing]).success();
        alone.write(listing, theirs.read(listing));
        alone.run(BASTAPE, &["build", listing]).success();
        assert!(alone.read(game.tape.path) == theirs.read(game.tape.path), "{listing}");
    }
}

#[test]
#[ignore = "builds the release"]
fn its_wqrdli_finds_its_words_on_todays_tape() {
    // Plurals, which are never answers.
    for word in ["cats", "books", "tables", "animals", "machines", "computers"] {
        let sandbox = Sandbox::default();
        CPC.released().run(&sandbox, &["wqrdli", "--resume"], &["expect Press any key"]).success();
        let (length, guess) = (format!("type {}", word.len()), format!("type {word}\\n"));
        let script = [&length, "expect ENTER Guess", &guess, "wait 150", "var played$"];
        let played = CPC.run(&sandbox, &["wqrdli", "--resume"], &script).success();
        assert_eq!(played, format!(",{word}\n"));
    }
}
