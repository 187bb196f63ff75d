use crate::desktop::Desktop;
use crate::emulator::{Emulator, TYPEIN, border, has_border};

fn request(command: &str, arguments: &str) -> String {
    let body = format!(
        r#"{{"seq":1,"type":"request","command":"{command}","arguments":{{{arguments}}}}}"#
    );
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

#[test]
#[ignore = "needs Xvfb"]
fn an_editor_is_answered_while_the_menu_is_open() {
    let desktop = Desktop::new();
    desktop.sandbox.write("game.bas", "#! dialect sinclair\n10 BORDER 4\n20 GO TO 20");
    let start = request("initialize", "")
        + &request("launch", r#""program":"game.bas""#)
        + &request("configurationDone", "");
    let mut emulator = Emulator::with_input(&desktop, TYPEIN, &["--dap"], &start);
    let plain = emulator.await_picture(has_border(4));
    desktop.keys("F1");
    emulator.await_picture(|picture| border(picture) < border(&plain));
    // Only the next message's header ends a message's line.
    emulator.send(&(request("pause", "") + &request("threads", "")));
    emulator.await_output(r#""reason":"pause""#);
    emulator.send(&request("disconnect", ""));
    emulator.await_end();
}
