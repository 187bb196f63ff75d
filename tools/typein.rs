//! One command for both machines.

mod generate;

fn main() -> std::process::ExitCode {
    generate::exit_if_asked(typein_player::typein_command);
    typein_player::typein_main()
}
