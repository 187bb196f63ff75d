//! `--terminal`, in a pseudo-terminal that tmux provides and reads back.

use crate::*;

struct Tmux(Sandbox);

impl Tmux {
    /// Runs the emulator from a shell, which then shows its status and whether the terminal's
    /// modes are as they were.
    fn start(sandbox: Sandbox, emulator: Emulator, arguments: &str) -> Self {
        let script =
            "before=$(stty -g); sh -c 'echo $$ >pid; exec \"$@\"' sh \"$@\"; echo \"status $?\"
            [ \"$(stty -g)\" = \"$before\" ] && echo modes restored; read -r _";
        sandbox.write("run.sh", script);
        let tmux = Self(sandbox);
        let shell = ["new-session", "-d", "-x", "80", "-y", "24", "sh", "run.sh", emulator.program];
        tmux.ask(&[&shell[..], &arguments.split_whitespace().collect::<Vec<_>>()].concat());
        tmux
    }

    fn ask(&self, arguments: &[&str]) -> String {
        self.0
            .run("tmux", &[&["-u", "-f", "/dev/null", "-S", "socket"], arguments].concat())
            .success()
    }

    fn screen(&self) -> String {
        self.ask(&["capture-pane", "-p"])
    }

    #[track_caller]
    fn see(&self, text: &str) {
        wait_until(text, || self.screen().contains(text));
    }

    #[track_caller]
    fn assert_restored(&self, status: u8) {
        self.see("modes restored");
        assert!(self.screen().contains(&format!("status {status}\n")), "{}", self.screen());
        assert_eq!(
            self.ask(&["display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}"]),
            "0 1 1\n"
        );
    }

    fn pid(&self) -> String {
        String::from_utf8(self.0.read("pid")).unwrap().trim().to_owned()
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.0.run("tmux", &["-S", "socket", "kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn warlock_is_played_in_colour() {
    let tmux = Tmux::start(Sandbox::default(), ZX, "warlock --terminal --seed 1");
    tmux.see("WARLOCK");
    assert!(tmux.ask(&["capture-pane", "-p", "-e"]).contains("\x1b[48;5;"));
    wait_until("a place in the mansion", || {
        tmux.ask(&["send-keys", "1"]);
        std::thread::sleep(Duration::from_millis(300));
        ["hallway", "door", "stairway"]
            .iter()
            .any(|place| tmux.screen().to_lowercase().contains(place))
    });
    tmux.ask(&["send-keys", "C-c"]);
    tmux.assert_restored(0);
}

#[test]
#[ignore = "needs tmux"]
fn with_no_display_the_terminal_takes_keys_and_pastes() {
    let tmux = Tmux::start(Sandbox::default(), CPC, "");
    tmux.see("Ready");
    tmux.ask(&["send-keys", "print 111*33", "BSpace", "Enter"]);
    tmux.see(" 333");
    tmux.ask(&["set-buffer", "10 PRINT \"£\";5*5\nRUN\n", ";", "paste-buffer", "-p"]);
    tmux.see("£ 25");
    tmux.ask(&["send-keys", "F10"]);
    tmux.assert_restored(0);
}

#[test]
#[ignore = "needs tmux"]
fn the_terminal_is_restored_on_every_way_out() {
    for (signal, status) in [("INT", 130), ("TERM", 143), ("HUP", 129), ("QUIT", 131)] {
        let tmux = Tmux::start(Sandbox::default(), CPC, "--terminal");
        tmux.see("Ready");
        tmux.0.run("sh", &["-c", &format!("kill -{signal} {}", tmux.pid())]).success();
        tmux.assert_restored(status);
    }
    for (script, status) in [("quit", 0), ("var absent", 1), ("timeout 2\nexpect NEVER", 3)] {
        let sandbox = Sandbox::default();
        sandbox.write("script", script);
        Tmux::start(sandbox, ZX, "--terminal --script script").assert_restored(status);
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_terminal_that_goes_away_ends_the_run_with_its_place_kept() {
    let tmux = Tmux::start(Sandbox::default(), CPC, "--terminal");
    tmux.see("Ready");
    tmux.ask(&["kill-server"]);
    wait_until("the state", || tmux.0.data().join("states/cpc/basic/resume.sna").exists());
    let state = || std::fs::read_to_string(format!("/proc/{}/stat", tmux.pid()));
    wait_until("the end", || state().map_or(true, |line| line.contains(") Z")));
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_c_quits_at_once_after_a_long_unbracketed_paste() {
    let tmux = Tmux::start(Sandbox::default(), CPC, "--terminal");
    tmux.see("Ready");
    tmux.0.write("text", "rem a long line\n".repeat(2000));
    tmux.ask(&["load-buffer", "text", ";", "paste-buffer", ";", "send-keys", "C-c"]);
    tmux.assert_restored(0);
}

#[test]
#[ignore = "needs tmux"]
fn one_key_takes_the_bigger_model_and_the_choice_is_remembered() {
    let sandbox =
        ZX.with_listing(&["10 OUT 65533,8: OUT 49149,9: PRINT \"READ \";IN 65533: PAUSE 0"]);
    let tmux = Tmux::start(sandbox, ZX, "game.bas --terminal");
    tmux.see("Shift+F5");
    tmux.ask(&["send-keys", "S-F5"]);
    tmux.see("READ 9");
    tmux.ask(&["send-keys", "F10"]);
    tmux.assert_restored(0);
    assert!(ZX.run(&tmux.0, &["game.bas"], &[]).success().contains("READ 9"));
}
