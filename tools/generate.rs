//! `--generate man` and `--generate SHELL`, which all the commands have.

use clap_complete::Shell;
use std::io::{self, Write};
use std::process;

/// If the program was called with `--generate KIND` alone, prints that and exits.
pub fn exit_if_asked(command: impl FnOnce() -> clap::Command) {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [option, kind] = &arguments[..] else { return };
    if option != "--generate" {
        return;
    }
    let (mut command, mut text) = (command(), Vec::new());
    let name = command.get_name().to_owned();
    let generated = match kind.to_string_lossy().parse::<Shell>() {
        Ok(shell) => {
            clap_complete::generate(shell, &mut command, name, &mut text);
            Ok(())
        }
        Err(_) if kind == "man" => clap_mangen::Man::new(command).render(&mut text),
        Err(_) => {
            let kinds = "--generate takes man, bash, zsh, fish, elvish or powershell";
            command.error(clap::error::ErrorKind::InvalidValue, kinds).exit()
        }
    };
    process::exit(generated.and_then(|()| io::stdout().write_all(&text)).is_err().into());
}
