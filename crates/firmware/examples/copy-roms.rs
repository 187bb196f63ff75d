//! Copies every original ROM into a folder, under its usual name. The playground's build uses it.

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder")?);
    typein_files::create_folder(&folder)?;
    for name in typein_firmware::names() {
        let image = typein_firmware::original_named(name, |line| eprintln!("{line}"))?;
        typein_files::write(&folder.join(name), &image)?;
    }
    Ok(())
}
