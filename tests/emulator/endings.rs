//! Runs that do not end by themselves.

use crate::*;

impl Running {
    fn signal(&self, sandbox: &Sandbox, name: &str) {
        sandbox.run("sh", &["-c", &format!("kill -{name} {}", self.0.id())]).success();
    }

    fn await_exit(mut self) -> Option<i32> {
        wait_until("the end", || self.0.try_wait().unwrap().is_some());
        self.finish()
    }
}

#[test]
fn a_kill_leaves_the_resume_state_the_sound_and_the_saved_tape() {
    let sandbox =
        ZX.with_listing(&["10 LET n=7: SAVE \"mine\": BEEP 1,0: PRINT \"DONE\": PAUSE 0"]);
    let outputs =
        ["game.bas", "--resume", "--record-audio", "sound.wav", "--save-tape", "mine.tap"];
    let script = ["press enter", "expect DONE", "screenshot done.png"];
    let running = Running::start(ZX.headless(&sandbox, &outputs), &script);
    wait_until("the script", || sandbox.path("done.png").exists());
    wait_until("the state", || {
        let copy = Sandbox::default();
        sandbox.run(
            "cp",
            &["-r", sandbox.data().to_str().unwrap(), copy.path("typein").to_str().unwrap()],
        );
        let mut resumed = ZX.headless(&sandbox, &["game.bas", "--resume", "--do", "screen"]);
        Outcome::from(resumed.env("XDG_DATA_HOME", copy.path("")).output().unwrap())
            .stdout
            .contains("DONE")
    });
    drop(running);
    assert_eq!(ZX.run(&sandbox, &["game.bas", "--resume"], &["var n"]).success(), "7\n");
    assert!(sandbox.run(BASTAPE, &["list", "mine.tap"]).success().contains("BEEP"));
    let wav = sandbox.read("sound.wav");
    let length = u32::from_le_bytes(wav[40..44].try_into().unwrap()) as usize;
    assert!(length > 4 * 44_100 && length <= wav.len() - 44, "{length} of {}", wav.len());
}

#[test]
fn the_profile_is_kept_while_the_run_goes_on() {
    let sandbox = ZX.with_listing(&["70 PRINT \"DONE\": PAUSE 0"]);
    let command = ZX.headless(&sandbox, &["game.bas", "--profile", "lines.csv"]);
    let _running = Running::start(command, &["expect DONE", "wait 5"]);
    wait_until("the profile", || {
        std::fs::read_to_string(sandbox.path("lines.csv")).is_ok_and(|csv| csv.contains("\n70,1,"))
    });
}

#[test]
fn with_standard_output_closed_the_script_still_counts() {
    let sandbox = Sandbox::default();
    let mut command = ZX.headless(&sandbox, &[]);
    command.stdout(Stdio::piped()).stderr(Stdio::null());
    let mut running = Running::start(command, &[]);
    drop(running.0.stdout.take());
    running.send(&["screen", "save-state later.sna", "timeout 1", "expect NEVER"]);
    assert_eq!(running.finish(), Some(3));
    assert!(sandbox.path("later.sna").exists());
}

#[test]
fn a_signal_ends_a_run_that_is_blocked_on_a_pipe() {
    let sandbox = Sandbox::default();
    for (outputs, blocker) in [
        (["--profile", "lines.csv"], "peek 0 65536"),
        (["--record-audio", "/dev/stdout"], "wait 999"),
    ] {
        let mut command = ZX.headless(&sandbox, &outputs);
        command.stdout(Stdio::piped());
        let running = Running::start(command, &["screenshot started.png", blocker, blocker]);
        wait_until("the start", || std::fs::remove_file(sandbox.path("started.png")).is_ok());
        std::thread::sleep(Duration::from_millis(200));
        running.signal(&sandbox, "TERM");
        assert_eq!(running.await_exit(), Some(143));
    }
    assert!(sandbox.path("lines.csv").exists());
}

#[test]
fn a_hang_up_ends_the_run_unless_it_is_being_ignored() {
    for (trap, status) in [("--default-signal=HUP", 129), ("--ignore-signal=HUP", 0)] {
        let sandbox = Sandbox::default();
        let mut command = sandbox.command("env");
        command.args([trap, ZX.program, "--headless"]);
        let mut running = Running::start(command, &["screenshot started.png"]);
        wait_until("the start", || sandbox.path("started.png").exists());
        running.signal(&sandbox, "HUP");
        if status == 0 {
            running.send(&["wait 5", "quit"]);
        }
        assert_eq!(running.await_exit(), Some(status));
    }
}
