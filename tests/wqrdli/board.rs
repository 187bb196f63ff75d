//! The game as a player has it: keys to press and a grid to read.

use typein_machine::{Cell, Rgb};
use typein_testkit::{Build, Game};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Black,
    White,
    Red,
    Green,
    Blue,
    Yellow,
    Other,
}

impl From<Rgb> for Colour {
    fn from(rgb: Rgb) -> Self {
        let [_, levels @ ..] = rgb.to_be_bytes().map(|level| level / 86);
        match levels {
            [0, 0, 0] => Self::Black,
            [2, 2, 2] => Self::White,
            [2, 0, 0] => Self::Red,
            [0, 2, 0] => Self::Green,
            [0, 0, 2] => Self::Blue,
            [2, 2, 0] => Self::Yellow,
            _ => Self::Other,
        }
    }
}

pub struct Board {
    pub game: Game,
    pub size: usize,
    /// For each key, the frames until the game looked for another.
    pub answers: Vec<u32>,
}

impl Board {
    pub fn bundled(size: usize, seed: u64) -> Self {
        Self::open(Build::bundled("wqrdli").start(seed, &[]), size)
    }

    /// Goes past the title and the menu.
    pub fn open(mut game: Game, size: usize) -> Self {
        game.expect("reconstruction");
        let mut board = Self { game, size, answers: Vec::new() };
        board.press(&format!(" {size}"));
        board.answers.clear();
        board
    }

    pub fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            self.game.type_text(&key.to_string());
            self.answers.push(self.game.until_input());
        }
    }

    /// Presses keys that have names.
    pub fn press_named(&mut self, names: &str) {
        for name in names.split(' ') {
            self.game.run(&format!("press {name}"));
            self.game.until_input();
        }
    }

    pub fn guess(&mut self, word: &str) {
        self.press(&format!("{word}\n"));
    }

    pub fn secret(&mut self) -> String {
        self.game.run("var secret$").trim_matches('"').to_lowercase()
    }

    /// The cells of a row of the grid, counted from 1, from its first square to the screen's edge.
    fn cells(&self, row: usize) -> Vec<Cell> {
        let tall = if self.size < 7 { 3 } else { 2 };
        let top = 4.min(17 - tall * (self.size - 1));
        let text = self.game.text();
        text.rows().nth(top + tall * (row - 1)).expect("25 rows")[(9 - self.size).max(1)..].to_vec()
    }

    pub fn squares(&self, row: usize) -> Vec<Cell> {
        self.cells(row).into_iter().step_by(2).take(self.size).collect()
    }

    pub fn letters(&self, row: usize) -> String {
        text_of(&self.squares(row))
    }

    pub fn papers(&self, row: usize) -> Vec<Colour> {
        self.squares(row).iter().map(|cell| cell.paper.into()).collect()
    }

    /// The square, from 1, that has the cursor.
    pub fn cursor(&self, row: usize) -> Option<usize> {
        self.papers(row).iter().position(|&paper| paper == Colour::Yellow).map(|index| index + 1)
    }

    pub fn score(&self, row: usize) -> (u32, Colour) {
        let mut cells = self.cells(row).split_off(2 * self.size - 1);
        if self.size == 9 {
            return narrow_score(&cells).unwrap_or_else(|| self.game.fail("no narrow score"));
        }
        cells.retain(|cell| cell.character.is_some_and(|it| it.is_ascii_digit()));
        let score = text_of(&cells).parse().unwrap_or_else(|_| self.game.fail("no score"));
        (score, cells[0].ink.into())
    }

    /// The letters of `a` to `z` that are gone from the strip.
    pub fn ruled_out(&self) -> String {
        let strip: String = self.game.text().lines().skip(19).take(2).collect();
        ('a'..='z').filter(|&letter| !strip.to_lowercase().contains(letter)).collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.game.screen().contains(text)
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        if !self.shows(text) {
            self.game.fail(&format!("`{text}` is not shown"));
        }
    }
}

/// Reads figures of three pixels from the two cells that follow a square, clear of its margin.
fn narrow_score(cells: &[Cell]) -> Option<(u32, Colour)> {
    const FIGURES: [&str; 10] =
        ["75557", "22222", "71747", "71717", "55711", "74717", "74757", "71111", "75757", "75717"];
    let ink = cells
        .iter()
        .flat_map(|cell| [cell.ink, cell.paper])
        .map(Colour::from)
        .rfind(|&it| it != Colour::Black)?;
    let pixels = |line: usize| {
        let bits = |cell: &Cell| match Colour::from(cell.ink) {
            Colour::Black if cell.ink != cell.paper => !cell.bitmap[line],
            _ => cell.bitmap[line],
        };
        u16::from_be_bytes([bits(&cells[0]), bits(&cells[1])])
    };
    let figure = |shift: u16| {
        let shape: String =
            [0, 1, 3, 4, 6].map(|line| (pixels(line) >> shift & 7).to_string()).concat();
        FIGURES.iter().position(|&it| it == shape)
    };
    let score = [8, 4, 0].into_iter().filter_map(figure).reduce(|sum, it| 10 * sum + it)?;
    Some((score as u32, ink))
}

fn text_of(cells: &[Cell]) -> String {
    cells.iter().map(|cell| cell.character.unwrap_or('#').to_ascii_lowercase()).collect()
}

/// The colours that the rules give to a guess.
pub fn colours(guess: &str, secret: &str) -> Vec<Colour> {
    let colour = |(guessed, hidden)| match guessed == hidden {
        true => Colour::Green,
        false if secret.contains(guessed) => Colour::Red,
        false => Colour::Blue,
    };
    guess.chars().zip(secret.chars()).map(colour).collect()
}
