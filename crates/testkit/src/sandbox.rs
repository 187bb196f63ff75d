//! An empty folder to run the commands in, with a home of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use tempfile::TempDir;

/// Got once, the way that the emulators get them.
static ROMS: LazyLock<Vec<(&str, Vec<u8>)>> = LazyLock::new(|| {
    let obtain = |name| typein_firmware::obtain_named(name, |note| eprintln!("{note}"));
    let image = |name| (name, obtain(name).unwrap_or_else(|error| panic!("{error}")));
    typein_firmware::names().map(image).collect()
});

pub struct Sandbox {
    root: TempDir,
}

/// How a command ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Default for Sandbox {
    fn default() -> Self {
        let root = TempDir::new().expect("a temporary folder");
        for folder in ["work", "roms", "home"] {
            fs::create_dir(root.path().join(folder)).expect("a folder");
        }
        for (name, image) in &*ROMS {
            fs::write(root.path().join("roms").join(name), image).expect("a ROM's copy");
        }
        Self { root }
    }
}

impl Sandbox {
    /// A place in the working folder.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.path().join("work").join(name)
    }

    /// The user's data folder.
    pub fn data(&self) -> PathBuf {
        self.root.path().join("home/data/typein")
    }

    /// The user's config folder.
    pub fn config(&self) -> PathBuf {
        self.root.path().join("home/config/typein")
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a folder above")).expect("a folder");
        fs::write(path, contents).expect("a writable folder");
    }

    #[track_caller]
    pub fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        let path = self.path(name);
        fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    /// `program`, to be run in the working folder with no display and no network.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        let home = self.root.path().join("home");
        command.current_dir(self.path("")).stdin(Stdio::null());
        command.env("XDG_DATA_HOME", home.join("data")).env("XDG_CONFIG_HOME", home.join("config"));
        command
            .env("HOME", home)
            .env("TYPEIN_ROMS", self.root.path().join("roms"))
            .env("TYPEIN_OFFLINE", "1");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    #[track_caller]
    pub fn run(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Outcome {
        let output = self.command(&program).args(arguments).output();
        output.unwrap_or_else(|error| panic!("{}: {error}", program.as_ref().display())).into()
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Outcome {
    /// Its standard output, if it succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Asserts that it exited with `status`, and said each of `words`.
    #[track_caller]
    pub fn assert_failed(&self, status: i32, words: &[&str]) {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        for word in words {
            assert!(self.stderr.contains(word), "no `{word}` in: {}", self.stderr);
        }
    }
}
