//! The commands of the last release, whose files today's must open.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../.ci/build-released");
    let output = Command::new(script).stderr(Stdio::inherit()).output().expect("a shell");
    assert!(output.status.success(), "the release cannot be built from git history");
    String::from_utf8_lossy(&output.stdout).trim_end().into()
});

/// The path of the released build of `program`, which is built on first use.
#[doc(hidden)]
pub fn released(program: &str) -> &'static str {
    let path = FOLDER.join(Path::new(program).file_name().expect("a program's name"));
    path.to_string_lossy().into_owned().leak()
}
