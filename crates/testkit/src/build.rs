//! The tape that a game's bots play: the bundled one, or another build of its listing.

use crate::{Game, Sandbox};
use std::path::{Path, PathBuf};

/// Bots that keep to the screen and the keys can play any build. Line numbers, variables and
/// coverage hold for the bundled one only.
pub struct Build {
    game: typein_games::Game,
    /// Where another build is kept.
    folder: Option<Sandbox>,
}

impl Build {
    pub fn bundled(name: &str) -> Self {
        let game = typein_games::find(name).unwrap_or_else(|| panic!("{name} is not bundled"));
        Self { game, folder: None }
    }

    /// What `bastape build` makes of the game's listing with these further options.
    #[track_caller]
    pub fn with_options(bastape: &str, name: &str, options: &[&str]) -> Self {
        let (Self { game, .. }, folder) = (Self::bundled(name), Sandbox::default());
        game.sources().for_each(|file| folder.write(file.path, file.bytes));
        let build = ["build", game.listing.path, "-o", game.tape.path];
        folder.run(bastape, &[&build, options].concat()).success();
        Self { game, folder: Some(folder) }
    }

    /// A tape of the game that was made in some other way.
    pub fn from_tape(name: &str, tape: &[u8]) -> Self {
        let (Self { game, .. }, folder) = (Self::bundled(name), Sandbox::default());
        folder.write(game.tape.path, tape);
        Self { game, folder: Some(folder) }
    }

    /// Starts to load it, with further options of the emulator. The bundled one is watched.
    pub fn start(&self, seed: u64, options: &[&str]) -> Game {
        let tape = self.game.tape.path;
        let is_cpc = Path::new(tape).extension().is_some_and(|it| it == "cdt");
        let model = if is_cpc { &typein_cpc::MODEL } else { &typein_spectrum::MODEL };
        let file = self.folder.as_ref().map_or(PathBuf::from(self.game.name), |it| it.path(tape));
        let mut game = Game::launch(model, &file, seed, options);
        // A faster build wipes and prints within one frame, which looks like overprinting.
        if self.folder.is_none() {
            game.start_watching();
        }
        game
    }
}
