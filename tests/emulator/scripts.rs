use crate::*;
use std::io::{BufRead, BufReader};

#[test]
fn a_command_is_entered_and_answered() {
    for (emulator, rows) in [(ZX, 24), (CPC, 25)] {
        let screen =
            emulator.run(&Sandbox::default(), &[], &["basic print 6*7", "screen"]).success();
        assert!(screen.lines().any(|line| line.trim() == "42"), "{screen}");
        assert_eq!(screen.lines().position(|line| line == "--"), Some(rows));
    }
}

#[test]
fn typing_loses_and_doubles_nothing() {
    let text = "Llama ll  00!!\"#$%&'()*+,-./:;<=>?@[]_{|}£ ZZz";
    for (emulator, input) in [(ZX, "10 INPUT LINE a$"), (CPC, "10 LINE INPUT a$")] {
        let sandbox = emulator.with_listing(&[input, "20 PRINT \"FINISHED\""]);
        let script = [&format!("type {text}\\\\\\n"), "expect FINISHED", "var a$"];
        let value = emulator.run(&sandbox, &["game.bas"], &script).success();
        assert_eq!(value.replace("\\\\", "\\"), format!("{text}\\\n"));
    }
}

#[test]
fn a_slow_program_gets_every_key() {
    for emulator in BOTH {
        let slow = "30 LET a$=a$+k$: FOR i=1 TO 300: LET x=i/3: NEXT i: IF LEN(a$)<5 THEN GOTO 20";
        let sandbox = emulator.with_listing(&[
            "10 LET a$=\"\"",
            emulator.get_key,
            slow,
            "40 PRINT \"GOT \";a$",
        ]);
        emulator
            .run(&sandbox, &["game.bas"], &["type aab", "press b", "press 1", "expect GOT aabb1"])
            .success();
    }
}

#[test]
fn break_stops_a_busy_program() {
    for (emulator, report) in [(ZX, "expect BREAK into program"), (CPC, "expect Break in 20")] {
        let sandbox = emulator.with_listing(&["10 PRINT \"BUSY\"", "20 GOTO 20"]);
        let script = ["expect BUSY", "wait 5", "press break", "timeout 50", report];
        emulator.run(&sandbox, &["game.bas"], &script).success();
    }
}

#[test]
fn the_joystick_reaches_the_program() {
    // Kempston: up 8, fire 16. JOY: up 1, and the main button 16.
    for (emulator, read, value) in [(ZX, "IN 31", "24"), (CPC, "JOY(0)", "17")] {
        let poll = format!("10 LET j={read}: IF j=0 THEN GOTO 10");
        let sandbox = emulator.with_listing(&["5 PRINT \"GO\"", &poll]);
        for push in ["joystick up+fire", "joystick up+fire 20"] {
            let script = ["expect GO", push, "var j"];
            assert_eq!(emulator.run(&sandbox, &["game.bas"], &script).success().trim(), value);
        }
    }
}

#[test]
fn memory_and_variables_can_be_read() {
    for emulator in BOTH {
        let sandbox =
            emulator.with_listing(&["10 LET gold=1234567: LET n$=\"a b\": PRINT \"SET\""]);
        let script = [
            "expect SET",
            "poke 0x8000 1 0xab 255",
            "peek 32768 3",
            "peek 32769",
            "var GOLD",
            "vars",
        ];
        let output = emulator.run(&sandbox, &["game.bas"], &script).success();
        assert!(output.starts_with("01abff\nab\n1234567\n"), "{output}");
        assert!(output.contains("gold = 1234567\n") && output.contains("n$ = a b\n"), "{output}");
        emulator
            .run(&sandbox, &["game.bas"], &["expect SET", "var golf"])
            .assert_failed(1, &["golf", "`gold`"]);
    }
    ZX.run(&Sandbox::default(), &[], &["poke 0 1"]).assert_failed(1, &["ROM"]);
}

#[test]
fn an_unmet_expect_prints_the_screen_and_exits_with_3() {
    let sandbox = Sandbox::default();
    sandbox.write("script", "# waits\n\ntimeout 5\nexpect NEVER\nscreenshot late.png\n");
    let outcome = CPC.run(&sandbox, &["--script", "script"], &[]);
    outcome.assert_failed(3, &["script:4", "NEVER"]);
    assert!(outcome.stdout.contains("Ready") && !sandbox.path("late.png").exists());
    CPC.run(&sandbox, &["--frames", "5"], &["expect NEVER"]).assert_failed(3, &["5 frames"]);
}

#[test]
fn a_script_saved_on_windows_runs_the_same() {
    let sandbox = Sandbox::default();
    let script =
        "\u{feff}# sum\r\n\tBASIC LET a=5\r\nwait 10  # enough\r\nvar a\r\nquit\r\nvar b\r\n";
    sandbox.write("utf8", script);
    sandbox.write("utf16", script.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for file in ["utf8", "utf16"] {
        assert_eq!(ZX.run(&sandbox, &["--script", file], &[]).success(), "5\n");
    }
    sandbox.write("bad", "wait 1\nwiat 2\n");
    ZX.run(&sandbox, &["--script", "bad"], &[]).assert_failed(1, &["bad:2", "`wait`"]);
}

#[test]
fn another_program_can_play_through_pipes() {
    let sandbox = Sandbox::default();
    let mut command = ZX.headless(&sandbox, &["--script", "-"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut number = 1;
    for _ in 0..3 {
        writeln!(input, "basic LET a={number}*7\nvar a").unwrap();
        number = answers.next().unwrap().unwrap().parse().unwrap();
    }
    drop(input);
    assert_eq!((number, child.wait().unwrap().code()), (343, Some(0)));
}

#[test]
fn the_seed_fixes_the_run() {
    for (emulator, randomize) in [(ZX, "10 RANDOMIZE"), (CPC, "10 RANDOMIZE TIME")] {
        let sandbox = emulator.with_listing(&[randomize, "20 LET r=RND: PRINT \"DEALT\""]);
        let run = |arguments: &[&str]| {
            emulator.run(&sandbox, arguments, &["expect DEALT", "var r", "peek 0 65536"]).success()
        };
        let first = run(&["game.bas"]);
        assert_eq!(first, run(&["game.bas", "--seed", "0"]));
        assert_ne!(first.lines().next(), run(&["game.bas", "--seed", "1"]).lines().next());
    }
}

#[test]
fn the_profile_counts_each_line() {
    for emulator in BOTH {
        let lines = [
            "10 FOR i=1 TO 7",
            "20 LET x=SIN(i)",
            "30 NEXT i",
            "40 IF i>0 THEN STOP",
            "50 PRINT x",
        ];
        let sandbox = emulator.with_listing(&lines);
        emulator.run(&sandbox, &["game.bas", "--profile", "lines.csv"], &[]).success();
        let csv = String::from_utf8(sandbox.read("lines.csv")).unwrap();
        let (header, rows) = csv.split_once('\n').unwrap();
        let rows: Vec<Vec<u64>> =
            rows.lines().map(|row| row.split(',').map(|n| n.parse().unwrap()).collect()).collect();
        assert_eq!(header, "line,runs,t_states");
        let runs: Vec<_> = rows.iter().map(|row| (row[0], row[1])).collect();
        assert_eq!(runs, [(10, 1), (20, 7), (30, 7), (40, 1), (50, 0)]);
        assert!(rows[1][2] > 3 * rows[2][2] && rows[4][2] == 0, "{csv}");
    }
}

#[test]
fn a_screenshot_has_the_border() {
    let sandbox = Sandbox::default();
    ZX.run(&sandbox, &[], &["basic BORDER 2", "wait 2", "screenshot a picture.png"]).success();
    let file = std::io::Cursor::new(sandbox.read("a picture.png"));
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let size = reader.next_frame(&mut pixels).unwrap();
    assert!(size.width > 256 && size.height > 192);
    assert!(matches!(pixels[..3], [160..=255, 0, 0]), "{:?}", &pixels[..3]);
}

#[test]
fn the_deck_can_be_worked_by_hand() {
    for (emulator, load) in [(ZX, "basic LOAD \"\""), (CPC, "basic RUN\"\"")] {
        let sandbox = emulator.with_listing(&["10 PRINT \"LOADED\""]);
        let tape = emulator.build(&sandbox);
        assert!(
            !emulator.run(&sandbox, &[&tape, "--no-autoload"], &[]).success().contains("LOADED")
        );
        let insert = format!("tape insert {tape}");
        let script = [
            &insert,
            load,
            "tape play",
            "expect LOADED",
            "reset",
            "tape rewind",
            "screen",
            load,
            "expect LOADED",
        ];
        assert!(!emulator.run(&sandbox, &[], &script).success().contains("LOADED"));
        emulator.run(&sandbox, &[], &["tape play"]).assert_failed(1, &["no tape"]);
    }
}
